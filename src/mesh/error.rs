//! Why a mesh cannot be written.

use core::fmt;

/// Why a mesh cannot be written. The buffers are then as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MeshError {
    /// A buffer has too little room.
    Full {
        /// How many vertices the mesh has.
        vertices: usize,
        /// How many indices the mesh has.
        indices: usize,
    },
    /// The mesh has more vertices than `u16` indices can reach. Write it in chunks.
    TooManyVertices,
}

impl fmt::Display for MeshError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full { vertices, indices } => write!(
                f,
                "a buffer is full: the mesh needs room for {vertices} vertices and {indices} indices"
            ),
            Self::TooManyVertices => {
                f.write_str("the mesh has over 65,536 vertices: write it in chunks")
            }
        }
    }
}

impl core::error::Error for MeshError {}
