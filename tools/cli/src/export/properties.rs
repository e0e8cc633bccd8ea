//! Properties as constants in the header, and as a list in the source.

use curveride::I16F16;
use curveride_import::{Properties, Value};

use super::literals::{self, fixed, integer};
use super::names::words_or;
use super::writer::Writer;

/// The entry that ends a list.
const END: &str = "{0, 0, 0, 0, 0}";

/// Where a value is among nested lists and classes.
struct Key {
    /// As `cr_find_property` takes it: `drops.0`.
    name: String,
    /// As its constant is named: `level_boss_drops_0`.
    identifier: String,
}

impl Key {
    fn child(&self, name: &str) -> Self {
        Self {
            name: if self.name.is_empty() { name.into() } else { format!("{}.{name}", self.name) },
            identifier: format!("{}_{}", self.identifier, words_or(name, "property")),
        }
    }
}

impl Writer {
    /// Defines constants that begin with `owner`, and gives the identifier of the list.
    pub(super) fn properties(&mut self, owner: &str, properties: &Properties) -> String {
        let mut entries = Vec::new();
        self.members(
            &Key { name: String::new(), identifier: owner.into() },
            properties,
            &mut entries,
        );
        if entries.is_empty() {
            return self.no_properties();
        }
        entries.push(END.into());
        self.private_table("property", &format!("{owner}_properties"), &entries)
    }

    fn no_properties(&mut self) -> String {
        let name = self.no_properties.take().unwrap_or_else(|| {
            self.private_table("property", &format!("{}_no_properties", self.prefix), &[END.into()])
        });
        self.no_properties.insert(name).clone()
    }

    fn members(&mut self, key: &Key, members: &Properties, entries: &mut Vec<String>) {
        for member in members.iter() {
            self.value(&key.child(member.name()), member.value(), entries);
        }
    }

    fn value(&mut self, key: &Key, value: &Value, entries: &mut Vec<String>) {
        let (mut text, mut number) = ("0".to_owned(), 0.0);
        match value {
            &Value::Bool(is_set) => {
                number = is_set.into();
                self.constant(key, "", &integer(is_set.into()));
            }
            &Value::Int(whole) => {
                number = whole as f64;
                self.constant(key, "", &integer(whole));
                if let Some(it) = I16F16::checked_from_num(whole) {
                    self.constant(key, "_fixed", &fixed(it));
                }
            }
            // It has no constant of the bare name. So if a designer makes 2 into 2.5, code that
            // expects a whole number stops compiling, and is not handed 163,840.
            &Value::Float(float) => {
                number = float;
                match I16F16::checked_from_num(float) {
                    Some(it) => self.constant(key, "_fixed", &format!("{} /* {it} */", fixed(it))),
                    None => self.constant(key, "_float", &format!("({float:e})")),
                }
            }
            Value::Text(it) => {
                text = self.text(it);
                let is_short = it.len() <= literals::MAX_STRING;
                self.constant(key, "", &if is_short { literals::string(it) } else { text.clone() });
            }
            Value::List(items) => {
                number = items.len() as f64;
                self.constant(key, "_count", &items.len().to_string());
                for (index, item) in items.iter().enumerate() {
                    self.value(&key.child(&index.to_string()), item, entries);
                }
            }
            Value::Reference(target) => {
                let index = match target.paths() {
                    [] => target.point().and_then(|it| self.point_indices.get(&it)),
                    numbers => numbers.iter().find_map(|it| self.path_indices.get(it)),
                };
                // One that is not in this export has no constant, and must not pass for index 0.
                number = index.map_or(-1.0, |&index| index as f64);
                if index.is_some() {
                    self.constant(key, "", &number.to_string());
                }
            }
            Value::Map(members) => return self.members(key, members, entries),
            // A field that was left empty has no constant, which `#ifdef` can test.
            _ => return,
        }
        let name = self.text(&key.name);
        let whole = integer((number.round() as i32).into());
        let fixed = fixed(I16F16::saturating_from_num(number));
        let key = self.keys.number(&key.name);
        entries.push(format!("{{{name}, {text}, {whole}, {fixed}, {key}}}"));
    }

    fn constant(&mut self, key: &Key, suffix: &str, value: &str) {
        let comment = literals::unless_spelt(&key.identifier, &key.name);
        self.define(&format!("{}{suffix}", key.identifier), format!("{value}{comment}"));
    }
}
