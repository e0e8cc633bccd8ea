//! A mesh's settings, and its triangles.

use core::marker::PhantomData;

use super::error::MeshError;
use super::rib::{Band, Division, Layout, RawVertex, Rib, Ribbed, Vertex};
use crate::num::{Decimal, RAW_ONE, Scalar, describe};

const DEFAULT_TOLERANCE: i32 = RAW_ONE / 4;
/// How many vertices `u16` indices reach.
const MAX_VERTICES: u32 = u16::MAX as u32 + 1;

/// A recipe for triangles, from [`Ground::fill`](crate::terrain::Ground::fill), [`Ground::strip`](crate::terrain::Ground::strip) or
/// [`Route::strip`](crate::Route::strip). They all wind clockwise, with y down.
///
/// ```
/// use curveride::terrain::{GroundBuf, Vertex, through};
///
/// let mut hills = GroundBuf::<f32, 2>::new();
/// hills.append(through(&[(0, 100), (120, 60), (240, 110)]))?;
///
/// let (mut vertices, mut indices) = ([Vertex::default(); 64], [0; 192]);
/// let (vertices, indices) = hills.ground().fill(160.0).divisions(8).write(&mut vertices, &mut indices)?;
/// assert_eq!((vertices.len(), indices.len()), (34, 96));
///
/// for [a, b, c] in hills.ground().strip(6.0).between(0.0, 128.0).triangles() {
///     // Draw it.
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Mesh<S, Shape> {
    shape: Shape,
    layout: Layout,
    scalar: PhantomData<S>,
}

describe!([S: Scalar, Shape] Mesh[S, Shape], |it| {
    from: Decimal::<S>::raw(it.layout.from), to: Decimal::<S>::raw(it.layout.to),
});

#[expect(private_bounds, reason = "only the library's own shapes have ribs")]
impl<S: Scalar, Shape: Ribbed> Mesh<S, Shape> {
    pub(crate) fn new(shape: Shape, band: Band) -> Self {
        let (from, to, division) = (i32::MIN, i32::MAX, Division::Tolerance(DEFAULT_TOLERANCE));
        let layout = Layout { band, division, from, to, texture_length: RAW_ONE as u32 };
        Self { shape, layout, scalar: PhantomData }
    }

    /// Divides it finely enough to stay within `tolerance` (at least 1/1024) of the surface. The default is 1/4.
    pub fn tolerance(mut self, tolerance: S) -> Self {
        self.layout.division = Division::Tolerance(tolerance.to_raw());
        self
    }

    /// Divides each piece of ground, or a route between each two waypoints, into `count` (at least 1) pairs of triangles. A strip
    /// adds more at a sharp corner, and where the ground is narrower than it.
    pub fn divisions(mut self, count: u16) -> Self {
        self.layout.division = Division::Count(count.max(1));
        self
    }

    /// Keeps to ground between two x, or to a route between two distances. Chunks that share an end share their vertices there, bit for bit.
    pub fn between(mut self, from: S, to: S) -> Self {
        (self.layout.from, self.layout.to) = (from.to_raw(), to.to_raw());
        self
    }

    /// Sets the distance (over 0) in which texture coordinates grow by 1. The default is 1.
    ///
    /// On ground they start under 1 at the first piece held, so dropping pieces lowers them by a whole number and a repeating texture
    /// stays still. They stop at 32,767.
    pub fn texture_length(mut self, length: S) -> Self {
        self.layout.texture_length = length.to_raw().max(1) as u32;
        self
    }

    /// The triangles, in order along the shape.
    pub fn triangles(&self) -> impl Iterator<Item = [Vertex<S>; 3]> + use<S, Shape> {
        let mut last = None;
        let quads = self.shape.ribs(self.layout).filter_map(move |rib| {
            let corners = corners(&mut last, rib)?;
            let vertex = |corner: u16| corners[usize::from(corner) % 4].typed();
            Some(quad(&corners).map(|triangle| triangle.map(vertex)))
        });
        quads.flatten()
    }

    /// Writes the same triangles into your buffers, three indices each, and gives the parts that it filled.
    ///
    /// # Errors
    /// See [`MeshError`]. Empty buffers are a quick way to ask for the sizes.
    pub fn write<'v, 'i>(
        &self,
        vertices: &'v mut [Vertex<S>],
        indices: &'i mut [u16],
    ) -> Result<(&'v [Vertex<S>], &'i [u16]), MeshError> {
        let (vertex_count, index_count) = self.size()?;
        let (Some(vertices), Some(indices)) =
            (vertices.get_mut(..vertex_count), indices.get_mut(..index_count))
        else {
            return Err(MeshError::Full { vertices: vertex_count, indices: index_count });
        };
        let (mut free_vertices, mut free_indices) = (vertices.iter_mut(), indices.iter_mut());
        let (mut last, mut first_corner) = (None, 0_u16.wrapping_sub(2));
        for rib in self.shape.ribs(self.layout) {
            for (vertex, slot) in rib.ends.iter().zip(&mut free_vertices) {
                *slot = vertex.typed();
            }
            if let Some(corners) = corners(&mut last, rib) {
                for (corner, slot) in quad(&corners).as_flattened().iter().zip(&mut free_indices) {
                    *slot = first_corner.wrapping_add(*corner);
                }
            }
            first_corner = first_corner.wrapping_add(2);
        }
        Ok((vertices, indices))
    }

    /// How many vertices and indices there are.
    fn size(&self) -> Result<(usize, usize), MeshError> {
        let (mut vertices, mut indices) = (0_u32, 0_u32);
        for rib in self.shape.ribs(self.layout) {
            vertices += 2;
            indices += if rib.is_joined { 6 } else { 0 };
            if vertices > MAX_VERTICES {
                return Err(MeshError::TooManyVertices);
            }
        }
        let count = |count: u32| usize::try_from(count).unwrap_or(usize::MAX);
        Ok((count(vertices), count(indices)))
    }
}

/// The ends of the `last` rib and of this one, if they are joined. This one becomes the last.
fn corners(last: &mut Option<[RawVertex; 2]>, rib: Rib) -> Option<[RawVertex; 4]> {
    let before = last.replace(rib.ends).filter(|_| rib.is_joined)?;
    Some([before[0], before[1], rib.ends[0], rib.ends[1]])
}

/// Two triangles between two ribs, by their [`corners`].
///
/// Where a strip is thicker than a bend is round, its ribs cross. A triangle that folds over is turned back.
fn quad(corners: &[RawVertex; 4]) -> [[u16; 3]; 2] {
    let at = |corner: u16| corners[usize::from(corner) % 4].position;
    [[0, 2, 1], [1, 2, 3]].map(|[a, b, c]| {
        if (at(b) - at(a)).cross(at(c) - at(a)) < 0 { [a, c, b] } else { [a, b, c] }
    })
}
