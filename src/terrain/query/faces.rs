//! Ground as a body meets it: numbered faces, which are its solids if it has any, and otherwise its pieces.

use super::sweep::Sweep;
use crate::geom::Point;
use crate::num::{NoOverflow, Q16, Q24};
use crate::terrain::store::contour::Contour;
use crate::terrain::store::list::RawGround;
use crate::terrain::store::solids::Solids;

#[derive(Clone, Copy)]
pub(crate) struct Faces<'a> {
    pub heights: &'a RawGround<'a>,
    pub solids: &'a Solids<'a>,
}

/// One face's curve.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    pub points: &'a [Point; 4],
    pub contour: &'a Contour,
}

impl Shape<'_> {
    #[inline(never)]
    pub(crate) fn point(self, t: Q24) -> Point {
        if t >= Q24::ONE { self.points[3] } else { self.points[0] + self.contour.offset(t) }
    }
}

/// A place on a face.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Footing {
    pub face: u32,
    pub t: Q24,
}

/// What is past one end of a face.
pub(crate) enum Beyond<'a> {
    Face(Footing, Shape<'a>),
    /// The foot of a cliff, which has no face.
    Cliff,
    Air,
}

/// Where a move is stopped.
pub(crate) struct Hit<'a> {
    /// How much of the move was made.
    pub fraction: Q16,
    pub obstacle: Obstacle<'a>,
}

pub(crate) enum Obstacle<'a> {
    Face(Footing, Shape<'a>),
    /// An upright side of the heights, and a point just clear of it.
    Wall(Point),
}

impl<'a> Faces<'a> {
    pub(crate) fn count(self) -> u32 {
        (if self.solids.is_empty() { self.heights.len() } else { self.solids.faces.len() }) as u32
    }

    #[inline(always)]
    pub(crate) fn shape(self, face: u32) -> Option<Shape<'a>> {
        let index = usize::try_from(face).ok()?;
        if self.solids.is_empty() {
            self.heights.get(index).map(|it| Shape { points: &it.points, contour: &it.contour })
        } else {
            self.solids
                .faces
                .get(index)
                .map(|it| Shape { points: &it.points, contour: &it.contour })
        }
    }

    /// Past the end of a face if `is_forward`, and otherwise past its start.
    pub(crate) fn beyond(self, face: u32, shape: Shape<'_>, is_forward: bool) -> Beyond<'a> {
        let next = match self.solids.faces.get(face as usize) {
            Some(solid) => solid.neighbours[usize::from(is_forward)].into(),
            None => face.wrapping_add_signed(if is_forward { 1 } else { -1 }),
        };
        let Some(other) = self.shape(next) else { return Beyond::Air };
        let (end, start, t) = if is_forward {
            (shape.points[3], other.points[0], Q24::ZERO)
        } else {
            (shape.points[0], other.points[3], Q24::ONE)
        };
        if start == end {
            Beyond::Face(Footing { face: next, t }, other)
        } else if start.x == end.x && start.y < end.y {
            Beyond::Cliff
        } else {
            Beyond::Air
        }
    }

    pub(crate) fn first_hit(self, sweep: Sweep) -> Option<Hit<'a>> {
        let on = |face: usize, t: Q24| {
            Some(Obstacle::Face(Footing { face: face as u32, t }, self.shape(face as u32)?))
        };
        if !self.solids.is_empty() {
            let crossing = sweep.first_crossing(self.solids)?;
            return Some(Hit {
                fraction: crossing.fraction,
                obstacle: on(crossing.face, crossing.t)?,
            });
        }
        let (point, piece) = sweep.land(*self.heights)?;
        let obstacle = match piece {
            Some(piece) => {
                let count =
                    self.heights.count_while(|it| it.start_distance <= piece.start_distance);
                on(count.minus(1), piece.t_at(point.x))?
            }
            None => Obstacle::Wall(sweep.short_of(point)),
        };
        Some(Hit { fraction: Q16::from_bits(sweep.fraction(point)), obstacle })
    }
}
