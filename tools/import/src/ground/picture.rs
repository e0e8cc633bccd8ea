//! Ground as pixels, for a tool to cut into tiles.

use std::collections::HashMap;

use kurbo::{
    Line, ParamCurve, ParamCurveArea, ParamCurveExtrema, ParamCurveNearest, PathSeg, Point, Rect,
};

use super::curve::{chords, divided, unit};

/// A tile's side.
const TILE: i32 = 8;
/// How thick a loop, a ceiling or an upper floor is drawn.
const THICKNESS: i32 = 8;
/// How far a picture goes on under the lowest surface.
const DEPTH: i32 = 32;
/// The deepest pixel of each layer but the last.
const LAYER_DEPTHS: [u8; 3] = [1, 4, 8];
const MAX_PIXELS: i64 = 1 << 27;

/// The colours of a [`Picture`]: magenta for the air, and then each layer of the ground from its edge inward.
pub const PALETTE: [[u8; 3]; 5] =
    [[255, 0, 255], [255, 255, 255], [224, 232, 248], [200, 208, 240], [176, 184, 224]];

/// Ground at one pixel to a pixel. A pixel is solid if its centre is.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The x of its first column.
    pub left: i32,
    /// The y of its first row.
    pub top: i32,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Row by row: 0 for the air, and 1, 2, 3 or 4 for ground that is up to 1, 4, 8 or more pixels from it.
    pub pixels: Vec<u8>,
}

/// A chain, and how much of its solid side is drawn.
#[derive(Clone, Debug)]
pub(super) struct Solid {
    pub curves: Vec<PathSeg>,
    pub is_closed: bool,
    pub is_grounded: bool,
    pub is_plain: bool,
}

impl Solid {
    fn is_cave(&self) -> bool {
        self.is_closed && self.curves.iter().map(PathSeg::signed_area).sum::<f64>() < 0.0
    }

    fn bounds(&self) -> Rect {
        let boxes = self.curves.iter().map(ParamCurveExtrema::bounding_box);
        boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
    }
}

impl Picture {
    pub(super) fn of(solids: &[Solid], area: Option<[i32; 4]>) -> Result<Self, String> {
        let [left, top, right, bottom] = area.unwrap_or_else(|| whole_area(solids));
        let [width, height] =
            [(left, right), (top, bottom)].map(|(from, to)| i64::from(to) - i64::from(from));
        let is_in_range = [left, top, right, bottom].iter().all(|it| it.unsigned_abs() <= 1 << 16);
        if width.min(height) <= 0 || !is_in_range || width * height > MAX_PIXELS {
            return Err(format!(
                "a picture of {width} by {height} pixels cannot be made: choose an area within ±65,536, of 1 to {MAX_PIXELS} pixels"
            ));
        }
        // With a margin, so that the layers of neighbouring areas agree.
        let (width, height, margin) = (width as usize, height as usize, THICKNESS as usize);
        let (full_width, full_height) = (width + 2 * margin, height + 2 * margin);
        let pixels = vec![0; full_width * full_height];
        let mut full = Self {
            left: left - THICKNESS,
            top: top - THICKNESS,
            width: full_width,
            height: full_height,
            pixels,
        };
        full.paint(solids);
        full.shade();
        let rows = full.pixels.chunks(full_width).skip(margin).take(height);
        let pixels = rows.flat_map(|row| &row[margin..margin + width]).copied().collect();
        Ok(Self { left, top, width, height, pixels })
    }

    /// Makes solid pixels `u8::MAX`. Caves are cut from the ground, or from solid rock if there is none.
    fn paint(&mut self, solids: &[Solid]) {
        let caves = || solids.iter().filter(|it| it.is_cave());
        if caves().next().is_some() && !solids.iter().any(|it| it.is_grounded) {
            self.pixels.fill(u8::MAX);
        }
        let islands = solids.iter().filter(|it| it.is_closed && !it.is_cave());
        let mut shapes: Vec<_> = islands.chain(caves()).collect();
        // What is inside another shape comes after it.
        shapes.sort_by(|a, b| b.bounds().area().total_cmp(&a.bounds().area()));
        for solid in solids.iter().filter(|it| it.is_grounded).chain(shapes) {
            self.fill(solid);
        }
        let is_thin = |it: &&Solid| {
            if it.is_closed { it.is_cave() } else { !(it.is_grounded && it.is_plain) }
        };
        solids.iter().filter(is_thin).for_each(|solid| self.stroke(solid));
    }

    /// By the winding number, down each column.
    fn fill(&mut self, solid: &Solid) {
        let is_cave = solid.is_cave();
        let pixel = |at: f64, first: i32, count: usize| {
            ((at - 0.5).ceil() - f64::from(first)).clamp(0.0, count as f64) as usize
        };
        let mut crossings = Vec::new();
        for (Line { p0, p1 }, _) in solid.curves.iter().flat_map(|&it| chords(it)) {
            let [first, end] =
                [p0.x.min(p1.x), p0.x.max(p1.x)].map(|x| pixel(x, self.left, self.width));
            crossings.extend((first..end).map(|column| {
                let x = f64::from(self.left) + column as f64 + 0.5;
                let y = p0.y + (p1.y - p0.y) * (x - p0.x) / (p1.x - p0.x);
                (
                    column,
                    pixel(y, self.top, self.height),
                    if (p0.x < p1.x) != is_cave { 1 } else { -1 },
                )
            }));
        }
        crossings.sort_unstable();
        for column in crossings.chunk_by(|a, b| a.0 == b.0) {
            let mut winding = 0;
            for (index, &(x, from, change)) in column.iter().enumerate() {
                winding += change;
                let to = column.get(index + 1).map_or(self.height, |next| next.1);
                for y in (from..to).filter(|_| winding > 0) {
                    self.pixels[y * self.width + x] = if is_cave { 0 } else { u8::MAX };
                }
            }
        }
    }

    /// The pixels within [`THICKNESS`] that are on the solid side of the nearest chord.
    fn stroke(&mut self, solid: &Solid) {
        let lines = solid.curves.iter().flat_map(|&it| chords(it)).map(|it| it.0);
        let lines = lines
            .flat_map(|it| divided(it.into(), 16.0, 1))
            .map(|it| Line::new(it.start(), it.end()));
        let lines: Vec<_> = lines.collect();
        let (reach, bounds) = (f64::from(THICKNESS), solid.bounds());
        let (right, bottom) = (self.left + self.width as i32, self.top + self.height as i32);
        // For each pixel, the squared distance, and the depth under that chord.
        let mut nearest = HashMap::<(i32, i32), (f64, f64)>::new();
        for (index, line) in lines.iter().enumerate() {
            let area = Rect::from_points(line.p0, line.p1).inflate(reach, reach).expand();
            for y in (area.y0 as i32).max(self.top)..(area.y1 as i32).min(bottom) {
                for x in (area.x0 as i32).max(self.left)..(area.x1 as i32).min(right) {
                    let centre = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                    let found = line.nearest(centre, 0.0);
                    let is_past_an_end = !solid.is_closed
                        && (index == 0 && found.t == 0.0
                            || index + 1 == lines.len() && found.t == 1.0);
                    let is_in_a_chasm =
                        solid.is_grounded && !(bounds.x0..bounds.x1).contains(&centre.x);
                    if found.distance_sq > reach * reach || is_in_a_chasm {
                        continue;
                    }
                    let depth = if is_past_an_end {
                        0.0
                    } else {
                        unit(line.p1 - line.p0).cross(centre - line.p0)
                    };
                    // Beside a corner both chords are as near, and the one that the pixel is more squarely over tells the side.
                    let best = nearest.entry((x, y)).or_insert((f64::INFINITY, 0.0));
                    let nearer = best.0 - found.distance_sq;
                    if nearer > 1e-6 || nearer > -1e-6 && depth.abs() > best.1.abs() {
                        *best = (found.distance_sq, depth);
                    }
                }
            }
        }
        for ((x, y), _) in nearest.into_iter().filter(|(_, (_, depth))| *depth > 0.0) {
            self.pixels[(y - self.top) as usize * self.width + (x - self.left) as usize] = u8::MAX;
        }
    }

    /// From solid pixels to layers, by a chamfer distance: 3 to a neighbour beside, and 4 to one at a corner.
    fn shade(&mut self) {
        let width = self.width;
        for _ in 0..2 {
            for index in width..self.pixels.len() {
                let x = index % width;
                let neighbours = [
                    (1, 3, x > 0),
                    (width, 3, true),
                    (width + 1, 4, x > 0),
                    (width - 1, 4, x + 1 < width),
                ];
                for (back, cost, _) in neighbours.into_iter().filter(|it| it.2) {
                    self.pixels[index] =
                        self.pixels[index].min(self.pixels[index - back].saturating_add(cost));
                }
            }
            // The second pass goes from the opposite corner.
            self.pixels.reverse();
        }
        for pixel in self.pixels.iter_mut().filter(|it| **it > 0) {
            *pixel = 1 + LAYER_DEPTHS.iter().filter(|&&depth| *pixel > 3 * depth).count() as u8;
        }
    }
}

/// From (0, 0), or from what is above or to the left of that, in whole tiles.
fn whole_area(solids: &[Solid]) -> [i32; 4] {
    let with_wall = |it: &Solid| {
        let wall = if it.is_cave() { THICKNESS } else { 0 };
        it.bounds() + kurbo::Insets::new(0.0, 0.0, wall.into(), 0.0)
    };
    let bounds =
        solids.iter().map(with_wall).reduce(|a, b| a.union(b)).unwrap_or_default().expand();
    let down = |at: f64| (at as i32).min(0).div_euclid(TILE) * TILE;
    let up = |at: i32| (at + TILE - 1).div_euclid(TILE) * TILE;
    [down(bounds.x0), down(bounds.y0), up(bounds.x1 as i32), up(bounds.y1 as i32 + DEPTH)]
}
