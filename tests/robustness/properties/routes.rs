//! Slices, chains and networks, and what is measured along a route.

use curveride::{
    Branch, Chain, Follower, Fork, Key, Lap, Network, Placed, Placement, Profile, ProfileValue,
    Route, Track, Traveller,
};

use super::building::track;
use super::dice::{Dice, Wild, keep};
use super::loading::assert_reloads;
use super::moving::{self, distance_on};
use super::numbers::easing;

/// Any view, which may be sliced and then changed again.
pub fn view<'a, S: Wild>(dice: &mut Dice, track: Track<'a, S>) -> Placed<'a, S> {
    let mut view = moving::view(dice, track).0;
    for _ in 0..dice.below(4) {
        let [x, y] = [(); 2].map(|()| (dice.count() as i32).wrapping_mul(dice.pick(&[1, -1])));
        view = match dice.below(10) {
            0 => view.offset_int(x, y),
            1 => view.mirror_x_int(x).mirror_y_int(y),
            2 => view.reverse(),
            3 => view.scale(dice.number(), dice.point::<S>()).unwrap_or(view),
            4 => view.stretch(dice.point::<S>(), dice.point::<S>()).unwrap_or(view),
            _ => view.slice(distance_on(dice, view), distance_on(dice, view)),
        };
    }
    view
}

/// Gives `check` a chain of views of two tracks. It is often of one part, or closed.
pub fn with_chain<S: Wild>(dice: &mut Dice, check: impl FnOnce(&mut Dice, Chain<S>)) {
    let (first, second) = (track::<S>(dice), track::<S>(dice));
    let (out, other) = (view(dice, first.track()), view(dice, second.track()));
    let parts = [out, dice.pick(&[out.reverse(), other]), second.track().placed()];
    keep(Chain::with_max_gap(&parts, dice.number()).is_ok());
    let chain = Chain::with_max_gap(&parts[..=dice.below(3)], S::from_int(32_767));
    if dice.flip() {
        dice.go_wild();
    }
    check(dice, chain.or(Chain::new(&parts[..1])).unwrap());
}

/// Keys in any order.
pub fn keys<S: Wild, V: ProfileValue<S>>(
    dice: &mut Dice,
    value: impl Fn(&mut Dice) -> V,
) -> Vec<Key<S, V>> {
    let key = |dice: &mut Dice| {
        let value = value(dice);
        let keys = [
            Key::at_end(value),
            Key::at_waypoint(dice.below(5), value),
            Key::at_distance(dice.number(), value),
        ];
        let key = dice.pick(&keys);
        let ways = [key, key.held(), key.eased(easing(dice))];
        dice.pick(&ways)
    };
    (0..dice.below(5)).map(|_| key(dice)).collect()
}

pub fn placements<S: Wild>(dice: &mut Dice) {
    let (baked, other) = (track::<S>(dice), track::<S>(dice));
    let view = view(dice, baked.track());
    assert_reloads(&view.placement());
    let loaded = Placement::from_bytes(view.placement().to_bytes()).unwrap();
    assert_eq!(loaded.of(baked.track()), Ok(view));
    measure(dice, view);
    loaded.of(other.track()).into_iter().for_each(|view| measure(dice, view));
}

pub fn chains<S: Wild>(dice: &mut Dice) {
    with_chain::<S>(dice, |dice, chain| {
        measure(dice, chain);
        let (numbers, points) =
            (keys(dice, |it| it.number::<S>()), keys(dice, |it| it.point::<S>()));
        let (angles, at) = (keys(dice, |it| it.angle()), distance_on(dice, chain));
        keep((Profile::new(&numbers).value(chain, at), Profile::new(&numbers).check(chain)));
        keep((Profile::new(&points).value(chain, at), Profile::new(&angles).value(chain, at)));
    });
}

/// Asks what a route tells of its distances, and holds the answers to each other.
pub fn measure<S: Wild>(dice: &mut Dice, route: impl Route<Scalar = S> + Copy + std::fmt::Debug) {
    let posts: Vec<S> = (0..).map_while(|number| route.waypoint(number)).collect();
    assert!(posts.is_sorted() && posts.last() == Some(&route.length()), "{posts:?} on {route:?}");
    let is_on_route = |distance| (S::ZERO..=route.length()).contains(&distance);
    let mut lap = Lap::new();
    for _ in 0..4 {
        let (from, to) = (distance_on(dice, route), distance_on(dice, route));
        let (number, fraction) = route.span_at(from);
        assert!(
            number < posts.len() && (S::ZERO..S::ONE).contains(&fraction),
            "{from:?} on {route:?}"
        );
        assert!(
            is_on_route(route.wrap(from)) && is_on_route(route.distance_at(number, dice.ratio()))
        );
        assert!(route.delta(from, to).to_f64().abs() <= route.length().to_f64());
        lap.update(route, to);
        assert_eq!(Lap::from_bytes(lap.to_bytes()), Ok(lap));
        keep((route.pose(from), route.fingerprint()));
    }
}

pub fn networks<S: Wild>(dice: &mut Dice) {
    let baked = track::<S>(dice);
    let routes = [(); 3].map(|()| view(dice, baked.track()));
    let branch = |dice: &mut Dice| {
        let route = dice.pick(&[0, 0, 1, 1, 2, 2, 3]);
        dice.pick(&[Branch::start_of(route), Branch::end_of(route)])
    };
    let [first, second] = [(); 2].map(|()| [branch(dice), branch(dice), branch(dice)]);
    let (any, ring) = (
        [&first[..dice.below(4)], &second[..2]],
        [Branch::start_of(0), Branch::end_of(0), Branch::end_of(1)],
    );
    let sound = [&ring[..], &[Branch::start_of(1), Branch::start_of(2)]];
    let network = Network::new(&routes, &any).or(Network::new(&routes, &sound)).unwrap();
    dice.go_wild();
    keep(network.check_gaps(dice.number()).is_ok());

    let follower = Follower::new(dice.number::<S>(), dice.mode()).delayed(dice.number());
    let mut train = Traveller { route: dice.below(4), follower };
    for _ in 0..dice.below(20) {
        let (distance, way, stray, is_step) =
            (dice.number(), dice.below(3), branch(dice), dice.flip());
        let choose = |fork: Fork<S>| fork.ways().nth(way).or(Some(stray));
        let step = if is_step {
            train.step(network, choose)
        } else {
            train.advance(network, distance, choose)
        };
        assert_eq!(step.pose, train.pose(network), "{train:?}");
        assert_eq!(Traveller::from_bytes(train.to_bytes()), Ok(train));
    }
}
