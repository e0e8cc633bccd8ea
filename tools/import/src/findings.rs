//! What a reader collects: shapes, points and warnings, held to the limits.

use crate::diagnostic::{Diagnostic, Place, Result};
use crate::label::Label;
use crate::limits::{
    MAX_PATHS, MAX_PROPERTY_BYTES, MAX_SEGMENTS, MAX_WARNINGS, TOO_MANY_PATHS, TOO_MANY_PROPERTIES,
    TOO_MANY_SEGMENTS,
};
#[cfg(feature = "files")]
use crate::limits::{MAX_POINTS, TOO_MANY_POINTS};
use crate::outline::Outline;
use crate::point::Point;
#[cfg(feature = "files")]
use crate::{properties::Properties, reserved::lost_wave};

/// The page of an SVG file.
#[cfg(feature = "files")]
#[derive(Clone, Copy, Debug)]
pub struct SvgPage {
    /// From the coordinates of the root's children to pixels.
    pub transform: kurbo::Affine,
    /// In pixels.
    pub size: [f64; 2],
}

pub(crate) struct Findings {
    pub shapes: Vec<(Label, Outline)>,
    pub points: Vec<Point>,
    /// For each group, layer or parent node, the one that holds it, which comes earlier. The first
    /// is the whole file, and holds itself.
    pub nests: Vec<usize>,
    /// Objects with timing that are neither a path nor a point. Each is a mistake only in a stage.
    pub misplaced_timing: Vec<Diagnostic>,
    /// Likewise those with a `start`, each of which is a warning.
    pub lost_waves: Vec<Diagnostic>,
    #[cfg(feature = "files")]
    pub page: Option<SvgPage>,
    warnings: Vec<Diagnostic>,
    warnings_raised: usize,
    paths: usize,
    segments: usize,
    property_bytes: usize,
}

impl Default for Findings {
    fn default() -> Self {
        Self {
            shapes: Vec::new(),
            points: Vec::new(),
            nests: vec![0],
            misplaced_timing: Vec::new(),
            lost_waves: Vec::new(),
            #[cfg(feature = "files")]
            page: None,
            warnings: Vec::new(),
            warnings_raised: 0,
            paths: 0,
            segments: 0,
            property_bytes: 0,
        }
    }
}

impl Findings {
    /// One that keeps no warnings.
    #[cfg(feature = "files")]
    pub fn muted() -> Self {
        Self { warnings_raised: MAX_WARNINGS, ..Self::default() }
    }

    #[cfg(feature = "files")]
    pub fn open_nest(&mut self, outer: usize) -> usize {
        self.nests.push(outer);
        self.nests.len() - 1
    }

    pub fn add(&mut self, label: Label, outline: Outline) -> Result<()> {
        self.segments += outline.edges.len();
        if self.segments > MAX_SEGMENTS {
            return Err(label.place.says(TOO_MANY_SEGMENTS));
        }
        self.count_properties(&label)?;
        if !outline.is_computable() {
            self.warn(|| {
                label.place.says("skipped a path whose numbers are too large to work with")
            });
        } else if outline.has_length() {
            // One that comes with a point and is not listed counts as that point.
            self.paths += usize::from(label.on_request.and(label.own_point).is_none());
            if self.paths > MAX_PATHS {
                return Err(label.place.says(TOO_MANY_PATHS));
            }
            if let Some(number) = label.own_point.filter(|_| label.on_request.is_none()) {
                self.points[number - 1].label.never_marker = true;
            }
            self.shapes.push((label.with_doubt_named("path"), outline));
        }
        Ok(())
    }

    /// Gives the point's number, unless it had to be skipped.
    #[cfg(feature = "files")]
    pub fn add_point(&mut self, label: Label, position: kurbo::Point) -> Result<Option<usize>> {
        self.count_properties(&label)?;
        if !Outline::new(position).is_computable() {
            self.warn(|| {
                label.place.says("skipped a point whose numbers are too large to work with")
            });
            return Ok(None);
        }
        if self.points.len() == MAX_POINTS {
            return Err(label.place.says(TOO_MANY_POINTS));
        }
        let number = self.points.len() + 1;
        self.points.push(Point { number, label: label.with_doubt_named("point"), position });
        Ok(Some(number))
    }

    /// Notes a `start` on something that is no path, which `holder` describes.
    #[cfg(feature = "files")]
    pub fn note_lost_wave(&mut self, properties: &Properties, holder: &str) {
        if self.lost_waves.len() < MAX_WARNINGS {
            self.lost_waves.extend(lost_wave(properties, holder));
        }
    }

    fn count_properties(&mut self, label: &Label) -> Result<()> {
        self.property_bytes += label.properties.bytes();
        if self.property_bytes > MAX_PROPERTY_BYTES {
            return Err(label.place.says(TOO_MANY_PROPERTIES));
        }
        Ok(())
    }

    /// Takes a closure because finding a warning's column takes time, which only the first few get.
    pub fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        self.warnings_raised += 1;
        if self.warnings_raised <= MAX_WARNINGS {
            let warning = warning();
            // `use` may show one element many times.
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }

    pub fn take_warnings(&mut self, whole: &Place) -> Vec<Diagnostic> {
        let mut warnings = std::mem::take(&mut self.warnings);
        if self.warnings_raised > MAX_WARNINGS {
            let rest = self.warnings_raised - MAX_WARNINGS;
            warnings.push(whole.says(format!("and {rest} more warnings")));
        }
        warnings
    }
}
