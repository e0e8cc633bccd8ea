//! What a stage refuses, and what it warns of.

use super::*;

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
fn a_typed_value_is_checked_as_a_files_is() {
    assert_eq!([check(Reserved::Speed, "1.5"), check(Reserved::Mode, "")], [Ok(()), Ok(())]);
    assert_says(check(Reserved::Ships, "0").unwrap_err(), &["from 1"]);
    assert!(Ease::named().all(|it| it.to_string().parse() == Ok(it)));
}
