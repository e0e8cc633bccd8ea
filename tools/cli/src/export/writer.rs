//! The text of `STEM.h` and `STEM.c`, and the identifiers in it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Display;
use std::mem::take;

use curveride::Checksum;
use curveride_import::names::{distinct, snake_case};

use super::literals::{self, BANNER};
use super::names::{self, Names, words_or};
use super::player;

const OPEN_C: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
const CLOSE_C: &str = "#ifdef __cplusplus\n}\n#endif\n";

/// Only here is the type complete. No game can copy a track, so its address tells it from others.
const TRACK_TYPE: &str = "\
#ifndef CRI_HAS_TRACK_TYPE
#define CRI_HAS_TRACK_TYPE
struct cr_track {
    cri_track contents;
};
#endif
";

/// Adds declarations to the header and definitions to the source.
#[derive(Default)]
pub struct Writer {
    pub prefix: String,
    pub names: Names,
    pub header: String,
    pub source: String,
    pub keys: Numbering,
    pub marker_kinds: Numbering,
    /// Each path's index in its table, by its number in the drawing.
    pub path_indices: HashMap<usize, usize>,
    pub point_indices: HashMap<usize, usize>,
    /// Where in `header` each macro's name goes, and the name that it wants.
    macros: Vec<(usize, String)>,
    /// The identifier of each text that is defined.
    texts: HashMap<String, String>,
    /// The empty list of properties, once it is defined.
    pub no_properties: Option<String>,
}

/// Numbers for names, so that a game compares integers. Names with the same words are one.
///
/// A number comes from its name alone, so that one game loop serves every level.
#[derive(Default)]
pub struct Numbering {
    numbers: BTreeMap<String, u32>,
    taken: HashSet<u32>,
}

impl Numbering {
    pub fn number(&mut self, name: &str) -> u32 {
        *self.numbers.entry(snake_case(name)).or_insert_with_key(|words| {
            // It fits an `int32_t`, and 0 is left to mean none.
            let mut number = words.as_bytes().checksum() >> 1;
            while number == 0 || !self.taken.insert(number) {
                number += 1;
            }
            number
        })
    }
}

impl Writer {
    pub fn new(stem: &str) -> Self {
        let prefix = names::prefix(stem);
        let banner = format!("/* {BANNER} Edit the drawing, not this file. */");
        // Two stems may give one prefix, and neither header should hide the other in silence.
        let guard = format!("CRI_{}_{:08X}_H", prefix.to_uppercase(), stem.as_bytes().checksum());
        let (player, check) = (player::FILE, player::release_check());
        Self {
            prefix,
            header: format!(
                "{banner}\n#ifndef {guard}\n#define {guard}\n\n#include \"{player}\"\n\n{check}\n{OPEN_C}"
            ),
            source: format!("{banner}\n#include \"{stem}.h\"\n\n{check}\n{TRACK_TYPE}"),
            ..Self::default()
        }
    }

    /// Gives the header and the source.
    pub fn finish(mut self) -> (String, String) {
        let lists = [
            ("marker", "The `kind` of a cr_marker.", take(&mut self.marker_kinds.numbers)),
            ("key", "For cr_property_of.", take(&mut self.keys.numbers)),
        ];
        for (word, comment, list) in lists.into_iter().filter(|(.., list)| !list.is_empty()) {
            self.header += &format!("\n/* {comment} A name has one number in every level. */\n");
            for (name, number) in list {
                let identifier = format!("{}_{word}_{}", self.prefix, words_or(&name, "unnamed"));
                let comment = literals::unless_spelt(&identifier, &name);
                self.define(&identifier, format!("{number}{comment}"));
            }
        }
        self.header += &format!("\n{CLOSE_C}\n#endif\n");
        (self.header_with_macros(), self.source)
    }

    /// Macros that want one name are all numbered. If one kept it, a game that meant another would
    /// compile, and get the wrong value.
    fn header_with_macros(&self) -> String {
        let names = distinct(self.macros.iter().map(|(_, wanted)| wanted.as_str()), "", &[]);
        let (mut header, mut done) = (String::new(), 0);
        for (&(at, _), name) in self.macros.iter().zip(names) {
            header.extend([&self.header[done..at], &name.to_uppercase()]);
            done = at;
        }
        header + &self.header[done..]
    }

    /// A free identifier: the level's prefix and then `words`.
    pub fn identifier(&mut self, words: &str) -> String {
        self.names.claim(&format!("{}_{words}", self.prefix))
    }

    /// A macro, in capitals.
    pub fn define(&mut self, wanted: &str, value: impl Display) {
        self.header += "#define ";
        self.macros.push((self.header.len(), wanted.to_owned()));
        self.header += &format!(" {value}\n");
    }

    /// A `cr_text`. One that is too long for a string literal can be used in the header too.
    pub fn text(&mut self, text: &str) -> String {
        if !self.texts.contains_key(text) {
            let name = self.identifier("text");
            if text.len() <= literals::MAX_STRING {
                let string = literals::string(text);
                self.source += &format!("static const char {name}[] CRI_FLASH = {string};\n");
            } else {
                let characters = literals::characters(text);
                self.header += &format!("extern const char {name}[];\n");
                self.source += &format!("const char {name}[] CRI_FLASH = {characters};\n");
            }
            self.texts.insert(text.to_owned(), name);
        }
        format!("CRI_TEXT({})", self.texts[text])
    }

    /// An array of `cr_stored_KIND` that the header declares. C has no empty array, so `entries`
    /// must not be empty.
    pub fn public_table(&mut self, kind: &str, name: &str, entries: &[String]) {
        self.header += &format!("extern const cr_stored_{kind} {name}[];\n");
        self.array(&format!("const cr_stored_{kind} {name}"), stored(entries));
    }

    /// The same, which the header does not declare. Gives its identifier.
    pub fn private_table(&mut self, kind: &str, wanted: &str, entries: &[String]) -> String {
        self.private_array(&format!("cr_stored_{kind}"), wanted, stored(entries))
    }

    /// An array that only `curveride.h` reads. Gives its identifier, or null if it is empty.
    pub fn private_array(
        &mut self,
        kind: &str,
        wanted: &str,
        entries: impl IntoIterator<Item = String>,
    ) -> String {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_none() {
            return "0".into();
        }
        let name = self.names.claim(wanted);
        self.array(&format!("static const {kind} {name}"), entries);
        name
    }

    fn array(&mut self, declaration: &str, entries: impl IntoIterator<Item = String>) {
        self.source += &format!("\n{declaration}[] CRI_FLASH = {{\n");
        for entry in entries {
            self.source.extend(["    ", &entry, ",\n"]);
        }
        self.source += "};\n";
    }
}

fn stored(entries: &[String]) -> impl Iterator<Item = String> {
    entries.iter().map(|entry| format!("CRI_STORED({entry})"))
}
