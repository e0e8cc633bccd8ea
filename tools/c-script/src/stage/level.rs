//! A stage that uses every property, above random ground.

use crate::dice::Dice;

/// Each is there for a case that random flights would miss.
const CHOSEN: &str = r#"
<path id="blink" data-frames="1" data-then="wink" data-start="3" d="M0 0 H8"/>
<path id="wink" data-frames="1" data-laps="2" data-mode="extend" d="M0 0 V-4"/>
<circle data-name="fire" data-path="blink, wink" data-tag="1" cx="0" cy="0" r="1"/>
<circle data-name="turn" data-path="blink" data-tag="2" cx="8" cy="0" r="1"/>
<circle data-name="turn" data-path="wink" data-tag="3" cx="0" cy="-4" r="1"/>
<path id="lift" data-speed="2" data-wait="3" data-mode="ping-pong" data-start="0" d="M0 50 H8 V58"/>
<circle data-name="fire" data-path="lift" data-tag="4" cx="0" cy="50" r="1"/>
<circle data-name="turn" data-path="lift" data-wait="2" data-tag="5" cx="8" cy="58" r="1"/>
<path id="stray" data-speed="9" data-mode="repeat" data-start="1" data-mirror-y="-32500" d="M32000 -32600 q60 0 60 -60"/>
<path id="crawl" data-frames="70000" d="M0 90 H30"/>
"#;
const EASES: [&str; 7] = [
    "linear",
    "linear",
    "linear",
    "sine-in-out",
    "back-in-out",
    "elastic-out",
    "cubic-bezier(.2,1.6,.7,-.5)",
];
const MODES: [&str; 6] = ["once", "once", "extend", "loop", "repeat", "ping-pong"];

/// A longer script gets a larger level. A short one must fit an AVR's flash.
pub fn svg(dice: &mut Dice, calls: usize) -> String {
    let count = 5 + calls / 500;
    let flights: String = (0..count).map(|index| flight(dice, index, count)).collect();
    let ground = ground(dice, count);
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\">{CHOSEN}{flights}{ground}</svg>\n")
}

fn flight(dice: &mut Dice, index: usize, count: usize) -> String {
    let size = dice.pick(&[20.0, 60.0]);
    let point = |dice: &mut Dice| [(); 2].map(|()| (size * dice.signed_fraction()).round());
    let mut waypoints = vec![point(dice)];
    let mut data = format!("M{} {}", waypoints[0][0], waypoints[0][1]);
    for _ in 0..dice.0.u8(1..4) {
        let ([x, y], [control_x, control_y]) = (point(dice), point(dice));
        data += &if dice.0.bool() {
            format!("L{x} {y}")
        } else {
            format!("Q{control_x} {control_y} {x} {y}")
        };
        waypoints.push([x, y]);
    }
    data += dice.pick(&["", "", "Z"]);

    let mode = dice.pick(&MODES);
    let mut properties =
        timing(dice) + &format!(" data-tag='{index}' data-start='{}'", dice.0.u8(..));
    if mode == "once" && index + 1 < count && dice.0.u8(..4) > 0 {
        properties += &format!(" data-then='f{}'", dice.0.usize(index + 1..count));
    } else {
        properties += &format!(" data-mode='{mode}'");
    }
    if matches!(mode, "once" | "extend") {
        properties += dice.pick(&["", " data-laps='2'", " data-laps='3'"]);
    }
    properties += dice.pick(&["", " data-ships='3' data-spacing='7'"]);
    properties += dice.pick(&["", "", " data-mirror-x='120'"]);
    properties += dice.pick(&["", "", " data-mirror-y='-7.3'"]);

    let mut elements = format!("<path id='f{index}'{properties} d='{data}'/>\n");
    waypoints.sort_by(|a, b| a[0].total_cmp(&b[0]));
    waypoints.dedup_by(|a, b| (a[0] - b[0]).abs() < 9.0);
    for [x, y] in waypoints {
        let timing = if dice.0.u8(..3) == 0 { timing(dice) } else { String::new() };
        let (name, tag) = (dice.pick(&["fire", "turn"]), dice.0.u16(..));
        elements += &format!(
            "<circle data-name='{name}' data-path='f{index}' data-tag='{tag}'{timing} cx='{x}' cy='{y}' r='1'/>\n"
        );
    }
    elements
}

/// The properties of one leg.
fn timing(dice: &mut Dice) -> String {
    let frames = dice.pick(&["", "", " data-frames='2'", " data-frames='23'"]);
    let (speed, wait, ease) =
        (dice.pick(&[1.3, 3.0, 7.7]), dice.pick(&[0, 0, 1, 9]), dice.pick(&EASES));
    format!(" data-speed='{speed}' data-wait='{wait}' data-ease='{ease}'{frames}")
}

/// Hills with corners, cliffs and upright tangents, and between them chasms and bridges.
fn ground(dice: &mut Dice, hills: usize) -> String {
    let (mut x, mut elements) = (-20_000.25, String::new());
    for hill in 0..hills {
        let mut data = format!("M{x} {:.2}", 500.0 + 9.0 * dice.signed_fraction());
        for part in 0..5 {
            let (width, rise) =
                (dice.pick(&[3.0, 40.0, 90.0, 300.0]), 70.0 * dice.signed_fraction());
            // A bridge needs a level end on either side.
            data += &match if part % 4 == 0 { 0 } else { dice.0.u8(1..6) } {
                0 => format!("h{width}"),
                1 => format!("l{width} {rise:.2}"),
                2 => format!("v{rise:.2} h{width}"),
                3 => format!("q{width} 0 {width} {rise:.2}"),
                _ => format!("c{0} 0 {0} {rise:.2} {width} {rise:.2}", width / 2.0),
            };
            x += width;
        }
        let bridge = if hill > 0 { dice.pick(&["", " data-bridge='slope'"]) } else { "" };
        elements += &format!("<path class='ground'{bridge} d='{data}'/>\n");
        x += 60.0;
    }
    elements
}
