//! The code in `docs/gba.md` needs a GBA to build, so it is quoted from files that are built for one.

use std::fs;
use std::path::Path;

fn read(path: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    fs::read_to_string(root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[test]
fn each_block_of_code_is_in_the_file_that_its_first_line_names() {
    let page = read("docs/gba.md");
    let blocks = page.split("```").skip(1).step_by(2);
    let code: Vec<_> =
        blocks.filter(|it| !it.starts_with("sh\n") && !it.starts_with("text\n")).collect();
    assert!(!code.is_empty());
    for block in code {
        let lines: Vec<_> = block.trim_end().lines().map(str::trim).collect();
        let [_language, comment, excerpt @ ..] = lines.as_slice() else { panic!("an empty block") };
        let path = comment.trim_start_matches(['/', '#', ' ']);
        let source = read(path);
        let source: Vec<_> = source.lines().map(str::trim).collect();
        let is_quoted = source.windows(excerpt.len()).any(|lines| lines == excerpt);
        assert!(is_quoted, "{path} no longer has these lines:\n{}", excerpt.join("\n"));
    }
}
