//! The picture that the console drew.

use std::io::{self, Read};

use anyhow::Result;
use rules::{HEIGHT, WIDTH};

/// A screenshot is this many times the screen's size, so that a browser does not blur it.
const ZOOM: i32 = 3;
const BYTES_A_PIXEL: usize = 4;

/// Red, green and blue, each from 0 to 31.
pub type Colour = [u8; 3];
pub const WHITE: Colour = [31; 3];

#[derive(Clone)]
pub struct Screen(Vec<u8>);

impl Screen {
    pub fn read(source: &mut impl Read) -> io::Result<Self> {
        let mut bytes = vec![0; (WIDTH * HEIGHT) as usize * BYTES_A_PIXEL];
        source.read_exact(&mut bytes)?;
        Ok(Self(bytes))
    }

    /// The colour of a pixel, if it is on the screen.
    pub fn colour(&self, x: i32, y: i32) -> Option<Colour> {
        let is_on_screen = (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y);
        is_on_screen.then(|| self.rgb(x, y).map(|channel| channel >> 3))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let (width, height) = (WIDTH * ZOOM, HEIGHT * ZOOM);
        let row = |y| (0..width).flat_map(move |x| self.rgb(x / ZOOM, y / ZOOM));
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&(0..height).flat_map(row).collect::<Vec<_>>())?;
        Ok(file)
    }

    fn rgb(&self, x: i32, y: i32) -> [u8; 3] {
        let start = (y * WIDTH + x) as usize * BYTES_A_PIXEL;
        [self.0[start], self.0[start + 1], self.0[start + 2]]
    }
}
