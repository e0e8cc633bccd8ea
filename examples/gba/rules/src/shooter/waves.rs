//! The level: routes, who flies them, how fast, and where they fire.

// The compiler bakes it into ROM. Edit the file, and the next build plays the new level.
curveride_macros::include_level!(
    mod level, "../routes/flights.svg", "flights",
    properties = { wave: u16, speed: I16F16, squadrons: u8 = 1, model: u8 },
    markers = { fire },
    reach = 2,
);

/// A route, with the squadrons that spread out along it.
pub type Flight = level::Path;

/// The squadrons in every wave.
pub const SQUADRONS: usize = 8;
/// The pictures of ships that there are.
const MODELS: u8 = 4;

/// The waves of the file, after which they come round again. A level that cannot be played fails
/// the build, and not the game.
pub const WAVES: u16 = {
    let (mut waves, mut flights) = (0, level::PATHS);
    while let [Flight { properties: flight, .. }, later @ ..] = flights {
        assert!(flight.wave > 0 && flight.speed.is_positive(), "a wave or a speed is not above 0");
        assert!(flight.model < MODELS, "a model has no picture");
        (waves, flights) = (if flight.wave > waves { flight.wave } else { waves }, later);
    }
    let mut wave = 1;
    while wave <= waves {
        assert!(squadrons_in(wave) == SQUADRONS, "a wave does not have SQUADRONS squadrons");
        wave += 1;
    }
    waves
};

const fn squadrons_in(wave: u16) -> usize {
    let (mut squadrons, mut flights) = (0, level::PATHS);
    while let [Flight { properties: flight, .. }, later @ ..] = flights {
        if flight.wave == wave {
            squadrons += flight.squadrons as usize;
        }
        flights = later;
    }
    squadrons
}

/// The flights of one of the file's waves, which are numbered from 1.
pub fn flights(wave: u16) -> impl Iterator<Item = &'static Flight> {
    level::PATHS.iter().filter(move |flight| flight.properties.wave == wave)
}
