//! The ground as `include_ground!` builds it, and a body that rides it.

use curveride::terrain::{Body, Ground};
use curveride::{I16F16, Segment};
use curveride_import::Path;
use curveride_import::ground::Terrain;
use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, Point, Vec2};
use serde::{Deserialize, Serialize};

use super::paths::Fault;
use crate::edit::level::Key;
use crate::edit::reading::Reading;
use crate::edit::shape::{to_curve, to_fixed, to_point};

/// The mesh reaches this far below the lowest ground.
const DEPTH: f64 = 8.0;
/// The lines that show a solid side are this long, and about this far apart.
const HATCH: f64 = 4.0;
/// A body is watched for half a minute, or until it is this far below the mesh.
const RIDE_FRAMES: usize = 1800;
const FALL: f64 = 200.0;

/// A body, as the user let it go.
#[derive(Deserialize)]
pub struct Drop {
    at: Point,
    velocity: Vec2,
    gravity: f64,
    push: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GroundView {
    triangles: Vec<[Point; 3]>,
    gaps: Vec<Gap>,
    solid_sides: Vec<[Point; 2]>,
    faults: Vec<GroundFault>,
    pieces: usize,
    bytes: usize,
    ride: Vec<Moment>,
}

#[derive(Serialize)]
struct Gap {
    key: Option<Key>,
    from: Point,
    to: Point,
    bridge: Vec<CubicBez>,
}

#[derive(Serialize)]
struct GroundFault {
    key: Option<Key>,
    #[serde(flatten)]
    fault: Fault,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Moment {
    at: Point,
    /// In turns.
    heading: f64,
    speed: f64,
    is_flying: bool,
}

impl GroundView {
    pub fn new(reading: &Reading<'_>, paths: &[&Path], drop: Option<&Drop>) -> Self {
        let (terrain, mistakes) = Terrain::with_mistakes(paths);
        let ground = terrain.ground::<I16F16>();
        let bottoms = paths.iter().map(|path| path.bounds()[3] + DEPTH);
        let floor = bottoms.fold(reading.level.screen.height, f64::max);
        let mesh = ground.fill(I16F16::saturating_from_num(floor));
        let gaps = terrain.gaps().iter().map(|gap| Gap {
            key: reading.key_of(gap.path),
            from: to_point(gap.from),
            to: to_point(gap.to),
            bridge: gap.bridge.iter().map(to_curve).collect(),
        });
        let faults = mistakes.iter().map(|mistake| GroundFault {
            key: reading.key_of(mistake.path),
            fault: Fault {
                reason: mistake.diagnostic.cause().to_owned(),
                curve: mistake.place.as_ref().map(to_curve),
            },
        });
        let surfaces = terrain.surfaces().iter().filter(|surface| !surface.is_plain);
        Self {
            triangles: mesh.triangles().map(|it| it.map(|it| to_point(it.position))).collect(),
            gaps: gaps.collect(),
            solid_sides: surfaces.flat_map(|it| &it.segments).flat_map(hatching).collect(),
            faults: faults.collect(),
            pieces: ground.piece_count(),
            bytes: terrain.bytes(),
            ride: drop.and_then(|drop| drop.ride(ground, floor)).unwrap_or_default(),
        }
    }
}

/// Short lines to the right of a segment, which is its solid side.
fn hatching(segment: &Segment<I16F16>) -> impl Iterator<Item = [Point; 2]> + use<> {
    let curve = to_curve(segment);
    let length = curve.arclen(0.1);
    let count = (length / HATCH) as u32;
    (0..count).map(move |line| {
        let t = curve.inv_arclen((f64::from(line) + 0.5) / f64::from(count) * length, 0.1);
        let (at, ahead) = (curve.eval(t), curve.eval(t + 1e-6));
        [at, at + (ahead - at).normalize().turn_90() * HATCH]
    })
}

impl Drop {
    fn ride(&self, ground: Ground<'_, I16F16>, floor: f64) -> Option<Vec<Moment>> {
        let [gravity, push] = [self.gravity, self.push].map(I16F16::saturating_from_num);
        let mut body = Body::new(ground, to_fixed(self.at)?);
        if self.velocity != Vec2::ZERO {
            body.set_velocity(to_fixed(self.velocity.to_point())?);
        }
        let moments = std::iter::repeat_with(|| {
            let pose = body.pose();
            let moment = Moment {
                at: to_point(pose.position),
                heading: f64::from(pose.heading.to_bits()) / 65_536.0,
                speed: body.speed().to_num(),
                is_flying: !body.is_riding(),
            };
            body.step(ground, gravity, push);
            moment
        });
        Some(moments.take(RIDE_FRAMES).take_while(|it| it.at.y < floor + FALL).collect())
    }
}
