//! Rounding a corner with a circular arc, by cutting it again and again: no angle is ever taken.

use super::RawSegment;
use crate::geom::Point;
use crate::num::Q30;
use crate::num::int::{div_round, mul_wide, ratio_q30, saturate};

/// The arc that touches the edges `from`-`tip` and `tip`-`to` at `from` and `to`, which are equally far from `tip`.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub from: Point,
    tip: Point,
    pub to: Point,
}

/// Half of the Q30 unit vector from `tip` to `end`, so that sums of two cannot overflow.
fn half_unit(tip: Point, end: Point) -> Point {
    (end - tip).unit().map(|part| part / 2)
}

/// How far from `tip` an arc of this raw `radius` touches each edge: `radius * tan(turn / 2)`, its *tangent length*. A turn
/// straight back has no arc.
pub(super) fn tangent_length([back, tip, ahead]: [Point; 3], radius: i32) -> u32 {
    let (backward, forward) = (half_unit(tip, back), half_unit(tip, ahead));
    let (sine, cosine) = ((forward + backward).length(), (forward - backward).length());
    saturate(div_round(mul_wide(radius.max(0), sine as i32), cosine)) as u32
}

impl Corner {
    pub(super) fn sharp(tip: Point) -> Self {
        Self { from: tip, tip, to: tip }
    }

    /// With the arc that has this raw [`tangent_length`].
    pub(super) fn rounded([back, tip, ahead]: [Point; 3], length: u32) -> Self {
        let along = |end: Point| {
            let half = half_unit(tip, end);
            tip + (half + half).times_q30(length as i32)
        };
        Self { from: along(back), tip, to: along(ahead) }
    }

    /// The cosine of half the turn.
    fn half_cosine(&self) -> Q30 {
        let half_chord =
            (self.to - self.tip).zip(self.from - self.tip, |a, b| a / 2 - b / 2).length();
        let cosine = ratio_q30(saturate(half_chord.into()), (self.tip - self.from).length());
        Q30::from_bits(cosine).min(Q30::ONE - Q30::DELTA)
    }

    /// The points where the tangent at the arc's middle meets the edges, `scale` times as far along them.
    fn cuts(&self, scale: Q30) -> (Point, Point) {
        let cosine = self.half_cosine();
        let share = scale
            * Q30::from_bits(ratio_q30(cosine.to_bits(), (Q30::ONE + cosine).to_bits() as u32));
        (self.from + (self.tip - self.from) * share, self.to + (self.tip - self.to) * share)
    }

    /// The arc's two halves.
    pub(super) fn halves(&self) -> [Self; 2] {
        let (first, second) = self.cuts(Q30::ONE);
        let middle = first.zip(second, i32::midpoint);
        [
            Self { from: self.from, tip: first, to: middle },
            Self { from: middle, tip: second, to: self.to },
        ]
    }

    /// An arc of up to a quarter turn, in cubics of up to an eighth of a turn.
    pub(super) fn cubics(&self) -> [Option<RawSegment>; 2] {
        /// The cosine of 23 degrees: a little over half of an eighth of a turn.
        const MIN_HALF_COSINE: Q30 = Q30::from_bits(988_384_560);
        if self.half_cosine() >= MIN_HALF_COSINE {
            return [self.cubic(), None];
        }
        let [first, second] = self.halves();
        [first.cubic(), second.cubic()]
    }

    fn cubic(&self) -> Option<RawSegment> {
        /// A cubic's controls are that far toward the cuts.
        const HANDLE_SCALE: Q30 = Q30::constant(4.0 / 3.0);
        let (control1, control2) = self.cuts(HANDLE_SCALE);
        (self.from != self.to).then(|| RawSegment::cubic([self.from, control1, control2, self.to]))
    }
}
