//! Measuring a stretch of a cubic: its speed, direction, position and arc length at five nodes.

use crate::geom::polar::Polar;
use crate::geom::{Angle, Point};
use crate::num::int::{headroom, mul_q16};
use crate::path::RawSegment;

/// All of `t`, in Q16.
pub(super) const T_END: u32 = 1 << 16;

/// *Scaled* numbers are raw ones shifted so that the longest leg of the control polygon has this many bits, which
/// leaves room for six times as much.
const SCALED_BITS: u32 = 28;

/// Under this scaled speed, rounding decides the direction.
const STALL_SPEED: u32 = 256;

/// The nodes are those of the five-point Lobatto rule: the ends, the middle, and this far (Q16) on each side of it.
/// It is exact to degree 7, and the inner nodes fall near where a piece errs most.
const NODE_OFFSET: u32 = 21_452;
const NODE_OFFSET_SQUARED: u32 = 7_022;
/// The rule's weights at the ends and at the inner nodes, in Q16: 1/20 and 49/180.
const END_WEIGHT: u32 = 3_277;
const INNER_WEIGHT: u32 = 17_840;

/// Weights of the five speeds, in Q14, for the arc length up to each of the three nodes between the ends.
const PARTIAL_WEIGHTS: [[i32; 5]; 3] = [
    [1_110, 1_962, -356, 174, -61],
    [666, 4_967, 2_913, -507, 154],
    [880, 4_286, 6_182, 2_498, -290],
];

/// Weights of the first, middle and last velocity, in Q14, for the displacement up to each of those nodes.
const DISPLACEMENT_WEIGHTS: [[i32; 3]; 3] =
    [[2_153, 865, -188], [3_413, 5_461, -683], [2_919, 10_058, 578]];

/// A cubic, as a third of its derivative: `constant + linear * t + square * t²`, scaled.
#[derive(Clone)]
pub(super) struct Cubic {
    start: Point,
    end: Point,
    constant: Point,
    /// Halved.
    linear: Point,
    square: Point,
    /// How far left a raw number is shifted to be scaled: -4 to 27.
    shift: i32,
}

/// The curve at one `t`: its scaled speed and its tangent, and its heading.
pub(super) type Node = (Polar, Angle);

/// A third of the derivative over a stretch of `t`, scaled: a quadratic.
pub(super) struct Velocities {
    pub first: Point,
    pub middle: Point,
    pub last: Point,
    /// Its Bézier control.
    control: Point,
    /// Its term in the square.
    bend: Point,
    /// The stretch's width in `t`, Q16.
    pub width: u32,
}

/// A stretch of `t`, measured.
pub(super) struct Stretch {
    pub nodes: [Node; 5],
    /// Raw.
    pub length: i32,
}

#[inline(never)]
fn scaled_by(vector: Point, fraction: u32) -> Point {
    vector.map(|part| mul_q16(part, fraction))
}

// Scaled numbers have room to spare, so these skip the cost of saturating.
#[inline(always)]
fn sum(a: Point, b: Point) -> Point {
    a.zip(b, i32::wrapping_add)
}

#[inline(always)]
pub(super) fn difference(a: Point, b: Point) -> Point {
    a.zip(b, i32::wrapping_sub)
}

impl Cubic {
    pub(super) fn new(segment: &RawSegment) -> Self {
        let mut size = 0;
        for pair in segment.points.windows(2) {
            if let [a, b] = pair {
                size |= a.x.abs_diff(b.x) | a.y.abs_diff(b.y);
            }
        }
        let shift = (headroom(size) + SCALED_BITS) as i32 - 32;
        let [a, b, c, d] =
            segment.points.map(|point| point.map(|part| (part >> (-shift).max(0)) << shift.max(0)));
        let (first, second, third) = (difference(b, a), difference(c, b), difference(d, c));
        let linear = difference(second, first);
        let square = difference(difference(third, second), linear);
        Self { start: segment.start(), end: segment.end(), constant: first, linear, square, shift }
    }

    pub(super) fn velocity(&self, t: u32) -> Point {
        sum(
            self.constant,
            scaled_by(sum(sum(self.linear, self.linear), scaled_by(self.square, t)), t),
        )
    }

    /// Raw.
    pub(super) fn position(&self, t: u32) -> Point {
        if t >= T_END {
            return self.end;
        }
        let thrice = |vector: Point| vector.map(|part| part.wrapping_mul(3));
        let mean = sum(
            thrice(self.constant),
            scaled_by(sum(thrice(self.linear), scaled_by(self.square, t)), t),
        );
        sum(self.start, scaled_by(mean, t).map(|part| self.unscale(part)))
    }

    #[inline(always)]
    fn unscale(&self, scaled: i32) -> i32 {
        if self.shift > 0 {
            (scaled.wrapping_shr(self.shift as u32 - 1) + 1) >> 1
        } else {
            scaled.wrapping_shl(self.shift.unsigned_abs())
        }
    }

    /// The raw distance that a scaled `speed` covers in a `width` of `t`, up to 8,192 px.
    #[inline(never)]
    pub(super) fn distance(&self, speed: i32, width: u32) -> i32 {
        let scaled = mul_q16(speed.wrapping_mul(3), width);
        let most = 1 << (25 + self.shift.min(0) + 4);
        self.unscale(if self.shift > 0 { scaled } else { scaled.min(most).max(-most) })
    }

    /// From `t`, where the velocity is `first`.
    pub(super) fn velocities(&self, first: Point, t: u32, width: u32) -> Velocities {
        let last = self.velocity(t + width);
        let bend = scaled_by(scaled_by(self.square, width), width);
        let between = first.zip(last, |a, b| a.wrapping_add(b) >> 1);
        let bent =
            |bits: u32| between.zip(bend, |between, bend| between.wrapping_sub(bend >> bits));
        Velocities { first, middle: bent(2), last, control: bent(1), bend, width }
    }

    /// `first` is the node at the stretch's start.
    pub(super) fn measure(&self, velocities: &Velocities, first: &Node) -> Stretch {
        let Velocities { middle, last, control, .. } = *velocities;
        let inner = sum(middle, scaled_by(velocities.bend, NODE_OFFSET_SQUARED));
        let spread = scaled_by(difference(last, velocities.first), NODE_OFFSET);
        let node = Polar::with_angle;
        let mut nodes = [
            *first,
            node(difference(inner, spread)),
            node(middle),
            node(sum(inner, spread)),
            node(last),
        ];
        for (polar, heading) in nodes.iter_mut().step_by(4) {
            // From a stall the curve leaves toward the control, and into one it arrives from there.
            if polar.length < STALL_SPEED {
                (Polar { unit: polar.unit, .. }, *heading) = node(control);
            }
        }
        let speed = |index: usize| nodes[index].0.length as i32;
        let excess = |side: usize| speed(side) + speed(4 - side) - 2 * speed(2);
        let mean_speed =
            speed(2) + mul_q16(excess(0), END_WEIGHT) + mul_q16(excess(1), INNER_WEIGHT) + 1;
        Stretch { nodes, length: self.distance(mean_speed, velocities.width) }
    }

    /// The arc length and the displacement from the stretch's start to each node between its ends, all raw.
    pub(super) fn inner_samples(
        &self,
        velocities: &Velocities,
        stretch: &Stretch,
    ) -> [(i32, Point); 3] {
        // Cut to 15 bits, speeds can be weighed with plain products.
        let shift = velocities.spare_bits();
        let short = |scaled: i32| ((scaled.wrapping_shl(shift) >> 14) + 1) >> 1;
        // The raw distance that a short speed of 2^16 covers.
        let reach = self.distance((1 << 28) >> shift, velocities.width) << 3;
        let raw = |weighted: i32| {
            let size = mul_q16(reach, (weighted.unsigned_abs() + (1 << 13)) >> 14);
            if weighted < 0 { -size } else { size }
        };
        let speeds = stretch.nodes.each_ref().map(|node| short(node.0.length as i32));
        let [first, middle, last] =
            [velocities.first.map(short), velocities.middle.map(short), velocities.last.map(short)];
        let mut samples = [(0, Point::ZERO); 3];
        for ((sample, lengths), [a, b, c]) in
            samples.iter_mut().zip(&PARTIAL_WEIGHTS).zip(&DISPLACEMENT_WEIGHTS)
        {
            let length = speeds.iter().zip(lengths).map(|(speed, weight)| speed * weight).sum();
            let moved = Point::new(
                first.x * a + middle.x * b + last.x * c,
                first.y * a + middle.y * b + last.y * c,
            );
            *sample = (raw(length), moved.map(raw));
        }
        samples
    }
}

impl Velocities {
    /// No less than any coordinate of a velocity in the stretch, and less than twice the largest at its ends and control.
    pub(super) fn size(&self) -> i32 {
        let size = |point: Point| point.x.unsigned_abs() | point.y.unsigned_abs();
        (size(self.first) | size(self.control) | size(self.last)) as i32
    }

    /// How far left any of them can be shifted and stay under 2^30.
    fn spare_bits(&self) -> u32 {
        headroom(self.size() as u32).saturating_sub(2)
    }

    /// Whether the curve may turn back anywhere. The velocity stays in the hull of its ends and its control, so they
    /// show a reversal that samples would miss.
    pub(super) fn may_reverse(&self) -> bool {
        /// Rounding may put the product of two short vectors this far under 0.
        const NOISE: i32 = 1 << 15;
        /// The square of a short vector a quarter to a half as long as the longest. A middle that slow may be the tip of a
        /// hairpin, with both ends square to it.
        const STALL: i32 = 1 << 24;
        let shift = self.spare_bits();
        let short = |point: Point| point.map(|part| part.wrapping_shl(shift) >> 16);
        let onward = short(self.middle);
        let turns_back =
            |velocity: Point| short(velocity).x * onward.x + short(velocity).y * onward.y < -NOISE;
        let stalls = onward.x * onward.x + onward.y * onward.y < STALL;
        stalls || turns_back(self.first) || turns_back(self.control) || turns_back(self.last)
    }
}
