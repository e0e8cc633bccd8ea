//! The routes, and who flies them.

use curveride::{I16F16, Track};
use curveride_macros::include_track;

type Route = Track<'static, I16F16>;

// Each is baked into ROM by the compiler. Edit the file, and the next build flies the new shape.
static EIGHT: Route = include_track!("../routes/flights.svg", "eight");
static RING_LEFT: Route = include_track!("../routes/flights.svg", "ring-left");
static RING_RIGHT: Route = include_track!("../routes/flights.svg", "ring-right");
static HEART: Route = include_track!("../routes/flights.svg", "heart");
static DIVE_LEFT: Route = include_track!("../routes/flights.svg", "dive-left");
static DIVE_RIGHT: Route = include_track!("../routes/flights.svg", "dive-right");
static PRETZEL: Route = include_track!("../routes/flights.svg", "pretzel");

// Tiled draws only straight lines, so these are smoothed.
static FENCE: Route = include_track!("../routes/patrols.tmx", "fence", smooth = rounded(24));
static STAR: Route = include_track!("../routes/patrols.tmx", "star", smooth = rounded(8));
static VALLEY: Route = include_track!("../routes/patrols.tmx", "valley", smooth = centripetal);
static GEM: Route = include_track!("../routes/patrols.tmx", "gem", smooth = rounded(12));

/// The squadrons in every wave.
pub const SQUADRONS: usize = 8;
/// The room in fast RAM for a wave's routes. `curveride info FILE` counts a route's pieces.
pub const MAX_FLIGHTS: usize = 5;
pub const MAX_PIECES: usize = 48;

/// The squadrons on one route.
pub struct Flight {
    pub route: &'static Route,
    /// They spread out evenly along it.
    pub squadrons: u8,
    /// Which of the four ships they fly.
    pub model: u8,
}

pub static WAVES: [&[Flight]; 3] = [
    &[
        Flight { route: &EIGHT, squadrons: 3, model: 1 },
        Flight { route: &RING_LEFT, squadrons: 1, model: 2 },
        Flight { route: &RING_RIGHT, squadrons: 1, model: 2 },
        Flight { route: &FENCE, squadrons: 3, model: 0 },
    ],
    &[
        Flight { route: &HEART, squadrons: 2, model: 1 },
        Flight { route: &GEM, squadrons: 1, model: 2 },
        Flight { route: &DIVE_LEFT, squadrons: 2, model: 3 },
        Flight { route: &DIVE_RIGHT, squadrons: 2, model: 3 },
        Flight { route: &VALLEY, squadrons: 1, model: 0 },
    ],
    &[
        Flight { route: &STAR, squadrons: 3, model: 2 },
        Flight { route: &PRETZEL, squadrons: 5, model: 0 },
    ],
];

// A wave that does not fit fails the build, and not the game.
const _: () = {
    let mut waves = WAVES.as_slice();
    while let [wave, later_waves @ ..] = waves {
        assert!(wave.len() <= MAX_FLIGHTS, "a wave has more than MAX_FLIGHTS flights");
        let (mut flights, mut squadrons) = (*wave, 0);
        while let [flight, later_flights @ ..] = flights {
            assert!(flight.route.piece_count() <= MAX_PIECES, "a route has over MAX_PIECES pieces");
            (flights, squadrons) = (later_flights, squadrons + flight.squadrons as usize);
        }
        assert!(squadrons == SQUADRONS, "a wave does not have SQUADRONS squadrons");
        waves = later_waves;
    }
};
