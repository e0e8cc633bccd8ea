//! The importer's names as C identifiers, no two alike.

use std::collections::{HashMap, HashSet};

use curveride_import::names::snake_case;

/// A name is cut to this many bytes, since it is repeated in the name of each of its properties.
const MAX_WORDS_LENGTH: usize = 64;

/// What C or C++ already means by a prefix, an underscore and a word, besides `int32_t` and its kin.
const KEYWORDS: &str = "and_eq char16_t char32_t char8_t co_await co_return co_yield const_cast \
    dynamic_cast not_eq or_eq ptrdiff_t reinterpret_cast size_t static_assert static_cast \
    thread_local typeof_unqual wchar_t xor_eq";

/// A name in snake case and ASCII, where `é` is `u00e9`; or `fallback` if it has no words.
pub fn words_or(name: &str, fallback: &str) -> String {
    let ascii =
        |it: char| if it.is_ascii() { it.into() } else { format!("u{:04x}", u32::from(it)) };
    let mut words: String = snake_case(name).chars().map(ascii).collect();
    words.truncate(MAX_WORDS_LENGTH);
    if words.is_empty() { fallback.into() } else { words.trim_end_matches('_').into() }
}

/// How a level's identifiers begin: with a letter, and not as those of `curveride.h` do.
pub fn prefix(stem: &str) -> String {
    let words = words_or(stem, "level");
    let is_players = matches!(words.split('_').next(), Some("cr" | "cri"));
    let starts_with_digit = words.starts_with(|it: char| it.is_ascii_digit());
    if is_players || starts_with_digit { format!("level_{words}") } else { words }
}

/// The identifiers that are in use.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    /// The last number given to each name, so that thousands of one name take linear time.
    numbers: HashMap<String, usize>,
}

impl Names {
    /// `wanted` if it is free, or else `wanted_2`, `wanted_3` and so on.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.take(&name) {
            let number = self.numbers.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }

    fn take(&mut self, name: &str) -> bool {
        let is_integer_type =
            name.trim_start_matches('u').starts_with("int") && name.ends_with("_t");
        let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
        !is_integer_type && !is_keyword && self.taken.insert(name.to_owned())
    }
}
