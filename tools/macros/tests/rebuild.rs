//! An edit to a file, or to a template that it names, rebuilds the game.
#![cfg(feature = "files")]

use std::fs;
use std::path::Path;
use std::process::Command;

const GAME: &str = r#"
static PATROL: curveride::Track<'static, f32> = curveride_macros::include_track!("level.tmx", "patrol");

fn main() {
    print!("{}", PATROL.pose(PATROL.length()).position.x);
}
"#;

#[test]
fn an_edit_rebuilds_the_game() {
    let macros = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (library, scratch) = (macros.join("../.."), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let game = scratch.join("rebuild");
    fs::create_dir_all(game.join("src")).unwrap();
    let write = |name: &str, text: &str| fs::write(game.join(name), text).unwrap();
    let manifest = format!(
        "[package]\nname = 'rebuilt-game'\nedition = '2024'\n[workspace]\n[dependencies]\n\
         curveride = {{ path = {library:?}, default-features = false }}\n\
         curveride-macros = {{ path = {macros:?} }}\n"
    );
    write("Cargo.toml", &manifest);
    write("src/main.rs", GAME);
    fs::copy(library.join("Cargo.lock"), game.join("Cargo.lock")).unwrap();

    let map =
        |x| format!("<map><objectgroup><object x='{x}' template='a.tx'/></objectgroup></map>");
    let template = |x| {
        format!(
            "<template><object name='patrol'><polyline points='0,0 {x},0'/></object></template>"
        )
    };
    let run = || {
        let mut cargo = Command::new(env!("CARGO"));
        // In the workspace's own target folder, many of the macros' dependencies are already built.
        cargo.args(["run", "--quiet", "--offline", "--target-dir", "../.."]).current_dir(&game);
        let output = cargo.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    write("level.tmx", &map(100));
    write("a.tx", &template(1));
    assert_eq!(run(), "101");
    write("level.tmx", &map(200));
    assert_eq!(run(), "201");
    write("a.tx", &template(2));
    assert_eq!(run(), "202");
}
