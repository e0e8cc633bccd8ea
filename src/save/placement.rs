//! The saved forms of a placement.

use super::LoadError;
use super::bytes::{saved_as_words, saved_by_serde};
use crate::geom::Point;
use crate::num::{Float, NoOverflow, Q30, RAW_LIMIT};
use crate::route::Placement;
use crate::route::transform::{MAX_OFFSET, Transform, Warp};

/// Raw, in the order that the steps are applied.
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename = "Placement")
)]
struct Saved {
    slice: Option<[i32; 2]>,
    reversed: bool,
    lane: i32,
    /// The cosine and sine in Q30, then the scale's mantissa and the power of two that divides it.
    warp: Option<[i32; 4]>,
    swap_axes: bool,
    negate_x: bool,
    negate_y: bool,
    offset: [i64; 2],
}

saved_by_serde!([] Placement, Saved);
saved_as_words!([] Placement, 48);

impl Placement {
    fn saved(&self) -> Saved {
        let Transform { swaps_axes, is_reversed, signs, offset, lane, warp, .. } = self.transform;
        let warp = warp.map(|Warp { direction, scale, .. }| {
            let [mantissa, shift] = scale.to_parts();
            [direction.x, direction.y, mantissa, shift]
        });
        let (negate_x, negate_y) = (signs[0] < 0, signs[1] < 0);
        Saved {
            slice: self.slice,
            reversed: is_reversed,
            lane,
            warp,
            swap_axes: swaps_axes,
            negate_x,
            negate_y,
            offset,
        }
    }

    fn load(saved: &Saved) -> Result<Self, LoadError> {
        let is_window = |[low, high]: [i32; 2]| {
            (0..=RAW_LIMIT).contains(&high) && (high.minus(RAW_LIMIT)..=high).contains(&low)
        };
        let is_near = |offset: i64| offset.unsigned_abs() <= MAX_OFFSET as u64;
        if !(saved.slice.is_none_or(is_window) && saved.offset.into_iter().all(is_near)) {
            return Err(LoadError::Impossible);
        }
        let mut transform = Transform::IDENTITY;
        transform.lane = saved.lane;
        transform.warp =
            saved.warp.map(|words| load_warp(words).ok_or(LoadError::Impossible)).transpose()?;
        if saved.reversed {
            transform.reverse();
        }
        if saved.swap_axes {
            transform.swap_axes();
        }
        if saved.negate_x {
            transform.negate_x();
        }
        if saved.negate_y {
            transform.negate_y();
        }
        transform.translate(saved.offset);
        Ok(Self { transform, slice: saved.slice })
    }

    fn to_words(self) -> [u32; 12] {
        let Saved { slice, reversed, lane, warp, swap_axes, negate_x, negate_y, offset } =
            self.saved();
        let flags = [slice.is_some(), reversed, warp.is_some(), swap_axes, negate_x, negate_y];
        let flags = flags.iter().rfold(0, |bits, &flag| 2 * bits + i32::from(flag));
        let ([low, high], [cos, sin, mantissa, shift]) =
            (slice.unwrap_or_default(), warp.unwrap_or_default());
        let [x, x_high, y, y_high] =
            [offset[0], offset[0].div_pow2(32), offset[1], offset[1].div_pow2(32)]
                .map(|it| it as i32);
        [flags, low, high, lane, cos, sin, mantissa, shift, x, x_high, y, y_high]
            .map(|it| it as u32)
    }

    fn from_words(words: [u32; 12]) -> Result<Self, LoadError> {
        let [flags, low, high, lane, warp @ .., x, x_high, y, y_high] = words.map(|it| it as i32);
        let has = |flag: i32| flags & flag != 0;
        let long = |low: i32, high: i32| i64::from(high).mul_pow2(32) | i64::from(low as u32);
        let placement = Self::load(&Saved {
            slice: has(1).then_some([low, high]),
            reversed: has(2),
            lane,
            warp: has(4).then_some(warp),
            swap_axes: has(8),
            negate_x: has(16),
            negate_y: has(32),
            offset: [long(x, x_high), long(y, y_high)],
        })?;
        // This refuses unknown flags, and numbers in the fields that are not in use.
        if placement.to_words() == words { Ok(placement) } else { Err(LoadError::Impossible) }
    }
}

fn load_warp([cos, sin, mantissa, shift]: [i32; 4]) -> Option<Warp> {
    /// Each rotation may change the direction's length by a few steps, so this allows for millions.
    const DRIFT: u32 = Q30::ONE.to_bits() as u32 / 16;
    let direction = Point::new(cos, sin);
    let is_unit = direction.length().abs_diff(Q30::ONE.to_bits() as u32) <= DRIFT;
    Some(Warp::new(is_unit.then_some(direction)?, Float::from_parts([mantissa, shift])?))
}
