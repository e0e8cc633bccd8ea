//! A strip along any route.

use std::f64::consts::PI;

use curveride::terrain::Vertex;
use curveride::{Path, Route, TrackBuf};
use kurbo::Point;

use crate::common::routes::{chains, lines, views};
use crate::common::{Number, assert_near, point};
use crate::meshes::{area, depth_in};

crate::in_both_scalars!(
    a_ring_is_an_annulus_with_no_seam,
    corners_are_mitred_or_bevelled,
    every_route_is_covered_and_its_chunks_share_their_edges,
);

fn a_ring_is_an_annulus_with_no_seam<S: Number>() {
    let mut path = Path::<S, 8>::new((50, 0));
    path.arc_around((0, 0), S::ONE).unwrap();
    let ring: TrackBuf<S, 32> = path.bake().unwrap();
    for tolerance in [1.0, 0.1] {
        let mesh = ring.strip(S::from_int(-150), S::from_int(10)).tolerance(S::of(tolerance));
        let (mut vertices, mut indices) = ([Vertex::default(); 900], [0; 2_700]);
        let (vertices, _) =
            mesh.texture_length(S::from_int(10)).write(&mut vertices, &mut indices).unwrap();
        let ribs: Vec<_> = vertices.chunks(2).collect();
        for (rib, next) in ribs.iter().zip(&ribs[1..]) {
            let way = kurbo::Vec2::from_angle(rib[0].uv.x.f64() * 10.0 / 50.0);
            assert_near(rib[1].position, (way * 40.0).to_point(), 0.25);
            assert_eq!((rib[0].uv.y, rib[1].uv.y), (S::ZERO, S::ONE));
            let middle = point(rib[0].position).midpoint(point(next[0].position));
            assert!((middle.to_vec2().length() - 200.0).abs() <= tolerance + 0.125, "{middle:?}");
        }
        let ends = [ribs[0], ribs[ribs.len() - 1]].map(|rib| [rib[0].position, rib[1].position]);
        assert_eq!(ends[0], ends[1]);
        let share = mesh.triangles().map(area).sum::<f64>() / (PI * (200.0 * 200.0 - 40.0 * 40.0));
        assert!((share - 1.0).abs() < 0.01 * tolerance + 0.001, "{share}");
    }
}

fn corners_are_mitred_or_bevelled<S: Number>() {
    let (left, right) = (S::from_int(-10), S::from_int(10));
    let square = lines::<S>(&[(0, 0), (100, 0), (100, 100), (0, 100), (0, 0)]);
    let triangles: Vec<_> = square.strip(left, right).triangles().collect();
    assert_eq!(
        (triangles.len(), triangles.into_iter().map(area).sum::<f64>().round()),
        (8, 8_000.0)
    );

    let hairpin = lines::<S>(&[(0, 0), (100, 0), (0, 30)]);
    let triangles: Vec<_> =
        hairpin.strip(left, right).triangles().map(|it| it.map(|it| point(it.position))).collect();
    let covers = |x: f64, y: f64| triangles.iter().any(|it| depth_in(it, Point::new(x, y)) >= 0.0);
    assert!(covers(99.0, -9.9) && covers(100.5, 0.0) && !covers(111.0, 0.0));
}

fn every_route_is_covered_and_its_chunks_share_their_edges<S: Number>() {
    fn check<S: Number>(route: impl Route<Scalar = S>) {
        let mesh = route.strip(S::from_int(-3), S::from_int(3));
        let triangles =
            mesh.triangles().inspect(|&it| assert!(area(it) > -0.01)).filter(|&it| area(it) > 1e-6);
        let triangles: Vec<_> = triangles.map(|it| it.map(|it| point(it.position))).collect();
        if route.length() == S::ZERO {
            return assert_eq!(mesh.triangles().count(), 0);
        }
        for at in route.poses(60).map(|pose| point(pose.position)) {
            assert!(triangles.iter().any(|it| depth_in(it, at) > -0.25), "{at:?}");
        }
        for cut in [route.length().saturating_mul(S::of(0.37)), route.waypoint(1).unwrap()] {
            let [before, after] =
                [mesh.between(S::ZERO, cut), mesh.between(cut, S::from_int(30_000))].map(|chunk| {
                    let (mut vertices, mut indices) =
                        (vec![Vertex::default(); 2_000], vec![0; 6_000]);
                    chunk.write(&mut vertices, &mut indices).unwrap().0.to_vec()
                });
            assert!(
                before.is_empty() || after.is_empty() || before[before.len() - 2..] == after[..2]
            );
        }
    }
    views::<S>().into_iter().for_each(check);
    chains::<S>().into_iter().for_each(check);
}
