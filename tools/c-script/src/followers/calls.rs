//! Random calls that favour the edges: ends, joints, whole laps and the limits of the range.

use curveride::{__private, Route};

use super::model::{Call, Model};
use crate::dice::{Dice, PIXEL};

const MAX_STEPS_A_CALL: i32 = 40;

impl Dice {
    /// A call and its two arguments.
    pub fn call(&mut self, model: &Model<'_>) -> (Call, i32, i32) {
        let steps = self.0.i32(1..=MAX_STEPS_A_CALL);
        let (speed, distance) = (self.speed(model), self.distance(model));
        match self.0.u8(..76) {
            0..4 => (Call::New, speed, self.0.i32(0..5)),
            4..6 => (Call::Track, self.0.i32(0..model.tracks.len() as i32), 0),
            6..10 => (Call::Speed, speed, 0),
            // A speed whose next step lands on the distance, whichever way the follower faces.
            10..15 => (Call::Speed, model.rate_to_reach(distance), 0),
            15..17 => (Call::Delay, self.pick(&[speed.saturating_mul(3), speed, distance]), 0),
            17..20 => (Call::Seek, distance, 0),
            20..24 => (Call::Advance, self.pick(&[model.rate_to_reach(distance), speed]), 0),
            24..26 => (Call::Pose, distance, self.0.i32(..)),
            26..28 => (Call::Marker, distance, 0),
            28 => (Call::Unplace, 0, 0),
            29 => (Call::Offset, self.speed(model), speed),
            30 => (Call::Mirror, speed, self.0.i32(0..2)),
            31 => (Call::Load, self.0.i32(0..16), 0),
            32..34 => (Call::Load, self.0.i32(0..16), 1 << self.0.u32(..8)),
            34 => (Call::Load, self.0.i32(12..16), self.0.i32(0..8)),
            35 => (Call::Turn, 0, 0),
            36..38 => (Call::Batch, steps / 4, 0),
            38..44 => (Call::Placed, steps, 0),
            44..54 => (Call::Detailed, steps, 0),
            54..57 => (Call::Aim, distance, self.pick(&[speed, speed, distance.wrapping_neg()])),
            57..59 => (Call::Dive, speed, self.pick(&[distance, 20 * PIXEL, 3000 * PIXEL])),
            59..61 => (Call::Target, self.pick(&[speed, distance]), self.speed(model)),
            61 => (Call::Reload, self.0.i32(0..24), 1 << self.0.u32(..8)),
            62..68 => (Call::Chase, steps, self.pick(&[0, speed / 4, speed])),
            _ => (Call::Step, steps, 0),
        }
    }

    fn speed(&mut self, model: &Model<'_>) -> i32 {
        let size = match self.0.u8(..16) {
            0..5 => self.pick(&[0, PIXEL / 2, PIXEL, 2 * PIXEL, 4 * PIXEL]),
            5..13 => self.0.i32(0..6 * PIXEL),
            13 => self.0.i32(0..=model.track().length().to_bits()),
            _ => return self.distance(model),
        };
        self.pick(&[size, size, -size])
    }

    fn distance(&mut self, model: &Model<'_>) -> i32 {
        let track = model.track();
        let length = track.length().to_bits();
        let joints: Vec<i32> = __private::to_words(track).1.map(|words| words[0] as i32).collect();
        let waypoint = track.waypoint(self.0.usize(..track.waypoint_count()));
        let distance = match self.0.u8(..16) {
            0..3 => self.pick(&joints),
            3..6 => waypoint.map_or(0, |it| it.to_bits()),
            6..9 => length.saturating_mul(self.0.i32(-2..4)),
            9..11 => self.pick(&model.markers).to_bits(),
            11..14 => self.0.i32(0..=length),
            14 => self.0.i32(..) >> self.0.u32(..16),
            _ => self.pick(&[i32::MIN, i32::MAX, -PIXEL, length.saturating_add(PIXEL)]),
        };
        distance.saturating_add(self.pick(&[0, 0, 0, 0, -1, 1]))
    }
}
