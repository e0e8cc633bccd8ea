//! A running editor, and a stand-in for its page.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::Request;

use crate::common::Folder;

pub struct Session {
    pub folder: Folder,
    pub address: String,
    /// The answer to `open`.
    pub file: Value,
    /// The level as it is being edited.
    pub level: Value,
    /// The revision that a save expects to replace.
    pub disk: Value,
    server: Child,
}

impl Session {
    pub fn of(content: impl AsRef<[u8]>) -> Self {
        Self::with_options(content, "")
    }

    pub fn with_options(content: impl AsRef<[u8]>, options: &str) -> Self {
        let folder = Folder::with("");
        std::fs::write(folder.file("in.svg"), content).unwrap();
        Self::start(folder, options)
    }

    pub fn of_new_file() -> Self {
        let folder = Folder::with("");
        std::fs::remove_file(folder.file("in.svg")).unwrap();
        Self::start(folder, "")
    }

    pub fn start(folder: Folder, options: &str) -> Self {
        Self::start_on("in.svg", folder, options)
    }

    pub fn start_on(name: &str, folder: Folder, options: &str) -> Self {
        let mut command = folder.command(&format!("edit {name} --no-open {options}"));
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let first_line = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let address = first_line.expect("the program prints its address").unwrap();
        let [file, level, disk] = [Value::Null, Value::Null, Value::Null];
        let mut session = Self { folder, address, file, level, disk, server };
        session.open();
        session
    }

    pub fn open(&mut self) {
        let (status, text) = send(Request::get(format!("{}api/open", self.address)), "");
        assert_eq!(status, 200, "{text}");
        self.file = serde_json::from_str(&text).unwrap();
        (self.level, self.disk) = (self.file["level"].clone(), self.file["revision"].clone());
    }

    pub fn try_call(&self, name: &str, request: Value) -> Result<Value, String> {
        let body = json!({ "base": self.file["revision"], "request": request }).to_string();
        match send(Request::post(format!("{}api/{name}", self.address)), &body) {
            (200, text) => Ok(serde_json::from_str(&text).unwrap()),
            (410 | 422, cause) => Err(cause),
            other => panic!("{other:?}"),
        }
    }

    #[track_caller]
    pub fn call(&self, name: &str, request: Value) -> Value {
        self.try_call(name, request).unwrap()
    }

    pub fn try_save(&self) -> Result<Value, String> {
        self.try_call(
            "save",
            json!({ "level": self.level, "ground": "ground", "expected": self.disk }),
        )
    }

    /// Gives the file's new text.
    #[track_caller]
    pub fn save(&mut self) -> String {
        let answer = self.try_save().unwrap();
        assert_eq!(answer["isSaved"], true);
        self.disk = answer["revision"].clone();
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }

    pub fn bytes(&self) -> Vec<u8> {
        std::fs::read(self.folder.file("in.svg")).unwrap()
    }

    /// What `info` reads from the file.
    pub fn info(&self) -> Value {
        serde_json::from_str(&self.folder.run("info in.svg --json").stdout).unwrap()
    }

    pub fn paths(&mut self) -> &mut Vec<Value> {
        self.level["paths"].as_array_mut().unwrap()
    }

    pub fn nodes(&mut self, path: usize) -> &mut Vec<Value> {
        self.paths()[path]["shape"]["nodes"].as_array_mut().unwrap()
    }

    /// Its markers stay where they are, unless they are told what it `was`.
    pub fn move_path(&mut self, path: usize, by: [f64; 2]) {
        for node in self.nodes(path) {
            let [x, y] = xy(&node["at"]);
            node["at"] = point([x + by[0], y + by[1]]);
        }
    }

    pub fn markers(&mut self) -> &mut Vec<Value> {
        self.level["markers"].as_array_mut().unwrap()
    }

    /// Gives its key.
    pub fn add_path(&mut self, name: &str, shape: Value) -> usize {
        let key = 1_000_000 + self.paths().len();
        let path =
            json!({ "key": key, "name": name, "shape": shape, "properties": [], "hidden": false });
        self.paths().push(path);
        key
    }

    pub fn add_marker(&mut self, name: &str, at: [f64; 2], paths: &[usize]) {
        let key = 1_000_000 + self.markers().len();
        let marker =
            json!({ "key": key, "name": name, "at": point(at), "properties": [], "paths": paths });
        self.markers().push(marker);
    }

    /// Asks about the whole level, unless `parts` says otherwise.
    #[track_caller]
    pub fn survey(&self, parts: Value) -> Value {
        let mut request =
            json!({ "level": self.level, "ground": "ground", "wantsFacts": true, "windows": [] });
        request.as_object_mut().unwrap().extend(parts.as_object().unwrap().clone());
        self.call("survey", request)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// Gives the status and the text of the reply.
pub fn send(request: ureq::http::request::Builder, body: &str) -> (u16, String) {
    let agent: Agent =
        Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
    let request = request.header("Content-Type", "application/json").body(body).unwrap();
    let mut response = agent.run(request).unwrap();
    (response.status().as_u16(), response.body_mut().with_config().read_to_string().unwrap())
}

pub fn svg(body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"240\" height=\"160\">\n  {body}\n</svg>\n"
    )
}

pub fn point([x, y]: [f64; 2]) -> Value {
    json!({ "x": x, "y": y })
}

pub fn xy(point: &Value) -> [f64; 2] {
    ["x", "y"].map(|axis| point[axis].as_f64().unwrap())
}

/// An open shape whose nodes are all of one kind.
pub fn shape(kind: &str, points: &[[f64; 2]]) -> Value {
    let none = point([0.0, 0.0]);
    let node = |&at| json!({ "at": point(at), "before": none, "after": none, "kind": kind });
    json!({ "nodes": points.iter().map(node).collect::<Vec<_>>(), "closed": false })
}

#[track_caller]
pub fn assert_near(found: &Value, expected: &[f64], slack: f64) {
    let numbers: Vec<f64> = serde_json::from_value(found.clone()).unwrap();
    let is_near = numbers.iter().zip(expected).all(|(a, b)| (a - b).abs() <= slack);
    assert!(is_near && numbers.len() == expected.len(), "{found} is not {expected:?}");
}
