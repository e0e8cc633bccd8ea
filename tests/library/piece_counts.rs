//! Users size their buffers by the pieces that a path took in the first release, so no path may come to need more.

use curveride::{BakeOptions, CubicBezier, I16F16, Piece, Segment, bake};

/// How many pieces each case took in version 0.1.0. Never write it again from a later one.
const RELEASED: &str = include_str!("../reference/piece-counts.txt");

/// The pieces of an endless list of cubics, each in its own way of baking. It has its own xorshift, which cannot change.
fn piece_counts() -> impl Iterator<Item = usize> {
    let mut state = 1_u32;
    let mut coordinate = move |size: u32| {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        I16F16::from_bits((state % (size << 16)) as i32)
    };
    // The size of the box that holds the points, and the tolerance.
    let worlds = [(240, 0.125), (240, 1.0), (30, 0.125), (4, 0.001), (2_000, 0.125)];
    (0..).map(move |case: usize| {
        let (size, tolerance) = worlds[case % worlds.len()];
        let [a, b, c, d] =
            [(); 4].map(|()| curveride::Vec2::new(coordinate(size), coordinate(size)));
        let curve = match case % 7 {
            0 => CubicBezier::new(a, a, c, d),
            // A cusp, since the middle edge undoes the mean of the other two.
            1 => CubicBezier::new(a, b, c, a + b - c),
            _ => CubicBezier::new(a, b, c, d),
        };
        let options = BakeOptions::new()
            .tolerance(I16F16::from_num(tolerance))
            .fewest_pieces(case.is_multiple_of(3));
        let mut pieces = [Piece::EMPTY; 256];
        bake::<I16F16>(&[Segment::from(curve)], options, &mut pieces).unwrap().piece_count()
    })
}

#[test]
fn no_curve_needs_more_pieces_than_it_did() {
    let released: Vec<usize> =
        RELEASED.split_whitespace().map(|count| count.parse().unwrap()).collect();
    assert_eq!(released.len(), 2_000);
    for (case, (released, now)) in released.into_iter().zip(piece_counts()).enumerate() {
        assert!(now <= released, "case {case} takes {now} pieces, and took {released}");
    }
}
