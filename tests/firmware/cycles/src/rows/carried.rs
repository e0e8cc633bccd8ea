//! Sprites that hold their route and carry their piece, on every kind of route.

use super::follow::{self, Poses};
use crate::fleet::{self, FRAMES, SPRITES};
use crate::report::{self, Row, Sample};
use crate::tracks::TRACK;
use core::hint::black_box;
use curveride::{Angle, AnyRoute, Chain, I16F16, Mode, OnRoute, Placed, Pose, Route, Vec2};

pub const ROWS: &[Row] = &[
    Row::at_most("step-carried", 153, bare),
    Row::at_most("carried-mirrored", 180, || on_view(&mirrored(), unmirrored)),
    Row::at_most("carried-reversed", 180, || on_view(&TRACK.placed().reverse(), unreversed)),
    Row::at_most("carried-turned", 200, || on_view(&turned(), unturned)),
    Row::at_most("carried-scaled", 220, scaled::<5>),
    Row::new("carried-shrunk", scaled::<3>),
    Row::at_most("carried-lane", 270, lane),
    Row::at_most("carried-chain", 200, chain),
    Row::at_most("carried-mixed", 220, mixed),
    Row::at_most("carried-markers", 270, markers),
    Row::new("carried-repeat", repeat),
];

type View = Placed<'static, I16F16>;
pub type Ships<'a, R> = [OnRoute<&'a R>; SPRITES];

const AXIS: i32 = 120;
const CENTRE: (i32, i32) = (120, 80);
const TURN: Angle = Angle::from_bits(5_000);

pub fn mirrored() -> View {
    TRACK.placed().mirror_x_int(AXIS)
}

pub fn turned() -> View {
    TRACK.placed().rotate(TURN, CENTRE)
}

// Each of these takes a view's sample back to the track, where the host can measure its error.

fn unmirrored(sample: Sample) -> Sample {
    Sample { x: I16F16::from_num(2 * AXIS) - sample.x, ..sample }
}

fn unreversed(sample: Sample) -> Sample {
    Sample { distance: TRACK.length() - sample.distance, ..sample }
}

pub fn unturned(sample: Sample) -> Sample {
    let centre = Vec2::from(CENTRE);
    let Vec2 { x, y } = (Vec2::new(sample.x, sample.y) - centre).rotate(-TURN) + centre;
    Sample { x, y, ..sample }
}

#[inline(never)]
fn frame<R: Route<Scalar = I16F16>>(ships: &mut Ships<R>, poses: &mut Poses) {
    for (ship, pose) in ships.iter_mut().zip(poses) {
        *pose = ship.step().pose;
    }
}

/// The mean cycles of `frame` for sprites that take the `routes` in turn.
pub fn time_ships<'a, R: Route<Scalar = I16F16>>(
    routes: &'a [R],
    frame: fn(&mut Ships<'a, R>, &mut Poses),
    on_track: impl Fn(&R, Sample) -> Sample,
) -> u32 {
    report::bytes(TRACK.bytes(), size_of::<OnRoute<&R>>());
    let ship_at = |route, distance| follow::follower_at(route, distance).on(route);
    // Filled in place, since the stack has no room for a second copy.
    let mut ships: Ships<R> = [ship_at(&routes[0], I16F16::ZERO); SPRITES];
    let starts = fleet::spread(routes[0].length(), |it| it);
    for ((ship, distance), route) in ships.iter_mut().zip(starts).zip(routes.iter().cycle()) {
        *ship = ship_at(route, distance);
    }
    let sample = |ship: &OnRoute<&R>, pose: &_| {
        on_track(ship.route(), follow::sample(&ship.follower(), pose))
    };
    fleet::time_frames(FRAMES, &mut ships, Pose::default(), frame, sample)
}

fn on_view(view: &View, on_track: fn(Sample) -> Sample) -> u32 {
    time_ships(core::slice::from_ref(view), frame, |_, sample| on_track(sample))
}

fn bare() -> u32 {
    time_ships(core::slice::from_ref(&TRACK), frame, |_, sample| sample)
}

/// Scaled to so many quarters of its size.
fn scaled<const QUARTERS: i32>() -> u32 {
    let view = TRACK.placed().scale(I16F16::from_num(QUARTERS) / 4, (0, 0));
    on_view(&view.expect("the scale is in range"), |Sample { distance, x, y }| {
        let [distance, x, y] = [distance, x, y].map(|part| part * 4 / QUARTERS);
        Sample { distance, x, y }
    })
}

fn lane() -> u32 {
    const OFFSET: I16F16 = I16F16::lit("8");
    // The true lane is not known here, so this holds each sprite to its offset from the track.
    on_view(&TRACK.placed().lane(OFFSET), |sample| {
        let centre = TRACK.pose(sample.distance).position;
        let offset = (Vec2::new(sample.x, sample.y) - centre).length();
        assert!(offset.dist(OFFSET) < 0.125, "a sprite has left its lane");
        Sample { x: centre.x, y: centre.y, ..sample }
    })
}

/// The route cut in three.
pub fn thirds() -> [View; 3] {
    let cut = |thirds: i32| TRACK.length() * thirds / 3;
    [0, 1, 2].map(|part| TRACK.placed().slice(cut(part), cut(part + 1)))
}

fn chain() -> u32 {
    time_ships(&[Chain::new(&thirds()).expect("the parts meet")], frame, |_, sample| sample)
}

fn mixed() -> u32 {
    let parts = thirds();
    let chain = Chain::new(&parts).expect("the parts meet");
    let routes: [AnyRoute<_>; 4] = [TRACK.into(), mirrored().into(), turned().into(), chain.into()];
    time_ships(&routes, frame, |route, sample| match route {
        AnyRoute::Placed(view) if *view == mirrored() => unmirrored(sample),
        AnyRoute::Placed(_) => unturned(sample),
        _ => sample,
    })
}

fn markers() -> u32 {
    static FIRE_AT: [I16F16; 3] = [I16F16::lit("100"), I16F16::lit("250"), I16F16::lit("480")];

    #[inline(never)]
    fn frame<R: Route<Scalar = I16F16>>(ships: &mut Ships<R>, poses: &mut Poses) {
        for (ship, pose) in ships.iter_mut().zip(poses) {
            let step = ship.step();
            *pose = step.pose;
            ship.markers(step, &FIRE_AT).for_each(|marker| _ = black_box(marker));
        }
    }

    time_ships(core::slice::from_ref(&TRACK), frame, |_, sample| sample)
}

/// On a later lap of `Repeat`, which on this closed route is where the first was.
fn repeat() -> u32 {
    fn later_lap<R: Route<Scalar = I16F16>>(ship: &mut OnRoute<&R>) {
        ship.set_mode(Mode::Repeat);
        ship.advance(ship.route().length());
    }

    let mut ships: Ships<_> = [follow::follower_at(TRACK, I16F16::ZERO).on(&TRACK); SPRITES];
    for (ship, distance) in ships.iter_mut().zip(fleet::spread(TRACK.length(), |it| it)) {
        ship.seek(distance);
        later_lap(ship);
    }
    let sample = |ship: &OnRoute<_>, pose: &_| follow::sample(&ship.follower(), pose);
    fleet::time_frames(FRAMES, &mut ships, Pose::default(), frame, sample)
}
