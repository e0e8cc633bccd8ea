//! Who gets in, and what they can reach.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;

use serde_json::json;
use ureq::http::Request;

use crate::common::{Folder, ROUTES};
use crate::session::{Session, send};

/// The address as `127.0.0.1:port`, and the token.
fn parts(session: &Session) -> (&str, &str) {
    let rest = session.address.strip_prefix("http://").unwrap();
    rest.trim_end_matches('/').split_once('/').unwrap()
}

#[test]
fn the_address_is_local_and_has_a_fresh_token() {
    let sessions = [Session::of(ROUTES), Session::of(ROUTES)];
    let [(host, token), (_, other_token)] = sessions.each_ref().map(parts);
    assert!(host.starts_with("127.0.0.1:"));
    assert_eq!(token.len(), 32);
    assert_ne!(token, other_token);
}

#[test]
fn a_request_needs_the_token_the_host_and_the_origin() {
    let mut session = Session::of(ROUTES);
    session.paths().clear();
    let request = json!({ "level": session.level, "ground": "ground", "expected": session.disk });
    let body = json!({ "base": session.disk, "request": request }).to_string();
    let (host, token) = parts(&session);
    let save = || Request::post(format!("{}api/save", session.address));
    for refused in [
        Request::post(format!("http://{host}/api/save")),
        Request::post(format!("http://{host}/{}/api/save", &token[..31])),
        Request::post(format!("http://{host}/{}/api/save", "0".repeat(32))),
        save().header("Host", "other.invalid"),
        save().header("Origin", "http://other.invalid"),
        save().header("Origin", "null"),
        save().header("Origin", format!("http://{host}.invalid")),
    ] {
        let (status, text) = send(refused, &body);
        assert_eq!(status, 403);
        assert!(!text.contains(token));
    }
    assert_eq!(send(Request::get(format!("http://{host}/")), "").0, 403);
    assert_eq!(session.bytes(), ROUTES.as_bytes());
    assert_eq!(send(save().header("Origin", format!("http://{host}")), &body).0, 200);
    assert_ne!(session.bytes(), ROUTES.as_bytes());
}

#[test]
fn it_serves_all_of_the_page_and_nothing_from_disk() {
    fn check(session: &Session, folder: &Path, prefix: &str) {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let name = format!("{prefix}{}", entry.file_name().to_str().unwrap());
            if entry.path().is_dir() {
                check(session, &entry.path(), &format!("{name}/"));
            } else {
                let address = session.address.clone() + name.trim_end_matches("index.html");
                let text = std::fs::read_to_string(entry.path()).unwrap();
                assert!(send(Request::get(address), "") == (200, text), "{name} is not served");
            }
        }
    }
    let session = Session::of(ROUTES);
    check(&session, &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/edit/page"), "");

    std::fs::write(session.folder.file("notes.txt"), "private").unwrap();
    for name in ["notes.txt", "in.svg", "../notes.txt", "%2e%2e/notes.txt", "canvas/../notes.txt"] {
        assert_eq!(send(Request::get(session.address.clone() + name), "").0, 404, "{name}");
    }
}

#[test]
fn bad_requests_are_refused_and_the_server_goes_on() {
    let mut session = Session::of(ROUTES);
    let (host, token) = parts(&session);
    let mut stream = TcpStream::connect(host).unwrap();
    let length = (128 << 20) + 1;
    write!(
        stream,
        "POST /{token}/api/save HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n"
    )
    .unwrap();
    assert!(BufReader::new(stream).lines().next().unwrap().unwrap().contains("413"));

    assert_eq!(send(Request::post(format!("{}api/save", session.address)), "{").0, 400);
    let empty = json!({ "nodes": [], "closed": true });
    let inserted =
        session.try_call("insert", json!({ "shape": empty, "near": { "x": 0, "y": 0 } }));
    assert!(inserted.unwrap_err().contains("no length"));
    session.open();
}

#[test]
fn what_cannot_be_opened_is_refused_at_the_start() {
    let folder = Folder::with("<svg><path");
    folder.refuses("edit in.svg --no-open", "in.svg:1");
    folder.refuses("edit new.tmx --no-open", "must end in .svg");
    folder.refuses("edit nowhere/new.svg --no-open", "folder does not exist");
    folder.refuses("edit . --no-open", "not a regular file");
    folder.refuses("edit --data M0,0h9 --no-open", "takes a file");
}
