use curveride_macros::include_level;

include_level!("patrols.tmx");
include_level!(mod layer, "patrols.tmx", "gaurds");
include_level!(mod option, "patrols.tmx", closed);
include_level!(mod wrong_type, "patrols.tmx", properties = { speed: u8, .. });
include_level!(mod missing, "patrols.tmx", properties = { lives: u8, .. });
include_level!(mod misspelt, "patrols.tmx", properties = { speed: f32, lifes: u8 = 1, is_boss: bool, cry: &str, loot: Option<u8> });
include_level!(mod default, "patrols.tmx", properties = { lives: u8 = 300, .. });
include_level!(mod stray_marker, "patrols.tmx", markers = { fire });
include_level!(mod no_marker, "patrols.tmx", markers = { fier, .. });
include_level!(mod lost, "guns.svg", origin = (40000, 0), markers = { lost, .. });
include_level!(mod undeclared, "guns.svg", origin = (40000, 0), marker_properties = { bulets: u8 = 1 });
include_level!(mod far, "guns.svg");
include_level!(mod untimed, "patrols.tmx", "places", stage);
include_level!(mod mistimed, "mistimed.svg", stage);

fn main() {}
