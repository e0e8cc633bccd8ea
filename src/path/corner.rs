//! Rounding a corner with a circular arc, by cutting it: no angle is ever taken.

use super::RawSegment;
use crate::geom::Point;
use crate::num::int::{Q30_ONE, div_round, mul_q30, mul_wide, ratio_q30, saturate};

/// The arc that touches the legs `from`-`tip` and `tip`-`to` at `from` and `to`, which are equally far from `tip`.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub from: Point,
    tip: Point,
    pub to: Point,
}

/// The point that a leg runs to, and whether the corner there needs its half of it.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub end: Point,
    pub is_shared: bool,
}

impl Corner {
    pub(super) fn sharp(tip: Point) -> Self {
        Self { from: tip, tip, to: tip }
    }

    /// With the raw `radius`, or the largest that the legs have room for.
    pub(super) fn rounded(back: Leg, tip: Point, ahead: Leg, radius: i32) -> Self {
        let room = |leg: Leg| i64::from((leg.end - tip).length() >> u32::from(leg.is_shared));
        let half_unit = |leg: Leg| (leg.end - tip).unit().map(|part| part / 2);
        let (backward, forward) = (half_unit(back), half_unit(ahead));
        let (sine, cosine) = ((forward + backward).length(), (forward - backward).length());
        // The arc starts `radius * tan(turn / 2)` from the tip. A turn straight back has no arc.
        let wanted = div_round(mul_wide(radius.max(0), sine as i32), cosine);
        let reach = saturate(wanted.min(room(back)).min(room(ahead)));
        let along = |half_unit: Point| tip + (half_unit + half_unit).times_q30(reach);
        Self { from: along(backward), tip, to: along(forward) }
    }

    /// The cosine of half the turn, in Q30.
    fn half_cosine(&self) -> i32 {
        let half_chord =
            (self.to - self.tip).zip(self.from - self.tip, |a, b| a / 2 - b / 2).length();
        ratio_q30(saturate(half_chord.into()), (self.tip - self.from).length()).min(Q30_ONE - 1)
    }

    /// The points where the tangent at the arc's middle meets the legs, `scale` (Q30) times as far along them.
    fn cuts(&self, scale: i32) -> (Point, Point) {
        let cosine = self.half_cosine();
        let share = mul_q30(scale, ratio_q30(cosine, (Q30_ONE + cosine) as u32));
        (
            self.from + (self.tip - self.from).times_q30(share),
            self.to + (self.tip - self.to).times_q30(share),
        )
    }

    /// The arc's two halves.
    pub(super) fn halves(&self) -> [Self; 2] {
        let (first, second) = self.cuts(Q30_ONE);
        let middle = first.zip(second, i32::midpoint);
        [
            Self { from: self.from, tip: first, to: middle },
            Self { from: middle, tip: second, to: self.to },
        ]
    }

    /// An arc of up to a quarter turn, in cubics of up to an eighth of a turn.
    pub(super) fn cubics(&self) -> [Option<RawSegment>; 2] {
        /// The cosine of 23 degrees, in Q30: a little over half of an eighth of a turn.
        const MIN_HALF_COSINE: i32 = 988_384_560;
        if self.half_cosine() >= MIN_HALF_COSINE {
            return [self.cubic(), None];
        }
        let [first, second] = self.halves();
        [first.cubic(), second.cubic()]
    }

    fn cubic(&self) -> Option<RawSegment> {
        /// 4/3 in Q30: a cubic's controls are that far toward the cuts.
        const HANDLE_SCALE: i32 = 1_431_655_765;
        let (control1, control2) = self.cuts(HANDLE_SCALE);
        (self.from != self.to).then(|| RawSegment::cubic([self.from, control1, control2, self.to]))
    }
}
