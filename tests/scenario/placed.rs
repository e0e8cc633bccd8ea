//! Placed views.

use super::bake;
use super::probe::{Number, Probe, record};
use core::hint::black_box;
use curveride::{PlaceError, Placed, Track};

record! {
    [] PlaceError: |it| *it as u8;
}

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let mut view = bake::track(p, &mut buffer).placed();
    for _ in 0..4 {
        let changed = change(p, black_box(view));
        p.keep(changed.err());
        view = changed.unwrap_or(view);
        let distance = p.scalar(0, 300);
        p.keep((view.length(), view.pose(distance)));
        bake::read(p, view);
    }
}

/// A view for another area to use.
pub fn view<'a, S: Number>(p: &mut Probe, track: Track<'a, S>) -> Placed<'a, S> {
    let view = change(p, track.placed()).and_then(|view| change(p, view));
    black_box(view.unwrap_or(track.placed()))
}

#[inline(never)]
fn change<'a, S: Number>(p: &mut Probe, view: Placed<'a, S>) -> Result<Placed<'a, S>, PlaceError> {
    match p.below(8) {
        0 => Ok(view.offset(p.point())),
        1 => Ok(view.mirror_x(p.scalar(0, 240))),
        2 => Ok(view.mirror_y(p.scalar(0, 160))),
        3 => Ok(view.rotate(p.angle(), p.point())),
        4 => Ok(view.reverse()),
        5 => Ok(view.lane(p.scalar(-16, 16))),
        6 => view.scale(p.scalar(0, 4), p.point()),
        _ => view.stretch(p.point(), p.point()),
    }
}
