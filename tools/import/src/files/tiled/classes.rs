//! From stated properties to their values. A map stores only the members of a class that differ
//! from their defaults.

use std::collections::HashMap;
use std::path::Path;

use super::project::{Class, Project, Usage};
use super::stated::{Content, Declared, MAX_NESTING, Stated, TOO_NESTED, relative_to_map};
use crate::diagnostic::{Place, Result};
use crate::limits::{MAX_PROPERTY_BYTES, TOO_MANY_PROPERTIES};
use crate::properties::{Properties, Property, Value};
use crate::reserved::Reserved;

pub(super) struct Resolver<'a> {
    project: &'a Project,
    map_folder: &'a Path,
    /// Those of each class so far. A class that contains itself, which Tiled forbids, finds none.
    defaults: HashMap<*const Class, Properties>,
    /// Of every copy of a class's defaults so far.
    bytes: usize,
}

/// Where a value is written.
#[derive(Clone, Copy)]
struct Site<'a> {
    folder: &'a Path,
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(project: &'a Project, map_folder: &'a Path) -> Self {
        Self { project, map_folder, defaults: HashMap::new(), bytes: 0 }
    }

    pub fn object_defaults(&mut self, class: Option<&str>) -> Result<Properties> {
        self.defaults(self.project.class(Usage::Object, class)?, 0)
    }

    /// The values of a list that a file in `folder` has.
    pub fn resolve<'d>(
        &mut self,
        list: impl IntoIterator<Item = &'d Declared>,
        folder: &Path,
    ) -> Result<Properties> {
        self.members(list.into_iter(), None, Site { folder, depth: 0 })
    }

    fn defaults(&mut self, class: Option<&Class>, depth: usize) -> Result<Properties> {
        let Some(class) = class else { return Ok(Properties::default()) };
        let key = std::ptr::from_ref(class);
        if let Some(known) = self.defaults.get(&key) {
            return Ok(known.clone());
        }
        self.defaults.insert(key, Properties::default());
        let defaults =
            self.members(class.members.values(), None, Site { folder: &class.folder, depth })?;
        self.defaults.insert(key, defaults.clone());
        Ok(defaults)
    }

    fn members<'d>(
        &mut self,
        list: impl Iterator<Item = &'d Declared>,
        class: Option<&Class>,
        site: Site<'_>,
    ) -> Result<Properties> {
        let members = list.map(|Declared { name, place, stated }| {
            let in_class =
                class.and_then(|it| it.members.get(name)).filter(|_| stated.kind.is_empty());
            let typed_as = in_class.map_or(stated, |it| &it.stated);
            let value = self.value(&stated.content, typed_as, place, site)?;
            let variant = typed_as.class.as_deref().and_then(|it| self.project.variant(it, &value));
            let variant = variant.filter(|_| Reserved::takes_a_word(name));
            Ok(Property::sharing_name(name.clone(), value, place.clone()).with_variant(variant))
        });
        Ok(Properties::new(members.collect::<Result<_>>()?))
    }

    fn value(
        &mut self,
        content: &Content,
        typed_as: &Stated,
        place: &Place,
        site: Site<'_>,
    ) -> Result<Value> {
        if site.depth > MAX_NESTING {
            return Err(place.says(TOO_NESTED));
        }
        let inner = Site { depth: site.depth + 1, ..site };
        Ok(match (content, typed_as.kind.as_str()) {
            (Content::Plain(Value::Int(0)), "object") => Value::Null,
            (Content::Plain(Value::Int(id)), "object") => Value::reference(id.to_string().into()),
            (Content::Plain(Value::Text(file)), "file") if site.folder != self.map_folder => {
                Value::Text(relative_to_map(file, site.folder, self.map_folder))
            }
            (Content::Plain(value), "float") => value.clone().into_floats(),
            (Content::Plain(value), _) => value.clone(),
            (Content::Items(items), _) => {
                let items = items.iter().map(|item| self.value(&item.content, item, place, inner));
                Value::List(items.collect::<Result<_>>()?)
            }
            (Content::Members(members), _) => {
                let class = self.project.class(Usage::Value, typed_as.class.as_deref())?;
                let defaults = self.defaults(class, inner.depth)?;
                self.bytes += defaults.bytes();
                if self.bytes > MAX_PROPERTY_BYTES {
                    return Err(place.says(TOO_MANY_PROPERTIES));
                }
                Value::Map(defaults.overridden_by(&self.members(members.iter(), class, inner)?))
            }
        })
    }
}
