//! What the Rust library answers to each call. `tests/c/followers.c` hashes the same things in the
//! same order.

use curveride::{Angle, Dive, Follower, I16F16, Mode, Placed, Pose, Route, Step, Track, Vec2};

use crate::script::Script;

const MODES: [Mode; 5] = [Mode::Once, Mode::Loop, Mode::PingPong, Mode::Extend, Mode::Repeat];
const MARKERS: usize = 4;
/// A step may pass a tiny track's waypoints millions of times, so only the first are hashed.
const MAX_PASSED: usize = 12;

/// A call of the script, which has two arguments, `a` and `b`.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    /// A follower of speed `a` in mode `b`. The one before it is kept for `Batch`.
    New,
    /// Goes on with the same followers on track `a`.
    Track,
    Speed,
    Delay,
    Turn,
    Seek,
    Advance,
    /// The pose at distance `a`, and its sector among `b`.
    Pose,
    /// The heading of the vector (`a`, `b`), and its cosine and sine.
    Aim,
    /// Puts `a` among the markers.
    Marker,
    Unplace,
    Offset,
    /// About `a`: in x if `b` is 0, or else in y.
    Mirror,
    /// Saves, flips bits `b` of byte `a`, and loads.
    Load,
    /// A dive from the follower's pose, of speed `a` and radius `b`.
    Dive,
    /// Puts the target at (`a`, `b`) from the dive.
    Target,
    /// As `Load`, for the dive.
    Reload,
    /// `a` steps of the dive, before each of which the target moves by `b` in x.
    Chase,
    /// This and the rest take `a` steps, each in its own way.
    Step,
    Detailed,
    Placed,
    Batch,
}

pub struct Model<'a> {
    pub tracks: &'a [Track<'a, I16F16>],
    pub markers: [I16F16; MARKERS],
    pub script: Script,
    track_index: usize,
    /// The first is the one that the calls act on.
    ships: [Follower<I16F16>; 2],
    /// The `Offset` and `Mirror` calls in force.
    placings: Vec<(Call, I16F16, I16F16)>,
    dive: Dive<I16F16>,
    target: Vec2<I16F16>,
}

impl<'a> Model<'a> {
    pub fn new(tracks: &'a [Track<'a, I16F16>]) -> Self {
        Self {
            tracks,
            markers: [I16F16::ZERO; MARKERS],
            script: Script::default(),
            track_index: 0,
            ships: [Follower::new(I16F16::ONE, Mode::Loop); 2],
            placings: Vec::new(),
            dive: Dive::new(tracks[0].pose(I16F16::ZERO), I16F16::ONE, I16F16::ONE),
            target: Vec2::default(),
        }
    }

    pub fn track(&self) -> Track<'a, I16F16> {
        self.tracks[self.track_index]
    }

    /// The speed that takes the follower to a distance in one step.
    pub fn rate_to_reach(&self, distance: i32) -> i32 {
        let ahead = distance.saturating_sub(self.ships[0].distance().to_bits());
        if self.ships[0].is_returning() { ahead.saturating_neg() } else { ahead }
    }

    pub fn perform(&mut self, call: Call, a: i32, b: i32) {
        let (track, amount) = (self.track(), I16F16::from_bits(a));
        let ship = &mut self.ships[0];
        match call {
            Call::New => self.ships = [Follower::new(amount, MODES[b as usize]), *ship],
            Call::Track => self.change_track(a as usize),
            Call::Speed => ship.set_speed(amount),
            Call::Delay => *ship = ship.delayed(amount),
            Call::Turn => ship.turn_round(),
            Call::Seek => {
                let pose = ship.seek(track, amount);
                self.script.mix_pose(pose);
            }
            Call::Advance => {
                let step = ship.advance(track, amount);
                self.mix_step(step);
            }
            Call::Pose => self.look_at(amount, b as u16),
            Call::Aim => {
                let heading = Angle::from_vector::<I16F16>((amount, I16F16::from_bits(b)));
                let unit = heading.to_vector::<I16F16>();
                let words = [heading.to_bits().into(), unit.x.to_bits(), unit.y.to_bits()];
                words.into_iter().for_each(|word| self.script.mix(word));
            }
            Call::Marker => self.markers[self.script.hash as usize % MARKERS] = amount,
            Call::Unplace => self.placings.clear(),
            Call::Offset | Call::Mirror => self.placings.push((call, amount, I16F16::from_bits(b))),
            Call::Load => {
                let mut bytes = ship.to_bytes();
                bytes[a as usize] ^= b as u8;
                let loaded = Follower::from_bytes(bytes);
                *ship = loaded.unwrap_or(*ship);
                self.script.mix(loaded.is_ok().into());
            }
            Call::Dive => self.dive = Dive::new(ship.pose(track), amount, I16F16::from_bits(b)),
            Call::Target => {
                let Vec2 { x, y } = self.dive.pose().position;
                self.target =
                    Vec2::new(x.saturating_add(amount), y.saturating_add(I16F16::from_bits(b)));
            }
            Call::Reload => {
                let mut bytes = self.dive.to_bytes();
                self.script.mix_bytes(&bytes);
                bytes[a as usize] ^= b as u8;
                let loaded = Dive::from_bytes(bytes);
                self.dive = loaded.unwrap_or(self.dive);
                self.script.mix(loaded.is_ok().into());
            }
            Call::Chase => (0..a).for_each(|_| self.chase(I16F16::from_bits(b))),
            Call::Step | Call::Detailed | Call::Placed | Call::Batch => {
                (0..a).for_each(|_| self.step(call));
            }
        }
        self.mix_follower();
    }

    fn step(&mut self, call: Call) {
        let (track, view) = (self.track(), self.view());
        self.script.steps += 1;
        match call {
            Call::Batch => {
                let mut poses = [Pose::default(); 2];
                Follower::step_all(&mut self.ships, track, &mut poses);
                poses.into_iter().for_each(|pose| self.script.mix_pose(pose));
            }
            Call::Detailed => {
                let step = self.ships[0].step(track);
                self.mix_step(step);
            }
            Call::Placed => {
                let step = self.ships[0].step(view);
                self.script.mix_pose(step.pose);
            }
            _ => {
                let step = self.ships[0].step(track);
                self.script.mix_pose(step.pose);
            }
        }
    }

    fn chase(&mut self, drift: I16F16) {
        self.script.steps += 1;
        self.target.x = self.target.x.saturating_add(drift);
        let step = self.dive.step(self.target);
        self.script.mix_pose(step.pose);
        self.script.mix(step.finished.into());
    }

    fn view(&self) -> Placed<'a, I16F16> {
        self.placings.iter().fold(self.track().placed(), |view, &(call, a, b)| match call {
            Call::Offset => view.offset((a, b)),
            _ if b == 0 => view.mirror_x(a),
            _ => view.mirror_y(a),
        })
    }

    fn change_track(&mut self, index: usize) {
        self.track_index = index;
        let track = self.track();
        self.script.mix(track.length().to_bits());
        self.script.mix(track.fingerprint() as i32);
        for number in 0..=track.waypoint_count() {
            self.script.mix(track.waypoint(number).unwrap_or(track.length()).to_bits());
        }
    }

    fn look_at(&mut self, distance: I16F16, sectors: u16) {
        let pose = self.track().pose(distance);
        self.script.mix_pose(pose);
        let placed = self.view().pose(distance);
        self.script.mix_pose(placed);
        let (x, y) = placed.position.pixel();
        let sector = |count| Angle::sector(placed.heading, count) as i32;
        [x, y, sector(sectors), sector(sectors % 32)]
            .into_iter()
            .for_each(|it| self.script.mix(it));
    }

    fn mix_follower(&mut self) {
        let ship = self.ships[0];
        self.script.mix_bytes(&ship.to_bytes());
        for flag in [ship.is_waiting(), ship.is_finished(), ship.is_returning()] {
            self.script.mix(flag.into());
        }
        self.script.mix_pose(ship.pose(self.track()));
        self.script.mix_pose(ship.pose(self.view()));
    }

    fn mix_step(&mut self, step: Step<I16F16>) {
        let (track, markers) = (self.track(), self.markers);
        self.script.mix_pose(step.pose);
        self.script.mix(step.finished.into());
        self.script.mix(step.leftover.to_bits());
        self.mix_passed(step.waypoints(track));
        self.mix_passed(step.markers(track, &markers));
    }

    fn mix_passed(&mut self, passed: impl Iterator<Item = usize>) {
        passed.take(MAX_PASSED).for_each(|index| self.script.mix(index as i32));
        self.script.mix(-1);
    }
}
