//! Bakes a track on a Cortex-M0, rides it to its end, and logs the poses through defmt.

#![no_std]
#![no_main]

use cortex_m as _; // the critical section that the logger takes
use curveride::{BakeError, Follower, I16F16, Mode, Path, TrackBuf};
use defmt_semihosting as _;
use semihosting::process::exit;

const SPEED: I16F16 = I16F16::lit("12.5");

#[cortex_m_rt::entry]
fn main() -> ! {
    if let Err(error) = ride() {
        defmt::error!("cannot build the track: {}", error);
        exit(1);
    }
    exit(0)
}

fn ride() -> Result<(), BakeError> {
    let mut path = Path::<I16F16, 2>::new((20, 140));
    path.line_to((60, 140))?;
    path.cubic_to((120, 140), (200, 100), (200, 40))?;

    // Baking in place keeps a second copy of the buffer off the stack.
    let mut buffer = TrackBuf::<I16F16, 16>::new();
    let track = path.bake_into(&mut buffer)?;
    defmt::info!("baked {}", track);

    let mut ship = Follower::new(SPEED, Mode::Once);
    let mut frame = 0;
    while !ship.is_finished() {
        frame += 1;
        let step = ship.step(track);
        defmt::info!("frame {}: {}", frame, step.pose);
        for waypoint in step.waypoints(track) {
            defmt::info!("passed waypoint {}", waypoint);
        }
    }
    Ok(())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(1)
}
