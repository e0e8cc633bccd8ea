//! Where a mesh's settings ask for ribs on the ground.

use crate::geom::Point;
use crate::mesh::{Division, Layout};
use crate::num::Q24;
use crate::num::int::div_rem;
use crate::path::RawSegment;
use crate::terrain::store::list::RawGround;
use crate::terrain::store::piece::GroundPiece;

/// Where a rib stands.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    /// The piece's number.
    pub index: usize,
    pub piece: &'a GroundPiece,
    pub t: Q24,
    pub top: Point,
    /// Whether it cuts its piece, where a chunk ends or a rib is added.
    pub is_cut: bool,
    /// Whether triangles join it to the rib before.
    pub is_joined: bool,
}

pub(super) fn sites(ground: RawGround<'_>, layout: Layout) -> impl Iterator<Item = Site<'_>> {
    let Layout { from: left, to: right, division, .. } = layout;
    // A wall on a cut belongs to the chunk on its right.
    let first = ground.count_while(|piece| piece.end().x <= left && piece.start().x < left);
    let end = if left < right { ground.count_while(|piece| piece.start().x < right) } else { 0 };
    let pieces = (first..end).filter_map(move |index| Some((index, ground.get(index)?)));
    pieces.flat_map(move |(index, piece)| {
        let cut = |x: i32| (piece.start().x < x && x < piece.end().x).then_some(x);
        let site = move |t, cut: Option<i32>, is_joined| {
            let top = cut.map_or_else(|| piece.point(t), |x| Point::new(x, piece.height(x)));
            Site { index, piece, t, top, is_cut: cut.is_some(), is_joined }
        };
        let start = site(cut(left).map_or(Q24::ZERO, |x| piece.t_at(x)), cut(left), false);
        let end = site(cut(right).map_or(Q24::ONE, |x| piece.t_at(x)), cut(right), true);
        let count = match division {
            Division::Count(count) => count.into(),
            Division::Tolerance(tolerance) => {
                RawSegment::cubic(piece.points).chord_count(tolerance) as u32
            }
        };
        let stride = Q24::from_bits(div_rem(Q24::ONE.to_bits() as u64, count).0 as i32);
        let inner = (1..count)
            .map(move |step| stride.times(step as i32))
            .filter(move |&t| start.t < t && t < end.t);
        let shares_start = index > first && ground.joined_before(index).is_some();
        let start = (!shares_start).then_some(start);
        start.into_iter().chain(inner.map(move |t| site(t, None, true))).chain([end])
    })
}
