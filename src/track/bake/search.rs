//! Choosing how far each piece reaches, as an ODE solver chooses its steps: the last error predicts the next width.

use super::Fitted;
use super::cubic::{Cubic, Node, T_END};
use super::fit::{FULL_STRAIN, Limits, fit, shortcut};
use crate::geom::Point;
use crate::geom::RawPose;
use crate::geom::polar::Polar;
use crate::path::RawSegment;
use crate::track::piece::MAX_CURVE_LENGTH;

/// The strain that the next width aims for. Nearer to full gives fewer pieces, and more tries that fail.
const TARGET_STRAIN: u32 = 200;

/// Stands for a stretch that cannot be a piece at all. It halves the width.
const HOPELESS_STRAIN: u32 = 8 * FULL_STRAIN;

/// A piece is at most 2 to this power times the tolerance long, so that rounding its terms costs little of it.
const LENGTH_PER_TOLERANCE_BITS: u32 = 10;

/// Rounds of bisection in the search for the fewest pieces.
const BISECTIONS: u32 = 6;

/// A place on the curve.
#[derive(Clone, Copy)]
struct Station {
    /// Q16.
    t: u32,
    /// Scaled.
    velocity: Point,
    node: Node,
    position: Point,
}

/// The state of the bake along one cubic.
#[derive(Clone)]
pub(super) struct Search {
    cubic: Cubic,
    limits: Limits,
    max_length: i32,
    reached: Station,
    /// The width of `t` to try next, Q16.
    width: u32,
}

/// A piece that holds, and where it ends.
type Candidate = (Fitted, Station);

impl Search {
    #[inline(never)]
    pub(super) fn new(segment: &RawSegment, tolerance: i32) -> Self {
        let cubic = Cubic::new(segment);
        let velocity = cubic.velocity(0);
        let reached = Station {
            t: 0,
            velocity,
            node: Polar::with_angle(velocity),
            position: segment.start(),
        };
        let max_length = (tolerance << LENGTH_PER_TOLERANCE_BITS).min(MAX_CURVE_LENGTH);
        Self { cubic, limits: Limits::new(tolerance), max_length, reached, width: T_END }
    }

    pub(super) fn is_done(&self) -> bool {
        self.reached.t >= T_END
    }

    /// The next piece, unless not even the smallest step of `t` makes one.
    pub(super) fn next_piece(&mut self, is_thorough: bool) -> Option<Fitted> {
        let remaining = T_END.saturating_sub(self.reached.t);
        let mut too_wide = remaining + 1;
        let mut best = None;
        let mut width = self.width;
        let mut bisections = if is_thorough { BISECTIONS } else { 0 };
        let mut held = 0;
        loop {
            if held == 0 {
                width = self.even_width(width, remaining).min(too_wide - 1);
            }
            if width <= held {
                break;
            }
            let tried = width;
            let strain = self.try_width(tried, &mut best);
            width = predicted_width(tried, strain);
            if strain <= FULL_STRAIN {
                (held, self.width) = (tried, width);
            } else {
                too_wide = tried;
            }
            if held != 0 {
                if bisections == 0 {
                    break;
                }
                bisections -= 1;
                width = if too_wide > remaining {
                    remaining.min(held + held / 2)
                } else {
                    (held + too_wide) / 2
                };
            }
        }
        let (fitted, station) = best?;
        self.reached = station;
        Some(fitted)
    }

    /// About `width`, but within the longest piece, and leaving no sliver at the end.
    fn even_width(&self, width: u32, remaining: u32) -> u32 {
        let reach = self.cubic.distance(self.reached.node.0.length as i32, width.min(T_END));
        let width = shortened(width.min(T_END), reach, self.max_length);
        if remaining <= width + width / 8 {
            remaining
        } else if remaining <= 2 * width {
            remaining / 2
        } else {
            width.max(1)
        }
    }

    /// The strain of a piece of this width. If it holds, it goes in `best`.
    #[inline(never)]
    fn try_width(&self, width: u32, best: &mut Option<Candidate>) -> u32 {
        let Station { t, velocity, node, position: from } = &self.reached;
        let velocities = self.cubic.velocities(*velocity, *t, width);
        // Where the curve turns back, only a speck has a length that the nodes can measure. Its error is a few
        // hundredths of it, and adds up along a track.
        let is_speck = velocities.may_reverse();
        if is_speck && self.cubic.distance(velocities.size(), width) > self.limits.tolerance / 8 {
            return HOPELESS_STRAIN;
        }
        let stretch = self.cubic.measure(&velocities, node);
        if stretch.length > self.max_length {
            return if stretch.length / 4 * 3 > self.max_length {
                3 * FULL_STRAIN
            } else {
                FULL_STRAIN * 5 / 4
            };
        }
        let ends = [*from, self.cubic.position(t + width)];
        let fitted = if is_speck || stretch.length < self.limits.tolerance / 4 {
            None
        } else {
            fit(&stretch, &self.cubic.inner_samples(&velocities, &stretch), ends, &self.limits)
        };
        let (piece, strain) = match fitted {
            Some(fitted) => fitted,
            None if stretch.length < self.limits.tolerance => (shortcut(&stretch, ends), 0),
            None => return HOPELESS_STRAIN,
        };
        if strain <= FULL_STRAIN {
            let (node, position) = (stretch.nodes[4], ends[1]);
            let fitted = Fitted {
                piece,
                length: stretch.length,
                end: RawPose { position, heading: node.1 },
            };
            *best =
                Some((fitted, Station { t: t + width, velocity: velocities.last, node, position }));
        }
        strain
    }
}

/// `width`, cut until it would not `reach` as far as `max_length`.
fn shortened(mut width: u32, mut reach: i32, max_length: i32) -> u32 {
    while reach > max_length - max_length / 32 {
        (width, reach) = (width - width.div_ceil(16), reach - reach / 16);
    }
    width
}

/// The width that would bring `strain` to the target, given that errors go with its cube: from 0.4 to 2 times `width`.
fn predicted_width(width: u32, mut strain: u32) -> u32 {
    /// Each rung changes the width by 1/16, and the strain by 3/16.
    const MAX_RUNGS: u32 = 12;
    let mut factor = 256;
    for _ in 0..MAX_RUNGS {
        if strain > TARGET_STRAIN {
            (factor, strain) = (factor - factor / 16, strain - 3 * (strain / 16));
        } else if factor >= 256 && strain + strain / 5 <= TARGET_STRAIN {
            (factor, strain) = (factor + factor / 16, strain + strain / 5);
        } else {
            break;
        }
    }
    (width * factor).div_ceil(256)
}
