//! CSS text, cut into rules and declarations.
//!
//! `simplecss` reads and matches the selectors. It is not given whole sheets: its time grows with the
//! square of their size, and one value such as `12px/1.5` makes it drop the declarations after it.

pub(super) struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_important: bool,
}

/// Each rule's prelude, which is its selectors or its `@` line, and the inside of its block.
pub(super) fn rules(sheet: &str) -> impl Iterator<Item = (&str, &str)> {
    split(sheet, b'}').filter_map(|rule| {
        let prelude = split(rule, b'{').next()?;
        let block = rule.get(prelude.len() + 1..)?;
        // What comes before a semicolon is a statement such as `@import`.
        Some((split(prelude, b';').last()?.trim(), block))
    })
}

pub(super) fn declarations(block: &str) -> impl Iterator<Item = Declaration<'_>> {
    split(block, b';').filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let flagged = value
            .rsplit_once('!')
            .filter(|(_, flag)| flag.trim().eq_ignore_ascii_case("important"));
        let value = flagged.map_or(value, |(value, _)| value).trim();
        Some(Declaration { name: name.trim(), value, is_important: flagged.is_some() })
    })
}

/// Splits at each separator that is outside strings and brackets. A `}` that ends an outermost block is outside.
pub(super) fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let mut depth = 0_usize;
        let end = outside_strings(text).find(|&(_, byte)| {
            depth = depth.saturating_sub(usize::from(b")]}".contains(&byte)));
            let is_end = depth == 0 && byte == separator;
            depth += usize::from(b"([{".contains(&byte));
            is_end
        });
        rest = end.map(|(at, _)| &text[at + 1..]);
        Some(end.map_or(text, |(at, _)| &text[..at]))
    })
}

pub(super) fn without_comments(mut css: &str) -> String {
    let mut kept = String::new();
    loop {
        let opens = |&(at, byte): &(usize, u8)| byte == b'/' && css[at..].starts_with("/*");
        let Some((start, _)) = outside_strings(css).find(opens) else { return kept + css };
        kept.push_str(&css[..start]);
        css = css[start + 2..].split_once("*/").map_or("", |(_, after)| after);
    }
}

/// The bytes that are neither quoted nor escaped, with their offsets.
fn outside_strings(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut quote, mut is_escaped) = (None, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        match (byte, quote) {
            _ if is_escaped => is_escaped = false,
            (b'\\', _) => is_escaped = true,
            (b'"' | b'\'', None) => quote = Some(byte),
            (_, None) => return true,
            (_, Some(open)) if byte == open || byte == b'\n' => quote = None,
            _ => {}
        }
        false
    })
}
