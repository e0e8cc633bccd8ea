use serde_json::json;

use crate::common::*;
use crate::*;

fn world() -> Drawing {
    Drawing::open(fixture("world.ldtk"), &Options::new()).unwrap()
}

#[test]
fn paths_start_at_their_entity_in_level_coordinates() {
    let drawing = world();
    let [route, lap, short_lap] = drawing.paths() else { panic!("{drawing:?}") };
    assert_path(route, [105.0, 5.0], [165.0, 85.0], 140.0);
    assert_path(lap, [105.0, 5.0], [105.0, 5.0], 120.0);
    assert_path(short_lap, [105.0, 5.0], [155.0, 5.0], 50.0);
    assert_eq!(hidden(&drawing), [false, false, true]);
    assert_eq!(drawing.files(), [fixture("world.ldtk"), fixture("cave.ldtkl")]);
    assert_eq!(open("world.ldtk").paths().len(), 3);
}

#[test]
fn entities_are_points_and_mark_only_their_own_level() {
    let drawing = world();
    assert_eq!(
        points(&drawing),
        [("Bat", [105.0, 6.0]), ("Bell", [132.5, 5.0]), ("Bat", [105.0, 6.0])]
    );
    assert_eq!(markers(&drawing.paths()[0]), [("Bell", 27.5)]);
    assert_eq!(markers(&drawing.paths()[2]), []);
    assert_eq!(drawing.points_beside(&[&drawing.paths()[2]]).len(), 1);
}

#[test]
fn fields_are_properties() {
    let drawing = world();
    assert_eq!(
        json(drawing.paths()[0].properties()),
        json!({"speed": 2.0, "targets": [{"cx": 1, "cy": 2}]})
    );
    assert_eq!(json(drawing.points()[2].properties()), json!({"speed": null}));
}

#[test]
fn paths_are_chosen_by_level_entity_and_field() {
    let drawing = world();
    assert_eq!(numbers(&drawing, "Hill/Bat/lap"), [2]);
    assert_eq!(numbers(&drawing, "Cave"), [3]);
    assert_eq!(numbers(&drawing, "entity:Bat,field:lap"), [2, 3]);
    assert_eq!(numbers(&drawing, "world:Under"), [3]);
    assert_eq!(numbers(&drawing, "class:flying"), [1, 2]);
    assert_eq!(numbers(&drawing, "id:a-1, field:route"), [1]);
    assert_says(drawing.named("level:Hil").unwrap_err(), &[r#"`level` can be "Cave", "Hill""#]);
    let (paths, points) = drawing.part("Hill").unwrap();
    assert_eq!((paths.len(), points.len()), (2, 2));
}

/// A level with a grid of 10. An entity's iid is its name, and `defUid` 2 is a path.
fn level(entities: &[(&str, [u32; 2], &str)]) -> Drawing {
    let entities = entities.iter().map(|(name, [x, y], fields)| {
        let (column, row) = (x / 10, y / 10);
        format!(
            r#"{{"__identifier": "{name}", "iid": "{name}", "defUid": 1, "__grid": [{column}, {row}], "px": [{x}, {y}],
            "__pivot": [0.5, 0.5], "width": 10, "height": 10, "fieldInstances": [{fields}]}}"#
        )
    });
    let entities = entities.collect::<Vec<_>>().join(",");
    read(&format!(
        r#"{{"defs": {{"entities": [{{"uid": 1, "fieldDefs": [{{"uid": 2, "editorDisplayMode": "PointPath"}}]}}]}}, "levels": [
        {{"identifier": "A", "layerInstances": [{{"__identifier": "L", "__gridSize": 10, "entityInstances": [{entities}]}}]}}]}}"#
    ))
}

const PATROL: &str = r#"{"__identifier": "patrol", "__type": "Array<Point>", "defUid": 2, "__value": [{"cx": 9, "cy": 0}]}"#;
const STOP: &str =
    r#"{"__identifier": "stop", "__type": "Point", "defUid": 3, "__value": {"cx": 7, "cy": 4}}"#;

#[test]
fn an_entity_marks_a_path_where_it_is_drawn_unless_it_has_a_patrol() {
    let drawing = level(&[
        ("Bat", [5, 5], PATROL),
        ("Fire", [31, 7], ""),
        ("Moth", [55, 5], PATROL),
        ("Lift", [75, 5], STOP),
    ]);
    assert_eq!(markers(&drawing.paths()[0])[0], ("Fire", 26.0));
    assert_eq!(markers(&drawing.paths()[0])[1..], [("Lift", 70.0)]);
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    let field = r#"{"__identifier": "lives", "__type": "Int", "defUid": 4.0, "__value": 3.0}"#;
    assert_eq!(
        json(level(&[("Bat", [5, 5], field)]).points()[0].properties()),
        json!({"lives": 3})
    );
}

#[test]
fn a_field_of_one_point_is_a_path_when_it_is_chosen() {
    let drawing = level(&[("Lift", [75, 5], STOP)]);
    assert!(drawing.paths().is_empty());
    for choice in ["Lift", "field:stop"] {
        assert_path(drawing.named(choice).unwrap(), [75.0, 5.0], [75.0, 45.0], 40.0);
    }
}

#[test]
fn a_reference_is_the_index_of_its_path_or_else_its_point() {
    let field = r#"{"__identifier": "to", "__type": "Array<EntityRef>", "defUid": 4,
        "__value": [{"entityIid": "Bat"}, {"entityIid": "Lift"}, {"entityIid": "Gone"}, null]}"#;
    let drawing = level(&[
        ("Switch", [5, 95], field),
        ("Door", [5, 85], ""),
        ("Lift", [75, 55], STOP),
        ("Bat", [5, 5], PATROL),
    ]);
    assert_eq!(json(drawing.points()[0].properties()), json!({"to": [0, 2, null, null]}));
}

#[test]
fn what_cannot_be_read_is_named() {
    let text = std::fs::read_to_string(fixture("world.ldtk")).unwrap();
    let alone = project(&[("world.ldtk", &text)]).unwrap();
    assert_says(&alone.warnings()[0], &["world.ldtk:20", "cave.ldtkl", "cannot read"]);
    assert_says(
        refusal(std::fs::read(fixture("cave.ldtkl")).unwrap()),
        &["open the project's .ldtk"],
    );
    assert_says(
        refusal(text.replace(r#""cx": 6"#, r#""cx": "6""#)),
        &["line 14", "expected a number"],
    );
}
