//! Ground as the parabolas of `player/ground.h`, fitted to the heights that Rust gives.

use anyhow::{Context, Result, bail};
use curveride::I16F16;
use curveride::terrain::Ground;

use super::literals::hex;
use super::writer::Writer;

/// Raw, as are all numbers here. These three are as in `player/ground.h`.
const NO_GROUND: i64 = i32::MAX as i64;
const COLUMN_WIDTH: usize = 16 << 16;
const WIDEST: i64 = 255 << 16;

const PIXEL: i64 = 1 << 16;
/// Half of what is promised, since the error may peak between the samples.
const HEIGHT_TOLERANCE: i64 = PIXEL / 16;
const SLOPE_TOLERANCE_IN_RADIANS: f64 = 0.02;
const SAMPLES: i64 = 16;
/// An upright tangent would be halved for ever.
const NARROWEST: i64 = PIXEL / 16;
/// In 20.12. It keeps a slope in 16.16 from overflowing.
const STEEPEST: f64 = (16_384 << 12) as f64;

#[derive(Clone, Copy)]
struct Parabola {
    x: i64,
    y: i64,
    slope: i32,
    bend: i32,
}

impl Parabola {
    fn chasm(x: i64) -> Self {
        Self { x, y: NO_GROUND, slope: 0, bend: 0 }
    }

    /// As `cr_ground_height` and `cr_ground_slope`, or `None` where they would overflow.
    fn height_and_slope(&self, x: i64) -> Option<(i64, f64)> {
        let into = ((x - self.x) >> 8) as i32;
        let turn = self.bend.checked_mul(into)?;
        let rise = (self.slope + (turn >> 14)).checked_mul(into)? >> 4;
        let slope = f64::from((self.slope << 4) + (turn >> 9)) / PIXEL as f64;
        Some((self.y + i64::from(rise), slope))
    }
}

struct Fitter<'a> {
    ground: Ground<'a, I16F16>,
    parabolas: Vec<Parabola>,
}

impl Fitter<'_> {
    fn height(&self, x: i64) -> i64 {
        let height = i32::try_from(x).ok().and_then(|x| self.ground.height(I16F16::from_bits(x)));
        height.map_or(NO_GROUND, |it| it.to_bits().into())
    }

    /// Covers `first..=last`, which is one piece or one chasm.
    fn cover(&mut self, first: i64, last: i64) {
        if self.height(first.midpoint(last)) == NO_GROUND {
            return self.parabolas.push(Parabola::chasm(first));
        }
        let curved = self.through(first, last);
        if last - first <= WIDEST && self.fits(&curved, last) {
            self.parabolas.push(curved);
        } else if last - first <= NARROWEST {
            self.parabolas.push(self.line(first, last));
        } else {
            self.cover(first, first.midpoint(last));
            self.cover(first.midpoint(last) + 1, last);
        }
    }

    /// The parabola through both ends and the middle.
    fn through(&self, first: i64, last: i64) -> Parabola {
        let [start, middle, end] = [first, first.midpoint(last), last].map(|x| self.height(x));
        let width = (last - first).max(1) as f64;
        let bend = (2 * (start + end - 2 * middle) * PIXEL) as f64 / (width * width);
        let bend = (bend * f64::from(1 << 18)).round() as i32;
        let line = self.line(first, last);
        let slope = f64::from(line.slope) - f64::from(bend) * width / f64::from(1 << 22);
        Parabola { slope: slope.round().clamp(-STEEPEST, STEEPEST) as i32, bend, ..line }
    }

    fn line(&self, first: i64, last: i64) -> Parabola {
        let (y, width) = (self.height(first), (last - first).max(1));
        let slope = ((self.height(last) - y) << 12) as f64 / width as f64;
        Parabola { x: first, y, slope: slope.round().clamp(-STEEPEST, STEEPEST) as i32, bend: 0 }
    }

    fn fits(&self, parabola: &Parabola, last: i64) -> bool {
        (0..=SAMPLES).all(|sample| {
            let x = parabola.x + (last - parabola.x) * sample / SAMPLES;
            let surface = self.ground.at(I16F16::from_bits(x as i32));
            let Some(((height, slope), surface)) = parabola.height_and_slope(x).zip(surface) else {
                return false;
            };
            let [along, down] = [surface.tangent.x, surface.tangent.y].map(f64::from);
            // The sine of the angle between the two, which needs no function that varies by system.
            let off_course = (slope * along - down).abs() / (1.0 + slope * slope).sqrt();
            // Beyond 60 degrees, what counts is the distance from the curve.
            let miss = (height - self.height(x)).abs() as f64 * (2.0 * along).min(1.0);
            // On a corner, the tangent may be the next piece's.
            let is_end = sample == 0 || sample == SAMPLES;
            miss <= HEIGHT_TOLERANCE as f64 && (is_end || off_course <= SLOPE_TOLERANCE_IN_RADIANS)
        })
    }
}

/// From left to right. The last is the chasm beyond the ground's end.
fn parabolas(ground: Ground<'_, I16F16>) -> Vec<Parabola> {
    let mut fitter = Fitter { ground, parabolas: Vec::new() };
    let ends = ground.pieces().flat_map(|it| [it.start().x, it.end().x]);
    // At a cliff or a chasm, an end's own x may belong to its left, or be a wall's and have neither
    // side's height.
    let jumps_at = |x: i64| (fitter.height(x) - fitter.height(x - 1)).abs() > HEIGHT_TOLERANCE;
    let mut starts = Vec::new();
    for x in ends.map(|x| i64::from(x.to_bits())) {
        starts.extend((jumps_at(x) || !jumps_at(x + 1)).then_some(x));
        starts.extend(jumps_at(x + 1).then_some(x + 1));
    }
    starts.sort_unstable();
    starts.dedup();
    for pair in starts.windows(2) {
        fitter.cover(pair[0], pair[1] - 1);
    }
    fitter.parabolas.extend(starts.last().map(|&x| Parabola::chasm(x)));
    fitter.parabolas
}

/// Defines `STEM_ground`, and gives the bytes that it takes.
pub fn write(writer: &mut Writer, ground: Ground<'_, I16F16>) -> Result<usize> {
    let (name, parabolas) = (writer.identifier("ground"), parabolas(ground));
    let [Parabola { x: left, .. }, .., Parabola { x: end, .. }] = parabolas[..] else {
        bail!("the ground has no height anywhere; loops and islands need no --ground");
    };
    let column = |x| u16::try_from(parabolas.partition_point(|it| it.x <= x) - 1);
    let columns: Vec<_> = ((left..end).step_by(COLUMN_WIDTH).map(column))
        .collect::<Result<_, _>>()
        .context("the ground needs more than 65,536 parabolas")?;
    let bytes = size_of_val(&columns[..]) + 16 * (parabolas.len() + 1);

    let rows =
        columns.chunks(16).map(|row| row.iter().map(u16::to_string).collect::<Vec<_>>().join(", "));
    let columns = writer.private_array("uint16_t", &format!("{name}_columns"), rows);
    let rows = parabolas.iter().map(|it| {
        format!(
            "{{{}}}",
            hex(&[(it.x - left) as u32, it.y as u32, it.slope as u32, it.bend as u32])
        )
    });
    let parabolas = writer.private_array("cri_parabola", &format!("{name}_parabolas"), rows);
    let span = hex(&[left as u32, (end - 1 - left) as u32]);
    writer.header += &format!("\nextern const cr_ground {name};\n");
    writer.source +=
        &format!("const cr_ground {name} CRI_FLASH = {{{span}, {columns}, {parabolas}}};\n");
    Ok(bytes)
}
