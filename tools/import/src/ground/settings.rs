//! The properties of a ground path.

use curveride::I16F16;
use curveride::terrain::BridgeKind;

use crate::diagnostic::{Result, quoted};
use crate::path::Path;
use crate::properties::{Property, Value};
use crate::reserved::Reserved;

const BRIDGES: &[&str] = &["slope", "curvature", "catmull-rom", "none"];
const SIDES: &[&str] = &["below", "above", "inside", "outside"];

#[derive(Clone, Copy, Default)]
pub(super) struct Settings {
    pub bridge: Option<BridgeKind<I16F16>>,
    /// In final pixels, or 0.
    pub trim: f64,
    /// Whether it is solid above, or outside.
    pub is_inverted: bool,
}

impl Settings {
    pub fn of(path: &Path, is_closed: bool) -> Result<Self> {
        refuse_misspelling(path)?;
        let word = |reserved: Reserved, words| read(path, reserved, |value| word(value, words));
        let bridge = match word(Reserved::Bridge, BRIDGES)? {
            Some("slope") => Some(BridgeKind::Slope),
            Some("curvature") => Some(BridgeKind::Curvature),
            Some("catmull-rom") => {
                let strength = read(path, Reserved::Strength, amount)?.unwrap_or(1.0);
                Some(BridgeKind::CatmullRom(I16F16::from_num(strength)))
            }
            _ => None,
        };
        let is_inverted = match (word(Reserved::Solid, SIDES)?, is_closed) {
            (Some("above"), true) => {
                return Err(path.error("is closed, so `solid` must be `inside` or `outside`"));
            }
            (Some("outside"), false) => {
                return Err(path.error("is open, so `solid` must be `below` or `above`"));
            }
            (side, _) => matches!(side, Some("above" | "outside")),
        };
        // Without a bridge, the name is the game's to use.
        let trim = if bridge.is_some() { read(path, Reserved::Trim, amount)? } else { None };
        Ok(Self { bridge, trim: trim.unwrap_or(0.0) * path.drawn_pixel(), is_inverted })
    }
}

/// A name that is nearly `bridge` or `solid`, with one of that property's own words, is no property of the game's.
fn refuse_misspelling(path: &Path) -> Result<()> {
    for (meant, words) in [(Reserved::Bridge, BRIDGES), (Reserved::Solid, SIDES)] {
        let is_slip = |it: &&Property| {
            Reserved::nearly_named(it.name(), [meant]).is_some()
                && word(it.as_word(), words).is_ok()
        };
        if let Some(slip) = path.properties().iter().find(is_slip)
            && meant.first(path.properties()).is_none()
        {
            return Err(path.error(format!(
                "has `{}`; did you mean `{}`?",
                slip.name(),
                meant.name()
            )));
        }
    }
    Ok(())
}

/// Checks a value of `bridge`, `strength`, `trim` or `solid`, as typed into a field.
///
/// # Errors
/// What is wrong with it, to follow the property's name.
pub fn check(reserved: Reserved, text: &str) -> std::result::Result<(), String> {
    let value = Value::Text(text.into());
    match reserved {
        _ if reserved.is_absent(&value) => Ok(()),
        Reserved::Bridge => word(&value, BRIDGES).map(drop),
        Reserved::Solid => word(&value, SIDES).map(drop),
        Reserved::Strength | Reserved::Trim => amount(&value).map(drop),
        _ => Ok(()),
    }
}

fn read<T>(
    path: &Path,
    reserved: Reserved,
    parse: impl Fn(&Value) -> std::result::Result<T, String>,
) -> Result<Option<T>> {
    let Some(property) = reserved.find(path.properties())? else { return Ok(None) };
    // Games use a flag named `solid` for their own ends.
    if reserved == Reserved::Solid && matches!(property.value(), Value::Bool(_)) {
        return Ok(None);
    }
    let blame = |fault: String| path.error(format!("has a `{}` that {fault}", reserved.name()));
    parse(property.as_word()).map(Some).map_err(blame)
}

/// LDtk's and Godot's enums spell `catmull-rom` as `CatmullRom` or `Catmull_Rom`.
fn word(value: &Value, words: &[&'static str]) -> std::result::Result<&'static str, String> {
    let spelt = match value {
        Value::Text(text) => crate::names::snake_case(text).replace('_', "-"),
        _ => String::new(),
    };
    let found = words.iter().copied().find(|&word| word == spelt);
    found.ok_or_else(|| must_be(value, &format!("one of {}", words.join(", "))))
}

fn amount(value: &Value) -> std::result::Result<f64, String> {
    let number = value.as_number().filter(|number| (0.0..=32_767.0).contains(number));
    number.ok_or_else(|| must_be(value, "a number from 0 to 32,767"))
}

fn must_be(value: &Value, wanted: &str) -> String {
    match (value, value.as_number()) {
        (Value::Text(text), _) => format!("is {}, but must be {wanted}", quoted(text)),
        (_, Some(number)) => format!("is {number}, but must be {wanted}"),
        _ => format!("must be {wanted}"),
    }
}
