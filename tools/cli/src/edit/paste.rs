//! The lines that put a path in a game, as they will be once the level is saved.

use curveride_import::{Drawing, Path};
use serde::Serialize;

use crate::input::Input;
use crate::{export, paste};

#[derive(Serialize)]
pub struct Lines {
    rust: String,
    c: String,
}

impl Lines {
    pub fn of_track(input: &Input, drawing: &Drawing, path: &Path) -> Self {
        let (header, tracks) = export::track_identifiers(file_of(input), drawing);
        let track = &tracks[path.number() - 1];
        Self {
            rust: paste::lines(input, drawing, std::iter::once(path)).concat(),
            c: format!("#include \"{header}\"\ncr_pose pose = cr_step(&ship, &{track});"),
        }
    }

    pub fn of_stage(input: &Input) -> Self {
        let file = paste::from_manifest(file_of(input));
        Self {
            rust: format!(
                "curveride_macros::include_level!(pub mod level, {file:?}, stage{});",
                input.level_options()
            ),
            c: format!("curveride export {:?} --stage -o gen", file_of(input)),
        }
    }

    /// `choice` is the name or the filter of the ground's paths.
    pub fn of_ground(input: &Input, path: &Path, choice: &str) -> Self {
        Self {
            rust: format!(
                "static {}: Ground<'static, I16F16> = curveride_macros::include_ground!({:?}, {choice:?}{});",
                paste::constant_name(choice),
                paste::from_manifest(file_of(input)),
                input.macro_options(path),
            ),
            c: format!("curveride export {:?} --ground {choice:?} -o gen", file_of(input)),
        }
    }
}

fn file_of(input: &Input) -> &std::path::Path {
    input.file.as_deref().unwrap_or("".as_ref())
}
