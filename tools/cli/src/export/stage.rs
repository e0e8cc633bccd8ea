//! A stage as the tables of `player/flights.h`.

use anyhow::{Result, ensure};
use curveride::{Angle, I16F16, Mode, Vec2, stage as library};
use curveride_import::stage::{Flight, Stage};

use super::level::Level;
use super::literals::hex;
use super::spans::{Gait, Place, Sample, Span, spans};

/// Every frame of one trip of each flight is played, so this bounds the time and the memory.
const MAX_FRAMES: u64 = 4_000_000;
/// A ship counts those of two flights in 16 bits.
const MAX_MARKERS: usize = 32_767;
/// As in `player/flights.h`.
const TWIN: u16 = 1;
const FLIPS_X: u16 = 2;
const FLIPS_Y: u16 = 4;

type Played<'a> = library::Flight<'a, I16F16, usize, usize>;

/// Defines `STEM_stage`, with a constant for each flight that the game can launch.
pub fn write(level: &mut Level, stage: &Stage<'_>) -> Result<()> {
    let frames: u64 = stage.flights.iter().map(|it| u64::from(it.trip_frames())).sum();
    ensure!(
        frames <= MAX_FRAMES,
        "one trip of each flight comes to more than the limit of 4,000,000 frames"
    );
    let name = level.writer.identifier("stage");
    level.writer.header += &format!("\nextern const cr_stage {name};\n");
    level.writer.define(&format!("{}_peak_ships", level.writer.prefix), stage.peak);
    for (index, flight) in stage.flights.iter().enumerate().filter(|(_, it)| it.is_launchable) {
        let constant = level.flight_constant(flight.path);
        level.writer.define(&constant, index);
    }

    let (flights, fingerprint) = stage.play(|played| {
        let flights = stage.flights.iter().zip(played.flights());
        let flights = flights.map(|(flight, played)| write_flight(level, flight, played));
        (flights.collect::<Result<Vec<_>>>(), played.fingerprint())
    });
    let flights = level.writer.private_array("cri_flight", &format!("{name}_flights"), flights?);
    let entrances = entrances(stage);
    let count = entrances.len();
    let entrances =
        level.writer.private_array("cri_entrance", &format!("{name}_entrances"), entrances);
    let end = if count == 0 { "0".into() } else { format!("{entrances} + {count}") };
    level.writer.source += &format!(
        "const cr_stage {name} CRI_FLASH = {{{flights}, {entrances}, {end}, {fingerprint:#010x}, {}}};\n",
        stage.flights.len()
    );
    Ok(())
}

fn entrances(stage: &Stage<'_>) -> Vec<String> {
    let flights = stage.flights.iter().enumerate();
    let mut entrances: Vec<_> = flights
        .flat_map(|(index, it)| {
            it.launches().enumerate().map(move |(rank, frame)| (frame, index, rank))
        })
        .collect();
    entrances.sort_unstable();
    entrances.iter().map(|(frame, index, rank)| format!("{{{frame}, {index}, {rank}}}")).collect()
}

/// Which of a flight's frames are recorded.
struct Laps {
    frames: usize,
    /// The first frame of a ping-pong's lap that all later ones match. Before it, a ship that waits
    /// faces ahead, and not as it came back.
    again: Option<usize>,
}

impl Laps {
    fn of(flight: &Flight<'_>) -> Self {
        let trip = flight.trip_frames() as usize;
        if flight.mode != Mode::PingPong {
            return Self { frames: trip, again: None };
        }
        let wait =
            |leg: &curveride_import::stage::Leg| leg.to.is_none().then_some(leg.frames as usize);
        let first: usize = flight.legs.iter().map_while(wait).sum();
        let last: usize = flight.legs.iter().rev().map_while(wait).sum();
        Self { frames: 2 * trip - first - last, again: Some(first + 1) }
    }

    fn last_frame(&self) -> usize {
        self.frames + self.again.map_or(0, |again| again - 1)
    }

    /// The index of the first marker on a frame, and how many it has.
    fn markers(&self, flight: &Flight<'_>, frame: usize) -> (usize, usize) {
        let frame = if frame > self.frames { frame - self.frames } else { frame };
        let before =
            |frame: usize| flight.markers.partition_point(|it| (it.frame as usize) < frame);
        (before(frame), before(frame + 1) - before(frame))
    }
}

fn samples(flight: &Flight<'_>, played: &Played<'_>, laps: &Laps) -> Vec<Sample> {
    let track = flight.track();
    let mut playback = played.timeline().on(track);
    let has_markers = |frame| laps.markers(flight, frame).1 > 0;
    // Each such frame is a span alone. A ship that takes a flight up tells frame 0's markers on frame 1.
    let has_news = |frame| frame == 0 || has_markers(frame) || (frame == 1 && has_markers(0));
    let sample = |frame: usize| {
        let pose = if frame == 0 { playback.pose() } else { playback.step() };
        let is_cue =
            Some(frame) == laps.again || has_news(frame) || has_news(frame.saturating_sub(1));
        Sample { distance: playback.distance(), pose, is_cue }
    };
    let mut samples: Vec<_> = (0..=laps.last_frame()).map(sample).collect();
    // Where the flight goes on, the timeline has shown the start of its next lap there.
    if laps.again.is_none() {
        let (distance, is_last_lap) =
            (track.length(), flight.laps == 1 && flight.mode == Mode::Once);
        let pose = if is_last_lap { samples[laps.frames].pose } else { track.pose(distance) };
        samples[laps.frames] = Sample { distance, pose, is_cue: true };
    }
    samples
}

/// Gives its `cri_flight`.
fn write_flight(level: &mut Level, flight: &Flight<'_>, played: &Played<'_>) -> Result<String> {
    if flight.markers.len() > MAX_MARKERS {
        return Err(flight.path.error("tells more markers than the limit of 32,767").into());
    }
    let (pieces, properties) = level.pieces_and_properties(flight.path, flight.track());
    let laps = Laps::of(flight);
    let samples = samples(flight, played, &laps);
    let spans = spans(flight.track(), &samples);
    let first = write_spans(level, flight, &laps, &spans, &pieces);
    let again = spans.iter().position(|span| Some(span.first_frame) == laps.again);
    let again = again.map_or("0".into(), |index| format!("{first} + {index}"));
    let markers: Vec<_> = flight.markers.iter().map(|it| level.marker(it.marker.point())).collect();
    let markers = level.writer.private_table("marker", &format!("{first}_markers"), &markers);

    let start = samples[0].pose;
    let from_start = |point: Vec2<I16F16>| {
        [point.x.saturating_sub(start.position.x), point.y.saturating_sub(start.position.y)]
    };
    let reach =
        samples.iter().flat_map(|it| from_start(it.pose.position)).map(I16F16::saturating_abs);
    let safe = I16F16::MAX - reach.max().unwrap_or_default();
    let shift = if flight.mode == Mode::Loop { Vec2::default() } else { flight.shift() };
    let [to_x, to_y] = from_start(Vec2::new(
        flight.mirror_x.unwrap_or(start.position.x),
        flight.mirror_y.unwrap_or(start.position.y),
    ));
    let Vec2 { x, y } = start.position;
    let lengths = [x, y, shift.x, shift.y, safe, played.exit_speed(), to_x, to_y];
    let lengths = hex(&lengths.map(|it| it.to_bits().cast_unsigned()));

    let finishes = matches!(flight.mode, Mode::Once | Mode::Extend);
    let end = if finishes { flight.trip_frames() * flight.laps } else { 0 };
    let flips = flight.mirror_x.map_or(0, |_| FLIPS_X) | flight.mirror_y.map_or(0, |_| FLIPS_Y);
    let twin = if flips == 0 { 0 } else { flips | TWIN };
    let (last, heading) = (spans.len() - 1, start.heading.to_bits());
    let (then, extends) =
        (flight.then.map_or(0, |it| it + 1), u8::from(flight.mode == Mode::Extend));
    let Flight { spacing, ships, .. } = flight;
    Ok(format!(
        "{{{first}, {first} + {last}, {again}, {markers}, {properties}, {}, {end},\n     \
         {lengths},\n     {spacing}, {ships}, {twin}, {heading}, {then}, {extends}}}",
        laps.frames
    ))
}

/// Gives the identifier of their array.
fn write_spans(
    level: &mut Level,
    flight: &Flight<'_>,
    laps: &Laps,
    spans: &[Span],
    pieces: &str,
) -> String {
    let table = spans.iter().flat_map(|span| match &span.gait {
        Gait::Eased(distances) => &distances[..],
        Gait::Steady { .. } => &[],
    });
    let table: Vec<_> = table.map(|it| it.cast_unsigned()).collect();
    let table = level.writer.private_array(
        "uint32_t",
        &format!("{pieces}_eased"),
        table.chunks(8).map(hex),
    );
    let mut eased_frames = 0;
    let entries = spans.iter().map(|span| {
        let motion = match (span.place, &span.gait) {
            (Place::Off(pose), _) => {
                let position =
                    [pose.position.x, pose.position.y].map(|it| it.to_bits().cast_unsigned());
                format!("0, 0, {}, 0, 0", hex(&position))
            }
            (Place::Piece(piece, _), &Gait::Steady { into, speed }) => {
                let into = into - speed;
                let whole = hex(&[into, speed].map(|it| (it >> 16) as u32));
                format!("{pieces} + {piece}, 0, {whole}, {}, {}", into as u16, speed as u16)
            }
            (Place::Piece(piece, _), Gait::Eased(_)) => {
                eased_frames += span.frames;
                format!("{pieces} + {piece}, {table} + {}, 0, 0, 0, 0", eased_frames - span.frames)
            }
        };
        let turn = match span.place {
            Place::Piece(_, false) => Angle::ZERO,
            Place::Piece(_, true) => Angle::HALF_TURN,
            Place::Off(pose) => pose.heading,
        };
        let (first_marker, marker_count) = laps.markers(flight, span.first_frame);
        format!("{{{motion}, {}, {}, {first_marker}, {marker_count}}}", span.frames, turn.to_bits())
    });
    level.writer.private_array("cri_span", &format!("{pieces}_spans"), entries)
}
