//! The stage's properties of one path or marker, each read and checked on its own.

use std::fmt::Display;

use curveride::Mode;

use super::ease::{Ease, is_same_word};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::path::Path;
use crate::point::Point;
use crate::properties::{Properties, Value};
use crate::reserved::Reserved;

/// About 200 days at 60 frames a second. A wave's start, spacing and flight together then fit a `u32`.
pub(super) const MAX_FRAMES: u32 = 1_000_000_000;

/// Each mode, as a file spells it.
pub const MODES: [(Mode, &str); 5] = [
    (Mode::Once, "once"),
    (Mode::Extend, "extend"),
    (Mode::Loop, "loop"),
    (Mode::Repeat, "repeat"),
    (Mode::PingPong, "ping-pong"),
];

/// A value, or what it must be.
type Read<T> = std::result::Result<T, &'static str>;

/// Checks a property of a stage as it would be typed in an editor.
///
/// # Errors
/// Words to follow the property's name, which say what it must be.
pub fn check(property: Reserved, text: &str) -> std::result::Result<(), String> {
    let value = &Value::Text(text.to_owned());
    let read = match property {
        _ if property.is_absent(value) => Ok(()),
        Reserved::Wait | Reserved::Frames | Reserved::Start | Reserved::Spacing => {
            frames(value).map(drop)
        }
        Reserved::Laps | Reserved::Ships => count(value).map(drop),
        Reserved::MirrorX | Reserved::MirrorY => coordinate(value).map(drop),
        Reserved::Speed => speed(value).map(drop),
        Reserved::Ease => ease(value).map(drop),
        Reserved::Mode => mode(value).map(drop),
        _ => Ok(()),
    };
    read.map_err(|wanted| unfit(value, wanted))
}

fn unfit(value: &Value, wanted: &str) -> String {
    format!("is {value}, but must be {wanted}")
}

fn whole(value: &Value, least: u32, most: u32) -> Option<u32> {
    let range = f64::from(least)..=f64::from(most);
    value.as_number().filter(|it| it.fract() == 0.0 && range.contains(it)).map(|it| it as u32)
}

fn frames(value: &Value) -> Read<u32> {
    whole(value, 0, MAX_FRAMES).ok_or("a whole number of frames, from 0 to 1,000,000,000")
}

fn count(value: &Value) -> Read<u16> {
    whole(value, 1, u16::MAX.into()).map(|it| it as u16).ok_or("a whole number from 1 to 65,535")
}

fn coordinate(value: &Value) -> Read<f64> {
    value.as_number().ok_or("a coordinate, such as 120")
}

fn speed(value: &Value) -> Read<f64> {
    value.as_number().filter(|&it| it > 0.0).ok_or("a number of pixels a frame over 0, such as 1.5")
}

fn text(value: &Value) -> &str {
    if let Value::Text(text) = value { text } else { "" }
}

fn ease(value: &Value) -> Read<Ease> {
    text(value).parse()
}

fn mode(value: &Value) -> Read<Mode> {
    let found = MODES.into_iter().find(|(_, word)| is_same_word(word, text(value)));
    found.map(|(mode, _)| mode).ok_or("once, extend, loop, repeat or ping-pong")
}

/// Who has the properties: a path, or a marker on it.
#[derive(Clone, Copy)]
pub(super) struct Holder<'a> {
    pub path: &'a Path,
    pub marker: Option<&'a Point>,
}

impl<'a> Holder<'a> {
    pub fn path(path: &'a Path) -> Self {
        Self { path, marker: None }
    }

    fn properties(self) -> &'a Properties {
        self.marker.map_or(self.path.properties(), Point::properties)
    }

    /// An error that names the path, and the marker if there is one.
    pub fn error(self, predicate: impl Display) -> Diagnostic {
        match self.marker {
            Some(marker) => marker.error(format!("on {} {predicate}", self.path.title())),
            None => self.path.error(predicate),
        }
    }

    /// The same for one of its properties, at that property's line.
    pub fn mistake(self, property: Reserved, predicate: impl Display) -> Diagnostic {
        let written = property.first(self.properties());
        let name = quoted(written.map_or(property.name(), |it| it.name()));
        let own = self.error(format!("has a mistake: property {name} {predicate}"));
        match written.filter(|it| it.place.line.is_some()) {
            Some(written) => written.place.says(own.cause),
            None => own,
        }
    }

    pub fn value(self, property: Reserved) -> Result<Option<&'a Value>> {
        let mut written = property.all_in(self.properties());
        match (written.next(), written.next()) {
            (Some(_), Some(again)) => {
                Err(self.mistake(property, format!("is set again, as {}", quoted(again.name()))))
            }
            (first, _) => Ok(first.map(|it| it.as_word())),
        }
    }

    fn get<T>(self, property: Reserved, read: fn(&Value) -> Read<T>) -> Result<Option<T>> {
        let read = |value| read(value).map_err(|it| self.mistake(property, unfit(value, it)));
        self.value(property)?.map(read).transpose()
    }
}

/// What a path or a marker says of the leg that it begins.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Timing {
    pub wait: Option<u32>,
    pub speed: Option<f64>,
    pub frames: Option<u32>,
    pub ease: Option<Ease>,
}

impl Timing {
    pub fn of(holder: Holder<'_>) -> Result<Self> {
        Ok(Self {
            wait: holder.get(Reserved::Wait, frames)?,
            speed: holder.get(Reserved::Speed, speed)?,
            frames: holder.get(Reserved::Frames, frames)?,
            ease: holder.get(Reserved::Ease, ease)?,
        })
    }

    /// These values, and `weaker`'s where these have none.
    pub fn over(self, weaker: Self) -> Self {
        Self {
            wait: self.wait.or(weaker.wait),
            speed: self.speed.or(weaker.speed),
            frames: self.frames.or(weaker.frames),
            ease: self.ease.or(weaker.ease),
        }
    }
}

/// What only a path can say, but for `then`.
pub(super) struct Settings {
    pub laps: u16,
    pub mode: Mode,
    pub start: Option<u32>,
    pub ships: u16,
    pub spacing: u32,
    /// In x and in y, as drawn.
    pub mirrors: [Option<f64>; 2],
}

impl Settings {
    pub fn of(path: &Path) -> Result<Self> {
        let holder = Holder::path(path);
        let settings = Self {
            laps: holder.get(Reserved::Laps, count)?.unwrap_or(1),
            mode: holder.get(Reserved::Mode, mode)?.unwrap_or(Mode::Once),
            start: holder.get(Reserved::Start, frames)?,
            ships: holder.get(Reserved::Ships, count)?.unwrap_or(1),
            spacing: holder.get(Reserved::Spacing, frames)?.unwrap_or(0),
            mirrors: [
                holder.get(Reserved::MirrorX, coordinate)?,
                holder.get(Reserved::MirrorY, coordinate)?,
            ],
        };
        let Self { laps, mode, ships, spacing, .. } = settings;
        let (property, predicate) = if ships > 1 && spacing == 0 {
            (Reserved::Ships, "is over 1, so `spacing` must say how many frames apart they are")
        } else if u64::from(ships - 1) * u64::from(spacing) > u64::from(MAX_FRAMES) {
            (Reserved::Spacing, "spreads the ships over more than 1,000,000,000 frames")
        } else if mode != Mode::Once && holder.value(Reserved::Then)?.is_some() {
            (Reserved::Mode, "cannot go with `then`; put it on the last path that is flown")
        } else if laps > 1 && !matches!(mode, Mode::Once | Mode::Extend) {
            (Reserved::Laps, "cannot go with a `mode` that never ends")
        } else {
            return Ok(settings);
        };
        Err(holder.mistake(property, predicate))
    }
}
