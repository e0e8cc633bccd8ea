//! Each library's own best way to do the same jobs.

use std::hint::black_box;

use animato_path::{CubicBezierCurve, PathEvaluate};
use curveride::{
    BakeOptions, CubicBezier, Follower, I16F16, Mode, OnRoute, Piece, Pose, Route, Scalar, Segment,
    Track, bake,
};
use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, ParamCurveDeriv, ParamCurveNearest, Point};
use lyon_algorithms::geom::{CubicBezierSegment, LineSegment};
use lyon_algorithms::measure::{PathMeasurements, SampleType};

/// Pixels a frame.
const SPEED: f32 = 1.5;

/// A library, ready to move along a route.
pub trait Contender {
    /// Does again all that it did before the first frame.
    fn prepare(&self);
    /// Works out the position and direction at each distance.
    fn seek(&self, distances: &[f32], found: &mut [[f32; 2]]);
    /// A function that moves looping sprites, which start at these distances, on by one frame.
    fn stepper(&self, starts: &[f32]) -> Box<dyn FnMut() + '_>;
    /// The same by its quickest exact way, whatever memory that takes.
    fn quick_stepper(&self, starts: &[f32]) -> Box<dyn FnMut() + '_> {
        self.stepper(starts)
    }
    /// The nearest point of the route, if the library can find one.
    fn nearest(&self, point: [f32; 2]) -> Option<[f32; 2]>;
}

/// Makes a contender at a level of accuracy: 0 is coarse, and each one up is finer.
pub type Maker = fn(&[CubicBez], i32) -> Box<dyn Contender>;

pub const CONTENDERS: [(&str, Maker); 5] = [
    ("curveride, f32", |route, _| Box::new(Curveride::<f32>::new(route))),
    ("curveride, I16F16", |route, _| Box::new(Curveride::<I16F16>::new(route))),
    ("lyon", |route, level| Box::new(Lyon::new(route, tolerance(level) as f32))),
    ("animato-path", |route, level| Box::new(Animato::new(route, level as usize + 1))),
    ("kurbo", |route, level| Box::new(Kurbo::new(route, tolerance(level)))),
];

fn tolerance(level: i32) -> f64 {
    0.8_f64.powi(level)
}

fn corners(curve: &CubicBez) -> [[f32; 2]; 4] {
    [curve.p0, curve.p1, curve.p2, curve.p3].map(|point| [point.x as f32, point.y as f32])
}

/// A scalar that the benchmark's `f32`s convert to. Its seeks and nearest points pay for that.
pub trait Number: Scalar {
    fn of(value: f32) -> Self;
    fn float(self) -> f32;
}

impl Number for f32 {
    fn of(value: f32) -> Self {
        value
    }

    fn float(self) -> f32 {
        self
    }
}

impl Number for I16F16 {
    fn of(value: f32) -> Self {
        Self::from_bits((value * 65_536.0) as i32)
    }

    fn float(self) -> f32 {
        self.to_bits() as f32 / 65_536.0
    }
}

pub struct Curveride<S: Number> {
    segments: Vec<Segment<S>>,
    track: Track<'static, S>,
}

impl<S: Number> Curveride<S> {
    pub fn new(route: &[CubicBez]) -> Self {
        let segments: Vec<_> = route
            .iter()
            .map(|curve| corners(curve).map(|corner| corner.map(S::of)))
            .map(|[a, b, c, d]| CubicBezier::new(a, b, c, d).into())
            .collect();
        let pieces = vec![Piece::EMPTY; 40 * route.len()].leak();
        Self {
            track: bake(&segments, BakeOptions::new(), pieces)
                .expect("the route is within the limits"),
            segments,
        }
    }

    pub fn track(&self) -> Track<'static, S> {
        self.track
    }
}

impl<S: Number> Contender for Curveride<S> {
    fn prepare(&self) {
        let mut pieces = vec![Piece::EMPTY; self.track.piece_count()];
        black_box(bake(&self.segments, BakeOptions::new(), &mut pieces)).expect("it baked before");
    }

    fn seek(&self, distances: &[f32], found: &mut [[f32; 2]]) {
        for (&distance, found) in distances.iter().zip(found) {
            let pose = self.track.pose(S::of(distance));
            (*found, _) = (<[S; 2]>::from(pose.position).map(S::float), black_box(pose.heading));
        }
    }

    fn stepper(&self, starts: &[f32]) -> Box<dyn FnMut() + '_> {
        let mut ships = vec![Follower::new(S::of(SPEED), Mode::Loop); starts.len()];
        let mut poses: Vec<_> = ships
            .iter_mut()
            .zip(starts)
            .map(|(ship, &start)| ship.seek(self.track, S::of(start)))
            .collect();
        Box::new(move || {
            Follower::step_all(&mut ships, self.track, &mut poses);
            black_box(&poses);
        })
    }

    fn quick_stepper(&self, starts: &[f32]) -> Box<dyn FnMut() + '_> {
        let ship = |&start: &f32| {
            let mut follower = Follower::new(S::of(SPEED), Mode::Loop);
            follower.seek(self.track, S::of(start));
            follower.on(&self.track)
        };
        let mut ships: Vec<_> = starts.iter().map(ship).collect();
        let mut poses = vec![Pose::default(); ships.len()];
        Box::new(move || {
            OnRoute::step_all(&mut ships, &mut poses);
            black_box(&poses);
        })
    }

    fn nearest(&self, point: [f32; 2]) -> Option<[f32; 2]> {
        let found = self.track.nearest(point.map(S::of)).pose.position;
        Some(<[S; 2]>::from(found).map(S::float))
    }
}

struct Lyon {
    path: lyon_algorithms::path::Path,
    table: PathMeasurements,
    /// lyon has no nearest point on a cubic, so its flattening stands in.
    chords: Vec<LineSegment<f32>>,
    tolerance: f32,
}

impl Lyon {
    fn new(route: &[CubicBez], tolerance: f32) -> Self {
        let (mut builder, mut chords) = (lyon_algorithms::path::Path::builder(), Vec::new());
        builder.begin(corners(&route[0])[0].into());
        for [from, ctrl1, ctrl2, to] in route.iter().map(|curve| corners(curve).map(Into::into)) {
            builder.cubic_bezier_to(ctrl1, ctrl2, to);
            CubicBezierSegment { from, ctrl1, ctrl2, to }
                .for_each_flattened(tolerance, &mut |chord| chords.push(*chord));
        }
        builder.end(false);
        let path = builder.build();
        Self { table: PathMeasurements::from_path(&path, tolerance), path, chords, tolerance }
    }
}

impl Contender for Lyon {
    fn prepare(&self) {
        black_box(PathMeasurements::from_path(&self.path, self.tolerance));
    }

    fn seek(&self, distances: &[f32], found: &mut [[f32; 2]]) {
        let mut sampler = self.table.create_sampler(&self.path, SampleType::Distance);
        for (&distance, found) in distances.iter().zip(found) {
            let sample = sampler.sample(distance);
            (*found, _) = (sample.position().into(), black_box(sample.tangent()));
        }
    }

    /// Each sprite has its own sampler, so that it keeps its cursor.
    fn stepper(&self, starts: &[f32]) -> Box<dyn FnMut() + '_> {
        let sampler = || self.table.create_sampler(&self.path, SampleType::Distance);
        let mut sprites: Vec<_> = starts.iter().map(|&start| (start, sampler())).collect();
        let (mut poses, length) = (vec![Default::default(); starts.len()], self.table.length());
        Box::new(move || {
            for ((distance, sampler), pose) in sprites.iter_mut().zip(&mut poses) {
                *distance += if *distance + SPEED < length { SPEED } else { SPEED - length };
                let sample = sampler.sample(*distance);
                *pose = (sample.position(), sample.tangent());
            }
            black_box(&poses);
        })
    }

    fn nearest(&self, point: [f32; 2]) -> Option<[f32; 2]> {
        let feet = self.chords.iter().map(|chord| chord.closest_point(point.into()));
        let gaps = feet
            .map(|foot| ((foot - lyon_algorithms::math::Point::from(point)).square_length(), foot));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, foot)| foot.into())
    }
}

/// Where each curve ends, for the libraries that measure one curve at a time.
struct Spans(Vec<f32>);

impl Spans {
    fn new(lengths: impl Iterator<Item = f32>) -> Self {
        let mut ends = vec![0.0];
        lengths.for_each(|length| ends.push(ends[ends.len() - 1] + length));
        Self(ends)
    }

    /// The curve at a distance, and the distance into it.
    fn locate(&self, distance: f32) -> (usize, f32) {
        let index = self.0[1..self.0.len() - 1].partition_point(|&end| end <= distance);
        (index, distance - self.0[index])
    }

    fn seek(
        &self,
        distances: &[f32],
        found: &mut [[f32; 2]],
        pose: impl Fn(usize, f32) -> [[f32; 2]; 2],
    ) {
        for (&distance, found) in distances.iter().zip(found) {
            let (index, into) = self.locate(distance);
            let [position, direction] = pose(index, into);
            (*found, _) = (position, black_box(direction));
        }
    }

    /// Each sprite remembers its curve.
    fn stepper<'a>(
        &'a self,
        starts: &[f32],
        pose: impl Fn(usize, f32) -> [[f32; 2]; 2] + 'a,
    ) -> Box<dyn FnMut() + 'a> {
        let mut sprites: Vec<_> = starts.iter().map(|&start| self.locate(start)).collect();
        let mut poses = vec![Default::default(); starts.len()];
        Box::new(move || {
            for ((index, into), stored) in sprites.iter_mut().zip(&mut poses) {
                *into += SPEED;
                while *into >= self.0[*index + 1] - self.0[*index] {
                    *into -= self.0[*index + 1] - self.0[*index];
                    *index = (*index + 1) % (self.0.len() - 1);
                }
                *stored = pose(*index, *into);
            }
            black_box(&poses);
        })
    }
}

struct Animato {
    points: Vec<[[f32; 2]; 4]>,
    curves: Vec<CubicBezierCurve>,
    spans: Spans,
}

impl Animato {
    /// Its table always has 32 entries, so it is made finer by cutting each curve into `parts`.
    fn new(route: &[CubicBez], parts: usize) -> Self {
        let t = |part: usize| part as f64 / parts as f64;
        let cut = |curve: &CubicBez| {
            (0..parts)
                .map(|part| corners(&curve.subsegment(t(part)..t(part + 1))))
                .collect::<Vec<_>>()
        };
        let points: Vec<_> = route.iter().flat_map(cut).collect();
        let (curves, spans) = Self::measure(&points);
        Self { points, curves, spans }
    }

    fn measure(points: &[[[f32; 2]; 4]]) -> (Vec<CubicBezierCurve>, Spans) {
        let curves: Vec<_> =
            points.iter().map(|&[a, b, c, d]| CubicBezierCurve::new(a, b, c, d)).collect();
        let spans = Spans::new(curves.iter().map(PathEvaluate::arc_length));
        (curves, spans)
    }

    fn pose(&self, index: usize, into: f32) -> [[f32; 2]; 2] {
        let share = into / self.curves[index].arc_length();
        [self.curves[index].position(share), self.curves[index].tangent(share)]
    }
}

impl Contender for Animato {
    fn prepare(&self) {
        black_box(Self::measure(&self.points));
    }

    fn seek(&self, distances: &[f32], found: &mut [[f32; 2]]) {
        self.spans.seek(distances, found, |index, into| self.pose(index, into));
    }

    fn stepper(&self, starts: &[f32]) -> Box<dyn FnMut() + '_> {
        self.spans.stepper(starts, |index, into| self.pose(index, into))
    }

    fn nearest(&self, _: [f32; 2]) -> Option<[f32; 2]> {
        None
    }
}

struct Kurbo {
    curves: Vec<CubicBez>,
    spans: Spans,
    accuracy: f64,
}

impl Kurbo {
    fn new(route: &[CubicBez], accuracy: f64) -> Self {
        Self { curves: route.to_vec(), spans: Self::measure(route, accuracy), accuracy }
    }

    fn measure(curves: &[CubicBez], accuracy: f64) -> Spans {
        Spans::new(curves.iter().map(|curve| curve.arclen(accuracy) as f32))
    }

    fn pose(&self, index: usize, into: f32) -> [[f32; 2]; 2] {
        let t = self.curves[index].inv_arclen(into.into(), self.accuracy);
        [self.curves[index].eval(t), self.curves[index].deriv().eval(t)]
            .map(|point| [point.x as f32, point.y as f32])
    }
}

impl Contender for Kurbo {
    fn prepare(&self) {
        black_box(Self::measure(&self.curves, self.accuracy));
    }

    fn seek(&self, distances: &[f32], found: &mut [[f32; 2]]) {
        self.spans.seek(distances, found, |index, into| self.pose(index, into));
    }

    fn stepper(&self, starts: &[f32]) -> Box<dyn FnMut() + '_> {
        self.spans.stepper(starts, |index, into| self.pose(index, into))
    }

    fn nearest(&self, [x, y]: [f32; 2]) -> Option<[f32; 2]> {
        let each = self
            .curves
            .iter()
            .map(|curve| (curve.nearest(Point::new(x.into(), y.into()), self.accuracy), curve));
        let (found, curve) = each.min_by(|a, b| a.0.distance_sq.total_cmp(&b.0.distance_sq))?;
        Some([curve.eval(found.t).x as f32, curve.eval(found.t).y as f32])
    }
}
