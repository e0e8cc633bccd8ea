//! A flight as the spans of `player/flights.h`.
//!
//! The library plays the flight, and this only records what it did. So the header has the same
//! bits, and no rule about legs, waits or easings.

use curveride::{__private, Angle, I16F16, Pose, Track};

/// The fewest frames at a steady speed that are worth a span of their own.
const SHORTEST_STEADY: usize = 8;
const LONGEST: usize = u16::MAX as usize;
/// A steady span's distances have this many more bits than raw ones.
const FINE_BITS: u32 = 16;

/// What a flight shows on one frame.
#[derive(Clone, Copy)]
pub struct Sample {
    pub distance: I16F16,
    pub pose: Pose<I16F16>,
    /// Whether it must be a span's first frame.
    pub is_cue: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// The index of a piece, and whether the ship faces against it.
    Piece(usize, bool),
    /// Beyond an end, or leaving a corner backward.
    Off(Pose<I16F16>),
}

pub enum Gait {
    /// The distance into the piece on the first frame, and what each frame adds, with `FINE_BITS`.
    Steady { into: i64, speed: i64 },
    /// The raw distance into the piece on each frame.
    Eased(Vec<i32>),
}

pub struct Span {
    pub first_frame: usize,
    pub frames: usize,
    pub place: Place,
    pub gait: Gait,
}

pub fn spans(track: Track<'_, I16F16>, samples: &[Sample]) -> Vec<Span> {
    let ([length, ..], pieces) = __private::to_words(track);
    let starts: Vec<_> =
        pieces.map(|words| words[0]).chain([length]).map(u32::cast_signed).collect();
    let frames: Vec<_> = samples.iter().map(|it| (it.is_cue, locate(track, &starts, it))).collect();
    let stretches =
        frames.chunk_by(|(_, (before, _)), (is_cue, (place, _))| !is_cue && before == place);

    let (mut spans, mut first_frame) = (Vec::new(), 0);
    for stretch in stretches.flat_map(|it| it.chunks(LONGEST)) {
        let (_, (place, _)) = stretch[0];
        let distances: Vec<_> = stretch.iter().map(|(_, (_, into))| *into).collect();
        for (frames, gait) in gaits(&distances) {
            spans.push(Span { first_frame, frames, place, gait });
            first_frame += frames;
        }
    }
    spans
}

/// The place that gives a sample's pose, and the distance into it. `starts` are the pieces'.
fn locate(track: Track<'_, I16F16>, starts: &[i32], sample: &Sample) -> (Place, i32) {
    let distance = sample.distance.clamp(I16F16::ZERO, track.length());
    let (drawn, distance) = (track.pose(distance), distance.to_bits());
    let turn = sample.pose.heading - drawn.heading;
    if drawn.position != sample.pose.position || ![Angle::ZERO, Angle::HALF_TURN].contains(&turn) {
        return (Place::Off(sample.pose), 0);
    }
    let piece = starts.partition_point(|&start| start <= distance) - 1;
    (Place::Piece(piece, turn == Angle::HALF_TURN), distance - starts[piece])
}

/// Divides some frames' distances into steady runs and the rest, each with its count of frames.
fn gaits(mut distances: &[i32]) -> Vec<(usize, Gait)> {
    let mut gaits = Vec::new();
    while !distances.is_empty() {
        let (run, rest) = distances.split_at(even_frames(distances));
        let follows_eased = matches!(gaits.last(), Some((_, Gait::Eased(_))));
        let is_worth_it = run.len() >= SHORTEST_STEADY || (rest.is_empty() && !follows_eased);
        match (is_worth_it.then(|| steady(run)).flatten(), gaits.last_mut()) {
            (Some(gait), _) => gaits.push((run.len(), gait)),
            (None, Some((frames, Gait::Eased(table)))) => {
                *frames += run.len();
                table.extend(run);
            }
            (None, _) => gaits.push((run.len(), Gait::Eased(run.to_vec()))),
        }
        distances = rest;
    }
    gaits
}

/// How many of the first distances are steps apart that differ only by rounding.
fn even_frames(distances: &[i32]) -> usize {
    let (mut least, mut most) = (i64::MAX, i64::MIN);
    let steps = distances.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0]));
    let even = steps.take_while(|&step| {
        (least, most) = (least.min(step), most.max(step));
        most - least <= 1
    });
    1 + even.count()
}

/// A start and a speed whose sums round down to exactly these distances, if there are any.
fn steady(distances: &[i32]) -> Option<Gait> {
    let fine = |distance: i32| i64::from(distance) << FINE_BITS;
    let first_step = distances.get(1).map_or(0, |&second| fine(second) - fine(distances[0]));
    let (mut slowest, mut fastest) = (first_step - fine(1), first_step + fine(1));
    while slowest <= fastest {
        let speed = slowest.midpoint(fastest);
        // Each frame asks for a start that is no less than this, and under one raw step more.
        let starts =
            distances.iter().zip(0..).map(|(&it, frame)| (fine(it) - speed * frame, frame));
        let ((lowest, low_frame), (into, high_frame)) = starts.clone().min().zip(starts.max())?;
        if into - lowest < fine(1) {
            return Some(Gait::Steady { into, speed });
        } else if high_frame > low_frame {
            slowest = speed + 1;
        } else {
            fastest = speed - 1;
        }
    }
    None
}
