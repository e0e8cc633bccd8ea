//! Finding where a function passes through zero.

use super::int::mul_q16;
use super::{NoOverflow, Q, Q16, Reciprocal};

/// Enough for bisection alone to narrow a range of 2^24 to 1.
const MAX_ROUNDS: u32 = 24;

/// A function's value at one argument.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub at: i32,
    pub value: i32,
}

/// The argument at which `function` is 0, between two samples of opposite sign. `low` has the smaller argument.
///
/// This is Dekker's scheme: the secant method, with a bisection whenever the secant leaves the bracket or would take a
/// longer step than the last. It stops once a secant step is no longer than `resolution`.
#[inline(always)]
pub(crate) fn find_root(
    low: Sample,
    high: Sample,
    resolution: u32,
    function: impl Fn(i32) -> i32,
) -> i32 {
    refine_root([low, high], [low, high], resolution, function)
}

/// As [`find_root`], with the first secant through two samples of the caller's, the better one last.
#[inline(always)]
pub(crate) fn refine_root(
    [low, high]: [Sample; 2],
    [mut older, mut newer]: [Sample; 2],
    resolution: u32,
    function: impl Fn(i32) -> i32,
) -> i32 {
    let (mut low, mut high, starts_negative) = (low.at, high.at, low.value < 0);
    for _ in 0..MAX_ROUNDS {
        let (rest, change) = (newer.value.unsigned_abs(), newer.value.abs_diff(older.value));
        let last_step = newer.at.minus(older.at);
        let has_overshot = (newer.value < 0) != (older.value < 0);
        let onward = if has_overshot { last_step.negated() } else { last_step };
        let secant = (rest <= change).then(|| newer.at.plus(share(onward, rest, change)));
        let next = match secant {
            Some(next) if low <= next && next <= high => {
                if next.abs_diff(newer.at) <= resolution {
                    return next;
                }
                next
            }
            // A secant lands far closer to the root than the length of its step, but a bisection does not.
            _ if high.minus(low) <= 1 => return low,
            _ => low.plus(high.minus(low) >> 1),
        };
        (older, newer) = (newer, Sample { at: next, value: function(next) });
        *(if (newer.value < 0) == starts_negative { &mut low } else { &mut high }) = next;
    }
    newer.at
}

/// `amount * part / whole`, within 0.5% of itself, for a `part` that is no more than `whole`.
#[inline(always)]
fn share(amount: i32, part: u32, whole: u32) -> i32 {
    // A tiny share would round to nothing, and end the search early.
    let (amount, part) = if part < whole >> 8 { (amount >> 8, part << 8) } else { (amount, part) };
    mul_q16(amount, Reciprocal::rough(whole).fraction(part).to_bits().min(0xffff) as u32)
}

/// The `u` from 0 to 1 at which a rising cubic reaches `target`, given its terms in `u`, `u²` and `u³`.
///
/// This is bisection with no multiply, for CSS easings: the cubic is rewritten for the half that holds the answer, and
/// doubled so that it keeps its precision. It stays exact where the cubic is flat, which defeats [`find_root`].
#[inline(always)]
pub(crate) fn invert_rising_cubic<const BITS: u32>(terms: [Q<BITS>; 3], target: Q<BITS>) -> Q16 {
    let ([mut linear, mut square, mut cube], mut rest) = (terms.map(Q::to_bits), target.to_bits());
    // The 1 counts the bits: it leaves the low 16 when they are all found.
    let mut u: u32 = 1;
    while u >> 16 == 0 {
        (u, rest, square, cube) = (u << 1, rest << 1, square >> 1, cube >> 2);
        let beyond_half = rest.minus(linear).minus(square).minus(cube);
        if beyond_half >= 0 {
            let moved_square = square.plus(cube.times(3));
            (u, rest, linear) = (u | 1, beyond_half, linear.plus(square).plus(moved_square));
            square = moved_square;
        }
    }
    Q16::from_bits(u as i32).fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cube_roots_are_found_rising_or_falling() {
        for (sign, root) in [1, -1].into_iter().flat_map(|sign| (100..1000).map(move |n| (sign, n)))
        {
            let cube = |x: i32| (f64::from(x) / 1000.0).powi(3) as i32;
            let function = |x: i32| sign * (cube(x) - root * root * root);
            let sample = |at: i32| Sample { at, value: function(at) };
            let found = find_root(sample(0), sample(1_000_000), 1, function);
            assert!(found.abs_diff(root * 1000) <= 2, "{root}: {found}");
        }
    }
}
