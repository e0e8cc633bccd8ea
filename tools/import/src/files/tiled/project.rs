//! A map's Tiled project, which has the defaults of its classes.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::stated::Declared;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::files::loader::Loader;
use crate::files::{json, xml};
use crate::findings::Findings;
use crate::properties::Value;
use crate::source::Source;
use crate::tags::Name;

pub(super) struct Class {
    pub members: BTreeMap<Name, Declared>,
    /// That of the file which defines it.
    pub folder: PathBuf,
}

/// A class of objects and a class of values may share a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Usage {
    Object,
    Value,
}

#[derive(Default)]
pub(super) struct Project {
    classes: HashMap<Usage, HashMap<String, Rc<Class>>>,
    /// The members of each enum that is no set of flags.
    enums: HashMap<String, Vec<String>>,
    /// Why it could not be read, which matters only to a map that uses a class.
    fault: Option<Diagnostic>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a Tiled project")]
struct JsonProject<'a> {
    #[serde(default, borrow)]
    property_types: Vec<JsonType<'a>>,
    /// Where Tiled kept the classes of objects before 1.9.
    #[serde(default)]
    object_types_file: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a class or an enum")]
struct JsonType<'a> {
    name: String,
    #[serde(borrow, alias = "properties")]
    members: Option<&'a RawValue>,
    use_as: Option<Vec<String>>,
    #[serde(default)]
    values: Vec<String>,
    #[serde(default)]
    values_as_flags: bool,
}

impl Project {
    /// The nearest in or above a map's folder, if there is one.
    pub fn of_map(
        map: &Source,
        folder: &Path,
        loader: &mut Loader,
        findings: &mut Findings,
    ) -> Self {
        let (files, mut project) = (project_files(folder), Self::default());
        let Some(file) = files.first() else { return project };
        if files.len() > 1 {
            let first = quoted(&file.file_name().unwrap_or_default().to_string_lossy());
            let cause =
                format!("several Tiled projects are in one folder; classes come from {first}");
            findings.warn(|| map.whole.says(cause));
        }
        project.fault = project.read(file, loader, findings).err();
        project
    }

    pub fn class(&self, usage: Usage, name: Option<&str>) -> Result<Option<&Class>> {
        match (name, &self.fault) {
            (Some(_), Some(fault)) => Err(fault.clone()),
            _ => Ok(name.and_then(|name| Some(&**self.classes.get(&usage)?.get(name)?))),
        }
    }

    /// The member that a value stands for, in an enum that is saved as numbers.
    pub fn variant(&self, name: &str, value: &Value) -> Option<&str> {
        let &Value::Int(index) = value else { return None };
        self.enums.get(name)?.get(usize::try_from(index).ok()?).map(String::as_str)
    }

    fn read(&mut self, file: &Path, loader: &mut Loader, findings: &mut Findings) -> Result<()> {
        let source = loader.open_named(file)?;
        let project: JsonProject<'_> = json::parse(&source, &source.text)?;
        for JsonType { name, members, use_as, values, values_as_flags } in project.property_types {
            let Some(members) = members else {
                self.enums.extend((!values_as_flags).then_some((name, values)));
                continue;
            };
            let class = Class::new(super::json::properties(&source, members)?, file);
            for (usage, word) in [(Usage::Object, "object"), (Usage::Value, "property")] {
                if use_as.as_ref().is_none_or(|words| words.iter().any(|it| it == word)) {
                    let classes = self.classes.entry(usage).or_default();
                    classes.entry(name.clone()).or_insert_with(|| Rc::clone(&class));
                }
            }
        }
        if project.object_types_file.is_empty() {
            return Ok(());
        }
        let file = file.with_file_name("").join(project.object_types_file);
        match loader.open_named(&file) {
            Err(error) if !file.exists() => {
                findings.warn(|| source.whole.says(format!("skipped the object types: {error}")))
            }
            opened => {
                let types = object_types(&opened?)?.into_iter();
                let classes = self.classes.entry(Usage::Object).or_default();
                classes.extend(types.map(|(name, members)| (name, Class::new(members, &file))));
            }
        }
        Ok(())
    }
}

impl Class {
    fn new(members: Vec<Declared>, file: &Path) -> Rc<Self> {
        let members = members.into_iter().map(|it| (it.name.clone(), it)).collect();
        Rc::new(Self { members, folder: file.with_file_name("") })
    }
}

fn object_types(source: &Source) -> Result<Vec<(String, Vec<Declared>)>> {
    if source.text.trim_start().starts_with('<') {
        let text = xml::checked_text(source)?;
        return super::tmx::object_types(source, xml::parse(source, &text)?.root_element());
    }
    let types = json::parse::<Vec<JsonType<'_>>>(source, &source.text)?.into_iter();
    let types = types.filter_map(|it| Some((it.name, it.members?)));
    types.map(|(name, members)| Ok((name, super::json::properties(source, members)?))).collect()
}

/// The `.tiled-project` files of the nearest folder that has any, in order of name.
fn project_files(folder: &Path) -> Vec<PathBuf> {
    let mut lists = folder.ancestors().map(|folder| {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        files
            .filter(|file| file.extension().is_some_and(|it| it == "tiled-project"))
            .collect::<Vec<_>>()
    });
    let mut files = lists.find(|files| !files.is_empty()).unwrap_or_default();
    files.sort();
    files
}
