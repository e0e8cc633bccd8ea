//! The file as it was at one moment, read into a level.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};
use curveride::I16F16;
use curveride_import::__private::{curves, path_element, point_element, svg_page};
use curveride_import::{Drawing, Options, Path};
use kurbo::{Affine, CubicBez, Line, PathSeg, Size};

use super::level::{Level, LevelPath, Marker, Property};
use super::shape::{Shape, quantized, to_curve};
use super::svg::{self, Svg};
use crate::input::Input;

/// The Game Boy Advance's.
pub const DEFAULT_SCREEN: Size = Size::new(240.0, 160.0);
/// A named circle up to this many pixels across is shown as a marker, and a larger one as a path.
const LARGEST_MARKER: f64 = 16.0;

pub struct Snapshot {
    pub drawing: Drawing,
    pub level: Level,
    /// The markup to save into, or why the file is only for watching.
    pub svg: Result<Svg, String>,
    /// How to bake a shape that is already in its final size.
    pub bake_options: Options,
}

impl Snapshot {
    /// The drawing must have been read from `bytes`.
    pub fn new(drawing: Drawing, bytes: &[u8], input: &Input) -> Result<Self> {
        let svg = match svg_page(&drawing) {
            None => Err("Only SVG files can be edited here. Change this one in its own editor, \
                and each save shows here at once."
                .to_owned()),
            Some(_) if input.reshapes() => Err("--scale, --fit and --smooth change the shapes, \
                so they cannot be written back. Leave those options out to edit."
                .to_owned()),
            Some(page) => Svg::decode(bytes, page),
        };
        let mut level = level_of(&drawing);
        if let Ok(svg) = &svg {
            svg.annotate(&drawing, &mut level)?;
        }
        let bake_options = if input.reshapes() { Options::new() } else { input.options() };
        Ok(Self { drawing, level, svg, bake_options })
    }

    pub fn from_svg(bytes: &[u8], input: &Input) -> Result<Self> {
        Self::new(Drawing::from_bytes(bytes, &input.options())?, bytes, input)
    }

    /// The path that the macros would bake, were this shape saved.
    pub fn path(&self, origin: Option<usize>, shape: &Shape) -> Result<Cow<'_, Path>> {
        let original = origin.and_then(|origin| self.drawing.paths().get(origin));
        match original.filter(|path| shape_of(path).is_same_curve(shape)) {
            Some(path) => Ok(Cow::Borrowed(path)),
            None => self.path_through(&shape.curves(), shape.closed).map(Cow::Owned),
        }
    }

    pub fn path_through(&self, curves: &[CubicBez], closed: bool) -> Result<Path> {
        let data = svg::path_data(curves, closed, Affine::IDENTITY);
        let drawing = Drawing::from_path_data(&data, &self.bake_options)?;
        drawing.paths().first().cloned().context("the path has no length, so a save leaves it out")
    }
}

fn level_of(drawing: &Drawing) -> Level {
    let widths: HashMap<_, _> = (drawing.paths().iter())
        .filter_map(|path| {
            let [left, top, right, bottom] = path.bounds();
            Some((path_element(path)?.node, (right - left).max(bottom - top)))
        })
        .collect();
    let is_large = |node| widths.get(&node).is_some_and(|&width| width > LARGEST_MARKER);

    let mut marker_elements = HashSet::new();
    let mut markers = Vec::new();
    for (origin, point) in drawing.points().iter().enumerate() {
        let element = point_element(point).map(|element| element.node);
        if !element.is_some_and(is_large) {
            marker_elements.extend(element);
            let (name, [x, y]) = (point.name().unwrap_or_default().to_owned(), point.position());
            let at = quantized((x, y).into());
            markers.push(Marker { origin: Some(origin), name, at, locked: None });
        }
    }

    let paths = drawing.paths().iter().enumerate().map(|(origin, path)| LevelPath {
        origin: Some(origin),
        element: path_element(path).map(|element| element.node),
        name: path.name().unwrap_or_default().to_owned(),
        shape: shape_of(path),
        properties: (path.properties().iter())
            .map(|it| Property { name: it.name().to_owned(), value: it.value().to_string() })
            .collect(),
        hidden: path.is_hidden(),
        locked: None,
        caution: None,
    });
    let is_marker = |path: &LevelPath| path.element.is_some_and(|it| marker_elements.contains(&it));
    let screen =
        svg_page(drawing).map_or(DEFAULT_SCREEN, |page| (page.size[0], page.size[1]).into());
    Level { paths: paths.filter(|path| !is_marker(path)).collect(), markers, screen }
}

fn shape_of(path: &Path) -> Shape {
    let cubics = match path.segments::<I16F16>() {
        Ok(segments) => segments.iter().map(to_curve).collect(),
        Err(_) => curves_out_of_range(path),
    };
    Shape::from_curves(&cubics, path.is_closed())
}

/// Such a path has no segments, but must be shown so that it can be mended.
fn curves_out_of_range(path: &Path) -> Vec<CubicBez> {
    let mut pieces = curves(path);
    let ends = pieces.first().zip(pieces.last());
    let way_back = ends.map(|(first, last)| Line::new(last.to_cubic().p3, first.to_cubic().p0));
    pieces.extend(way_back.filter(|it| path.is_closed() && it.p0 != it.p1).map(PathSeg::Line));
    let cubics = pieces.iter().map(|piece| match *piece {
        PathSeg::Line(Line { p0, p1 }) => CubicBez::new(p0, p0, p1, p1),
        curve => curve.to_cubic(),
    });
    cubics.collect()
}
