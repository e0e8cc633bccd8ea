//! On seeded random levels, a body never passes through a surface, sticks, chatters or gains energy.

use std::fmt::Write;

use curveride::I16F16;
use fastrand::Rng;
use kurbo::{BezPath, ParamCurveNearest, Point, Rect, Shape};

use crate::*;

/// How deep in a solid a body may be, and how much height it may gain for nothing.
const DEPTH: f64 = 0.125;
const GAIN: f64 = 0.125;

/// The level as it is drawn, and the same for kurbo.
struct Level {
    paths: Vec<String>,
    /// The ground and the islands, each clockwise.
    solids: Vec<BezPath>,
    /// Upper floors and ceilings are level lines, each with the sign of the way that it is solid.
    lines: Vec<(Rect, f64)>,
}

fn random_level(rng: &mut Rng, is_plain: bool, is_smooth: bool) -> Level {
    let (mut data, mut x, mut y) = ("M 0 -9000 V 0 h 30".to_owned(), 30, 0);
    let mut tops = Vec::new();
    while x < 1_500 {
        let (width, rise, size) = (rng.i32(20..200), rng.i32(-70..=70), rng.i32(15..70));
        let kind = if is_smooth { 0 } else { rng.u8(..if is_plain { 7 } else { 9 }) };
        let (shape, width, rise) = match kind {
            0 | 1 => (format!("c {0} 0 {0} {rise} {width} {rise}", width / 2), width, rise),
            2 => (format!("l {width} {rise}"), width, rise),
            3 => (format!("v {rise} h {width}"), width, rise),
            4 => (format!("c 0 0 {} {size} {width} {rise}", rng.i32(0..=width)), width, rise),
            5 => (format!("a {size} {size} 0 0 0 {size} -{size} h {width}"), size + width, -size),
            6 => (format!("l 3 -{size} l 2 {size} q {} {rise} {width} 0", width / 2), 5 + width, 0),
            7 => (
                format!(
                    "h 90 a {size} {size} 0 0 0 0 -{0} a {size} {size} 0 0 0 0 {0} h 90",
                    2 * size
                ),
                180,
                0,
            ),
            _ => (format!("h 60 l -40 -{size} h {}", 40 + width), 60 + width, -size),
        };
        write!(data, " {shape}").unwrap();
        (x, y) = (x + width, y + rise);
        tops.push((x, y));
    }
    data += " V -9000";
    let ground = BezPath::from_svg(&format!("{data} h 99 V 9000 H -99 V -9000 Z")).unwrap();
    let mut level = Level { paths: vec![data], solids: vec![ground], lines: Vec::new() };
    for (x, y) in tops.into_iter().filter(|_| !is_plain) {
        let (x, y, size) = (x + rng.i32(-30..30), y - rng.i32(-10..120), rng.i32(5..40));
        let island = match rng.u8(..if is_smooth { 1 } else { 10 }) {
            0 => "M -900 -9000 h 10 v 10 z".to_owned(),
            1 => format!("M {x} {y} h {size} v 30 h -{size} z"),
            2 => format!("M {x} {y} l {size} 20 l -60 9 z"),
            3 => format!(
                "M {x} {y} a {size} {size} 0 0 1 0 {0} a {size} {size} 0 0 1 0 -{0} z",
                2 * size
            ),
            kind @ (4 | 5) => {
                let solid = if kind == 4 { "below" } else { "above" };
                level.paths.push(format!("M {x} {y} h 150 | data-solid='{solid}'"));
                let (x, y) = (f64::from(x), f64::from(y));
                level
                    .lines
                    .push((Rect::new(x, y, x + 150.0, y), if kind == 4 { 1.0 } else { -1.0 }));
                continue;
            }
            _ => continue,
        };
        if !level.paths.contains(&island) {
            level.solids.push(BezPath::from_svg(&island).unwrap());
            level.paths.push(island);
        }
    }
    level
}

impl Level {
    /// A loop winds the other way, so its inside is not solid.
    fn is_solid(&self, at: Point) -> bool {
        self.solids.iter().any(|solid| solid.winding(at) > 0)
    }

    fn buries(&self, at: Point, depth: f64) -> bool {
        let is_deep = |solid: &BezPath| {
            solid.segments().all(|it| it.nearest(at, 1e-6).distance_sq > depth * depth)
        };
        self.solids.iter().any(|solid| solid.winding(at) > 0 && is_deep(solid))
    }

    /// Whether a body at rest here could not be any lower.
    fn holds(&self, at: Point) -> bool {
        let is_on_line = self.lines.iter().any(|(line, _)| line.inflate(0.1, 0.1).contains(at));
        let touches =
            |solid: &&BezPath| solid.segments().any(|it| it.nearest(at, 1e-6).distance_sq < 0.3);
        is_on_line
            || self.solids.iter().filter(touches).count() > 1
            || [-0.5, 0.0, 0.5].iter().all(|&aside| self.is_solid(at + (aside, 0.2)))
    }
}

fn ride(seed: u64) -> usize {
    let rng = &mut Rng::with_seed(seed);
    let is_smooth = seed.is_multiple_of(5);
    let drawn = random_level(rng, seed.is_multiple_of(2), is_smooth);
    let terrain = level(&drawn.paths.iter().map(String::as_str).collect::<Vec<_>>());
    let ground = terrain.ground::<I16F16>();
    let point = |it: curveride::Vec2<I16F16>| Point::new(it.x.to_num(), it.y.to_num());
    let mut flights = 0;
    for run in 0..8 {
        let gravity = I16F16::from_num([0.09, 0.2, 0.5][run % 3]);
        let mut body = Body::new(ground, (rng.i32(10..1_490), -1_500));
        while !body.step(ground, I16F16::ONE, I16F16::ZERO).landed {}
        let height = |body: &Body<I16F16>| {
            let speed = if body.is_riding() {
                body.speed().to_num::<f64>()
            } else {
                point(body.velocity()).to_vec2().length()
            };
            speed * speed / (2.0 * gravity.to_num::<f64>()) - point(body.pose().position).y
        };
        let (mut push, mut lowest, mut still, mut hops) =
            (I16F16::ZERO, f64::INFINITY, 0, Vec::new());
        for frame in 0..400 {
            if frame % 100 == 0 {
                body.set_speed(I16F16::from_num(
                    (rng.f64() - 0.5) * [4.0, 16.0, 64.0][rng.usize(..3)],
                ));
                push = I16F16::from_num([0.0, 0.0, 0.0, 0.1, -0.1][rng.usize(..5)]);
                _ = rng.u8(..3) == 0 && body.jump(I16F16::from_num(rng.f64() * 8.0));
                (lowest, hops) = (height(&body), Vec::new());
            }
            let before = body;
            let events = body.step(ground, gravity, push);
            let (from, at) = (point(before.pose().position), point(body.pose().position));
            let case = || {
                format!(
                    "seed {seed}, run {run}, frame {frame}, push {push}: {before:?} to {body:?} in {:?}",
                    drawn.paths
                )
            };

            // Corners that all but touch a surface are moved onto it, by up to 1/2 px.
            let depth = if drawn.paths.len() > 2 { DEPTH + 0.5 } else { DEPTH };
            assert!(!drawn.buries(at, depth), "buried: {}", case());
            for (line, solid) in &drawn.lines {
                let is_over = |it: Point| (line.x0 + 20.0..line.x1 - 20.0).contains(&it.x);
                let has_passed =
                    (from.y - line.y0) * solid < -0.5 && (at.y - line.y0) * solid > 0.5;
                assert!(
                    !(is_over(from) && is_over(at) && has_passed),
                    "passed through: {}",
                    case()
                );
            }
            if push == 0 {
                lowest = lowest.min(height(&body));
                let rounding = (height(&body) + at.y) / 2_000.0;
                assert!(
                    height(&body) <= lowest + GAIN + rounding,
                    "gained {}: {}",
                    height(&body) - lowest,
                    case()
                );
                still = if from == at { still + 1 } else { 0 };
                assert!(still < 3 || body.is_riding() && drawn.holds(at), "stuck: {}", case());
            }
            if events.took_off {
                flights += 1;
                hops.push(at);
                // A hill has one crest, and is at least 20 px wide.
                let is_again = hops.len() > 2
                    && hops[hops.len() - 3].distance(at) < 10.0
                    && before.speed().abs() > 1;
                assert!(!(is_smooth && is_again), "chattered: {}", case());
            }
        }
    }
    flights
}

#[test]
fn a_body_keeps_to_its_rules_on_random_levels() {
    let flights: usize = (0..30).map(ride).sum();
    assert!(flights > 300, "{flights}");
}
