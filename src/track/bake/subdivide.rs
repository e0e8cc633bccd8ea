//! Cutting a cubic into pieces, by adaptive step-size control as in an ODE solver: the last error predicts the next width.
//!
//! Here `t` and its widths are whole numbers of 65,536ths.

use super::fit::{ALLOWED_ERROR, Fitted, Limits, NEAR_MISS, chord_piece, fit};
use super::measure::Node;
use crate::geom::{Cubic, Point, Polar, RawPose};
use crate::num::Q16;
use crate::path::RawSegment;
use crate::track::piece::MAX_CURVE_LENGTH;

/// All of `t`.
const T_END: u32 = Q16::ONE.to_bits() as u32;

/// Target error for the next piece. Nearer to the allowed error gives fewer pieces, and more tries that fail.
const TARGET_ERROR: u32 = 200;

/// Error reported when no polynomial fits the interval. It halves the width.
const NO_FIT_ERROR: u32 = 8 * ALLOWED_ERROR;

/// A piece is at most this many tolerances long, so that rounding its terms uses little of the tolerance.
const MAX_LENGTH_IN_TOLERANCES: i32 = 1_024;

/// Rounds of bisection in the search for the fewest pieces.
const BISECTIONS: u32 = 6;

/// After a near miss, this many pieces get this many rounds, to win back the ground that it lost.
const CATCHING_UP: u32 = 3;

/// Where one piece ends and the next starts.
#[derive(Clone, Copy)]
struct Knot {
    t: u32,
    /// Scaled.
    velocity: Point,
    node: Node,
    position: Point,
}

/// The state of the bake along one cubic.
#[derive(Clone)]
pub(super) struct Subdivision {
    cubic: Cubic,
    start: Point,
    end: Point,
    limits: Limits,
    max_length: i32,
    reached: Knot,
    /// The width to try next.
    width: u32,
    /// How many more pieces are to catch up.
    behind: u32,
}

/// A piece whose error is allowed, and where it ends.
type Candidate = (Fitted, Knot);

#[inline(always)]
fn fraction(t: u32) -> Q16 {
    Q16::from_bits(t as i32)
}

impl Subdivision {
    #[inline(never)]
    pub(super) fn new(segment: &RawSegment, tolerance: i32) -> Self {
        let (cubic, start, end) = (Cubic::new(&segment.points), segment.start(), segment.end());
        let velocity = cubic.constant;
        let reached = Knot { t: 0, velocity, node: Polar::with_angle(velocity), position: start };
        let max_length = (tolerance * MAX_LENGTH_IN_TOLERANCES).min(MAX_CURVE_LENGTH);
        Self {
            cubic,
            start,
            end,
            limits: Limits::new(tolerance),
            max_length,
            reached,
            width: T_END,
            behind: 0,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.reached.t >= T_END
    }

    /// The next piece, unless not even the smallest step of `t` makes one. It takes the first width that fits, or if it
    /// `is_thorough`, bisects between that and the narrowest that does not.
    pub(super) fn next_piece(&mut self, is_thorough: bool) -> Option<Fitted> {
        let remaining = T_END.saturating_sub(self.reached.t);
        let mut too_wide = remaining + 1;
        let mut best = None;
        let mut width = self.width;
        let mut bisections = match (is_thorough, self.behind) {
            (true, _) => BISECTIONS,
            (false, 0) => 0,
            (false, _) => CATCHING_UP,
        };
        self.behind = self.behind.saturating_sub(1);
        let mut widest_fit = 0;
        loop {
            if widest_fit == 0 {
                width = self.even_width(width, remaining).min(too_wide - 1);
            }
            if width <= widest_fit {
                break;
            }
            let tried = width;
            let error = self.try_width(tried, &mut best);
            width = predicted_width(tried, error);
            if error <= ALLOWED_ERROR {
                (widest_fit, self.width) = (tried, width);
            } else {
                too_wide = tried;
                if error == NEAR_MISS {
                    self.behind = CATCHING_UP;
                }
            }
            if widest_fit != 0 {
                if bisections == 0 {
                    break;
                }
                bisections -= 1;
                width = if too_wide > remaining {
                    remaining.min(widest_fit + widest_fit / 2)
                } else {
                    (widest_fit + too_wide) / 2
                };
            }
        }
        let (fitted, knot) = best?;
        self.reached = knot;
        Some(fitted)
    }

    /// About `width`, but within the longest piece, and leaving no sliver at the end.
    fn even_width(&self, width: u32, remaining: u32) -> u32 {
        let reach = self
            .cubic
            .distance_covered(self.reached.node.0.length as i32, fraction(width.min(T_END)));
        let width = shortened(width.min(T_END), reach, self.max_length);
        if remaining <= width + width / 8 {
            remaining
        } else if remaining <= 2 * width {
            remaining / 2
        } else {
            width.max(1)
        }
    }

    /// The error of a piece of this width. If that is allowed, the piece goes in `best`.
    #[inline(never)]
    fn try_width(&self, width: u32, best: &mut Option<Candidate>) -> u32 {
        let (Self { cubic, limits, .. }, from) = (self, &self.reached);
        let hodograph = cubic.hodograph(from.velocity, fraction(from.t), fraction(width));
        // Across a cusp, quadrature errs by a few hundredths of the length, and that adds up along a track. So an interval
        // that may hold one must be tiny.
        let has_cusp = hodograph.may_reverse();
        if has_cusp
            && cubic.distance_covered(hodograph.size(), hodograph.width) > limits.tolerance / 8
        {
            return NO_FIT_ERROR;
        }
        let interval = cubic.measure(&hodograph, &from.node);
        let length = interval.length;
        if length > self.max_length {
            // Errors that narrow the next try by about as much as it needs.
            return if length / 4 * 3 > self.max_length {
                3 * ALLOWED_ERROR
            } else {
                ALLOWED_ERROR * 5 / 4
            };
        }
        let t = from.t + width;
        let position =
            if t < T_END { cubic.position_at(self.start, fraction(t)) } else { self.end };
        let ends = [from.position, position];
        let fitted = if has_cusp || length < limits.tolerance / 4 {
            None
        } else {
            fit(&interval, &cubic.progress(&hodograph, &interval), ends, limits)
        };
        let (piece, error) = match fitted {
            Some(fitted) => fitted,
            None if length < limits.tolerance => (chord_piece(&interval, ends), 0),
            None => return NO_FIT_ERROR,
        };
        if error <= ALLOWED_ERROR {
            let node = interval.last;
            let fitted = Fitted { piece, length, end: RawPose { position, heading: node.1 } };
            *best = Some((fitted, Knot { t, velocity: hodograph.last, node, position }));
        }
        error
    }
}

/// `width`, cut until it would not `reach` as far as `max_length`.
fn shortened(mut width: u32, mut reach: i32, max_length: i32) -> u32 {
    while reach > max_length - max_length / 32 {
        (width, reach) = (width - width.div_ceil(16), reach - reach / 16);
    }
    width
}

/// The width that would bring `error` to the target, given that errors grow with the cube of the width: from 0.4 to 2 times `width`.
fn predicted_width(width: u32, mut error: u32) -> u32 {
    /// Each round changes the width by 1/16, and the error by 3/16.
    const MAX_ROUNDS: u32 = 12;
    let mut factor = 256;
    for _ in 0..MAX_ROUNDS {
        if error > TARGET_ERROR {
            (factor, error) = (factor - factor / 16, error - 3 * (error / 16));
        } else if factor >= 256 && error + error / 5 <= TARGET_ERROR {
            (factor, error) = (factor + factor / 16, error + error / 5);
        } else {
            break;
        }
    }
    (width * factor).div_ceil(256)
}
