//! The arguments that every command shares: what to read, and how.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};
use curveride_import::{Drawing, Options, Path, Point, Smoothing, parse_number as number};

use crate::terminal::tell;

#[derive(Args)]
#[command(group(ArgGroup::new("source").required(true).args(["file", "data"])))]
#[command(next_help_heading = "Import options")]
pub struct Input {
    /// An SVG drawing, a Tiled map (.tmx, .tmj, .json), an LDtk project or a Godot file (.tscn, .tres)
    #[arg(help_heading = None::<&str>)]
    pub file: Option<PathBuf>,
    /// SVG path data in place of a file, such as 'M0 0 C100 0 0 100 100 100'
    #[arg(long)]
    pub data: Option<String>,
    /// Choose paths by name, number or layer, or by id:17, class:NAME, layer:NAME or LDtk's level:, entity:
    /// and field:. Write '#3' if another path is named 3
    #[arg(long, value_name = "NAME")]
    pub path: Option<String>,
    /// How near to a path a named point must be drawn to be a marker on it [default: 4]
    #[arg(long, value_name = "PIXELS", value_parser = number, allow_negative_numbers = true)]
    reach: Option<f64>,
    /// Make a spline of each path that is all straight lines: uniform, centripetal, chordal,
    /// 'tight(S)', b_spline or 'rounded(RADIUS)'
    #[arg(long, value_name = "KIND")]
    smooth: Option<Smoothing>,
    /// Make ground go smoothly through the corners of straight lines, as the macros' smooth = heights does
    #[arg(long)]
    heights: bool,
    /// Use an SVG file's own coordinates in place of pixels
    #[arg(long)]
    user_units: bool,
    /// Subtract a point from every coordinate, before any scale
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    origin: Option<[f64; 2]>,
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

/// The paths of a level's ground. As in `include_ground!`, a name takes every path that has it, or a whole layer.
pub fn choose_ground<'a>(drawing: &'a Drawing, choice: &str) -> Result<Vec<&'a Path>> {
    let named: Vec<_> = drawing.all_named(choice).collect();
    if named.is_empty() { choose(drawing, choice) } else { Ok(named) }
}

/// The paths that a name, a number or a filter chooses.
fn choose<'a>(drawing: &'a Drawing, choice: &str) -> Result<Vec<&'a Path>> {
    Ok(match choice.trim_start_matches('#').parse() {
        _ if choice.contains(':') => drawing.select(choice)?,
        Ok(number) => vec![drawing.named(choice).or_else(|_| drawing.numbered(number))?],
        Err(_) => vec![drawing.named(choice)?],
    })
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

    /// The paths that `--path` chooses, or else all of them. Only a layer or a filter may choose several.
    pub fn chosen<'a>(&self, drawing: &'a Drawing) -> Result<Vec<&'a Path>> {
        let paths = match self.path.as_deref() {
            None => drawing.paths().iter().collect(),
            Some(choice) => {
                choose(drawing, choice).or_else(|error| layer(drawing, choice).ok_or(error))?
            }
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

    /// The points that go with the [`chosen`](Self::chosen) paths.
    pub fn points<'a>(&self, drawing: &'a Drawing, chosen: &[&Path]) -> Vec<&'a Point> {
        match self.path {
            None => drawing.points().iter().collect(),
            Some(_) => drawing.points_beside(chosen),
        }
    }

    /// The one path that a command needs.
    pub fn only<'a>(&self, drawing: &'a Drawing) -> Result<&'a Path> {
        Ok(match (&self.chosen(drawing)?[..], &self.path) {
            ([path], _) => path,
            (_, Some(filter)) => drawing.named(filter)?,
            (_, None) => drawing.only()?,
        })
    }

    /// Whether the paths differ from those in the file.
    pub fn reshapes(&self) -> bool {
        self.smooth.is_some() || self.scale.is_some() || self.fit.or(self.origin).is_some()
    }

    pub fn options(&self) -> Options {
        let mut options = Options::new().user_units(self.user_units).heights(self.heights);
        options = self.reach.map_or(options, |reach| options.reach(reach));
        options = self.origin.map_or(options, |[x, y]| options.origin(x, y));
        options = self.scale.map_or(options, |scale| options.scale(scale));
        options = self.fit.map_or(options, |[width, height]| options.fit(width, height));
        options = self.tolerance.map_or(options, |tolerance| options.tolerance(tolerance));
        options = self.smooth.as_ref().map_or(options, |smooth| options.smooth(smooth.kind));
        options.fewest_pieces(self.fewest_pieces)
    }

    /// The same options as the macros spell them, each after a comma.
    pub fn macro_options(&self, path: &Path) -> String {
        // Smoothing other paths changes how this one is fitted.
        let is_fitted_with_others = self.fit.is_some() && self.file.is_some();
        self.shared_options(path.is_polyline() || is_fitted_with_others)
    }

    /// The same for `include_level!`.
    pub fn level_options(&self) -> String {
        self.shared_options(true)
            + &self.reach.map_or(String::new(), |it| format!(", reach = {it}"))
    }

    fn shared_options(&self, smooths: bool) -> String {
        let smooth = self.smooth.as_ref().filter(|_| smooths);
        let options = [
            smooth.map(|smooth| format!("smooth = {smooth}")),
            (self.user_units && self.file.is_some()).then(|| "user_units".to_owned()),
            self.origin.map(|[x, y]| format!("origin = ({x}, {y})")),
            self.fit.map(|[width, height]| format!("fit = ({width}, {height})")),
            self.scale.map(|scale| format!("scale = {scale}")),
            self.tolerance.map(|tolerance| format!("tolerance = {tolerance}")),
            self.fewest_pieces.then(|| "fewest_pieces".to_owned()),
        ];
        options.into_iter().flatten().map(|option| format!(", {option}")).collect()
    }
}

/// The paths of a layer or an LDtk level, which `include_level!` takes by its bare name too.
pub fn layer<'a>(drawing: &'a Drawing, name: &str) -> Option<Vec<&'a Path>> {
    let is_a_paths_name = drawing.all_named(name).any(|path| path.name() == Some(name));
    let (paths, _) = drawing.part(name).ok().filter(|_| !is_a_paths_name)?;
    Some(paths).filter(|paths| !paths.is_empty())
}

fn point(text: &str) -> Result<[f64; 2], &'static str> {
    let text = text.trim_matches(['(', ')']);
    pair(text, &[',']).ok_or("expected an x and a y, such as 40000,0")
}

pub fn size(text: &str) -> Result<[f64; 2], &'static str> {
    pair(text, &['x', 'X', '×']).ok_or("expected a width and a height, such as 240x160")
}

fn pair(text: &str, separators: &[char]) -> Option<[f64; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([number(first).ok()?, number(second).ok()?])
}
