//! Curves as the text of a `d` attribute.

use kurbo::{Affine, CubicBez, Point};

use crate::edit::shape::{is_line, quantized};

/// Path data in an element's own coordinates, which `to_pixels` maps back onto the curves.
pub fn path_data(curves: &[CubicBez], closed: bool, to_pixels: Affine) -> String {
    let pair = |point| {
        let Point { x, y } = local(point, to_pixels);
        format!("{x} {y}")
    };
    let mut commands: Vec<_> =
        curves.first().map(|first| format!("M {}", pair(first.p0))).into_iter().collect();
    // A closing line is spelt out too, since `Z` alone would drop a very short one.
    commands.extend(curves.iter().map(|curve| match is_line(curve) {
        true => format!("L {}", pair(curve.p3)),
        false => format!("C {} {} {}", pair(curve.p1), pair(curve.p2), pair(curve.p3)),
    }));
    commands.extend(closed.then(|| "Z".to_owned()));
    commands.join(" ")
}

/// The point with the fewest decimals that the importer turns into the same bits as `pixel`.
///
/// So a typed 10.1 is saved as 10.1, and the saved motion is exactly the motion that was shown.
pub fn local(pixel: Point, to_pixels: Affine) -> Point {
    let pixel = quantized(pixel);
    let exact = to_pixels.inverse() * pixel;
    // Adding zero turns -0 into 0.
    let rounded = |value: f64| {
        (0..16)
            .map(|decimals| 10_f64.powi(decimals))
            .map(move |unit| (value * unit).round() / unit + 0.0)
    };
    let holds = |point: Point| quantized(to_pixels * point) == pixel;
    let x = rounded(exact.x).find(|&x| holds(Point::new(x, exact.y))).unwrap_or(exact.x);
    let y = rounded(exact.y).find(|&y| holds(Point::new(x, y))).unwrap_or(exact.y);
    Point::new(x, y)
}
