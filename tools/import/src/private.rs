//! What `curveride edit` needs to write a drawing back. Any release may change it.

use kurbo::PathSeg;

pub use crate::files::encoding_of;
pub use crate::findings::{SvgElement, SvgPage};
use crate::{Drawing, Path, Point};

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
