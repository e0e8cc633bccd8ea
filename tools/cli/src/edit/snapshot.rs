//! The file as it was at one moment, read into a level.

use std::collections::HashSet;

use anyhow::{Context, Result};
use curveride::I16F16;
use curveride_import::__private::{curves, path_element, point_element, read_as, svg_page};
use curveride_import::{Drawing, Path, Point, Properties, Reserved, Value};
use kurbo::{CubicBez, Line, PathSeg, Size};

use super::level::{Key, Level, LevelPath, Marker, Property};
use super::shape::{Shape, quantized, to_curve};
use super::svg::Svg;
use crate::input::Input;

/// The Game Boy Advance's.
const DEFAULT_SCREEN: Size = Size::new(240.0, 160.0);
/// A file with more of either is only watched, so that any save of it fits in a request.
const MAX_NODES: usize = 200_000;
const MAX_BYTES: usize = 16 << 20;

pub struct Snapshot {
    pub drawing: Drawing,
    pub level: Level,
    /// The markup to save into, or why the file is only for watching.
    pub svg: Result<Svg, String>,
}

impl Snapshot {
    /// The drawing must have been read from `bytes`.
    pub fn new(drawing: Drawing, bytes: &[u8], input: &Input) -> Result<Self> {
        let mut level = level_of(&drawing);
        let nodes: usize = level.paths.iter().map(|path| path.shape.nodes.len()).sum();
        let svg = match svg_page(&drawing) {
            None => Err("Only SVG files can be edited here. Change this one in its own editor, \
                and each save shows here at once."
                .to_owned()),
            Some(_) if input.reshapes() => {
                Err("--scale, --fit, --origin and --smooth change the shapes, \
                so they cannot be written back. Leave those options out to edit."
                    .to_owned())
            }
            Some(_) if nodes + level.markers.len() > MAX_NODES || bytes.len() > MAX_BYTES => {
                Err("It has over 200,000 points or 16 MB, which is too much to edit here."
                    .to_owned())
            }
            Some(page) => Svg::decode(bytes, page),
        };
        match (&svg, input.path.as_deref()) {
            (Ok(svg), _) => svg.annotate(&drawing, &mut level)?,
            (Err(_), Some(filter)) if filter.contains(':') => {
                keep_part(&mut level, &drawing, filter)?
            }
            (Err(_), _) => {}
        }
        Ok(Self { drawing, level, svg })
    }

    pub fn from_svg(bytes: &[u8], input: &Input) -> Result<Self> {
        Self::new(import(bytes, input)?, bytes, input)
    }
}

/// What the importer would read if the file held these bytes.
pub fn import(bytes: &[u8], input: &Input) -> Result<Drawing> {
    Ok(read_as(input.file.as_deref().context("`edit` takes a file")?, bytes, &input.options())?)
}

fn level_of(drawing: &Drawing) -> Level {
    let key_of = |path: &Path| Some(path.number() - 1).filter(|&it| it < drawing.paths().len());
    let paths = drawing.paths().iter().enumerate().map(|(key, path)| LevelPath {
        key,
        origin: Some(key),
        element: path_element(path).map(|element| element.node),
        name: path.name().unwrap_or_default().to_owned(),
        shape: Shape::from_curves(&cubics_of(path), path.is_closed()),
        properties: as_text(path.properties()),
        then: drawing.then_of(path).ok().flatten().and_then(key_of),
        hidden: path.is_hidden(),
        locked: None,
        caution: None,
        is_redrawn: false,
    });
    let markers = points_of(drawing).map(|point| {
        let mut paths: Vec<Key> = drawing.owners(point).filter_map(key_of).collect();
        // One that is too far from the path that it names must still follow that path's name.
        if let (&[], Ok(Some(link))) = (&paths[..], Reserved::Path.find(point.properties()))
            && let Value::Text(name) = link.value()
        {
            paths.extend(drawing.all_named(name).filter_map(key_of));
        }
        let [x, y] = point.position();
        Marker {
            key: point.number() - 1,
            origin: Some(point.number() - 1),
            name: point.name().unwrap_or_default().to_owned(),
            at: quantized((x, y).into()),
            properties: as_text(point.properties()),
            paths,
            was: None,
            locked: None,
        }
    });
    let screen =
        svg_page(drawing).map_or(DEFAULT_SCREEN, |page| (page.size[0], page.size[1]).into());
    Level { paths: paths.collect(), markers: markers.collect(), screen }
}

/// LDtk's levels overlap, so they are watched one at a time.
fn keep_part(level: &mut Level, drawing: &Drawing, filter: &str) -> Result<()> {
    let paths = drawing.select(filter)?;
    let points: HashSet<_> = drawing.points_beside(&paths).iter().map(|it| it.number()).collect();
    let paths: HashSet<_> = paths.iter().map(|it| it.number()).collect();
    level.paths.retain(|path| paths.contains(&(path.key + 1)));
    level.markers.retain(|marker| points.contains(&(marker.key + 1)));
    Ok(())
}

/// Its points, but for the centre of a circle that is a path.
pub fn points_of(drawing: &Drawing) -> impl Iterator<Item = &Point> {
    let circles: HashSet<_> =
        drawing.paths().iter().filter_map(path_element).map(|it| it.node).collect();
    drawing
        .points()
        .iter()
        .filter(move |it| point_element(it).is_none_or(|it| !circles.contains(&it.node)))
}

/// LDtk and Godot write every field, so those of the importer's own that count as absent are left out.
fn as_text(properties: &Properties) -> Vec<Property> {
    let is_absent =
        |name| Reserved::named(name).is_some_and(|it| matches!(it.find(properties), Ok(None)));
    let present = properties.iter().filter(|it| !is_absent(it.name()));
    let texts = present.map(|property| match property.value() {
        Value::Text(text) => Property::new(property.name(), text.clone()),
        other => Property::new(property.name(), other.to_string()),
    });
    texts.collect()
}

pub fn cubics_of(path: &Path) -> Vec<CubicBez> {
    match path.segments::<I16F16>() {
        Ok(segments) => segments.iter().map(to_curve).collect(),
        Err(_) => curves_out_of_range(path),
    }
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
    let rounded = cubics.map(|it| [it.p0, it.p1, it.p2, it.p3].map(quantized));
    rounded.map(|[p0, p1, p2, p3]| CubicBez { p0, p1, p2, p3 }).collect()
}
