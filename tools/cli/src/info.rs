//! `curveride info`.

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::Args;
use curveride::I16F16;
use curveride_import::stage::has_start;
use curveride_import::{Drawing, Path};
use serde::Serialize;

use crate::input::Input;
use crate::level::{PathDetails, PointRow, tidy};
use crate::stage::StageReport;
use crate::terminal::{printable, tell};
use crate::{paste, table};

#[derive(Args)]
pub struct Info {
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Treat the file as a stage, so that a mistake in its timing is an error
    #[arg(long)]
    stage: bool,
    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct Report<'a> {
    paths: &'a [Row<'a>],
    points: &'a [PointRow<'a>],
    #[serde(skip_serializing_if = "StageReport::is_empty")]
    stage: StageReport<'a>,
    #[serde(skip)]
    is_stage: bool,
}

/// A path that cannot be baked has an `error`, and no `pieces` or `bytes`.
#[derive(Serialize)]
struct Row<'a> {
    #[serde(skip)]
    path: &'a Path,
    name: &'a str,
    closed: bool,
    hidden: bool,
    start: [f64; 2],
    end: [f64; 2],
    length: f64,
    bounds: [f64; 4],
    pieces: Option<usize>,
    bytes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    details: PathDetails<'a>,
}

impl<'a> Row<'a> {
    fn new(path: &'a Path) -> Self {
        let mut pieces = Vec::new();
        let baked = path.bake::<I16F16>(&mut pieces);
        let (track, markers) = (baked.as_ref().ok(), path.markers());
        Self {
            path,
            name: path.name().unwrap_or_default(),
            closed: path.is_closed(),
            hidden: path.is_hidden(),
            start: path.start().map(tidy),
            end: path.end().map(tidy),
            length: tidy(track.map_or_else(|| path.length(), |track| track.length().to_num())),
            bounds: path.bounds().map(tidy),
            pieces: track.map(|track| track.piece_count()),
            bytes: track.map(|track| track.bytes()),
            error: baked.as_ref().err().or(markers.as_ref().err()).map(ToString::to_string),
            details: PathDetails::new(path, track.copied(), &markers.unwrap_or_default()),
        }
    }

    fn cells(&self, drawing: &Drawing) -> [String; 6] {
        let count = |count: Option<usize>| count.map_or("-".to_owned(), |count| count.to_string());
        let notes = [
            (self.closed, "closed"),
            (self.hidden, "hidden"),
            (self.pieces.is_none(), "cannot be baked"),
        ];
        let notes: Vec<_> =
            notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| *note).collect();
        [
            self.path.number().to_string(),
            self.path
                .name()
                .or_else(|| drawing.unique_name(self.path))
                .map_or("-".to_owned(), printable),
            format!("{:.2}", self.length),
            count(self.pieces),
            count(self.bytes),
            notes.join(", "),
        ]
    }
}

impl Info {
    pub fn run(&self, out: &mut impl Write) -> Result<()> {
        let drawing = self.input.read()?;
        let paths = self.input.chosen(&drawing)?;
        let rows: Vec<_> = paths.iter().map(|path| Row::new(path)).collect();
        let points = self.input.points(&drawing, &paths).into_iter();
        let points: Vec<_> = points.map(PointRow::new).collect();
        // A game may have a `speed` or a `mode` of its own, so those are no mistake unless a stage is meant.
        let is_stage = self.stage || has_start(&paths);
        let (stage, mistakes) = drawing.stage_with_mistakes(&paths);
        stage.warnings.iter().filter(|_| is_stage).for_each(|warning| tell("warning", warning));
        let mistakes = mistakes.iter().filter(|_| is_stage).map(|it| it.diagnostic.to_string());
        let mut seen = HashSet::new();
        let mistakes: Vec<_> = mistakes.filter(|it| seen.insert(it.clone())).collect();
        let (errors, notes) =
            if self.stage { (mistakes, Vec::new()) } else { (Vec::new(), mistakes) };
        let stage = StageReport::new(&stage, notes);
        let report = Report { paths: &rows, points: &points, stage, is_stage };
        let written = self.write(out, &drawing, &report);
        // These matter even if nobody read the output to its end.
        let of_paths = rows.iter().filter_map(|row| row.error.as_ref());
        let of_points = points.iter().filter_map(|row| row.error.as_ref());
        let errors: Vec<_> = of_paths.chain(of_points).chain(&errors).collect();
        if let Some((last, others)) = errors.split_last() {
            others.iter().for_each(|error| tell("error", error));
            bail!("{last}");
        }
        Ok(written?)
    }

    fn write(
        &self,
        out: &mut impl Write,
        drawing: &Drawing,
        report: &Report<'_>,
    ) -> io::Result<()> {
        if self.json {
            serde_json::to_writer(&mut *out, report)?;
            writeln!(out)?;
            return out.flush();
        }
        match report.paths {
            [] => match drawing.unlisted_hint() {
                Some(hint) => writeln!(out, "No paths. But {hint}.")?,
                None => writeln!(out, "No paths.")?,
            },
            rows => {
                let heading = ["#", "name", "length", "pieces", "ROM bytes", ""];
                table::write(out, heading, rows.iter().map(|row| row.cells(drawing)))?;
            }
        }
        report.stage.write(out)?;
        for row in report.paths {
            row.details.write(out, row.path)?;
        }
        if !report.points.is_empty() {
            writeln!(out)?;
            report.points.iter().try_for_each(|point| point.write(out))?;
        }
        let is_empty = report.paths.is_empty() && report.points.is_empty();
        let level = paste::level_line(&self.input, drawing, report.is_stage).filter(|_| !is_empty);
        // A stage needs only its one line.
        let needs_tracks = !(report.is_stage && level.is_some());
        let baked = report.paths.iter().filter(|row| needs_tracks && row.error.is_none());
        let mut lines = paste::lines(&self.input, drawing, baked.map(|row| row.path));
        lines.extend(level);
        for (index, line) in lines.iter().enumerate() {
            writeln!(out, "{}{line}", if index == 0 { "\n" } else { "" })?;
        }
        out.flush()
    }
}
