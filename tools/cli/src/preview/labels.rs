//! Placing text in a preview, clear of other text.

use std::collections::HashSet;

use curveride_draw::{Canvas, Color, Point};

use super::size::{HEIGHT, WIDTH};
use crate::terminal::printable;

const MAX_CHARS: usize = 64;

#[derive(Default)]
pub struct Labels {
    /// Each with its top left corner.
    pub texts: Vec<(Point, String, Color)>,
    /// The squares that text covers, in a grid as fine as a character is wide.
    covered: HashSet<(i32, i32)>,
}

impl Labels {
    /// Puts text above or below a place, `gap` away and inside the picture. It tries up to `rows`
    /// lines each way, and is left out if none is free.
    pub fn add(&mut self, text: &str, (x, y): Point, gap: f32, rows: u8, color: Color) {
        let text: String = printable(text).chars().take(MAX_CHARS).collect();
        let (character, height) = Canvas::CHARACTER_SIZE;
        let width = character * text.chars().count() as f32;
        let left = (x + gap).min(f32::from(WIDTH) - width - character);
        let squares = |top: f32| {
            let span = |from: f32, size: f32| {
                (from / character) as i32..=((from + size - 1.0) / character) as i32
            };
            span(left, width)
                .flat_map(move |column| span(top, height).map(move |row| (column, row)))
        };
        let away = (0..rows).map(|row| gap + height * f32::from(row));
        let mut tops = away.flat_map(|away| [y - away - height, y + away]);
        let is_free = |&top: &f32| {
            (0.0..=f32::from(HEIGHT) - height).contains(&top)
                && squares(top).all(|it| !self.covered.contains(&it))
        };
        if let Some(top) = tops.find(is_free).filter(|_| left >= 0.0) {
            self.covered.extend(squares(top));
            self.texts.push(((left, top), text, color));
        }
    }
}
