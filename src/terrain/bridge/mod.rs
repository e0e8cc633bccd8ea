//! Curves that join one piece of ground to the next.

mod check;
mod seam;
mod trim;

use core::marker::PhantomData;

use super::error::BridgeError;
use super::store::contour::{Contour, doubles_back};
use crate::curve::uniform_handle;
use crate::geom::{IntoVec2, Point, Vec2};
use crate::num::int::one_third;
use crate::num::{Decimal, Q16, Q24, Scalar, describe};
use crate::path::{Fault, RawSegment, Segment};
use check::{check_pieces, refuse};
use seam::{Seam, keeps_curvature};
use trim::trimmed;

/// How a [`Bridge`] is shaped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BridgeKind<S> {
    /// One Catmull-Rom span, through the two ends and a point on each piece as far from the gap as the gap is wide. The seams
    /// may kink. The value is the *strength*, which scales the tangents: 0 is straight, 1 is the classic spline, more bends
    /// more and pinches the middle, and from about 3 it doubles back.
    CatmullRom(S),
    /// One cubic with no kink at either seam, to 0.1 degree.
    Slope,
    /// Three cubics with no kink and no jump in curvature, to 1% or 1/10,000 a pixel, at the seams or between them.
    Curvature,
}

#[cfg(feature = "defmt")]
impl<S: Scalar> defmt::Format for BridgeKind<S> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        match *self {
            Self::CatmullRom(strength) => {
                defmt::write!(formatter, "CatmullRom({})", Decimal(strength))
            }
            Self::Slope => defmt::write!(formatter, "Slope"),
            Self::Curvature => defmt::write!(formatter, "Curvature"),
        }
    }
}

impl<S: Scalar> BridgeKind<S> {
    pub(super) fn raw(self) -> Result<BridgeKind<i32>, BridgeError> {
        Ok(match self {
            Self::CatmullRom(strength) => BridgeKind::CatmullRom(raw_number(strength)?),
            Self::Slope => BridgeKind::Slope,
            Self::Curvature => BridgeKind::Curvature,
        })
    }
}

fn raw_number<S: Scalar>(number: S) -> Result<i32, BridgeError> {
    refuse(Fault::of_scalar(number)).map(|()| number.to_raw())
}

/// One to three cubics that land exactly on two pieces of ground, and never go back in x.
///
/// Moving both pieces moves the bridge, and changes nothing else. For ground that grows,
/// [`GroundBuf::push_bridged`](super::GroundBuf::push_bridged) builds and adds one in a single call.
///
/// ```
/// use curveride::terrain::{Bridge, BridgeKind, GroundBuf};
/// use curveride::Segment;
///
/// let (down, up) = (Segment::<f32>::line((0, 0), (100, 50)), Segment::line((100, 50), (200, 0)));
/// let (down, dip, up) = Bridge::at_corner(BridgeKind::Curvature, down, up, 30.0)?;
///
/// let mut valley = GroundBuf::<f32, 5>::new();
/// valley.push(down)?;
/// valley.append(dip.segments())?;
/// valley.push(up)?;
/// assert!(valley.ground().at(100.0).unwrap().tangent.y.abs() < 0.001);
/// # Ok::<(), curveride::terrain::GroundError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bridge<S> {
    raw: RawBridge,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Bridge[S], |it| {
    from: it.raw.cubics[0][0].to_vec2::<S>(), width: Decimal::<S>::raw(it.raw.width()), cubics: it.raw.count,
});

impl<S: Scalar> Bridge<S> {
    /// A bridge over the gap from the end of `before` to the start of `after`.
    ///
    /// # Errors
    /// See [`BridgeError`].
    pub fn across(
        kind: BridgeKind<S>,
        before: impl Into<Segment<S>>,
        after: impl Into<Segment<S>>,
    ) -> Result<Self, BridgeError> {
        RawBridge::across(kind.raw()?, &before.into().raw, &after.into().raw).map(Self::new)
    }

    /// Cuts a length of `trim` off two pieces where they meet, and bridges the gap. It gives what is left of `before`, the
    /// bridge, and what is left of `after`.
    ///
    /// # Errors
    /// See [`BridgeError`].
    pub fn at_corner(
        kind: BridgeKind<S>,
        before: impl Into<Segment<S>>,
        after: impl Into<Segment<S>>,
        trim: S,
    ) -> Result<(Segment<S>, Self, Segment<S>), BridgeError> {
        let (before, after) = trimmed(&before.into().raw, &after.into().raw, raw_number(trim)?)?;
        let bridge = RawBridge::across(kind.raw()?, &before, &after)?;
        Ok((before.typed(), Self::new(bridge), after.typed()))
    }

    /// A [Catmull-Rom](BridgeKind::CatmullRom) bridge from the second of your own four points to the third.
    ///
    /// # Errors
    /// See [`BridgeError`].
    pub fn catmull_rom(points: [impl IntoVec2<S>; 4], strength: S) -> Result<Self, BridgeError> {
        let points = points.map(Into::into);
        refuse(Fault::of(&points))?;
        RawBridge::catmull_rom(points.map(Vec2::to_raw), raw_number(strength)?).map(Self::new)
    }

    /// Its cubics, from left to right.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = Segment<S>> + Clone + use<S> {
        let RawBridge { cubics, count } = self.raw;
        cubics.into_iter().take(count.into()).map(|points| RawSegment::cubic(points).typed())
    }

    fn new(raw: RawBridge) -> Self {
        Self { raw, scalar: PhantomData }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RawBridge {
    /// A single cubic fills all three.
    cubics: [[Point; 4]; 3],
    count: u8,
}

fn gap_between(from: Point, to: Point) -> Result<Point, BridgeError> {
    match to - from {
        gap if gap.x <= 0 => Err(BridgeError::NoGap),
        gap if !gap.is_within_limits() => Err(BridgeError::OutOfRange),
        gap => Ok(gap),
    }
}

impl RawBridge {
    pub(super) fn across(
        kind: BridgeKind<i32>,
        before: &RawSegment,
        after: &RawSegment,
    ) -> Result<Self, BridgeError> {
        check_pieces(before, after)?;
        let (from, to) = (before.end(), after.start());
        let gap = gap_between(from, to)?;
        if let BridgeKind::CatmullRom(strength) = kind {
            let behind = point_at(before, from.x.saturating_sub(gap.x));
            let ahead = point_at(after, to.x.saturating_add(gap.x));
            return Self::catmull_rom([behind, from, to, ahead], strength);
        }
        let (leaving, arriving) = (Seam::leaving(&before.points), Seam::arriving(&after.points));
        if kind == BridgeKind::Slope {
            let (first, last) = (leaving.matching_slope(gap)?, arriving.matching_slope(gap)?);
            return Self::checked([[from, from + first, to + last, to]; 3], 1);
        }

        // A uniform B-spline of three spans, whose inner two de Boor points follow from the controls at each end.
        let (out, back) = (leaving.matching_curvature(gap)?, arriving.matching_curvature(gap)?);
        let (first, last) = (from + out.first, to + back.first);
        let (second, second_last) = (first + out.second, last + back.second);
        let (left, right) = (second + out.second, second_last + back.second);
        let third = (right - left).map(one_third);
        let (inner_left, inner_right) = (left + third, right - third);
        let halfway = |a: Point, b: Point| a + (b - a).map(|part| part / 2);
        let (joint, last_joint) = (halfway(second, inner_left), halfway(second_last, inner_right));
        if !keeps_curvature([first, second, joint, inner_left, inner_right])
            || !keeps_curvature([inner_left, inner_right, last_joint, second_last, last])
        {
            return Err(BridgeError::TooNarrow);
        }
        let cubics = [
            [from, first, second, joint],
            [joint, inner_left, inner_right, last_joint],
            [last_joint, second_last, last, to],
        ];
        Self::checked(cubics, 3)
    }

    fn catmull_rom(
        [before, from, to, after]: [Point; 4],
        strength: i32,
    ) -> Result<Self, BridgeError> {
        gap_between(from, to)?;
        let handle = |previous, point, next| {
            uniform_handle(Some(previous), point, next, Q16::from_bits(strength))
        };
        Self::checked(
            [[from, from + handle(before, from, to), to + handle(after, to, from), to]; 3],
            1,
        )
    }

    #[inline(always)]
    fn checked(cubics: [[Point; 4]; 3], count: u8) -> Result<Self, BridgeError> {
        for points in cubics.iter().take(count.into()) {
            if doubles_back(points, 0) {
                return Err(BridgeError::DoublesBack);
            }
            refuse(RawSegment::cubic(*points).fault)?;
        }
        Ok(Self { cubics, count })
    }

    pub(super) fn cubics(&self) -> impl Iterator<Item = RawSegment> {
        self.cubics.iter().take(self.count.into()).map(|&points| RawSegment {
            points,
            ends_in_waypoint: true,
            fault: None,
        })
    }

    fn width(&self) -> i32 {
        self.cubics[2][3].x.saturating_sub(self.cubics[0][0].x)
    }
}

/// The piece's point at a raw `x`, or its nearer end.
fn point_at(piece: &RawSegment, x: i32) -> Point {
    let (contour, start) = (Contour::new(&piece.points), piece.start());
    let t = contour.solve_x((Q24::ZERO, Q24::ONE), x.saturating_sub(start.x));
    start + Point::new(contour.x(t), contour.y(t))
}
