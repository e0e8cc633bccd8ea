//! Views, queries and all that moves, and the numbers under them.
#![no_main]

curveride_fuzz::fuzz_properties!(
    moving::queries,
    moving::followers,
    moving::timelines,
    moving::dives,
    numbers::arithmetic,
    numbers::curves
);
