//! Finding where a function passes through zero.

use super::{NoOverflow, Reciprocal};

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
/// longer step than the last. It stops once a step is no longer than `resolution`.
#[inline(always)]
pub(crate) fn find_root(
    low: Sample,
    high: Sample,
    resolution: u32,
    function: impl Fn(i32) -> i32,
) -> i32 {
    let (mut older, mut newer) = (low, high);
    let (mut low, mut high, starts_negative) = (low.at, high.at, low.value < 0);
    for _ in 0..MAX_ROUNDS {
        let (rest, change) = (newer.value.unsigned_abs(), newer.value.abs_diff(older.value));
        let last_step = newer.at.minus(older.at);
        let has_overshot = (newer.value < 0) != (older.value < 0);
        let onward = if has_overshot { last_step.negated() } else { last_step };
        let secant = (rest <= change)
            .then(|| newer.at.wrapping_add(onward * Reciprocal::rough(change).fraction(rest)));
        let next = match secant {
            Some(next) if low <= next && next <= high => next,
            _ => low.plus(high.minus(low) >> 1),
        };
        if next.abs_diff(newer.at) <= resolution {
            return next;
        }
        (older, newer) = (newer, Sample { at: next, value: function(next) });
        *(if (newer.value < 0) == starts_negative { &mut low } else { &mut high }) = next;
    }
    newer.at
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
