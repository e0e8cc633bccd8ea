//! Paths as a side-scroller's ground: its hills, their bridges and its mesh.

use anyhow::Result;
use curveride::terrain::{BridgeKind, GroundBuf, GroundError};
use curveride::{I16F16, Segment};
use kurbo::{CubicBez, Point};
use serde::{Deserialize, Serialize};

use super::survey::Fault;
use super::{Drawn, fixed};
use crate::edit::shape::{to_curve, to_point};
use crate::edit::snapshot::Snapshot;

const MAX_PIECES: usize = 512;
const BYTES_A_PIECE: usize = size_of::<GroundBuf<I16F16, 2>>() - size_of::<GroundBuf<I16F16, 1>>();
/// The library takes a narrower gap as a joint.
const NARROWEST_GAP: I16F16 = I16F16::lit("0.00390625");

#[derive(Deserialize)]
pub struct GroundRequest {
    paths: Vec<Drawn>,
    bridge: Bridge,
    strength: f64,
    /// The height down to which the mesh reaches.
    floor: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Bridge {
    None,
    CatmullRom,
    Slope,
    Curvature,
}

#[derive(Default, Serialize)]
pub struct GroundView {
    bridges: Vec<CubicBez>,
    triangles: Vec<[Point; 3]>,
    faults: Vec<Fault>,
    pieces: usize,
    /// In ROM, which holds no bridges.
    bytes: usize,
}

impl GroundRequest {
    pub fn answer(&self, snapshot: &Snapshot) -> Result<GroundView> {
        let kind = match self.bridge {
            Bridge::None => None,
            Bridge::CatmullRom => {
                Some(BridgeKind::CatmullRom(fixed(self.strength, "the strength")?))
            }
            Bridge::Slope => Some(BridgeKind::Slope),
            Bridge::Curvature => Some(BridgeKind::Curvature),
        };
        let mut view = GroundView::default();
        let mut buffer = GroundBuf::<I16F16, MAX_PIECES>::new();
        for hill in self.hills(snapshot) {
            for (index, piece) in hill.into_iter().enumerate() {
                view.lay(&mut buffer, piece, kind.filter(|_| index == 0));
            }
        }
        let ground = buffer.ground();
        let mesh = ground.fill(I16F16::saturating_from_num(self.floor));
        view.triangles = mesh.triangles().map(|it| it.map(|it| to_point(it.position))).collect();
        view.pieces = ground.piece_count();
        view.bytes = (view.pieces - view.bridges.len()) * BYTES_A_PIECE;
        Ok(view)
    }

    /// From left to right, however they were drawn, as `include_ground!` takes them.
    fn hills(&self, snapshot: &Snapshot) -> Vec<Vec<Segment<I16F16>>> {
        let hills = self.paths.iter().filter_map(|drawn| {
            let hill = snapshot.path(drawn.origin, &drawn.shape).ok()?.segments::<I16F16>().ok()?;
            let is_backward = hill.last()?.end().x < hill.first()?.start().x;
            Some(if is_backward {
                hill.into_iter().rev().map(Segment::reversed).collect()
            } else {
                hill
            })
        });
        let mut hills: Vec<Vec<_>> = hills.collect();
        hills.sort_by_key(|hill| (hill[0].start().x, hill[hill.len() - 1].end().x));
        hills
    }
}

impl GroundView {
    /// Adds a piece, with a bridge if there is a gap before it. What fails is noted and left out.
    fn lay(
        &mut self,
        buffer: &mut GroundBuf<I16F16, MAX_PIECES>,
        piece: Segment<I16F16>,
        kind: Option<BridgeKind<I16F16>>,
    ) {
        let (end, held) = (buffer.ground().end(), buffer.ground().piece_count());
        let gap = end.filter(|end| piece.start().x.saturating_sub(end.x) > NARROWEST_GAP);
        if let (Some(kind), Some(end)) = (kind, gap) {
            match buffer.push_bridged(kind, piece) {
                Ok(()) => {
                    let added = buffer.ground().pieces().skip(held);
                    let bridge = added.filter(|it| it.start().x < piece.start().x);
                    return self.bridges.extend(bridge.map(|it| to_curve(&it)));
                }
                Err(GroundError::Bridge(error)) => {
                    self.note(error.to_string(), Segment::line(end, piece.start()));
                }
                // The piece itself is at fault, which the push below reports.
                Err(_) => {}
            }
        }
        let reason = match buffer.push(piece) {
            Ok(()) => return,
            Err(GroundError::Overhang { .. }) => {
                "ground has one height at each x, so it cannot overhang or overlap".to_owned()
            }
            Err(GroundError::Full { .. }) => format!("only {MAX_PIECES} pieces are shown"),
            Err(other) => other.to_string(),
        };
        self.note(reason, piece);
    }

    fn note(&mut self, reason: String, piece: Segment<I16F16>) {
        self.faults.push(Fault { reason, curve: Some(to_curve(&piece)) });
    }
}
