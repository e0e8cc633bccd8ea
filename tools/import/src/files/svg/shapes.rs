//! The outlines of `path` and the basic shapes, which start and turn as SVG 2 lays down.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Point, Vec2};
use svgtypes::NumberListParser;

use super::attributes::{Attributes, Syntax};
use super::elements::tag;
use super::units::Axis;
use crate::files::xml::OwnAttributes;
use crate::limits::POINTS_TO_REFUSE;
use crate::outline::{Edge, EllipseArc, Outline};
use crate::path_data;

pub(super) fn outlines(shape: &mut Attributes<'_, '_>) -> Vec<Outline> {
    let outline = match tag(shape.node) {
        "path" => return path(shape),
        "line" => {
            Some(Outline::polyline([shape.point("x1", "y1"), shape.point("x2", "y2")], false))
        }
        "polyline" => Some(Outline::polyline(points(shape), false)),
        "polygon" => Some(Outline::polyline(points(shape), true)),
        "rect" => rect(shape),
        "circle" => shape.length("r", Axis::Diagonal).and_then(|r| ellipse(shape, Vec2::new(r, r))),
        "ellipse" => {
            let radii = radii(shape);
            ellipse(shape, radii)
        }
        _ => None,
    };
    outline.into_iter().collect()
}

fn path(shape: &mut Attributes<'_, '_>) -> Vec<Outline> {
    let parsed = shape.parsed("d", |text, syntax| match syntax {
        _ if text == "none" => Some((Vec::new(), None)),
        // Unlike the attribute, CSS is dropped whole if it has a fault.
        Syntax::Css => Some(path_data::parse(&css_path_data(text)?)).filter(|it| it.1.is_none()),
        Syntax::Attribute => Some(path_data::parse(text)),
    });
    let (outlines, fault) = parsed.unwrap_or_default();
    if let Some(fault) = fault {
        let data = shape.node.own("d").unwrap_or_default();
        let offset = fault.offset + data.len() - data.trim_start().len();
        shape.warn_within("d", offset, format!("{}: {}", path_data::CUT_SHORT, fault.cause));
    }
    outlines
}

/// The inside of `path("...")`. A backslash lets a string go on to the next line.
fn css_path_data(text: &str) -> Option<String> {
    let string = text.strip_prefix("path(")?.strip_suffix(')')?.trim();
    Some(string.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?.replace("\\\n", ""))
}

fn points(shape: &mut Attributes<'_, '_>) -> Vec<Point> {
    let mut numbers = NumberListParser::from(shape.node.own("points").unwrap_or("").trim());
    let mut points = Vec::new();
    while points.len() < POINTS_TO_REFUSE {
        match numbers.next().map(|x| (x, numbers.next())) {
            None => break,
            Some((Ok(x), Some(Ok(y)))) => points.push(Point::new(x, y)),
            Some(_) => {
                let number = points.len() + 1;
                shape.warn("points", format!("cut short: point {number} is not two numbers"));
                break;
            }
        }
    }
    points
}

/// Either radius stands in for the other.
fn radii(shape: &mut Attributes<'_, '_>) -> Vec2 {
    let (x, y) = (shape.length("rx", Axis::X), shape.length("ry", Axis::Y));
    Vec2::new(x.or(y).unwrap_or(0.0), y.or(x).unwrap_or(0.0))
}

fn quarter_arc(radius: Vec2, tangent: Vec2, end: Point) -> Edge {
    Edge::Arc(Box::new(EllipseArc { radius, tangent, sweep: FRAC_PI_2 }), end)
}

fn ellipse(shape: &mut Attributes<'_, '_>, radii: Vec2) -> Option<Outline> {
    let centre = shape.point("cx", "cy");
    let (right, down) = (Vec2::new(radii.x, 0.0), Vec2::new(0.0, radii.y));
    let quarters = [(right, down), (down, -right), (-right, -down), (-down, right)];
    let edges = quarters.map(|(from, to)| quarter_arc(from, to, centre + to)).into();
    (radii.x > 0.0 && radii.y > 0.0).then_some(Outline {
        start: centre + right,
        edges,
        closed: true,
    })
}

fn rect(shape: &mut Attributes<'_, '_>) -> Option<Outline> {
    let corner = shape.point("x", "y");
    let width = shape.length("width", Axis::X).filter(|&width| width > 0.0)?;
    let height = shape.length("height", Axis::Y).filter(|&height| height > 0.0)?;
    let at = |x, y| corner + Vec2::new(x, y);
    let radii = radii(shape);
    let (rx, ry) = (radii.x.min(width / 2.0), radii.y.min(height / 2.0));
    if rx == 0.0 || ry == 0.0 {
        let corners = [corner, at(width, 0.0), at(width, height), at(0.0, height)];
        return Some(Outline::polyline(corners, true));
    }
    let (right, down) = (Vec2::new(rx, 0.0), Vec2::new(0.0, ry));
    let mut outline = Outline { closed: true, ..Outline::new(at(rx, 0.0)) };
    for (side_end, radius, tangent, arc_end) in [
        (at(width - rx, 0.0), -down, right, at(width, ry)),
        (at(width, height - ry), right, down, at(width - rx, height)),
        (at(rx, height), down, -right, at(0.0, height - ry)),
        (at(0.0, ry), -right, -down, at(rx, 0.0)),
    ] {
        if side_end != outline.end() {
            outline.edges.push(Edge::Line(side_end));
        }
        outline.edges.push(quarter_arc(radius, tangent, arc_end));
    }
    Some(outline)
}
