//! A track that owns its pieces.

use std::sync::Arc;

use curveride::{I16F16, Piece, Track};

use crate::diagnostic::Result;
use crate::path::Path;

#[derive(Clone, Debug)]
pub(super) struct Baked {
    head: [u32; 4],
    pieces: Arc<[Piece]>,
}

impl Baked {
    pub fn new(path: &Path) -> Result<Self> {
        let mut pieces = Vec::new();
        let (head, words) = curveride::__private::to_words(path.bake::<I16F16>(&mut pieces)?);
        Ok(Self { head, pieces: words.map(curveride::__private::piece).collect() })
    }

    pub fn track(&self) -> Track<'_, I16F16> {
        curveride::__private::track(self.head, &self.pieces)
    }
}
