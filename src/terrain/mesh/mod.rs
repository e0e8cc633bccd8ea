//! Triangles under the surface.
//!
//! A mesh is a row of *ribs*, each a vertex on the surface and one below it. A rib depends only on where it stands, never on the
//! chunk that asks for it, which is why there are no cracks.

mod ribs;

use core::marker::PhantomData;

use super::{Ground, MeshError, RawGround};
use crate::geom::Vec2;
use crate::num::{Decimal, RAW_ONE, Scalar, describe};
use ribs::{Division, RawMesh, Underside, quad};

const DEFAULT_TOLERANCE: i32 = RAW_ONE / 4;

/// A corner of a [`Mesh`]'s triangles.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Vertex<S> {
    /// Where it is.
    pub position: Vec2<S>,
    /// Texture coordinates. `x` is the distance along the surface, in [texture lengths](Mesh::texture_length). `y` is 0 on the
    /// surface. Below, it is 1 in a strip, and the depth in texture lengths in a fill.
    pub uv: Vec2<S>,
}

describe!([S: Scalar] Vertex[S], |it| { position: it.position, uv: it.uv });

/// A recipe for triangles, from [`Ground::fill`] or [`Ground::strip`]. They all wind clockwise, with y down.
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
pub struct Mesh<'a, S> {
    raw: RawMesh<'a>,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Mesh['_, S], |it| {
    ground: Ground::<S>::new(it.raw.ground), left: Decimal::<S>::raw(it.raw.left), right: Decimal::<S>::raw(it.raw.right),
});

impl<'a, S: Scalar> Ground<'a, S> {
    /// The mesh from the surface straight down to the height `floor`. Where the surface is lower still, it has no area.
    pub fn fill(&self, floor: S) -> Mesh<'a, S> {
        Mesh::new(self.raw, Underside::Floor(floor.to_raw()))
    }

    /// The mesh from the surface to a `thickness` under it, measured square to it, with mitred corners.
    pub fn strip(&self, thickness: S) -> Mesh<'a, S> {
        Mesh::new(self.raw, Underside::Thickness(thickness.to_raw()))
    }
}

impl<'a, S: Scalar> Mesh<'a, S> {
    fn new(ground: RawGround<'a>, underside: Underside) -> Self {
        let (left, right, division) = (i32::MIN, i32::MAX, Division::Tolerance(DEFAULT_TOLERANCE));
        let raw =
            RawMesh { ground, underside, division, left, right, texture_length: RAW_ONE as u32 };
        Self { raw, scalar: PhantomData }
    }

    /// Divides each piece finely enough to stay within `tolerance` (at least 1/1024) of the surface. The default is 1/4.
    pub fn tolerance(mut self, tolerance: S) -> Self {
        self.raw.division = Division::Tolerance(tolerance.to_raw());
        self
    }

    /// Divides each piece into `count` (at least 1) pairs of triangles, whatever its shape.
    pub fn divisions(mut self, count: u16) -> Self {
        self.raw.division = Division::Count(count.max(1));
        self
    }

    /// Keeps to the surface from `left` to `right`. Chunks that share an x share their vertices there, bit for bit.
    pub fn between(mut self, left: S, right: S) -> Self {
        (self.raw.left, self.raw.right) = (left.to_raw(), right.to_raw());
        self
    }

    /// Sets the distance (over 0) in which texture coordinates grow by 1. The default is 1.
    ///
    /// They start under 1 at the first piece held, so dropping pieces lowers them by a whole number and a repeating texture
    /// stays still. They stop at 32,767.
    pub fn texture_length(mut self, length: S) -> Self {
        self.raw.texture_length = length.to_raw().max(1) as u32;
        self
    }

    /// The triangles, from left to right.
    pub fn triangles(&self) -> impl Iterator<Item = [Vertex<S>; 3]> + use<'a, S> {
        let (mesh, mut last) = (self.raw, None);
        let quads = mesh.sites().filter_map(move |site| {
            let right = mesh.rib(site);
            let left = last.replace(right).filter(|_| site.is_joined)?;
            let corners = [left[0], left[1], right[0], right[1]];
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
        let (vertex_count, index_count) = self.raw.size()?;
        let (Some(vertices), Some(indices)) =
            (vertices.get_mut(..vertex_count), indices.get_mut(..index_count))
        else {
            return Err(MeshError::Full { vertices: vertex_count, indices: index_count });
        };
        let mut free = vertices.iter_mut();
        self.raw.write(indices, &mut |vertex| {
            if let Some(slot) = free.next() {
                *slot = vertex.typed();
            }
        });
        Ok((vertices, indices))
    }
}
