//! What a reader collects: shapes and warnings, held to the limits.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, Result};
use crate::limits::{MAX_SEGMENTS, MAX_WARNINGS, TOO_MANY_SEGMENTS};
use crate::outline::Outline;

/// A name is shared, since a template or a group may lend it to any number of paths.
pub(crate) type Name = Arc<str>;

/// All that is known of a path besides its geometry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    /// What the editor shows.
    pub name: Option<Name>,
    /// The id behind an Inkscape label, or the path to a Godot node.
    pub alias: Option<Name>,
    /// The nearest `use`, group or layer that has a name.
    pub group: Option<Name>,
    pub hidden: bool,
    /// Whether ends that meet make a loop, for a format that has no other way to say so.
    pub loops_if_ends_meet: bool,
    pub place: Place,
}

#[derive(Default)]
pub(crate) struct Findings {
    pub shapes: Vec<(Label, Outline)>,
    warnings: Vec<Diagnostic>,
    warnings_raised: usize,
    segments: usize,
}

impl Findings {
    /// One that keeps no warnings.
    #[cfg(feature = "files")]
    pub fn muted() -> Self {
        Self { warnings_raised: MAX_WARNINGS, ..Self::default() }
    }

    pub fn add(&mut self, label: Label, outline: Outline) -> Result<()> {
        self.segments += outline.edges.len();
        if self.segments > MAX_SEGMENTS {
            return Err(label.place.says(TOO_MANY_SEGMENTS));
        }
        if !outline.is_computable() {
            self.warn(|| {
                label.place.says("skipped a path whose numbers are too large to work with")
            });
        } else if outline.has_length() {
            self.shapes.push((label, outline));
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
