//! What a careful GBA programmer writes without a library, in 24.8 fixed point with 32-bit multiplies.

use super::Place;
use crate::fleet::{self, FRAMES, SPEED, SPRITES};
use crate::report::{self, Sample};
use crate::route::{ARCH, Cubic, ROUTE};
use crate::stopwatch::time;
use core::mem::MaybeUninit;
use curveride::I16F16;

const PIXEL_BITS: u32 = 8;
/// The most bits of t whose product with a screen-sized coefficient fits in 32.
const T_BITS: u32 = 12;
/// Each cubic is measured as 32 chords.
const CHORD_BITS: u32 = 5;
const CHORDS: usize = 1 << CHORD_BITS;
const T_PER_CHORD: u32 = 1 << (T_BITS - CHORD_BITS);

const fn to_raw(value: I16F16) -> i32 {
    value.to_bits() >> (I16F16::FRAC_NBITS - PIXEL_BITS)
}

const fn from_raw(raw: i32) -> I16F16 {
    I16F16::from_bits(raw << (I16F16::FRAC_NBITS - PIXEL_BITS))
}

#[derive(Clone, Copy, Default)]
struct Pose {
    position: [i32; 2],
    heading: u16,
}

/// A cubic's coefficients for x and for y, highest power first.
struct Polynomial([[i32; 4]; 2]);

impl Polynomial {
    fn new(cubic: Cubic) -> Self {
        Self([cubic.map(|(x, _)| x), cubic.map(|(_, y)| y)].map(|[p0, p1, p2, p3]| {
            [p3 - p0 + 3 * (p1 - p2), 3 * (p0 - 2 * p1 + p2), 3 * (p1 - p0), p0]
                .map(|c| c << PIXEL_BITS)
        }))
    }

    #[inline(always)]
    fn position(&self, t: i32) -> [i32; 2] {
        let axis = |&[a, b, c, d]: &[i32; 4]| times(times(times(a, t) + b, t) + c, t) + d;
        [axis(&self.0[0]), axis(&self.0[1])]
    }

    #[inline(always)]
    fn heading(&self, t: i32) -> u16 {
        let axis = |&[a, b, c, _]: &[i32; 4]| times(times(3 * a, t) + 2 * b, t) + c;
        atan2(axis(&self.0[1]), axis(&self.0[0]))
    }

    fn chord_lengths(&self) -> [u32; CHORDS] {
        let mut from = self.position(0);
        core::array::from_fn(|chord| {
            let to = self.position((chord as i32 + 1) * T_PER_CHORD as i32);
            let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
            from = to;
            // The root of four times the square has one more bit, to round with.
            (4 * (dx * dx + dy * dy) as u32).isqrt().div_ceil(2)
        })
    }
}

#[inline(always)]
fn times(value: i32, t: i32) -> i32 {
    (value * t) >> T_BITS
}

/// The angle in 65,536ths of a turn, from atan r ≈ r (π/4 + 0.273 (1 − r)) on the first octant.
#[inline(always)]
fn atan2(y: i32, x: i32) -> u16 {
    const RATIO_BITS: u32 = 8;
    const EIGHTH_TURN: u32 = 0x2000;
    /// 0.273 radians.
    const BULGE: u32 = 2847;
    let (run, rise) = (x.unsigned_abs(), y.unsigned_abs());
    let ratio = (run.min(rise) << RATIO_BITS) / run.max(rise).max(1);
    let slope = EIGHTH_TURN + ((BULGE * ((1 << RATIO_BITS) - ratio)) >> RATIO_BITS);
    let octant = (ratio * slope) >> RATIO_BITS;
    let quadrant = if rise > run { 2 * EIGHTH_TURN - octant } else { octant };
    let half = if x < 0 { 4 * EIGHTH_TURN - quadrant } else { quadrant } as u16;
    if y < 0 { half.wrapping_neg() } else { half }
}

struct LengthTable {
    cubics: [Polynomial; ROUTE.len()],
    chords: [[u32; CHORDS]; ROUTE.len()],
}

impl LengthTable {
    fn new() -> Self {
        let cubics = ROUTE.map(Polynomial::new);
        Self { chords: cubics.each_ref().map(Polynomial::chord_lengths), cubics }
    }

    fn lengths(&self) -> &[u32] {
        self.chords.as_flattened()
    }

    fn length(&self) -> I16F16 {
        from_raw(self.lengths().iter().sum::<u32>() as i32)
    }

    fn place(&self, distance: I16F16) -> Place<u32> {
        Place::at(to_raw(distance) as u32, self.lengths())
    }

    #[inline(always)]
    fn pose(&self, place: Place<u32>) -> Pose {
        let into_chord = place.into_span * T_PER_CHORD / self.lengths()[place.span];
        let t = ((place.span % CHORDS) as u32 * T_PER_CHORD + into_chord) as i32;
        let cubic = &self.cubics[place.span / CHORDS];
        Pose { position: cubic.position(t), heading: cubic.heading(t) }
    }
}

/// A length table, a divide, Horner's rule and an `atan2`.
pub fn step() -> u32 {
    #[inline(never)]
    fn frame(
        table: &LengthTable,
        sprites: &mut [Place<u32>; SPRITES],
        poses: &mut [Pose; SPRITES],
    ) {
        for (place, pose) in sprites.iter_mut().zip(poses) {
            place.advance(to_raw(SPEED) as u32, table.lengths());
            *pose = table.pose(*place);
        }
    }

    let table = LengthTable::new();
    report::bytes(size_of_val(&table), size_of::<Place<u32>>());
    fleet::time_frames(
        FRAMES,
        &mut fleet::spread(table.length(), |distance| table.place(distance)),
        Pose::default(),
        |sprites, poses| frame(&table, sprites, poses),
        |place, pose| {
            let [x, y] = pose.position.map(from_raw);
            Sample { distance: from_raw(place.distance(table.lengths()) as i32), x, y }
        },
    )
}

pub fn prepare_arch() -> u32 {
    let arch = ARCH;
    time(|| Polynomial::new(arch).chord_lengths())
}

/// A pose in eight bytes. The route is on screen, so a coordinate fits in 8.8 bits.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Entry {
    position: [u16; 2],
    _heading: u16,
}

/// The floor: no arithmetic, only a ready table with one pose for each pixel of the way.
pub fn ready_table_step() -> u32 {
    #[inline(never)]
    fn frame(table: &[Entry], sprites: &mut [I16F16; SPRITES], poses: &mut [Entry; SPRITES]) {
        let length = I16F16::from_num(table.len());
        for (distance, pose) in sprites.iter_mut().zip(poses) {
            *distance += SPEED;
            if *distance >= length {
                *distance -= length;
            }
            *pose = table[distance.to_num::<usize>()];
        }
    }

    const CAPACITY: usize = 1024;
    // A word of EWRAM takes as long to read as a word of ROM.
    #[unsafe(link_section = ".ewram")]
    static mut ENTRIES: MaybeUninit<[Entry; CAPACITY]> = MaybeUninit::uninit();
    let entries = &raw mut ENTRIES;
    // SAFETY: this function runs once, so there is no other reference.
    let entries = unsafe { &mut *entries }.write([Entry::default(); CAPACITY]);

    let source = LengthTable::new();
    let table = &mut entries[..source.length().to_num()];
    for (pixel, entry) in table.iter_mut().enumerate() {
        let pose = source.pose(source.place(I16F16::from_num(pixel) + I16F16::ONE / 2));
        *entry = Entry { position: pose.position.map(|raw| raw as u16), _heading: pose.heading };
    }
    report::bytes(size_of_val(table), size_of::<I16F16>());
    fleet::time_frames(
        FRAMES,
        &mut fleet::spread(source.length(), |distance| distance),
        Entry::default(),
        |sprites, poses| frame(table, sprites, poses),
        |&distance, entry| {
            let [x, y] = entry.position.map(|raw| from_raw(raw.into()));
            Sample { distance, x, y }
        },
    )
}
