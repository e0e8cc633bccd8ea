//! Waves, against a follower for each sprite.

use curveride::{
    Angle, Follower, I16F16, Mode, MotionError, PixelPose, Placed, Pose, Wave, WaveState,
};
use fastrand::Rng;

use crate::common::Number;
use crate::common::routes::{MODES, SQUARE, lines, swoop};

in_both_scalars!(each_sprite_is_a_follower_of_its_own, a_late_state_is_restored_at_once);

type Fleet<S> = Wave<Placed<'static, S>, 400>;

fn drawn<S: Number>(pose: Pose<S>) -> PixelPose {
    let (x, y) = pose.position.pixel();
    let [x, y] = [x, y].map(|it| it.min(32_767) as i16);
    PixelPose {
        x,
        y,
        heading: Angle::from_bits(pose.heading.to_bits().wrapping_add(0x80) & 0xff00),
    }
}

/// Each sprite's follower once it is launched, and whether it is alive.
#[derive(Clone)]
struct Model<S> {
    sprites: Vec<(Option<Follower<S>>, bool)>,
    frame: usize,
}

#[track_caller]
fn assert_matches<S: Number>(wave: &Fleet<S>, model: &Model<S>, room: usize) {
    let mut poses = vec![Some(PixelPose::default()); room];
    wave.poses(&mut poses);
    for (number, pose) in poses.into_iter().enumerate() {
        let (ship, is_alive) = model.sprites.get(number).copied().unwrap_or((None, false));
        let expected = ship.filter(|_| is_alive).map(|ship| drawn(ship.pose(wave.route())));
        let is_finished = ship.is_some_and(|ship| ship.is_finished());
        assert_eq!(
            (pose, wave.is_alive(number), wave.is_finished(number), wave.follower(number)),
            (expected, is_alive, is_finished, ship),
            "sprite {number} of {wave:?}"
        );
    }
    let is_over = model
        .sprites
        .iter()
        .all(|(ship, is_alive)| !is_alive || ship.is_some_and(|it| it.is_finished()));
    assert_eq!((wave.is_over(), wave.frame() as usize), (is_over, model.frame));
}

fn each_sprite_is_a_follower_of_its_own<S: Number>() {
    let far_off = swoop::<S>().placed().reverse().offset((32_600, -2_120));
    let routes = [swoop().placed(), lines(&SQUARE).offset((-25, -25)), far_off];
    let mut rng = Rng::with_seed(1);
    let shapes = [(1, 1), (1, 7), (2, 1), (5, 3), (9, 11), (33, 2), (128, 1)];
    for ((count, spacing), mode) in shapes.into_iter().flat_map(|it| MODES.map(|mode| (it, mode))) {
        let route = rng.choice(routes).unwrap();
        let leader =
            Follower::new(S::of(rng.f64() * 16.0 - 3.0), mode).delayed_int(rng.i32(-20..20));
        let mut wave = Fleet::new(leader.on(route), count, spacing).unwrap();
        if rng.bool() {
            // One that has flown is launched again.
            (0..30).for_each(|_| wave.step());
            wave.remove(0);
            assert_eq!(wave.launch(leader.on(route), 0, 1), Err(MotionError::SpriteCount));
            wave.launch(leader.on(route), count, spacing).unwrap();
        }
        let mut model = Model { sprites: vec![(None, true); count], frame: 0 };
        model.sprites[0].0 = Some(leader);
        let mut saves = vec![(wave.state(), model.clone())];
        for _ in 0..220 {
            assert_matches(&wave, &model, rng.choice([count, count + 2, count / 2]).unwrap());
            match rng.u8(..60) {
                0..3 => {
                    let number = rng.usize(..count);
                    wave.remove(number);
                    model.sprites[number].1 = false;
                }
                3..9 => saves.push((wave.state(), model.clone())),
                9 | 10 => {
                    let (state, saved) = &saves[saves.len().saturating_sub(rng.usize(1..3))];
                    wave.restore(WaveState::from_bytes(state.to_bytes()).unwrap());
                    model = saved.clone();
                }
                _ => {
                    wave.step();
                    model.frame += 1;
                    let (markers, mut passed) = ([60.5, 0.0, 200.0, 12.0].map(S::of), Vec::new());
                    for (number, (ship, is_alive)) in model.sprites.iter_mut().enumerate() {
                        if let Some(ship) = ship {
                            let told = ship.step(route).markers(route, &markers);
                            passed.extend(told.filter(|_| *is_alive).map(|it| (number, it)));
                        } else if model.frame == number * spacing {
                            *ship = Some(leader);
                        }
                    }
                    assert_eq!(wave.markers(&markers).collect::<Vec<_>>(), passed, "{wave:?}");
                }
            }
        }
    }
}

fn a_late_state_is_restored_at_once<S: Number>() {
    let leader = Follower::new(S::ONE, Mode::Loop).on(lines::<S>(&[(0, 0), (100, 0)]));
    let mut wave = Fleet::new(leader, 3, 7).unwrap();
    let mut bytes = wave.state().to_bytes();
    bytes[16..20].copy_from_slice(&(u32::MAX - 1).to_le_bytes());
    wave.restore(WaveState::from_bytes(bytes).unwrap());
    // 2^32 ends in 96, and on its last frame a wave stands still.
    for expected in [[94, 87, 80], [95, 88, 81], [95, 88, 81]] {
        let mut poses = [None; 3];
        wave.poses(&mut poses);
        assert_eq!(poses.map(|pose| pose.unwrap().x), expected);
        wave.step();
    }
}

#[test]
fn a_wave_that_cannot_be_is_refused() {
    let leader = Follower::new(I16F16::ONE, Mode::Loop).on(lines(&SQUARE));
    let refusal = |count, spacing| Fleet::new(leader, count, spacing).err();
    assert_eq!(refusal(100, 4), None);
    assert_eq!(refusal(0, 4), Some(MotionError::SpriteCount));
    assert_eq!(refusal(129, 1), Some(MotionError::SpriteCount));
    assert_eq!(refusal(3, 0), Some(MotionError::NoSpacing));
    assert_eq!(refusal(101, 4), Some(MotionError::RingTooSmall { needed: 404 }));
    assert_eq!(refusal(2, usize::MAX), Some(MotionError::RingTooSmall { needed: usize::MAX }));
    assert!(refusal(101, 4).unwrap().to_string().contains("404"));
}

#[test]
fn removing_a_sprite_that_is_not_there_changes_nothing() {
    let leader = Follower::new(I16F16::ONE, Mode::Loop).on(lines(&SQUARE));
    let mut wave = Fleet::new(leader, 3, 1).unwrap();
    let state = wave.state();
    [3, 127, 128, usize::MAX].into_iter().for_each(|number| wave.remove(number));
    assert_eq!(wave.state(), state);
}

#[test]
fn a_wave_reaches_the_whole_range() {
    let leader = Follower::new(2.0, Mode::Once).on(lines(&[(3_000, 80), (3_200, 80)]));
    let (mut wave, mut poses) = (Fleet::new(leader, 1, 1).unwrap(), [None]);
    wave.step();
    wave.poses(&mut poses);
    assert_eq!(poses[0].map(|pose| (pose.x, pose.y)), Some((3_002, 80)));
}
