//! `cargo bench`: curveride beside its peers at matched accuracy, and how its costs grow.

mod contenders;

use std::hint::black_box;
use std::time::{Duration, Instant};

use contenders::{CONTENDERS, Contender, Curveride, Maker};
use fastrand::Rng;
use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, ParamCurveNearest, Point, Vec2};

/// Every library is set as coarsely as keeps it within this many pixels of the truth.
const MAX_ERROR: f64 = 0.125;
const EXACT: f64 = 1e-6;
const SAMPLES: usize = 1_024;

/// The closed figure of eight that the GBA's rows use.
const EIGHT: [[(f64, f64); 4]; 6] = [
    [(20.0, 80.0), (20.0, 30.0), (60.0, 12.0), (90.0, 40.0)],
    [(90.0, 40.0), (120.0, 68.0), (125.0, 98.0), (155.0, 124.0)],
    [(155.0, 124.0), (185.0, 150.0), (222.0, 125.0), (222.0, 80.0)],
    [(222.0, 80.0), (222.0, 40.0), (188.0, 10.0), (158.0, 36.0)],
    [(158.0, 36.0), (128.0, 62.0), (112.0, 104.0), (84.0, 126.0)],
    [(84.0, 126.0), (56.0, 148.0), (20.0, 125.0), (20.0, 80.0)],
];

/// Nanoseconds for each of the `count` jobs in a call of `work`: the best of many short rounds, which other programs disturb least.
fn time(count: usize, mut work: impl FnMut()) -> f64 {
    let round = |_| {
        let (start, mut calls) = (Instant::now(), 0);
        while start.elapsed() < Duration::from_millis(2) {
            work();
            calls += 1;
        }
        start.elapsed().as_secs_f64() * 1e9 / (calls * count) as f64
    };
    (0..150).map(round).fold(f64::INFINITY, f64::min)
}

fn point([x, y]: [f32; 2]) -> Point {
    Point::new(x.into(), y.into())
}

fn true_point(route: &[CubicBez], mut distance: f64) -> Point {
    for curve in route {
        if distance <= curve.arclen(EXACT) {
            return curve.eval(curve.inv_arclen(distance, EXACT));
        }
        distance -= curve.arclen(EXACT);
    }
    route[route.len() - 1].p3
}

fn true_gap(route: &[CubicBez], from: Point) -> f64 {
    route
        .iter()
        .map(|curve| curve.nearest(from, EXACT).distance_sq.sqrt())
        .fold(f64::INFINITY, f64::min)
}

/// The coarsest setting whose `error` is within the bound, and that error.
fn matched(
    make: Maker,
    route: &[CubicBez],
    error: impl Fn(&dyn Contender) -> f64,
) -> (Box<dyn Contender>, f64) {
    let settings = (0..50).map(|level| make(route, level)).map(|it| (error(&*it), it));
    let (error, contender) =
        { settings }.find(|(error, _)| *error <= MAX_ERROR).expect("some setting is fine enough");
    (contender, error)
}

fn random_distances(count: usize, length: f64) -> Vec<f32> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(|_| rng.f32() * length as f32).collect()
}

fn compare() {
    let route = EIGHT.map(|[a, b, c, d]| CubicBez::new(a, b, c, d));
    let distances = random_distances(SAMPLES, route.iter().map(|curve| curve.arclen(EXACT)).sum());
    let truths: Vec<_> =
        distances.iter().map(|&distance| true_point(&route, distance.into())).collect();
    let mut rng = Rng::with_seed(2);
    let queries = [(); SAMPLES].map(|()| [rng.f32() * 240.0, rng.f32() * 160.0]);
    let gaps = queries.map(|query| true_gap(&route, point(query)));

    println!("Nanoseconds, and times the first row's.\n");
    println!(
        "| library | error, px | step | quickest step | seek | bake | nearest point |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    let mut ours = None;
    for (name, make) in CONTENDERS {
        let (mover, error) = matched(make, &route, |it| {
            let mut found = [[0.0; 2]; SAMPLES];
            it.seek(&distances, &mut found);
            found
                .iter()
                .zip(&truths)
                .map(|(&found, truth)| truth.distance(point(found)))
                .fold(0.0, f64::max)
        });
        let (finder, _) = matched(make, &route, |it| {
            let error = |(&query, gap): (_, f64)| {
                Some((point(it.nearest(query)?).distance(point(query)) - gap).abs())
            };
            queries.iter().zip(gaps).filter_map(error).fold(0.0, f64::max)
        });
        let mut found = [[0.0; 2]; SAMPLES];
        let times = [
            Some(time(SAMPLES, mover.stepper(&distances))),
            Some(time(SAMPLES, mover.quick_stepper(&distances))),
            Some(time(SAMPLES, || mover.seek(&distances, black_box(&mut found)))),
            Some(time(1, || mover.prepare())),
            finder.nearest([0.0; 2]).map(|_| {
                time(SAMPLES, || queries.iter().for_each(|&at| _ = black_box(finder.nearest(at))))
            }),
        ];
        print!("| {name} | {error:.3} |");
        for pair in times.into_iter().zip(*ours.get_or_insert(times)) {
            match pair {
                (Some(time), Some(ours)) => print!(" {time:.1} ({:.2}x) |", time / ours),
                _ => print!(" none |"),
            }
        }
        println!();
    }
}

/// A wave of `count` arches, which are one piece each.
fn wave(count: usize) -> Vec<CubicBez> {
    let arch = |index: usize| {
        let (start, rise) = (
            Point::new(30.0 * index as f64, 0.0),
            if index.is_multiple_of(2) { 2.0 } else { -2.0 },
        );
        CubicBez::new(
            start,
            start + Vec2::new(10.0, rise),
            start + Vec2::new(20.0, rise),
            start + Vec2::new(30.0, 0.0),
        )
    };
    (0..count).map(arch).collect()
}

fn growth() {
    println!(
        "\n| pieces | step, with 100 followers | with 1,000 | with 100,000 | bake, for each piece |\n|--:|--:|--:|--:|--:|"
    );
    for count in [10, 100, 1_000] {
        let ours = Curveride::<f32>::new(&wave(count));
        let pieces = ours.track().piece_count();
        print!("| {pieces} |");
        for followers in [100, 1_000, 100_000] {
            print!(
                " {:.1} |",
                time(
                    followers,
                    ours.stepper(&random_distances(followers, ours.track().length().into()))
                )
            );
        }
        println!(" {:.0} |", time(pieces, || ours.prepare()));
    }
}

fn main() {
    compare();
    growth();
}
