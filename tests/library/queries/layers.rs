//! The queries use routes, and no route needs them.

use std::fs;
use std::path::Path;

/// The name and the code of each file in a folder of `src/`, without its comments.
fn files(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder));
    let paths = entries.unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let read = |path: std::path::PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        (
            path.file_name().unwrap().to_string_lossy().into_owned(),
            code.collect::<Vec<_>>().join(" "),
        )
    };
    paths.map(read).collect()
}

fn names(code: &str, word: &str) -> bool {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == word)
}

#[test]
fn only_the_public_trait_is_above_the_queries() {
    let mut users: Vec<_> =
        files("route").into_iter().filter(|it| names(&it.1, "query")).map(|it| it.0).collect();
    users.sort();
    assert_eq!(users, ["interface.rs", "mod.rs"]);
    for (file, code) in files("route/query") {
        for above in ["Route", "Placed", "Chain", "AnyRoute"] {
            assert!(!names(&code, above), "{file} names {above}");
        }
    }
}
