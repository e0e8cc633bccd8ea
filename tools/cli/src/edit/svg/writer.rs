//! From the differences between two levels to changes in the markup.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use curveride_import::__private::{SvgElement, SvgPage, path_element, point_element};
use curveride_import::Drawing;
use kurbo::{Affine, Size};
use roxmltree::{Document, Node};

use super::markup::{Markup, attribute, element, plain_attribute, plain_value};
use super::names::{self, Names, POINT_ATTRIBUTE};
use super::path_data::{local, path_data};
use super::subpaths::{self, Change};
use crate::edit::level::{Level, LevelPath, Marker, Property};
use crate::edit::shape::quantized;

/// What a new file starts from.
pub const BLANK: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="240" height="160" viewBox="0 0 240 160">
</svg>
"#;

/// On the root: the screen's size, as in `320x224`, where that is not the page's.
pub const SCREEN_ATTRIBUTE: &str = "data-curveride-screen";

/// New shapes must show on a white page and on a dark one.
const PATH_COLOR: &str = "#1e90c8";
const MARKER_COLOR: &str = "#e8792e";
const MARKER_RADIUS: f64 = 2.0;

/// The attributes of the basic shapes that a `d` replaces.
const GEOMETRY: [&str; 14] =
    ["x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2", "points"];

pub fn write(
    document: &Document<'_>,
    page: SvgPage,
    drawing: &Drawing,
    base: &Level,
    level: &Level,
) -> Result<String> {
    let is_renamed =
        |path: &&LevelPath| base.original_path(path).is_none_or(|old| old.name != path.name);
    let claimed = level.paths.iter().filter(is_renamed).map(|path| path.name.clone());
    let mut writer = Writer {
        document,
        markup: Markup::new(document.input_text()),
        names: Names::new(document, claimed.collect()),
    };

    let paths: HashMap<_, _> = level.paths.iter().map(|path| (path.origin, path)).collect();
    for siblings in base.paths.chunk_by(|one, other| one.element == other.element) {
        let source = siblings[0].origin.and_then(|it| path_element(&drawing.paths()[it]));
        let edited: Vec<_> = siblings.iter().map(|old| paths.get(&old.origin).copied()).collect();
        writer.update_paths(source.context("a path has no element")?, siblings, &edited)?;
    }
    let markers: HashMap<_, _> = level.markers.iter().map(|it| (it.origin, it)).collect();
    for old in &base.markers {
        let source = old.origin.and_then(|it| point_element(&drawing.points()[it]));
        let edited = markers.get(&old.origin).copied();
        writer.update_marker(source.context("a marker has no element")?, old, edited)?;
    }
    if level.screen != base.screen {
        writer.set_screen(level.screen)?;
    }
    writer.append_new(level, page.transform)?;
    Ok(writer.markup.finish())
}

struct Writer<'a, 'text> {
    document: &'a Document<'text>,
    markup: Markup<'text>,
    names: Names<'text>,
}

impl Writer<'_, '_> {
    /// `old` are the subpaths of one element, and `new` is what became of each.
    fn update_paths(
        &mut self,
        source: SvgElement,
        old: &[LevelPath],
        new: &[Option<&LevelPath>],
    ) -> Result<()> {
        let changes = old.iter().zip(new).map(|(old, new)| match new {
            Some(new) if !new.is_redrawn && new.shape.is_same_curve(&old.shape) => Change::Keep,
            Some(LevelPath { shape, .. }) if shape.has_length() => {
                Change::Replace(path_data(&shape.curves(), shape.closed, source.transform))
            }
            _ => Change::Delete,
        });
        let changes: Vec<_> = changes.collect();
        let is_reshaped = changes.iter().any(|change| !matches!(change, Change::Keep));
        let (old, kept) = (&old[0], new.iter().flatten().find(|path| path.shape.has_length()));
        if is_reshaped || kept.is_some_and(|it| !it.has_labels_of(old)) {
            refuse_if_locked(&old.name, old.locked.as_deref())?;
        }

        let node = element(self.document, source.node)?;
        let Some(kept) = kept else {
            self.delete(node);
            return Ok(());
        };
        if kept.name == old.name {
            self.names.release_id(&mut self.markup, node, &kept.name)?;
        } else {
            self.names.rename(&mut self.markup, node, &kept.name)?;
        }
        if kept.properties != old.properties {
            names::set_properties(&mut self.markup, node, &kept.properties)?;
        }
        if is_reshaped { self.reshape(node, changes) } else { Ok(()) }
    }

    /// A shape that a `textPath` or the like follows stays for that, where it is neither drawn nor imported.
    fn delete(&mut self, node: Node<'_, '_>) {
        let mut attributes = self.document.descendants().flat_map(|it| it.attributes());
        let is_followed = plain_value(node, "id").is_some_and(|id| {
            attributes.any(|it| it.name() == "href" && it.value().strip_prefix('#') == Some(id))
        });
        if is_followed {
            self.markup.wrap_element(node, "defs")
        } else {
            self.markup.remove_element(node)
        }
    }

    fn reshape(&mut self, node: Node<'_, '_>, changes: Vec<Change>) -> Result<()> {
        let tag = node.tag_name().name();
        if let Some(data) = plain_attribute(node, "d").filter(|_| tag == "path") {
            let subpaths = subpaths::split(node).map_err(anyhow::Error::msg)?;
            self.markup.replace_value(data, subpaths::join(&subpaths, changes));
        } else if let [Change::Replace(data)] = &changes[..] {
            self.markup.rename_element(node, "path");
            GEOMETRY.iter().for_each(|name| self.markup.remove_attribute(node, name));
            self.markup.set_attribute(node, "d", data)?;
            // A line is never filled, but a path is, in black.
            if tag == "line" {
                self.markup.set_attribute(node, "fill", "none")?;
            }
        }
        Ok(())
    }

    fn update_marker(
        &mut self,
        source: SvgElement,
        old: &Marker,
        new: Option<&Marker>,
    ) -> Result<()> {
        if new.is_some_and(|new| new.is_written_as(old)) {
            return Ok(());
        }
        refuse_if_locked(&old.name, old.locked.as_deref())?;
        let node = element(self.document, source.node)?;
        let Some(new) = new else {
            self.delete(node);
            return Ok(());
        };
        if new.name != old.name {
            self.names.rename(&mut self.markup, node, &new.name)?;
            // Otherwise a name such as `circle1` would pass for one that an editor made up.
            if !node.has_attribute(POINT_ATTRIBUTE) {
                self.markup.set_attribute(node, POINT_ATTRIBUTE, "")?;
            }
        }
        names::set_properties(&mut self.markup, node, &new.properties)?;
        if quantized(new.at) != old.at {
            let centre = local(new.at, source.transform);
            self.markup.set_attribute(node, "cx", &centre.x.to_string())?;
            self.markup.set_attribute(node, "cy", &centre.y.to_string())?;
        }
        Ok(())
    }

    /// A new file's page is the screen. Resizing any other page could rescale what is on it.
    fn set_screen(&mut self, Size { width, height }: Size) -> Result<()> {
        ensure!(width > 0.0 && height > 0.0, "the screen's sides must be above 0");
        let root = self.document.root_element();
        if self.document.input_text() != BLANK {
            return self.markup.set_attribute(root, SCREEN_ATTRIBUTE, &format!("{width}x{height}"));
        }
        self.markup.set_attribute(root, "width", &width.to_string())?;
        self.markup.set_attribute(root, "height", &height.to_string())?;
        self.markup.set_attribute(root, "viewBox", &format!("0 0 {width} {height}"))
    }

    /// They go last, so that the numbers of the other paths stay.
    fn append_new(&mut self, level: &Level, to_pixels: Affine) -> Result<()> {
        let pixel = to_pixels.determinant().abs().sqrt().recip();
        let in_user_units = |pixels: f64| ((pixels * pixel) as f32).to_string();
        let mut elements = Vec::new();
        for path in level.paths.iter().filter(|it| it.origin.is_none() && it.shape.has_length()) {
            let mut attributes = self.labels(&path.name, &path.properties)?;
            let (width, shape) = (in_user_units(1.0), &path.shape);
            attributes.push(format!(r#"fill="none" stroke="{PATH_COLOR}" stroke-width="{width}""#));
            attributes.push(attribute("d", &path_data(&shape.curves(), shape.closed, to_pixels))?);
            elements.push(("path", attributes));
        }
        for marker in level.markers.iter().filter(|marker| marker.origin.is_none()) {
            let mut attributes = self.labels(&marker.name, &marker.properties)?;
            let (centre, radius) = (local(marker.at, to_pixels), in_user_units(MARKER_RADIUS));
            attributes.push(format!(r#"cx="{}" cy="{}" r="{radius}""#, centre.x, centre.y));
            attributes.push(format!(r#"fill="{MARKER_COLOR}" {POINT_ATTRIBUTE}="""#));
            elements.push(("circle", attributes));
        }
        self.markup.append(self.document.root_element(), &elements);
        Ok(())
    }

    fn labels(&mut self, name: &str, properties: &[Property]) -> Result<Vec<String>> {
        let names = self.names.attributes(self.document.root_element(), name);
        let names = names.iter().map(|(name, value)| attribute(name, value));
        let properties =
            properties.iter().map(|it| attribute(&names::property_attribute(it)?, &it.value));
        names.chain(properties).collect()
    }
}

fn refuse_if_locked(name: &str, lock: Option<&str>) -> Result<()> {
    match lock {
        Some(reason) => bail!("{name:?} is locked. {reason}"),
        None => Ok(()),
    }
}
