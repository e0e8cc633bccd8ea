//! The text format of Godot 3 and 4: `[headings]`, each followed by `key = value` lines.
//!
//! A value is only skipped over until someone asks for it, so types unknown here do no harm.

use crate::diagnostic::{Diagnostic, Place, Result, quoted};
use crate::files::text::{UNKNOWN_FORMAT, finite_number};
use crate::limits::{MAX_DEPTH, TOO_DEEP};
use crate::source::Source;

pub(super) struct Section<'a> {
    pub offset: usize,
    pub tag: &'a str,
    pub heading: Fields<'a>,
    pub properties: Fields<'a>,
}

impl Section<'_> {
    /// Of a file's first section.
    pub fn is_godot_3(&self) -> bool {
        self.heading.get("format").is_some_and(|format| format.raw == "2")
    }

    pub fn is_type(&self, wanted: &str) -> bool {
        self.heading.text("type").is_some_and(|kind| kind == wanted)
    }
}

#[derive(Default)]
pub(super) struct Fields<'a>(Vec<(&'a str, Value<'a>)>);

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.0.iter().rev().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'a str, Value<'a>)> {
        self.0.iter().copied()
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key).map(Value::unquoted)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    source: &'a Source,
    offset: usize,
    pub raw: &'a str,
}

impl<'a> Value<'a> {
    pub fn says(self, cause: impl std::fmt::Display) -> Diagnostic {
        self.source.says_at(self.offset, cause)
    }

    pub fn place(self) -> Place {
        self.source.line_of(self.offset)
    }

    fn is_not(self, wanted: &str) -> Diagnostic {
        self.says(format!("expected {wanted}, found {}", quoted(self.raw)))
    }

    /// A string's content, or any other value as it is written.
    pub fn unquoted(self) -> String {
        let inner = self.raw.trim_start_matches(['&', '^']).strip_prefix('"');
        let Some(inner) = inner.and_then(|rest| rest.strip_suffix('"')) else {
            return self.raw.to_owned();
        };
        unescaped(inner)
    }

    pub fn number(self) -> Result<f64> {
        finite_number(self.raw).ok_or_else(|| self.is_not("a number"))
    }

    /// A number, even one that is not finite.
    pub fn any_number(self) -> Option<f64> {
        if self.raw == "inf_neg" { Some(f64::NEG_INFINITY) } else { self.raw.parse().ok() }
    }

    /// The same, or an error that has no column, since it is often passed over.
    pub fn any_real(self) -> Result<f64> {
        let cause = || format!("expected a number, found {}", quoted(self.raw));
        self.any_number().ok_or_else(|| self.place().says(cause()))
    }

    /// The name and the inside of `Name(...)`.
    pub fn call(self) -> Option<(&'a str, Self)> {
        let (name, inside) = self.raw.strip_suffix(')')?.split_once('(')?;
        Some((name.trim(), self.part(name.len() + 1, inside)))
    }

    fn part(self, start: usize, text: &'a str) -> Self {
        let spaces = text.len() - text.trim_start().len();
        Self { offset: self.offset + start + spaces, raw: text.trim(), ..self }
    }

    /// What is between the brackets of an array.
    pub fn inside(self) -> Self {
        let inside = self.raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        inside.map_or(self, |inside| self.part(1, inside))
    }

    /// The values of a list that has commas between them.
    pub fn items(self) -> Result<Vec<Self>> {
        let mut scanner = self.scanner();
        let mut items = Vec::new();
        while scanner.skip_blanks().is_some() {
            items.push(scanner.value(b",")?);
            scanner.eat(b',');
        }
        Ok(items)
    }

    fn scanner(self) -> Scanner<'a> {
        Scanner {
            source: self.source,
            at: self.offset,
            end: self.offset + self.raw.len(),
            gives_columns: false,
        }
    }

    /// The numbers of a type whose name ends in `suffix`: Godot 4 renamed `Pool` to `Packed`.
    pub fn numbers(self, suffix: &str, parse: fn(Self) -> Result<f64>) -> Result<Vec<f64>> {
        let call = self.call().filter(|(name, _)| name.ends_with(suffix));
        let (_, list) = call.ok_or_else(|| self.is_not(&format!("a {suffix}")))?;
        let mut start = 0;
        let numbers = list.raw.split_terminator(',').map(|item| {
            let number = parse(list.part(start, item));
            start += item.len() + 1;
            number
        });
        numbers.collect()
    }

    pub fn array<const N: usize>(self, name: &str) -> Result<[f64; N]> {
        self.numbers(name, Self::any_real)?
            .try_into()
            .map_err(|_| self.is_not(&format!("{N} numbers")))
    }

    /// One entry of a dictionary.
    pub fn entry(self, key: &str) -> Result<Option<Self>> {
        Ok(self.entries()?.into_iter().find(|(name, _)| name.unquoted() == key).map(|it| it.1))
    }

    /// The keys and values of a dictionary.
    pub fn entries(self) -> Result<Vec<(Self, Self)>> {
        let mut scanner = self.scanner();
        if !scanner.eat(b'{') {
            return Err(self.is_not("a dictionary"));
        }
        let mut entries = Vec::new();
        while scanner.skip_blanks() != Some(b'}') {
            let name = scanner.value(b":")?;
            scanner.expect(b':')?;
            entries.push((name, scanner.value(b",}")?));
            scanner.eat(b',');
        }
        Ok(entries)
    }
}

/// The text of a string, from what is between its quotes.
pub(super) fn unescaped(inner: &str) -> String {
    let (mut text, mut chars) = (String::new(), inner.chars());
    while let Some(next) = chars.next() {
        text.push(match (next == '\\').then(|| chars.next()).flatten() {
            None => next,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some(kind @ ('u' | 'U')) => {
                let hex: String = chars.by_ref().take(if kind == 'u' { 4 } else { 6 }).collect();
                let code = u32::from_str_radix(&hex, 16).ok();
                code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
            Some(other) => other,
        });
    }
    text
}

/// A file's sections, of which there is at least one.
pub(super) fn parse(source: &Source) -> Result<Vec<Section<'_>>> {
    let first_line =
        source.text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';'));
    let tag = first_line.and_then(|line| line.strip_prefix('[')).unwrap_or_default().trim_start();
    if !tag.starts_with("gd_scene") && !tag.starts_with("gd_resource") {
        return Err(source.says_at(0, UNKNOWN_FORMAT));
    }
    let mut scanner = Scanner { source, at: 0, end: source.text.len(), gives_columns: true };
    let mut sections = Vec::new();
    while scanner.skip_blanks().is_some() {
        sections.push(scanner.section()?);
    }
    match sections[0].heading.get("format") {
        Some(format) if format.raw == "1" => Err(format.says("Godot 2 files are not supported")),
        _ => Ok(sections),
    }
}

/// It stops only at ASCII bytes, so `at` is always between characters.
struct Scanner<'a> {
    source: &'a Source,
    at: usize,
    end: usize,
    /// Faults inside a value may be many and are often passed over, and a column takes time to find.
    gives_columns: bool,
}

impl<'a> Scanner<'a> {
    fn fault(&self, at: usize, cause: impl std::fmt::Display) -> Diagnostic {
        if self.gives_columns {
            self.source.says_at(at, cause)
        } else {
            self.source.line_of(at).says(cause)
        }
    }

    fn peek(&self) -> Option<u8> {
        self.source.text.as_bytes()[..self.end].get(self.at).copied()
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&wanted) {
            self.at += 1;
        }
    }

    /// Skips spaces and comments, and shows what follows them.
    fn skip_blanks(&mut self) -> Option<u8> {
        loop {
            self.skip_while(|byte| byte.is_ascii_whitespace());
            match self.peek() {
                Some(b';') => self.skip_while(|byte| byte != b'\n'),
                next => return next,
            }
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.skip_blanks() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, byte: u8) -> Result<()> {
        let at = self.at;
        if self.eat(byte) {
            return Ok(());
        }
        Err(self.fault(at, format!("expected `{}`", char::from(byte))))
    }

    fn section(&mut self) -> Result<Section<'a>> {
        let offset = self.at;
        self.expect(b'[')?;
        let tag = self.value(b" \t\r\n]")?.raw;
        let (mut heading, mut properties) = (Fields::default(), Fields::default());
        while !self.eat(b']') {
            if matches!(self.peek(), None | Some(b'[')) {
                return Err(self.fault(offset, "this `[` is never closed"));
            }
            heading.0.push(self.field(b" \t\r\n]")?);
        }
        while !matches!(self.skip_blanks(), None | Some(b'[')) {
            properties.0.push(self.field(b"\r\n;")?);
        }
        Ok(Section { offset, tag, heading, properties })
    }

    fn field(&mut self, value_ends: &[u8]) -> Result<(&'a str, Value<'a>)> {
        let key = self.value(b"=\r\n")?;
        self.expect(b'=')?;
        Ok((key.raw.trim_matches('"'), self.value(value_ends)?))
    }

    /// Everything up to the first of `ends` that is outside strings and brackets.
    fn value(&mut self, ends: &[u8]) -> Result<Value<'a>> {
        self.skip_blanks();
        let (source, offset) = (self.source, self.at);
        // The place and the closing byte of each open bracket.
        let mut open: Vec<(usize, u8)> = Vec::new();
        while let Some(byte) = self.peek().filter(|it| !(open.is_empty() && ends.contains(it))) {
            match byte {
                b'"' => self.skip_to_closing_quote()?,
                b';' => {
                    self.skip_while(|byte| byte != b'\n');
                    continue;
                }
                b'(' | b'[' | b'{' if open.len() == MAX_DEPTH => {
                    return Err(self.fault(self.at, TOO_DEEP));
                }
                b'(' => open.push((self.at, b')')),
                b'[' => open.push((self.at, b']')),
                b'{' => open.push((self.at, b'}')),
                b')' | b']' | b'}' if open.pop().map(|(_, closer)| closer) != Some(byte) => {
                    return Err(self.fault(self.at, format!("unexpected `{}`", char::from(byte))));
                }
                _ => {}
            }
            self.at += 1;
        }
        if let Some(&(at, closer)) = open.last() {
            return Err(self.fault(
                at,
                format!("the file ends before the `{}` that closes this", char::from(closer)),
            ));
        }
        match source.text[offset..self.at].trim_ascii_end() {
            "" => Err(self.fault(offset, "expected a name or a value")),
            raw => Ok(Value { source, offset, raw }),
        }
    }

    fn skip_to_closing_quote(&mut self) -> Result<()> {
        let start = self.at;
        loop {
            self.at += 1;
            match self.peek() {
                Some(b'"') => return Ok(()),
                Some(b'\\') => self.at += 1,
                Some(_) => {}
                None => return Err(self.fault(start, "this string is never closed")),
            }
        }
    }
}
