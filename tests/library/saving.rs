//! Saved forms and checksums. The literals are format version 1, worked out from `docs/determinism.md`: never change one.

use crate::common::routes::MODES;
use crate::common::saved::{assert_form, refusal, reloaded};
use crate::common::{Number, baked, polyline};
use curveride::terrain::{GroundBuf, GroundRider};
use curveride::{
    Angle, CatmullRom, Checksum, CubicBezier, Dive, FORMAT_VERSION, Follower, Hermite, I16F16,
    LoadError, Mode, Path, Pose, QuadBezier, Rider, Route, Segment, Spline, SplineKind, Vec2,
};
use fastrand::Rng;

in_both_scalars!(
    paths_keep_their_form,
    motion_keeps_its_form,
    a_follower_has_fixed_bytes,
    damaged_followers_are_refused,
    damaged_paths_and_dives_are_refused,
    a_loaded_follower_carries_on_alike,
    a_loaded_dive_carries_on_alike,
    ground_keeps_its_form_and_its_rider,
    a_save_outlives_a_new_bake,
    a_fingerprint_tells_routes_apart,
);

#[test]
fn plain_data_is_saved_as_the_bits_of_its_scalar() {
    assert_eq!(FORMAT_VERSION, 1);
    let position = Vec2::new(I16F16::lit("1.5"), I16F16::lit("-2"));
    assert_form(position, "80800cffff0f", r#"{"x":98304,"y":-131072}"#);
    assert_form(
        Vec2::new(1.5_f32, -2.0),
        "808080fc07ffffffff07",
        r#"{"x_bits":1069547520,"y_bits":-1073741824}"#,
    );
    assert_form(
        Pose { position, heading: Angle::QUARTER_TURN },
        "80800cffff0f808001",
        r#"{"position":{"x":98304,"y":-131072},"heading":16384}"#,
    );
    let odd = Vec2::new(f32::from_bits(0xffc0_1234), f32::INFINITY);
    assert_eq!(
        serde_json::to_string(&odd).unwrap(),
        r#"{"x_bits":2143289344,"y_bits":2139095040}"#
    );
}

#[test]
fn neither_scalar_loads_the_text_of_the_other() {
    let float = serde_json::to_string(&Vec2::<f32>::from((1, 2))).unwrap();
    let fixed = serde_json::to_string(&Vec2::<I16F16>::from((1, 2))).unwrap();
    assert!(serde_json::from_str::<Vec2<I16F16>>(&float).is_err());
    assert!(serde_json::from_str::<Vec2<f32>>(&fixed).is_err());
}

#[test]
fn curves_keep_their_form() {
    let points = [(0, 0), (1, 2), (3, 0), (4, 1)];
    let json = |names: &[&str]| {
        let field = |(name, (x, y)): (&&str, (i32, i32))| {
            format!(r#""{name}":{{"x":{},"y":{}}}"#, x << 16, y << 16)
        };
        names.iter().zip(points).map(field).collect::<Vec<_>>().join(",")
    };
    let [a, b, c, d] = points.map(Vec2::<I16F16>::from);
    let four_points = "000080800880801080801800808020808008";
    assert_form(
        QuadBezier::new(a, b, c),
        "000080800880801080801800",
        &format!("{{{}}}", json(&["from", "control", "to"])),
    );
    assert_form(
        CubicBezier::new(a, b, c, d),
        four_points,
        &format!("{{{}}}", json(&["from", "control1", "control2", "to"])),
    );
    assert_form(
        Hermite::new(a, b, c, d),
        four_points,
        &format!("{{{}}}", json(&["from", "from_tangent", "to", "to_tangent"])),
    );
    assert_form(
        CatmullRom::new(a, b, c, d).with_tightness(I16F16::lit("0.5")),
        "000080800880801080801800808020808008808004",
        &format!(r#"{{{},"tightness":32768}}"#, json(&["before", "from", "to", "after"])),
    );
}

fn paths_keep_their_form<S: Number>() {
    let line = Segment::<S>::line((1, 2), (3, 0));
    let points = r#""points":[{"x":65536,"y":131072},{"x":65536,"y":131072},{"x":196608,"y":0},{"x":196608,"y":0}]"#;
    assert_form(
        line.without_waypoint(),
        "808008808010808008808010808018008080180000",
        &format!(r#"{{{points},"ends_in_waypoint":false}}"#),
    );
    assert_form(
        Path::<S, 3>::from_segments([line]).unwrap(),
        "80800880801001808008808010808008808010808018008080180001",
        &format!(
            r#"{{"start":{{"x":65536,"y":131072}},"segments":[{{{points},"ends_in_waypoint":true}}]}}"#
        ),
    );
    let empty = Path::<S, 0>::new((7, 9));
    assert_eq!(reloaded(&empty), empty);
}

/// At a speed of 4 on a line 10 long: at 8, on the way back.
fn returning_follower<S: Number>() -> Follower<S> {
    let mut follower = Follower::new(S::of(4.0), Mode::PingPong);
    follower.skip(&*polyline::<S>(&[(0, 0), (10, 0)]), 3);
    follower
}

fn new_dive<S: Number>() -> Dive<S> {
    Dive::new(
        Pose { position: (1, 2).into(), heading: Angle::QUARTER_TURN },
        S::of(3.0),
        S::of(24.0),
    )
}

fn motion_keeps_its_form<S: Number>() {
    for (number, mode) in MODES.into_iter().enumerate() {
        let name = ["Once", "Loop", "PingPong", "Extend", "Repeat"][number];
        assert_form(mode, &format!("0{number}"), &format!(r#""{name}""#));
    }
    assert_form(
        returning_follower::<S>(),
        "8080208080400000020001",
        r#"{"speed":262144,"distance":524288,"delay":0,"laps":0,"mode":"PingPong","finished":false,"returning":true}"#,
    );
    assert_form(
        new_dive::<S>(),
        "8080088080108080018080188080c00180800100",
        r#"{"position":{"x":65536,"y":131072},"heading":16384,"speed":196608,"turn_radius":1572864,
            "bearing":16384,"stage":"MakingRoom"}"#,
    );
    assert_form(Rider::new(Vec2::<S>::from((10, -3))), "1405", r#"{"pixel":[10,-3]}"#);
}

fn a_follower_has_fixed_bytes<S: Number>() {
    let line = polyline::<S>(&[(0, 0), (10, 0)]);
    let mut weaving = Follower::new(S::of(-12.5), Mode::Repeat);
    weaving.step(&*line);
    let mut finished = Follower::new(S::of(12.0), Mode::Once);
    finished.step(&*line);
    for (follower, bytes) in [
        (returning_follower(), [0, 0, 4, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 2, 2]),
        (weaving, [0, 0x80, 0xf3, 0xff, 0, 0x80, 7, 0, 0, 0, 0, 0, 0xfe, 0xff, 4, 0]),
        (finished.delayed(S::of(258.0)), [0, 0, 12, 0, 0, 0, 10, 0, 0, 0, 2, 1, 0, 0, 0, 1]),
    ] {
        assert_eq!(follower.to_bytes(), bytes);
        assert_eq!(Follower::from_bytes(bytes), Ok(follower));
    }
}

fn damaged_followers_are_refused<S: Number>() {
    let damaged = |at: usize, byte: u8| {
        let mut bytes = returning_follower::<S>().to_bytes();
        bytes[at] = byte;
        Follower::<S>::from_bytes(bytes)
    };
    assert_eq!(damaged(14, 5), Err(LoadError::UnknownMode));
    // Behind the start, a negative delay, laps, returning in a loop, finished, and an unknown flag.
    for (at, byte) in [(7, 0x80), (11, 0x80), (12, 1), (14, 1), (15, 1), (15, 6)] {
        assert_eq!(damaged(at, byte), Err(LoadError::Impossible), "{at} {byte}");
    }
    let error = refusal::<Follower<S>>(&returning_follower::<S>(), "/speed", i32::MIN.into());
    assert_eq!(error, LoadError::Impossible.to_string());
}

fn damaged_paths_and_dives_are_refused<S: Number>() {
    let corners = [(0, 0), (30, 0), (30, 40)];
    let path = Path::<S, 2>::from_segments(Spline::new(SplineKind::Polyline, &corners)).unwrap();
    let gap = refusal::<Path<S, 2>>(&path, "/segments/1/points/0/x", 1);
    assert_eq!(gap, "segment 1 does not start where the path ends");
    assert!(
        refusal::<Path<S, 2>>(&path, "/segments/0/points/1/y", i32::MAX.into()).contains("beyond")
    );
    assert!(
        refusal::<Path<S, 0>>(&Path::<S, 0>::new((0, 0)), "/start/x", i32::MAX.into())
            .contains("beyond")
    );
    let full = refusal::<Path<S, 1>>(&path, "/start/x", 0);
    assert_eq!(full, "invalid length 2, expected a list that fits a capacity of 1");

    assert!(serde_json::to_string(&Segment::<S>::line((0, 0), (40_000, 0))).is_err());
    assert!(serde_json::to_string(&Path::<S, 1>::new((40_000, 0))).is_err());
    for (pointer, damage) in [("/speed", -1), ("/turn_radius", 0)] {
        assert_eq!(
            refusal::<Dive<S>>(&new_dive::<S>(), pointer, damage),
            LoadError::Impossible.to_string()
        );
    }
}

fn arch<S: Number>() -> Segment<S> {
    CubicBezier::new((0, 200), (100, 100), (300, 100), (400, 200)).into()
}

fn a_loaded_follower_carries_on_alike<S: Number>() {
    let (track, mut rng) = (baked([arch::<S>()]), Rng::with_seed(61));
    for round in 0..500 {
        let speed = |rng: &mut Rng| S::of((rng.f64() - 0.3) * 40.0);
        let mut follower =
            Follower::new(speed(&mut rng), MODES[round % 5]).delayed(speed(&mut rng));
        for _ in 0..100 {
            let mut loaded =
                [reloaded(&follower), Follower::from_bytes(follower.to_bytes()).unwrap()];
            let step = follower.step(&*track);
            for loaded in &mut loaded {
                assert_eq!(loaded.step(&*track), step);
                assert_eq!((*loaded, loaded.checksum()), (follower, follower.checksum()));
            }
            if rng.u8(..30) == 0 {
                follower.set_speed(speed(&mut rng));
            }
        }
    }
}

fn a_loaded_dive_carries_on_alike<S: Number>() {
    let (mut dive, mut checksums) = (new_dive::<S>(), std::collections::BTreeSet::new());
    while !dive.is_finished() {
        let mut loaded = reloaded(&dive);
        assert_eq!(loaded.step((12, 2)), dive.step((12, 2)));
        assert_eq!((loaded, loaded.checksum()), (dive, dive.checksum()));
        assert!(checksums.insert(dive.checksum()));
    }
    assert_eq!(reloaded(&dive), dive);
}

fn ground_keeps_its_form_and_its_rider<S: Number>() {
    let mut hills = GroundBuf::<S, 2>::new();
    hills.append([Segment::line((0, 0), (4, 0)), Segment::line((4, 0), (8, 0))]).unwrap();
    let rider = GroundRider::new(hills.ground(), S::of(8.0)).unwrap();
    let checksum = hills.checksum();
    hills.drop_before(S::of(5.0));
    assert_ne!(hills.checksum(), checksum);
    assert_form(
        hills.clone(),
        "8080200180802000808020008080400080804000",
        r#"{"distance":262144,"pieces":[[{"x":262144,"y":0},{"x":262144,"y":0},{"x":524288,"y":0},{"x":524288,"y":0}]]}"#,
    );
    assert_form(rider, "808040", r#"{"distance":524288}"#);

    let roomier: GroundBuf<S, 9> =
        postcard::from_bytes(&postcard::to_allocvec(&hills).unwrap()).unwrap();
    assert_eq!(roomier.checksum(), hills.checksum());
    assert_eq!(reloaded(&rider).surface(roomier.ground()).unwrap().position.pixel(), (8, 0));
    assert!(refusal::<GroundBuf<S, 2>>(&hills, "/pieces/0/3/x", 0).contains("overhangs"));
    assert!(refusal::<GroundBuf<S, 2>>(&hills, "/distance", -1).contains("damaged"));
    assert!(refusal::<GroundBuf<S, 0>>(&hills, "/distance", 0).contains("capacity of 0"));
}

fn a_save_outlives_a_new_bake<S: Number>() {
    let coarse = baked([arch::<S>()]);
    let fine = crate::common::baked_with(
        [arch::<S>()],
        curveride::BakeOptions::new().tolerance(S::of(0.01)),
    );
    assert!(fine.track().piece_count() > coarse.track().piece_count());
    let mut follower = Follower::new(S::of(438.086_023 / 40.0), Mode::Once);
    follower.skip(&*coarse, 9);
    crate::common::assert_near(
        reloaded(&follower).step(&*fine).pose.position,
        (92.514_108, 143.070_456),
        0.01,
    );
}

#[test]
fn checksums_are_murmur3_of_little_endian_words() {
    // The algorithm's published test vectors.
    assert_eq!([0_u8; 0].checksum(), 0);
    assert_eq!(0_u32.checksum(), 0x2362_f9de);
    assert_eq!((-1_i8).checksum(), 0x7629_3b50);
    assert_eq!(0x8765_4321_u32.checksum(), 0xf55b_516b);

    assert_eq!(7_usize.checksum(), 7_u64.checksum());
    assert_eq!((-7_isize).checksum(), (-7_i64).checksum());
    assert_eq!(f32::NAN.checksum(), (-f32::NAN).checksum());
    assert_eq!(returning_follower::<f32>().checksum(), returning_follower::<I16F16>().checksum());
    assert_ne!((1, 2).checksum(), (2, 1).checksum());
    assert_ne!([Some(0), None].checksum(), [None, Some(0)].checksum());
}

fn a_fingerprint_tells_routes_apart<S: Number>() {
    let track = baked([arch::<S>()]);
    let view = track.track().placed();
    assert_eq!(view.reverse().reverse().fingerprint(), baked([arch::<I16F16>()]).fingerprint());

    let mut nudged = arch::<S>().to_cubic();
    nudged.control1.y = S::of(100.01);
    let (first, second) = (Segment::<S>::line((0, 0), (10, 0)), Segment::line((10, 0), (20, 0)));
    let fingerprints = std::collections::BTreeSet::from([
        track.fingerprint(),
        baked([nudged.into()]).fingerprint(),
        view.reverse().fingerprint(),
        view.mirror_x(S::of(200.0)).fingerprint(),
        view.lane(S::ONE).fingerprint(),
        baked([first, second]).fingerprint(),
        baked([first.without_waypoint(), second]).fingerprint(),
        polyline::<S>(&[(1, 1)]).fingerprint(),
        polyline::<S>(&[(1, 2)]).fingerprint(),
    ]);
    assert_eq!(fingerprints.len(), 9);
}
