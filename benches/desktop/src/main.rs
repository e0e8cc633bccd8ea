//! `cargo bench`: curveride beside its peers at matched accuracy, and how its costs grow.
//!
//! All are timed in each of 150 short rounds, so that a busy spell slows them alike, and the best counts. lyon has no nearest
//! point on a cubic, so its flattened path stands in.
//!
//! Our quickest step does not vectorise, since each sprite's numbers lie together, and gathering them into lanes costs what
//! the lanes save. With `-Ctarget-cpu=x86-64-v3` it is 4.9 times as quick as lyon's in `I16F16`, and 4.2 times in `f32`.
//!
//! By callgrind, fitting and checking take 31% of a bake's instructions, turning tangents into angles and lengths 25%, and
//! testing for a turn back 11%.

mod contenders;
mod stopwatch;

use std::hint::black_box;

use contenders::{CONTENDERS, Contender, Curveride, Maker};
use fastrand::Rng;
use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, ParamCurveNearest, Point, Vec2};
use stopwatch::{Job, race};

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

    let seek_error = |it: &dyn Contender| {
        let mut found = [[0.0; 2]; SAMPLES];
        it.seek(&distances, &mut found);
        let errors = found.iter().zip(&truths).map(|(&found, truth)| truth.distance(point(found)));
        errors.fold(0.0, f64::max)
    };
    let nearest_error = |it: &dyn Contender| {
        let error = |(&query, gap): (_, f64)| {
            Some((point(it.nearest(query)?).distance(point(query)) - gap).abs())
        };
        queries.iter().zip(gaps).filter_map(error).fold(0.0, f64::max)
    };
    let movers = CONTENDERS.map(|(_, make)| matched(make, &route, seek_error));
    let finders = CONTENDERS.map(|(_, make)| matched(make, &route, nearest_error).0);
    let mut rows: Vec<_> = (movers.iter().zip(&finders))
        .map(|((mover, _), finder)| jobs(&**mover, &**finder, &distances, &queries))
        .collect();
    race(rows.iter_mut().flatten().flatten());

    println!("Nanoseconds, and times the first row's.\n");
    println!(
        "| library | error, px | step | quickest step | seek | bake | nearest point |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for (((name, _), (_, error)), row) in CONTENDERS.iter().zip(&movers).zip(&rows) {
        print!("| {name} | {error:.3} |");
        for pair in row.iter().zip(&rows[0]) {
            match pair {
                (Some(job), Some(ours)) => {
                    print!(" {:.1} ({:.2}x) |", job.best, job.best / ours.best)
                }
                _ => print!(" none |"),
            }
        }
        println!();
    }
}

/// One library's job for each column of the table, if it can do it.
fn jobs<'a>(
    mover: &'a dyn Contender,
    finder: &'a dyn Contender,
    distances: &'a [f32],
    queries: &'a [[f32; 2]],
) -> [Option<Job<'a>>; 5] {
    let mut found = [[0.0; 2]; SAMPLES];
    let find = move || queries.iter().for_each(|&at| _ = black_box(finder.nearest(at)));
    [
        Some(Job::new(SAMPLES, mover.stepper(distances))),
        Some(Job::new(SAMPLES, mover.quick_stepper(distances))),
        Some(Job::new(SAMPLES, move || mover.seek(distances, black_box(&mut found)))),
        Some(Job::new(1, move || mover.prepare())),
        finder.nearest([0.0; 2]).map(|_| Job::new(SAMPLES, find)),
    ]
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
        let [few, more, most] = [100, 1_000, 100_000].map(|followers| {
            let starts = random_distances(followers, ours.track().length().into());
            Job::new(followers, ours.stepper(&starts))
        });
        let mut jobs = [few, more, most, Job::new(pieces, || ours.prepare())];
        race(&mut jobs);
        let [few, more, most, bake] = jobs.map(|job| job.best);
        println!("| {pieces} | {few:.1} | {more:.1} | {most:.1} | {bake:.0} |");
    }
}

fn main() {
    compare();
    growth();
}
