//! An input's text, and places in it.

use std::fmt::Display;
use std::sync::OnceLock;

use crate::diagnostic::{Diagnostic, Place};

pub(crate) struct Source {
    pub text: String,
    /// The file, with no line.
    pub whole: Place,
    /// The limit on size keeps these within 32 bits, which matters for a file of short lines.
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(text: String, whole: Place) -> Self {
        // A carriage return on its own ends a line too.
        let has_lone_return = text.split('\r').skip(1).any(|after| !after.starts_with('\n'));
        let text =
            if has_lone_return { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
        Self { text, whole, line_starts: OnceLock::new() }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0)
                .chain(self.text.match_indices('\n').map(|(at, _)| at as u32 + 1))
                .collect()
        })
    }

    fn line_number(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset)
    }

    /// The line that holds a byte. A column costs a walk along the line, which is too much to
    /// spend on each path of a file that is all one line.
    #[cfg(feature = "files")]
    pub fn line_of(&self, offset: usize) -> Place {
        Place { line: Some(self.line_number(offset)), ..self.whole.clone() }
    }

    pub fn says_at(&self, offset: usize, cause: impl Display) -> Diagnostic {
        let line = self.line_number(offset);
        let start = self.line_starts()[line - 1] as usize;
        let before = self.text[start..].char_indices().take_while(|(at, _)| start + at < offset);
        Place { line: Some(line), column: Some(before.count() + 1), ..self.whole.clone() }
            .says(cause)
    }
}
