//! An element's names, as its designer typed them.

use roxmltree::Node;

use crate::files::text::name;
use crate::files::xml::OwnAttributes;
use crate::tags::Name;

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
const AFFINITY: &str = "http://www.serif.com/";
/// What editors call a new circle, copy or group, before its number. The last are Illustrator's
/// layers in other languages.
const KINDS: &str = "path circle ellipse oval shape vector use symbol g group frame layer page artboard svg xmlid \
    calque ebene capa livello";

#[derive(Clone, Default)]
pub(super) struct Names {
    /// The one that its editor shows.
    pub shown: Option<Name>,
    /// Its id, if that is something else.
    pub alias: Option<Name>,
}

impl Names {
    pub fn of(node: Node<'_, '_>) -> Self {
        let id = node.own("id").and_then(name);
        // Illustrator and Affinity may keep the designer's name beside an id that they made of it.
        let label = node
            .attribute((INKSCAPE, "label"))
            .or_else(|| node.own("data-name"))
            .or_else(|| node.attribute((AFFINITY, "id")));
        match label.and_then(name).or_else(|| name(&decoded_id(node)?)) {
            Some(label) => Self { shown: Some(label), alias: id },
            None => Self { shown: id, alias: None },
        }
    }

    /// These, if a person gave the name.
    pub fn if_given(self) -> Option<Self> {
        self.shown.as_deref().is_some_and(|it| !is_made_up(it)).then_some(self)
    }
}

/// Such as `path1-5`, `g12`, `Ellipse 12` or `Oval-Copy-2`. A designer may well type a bare `circle`.
fn is_made_up(name: &str) -> bool {
    // Illustrator's, the first once its serial is off.
    if matches!(name, "XMLID" | "<Ellipse>" | "<Path>" | "<Group>") {
        return true;
    }
    let (kind, rest) =
        name.split_at(name.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(name.len()));
    let is_serial = |part: &str| part == "Copy" || part.bytes().all(|it| it.is_ascii_digit());
    KINDS.split(' ').any(|it| it.eq_ignore_ascii_case(kind))
        && rest.split([' ', '-', '_']).all(is_serial)
        && (!rest.is_empty()
            || matches!(kind, "Ellipse" | "Oval" | "Vector" | "Group" | "Artboard"))
}

/// The name that an id spells, if that is not the id itself.
fn decoded_id(node: Node<'_, '_>) -> Option<String> {
    let attribute = node.own_node("id")?;
    let id = attribute.value();
    let decoded = if !id.is_ascii()
        && node.document().input_text().get(attribute.range_value())?.is_ascii()
    {
        // Figma writes each UTF-8 byte as a character reference.
        String::from_utf8(id.chars().map(|it| it.try_into().ok()).collect::<Option<_>>()?).ok()?
    } else if id.contains("_x5F_")
        || id.starts_with("_x3")
        || ((id.contains("_x") || id.ends_with('_')) && is_by_illustrator(node))
    {
        unescaped(without_serial(id))
    } else {
        return None;
    };
    (decoded != id).then_some(decoded)
}

fn is_by_illustrator(node: Node<'_, '_>) -> bool {
    /// It signs a file just before or just inside the root.
    const NODES_SEARCHED: usize = 8;
    let first = node.document().descendants().take(NODES_SEARCHED);
    let mut comments = first.filter(Node::is_comment).filter_map(|it| it.text());
    comments.any(|text| text.trim_start().starts_with("Generator: Adobe Illustrator"))
}

/// Illustrator makes a repeated name unique as in `fire_1_`.
fn without_serial(id: &str) -> &str {
    let parts = id.strip_suffix('_').and_then(|it| it.rsplit_once('_'));
    let is_serial = |it: &str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit());
    parts.filter(|(_, serial)| is_serial(serial)).map_or(id, |(name, _)| name)
}

/// Illustrator writes `_x5F_` for an underscore, and the like for what an id cannot hold.
fn unescaped(mut id: &str) -> String {
    let mut text = String::new();
    while let Some((before, after)) = id.split_once("_x") {
        let escape = after.split_once('_').filter(|(hex, _)| matches!(hex.len(), 2 | 4)).and_then(
            |(hex, rest)| {
                Some((
                    char::from_u32(u32::from_str_radix(hex, 16).ok()?)
                        .filter(|it| !it.is_control())?,
                    rest,
                ))
            },
        );
        text.push_str(before);
        match escape {
            Some((character, _)) => text.push(character),
            None => text.push_str("_x"),
        }
        id = escape.map_or(after, |(_, rest)| rest);
    }
    text + id
}
