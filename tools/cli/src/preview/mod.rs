//! `curveride preview`.

mod labels;
mod line;
mod raster;
mod scene;
mod size;
mod stage;
mod svg;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use curveride::I16F16;
use curveride_import::stage::has_start;
use curveride_import::{Drawing, Path};

use self::scene::Scene;
use crate::input::{Input, size};
use crate::motion::speed;
use crate::output;
use crate::terminal::tell;

#[derive(Args)]
pub struct Preview {
    /// Where to write: a .gif or .svg, which move, or a .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Pixels a frame, at 60 frames a second [default: the file's stage, or else the longest
    /// path in 4 seconds]
    #[arg(long, value_parser = speed)]
    speed: Option<I16F16>,
    /// Draw the frame of a screen such as 240x160, with its corner at the origin
    #[arg(long, value_name = "WxH", value_parser = size)]
    screen: Option<[f64; 2]>,
    #[command(flatten)]
    input: Input,
}

impl Preview {
    pub fn run(&self) -> Result<()> {
        let name = self.output.display();
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let render = match extension.to_str() {
            Some("gif") => raster::gif,
            Some("png") => raster::png,
            Some("svg") => svg::animated,
            _ => bail!("{name}: the output's name must end in .gif, .png or .svg"),
        };
        if self.speed.is_some_and(|speed| speed <= 0) {
            bail!("the speed of a preview must be above 0");
        }
        if self
            .screen
            .is_some_and(|sides| sides.iter().any(|side| !(*side > 0.0 && *side <= 32_767.0)))
        {
            bail!("the sides of the screen must be above 0 and at most 32,767");
        }
        let drawing = self.input.read()?;
        if drawing.files().iter().any(|input| output::is_same_file(input, &self.output)) {
            bail!("{name}: this is the input, which the preview would replace");
        }
        let mut paths = self.input.chosen(&drawing)?;
        if paths.is_empty() {
            paths.push(drawing.only()?);
        }
        let bytes = render(&self.scene(&drawing, &paths)?)?;
        output::replace(&self.output, &bytes).with_context(|| format!("cannot write {name}"))
    }

    fn scene(&self, drawing: &Drawing, paths: &[&Path]) -> Result<Scene> {
        if self.speed.is_none() && has_start(paths) {
            match drawing.stage(paths) {
                Ok(stage) => {
                    stage.warnings.iter().for_each(|warning| tell("warning", warning));
                    return Scene::of_stage(paths, &stage, self.screen);
                }
                // The game may have a `start` of its own.
                Err(mistake) => tell("warning", format!("no stage is played: {mistake}")),
            }
        }
        Scene::new(paths, self.speed, self.screen)
    }
}
