//! Where a mesh's ribs stand, and the vertices and indices that they give, in raw numbers.

use super::Vertex;
use crate::geom::{Point, Polar};
use crate::num::int::{div_rem, div_round, saturate};
use crate::num::{NoOverflow, Q15, Q24, Q30, RAW_ONE, Scalar};
use crate::path::RawSegment;
use crate::terrain::store::slab::Slab;
use crate::terrain::{MeshError, RawGround};

/// How many vertices `u16` indices reach.
const MAX_VERTICES: u32 = u16::MAX as u32 + 1;
/// The least that `1 + cos(turn)` counts as at a corner, which holds a mitre to twice the thickness.
const SHARPEST_MITRE: Q15 = Q15::HALF;

#[derive(Clone, Copy)]
pub(super) enum Underside {
    Floor(i32),
    Thickness(i32),
}

#[derive(Clone, Copy)]
pub(super) enum Division {
    Count(u16),
    Tolerance(i32),
}

#[derive(Clone, Copy)]
pub(super) struct RawMesh<'a> {
    pub ground: RawGround<'a>,
    pub underside: Underside,
    pub division: Division,
    pub left: i32,
    pub right: i32,
    pub texture_length: u32,
}

#[derive(Clone, Copy)]
pub(super) struct RawVertex {
    position: Point,
    uv: Point,
}

impl RawVertex {
    pub(super) fn typed<S: Scalar>(self) -> Vertex<S> {
        Vertex { position: self.position.to_vec2(), uv: self.uv.to_vec2() }
    }
}

/// Where a rib stands.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    piece: usize,
    slab: &'a Slab,
    t: Q24,
    top: Point,
    /// Whether it cuts its piece, where a chunk ends or the surface passes through the floor.
    is_cut: bool,
    /// Whether triangles join it to the rib before.
    pub is_joined: bool,
}

/// Two triangles between two ribs, by their corners: the left rib's top and bottom, then the right rib's.
///
/// Where a strip is thicker than a crest is round, its ribs cross. A triangle that folds over is turned back.
pub(super) fn quad(corners: &[RawVertex; 4]) -> [[u16; 3]; 2] {
    let at = |corner: u16| corners[usize::from(corner) % 4].position;
    [[0, 2, 1], [1, 2, 3]].map(|[a, b, c]| {
        if (at(b) - at(a)).cross(at(c) - at(a)) < 0 { [a, c, b] } else { [a, b, c] }
    })
}

/// The Q15 unit vector into the ground.
fn inward(slab: &Slab, t: Q24) -> Point {
    Polar::of(slab.contour.onward(t)).unit.quarter_turned().to_bits()
}

impl<'a> RawMesh<'a> {
    pub(super) fn sites(self) -> impl Iterator<Item = Site<'a>> {
        let mut last = None;
        self.sites_on_pieces().flat_map(move |site| {
            let before = last.replace(site.top).filter(|_| site.is_joined);
            let floor_crossing = before.and_then(|before| self.floor_crossing(before, site));
            floor_crossing.into_iter().chain([site])
        })
    }

    /// Where the chord from `before` to a site passes through a fill's floor.
    #[inline(never)]
    fn floor_crossing(&self, before: Point, site: Site<'a>) -> Option<Site<'a>> {
        let (Underside::Floor(floor), after) = (self.underside, site.top) else { return None };
        if floor <= before.y.min(after.y) || floor >= before.y.max(after.y) || after.x <= before.x {
            return None;
        }
        let product = u64::from(after.x.abs_diff(before.x)) * u64::from(floor.abs_diff(before.y));
        let x = before.x.wrapping_add(div_rem(product, after.y.abs_diff(before.y)).0 as i32);
        Some(Site { t: site.slab.t_at(x), top: Point::new(x, floor), is_cut: true, ..site })
    }

    fn sites_on_pieces(self) -> impl Iterator<Item = Site<'a>> {
        let Self { ground, left, right, .. } = self;
        // A wall on a cut belongs to the chunk on its right.
        let first = ground.count_while(|slab| slab.end().x <= left && slab.start().x < left);
        let end = if left < right { ground.count_while(|slab| slab.start().x < right) } else { 0 };
        let pieces = (first..end).filter_map(move |piece| Some((piece, ground.get(piece)?)));
        pieces.flat_map(move |(piece, slab)| {
            let cut = |x: i32| (slab.start().x < x && x < slab.end().x).then_some(x);
            let site = move |t, cut: Option<i32>, is_joined| {
                let top = cut.map_or_else(|| slab.point(t), |x| Point::new(x, slab.height(x)));
                Site { piece, slab, t, top, is_cut: cut.is_some(), is_joined }
            };
            let start = site(cut(left).map_or(Q24::ZERO, |x| slab.t_at(x)), cut(left), false);
            let end = site(cut(right).map_or(Q24::ONE, |x| slab.t_at(x)), cut(right), true);
            let count = match self.division {
                Division::Count(count) => count.into(),
                Division::Tolerance(tolerance) => {
                    RawSegment::cubic(slab.points).chord_count(tolerance) as u32
                }
            };
            let stride = Q24::from_bits(div_rem(Q24::ONE.to_bits() as u64, count).0 as i32);
            let inner = (1..count)
                .map(move |step| stride.times(step as i32))
                .filter(move |&t| start.t < t && t < end.t);
            let shares_start = piece > first && ground.joined_before(piece).is_some();
            let start = (!shares_start).then_some(start);
            start.into_iter().chain(inner.map(move |t| site(t, None, true))).chain([end])
        })
    }

    pub(super) fn rib(&self, site: Site<'_>) -> [RawVertex; 2] {
        let Site { slab, t, top, .. } = site;
        let in_lengths =
            |raw: i64| saturate(div_round(raw.saturating_mul(RAW_ONE.into()), self.texture_length));
        let first = self.ground.start_distance();
        let origin = first.minus(div_rem(first as u64, self.texture_length).1 as i64);
        let u = in_lengths(slab.start_distance.minus(origin).plus(slab.distance_at(t).into()));
        let (bottom, v) = match self.underside {
            Underside::Floor(floor) => {
                let floor = floor.max(top.y);
                (Point::new(top.x, floor), in_lengths(floor.abs_diff(top.y).into()))
            }
            Underside::Thickness(thickness) => {
                let offset = |part| Q15::from_bits(part).of_wide(thickness);
                (top + self.mitre(site).map(offset), RAW_ONE)
            }
        };
        [
            RawVertex { position: top, uv: Point::new(u, 0) },
            RawVertex { position: bottom, uv: Point::new(u, v) },
        ]
    }

    /// The Q15 offset to the underside of a strip 1 thick. Two pieces agree on it where they join.
    fn mitre(&self, Site { piece, slab, t, is_cut, .. }: Site<'_>) -> Point {
        let own = inward(slab, t);
        let other = match (t, is_cut) {
            (Q24::ZERO, false) => {
                self.ground.joined_before(piece).map(|before| inward(before, Q24::ONE))
            }
            (Q24::ONE, false) => {
                self.ground.joined_after(piece).map(|after| inward(after, Q24::ZERO))
            }
            _ => None,
        };
        other.map_or(own, |other| {
            let cosine = Q30::from_bits(own.dot(other) as i32);
            let spread = (Q15::ONE + cosine.to()).max(SHARPEST_MITRE).to_bits() as u32;
            (own + other).map(|part| {
                div_round(i64::from(part) * i64::from(Q15::ONE.to_bits()), spread) as i32
            })
        })
    }

    /// How many vertices and indices there are.
    pub(super) fn size(self) -> Result<(usize, usize), MeshError> {
        let (mut vertices, mut indices) = (0_u32, 0_u32);
        for site in self.sites() {
            vertices += 2;
            indices += if site.is_joined { 6 } else { 0 };
            if vertices > MAX_VERTICES {
                return Err(MeshError::TooManyVertices);
            }
        }
        let count = |count: u32| usize::try_from(count).unwrap_or(usize::MAX);
        Ok((count(vertices), count(indices)))
    }

    pub(super) fn write(self, indices: &mut [u16], store: &mut dyn FnMut(RawVertex)) {
        let (mut free, mut last, mut first_corner) =
            (indices.iter_mut(), None, 0_u16.wrapping_sub(2));
        for site in self.sites() {
            let right = self.rib(site);
            right.into_iter().for_each(&mut *store);
            if let Some(left) = last.replace(right).filter(|_| site.is_joined) {
                let triangles = quad(&[left[0], left[1], right[0], right[1]]);
                for (corner, slot) in triangles.as_flattened().iter().zip(&mut free) {
                    *slot = first_corner.wrapping_add(*corner);
                }
            }
            first_corner = first_corner.wrapping_add(2);
        }
    }
}
