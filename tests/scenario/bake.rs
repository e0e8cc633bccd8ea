//! Every way to bake, and reading a route.

use super::probe::{Number, Probe, record};
use core::hint::black_box;
use curveride::{BakeError, BakeOptions, Baker, Path, Piece, Route, Track, TrackBuf, bake};

/// Room for most of the paths below.
const PIECES: usize = 40;

pub type Buffer<S> = TrackBuf<S, PIECES>;

record! {
    [S: Number] Track<'_, S>: |it| (it.length(), it.piece_count(), it.bytes());
    [] BakeError: |it| match *it {
        BakeError::Path(error) => Err(error),
        BakeError::TooLong { segment } => Ok((0, segment)),
        BakeError::TooManyWaypoints { segment } => Ok((1, segment)),
        BakeError::ToleranceNotFinite => Ok((2, 0)),
        BakeError::ToleranceTooSmall => Ok((3, 0)),
        BakeError::ToleranceUnreachable { segment } => Ok((4, segment)),
        BakeError::Full { needed } => Ok((5, needed)),
        _ => Ok((-1, 0)),
    };
}

pub fn round<S: Number>(p: &mut Probe) {
    let path = path::<S>(p);
    let options =
        black_box(BakeOptions::new().tolerance(p.scalar::<S>(0, 1)).fewest_pieces(p.flag()));
    let (mut buffer, mut pieces) = (Buffer::<S>::default(), [Piece::EMPTY; PIECES]);
    let room = p.count(3 * PIECES as u16).min(PIECES);
    let (buffer, pieces) = black_box((&mut buffer, &mut pieces[..room]));
    let mut baker = Baker::new(options);

    let baked = match p.below(6) {
        0 => path.bake_into(buffer),
        1 => path.bake_with(options, buffer),
        2 => bake(path.segments(), options, pieces),
        3 => {
            while p.keep(black_box(&mut baker).resume(&path, buffer)) == Ok(None) {}
            let copied = black_box(&mut TrackBuf::<S, 8>::new()).copy_from(buffer.track()).err();
            p.keep(copied);
            Ok(buffer.track())
        }
        4 => loop {
            let baked = black_box(&mut baker).resume_slices(path.segments(), pieces);
            match p.keep(baked) {
                Ok(None) => {}
                Ok(Some(track)) => return read(p, track),
                Err(_) => return,
            }
        },
        _ => {
            p.keep(path.bake::<0>().err());
            p.keep(path.bake::<1>().err());
            return path.bake::<PIECES>().iter().for_each(|buffer| read(p, buffer));
        }
    };
    if let Ok(track) = p.keep(baked) {
        let distance = p.scalar(0, 300);
        p.keep(track.pose(distance));
        read(p, track);
    }
}

/// A path of a curve and up to two lines. One that a wild point spoils is left shorter.
#[inline(never)]
fn path<S: Number>(p: &mut Probe) -> Path<S, 3> {
    let mut path = Path::new(p.point());
    let (control, end) = (p.point(), path.end());
    let _ = path.cubic_to(p.pick([control, control, end]), p.point(), p.point());
    if p.flag() {
        let (to, end) = (p.point(), path.end());
        let _ = path.line_to(p.pick([to, to, end]));
    }
    if p.flag() {
        let _ = path.close();
    }
    black_box(path)
}

/// A track for another area to use. It is empty if the bake fails.
#[inline(never)]
pub fn track<'a, S: Number>(p: &mut Probe, buffer: &'a mut Buffer<S>) -> Track<'a, S> {
    let _ = path(p).bake_into(buffer);
    black_box(buffer.track())
}

/// What any route says of itself.
#[inline(never)]
pub fn read<S: Number>(p: &mut Probe, route: impl Route<Scalar = S>) {
    let route = black_box(route);
    let (distance, number, count) = (p.scalar(-20, 500), p.count(5), p.count(12));
    p.keep((route.length(), route.is_closed(), route.pose(distance)));
    p.keep((route.waypoint_count(), route.waypoint(number)));
    p.keep_all(route.poses(count));
}
