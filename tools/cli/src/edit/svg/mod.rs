//! Saving a level as SVG, by changing as little of the file as will do.

mod encoding;
mod locks;
mod markup;
mod names;
mod path_data;
mod subpaths;
mod writer;

use anyhow::{Result, anyhow, ensure};
use curveride_import::__private::SvgPage;
use curveride_import::Drawing;
use kurbo::{Point, Size};
use roxmltree::{Document, Node, NodeId, ParsingOptions};

use self::encoding::Text;
pub use self::path_data::path_data;
use super::level::{Level, LevelPath};
use super::shape::quantized;
use super::snapshot::Snapshot;
use crate::input::Input;

/// What a new file starts from.
pub const BLANK: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="240" height="160" viewBox="0 0 240 160">
</svg>
"#;

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
/// On the root: the screen's size, as in `320x224`, where that is not the page's.
const SCREEN_ATTRIBUTE: &str = "data-curveride-screen";

pub struct Svg {
    text: Text,
    page: SvgPage,
}

impl Svg {
    /// Fails, with the reason, for a file that could not be written back byte for byte.
    pub fn decode(bytes: &[u8], page: SvgPage) -> Result<Self, String> {
        Ok(Self { text: Text::decode(bytes)?, page })
    }

    fn parse(&self) -> Result<Document<'_>> {
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        Ok(Document::parse_with_options(self.text.as_str(), options)?)
    }

    /// Adds to a level what only the markup tells: its locks, its properties as typed, and its screen.
    pub fn annotate(&self, drawing: &Drawing, level: &mut Level) -> Result<()> {
        let document = self.parse()?;
        locks::apply(&document, drawing, level)?;
        for path in &mut level.paths {
            if let Some(id) = path.element {
                path.properties = names::properties(element(&document, id)?);
            }
        }
        let screen = document.root_element().attribute(SCREEN_ATTRIBUTE).and_then(parse_size);
        level.screen = screen.unwrap_or(level.screen);
        Ok(())
    }
}

/// The bytes of `base` with the changes in `level`, and those bytes as they read back.
///
/// A style sheet can move or hide a new element in ways that no writer foresees, so the result is
/// read again, and refused unless it gives exactly the level.
pub fn rewrite(base: &Snapshot, level: &Level, input: &Input) -> Result<(Vec<u8>, Snapshot)> {
    let svg = base.svg.as_ref().map_err(|reason| anyhow!("{reason}"))?;
    let bytes = svg.text.encode(&writer::write(svg, base, level)?);
    let written = Snapshot::from_svg(&bytes, input)?;

    let paths: Vec<_> = level.paths.iter().filter(|path| path.shape.has_length()).collect();
    let mut unmatched: Vec<_> =
        written.level.paths.iter().filter(|path| path.shape.has_length()).collect();
    for path in paths {
        let index = unmatched.iter().position(|read| reads_back_as(path, read));
        unmatched.remove(index.ok_or_else(|| not_as_drawn(&path.name))?);
    }
    ensure!(unmatched.is_empty(), "the change would uncover another shape in the file");
    let is_near = |one: Point, other: Point| quantized(one) == quantized(other);
    for marker in &level.markers {
        let mut read = written.level.markers.iter();
        if !read.any(|read| read.name == marker.name && is_near(read.at, marker.at)) {
            return Err(not_as_drawn(&marker.name));
        }
    }
    Ok((bytes, written))
}

pub fn reads_back_as(path: &LevelPath, read: &LevelPath) -> bool {
    // A node that happens to lie near the spline is read as a spline node, so compare the handles
    // as they were written, before the spline replaces them.
    path.name == read.name
        && path.shape.closed == read.shape.closed
        && path.shape.nodes.len() == read.shape.nodes.len()
        && [path.shape.curves(), path.shape.curves_as_stored()]
            .contains(&read.shape.curves_as_stored())
}

fn not_as_drawn(name: &str) -> anyhow::Error {
    anyhow!("{name:?} would not read back as it is drawn; a style rule in the file may move it")
}

fn element<'a, 'text>(document: &'a Document<'text>, id: u32) -> Result<Node<'a, 'text>> {
    let node = document.get_node(NodeId::new(id)).filter(Node::is_element);
    node.ok_or_else(|| anyhow!("a shape's element is missing from the markup"))
}

fn parse_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once('x')?;
    let size = Size::new(width.parse().ok()?, height.parse().ok()?);
    (size.is_finite() && size.min_side() > 0.0).then_some(size)
}
