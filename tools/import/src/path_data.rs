//! SVG path data, as in `M 0 0 C 10 0 20 10 20 20`.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Vec2};
use svgtypes::{PathParser, PathSegment};

use crate::diagnostic::{Result, quoted};
use crate::findings::Findings;
use crate::label::Label;
use crate::limits::MAX_SEGMENTS;
use crate::outline::{Edge, EllipseArc, Outline, rotation};
use crate::source::Source;

pub(crate) const CUT_SHORT: &str = "the path data is cut short here";

/// Reads an input that is nothing but path data. A fault before its first segment is an error.
pub(crate) fn read(source: &Source) -> Result<Findings> {
    let (outlines, fault) = parse(&source.text);
    let mut findings = Findings::default();
    if let Some(Fault { offset, cause }) = fault {
        if outlines.is_empty() {
            return Err(source.says_at(offset, format!("bad path data: {cause}")));
        }
        findings.warn(|| source.says_at(offset, format!("{CUT_SHORT}: {cause}")));
    }
    for outline in outlines {
        findings.add(Label { place: source.whole.clone(), ..Label::default() }, outline)?;
    }
    Ok(findings)
}

/// Where and why the data stopped making sense. As in a browser, what came before it stands.
pub(crate) struct Fault {
    /// In bytes from the start of the data.
    pub offset: usize,
    pub cause: String,
}

/// One outline a subpath. It gives up one segment past the limit, which the caller then reports.
pub(crate) fn parse(data: &str) -> (Vec<Outline>, Option<Fault>) {
    let mut pen = Pen { done: Vec::new(), outline: Outline::new(Point::ZERO), segments: 0 };
    let mut fault = None;
    let mut previous = None;
    for command in PathParser::from(data) {
        match command {
            Ok(_) if pen.segments > MAX_SEGMENTS => break,
            Ok(command) => pen.draw(command, previous.replace(command)),
            Err(error) => fault = Some(describe(data, &error, previous.is_none())),
        }
    }
    pen.lift(Point::ZERO);
    (pen.done, fault)
}

fn describe(data: &str, error: &svgtypes::Error, at_first_command: bool) -> Fault {
    use svgtypes::Error::{InvalidNumber, UnexpectedData};
    // svgtypes counts characters, from 1.
    let offset = match *error {
        InvalidNumber(at) | UnexpectedData(at) => data.char_indices().nth(at.saturating_sub(1)),
        _ => None,
    };
    let offset = offset.map_or(data.len(), |(offset, _)| offset);
    let found = quoted(&data[offset..].chars().take(12).collect::<String>());
    let cause = match error {
        _ if offset == data.len() => "the last command lacks a number".to_owned(),
        InvalidNumber(_) => format!("expected a number, found {found}"),
        _ if at_first_command => format!("expected `M` to start the path, found {found}"),
        _ => format!("expected a command or an arc's flag, found {found}"),
    };
    Fault { offset, cause }
}

struct Pen {
    done: Vec<Outline>,
    outline: Outline,
    segments: usize,
}

impl Pen {
    fn lift(&mut self, to: Point) {
        let mut outline = std::mem::replace(&mut self.outline, Outline::new(to));
        if !outline.edges.is_empty() {
            outline.edges.shrink_to_fit();
            self.done.push(outline);
        }
    }

    /// The last control point mirrored in the pen, if the previous command was of the same degree.
    fn mirrored_control(&self, cubic: bool, previous: Option<PathSegment>) -> Point {
        let at = self.outline.end();
        let letter = previous.map(|command| command.command().to_ascii_uppercase());
        match (cubic, letter, self.outline.edges.last()) {
            (true, Some(b'C' | b'S'), Some(&Edge::Cubic(_, control, _)))
            | (false, Some(b'Q' | b'T'), Some(&Edge::Quad(control, _))) => at + (at - control),
            _ => at,
        }
    }

    fn draw(&mut self, command: PathSegment, previous: Option<PathSegment>) {
        let at = self.outline.end();
        let origin = if command.is_abs() { Point::ZERO } else { at };
        let point = |x, y| origin + Vec2::new(x, y);
        let edge = match command {
            PathSegment::MoveTo { x, y, .. } => return self.lift(point(x, y)),
            PathSegment::ClosePath { .. } => {
                self.outline.closed = true;
                return self.lift(self.outline.start);
            }
            PathSegment::LineTo { x, y, .. } => Edge::Line(point(x, y)),
            PathSegment::HorizontalLineTo { x, .. } => Edge::Line(Point::new(origin.x + x, at.y)),
            PathSegment::VerticalLineTo { y, .. } => Edge::Line(Point::new(at.x, origin.y + y)),
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                Edge::Cubic(point(x1, y1), point(x2, y2), point(x, y))
            }
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                Edge::Cubic(self.mirrored_control(true, previous), point(x2, y2), point(x, y))
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => Edge::Quad(point(x1, y1), point(x, y)),
            PathSegment::SmoothQuadratic { x, y, .. } => {
                Edge::Quad(self.mirrored_control(false, previous), point(x, y))
            }
            PathSegment::EllipticalArc {
                rx, ry, x_axis_rotation, large_arc, sweep, x, y, ..
            } => arc(at, point(x, y), Vec2::new(rx, ry), x_axis_rotation, large_arc, sweep),
        };
        self.outline.edges.push(edge);
        self.segments += 1;
    }
}

/// SVG's arc between two points (SVG 1.1, appendix F.6), worked out on the unit circle.
fn arc(from: Point, to: Point, radii: Vec2, degrees: f64, large: bool, clockwise: bool) -> Edge {
    let (rx, ry) = (radii.x.abs(), radii.y.abs());
    let unturned = rotation(-degrees.to_radians()) * ((to - from) / 2.0).to_point();
    let half_chord = Vec2::new(unturned.x / rx, unturned.y / ry);
    let reach = libm::hypot(half_chord.x, half_chord.y);
    if !reach.is_normal() {
        // A radius of 0, or both ends in one place.
        return Edge::Line(to);
    }
    // Radii that cannot span the chord grow until they do.
    let (growth, sine) = if reach > 1.0 { (reach, 1.0) } else { (1.0, reach) };
    let along = half_chord / reach;
    let side = if large == clockwise { -1.0 } else { 1.0 };
    let radius = -along * sine - along.turn_90() * (side * (1.0 - sine * sine).sqrt());
    let tangent = if clockwise { radius.turn_90() } else { -radius.turn_90() };
    let small_sweep = 2.0 * libm::asin(sine);
    let to_user =
        rotation(degrees.to_radians()) * Affine::scale_non_uniform(rx * growth, ry * growth);
    let arc = EllipseArc {
        radius: (to_user * radius.to_point()).to_vec2(),
        tangent: (to_user * tangent.to_point()).to_vec2(),
        sweep: if large { TAU - small_sweep } else { small_sweep },
    };
    Edge::Arc(Box::new(arc), to)
}
