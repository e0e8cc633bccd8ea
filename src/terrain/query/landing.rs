//! Where a flight ends.

use super::ground::{Ground, Surface};
use super::rider::GroundRider;
use super::sweep::Sweep;
use crate::geom::Vec2;
use crate::num::{Decimal, Scalar, describe};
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
    /// A rider who stands there, or `None` for a wall.
    pub rider: Option<GroundRider>,
}

describe!([S: Scalar] Landing[S], |it| {
    position: it.position, fraction: Decimal(it.fraction), surface: it.surface, rider: it.rider,
});

impl<S: Scalar> Ground<'_, S> {
    /// The first place where a body that moves straight `from` one point `to` another meets the ground. No move is too long.
    ///
    /// A body that starts on the surface is free to leave it, and to skim it by 1/32 px. One that starts and ends deeper lands where
    /// it starts, on the surface above. A move that is not finite meets nothing.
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
    pub fn land(&self, from: impl Into<Vec2<S>>, to: impl Into<Vec2<S>>) -> Option<Landing<S>> {
        let (from, to) = (from.into(), to.into());
        if !(from.is_finite() && to.is_finite()) {
            return None;
        }
        let (to, share) = from.reach_toward(to);
        let line = Sweep { from: from.to_raw(), to: to.to_raw() };
        let (position, piece) = line.land(self.raw)?;
        let surface = piece.map(|piece| piece.surface_at(position.x));
        Some(Landing {
            position: surface.map_or(line.short_of(position), |it| it.position).to_vec2(),
            fraction: S::from_raw(line.fraction(position)).saturating_mul(share),
            surface: surface.map(RawSurface::typed),
            rider: piece.map(|piece| GroundRider::on(piece, position.x)),
        })
    }
}
