//! Building the game of `docs/c.md` from the page's own snippets.

use super::machine::{AVR, WARNINGS};
use super::program::{self, Curveride};
use crate::shell::{self, apt, root, tool};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::process::Command;

/// Counts the sprites drawn. Each of 8 ships is shown on 78 frames, and its shot on 68.
const MAIN: &str = r#"
#include <stdio.h>
static long drawn;
void draw(int32_t x, int32_t y, unsigned picture) { (void)x, (void)y, (void)picture, drawn++; }
int main(void) {
    cr_pose hero = {CR_FIXED(60), 0, 0};
    start(), start_kart(), move_kart(), stand(&hero);
    while (!cr_player_is_over(&player)) frame(hero.x, hero.y);
    printf("%ld %ld\n", drawn / 8, (long)cr_pixel(hero.y));
    return 0;
}
"#;
/// The ground there is halfway from 140 to its control point's 100.
const PRINTS: &str = "146 120\n";

pub fn run(curveride: &Curveride) -> Result<()> {
    let page = fs::read_to_string(root().join("docs/c.md"))?;
    let (page, _) = page.split_once("## In a framework").context("the page has changed")?;
    let snippets = |language: &str| -> String {
        let blocks =
            page.split("```").filter_map(|it| it.strip_prefix(language)?.strip_prefix('\n'));
        blocks.collect()
    };
    let folder = program::empty_folder("docs")?;
    let makefile = format!(
        "game: game.c gen/level.c gen/level.h\n\tcc {WARNINGS} -Igen game.c gen/level.c -o $@\n"
    );
    let cmake =
        "cmake_minimum_required(VERSION 3.20)\nproject(game C)\nadd_executable(game game.c)\n";
    for (file, text) in [
        ("level.svg", snippets("xml")),
        ("game.c", snippets("c") + MAIN),
        ("Makefile", makefile + &snippets("make")),
        ("CMakeLists.txt", cmake.to_owned() + &snippets("cmake")),
    ] {
        fs::write(folder.join(file), text)?;
    }
    for (program, arguments) in
        [("make", "game"), ("cmake", "-B build"), ("cmake", "--build build")]
    {
        let mut builder = tool(program, &apt(program))?;
        builder.current_dir(&folder).env("PATH", curveride.search_path()?);
        shell::read(builder.args(arguments.split(' ')))?;
    }
    for game in ["game", "build/game"] {
        let printed = shell::read(&mut Command::new(folder.join(game)))?;
        ensure!(printed == PRINTS, "{game} printed {printed:?}, not {PRINTS:?}");
    }
    let mut as_arduino = AVR.compiler(&folder.join("gen"))?;
    shell::read(
        as_arduino.args(["-xc++", "-std=gnu++11", "-fsyntax-only"]).arg(folder.join("game.c")),
    )?;
    println!("docs: the page's game builds with make and CMake, and plays");
    Ok(())
}
