//! `curveride ground`.

mod common;

use common::Folder;

const LEVEL: &str = r#"<svg xmlns="http://www.w3.org/2000/svg">
  <g id="ground"><path d="M 0 40 H 50"/><path id="far" d="M 80 40 H 128" data-bridge="slope"/></g>
  <path id="bird" d="M 0 5 H 20"/>
</svg>"#;

#[test]
fn a_layer_is_drawn_with_its_bridge_as_an_indexed_png() {
    let folder = Folder::with(LEVEL);
    let said = folder.prints("ground in.svg --path ground -o out.png");
    assert_eq!(said, "out.png: 128x72 from (0, 0). The ground takes 792 bytes of ROM.\n");

    let file = std::fs::read(folder.file("out.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let info = reader.info();
    assert_eq!((info.color_type, info.trns.as_deref()), (png::ColorType::Indexed, Some(&[0][..])));
    let mut pixels = vec![0; 128 * 72];
    reader.next_frame(&mut pixels).unwrap();
    for (y, row) in pixels.chunks(128).enumerate() {
        assert!(row[8..120].iter().all(|&pixel| (pixel > 0) == (y >= 40)), "{y}");
    }
    assert!(folder.prints("export in.svg --ground ground -o gen").contains("ground in"));
    let part = folder.prints("ground in.svg --path ground --area -8,32,64,16 -o out.png");
    assert!(part.contains("64x16 from (-8, 32)"), "{part}");
}

#[test]
fn mistakes_are_refused_and_nothing_is_written() {
    let folder = Folder::with(LEVEL);
    folder
        .refuses("ground in.svg --path far -o out.png", "in.svg:2: path \"far\" cannot be bridged");
    folder.refuses("ground in.svg --area 0,0,60000,60000 -o out.png", "cannot be made");
    folder.refuses("ground in.svg -o in.svg", "must end in .png");
    assert!(!folder.file("out.png").exists());
}
