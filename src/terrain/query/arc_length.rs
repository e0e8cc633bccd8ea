//! Between a piece's `t` and the arc length along it.

use crate::num::int::clamp;
use crate::num::root::refine_root;
use crate::num::{NoOverflow, Q16, Q24, Reciprocal, Sample};
use crate::terrain::store::piece::GroundPiece;

/// The raw arc length into a span, by the share of its `t`: the Hermite cubic with its length and its speed at each end.
struct ArcLength {
    length: i32,
    /// How much faster than the mean it starts.
    lead: i32,
    /// That, plus the same for its end.
    change: i32,
}

impl ArcLength {
    #[inline(always)]
    fn of(piece: &GroundPiece, index: usize) -> Self {
        let length = piece.span(index).end.distance.minus(piece.knot(index).distance);
        // A span that turns back may start several times as fast as the mean, so these can wrap on the very longest.
        let excess = |knot: usize| {
            let speed =
                piece.contour.speed(piece.sixteenths(knot)).times(3).div_pow2(piece.span_bits);
            piece.contour.0.scale.undo(speed as i32).wrapping_sub(length)
        };
        let lead = excess(index);
        Self { length, lead, change: lead.wrapping_add(excess(index + 1)) }
    }

    /// For a `share` up to 1.
    #[inline(always)]
    fn at(&self, share: Q24) -> i32 {
        let rough: Q16 = share.to();
        let bulge = self.lead.wrapping_sub(self.change * rough) * (Q16::ONE - rough);
        self.length.wrapping_add(bulge) * share
    }
}

impl GroundPiece {
    /// The raw distance from its start to `t`.
    pub(crate) fn distance_at(&self, t: Q24) -> i32 {
        let index = self.span_at_t(t);
        let (start, end) = (self.knot(index).distance, self.span(index).end.distance);
        let share = (t - self.t_range(index).0).times(self.span_count() as i32);
        if share >= Q24::ONE {
            return end;
        }
        clamp(start.saturating_add(ArcLength::of(self, index).at(share)), start, end)
    }

    /// The `t` at a raw distance from its start, up to its length.
    #[inline(never)]
    pub(crate) fn t_at_distance(&self, distance: i32) -> Q24 {
        if distance >= self.length() {
            return Q24::ONE;
        }
        let index = self.span_where(|end| end.distance <= distance);
        let (curve, local) =
            (ArcLength::of(self, index), distance.minus(self.knot(index).distance));
        let excess = |share: i32| curve.at(Q24::from_bits(share)).wrapping_sub(local);
        let sample = |share: Q24| Sample { at: share.to_bits(), value: excess(share.to_bits()) };
        // Two steps at the span's mean speed share one reciprocal, and come so near that one secant usually finishes.
        let per_length = Reciprocal::rough(curve.length as u32);
        let step = |from: Sample| {
            let size = per_length.fraction(from.value.unsigned_abs()).to();
            let share = Q24::from_bits(from.at) + if from.value < 0 { size } else { -size };
            sample(clamp(share, Q24::ZERO, Q24::ONE))
        };
        let start = Sample { at: 0, value: local.negated() };
        let end = Sample { at: Q24::ONE.to_bits(), value: curve.length.minus(local) };
        let first = step(start);
        // A last step of 1/4 to 1/2 px, or 1/64 of a short span. What it leaves is about a hundredth of that.
        let resolution = 256.mul_pow2(per_length.shift.min(10));
        let share = refine_root([start, end], [first, step(first)], resolution, excess);
        self.t_of(index, Q24::from_bits(share))
    }
}
