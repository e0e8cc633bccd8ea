//! Draws the pictures of `docs/recipes.md`, as `recipe-*.png`.

mod common;

use std::fs;

use curveride::{
    Angle, Branch, Follower, Fork, Mode, Network, Path, Pose, Spline, SplineKind, TrackBuf, Trail,
    Traveller, Vec2,
};
use curveride_draw::{Canvas, palette};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
type Picture = fn(&mut Canvas) -> common::Outcome;

fn main() -> common::Outcome {
    let pictures: [(&str, Picture); 4] =
        [("train", train), ("snake", snake), ("throw", throw), ("diagonal", diagonal)];
    for (name, draw) in pictures {
        let (mut canvas, file) = (Canvas::new(600, 240), format!("recipe-{name}.png"));
        canvas.set_view(2.0, (0.0, 0.0));
        draw(&mut canvas)?;
        fs::write(&file, canvas.png()?).map_err(|error| format!("cannot write {file}: {error}"))?;
        println!("wrote {file}");
    }
    Ok(())
}

fn bake(kind: SplineKind<f32>, points: &[(i32, i32)]) -> Fallible<TrackBuf<f32, 64>> {
    Ok(Path::<f32, 16>::from_segments(Spline::new(kind, points))?.bake()?)
}

fn train(canvas: &mut Canvas) -> common::Outcome {
    const SWITCH: &[Branch] = &[Branch::end_of(0), Branch::start_of(1), Branch::start_of(2)];
    let rails = [
        bake(SplineKind::Polyline, &[(0, 100), (100, 100)])?,
        bake(SplineKind::Polyline, &[(100, 100), (300, 100)])?,
        bake(SplineKind::Rounded(40.0), &[(100, 100), (150, 100), (200, 30), (300, 30)])?,
    ];
    let railway = Network::new(&rails, &[SWITCH])?;
    rails.iter().for_each(|rail| common::trace(canvas, rail, 3.0, palette::FAINT));

    let mut train = Traveller { route: 0, follower: Follower::new(1.0, Mode::Once) };
    let poses = [116.0, 24.0, 24.0, 24.0].map(|distance| {
        train.advance(railway, distance, |fork: Fork<f32>| fork.ways().last()).pose
    });
    canvas.polyline(poses.map(|pose| pose.position.into()), 2.0, palette::INK);
    let [carriages @ .., engine] = poses;
    carriages.iter().for_each(|pose| canvas.dot(pose.position.into(), 11.0, palette::CYAN));
    common::ship(canvas, engine, 18.0, palette::ORANGE);
    Ok(())
}

fn snake(canvas: &mut Canvas) -> common::Outcome {
    let mut head = Pose { position: Vec2::new(10.0, 60.0), heading: Angle::ZERO };
    let (mut trail, mut way) = (Trail::<f32, 128>::new(head, 2.0)?, Vec::new());
    for frame in 0..270 {
        head.heading = Angle::from_radians(1.2 * (frame as f32 / 20.0).cos());
        head.position += head.heading.to_vector() * 1.5;
        trail.follow(head.position);
        way.push(head.position.into());
    }
    canvas.polyline(way, 1.0, palette::FAINT);
    for part in (1..=18).rev() {
        common::ship(canvas, trail.pose(12.0 * part as f32), 11.0, palette::GREEN);
    }
    common::ship(canvas, head, 16.0, palette::ORANGE);
    Ok(())
}

fn throw(canvas: &mut Canvas) -> common::Outcome {
    let lob = bake(SplineKind::Uniform, &[(0, 0), (50, -30), (100, 0)])?;
    let (lob, hand) = (lob.track().placed(), Vec2::new(150.0, 100.0));
    for (number, target) in [(280, 105), (240, 40), (20, 80), (90, 108)].into_iter().enumerate() {
        let target = Vec2::<f32>::from(target);
        let shape = if target.x < hand.x { lob.mirror_x(0.0) } else { lob };
        let (throw, color) = (shape.stretch(hand, target)?, palette::accent(number));
        common::trace(canvas, throw, 1.5, color);
        common::ship(canvas, throw.pose(throw.length()), 9.0, color);
    }
    canvas.dot(hand.into(), 6.0, palette::INK);
    Ok(())
}

fn diagonal(canvas: &mut Canvas) -> common::Outcome {
    let ramp = bake(SplineKind::Polyline, &[(0, 0), (20, 13)])?;
    canvas.set_view(1.0, (0.0, 0.0));
    for (left, title, is_steadied) in [(30.0, "as they round", false), (320.0, "steadied", true)] {
        canvas.text((left, 14.0), title, palette::INK);
        let (mut ship, mut drawn) = (Follower::new(0.2, Mode::Once), (0, 0));
        while !ship.is_finished() {
            let pixel = ship.step(&ramp).pose.position.pixel();
            if !is_steadied || pixel.0 != drawn.0 {
                drawn = pixel;
            }
            let (x, y) = (left + 12.0 * drawn.0 as f32, 50.0 + 12.0 * drawn.1 as f32);
            canvas.rectangle((x, y), (x + 11.0, y + 11.0), palette::accent(is_steadied.into()));
        }
    }
    Ok(())
}
