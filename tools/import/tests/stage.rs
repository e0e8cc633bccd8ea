//! A stage's timing against frames that are worked out from its rules, and its mistakes.
#![cfg(feature = "files")]

mod common;

use common::*;
use curveride_import::stage::{Ease, Stage, check};
use curveride_import::{Drawing, Options, Reserved};

/// Properties are written without their `data-`, as in `speed=2 start=0`.
fn attributes(properties: &str) -> String {
    let pairs = properties.split_whitespace().map(|it| it.split_once('=').unwrap());
    pairs.map(|(name, value)| format!(" data-{name}='{value}'")).collect()
}

fn path(name: &str, data: &str, properties: &str) -> String {
    format!("\n<path id='{name}' d='{data}'{}/>", attributes(properties))
}

fn marker(name: &str, x: f64, properties: &str) -> String {
    format!("\n<circle data-name='{name}' cx='{x}' r='1'{}/>", attributes(properties))
}

/// From (0, 0) to (100, 0).
fn line(properties: &str) -> String {
    path("line", "M0 0H100", properties)
}

fn svg(parts: &[String]) -> Drawing {
    read(&format!("<svg>{}</svg>", parts.concat()))
}

fn stage(drawing: &Drawing) -> Stage<'_> {
    drawing.stage(&drawing.paths().iter().collect::<Vec<_>>()).unwrap()
}

fn mistake(drawing: &Drawing) -> String {
    drawing.stage(&drawing.paths().iter().collect::<Vec<_>>()).unwrap_err().to_string()
}

/// Each frame's places, to a tenth of a pixel.
fn places(drawing: &Drawing, last: u32) -> Vec<Vec<[f64; 2]>> {
    let mut frames = Vec::new();
    let rounded = |it: f64| (it * 10.0).round() / 10.0;
    let played = stage(drawing).run(0..=last, |_, ships| {
        frames.push(ships.iter().map(|it| floats(it.pose.position).map(rounded)).collect());
        Ok::<_, ()>(())
    });
    played.map(|()| frames).unwrap()
}

/// The x of the first ship on some frames.
fn xs<const N: usize>(drawing: &Drawing, frames: [usize; N]) -> [f64; N] {
    let places = places(drawing, frames[N - 1] as u32);
    frames.map(|frame| places[frame][0][0])
}

/// Markers and `finished`, as in `12:fire 50:finished`.
fn told(drawing: &Drawing, last: u32) -> String {
    let mut told = Vec::new();
    let played = stage(drawing).run(0..=last, |frame, ships| {
        for ship in ships {
            let events = ship.markers.iter().copied().chain(ship.finished.then_some("finished"));
            told.extend(events.map(|it| format!("{frame}:{it}")));
        }
        Ok::<_, ()>(())
    });
    played.map(|()| told.join(" ")).unwrap()
}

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
fn each_mistake_names_its_line_its_path_and_its_property() {
    let other = |name: &str, properties| {
        format!("<path data-name='{name}' d='M0 50H9'{}/>", attributes(properties))
    };
    for (properties, others, words) in [
        ("speed=0,9", "".to_owned(), ["\"speed\"", "\"0,9\""]),
        ("speed=fast", "".to_owned(), ["\"speed\"", "\"fast\""]),
        ("speed=-1", "".to_owned(), ["\"speed\"", "over 0"]),
        ("speed=1e-9", "".to_owned(), ["\"speed\"", "so low"]),
        ("frames=1.5", "".to_owned(), ["\"frames\"", "whole"]),
        ("speed=1 ease=swoosh", "".to_owned(), ["\"ease\"", "sine-in"]),
        ("speed=1 ease=cubic-bezier(2,0,1,1)", "".to_owned(), ["\"ease\"", "from 0 to 1"]),
        ("speed=1 mode=bounce", "".to_owned(), ["\"mode\"", "ping-pong"]),
        ("speed=1 Speed=2", "".to_owned(), ["\"speed\"", "again"]),
        ("start=0", "".to_owned(), ["\"start\"", "`speed`"]),
        ("speed=1 start=-1", "".to_owned(), ["\"start\"", "-1"]),
        ("speed=1 ships=2", "".to_owned(), ["\"ships\"", "`spacing`"]),
        ("speed=1 then=b", "".to_owned(), ["\"then\"", "no path"]),
        ("speed=1 then=b", other("b", "").repeat(2), ["\"then\"", "2 paths"]),
        ("speed=1 then=line", "".to_owned(), ["\"then\"", "leads back"]),
        ("speed=1 then=b mode=loop", other("b", ""), ["\"mode\"", "`then`"]),
        ("speed=1 laps=2 mode=repeat", "".to_owned(), ["\"laps\"", "never ends"]),
        ("speed=1 laps=328", "".to_owned(), ["\"laps\"", "32,767"]),
        ("speed=1 mirror-x=16400", "".to_owned(), ["\"mirror-x\"", "32,767"]),
    ] {
        let mistake = mistake(&svg(&[line(properties), others]));
        assert_says(&mistake, &words);
        assert_says(&mistake, &["path \"line\""]);
    }
    let far = svg(&[line("speed=1 laps=327 then=b"), other("b", "laps=9")]);
    assert_says(mistake(&far), &["path \"line\"", "32,767"]);
    let circle = svg(&[line("speed=1 then=b"), other("b", "then=line")]);
    assert_says(mistake(&circle), &["path \"b\"", "\"then\"", "leads back"]);

    let drawing = svg(&[line("speed=1"), "<circle id='m' cx='9' r='1'\n\ndata-wait='x'/>".into()]);
    let mistake = drawing.stage(&[&drawing.paths()[0]]).unwrap_err();
    assert_eq!(mistake.line(), Some(4));
    assert_says(mistake, &["point \"m\"", "path \"line\"", "\"wait\""]);
}

#[test]
fn a_stage_past_a_limit_is_refused() {
    assert_says(mistake(&svg(&[line("frames=900000000 ease=sine-in")])), &["10,000,000"]);
    assert_says(mistake(&svg(&[line("start=0 frames=900000000 mode=repeat")])), &["10,000,000"]);
    let crowd = line("start=0 speed=1 mode=loop ships=40000 spacing=1 mirror-x=9");
    assert_says(mistake(&svg(&[crowd])), &["65,535"]);
    let link =
        |index| path(&format!("p{index}"), "M0 0H1", &format!("speed=1 then=p{}", index + 1));
    let chain =
        |count| svg(&[(1..count).map(link).collect(), path(&format!("p{count}"), "M0 0H1", "")]);
    assert_eq!(stage(&chain(256)).flights[0].frames, 256);
    assert_says(mistake(&chain(257)), &["\"then\"", "256"]);
}

#[test]
fn one_mistake_does_not_hide_the_other_flights() {
    let drawing = svg(&[line("speed=fast"), path("good", "M0 9H9", "speed=1 start=0")]);
    let (stage, mistakes) =
        drawing.stage_with_mistakes(&drawing.paths().iter().collect::<Vec<_>>());
    assert_eq!(
        (stage.flights.len(), stage.peak, mistakes.len(), mistakes[0].path),
        (1, 1, 1, Some(1))
    );
}

#[test]
fn timing_on_a_point_that_is_on_no_path_is_an_error_and_a_speed_is_a_warning() {
    let with = |properties| svg(&[line("speed=1"), marker("lost", 150.0, properties)]);
    for properties in ["wait=1", "frames=1", "ease=sine-in"] {
        assert_says(mistake(&with(properties)), &["\"lost\"", "within reach of no path"]);
    }
    assert_says(&stage(&with("speed=1")).warnings[0], &["\"lost\"", "`speed`"]);
    let ring = svg(&["<circle id='ring' r='50' data-frames='60'/>".into()]);
    assert_eq!(stage(&ring).flights[0].frames, 60);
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
fn a_wait_or_an_ease_on_a_shape_that_is_not_flown_is_an_error() {
    for shape in [
        "<rect width='4' height='4' data-wait='9'/>",
        "<circle id='big' r='9' data-ease='quad-in'/>",
    ] {
        assert_says(mistake(&svg(&[line("speed=1"), shape.into()])), &["no flight", "16 px"]);
    }
    let led = svg(&[line("speed=1 then=b"), path("b", "M0 50H9", "wait=3")]);
    assert_eq!(stage(&led).flights[0].frames, 112);
    assert!(led.stage(&[led.named("b").unwrap()]).is_ok());

    let tiled = |wait, shape| {
        read(&format!(
            "<map><objectgroup><object id='7' width='4' height='4'><properties>\
             <property name='wait' value='{wait}'/></properties>{shape}</object></objectgroup></map>"
        ))
    };
    for shape in ["", "<ellipse/>"] {
        assert_says(mistake(&tiled(9, shape)), &["object 7", "`wait`", "Insert Point"]);
        assert!(tiled(9, shape).warnings().is_empty() && tiled(0, shape).stage(&[]).is_ok());
    }
}

#[test]
fn what_a_stage_ignores_on_a_point_gets_a_warning() {
    let warnings = |of_path, of_marker| {
        let drawing = svg(&[line(of_path), marker("m", 50.0, of_marker)]);
        assert!(drawing.warnings().is_empty());
        stage(&drawing).warnings
    };
    for properties in ["path=lime", "path=line,lime"] {
        assert_says(&warnings("speed=1", properties)[0], &["\"m\"", "lime", "names no path"]);
    }
    for properties in [
        "mode=loop",
        "then=line",
        "laps=2",
        "start=0",
        "ships=2",
        "spacing=1",
        "mirror-x=0",
        "mirrorY=0",
    ] {
        let name = properties.split('=').next().unwrap();
        assert_says(&warnings("speed=1", properties)[0], &[name, "move it to the path"]);
    }
    assert_says(&warnings("", "wait=9")[0], &["`wait`", "no flight"]);
    assert_eq!(warnings("speed=1", "path=line wait=9 mode=once bullets=3"), []);
}

#[test]
fn a_name_that_is_nearly_a_stages_gets_a_warning() {
    for (typed, meant) in [
        ("sped", "speed"),
        ("mirorX", "mirror-x"),
        ("mirrory", "mirror-y"),
        ("spacng", "spacing"),
        ("wiat", "wait"),
        ("Ship", "ships"),
    ] {
        let slip = format!("{typed}=2");
        let on_paths = svg(&[line(&slip), path("b", "M0 50H9", &slip)]);
        for drawing in [on_paths, svg(&[line("frames=9"), marker("m", 50.0, &slip)])] {
            let mut stage = stage(&drawing);
            stage.excuse(|name| name == "other");
            assert_eq!(stage.warnings.len(), 1, "{typed}");
            assert_says(&stage.warnings[0], &[typed, &format!("`{meant}`?")]);
            stage.excuse(|name| name == typed);
            assert_eq!(stage.warnings, []);
            assert_eq!(drawing.warnings(), []);
        }
    }
    let own = svg(&[line("speed=1 seed=4 base=1 code=2 score=3 mirrorX=9 trim=2")]);
    assert_eq!(stage(&own).warnings, []);
}

#[test]
fn a_start_on_what_is_no_path_gets_a_warning() {
    let line_2d = "[gd_scene format=3]\n[node name=\"L\" type=\"Line2D\"]\n\
        points = PackedVector2Array(0, 0, 9, 0)\nmetadata/start = 5\nmetadata/speed = 1";
    for (text, holder) in [
        ("<svg><g data-start='5'><path data-speed='1' d='M0 0H9'/></g></svg>", "a group"),
        ("<svg><path data-start='5' data-speed='1' d='M9 9'/></svg>", "no length"),
        (
            "<map><objectgroup><object width='9' height='9'><properties><property name='start' value='5'/>\
             </properties><ellipse/></object></objectgroup></map>",
            "no polyline",
        ),
        (line_2d, "Line2D"),
    ] {
        assert_says(&stage(&read(text)).warnings[0], &["\"start\" launches no ship", holder]);
        assert_eq!(stage(&read(&text.replace('5', "true"))).warnings, []);
    }
    let drawing = read(line_2d);
    assert_eq!(drawing.stage(&[drawing.named("L").unwrap()]).unwrap().warnings, []);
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

#[test]
fn a_typed_value_is_checked_as_a_files_is() {
    assert_eq!([check(Reserved::Speed, "1.5"), check(Reserved::Mode, "")], [Ok(()), Ok(())]);
    assert_says(check(Reserved::Ships, "0").unwrap_err(), &["from 1"]);
    assert!(Ease::named().all(|it| it.to_string().parse() == Ok(it)));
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
