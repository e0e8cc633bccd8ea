//! `curveride trace`.

mod common;

use std::process::Stdio;

use common::{Folder, ROUTES};
use curveride::{BakeOptions, CubicBezier, Follower, I16F16, Mode, Piece};

#[test]
fn each_mode_on_a_line_ten_long() {
    let folder = Folder::with(ROUTES);
    let trace = |options| folder.prints(&format!("trace --data M0,5H10 {options}"));
    let table = |rows: &str| format!("frame,x,y,heading,distance\n{}\n", rows.replace(' ', "\n"));
    assert_eq!(trace("--speed 4"), table("0,0,5,0,0 1,4,5,0,4 2,8,5,0,8 3,10,5,0,10"));
    assert_eq!(trace("--speed 4 --frames 0"), table("0,0,5,0,0"));
    assert_eq!(trace("--speed 0"), table("0,0,5,0,0"));
    assert_eq!(trace("--speed -2.5 --mode loop --frames 1"), table("0,0,5,0,0 1,7.5,5,0,7.5"));
    assert_eq!(
        trace("--speed 4 --mode ping-pong --frames 4"),
        table("0,0,5,0,0 1,4,5,0,4 2,8,5,0,8 3,8,5,180,8 4,4,5,180,4")
    );
}

#[test]
fn the_values_are_the_devices_to_the_bit() {
    let csv = Folder::with(ROUTES)
        .prints("trace in.svg --path arch --speed 1.3 --mode loop --frames 500");
    let arch = CubicBezier::<I16F16>::new((0, 200), (100, 100), (300, 100), (400, 200));
    let mut pieces = [Piece::EMPTY; 64];
    let track = curveride::bake(&[arch.into()], BakeOptions::new(), &mut pieces).unwrap();
    let mut ship = Follower::new(I16F16::from_num(1.3), Mode::Loop);
    assert_eq!(csv.lines().count(), 502);
    for row in csv.lines().skip(2) {
        let values: Vec<I16F16> = row.split(',').map(|value| value.parse().unwrap()).collect();
        let pose = ship.step(track).pose;
        assert_eq!(
            [values[1], values[2], values[4]],
            [pose.position.x, pose.position.y, ship.distance()]
        );
        assert_eq!((values[3] / 360).to_bits(), i32::from(pose.heading.to_bits()));
    }
}

#[test]
fn mistakes_are_errors() {
    let folder = Folder::with(ROUTES);
    folder.refuses("trace in.svg --speed 1", "3 paths");
    folder.refuses("trace in.svg --path arch", "--speed");
    folder.refuses("trace --data M0,0 --speed 1", "no path");
    for (speed, cause) in [("nan", "a number"), ("1e9", "32,767"), ("1e-9", "1/65536")] {
        folder.refuses(&format!("trace --data M0,0H5 --speed {speed}"), cause);
    }
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let folder = Folder::with(ROUTES);
    let mut command = folder.command("trace --data M0,0H5 --speed 1 --frames 999999999999");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
