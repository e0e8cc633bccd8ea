//! The rows of `script.inc`, and the hash that `tests/c/script.h` checks after each.

use std::fmt::Debug;

use curveride::{I16F16, Pose};

#[derive(Default)]
pub struct Script {
    pub rows: String,
    pub hash: u32,
    /// How many times a sprite has moved.
    pub steps: u32,
}

impl Script {
    /// Adds a call whose results have been mixed in.
    pub fn add(&mut self, call: impl Debug, a: i32, b: i32) {
        let name = format!("{call:?}").to_uppercase();
        self.rows += &format!("{{CALL_{name}, {a:#x}, {b:#x}, {:#x}}},\n", self.hash);
    }

    /// The round of Jenkins's one-at-a-time hash, on words. It needs no multiply.
    pub fn mix(&mut self, word: i32) {
        let hash = self.hash.wrapping_add(word as u32);
        let hash = hash.wrapping_add(hash << 10);
        self.hash = hash ^ hash >> 6;
    }

    pub fn mix_pose(&mut self, pose: Pose<I16F16>) {
        self.mix(pose.position.x.to_bits());
        self.mix(pose.position.y.to_bits());
        self.mix(pose.heading.to_bits().into());
    }

    pub fn mix_bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.mix(byte.into()));
    }
}
