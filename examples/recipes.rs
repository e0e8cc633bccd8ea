//! Draws the pictures of `docs/recipes.md`, as `recipe-*.png`.

mod common;

use std::fs;

use curveride::{
    Angle, Branch, Follower, Fork, Key, Mode, Network, Path, Pose, Profile, Route, Spline,
    SplineKind, TrackBuf, Trail, Traveller, Vec2,
};
use curveride_draw::{Canvas, palette};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
type Picture = fn(&mut Canvas) -> common::Outcome;

fn main() -> common::Outcome {
    let pictures: [(&str, Picture); 5] = [
        ("train", train),
        ("snake", snake),
        ("throw", throw),
        ("rail", rail),
        ("diagonal", diagonal),
    ];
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

fn rail(canvas: &mut Canvas) -> common::Outcome {
    const BANK: Profile<f32, Angle> = Profile::new(&[
        Key::at_distance(20.0, Angle::ZERO),
        Key::at_distance(130.0, Angle::from_degrees_int(30)),
        Key::at_end(Angle::ZERO),
    ])
    .smooth();
    let plan = bake(
        SplineKind::Centripetal,
        &[(-70, -25), (10, -30), (45, 0), (15, 30), (-15, 0), (20, -55)],
    )?;
    let end = plan.length() as i32;
    let height =
        bake(SplineKind::Centripetal, &[(0, 55), (70, 40), (140, 8), (210, 6), (end, 14)])?;

    canvas.set_view(1.0, (0.0, 0.0));
    for (corner, title) in
        [((14.0, 10.0), "plan"), ((14.0, 150.0), "height"), ((300.0, 10.0), "rail")]
    {
        canvas.text(corner, title, palette::INK);
    }
    canvas.set_view(1.3, (150.0, 90.0));
    common::trace(canvas, &plan, 2.0, palette::CYAN);
    canvas.set_view(0.8, (14.0, 222.0));
    canvas.polyline([(0.0, 0.0), (plan.length(), 0.0)], 1.0, palette::FAINT);
    common::trace(canvas, height.track().placed().mirror_y(0.0), 2.0, palette::ORANGE);

    // Seen from the south and above. The sleepers are evenly spaced in 3D.
    canvas.set_view(2.3, (465.0, 180.0));
    let seen = |at: Vec2<f32>, z: f32| (at.x, 0.5 * at.y - 0.87 * z);
    canvas.polyline(plan.outline(0.1).map(|at| seen(at, 0.0)), 1.5, palette::FAINT);
    let mut rails = [Vec::new(), Vec::new()];
    for (number, side) in height.poses(80).enumerate() {
        let (above, z) = (plan.pose(side.position.x), side.position.y);
        let tilt: Vec2<f32> = BANK.value(&plan, side.position.x).to_vector() * 4;
        let across = above.heading.to_vector::<f32>().normal() * tilt.x;
        let ends =
            [seen(above.position - across, z + tilt.y), seen(above.position + across, z - tilt.y)];
        if number % 4 == 0 {
            canvas.polyline(
                [seen(above.position, 0.0), seen(above.position, z)],
                1.0,
                palette::FAINT,
            );
        }
        canvas.polyline(ends, 1.0, palette::INK);
        rails.iter_mut().zip(ends).for_each(|(rail, end)| rail.push(end));
    }
    rails.into_iter().for_each(|rail| canvas.polyline(rail, 2.0, palette::GREEN));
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
