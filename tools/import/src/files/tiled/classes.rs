//! Tiled's custom classes. A map stores only the members that differ from their defaults, and the
//! defaults are in its project's file.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Declared;
use crate::diagnostic::Result;
use crate::files::json;
use crate::files::loader::{Loader, folder_of};
use crate::findings::Findings;
use crate::limits::{MAX_PROPERTY_BYTES, TOO_MANY_PROPERTIES};
use crate::properties::{Properties, Property, Value};
use crate::source::Source;

/// Levels of classes within classes. It also ends a class that contains itself, which Tiled forbids.
const MAX_NESTING: usize = 32;

#[derive(Deserialize)]
#[serde(expecting = "a Tiled project")]
struct Project<'a> {
    #[serde(rename = "propertyTypes", default, borrow)]
    types: Vec<PropertyType<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a class or an enum")]
struct PropertyType<'a> {
    name: String,
    #[serde(borrow)]
    members: Option<&'a RawValue>,
}

#[derive(Default)]
pub(super) struct Classes {
    /// Those whose defaults have not been asked for yet.
    declared: HashMap<String, Vec<Declared>>,
    defaults: HashMap<String, Properties>,
}

impl Classes {
    /// Those of the nearest project in or above a map's folder, if there is one.
    pub fn of_map(map: &Source, loader: &mut Loader, findings: &mut Findings) -> Self {
        let files = project_files(map);
        let Some(file) = files.first() else { return Self::default() };
        if files.len() > 1 {
            let first =
                crate::diagnostic::quoted(&file.file_name().unwrap_or_default().to_string_lossy());
            findings.warn(|| {
                map.whole.says(format!(
                    "several Tiled projects are in one folder; classes come from {first}"
                ))
            });
        }
        loader.open_named(file).and_then(|source| Self::read(&source)).unwrap_or_else(|error| {
            findings.warn(|| {
                map.whole.says(format!("skipped the classes of the Tiled project: {error}"))
            });
            Self::default()
        })
    }

    fn read(source: &Source) -> Result<Self> {
        let project: Project<'_> = json::parse(source, &source.text)?;
        let classes = project.types.into_iter().filter_map(|it| Some((it.name, it.members?)));
        let declared =
            classes.map(|(name, members)| Ok((name, super::json::properties(source, members)?)));
        Ok(Self { declared: declared.collect::<Result<_>>()?, defaults: HashMap::new() })
    }

    /// An object's properties: its class's defaults, then each list in turn.
    pub fn resolve(&mut self, class: Option<&str>, lists: [&[Declared]; 2]) -> Result<Properties> {
        let defaults = class.map(|class| self.defaults(class, 0)).transpose()?.unwrap_or_default();
        lists
            .iter()
            .try_fold(defaults, |weaker, list| Ok(weaker.overridden_by(&self.completed(list, 0)?)))
    }

    fn defaults(&mut self, class: &str, depth: usize) -> Result<Properties> {
        if let Some(members) = self.declared.remove(class).filter(|_| depth < MAX_NESTING) {
            let defaults = self.completed(&members, depth + 1)?;
            self.defaults.insert(class.to_owned(), defaults);
        }
        Ok(self.defaults.get(class).cloned().unwrap_or_default())
    }

    /// Gives each property whose type is a class the members that it leaves out.
    fn completed(&mut self, list: &[Declared], depth: usize) -> Result<Properties> {
        let mut bytes = 0;
        let properties = list.iter().map(|Declared { property, class }| {
            let value = match (&property.value, class) {
                (Value::Map(_), Some(class)) => {
                    over(&property.value, &Value::Map(self.defaults(class, depth)?))
                }
                (value, _) => value.clone(),
            };
            bytes += value.bytes();
            if bytes > MAX_PROPERTY_BYTES {
                return Err(property.place.says(TOO_MANY_PROPERTIES));
            }
            Ok(Property { value, name: property.name.clone(), place: property.place.clone() })
        });
        Ok(Properties::new(properties.collect::<Result<_>>()?))
    }
}

/// A value laid over its default, member by member. JSON does not say which members are floats, but the default does.
fn over(value: &Value, default: &Value) -> Value {
    match (value, default) {
        (Value::Map(members), Value::Map(defaults)) => {
            let members = members.iter().map(|member| match defaults.get(&member.name) {
                Some(default) => {
                    Property { value: over(&member.value, &default.value), ..member.clone() }
                }
                None => member.clone(),
            });
            Value::Map(defaults.overridden_by(&Properties::new(members.collect())))
        }
        (_, Value::Float(_)) => value.clone().into_floats(),
        _ => value.clone(),
    }
}

/// The `.tiled-project` files of the nearest folder that has any, in order of name.
fn project_files(map: &Source) -> Vec<PathBuf> {
    let folder = folder_of(map).ok().and_then(|folder| folder.join(".").canonicalize().ok());
    let lists = folder.iter().flat_map(|folder| folder.ancestors()).map(|folder| {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        files
            .filter(|file| file.extension().is_some_and(|it| it == "tiled-project"))
            .collect::<Vec<_>>()
    });
    let mut files = { lists }.find(|files| !files.is_empty()).unwrap_or_default();
    files.sort();
    files
}
