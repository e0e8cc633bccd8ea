//! What the importer tells of a level's ground.

use curveride::{I16F16, Segment, Vec2};

use crate::diagnostic::Diagnostic;
use crate::path::Path;

/// Why a path, or its bridge, is left out.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// The path's [number](Path::number).
    pub path: usize,
    /// The gap that could not be bridged.
    pub place: Option<Segment<I16F16>>,
    /// What is wrong. It names the path.
    pub diagnostic: Diagnostic,
}

impl Mistake {
    pub(super) fn new(path: &Path, diagnostic: Diagnostic) -> Self {
        Self { path: path.number(), place: None, diagnostic }
    }
}

/// Where a path could be bridged to the ground on its left.
#[derive(Clone, Debug)]
pub struct Gap {
    /// The [number](Path::number) of the path on the right, which takes the property `bridge`.
    pub path: usize,
    /// The end of the ground on the left.
    pub from: Vec2<I16F16>,
    /// The start of the path. Where the two meet, it is `from`, and a bridge needs a `trim`.
    pub to: Vec2<I16F16>,
    /// Empty, if it has no bridge.
    pub bridge: Vec<Segment<I16F16>>,
}

/// An unbroken run of paths and bridges. It is solid on its right, with y down.
#[derive(Clone, Debug)]
pub struct Surface {
    /// Each starts where the one before ends.
    pub segments: Vec<Segment<I16F16>>,
    /// The [numbers](Path::number) of its paths, in order.
    pub paths: Vec<usize>,
    /// Whether it ends where it starts.
    pub is_closed: bool,
    /// Whether the ground's heights describe all of it.
    pub is_plain: bool,
}
