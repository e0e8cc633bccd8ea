//! How sharply a route turns.
//!
//! A piece's own curvature errs most at its ends and its middle, and hardly at all at the two nodes of the Gauss-Legendre
//! rule. So the answer is interpolated by a cubic through those nodes and the nearer node of each neighbour. Neville's
//! scheme gives that cubic as a blend of two parabolas, each through the piece's nodes and one neighbour's.

use crate::geom::Point;
use crate::num::int::{clamp, div_round, mul_wide, saturate};
use crate::num::{NoOverflow, Q, Q14, Q16, Q24, RAW_ONE, Reciprocal};
use crate::route::distance::Exact;
use crate::route::view::View;
use crate::route::{Cursor, Facing, RawRoute};
use crate::track::Piece;
use crate::track::raw::RawTrack;

const ROOT_3: f64 = 1.732_050_807_568_877_2;

/// How far each node is from its end of the piece, as a share of the span.
const NODE: f64 = (1.0 - 1.0 / ROOT_3) / 2.0;

/// A place along a piece or beyond it. Its nodes are at -1 and 1, which puts its ends at -√3 and √3.
type Abscissa = Q<12>;

const PIECE_END: Abscissa = Q::constant(ROOT_3);

/// A curvature times the span of a piece: the radians that it would turn by at that rate.
type Bend = Q16;

/// A neighbour is used if it is at most this many times as long or as short.
const MAX_SPAN_RATIO: i32 = 8;

/// What to tell of a bend. The two differ only on a lane, where a sprite's true speed is not its follower's.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    Curvature,
    /// The sideways change in a sprite's velocity, at a follower's speed of 1.
    Swerve,
}

/// See [`Route::curvature`](crate::Route::curvature).
#[inline(always)]
pub(in crate::route) fn curvature(route: &(impl RawRoute + ?Sized), distance: Exact) -> i32 {
    read(route, distance, Reading::Curvature)
}

#[inline(always)]
pub(super) fn read(route: &(impl RawRoute + ?Sized), distance: Exact, reading: Reading) -> i32 {
    // A joint belongs to the part after it, and the end to the last part that has a length.
    let before_end = distance.min(route.exact_end().plus(-1)).max(Exact::START);
    for (start, view) in route.parts() {
        if before_end.since(start) < view.length() {
            return on_view(&view, distance.since(start), reading);
        }
    }
    0
}

#[inline(never)]
fn on_view(view: &View<'_>, distance: i32, reading: Reading) -> i32 {
    let track = &view.track;
    let Some(map) = view.map else {
        return on_track(track, distance, Facing::Forward).rounded::<16>().to_bits();
    };
    let (along, facing) = map.on_track(track, distance, Facing::Forward, &mut { Cursor::UNKNOWN });
    // Q24, in 64 bits, since a lane or a scale can make it far larger.
    let mut curvature = i64::from(on_track(track, along, facing).to_bits());
    if view.lane() != 0 {
        // A lane's radius is the track's less its offset.
        let lost = mul_wide(curvature as i32, view.lane()).div_pow2(24);
        let kept = clamp(lost.abs_diff(RAW_ONE.into()), 1, u32::MAX.into());
        curvature = match reading {
            Reading::Curvature => div_round(curvature.times(RAW_ONE.into()), kept as u32),
            Reading::Swerve => curvature.times(kept as i64).div_pow2(16),
        };
    }
    if let Some(warp) = &map.transform.warp {
        curvature = warp.inverse_scale.of_long(curvature, i64::MAX / 4);
    }
    // The sign comes after the rounding, so that a mirror image has exactly the opposite curvature.
    let rounded = saturate(curvature.div_round_by::<256>());
    if map.transform.is_mirrored() == view.is_reversed() {
        rounded
    } else {
        rounded.saturating_neg()
    }
}

/// On a joint, the piece that is `facing` it answers. It saturates at a radius of 1/128.
#[inline(never)]
fn on_track(track: &RawTrack<'_>, distance: i32, facing: Facing) -> Q24 {
    let inside = distance.minus((facing == Facing::Backward).into());
    let index = { Cursor::UNKNOWN }.seek(track.pieces, inside);
    let Some((piece, span)) = curve_at(track, index) else { return Q24::ZERO };
    let per_span = Reciprocal::of(span as u32);
    let share = per_span.fraction(distance.minus(piece.start).min(span) as u32);
    let at = PIECE_END.mul_small(share.times(2) - Q16::ONE);

    let [first, second] = bends(piece, span);
    // Curvature may jump at a waypoint, so only a neighbour from the same segment counts.
    let neighbour = |index: usize| {
        let (other, its_span) = curve_at(track, index)?;
        let is_alike =
            its_span <= span.times(MAX_SPAN_RATIO) && span <= its_span.times(MAX_SPAN_RATIO);
        (is_alike && other.waypoint() == piece.waypoint()).then_some((other, its_span))
    };
    let ratio = |its_span: i32| {
        per_span.fraction((its_span / MAX_SPAN_RATIO) as u32).times(MAX_SPAN_RATIO).rounded()
    };
    let before = neighbour(index.wrapping_sub(1)).map(|(other, span)| {
        Parabola::through([second, first], bends(other, span)[1], ratio(span))
    });
    let after = neighbour(index.plus(1)).map(|(other, span)| {
        Parabola::through([first, second], bends(other, span)[0], ratio(span))
    });
    let square_term = match (before, after) {
        (Some(before), Some(after)) => {
            let per_width = Reciprocal::rough((before.reach + after.reach).to_bits() as u32);
            let share: Q14 = per_width.fraction((before.reach + at).to_bits() as u32).to();
            before.square_term + (after.square_term - before.square_term) * share
        }
        (before, after) => before.or(after).map_or(Bend::ZERO, |only| only.square_term),
    };
    let bend = line_through([first, second], at) + square_term * zero_at_nodes(at);
    Q24::from_bits(per_span.ratio(bend.to::<24>().to_bits()).to_bits())
}

/// The piece at an index and its span, if it is a curve.
#[inline(always)]
fn curve_at<'a>(track: &RawTrack<'a>, index: usize) -> Option<(&'a Piece, i32)> {
    let piece = track.pieces.get(index).filter(|piece| !piece.is_line())?;
    let end = track.pieces.get(index.plus(1)).map_or(track.ending.length, |next| next.start);
    Some((piece, end.minus(piece.start)))
}

/// At a curve's first and second node: the cross product of velocity and acceleration, over the speed cubed.
#[inline(always)]
fn bends(piece: &Piece, span: i32) -> [Bend; 2] {
    let end = Q16::from_bits(piece.parameter_for(span));
    let node: Q16 = end.mul_unsigned(const { Q16::constant(NODE) });
    let (first, second) =
        (piece.curve_velocity(node.to_bits()), piece.curve_velocity((end - node).to_bits()));
    // The velocity is a parabola. Its change from node to node gives the mean acceleration, and its square term the rest.
    let square: Q14 = end.mul_unsigned(end);
    let (change, rest) =
        (second.minus(first), piece.cube_term().map(|it| square.of_small_rounded(it)));
    [bend(first, change.minus(rest)), bend(second, change.plus(rest))]
}

/// From a Q14 velocity, and the acceleration as the `change` that it would make from node to node.
#[inline(always)]
fn bend(velocity: Point, change: Point) -> Bend {
    let parts = |Point { x, y }| (Q14::from_bits(x), Q14::from_bits(y));
    let ((x, y), (change_x, change_y)) = (parts(velocity), parts(change));
    let cross: Bend = (x.product(change_y) - y.product(change_x)).rounded();

    // The speed is near 1, so one term of the binomial series gives one over its cube.
    let excess = clamp((x.product(x) + y.product(y)).to() - Q14::ONE, -Q14::HALF, Q14::HALF);
    // The span is √3 times the distance between the nodes.
    let factor =
        const { Q14::constant(ROOT_3) } - const { Q14::constant(1.5 * ROOT_3) }.mul_small(excess);
    cross * factor
}

#[inline(always)]
fn line_through([first, second]: [Bend; 2], at: Abscissa) -> Bend {
    (first + second + (second - first) * at).div_floor_by::<2>()
}

#[inline(always)]
fn zero_at_nodes(at: Abscissa) -> Q<12> {
    at.mul_small(at) - Q::ONE
}

/// Through a piece's own nodes and a neighbour's: [`line_through`] them plus `square_term` times [`zero_at_nodes`].
#[derive(Clone, Copy)]
struct Parabola {
    /// How far the neighbour's node is from the middle of the piece.
    reach: Abscissa,
    square_term: Bend,
}

impl Parabola {
    /// `own` has the nearer node last. The neighbour's span is `ratio` times the piece's.
    #[inline(always)]
    fn through(own: [Bend; 2], neighbour: Bend, ratio: Q<12>) -> Self {
        let reach = PIECE_END + ratio.mul_small(PIECE_END - Q::ONE);
        // The neighbour's bend is for its own span, so both sides of the division are multiplied by the ratio.
        let excess = neighbour - line_through(own, reach) * ratio;
        let per_height =
            Reciprocal::rough((zero_at_nodes(reach) * ratio).to::<16>().to_bits() as u32);
        // Beside a tight turn a neighbour says little.
        let size = |bend: Bend| bend.max(-bend);
        let most = size(own[0]).max(size(own[1])).div_floor_by::<4>();
        Self { reach, square_term: clamp(per_height.ratio(excess.to_bits()), -most, most) }
    }
}
