//! The four kinds of curve by `t`, and why a sprite would rather move by distance. Writes `sprites.gif`.

mod common;

use curveride::{
    CatmullRom, CubicBezier, Curve, Follower, Hermite, Mode, Path, Pose, QuadBezier, Route,
    TrackBuf, Vec2,
};
use curveride_draw::{Canvas, Color, palette};

const FRAMES: u32 = 140;
const DOTS: usize = 36;

fn main() -> common::Outcome {
    // The first three are the same arch, written in three ways.
    let hermite = Hermite::new((0, 200), (300, -300), (400, 200), (300, 300));
    let cubic = CubicBezier::new((0, 200), (100, 100), (300, 100), (400, 200));
    let catmull_rom = CatmullRom::new((-200, 800), (0, 200), (400, 200), (600, 800));
    let quad = QuadBezier::new((0, 200), (200, 0), (400, 200));

    // Equal steps of t bunch up in this curve's loop. Baked into a track, it is ridden at a steady speed.
    let swoop = CubicBezier::new((0, 290), (680, 40), (-280, 40), (400, 290));
    let baked: TrackBuf<f32, 32> = Path::<f32, 1>::from_segments([swoop.into()])?.bake()?;
    let track = baked.track();
    let mut follower = Follower::new(track.length() / FRAMES as f32, Mode::Once);

    common::record("sprites.gif", &backdrop(), FRAMES, |frame, canvas| {
        let t = (frame + 1) as f32 / FRAMES as f32;
        ride_by_t(cell(canvas, 0, 0), &hermite, t, palette::CYAN);
        ride_by_t(cell(canvas, 1, 0), &cubic, t, palette::VIOLET);
        ride_by_t(cell(canvas, 0, 1), &catmull_rom, t, palette::PINK);
        ride_by_t(cell(canvas, 1, 1), &quad, t, palette::YELLOW);
        ride_by_t(cell(canvas, 0, 2), &swoop, t, palette::ORANGE);

        let dots = track.poses(DOTS).map(|pose| pose.position);
        draw(cell(canvas, 1, 2), dots, follower.step(track).pose, palette::GREEN);
    })
}

fn ride_by_t(canvas: &mut Canvas, curve: &impl Curve<Scalar = f32>, t: f32, color: Color) {
    let pose = Pose { position: curve.position(t), heading: curve.heading(t) };
    draw(canvas, curve.points(DOTS), pose, color);
}

fn draw(canvas: &mut Canvas, dots: impl Iterator<Item = Vec2<f32>>, ship: Pose<f32>, color: Color) {
    dots.for_each(|dot| canvas.dot(dot.into(), 1.7, palette::fade(color, 0.7)));
    common::ship(canvas, ship, 12.0, color);
}

/// Points the view at one cell of a grid.
fn cell(canvas: &mut Canvas, column: u8, row: u8) -> &mut Canvas {
    canvas.set_view(0.75, (32.0 + 356.0 * f32::from(column), -30.0 + 140.0 * f32::from(row)));
    canvas
}

fn backdrop() -> Canvas {
    let mut canvas = Canvas::new(720, 496);
    // The last row is one panel, taller and two cells wide.
    cell(&mut canvas, 0, 2).rectangle((-32.0, 50.7), (906.7, 317.3), palette::PANEL);
    for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        cell(&mut canvas, column, row).rectangle((-32.0, 50.7), (432.0, 226.7), palette::PANEL);
    }
    let titles = [
        ["Hermite", "CubicBezier"],
        ["CatmullRom", "QuadBezier"],
        ["by t: fast, slow, fast", "by distance: a steady speed"],
    ];
    for (titles, row) in titles.into_iter().zip(0..) {
        for (title, column) in titles.into_iter().zip(0..) {
            cell(&mut canvas, column, row).text((-18.0, 62.0), title, palette::INK);
        }
    }
    canvas
}
