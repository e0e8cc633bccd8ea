//! The underside of a strip: as deep as asked, and never in the air.
//!
//! A rib stops where it would leave the ground. Beside such a short rib, and under a tight dip, the underside bends more than
//! the surface does, so ribs are added until their triangles follow it.

use super::sites::Site;
use crate::geom::{Point, Polar};
use crate::mesh::{Division, mitre};
use crate::num::int::clamp;
use crate::num::{Q15, Q24, Q30, RAW_ONE};
use crate::terrain::coordinates::ROUNDING;
use crate::terrain::query::sweep::Sweep;
use crate::terrain::store::contour::is_line;
use crate::terrain::store::list::RawGround;
use crate::terrain::store::piece::GroundPiece;

#[derive(Clone, Copy)]
pub(super) struct Strip<'a> {
    pub ground: RawGround<'a>,
    /// Raw. A negative one is above the surface.
    pub thickness: i32,
    pub division: Division,
}

/// The lower end of a rib.
#[derive(Clone, Copy)]
pub(super) struct Underside {
    pub point: Point,
    /// Whether it is less than the thickness under a piece that the rib stands on.
    pub is_short: bool,
}

/// The Q15 unit vector into the ground.
fn inward(piece: &GroundPiece, t: Q24) -> Point {
    Polar::of(piece.contour.onward(t)).unit.quarter_turned().to_bits()
}

impl<'a> Strip<'a> {
    /// The rib at `goal`, or one on the way there from the rib `before`.
    pub(super) fn next_rib(
        self,
        before: Option<(Site<'a>, Underside)>,
        goal: Site<'a>,
    ) -> (Site<'a>, Underside) {
        let (mut site, mut bottom) = (goal, self.underside(goal));
        let Some((before, last)) = before else { return (site, bottom) };
        let from = if before.index == goal.index { before.t } else { Q24::ZERO };
        while site.t - from > Q24::DELTA {
            let sag = self.sag(goal.piece, from, site.t);
            if (site.top - before.top).max_norm().max(sag as u32) <= self.error() as u32 {
                break;
            }
            let is_in_the_air = !self.may_span(last.point, bottom.point, self.error());
            let allowed = match self.division {
                Division::Tolerance(tolerance) if !(last.is_short || bottom.is_short) => {
                    tolerance.max(self.error())
                }
                Division::Count(_) if !(is_in_the_air || last.is_short || bottom.is_short) => break,
                _ => self.error() / 2,
            };
            let t = (from + site.t).div_floor_by::<2>();
            let middle = Site { t, top: goal.piece.point(t), is_cut: true, ..goal };
            let under = self.underside(middle);
            let edge = Polar::of(bottom.point - last.point).unit;
            let stray = edge.to_bits().cross(under.point - last.point).unsigned_abs();
            let is_close = stray <= allowed as u64 * Q15::ONE.to_bits() as u64 && sag <= allowed;
            if is_close && !is_in_the_air {
                break;
            }
            (site, bottom) = (middle, under);
        }
        (site, bottom)
    }

    /// How far the underside may stray, raw: 1/8 px, or less for a thin strip.
    fn error(self) -> i32 {
        clamp(self.thickness.saturating_abs() / 16, 4 * ROUNDING, RAW_ONE / 8)
    }

    /// How far a chord cuts inside the arc that a rib's end sweeps as the piece turns between two `t`, raw.
    fn sag(self, piece: &GroundPiece, from: Q24, to: Q24) -> i32 {
        let turn = inward(piece, to) - inward(piece, from);
        Q30::from_bits((turn.dot(turn) / 8) as i32).of_wide(self.thickness.saturating_abs())
    }

    fn may_span(self, from: Point, to: Point, slack: i32) -> bool {
        self.thickness <= 0 || Sweep { from, to }.is_buried(self.ground, slack)
    }

    fn underside(self, site: Site<'_>) -> Underside {
        let (offset, is_short) = self.offset(site);
        let at = |depth: i32| site.top + offset.map(|part| Q15::from_bits(part).of_wide(depth));
        let slack = self.error() / 4;
        if self.may_span(site.top, at(self.thickness), slack) {
            return Underside { point: at(self.thickness), is_short };
        }
        let (mut inside, mut outside) = (0, self.thickness);
        while outside.abs_diff(inside) > slack as u32 {
            let depth = inside.midpoint(outside);
            *(if self.may_span(site.top, at(depth), slack) { &mut inside } else { &mut outside }) =
                depth;
        }
        Underside { point: at(inside.saturating_sub(slack).max(0)), is_short: true }
    }

    /// The Q15 offset to the underside of a strip 1 thick, and whether it is short. Two pieces agree on it where they join.
    fn offset(self, Site { index, piece, t, is_cut, .. }: Site<'_>) -> (Point, bool) {
        let neighbour = match (t, is_cut) {
            (Q24::ZERO, false) => self.ground.joined_before(index),
            (Q24::ONE, false) => self.ground.joined_after(index),
            _ => None,
        };
        let own = inward(piece, t);
        let Some(neighbour) = neighbour else { return (own, false) };
        let other = inward(neighbour, Q24::ONE - t);
        // A mitre may not reach past either piece. Inside a corner, each leaves a part of its strip to the other, which a
        // curve may turn away from.
        let (before, after) = if t == Q24::ONE { (own, other) } else { (other, own) };
        let is_inside = (before.cross(after) > 0) == (self.thickness > 0);
        let room = if is_inside && !(is_line(&piece.points) && is_line(&neighbour.points)) {
            self.error()
        } else {
            piece.length().min(neighbour.length())
        };
        let fits = |mitre: &Point| {
            let aside = (Polar::of(*mitre - own).length).max(Polar::of(*mitre - other).length);
            Q15::from_bits(aside as i32).of_wide(self.thickness.saturating_abs()) <= room
        };
        match mitre(own, other).filter(fits) {
            Some(mitre) => (mitre, false),
            // Only upright pieces can double back on each other.
            None if own + other == Point::ZERO => (Point::new(0, Q15::ONE.to_bits()), true),
            None => (Polar::of(own + other).unit.to_bits(), true),
        }
    }
}
