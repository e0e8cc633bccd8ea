//! Changes to XML as replacements of byte ranges, so that every other byte stays.

use std::ops::Range;

use anyhow::{Result, anyhow, ensure};
use roxmltree::{Attribute, Document, Node, NodeId};

pub struct Markup<'text> {
    text: &'text str,
    replacements: Vec<(Range<usize>, String)>,
}

impl<'text> Markup<'text> {
    pub fn new(text: &'text str) -> Self {
        Self { text, replacements: Vec::new() }
    }

    /// The text with every change made.
    pub fn finish(mut self) -> String {
        self.replacements.sort_by_key(|(range, _)| (range.start, range.end));
        let mut result = String::with_capacity(self.text.len());
        let mut done = 0;
        for (range, new) in &self.replacements {
            result += &self.text[done..range.start];
            result += new;
            done = range.end;
        }
        result + &self.text[done..]
    }

    /// `markup` is written as it is, so it must be escaped already.
    pub fn replace_value(&mut self, attribute: Attribute<'_, '_>, markup: String) {
        self.replacements.push((attribute.range_value(), markup));
    }

    pub fn set_attribute(&mut self, node: Node<'_, '_>, name: &str, value: &str) -> Result<()> {
        match plain_attribute(node, name) {
            Some(old) if old.value() == value => {}
            Some(old) => self.replace_value(old, escaped(value)?),
            None => {
                // Spaced as the attribute before it is, since Inkscape gives each a line.
                let (at, space) = match node.attributes().next_back() {
                    Some(last) => (last.range().end, self.space_before(last.range().start)),
                    None => (self.tag_name(node).end, " "),
                };
                self.replacements.push((at..at, format!("{space}{}", attribute(name, value)?)));
            }
        }
        Ok(())
    }

    pub fn remove_attribute(&mut self, node: Node<'_, '_>, name: &str) {
        if let Some(attribute) = plain_attribute(node, name) {
            self.remove(attribute.range());
        }
    }

    pub fn remove_element(&mut self, node: Node<'_, '_>) {
        self.remove(node.range());
    }

    pub fn wrap_element(&mut self, node: Node<'_, '_>, tag: &str) {
        let (prefix, Range { start, end }) = (self.prefix(node), node.range());
        self.replacements.push((start..start, format!("<{prefix}{tag}>")));
        self.replacements.push((end..end, format!("</{prefix}{tag}>")));
    }

    /// Its prefix stays.
    pub fn rename_element(&mut self, node: Node<'_, '_>, new: &str) {
        let end_tag = self.end_tag(node).map(|at| at + "</".len() + self.tag_name(node).len());
        for end in std::iter::once(self.tag_name(node).end).chain(end_tag) {
            self.replacements.push((end - node.tag_name().name().len()..end, new.to_owned()));
        }
    }

    /// Adds empty elements, each a tag name and its attributes, on lines of their own at the end of `parent`.
    pub fn append(&mut self, parent: Node<'_, '_>, elements: &[(&str, Vec<String>)]) {
        if elements.is_empty() {
            return;
        }
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let before_last = parent.last_element_child().map(|it| self.space_before(it.range().start));
        let indent = before_last.and_then(|space| Some(space.rsplit_once('\n')?.1)).unwrap_or("  ");
        let (parent_name, prefix) = (&self.text[self.tag_name(parent)], self.prefix(parent));
        let lines = elements.iter().map(|(tag, attributes)| {
            format!("{line_end}{indent}<{prefix}{tag} {}/>", attributes.join(" "))
        });
        let lines: String = lines.collect();
        self.replacements.push(match self.end_tag(parent) {
            Some(end_tag) => {
                let at = end_tag - self.space_before(end_tag).len();
                (at..at, lines)
            }
            None => {
                let end = parent.range().end;
                (end - "/>".len()..end, format!(">{lines}{line_end}</{parent_name}>"))
            }
        });
    }

    fn remove(&mut self, range: Range<usize>) {
        let start = range.start - self.space_before(range.start).len();
        self.replacements.push((start..range.end, String::new()));
    }

    fn space_before(&self, at: usize) -> &'text str {
        &self.text[self.text[..at].trim_ascii_end().len()..at]
    }

    fn prefix(&self, node: Node<'_, '_>) -> &'text str {
        self.text[self.tag_name(node)].strip_suffix(node.tag_name().name()).unwrap_or_default()
    }

    /// The name in the start tag, with its prefix.
    fn tag_name(&self, node: Node<'_, '_>) -> Range<usize> {
        let start = node.range().start + "<".len();
        let length = self.text[start..].find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or(0);
        start..start + length
    }

    /// Where its end tag starts, unless it closes itself.
    fn end_tag(&self, node: Node<'_, '_>) -> Option<usize> {
        self.text[node.range()].rfind("</").map(|at| node.range().start + at)
    }
}

/// The attribute with this name and no prefix.
pub fn plain_attribute<'a, 'text>(
    node: Node<'a, 'text>,
    name: &str,
) -> Option<Attribute<'a, 'text>> {
    node.attributes().find(|it| it.namespace().is_none() && it.name() == name)
}

pub fn plain_value<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    plain_attribute(node, name).map(|attribute| attribute.value())
}

pub fn attribute(name: &str, value: &str) -> Result<String> {
    Ok(format!(r#"{name}="{}""#, escaped(value)?))
}

/// Text as an attribute's value, between either kind of quote.
pub fn escaped(text: &str) -> Result<String> {
    let mut markup = String::new();
    for character in text.chars() {
        match character {
            '&' => markup += "&amp;",
            '<' => markup += "&lt;",
            '>' => markup += "&gt;",
            '"' => markup += "&quot;",
            '\'' | '\t' | '\n' | '\r' => markup += &format!("&#{};", u32::from(character)),
            _ => {
                let is_allowed = !matches!(character, ..' ' | '\u{fffe}' | '\u{ffff}');
                ensure!(is_allowed, "{text:?} has a control character, which SVG cannot hold");
                markup.push(character);
            }
        }
    }
    Ok(markup)
}

pub fn element<'a, 'text>(document: &'a Document<'text>, id: u32) -> Result<Node<'a, 'text>> {
    let node = document.get_node(NodeId::new(id)).filter(Node::is_element);
    node.ok_or_else(|| anyhow!("a shape's element is missing from the markup"))
}
