//! The bake: from segments by `t` to pieces by distance.
//!
//! [`Baker`] walks the segments. A straight one is one piece. On a curve, `subdivide` picks an interval of `t` to try,
//! `measure` finds its arc length, and `fit` makes a piece of it and finds that piece's error.
//!
//! 1. The control points of the hodograph (the curve's derivative) show whether the curve may turn back in the interval,
//!    which samples alone would miss. Such an interval, or one with a stall in its middle, is split until it is too short
//!    to matter.
//! 2. Five-point Gauss-Lobatto quadrature gives its arc length. That must be unbiased to about 23 bits, or a long track drifts.
//! 3. At a stall, the direction is taken from just inside the interval.
//! 4. The piece is the Hermite cubic through its ends, with a least-squares parabola for the heading. The linear term takes
//!    up the rounding of the others, so that the piece ends where it should.
//! 5. It is run as a step would run it, and judged on position, speed and heading. The limits are about two thirds of the
//!    public bounds, since errors peak between the samples.
//!
//! Every threshold scales with the tolerance, so worlds in metres work.

mod error;
mod fit;
mod measure;
mod options;
mod straight;
mod subdivide;

pub use error::BakeError;
pub use options::BakeOptions;

use super::raw::{Ending, RawTrack};
use super::{Piece, Track};
use crate::num::int::f32_step;
use crate::num::{NoOverflow, RAW_LIMIT, Scalar, describe};
use crate::path::{RawSegment, Segment};
use fit::Fitted;
use subdivide::Subdivision;

/// On a track of this many tolerances or more, errors in arc length add up to more than the tolerance.
const MAX_LENGTH_IN_TOLERANCES: u32 = 1_048_576;

/// Bakes a slice of segments into a slice of pieces, with no need for the `heapless` feature.
///
/// ```
/// use curveride::{BakeOptions, Piece, Segment, bake};
///
/// let segments = [Segment::<f32>::line((0, 0), (30, 0)), Segment::line((30, 0), (30, 40))];
/// let mut pieces = [Piece::EMPTY; 2];
/// assert_eq!(bake(&segments, BakeOptions::new(), &mut pieces)?.length(), 70.0);
/// # Ok::<(), curveride::BakeError>(())
/// ```
///
/// # Errors
/// See [`BakeError`].
pub fn bake<'a, S: Scalar>(
    segments: &[Segment<S>],
    options: BakeOptions,
    pieces: &'a mut [Piece],
) -> Result<Track<'a, S>, BakeError> {
    let mut baker = Baker::new(options);
    while baker.resume_slices(segments, pieces)?.is_none() {}
    Ok(baker.track(pieces))
}

/// A bake that goes one piece at a time, so that a game can spread it over frames. It borrows nothing between calls.
///
/// ```
/// use curveride::{BakeOptions, Baker, Path, TrackBuf};
///
/// let mut path = Path::<f32, 1>::new((0, 200));
/// path.cubic_to((100, 100), (300, 100), (400, 200))?;
/// let (mut baker, mut buffer) = (Baker::new(BakeOptions::new()), TrackBuf::<f32, 8>::new());
/// while baker.resume(&path, &mut buffer)?.is_none() {
///     // Draw a frame.
/// }
/// assert_eq!(buffer, path.bake()?);
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone)]
pub struct Baker {
    options: BakeOptions,
    /// The index of the segment being baked, and how far the bake has got along it.
    segment: usize,
    subdivision: Option<Subdivision>,
    /// The raw length so far. The one in `ending` is this, rounded to what an `f32` holds.
    length: u32,
    ending: Ending,
    /// Whether there is any length since the last waypoint.
    is_between_waypoints: bool,
    piece_count: usize,
    /// Once the buffer is full, the rest is only counted.
    has_overflowed: bool,
    failure: Option<BakeError>,
}

describe!([] Baker[], |it| { options: it.options, segment: it.segment, pieces: it.piece_count });

impl Baker {
    /// A bake that has not begun.
    pub const fn new(options: BakeOptions) -> Self {
        Self {
            options,
            segment: 0,
            subdivision: None,
            length: 0,
            ending: Ending::EMPTY,
            is_between_waypoints: false,
            piece_count: 0,
            has_overflowed: false,
            failure: None,
        }
    }

    /// Bakes one more piece of `segments` into `pieces`, and gives the track once it is whole. Give the same slices each time.
    ///
    /// # Errors
    /// See [`BakeError`].
    pub fn resume_slices<'a, S: Scalar>(
        &mut self,
        segments: &[Segment<S>],
        pieces: &'a mut [Piece],
    ) -> Result<Option<Track<'a, S>>, BakeError> {
        let index = self.piece_count;
        let is_whole = self.advance(segments, &mut |piece| {
            pieces.get_mut(index).map(|slot| *slot = piece).is_some()
        })?;
        let track = is_whole.then(|| self.track(pieces));
        if track.is_some_and(|track| !track.raw.is_in_order()) {
            self.start_again();
            return Ok(None);
        }
        Ok(track)
    }

    /// For storage that turns out not to hold the pieces baked so far. A failure stands.
    pub(super) const fn start_again(&mut self) {
        *self = Self { failure: self.failure, ..Self::new(self.options) };
    }

    fn track<'a, S: Scalar>(&self, pieces: &'a [Piece]) -> Track<'a, S> {
        Track::new(RawTrack {
            pieces: pieces.get(..self.piece_count).unwrap_or(pieces),
            ending: self.ending,
        })
    }

    #[cfg(feature = "heapless")]
    pub(super) fn piece_count(&self) -> usize {
        self.piece_count
    }

    /// The ending so far, if all the pieces were stored.
    #[cfg(feature = "heapless")]
    pub(super) fn stored_ending(&self) -> Option<Ending> {
        (!self.has_overflowed).then_some(self.ending)
    }

    /// Bakes at most one piece and offers it to `store`, which says if it had room. Says whether the track is whole.
    pub(super) fn advance<S>(
        &mut self,
        segments: &[Segment<S>],
        store: &mut dyn FnMut(Piece) -> bool,
    ) -> Result<bool, BakeError> {
        self.advance_raw(
            segments.get(self.segment).map(|segment| &segment.raw),
            segments.len(),
            store,
        )
    }

    /// Not inlined into the game, so that a linker script can move all of the bake to fast RAM by name.
    #[cfg_attr(not(compact), inline(never))]
    fn advance_raw(
        &mut self,
        segment: Option<&RawSegment>,
        segment_count: usize,
        store: &mut dyn FnMut(Piece) -> bool,
    ) -> Result<bool, BakeError> {
        if self.failure.is_none() {
            self.failure = self.try_advance(segment, segment_count, store).err();
        }
        self.failure.map_or(Ok(self.segment >= segment_count), Err)
    }

    fn try_advance(
        &mut self,
        segment: Option<&RawSegment>,
        segment_count: usize,
        store: &mut dyn FnMut(Piece) -> bool,
    ) -> Result<(), BakeError> {
        let tolerance = self.options.checked_tolerance()?;
        let Some(segment) = segment else { return Ok(()) };
        let number = usize::from(self.ending.last_waypoint);
        if self.segment == 0 && self.subdivision.is_none() {
            self.ending.position = segment.start();
        }
        let fitted = self.next_piece(segment, number, tolerance)?;
        self.length = self.length.saturating_add(fitted.length as u32);
        if self.length > RAW_LIMIT as u32 {
            return Err(BakeError::TooLong { segment: number });
        }
        if self.length / MAX_LENGTH_IN_TOLERANCES >= tolerance as u32 {
            return Err(BakeError::ToleranceUnreachable { segment: number });
        }
        self.append(&fitted, store);

        if self.subdivision.is_none() {
            self.segment += 1;
            let is_last = self.segment >= segment_count;
            if segment.ends_in_waypoint || (is_last && self.is_between_waypoints) {
                if self.ending.last_waypoint >= u16::MAX - 1 {
                    return Err(BakeError::TooManyWaypoints { segment: number });
                }
                self.ending.last_waypoint += 1;
                self.is_between_waypoints = false;
            }
            if is_last && self.has_overflowed {
                return Err(BakeError::Full { needed: self.piece_count });
            }
        }
        Ok(())
    }

    /// Leaves no subdivision once the segment is done.
    fn next_piece(
        &mut self,
        segment: &RawSegment,
        number: usize,
        tolerance: i32,
    ) -> Result<Fitted, BakeError> {
        let subdivision = match &mut self.subdivision {
            Some(subdivision) => subdivision,
            none => {
                segment.check(self.ending.position, number)?;
                if let Some(line) = straight::fit(segment, tolerance) {
                    return Ok(line);
                }
                none.insert(Subdivision::new(segment, tolerance))
            }
        };
        let fitted = subdivision.next_piece(self.options.fewest_pieces);
        if subdivision.is_done() {
            self.subdivision = None;
        }
        fitted.ok_or(BakeError::ToleranceUnreachable { segment: number })
    }

    fn append(&mut self, fitted: &Fitted, store: &mut dyn FnMut(Piece) -> bool) {
        let (start, end) = (self.ending.length, held_by_f32(self.length));
        if end > start {
            self.has_overflowed |=
                !store(fitted.piece.placed(start, end - start, self.ending.last_waypoint));
            self.piece_count = self.piece_count.saturating_add(1);
            self.is_between_waypoints = true;
            self.ending.heading = fitted.end.heading;
        }
        (self.ending.length, self.ending.position) = (end, fitted.end.position);
    }
}

/// The nearest raw distance with 24 significant bits, so that an `f32` can name each waypoint and the end exactly.
fn held_by_f32(distance: u32) -> i32 {
    let spare = f32_step(distance) - 1;
    (distance.plus(spare / 2) & !spare) as i32
}
