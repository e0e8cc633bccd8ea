//! Ground as pixels.

use crate::*;

#[test]
fn each_kind_of_surface_is_drawn_on_its_solid_side() {
    let terrain = level(&[
        "M 0 150 H 100 a 40 40 0 0 0 0 -80 a 40 40 0 0 0 0 80 H 200",
        "M 240 150 H 400 L 370 120 H 450",
        "M 180 100 H 260",
        "M 280 20 h 40 v 40 h -40 z",
        "M 0 20 H 100 | data-solid='above'",
        "M 20 165 h 30 v 10 h -30 z | data-solid='outside'",
    ]);
    let picture = terrain.picture(None).unwrap();
    assert_eq!((picture.left, picture.top, picture.width, picture.height), (0, 0, 456, 208));
    let at = |(x, y): (usize, usize)| picture.pixels[y * picture.width + x];
    assert_eq!(
        [149, 150, 151, 153, 154, 157, 158, 207].map(|y| at((170, y))),
        [0, 1, 2, 2, 3, 3, 4, 4]
    );
    let solid =
        [(100, 65), (144, 110), (56, 110), (220, 104), (300, 40), (50, 15), (390, 125), (420, 200)];
    assert_eq!(solid.map(|it| at(it) > 0), [true; 8]);
    let air = [
        (100, 110),
        (100, 60),
        (220, 110),
        (220, 200),
        (177, 102),
        (300, 62),
        (50, 21),
        (380, 140),
        (30, 170),
    ];
    assert_eq!(air.map(at), [0; 9]);

    let part = terrain.picture(Some([96, 64, 160, 160])).unwrap();
    assert!(
        part.pixels
            .iter()
            .enumerate()
            .all(|(index, &it)| it == at((96 + index % 64, 64 + index / 64)))
    );
    assert!(
        terrain.picture(Some([0, 0, 0, 8])).is_err()
            && terrain.picture(Some([0, 0, 60_000, 60_000])).is_err()
    );
}

#[test]
fn a_hill_covers_the_pixels_under_its_curve() {
    let picture = level(&["M 0 100 Q 100 0 200 100"]).picture(None).unwrap();
    for x in 0..200 {
        let top = (0..picture.height).find(|y| picture.pixels[y * picture.width + x] > 0).unwrap();
        assert_close(top as f32, 50.0 + (x as f32 - 99.5).powi(2) / 200.0, 0.55);
    }
}

#[test]
fn a_cave_has_its_right_wall() {
    let picture =
        level(&["M 16 16 H 200 V 96 H 16 Z | data-solid='outside'"]).picture(None).unwrap();
    assert_eq!(
        picture.pixels[50 * picture.width..][199..picture.width],
        [0, 1, 2, 2, 2, 3, 3, 3, 3]
    );
}
