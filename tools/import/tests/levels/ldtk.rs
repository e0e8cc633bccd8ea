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
        [("Bat", [105.0, 5.0]), ("Bell", [133.0, 5.0]), ("Bat", [105.0, 5.0])]
    );
    assert_eq!(markers(&drawing.paths()[0]), [("Bell", 28.0)]);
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
