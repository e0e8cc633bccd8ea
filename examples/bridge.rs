//! One awkward seam, raw and with each bridge, with its mesh and a comb of its curvature. Writes `bridge.png`.

mod common;

use curveride::terrain::{Bridge, BridgeKind, Ground, GroundBuf, GroundError};
use curveride::{CubicBezier, Vec2};
use curveride_draw::{Canvas, Color, palette};

/// How much is cut from each piece to make room for the bridge.
const TRIM: f32 = 55.0;
/// A tooth of the comb is the curvature times this.
const COMB_SCALE: f32 = 1_000.0;
const PANEL: (u16, u16) = (400, 230);

/// Two hills that meet with different slopes and curvatures.
fn seam(kind: Option<BridgeKind<f32>>) -> Result<GroundBuf<f32, 5>, GroundError> {
    let before = CubicBezier::new((15, 120), (80, 55), (150, 70), (200, 160));
    let after = CubicBezier::new((200, 160), (240, 125), (310, 105), (385, 140));
    let mut hills = GroundBuf::new();
    match kind {
        None => hills.append([before.into(), after.into()])?,
        Some(kind) => {
            let (before, bridge, after) = Bridge::at_corner(kind, before, after, TRIM)?;
            hills.append([before].into_iter().chain(bridge.segments()).chain([after]))?;
        }
    }
    Ok(hills)
}

fn draw(canvas: &mut Canvas, ground: Ground<f32>, color: Color) {
    for triangle in ground.fill(215.0).tolerance(0.5).triangles() {
        let [a, b, c] = triangle.map(|vertex| vertex.position.into());
        canvas.polygon([a, b, c], palette::PANEL);
        canvas.polyline([a, b, c, a], 0.6, palette::FAINT);
    }
    for triangle in ground.strip(7.0).tolerance(0.5).triangles() {
        let [a, b, c] = triangle.map(|vertex| vertex.position.into());
        canvas.polygon([a, b, c], palette::FAINT);
        canvas.polyline([a, b, c, a], 0.6, palette::fade(palette::INK, 0.5));
    }

    // Where the comb's edge steps, the curvature jumps.
    let surfaces = (0..1_600).filter_map(|quarters| ground.at(quarters as f32 / 4.0));
    let teeth: Vec<[Vec2<f32>; 2]> = surfaces
        .map(|at| [at.position, at.position + at.normal * (at.curvature * COMB_SCALE)])
        .collect();
    for tooth in teeth.iter().step_by(14) {
        canvas.polyline(tooth.map(Into::into), 0.8, palette::fade(palette::PINK, 0.7));
    }
    canvas.polyline(teeth.iter().map(|tooth| tooth[1].into()), 1.0, palette::PINK);

    for (number, piece) in ground.pieces().enumerate() {
        let is_bridge = number > 0 && number < ground.piece_count() - 1;
        let color = if is_bridge { color } else { palette::INK };
        canvas.polyline(piece.flatten(0.05).map(Into::into), 2.0, color);
        if number > 0 {
            canvas.dot(piece.start().into(), 2.5, palette::YELLOW);
        }
    }
}

fn main() -> common::Outcome {
    let panels = [
        ("raw: a corner", None),
        ("Catmull-Rom, strength 1: nearly straight", Some(BridgeKind::CatmullRom(1.0))),
        ("Catmull-Rom, strength 1.6: bends more", Some(BridgeKind::CatmullRom(1.6))),
        ("slope-matched: no kink", Some(BridgeKind::Slope)),
        ("curvature-matched: no jump in the comb", Some(BridgeKind::Curvature)),
    ];
    let mut canvas = Canvas::new(PANEL.0 * 3, PANEL.1 * 2);
    for ((title, kind), place) in panels.into_iter().zip(0..) {
        canvas.set_view(1.0, ((place % 3 * PANEL.0).into(), (place / 3 * PANEL.1).into()));
        canvas.text((15.0, 12.0), title, palette::INK);
        draw(&mut canvas, seam(kind)?.ground(), palette::CYAN);
    }
    canvas.set_view(1.0, ((2 * PANEL.0).into(), PANEL.1.into()));
    let key = [
        ("the pieces", palette::INK),
        ("the bridge", palette::CYAN),
        ("the seams", palette::YELLOW),
        ("the curvature: up on a crest, down in a dip", palette::PINK),
        ("the mesh: a fill, and a strip 7 px thick", palette::FAINT),
    ];
    for ((label, color), line) in key.into_iter().zip(0_u8..) {
        canvas.text((40.0, 80.0 + 20.0 * f32::from(line)), label, color);
    }
    std::fs::write("bridge.png", canvas.png()?)
        .map_err(|error| format!("cannot write bridge.png: {error}"))?;
    println!("wrote bridge.png");
    Ok(())
}
