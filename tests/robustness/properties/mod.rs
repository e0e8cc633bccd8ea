//! What holds for every input. The seeded tests and the fuzzers share these.

pub mod building;
pub mod dice;
pub mod loading;
pub mod moving;
pub mod numbers;
pub mod riding;
pub mod routes;
pub mod terrain;
