//! Questions about a track's shape, from points up to 12 px to either side of it.

use crate::fleet::{self, SPEED, SPRITES};
use crate::report::{self, Row, Sample};
use crate::stopwatch::time_each;
use crate::tracks::TRACK;
use curveride::{I16F16, Route, Vec2};

pub const ROWS: &[Row] = &[
    Row::at_most("nearest-hinted", 3_650, nearest_hinted),
    Row::at_most("nearest", 15_650, nearest),
    Row::at_most("first-crossing", 9_850, first_crossing),
    Row::at_most("curvature", 2_800, curvature),
];

const REACH: I16F16 = I16F16::lit("8");

struct Car {
    position: Vec2<I16F16>,
    /// Its distance along the track a frame ago.
    hint: I16F16,
}

fn cars() -> [Car; SPRITES] {
    let mut random = fastrand::Rng::with_seed(1);
    fleet::spread(TRACK.length(), |hint| {
        let lane = TRACK.placed().lane(I16F16::from_num(random.i32(-12..=12)));
        Car { position: lane.pose(hint + SPEED).position, hint }
    })
}

#[inline(never)]
fn nearest_hinted() -> u32 {
    let cars = cars();
    let find = |car: &Car| TRACK.nearest_within(car.position, car.hint, REACH);
    for car in &cars {
        let found = find(car);
        assert!(found.distance.dist(car.hint + SPEED) < 0.5, "a car is found in the wrong place");
        let Vec2 { x, y } = found.pose.position;
        report::sample(Sample { distance: found.distance, x, y });
    }
    time_each(&cars, find)
}

#[inline(never)]
fn nearest() -> u32 {
    time_each(&cars(), |car| TRACK.nearest(car.position))
}

/// A shot from each car, 32 px down the screen.
#[inline(never)]
fn first_crossing() -> u32 {
    let shots = cars().map(|car| (car.position, car.position + Vec2::from((0, 32))));
    time_each(&shots, |&(from, to)| TRACK.first_crossing(from, to))
}

#[inline(never)]
fn curvature() -> u32 {
    time_each(&cars(), |car| TRACK.curvature(car.hint))
}
