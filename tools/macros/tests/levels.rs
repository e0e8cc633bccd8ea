//! `include_level!`.
#![cfg(feature = "files")]
#![deny(warnings)]

use std::path::Path;

use curveride::{I16F16, Track, Vec2};
use curveride_macros::{include_level, include_track};

include_level!(mod plain, "tests/files/patrols.tmx");
include_level!(
    /// A doc comment is kept.
    pub(crate) mod declared, "tests/files/patrols.tmx", "guards",
    scalar = f32,
    scale = 2,
    properties = { speed: f32, lives: u8 = 1, is_boss: Option<bool>, cry: &str = "", order: &[i8] = [-1], .. },
    markers = { fire, .. },
);
include_level!(mod places, "tests/files/patrols.tmx", "layer:places", point_properties = { lives: u8 = 0 });
include_level!(
    mod guns, "tests/files/guns.svg", origin = (40000, 0),
    properties = {},
    marker_properties = { bullets: u8 = 1 },
    markers = { fire, rest },
);
include_level!(mod linked, "tests/files/linked.tmx", "rails", properties = { next: Option<usize>, .. });
include_level!(mod names, "tests/files/names.svg");

#[test]
fn a_file_becomes_tracks_and_constants() {
    static BY_ID: Track<'static, I16F16> = include_track!("tests/files/patrols.tmx", "id:17");
    assert_eq!([plain::GATE.length(), plain::ID_17.length(), BY_ID.length()], [140, 50, 50]);
    assert_eq!(plain::TRACKS.len(), 2);
    let speeds: [I16F16; 2] = [plain::gate::SPEED, plain::id_17::SPEED];
    assert_eq!(speeds, [1.5, 2.0]);
    assert_eq!(
        (plain::gate::LIVES, plain::gate::IS_BOSS, plain::gate::CRY, plain::gate::loot::GOLD),
        (3_i32, true, "\"halt\" */", 300)
    );
}

#[test]
fn markers_ascend_and_have_named_indices() {
    use plain::gate::{MARKER_NAMES, MARKERS, marker};
    assert_eq!(MARKERS, [20, 60, 90]);
    assert_eq!(MARKER_NAMES, ["fire", "rest", "fire"]);
    assert_eq!([marker::FIRE_1, marker::REST, marker::FIRE_2], [0, 1, 2]);
}

#[test]
fn a_marker_has_typed_properties_and_those_of_a_stage_need_no_declaring() {
    let [across, down] = guns::PATHS else { panic!() };
    let bullets =
        |all: &[guns::MarkerProperties]| all.iter().map(|it| it.bullets).collect::<Vec<_>>();
    assert_eq!(across.markers, [10, 50, 80]);
    assert_eq!(bullets(across.marker_properties), [1, 3, 5]);
    assert_eq!(bullets(across.marker_properties_named.fire), [3, 5]);
    assert!(down.markers.is_empty());
}

#[test]
fn a_reference_is_an_index_in_the_modules_own_tables() {
    let next: Vec<_> = linked::PATHS.iter().map(|path| path.properties.next).collect();
    assert_eq!(next, [Some(linked::second::INDEX), None]);
    assert_eq!(linked::POINTS[linked::first::HOME].name, "depot");
}

#[test]
fn a_path_knows_its_index() {
    assert_eq!([plain::gate::INDEX, plain::id_17::INDEX], [0, 1]);
}

#[test]
fn declared_properties_are_fields_to_loop_over() {
    let [gate, unnamed] = declared::PATHS else { panic!() };
    assert_eq!(
        (gate.name, gate.class, gate.layer, gate.track.length()),
        ("gate", "guard", "guards", 280.0)
    );
    assert_eq!(gate.markers_named.fire, [40.0, 180.0]);
    assert_eq!(
        (gate.properties.lives, declared::gate::LIVES, gate.properties.is_boss),
        (3, 3_u8, Some(true))
    );
    assert_eq!(
        unnamed.properties,
        declared::Properties { speed: 2.0, lives: 1, is_boss: None, cry: "", order: &[-1] }
    );
    assert!(declared::POINTS.is_empty());
}

#[test]
fn points_have_positions_and_properties() {
    assert_eq!(places::points::START, Vec2::new(I16F16::from_num(200), I16F16::from_num(150.5)));
    assert_eq!(
        places::POINTS.iter().map(|it| it.properties.lives).collect::<Vec<_>>(),
        [0, 0, 0, 5]
    );
    assert_eq!((plain::points::start::LIVES, places::PATHS.len()), (5, 0));
}

#[test]
fn any_name_becomes_one_that_rust_takes() {
    use names::*;
    let tracks = [LOOP, PATHS_1, PATH_2ND_WAVE, TWIN_2, TWIN_3, TWIN_1, 敵, PATH_8, PATH];
    assert_eq!(tracks.map(|it| it.length()), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert_eq!((r#loop::TYPE, r#loop::MARKERS_1, r#loop::FAR), (1, 2, 1e9_f64));
}

#[test]
fn mistakes_say_where_in_the_file() {
    // trybuild compiles the cases in a package of its own, where the macro then looks.
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/curveride-macros");
    std::fs::create_dir_all(&package).unwrap();
    for file in ["patrols.tmx", "guns.svg", "mistimed.svg"] {
        std::fs::copy(Path::new("tests/files").join(file), package.join(file)).unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/ui-levels/*.rs");
}
