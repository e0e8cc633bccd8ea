use serde_json::json;

use crate::common::*;
use crate::*;

const LINE: &str = r#"<polyline points="0,0 10,0"/>"#;
const JSON_LINE: &str = r#""polyline": [{"x": 0, "y": 0}, {"x": 10, "y": 0}]"#;
const CLASSES: &str = r#"{"propertyTypes": [
    {"name": "Side", "type": "enum", "values": ["left"]},
    {"name": "Loot", "type": "class", "members": [{"name": "gold", "type": "int", "value": 1}, {"name": "odds", "type": "float", "value": 0.5}]},
    {"name": "Ring", "type": "class", "members": [{"name": "self", "type": "class", "propertyType": "Ring", "value": {}}]},
    {"name": "Bat", "type": "class", "members": [
        {"name": "speed", "type": "float", "value": 1}, {"name": "lives", "type": "int", "value": 1}, {"name": "side", "type": "string", "propertyType": "Side", "value": "left"},
        {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"gold": 5}}]}]}"#;

fn map(objects: &str) -> String {
    format!(
        "<map><group name='all'><objectgroup name='foes' offsetx='5'>\n{objects}</objectgroup></group></map>"
    )
}

fn json_map(objects: &str) -> String {
    format!("{{\"layers\": [{{\"offsetx\": 5, \"objects\": [\n{objects}]}}]}}")
}

#[test]
fn properties_keep_their_types_in_both_syntaxes() {
    let xml = map(&format!(
        r##"<object><properties><property name="a" type="float" value="2"/><property name="b" type="int" value="-3"/>
        <property name="c" type="bool" value="false"/><property name="d" value="4"/><property name="e">two
lines</property><property name="f" type="color" value="#ff102030"/><property name="g" type="object" value="7"/>
        <property name="h" type="list"><item type="float" value="1"/><item value="x"/></property></properties>{LINE}</object>"##
    ));
    let text = json_map(&format!(
        r##"{{{JSON_LINE}, "properties": [{{"name": "a", "type": "float", "value": 2}}, {{"name": "b", "type": "int", "value": -3.0}},
        {{"name": "c", "type": "bool", "value": false}}, {{"name": "d", "type": "string", "value": "4"}}, {{"name": "e", "value": "two\nlines"}},
        {{"name": "f", "type": "color", "value": "#ff102030"}}, {{"name": "g", "type": "object", "value": 7}},
        {{"name": "h", "type": "list", "value": [{{"type": "float", "value": 1}}, {{"type": "string", "value": "x"}}]}}]}}"##
    ));
    let wanted = json!({"a": 2.0, "b": -3, "c": false, "d": "4", "e": "two\nlines", "f": "#ff102030", "g": null, "h": [1.0, "x"]});
    for file in [xml, text] {
        assert_eq!(json(read(&file).paths()[0].properties()), wanted);
    }
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_class() {
    let template = format!(
        r#"<template><object type="Bat"><properties><property name="lives" type="int" value="2"/><property name="speed" type="float" value="2"/></properties>{LINE}</object></template>"#
    );
    let xml = map(
        r#"<object template="bat.tx"><properties><property name="speed" type="float" value="3"/>
        <property name="drop" type="class" propertytype="Loot"><properties><property name="odds" type="float" value="1"/></properties></property></properties></object>"#,
    );
    let text = json_map(
        r#"{"template": "bat.tx", "properties": [{"name": "speed", "type": "float", "value": 3}, {"name": "drop", "type": "class", "propertytype": "Loot", "value": {"odds": 1}}]}"#,
    );
    for file in [xml, text] {
        let drawing = project(&[
            ("maps/one", &file),
            ("maps/bat.tx", &template),
            ("game.tiled-project", CLASSES),
        ])
        .unwrap();
        let wanted = json!({"speed": 3.0, "lives": 2, "side": "left", "loot": {"gold": 5, "odds": 0.5}, "drop": {"gold": 1, "odds": 1.0}});
        assert_eq!(json(drawing.named("class:Bat").unwrap().properties()), wanted);
        assert!(drawing.files().iter().any(|file| file.ends_with("game.tiled-project")));
    }
    let ring = project(&[
        ("one", &map(&format!("<object class='Ring'>{LINE}</object>"))),
        ("a.tiled-project", CLASSES),
    ])
    .unwrap();
    assert_eq!(json(ring.paths()[0].properties()), json!({"self": {}}));
}

#[test]
fn classes_and_lists_hold_each_other() {
    let classes = r#"{"propertyTypes": [
        {"name": "Loot", "useAs": ["object"], "members": [{"name": "wrong", "type": "int", "value": 0}]},
        {"name": "Loot", "useAs": ["property"], "members": [{"name": "gold", "type": "int", "value": 1}, {"name": "odds", "type": "float", "value": 0.5}]},
        {"name": "Chest", "members": [{"name": "next", "type": "object", "value": 0}, {"name": "art", "type": "file", "value": "maps/chest.png"},
            {"name": "drops", "type": "list", "value": [{"type": "class", "propertyType": "Loot", "value": {"gold": 7}}]}]}]}"#;
    let xml = map(&format!(
        r#"<object id="9" type="Chest">{LINE}<properties><property name="inner" type="class" propertytype="Chest"><properties>
        <property name="next" type="object" value="9"/><property name="drops" type="list"><item type="list"><item type="class" propertytype="Loot">
        <properties><property name="odds" type="float" value="1"/></properties></item></item></property></properties></property></properties></object>"#
    ));
    let text = json_map(&format!(
        r#"{{"id": 9, "type": "Chest", {JSON_LINE}, "properties": [{{"name": "inner", "type": "class", "propertytype": "Chest", "value": {{"next": 9,
        "drops": [{{"type": "list", "value": [{{"type": "class", "propertytype": "Loot", "value": {{"odds": 1}}}}]}}]}}}}]}}"#
    ));
    for file in [xml, text] {
        let drawing = project(&[("maps/one", &file), ("game.tiled-project", classes)]).unwrap();
        let wanted = json!({"next": null, "art": "chest.png", "drops": [{"gold": 7, "odds": 0.5}],
            "inner": {"next": 0, "art": "chest.png", "drops": [[{"gold": 1, "odds": 1.0}]]}});
        assert_eq!(json(drawing.paths()[0].properties()), wanted);
    }
}

#[test]
fn a_file_is_named_as_from_the_map() {
    for (written, wanted) in [
        ("../art/a.png", "../art/a.png"),
        ("a.png", "../kit/a.png"),
        ("../maps/a.png", "a.png"),
        ("", ""),
        ("C:/a.png", "C:/a.png"),
    ] {
        let template = format!(
            r#"{{"object": {{{JSON_LINE}, "properties": [{{"name": "art", "type": "file", "value": "{written}"}}]}}}}"#
        );
        let drawing = project(&[
            ("maps/one", &map("<object template='../kit/t.tj'/>")),
            ("kit/t.tj", &template),
        ]);
        assert_eq!(json(drawing.unwrap().paths()[0].properties()), json!({"art": wanted}));
    }
}

#[test]
fn an_old_project_has_its_classes_in_a_file_of_object_types() {
    let xml = r#"<objecttypes><objecttype name="Bat"><property name="speed" type="float" default="2"/><property name="art" type="file" default="bat.png"/></objecttype></objecttypes>"#;
    let text = r#"[{"name": "Bat", "properties": [{"name": "speed", "type": "float", "value": 2}, {"name": "art", "type": "file", "value": "bat.png"}]}]"#;
    for types in [xml, text] {
        let file = map(&format!("<object type='Bat'>{LINE}</object>"));
        let files = [
            ("one", &file[..]),
            ("a.tiled-project", r#"{"objectTypesFile": "kit/types"}"#),
            ("kit/types", types),
        ];
        let drawing = project(&files).unwrap();
        assert_eq!(
            json(drawing.paths()[0].properties()),
            json!({"speed": 2.0, "art": "kit/bat.png"})
        );
    }
}

#[test]
fn a_reference_is_the_index_of_its_path_or_point() {
    let drawing = read(&map(&format!(
        r#"<object id="30">{LINE}<properties><property name="path" type="object" value="20"/>
        <property name="point" type="object" value="5"/><property name="box" type="object" value="6"/></properties></object>
        <object id="6"/><object id="20">{LINE}</object><object id="5"><point/></object>"#
    )));
    let properties = drawing.paths()[0].properties();
    assert_eq!(json(properties), json!({"path": 1, "point": 0, "box": null}));
    assert_says(properties.get("point").unwrap().error("is odd"), &["line 3"]);
    assert_eq!(properties.get("point").unwrap().value().to_string(), "point 1");
}

#[test]
fn a_broken_project_is_an_error_for_a_map_that_uses_a_class() {
    let open = |class| {
        project(&[
            ("one", &map(&format!("<object type='{class}'>{LINE}</object>"))),
            ("a.tiled-project", "{\n<<<<<<<"),
        ])
    };
    assert_says(open("Bat").unwrap_err(), &["a.tiled-project:2", "bad JSON"]);
    assert_eq!(warnings(&open("").unwrap()), [""; 0]);
}

#[test]
fn a_bad_property_is_refused() {
    let xml = map(&format!(
        r#"<object><properties><property name="n" type="int" value="fast"/></properties>{LINE}</object>"#
    ));
    let text = json_map(&format!(
        r#"{{{JSON_LINE}, "properties": [{{"name": "n", "type": "int", "value": "fast"}}]}}"#
    ));
    for file in [xml, text] {
        assert_says(project(&[("map", &file)]).unwrap_err(), &["map:2:", "fast"]);
    }
}

#[test]
fn point_objects_are_points() {
    let xml = map(
        r#"<object name="fire" x="1" y="2"><point/></object><object x="3"><point/></object><object name="box" width="4"/>"#,
    );
    let text = json_map(
        r#"{"name": "fire", "x": 1, "y": 2, "point": true}, {"x": 3, "point": true}, {"name": "box", "point": false}"#,
    );
    for file in [xml, text] {
        assert_eq!(points(&read(&file)), [("fire", [6.0, 2.0]), ("", [8.0, 0.0])]);
    }
}

#[test]
fn a_name_comes_before_a_filter() {
    let drawing = read(&map(&format!(
        r#"<object id="17">{LINE}</object><object id="18">{LINE}</object><object id="2" name="id:18">{LINE}</object>"#
    )));
    assert_eq!(
        [numbers(&drawing, "id:17"), numbers(&drawing, "id:18"), numbers(&drawing, "layer:all")],
        [vec![1], vec![3], vec![1, 2, 3]]
    );
    assert_says(drawing.named("id:9").unwrap_err(), &["no path matches", r#""17", "18", "2""#]);
    assert_says(drawing.named("layer:foes").unwrap_err(), &["3 paths match"]);
}

#[test]
fn an_isometric_origin_is_a_whole_pixel() {
    let file = format!(
        r#"<map orientation="isometric" height="3" tilewidth="15" tileheight="8"><objectgroup><object>{LINE}</object></objectgroup></map>"#
    );
    assert_eq!(read(&file).only().unwrap().start(), [22.0, 0.0]);
}

#[test]
fn skipping_tile_data_keeps_the_places_after_it() {
    let file = "<map><layer><data/><data>\r\n<chunk><tile gid='é'/></chunk>\r\n</data></layer>\r\n<objectgroup><object x='?'/></objectgroup></map>";
    assert_says(refusal(file), &["line 4, column 22", "`x`"]);
    assert_says(refusal("<map><data><tile/>"), &["ends too soon"]);
}

#[test]
fn a_templates_name_cannot_reach_the_terminal() {
    let drawing = project(&[("map", &json_map(r#"{"template": "\u001b[2J\u009b.tx"}"#))]).unwrap();
    assert!(!warnings(&drawing)[0].contains(char::is_control));
}

#[test]
fn properties_that_multiply_are_refused() {
    let template = format!(
        "<template><object><properties><property name='a' value='{}'/></properties>{LINE}</object></template>",
        "x".repeat(1 << 20)
    );
    let file = map(&"<object template='t'/>".repeat(100));
    assert_says(
        project(&[("map", &file), ("t", &template)]).unwrap_err(),
        &["properties", "64 MB"],
    );
}

#[test]
fn an_enum_that_is_saved_as_a_number_gives_its_word() {
    let types = r#"{"propertyTypes": [
        {"name": "Word", "type": "enum", "storageType": "int", "values": ["Linear", "Loop", "Above"]},
        {"name": "Wave", "type": "class", "members": [{"name": "speed", "type": "float", "value": 1},
            {"name": "ease", "type": "int", "propertyType": "Word", "value": 0}]}]}"#;
    let xml = map(&format!(
        "<object type='Wave'><properties><property name='mode' type='int' propertytype='Word' value='1'/>\
         <property name='solid' type='int' propertytype='Word' value='2'/></properties>{LINE}</object>"
    ));
    let drawing = project(&[("a.tmx", &xml), ("a.tiled-project", types)]).unwrap();
    let path = &drawing.paths()[0];
    assert_eq!(drawing.stage(&[path]).unwrap().flights[0].mode, curveride::Mode::Loop);
    assert_eq!(json(path.properties())["mode"], 1);
    let ceiling = curveride_import::ground::Terrain::new(&[path]).unwrap();
    assert_eq!(ceiling.ground::<f32>().height(10.0), None);
}
