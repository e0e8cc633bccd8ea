//! The builders and the bake, of paths and of ground.
#![no_main]

curveride_fuzz::fuzz_properties!(
    building::paths_and_bakes,
    building::misled_baker,
    terrain::ground
);
