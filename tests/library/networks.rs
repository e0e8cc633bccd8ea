//! Networks and travellers, against a walk of one pixel at a time.

use curveride::{
    Angle, Branch, Follower, I16F16, Key, Mode, Network, Placed, Pose, Profile, RouteError,
    Traveller,
};
use fastrand::Rng;

use crate::common::Number;
use crate::common::routes::lines;

in_both_scalars!(
    a_traveller_is_a_slow_walk,
    a_dead_end_finishes_once,
    at_a_dead_end_it_goes_on_as_its_follower_would,
    a_ping_pong_comes_back_to_the_junction,
    a_repeat_meets_junctions_on_its_first_lap_alone,
    turning_back_tells_a_marker_on_the_junction_once,
    it_waits_at_a_junction_until_a_way_is_chosen,
    a_fork_tells_what_was_passed_on_the_way,
    each_marker_is_told_once_at_any_speed,
    one_way_roads_are_kept_to_both_ways,
    each_route_has_its_own_speeds,
    a_fingerprint_covers_routes_and_junctions,
    a_delay_is_spent_before_any_junction,
    a_ring_with_no_length_cannot_hold_a_step,
    gaps_are_found,
);

/// A square of 4 with sides that run either way, and a spur from its corner to a dead end.
const ROADS: [[(i32, i32); 2]; 5] =
    [[(0, 0), (4, 0)], [(4, 0), (4, 4)], [(0, 4), (4, 4)], [(0, 4), (0, 0)], [(7, 0), (4, 0)]];
const JUNCTIONS: [&[Branch]; 4] = [
    &[Branch::end_of(0), Branch::start_of(1), Branch::end_of(4)],
    &[Branch::end_of(1), Branch::end_of(2)],
    &[Branch::start_of(2), Branch::start_of(3)],
    &[Branch::end_of(3), Branch::start_of(0)],
];

const MODES: [Mode; 5] = [Mode::Once, Mode::Extend, Mode::Loop, Mode::Repeat, Mode::PingPong];

type Map<S> = Network<'static, Placed<'static, S>>;

fn map<S: Number>() -> Map<S> {
    Network::new(ROADS.map(|road| lines(&road)).to_vec().leak(), &JUNCTIONS).unwrap()
}

fn train<S: Number>(speed: i32) -> Traveller<S> {
    Traveller { route: 0, follower: Follower::new(S::from_int(speed), Mode::Once) }
}

/// A traveller in whole pixels.
struct Walker {
    road: usize,
    at: i32,
    /// 1 if it faces its road's end, or -1.
    facing: i32,
    choices: Rng,
}

impl Walker {
    fn length(&self) -> i32 {
        if self.road == 4 { 3 } else { 4 }
    }

    /// Gives whether it met a dead end.
    fn walk(&mut self, speed: i32) -> bool {
        for _ in 0..speed.abs() {
            let way = speed.signum() * self.facing;
            self.at = (self.at + way).clamp(0, self.length());
            if self.at == if way > 0 { self.length() } else { 0 } {
                let end =
                    if way > 0 { Branch::end_of(self.road) } else { Branch::start_of(self.road) };
                let Some(junction) = JUNCTIONS.iter().find(|it| it.contains(&end)) else {
                    return true;
                };
                let next = junction[self.choices.usize(..junction.len())];
                self.road = next.route();
                self.at = if next.is_start() { 0 } else { self.length() };
                self.facing = if next.is_start() { speed.signum() } else { -speed.signum() };
            }
        }
        false
    }

    fn pose<S: Number>(&self) -> Pose<S> {
        let [(x, y), (to_x, to_y)] = ROADS[self.road];
        let (right, down) = ((to_x - x).signum(), (to_y - y).signum());
        let way = (right * self.facing, down * self.facing);
        let quarters = [(1, 0), (0, 1), (-1, 0), (0, -1)].iter().position(|&it| it == way).unwrap();
        Pose {
            position: (x + right * self.at, y + down * self.at).into(),
            heading: Angle::from_bits((quarters as u16) << 14),
        }
    }
}

fn a_traveller_is_a_slow_walk<S: Number>() {
    let (map, mut rng, mut choices) = (map::<S>(), Rng::with_seed(1), Rng::with_seed(2));
    let (mut train, mut walker) =
        (train::<S>(0), Walker { road: 0, at: 0, facing: 1, choices: choices.clone() });
    for _ in 0..5_000 {
        // A walker that stands on an end and leaves by it would spend a pixel there, so neither backs up from one.
        let is_on_end = walker.at == 0 || walker.at == walker.length();
        let inward = if walker.at == 0 { walker.facing } else { -walker.facing };
        let size = if rng.bool() { rng.i32(0..3) } else { rng.i32(0..20) };
        let speed = size * if is_on_end { inward } else { rng.choice([1, -1]).unwrap() };
        let choose = |fork: curveride::Fork<S>| {
            let branches = JUNCTIONS[fork.junction];
            assert!(fork.ways().eq(branches.iter().copied().filter(|&it| it != fork.from)));
            Some(branches[choices.usize(..branches.len())])
        };
        let before = train;
        let step = if rng.bool() {
            train.follower.set_speed(S::from_int(speed));
            train.step(map, choose)
        } else {
            train.advance(map, S::from_int(speed), choose)
        };
        let finished = walker.walk(speed);
        assert_eq!(
            (train.route, step.pose, step.finished),
            (walker.road, walker.pose(), finished),
            "{speed} from {before:?}"
        );
        assert_eq!(
            (train.pose(map), Traveller::from_bytes(train.to_bytes())),
            (step.pose, Ok(train))
        );
    }
}

fn a_dead_end_finishes_once<S: Number>() {
    let (map, mut train) = (map::<S>(), train::<S>(5));
    let steps = [(); 3].map(|()| train.step(map, |fork| fork.ways().last()));
    assert_eq!(steps.map(|it| it.pose.position.pixel()), [(5, 0), (7, 0), (7, 0)]);
    assert_eq!(
        steps.map(|it| (it.finished, it.leftover.f64())),
        [(false, 0.0), (true, 3.0), (true, 0.0)]
    );

    assert_eq!(train.waiting_at(map), None);

    let mut lost = Traveller { route: 5, ..train };
    assert!(lost.step(map, |_| None).finished);
    assert_eq!(lost.pose(map), Pose::default());
}

fn at_a_dead_end_it_goes_on_as_its_follower_would<S: Number>() {
    let roads =
        [[(0, 0), (4, 0)], [(4, 0), (4, 3)], [(7, 0), (4, 0)]].map(|road| lines::<S>(&road));
    let junction = [Branch::end_of(0), Branch::start_of(1), Branch::end_of(2)];
    let (junctions, markers) = ([&junction[..]], [0, 1, 3].map(S::from_int));
    let map = Network::new(&roads, &junctions).unwrap();
    for mode in [Mode::Once, Mode::Extend, Mode::Loop, Mode::Repeat] {
        for (way, speed) in junction[1..].iter().flat_map(|&way| (1..12).map(move |it| (way, it))) {
            let (road, mut told) = (roads[way.route()], [vec![], vec![]]);
            let mut train =
                Traveller { route: 0, follower: Follower::new(S::from_int(speed), mode) };
            // It waits on the spur's first end for as long as the train takes to get there.
            let mut alone = train.follower.delayed_int(4);
            if !way.is_start() {
                alone.turn_round();
                alone.set_distance(S::of(3.0));
            }
            for frame in 1..20 {
                let (step, wanted) = (train.step(map, |_| Some(way)), alone.step(road));
                if frame * speed > 4 {
                    assert_eq!((train.route, train.follower), (way.route(), alone));
                    assert_eq!((step.pose, step.finished), (wanted.pose, wanted.finished));
                    assert_eq!((step.leftover, train.waiting_at(map)), (wanted.leftover, None));
                }
                if train.route != 0 {
                    told[0].extend(step.markers(road, &markers));
                    told[1].extend(wanted.markers(road, &markers));
                }
            }
            // A loop that is put on its end may not have passed the marker there, and the train has.
            if !way.is_start() && told[1][0] != 2 {
                told[1].insert(0, 2);
            }
            assert_eq!(told[0], told[1], "{mode:?} by {way:?} at {speed}");
        }
    }
}

fn a_ping_pong_comes_back_to_the_junction<S: Number>() {
    // A line from x = 0 to 7 with a junction at 4, whose second road runs either way.
    for (road, way) in
        [([(4, 0), (7, 0)], Branch::start_of(1)), ([(7, 0), (4, 0)], Branch::end_of(1))]
    {
        let (roads, junction) =
            ([lines::<S>(&[(0, 0), (4, 0)]), lines(&road)], [Branch::end_of(0), way]);
        let (junctions, markers) = ([&junction[..]], [0, 3].map(S::from_int));
        let map = Network::new(&roads, &junctions).unwrap();
        for speed in 1..30 {
            let follower = Follower::new(S::from_int(speed), Mode::PingPong);
            let (mut train, mut told) = (Traveller { route: 0, follower }, Vec::new());
            let mut tell = |road: usize, step: curveride::Step<S>| {
                let x = |marker: usize| roads[road].pose(markers[marker]).position.pixel().0;
                told.extend(step.markers(roads[road], &markers).map(x));
            };
            for frame in 1..=42 {
                let step = train.step(map, |fork| {
                    tell(fork.from.route(), fork.step);
                    fork.ways().next()
                });
                tell(train.route, step);
                let x = 7 - (frame * speed % 14 - 7).abs();
                assert_eq!((step.pose.position, step.finished), ((x, 0).into(), false));
            }
            assert_eq!(told, [0, 3, 4, 7, 4, 3].repeat(3 * speed as usize), "{way:?} at {speed}");
        }
    }
}

fn a_repeat_meets_junctions_on_its_first_lap_alone<S: Number>() {
    let (map, mut train) = (map::<S>(), train::<S>(0));
    train.follower.set_mode(Mode::Repeat);
    let mut advance = |distance: i32| {
        let step = train.advance(map, S::from_int(distance), |fork| {
            Some(if distance > 0 { Branch::end_of(4) } else { Branch::end_of(0) })
                .filter(|_| fork.junction == 0)
        });
        (train.route, step.pose.position.pixel().0)
    };
    assert_eq!([14, -3, -9].map(&mut advance), [(4, 14), (4, 11), (0, 2)]);
}

fn turning_back_tells_a_marker_on_the_junction_once<S: Number>() {
    let (map, mut train, mut told) = (map::<S>(), train::<S>(3), Vec::new());
    let (road, markers) = (map.routes()[0], [0, 4].map(S::from_int));
    for _ in 0..3 {
        let step = train.step(map, |fork| {
            told.extend(fork.step.markers(road, &markers));
            Some(fork.from)
        });
        told.extend(step.markers(road, &markers));
    }
    assert_eq!(told, [0, 1, 0]);
}

fn it_waits_at_a_junction_until_a_way_is_chosen<S: Number>() {
    for mode in MODES {
        waits_at_a_junction::<S>(mode);
    }
}

fn waits_at_a_junction<S: Number>(mode: Mode) {
    let (map, mut train) = (map::<S>(), train::<S>(3));
    train.follower.set_mode(mode);
    let choices = [None, None, Some(Branch::start_of(2)), None, Some(Branch::start_of(1))];
    let steps = choices.map(|choice| (train.step(map, |_| choice), train.waiting_at(map)));
    assert_eq!(steps.map(|it| it.1), [None, Some(0), Some(0), Some(0), None]);
    let steps = steps.map(|it| it.0);
    assert_eq!(steps.map(|it| it.pose.position.pixel()), [(3, 0), (4, 0), (4, 0), (4, 0), (4, 3)]);
    assert_eq!(steps.map(|it| it.finished), [false, true, true, true, false]);
    assert_eq!(steps.map(|it| it.leftover.f64()), [0.0, 2.0, 0.0, 0.0, 0.0]);
    assert_eq!(train.follower.mode(), mode);
}

fn a_fork_tells_what_was_passed_on_the_way<S: Number>() {
    let (map, mut passed) = (map::<S>(), Vec::new());
    let step = train::<S>(13).step(map, |fork| {
        let road = fork.from.route();
        passed.push((fork.junction, road, fork.step.waypoints(map.routes()[road]).collect()));
        fork.ways().next()
    });
    assert_eq!(passed, [(0, 0, vec![1]), (1, 1, vec![0, 1]), (2, 2, vec![1, 0])]);
    assert!(step.markers(map.routes()[3], &[S::ONE, S::of(2.0)]).eq([0]));
}

fn each_marker_is_told_once_at_any_speed<S: Number>() {
    let (map, markers) = (map::<S>(), [0, 1, 4].map(S::from_int));
    for speed in 1..10 {
        let (mut train, mut told, mut is_green) = (train::<S>(speed), Vec::new(), false);
        let mut tell = |road: usize, step: curveride::Step<S>| {
            told.extend(step.markers(map.routes()[road], &markers).map(|marker| (road, marker)));
        };
        for _ in 0..20 {
            // Every other signal is red, and the third junction's always is.
            let step = train.step(map, |fork| {
                tell(fork.from.route(), fork.step);
                is_green = !is_green;
                fork.ways().next().filter(|_| is_green && fork.junction < 2)
            });
            tell(train.route, step);
        }
        assert_eq!(told, [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 2), (2, 1), (2, 0)]);
    }
}

fn one_way_roads_are_kept_to_both_ways<S: Number>() {
    let (map, mut offered) = (map::<S>(), Vec::new());
    let mut train = train::<S>(0);
    for distance in [5, -2] {
        train.advance(map, S::from_int(distance), |fork| {
            offered.push(fork.onward().collect::<Vec<_>>());
            fork.onward().next()
        });
    }
    assert_eq!(offered, [vec![Branch::start_of(1)], vec![Branch::end_of(0), Branch::end_of(4)]]);
    assert_eq!(train.pose(map).position, (3, 0).into());
}

fn each_route_has_its_own_speeds<S: Number>() {
    let (map, mut train) = (map::<S>(), train::<S>(9));
    let keys = [2, 1].map(|speed| [Key::at_waypoint(0, S::from_int(speed))]);
    let speeds = keys.each_ref().map(|keys| Profile::new(keys));
    let steps = [(); 7].map(|()| train.step_at(map, &speeds, |fork| fork.ways().next()));
    assert_eq!(
        steps.map(|it| it.pose.position.pixel()),
        [(2, 0), (4, 0), (4, 1), (4, 2), (4, 3), (4, 4), (3, 4)]
    );
}

fn a_fingerprint_covers_routes_and_junctions<S: Number>() {
    let (map, mut swapped) = (map::<S>(), map::<S>().routes().to_vec());
    swapped.swap(0, 1);
    let print = |routes, junctions| Network::new(routes, junctions).unwrap().fingerprint();
    assert_eq!(map.fingerprint(), self::map::<f32>().fingerprint());
    assert_ne!(map.fingerprint(), print(map.routes(), &JUNCTIONS[..3]));
    assert_ne!(map.fingerprint(), print(&swapped, &JUNCTIONS));
}

fn a_delay_is_spent_before_any_junction<S: Number>() {
    let (map, mut train) = (map::<S>(), train::<S>(-3));
    train.follower = train.follower.delayed_int(6);
    let steps = [(); 3].map(|()| train.step(map, |fork| fork.ways().next()));
    assert_eq!(
        steps.map(|it| (it.pose.position.pixel(), it.finished)),
        [((0, 0), false), ((0, 0), false), ((0, 3), false)]
    );
    assert_eq!(
        (steps[2].pose.heading, train.follower.speed()),
        (-Angle::QUARTER_TURN, S::of(-3.0))
    );
}

fn a_ring_with_no_length_cannot_hold_a_step<S: Number>() {
    let (dot, junction) = ([lines::<S>(&[(5, 5)])], [Branch::start_of(0), Branch::end_of(0)]);
    let junctions = [&junction[..]];
    let step =
        train::<S>(1).step(Network::new(&dot, &junctions).unwrap(), |fork| fork.ways().next());
    assert_eq!(step.pose.position, (5, 5).into());
}

fn gaps_are_found<S: Number>() {
    let map = map::<S>();
    assert_eq!(map.check_gaps(S::ZERO), Ok(()));
    assert_eq!(
        [Branch::start_of(3), Branch::start_of(4)].map(|it| map.junction_at(it)),
        [Some(2), None]
    );
    let junctions = [JUNCTIONS[0], &[Branch::start_of(0), Branch::start_of(4)]];
    let tunnel = Network::new(map.routes(), &junctions).unwrap();
    assert_eq!(tunnel.check_gaps(S::of(6.9)), Err(RouteError::JunctionGap { junction: 1 }));
    assert_eq!(tunnel.check_gaps(S::of(7.0)), Ok(()));
}

#[test]
fn a_network_that_cannot_be_names_the_junction_at_fault() {
    let routes = map::<I16F16>().routes();
    assert_eq!(Network::new(&routes[..0], &[]).err(), Some(RouteError::Empty));
    let (missing, repeated) =
        (RouteError::NoSuchRoute { junction: 1 }, RouteError::RepeatedBranch { junction: 1 });
    for (second, error) in [
        (&[][..], missing),
        (&[Branch::end_of(1), Branch::start_of(5)], missing),
        (&[Branch::end_of(1), Branch::end_of(1)], repeated),
        (&[Branch::end_of(1), Branch::end_of(4)], repeated),
    ] {
        assert_eq!(Network::new(routes, &[JUNCTIONS[0], second]).err(), Some(error));
        assert!(error.to_string().starts_with("junction 1 "));
    }
}
