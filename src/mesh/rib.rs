//! What a shape gives to be meshed.

use crate::geom::{Point, Vec2};
use crate::num::int::{div_round, saturate};
use crate::num::{Q15, Q30, RAW_ONE, Scalar, describe};

/// A corner of a [`Mesh`](super::Mesh)'s triangles.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Vertex<S> {
    /// Where it is.
    pub position: Vec2<S>,
    /// Texture coordinates. `x` is the distance along the surface, in [texture lengths](super::Mesh::texture_length). `y` goes from
    /// 0 to 1 across a strip. In a fill, it is the depth in texture lengths.
    pub uv: Vec2<S>,
}

describe!([S: Scalar] Vertex[S], |it| { position: it.position, uv: it.uv });

#[derive(Clone, Copy)]
pub(crate) struct RawVertex {
    pub position: Point,
    pub uv: Point,
}

impl RawVertex {
    pub(super) fn typed<S: Scalar>(self) -> Vertex<S> {
        Vertex { position: self.position.to_vec2(), uv: self.uv.to_vec2() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Rib {
    /// From left to right, facing along the shape.
    pub ends: [RawVertex; 2],
    /// Whether triangles join it to the rib before.
    pub is_joined: bool,
}

/// What the ribs span, raw.
#[derive(Clone, Copy)]
pub(crate) enum Band {
    /// From the shape straight down to this height.
    Floor(i32),
    /// Between two offsets to the right of the shape.
    Offsets([i32; 2]),
}

#[derive(Clone, Copy)]
pub(crate) enum Division {
    Count(u16),
    Tolerance(i32),
}

/// A mesh's settings, raw.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub band: Band,
    pub division: Division,
    pub from: i32,
    pub to: i32,
    pub texture_length: u32,
}

impl Layout {
    /// A raw length as a texture coordinate.
    pub(crate) fn in_textures(&self, length: i64) -> i32 {
        saturate(div_round(length.saturating_mul(RAW_ONE.into()), self.texture_length))
    }
}

/// A shape that can be meshed.
pub(crate) trait Ribbed: Copy {
    fn ribs(self, layout: Layout) -> impl Iterator<Item = Rib>;
}

/// The offset that is 1 from both sides of a corner, given their normals, all in Q15. A corner that turns by over 120 degrees
/// has none, since it would be over 2 long.
pub(crate) fn mitre(before: Point, after: Point) -> Option<Point> {
    let spread = Q15::ONE + Q30::from_bits(before.dot(after) as i32).to();
    let stretch = |part: i32| {
        div_round(i64::from(part) * i64::from(Q15::ONE.to_bits()), spread.to_bits() as u32) as i32
    };
    (spread >= Q15::HALF).then(|| (before + after).map(stretch))
}
