//! The attributes that hold a shape's name and properties.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use roxmltree::{Document, Node};

use super::markup::{Markup, escaped, plain_attribute, plain_value};
use crate::edit::level::Property;

pub const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
/// Makes a circle a point, whatever its size and its name.
pub const POINT_ATTRIBUTE: &str = "data-curveride-point";
const AFFINITY: &str = "http://www.serif.com/";

/// Gives out ids, none of them twice.
pub struct Names<'text> {
    text: &'text str,
    ids: HashSet<String>,
    /// The names that paths are being given.
    claimed: HashSet<String>,
}

impl<'text> Names<'text> {
    pub fn new(document: &Document<'text>, claimed: HashSet<String>) -> Self {
        let ids = document.descendants().filter_map(|node| plain_value(node, "id"));
        Self { text: document.input_text(), ids: ids.map(str::to_owned).collect(), claimed }
    }

    /// The attributes that name an element at or under `scope`: an id if the name can be one, and
    /// otherwise Inkscape's label.
    pub fn attributes(&mut self, scope: Node<'_, '_>, name: &str) -> Vec<(String, String)> {
        let is_id = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && name.chars().all(is_name_character);
        if name.is_empty() {
            Vec::new()
        } else if is_id && !self.is_referred_to(name) && self.ids.insert(name.to_owned()) {
            vec![("id".to_owned(), name.to_owned())]
        } else {
            label(scope, name)
        }
    }

    /// Changes the attribute that the importer reads the name from. An id that a link or a style
    /// rule refers to stays, and a label goes beside it.
    pub fn rename(
        &mut self,
        markup: &mut Markup<'_>,
        node: Node<'_, '_>,
        name: &str,
    ) -> Result<()> {
        ensure!(!name.is_empty(), "a name cannot be empty");
        let old_label = (node.attribute_node((INKSCAPE, "label")))
            .or_else(|| plain_attribute(node, "data-name"))
            .or_else(|| node.attribute_node((AFFINITY, "id")));
        if let Some(old_label) = old_label {
            markup.replace_value(old_label, escaped(name)?);
            return self.release_id(markup, node, name);
        }
        let must_keep_id = plain_value(node, "id").is_some_and(|id| self.is_referred_to(id));
        let attributes = if must_keep_id { label(node, name) } else { self.attributes(node, name) };
        for (name, value) in &attributes {
            markup.set_attribute(node, name, value)?;
        }
        match attributes.iter().any(|(name, _)| name == "id") {
            true => Ok(()),
            false => self.release_id(markup, node, name),
        }
    }

    /// A path answers to its id as well as to its `name`, so it gives up one that is now another's name.
    pub fn release_id(
        &self,
        markup: &mut Markup<'_>,
        node: Node<'_, '_>,
        name: &str,
    ) -> Result<()> {
        if let Some(id) =
            plain_value(node, "id").filter(|&id| id != name && self.claimed.contains(id))
        {
            ensure!(
                !self.is_referred_to(id),
                "{id:?} is the id of {name:?}, and the file refers to it"
            );
            markup.remove_attribute(node, "id");
        }
        Ok(())
    }

    fn is_referred_to(&self, id: &str) -> bool {
        let reference = format!("#{id}");
        let mut rests = self.text.split(&reference).skip(1);
        rests.any(|rest| !rest.starts_with(|next| is_name_character(next) && next != '.'))
    }
}

fn label(scope: Node<'_, '_>, name: &str) -> Vec<(String, String)> {
    let declared = scope.lookup_prefix(INKSCAPE);
    let declaration = ("xmlns:inkscape".to_owned(), INKSCAPE.to_owned());
    let label = (format!("{}:label", declared.unwrap_or("inkscape")), name.to_owned());
    declared.is_none().then_some(declaration).into_iter().chain([label]).collect()
}

/// The element's own properties, as they are written.
pub fn properties(node: Node<'_, '_>) -> Vec<Property> {
    let plain = node.attributes().filter(|it| it.namespace().is_none());
    let properties = plain.filter_map(|attribute| {
        let name = attribute.name().strip_prefix("data-").filter(|name| !is_reserved(name))?;
        Some(Property::new(name, attribute.value().to_owned()))
    });
    properties.collect()
}

pub fn set_properties(markup: &mut Markup<'_>, node: Node<'_, '_>, new: &[Property]) -> Result<()> {
    let old = properties(node);
    for gone in old.iter().filter(|old| new.iter().all(|it| it.name != old.name)) {
        markup.remove_attribute(node, &format!("data-{}", gone.name));
    }
    for property in new.iter().filter(|it| !old.contains(it)) {
        markup.set_attribute(node, &property_attribute(property)?, &property.value)?;
    }
    Ok(())
}

pub fn property_attribute(Property { name, .. }: &Property) -> Result<String> {
    let is_valid =
        !name.is_empty() && name.chars().all(|it| is_name_character(it) || it.is_alphabetic());
    ensure!(is_valid, "the property {name:?} may have only letters, digits, `-`, `_` and `.`");
    let is_xml = Document::parse(&format!("<a data-{name}=''/>")).is_ok();
    ensure!(is_xml, "the property {name:?} has a letter that SVG does not allow in a name");
    ensure!(!is_reserved(name), "a property cannot be called {name:?}");
    Ok(format!("data-{name}"))
}

fn is_reserved(property: &str) -> bool {
    property == "name" || property.starts_with("curveride-")
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_' | '.')
}
