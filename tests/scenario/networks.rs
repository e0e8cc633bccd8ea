//! `Network` and `Traveller`.

use super::probe::{Number, Probe, record};
use super::{bake, followers};
use core::hint::black_box;
use curveride::{Branch, Fork, Network, Traveller};

record! {
    [] Branch: |it| (it.route(), it.is_start());
}

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let routes = [bake::track(p, &mut buffer); 3];
    let first = [Branch::end_of(0), Branch::start_of(1), Branch::end_of(2)];
    let second = [Branch::end_of(1), Branch::start_of(p.pick([0, 0, 0, 2, 1, 3]))];
    let junctions = [&first[..], &second[..]];
    let network = Network::new(black_box(&routes[..]), black_box(&junctions));
    p.keep(network.err());
    let Ok(network) = black_box(network) else { return };
    let (gap, end) = (p.scalar(0, 200), Branch::end_of(p.count(4)));
    p.keep((network.check_gaps(gap).err(), network.junction_at(end)));
    p.keep([network.routes().len(), network.junctions().len()]);

    let mut train = Traveller { route: p.count(4), follower: followers::follower::<S>(p) };
    for _ in 0..32 {
        let (train, distance) = (black_box(&mut train), p.scalar(-400, 400));
        let step = if p.flag() {
            train.step(network, |fork| choose(p, fork))
        } else {
            train.advance(network, distance, |fork| choose(p, fork))
        };
        p.keep((step, (train.route, train.follower), train.pose(network)));
    }
}

#[inline(never)]
fn choose<S: Number>(p: &mut Probe, fork: Fork<S>) -> Option<Branch> {
    p.keep((fork.junction, fork.from, fork.step));
    let way = fork.ways().nth(p.count(2));
    p.pick([way, way, Some(fork.from), Some(Branch::start_of(2))])
}
