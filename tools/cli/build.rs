//! `include_dir!` cannot tell Cargo which files it reads, so a new one would go unnoticed.

fn main() {
    println!("cargo::rerun-if-changed=src/edit/page");
}
