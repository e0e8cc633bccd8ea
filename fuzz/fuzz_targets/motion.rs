//! Views, queries and all that moves, and the numbers under them.
#![no_main]

curveride_fuzz::fuzz_properties!(
    moving::queries,
    moving::followers,
    moving::timelines,
    moving::dives,
    routes::placements,
    routes::chains,
    routes::networks,
    riding::steering,
    riding::waves,
    riding::timeline_events,
    riding::trails,
    numbers::arithmetic,
    numbers::curves
);
