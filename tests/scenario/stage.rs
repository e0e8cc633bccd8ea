//! `stage`.

use super::probe::{Number, Probe, record};
use super::{stock, timelines};
use core::hint::black_box;
use curveride::stage::{Flight, Launch, Marker, Player, Ship, Stage, StageError, State};
use curveride::{AnyRoute, Checksum, Easing, Leg, Timeline};

const POOL: usize = 4;

record! {
    [] StageError: |it| *it as u8;
    [S: Number] Ship<'_, S, u8, u8>: |it| (
        (it.number, it.pose, it.flight),
        (it.properties, it.rank, it.markers().last().map(|marker| (marker.kind, marker.properties))),
        [it.twin, it.appeared, it.finished, it.diving, it.landed],
    );
}

/// Gives `play` a stage of two flights.
fn with_stage<S: Number>(p: &mut Probe, play: impl FnOnce(&mut Probe, Stage<S, u8, u8>)) {
    let route = AnyRoute::Track(stock::track::<S>(p));
    // A forecast goes through each frame of a lap near the edge of the range, so these stay short in a wild round too.
    let legs = [(); 2].map(|()| {
        let moving = Leg::to_distance(p.scalar(0, 400)).in_frames(p.below(9).into());
        let easing = p.pick([Easing::LINEAR, Easing::SINE_IN_OUT, Easing::BACK_OUT]);
        [moving.eased(easing), Leg::wait(p.below(3).into())]
    });
    let markers = [Marker::new(p.whole(2), 1, 10), Marker::new(p.whole(2).wrapping_add(1), 2, 20)];
    let flights = [0, 1].map(|index: usize| {
        let legs = legs.get(index).unwrap_or(&legs[0]);
        let timeline: Timeline<S> = timelines::timeline(p, legs);
        let flight = Flight::new(route, timeline, index as u8)
            .markers(&markers)
            .ships(p.below(3), p.whole(9));
        let flight = if p.flag() { flight.then(p.count(3)) } else { flight.start(p.whole(9)) };
        match p.below(3) {
            0 => flight.mirror_x(p.scalar(0, 240)),
            1 => flight.mirror_y(p.scalar(0, 160)),
            _ => flight,
        }
    });
    play(p, Stage::new(black_box(&flights)));
}

pub fn round<S: Number>(p: &mut Probe) {
    play::<S>(p, |p, player, _| match p.below(8) {
        0 => player.launch(launch(p)).map(drop),
        _ => Ok(()),
    });
}

pub fn wave_round<S: Number>(p: &mut Probe) {
    play::<S>(p, |p, player, number| match p.below(12) {
        0 => player.launch_wave(Launch::new(p.count(3)).turned(p.angle())),
        1 => {
            player.remove(number);
            Ok(())
        }
        _ => Ok(()),
    });
}

pub fn dive_round<S: Number>(p: &mut Probe) {
    play::<S>(p, |p, player, number| match p.below(12) {
        0 => player.dive(number, p.point(), p.scalar(0, 9), p.scalar(0, 30)),
        1 => player.steer(number, p.point()),
        2 => player.fly(number, Launch::new(p.count(3)).aimed(p.angle())),
        _ => Ok(()),
    });
}

/// Plays a stage, and after each step gives a `command` the number of a ship.
fn play<S: Number>(
    p: &mut Probe,
    command: impl Fn(&mut Probe, &mut Player<S, u8, u8, POOL>, usize) -> Result<(), StageError>,
) {
    with_stage::<S>(p, |p, stage| {
        let mut player = Player::new(stage);
        for _ in 0..30 {
            p.keep(player.step().err());
            p.keep_all(player.ships());
            let number = p.count(5);
            let outcome = command(p, &mut player, number);
            p.keep(outcome.err());
        }
    });
}

pub fn rollback_round<S: Number>(p: &mut Probe) {
    with_stage::<S>(p, |p, stage| {
        let mut player = Player::<_, _, _, POOL>::new(stage);
        let frame = p.whole(40);
        p.keep(player.jump_to(frame).err());
        p.keep_all(player.ships());
        let mut bytes: [u8; State::<POOL>::BYTES] = player.state().to_bytes();
        if let Some(byte) = bytes.get_mut(p.count(400)) {
            *byte = p.bits() as u8;
        }
        if let Ok(state) = black_box(State::from_bytes(&bytes)) {
            p.keep((state.checksum(), player.restore(&state).err()));
            p.keep_all(player.ships());
        }
        p.keep((player.frame(), player.numbers().len(), player.ship(0)));
        player.start(stage);
        p.keep(player.is_over());
    });
}

pub fn forecast_round<S: Number>(p: &mut Probe) {
    with_stage::<S>(p, |p, stage| {
        let (flight, twin) = (p.count(3), p.flag());
        p.keep((stage.fingerprint(), stage.lifetime(flight, twin), stage.peak()));
    });
}

#[inline(never)]
fn launch<S: Number>(p: &mut Probe) -> Launch<S> {
    let launch = Launch::new(p.count(3)).offset(p.point());
    match p.below(6) {
        0 => launch.at(p.point()),
        1 => launch.mirror_x(p.scalar(0, 240)),
        2 => launch.mirror_y(p.scalar(0, 160)),
        3 => launch.aimed(p.angle()),
        4 => launch.turned(p.angle()),
        _ => launch,
    }
}
