#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod arguments;
mod choice;
mod expand;
mod ground;
#[cfg(feature = "files")]
mod level;
mod literals;

use proc_macro::TokenStream;

use crate::arguments::Arguments;
use crate::choice::{Choice, Wanted};

/// Bakes SVG path data or a list of waypoints into a `Track<'static, S>`, for either scalar.
///
/// ```
/// use curveride::{I16F16, Route, Track};
/// use curveride_macros::track;
///
/// static CORNER: Track<'static, I16F16> = track!("M 0 0 h 30 v 40");
/// assert_eq!(CORNER.length(), 70);
///
/// static LAP: Track<'static, f32> = track!([(0, 0), (100, 0), (50, -80.5)], smooth = chordal, closed);
/// assert_eq!(LAP.waypoint_count(), 4);
/// ```
///
/// Options follow in any order. Their values are literals, since a macro cannot see a `const`.
///
/// | option | meaning |
/// |---|---|
/// | `smooth = centripetal` | Makes a spline of straight lines. Also `uniform`, `chordal`, `tight(0.5)`, `b_spline`, `rounded(8)` and `polyline`. |
/// | `closed` | Joins the last waypoint to the first. Path data has `Z` for this. |
/// | `origin = (40000, 0)` | Subtracts a point from every coordinate, before any scale. |
/// | `scale = 0.5` | Multiplies every coordinate. |
/// | `fit = (240, 160)` | Scales the drawing evenly to fill a box, and centres it there. |
/// | `tolerance = 0.25` | How far the track may stray. The default is 1/8. |
/// | `fewest_pieces` | Spends longer on the bake to make a smaller track. |
#[proc_macro]
pub fn track(input: TokenStream) -> TokenStream {
    expand(syn::parse_macro_input!(input with Arguments::inline), Wanted::One, expand::track)
}

/// Bakes a path from an SVG, Tiled, LDtk or Godot file into a `Track<'static, S>`, for either scalar.
///
/// The file's name is relative to your `Cargo.toml`, and an edit to the file rebuilds your crate.
/// Next comes the path's name or number, which `curveride info FILE` lists, or a filter such as
/// `"id:17"`. A file with one path needs none.
///
/// ```
/// use curveride::{I16F16, Track};
/// use curveride_macros::include_track;
///
/// static CORNER: Track<'static, I16F16> = include_track!("tests/files/routes.svg", "corner");
/// static SMALL: Track<'static, I16F16> = include_track!("tests/files/routes.svg", 1, scale = 0.5);
/// assert_eq!(CORNER.length(), SMALL.length() * 2);
/// ```
///
/// It takes the options of [`track!`] but for `closed`, and one more: `user_units` gives an SVG
/// file's own coordinates in place of pixels.
///
/// Whatever the file's reader skips is a compiler warning. A macro can raise one only as a use of
/// something deprecated, so `#[allow(deprecated)]` silences it.
#[cfg(feature = "files")]
#[proc_macro]
pub fn include_track(input: TokenStream) -> TokenStream {
    expand(syn::parse_macro_input!(input with Arguments::file), Wanted::One, expand::track)
}

/// Makes a module of a whole file, or of one layer: its tracks, markers, points and properties.
///
/// ```
/// use curveride::{I16F16, Route};
///
/// curveride_macros::include_level!(
///     pub mod level, "tests/files/patrols.tmx", "guards",
///     properties = { speed: I16F16, lives: u8 = 1, .. },
///     markers = { fire, rest },
/// );
///
/// assert_eq!(level::GATE.length(), 140);
/// assert_eq!(level::gate::SPEED, 1.5);
/// assert_eq!(level::gate::MARKERS[level::gate::marker::REST], 60);
/// for path in level::PATHS {
///     assert!(path.properties.lives > 0 && path.markers_named.fire.is_sorted());
/// }
/// ```
///
/// After the file may come a layer, an LDtk level, or a filter such as `"class:enemy"`. A marker's
/// point may be in any layer, but the module has only the chosen layer's paths and points.
///
/// | item | what it is |
/// |---|---|
/// | `GATE` | The `static` track of the path named `gate`. One that is not used takes no ROM. |
/// | `gate::INDEX` | Its index in `TRACKS` and `PATHS`, as a network's junctions take it. |
/// | `gate::SPEED` | A property of that path. A class is a module of its members. |
/// | `gate::MARKERS`, `gate::MARKER_NAMES`, `gate::MARKER_PROPERTIES` | Its markers' distances in ascending order, as a step takes them, and their names and properties. |
/// | `gate::marker::REST` | A marker's index among those. |
/// | `TRACKS` | Every track. |
/// | `PATHS` | Every `track` with its `name`, `class`, `layer`, `hidden`, `markers`, `marker_names`, `marker_properties`, `markers_named`, `marker_properties_named` and `properties`. |
/// | `points::START`, `points::start::LIVES` | A point's position, and a property of it. |
/// | `POINTS` | Every point's `name`, `position` and `properties`. |
/// | `STAGE`, `PEAK`, `SHIPS`, `Player` | With `stage`: the file's [stage](curveride::stage), the most ships that its waves have alive, all that they launch, and a player with room for the peak. |
/// | `flights::SWOOP`, `markers::FIRE` | With `stage`: a flight's index, and the `kind` of the markers that have a name. |
///
/// Items that share a name are numbered, as `FIRE_1` and `FIRE_2`. A Tiled path with no name goes
/// by its id, as `ID_17`, and any other by its number, as `PATH_3`. The module of a path named
/// `loop` is `r#loop`.
///
/// It takes the options of [`include_track!`], where `smooth` passes over paths that have curves, and these:
///
/// | option | meaning |
/// |---|---|
/// | `stage` | Resolves the paths' timing, such as `speed` and `start`, into a stage. A mistake in it is an error at its line in the file. |
/// | `scalar = f32` | The type of tracks, distances, positions and fractions. The default is `I16F16`. |
/// | `properties = { speed: I16F16, lives: u8 = 1 }` | The fields of each path's `properties`. A value that is missing or does not fit, or a property that is not listed, is an error at its line in the file. `..` allows others. |
/// | `marker_properties = { .. }`, `point_properties = { .. }` | The same for markers and for points. |
/// | `markers = { fire, rest }` | The fields of each path's `markers_named` and `marker_properties_named`: the distances and the properties of those with one name. A marker that is not listed is an error, and so is a point with a listed name that is on no path. `..` allows others. |
/// | `reach = 8` | How near to a path a named point must be drawn to be a marker on it. The default is 4. |
///
/// A property may be declared as `bool`, an integer, `I16F16`, `f32`, `f64`, `&str`, `&[T]` or
/// `Option<T>`. One that is not declared is a `bool`, an `i32`, the scalar, a `&str` or a slice: the scalar
/// if any path has a fraction under that name, and an `i64` or an `f64` if it is too large. A
/// reference to another object is that path's index in `PATHS`, or else that point's in `POINTS`.
/// The properties that time a stage or shape ground need no declaring.
#[cfg(feature = "files")]
#[proc_macro]
pub fn include_level(input: TokenStream) -> TokenStream {
    syn::parse_macro_input!(input with level::level).into()
}

/// Makes a module of several stages that one player can play in turn.
///
/// Each is listed with a name, a file and perhaps a layer. The options are those of [`include_level!`], and hold for all.
///
/// ```
/// curveride_macros::include_stages!(
///     mod game, [first("tests/files/stage.svg", "waves"), second("tests/files/stage.svg")],
///     marker_properties = { bullets: u8 = 0 },
/// );
///
/// for &stage in game::STAGES {
///     let mut player: game::Player = game::Player::new(stage);
///     while !player.is_over() {
///         player.step()?;
///     }
/// }
/// # Ok::<(), curveride::stage::StageError>(())
/// ```
///
/// The module has `STAGES`, and one `PEAK`, `SHIPS`, `Player` and `markers` for them all. Inside it, each stage has the
/// module that `include_level!` makes with `stage`, such as `game::first::flights::SWOOP`.
#[cfg(feature = "files")]
#[proc_macro]
pub fn include_stages(input: TokenStream) -> TokenStream {
    syn::parse_macro_input!(input with level::stages).into()
}

/// Makes SVG path data or a list of points into a `terrain::Ground<'static, S>`, for either scalar.
///
/// Each `M` starts a stretch of ground. Stretches may be in any order, drawn either way, and may loop, overhang or be closed.
///
/// ```
/// use curveride::terrain::Ground;
/// use curveride_macros::ground;
///
/// static LEVEL: Ground<'static, f32> = ground!("M 0 120 h 60 c 40 0 40 -40 80 -40 M 180 100 h 60");
/// assert_eq!(LEVEL.height(30.0), Some(120.0));
/// assert_eq!(LEVEL.height(160.0), None);
/// ```
///
/// It takes the `smooth`, `scale` and `fit` of [`track!`], and `tolerance` for its arcs.
/// There is also `smooth = heights`, which goes through the corners with no overshoot, as `terrain::through` does.
#[proc_macro]
pub fn ground(input: TokenStream) -> TokenStream {
    expand(syn::parse_macro_input!(input with Arguments::inline), Wanted::Several, ground::ground)
}

/// Makes paths from an SVG, Tiled, LDtk or Godot file into a `terrain::Ground<'static, S>`, for either scalar.
///
/// Its arguments are those of [`include_track!`], but it takes every path that has the name, or every path in the file if
/// there is no name, as [`ground!`] takes its stretches. The name may be that of a layer.
///
/// It reads each path's properties `bridge`, `strength`, `trim` and `solid`, which `docs/terrain.md` describes.
///
/// ```
/// use curveride::terrain::Ground;
/// use curveride_macros::include_ground;
///
/// static LEVEL: Ground<'static, f32> = include_ground!("tests/files/level.svg", "ground");
/// assert_eq!(LEVEL.height(200.0), Some(100.0));
/// ```
#[cfg(feature = "files")]
#[proc_macro]
pub fn include_ground(input: TokenStream) -> TokenStream {
    expand(syn::parse_macro_input!(input with Arguments::file), Wanted::Several, ground::ground)
}

fn expand(
    arguments: Arguments,
    wanted: Wanted,
    build: fn(&Choice) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    let expansion =
        arguments.choose(wanted).and_then(|choice| build(&choice)).map(expand::for_this_release);
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}
