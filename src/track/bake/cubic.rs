//! Measuring a stretch of a cubic: its speed, direction, position and arc length at five nodes.

use crate::num::int::{headroom, mul_q16};
use crate::num::polar::Polar;
use crate::num::{Angle, Point};
use crate::path::RawSegment;

/// All of `t`, in Q16.
pub(super) const T_END: u32 = 1 << 16;

/// *Scaled* numbers are raw ones shifted so that the longest leg of the control polygon has this many bits, which
/// leaves room for six times as much.
const SCALED_BITS: u32 = 28;

/// Under this scaled speed, rounding decides the direction.
const STALL_SPEED: i32 = 256;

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

/// The curve at one `t`.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// A third of the derivative, scaled, and its length.
    pub velocity: Point,
    pub speed: i32,
    /// Q15.
    pub tangent: Point,
    pub heading: Angle,
}

impl Node {
    const UNSET: Self =
        Self { velocity: Point::ZERO, speed: 0, tangent: Point::ZERO, heading: Angle::ZERO };

    #[inline(never)]
    pub(super) fn new(velocity: Point) -> Self {
        let polar = Polar::of(velocity);
        Self { velocity, speed: polar.length as i32, tangent: polar.unit, heading: polar.angle() }
    }
}

/// A stretch of `t`, measured.
pub(super) struct Stretch {
    pub nodes: [Node; 5],
    /// Its width in `t`, Q16.
    pub width: u32,
    /// Raw.
    pub length: i32,
    /// Whether it may turn back anywhere, between the nodes too.
    pub may_reverse: bool,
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

    /// Measures from `first`, the node at `t`.
    pub(super) fn measure(&self, first: &Node, t: u32, width: u32) -> Stretch {
        let last = self.velocity(t + width);
        let bend = scaled_by(scaled_by(self.square, width), width);
        let between = first.velocity.zip(last, |a, b| a.wrapping_add(b) >> 1);
        let middle = between.zip(bend, |between, bend| between.wrapping_sub(bend >> 2));
        let inner = sum(middle, scaled_by(bend, NODE_OFFSET_SQUARED));
        let spread = scaled_by(difference(last, first.velocity), NODE_OFFSET);

        let mut nodes = [*first, Node::UNSET, Node::UNSET, Node::UNSET, Node::UNSET];
        for (node, velocity) in
            nodes[1..].iter_mut().zip([difference(inner, spread), middle, sum(inner, spread), last])
        {
            *node = Node::new(velocity);
        }

        // The velocity stays in the hull of its ends and this control, so they show a reversal that samples would miss.
        let control = between.zip(bend, |between, bend| between.wrapping_sub(bend >> 1));
        let onward = nodes[2].tangent;
        let progress = |v: Point| (v.x >> 16) * onward.x + (v.y >> 16) * onward.y;
        let shift =
            headroom((nodes[0].speed | nodes[2].speed | nodes[4].speed) as u32).saturating_sub(4);
        let mut may_reverse = false;
        for velocity in [first.velocity, control, last] {
            may_reverse |= progress(velocity.map(|part| part << shift)) < -(1 << 17);
        }
        for end in [0, 4] {
            if nodes[end].speed < STALL_SPEED {
                let Node { tangent, heading, .. } = Node::new(control);
                (nodes[end].tangent, nodes[end].heading) = (tangent, heading);
            }
        }

        let excess = |side: usize| nodes[side].speed + nodes[4 - side].speed - 2 * nodes[2].speed;
        let mean_speed =
            nodes[2].speed + mul_q16(excess(0), END_WEIGHT) + mul_q16(excess(1), INNER_WEIGHT) + 1;
        Stretch { nodes, width, length: self.distance(mean_speed, width), may_reverse }
    }

    /// The arc length and the displacement from the stretch's start to each node between its ends, all raw.
    pub(super) fn inner_samples(&self, stretch: &Stretch, scale: u32) -> [(i32, Point); 3] {
        // With `scale`, a distance of the piece's size has 14 bits, so plain products will do.
        let short = |speed: i32| {
            (self.distance(speed, stretch.width).wrapping_shl(scale.wrapping_sub(2)) + (1 << 13))
                >> 14
        };
        let raw = |weighted: i32| weighted.wrapping_shr(scale.wrapping_sub(2));
        let mut samples = [(0, Point::ZERO); 3];
        for (index, node) in stretch.nodes.iter().enumerate() {
            let speed = short(node.speed);
            let velocity = if index % 2 == 0 { node.velocity.map(short) } else { Point::ZERO };
            for ((sample, lengths), moves) in
                samples.iter_mut().zip(&PARTIAL_WEIGHTS).zip(&DISPLACEMENT_WEIGHTS)
            {
                sample.0 = speed.wrapping_mul(lengths[index]).wrapping_add(sample.0);
                sample.1 = sum(sample.1, velocity.map(|part| part.wrapping_mul(moves[index / 2])));
            }
        }
        samples.map(|(length, displacement)| (raw(length), displacement.map(raw)))
    }
}
