//! What the panels ask about one property.

use anyhow::{Result, anyhow};
use curveride::I16F16;
use curveride_import::stage::Ease;
use curveride_import::{Reserved, ground, stage};
use serde::{Deserialize, Serialize};

/// The steps in an easing's picture.
const STEPS: i32 = 48;

#[derive(Deserialize)]
pub struct Check {
    name: String,
    value: Option<String>,
}

impl Check {
    /// Gives the importer's spelling of the name, if it reads that property.
    pub fn answer(&self) -> Result<Option<&'static str>> {
        let Some(reserved) = Reserved::named(&self.name) else { return Ok(None) };
        let check = match reserved {
            Reserved::Bridge | Reserved::Strength | Reserved::Trim | Reserved::Solid => {
                ground::check
            }
            _ => stage::check,
        };
        let checked = self.value.as_ref().map_or(Ok(()), |value| check(reserved, value));
        checked.map_err(|predicate| anyhow!("`{}` {predicate}", reserved.name()))?;
        Ok(Some(reserved.name()))
    }
}

#[derive(Deserialize)]
pub struct Easings {
    /// One to draw beside those that have names, if it is a `cubic-bezier(…)`.
    custom: String,
}

#[derive(Serialize)]
pub struct Picture {
    name: String,
    values: Vec<f64>,
}

impl Easings {
    pub fn answer(self) -> Vec<Picture> {
        let custom = self.custom.parse().ok().filter(|_| self.custom.contains('('));
        let named = Ease::named().map(|ease| (ease.to_string(), ease));
        let pictures = named.chain(custom.map(|ease| (self.custom, ease))).map(|(name, ease)| {
            let times = (0..=STEPS).map(|step| I16F16::from_num(step) / STEPS);
            Picture { name, values: times.map(|it| ease.easing().apply(it).to_num()).collect() }
        });
        pictures.collect()
    }
}
