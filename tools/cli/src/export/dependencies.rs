//! `STEM.export.d`, which tells `make`, and the next export, which files a level was read from.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::Result;

use super::literals::BANNER;
use crate::output::is_same_file;

/// What precedes the drawing's path from the export's folder, as a JSON string.
const DRAWING: &str = "# The drawing: ";

pub struct Rule {
    pub drawing: Option<PathBuf>,
}

impl Rule {
    /// Each input also gets an empty rule, so that deleting one does not stop the build.
    pub fn write(source: &Path, inputs: &[PathBuf]) -> Result<String> {
        let mut text = format!("# {BANNER}\n");
        if let (Some(drawing), Some(folder)) = (inputs.first(), source.parent()) {
            // Relative, so that a project may be moved or copied whole.
            let drawing = relative(&drawing.canonicalize()?, &folder.canonicalize()?);
            text += &format!("{DRAWING}{}\n", serde_json::to_string(&drawing.to_string_lossy())?);
        }
        let here = std::env::current_dir().unwrap_or_default();
        let inputs: Vec<_> =
            inputs.iter().map(|file| make_word(file.strip_prefix(&here).unwrap_or(file))).collect();
        text += &format!("{}: {}\n", make_word(source), inputs.join(" "));
        text.extend(inputs.iter().flat_map(|input| [input, ":\n"]));
        Ok(text)
    }

    /// The rule beside `source`, or `None` if no export wrote this text.
    pub fn parse(text: &str, source: &Path) -> Option<Self> {
        if !text.is_empty() && !text.starts_with(&format!("# {BANNER}")) {
            return Self::parse_without_banner(text, source);
        }
        let quoted = text.lines().find_map(|line| line.strip_prefix(DRAWING));
        let drawing = quoted.and_then(|it| serde_json::from_str::<String>(it).ok());
        Some(Self { drawing: drawing.zip(source.parent()).map(|(it, folder)| folder.join(it)) })
    }

    /// Release 0.1 wrote `STEM.c STEM.h: INPUTS`, and then the empty rules.
    fn parse_without_banner(text: &str, source: &Path) -> Option<Self> {
        let mut lines = text.lines();
        let (outputs, listed) = lines.next()?.split_once(".h: ")?;
        let (stem, _) = outputs
            .rmatch_indices(".c ")
            .map(|(at, _)| outputs.split_at(at))
            .find(|(stem, rest)| rest.strip_prefix(".c ") == Some(stem))?;
        let inputs: Vec<_> = lines.map(|line| line.strip_suffix(':')).collect::<Option<_>>()?;
        // Its paths are from the folder that it ran in, which may not be this one.
        let is_from_here = is_same_file(&unescaped(&format!("{stem}.c")), source);
        let drawing = inputs.first().map(|it| unescaped(it));
        let drawing = drawing.filter(|it| is_from_here || it.is_absolute());
        (inputs.join(" ") == listed).then_some(Self { drawing })
    }
}

/// The way from `folder` to `file`. There is none from another drive, so then it is `file`.
fn relative(file: &Path, folder: &Path) -> PathBuf {
    let mut ways = folder.ancestors().enumerate();
    let way = ways.find_map(|(up, above)| Some((up, file.strip_prefix(above).ok()?)));
    way.map_or(file.to_owned(), |(up, down)| Path::new(&"../".repeat(up)).join(down))
}

fn unescaped(word: &str) -> PathBuf {
    word.replace('\\', "").replace("$$", "$").into()
}

/// `make` has no escape for many characters, but a wildcard in their place still finds the file.
fn make_word(file: &Path) -> String {
    let mut word = String::new();
    for character in file.to_string_lossy().chars() {
        match character {
            MAIN_SEPARATOR => word.push('/'),
            ':' if cfg!(windows) => word.push(':'),
            ' ' | '#' => word.extend(['\\', character]),
            '$' => word.push_str("$$"),
            _ if character.is_alphanumeric() || "/._-+,@".contains(character) => {
                word.push(character);
            }
            _ => word.push('*'),
        }
    }
    word
}
