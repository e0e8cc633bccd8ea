//! The quick ways to step give the plain way's bits. `advance` takes no shortcut, so it is the measure.

use curveride::{
    Angle, AnyRoute, BakeOptions, CubicBezier, Follower, I16F16, Mode, OnRoute, Pose, Route,
    Segment,
};
use fastrand::Rng;

use crate::common::routes::{MODES, TestRoute, posts};
use crate::common::{DELTA, Number, baked_with};

on_every_route!(
    a_step_equals_an_advance,
    any_route_is_ridden_as_its_own_kind,
    steps_agree_on_and_beside_every_waypoint,
    steps_agree_when_rocking_over_an_end,
);
in_both_scalars!(
    steps_agree_on_every_raw_distance_of_a_curve,
    steps_agree_on_views_of_any_size,
    it_has_every_call_of_a_follower
);

/// One follower three times: stepped, advanced, and holding its route.
struct Trio<S: Number, R: TestRoute<S>> {
    stepped: Follower<S>,
    advanced: Follower<S>,
    carried: OnRoute<R>,
}

impl<S: Number, R: TestRoute<S>> Trio<S, R> {
    fn new(follower: Follower<S>, route: R) -> Self {
        Self { stepped: follower, advanced: follower, carried: follower.on(route) }
    }

    fn change(&mut self, change: impl Fn(&mut Follower<S>)) {
        change(&mut self.stepped);
        change(&mut self.advanced);
        self.carried.with(|follower, _| change(follower));
    }

    /// Unlike `change`, this leaves the carried piece in place.
    fn set_speed(&mut self, speed: S) {
        self.stepped.set_speed(speed);
        self.advanced.set_speed(speed);
        self.carried.set_speed(speed);
    }

    fn step(&mut self) {
        let (route, before) = (*self.carried.route(), self.advanced);
        let plain = self.advanced.advance(route, before.speed());
        // A view's markers are on its track, so these need not be its posts.
        let markers = posts(route);
        let passed: Vec<_> = plain.markers(route, &markers).take(20).collect();
        let waypoints = checked_waypoints(before, route);
        for (step, after) in [
            (self.stepped.step(route), self.stepped),
            (self.carried.step(), self.carried.follower()),
        ] {
            assert_eq!((step, after), (plain, self.advanced), "{before:?} on {route:?}");
            let reported: Vec<_> = step.waypoints(route).take(20).collect();
            assert_eq!(reported, waypoints, "{before:?} on {route:?}");
            assert!(self.carried.markers(step, &markers).take(20).eq(passed.clone()));
        }
        assert_eq!(self.carried.pose(), plain.pose);
    }
}

/// The waypoints of a follower's next move. In a mode that can finish, it checks that none on the way is missed.
fn checked_waypoints<S: Number>(mut ship: Follower<S>, route: impl TestRoute<S>) -> Vec<usize> {
    let (from, mut passed) = (ship.distance(), Vec::new());
    let step = ship.advance(route, ship.speed());
    passed.extend(step.waypoints(route).take(20));
    let [low, high] =
        [from.f64().min(ship.distance().f64()), from.f64().max(ship.distance().f64())];
    let posts = posts(route);
    let between =
        (0..posts.len()).filter(|&number| low < posts[number].f64() && posts[number].f64() < high);
    if matches!(ship.mode(), Mode::Once | Mode::Extend) && passed.len() < 20 {
        between.for_each(|number| assert!(passed.contains(&number), "{ship:?} on {route:?}"));
    }
    passed
}

fn a_step_equals_an_advance<S: Number>(route: impl TestRoute<S>) {
    let (mut rng, length) = (Rng::with_seed(1), route.length().f64());
    let speed = |rng: &mut Rng| {
        let share = (rng.f64() - 0.3) * length;
        S::of(rng.choice([share / 30.0, share / 30.0, share * 2.0, 2.5, -5.0, 0.0]).unwrap())
    };
    for mode in MODES {
        let follower = Follower::new(speed(&mut rng), mode).delayed(speed(&mut rng));
        let mut trio = Trio::new(follower, route);
        for _ in 0..300 {
            let (other, mode) = (speed(&mut rng), rng.choice(MODES).unwrap());
            match rng.u8(..100) {
                0..5 => trio.set_speed(other),
                5 => trio.change(Follower::turn_round),
                6 => trio.change(|ship| ship.set_distance(other)),
                7 => trio.change(|ship| ship.set_mode(mode)),
                8 => trio.change(|ship| _ = ship.step_to(route, other)),
                _ => trio.step(),
            }
        }
    }
}

fn any_route_is_ridden_as_its_own_kind<S: Number>(
    route: impl TestRoute<S> + Into<AnyRoute<'static, S>>,
) {
    let any: AnyRoute<S> = route.into();
    assert_eq!(
        (any.fingerprint(), any.bounds(), posts(any)),
        (route.fingerprint(), route.bounds(), posts(route))
    );
    for mode in MODES {
        let mut plain = Follower::new(S::of(route.length().f64() / 37.3), mode);
        let (mut stepped, mut carried) = (plain, plain.on(any));
        for _ in 0..90 {
            let expected = plain.advance(route, plain.speed());
            assert_eq!([stepped.step(any), carried.step()], [expected; 2], "{plain:?} on {any:?}");
        }
    }
}

fn steps_agree_on_and_beside_every_waypoint<S: Number>(route: impl TestRoute<S>) {
    for (post, mode) in posts(route).into_iter().zip(MODES.into_iter().cycle()) {
        for (way, is_turned) in [(1.0, false), (-1.0, false), (1.0, true)] {
            // Two steps bring the piece in, and the small ones then cross the margin kept for an `f32`.
            let mut trio = Trio::new(Follower::new(S::of(way), mode), route);
            let start = S::of(post.f64() - if is_turned { -3.0 } else { 3.0 * way });
            trio.change(|ship| ship.set_distance(start));
            if is_turned {
                trio.change(Follower::turn_round);
            }
            let nudges =
                [65_536, 65_536, 65_336, 71, 1, 1, 60, 60, 5, 1, 1, 1, 1, 5, 120, 1, 1, 99];
            for raw in nudges {
                trio.set_speed(S::of(way * f64::from(raw) * DELTA));
                trio.step();
            }
        }
    }
}

fn steps_agree_when_rocking_over_an_end<S: Number>(route: impl TestRoute<S>) {
    for (mode, start) in
        MODES.into_iter().flat_map(|mode| [(mode, S::ZERO), (mode, route.length())])
    {
        for (way, is_turned) in [(1, false), (-1, false), (1, true), (-1, true)] {
            let mut trio = Trio::new(Follower::new(S::ZERO, mode), route);
            trio.change(|ship| ship.set_distance(start));
            if is_turned {
                trio.change(Follower::turn_round);
            }
            for speed in [1, 1, 1, -1, -1, -1, 1, 1, -2, 0, -1, -1, 2, 0, 1, 1, -3, 3] {
                trio.set_speed(S::from_int(way * speed));
                trio.step();
            }
        }
    }
}

/// The joints between a curve's pieces are not public, so this lands everywhere on a small one.
fn steps_agree_on_every_raw_distance_of_a_curve<S: Number>() {
    let at = |x: f64, y: f64| (S::of(x), S::of(y));
    let hook = CubicBezier::new(at(0.0, 0.0), at(0.5, 0.0), at(0.5, 0.4), at(0.1, 0.3));
    let segments = [hook.into(), Segment::line(at(0.1, 0.3), at(0.1, 0.2))];
    let baked = baked_with::<S>(segments, BakeOptions::new().tolerance(S::of(0.01)));
    assert!(baked.track().piece_count() > 2);
    let view = baked.track().placed();
    for speed in [DELTA, -DELTA].map(S::of) {
        there_and_back(baked.track(), speed);
        there_and_back(view.reverse(), speed);
    }
    let turned = view.rotate(Angle::from_bits(999), (0, 0));
    there_and_back(turned.scale(S::of(0.3), (0, 0)).unwrap().lane(S::of(0.1)), S::of(DELTA));
}

fn there_and_back<S: Number>(route: impl TestRoute<S>, speed: S) {
    let mut plain = Follower::new(speed, Mode::PingPong);
    let (mut stepped, mut carried) = (plain, plain.on(route));
    for _ in 0..(2.0 * route.length().f64() / DELTA) as u32 + 2 {
        let expected = plain.advance(route, speed);
        assert_eq!([stepped.step(route), carried.step()], [expected; 2], "{plain:?}");
    }
}

#[test]
fn stepping_all_equals_stepping_each() {
    let views = crate::common::routes::views::<I16F16>();
    let ships = views.iter().zip(MODES.into_iter().cycle());
    let mut together: Vec<_> =
        ships.map(|(view, mode)| Follower::new(I16F16::of(3.7), mode).on(view)).collect();
    let (mut apart, mut poses) = (together.clone(), vec![Pose::default(); views.len() - 1]);
    for _ in 0..50 {
        OnRoute::step_all(&mut together, &mut poses);
        assert!(apart.iter_mut().zip(&poses).all(|(ship, pose)| ship.step().pose == *pose));
    }
    assert_eq!(together[poses.len()].follower().distance(), 0, "it has no pose to fill");
}

/// Tiny, huge, in wide lanes and at the edge of the range, where less and less of a view can be folded into a piece.
fn steps_agree_on_views_of_any_size<S: Number>() {
    let (tracks, mut rng) = (crate::common::routes::tracks::<S>(), Rng::with_seed(4));
    for _ in 0..400 {
        let mut view = rng.choice(tracks).unwrap().placed();
        for _ in 0..4 {
            let size = 2_f64.powf(rng.f64() * 22.0 - 7.0);
            let share = S::of(view.length().f64() * rng.f64());
            view = match rng.u8(..7) {
                0 => view.scale(S::of(size / 100.0), (0, 0)).unwrap_or(view),
                1 => view.rotate(
                    Angle::from_bits(rng.u16(..) & rng.choice([0xffff, 0xc000]).unwrap()),
                    (0, 0),
                ),
                2 => view.lane(S::of(size / 8.0 * rng.choice([1.0, -1.0]).unwrap())),
                3 => view.offset((rng.choice([32_000, 100]).unwrap(), -50)),
                4 => view.slice(share, S::of(view.length().f64() * rng.f64())),
                5 => view.mirror_x(S::of(size / 4.0)),
                _ => view.reverse(),
            };
        }
        let speed = S::of(view.length().f64() / (20.0 + 40.0 * rng.f64()));
        let mut trio = Trio::new(Follower::new(speed, rng.choice(MODES).unwrap()), view);
        (0..100).for_each(|_| trio.step());
    }
}

fn it_has_every_call_of_a_follower<S: Number>() {
    let route = crate::common::routes::swoop::<S>().placed().mirror_x(S::of(9.0));
    let mut plain = Follower::new(S::of(2.5), Mode::Once).delayed_int(4);
    let mut ship = plain.on(route);
    let [near, far] = [30.0, 170.0].map(S::of);
    assert!(ship.is_waiting());
    assert_eq!(ship.skip(9), plain.skip(route, 9));
    assert_eq!(ship.step_to(near), plain.step_to(route, near));
    assert_eq!(ship.seek(near), plain.seek(route, near));
    let step = ship.advance(far);
    assert_eq!(step, plain.advance(route, far));
    assert!(ship.waypoints(step).eq([1, 2]));
    ship.turn_round();
    ship.set_mode(Mode::Loop);
    ship.set_distance(far);
    ship.set_speed(near);
    ship.step();
    assert_eq!((ship.distance(), ship.speed(), ship.mode()), (S::of(140.0), near, Mode::Loop));
    assert_eq!((ship.is_returning(), ship.is_waiting(), ship.is_finished()), (true, false, false));
}
