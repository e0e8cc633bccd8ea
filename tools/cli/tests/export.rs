//! What `curveride export` writes, compiled and run with the host's C and C++ compilers.
//! `cargo xtask c` compares the header with the Rust library, and runs it on the consoles.
#![cfg(unix)]

mod common;

use std::fs;
use std::process::{Command, Output};

use common::Folder;
use curveride::{I16F16, Scalar};

const LEVEL: &str = r#"<svg xmlns="http://www.w3.org/2000/svg">
  <polyline id="swoop" class="enemy" points="0,0 30,0 30,40" data-speed="1.5" data-hp="-3" data-kind="bat"/>
  <polyline points="100,100 110,100" display="none"/>
  <circle id="fire" cx="31" cy="10" r="1" data-shots="2"/>
</svg>"#;

const WARNINGS: &str = "-Wall -Wextra -pedantic -Wshadow -Wundef -Wconversion -Werror -trigraphs";
const C: &str = "cc -std=c99";
const CPP: &str = "c++ -xc++ -std=c++11";

fn compile(folder: &Folder, compiler: &str, sources: &[&str]) -> Output {
    let mut words = compiler.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args(WARNINGS.split(' ')).arg("-Igen").args(sources);
    command.current_dir(folder.file("")).output().expect("a C and a C++ compiler are installed")
}

#[track_caller]
fn build_and_run(folder: &Folder, compiler: &str, sources: &[&str]) -> String {
    let built = compile(folder, compiler, sources);
    assert!(built.status.success(), "{compiler}: {}", String::from_utf8_lossy(&built.stderr));
    let run = Command::new(folder.file("a.out")).output().unwrap();
    assert!(run.status.success());
    String::from_utf8(run.stdout).unwrap()
}

fn write_main(folder: &Folder, stem: &str, body: &str) {
    let main = format!(
        "#include \"{stem}.h\"\n#include <stdio.h>\n#define SHOW(it) printf(\"%lld \", (long long)(it))\n\
         int main(void) {{\n{body}\nreturn 0;\n}}\n"
    );
    fs::write(folder.file("main.c"), main).unwrap();
}

/// What a `main` with this body prints, which must be the same in C and in C++.
#[track_caller]
fn prints(folder: &Folder, stem: &str, body: &str) -> String {
    write_main(folder, stem, body);
    let source = format!("gen/{stem}.c");
    let [c, cpp] = [C, CPP].map(|compiler| build_and_run(folder, compiler, &["main.c", &source]));
    assert_eq!(c, cpp);
    c.trim_end().to_owned()
}

/// A `main` with this body compiles neither as C nor as C++.
#[track_caller]
fn refused(folder: &Folder, body: &str, cause: &str) {
    write_main(folder, "in", body);
    for compiler in [C, CPP] {
        let built = compile(folder, compiler, &["-Wno-error", "-c", "main.c"]);
        let complaint = String::from_utf8_lossy(&built.stderr);
        assert!(!built.status.success() && complaint.contains(cause), "{compiler}: {complaint}");
    }
}

fn exported(svg: &str) -> Folder {
    let folder = Folder::with(svg);
    folder.prints("export in.svg -o gen");
    folder
}

#[test]
fn a_ship_rides_past_waypoints_and_markers() {
    let body = r#"
        cr_follower ship = cr_follower_new(CR_FIXED(25), CR_ONCE);
        while (!cr_is_finished(&ship)) {
            cr_move move = cr_step_detailed(&ship, &in_swoop);
            cr_passed waypoints = cr_waypoints_passed(&move, &in_swoop);
            cr_passed markers =
                cr_markers_passed(&move, &in_swoop, in_swoop_markers, IN_SWOOP_MARKER_COUNT);
            SHOW(cr_pixel(move.pose.x)), SHOW(cr_pixel(move.pose.y));
            SHOW(cr_sector(move.pose.heading, 4)), SHOW(cr_pixel(move.leftover));
            while (cr_next_passed(&waypoints)) printf("waypoint %d ", (int)waypoints.index);
            while (cr_next_passed(&markers)) printf("fire %d ", markers.index == IN_SWOOP_MARKER_FIRE);
            printf("| ");
        }"#;
    assert_eq!(
        prints(&exported(LEVEL), "in", body),
        "25 0 0 0 | 30 20 1 0 waypoint 1 fire 1 | 30 40 1 5 waypoint 2 |"
    );
}

#[test]
fn markers_of_one_name_are_one_kind_and_have_no_one_index() {
    let folder = exported(
        r#"<svg><path id="a" d="M0 0 H100"/><circle data-name="fire" cx="10" r="1" data-shots="2"/>
        <circle data-name="turn" cx="20" r="1"/><circle data-name="fire" cx="30" r="1"/>
        <circle data-name="Fire" cx="40" r="1" data-shots="5"/></svg>"#,
    );
    let body = r#"
        cr_follower ship = cr_follower_new(CR_FIXED(5), CR_ONCE);
        cr_placement mirror = cr_placement_new();
        cr_mirror_x(&mirror, CR_FIXED(120));
        while (!cr_is_finished(&ship)) {
            cr_move move = cr_step_detailed_placed(&ship, &in_a, &mirror);
            cr_passed passed = cr_markers_passed(&move, &in_a, in_a_markers, IN_A_MARKER_COUNT);
            while (cr_next_passed(&passed)) {
                cr_marker marker = CR_READ(in_a_marker_details[passed.index]);
                if (marker.kind != IN_MARKER_FIRE) continue;
                SHOW(cr_pixel(move.pose.x)), SHOW(cr_property_of(marker.properties, IN_KEY_SHOTS).whole);
            }
        }
        SHOW(IN_A_MARKER_TURN), SHOW(IN_A_MARKER_FIRE_2);"#;
    assert_eq!(prints(&folder, "in", body), "230 2 210 0 200 5 1 2");
    refused(&folder, "SHOW(IN_A_MARKER_FIRE);", "IN_A_MARKER_FIRE");
}

#[test]
fn a_kind_or_a_key_is_the_same_in_every_level() {
    let folder = exported(LEVEL);
    let cave = r#"<svg><path id="a" d="M0 0 H100"/><circle data-name="bomb" cx="10" r="1" data-fuse="9"/>
        <circle data-name="Fire" cx="30" r="1" data-shots="5"/></svg>"#;
    fs::write(folder.file("cave.svg"), cave).unwrap();
    folder.prints("export cave.svg -o gen");
    let body = r#"
        for (int i = 0; i < 2; i++) {
            SHOW(cave_a_marker_details[i].kind == IN_MARKER_FIRE);
            SHOW(cr_property_of(cave_a_marker_details[i].properties, IN_KEY_SHOTS).whole);
        }"#;
    write_main(&folder, "in.h\"\n#include \"cave", body);
    assert_eq!(build_and_run(&folder, C, &["main.c", "gen/cave.c"]), "0 0 1 5 ");
}

#[test]
fn names_that_are_cut_short_stay_apart() {
    let folder = exported(
        r#"<svg><path id="a" d="M0 0 H100"/><circle data-name="большой выстрел влево" cx="10" r="1"/>
        <circle data-name="большой выстрел вправо" cx="30" r="1"/></svg>"#,
    );
    let body = "SHOW(in_a_marker_details[0].kind == in_a_marker_details[1].kind);";
    assert_eq!(prints(&folder, "in", body), "0");
}

#[test]
fn a_path_never_passes_for_the_stage_the_ground_or_a_key() {
    let folder = Folder::with(
        r#"<svg><path id="ground" d="M0 50 H40"/><path id="stage" d="M0 0 H7"/>
        <path id="key" data-hp="3" d="M0 9 H9"/></svg>"#,
    );
    folder.prints("export in.svg -o gen --stage --ground ground");
    let body = r#"
        CR_PLAYER(1) player;
        cr_player_start(&player, &in_stage);
        SHOW(cr_pixel(cr_ground_height(&in_ground, 0))), SHOW(cr_pixel(cr_length(&in_stage_1)));
        SHOW(IN_KEY_HP_1), SHOW(cr_property_of(in_paths[IN_KEY_INDEX].properties, IN_KEY_HP_2).whole);"#;
    assert_eq!(prints(&folder, "in", body), "50 7 3 3");
    refused(&folder, "SHOW(IN_KEY_HP);", "IN_KEY_HP");
}

#[test]
fn a_whole_number_is_not_taken_for_16_16() {
    let folder = exported(r#"<svg><path id="a" data-speed="2" d="M0 0 H100"/></svg>"#);
    for speed in ["IN_A_SPEED", "-3", "0.5"] {
        let body =
            format!("cr_follower ship = cr_follower_new({speed}, CR_ONCE); SHOW(ship.mode);");
        refused(&folder, &body, "CR_FIXED");
    }
    let body = r#"
        int32_t crawl = 3;
        cr_follower ship = cr_follower_new(IN_A_SPEED_FIXED, CR_ONCE);
        SHOW(cr_speed(&ship));
        cr_set_speed(&ship, 0), cr_set_speed(&ship, crawl++), SHOW(cr_speed(&ship)), SHOW(crawl);"#;
    assert_eq!(prints(&folder, "in", body), "131072 3 4");
}

#[test]
fn level_data_is_in_constants_and_in_tables() {
    let folder = exported(LEVEL);
    let constants = r#"
        SHOW(IN_SWOOP_SPEED_FIXED), SHOW(1-IN_SWOOP_HP), SHOW(IN_SWOOP_HP_FIXED), puts(IN_SWOOP_KIND);
        SHOW(IN_POINT_FIRE_X >> 16), SHOW(IN_POINT_FIRE_Y >> 16), SHOW(IN_POINT_FIRE_SHOTS);
        SHOW(cr_pixel(in_swoop_markers[0])), SHOW(in_tracks[IN_PATH_2_INDEX] == &in_path_2);"#;
    assert_eq!(prints(&folder, "in", constants), "98304 4 -196608 bat\n31 10 2 40 1");
    let tables = r#"
        const cr_path *swoop = &in_paths[IN_SWOOP_INDEX];
        for (int i = 0; i < IN_TRACK_COUNT; i++) {
            printf("%s/%s ", in_paths[i].name, in_paths[i].class_name);
            SHOW(cr_pixel(cr_length(in_paths[i].track))), SHOW(in_paths[i].is_hidden);
        }
        SHOW(cr_find_property(swoop->properties, "speed")->fixed);
        SHOW(!cr_find_property(swoop->properties, "spee") + !cr_find_property(swoop->properties, "hps"));
        SHOW(swoop->marker_points[0] == &in_points[IN_POINT_FIRE_INDEX]);
        SHOW(cr_find_property(in_points[0].properties, "shots")->whole);"#;
    assert_eq!(prints(&folder, "in", tables), "swoop/enemy 70 0 / 10 1 98304 2 1 2");
}

#[test]
fn nested_and_extreme_properties_keep_their_values() {
    let folder = Folder::with("");
    let map = r#"{"type": "map", "orientation": "orthogonal", "layers": [{"type": "objectgroup", "objects": [
        {"id": 1, "name": "boss", "x": 0, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 0}], "properties": [
            {"name": "stats", "type": "class", "value": {"maxHp": 100000, "flies": true}},
            {"name": "least", "type": "int", "value": -2147483648},
            {"name": "home", "type": "object", "value": 1},
            {"name": "index", "type": "int", "value": 7},
            {"name": "far", "type": "float", "value": -1.5e6}]}]}]}"#;
    fs::write(folder.file("map.tmj"), map).unwrap();
    folder.prints("export map.tmj -o gen");
    let body = r#"
        const cr_property *hp = cr_find_property(map_paths[0].properties, "stats.maxHp");
        SHOW(MAP_BOSS_STATS_MAX_HP), SHOW(MAP_BOSS_STATS_FLIES), SHOW(MAP_BOSS_LEAST);
        SHOW(MAP_BOSS_INDEX_1), SHOW(MAP_BOSS_INDEX_2), SHOW(MAP_BOSS_FAR_FLOAT);
        SHOW(hp->whole), SHOW(hp->fixed), SHOW(MAP_BOSS_HOME);"#;
    assert_eq!(
        prints(&folder, "map", body),
        "100000 1 -2147483648 0 7 -1500000 100000 2147483647 0"
    );
}

#[test]
fn a_list_has_a_count_and_a_constant_for_each_item() {
    let folder = Folder::with("");
    let scene = r#"[gd_scene format=3]
[node name="Spawn" type="Marker2D"]
position = Vector2(3, 4)
metadata/drops = [5, "gem", null]
"#;
    fs::write(folder.file("cave.tscn"), scene).unwrap();
    assert!(folder.run("export cave.tscn -o gen").succeeded);
    let body = r#"
        SHOW(CAVE_POINT_SPAWN_DROPS_COUNT), SHOW(CAVE_POINT_SPAWN_DROPS_0);
        SHOW(cr_find_property(cave_points[0].properties, "drops")->whole);
        SHOW(!cr_find_property(cave_points[0].properties, "drops.2"));
        puts(cr_find_property(cave_points[0].properties, "drops.1")->text);"#;
    assert_eq!(prints(&folder, "cave", body), "3 5 3 1 gem");
}

#[test]
fn constants_round_as_rust_rounds() {
    let ties = (-4..4).map(|step| (f64::from(step) + 0.5) / 65536.0);
    let others = [0.0, 0.1, -0.1, 1.3, -1.3, 300.1, -32767.99999, 32767.99998, 4e4, -4e4];
    let (mut constants, mut expected) = (Vec::new(), Vec::new());
    for value in ties.chain(others) {
        constants.push(format!("CR_FIXED({value:?})"));
        expected.push(I16F16::saturating_from_num(value).to_bits().to_string());
    }
    for (above, below) in [(3001, 10), (-3001, 10), (2, 3), (-2, 3), (-1, 131_072)] {
        constants.push(format!("CR_RATIO({above}, {below})"));
        expected.push(I16F16::from_ratio(above, below).to_bits().to_string());
    }
    let body = format!(
        "static const int32_t all[] = {{{}}};\nfor (int i = 0; i < {}; i++) SHOW(all[i]);",
        constants.join(", "),
        constants.len()
    );
    assert_eq!(prints(&exported(LEVEL), "in", &body), expected.join(" "));
}

#[test]
fn names_and_text_stay_text() {
    let names = [
        "a-b",
        "a b",
        "a_b",
        "A_B",
        "a_b_2",
        "tracks",
        "*/ #error /*",
        "\"; int x; //",
        "x\\",
        "??/",
        "line\n#error",
        "敵",
        "é1",
        "\u{202e}",
        "a_b_pieces",
        "path_1",
        "%s'",
    ];
    let escaped =
        |name: &str| name.chars().map(|it| format!("&#{};", it as u32)).collect::<String>();
    let paths = names.iter().zip(1..).map(|(name, length)| {
        format!(r#"<path id="{0}" data-say="{0}" d="M0 0 H{length}"/>"#, escaped(name))
    });
    let folder = exported(&format!("<svg>{}</svg>", paths.collect::<String>()));
    let body = r#"
        for (int i = 0; i < IN_TRACK_COUNT; i++) {
            printf("%s|%s|", in_paths[i].name, cr_find_property(in_paths[i].properties, "say")->text);
        }
        /* A name that the designer gave is not taken by a numbered one. */
        SHOW(cr_length(&in_a_b_1) >> 16), SHOW(cr_length(&in_a_b_2) >> 16);
        SHOW(cr_length(&in_a_b_3) >> 16), SHOW(cr_length(&in_u6575) >> 16);"#;
    let expected: String = names.iter().flat_map(|name| [name, "|", name, "|"]).collect();
    assert_eq!(prints(&folder, "in", body), expected + "1 5 2 12");
}

#[test]
fn text_may_be_longer_than_a_string_literal() {
    let speech = "it's long ??/ ".repeat(300) + ".";
    let folder = exported(&format!(r#"<svg><path id="a" data-say="{speech}" d="M0 0 H9"/></svg>"#));
    assert!(prints(&folder, "in", "puts(IN_A_SAY);") == speech);
}

#[test]
fn any_file_name_gives_source_that_compiles() {
    let svg = r#"<svg><path id="cast" d="M0 0 H4"/><path id="step" d="M0 0 H5"/></svg>"#;
    for (file, stem, track) in [
        ("1-1 Boss", "1-1 Boss", "level_1_1_boss_cast"),
        ("cr", "cr", "level_cr_cast"),
        ("static", "static", "static_cast_2"),
        ("a\"b\\??'", "a_b____", "a_b_cast"),
    ] {
        let (folder, file) = (Folder::with(""), format!("{file}.svg"));
        fs::write(folder.file(&file), svg).unwrap();
        assert!(folder.command("export -o gen").arg(file).output().unwrap().status.success());
        assert_eq!(prints(&folder, stem, &format!("SHOW(cr_length(&{track}) >> 16);")), "4");
    }
}

#[test]
fn the_options_of_info_apply() {
    let folder = Folder::with(LEVEL);
    let printed = folder.prints("export in.svg -o gen --path swoop --scale 2 --name big");
    assert_eq!(printed, "gen/big.h: 1 track in 108 bytes, 1 point\n");
    let body =
        "SHOW(BIG_TRACK_COUNT), SHOW(cr_length(&big_swoop) >> 16), SHOW(BIG_POINT_FIRE_Y >> 16);";
    assert_eq!(prints(&folder, "big", body), "1 140 20");
    folder.prints("export --data M0,0H3 -o gen");
    assert_eq!(prints(&folder, "level", "SHOW(cr_length(&level_path_1) >> 16);"), "3");
}

#[test]
fn a_stage_follows_then_beyond_the_chosen_paths() {
    let folder = Folder::with(
        r#"<svg><path id="a" data-start="2" data-speed="10" data-then="b" data-mirror-x="100" d="M0 0 H20"/>
        <path id="b" data-frames="2" d="M50 50 V90"/>
        <circle data-name="fire" data-path="b" data-shots="3" cx="50" cy="70" r="1"/></svg>"#,
    );
    folder.prints("export in.svg -o gen --stage --path a");
    let body = r#"
        CR_PLAYER(IN_PEAK_SHIPS) player;
        cr_player_start(&player, &in_stage);
        while (!cr_player_is_over(&player) && cr_player_step(&player)) {
            CR_FOR_EACH_SHIP(ship, &player) {
                if (!ship->is_twin || ship->flight != IN_FLIGHT_A) continue;
                SHOW(cr_player_frame(&player)), SHOW(cr_pixel(ship->pose.x)), SHOW(cr_pixel(ship->pose.y));
                if (ship->marker_count) SHOW(cr_property_of(cr_ship_marker(ship, 0).properties, IN_KEY_SHOTS).whole);
                printf(ship->finished ? "." : "| ");
            }
        }"#;
    assert_eq!(
        prints(&folder, "in", body),
        "2 200 0 | 3 190 0 | 4 180 0 | 5 180 20 3 | 6 180 40 ."
    );
}

#[test]
fn a_stage_with_a_mistake_or_past_the_limit_is_refused() {
    for (properties, cause) in
        [("data-speed='fast'", "speed"), ("data-frames='900000' data-wait='900000'", "limit")]
    {
        let folder = Folder::with(&format!(
            "<svg>{}</svg>",
            format!("<path {properties} d='M0 0 H9'/>").repeat(3)
        ));
        folder.refuses("export in.svg -o gen --stage", cause);
        folder.prints("export in.svg -o gen");
    }
}

#[test]
fn ground_has_its_cliffs_chasms_and_bridges() {
    let folder = Folder::with(
        r#"<svg><path class="g" d="M0 50 L40 70 V100 H600"/><path class="g" d="M620 100 H640"/>
        <path class="g" data-bridge="slope" d="M680 120 H700"/><circle id="loop" cx="99" r="30"/></svg>"#,
    );
    folder.prints("export in.svg -o gen --ground class:g");
    let body = r#"
        static const int32_t xs[] = {-1, 0, 20, 39, 41, 599, 610, 621, 660, 700, 701};
        for (int i = 0; i < 11; i++) {
            int32_t height = cr_ground_height(&in_ground, xs[i] * 65536);
            if (height == CR_NO_GROUND) printf("none "); else SHOW(cr_pixel(2 * height));
        }
        SHOW(cr_ground_slope(&in_ground, CR_FIXED(20)));"#;
    assert_eq!(prints(&folder, "in", body), "none 100 120 139 200 200 none 200 220 240 none 32768");
    folder.refuses("export in.svg -o gen --ground loop", "no height");
}

#[test]
fn a_ledge_is_level_right_up_to_its_wall() {
    let folder = Folder::with(
        r#"<svg><path class="g" d="M0 160 V100 H40 V160"/><path class="g" d="M60 0 V100 H80 V0"/></svg>"#,
    );
    folder.prints("export in.svg -o gen --ground class:g");
    let body = r#"
        static const int32_t xs[] = {1, CR_FIXED(39.98), CR_FIXED(40) - 1, CR_FIXED(60) + 1, CR_FIXED(80) - 1};
        for (int i = 0; i < 5; i++) {
            SHOW(cr_pixel(cr_ground_height(&in_ground, xs[i]))), SHOW(cr_ground_slope(&in_ground, xs[i]));
        }"#;
    assert_eq!(prints(&folder, "in", body), ["100 0"; 5].join(" "));
}

#[test]
fn an_empty_level_compiles_with_a_warning_from_the_export() {
    let folder = Folder::with("<svg/>");
    let warnings = folder.run("export in.svg -o gen --stage").stderr;
    assert_eq!(warnings, "warning: the level has no paths\n");
    assert_eq!(
        prints(&folder, "in", "SHOW(IN_TRACK_COUNT + IN_POINT_COUNT + IN_PEAK_SHIPS);"),
        "0"
    );
}

#[test]
fn cpp_links_with_two_levels_compiled_as_c() {
    let folder = exported(LEVEL);
    folder.prints("export --data M0,0H3 -o gen");
    assert!(compile(&folder, C, &["-c", "gen/in.c", "gen/level.c"]).status.success());
    write_main(
        &folder,
        "in.h\"\n#include \"level",
        "SHOW(cr_length(&in_swoop) / cr_length(&level_path_1));",
    );
    assert_eq!(build_and_run(&folder, CPP, &["main.c", "-xnone", "in.o", "level.o"]), "23 ");
}

#[test]
fn it_takes_its_integer_types_from_sgdk() {
    let folder = exported(LEVEL);
    // SGDK's `types.h` has only these, and as macros.
    let types = [("8", "char"), ("16", "short"), ("32", "int")].map(|(bits, name)| {
        format!(
            "typedef {name} s{bits};\ntypedef unsigned {name} u{bits};\n\
             #define int{bits}_t s{bits}\n#define uint{bits}_t u{bits}\n"
        )
    });
    fs::write(folder.file("gen/types.h"), types.concat() + "typedef u8 bool;\n").unwrap();
    let built = compile(&folder, C, &["-DSGDK_GCC", "-nostdinc", "-c", "gen/in.c"]);
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
}

#[test]
fn data_from_another_release_does_not_compile() {
    for stale in ["gen/curveride.h", "gen/in.h", "gen/in.c"] {
        let folder = exported(LEVEL);
        let text = fs::read_to_string(folder.file(stale)).unwrap();
        let older = text.replace("CR_RELEASE 0x", "CR_RELEASE 0x1").replace("!= 0x", "!= 0x1");
        fs::write(folder.file(stale), older).unwrap();
        let built = compile(&folder, C, &["-c", "gen/in.c"]);
        let complaint = String::from_utf8_lossy(&built.stderr);
        assert!(
            !built.status.success() && complaint.contains("Export every level again"),
            "{stale}"
        );
    }
}
