//! The sprites in the console's object memory, and whether they are the right ones.
//!
//! The right pixel and matrix are worked out here in `f64`, with none of the code that the games
//! draw with.

use std::f64::consts::TAU;
use std::io::{self, Read};

use anyhow::{Result, ensure};
use curveride::{I16F16, Pose};
use rules::{HEIGHT, WIDTH};

const SLOTS: usize = 128;
/// A matrix's numbers are in 256ths.
const MATRIX_ONE: f64 = 256.0;
/// How far they may be off, for agb's approximate sine. One of 32 sectors is worth up to 50.
const MATRIX_SLACK: f64 = 7.0;
/// The hardware leaves out the sprites on a line that it has not drawn after this many cycles.
const CYCLES_A_LINE: i32 = 1210;

/// A square sprite that the host expects.
#[derive(Clone, Copy, Debug)]
pub struct Expected {
    /// Its centre, and the way it faces.
    pub pose: Pose<I16F16>,
    pub size: i32,
    /// It faces the nearest of this many directions.
    pub headings: u32,
}

impl Expected {
    fn corner(&self) -> (i32, i32) {
        let edge = |centre: I16F16| (centre.to_num::<f64>() + 0.5).floor() as i32 - self.size / 2;
        (edge(self.pose.position.x), edge(self.pose.position.y))
    }

    fn is_on_screen(&self) -> bool {
        let (left, top) = self.corner();
        (1 - self.size..WIDTH).contains(&left) && (1 - self.size..HEIGHT).contains(&top)
    }

    /// From the screen to the picture, by rows.
    fn matrix(&self) -> [f64; 4] {
        let turns = f64::from(self.pose.heading.to_bits()) / 65_536.0;
        let headings = f64::from(self.headings);
        let (sin, cos) = ((turns * headings).round() / headings * TAU).sin_cos();
        [cos, sin, -sin, cos].map(|number| (number * MATRIX_ONE).round())
    }
}

/// A sprite that the hardware shows.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    corner: (i32, i32),
    size: i32,
    /// Only a turning sprite has one.
    matrix: Option<[f64; 4]>,
}

impl Shown {
    fn is_on_line(&self, y: i32) -> bool {
        (0..self.size).contains(&(y - self.corner.1))
    }

    fn cycles_a_line(&self) -> i32 {
        if self.matrix.is_some() { 10 + 2 * self.size } else { self.size }
    }
}

/// The sprites that are turned on, in the order of their slots.
pub struct Oam(pub Vec<Shown>);

impl Oam {
    /// A slot is three attributes and a quarter of a matrix, each of 16 bits.
    pub fn read(source: &mut impl Read) -> io::Result<Self> {
        let mut bytes = [0; SLOTS * 8];
        source.read_exact(&mut bytes)?;
        let word = |slot: usize, index: usize| {
            let start = slot * 8 + index * 2;
            i32::from(i16::from_le_bytes([bytes[start], bytes[start + 1]]))
        };
        // A coordinate beyond the screen stands for a negative one.
        let unwrap = |place, screen, range| if place < screen { place } else { place - range };
        let sprite = |slot| {
            let (first, second) = (word(slot, 0), word(slot, 1));
            let (is_turning, is_off) = (first & 0x100 != 0, first & 0x300 == 0x200);
            let matrix_slot = ((second >> 9) & 31) as usize * 4;
            (!is_off).then(|| Shown {
                corner: (unwrap(second & 0x1ff, WIDTH, 512), unwrap(first & 0xff, HEIGHT, 256)),
                size: 8 << ((second >> 14) & 3),
                matrix: is_turning.then(|| [0, 1, 2, 3].map(|i| word(matrix_slot + i, 3).into())),
            })
        };
        Ok(Self((0..SLOTS).filter_map(sprite).collect()))
    }

    /// Whether a sprite's square covers this pixel.
    pub fn covers(&self, x: i32, y: i32) -> bool {
        self.0.iter().any(|it| it.is_on_line(y) && (0..it.size).contains(&(x - it.corner.0)))
    }

    /// Fails unless it holds just those of `expected` that touch the screen, in order.
    pub fn check(&self, expected: impl Iterator<Item = Expected>) -> Result<()> {
        let expected: Vec<_> = expected.filter(Expected::is_on_screen).collect();
        for (number, (shown, expected)) in self.0.iter().zip(&expected).enumerate() {
            let (place, right_place) =
                ((shown.corner, shown.size), (expected.corner(), expected.size));
            ensure!(
                place == right_place,
                "sprite {number} has the corner and size {place:?}, but the host has {right_place:?}"
            );
            let matrix = shown.matrix.unwrap_or([MATRIX_ONE, 0.0, 0.0, MATRIX_ONE]);
            let right_matrix = expected.matrix();
            ensure!(
                matrix.iter().zip(right_matrix).all(|(a, b)| (a - b).abs() <= MATRIX_SLACK),
                "sprite {number} has the matrix {matrix:?}, but the host has {right_matrix:?}"
            );
        }
        let (count, right_count) = (self.0.len(), expected.len());
        ensure!(count == right_count, "{count} sprites are shown, but the host has {right_count}");
        for y in 0..HEIGHT {
            let on_line = self.0.iter().filter(|sprite| sprite.is_on_line(y));
            let cycles: i32 = on_line.map(Shown::cycles_a_line).sum();
            ensure!(cycles <= CYCLES_A_LINE, "line {y} has more sprites than the hardware draws");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use curveride::{Angle, Vec2};

    /// `count` turning 16 by 16 sprites at (-3, 42), with the matrix for facing down.
    fn oam(count: usize) -> Oam {
        let mut slots = [[0x0200_i16, 0, 0, 0]; SLOTS];
        slots[..count].fill([0x0100 | 42, 0x4000 | 509, 0, 0]);
        for (slot, number) in slots.iter_mut().zip([0, 256, -256, 0]) {
            slot[3] = number;
        }
        let bytes: Vec<u8> = slots.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        Oam::read(&mut bytes.as_slice()).unwrap()
    }

    fn at(x: f64, degrees: f32) -> Expected {
        let position = Vec2::new(I16F16::from_num(x), I16F16::from_num(50));
        Expected {
            pose: Pose { position, heading: Angle::from_degrees(degrees) },
            size: 16,
            headings: 32,
        }
    }

    fn complaint(count: usize, expected: &[Expected]) -> String {
        oam(count).check(expected.iter().copied()).unwrap_err().to_string()
    }

    #[test]
    fn the_nearest_pixel_and_sector_pass() {
        oam(2).check([at(4.5, 85.0), at(-8.0, 0.0), at(5.4, 95.0)].into_iter()).unwrap();
    }

    #[test]
    fn each_kind_of_wrong_sprite_fails() {
        assert!(complaint(1, &[at(5.5, 90.0)]).contains("corner"));
        assert!(complaint(1, &[at(5.0, 96.0)]).contains("matrix"));
        assert!(complaint(1, &[at(5.0, 270.0)]).contains("matrix"));
        assert!(complaint(1, &[]).contains("1 sprites are shown"));
        assert!(complaint(1, &[at(5.0, 90.0); 2]).contains("the host has 2"));
        assert!(complaint(29, &[at(5.0, 90.0); 29]).contains("line 42"));
    }
}
