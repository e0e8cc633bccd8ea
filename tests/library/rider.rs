//! Standing on a moving platform.

use crate::common::{Number, baked, vec2};
use curveride::{Arc, Follower, Mode, Rider, Vec2};

in_both_scalars!(
    a_passenger_never_shifts_against_its_platform,
    a_jump_across_the_whole_range_is_told
);

fn a_passenger_never_shifts_against_its_platform<S: Number>() {
    // About the origin, so that rounding meets both signs.
    let wheel = baked::<S>(Arc::circle((0, 0), S::of(37.3)));
    for (speed, standing) in [(0.13, 0.0), (0.5, 0.5), (-1.7, -3.25), (9.1, 7.875)] {
        let mut platform = Follower::new(S::of(speed), Mode::Loop);
        let start = platform.pose(&*wheel).position;
        let (mut rider, mut player) =
            (Rider::new(start), vec2::<S>((37.0 + standing, standing - 8.0)));
        let on_screen = |player: Vec2<S>, platform: Vec2<S>| {
            (player.pixel().0 - platform.pixel().0, player.pixel().1 - platform.pixel().1)
        };
        let offset = on_screen(player, start);
        for _ in 0..10_000 {
            let position = platform.step(&*wheel).pose.position;
            player += rider.carry(position).into();
            assert_eq!(on_screen(player, position), offset);
        }
    }
}

fn a_jump_across_the_whole_range_is_told<S: Number>() {
    let mut rider = Rider::new(vec2::<S>((-32_767.0, 32_767.0)));
    assert_eq!(rider.carry(vec2::<S>((32_767.0, -32_767.0))), (65_534, -65_534));
    assert_eq!(rider.carry(vec2::<S>((32_767.25, -32_767.5))), (0, 0));
}
