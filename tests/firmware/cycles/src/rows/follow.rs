//! Following a track, and evaluating a bare curve.

use super::carried;
use crate::fleet::{self, FRAMES, SPEED, SPRITES};
use crate::report::{self, Row, Sample};
use crate::route::{self, ARCH, ROUTE};
use crate::stopwatch::{time, time_each};
use crate::tracks::{LONG_TRACK, TRACK};
use core::hint::black_box;
use curveride::{
    Chain, CubicBezier, Curve, Follower, I16F16, Mode, Placed, Pose, Route, Track, TrackBuf,
};

pub const ROWS: &[Row] = &[
    Row::at_most("step", 270, step),
    Row::at_most("step-track-in-iwram", 194, step_track_in_iwram),
    Row::at_most("step-mirrored", 362, step_mirrored),
    Row::at_most("step-turned", 1_180, step_turned),
    Row::at_most("step-chain", 401, step_chain),
    Row::at_most("step-fast", 121, step_fast),
    Row::new("step-fast-slices", step_fast_slices),
    Row::new("step-returning", step_returning),
    Row::new("step-worst", step_worst),
    Row::at_most("seek", 553, seek),
    Row::at_most("cubic", 273, cubic),
];

type Followers = [Follower<I16F16>; SPRITES];
pub type Poses = [Pose<I16F16>; SPRITES];

pub fn follower_at(route: impl Route<Scalar = I16F16>, distance: I16F16) -> Follower<I16F16> {
    let mut follower = Follower::new(SPEED, Mode::Loop);
    follower.seek(route, distance);
    follower
}

fn followers(route: impl Route<Scalar = I16F16>) -> Followers {
    fleet::spread(route.length(), |distance| follower_at(&route, distance))
}

pub fn sample(follower: &Follower<I16F16>, pose: &Pose<I16F16>) -> Sample {
    Sample { distance: follower.distance(), x: pose.position.x, y: pose.position.y }
}

fn time_steps(track: Track<I16F16>, frame: fn(Track<I16F16>, &mut Followers, &mut Poses)) -> u32 {
    report::bytes(track.bytes(), size_of::<Follower<I16F16>>());
    let frame = |followers: &mut _, poses: &mut _| frame(track, followers, poses);
    fleet::time_frames(FRAMES, &mut followers(track), Pose::default(), frame, sample)
}

#[inline(never)]
fn step_frame(track: Track<I16F16>, followers: &mut Followers, poses: &mut Poses) {
    for (follower, pose) in followers.iter_mut().zip(poses) {
        *pose = follower.step(track).pose;
    }
}

fn step() -> u32 {
    time_steps(TRACK, step_frame)
}

/// Facing backward, as on the way back in `PingPong`.
fn step_returning() -> u32 {
    let mut followers = followers(TRACK);
    followers.iter_mut().for_each(Follower::turn_round);
    let frame = |followers: &mut _, poses: &mut _| step_frame(TRACK, followers, poses);
    fleet::time_frames(FRAMES, &mut followers, Pose::default(), frame, sample)
}

fn step_track_in_iwram() -> u32 {
    let mut buffer = TrackBuf::<I16F16, 64>::new();
    time_steps(route::path(&ROUTE).bake_into(&mut buffer).expect("the route fits"), step_frame)
}

#[inline(never)]
fn view_frame(view: &Placed<I16F16>, followers: &mut Followers, poses: &mut Poses) {
    for (follower, pose) in followers.iter_mut().zip(poses) {
        *pose = follower.step(view).pose;
    }
}

fn step_turned() -> u32 {
    let view = carried::turned();
    fleet::time_frames(
        FRAMES,
        &mut followers(view),
        Pose::default(),
        |followers, poses| view_frame(&view, followers, poses),
        |follower, pose| carried::unturned(sample(follower, pose)),
    )
}

fn step_mirrored() -> u32 {
    const AXIS: I16F16 = I16F16::lit("120");
    let view = TRACK.placed().mirror_x(AXIS);
    fleet::time_frames(
        FRAMES,
        &mut followers(view),
        Pose::default(),
        |followers, poses| view_frame(&view, followers, poses),
        |follower, pose| Sample { x: 2 * AXIS - pose.position.x, ..sample(follower, pose) },
    )
}

/// The route cut in three, and chained again.
fn step_chain() -> u32 {
    #[inline(never)]
    fn frame(chain: Chain<I16F16>, followers: &mut Followers, poses: &mut Poses) {
        for (follower, pose) in followers.iter_mut().zip(poses) {
            *pose = follower.step(chain).pose;
        }
    }

    let parts = carried::thirds();
    let chain = Chain::new(&parts).expect("the parts meet");
    let frame = |followers: &mut _, poses: &mut _| frame(chain, followers, poses);
    fleet::time_frames(FRAMES, &mut followers(chain), Pose::default(), frame, sample)
}

/// The same loop as ARM code in IWRAM, with the track copied there too.
fn step_fast() -> u32 {
    #[inline(never)]
    #[instruction_set(arm::a32)]
    #[unsafe(link_section = ".iwram.step_fast")]
    fn frame(track: Track<I16F16>, followers: &mut Followers, poses: &mut Poses) {
        Follower::step_all(followers, track, poses);
    }

    let (mut plain, mut fast) = (followers(TRACK), followers(TRACK));
    let (mut plain_poses, mut fast_poses) =
        ([Pose::default(); SPRITES], [Pose::default(); SPRITES]);
    for _ in 0..FRAMES {
        step_frame(TRACK, &mut plain, &mut plain_poses);
        frame(TRACK, &mut fast, &mut fast_poses);
        assert!(plain_poses == fast_poses, "the fast way gives other poses");
    }
    let mut buffer = TrackBuf::<I16F16, 64>::new();
    time_steps(buffer.copy_from(TRACK).expect("the route fits"), frame)
}

/// The same where the compiler does not know how many sprites there are.
fn step_fast_slices() -> u32 {
    #[inline(never)]
    #[instruction_set(arm::a32)]
    #[unsafe(link_section = ".iwram.step_fast_slices")]
    fn frame(track: Track<I16F16>, followers: &mut [Follower<I16F16>], poses: &mut [Pose<I16F16>]) {
        Follower::step_all(followers, track, poses);
    }

    let mut buffer = TrackBuf::<I16F16, 64>::new();
    time_steps(buffer.copy_from(TRACK).expect("the route fits"), |track, followers, poses| {
        frame(track, black_box(followers.as_mut_slice()), black_box(poses.as_mut_slice()));
    })
}

/// The dearest step in two laps, timed alone: with a call, and the stopwatch's own cycles.
fn step_worst() -> u32 {
    #[inline(never)]
    fn one_step(track: &Track<I16F16>, follower: &mut Follower<I16F16>) -> Pose<I16F16> {
        follower.step(*track).pose
    }

    let (track, mut follower) = (TRACK, Follower::new(SPEED, Mode::Loop));
    let steps: u32 = (2 * track.length() / SPEED).to_num();
    (0..=steps).map(|_| time(|| one_step(&track, &mut follower))).max().unwrap_or(0)
}

/// 256 random values from 0 up to `limit`.
fn random_up_to(limit: I16F16) -> [I16F16; 256] {
    let mut random = fastrand::Rng::with_seed(1);
    core::array::from_fn(|_| I16F16::from_bits(random.i32(0..limit.to_bits())))
}

#[inline(never)]
fn seek() -> u32 {
    let track = LONG_TRACK;
    assert_eq!(track.piece_count(), 128);
    time_each(&random_up_to(track.length()), |&distance| track.pose(distance))
}

#[inline(never)]
fn cubic() -> u32 {
    // Each input has its own curve, so that no work on the points is lifted out of the loop.
    let arch = route::curve(ARCH);
    let inputs: [(&CubicBezier<I16F16>, I16F16); 256] =
        random_up_to(I16F16::ONE).map(|t| (&arch, t));
    time_each(&inputs, |&(curve, t)| curve.position(t))
}
