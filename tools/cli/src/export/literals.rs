//! Numbers and text as C and C++ both read them.

use curveride::I16F16;

/// The first comment of each file but `curveride.h`. One that begins otherwise is someone's own work.
pub const BANNER: &str = "Written by `curveride export`.";

/// The longest string literal that C99 allows, in bytes.
pub const MAX_STRING: usize = 4095;

/// Safe inside any expression.
pub fn integer(value: i64) -> String {
    match value {
        0.. => value.to_string(),
        // A literal has no sign, and these two have no positive twin of their own type.
        i64::MIN | -0x8000_0000 => format!("({} - 1)", value + 1),
        _ => format!("({value})"),
    }
}

pub fn fixed(value: I16F16) -> String {
    integer(value.to_bits().into())
}

/// A list of unsigned words.
pub fn hex(words: &[u32]) -> String {
    words.iter().map(|it| format!("{it:#010x}")).collect::<Vec<_>>().join(", ")
}

/// A string literal, for text of up to [`MAX_STRING`] bytes.
pub fn string(text: &str) -> String {
    format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
}

/// An initialiser for an array of `char`, for text of any length.
pub fn characters(text: &str) -> String {
    let characters: Vec<_> =
        text.bytes().chain([0]).map(|it| format!("'{}',", escaped(it))).collect();
    let lines: String =
        characters.chunks(16).map(|line| format!("    {}\n", line.concat())).collect();
    format!("{{\n{lines}}}")
}

/// An octal escape ends after three digits, whereas a hexadecimal one would swallow what follows.
fn escaped(byte: u8) -> String {
    if is_inert(byte.into()) { char::from(byte).to_string() } else { format!("\\{byte:03o}") }
}

/// Whether it can have no part in ending a literal or a comment, or in a trigraph.
fn is_inert(character: char) -> bool {
    matches!(character, ' '..='~') && !"\"'\\?*".contains(character)
}

/// The start of a name, in quotes, fit to stand in a comment.
pub fn in_comment(name: &str) -> String {
    const MAX_CHARACTERS: usize = 80;
    let shown = |it: char| if is_inert(it) || it.is_alphanumeric() { it } else { '_' };
    format!("\"{}\"", name.chars().take(MAX_CHARACTERS).map(shown).collect::<String>())
}

/// A comment that gives a name, if its identifier does not spell it.
pub fn unless_spelt(identifier: &str, name: &str) -> String {
    let is_spelt = identifier.ends_with(&name.replace('.', "_"));
    if is_spelt { String::new() } else { format!(" /* {} */", in_comment(name)) }
}
