//! Using the unpacked downloads: the Linux one as it is, and the Windows one under Wine.

use crate::package::{editor_address, request};
use crate::shell::{self, apt, root, tool};
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

/// How the names of the libraries that every Windows 10 has begin.
const SYSTEM_LIBRARIES: &str =
    "advapi32 api-ms-win- bcrypt kernel32 msvcrt ntdll ole32 shell32 userenv ws2_32";
const LEVEL: &str = "my game/level art/level.svg";

pub fn run(linux: &Path, windows: &Path, home: &Path) -> Result<()> {
    check_libraries(linux, windows)?;
    fs::create_dir_all(home.join(LEVEL).with_file_name(""))?;
    fs::copy(root().join("examples/c/level.svg"), home.join(LEVEL))?;

    let mut export = Command::new(linux);
    shell::read(export.env_clear().current_dir(home).args(["export", LEVEL, "-o", "from linux"]))?;

    let mut mingw = Command::new("x86_64-w64-mingw32-gcc");
    mingw.arg(root().join("tools/xtask/src/dist/bcryptprimitives.c")).args(["-shared", "-o"]);
    shell::read(mingw.arg(windows.with_file_name("bcryptprimitives.dll")))?;
    let outcome = try_windows(windows, home);
    // It stops only this trial's Wine, and fails if that has ended by itself.
    wine("wineserver", home)?.arg("--kill").status()?;
    outcome
}

fn check_libraries(linux: &Path, windows: &Path) -> Result<()> {
    let needed = |objdump: &str, program: &Path, label: &str| -> Result<Vec<String>> {
        let headers = shell::read(Command::new(objdump).arg("--private-headers").arg(program))?;
        let names = headers.lines().filter_map(|line| line.trim().strip_prefix(label));
        Ok(names.map(|name| name.trim().to_lowercase()).collect())
    };
    let mut extra = needed("x86_64-w64-mingw32-objdump", windows, "DLL Name:")?;
    extra.retain(|name| !SYSTEM_LIBRARIES.split(' ').any(|start| name.starts_with(start)));
    extra.extend(needed("objdump", linux, "NEEDED")?);
    ensure!(extra.is_empty(), "a download needs {}", extra.join(", "));
    Ok(())
}

fn wine(program: &str, home: &Path) -> Result<Command> {
    let mut wine = tool(program, &apt("wine wine64"))?;
    wine.current_dir(home).env("WINEPREFIX", home.join("wine")).env("WINEDEBUG", "-all");
    // Wine would offer to download its own .NET and browser.
    wine.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    Ok(wine)
}

fn try_windows(program: &Path, home: &Path) -> Result<()> {
    let level = format!("Z:{}", home.join(LEVEL).display()).replace('/', "\\");
    let mut export = wine("wine", home)?;
    export.arg(program).args(["export", &level, "-o", "my game\\from windows"]);
    // The second run must know the first one's files for its own.
    for _ in 0..2 {
        shell::read(&mut export)?;
    }
    for file in ["curveride.h", "level.h", "level.c"] {
        let [linux, windows] =
            ["from linux", "my game/from windows"].map(|it| home.join(it).join(file));
        ensure!(fs::read(linux)? == fs::read(windows)?, "Windows exports another {file}");
    }
    println!("dist: Windows exports the same C as Linux");

    let mut edit = wine("wine", home)?;
    let mut editor =
        edit.arg(program).args(["edit", "--no-open", &level]).stdout(Stdio::piped()).spawn()?;
    let saved = editor_address(&mut editor).and_then(|address| rename_a_path(&address));
    editor.kill()?;
    editor.wait()?;
    saved?;
    ensure!(fs::read_to_string(home.join(LEVEL))?.contains("renamed"), "the editor saved nothing");
    println!("dist: the editor opens and saves a file on Windows");
    Ok(())
}

/// Asks of the editor what its page would.
fn rename_a_path(address: &str) -> Result<()> {
    let file: Value = serde_json::from_str(&request(&format!("{address}api/open"), None)?)?;
    let (mut level, revision) = (file["level"].clone(), &file["revision"]);
    level["paths"][0]["name"] = "renamed".into();
    let save = json!({ "base": revision, "request": { "level": level, "ground": "ground", "expected": revision } });
    request(&format!("{address}api/save"), Some(&save.to_string())).map(drop)
}
