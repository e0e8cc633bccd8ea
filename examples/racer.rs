//! Three cars keep to lanes while a fourth steers freely, and is timed by its nearest point. Writes `racer.gif`.

mod common;

use curveride::{Angle, Follower, Lap, Mode, Path, Pose, Route, Spline, SplineKind, TrackBuf};
use curveride_draw::{Canvas, palette};

const LANES: [f32; 3] = [-13.0, 0.0, 13.0];
const ROAD_WIDTH: f32 = 44.0;
/// How far from the last frame's distance to look. It is more than a car can move, and less than the way round to the crossing.
const REACH: f32 = 16.0;

fn main() -> common::Outcome {
    let posts = [
        (60, 200),
        (150, 70),
        (320, 200),
        (480, 335),
        (585, 210),
        (490, 85),
        (320, 200),
        (160, 330),
    ];
    let path =
        Path::<f32, 8>::from_segments(Spline::new(SplineKind::Centripetal, &posts).closed())?;
    let baked: TrackBuf<f32, 64> = path.bake()?;
    let road = baked.track();
    let lane = |offset| road.placed().lane(offset);

    let mut backdrop = Canvas::new(640, 400);
    common::trace(&mut backdrop, road, ROAD_WIDTH, palette::PANEL);
    let kerbs = [lane(-ROAD_WIDTH / 2.0), lane(ROAD_WIDTH / 2.0)];
    for kerb in kerbs {
        common::trace(&mut backdrop, kerb, 1.0, palette::FAINT);
    }
    backdrop.polyline(kerbs.map(|kerb| kerb.pose(0.0).position.into()), 3.0, palette::INK);

    let mut rivals = [0.0, 20.0, 40.0].map(|delay| Follower::new(4.0, Mode::Loop).delayed(delay));
    let mut car = road.pose(0.0);
    let mut lap = Lap::new();

    common::record("racer.gif", &backdrop, 760, |frame, canvas| {
        for (number, (rival, offset)) in rivals.iter_mut().zip(LANES).enumerate() {
            // It brakes for the bend ahead.
            let bend = road.curvature(road.wrap(rival.distance() + 20.0)).abs();
            rival.set_speed(4.6 - 90.0 * bend);
            common::ship(canvas, rival.step(lane(offset)).pose, 7.0, palette::accent(number + 1));
        }

        // The free car knows nothing of distance: it chases a point that weaves from kerb to kerb.
        let weave = 30.0 * (frame as f32 / 17.0).sin();
        car = steer(car, lane(weave).pose(road.wrap(lap.distance::<f32>() + 50.0)));

        let found = road.nearest_within(car.position, lap.distance(), REACH);
        lap.update(road, found.distance);

        let is_on_road = found.gap < ROAD_WIDTH / 2.0;
        let color = if is_on_road { palette::CYAN } else { palette::RED };
        canvas.polyline([car.position.into(), found.pose.position.into()], 1.0, color);
        canvas.dot(found.pose.position.into(), 2.5, color);
        common::ship(canvas, car, 9.0, color);
        let percent = 100.0 * found.distance / road.length();
        let status = format!(
            "lap {}  {percent:3.0}%  {:2.0} px {:?}",
            lap.count() + 1,
            found.gap,
            found.side
        );
        canvas.text((12.0, 10.0), &status, palette::INK);
    })
}

/// One frame of driving toward a target, with a limit on the turn.
fn steer(car: Pose<f32>, target: Pose<f32>) -> Pose<f32> {
    const SPEED: f32 = 4.2;
    const MAX_TURN: Angle = Angle::from_degrees_int(5);
    let heading = car.heading.toward(Angle::from_vector(target.position - car.position), MAX_TURN);
    Pose { position: car.position + heading.to_vector() * SPEED, heading }
}
