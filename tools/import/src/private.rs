//! What `curveride edit` needs to write a drawing back. Any release may change it.

use kurbo::PathSeg;

use crate::diagnostic::{Place, Result};
use crate::files::Loader;
pub use crate::files::{LARGEST_MARKER, encoding_of};
pub use crate::findings::SvgPage;
pub use crate::label::SvgElement;
use crate::{Drawing, Options, Path, Point};

/// What [`Drawing::open`] would give if `file` held `bytes`. The files that they name are read.
pub fn read_as(file: &std::path::Path, bytes: &[u8], options: &Options) -> Result<Drawing> {
    let mut loader = Loader::default();
    let source = loader.decode(bytes, Place { file: Some(file.into()), ..Place::default() })?;
    Drawing::from_file(&source, loader, options)
}

/// `None` for other formats.
pub fn path_element(path: &Path) -> Option<SvgElement> {
    path.label.element.as_deref().copied()
}

/// `None` for other formats.
pub fn point_element(point: &Point) -> Option<SvgElement> {
    point.label.element.as_deref().copied()
}

/// `None` for other formats.
pub fn svg_page(drawing: &Drawing) -> Option<SvgPage> {
    drawing.page
}

/// The path's curves, even if it is out of a track's range. A closing line is not among them.
pub fn curves(path: &Path) -> Vec<PathSeg> {
    let mut curves = Vec::new();
    path.shape().for_each_curve(path.arc_error(), |curve, _| curves.push(curve));
    curves
}

/// Whether the reader understood all that may move the path.
pub fn is_placed(path: &Path) -> bool {
    path.check_place().is_ok()
}
