//! Where a flight ends.

use super::faces::{Faces, Hit, Obstacle};
use super::ground::{Ground, Surface};
use super::rider::GroundRider;
use super::sweep::Sweep;
use crate::geom::{IntoVec2, Vec2};
use crate::num::{Decimal, Q15, RAW_ONE, Scalar, describe};
use crate::terrain::store::piece::RawSurface;

/// Where [`Ground::land`] stopped a move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Landing<S> {
    /// On the surface, or up to 1/256 px clear of a wall.
    pub position: Vec2<S>,
    /// How much of the move was made: 0 to 1.
    pub fraction: S,
    /// The surface there, or `None` for a wall: an upright line, or the side of a chasm, of a cliff or of the whole ground.
    pub surface: Option<Surface<S>>,
    /// A rider who stands there, or `None` for a wall and for any surface that is not the ground's height.
    pub rider: Option<GroundRider>,
}

describe!([S: Scalar] Landing[S], |it| {
    position: it.position, fraction: Decimal(it.fraction), surface: it.surface, rider: it.rider,
});

impl<S: Scalar> Ground<'_, S> {
    /// The first place where a body that moves straight `from` one point `to` another meets the ground. No move is too long.
    ///
    /// A move that starts on the surface is free to leave it, and to skim it by 1/32 px. On ground that has only heights, one that
    /// starts and ends deeper lands on the surface above its start. A move that is not finite meets nothing.
    ///
    /// ```
    /// use curveride::terrain::{GroundBuf, through};
    ///
    /// let mut hill = GroundBuf::<f32, 2>::new();
    /// hill.append(through(&[(0, 100), (100, 20), (200, 100)]))?;
    ///
    /// assert!(hill.ground().land((0, 10), (200, 10)).is_none());
    /// let landing = hill.ground().land((0, 50), (200, 50)).unwrap();
    /// assert_eq!(landing.position.pixel(), (50, 50));
    /// # Ok::<(), curveride::terrain::GroundError>(())
    /// ```
    pub fn land(&self, from: impl IntoVec2<S>, to: impl IntoVec2<S>) -> Option<Landing<S>> {
        let (from, to) = (from.into(), to.into());
        if !(from.is_finite() && to.is_finite()) {
            return None;
        }
        let (to, share) = from.reach_toward(to);
        let line = Sweep { from: from.to_raw(), to: to.to_raw() };
        let mut landing = if self.solids.is_empty() {
            self.land_on_heights(line)
        } else {
            self.land_on_solids(line)
        }?;
        landing.fraction = landing.fraction.saturating_mul(share);
        Some(landing)
    }

    #[inline(always)]
    fn land_on_heights(&self, line: Sweep) -> Option<Landing<S>> {
        let (position, piece) = line.land(self.raw)?;
        let surface = piece.map(|piece| piece.surface_at(position.x));
        Some(Landing {
            position: surface.map_or(line.short_of(position), |it| it.position).to_vec2(),
            fraction: S::from_raw(line.fraction(position)),
            surface: surface.map(RawSurface::typed),
            rider: piece.map(|piece| GroundRider::on(piece, position.x)),
        })
    }

    #[inline(never)]
    fn land_on_solids(&self, line: Sweep) -> Option<Landing<S>> {
        /// A face and the heights that are made of it are this close, raw.
        const SAME_SURFACE: u32 = RAW_ONE as u32 / 4;
        let Hit { fraction, obstacle: Obstacle::Face(footing, shape) } =
            self.faces().first_hit(line)?
        else {
            return None;
        };
        let position = shape.point(footing.t);
        let (tangent, curvature) = shape.contour.tangent_and_curvature(footing.t);
        let is_wall = shape.points.iter().all(|point| point.x == position.x);
        let piece = self.raw.find(position.x).filter(|piece| {
            tangent.x > Q15::ZERO && piece.height(position.x).abs_diff(position.y) <= SAME_SURFACE
        });
        Some(Landing {
            position: position.to_vec2(),
            fraction: S::from_raw(fraction.to_bits()),
            surface: (!is_wall).then(|| RawSurface { position, tangent, curvature }.typed()),
            rider: piece.map(|piece| GroundRider::on(piece, position.x)),
        })
    }

    #[inline(always)]
    pub(crate) fn faces(&self) -> Faces<'_> {
        Faces { heights: &self.raw, solids: &self.solids }
    }
}
