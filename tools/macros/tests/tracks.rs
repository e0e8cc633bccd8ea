//! A track from a macro is, bit for bit, the one that a bake at run time gives.
//!
//! Nothing here uses the library's `heapless` feature, which `-p curveride-macros` leaves off.

use curveride::__private::to_words;
use curveride::{
    BakeOptions, CubicBezier, I16F16, Piece, QuadBezier, Scalar, Segment, Spline, SplineKind, Track,
};
use curveride_macros::track;

fn words<S: Scalar>(track: Track<'_, S>) -> ([u32; 4], Vec<[u32; 8]>) {
    let (head, pieces) = to_words(track);
    (head, pieces.collect())
}

#[track_caller]
fn assert_baked<S: Scalar>(
    track: Track<'_, S>,
    segments: impl IntoIterator<Item = Segment<S>>,
    options: BakeOptions,
) {
    let segments: Vec<_> = segments.into_iter().collect();
    let mut pieces = [Piece::EMPTY; 256];
    assert_eq!(words(track), words(curveride::bake(&segments, options, &mut pieces).unwrap()));
}

macro_rules! in_both_scalars {
    ($($test:item)*) => {
        mod fixed { use super::*; type S = I16F16; $($test)* }
        mod float { use super::*; type S = f32; $($test)* }
    };
}

const POINTS: [(i32, i32); 4] = [(0, 0), (100, -20), (110, 80), (-10, 90)];

in_both_scalars! {
    fn arch() -> [Segment<S>; 1] {
        [CubicBezier::new((0, 200), (100, 100), (300, 100), (400, 200)).into()]
    }

    #[test]
    fn path_data() {
        static ARCH: Track<'static, S> = track!("M 0 200 C 100 100 300 100 400 200");
        assert_baked(ARCH, arch(), BakeOptions::new());
        const BOW: Track<'static, S> = track!("m 0 0 q 50 -80 100 0 z",);
        let bow = [QuadBezier::new((0, 0), (50, -80), (100, 0)).into(), Segment::line((100, 0), (0, 0))];
        assert_baked(BOW, bow, BakeOptions::new());
    }

    #[test]
    fn the_bakes_options() {
        let fine = track!("M 0 200 C 100 100 300 100 400 200", tolerance = 1 / 64);
        assert_baked(fine, arch(), BakeOptions::new().tolerance(S::from_ratio(1, 64)));
        let small = track!("M 0 200 C 100 100 300 100 400 200", fewest_pieces);
        assert_baked(small, arch(), BakeOptions::new().fewest_pieces(true));
        let plain = track!("M 0 200 C 100 100 300 100 400 200", fewest_pieces = false);
        assert_baked(plain, arch(), BakeOptions::new());
    }

    #[test]
    fn scale_and_fit() {
        assert_baked(track!("M 0 2 C 1 1 3 1 4 2", scale = 1e2), arch(), BakeOptions::new());
        let across = [Segment::<S>::line((0, 80), (240, 80))];
        assert_baked(track!("M 5 5 h 1", fit = (240, 160)), across, BakeOptions::new());
    }

    #[test]
    fn every_kind_of_spline() {
        macro_rules! check {
            ($kind:expr, $($options:tt)*) => {
                let open = track!([(0, 0), (100, -20), [110.0, 80], (-10, 90)], $($options)*);
                assert_baked::<S>(open, Spline::new($kind, &POINTS), BakeOptions::new());
                let closed = track!([(0, 0), (100, -20), (110, 80), (-10, 90)], closed, $($options)*);
                assert_baked::<S>(closed, Spline::new($kind, &POINTS).closed(), BakeOptions::new());
            };
        }
        check!(SplineKind::Polyline,);
        check!(SplineKind::Polyline, smooth = polyline);
        check!(SplineKind::Uniform, smooth = uniform);
        check!(SplineKind::Centripetal, smooth = Centripetal);
        check!(SplineKind::Chordal, smooth = chordal);
        check!(SplineKind::BSpline, smooth = b_spline);
        check!(SplineKind::Tight(S::from_ratio(-3, 2)), smooth = tight(-1.5));
        check!(SplineKind::Rounded(S::from_int(8)), smooth = rounded(8));
    }

    #[test]
    fn arguments_may_come_through_another_macro() {
        macro_rules! line {
            ($x:expr, $scale:expr) => { track!([(0, 0), ($x, 0)], scale = $scale) };
        }
        let line: Track<'static, S> = line!(-5, 2.0);
        assert_eq!(line.length(), S::from_int(10));
    }

    #[cfg(feature = "files")]
    #[test]
    fn a_file_by_name_and_by_number() {
        use curveride_macros::include_track;
        static ARCH: Track<'static, S> = include_track!("tests/files/routes.svg", "arch");
        assert_baked(ARCH, arch(), BakeOptions::new());
        let corner = include_track!("tests/files/routes.svg", 1, user_units, smooth = uniform);
        let spline = Spline::new(SplineKind::Uniform, &[(0, 0), (15, 0), (15, 20)]);
        assert_baked::<S>(corner, spline, BakeOptions::new());
        let fitted: Track<'static, S> =
            include_track!("tests/files/routes.svg", "arch", smooth = uniform, fit = (200, 200));
        assert_eq!(fitted.pose(fitted.length()).position.pixel().0, 200);
    }
}
