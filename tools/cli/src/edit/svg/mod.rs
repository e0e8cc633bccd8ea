//! Saving a level as SVG, by changing as little of the file as will do.

mod encoding;
mod locks;
mod markup;
mod names;
mod path_data;
mod subpaths;
mod writer;

use anyhow::Result;
use curveride_import::__private::{SvgPage, point_element};
use curveride_import::Drawing;
use kurbo::Size;
use roxmltree::{Document, ParsingOptions};

use self::encoding::Text;
use self::markup::element;
pub use self::path_data::path_data;
pub use self::writer::BLANK;
use self::writer::SCREEN_ATTRIBUTE;
use super::level::Level;

pub struct Svg {
    text: Text,
    page: SvgPage,
}

impl Svg {
    /// Fails, with the reason, for a file that could not be written back byte for byte.
    pub fn decode(bytes: &[u8], page: SvgPage) -> Result<Self, String> {
        Ok(Self { text: Text::decode(bytes)?, page })
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.text.encode(self.text.as_str())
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
        for marker in &mut level.markers {
            if let Some(source) = marker.origin.and_then(|it| point_element(&drawing.points()[it]))
            {
                marker.properties = names::properties(element(&document, source.node)?);
            }
        }
        let screen = document.root_element().attribute(SCREEN_ATTRIBUTE).and_then(parse_size);
        level.screen = screen.unwrap_or(level.screen);
        Ok(())
    }

    /// The file's bytes, with what differs between the level that it holds and a new one.
    pub fn with_changes(&self, drawing: &Drawing, old: &Level, new: &Level) -> Result<Vec<u8>> {
        Ok(self.text.encode(&writer::write(&self.parse()?, self.page, drawing, old, new)?))
    }
}

fn parse_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once('x')?;
    let size = Size::new(width.parse().ok()?, height.parse().ok()?);
    (size.is_finite() && size.min_side() > 0.0).then_some(size)
}
