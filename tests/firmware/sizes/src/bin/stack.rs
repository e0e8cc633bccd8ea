//! Prints the most stack that baking in place takes, over 200 random cubics and both searches.

#![no_std]
#![no_main]

use curveride::BakeOptions;

board::main!(main);

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut buffer = sizes::Buffer::new();
    let mut most = 0;
    for _ in 0..200 {
        let points = [(); 4].map(|()| (random.i32(0..240), random.i32(0..160)));
        let path = sizes::path(points).expect("the points are in range");
        for fewest_pieces in [false, true] {
            let options = BakeOptions::new().fewest_pieces(fewest_pieces);
            most = most.max(board::stack_used_by(&mut || {
                path.bake_with(options, &mut buffer).expect("an on-screen cubic bakes");
            }));
        }
    }
    board::println!("{most}");
}
