//! Animated GIFs with one fixed palette, in which a frame holds only the pixels that changed.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::canvas::Canvas;
use crate::palette::{self, Color, channels};

/// The transparent palette entry, which keeps the last frame's pixel.
const UNCHANGED: u8 = u8::MAX;
/// Browsers play anything faster at a tenth of a second a frame.
const FASTEST_RATE: u16 = 50;
const BYTES_A_PIXEL: usize = 4;

/// A looping GIF, written frame by frame to a file, a `Vec<u8>` or any other writer.
pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    size: (u16, u16),
    /// In hundredths of a second.
    delay: u16,
    colors: Vec<Color>,
    nearest: HashMap<[u8; 3], u8>,
    /// The last canvas's bytes. They start with an alpha of 0, which no canvas has.
    shown: Vec<u8>,
}

impl<W: Write> Gif<W> {
    /// Starts a GIF. The format counts hundredths of a second, so 50, 33, 25 and 20 are good
    /// rates, and nothing plays faster than 50.
    pub fn new(writer: W, width: u16, height: u16, frames_a_second: u16) -> io::Result<Self> {
        let colors = palette::gif_colors();
        let table: Vec<u8> = colors.iter().flat_map(|&color| channels(color)).collect();
        let mut encoder = Encoder::new(writer, width, height, &table).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        Ok(Self {
            encoder,
            size: (width, height),
            delay: 100 / frames_a_second.clamp(1, FASTEST_RATE),
            colors,
            nearest: HashMap::new(),
            shown: vec![0; usize::from(width) * usize::from(height) * BYTES_A_PIXEL],
        })
    }

    /// Adds a frame, which must be the size of the GIF.
    pub fn push(&mut self, canvas: &Canvas) -> io::Result<()> {
        let size = (canvas.width(), canvas.height());
        if size != self.size {
            let message = format!("a frame of size {size:?} in a GIF of size {:?}", self.size);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let changes = self.changes(canvas);
        self.shown.copy_from_slice(canvas.rgba());

        // With no change, one transparent pixel still takes the frame's time.
        let (xs, ys) = (changes.iter().map(|c| c.0), changes.iter().map(|c| c.1));
        let (left, top) = (xs.clone().min().unwrap_or(0), ys.clone().min().unwrap_or(0));
        let (width, height) = (xs.max().unwrap_or(0) - left + 1, ys.max().unwrap_or(0) - top + 1);
        let mut buffer = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for (x, y, index) in changes {
            buffer[usize::from(y - top) * usize::from(width) + usize::from(x - left)] = index;
        }
        let frame = Frame {
            delay: self.delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left,
            top,
            width,
            height,
            buffer: buffer.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io_error)
    }

    /// Ends the GIF, flushes the writer and gives it back.
    pub fn finish(self) -> io::Result<W> {
        let mut writer = self.encoder.into_inner().map_err(io_error)?;
        writer.flush()?;
        Ok(writer)
    }

    /// The x, y and palette index of each pixel that differs from the last frame's.
    fn changes(&mut self, canvas: &Canvas) -> Vec<(u16, u16, u8)> {
        let stride = usize::from(canvas.width()) * BYTES_A_PIXEL;
        let rows = canvas.rgba().chunks_exact(stride).zip(self.shown.chunks_exact(stride));
        let mut changes = Vec::new();
        for ((new, old), y) in rows.zip(0..).filter(|((new, old), _)| new != old) {
            let pixels = new.as_chunks::<BYTES_A_PIXEL>().0.iter().zip(old.as_chunks().0);
            for ((&[r, g, b, _], _), x) in pixels.zip(0..).filter(|((new, old), _)| new != old) {
                let entry = self.nearest.entry([r, g, b]);
                changes.push((x, y, *entry.or_insert_with(|| nearest(&self.colors, [r, g, b]))));
            }
        }
        changes
    }
}

impl<W: Write> fmt::Debug for Gif<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gif").field("size", &self.size).finish_non_exhaustive()
    }
}

fn nearest(colors: &[Color], wanted: [u8; 3]) -> u8 {
    let distance = |color: Color| -> u32 {
        channels(color).iter().zip(wanted).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let best = colors.iter().zip(0..).min_by_key(|&(&color, _)| distance(color));
    best.map_or(0, |(_, index)| index)
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
