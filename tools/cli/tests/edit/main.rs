//! `curveride edit`, through the calls that its page makes. `tests/editor` has the tests in a browser.

#[path = "../common/mod.rs"]
mod common;
mod conflicts;
mod corpus;
mod guard;
mod links;
mod saving;
mod session;
mod watching;
