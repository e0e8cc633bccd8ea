//! XML, for SVG and Tiled.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;

use roxmltree::{Attribute, Document, Node, ParsingOptions};
use xmlparser::{ElementEnd, EntityDefinition, Token, Tokenizer};

use crate::diagnostic::{Diagnostic, Place, Result, without_controls};
use crate::limits::{MAX_BYTES, MAX_DEPTH, MAX_PATHS, TOO_DEEP, TOO_MANY_PATHS};
use crate::source::Source;

/// The most attributes on an element, namespaces in scope, or entities in a file. Building the
/// tree searches each of these lists over and over.
const MAX_LIST: usize = 256;

/// Attributes that are in no namespace. `Node::attribute("d")` would also find a tool's `tool:d`.
pub(super) trait OwnAttributes<'a, 'input: 'a>: Sized {
    fn own_node(self, name: &str) -> Option<Attribute<'a, 'input>>;

    fn own(self, name: &str) -> Option<&'a str> {
        self.own_node(name).map(|attribute| attribute.value())
    }
}

impl<'a, 'input> OwnAttributes<'a, 'input> for Node<'a, 'input> {
    fn own_node(self, name: &str) -> Option<Attribute<'a, 'input>> {
        self.attributes().find(|it| it.name() == name && it.namespace().is_none())
    }
}

/// The text for [`parse`]. A Tiled map's tiles are blanked out, since a tree of them takes ten times their size.
pub(super) fn checked_text(source: &Source) -> Result<Cow<'_, str>> {
    let tile_data = check_limits(source)?;
    if tile_data.is_empty() {
        return Ok(Cow::Borrowed(&source.text));
    }
    let mut text = String::with_capacity(source.text.len());
    for range in tile_data {
        text.push_str(&source.text[text.len()..range.start]);
        // Every other byte keeps its offset and its line.
        text.extend(source.text[range].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    text.push_str(&source.text[text.len()..]);
    Ok(Cow::Owned(text))
}

pub(super) fn parse<'a>(source: &Source, text: &'a str) -> Result<Document<'a>> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            source.says_at(source.text.len(), "bad XML: the file ends too soon")
        }
        _ => bad_xml(source, error.pos().row, error.pos().col, &error),
    })
}

fn bad_xml(source: &Source, line: u32, column: u32, error: &dyn Display) -> Diagnostic {
    let cause = error.to_string().replace(&format!(" at {line}:{column}"), "");
    let place =
        Place { line: Some(line as usize), column: Some(column as usize), ..source.whole.clone() };
    place.says(format!("bad XML: {}", without_controls(&cause)))
}

/// One pass that builds nothing, to refuse what would make the tree slow or huge. Gives the
/// ranges of a map's tile data.
fn check_limits(source: &Source) -> Result<Vec<Range<usize>>> {
    let mut tile_data = TileData::default();
    let mut entities = Entities::default();
    let mut bytes = source.text.len();
    // For each open element, how many namespaces were in scope outside it.
    let mut open = Vec::new();
    let (mut attributes, mut namespaces, mut paths) = (0, 0, 0);
    for token in Tokenizer::from(source.text.as_str()) {
        let token = token.map_err(|e| bad_xml(source, e.pos().row, e.pos().col, &e))?;
        let fault = |cause: &str| source.says_at(token.span().start(), cause);
        let refuse = |cause| Err(fault(cause));
        tile_data.note(&token, open.len());
        match token {
            Token::EntityDeclaration {
                name,
                definition: EntityDefinition::EntityValue(value),
                ..
            } => entities.declare(name.as_str(), value.as_str()).map_err(fault)?,
            Token::ElementStart { .. } if open.len() > MAX_DEPTH => return refuse(TOO_DEEP),
            Token::ElementStart { local, .. } => {
                // A circle is left to the reader, since it may be only a point.
                paths += usize::from(matches!(
                    &*local,
                    "path" | "line" | "polyline" | "polygon" | "rect"
                ));
                if paths > MAX_PATHS {
                    return refuse(TOO_MANY_PATHS);
                }
                open.push(namespaces);
                attributes = 0;
            }
            Token::Attribute { prefix, value, .. } => {
                attributes += 1;
                namespaces += usize::from(prefix == "xmlns");
                if attributes > MAX_LIST || namespaces > MAX_LIST {
                    return refuse("an element has more than 256 attributes or namespaces");
                }
                bytes = bytes.saturating_add(entities.bytes_added_to(&value));
            }
            Token::Text { text } => bytes = bytes.saturating_add(entities.bytes_added_to(&text)),
            Token::ElementEnd { end: ElementEnd::Close(..) | ElementEnd::Empty, .. } => {
                namespaces = open.pop().unwrap_or(0);
            }
            _ => {}
        }
        if bytes > MAX_BYTES.max(source.text.len()) {
            return refuse("entities expand the file beyond the limit of 64 MB");
        }
    }
    Ok(tile_data.ranges)
}

/// Finds the content of each `data` element of a `map`.
#[derive(Default)]
struct TileData {
    is_map: bool,
    /// The depth of the `data` that is open, and where its content starts.
    open: Option<(usize, Option<usize>)>,
    ranges: Vec<Range<usize>>,
}

impl TileData {
    fn note(&mut self, token: &Token<'_>, depth: usize) {
        match (token, self.open) {
            (Token::ElementStart { local, .. }, _) if depth == 0 => self.is_map = *local == "map",
            (Token::ElementStart { local, .. }, None) if self.is_map && *local == "data" => {
                self.open = Some((depth + 1, None));
            }
            (Token::ElementEnd { end, span }, Some((data_depth, start))) if depth == data_depth => {
                self.ranges.extend(start.map(|start| start..span.start()));
                self.open = (*end == ElementEnd::Open).then_some((depth, Some(span.end())));
            }
            _ => {}
        }
    }
}

/// The size of each entity once expanded. Illustrator keeps namespaces and styles in them.
#[derive(Default)]
struct Entities<'a> {
    sizes: HashMap<&'a str, usize>,
    declared: usize,
}

impl<'a> Entities<'a> {
    fn declare(&mut self, name: &'a str, value: &str) -> std::result::Result<(), &'static str> {
        self.declared += 1;
        if self.declared > MAX_LIST {
            return Err("the file declares more than 256 entities");
        }
        // Either would slip past this pass unmeasured.
        if value.contains('<') {
            return Err("an entity that holds elements is not supported");
        }
        let built_in = |name: &str| {
            name.starts_with('#') || matches!(name, "lt" | "gt" | "amp" | "quot" | "apos")
        };
        if references(value).any(|name| !built_in(name) && !self.sizes.contains_key(name)) {
            return Err("an entity refers to one that is not yet declared");
        }
        let size = value.len().saturating_add(self.bytes_added_to(value));
        self.sizes.entry(name).and_modify(|known| *known = size.max(*known)).or_insert(size);
        Ok(())
    }

    fn bytes_added_to(&self, text: &str) -> usize {
        let sizes = references(text).filter_map(|name| self.sizes.get(name));
        sizes.fold(0, |sum, &size| sum.saturating_add(size))
    }
}

fn references(text: &str) -> impl Iterator<Item = &str> {
    text.split('&').skip(1).filter_map(|rest| Some(rest.split_once(';')?.0))
}
