//! Errors and warnings: the file, the place and the cause.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// An error or a warning. It prints as `file:line:column: cause`, less whatever is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) place: Place,
    pub(crate) cause: String,
}

impl Diagnostic {
    /// The file at fault, which may be a template or a resource that the opened file names.
    pub fn file(&self) -> Option<&Path> {
        self.place.file.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.line
    }

    /// The character at fault within its line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.column
    }

    /// What went wrong, without the file or the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A map chooses its templates' names, so one may hold a terminal's escape codes.
        let file = self.file().map(|file| without_controls(&file.to_string_lossy()));
        match (file, self.line(), self.column()) {
            (Some(file), Some(line), Some(column)) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), Some(line), None) => write!(f, "{file}:{line}: ")?,
            (Some(file), None, _) => write!(f, "{file}: ")?,
            (None, Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (None, Some(line), None) => write!(f, "line {line}: ")?,
            (None, None, _) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Diagnostic {}

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: Option<Arc<Path>>,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

impl Place {
    pub fn says(&self, cause: impl fmt::Display) -> Diagnostic {
        Diagnostic { place: self.clone(), cause: cause.to_string() }
    }
}

/// Text from the input, made fit for a message: in quotes, escaped, and cut if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 120;
    match text.char_indices().nth(MAX_CHARS) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// Text with each control character spelt out, as in `\u{1b}`.
pub(crate) fn without_controls(text: &str) -> String {
    let spelt =
        |it: char| if it.is_control() { it.escape_debug().to_string() } else { it.to_string() };
    text.chars().map(spelt).collect()
}
