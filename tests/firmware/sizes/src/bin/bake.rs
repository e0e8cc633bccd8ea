//! Builds a path, bakes it and follows the track.

#![no_std]
#![no_main]

board::main!(main);

fn main() {
    let mut buffer = sizes::Buffer::new();
    if let Ok(track) = sizes::path([(0, 0); 4]).and_then(|path| path.bake_into(&mut buffer)) {
        sizes::follow(track);
    }
}
