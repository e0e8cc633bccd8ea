//! Running the program in a folder of its own.
#![allow(dead_code, reason = "each test file uses a part")]

use std::path::PathBuf;
use std::process::Command;

pub const ROUTES: &str = r#"<svg xmlns="http://www.w3.org/2000/svg">
  <polyline id="corner" points="0,0 30,0 30,40"/>
  <path id="arch" d="M 0 200 C 100 100 300 100 400 200"/>
  <rect id="1" width="10" height="20" display="none"/>
  <path id="dot" d="M 5 5 L 5 5"/>
</svg>"#;

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// It holds one drawing, `in.svg`.
    pub fn with(svg: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::write(folder.file("in.svg"), svg).unwrap();
        folder
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_curveride"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Run { succeeded: output.status.success(), stdout, stderr }
    }

    #[track_caller]
    pub fn prints(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert!(run.succeeded && run.stderr.is_empty(), "{}", run.stderr);
        run.stdout
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, cause: &str) {
        let Run { succeeded, stdout, stderr } = self.run(arguments);
        assert!(!succeeded && stdout.is_empty(), "{stdout}");
        assert!(stderr.starts_with("error: ") && stderr.contains(cause), "{stderr}");
    }
}
