//! Meshes cover the ground, wind one way and have no cracks.

use curveride::Segment;
use curveride::terrain::{Ground, Mesh, MeshError, Vertex, through};
use fastrand::Rng;
use kurbo::{Line, ParamCurve, ParamCurveNearest, Point};

use crate::common::oracle::{Oracle, kurbo_cubic};
use crate::common::{Number, assert_close, assert_near, point};
use crate::heights::broken;
use crate::riding::range;
use crate::shapes::*;

crate::in_both_scalars!(
    a_fill_holds_its_tolerance_and_is_textured_by_distance,
    a_strip_is_as_thick_as_asked_round_corners_too,
    a_strip_is_the_ground_within_its_thickness_of_the_surface,
    chunks_share_their_edges,
    every_triangle_winds_one_way,
    a_chasm_is_left_open,
    a_fill_ends_where_the_surface_sinks_under_its_floor,
    too_little_room_is_an_error,
);

/// The vertices, after a check that both ways of asking give the same triangles.
fn written<S: Number>(mesh: Mesh<S, Ground<'_, S>>) -> Vec<Vertex<S>> {
    let (mut vertices, mut indices) = (vec![Vertex::default(); 4_000], vec![0; 12_000]);
    let (vertices, indices) = mesh.write(&mut vertices, &mut indices).unwrap();
    assert!(
        mesh.triangles().flatten().eq(indices.iter().map(|&index| vertices[usize::from(index)]))
    );
    vertices.to_vec()
}

/// Positive if clockwise, with y down.
pub fn area<S: Number>(triangle: [Vertex<S>; 3]) -> f64 {
    let [a, b, c] = triangle.map(|vertex| point(vertex.position));
    (b - a).cross(c - a) / 2.0
}

fn a_fill_holds_its_tolerance_and_is_textured_by_distance<S: Number>() {
    let mut rng = Rng::with_seed(1);
    for tolerance in [2.0, 0.25, 0.1] {
        let hills = range::<S>(&mut rng);
        let mesh = hills.ground().fill(S::from_int(400)).tolerance(S::of(tolerance));
        let vertices = written(mesh.texture_length(S::from_int(32)));
        let oracle = Oracle::of(hills.ground().pieces());
        for rib in vertices.chunks(2) {
            assert_near(rib[0].position, oracle.at(rib[0].uv.x.f64() * 32.0).0, 0.125);
            assert_near(rib[1].position, (rib[0].position.x.f64(), 400.0), 0.0);
            assert_near(
                rib[1].uv,
                (rib[0].uv.x.f64(), (400.0 - rib[0].position.y.f64()) / 32.0),
                1e-4,
            );
        }
        let tops: Vec<Point> = vertices.iter().step_by(2).map(|top| point(top.position)).collect();
        for (curve, step) in
            oracle.curves.iter().flat_map(|curve| (0..=50).map(move |step| (curve, step)))
        {
            let at = curve.eval(f64::from(step) / 50.0);
            let gaps = tops
                .windows(2)
                .map(|edge| Line::new(edge[0], edge[1]).nearest(at, 0.0).distance_sq);
            assert!(gaps.fold(f64::MAX, f64::min).sqrt() <= tolerance);
        }
    }
}

fn a_strip_is_as_thick_as_asked_round_corners_too<S: Number>() {
    let hills = range::<S>(&mut Rng::with_seed(2));
    let curves: Vec<_> = hills.ground().pieces().map(|piece| kurbo_cubic(&piece)).collect();
    let vertices = written(hills.ground().strip(S::from_int(3)).divisions(5));
    // On the first and last pieces, the ground's sides may cut ribs short.
    let inner = curves[1].p0.x..curves[curves.len() - 1].p0.x;
    let is_clear = |rib: &&[Vertex<S>]| inner.contains(&rib[0].position.x.f64());
    assert_eq!(vertices.chunks(2).filter(is_clear).count(), 5 * (curves.len() - 2));
    for rib in vertices.chunks(2).filter(is_clear) {
        let under = point(rib[1].position);
        let gaps = curves.iter().map(|curve| curve.nearest(under, 1e-6).distance_sq);
        assert!((gaps.fold(f64::MAX, f64::min).sqrt() - 3.0).abs() <= 0.125);
        assert!(under.y > rib[0].position.y.f64());
        assert_eq!((rib[0].uv.y, rib[1].uv.y), (S::ZERO, S::ONE));
    }
    let valley = crate::shapes::hills([
        Segment::<S>::line((0, 0), (50, 50)),
        Segment::line((50, 50), (100, 0)),
    ]);
    let vertices =
        written(valley.ground().strip(S::from_int(10)).between(S::from_int(20), S::from_int(80)));
    assert_eq!(vertices.len(), 6);
    assert_near(vertices[3].position, (50.0, 50.0 + 200_f64.sqrt()), 0.01);
}

/// How far inside a clockwise triangle a point is.
pub fn depth_in(triangle: &[Point; 3], at: Point) -> f64 {
    let side = |index: usize| {
        let (from, to) = (triangle[index], triangle[(index + 1) % 3]);
        (to - from).normalize().cross(at - from)
    };
    side(0).min(side(1)).min(side(2))
}

fn a_strip_is_the_ground_within_its_thickness_of_the_surface<S: Number>() {
    let lines = |points: &[(i32, i32)]| {
        hills::<S>(points.windows(2).map(|ends| Segment::line(ends[0], ends[1])))
    };
    let mut shapes = vec![
        lines(&[(60, 200), (100, 200), (140, 40), (180, 200), (220, 200)]),
        lines(&[(0, 100), (50, 100), (50, 20), (55, 20), (55, 60), (100, 60)]),
        lines(&[(0, 0), (50, 0), (60, 90), (70, 0), (120, 0), (121, -1), (122, 0), (160, 0)]),
        hills(through(&[(0, 100), (40, 100), (46, 10), (52, 100), (100, 100)])),
    ];
    let mut rng = Rng::with_seed(5);
    for _ in 0..12 {
        let mut hills = lines(&[(0, 0), (30, 0)]);
        for _ in 0..3 {
            let width = between(&mut rng, 5.0, 50.0);
            hills.push(awkward(&mut rng, point(hills.ground().end().unwrap()), width)).unwrap();
        }
        shapes.push(hills);
    }
    for hills in shapes {
        let curves: Vec<_> = hills.ground().pieces().map(|piece| kurbo_cubic(&piece)).collect();
        let triangles = hills.ground().strip(S::from_int(10)).triangles();
        let triangles = triangles.filter(|&triangle| area(triangle) > 1e-6);
        let triangles: Vec<_> = triangles.map(|it| it.map(|it| point(it.position))).collect();
        let (left, right) = (curves[0].p0.x, curves[curves.len() - 1].p3.x);
        for _ in 0..600 {
            let curve = curves[rng.usize(..curves.len())];
            let near = curve.eval(rng.f64());
            let at = near + (between(&mut rng, -14.0, 14.0), between(&mut rng, -14.0, 14.0));
            if (at.x - left).abs().min((at.x - right).abs()) < 0.125 {
                continue;
            }
            let nearest = curves.iter().map(|curve| (curve.nearest(at, 1e-6), curve));
            let (nearest, curve) =
                nearest.min_by(|a, b| a.0.distance_sq.total_cmp(&b.0.distance_sq)).unwrap();
            let (gap, is_buried) =
                (nearest.distance_sq.sqrt(), height(&curves, at.x).is_some_and(|y| y < at.y));
            let is_covered = triangles.iter().any(|triangle| depth_in(triangle, at) > -1e-3);
            if !is_buried && gap > 0.3 {
                assert!(!is_covered, "{at:?} is in the air: {curves:?}");
            }
            // Only a mitre is deeper than the thickness, and only a bevel is shallower.
            let is_beside_a_piece = (0.001..0.999).contains(&nearest.t) && curve.p0 != curve.p3;
            if is_buried && is_beside_a_piece && (0.3..9.5).contains(&gap) {
                assert!(is_covered, "{at:?} is left bare, {gap} deep: {curves:?}");
            }
        }
    }
    let peak = lines(&[(100, 200), (140, 40), (180, 200)]);
    let triangles = peak.ground().strip(S::from_int(10)).triangles();
    let triangles: Vec<_> = triangles.map(|it| it.map(|it| point(it.position))).collect();
    for (depth, is_covered) in [(9.85, true), (10.15, false)] {
        let at = Point::new(120.0, 120.0) + kurbo::Vec2::new(4.0, 1.0).normalize() * depth;
        assert_eq!(triangles.iter().any(|triangle| depth_in(triangle, at) >= 0.0), is_covered);
    }
}

fn chunks_share_their_edges<S: Number>() {
    let mut rng = Rng::with_seed(3);
    let smooth = range::<S>(&mut rng);
    let corners = hills::<S>(
        [(0, 0, 64, 30), (64, 30, 128, 0), (128, 0, 128, 40), (128, 40, 900, 40)]
            .map(|(a, b, c, d)| Segment::line((a, b), (c, d))),
    );
    for ground in [smooth.ground(), corners.ground()] {
        for whole in [ground.fill(S::from_int(300)), ground.strip(S::from_int(2))] {
            let chunk =
                |index: i32| whole.between(S::from_int(index * 64), S::from_int(index * 64 + 64));
            for index in 1..10 {
                let (left, right) = (written(chunk(index)), written(chunk(index + 1)));
                assert_eq!(left[left.len() - 2..], right[..2]);
                assert_close(right[0].position.x, f64::from(index * 64 + 64), 0.0);
            }
            let parts: f64 = (0..20).flat_map(|index| chunk(index).triangles()).map(area).sum();
            assert!((parts / whole.triangles().map(area).sum::<f64>() - 1.0).abs() < 0.001);
        }
    }
}

fn every_triangle_winds_one_way<S: Number>() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..100 {
        let mut hills = broken::<S>();
        hills.push(awkward(&mut rng, Point::new(400.0, 90.0), 100.0)).unwrap();
        let ground = hills.ground();
        for mesh in [
            ground.fill(S::from_int(70)),
            ground.strip(S::from_int(30)),
            ground.strip(S::from_int(-4)),
        ] {
            assert!(written(mesh).len() > 20);
            assert!(mesh.triangles().all(|triangle| area(triangle) > -0.002));
        }
    }
}

fn a_chasm_is_left_open<S: Number>() {
    let hills = broken::<S>();
    let fill = hills.ground().fill(S::from_int(100));
    let covered = |left, right| {
        fill.between(S::from_int(left), S::from_int(right)).triangles().map(area).sum::<f64>()
    };
    assert_eq!(covered(-50, 250), 100.0 * 50.0 + 50.0 * 50.0 + 50.0 * 90.0);
    assert_eq!([covered(100, 150), covered(50, 50), covered(90, 10)], [0.0; 3]);
}

fn too_little_room_is_an_error<S: Number>() {
    let hills = hills::<S>(through(&[(0, 0), (100, 50), (200, 0)]));
    let mesh = hills.ground().fill(S::from_int(90)).divisions(4);
    let full = Err(MeshError::Full { vertices: 18, indices: 48 });
    let (mut vertices, mut indices) = ([Vertex::default(); 18], [7; 48]);
    assert_eq!(mesh.write(&mut vertices[..17], &mut indices), full);
    assert_eq!(mesh.write(&mut vertices, &mut indices[..47]), full);
    assert_eq!((vertices, indices), ([Vertex::default(); 18], [7; 48]));
    assert!(mesh.write(&mut vertices, &mut indices).is_ok());

    let most = Err(MeshError::Full { vertices: 65_534, indices: 196_596 });
    assert_eq!(mesh.divisions(16_383).write(&mut [], &mut []), most);
    assert_eq!(mesh.divisions(16_384).write(&mut [], &mut []), Err(MeshError::TooManyVertices));
}

fn a_fill_ends_where_the_surface_sinks_under_its_floor<S: Number>() {
    let valley =
        hills::<S>([Segment::line((0, 0), (100, 100)), Segment::line((100, 100), (300, 0))]);
    let fill = valley.ground().fill(S::from_int(50));
    for mesh in [fill, fill.divisions(3)] {
        written(mesh);
        assert_close(S::of(mesh.triangles().map(area).sum()), 1_250.0 + 2_500.0, 0.5);
    }
}
