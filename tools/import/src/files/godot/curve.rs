//! `Curve2D` resources, and the points of a `Line2D`.

use kurbo::{Point, Vec2};

use super::syntax::{self, Section};
use crate::diagnostic::Result;
use crate::outline::{Edge, Outline};
use crate::source::Source;

/// A `Curve2D` stores each point as its two handles, in and out, and then its position.
pub(super) fn outline(resource: &Section<'_>) -> Result<Outline> {
    let data = resource.properties.get("_data");
    let Some(points) = data.map(|data| data.entry("points")).transpose()?.flatten() else {
        return Ok(Outline::new(Point::ZERO));
    };
    let numbers = points.numbers("Vector2Array", syntax::Value::number)?;
    let (knots, []) = numbers.as_chunks::<6>() else {
        let count = numbers.len();
        return Err(points.says(format!("a Curve2D has 6 numbers a point, but here are {count}")));
    };
    let position = |knot: &[f64; 6]| Point::new(knot[4], knot[5]);
    let edges = knots.iter().zip(knots.iter().skip(1)).map(|(from, to)| {
        let (leaving, arriving) = (Vec2::new(from[2], from[3]), Vec2::new(to[0], to[1]));
        if leaving == Vec2::ZERO && arriving == Vec2::ZERO {
            Edge::Line(position(to))
        } else {
            Edge::Cubic(position(from) + leaving, position(to) + arriving, position(to))
        }
    });
    let start = knots.first().map(position).unwrap_or_default();
    Ok(Outline { start, edges: edges.collect(), closed: false })
}

/// `None` if they are of another type, as a script's own `points` may be.
pub(super) fn line_points(node: &Section<'_>) -> Option<Outline> {
    let points = node.properties.get("points");
    let points =
        points.filter(|it| it.call().is_some_and(|(kind, _)| kind.ends_with("Vector2Array")))?;
    let numbers = points.numbers("Vector2Array", syntax::Value::any_real).ok()?;
    let points = numbers.as_chunks::<2>().0.iter().map(|&[x, y]| Point::new(x, y));
    Some(Outline::polyline(points, false))
}

/// The curve of a `.tres` file.
pub(super) fn of_file(source: &Source) -> Result<Outline> {
    let sections = syntax::parse(source)?;
    match sections.iter().find(|section| section.tag == "resource") {
        Some(resource) if sections[0].is_type("Curve2D") => outline(resource),
        _ => Err(source.line_of(sections[0].offset).says("this is not a Curve2D resource")),
    }
}
