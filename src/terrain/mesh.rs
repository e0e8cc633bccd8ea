//! Triangles under the surface.
//!
//! A mesh is a row of *ribs*, each a vertex on the surface and one below it. A rib depends only on where it stands, never on the
//! chunk that asks for it, which is why there are no cracks.

use core::marker::PhantomData;

use super::MeshError;
use super::ground::{Ground, RawGround};
use super::shape::T_END;
use super::slab::Slab;
use crate::geom::polar::{Polar, Q15_ONE};
use crate::geom::{Point, Vec2};
use crate::num::int::{div_rem, div_round, mul_wide, round_shift, saturate};
use crate::num::{RAW_ONE, Scalar, Shown, describe};
use crate::path::RawSegment;

const DEFAULT_TOLERANCE: i32 = RAW_ONE / 4;
/// How many vertices `u16` indices reach.
const MAX_VERTICES: u32 = 1 << 16;
/// The least that `1 + cos(turn)` counts as at a corner, in Q15, which holds a mitre to twice the thickness.
const SHARPEST_MITRE: i32 = Q15_ONE / 2;

/// A corner of a [`Mesh`]'s triangles.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Vertex<S> {
    /// Where it is.
    pub position: Vec2<S>,
    /// Texture coordinates. `x` is the distance along the surface, in [texture lengths](Mesh::texture_length). `y` is 0 on the
    /// surface. Below, it is 1 in a strip, and the depth in texture lengths in a fill.
    pub uv: Vec2<S>,
}

describe!([S: Scalar] Vertex[S], |it| { position: it.position, uv: it.uv });

/// A recipe for triangles, from [`Ground::fill`] or [`Ground::strip`]. They all wind clockwise, with y down.
///
/// ```
/// use curveride::terrain::{GroundBuf, Vertex, through};
///
/// let mut hills = GroundBuf::<f32, 2>::new();
/// hills.append(through(&[(0, 100), (120, 60), (240, 110)]))?;
///
/// let (mut vertices, mut indices) = ([Vertex::default(); 64], [0; 192]);
/// let (vertices, indices) = hills.ground().fill(160.0).divisions(8).write(&mut vertices, &mut indices)?;
/// assert_eq!((vertices.len(), indices.len()), (34, 96));
///
/// for [a, b, c] in hills.ground().strip(6.0).between(0.0, 128.0).triangles() {
///     // Draw it.
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Mesh<'a, S> {
    raw: RawMesh<'a>,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Mesh['_, S], |it| {
    ground: Ground::<S>::new(it.raw.ground), left: Shown::<S>::raw(it.raw.left), right: Shown::<S>::raw(it.raw.right),
});

impl<'a, S: Scalar> Ground<'a, S> {
    /// The mesh from the surface straight down to the height `floor`. Where the surface is lower still, it has no area.
    pub fn fill(&self, floor: S) -> Mesh<'a, S> {
        Mesh::new(self.raw, Underside::Floor(floor.to_raw()))
    }

    /// The mesh from the surface to a `thickness` under it, measured square to it, with mitred corners.
    pub fn strip(&self, thickness: S) -> Mesh<'a, S> {
        Mesh::new(self.raw, Underside::Thickness(thickness.to_raw()))
    }
}

impl<'a, S: Scalar> Mesh<'a, S> {
    fn new(ground: RawGround<'a>, underside: Underside) -> Self {
        let (left, right, division) = (i32::MIN, i32::MAX, Division::Tolerance(DEFAULT_TOLERANCE));
        let raw =
            RawMesh { ground, underside, division, left, right, texture_length: RAW_ONE as u32 };
        Self { raw, scalar: PhantomData }
    }

    /// Divides each piece finely enough to stay within `tolerance` (at least 1/1024) of the surface. The default is 1/4.
    pub fn tolerance(mut self, tolerance: S) -> Self {
        self.raw.division = Division::Tolerance(tolerance.to_raw());
        self
    }

    /// Divides each piece into `count` (at least 1) pairs of triangles, whatever its shape.
    pub fn divisions(mut self, count: u16) -> Self {
        self.raw.division = Division::Count(count.max(1));
        self
    }

    /// Keeps to the surface from `left` to `right`. Chunks that share an x share their vertices there, bit for bit.
    pub fn between(mut self, left: S, right: S) -> Self {
        (self.raw.left, self.raw.right) = (left.to_raw(), right.to_raw());
        self
    }

    /// Sets the distance (over 0) in which texture coordinates grow by 1. The default is 1.
    ///
    /// They start under 1 at the first piece held, so dropping pieces lowers them by a whole number and a repeating texture
    /// stays still. They stop at 32,767.
    pub fn texture_length(mut self, length: S) -> Self {
        self.raw.texture_length = length.to_raw().max(1) as u32;
        self
    }

    /// The triangles, from left to right.
    pub fn triangles(&self) -> impl Iterator<Item = [Vertex<S>; 3]> + use<'a, S> {
        let (mesh, mut last) = (self.raw, None);
        let quads = mesh.stations().filter_map(move |station| {
            let right = mesh.rib(station);
            let left = last.replace(right).filter(|_| station.is_joined)?;
            let corners = [left[0], left[1], right[0], right[1]];
            let vertex = |corner: u16| corners[usize::from(corner) % 4].typed();
            Some(quad(&corners).map(|triangle| triangle.map(vertex)))
        });
        quads.flatten()
    }

    /// Writes the same triangles into your buffers, three indices each, and gives the parts that it filled.
    ///
    /// # Errors
    /// See [`MeshError`]. Empty buffers are a quick way to ask for the sizes.
    pub fn write<'v, 'i>(
        &self,
        vertices: &'v mut [Vertex<S>],
        indices: &'i mut [u16],
    ) -> Result<(&'v [Vertex<S>], &'i [u16]), MeshError> {
        let (vertex_count, index_count) = self.raw.size()?;
        let (Some(vertices), Some(indices)) =
            (vertices.get_mut(..vertex_count), indices.get_mut(..index_count))
        else {
            return Err(MeshError::Full { vertices: vertex_count, indices: index_count });
        };
        let mut free = vertices.iter_mut();
        self.raw.write(indices, &mut |vertex| {
            if let Some(slot) = free.next() {
                *slot = vertex.typed();
            }
        });
        Ok((vertices, indices))
    }
}

#[derive(Clone, Copy)]
enum Underside {
    Floor(i32),
    Thickness(i32),
}

#[derive(Clone, Copy)]
enum Division {
    Count(u16),
    Tolerance(i32),
}

#[derive(Clone, Copy)]
struct RawMesh<'a> {
    ground: RawGround<'a>,
    underside: Underside,
    division: Division,
    left: i32,
    right: i32,
    texture_length: u32,
}

#[derive(Clone, Copy)]
struct RawVertex {
    position: Point,
    uv: Point,
}

impl RawVertex {
    fn typed<S: Scalar>(self) -> Vertex<S> {
        Vertex { position: self.position.to_vec2(), uv: self.uv.to_vec2() }
    }
}

/// Where a rib stands.
#[derive(Clone, Copy)]
struct Station<'a> {
    piece: usize,
    slab: &'a Slab,
    t: u32,
    top: Point,
    /// Whether it is within its piece, where a chunk ends or a fill runs out.
    is_cut: bool,
    /// Whether triangles join it to the rib before.
    is_joined: bool,
}

/// Two triangles between two ribs, by their corners: the left rib's top and bottom, then the right rib's.
///
/// Where a strip is thicker than a crest is round, its ribs cross. A triangle that folds over is turned back.
fn quad(corners: &[RawVertex; 4]) -> [[u16; 3]; 2] {
    let at = |corner: u16| corners[usize::from(corner) % 4].position;
    [[0, 2, 1], [1, 2, 3]].map(|[a, b, c]| {
        if (at(b) - at(a)).cross(at(c) - at(a)) < 0 { [a, c, b] } else { [a, b, c] }
    })
}

/// The Q15 unit vector into the ground.
fn inward(slab: &Slab, t: u32) -> Point {
    Polar::of(slab.shape.direction(t, slab.shape.velocity(t))).unit.quarter_turned()
}

impl<'a> RawMesh<'a> {
    fn stations(self) -> impl Iterator<Item = Station<'a>> {
        let mut last = None;
        self.stations_by_shape().flat_map(move |station| {
            let before = last.replace(station.top).filter(|_| station.is_joined);
            let shore = before.and_then(|before| self.shore(before, station));
            shore.into_iter().chain([station])
        })
    }

    /// Where the chord from `before` to a station passes through a fill's floor.
    #[inline(never)]
    fn shore(&self, before: Point, station: Station<'a>) -> Option<Station<'a>> {
        let (Underside::Floor(floor), after) = (self.underside, station.top) else { return None };
        if floor <= before.y.min(after.y) || floor >= before.y.max(after.y) || after.x <= before.x {
            return None;
        }
        let product = u64::from(after.x.abs_diff(before.x)) * u64::from(floor.abs_diff(before.y));
        let x = before.x.wrapping_add(div_rem(product, after.y.abs_diff(before.y)).0 as i32);
        Some(Station {
            t: station.slab.t_at(x),
            top: Point::new(x, floor),
            is_cut: true,
            ..station
        })
    }

    fn stations_by_shape(self) -> impl Iterator<Item = Station<'a>> {
        let Self { ground, left, right, .. } = self;
        // A wall on a cut belongs to the chunk on its right.
        let first = ground.count_while(|slab| slab.end().x <= left && slab.start().x < left);
        let end = if left < right { ground.count_while(|slab| slab.start().x < right) } else { 0 };
        let pieces = (first..end).filter_map(move |piece| Some((piece, ground.get(piece)?)));
        pieces.flat_map(move |(piece, slab)| {
            let cut = |x: i32| (slab.start().x < x && x < slab.end().x).then_some(x);
            let station = move |t, cut: Option<i32>, is_joined| {
                let top = cut.map_or_else(|| slab.point(t), |x| Point::new(x, slab.height(x)));
                Station { piece, slab, t, top, is_cut: cut.is_some(), is_joined }
            };
            let start = station(cut(left).map_or(0, |x| slab.t_at(x)), cut(left), false);
            let end = station(cut(right).map_or(T_END, |x| slab.t_at(x)), cut(right), true);
            let count = match self.division {
                Division::Count(count) => count.into(),
                Division::Tolerance(tolerance) => {
                    RawSegment::cubic(slab.points).chord_count(tolerance) as u32
                }
            };
            let stride = div_rem(T_END.into(), count).0 as u32;
            let inner = (1..count)
                .map(move |step| step * stride)
                .filter(move |&t| start.t < t && t < end.t);
            let shares_start = piece > first && ground.joined_before(piece).is_some();
            let start = (!shares_start).then_some(start);
            start.into_iter().chain(inner.map(move |t| station(t, None, true))).chain([end])
        })
    }

    fn rib(&self, station: Station<'_>) -> [RawVertex; 2] {
        let Station { slab, t, top, .. } = station;
        let in_lengths =
            |raw: i64| saturate(div_round(raw.saturating_mul(1 << 16), self.texture_length));
        let first = self.ground.milestone();
        let origin = first.wrapping_sub(div_rem(first as u64, self.texture_length).1 as i64);
        let u = in_lengths(
            slab.milestone.wrapping_sub(origin).wrapping_add(slab.distance_at(t).into()),
        );
        let (bottom, v) = match self.underside {
            Underside::Floor(floor) => {
                let floor = floor.max(top.y);
                (Point::new(top.x, floor), in_lengths(floor.abs_diff(top.y).into()))
            }
            Underside::Thickness(thickness) => {
                let offset = |part| saturate(round_shift(mul_wide(part, thickness), 15));
                (top + self.mitre(station).map(offset), RAW_ONE)
            }
        };
        [
            RawVertex { position: top, uv: Point::new(u, 0) },
            RawVertex { position: bottom, uv: Point::new(u, v) },
        ]
    }

    /// The Q15 offset to the underside of a strip 1 thick. Two pieces agree on it where they join.
    fn mitre(&self, Station { piece, slab, t, is_cut, .. }: Station<'_>) -> Point {
        let own = inward(slab, t);
        let other = match (t, is_cut) {
            (0, false) => self.ground.joined_before(piece).map(|before| inward(before, T_END)),
            (T_END, false) => self.ground.joined_after(piece).map(|after| inward(after, 0)),
            _ => None,
        };
        other.map_or(own, |other| {
            let spread = (Q15_ONE + (own.dot(other) >> 15) as i32).max(SHARPEST_MITRE);
            (own + other).map(|part| div_round(i64::from(part) << 15, spread as u32) as i32)
        })
    }

    /// How many vertices and indices there are.
    fn size(self) -> Result<(usize, usize), MeshError> {
        let (mut vertices, mut indices) = (0_u32, 0_u32);
        for station in self.stations() {
            vertices += 2;
            indices += if station.is_joined { 6 } else { 0 };
            if vertices > MAX_VERTICES {
                return Err(MeshError::TooManyVertices);
            }
        }
        let count = |count: u32| usize::try_from(count).unwrap_or(usize::MAX);
        Ok((count(vertices), count(indices)))
    }

    fn write(self, indices: &mut [u16], store: &mut dyn FnMut(RawVertex)) {
        let (mut free, mut last, mut first_corner) =
            (indices.iter_mut(), None, 0_u16.wrapping_sub(2));
        for station in self.stations() {
            let right = self.rib(station);
            right.into_iter().for_each(&mut *store);
            if let Some(left) = last.replace(right).filter(|_| station.is_joined) {
                let triangles = quad(&[left[0], left[1], right[0], right[1]]);
                for (corner, slot) in triangles.as_flattened().iter().zip(&mut free) {
                    *slot = first_corner.wrapping_add(*corner);
                }
            }
            first_corner = first_corner.wrapping_add(2);
        }
    }
}
