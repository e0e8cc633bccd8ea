//! `cargo xtask package`: does what a new user does, outside the checkout, first with the
//! packages that would be published and then with the repository's git URL.

use crate::shell::{self, apt, root, tool};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

const PUBLISHED: [&str; 5] =
    ["curveride", "curveride-draw", "curveride-import", "curveride-macros", "curveride-cli"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

const LEVEL: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><path id="swoop" d="M20 140 C120 140 200 100 200 40"/></svg>"#;
const GAME: &str = r#"
use curveride::{BakeError, Follower, I16F16, Mode, Path, Track, TrackBuf};

static FROM_FILE: Track<I16F16> = curveride_macros::include_track!("level.svg", "swoop");

fn main() -> Result<(), BakeError> {
    let mut path = Path::<I16F16, 1>::new((20, 140));
    path.cubic_to((120, 140), (200, 100), (200, 40))?;
    let baked: TrackBuf<I16F16, 32> = path.bake()?;
    for track in [baked.track(), FROM_FILE] {
        let mut ship = Follower::new(I16F16::from_num(2), Mode::Once);
        while !ship.step(track).finished {}
        println!("{:?}", ship.pose(track).position.pixel());
    }
    Ok(())
}
"#;
const GAME_PRINTS: &str = "(200, 40)\n(200, 40)\n";
const WHAT_WORKS: &str =
    "a new project follows a track, and `curveride` previews, exports and edits it";

pub fn run() -> Result<()> {
    let home = tempfile::tempdir()?;
    let home = home.path();

    let mut package = Command::new("cargo");
    // `new_user` builds every package from its archive, so cargo need not do so as well.
    package.current_dir(root()).env("CARGO_TARGET_DIR", home.join("target"));
    package.args(["package", "--allow-dirty", "--no-verify", "--quiet"]);
    shell::read(package.args(PUBLISHED.map(|name| format!("--package={name}"))))?;

    // The unpacked crates stand in for the registry.
    let packages = home.join("packages");
    fs::create_dir_all(packages.join(".cargo"))?;
    let mut patches = String::from("[patch.crates-io]\n");
    for name in PUBLISHED {
        let archive = home.join(format!("target/package/{name}-{VERSION}.crate"));
        shell::read(Command::new("tar").current_dir(&packages).arg("-xzf").arg(archive))?;
        patches += &format!("{name} = {{ path = \"{name}-{VERSION}\" }}\n");
    }
    fs::write(packages.join(".cargo/config.toml"), patches)?;
    let cli = format!("../curveride-cli-{VERSION}");
    new_user(home, &packages, &format!("\"{VERSION}\""), &["--path", &cli])
        .context("from the packages")?;
    println!("from the packages: {WHAT_WORKS}");

    let url = format!("file://{}", root().display());
    let source = format!("{{ git = \"{url}\" }}");
    new_user(home, &home.join("git"), &source, &["--git", &url, "curveride-cli"])
        .context("from git")?;
    println!("from git, at HEAD: {WHAT_WORKS}");
    Ok(())
}

/// In `folder`, runs a game whose dependencies come from `source`, then installs the program and tries it on the game's level.
fn new_user(home: &Path, folder: &Path, source: &str, install: &[&str]) -> Result<()> {
    let game = folder.join("game");
    fs::create_dir_all(game.join("src"))?;
    let manifest = format!(
        "[package]\nname = \"game\"\nedition = \"2024\"\n\n\
         [dependencies]\ncurveride = {source}\ncurveride-macros = {source}\n"
    );
    for (name, text) in [("Cargo.toml", &*manifest), ("src/main.rs", GAME), ("level.svg", LEVEL)] {
        fs::write(game.join(name), text)?;
    }
    let cargo = || {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(&game).env("CARGO_TARGET_DIR", home.join("target"));
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
        cargo
    };
    let printed = shell::read(cargo().arg("run"))?;
    ensure!(printed == GAME_PRINTS, "the ships should end at {GAME_PRINTS:?}, not {printed:?}");

    shell::read(cargo().args(["install", "--debug", "--root"]).arg(folder).args(install))?;
    try_program(&folder.join("bin/curveride"), &game)
}

/// Runs each command that needs a file embedded in the program.
fn try_program(program: &Path, game: &Path) -> Result<()> {
    let curveride = |arguments: &[&str]| {
        let mut curveride = Command::new(program);
        curveride.current_dir(game).args(arguments);
        curveride
    };
    shell::read(&mut curveride(&["preview", "level.svg", "-o", "level.gif"]))?;
    ensure!(fs::read(game.join("level.gif"))?.starts_with(b"GIF89a"), "the preview is not a GIF");

    // The level's code includes its own header and the player, so this needs all three files.
    shell::read(&mut curveride(&["export", "level.svg", "-o", "c"]))?;
    let mut compiler = tool("cc", &apt("gcc libc6-dev"))?;
    shell::read(compiler.current_dir(game).args(["-std=c99", "-c", "c/level.c"]))?;

    let mut editor =
        curveride(&["edit", "--no-open", "level.svg"]).stdout(Stdio::piped()).spawn()?;
    let page = editor_address(&mut editor).and_then(|address| request(&address, None));
    editor.kill()?;
    editor.wait()?;
    ensure!(page?.contains("<script"), "the editor does not serve its page");
    Ok(())
}

/// The address that a running `curveride edit` prints first.
pub fn editor_address(editor: &mut Child) -> Result<String> {
    let mut address = String::new();
    BufReader::new(editor.stdout.as_mut().context("no output")?).read_line(&mut address)?;
    ensure!(address.starts_with("http://127.0.0.1:"), "`{address}` is not the editor's address");
    Ok(address.trim().into())
}

/// The editor's answer to a GET, or to a POST of some JSON.
pub fn request(address: &str, json: Option<&str>) -> Result<String> {
    let mut curl = tool("curl", &apt("curl"))?;
    curl.args(["--silent", "--show-error", "--fail", "--noproxy", "*", "--max-time", "60"]);
    shell::read(curl.args(json.into_iter().flat_map(|json| ["--json", json])).arg(address))
}
