//! Saved state, damaged and then used.
#![no_main]

curveride_fuzz::fuzz_properties!(loading::loads, loading::loaded_routes, terrain::loaded_ground);
