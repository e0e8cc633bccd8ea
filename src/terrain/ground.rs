//! The borrowed view of ground, and what it says of one x.

use core::marker::PhantomData;

use super::raw_x;
use super::slab::{RawSurface, Slab};
use crate::geom::Pose;
use crate::geom::polar::Polar;
use crate::geom::{Angle, Point, Vec2};
use crate::num::int::count_while;
use crate::num::{Scalar, Shown, describe};
use crate::path::{RawSegment, Segment};

/// The pieces from left to right. A ring lends them in two parts.
#[derive(Clone, Copy)]
pub(crate) struct RawGround<'a> {
    pub older: &'a [Slab],
    pub newer: &'a [Slab],
}

impl<'a> RawGround<'a> {
    pub(crate) const fn len(self) -> usize {
        self.older.len().wrapping_add(self.newer.len())
    }

    #[inline(always)]
    pub(crate) fn get(self, index: usize) -> Option<&'a Slab> {
        self.older.get(index).or_else(|| self.newer.get(index.wrapping_sub(self.older.len())))
    }

    /// The raw distance along the ground at which the first piece starts.
    pub(crate) fn milestone(self) -> i64 {
        self.get(0).map_or(0, |first| first.milestone)
    }

    pub(crate) fn last(self) -> Option<&'a Slab> {
        self.newer.last().or(self.older.last())
    }

    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = &'a Slab> + Clone {
        self.older.iter().chain(self.newer)
    }

    /// How many pieces pass `is_before`, given that those which do come first.
    #[inline(always)]
    pub(crate) fn count_while(self, is_before: impl Fn(&Slab) -> bool) -> usize {
        let (passed, rest) = match self.newer.first() {
            Some(first) if is_before(first) => (self.older.len(), self.newer),
            _ => (0, self.older),
        };
        passed + count_while(rest.len(), |index| rest.get(index).is_some_and(&is_before))
    }

    /// How many pieces start at or before a raw `x`.
    #[inline(never)]
    pub(crate) fn started_by(&self, x: i32) -> usize {
        self.count_while(|slab| slab.start().x <= x)
    }

    /// The piece at a raw `x`: where two meet, the later.
    #[inline(always)]
    pub(crate) fn find(&self, x: i32) -> Option<&'a Slab> {
        let mut slabs = match self.newer.first() {
            Some(first) if first.start().x <= x => self.newer,
            _ => self.older,
        };
        while let Some((left, right @ [middle, ..])) = slabs.split_at_checked(slabs.len() / 2)
            && !left.is_empty()
        {
            slabs = if middle.start().x <= x { right } else { left };
        }
        slabs.first().filter(|slab| slab.start().x <= x && x <= slab.end().x)
    }

    /// The piece after number `index`, if it starts where that one ends.
    pub(crate) fn joined_after(self, index: usize) -> Option<&'a Slab> {
        let end = self.get(index)?.end();
        self.get(index.wrapping_add(1)).filter(|next| next.start() == end)
    }

    /// The piece before number `index`, if it ends where that one starts.
    pub(crate) fn joined_before(self, index: usize) -> Option<&'a Slab> {
        self.joined_after(index.wrapping_sub(1)).and(self.get(index.wrapping_sub(1)))
    }
}

/// A point of the ground's surface.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Surface<S> {
    /// Where it is. Its y is the height.
    pub position: Vec2<S>,
    /// The unit vector along the surface, toward +x.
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
    position: it.position, tangent: it.tangent, normal: it.normal, angle: it.angle, curvature: Shown(it.curvature),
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
        let tangent = self.tangent.map(|q15| q15 << 1);
        Surface {
            position: self.position.to_vec2(),
            tangent: tangent.to_vec2(),
            normal: Point::new(tangent.y, tangent.x.wrapping_neg()).to_vec2(),
            angle: Polar { length: 0, unit: self.tangent }.angle(),
            curvature: S::from_raw(self.curvature),
        }
    }
}

/// Ground to stand on: a small `Copy` view of its pieces, in a [`GroundBuf`](super::GroundBuf) or in ROM.
///
/// Both ends of a piece are ground. Where two pieces share an x, the later one answers.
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
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Ground['_, S], |it| { pieces: it.piece_count(), start: it.start(), end: it.end() });

impl<'a, S: Scalar> Ground<'a, S> {
    #[inline(always)]
    pub(crate) const fn new(raw: RawGround<'a>) -> Self {
        Self { raw, scalar: PhantomData }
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
        self.raw.iter().map(|slab| RawSegment::cubic(slab.points).typed())
    }
}
