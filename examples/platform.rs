//! A platform waits at both ends of its rail, and a player rides it without shifting. Writes `platform.gif`.

mod common;

use curveride::{Easing, Leg, Mode, Path, Rider, Spline, SplineKind, Timeline, TrackBuf, Vec2};
use curveride_draw::{Canvas, Color, palette};

const SHUTTLE: Timeline<f32> = Timeline::new(
    &[
        Leg::wait(40),
        Leg::to_end().in_frames(130).eased(Easing::SINE_IN_OUT),
        Leg::wait(40),
        Leg::to_waypoint(0).in_frames(130).eased(Easing::SINE_IN_OUT),
    ],
    Mode::Loop,
);

fn main() -> common::Outcome {
    let posts = [(38, 80), (75, 80), (85, 35), (122, 35)];
    let path = Path::<f32, 8>::from_segments(Spline::new(SplineKind::Rounded(16.0), &posts))?;
    let rail: TrackBuf<f32, 32> = path.bake()?;

    // One of the game's pixels is four of the picture's, so a shift would be plain to see.
    let mut backdrop = Canvas::new(640, 400);
    backdrop.set_view(4.0, (0.0, 0.0));
    common::trace(&mut backdrop, &rail, 2.0, palette::FAINT);
    block(&mut backdrop, (0, 78), (24, 22), palette::PANEL);
    block(&mut backdrop, (136, 33), (24, 67), palette::PANEL);

    let mut rider = Rider::new(SHUTTLE.pose(&rail, 0).position);
    // The player's own position need not be a whole pixel.
    let mut feet = Vec2::new(41.4, 78.0);

    common::record("platform.gif", &backdrop, SHUTTLE.duration(&rail), |frame, canvas| {
        let platform = SHUTTLE.pose(&rail, frame).position;
        feet += rider.carry(platform).into();

        let (x, y) = platform.pixel();
        block(canvas, (x - 13, y - 2), (26, 4), palette::ORANGE);
        let (x, y) = feet.pixel();
        block(canvas, (x - 3, y - 10), (6, 10), palette::CYAN);
        block(canvas, (x, y - 8), (2, 2), palette::BACKGROUND);
    })
}

/// Fills whole pixels of the game.
fn block(canvas: &mut Canvas, (x, y): (i32, i32), (width, height): (i32, i32), color: Color) {
    canvas.rectangle((x as f32, y as f32), ((x + width) as f32, (y + height) as f32), color);
}
