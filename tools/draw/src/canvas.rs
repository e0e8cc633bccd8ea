//! An anti-aliased picture.

use std::convert::Infallible;
use std::io;

use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_1::FONT_7X13};
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, RgbColor, Size};
use embedded_graphics::text::{Baseline, Text};
use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use crate::palette::{BACKGROUND, Color};

/// `(x, y)`, with y down.
pub type Point = (f32, f32);

/// A picture to draw on. Clone a backdrop to start each frame of an animation.
///
/// Positions go through the view, which starts as one unit a pixel. Widths and radii are always
/// in pixels, as is all that embedded-graphics draws. What is not finite is not drawn.
#[derive(Clone, Debug)]
pub struct Canvas {
    pixmap: Pixmap,
    scale: f32,
    origin: Point,
}

impl Canvas {
    /// The width and height of one character of [`text`](Self::text), in pixels.
    pub const CHARACTER_SIZE: (f32, f32) =
        (FONT_7X13.character_size.width as f32, FONT_7X13.character_size.height as f32);

    /// The corners of a [`ship`](Self::ship) of radius 1 that heads along +x.
    pub const SHIP: [Point; 4] = [(1.0, 0.0), (-0.8, 0.7), (-0.4, 0.0), (-0.8, -0.7)];

    /// A canvas filled with the background colour, at least one pixel each way.
    pub fn new(width: u16, height: u16) -> Self {
        let pixmap = Pixmap::new(width.max(1).into(), height.max(1).into())
            .expect("a pixmap may have any 16-bit size but zero");
        let mut canvas = Self { pixmap, scale: 1.0, origin: (0.0, 0.0) };
        canvas.pixmap.fill(paint_color(BACKGROUND));
        canvas
    }

    /// The width in pixels.
    pub fn width(&self) -> u16 {
        self.pixmap.width() as u16
    }

    /// The height in pixels.
    pub fn height(&self) -> u16 {
        self.pixmap.height() as u16
    }

    /// From now on, draws a position `p` at the pixel `origin + scale * p`.
    pub fn set_view(&mut self, scale: f32, origin: Point) {
        (self.scale, self.origin) = (scale, origin);
    }

    /// Sets the view that centres the box from `min` to `max`, `margin` pixels from the edges.
    pub fn fit(&mut self, min: Point, max: Point, margin: f32) {
        let (width, height) = (f32::from(self.width()), f32::from(self.height()));
        let room = |side: f32| (side - 2.0 * margin).max(1.0);
        let scale = (room(width) / (max.0 - min.0)).min(room(height) / (max.1 - min.1));
        let scale = if scale.is_finite() { scale } else { 1.0 };
        let centred = |side: f32, min: f32, max: f32| (side - scale * (min + max)) / 2.0;
        self.set_view(scale, (centred(width, min.0, max.0), centred(height, min.1, max.1)));
    }

    /// The pixel at which the view puts `position`.
    pub fn to_pixels(&self, position: Point) -> Point {
        (self.origin.0 + self.scale * position.0, self.origin.1 + self.scale * position.1)
    }

    /// Draws straight lines from each point to the next.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = Point>, width: f32, color: Color) {
        let Some(path) = join(points.into_iter().map(|point| self.to_pixels(point))) else {
            return;
        };
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        self.pixmap.stroke_path(&path, &paint(color), &stroke, Transform::identity(), None);
    }

    /// Fills the shape that has these corners.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, color: Color) {
        self.fill(join(corners.into_iter().map(|corner| self.to_pixels(corner))), color);
    }

    /// Fills the box from `min` to `max`.
    pub fn rectangle(&mut self, min: Point, max: Point, color: Color) {
        self.polygon([min, (max.0, min.1), max, (min.0, max.1)], color);
    }

    /// Fills a circle.
    pub fn dot(&mut self, centre: Point, radius: f32, color: Color) {
        let (x, y) = self.to_pixels(centre);
        self.fill(PathBuilder::from_circle(x, y, radius), color);
    }

    /// Draws a dart whose nose is `radius` pixels from `centre`. A heading of 0 is +x, and π/2 is +y.
    pub fn ship(&mut self, centre: Point, heading_radians: f32, radius: f32, color: Color) {
        let (x, y) = self.to_pixels(centre);
        let (sin, cos) = heading_radians.sin_cos();
        let corners = Self::SHIP.map(|(ahead, aside)| {
            (x + radius * (ahead * cos - aside * sin), y + radius * (ahead * sin + aside * cos))
        });
        self.fill(join(corners), color);
    }

    /// Writes Latin-1 text, on several lines if it has line breaks.
    pub fn text(&mut self, top_left: Point, text: &str, color: Color) {
        let (x, y) = self.to_pixels(top_left);
        // Further out than any canvas reaches, embedded-graphics' sums could overflow.
        let reach = f32::from(u16::MAX);
        if x.abs() <= reach && y.abs() <= reach {
            let corner = (x.round() as i32, y.round() as i32).into();
            let style = MonoTextStyle::new(&FONT_7X13, color);
            let Ok(_) = Text::with_baseline(text, corner, style, Baseline::Top).draw(self);
        }
    }

    /// The colour of a pixel, if it is on the canvas.
    pub fn pixel(&self, x: u16, y: u16) -> Option<Color> {
        let pixel = self.pixmap.pixel(x.into(), y.into()).filter(|_| x < self.width())?;
        Some(Color::new(pixel.red(), pixel.green(), pixel.blue()))
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> io::Result<Vec<u8>> {
        self.pixmap.encode_png().map_err(io::Error::other)
    }

    /// Red, green, blue and alpha bytes, row by row.
    pub(crate) fn rgba(&self) -> &[u8] {
        self.pixmap.data()
    }

    fn fill(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = path {
            let (rule, transform) = (FillRule::Winding, Transform::identity());
            self.pixmap.fill_path(&path, &paint(color), rule, transform, None);
        }
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.pixmap.width(), self.pixmap.height())
    }
}

impl DrawTarget for Canvas {
    type Color = Color;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Color>>,
    {
        let (width, height) = (i32::from(self.width()), i32::from(self.height()));
        for Pixel(at, color) in pixels {
            if (0..width).contains(&at.x) && (0..height).contains(&at.y) {
                self.pixmap.pixels_mut()[at.y as usize * width as usize + at.x as usize] =
                    ColorU8::from_rgba(color.r(), color.g(), color.b(), u8::MAX).premultiply();
            }
        }
        Ok(())
    }
}

fn join(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    let mut points = points.into_iter();
    let mut path = PathBuilder::new();
    let (x, y) = points.next()?;
    path.move_to(x, y);
    points.for_each(|(x, y)| path.line_to(x, y));
    path.finish()
}

fn paint_color(color: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(color.r(), color.g(), color.b(), u8::MAX)
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(paint_color(color));
    paint
}
