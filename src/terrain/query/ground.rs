//! The borrowed view of ground, and what it says of one x.

use core::marker::PhantomData;

use crate::geom::{Angle, Point, Pose, Vec2};
use crate::num::{Decimal, NoOverflow, Scalar, describe};
use crate::path::{RawSegment, Segment};
use crate::terrain::coordinates::raw_x;
use crate::terrain::store::list::RawGround;
use crate::terrain::store::piece::RawSurface;
use crate::terrain::store::solids::Solids;

/// A point of the ground's surface.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Surface<S> {
    /// Where it is. Its y is the height.
    pub position: Vec2<S>,
    /// The unit vector along the surface, with the solid on its right: toward +x, unless it overhangs.
    pub tangent: Vec2<S>,
    /// The unit vector out of the ground: (0, -1) where it is flat.
    pub normal: Vec2<S>,
    /// The tangent's direction.
    pub angle: Angle,
    /// One over the radius of the turn: positive on a crest and negative in a dip. It is 0 on the very end of a handle of no
    /// length, where it has no value.
    pub curvature: S,
}

describe!([S: Scalar] Surface[S], |it| {
    position: it.position, tangent: it.tangent, normal: it.normal, angle: it.angle, curvature: Decimal(it.curvature),
});

impl<S: Scalar> Surface<S> {
    /// The pose of a sprite that stands here, facing +x.
    pub const fn pose(&self) -> Pose<S> {
        Pose { position: self.position, heading: self.angle }
    }
}

impl RawSurface {
    #[inline(always)]
    pub(crate) fn typed<S: Scalar>(self) -> Surface<S> {
        let tangent = self.tangent.to_raw();
        Surface {
            position: self.position.to_vec2(),
            tangent: tangent.to_vec2(),
            normal: Point::new(tangent.y, tangent.x.negated()).to_vec2(),
            angle: self.tangent.angle(),
            curvature: S::from_raw(self.curvature),
        }
    }
}

/// Ground to stand on: a small `Copy` view of its pieces, in a [`GroundBuf`](crate::terrain::GroundBuf) or in ROM.
///
/// Both ends of a piece are ground. Where two pieces share an x, the later one answers.
///
/// Ground from a drawing may also have loops, islands, ceilings and upper floors. A [`Body`](crate::terrain::Body) and
/// [`land`](Self::land) meet those. The other calls are about its heights: the lowest floor at each x.
///
/// ```
/// use curveride::terrain::{GroundBuf, through};
///
/// let mut hills = GroundBuf::<f32, 4>::new();
/// hills.append(through(&[(0, 100), (64, 100), (128, 60), (192, 60)]))?;
/// let ground = hills.ground();
/// assert_eq!(ground.height(96.0), Some(80.0));
/// assert_eq!(ground.height(200.0), None);
/// assert!(ground.at(120.0).unwrap().curvature > 0.0, "a crest");
/// # Ok::<(), curveride::terrain::GroundError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Ground<'a, S> {
    pub(crate) raw: RawGround<'a>,
    pub(crate) solids: Solids<'a>,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Ground['_, S], |it| { pieces: it.piece_count(), start: it.start(), end: it.end() });

impl<'a, S: Scalar> Ground<'a, S> {
    #[inline(always)]
    pub(crate) const fn new(raw: RawGround<'a>) -> Self {
        Self::with_solids(raw, Solids::NONE)
    }

    #[inline(always)]
    pub(crate) const fn with_solids(raw: RawGround<'a>, solids: Solids<'a>) -> Self {
        Self { raw, solids, scalar: PhantomData }
    }

    /// The surface's y at `x`, or `None` outside the ground and over a chasm.
    ///
    /// It is within 1/8 px on slopes up to 60 degrees. On steeper ones the point is within 1/8 px of the curve.
    #[inline]
    pub fn height(&self, x: S) -> Option<S> {
        let x = raw_x(x);
        Some(S::from_raw(self.raw.find(x)?.height(x)))
    }

    /// The [`height`](Self::height) at `x`, with the tangent, normal, angle and curvature there.
    #[inline]
    pub fn at(&self, x: S) -> Option<Surface<S>> {
        let x = raw_x(x);
        Some(self.raw.find(x)?.surface_at(x).typed())
    }

    /// The first point, unless there are no pieces.
    pub fn start(&self) -> Option<Vec2<S>> {
        Some(self.raw.get(0)?.start().to_vec2())
    }

    /// The last point, unless there are no pieces.
    pub fn end(&self) -> Option<Vec2<S>> {
        Some(self.raw.last()?.end().to_vec2())
    }

    /// How many pieces it has, those of its bridges among them.
    pub const fn piece_count(&self) -> usize {
        self.raw.len()
    }

    /// The pieces, from left to right.
    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = Segment<S>> + Clone + use<'a, S> {
        self.raw.iter().map(|piece| RawSegment::cubic(piece.points).typed())
    }
}
