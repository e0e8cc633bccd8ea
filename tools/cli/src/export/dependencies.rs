//! The rule that tells `make` which files a level was read from.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// Each input also gets an empty rule, so that deleting one does not stop the build.
pub fn make_rule(outputs: &[&Path], inputs: &[PathBuf]) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let outputs: Vec<_> = outputs.iter().map(|file| make_word(file)).collect();
    let inputs: Vec<_> =
        inputs.iter().map(|file| make_word(file.strip_prefix(&here).unwrap_or(file))).collect();
    let empty_rules: String = inputs.iter().flat_map(|input| [input, ":\n"]).collect();
    format!("{}: {}\n{empty_rules}", outputs.join(" "), inputs.join(" "))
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
