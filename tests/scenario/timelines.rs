//! `Timeline`, `Leg` and `Playback`.

use super::probe::{Number, Probe};
use super::{bake, easing, followers, placed, steering, stock};
use core::hint::black_box;
use curveride::{Checksum, Leg, Route, Timeline};

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    play(p, track);
}

pub fn view_round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    let view = placed::view(p, track);
    play(p, black_box(&view));
}

pub fn event_round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    let (legs, markers) = ([leg(p), leg(p), leg(p)], steering::markers::<S>(p));
    let timeline = timeline(p, &legs);
    for _ in 0..8 {
        let from = p.whole(300);
        let to = from.wrapping_add(p.whole(60));
        p.keep((timeline.leg(track, from), timeline.distance(track, from)));
        p.keep_all(timeline.waypoints(track, from, to));
        p.keep_all(timeline.markers(track, black_box(&markers), from, to));
    }
}

pub fn playback_round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    let (legs, markers) = ([leg(p), leg(p), leg(p)], steering::markers::<S>(p));
    let mut playback = black_box(timeline(p, &legs).on(track));
    playback.set_frame(p.whole(200));
    for _ in 0..24 {
        p.keep(playback.step());
        p.keep_all(playback.markers(black_box(&markers)));
    }
    p.keep_all(playback.waypoints());
    p.keep((playback.pose(), playback.distance(), playback.leg()));
    p.keep((playback.frame(), playback.is_finished(), playback.checksum()));
}

/// A timeline of some of these legs.
#[inline(never)]
pub fn timeline<'a, S: Number>(p: &mut Probe, legs: &'a [Leg<S>]) -> Timeline<'a, S> {
    let timeline = Timeline::new(legs.get(..p.count(8)).unwrap_or(legs), followers::mode(p));
    let timeline = timeline.intro(p.count(4) / 2);
    if p.flag() { timeline.laps(p.whole(4)) } else { timeline }
}

#[inline(never)]
fn leg<S: Number>(p: &mut Probe) -> Leg<S> {
    let leg = match p.below(4) {
        0 => Leg::to_waypoint(p.count(5)),
        1 => Leg::to_distance(p.scalar(-20, 400)),
        2 => Leg::to_end(),
        _ => Leg::wait(p.whole(20)),
    };
    let leg = if p.flag() { leg.in_frames(p.whole(90)) } else { leg.at_speed(p.scalar(0, 12)) };
    let leg = if p.below(4) == 0 { leg.backing_up() } else { leg };
    if p.flag() { leg.eased(easing::easing(p)) } else { leg }
}

#[inline(never)]
fn play<S: Number>(p: &mut Probe, route: impl Route<Scalar = S> + Copy) {
    let legs = [leg(p), leg(p), leg(p), leg(p)];
    let timeline = black_box(timeline(p, &legs));
    p.keep(timeline.duration(route));
    for _ in 0..12 {
        let frame = p.whole(600);
        p.keep((timeline.pose(route, frame), timeline.distance(route, frame)));
    }
}
