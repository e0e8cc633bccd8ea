//! The text of `STEM.h` and `STEM.c`, and the identifiers in it.

use std::collections::HashMap;
use std::fmt::Display;

use curveride::Checksum;

use super::names::{self, Names, words_or};
use super::{BANNER, literals, player};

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
    /// The identifier of each text that is defined.
    texts: HashMap<String, String>,
    /// The empty list of properties, once it is defined.
    pub no_properties: Option<String>,
}

/// Numbers from 1 for names, so that a game compares integers. Names with the same words are one.
#[derive(Default)]
pub struct Numbering(HashMap<String, usize>);

impl Numbering {
    pub fn number(&mut self, name: &str) -> usize {
        let next = self.0.len() + 1;
        *self.0.entry(words_or(name, "unnamed")).or_insert(next)
    }

    fn in_order(&mut self) -> Vec<(usize, String)> {
        let mut all: Vec<_> = self.0.drain().map(|(words, number)| (number, words)).collect();
        all.sort();
        all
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
            ("marker", "The `kind` of a cr_marker.", self.marker_kinds.in_order()),
            ("key", "For cr_property_of.", self.keys.in_order()),
        ];
        for (word, comment, list) in lists.into_iter().filter(|(.., list)| !list.is_empty()) {
            self.header += &format!("\n/* {comment} */\n");
            for (number, words) in list {
                self.define(&format!("{}_{word}_{words}", self.prefix), number);
            }
        }
        self.header += &format!("\n{CLOSE_C}\n#endif\n");
        (self.header, self.source)
    }

    /// A free identifier: the level's prefix and then `words`.
    pub fn identifier(&mut self, words: &str) -> String {
        self.names.claim(&format!("{}_{words}", self.prefix))
    }

    /// A macro, in capitals.
    pub fn define(&mut self, wanted: &str, value: impl Display) {
        let name = self.names.claim(&wanted.to_uppercase());
        self.header += &format!("#define {name} {value}\n");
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
