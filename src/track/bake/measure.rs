//! Measuring an interval of a cubic: its speed, heading, position and arc length at five nodes.
//!
//! The nodes are those of five-point Gauss-Lobatto quadrature: both ends, the middle, and one more on each side. The rule
//! is exact to degree 7, and its inner nodes fall near where a piece errs most.

use crate::geom::{Angle, Cubic, Point, Polar};
use crate::num::int::{clamp, headroom};
use crate::num::{NoOverflow, Q14, Q16, RAW_ONE};

/// Under this scaled speed, rounding decides the direction.
const STALL_SPEED: u32 = 256;

/// How far the second and fourth nodes are from the middle, as a fraction of the interval: `sqrt(3/7) / 2`.
const NODE_OFFSET: Q16 = Q16::from_bits(21_452);
const NODE_OFFSET_SQUARED: Q16 = Q16::constant(3.0 / 28.0);
/// The rule's weights at the ends, and at those two nodes.
const END_WEIGHT: Q16 = Q16::constant(1.0 / 20.0);
const INNER_WEIGHT: Q16 = Q16::constant(49.0 / 180.0);

/// Weights of the five speeds, in Q14, for the arc length up to each of the three inner nodes.
const LENGTH_WEIGHTS: [[i32; 5]; 3] = [
    [1_110, 1_962, -356, 174, -61],
    [666, 4_967, 2_913, -507, 154],
    [880, 4_286, 6_182, 2_498, -290],
];

/// Weights of the first, middle and last velocity, in Q14, for the displacement up to each of those nodes.
const DISPLACEMENT_WEIGHTS: [[i32; 3]; 3] =
    [[2_153, 865, -188], [3_413, 5_461, -683], [2_919, 10_058, 578]];

/// The curve at one end of an interval: its scaled speed and its tangent, and its heading.
pub(super) type Node = (Polar, Angle);

/// The raw arc length and displacement from an interval's start to one of its inner nodes.
pub(super) type Progress = (i32, Point);

/// The scaled velocity over an interval of `t`, which is a quadratic Bézier curve: the *hodograph*.
pub(super) struct Hodograph {
    pub first: Point,
    pub middle: Point,
    pub last: Point,
    control: Point,
    /// Its term in the square of the interval's own parameter.
    square: Point,
    /// The interval's width in `t`.
    pub width: Q16,
}

/// An interval of `t`, measured.
pub(super) struct Interval {
    pub first: Node,
    pub last: Node,
    /// At all five nodes. The speeds are scaled.
    speeds: [i32; 5],
    pub headings: [Angle; 5],
    /// Its raw arc length.
    pub length: i32,
}

/// The bake has a dozen of these, so a build for size calls it.
#[cfg_attr(compact, inline(never))]
#[cfg_attr(not(compact), inline(always))]
fn times(vector: Point, share: Q16) -> Point {
    vector * share
}

/// An inner node needs no tangent, which a build for speed leaves out.
#[inline(never)]
fn speed_and_heading(velocity: Point) -> (i32, Angle) {
    let node = if cfg!(compact) { Polar::with_angle } else { Polar::inline_with_angle };
    let (polar, heading) = node(velocity);
    (polar.length as i32, heading)
}

impl Cubic {
    pub(super) fn velocity_at(&self, t: Q16) -> Point {
        self.derivatives(|vector| times(vector, t)).0
    }

    /// The raw point at `t`, given the curve's `start`.
    pub(super) fn position_at(&self, start: Point, t: Q16) -> Point {
        let moved = self.displacement(|vector| times(vector, t));
        start.wrapping_add(moved.map(|part| self.scale.undo(part)))
    }

    /// The raw distance that a scaled `speed` covers in a `width` of `t`, up to 8,192 px.
    #[inline(never)]
    pub(super) fn distance_covered(&self, speed: i32, width: Q16) -> i32 {
        let scaled = speed.times(3) * width;
        if self.scale.exponent > 0 {
            return self.scale.undo(scaled);
        }
        let most = self.scale.apply(8_192 * RAW_ONE);
        self.scale.undo(clamp(scaled, -most, most))
    }

    /// Of the interval that starts at `t`, where the velocity is `first`.
    pub(super) fn hodograph(&self, first: Point, t: Q16, width: Q16) -> Hodograph {
        let last = self.velocity_at(t + width);
        let square = times(times(self.square, width), width);
        let mean = first.plus(last).map(i32::div_floor_by::<2>);
        let middle = mean.minus(square.map(i32::div_floor_by::<4>));
        let control = mean.minus(square.map(i32::div_floor_by::<2>));
        Hodograph { first, middle, last, control, square, width }
    }

    /// `first` is the node at the interval's start.
    pub(super) fn measure(&self, hodograph: &Hodograph, first: &Node) -> Interval {
        let Hodograph { middle, last, control, .. } = *hodograph;
        let inner = middle.plus(times(hodograph.square, NODE_OFFSET_SQUARED));
        let spread = times(last.minus(hodograph.first), NODE_OFFSET);
        let mut ends = [*first, Polar::with_angle(last)];
        for (polar, heading) in &mut ends {
            // Where an end has no speed, the velocity next to it points toward the hodograph's control.
            if polar.length < STALL_SPEED {
                (Polar { unit: polar.unit, .. }, *heading) = Polar::with_angle(control);
            }
        }
        let [first, last] = ends;
        let (second, third, fourth) = (
            speed_and_heading(inner.minus(spread)),
            speed_and_heading(middle),
            speed_and_heading(inner.plus(spread)),
        );
        let speeds = [first.0.length as i32, second.0, third.0, fourth.0, last.0.length as i32];
        let headings = [first.1, second.1, third.1, fourth.1, last.1];
        // Weighing differences from the middle speed makes a steady speed exact. The 1 cancels the products' rounding down.
        let excess = |side: usize| speeds[side] + speeds[4 - side] - 2 * speeds[2];
        let mean_speed = speeds[2] + excess(0) * END_WEIGHT + excess(1) * INNER_WEIGHT + 1;
        let length = self.distance_covered(mean_speed, hodograph.width);
        Interval { first, last, speeds, headings, length }
    }

    /// How far the curve has come at each inner node.
    pub(super) fn progress(&self, hodograph: &Hodograph, interval: &Interval) -> [Progress; 3] {
        // Cut to 15 bits, speeds can be weighed with one multiply each.
        let spare = hodograph.spare_bits();
        let short = |scaled: i32| scaled.mul_pow2(spare).div_round_by::<0x8000>();
        // The raw distance that a short speed of 2^16 covers, found from an eighth of that.
        let reach = self.distance_covered(0x1000_0000.div_pow2(spare), hodograph.width).times(8);
        let raw = |weighted: i32| {
            let size = reach * Q16::from_bits(Q14::from_bits(weighted).abs().round());
            if weighted < 0 { -size } else { size }
        };
        let speeds = interval.speeds.map(short);
        let [first, middle, last] =
            [hodograph.first.map(short), hodograph.middle.map(short), hodograph.last.map(short)];
        let mut progress = [(0, Point::ZERO); 3];
        for ((progress, lengths), [a, b, c]) in
            progress.iter_mut().zip(&LENGTH_WEIGHTS).zip(&DISPLACEMENT_WEIGHTS)
        {
            let length = speeds.iter().zip(lengths).map(|(speed, weight)| speed * weight).sum();
            let moved = Point::new(
                first.x * a + middle.x * b + last.x * c,
                first.y * a + middle.y * b + last.y * c,
            );
            *progress = (raw(length), moved.map(raw));
        }
        progress
    }
}

impl Hodograph {
    /// A bound on every coordinate of the velocity, less than twice the largest among the ends and the control.
    pub(super) fn size(&self) -> i32 {
        let size = |point: Point| point.x.unsigned_abs() | point.y.unsigned_abs();
        (size(self.first) | size(self.control) | size(self.last)) as i32
    }

    /// How many times the velocities can be doubled and stay under 2^30.
    fn spare_bits(&self) -> u32 {
        headroom(self.size() as u32).saturating_sub(2)
    }

    /// Whether the curve may turn back anywhere in the interval. The velocity stays in the convex hull of its ends and its
    /// control, so those show a reversal that samples would miss.
    pub(super) fn may_reverse(&self) -> bool {
        /// Rounding may put the dot product of two 14-bit vectors this far under 0.
        const NOISE: i32 = 0x8000;
        /// A quarter to a half of the greatest speed, in 14 bits. A middle that slow may be the tip of a hairpin, whose ends
        /// are at right angles to it.
        const SLOW: i32 = 0x1000;
        let spare = self.spare_bits();
        let short =
            |point: Point| point.map(|part| part.mul_pow2(spare).div_floor_by::<0x1_0000>());
        let onward = short(self.middle);
        let turns_back =
            |velocity: Point| short(velocity).x * onward.x + short(velocity).y * onward.y < -NOISE;
        let is_slow = onward.x * onward.x + onward.y * onward.y < SLOW * SLOW;
        is_slow || turns_back(self.first) || turns_back(self.control) || turns_back(self.last)
    }
}
