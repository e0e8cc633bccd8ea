//! The tracks that a script rides.

use crate::dice::Dice;

/// Each is there for a case that random curves would miss.
const CHOSEN: [&str; 9] = [
    // Corners at whole distances, which followers land on exactly.
    "M0 0 H8 V4 H20 V-12",
    "M10 10 H26 V18 H10 Z",
    // Waypoints that share a distance, at both ends and between.
    "M5 5 L5 5 L9 5 L9 5 L9 5 Q20 5 20 20 L20 20",
    "M20 80 C20 30 60 12 90 40 C120 68 125 98 155 124 C185 150 56 148 20 80",
    // A cusp, and a track far shorter than a step.
    "M0 0 C60 40 0 40 60 0",
    "M1 1 q0.2 0 0.2 0.3",
    // Nearly the longest track, and two whose laps and extensions saturate.
    "M-11000 -12000 L11000 12100",
    "M32700 -32700 q60 0 60 -60",
    "M-32760 32000 v700 c0 60 900 60 900 -500",
];

/// A longer script gets more random tracks. A short one must fit an AVR's flash.
pub fn svg(dice: &mut Dice, calls: usize) -> String {
    let random = (0..calls / 1000).map(|_| random_path(dice));
    let paths = CHOSEN.map(String::from).into_iter().chain(random);
    let elements: String = paths.map(|data| format!("<path d=\"{data}\"/>\n")).collect();
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\">\n{elements}</svg>\n")
}

fn random_path(dice: &mut Dice) -> String {
    let size = dice.pick(&[2.0, 30.0, 200.0, 1500.0]);
    let mut data = String::new();
    for segment in 0..dice.pick(&[2, 3, 5]) {
        let (command, numbers) =
            if segment == 0 { ('M', 2) } else { dice.pick(&[('L', 2), ('Q', 4), ('C', 6)]) };
        data.push(command);
        data.extend((0..numbers).map(|_| format!(" {:.3}", size * dice.signed_fraction())));
    }
    data + dice.pick(&["", "Z"])
}
