//! `Segment` and `Path`.

use super::curves;
use super::probe::{Number, Probe, record};
use core::hint::black_box;
use curveride::{CubicBezier, Path, PathError, Segment};

record! {
    [S: Number] Segment<S>: |it| (it.to_cubic(), it.ends_in_waypoint());
    [S: Number, const N: usize] Path<S, N>: |it| (it.start(), it.segments());
    [] PathError: |it| match *it {
        PathError::NotFinite { segment } => (0, segment),
        PathError::OutOfRange { segment } => (1, segment),
        PathError::Gap { segment } => (2, segment),
        PathError::Full { needed } => (3, needed),
        PathError::NoRoom => (4, 0),
        _ => (-1, 0),
    };
}

pub fn round<S: Number>(p: &mut Probe) {
    let segments: [Segment<S>; 5] = [
        Segment::line(p.point(), p.point()).without_waypoint(),
        curves::cubic(p).into(),
        curves::quad(p).into(),
        curves::hermite(p).into(),
        curves::catmull_rom(p).into(),
    ];
    let segment = p.pick(segments);
    p.keep((segments, [segment.start(), segment.end()], segment.bounds()));
    p.keep(segment.reversed());
    let points = segment.flatten(p.scalar(0, 2));
    p.keep(points.size_hint().0.min(1000));
    p.keep_all(points);

    let mut path = Path::<S, 6>::new(p.point());
    for _ in 0..p.below(8) {
        let pushed = push(p, black_box(&mut path), segment);
        p.keep(pushed.err());
    }
    let path = p.keep(path);
    p.keep((path.end(), path.is_closed(), path.bounds()));
    let points = path.flatten(p.scalar(0, 8));
    p.keep_all(points);
    p.keep((path.reversed(), path == path.reversed()));
    let columns = [(); 2].map(|()| (p.scalar::<S>(-2, 2), p.scalar::<S>(-2, 2)));
    let moved = path.transformed(columns[0], columns[1], p.point());
    p.keep(&moved);
    let copied = path.segments().iter().copied();
    p.keep(&Path::<S, 3>::from_segments(copied.clone()));
    p.keep(&Path::<S, 0>::from_segments(copied));
}

fn push<S: Number>(
    p: &mut Probe,
    path: &mut Path<S, 6>,
    stray: Segment<S>,
) -> Result<(), PathError> {
    match p.below(8) {
        0 => path.line_to(p.point()),
        1 => path.quad_to(p.point(), p.point()),
        2 => path.cubic_to(p.point(), p.point(), p.point()),
        3 => path.hermite_to(p.point(), p.point(), p.point()),
        4 => path.arc_around(p.point(), p.scalar(-1, 1)),
        5 => path.push(CubicBezier { from: path.end(), ..curves::cubic(p) }),
        6 => path.append([Segment::line(path.end(), p.point()), stray]),
        _ => path.close(),
    }
}
