//! Endless hills: asking, drawing, riding and extending them.

use crate::report::Row;
use crate::stopwatch::{time, time_each};
use curveride::terrain::{BridgeKind, Ground, GroundBuf, GroundRider, Landing, Ride, Surface};
use curveride::{CubicBezier, I16F16, Vec2};

pub const ROWS: &[Row] = &[
    Row::at_most("ground-at", 1_500, || mean(|hills| time_places(hills, at))),
    Row::new("ground-height", || mean(|hills| time_places(hills, height))),
    Row::at_most("ground-columns-240", 27_600, || over_rounds(time_columns).max().unwrap_or(0)),
    Row::at_most("ground-push", 69_200, || time_pushes(BridgeKind::Curvature)),
    Row::new("ground-push-slope", || time_pushes(BridgeKind::Slope)),
    Row::at_most("ground-ride", 3_600, || mean(time_ride)),
    Row::new("ground-land", || mean(|hills| time_places(hills, fly))),
];

type Hills = GroundBuf<I16F16, 16>;

const ROUNDS: u32 = 32;
/// How much ground is kept behind the last hill, in pixels.
const KEPT: i32 = 480;

/// A hill 160 to 280 px wide, after a gap of 40 to 80.
fn next_hill(hills: &Hills, random: &mut fastrand::Rng) -> CubicBezier<I16F16> {
    let (x, y) = hills.ground().end().map_or((0, 0), |end| end.pixel());
    let (x, width) = (x + random.i32(40..=80), random.i32(160..=280));
    let mut at = |from: i32, to: i32, rise: i32| {
        (x + width * random.i32(from..=to) / 100, y + random.i32(-rise..=rise))
    };
    CubicBezier::new(at(0, 0, 15), at(25, 40, 50), at(60, 75, 50), at(100, 100, 30))
}

#[inline(never)]
fn push(hills: &mut Hills, kind: BridgeKind<I16F16>, hill: CubicBezier<I16F16>) {
    hills.drop_before(hill.from.x - I16F16::from_num(KEPT));
    hills.push_bridged(kind, hill).expect("the ring has room, and a hill is gentle");
}

/// The dearest of all the pushes.
fn time_pushes(kind: BridgeKind<I16F16>) -> u32 {
    let (mut hills, mut random) = (Hills::new(), fastrand::Rng::with_seed(1));
    let pushes = (0..ROUNDS).map(|_| {
        let hill = next_hill(&hills, &mut random);
        time(|| push(&mut hills, kind, hill))
    });
    pushes.max().unwrap_or(0)
}

/// Measures the ring after each new hill, once it is long enough.
fn over_rounds(measure: impl Fn(&Hills) -> u32) -> impl Iterator<Item = u32> {
    let (mut hills, mut random) = (Hills::new(), fastrand::Rng::with_seed(1));
    (0..ROUNDS + 3).filter_map(move |round| {
        let hill = next_hill(&hills, &mut random);
        push(&mut hills, BridgeKind::Curvature, hill);
        (round >= 3).then(|| measure(&hills))
    })
}

fn mean(measure: impl Fn(&Hills) -> u32) -> u32 {
    over_rounds(measure).sum::<u32>().div_ceil(ROUNDS)
}

/// The point of the surface that is `back` pixels before the end.
fn behind(hills: &Hills, back: i32) -> Vec2<I16F16> {
    let x = hills.ground().end().expect("there are hills").x - I16F16::from_num(back);
    hills.ground().at(x).expect("that much ground is kept").position
}

fn time_places<T>(hills: &Hills, ask: fn(&Ground<I16F16>, &Vec2<I16F16>) -> T) -> u32 {
    let places: [_; 32] = core::array::from_fn(|index| behind(hills, 7 + 13 * index as i32));
    let ground = hills.ground();
    time_each(&places, |place| ask(&ground, place))
}

#[inline(never)]
fn at(ground: &Ground<I16F16>, place: &Vec2<I16F16>) -> Option<Surface<I16F16>> {
    ground.at(place.x)
}

#[inline(never)]
fn height(ground: &Ground<I16F16>, place: &Vec2<I16F16>) -> Option<I16F16> {
    ground.height(place.x)
}

/// One frame of a flight, 12 px up.
#[inline(never)]
fn fly(ground: &Ground<I16F16>, place: &Vec2<I16F16>) -> Option<Landing<I16F16>> {
    ground.land(*place + Vec2::from((0, -12)), *place + Vec2::from((4, -11)))
}

#[inline(never)]
fn ride(rider: &mut GroundRider, ground: Ground<I16F16>, speed: I16F16) -> Option<Ride<I16F16>> {
    rider.advance(ground, speed)
}

fn time_ride(hills: &Hills) -> u32 {
    let mut rider =
        GroundRider::new(hills.ground(), behind(hills, 400).x).expect("it is on ground");
    time_each(&[I16F16::from_num(11); 32], |&speed| ride(&mut rider, hills.ground(), speed))
}

#[inline(never)]
fn columns(hills: &Hills, left: I16F16, tops: &mut [i16; 240]) {
    let top = |height: I16F16| (height.to_bits() >> 16) as i16;
    hills.ground().columns(left, I16F16::ONE).write(tops, |height| height.map_or(i16::MAX, top));
}

/// A screen with a bridge in it.
fn time_columns(hills: &Hills) -> u32 {
    let (left, mut tops) = (behind(hills, 380).x, [0; 240]);
    time(|| columns(hills, left, &mut tops))
}
