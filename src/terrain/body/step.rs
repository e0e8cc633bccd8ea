//! A whole frame of a body, and finding where it stands.

use super::fly::fly;
use super::ride::{Outcome, Ride};
use super::state::{Frame, RawBody};
use super::stride::Slope;
use crate::geom::Point;
use crate::num::{Q15, Q16, RAW_ONE};
use crate::terrain::query::faces::{Faces, Footing, Obstacle, Shape};
use crate::terrain::query::sweep::Sweep;

/// The most strides, corners and hits in a frame, which bounds its cost. The rest of such a frame is lost.
const MAX_MOVES: u32 = 250;
/// How far from its footing a body may be and still stand there, raw. A later release may round otherwise.
const FOOTHOLD: u32 = RAW_ONE as u32 / 64;
/// How far above or below a floor a new body is put on it, raw.
const STANDING_REACH: i32 = RAW_ONE;

impl RawBody {
    pub(super) fn new(faces: Faces<'_>, position: Point) -> Self {
        let hit = |from: Point, to: Point| Some(faces.first_hit(Sweep { from, to })?.obstacle);
        let floor_near = |at: Point| {
            // A level's chords stop just short of its edges.
            [0, RAW_ONE / 8, -RAW_ONE / 8].into_iter().find_map(|aside| {
                hit(at + Point::new(aside, -STANDING_REACH), at + Point::new(aside, STANDING_REACH))
            })
        };
        let surface_above = || {
            let height = faces.heights.find(position.x)?.height(position.x);
            let is_buried =
                height < position.y && hit(position, Point::new(position.x, i32::MAX)).is_none();
            floor_near(is_buried.then_some(Point::new(position.x, height))?)
        };
        let mut body =
            Self { position, velocity: Point::ZERO, tangent: [Q15::ONE, Q15::ZERO], footing: None };
        if let Some(Obstacle::Face(footing, shape)) = floor_near(position).or_else(surface_above)
            && let below = Point::new(position.x, shape.point(footing.t).y)
            && let Ride { footing, slope, .. } = Ride::beside(below, footing, shape)
            && slope.tangent.x >= Q15::ZERO
        {
            body.position = shape.point(footing.t);
            body.stand(footing, slope.tangent);
        }
        body
    }

    /// Gives the greatest raw speeds at which it met a floor, and a wall or a ceiling.
    #[inline(never)]
    pub(super) fn step(&mut self, faces: Faces<'_>, gravity: i32, push: i32) -> (i32, i32) {
        let mut frame = Frame {
            faces,
            gravity,
            push,
            time: Q16::ONE,
            lift: 0,
            must_ride: false,
            landing_impact: 0,
            wall_impact: 0,
        };
        let mut ride = self.resume(faces);
        for _ in 0..MAX_MOVES {
            match &mut ride {
                None => ride = fly(self, &mut frame),
                Some(riding) => {
                    if riding.go_on(self, &mut frame) == Outcome::Flying {
                        ride = None;
                    }
                }
            }
            if frame.time == Q16::ZERO {
                break;
            }
        }
        if let Some(Ride { footing, slope, .. }) = &ride {
            self.stand(*footing, slope.tangent);
        }
        (frame.landing_impact, frame.wall_impact)
    }

    /// Its ride. If the face that it stood on is gone, it flies on.
    #[inline(always)]
    fn resume<'a>(&mut self, faces: Faces<'a>) -> Option<Ride<'a>> {
        let mut footing = self.footing?;
        let shape = match self.face_under(faces, footing) {
            Some(shape) => shape,
            None => self.find_face(faces, &mut footing)?,
        };
        Some(Ride { footing, shape, slope: Slope::along(self.tangent(), shape, footing.t) })
    }

    #[inline(always)]
    fn face_under<'a>(&self, faces: Faces<'a>, footing: Footing) -> Option<Shape<'a>> {
        let shape = faces.shape(footing.face)?;
        // No two of the heights' pieces share an x between their ends, and solids keep their numbers.
        let (x, start, end) = (self.position.x, shape.points[0].x, shape.points[3].x);
        let is_between = start < x && x < end || end < x && x < start;
        (is_between || self.is_at(shape, footing)).then_some(shape)
    }

    #[inline(never)]
    fn is_at(&self, shape: Shape<'_>, footing: Footing) -> bool {
        (shape.point(footing.t) - self.position).max_norm() <= FOOTHOLD
    }

    /// Dropping pieces lowers the numbers of the rest, so the search goes down first.
    #[cold]
    fn find_face<'a>(&mut self, faces: Faces<'a>, footing: &mut Footing) -> Option<Shape<'a>> {
        let last = footing.face.min(faces.count());
        for face in (0..last).rev().chain(last..faces.count()) {
            footing.face = face;
            if let Some(shape) = faces.shape(face).filter(|&shape| self.is_at(shape, *footing)) {
                return Some(shape);
            }
        }
        self.throw(self.world_velocity());
        None
    }
}
