//! A path as it is flown: its track, cut into legs at the markers that time it.

use std::cell::OnceCell;

use curveride::I16F16;

use super::baked::Baked;
use super::ease::Ease;
use super::settings::{Holder, MAX_FRAMES, Settings, Timing};
use crate::diagnostic::Result;
use crate::markers::Marker;
use crate::path::Path;
use crate::reserved::Reserved;

/// A marker that times a leg is at an end if it is this near. In pixels as drawn.
const NEAR_AN_END: f64 = 1.0;

/// One move or wait of a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    /// The distance at which it ends. A wait has none.
    pub to: Option<I16F16>,
    /// How long it takes, which is at least 1.
    pub frames: u32,
    /// How it spreads its distance over that time.
    pub ease: Ease,
}

/// Where a leg begins.
struct Stop<'a> {
    distance: I16F16,
    timing: Timing,
    holder: Holder<'a>,
}

pub(super) struct Course<'a> {
    path: &'a Path,
    baked: OnceCell<Result<Baked>>,
    pub settings: Settings,
    /// With the distance at which each is told, in ascending order.
    pub markers: Vec<(I16F16, Marker<'a>)>,
    /// The first is the start.
    stops: Vec<Stop<'a>>,
    end: Timing,
}

impl<'a> Course<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        let (holder, settings) = (Holder::path(path), Settings::of(path)?);
        let mut stops = vec![Stop { distance: I16F16::ZERO, timing: Timing::of(holder)?, holder }];
        let (mut markers, mut end) = (Vec::new(), Timing::default());
        // A path with no markers may be art, which need not fit a track.
        let baked = OnceCell::new();
        let (found, length) = if path.marker_points.is_empty() {
            (Vec::new(), I16F16::MAX)
        } else {
            let track =
                baked.get_or_init(|| Baked::new(path)).as_ref().map_err(Clone::clone)?.track();
            (path.markers_on(track)?, track.length())
        };
        let near = I16F16::saturating_from_num(NEAR_AN_END * path.drawn_pixel);
        for marker in found {
            let holder = Holder { path, marker: Some(marker.point()) };
            let (timing, mut distance) = (Timing::of(holder)?, marker.distance());
            if timing != Timing::default() {
                if distance <= near && distance <= length - distance {
                    (distance, stops[0].timing) = (I16F16::ZERO, timing.over(stops[0].timing));
                } else if length - distance <= near {
                    (distance, end) = (length, timing.over(end));
                } else {
                    stops.push(Stop { distance, timing, holder });
                }
            }
            markers.push((distance, marker));
        }
        markers.sort_by_key(|&(distance, _)| distance);
        Ok(Self { path, baked, settings, markers, stops, end })
    }

    pub fn baked(&self) -> Result<Baked> {
        self.baked.get_or_init(|| Baked::new(self.path)).clone()
    }

    pub fn is_flight(&self) -> bool {
        self.own_speed().is_some() || self.stops[0].timing.frames.is_some()
    }

    pub fn own_speed(&self) -> Option<f64> {
        self.stops[0].timing.speed
    }

    /// One trip's legs, from a speed that holds at the start; and the speed that holds at the end.
    pub fn legs(&self, length: I16F16, mut speed: Option<f64>) -> Result<(Vec<Leg>, Option<f64>)> {
        let wait = |frames| Leg { to: None, frames, ease: Ease::LINEAR };
        let goals = self.stops[1..].iter().map(|stop| stop.distance).chain([length]);
        let mut legs = Vec::new();
        for (Stop { distance, timing, holder }, to) in self.stops.iter().zip(goals) {
            speed = timing.speed.or(speed);
            let frames = match (timing.frames, speed) {
                (Some(frames), _) => frames,
                (None, Some(speed)) => {
                    ((to - distance).to_num::<f64>() / speed).round().max(1.0) as u32
                }
                (None, None) => {
                    return Err(
                        holder.error("begins a leg that has neither a `speed` nor `frames`")
                    );
                }
            };
            if frames > MAX_FRAMES {
                let predicate = "is so low that a leg takes over 1,000,000,000 frames";
                return Err(holder.mistake(Reserved::Speed, predicate));
            }
            legs.extend(timing.wait.map(wait));
            legs.push(Leg { to: Some(to), frames, ease: timing.ease.unwrap_or(Ease::LINEAR) });
        }
        legs.extend(self.end.wait.map(wait));
        Ok((legs, self.end.speed.or(speed)))
    }
}
