//! Names from a file as C identifiers, no two alike.

use std::collections::{HashMap, HashSet};

/// A name is cut to this many bytes, since it is repeated in the name of each of its properties.
const MAX_WORDS_LENGTH: usize = 64;

/// What C or C++ already means by a prefix, an underscore and a word, besides `int32_t` and its kin.
const KEYWORDS: &str = "and_eq char16_t char32_t char8_t co_await co_return co_yield const_cast \
    dynamic_cast not_eq or_eq ptrdiff_t reinterpret_cast size_t static_assert static_cast \
    thread_local typeof_unqual wchar_t xor_eq";

/// A name in ASCII snake case: `EnemyPath 2` is `enemy_path_2`, and `é` is `u00e9`. It may be empty.
pub fn words(name: &str) -> String {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for character in name.chars() {
        if character.is_ascii_uppercase() && previous.is_ascii_lowercase() {
            spaced.push(' ');
        }
        match character {
            _ if character.is_ascii_alphanumeric() => spaced.push(character.to_ascii_lowercase()),
            _ if character.is_alphanumeric() => spaced += &format!("u{:04x}", u32::from(character)),
            _ => spaced.push(' '),
        }
        previous = character;
    }
    spaced.truncate(MAX_WORDS_LENGTH);
    spaced.split_whitespace().collect::<Vec<_>>().join("_")
}

/// The [`words`] of a name, or `fallback` if it has none.
pub fn words_or(name: &str, fallback: &str) -> String {
    Some(words(name)).filter(|it| !it.is_empty()).unwrap_or_else(|| fallback.to_owned())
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

    /// An identifier for each name, or its fallback, after `prefix`. A name that is spelt as its
    /// identifier has the first right to it, and numbers go only to those that are left without.
    pub fn claim_all(&mut self, prefix: &str, names: &[(String, String)]) -> Vec<String> {
        let wanted: Vec<_> = (names.iter())
            .map(|(name, fallback)| format!("{prefix}_{}", words_or(name, fallback)))
            .collect();
        let mut order: Vec<_> = (0..names.len()).collect();
        order.sort_by_cached_key(|&index| {
            let (name, _) = &names[index];
            (words(name).is_empty(), words(name) != *name)
        });
        let mut is_granted = vec![false; names.len()];
        for index in order {
            is_granted[index] = self.take(&wanted[index]);
        }
        let granted = wanted.into_iter().zip(is_granted);
        granted
            .map(|(name, is_granted)| if is_granted { name } else { self.claim(&name) })
            .collect()
    }

    fn take(&mut self, name: &str) -> bool {
        let is_integer_type =
            name.trim_start_matches('u').starts_with("int") && name.ends_with("_t");
        let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
        !is_integer_type && !is_keyword && self.taken.insert(name.to_owned())
    }
}
