//! The arguments that every command shares: what to read, and how.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args, ValueEnum};
use curveride::SplineKind;
use curveride_import::{Drawing, Options, Path};

use crate::tell;

#[derive(Args)]
#[command(group(ArgGroup::new("source").required(true).args(["file", "data"])))]
#[command(next_help_heading = "Import options")]
pub struct Input {
    /// An SVG drawing, a Tiled map (.tmx, .tmj, .json) or a Godot file (.tscn, .tres)
    #[arg(help_heading = None::<&str>)]
    pub file: Option<PathBuf>,
    /// SVG path data in place of a file, such as 'M0 0 C100 0 0 100 100 100'
    #[arg(long)]
    pub data: Option<String>,
    /// One path, by its name or its number. Write '#3' if another path is named 3
    #[arg(long, value_name = "NAME")]
    path: Option<String>,
    /// Make a spline of each path that is all straight lines
    #[arg(long, value_name = "KIND")]
    smooth: Option<Smoothing>,
    /// Use an SVG file's own coordinates in place of pixels
    #[arg(long)]
    user_units: bool,
    /// Multiply every coordinate
    #[arg(long, value_name = "FACTOR", value_parser = number, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// Scale the whole drawing evenly to fill a box such as 240x160, and centre it there
    #[arg(long, value_name = "WxH", value_parser = size)]
    fit: Option<[f64; 2]>,
    /// How far a track may stray from its path [default: 1/8]
    #[arg(long, value_name = "PIXELS", value_parser = number, allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// Spend longer on the bake to make smaller tracks
    #[arg(long)]
    fewest_pieces: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Smoothing {
    Uniform,
    Centripetal,
    Chordal,
}

impl Input {
    /// Reads the drawing and prints its warnings.
    pub fn read(&self) -> Result<Drawing> {
        let options = self.options();
        options.check()?;
        let drawing = match &self.file {
            Some(file) => Drawing::open(file, &options)?,
            None => Drawing::from_path_data(self.data.as_deref().unwrap_or_default(), &options)?,
        };
        for warning in drawing.warnings() {
            tell("warning", warning);
        }
        Ok(drawing)
    }

    /// The path that `--path` names, or else all of them.
    pub fn chosen<'a>(&self, drawing: &'a Drawing) -> Result<&'a [Path]> {
        let paths = match self.path.as_deref() {
            None => drawing.paths(),
            Some(wanted) => std::slice::from_ref(match wanted.trim_start_matches('#').parse() {
                Ok(number) => drawing.named(wanted).or_else(|_| drawing.numbered(number))?,
                Err(_) => drawing.named(wanted)?,
            }),
        };
        match paths.iter().filter(|path| self.smooth.is_some() && !path.is_polyline()).count() {
            0 => {}
            1 => tell("warning", "one path has curves already, and is not smoothed"),
            count => {
                tell("warning", format!("{count} paths have curves already, and are not smoothed"))
            }
        }
        Ok(paths)
    }

    fn options(&self) -> Options {
        let plain = Options::new().user_units(self.user_units).fewest_pieces(self.fewest_pieces);
        let scaled = self.scale.map_or(plain, |scale| plain.scale(scale));
        let fitted = self.fit.map_or(scaled, |[width, height]| scaled.fit(width, height));
        let options = self.tolerance.map_or(fitted, |tolerance| fitted.tolerance(tolerance));
        match self.smooth {
            None => options,
            Some(Smoothing::Uniform) => options.smooth(SplineKind::Uniform),
            Some(Smoothing::Centripetal) => options.smooth(SplineKind::Centripetal),
            Some(Smoothing::Chordal) => options.smooth(SplineKind::Chordal),
        }
    }

    /// The same options as the macros spell them, each after a comma.
    pub fn macro_options(&self, path: &Path) -> String {
        // Smoothing other paths changes how this one is fitted.
        let is_fitted_with_others = self.fit.is_some() && self.file.is_some();
        let smooth = self.smooth.filter(|_| path.is_polyline() || is_fitted_with_others);
        let options = [
            smooth.map(|kind| format!("smooth = {kind:?}").to_lowercase()),
            (self.user_units && self.file.is_some()).then(|| "user_units".to_owned()),
            self.fit.map(|[width, height]| format!("fit = ({width}, {height})")),
            self.scale.map(|scale| format!("scale = {scale}")),
            self.tolerance.map(|tolerance| format!("tolerance = {tolerance}")),
            self.fewest_pieces.then(|| "fewest_pieces".to_owned()),
        ];
        options.into_iter().flatten().map(|option| format!(", {option}")).collect()
    }
}

/// A decimal, or a ratio such as `1/16`.
pub fn number(text: &str) -> Result<f64, &'static str> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    match (above.trim().parse::<f64>(), below.trim().parse::<f64>()) {
        (Ok(above), Ok(below)) if (above / below).is_finite() => Ok(above / below),
        _ => Err("expected a number such as 1.5 or 3/2"),
    }
}

fn size(text: &str) -> Result<[f64; 2], &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(width, height)| Some([number(width).ok()?, number(height).ok()?]))
        .ok_or("expected a width and a height, such as 240x160")
}
