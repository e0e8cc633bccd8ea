//! A stage's timing against frames that are worked out from its rules.

use super::*;

#[test]
fn a_leg_takes_the_nearest_whole_number_of_frames_and_at_least_one() {
    for (properties, frames) in
        [("speed=3", 33), ("speed=1.5", 67), ("speed=900", 1), ("speed=3 frames=7", 7)]
    {
        assert_eq!(stage(&svg(&[line(properties)])).flights[0].frames, frames, "{properties}");
    }
    assert_eq!(xs(&svg(&[line("start=0 speed=30")]), [0, 1, 2, 3]), [0.0, 33.3, 66.7, 100.0]);
}

#[test]
fn a_speed_holds_for_later_legs_but_frames_and_ease_do_not() {
    let drawing = svg(&[
        line("start=0 speed=2 frames=4 ease=quad-in"),
        marker("a", 40.0, "wait=5"),
        marker("b", 60.0, "speed=10"),
    ]);
    assert_eq!(xs(&drawing, [2, 4, 9, 14, 19, 21]), [10.0, 40.0, 40.0, 50.0, 60.0, 80.0]);
    assert_eq!(told(&drawing, 30), "4:a 19:b 23:finished");
}

#[test]
fn a_timing_marker_by_an_end_is_at_that_end() {
    let drawing = svg(&[
        line("start=0 speed=1 wait=2"),
        marker("first", 0.9, "speed=10 wait=3"),
        marker("plain", 0.9, ""),
        marker("last", 99.1, "wait=4 frames=50"),
    ]);
    assert_eq!(told(&drawing, 30), "0:first 4:plain 13:last 17:finished");
    assert!(stage(&svg(&[line("start=0"), marker("go", 0.0, "speed=2")])).has_waves());
}

#[test]
fn a_marker_is_told_once_when_an_easing_first_reaches_it() {
    let with = |ease: &str, x| {
        told(&svg(&[line(&format!("start=0 frames=100 ease={ease}")), marker("m", x, "")]), 100)
    };
    assert_eq!(with("QUAD_IN", 25.0), "50:m 100:finished");
    // It is within a hair of the end long before.
    assert_eq!(with("quintOut", 100.0), "100:m 100:finished");
    // It first passes 1 at t = 1 - 1.70158 / 2.70158.
    assert_eq!(with("back-out", 100.0), "38:m 100:finished");
    assert_eq!(with("cubic-bezier(0,0,1,1)", 30.5), "31:m 100:finished");
}

#[test]
fn a_ping_pong_tells_markers_both_ways_and_those_at_its_ends_once_a_visit() {
    let drawing = svg(&[
        line("start=0 frames=10 ease=quad-in wait=2 mode=PingPong"),
        marker("home", 0.0, ""),
        marker("m", 30.0, ""),
        marker("far", 100.0, "wait=3"),
    ]);
    assert_eq!(told(&drawing, 37), "0:home 8:m 12:far 20:m 25:home 33:m 37:far");
}

#[test]
fn each_mode_goes_on_in_its_own_way() {
    let in_mode =
        |mode: &str| svg(&[line(&format!("start=0 speed=25 mode={mode}")), marker("m", 0.0, "")]);
    assert_eq!(places(&in_mode("once"), 5)[4..], [vec![[100.0, 0.0]], vec![]]);
    assert_eq!(xs(&in_mode("extend"), [4, 6]), [100.0, 150.0]);
    assert_eq!(xs(&in_mode("loop"), [4, 6]), [0.0, 50.0]);
    assert_eq!(xs(&in_mode("repeat"), [4, 9]), [100.0, 225.0]);
    assert_eq!(told(&in_mode("loop"), 8), "0:m 4:m 8:m");
    assert_eq!(told(&in_mode("extend"), 8), "0:m 4:finished");
}

#[test]
fn a_path_that_follows_is_moved_and_keeps_the_speed_of_each_that_leads_to_it() {
    let drawing = svg(&[
        line("start=0 speed=50 laps=2 then=down"),
        marker("slow", 100.0, "speed=10"),
        path("other", "M0 50H20", "start=0 speed=20 then=down"),
        path("down", "M500 500v40", ""),
    ]);
    let (stage, places) = (stage(&drawing), places(&drawing, 8));
    let launchable = stage.flights.iter().filter(|it| it.is_launchable);
    assert_eq!(launchable.map(|it| it.frames).collect::<Vec<_>>(), [8, 3]);
    assert_eq!(places[2], [[100.0, 0.0], [20.0, 70.0]]);
    assert_eq!(places[6], [[200.0, 20.0]]);
}

#[test]
fn a_path_may_count_on_the_speed_that_then_brings() {
    let follower = [path("next", "M0 0H100", "frames=5"), marker("m", 50.0, "wait=1")];
    assert_says(mistake(&svg(&follower)), &["\"m\"", "\"next\"", "`speed`", "`frames`"]);
    let leader = path("lead", "M0 50H10", "speed=10 then=next");
    assert_eq!(stage(&svg(&[leader, follower.concat()])).flights[0].frames, 12);
}

#[test]
fn the_peak_is_the_most_ships_on_any_frame() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..20 {
        let waves = (0..4).map(|index| {
            let properties = format!(
                "start={} ships={} spacing={} frames={} {}",
                random.u32(..40),
                random.u32(1..5),
                random.u32(1..9),
                random.u32(1..20),
                random.choice(["", "mirror-x=5", "laps=2", "mode=loop"]).unwrap()
            );
            path(&format!("w{index}"), "M0 0H9", &properties)
        });
        let drawing = svg(&waves.collect::<Vec<_>>());
        assert_eq!(Some(stage(&drawing).peak), places(&drawing, 150).iter().map(Vec::len).max());
    }
    let crowd = svg(&[line("start=0 frames=900 ships=400 spacing=1 mirror-y=9")]);
    assert_eq!((stage(&crowd).peak, places(&crowd, 400)[400].len()), (800, 800));
}

#[test]
fn a_twin_is_mirrored_where_it_was_drawn_at_any_origin_and_scale() {
    let text = format!(
        "<svg>{}</svg>",
        path("a", "M1010 10h20", "start=0 speed=4 mirrorX=1100 mirror_y=50")
    );
    let options = Options::new().origin(1000.0, 0.0).scale(2.0);
    let drawing = Drawing::from_bytes(text.as_bytes(), &options).unwrap();
    assert_eq!(places(&drawing, 1)[1], [[24.0, 20.0], [376.0, 180.0]]);
}

#[test]
fn a_small_circle_with_timing_needs_no_name() {
    let with = |properties| {
        let circle = format!("<circle id='circle12' cx='50' r='2'{}/>", attributes(properties));
        svg(&[line("start=0 speed=10"), circle])
    };
    for (properties, frames) in
        [("wait=9", 19), ("frames=2", 7), ("ease=quad-in", 10), ("path=line", 10)]
    {
        let drawing = with(properties);
        assert_eq!(drawing.paths().len(), 1);
        assert_eq!(told(&drawing, 30), format!("5: {frames}:finished"));
    }
    assert_eq!(stage(&with("start=0 frames=4")).flights[1].frames, 4);
    assert_eq!(with("").paths().len(), 2);
}

#[test]
fn a_group_lends_its_one_circle_its_timing_whichever_has_a_name() {
    for group in [
        "<g data-wait='9'><circle id='m' cx='50' r='2'/></g>",
        "<g data-wait='9'><circle cx='50' r='2'/></g>",
        "<g id='g' data-wait='9'><circle id='m' cx='50' r='2'/></g>",
        "<g id='m' data-wait='1'><g data-wait='9'><circle cx='50' r='2'/></g></g>",
    ] {
        assert_eq!(stage(&svg(&[line("speed=10"), group.into()])).flights[0].frames, 19, "{group}");
    }
}

#[test]
fn a_default_counts_as_absent() {
    let defaults = "wait=0 speed=0 frames=0 ease=Linear";
    let drawing = svg(&[
        line("speed=3 frames=0 laps=1 mode=once ships=1 spacing=0 mirror-x= then=b"),
        marker("m", 50.0, defaults),
        marker("lost", 150.0, defaults),
        path("b", "M0 50H9", "laps=1 mode=loop then="),
    ]);
    assert_eq!(stage(&drawing).flights[0].legs.len(), 1);
}

/// In each format, two ships fly 40 px in 4 frames, wait 3 at a marker half way, and go on 20 px down.
#[test]
fn every_format_times_a_stage_alike() {
    let tmx = r#"<map><objectgroup>
      <object id="1" name="a" x="5" y="5"><properties><property name="speed" value="10"/>
        <property name="start" type="int" value="1"/><property name="then" type="object" value="2"/>
        <property name="mirrorX" type="float" value="50"/></properties><polyline points="0,0 40,0"/></object>
      <object id="2" x="95" y="95"><polyline points="0,0 0,20"/></object>
      <object id="3" name="m" x="25" y="5"><properties><property name="wait" type="int" value="3"/>
        <property name="path" type="object" value="1"/></properties><point/></object>
    </objectgroup></map>"#;
    let tmj = r#"{"type": "map", "layers": [{"type": "objectgroup", "objects": [
      {"id": 1, "name": "a", "x": 5, "y": 5, "polyline": [{"x": 0, "y": 0}, {"x": 40, "y": 0}], "properties": [
        {"name": "speed", "type": "float", "value": 10}, {"name": "start", "type": "int", "value": 1},
        {"name": "then", "type": "object", "value": 2}, {"name": "mirror-x", "type": "int", "value": 50}]},
      {"id": 2, "x": 95, "y": 95, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 20}],
       "properties": [{"name": "then", "type": "object", "value": 0}]},
      {"id": 3, "name": "m", "x": 25, "y": 5, "point": true, "properties": [{"name": "wait", "type": "int", "value": 3}]}]}]}"#;
    let curve = |id, x, y| {
        format!(
            "[sub_resource type=\"Curve2D\" id=\"{id}\"]\n_data = {{\n\"points\": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, {x}, {y})\n}}\n"
        )
    };
    let godot = format!(
        "[gd_scene format=3]\n{}{}[node name=\"Root\" type=\"Node2D\"]\n\
         [node name=\"a\" type=\"Path2D\" parent=\".\"]\nposition = Vector2(5, 5)\ncurve = SubResource(\"1\")\n\
         metadata/speed = 10.0\nmetadata/start = 1\nmetadata/mirror_x = 50.0\nmetadata/then = NodePath(\"../b\")\n\
         [node name=\"m\" type=\"Marker2D\" parent=\"a\"]\nposition = Vector2(20, 0)\nmetadata/wait = 3\n\
         [node name=\"b\" type=\"Path2D\" parent=\".\"]\nposition = Vector2(95, 95)\ncurve = SubResource(\"2\")\n\
         metadata/speed = 0.0\nmetadata/then = NodePath(\"\")\n",
        curve(1, 40, 0),
        curve(2, 0, 20)
    );
    let field = |name, kind, value: &str| {
        format!(
            r#"{{"__identifier": "{name}", "__type": "{kind}", "__value": {value}, "defUid": 2}}"#
        )
    };
    let entity = |name, x: i32, y: i32, fields: &[String]| {
        format!(
            r#"{{"__identifier": "{name}", "iid": "{name}", "defUid": 1, "__grid": [{x}, {y}], "px": [{}, {}],
            "__pivot": [0.5, 0.5], "width": 10, "height": 10, "fieldInstances": [{}]}}"#,
            x * 10 + 5,
            y * 10 + 5,
            fields.join(",")
        )
    };
    let route = |x, y| field("route", "Array<Point>", &format!(r#"[{{"cx": {x}, "cy": {y}}}]"#));
    let entities = [
        entity(
            "a",
            0,
            0,
            &[
                route(4, 0),
                field("Speed", "Float", "10"),
                field("start", "Int", "1"),
                field("MirrorX", "Int", "50"),
                field("mode", "LocalEnum.Mode", r#""Once""#),
                field(
                    "then",
                    "EntityRef",
                    r#"{"entityIid": "b", "layerIid": "", "levelIid": "", "worldIid": ""}"#,
                ),
            ],
        ),
        entity(
            "b",
            9,
            9,
            &[
                route(9, 11),
                field("Speed", "Float", "0"),
                field("start", "Int", "null"),
                field("then", "EntityRef", "null"),
            ],
        ),
        entity("m", 2, 0, &[field("wait", "Int", "3"), field("ease", "String", r#""""#)]),
    ];
    let ldtk = format!(
        r#"{{"defs": {{"entities": [{{"uid": 1, "fieldDefs": [{{"uid": 2, "editorDisplayMode": "PointPath"}}]}}]}},
        "levels": [{{"identifier": "L", "layerInstances": [{{"__identifier": "E", "__gridSize": 10, "entityInstances": [{}]}}]}}]}}"#,
        entities.join(",")
    );
    for text in [tmx, tmj, &godot, &ldtk] {
        let drawing = read(text);
        assert_eq!(told(&drawing, 20), "3:m 3:m 10:finished 10:finished", "{text}");
        assert_eq!(places(&drawing, 9)[9], [[45.0, 15.0], [55.0, 15.0]], "{text}");
    }
}
