//! From a designer's names to those in code. Rust, C and the lines to paste all spell them so.

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;
use unicode_ident::{is_xid_continue, is_xid_start};

/// `fireRate`, `Fire rate` and `fire-rate` all give `fire_rate`. Letters of any script are kept.
pub fn snake_case(name: &str) -> String {
    name.replace(|it| !is_xid_continue(it), " ").to_snake_case()
}

/// A different name in snake case for each item, none of them `reserved`, even in capitals. `noun`
/// goes before a name that is empty or starts with a digit.
///
/// Items that share a name are all numbered, so that none is taken for the only one.
///
/// ```
/// let names = curveride_import::names::distinct(["Fire", "fire", "2nd"], "marker", &[]);
/// assert_eq!(names, ["fire_1", "fire_2", "marker_2nd"]);
/// ```
pub fn distinct<'a>(
    wanted: impl IntoIterator<Item = &'a str>,
    noun: &str,
    reserved: &[&str],
) -> Vec<String> {
    let bases = wanted.into_iter().map(|name| match snake_case(name) {
        snake if snake.starts_with(is_xid_start) => snake,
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
        if holders[&key] == 1 && !reserved.contains(&base.as_str()) {
            return base;
        }
        let number = numbers.entry(key).or_default();
        loop {
            *number += 1;
            let numbered = format!("{base}_{number}");
            if taken.insert(numbered.to_uppercase()) {
                return numbered;
            }
        }
    });
    names.collect()
}
