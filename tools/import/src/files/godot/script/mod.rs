//! The defaults of a script's exported variables. A scene leaves out each value that equals its default.

mod builtins;
mod declarations;
mod expression;
mod tokens;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use self::declarations::Initial;
use self::expression::{Expression, Scope};
use self::tokens::{Statement, Token};
use super::project::Project;
use super::scene::{Link, ScriptText};
use crate::diagnostic::{Diagnostic, Place, Result, quoted};
use crate::files::loader::Loader;
use crate::limits::{MAX_PROPERTY_BYTES, TOO_MANY_PROPERTIES};
use crate::properties::{Properties, Property, Value};
use crate::reserved::Reserved;

/// Scripts that extend or preload each other.
const MAX_NESTING: usize = 16;
/// A constant may be made of later ones, so those that are not understood are tried again.
const PASSES: usize = 4;
/// Extending one of these needs no search for a script of that name.
const COMMON_TYPES: [&str; 6] = ["Path2D", "Marker2D", "Position2D", "Line2D", "Node2D", "Node"];

/// A script, together with those that it extends.
#[derive(Clone, Default)]
pub(super) struct Script {
    pub defaults: Properties,
    /// A warning for each variable whose default is not understood.
    pub unknown: BTreeMap<String, Diagnostic>,
    /// Why defaults may be missing.
    pub unread: Option<Diagnostic>,
    /// For each variable that is an enum and stands for one of curveride's words, its members.
    choices: Properties,
    constants: Properties,
    enums: HashSet<String>,
}

impl Script {
    /// Its defaults under what a scene stores, where an enum is a bare number.
    pub fn under(&self, stored: &Properties) -> Properties {
        let all = self.defaults.overridden_by(stored);
        if self.choices.is_empty() {
            return all;
        }
        let named = all.iter().map(|it| {
            let Some(Value::Map(members)) = self.choices.get(it.name()).map(Property::value) else {
                return it.clone();
            };
            let member = members.iter().find(|member| member.value() == it.value());
            it.clone().with_variant(member.map(Property::name))
        });
        Properties::new(named.collect())
    }
}

/// Reads each script once.
pub(super) struct Scripts<'a> {
    loader: &'a mut Loader,
    project: &'a mut Project,
    is_godot_3: bool,
    /// A script is empty while it is being read, which ends a circle of them.
    files: HashMap<PathBuf, Rc<Script>>,
    embedded: HashMap<*const ScriptText, Rc<Script>>,
    depth: usize,
    /// Of every value so far, each copy counted.
    bytes: usize,
}

impl<'a> Scripts<'a> {
    pub fn new(loader: &'a mut Loader, project: &'a mut Project, is_godot_3: bool) -> Self {
        let (files, embedded) = Default::default();
        Self { loader, project, is_godot_3, files, embedded, depth: 0, bytes: 0 }
    }

    pub fn linked(&mut self, link: &Link) -> Rc<Script> {
        match &link.file {
            Ok(file) => self.file(file, &link.place),
            Err(error) => Rc::clone(
                self.files
                    .entry(link.written.clone().into())
                    .or_insert_with(|| unread(&link.place, error)),
            ),
        }
    }

    /// A script that is kept in a scene.
    pub fn embedded(&mut self, script: &ScriptText) -> Rc<Script> {
        let key = std::ptr::from_ref(script);
        if !self.embedded.contains_key(&key) {
            let read = self.read(&script.text, &script.place);
            self.embedded.insert(key, read.unwrap_or_else(|error| unread(&script.place, &error)));
        }
        Rc::clone(&self.embedded[&key])
    }

    fn file(&mut self, file: &Path, named_at: &Place) -> Rc<Script> {
        let key = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        if let Some(known) = self.files.get(&key) {
            return Rc::clone(known);
        }
        if self.depth == MAX_NESTING {
            return unread(named_at, &"scripts name each other deeper than the limit of 16");
        }
        self.files.insert(key.clone(), Rc::default());
        self.depth += 1;
        let read = self.loader.open_named(file).and_then(|source| match file.extension() {
            Some(extension) if extension == "gd" => self.read(&source.text, &source.line_of(0)),
            _ if source.text.contains("[Export") => Err(source.whole.says("only GDScript is read")),
            _ => Ok(Rc::default()),
        });
        self.depth -= 1;
        let script = read.unwrap_or_else(|error| unread(named_at, &error));
        self.files.insert(key, Rc::clone(&script));
        script
    }

    /// The script that one at `place` names by its path.
    fn by_path(&mut self, written: &str, place: &Place) -> Option<Rc<Script>> {
        let file = self.project.locate(place.file.as_deref()?.parent()?, written, None);
        file.extension().is_some_and(|it| it == "gd").then(|| self.file(&file, place))
    }

    fn by_class_name(&mut self, name: &str, place: &Place) -> Option<Rc<Script>> {
        let file = (!COMMON_TYPES.contains(&name)).then(|| self.project.find(name))??;
        Some(self.file(&file, place))
    }

    fn read(&mut self, text: &str, start: &Place) -> Result<Rc<Script>> {
        let statements = tokens::statements(text);
        let base = statements.iter().find_map(|statement| {
            let place = place_of(statement, start);
            match declarations::base(&statement.tokens)? {
                Token::Text(file) => self.by_path(file, &place),
                Token::Word(name) => self.by_class_name(name, &place),
                _ => None,
            }
        });
        let script = base.map_or_else(Script::default, |base| Script::clone(&base));
        self.bytes += script.defaults.bytes()
            + script.choices.bytes()
            + script.constants.bytes()
            + 256 * script.unknown.len();
        let mut reading = Reading { scripts: self, start, script, own: HashMap::new() };
        let mut waiting: Vec<_> = statements.iter().collect();
        for _ in 0..PASSES {
            waiting.retain(|statement| reading.declare_constant(statement).is_none());
        }
        reading.declare_exports(&statements);
        let Reading { mut script, own, .. } = reading;
        script.constants =
            script.constants.overridden_by(&Properties::new(own.into_values().collect()));
        if self.bytes > MAX_PROPERTY_BYTES {
            return Err(start.says(TOO_MANY_PROPERTIES));
        }
        Ok(Rc::new(script))
    }
}

fn unread(named_at: &Place, error: &dyn std::fmt::Display) -> Rc<Script> {
    let warning = named_at.says(format!("skipped the defaults of a script: {error}"));
    Rc::new(Script { unread: Some(warning), ..Script::default() })
}

fn place_of(statement: &Statement<'_>, start: &Place) -> Place {
    Place { line: start.line.map(|first| first + statement.line - 1), ..start.clone() }
}

pub(super) fn class_name(text: &str) -> Option<String> {
    tokens::statements(text.trim_start_matches('\u{feff}')).iter().find_map(|statement| {
        let [Token::Word(name), ..] = declarations::after(&statement.tokens, "class_name")? else {
            return None;
        };
        Some((*name).to_owned())
    })
}

struct Reading<'a, 'scripts> {
    scripts: &'a mut Scripts<'scripts>,
    start: &'a Place,
    script: Script,
    /// Its own constants so far.
    own: HashMap<String, Property>,
}

impl Reading<'_, '_> {
    /// `None` for a constant or an enum that is not understood.
    fn declare_constant(&mut self, statement: &Statement<'_>) -> Option<()> {
        let [Token::Word(keyword @ ("const" | "enum")), tokens @ ..] = &statement.tokens[..] else {
            return Some(());
        };
        let place = &place_of(statement, self.start);
        let mut expression = Expression { tokens, place, scope: self };
        let declared = match (*keyword, expression.word()) {
            ("enum", None) => expression.variants()?.iter().cloned().collect(),
            ("enum", Some(name)) => {
                let variants = Value::Map(expression.variants()?);
                self.script.enums.insert(name.to_owned());
                vec![Property::new(name, variants, place.clone())]
            }
            (_, name) => match expression.initial(Vec::new()) {
                Initial::Value(value) => vec![Property::new(name?, value, place.clone())],
                _ => return None,
            },
        };
        self.own.extend(declared.into_iter().map(|it| (it.name().to_owned(), it)));
        Some(())
    }

    fn declare_exports(&mut self, statements: &[Statement<'_>]) {
        let (mut defaults, mut choices, mut is_exported) = (Vec::new(), Vec::new(), false);
        let mut hint = None;
        for statement in statements {
            // An annotation may have a line of its own.
            is_exported |= declarations::exports(&statement.tokens);
            hint = declarations::hint(&statement.tokens).or(hint);
            let Some(tokens) = declarations::after(&statement.tokens, "var") else { continue };
            let hint = hint.take().unwrap_or_default();
            let place = &place_of(statement, self.start);
            let mut expression = Expression { tokens, place, scope: self };
            let Some(name) = expression.word().filter(|_| std::mem::take(&mut is_exported)) else {
                continue;
            };
            if Reserved::takes_a_word(name)
                && let Some(members) = expression.choices(hint)
            {
                choices.push(Property::new(name, Value::Map(members), place.clone()));
            }
            match expression.initial(declarations::words(hint)) {
                Initial::Value(value) => defaults.push(Property::new(name, value, place.clone())),
                Initial::Object => {}
                Initial::NotUnderstood => {
                    let cause = format!(
                        "skipped the default of {}, which is not a plain value; write it as one, or set it in the scene",
                        quoted(name)
                    );
                    self.script.unknown.insert(name.to_owned(), place.says(cause));
                }
            }
        }
        self.script.defaults = self.script.defaults.overridden_by(&Properties::new(defaults));
        self.script.choices = self.script.choices.overridden_by(&Properties::new(choices));
    }
}

impl Scope for Reading<'_, '_> {
    fn named(&mut self, name: &str) -> Option<Value> {
        let Some(constant) = self.own.get(name).or(self.script.constants.get(name)) else {
            return Some(Value::Map(
                self.scripts.by_class_name(name, self.start)?.constants.clone(),
            ));
        };
        // A map is shared. Anything else is copied.
        self.scripts.bytes +=
            if let Value::Map(_) = constant.value { 0 } else { constant.value.bytes() };
        (self.scripts.bytes <= MAX_PROPERTY_BYTES).then(|| constant.value.clone())
    }

    fn preloaded(&mut self, file: &str) -> Option<Value> {
        Some(Value::Map(self.scripts.by_path(file, self.start)?.constants.clone()))
    }

    fn is_enum(&self, name: &str) -> bool {
        self.script.enums.contains(name)
    }

    fn is_godot_3(&self) -> bool {
        self.scripts.is_godot_3
    }
}
