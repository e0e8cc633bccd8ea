//! More of format version 1, beside `saving.rs`. The first release passes these tests as they stand: never change a literal.

use curveride::{
    Angle, CatmullRom, CubicBezier, Dive, Follower, Hermite, Mode, Pose, QuadBezier, Vec2,
};

use crate::common::saved::assert_form;
use crate::common::{Number, polyline};

in_both_scalars!(
    every_stage_of_a_dive_keeps_its_name_and_index,
    a_follower_keeps_its_delay_laps_and_finish
);

fn every_stage_of_a_dive_keeps_its_name_and_index<S: Number>() {
    for (index, name) in ["MakingRoom", "Closing", "Arrived"].into_iter().enumerate() {
        let json = format!(
            r#"{{"position":{{"x":65536,"y":131072}},"heading":16384,"speed":196608,"turn_radius":1572864,
                "bearing":8192,"stage":"{name}"}}"#
        );
        let dive: Dive<S> = serde_json::from_str(&json).unwrap();
        assert_form(dive, &format!("8080088080108080018080188080c00180400{index}"), &json);
        assert_eq!(dive.is_finished(), name == "Arrived");
    }
    let mut dive = Dive::new(Pose::default(), S::ONE, S::ONE);
    dive.step((90, 0));
    assert_eq!(serde_json::to_value(dive).unwrap()["stage"], "Closing");
}

fn a_follower_keeps_its_delay_laps_and_finish<S: Number>() {
    let line = polyline::<S>(&[(0, 0), (10, 0)]);
    let after_a_step = |speed, mode| {
        let mut follower = Follower::new(S::of(speed), mode);
        follower.step(&*line);
        follower.delayed(S::of(3.0))
    };
    assert_form(
        after_a_step(-12.5, Mode::Repeat),
        "ffff6380803c80801803040000",
        r#"{"speed":-819200,"distance":491520,"delay":196608,"laps":-2,"mode":"Repeat","finished":false,"returning":false}"#,
    );
    assert_form(
        after_a_step(12.0, Mode::Extend),
        "80806080806080801800030100",
        r#"{"speed":786432,"distance":786432,"delay":196608,"laps":0,"mode":"Extend","finished":true,"returning":false}"#,
    );
}

#[test]
fn f32_poses_and_curves_keep_their_form() {
    let points = [(0, 0), (1, 2), (3, 0), (4, 1)].map(Vec2::<f32>::from);
    let [a, b, c, d] = points;
    let bits = [
        (0, 0),
        (1_065_353_216, 1_073_741_824),
        (1_077_936_128, 0),
        (1_082_130_432, 1_065_353_216),
    ];
    let json = |names: &[&str], more: &str| {
        let field = |(name, (x, y))| format!(r#""{name}":{{"x_bits":{x},"y_bits":{y}}}"#);
        format!("{{{}{more}}}", names.iter().zip(bits).map(field).collect::<Vec<_>>().join(","))
    };
    let four_points = "0000808080f80780808080088080808408008080808808808080f807";
    assert_form(
        Pose { position: b, heading: Angle::QUARTER_TURN },
        "808080f8078080808008808001",
        r#"{"position":{"x_bits":1065353216,"y_bits":1073741824},"heading":16384}"#,
    );
    assert_form(
        QuadBezier::new(a, b, c),
        "0000808080f8078080808008808080840800",
        &json(&["from", "control", "to"], ""),
    );
    assert_form(
        CubicBezier::new(a, b, c, d),
        four_points,
        &json(&["from", "control1", "control2", "to"], ""),
    );
    assert_form(
        Hermite::new(a, b, c, d),
        four_points,
        &json(&["from", "from_tangent", "to", "to_tangent"], ""),
    );
    assert_form(
        CatmullRom::new(a, b, c, d).with_tightness(0.5),
        &format!("{four_points}808080f007"),
        &json(&["before", "from", "to", "after"], r#","tightness":1056964608"#),
    );
}

/// The first release measured this piece 0.19 longer than later ones do.
#[test]
fn a_rider_saved_on_the_edge_of_long_ground_still_stands_there() {
    use curveride::terrain::{GroundBuf, GroundRider};

    let ground = r#"{"distance":0,"pieces":[[{"x":-983040000,"y":0},{"x":-905641984,"y":143261696},
        {"x":-839122944,"y":171180032},{"x":-590282752,"y":-54657024}]]}"#;
    let ground: GroundBuf<f32, 1> = serde_json::from_str(ground).unwrap();
    let rider: GroundRider = serde_json::from_str(r#"{"distance":496618428}"#).unwrap();
    assert_eq!(rider.surface(ground.ground()).unwrap().position, Vec2::new(-9007.0, -834.0));
}

/// The first release took a miss of 0.01 px for a cliff, and counted it in the distance.
#[test]
fn ground_saved_with_a_low_step_keeps_it() {
    let saved = concat!(
        r#"{"distance":0,"pieces":[[{"x":0,"y":0},{"x":0,"y":0},{"x":6553600,"y":0},{"x":6553600,"y":0}],"#,
        r#"[{"x":6553600,"y":655},{"x":6553600,"y":655},{"x":13107200,"y":0},{"x":13107200,"y":0}]]}"#
    );
    let ground: curveride::terrain::GroundBuf<f32, 2> = serde_json::from_str(saved).unwrap();
    assert_eq!(serde_json::to_string(&ground).unwrap(), saved);
}
