//! From a designer's names to Rust's.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span};

/// Those that `syn` does not refuse as a name.
const NEWER_KEYWORDS: [&str; 1] = ["gen"];

/// The words of a name in snake case: `fireRate`, `Fire rate` and `fire-rate` all give `fire_rate`.
pub(super) fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut previous = ' ';
    let is_kept = |it: char| it.is_alphanumeric() && unicode_ident::is_xid_continue(it);
    for letter in name.chars() {
        if is_kept(letter) {
            let starts_word =
                !is_kept(previous) || (previous.is_lowercase() && letter.is_uppercase());
            if starts_word && !snake.is_empty() {
                snake.push('_');
            }
            snake.extend(letter.to_lowercase());
        }
        previous = letter;
    }
    snake
}

/// One item's name, as a constant and as a module.
pub(super) struct Name(String);

impl Name {
    pub fn constant(&self) -> Ident {
        Ident::new(&self.0.to_uppercase(), Span::call_site())
    }

    pub fn module(&self) -> Ident {
        let is_keyword =
            syn::parse_str::<Ident>(&self.0).is_err() || NEWER_KEYWORDS.contains(&&*self.0);
        Ident::new(&format!("{}{}", self.0, if is_keyword { "_" } else { "" }), Span::call_site())
    }
}

/// A different name for each item of one module. `noun` goes before one that starts with a digit.
///
/// Items that share a name are all numbered, so that none is taken for the only one.
pub(super) fn distinct<'a>(
    wanted: impl IntoIterator<Item = &'a str>,
    noun: &str,
    reserved: &[&str],
) -> Vec<Name> {
    let bases = wanted.into_iter().map(|name| match snake_case(name) {
        snake if snake.starts_with(unicode_ident::is_xid_start) => snake,
        snake => format!("{noun}_{snake}").trim_end_matches('_').to_owned(),
    });
    let bases: Vec<_> = bases.collect();
    let mut holders = HashMap::<_, usize>::new();
    for base in &bases {
        *holders.entry(base.to_uppercase()).or_default() += 1;
    }
    // A name that the designer gave is never taken by a numbered one.
    let mut taken: HashSet<_> = holders.keys().cloned().collect();
    let mut numbers = HashMap::<_, usize>::new();
    let names = bases.into_iter().map(|base| {
        let key = base.to_uppercase();
        if holders[&key] == 1 && !reserved.contains(&key.as_str()) {
            return Name(base);
        }
        let number = numbers.entry(key).or_default();
        loop {
            *number += 1;
            let numbered = format!("{base}_{number}");
            if taken.insert(numbered.to_uppercase()) {
                return Name(numbered);
            }
        }
    });
    names.collect()
}
