//! The ribs of ground's meshes.

mod sites;
mod strip;

use super::query::ground::Ground;
use super::store::list::RawGround;
use crate::geom::Point;
use crate::mesh::{Band, Layout, Mesh, RawVertex, Rib, Ribbed};
use crate::num::int::div_rem;
use crate::num::{NoOverflow, RAW_ONE, Scalar};
use sites::{Site, sites};
use strip::Strip;

impl<S: Scalar> Ground<'_, S> {
    /// The mesh from the surface straight down to the height `floor`. Where the surface is lower still, it has no area.
    pub fn fill(&self, floor: S) -> Mesh<S, Self> {
        Mesh::new(*self, Band::Floor(floor.to_raw()))
    }

    /// The mesh from the surface to a `thickness` under it, measured square to it. It stays inside ground that is narrower.
    pub fn strip(&self, thickness: S) -> Mesh<S, Self> {
        Mesh::new(*self, Band::Offsets([0, thickness.to_raw()]))
    }
}

impl<S: Scalar> Ribbed for Ground<'_, S> {
    fn ribs(self, layout: Layout) -> impl Iterator<Item = Rib> {
        ribs(self.raw, layout)
    }
}

fn ribs(ground: RawGround<'_>, layout: Layout) -> impl Iterator<Item = Rib> {
    let mut planned = sites(ground, layout).peekable();
    let mut last: Option<(Site<'_>, strip::Underside)> = None;
    core::iter::from_fn(move || {
        let goal = *planned.peek()?;
        let before = last.filter(|_| goal.is_joined);
        let (site, bottom, v) = match layout.band {
            Band::Floor(floor) => {
                let site = before.and_then(|(before, _)| floor_crossing(floor, before.top, goal));
                let site = site.unwrap_or(goal);
                let point = Point::new(site.top.x, floor.max(site.top.y));
                let depth = layout.in_textures(point.y.abs_diff(site.top.y).into());
                (site, strip::Underside { point, is_short: false }, depth)
            }
            Band::Offsets([_, thickness]) => {
                let strip = Strip { ground, thickness, division: layout.division };
                let (site, bottom) = strip.next_rib(before, goal);
                (site, bottom, RAW_ONE)
            }
        };
        if (site.t, site.top) == (goal.t, goal.top) {
            planned.next();
        }
        last = Some((site, bottom));

        let first = ground.start_distance();
        let origin = first.minus(div_rem(first as u64, layout.texture_length).1 as i64);
        let along = site.piece.start_distance.minus(origin);
        let u = layout.in_textures(along.plus(site.piece.distance_at(site.t).into()));
        let ends = [(site.top, 0), (bottom.point, v)]
            .map(|(position, v)| RawVertex { position, uv: Point::new(u, v) });
        Some(Rib { ends, is_joined: site.is_joined })
    })
}

/// Where the chord from `before` to a site passes through a fill's floor.
#[inline(never)]
fn floor_crossing(floor: i32, before: Point, site: Site<'_>) -> Option<Site<'_>> {
    let after = site.top;
    if floor <= before.y.min(after.y) || floor >= before.y.max(after.y) || after.x <= before.x {
        return None;
    }
    let product = u64::from(after.x.abs_diff(before.x)) * u64::from(floor.abs_diff(before.y));
    let x = before.x.wrapping_add(div_rem(product, after.y.abs_diff(before.y)).0 as i32);
    Some(Site { t: site.piece.t_at(x), top: Point::new(x, floor), is_cut: true, ..site })
}
