//! The page links a marker to its path, and a path to the next, by key. A file does so by name.

use std::collections::{HashMap, HashSet};

use curveride_import::Reserved;

use super::level::{Key, Level, LevelPath, Property};

/// Writes `then` for each path that has a sequel, and `path` for the markers in `bound`. A path
/// that one of them must name is first given a name of its own, unless it is named `ground`,
/// since a side-scroller's hills are chosen by sharing that.
pub fn spell_out(level: &mut Level, base: &Level, bound: &HashSet<Key>, ground: &str) {
    let mut names = Names::new(level, base, ground);
    for index in 0..level.paths.len() {
        let path = &level.paths[index];
        let Some(next) = path.then else { continue };
        let is_as_opened = base.original_path(path).is_some_and(|old| old.then == path.then);
        let written = text_of(&path.properties, Reserved::Then).filter(|_| is_as_opened);
        if let Some(text) = names.link(&[next], written) {
            set(&mut level.paths[index].properties, Reserved::Then, text);
        }
    }
    for marker in level.markers.iter_mut().filter(|it| bound.contains(&it.key)) {
        let is_as_opened =
            base.original_marker(marker).is_some_and(|old| old.paths == marker.paths);
        let written = text_of(&marker.properties, Reserved::Path).filter(|_| is_as_opened);
        if let Some(text) = names.link(&marker.paths, written) {
            set(&mut marker.properties, Reserved::Path, text);
        }
    }
    for path in &mut level.paths {
        path.name.clone_from(&names.of_holder[&Holder::of(path)].name);
    }
}

fn is_named(property: &Property, reserved: Reserved) -> bool {
    Reserved::named(&property.name) == Some(reserved)
}

fn text_of(properties: &[Property], reserved: Reserved) -> Option<&str> {
    let property = properties.iter().find(|it| is_named(it, reserved))?;
    Some(property.value.as_str()).filter(|text| !text.trim().is_empty())
}

fn set(properties: &mut Vec<Property>, reserved: Reserved, text: String) {
    match properties.iter_mut().find(|it| is_named(it, reserved)) {
        Some(property) => property.value = text,
        None => properties.push(Property::new(reserved.name(), text)),
    }
}

/// What has a name: an element with all its subpaths, or a new path.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Element(u32),
    New(Key),
}

impl Holder {
    fn of(path: &LevelPath) -> Self {
        path.element.map_or(Self::New(path.key), Self::Element)
    }
}

struct Name {
    name: String,
    is_as_opened: bool,
    is_locked: bool,
}

struct Names {
    holders: HashMap<Key, Holder>,
    of_holder: HashMap<Holder, Name>,
    /// How many holders have each name.
    counts: HashMap<String, usize>,
    /// The names that the file did not have, or had on another path.
    given: HashSet<String>,
    ground: String,
}

impl Names {
    fn new(level: &Level, base: &Level, ground: &str) -> Self {
        let names = level.paths.iter().map(|path| {
            let is_as_opened = base.original_path(path).is_some_and(|old| old.name == path.name);
            let is_locked = path.locked.is_some();
            (Holder::of(path), Name { name: path.name.clone(), is_as_opened, is_locked })
        });
        let of_holder: HashMap<_, _> = names.collect();
        let mut counts = HashMap::new();
        for Name { name, .. } in of_holder.values() {
            *counts.entry(name.clone()).or_default() += 1;
        }
        let given = of_holder.values().filter(|it| !it.is_as_opened).map(|it| it.name.clone());
        Self {
            holders: level.paths.iter().map(|path| (path.key, Holder::of(path))).collect(),
            given: given.collect(),
            ground: ground.to_owned(),
            of_holder,
            counts,
        }
    }

    /// The text that names some paths, or nothing if what is `written` still does, or none can.
    fn link(&mut self, keys: &[Key], written: Option<&str>) -> Option<String> {
        let holders: Vec<_> =
            keys.iter().filter_map(|key| self.holders.get(key).copied()).collect();
        let are_as_opened = holders.iter().all(|holder| self.of_holder[holder].is_as_opened);
        if written.is_some_and(|text| are_as_opened && !self.given.contains(text)) {
            return None;
        }
        let mut names: Vec<_> = holders.into_iter().map(|holder| self.own_name(holder)).collect();
        names.dedup();
        (!names.is_empty() && !names.iter().any(String::is_empty)).then(|| names.join(", "))
    }

    fn own_name(&mut self, holder: Holder) -> String {
        let Name { name, is_locked, .. } = &self.of_holder[&holder];
        let old = name.clone();
        if *is_locked || old == self.ground || (!old.is_empty() && self.counts[&old] == 1) {
            return old;
        }
        let (stem, mut number) = if old.is_empty() { ("path", 1) } else { (old.as_str(), 2) };
        while self.counts.contains_key(&format!("{stem}-{number}")) {
            number += 1;
        }
        let name = format!("{stem}-{number}");
        self.counts.entry(old).and_modify(|count| *count -= 1);
        self.counts.insert(name.clone(), 1);
        self.of_holder
            .insert(holder, Name { name: name.clone(), is_as_opened: false, is_locked: false });
        name
    }
}
