//! The properties that curveride itself reads.

use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::names::snake_case;
use crate::properties::{Properties, Property, Value};

/// A property of a marker, a stage or ground. It may be spelt as `mirror-x`, `mirror_x` or `mirrorX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "docs/stage.md and docs/terrain.md say what each means")]
pub enum Reserved {
    Path,
    Wait,
    Speed,
    Frames,
    Ease,
    Laps,
    Then,
    Mode,
    Start,
    Ships,
    Spacing,
    MirrorX,
    MirrorY,
    Bridge,
    Strength,
    Trim,
    Solid,
}

impl Reserved {
    /// Every one, with its name as SVG spells it after `data-`.
    pub const ALL: [(Self, &str); 17] = [
        (Self::Path, "path"),
        (Self::Wait, "wait"),
        (Self::Speed, "speed"),
        (Self::Frames, "frames"),
        (Self::Ease, "ease"),
        (Self::Laps, "laps"),
        (Self::Then, "then"),
        (Self::Mode, "mode"),
        (Self::Start, "start"),
        (Self::Ships, "ships"),
        (Self::Spacing, "spacing"),
        (Self::MirrorX, "mirror-x"),
        (Self::MirrorY, "mirror-y"),
        (Self::Bridge, "bridge"),
        (Self::Strength, "strength"),
        (Self::Trim, "trim"),
        (Self::Solid, "solid"),
    ];
    /// Those with which a marker begins a leg of a flight.
    pub(crate) const OF_A_LEG: [Self; 4] = [Self::Wait, Self::Speed, Self::Frames, Self::Ease];
    /// Those that a stage reads only from a path.
    pub(crate) const OF_A_PATH: [Self; 8] = [
        Self::Laps,
        Self::Then,
        Self::Mode,
        Self::Start,
        Self::Ships,
        Self::Spacing,
        Self::MirrorX,
        Self::MirrorY,
    ];

    /// The one that has this name, in any spelling.
    pub fn named(name: &str) -> Option<Self> {
        let name = snake_case(name).replace('_', "-");
        Self::ALL.into_iter().find(|it| it.1 == name).map(|it| it.0)
    }

    /// The one `among` some that this name misses by a letter or by its case, as `sped` or `mirrorx` does.
    pub(crate) fn nearly_named(name: &str, among: impl IntoIterator<Item = Self>) -> Option<Self> {
        let letters = |it: &str| it.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        let typed = letters(name);
        // With another first letter it is another word, such as `base` or `code`.
        let alike = among.into_iter().filter(|it| typed.starts_with(&it.name()[..1]));
        let slips = alike.map(|it| (strsim::osa_distance(&typed, &letters(it.name())), it));
        let (count, nearest) = slips.min_by_key(|it| it.0)?;
        (count <= 1 && Self::named(name).is_none()).then_some(nearest)
    }

    /// Its name as SVG spells it after `data-`.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// This property, unless it is absent. LDtk and Godot write every field, so a value that is
    /// empty or the default counts as absent too.
    ///
    /// # Errors
    /// If it is set under two spellings.
    pub fn find(self, properties: &Properties) -> Result<Option<&Property>> {
        let mut found = self.all_in(properties);
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => {
                Err(second.error(format!("and {} are one property", quoted(first.name()))))
            }
            (first, _) => Ok(first),
        }
    }

    /// Whether a property of this name holds one of a few words, and so may be an enum.
    #[cfg(feature = "files")]
    pub(crate) fn takes_a_word(name: &str) -> bool {
        matches!(Self::named(name), Some(Self::Ease | Self::Mode | Self::Bridge | Self::Solid))
    }

    /// A leg's property that, unlike `speed` and `frames`, does not make a flight.
    pub(crate) fn wait_or_ease(properties: &Properties) -> Option<&Property> {
        Self::Wait.first(properties).or_else(|| Self::Ease.first(properties))
    }

    pub(crate) fn first(self, properties: &Properties) -> Option<&Property> {
        self.all_in(properties).next()
    }

    pub(crate) fn all_in(self, properties: &Properties) -> impl Iterator<Item = &Property> {
        // Most names differ in their first letter, which is cheaper to compare than to respell them.
        let initial = self.name().chars().next();
        properties.iter().filter(move |it| {
            it.name().chars().find(|it| it.is_alphanumeric()).map(|it| it.to_ascii_lowercase())
                == initial
                && Self::named(it.name()) == Some(self)
                && !self.is_absent(it.as_word())
        })
    }

    pub(crate) fn is_absent(self, value: &Value) -> bool {
        let is_word =
            |word: &str| matches!(value, Value::Text(it) if it.trim().eq_ignore_ascii_case(word));
        match (self, value) {
            (_, Value::Null) => true,
            (_, Value::Text(text)) if text.trim().is_empty() => true,
            (_, Value::List(items)) => items.iter().all(|it| *it == Value::Null),
            (Self::Wait | Self::Speed | Self::Frames | Self::Spacing, _) => {
                value.as_number() == Some(0.0)
            }
            (Self::Laps | Self::Ships, _) => value.as_number() == Some(1.0),
            (Self::Ease, _) => is_word("linear"),
            (Self::Mode, _) => is_word("once"),
            _ => false,
        }
    }
}

/// The warning for a `start` on something that a stage does not fly. One that is no number is the game's own.
pub(crate) fn lost_wave(properties: &Properties, holder: &str) -> Option<Diagnostic> {
    let start = Reserved::Start.first(properties).filter(|it| it.value().as_number().is_some())?;
    Some(start.error(format!("launches no ship, since it is on {holder}")))
}

impl Value {
    /// Its number. Text that spells one counts, since that is the type that Tiled offers first.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Int(whole) => Some(*whole as f64),
            Self::Float(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|it: &f64| it.is_finite()),
            _ => None,
        }
    }
}
