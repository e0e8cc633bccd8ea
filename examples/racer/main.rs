//! A race on the circuit in `circuit.svg`, which gives the road, its width and the grid. Writes `racer.gif`.
//!
//! Three cars keep to their lanes and brake for the corners. A fourth steers freely in glam's vectors, and is timed by its nearest point.

#[path = "../common/mod.rs"]
mod common;

use curveride::{
    Angle, Follower, Key, Lap, Mode, Pose, Profile, Route, TrackBuf, Vec2, marker_keys,
};
use curveride_draw::{Canvas, palette};
use level::{ROAD, road};

curveride_macros::include_level!(
    mod level, "circuit.svg",
    scalar = f32,
    properties = { speed: f32, grip: f32, braking: f32 },
    marker_properties = { width: Option<f32> },
);

const WIDTH: Profile<f32> = Profile::new(marker_keys!(level::road, width)).smooth();
/// How far from the last frame's distance to look. It is more than a car can move, and less than the way round to the crossing.
const REACH: f32 = 16.0;
const BLANK_KEYS: [Key<f32>; 128] = [Key::at_end(0.0); 128];

fn main() -> common::Outcome {
    // A place on the grid gives a car its lane.
    let grid: Vec<_> =
        level::POINTS.iter().filter(|it| it.name == "grid").map(|it| it.position).collect();
    let mut lanes = Vec::new();
    for &place in &grid {
        let lane: TrackBuf<f32, 128> =
            ROAD.parallel::<128>(ROAD.nearest(place).offset())?.bake()?;
        lanes.push((lane, BLANK_KEYS));
    }
    let mut rivals = Vec::new();
    for ((lane, keys), place) in lanes.iter_mut().zip(grid) {
        let speeds = Profile::for_corners(keys, &*lane, road::SPEED, road::GRIP, road::BRAKING)?;
        let mut rival = Follower::new(1.0, Mode::Loop).on(&*lane).paced(speeds)?;
        rival.set_distance(lane.nearest(place).distance);
        rivals.push(rival);
    }

    let mut keys = BLANK_KEYS;
    let speeds = Profile::for_corners(&mut keys, ROAD, road::SPEED, road::GRIP, road::BRAKING)?;
    let (start, mut lap) = (ROAD.nearest(level::points::PLAYER), Lap::new());
    let mut car = Car {
        position: to_glam(level::points::PLAYER),
        facing: to_glam(start.pose.heading.to_vector()),
    };
    lap.update(ROAD, start.distance);

    common::record("racer.gif", &backdrop(), 900, |frame, canvas| {
        for (number, rival) in rivals.iter_mut().enumerate() {
            common::ship(canvas, rival.step().pose, 7.0, palette::accent(number + 1));
        }

        // It chases a point that weaves from kerb to kerb.
        let weave = 0.6 * (frame as f32 / 17.0).sin();
        car.drive(
            to_glam(across(lap.distance::<f32>() + 40.0, weave)),
            speeds.value(ROAD, lap.distance()),
        );
        let pose = car.pose();
        let found = ROAD.nearest_within(pose.position, lap.distance(), REACH);
        lap.update(ROAD, found.distance);

        let is_on_road = found.gap < WIDTH.value(ROAD, found.distance) / 2.0;
        let color = if is_on_road { palette::CYAN } else { palette::RED };
        canvas.polyline([pose.position.into(), found.pose.position.into()], 1.0, color);
        common::ship(canvas, pose, 9.0, color);
        let percent = 100.0 * found.distance / ROAD.length();
        let status = format!("lap {}  {percent:3.0}%  {:+3.0} px", lap.count() + 1, found.offset());
        canvas.text((12.0, 10.0), &status, palette::INK);
    })
}

/// The point at a distance along the road, and a share of its width to the right.
fn across(distance: f32, share: f32) -> Vec2<f32> {
    ROAD.placed().lane(share * WIDTH.value(ROAD, distance)).pose(distance).position
}

fn backdrop() -> Canvas {
    let mut canvas = Canvas::new(640, 400);
    let distances = (0..=600).map(|step| ROAD.length() * step as f32 / 600.0);
    for distance in distances.clone() {
        canvas.dot(across(distance, 0.0).into(), WIDTH.value(ROAD, distance) / 2.0, palette::PANEL);
    }
    for kerb in [-0.5, 0.5] {
        canvas.polyline(distances.clone().map(|it| across(it, kerb).into()), 1.0, palette::FAINT);
    }
    canvas.polyline([-0.5, 0.5].map(|kerb| across(0.0, kerb).into()), 3.0, palette::INK);
    canvas
}

fn to_glam(vector: Vec2<f32>) -> glam::Vec2 {
    mint::Vector2::from(vector).into()
}

/// A car that knows nothing of routes.
struct Car {
    position: glam::Vec2,
    facing: glam::Vec2,
}

impl Car {
    fn drive(&mut self, target: glam::Vec2, speed: f32) {
        const MAX_TURN: f32 = 0.09;
        self.facing = self.facing.rotate_towards(target - self.position, MAX_TURN);
        self.position += self.facing * speed;
    }

    fn pose(&self) -> Pose<f32> {
        let [position, facing] = [self.position, self.facing].map(mint::Vector2::from);
        Pose { position: position.into(), heading: Angle::from_vector(facing) }
    }
}
