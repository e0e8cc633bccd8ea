//! The saved forms of placements, laps, travellers, waves, trails and turned followers. Never change a literal.

use curveride::{
    Angle, Checksum, Follower, Lap, LoadError, Mode, MotionError, Placement, Pose, Trail,
    Traveller, Wave, WaveState,
};

use crate::common::Number;
use crate::common::routes::{SQUARE, lines};
use crate::common::saved::{assert_form, from_hex, refusal, reloaded};

in_both_scalars!(
    a_turned_follower_has_a_mode_of_its_own,
    a_lap_keeps_its_form,
    a_traveller_keeps_its_form,
    a_wave_keeps_its_form,
    a_placement_keeps_its_form,
    damaged_placements_are_refused,
    a_trail_keeps_its_form,
    a_loaded_trail_carries_on_alike,
);

/// Holds `to_bytes`, `from_bytes` and the checksum of a value to some bytes, given in hexadecimal.
macro_rules! assert_bytes {
    ($type:ty, $value:expr, $hex:expr) => {
        let (value, bytes) = ($value, from_hex($hex));
        assert_eq!(value.to_bytes()[..], bytes);
        let loaded = <$type>::from_bytes(bytes.try_into().unwrap()).unwrap();
        assert_eq!((loaded, loaded.checksum()), (value, value.checksum()));
    };
}

fn with_byte<const N: usize>(mut bytes: [u8; N], at: usize, byte: u8) -> [u8; N] {
    bytes[at] = byte;
    bytes
}

fn leader<S: Number>() -> Follower<S> {
    Follower::new(S::of(2.0), Mode::Loop).delayed_int(3)
}

const LEADER_BYTES: &str = "00000200 00000000 00000300 00000100";
const LEADER_POSTCARD: &str = "8080100080801800010000";
const LEADER_JSON: &str = r#"{"speed":131072,"distance":0,"delay":196608,"laps":0,"mode":"Loop","finished":false,"returning":false}"#;

fn a_turned_follower_has_a_mode_of_its_own<S: Number>() {
    for (mode, name, index, byte) in [
        (Mode::Once, "OnceTurned", 5, 80),
        (Mode::Loop, "LoopTurned", 6, 81),
        (Mode::Extend, "ExtendTurned", 7, 83),
        (Mode::Repeat, "RepeatTurned", 8, 84),
    ] {
        let mut follower = leader::<S>();
        follower.set_mode(mode);
        follower.turn_round();
        assert_form(
            follower,
            &format!("80801000808018000{index}0000"),
            &LEADER_JSON.replace("Loop", name),
        );
        assert_bytes!(Follower<S>, follower, &format!("00000200 00000000 00000300 0000{byte}00"));
        let loaded = |at, byte| Follower::<S>::from_bytes(with_byte(follower.to_bytes(), at, byte));
        assert_eq!(loaded(14, 0x82), Err(LoadError::UnknownMode));
        assert_eq!(loaded(15, 2), Err(LoadError::Impossible));
    }
}

fn a_lap_keeps_its_form<S: Number>() {
    let mut lap = Lap::new();
    lap.update(lines(&SQUARE), S::of(190.5));
    assert_form(lap, "018080f40b", r#"{"count":-1,"distance":12484608}"#);
    assert_bytes!(Lap, lap, "ffffffff 0080be00");
    assert_eq!(Lap::from_bytes(with_byte(lap.to_bytes(), 7, 0x80)), Err(LoadError::Impossible));
    assert_eq!(
        refusal::<Lap>(&lap, "/distance", i32::MAX.into()),
        LoadError::Impossible.to_string()
    );
}

fn a_traveller_keeps_its_form<S: Number>() {
    let train = Traveller { route: 300, follower: leader::<S>() };
    assert_form(
        train,
        &format!("ac02 {LEADER_POSTCARD}"),
        &format!(r#"{{"route":300,"follower":{LEADER_JSON}}}"#),
    );
    assert_bytes!(Traveller<S>, train, &format!("{LEADER_BYTES} 2c010000"));
    assert_eq!(
        Traveller::<S>::from_bytes(with_byte(train.to_bytes(), 14, 9)),
        Err(LoadError::UnknownMode)
    );
    assert_eq!(
        refusal::<Traveller<S>>(&train, "/follower/delay", -1),
        LoadError::Impossible.to_string()
    );
}

fn a_wave_keeps_its_form<S: Number>() {
    let mut wave = Wave::<_, 128>::new(leader::<S>().on(lines(&SQUARE)), 128, 1).unwrap();
    (0..300).for_each(|_| wave.step());
    [1, 34, 127].into_iter().for_each(|number| wave.remove(number));
    let state = wave.state();
    assert_form(
        state,
        &format!("{LEADER_POSTCARD} ac02 0204008080808008"),
        &format!(r#"{{"leader":{LEADER_JSON},"frame":300,"removed":[2,4,0,2147483648]}}"#),
    );
    assert_bytes!(
        WaveState<S>,
        state,
        &format!("{LEADER_BYTES} 2c010000 02000000 04000000 00000000 00000080")
    );
    assert_eq!(
        WaveState::<S>::from_bytes(with_byte(state.to_bytes(), 15, 1)),
        Err(LoadError::Impossible)
    );
    assert_eq!(
        refusal::<WaveState<S>>(&state, "/leader/laps", 1),
        LoadError::Impossible.to_string()
    );
}

/// It uses every field but `negate_y`.
fn elaborate<S: Number>() -> Placement {
    let view = lines::<S>(&SQUARE).slice(S::of(180.0), S::of(30.0)).lane(S::of(5.0));
    let view = view.scale(S::of(2.0), (0, 0)).unwrap().reverse();
    view.rotate(Angle::QUARTER_TURN, (0, 0)).offset((3, -4)).placement()
}

fn a_placement_keeps_its_form<S: Number>() {
    assert_form(
        elaborate::<S>(),
        "01ffff9f018080f001 01 808028 0180808080080080808080083a 010100 808018ffff1f",
        r#"{"slice":[-1310720,1966080],"reversed":true,"lane":327680,"warp":[1073741824,0,1073741824,29],
            "swap_axes":true,"negate_x":true,"negate_y":false,"offset":[196608,-262144]}"#,
    );
    assert_bytes!(
        Placement,
        elaborate::<S>(),
        "1f000000 0000ecff 00001e00 00000500 00000040 00000000
         00000040 1d000000 00000300 00000000 0000fcff ffffffff"
    );
    let mirrored = lines::<S>(&SQUARE).mirror_y_int(5).placement();
    assert_form(
        mirrored,
        "00 00 00 00 000001 00808050",
        r#"{"slice":null,"reversed":false,"lane":0,"warp":null,
            "swap_axes":false,"negate_x":false,"negate_y":true,"offset":[0,655360]}"#,
    );
    assert_bytes!(
        Placement,
        mirrored,
        &format!("20000000 {} 00000a00 00000000", "00000000".repeat(9))
    );
    assert_eq!(Placement::from_bytes([0; 48]), Ok(Placement::default()));
}

fn damaged_placements_are_refused<S: Number>() {
    let bytes = elaborate::<S>().to_bytes();
    // An unknown flag, unused fields that are not 0, a slice that ends below 0 or before its start, a direction that is
    // not 1 long, a scale of 0 or out of range, and an offset that is too far.
    for (at, byte) in
        [(0, 95), (0, 30), (0, 27), (11, 0x80), (7, 1), (19, 0x20), (27, 0), (28, 51), (38, 1)]
    {
        assert_eq!(
            Placement::from_bytes(with_byte(bytes, at, byte)),
            Err(LoadError::Impossible),
            "{at} {byte}"
        );
    }
    for (pointer, damage) in
        [("/slice/1", -1), ("/warp/0", i32::MIN.into()), ("/offset/0", i64::MIN)]
    {
        assert_eq!(
            refusal::<Placement>(&elaborate::<S>(), pointer, damage),
            LoadError::Impossible.to_string()
        );
    }
}

fn a_trail_keeps_its_form<S: Number>() {
    let mut trail = Trail::<S, 2>::new(Pose::default(), S::of(2.0)).unwrap();
    trail.follow((0, 3));
    assert_form(
        trail,
        "00808018808010 02 0080801000808002808001 000000808002808001",
        r#"{"head":{"x":0,"y":196608},"spacing":131072,"points":[
            {"position":{"x":0,"y":131072},"direction":[0,16384],"heading":16384},
            {"position":{"x":0,"y":0},"direction":[0,16384],"heading":16384}]}"#,
    );
    assert_eq!(refusal::<Trail<S, 2>>(&trail, "/spacing", 0), MotionError::NoSpacing.to_string());
    assert_eq!(
        refusal::<Trail<S, 2>>(&trail, "/points/1/direction/0", 20_000),
        LoadError::Impossible.to_string()
    );
    assert!(refusal::<Trail<S, 1>>(&trail, "/spacing", 1).contains("capacity of 1"));
    let roomier: Trail<S, 9> =
        serde_json::from_value(serde_json::to_value(trail).unwrap()).unwrap();
    for behind in [0.0, 2.5, 4.0, 99.0].map(S::of) {
        assert_eq!(roomier.pose(behind), trail.pose(behind));
    }
}

fn a_loaded_trail_carries_on_alike<S: Number>() {
    let mut trail = Trail::<S, 8>::new(Pose::default(), S::of(2.0)).unwrap();
    for head in (1..60).map(|frame| (frame, frame * frame % 7)) {
        let (mut loaded, checksum) = (reloaded(&trail), trail.checksum());
        loaded.follow(head);
        trail.follow(head);
        assert_eq!((loaded, loaded.checksum()), (trail, trail.checksum()));
        assert_eq!(loaded.pose(S::of(7.3)), trail.pose(S::of(7.3)));
        assert_ne!(trail.checksum(), checksum);
    }
}
