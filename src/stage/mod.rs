//! A level's timing, and the one type that plays it.
//!
//! A [`Stage`] is a list of [`Flight`]s, each a route and a timeline. `curveride-macros` makes one from a level file, and
//! writes only what you could write by hand. A [`Player`] launches its waves and moves its ships.
//!
//! ```
//! use curveride::stage::{Flight, Launch, Marker, Player, Stage};
//! use curveride::{Angle, AnyRoute, Leg, Mode, Path, Timeline, TrackBuf};
//!
//! const FIRE: u16 = 0;
//! const SWOOP: Timeline<f32> = Timeline::new(&[Leg::to_end().in_frames(50)], Mode::Once);
//! const SHOT: Timeline<f32> = Timeline::new(&[Leg::to_end().in_frames(25)], Mode::Once);
//!
//! let mut path = Path::<f32, 1>::new((0, 20));
//! path.line_to((100, 20))?;
//! let baked: TrackBuf<f32, 1> = path.bake()?;
//! let line = AnyRoute::from(baked.track());
//!
//! let markers = [Marker::new(30, FIRE, ())];
//! let flights = [
//!     Flight::new(line, SWOOP, "bee").markers(&markers).start(10).ships(3, 12).mirror_x(120.0),
//!     Flight::new(line, SHOT, "bullet"),
//! ];
//! let mut player = Player::<_, _, _, 12>::new(Stage::new(&flights));
//! let mut shots = 0;
//! while !player.is_over() {
//!     player.step()?;
//!     // By number, so that the loop can change the player.
//!     for number in player.numbers() {
//!         let Some(ship) = player.ship(number) else { continue };
//!         if ship.markers().any(|marker| marker.kind == FIRE) {
//!             player.launch(Launch::new(1).at(ship.pose.position).aimed(Angle::QUARTER_TURN))?;
//!             shots += 1;
//!         }
//!     }
//! }
//! assert_eq!(shots, 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod course;
mod error;
mod flight;
mod fold;
mod forecast;
mod launch;
mod player;
mod ship;
mod slot;
pub(crate) mod state;
mod waves;

pub use error::StageError;
pub use flight::{Flight, Marker};
pub use launch::Launch;
pub use player::Player;
pub use ship::Ship;
pub use state::State;
pub use waves::Stage;
