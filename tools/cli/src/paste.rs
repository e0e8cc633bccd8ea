//! The line of Rust that puts a path in a game.

use std::collections::HashMap;

use curveride_import::{Drawing, Path, names};

use crate::input::{Input, layer};

/// One `static` a path, each under a name of its own. Path data that `track!` refuses gets none.
pub fn lines<'a>(
    input: &Input,
    drawing: &Drawing,
    paths: impl Iterator<Item = &'a Path>,
) -> Vec<String> {
    let file = input.file.as_deref().map(from_manifest);
    let is_one_clean_path = drawing.paths().len() == 1 && drawing.warnings().is_empty();
    // A constant's name depends on all the other paths, chosen or not.
    let paths: Vec<_> = paths.collect();
    let unlisted = paths.iter().copied().filter(|it| it.number() > drawing.paths().len());
    let all: Vec<_> = drawing.paths().iter().chain(unlisted).collect();
    let identifiers: HashMap<_, _> =
        all.iter().map(|it| it.number()).zip(drawing.identifiers(&all)).collect();
    let lines = paths.into_iter().filter_map(|path| {
        let name = drawing.unique_name(path);
        let options = input.macro_options(path);
        let call = match (&file, name) {
            (Some(file), Some(name)) => {
                format!("curveride_macros::include_track!({file:?}, {name:?}{options})")
            }
            (Some(file), None) => {
                format!("curveride_macros::include_track!({file:?}, {}{options})", path.number())
            }
            (None, _) => {
                format!(
                    "curveride_macros::track!({:?}{options})",
                    input.data.as_ref().filter(|_| is_one_clean_path)?
                )
            }
        };
        let constant = identifiers[&path.number()].to_uppercase();
        Some(format!("static {constant}: Track<'static, I16F16> = {call};"))
    });
    lines.collect()
}

/// The call that makes a module of a file. There is none for one path that is chosen by name.
pub fn level_line(input: &Input, drawing: &Drawing, is_stage: bool) -> Option<String> {
    let file = from_manifest(input.file.as_deref()?);
    let part = match &input.path {
        Some(filter) => format!(", {:?}", layer(drawing, filter).map(|_| filter)?),
        None => String::new(),
    };
    Some(format!(
        "curveride_macros::include_level!(pub mod level, {file:?}{part}{}{});",
        if is_stage { ", stage" } else { "" },
        input.level_options()
    ))
}

pub fn constant_name(name: &str) -> String {
    names::distinct([name], "path", &[]).concat().to_uppercase()
}

/// The macro looks for a file from the crate's manifest, so name it from the nearest one above it.
pub fn from_manifest(file: &std::path::Path) -> String {
    let absolute = file.canonicalize().unwrap_or_default();
    let has_manifest = |folder: &&std::path::Path| folder.join("Cargo.toml").is_file();
    let inside =
        absolute.ancestors().find(has_manifest).and_then(|it| absolute.strip_prefix(it).ok());
    inside.unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
