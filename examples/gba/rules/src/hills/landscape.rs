//! Endless random hills, with pines and coins on them, in a fixed amount of memory.

use curveride::terrain::{BridgeKind, Ground, GroundBuf};
use curveride::{CubicBezier, I16F16, Vec2};
use fastrand::Rng;

use crate::WIDTH;

/// A hill and its bridge are two pieces, and are together wider than the screen. So at most three
/// hills, with their pines and coins, are needed at once.
const HILLS: usize = 3;
const PINES_A_HILL: usize = 3;
const COINS_A_HILL: usize = 5;
const COIN_GAP: i32 = 14;
/// How far past the right of the screen the ground is kept laid.
const LOOKAHEAD: i32 = 64;

pub struct Landscape {
    ground: GroundBuf<I16F16, { 2 * HILLS }>,
    /// Where they stand.
    pub pines: [[Option<Vec2<I16F16>>; PINES_A_HILL]; HILLS],
    pub coins: [[Option<Vec2<I16F16>>; COINS_A_HILL]; HILLS],
    random: Rng,
}

impl Landscape {
    pub fn new() -> Self {
        let mut landscape = Self {
            ground: GroundBuf::new(),
            pines: Default::default(),
            coins: Default::default(),
            random: Rng::with_seed(1),
        };
        landscape.add_hill(0, 0);
        landscape.cover(0);
        landscape
    }

    pub fn ground(&self) -> Ground<'_, I16F16> {
        self.ground.ground()
    }

    /// Keeps ground under a screen whose left edge has moved on to `left`.
    pub fn cover(&mut self, left: i32) {
        let (x, y) = self.ground().end().expect("the last piece is never dropped").pixel();
        if x < left + WIDTH + LOOKAHEAD {
            self.ground.drop_before(I16F16::from_num(left));
            let gap = self.random.i32(90..140);
            self.add_hill(x + gap, y + gap / 6);
        }
    }

    /// Makes this point the new (0, 0).
    pub fn shift_origin(&mut self, origin: Vec2<I16F16>) {
        self.ground.shift_origin(origin).expect("the ground is near the new origin");
        let props = self.pines.as_flattened_mut().iter_mut().chain(self.coins.as_flattened_mut());
        props.flatten().for_each(|position| *position -= origin);
    }

    /// A hill rises from this point and then falls further. A bridge makes the dip before it.
    fn add_hill(&mut self, x: i32, y: i32) {
        let third = self.random.i32(60..110);
        let rise = self.random.i32(third / 8..third * 5 / 8);
        let bottom = y + self.random.i32(third / 2..third);
        let hill = CubicBezier::new(
            (x, y),
            (x + third, y - rise),
            (x + 2 * third, bottom - third * 5 / 8),
            (x + 3 * third, bottom),
        );
        self.ground.push_bridged(BridgeKind::Slope, hill).expect("there is room for the hill");

        let ground = self.ground.ground();
        let above = |x: i32, height: i32| {
            let x = I16F16::from_num(x);
            Some(Vec2::new(x, ground.height(x)? - I16F16::from_num(height)))
        };
        self.pines.rotate_left(1);
        self.pines[HILLS - 1].fill_with(|| above(x + self.random.i32(0..3 * third), 0));
        self.coins.rotate_left(1);
        let (start, height) = (x + third, self.random.i32(10..40));
        self.coins[HILLS - 1] =
            core::array::from_fn(|i| above(start + i as i32 * COIN_GAP, height));
    }
}
