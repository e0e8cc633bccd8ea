//! Edits a small crate in ways that do and do not break its users.

use super::{list_packages, lost_lines};
use std::fs;

const MANIFEST: &str = r#"
[package]
name = "sample"
edition = "2024"
[workspace]
[features]
default = ["fast"]
fast = []
spare = []
"#;

const SOURCE: &str = "
mod inner {
    pub struct Ship { _fuel: u32 }
    pub trait Seal {}
}
pub use inner::Ship;
#[derive(Clone)] pub struct Point { pub x: i32 }
pub enum Mode { Once, Loop }
#[non_exhaustive] pub enum Error { Full }
pub trait Open { fn first(&self); }
pub trait Sealed: inner::Seal { fn only(&self); }
pub fn step(speed: u32) -> Option<Ship> { None }
pub const fn stop() {}
";

/// The lines that are lost by each edit, which replaces text in the manifest or the source.
fn losses<const N: usize>(edits: [(&str, &str); N]) -> [String; N] {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("src")).unwrap();
    let list = |(old, new): (&str, &str)| {
        assert!(MANIFEST.contains(old) || SOURCE.contains(old), "{old}");
        fs::write(folder.join("Cargo.toml"), MANIFEST.replace(old, new)).unwrap();
        fs::write(folder.join("src/lib.rs"), SOURCE.replace(old, new)).unwrap();
        list_packages(folder, &["sample"]).unwrap()
    };
    let released = Vec::from_iter(list(("", ""))).join("\n");
    edits.map(|edit| lost_lines(&released, &list(edit)).join("\n"))
}

#[test]
#[ignore = "needs a rustdoc whose JSON public-api can read; `.ci/run api` runs it"]
fn a_breaking_change_is_named() {
    let cases = [
        (("pub const fn stop() {}", ""), "sample::stop()"),
        (("pub const fn stop", "pub fn stop"), "sample::stop()"),
        (("speed: u32", "speed: u64"), "sample::step(u32)"),
        (("_fuel: u32", "_fuel: *const u32"), "impl core::Send for sample::Ship"),
        (("#[derive(Clone)]", ""), "impl core::Clone for sample::Point"),
        (("Once, Loop", "Once, Loop, Back"), "sample::Mode has exactly { Loop, Once }"),
        (("pub x: i32", "pub x: i32, pub y: i32"), "sample::Point has exactly { x }"),
        (("pub x: i32", "pub x: i32, _y: i32"), "sample::Point has exactly { x }"),
        (("fn first(&self);", "fn first(&self); fn second(&self);"), "has exactly { first }"),
        (("spare = []", ""), "feature sample/spare"),
        ((r#"["fast"]"#, "[]"), "feature sample/fast is a default"),
    ];
    for (lost, (edit, wanted)) in losses(cases.map(|(edit, _)| edit)).iter().zip(cases) {
        assert!(lost.contains(wanted), "{edit:?} loses:\n{lost}");
    }
}

#[test]
#[ignore = "needs a rustdoc whose JSON public-api can read; `.ci/run api` runs it"]
fn additions_and_private_changes_pass() {
    let lost = losses([
        ("pub enum Mode", "pub fn fly() {} pub struct Wave; pub enum Mode"),
        ("#[derive(Clone)]", "#[derive(Clone, Debug)]"),
        ("{ Full }", "{ Full, Empty }"),
        ("fn first(&self);", "fn first(&self); fn second(&self) {}"),
        ("fn only(&self);", "fn only(&self); fn other(&self);"),
        ("_fuel: u32", "_fuel: u32, _ammo: u8"),
        ("pub fn step", "pub const fn step"),
        ("speed: u32", "pace: u32"),
        ("inner", "moved"),
        ("Seal ", "Private "),
        ("spare = []", "spare = []\nextra = []"),
    ]);
    assert_eq!(lost, [""; 11]);
}
