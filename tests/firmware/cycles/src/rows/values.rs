//! Profiles, laps and trails.

use super::follow::{self, Poses};
use crate::fleet::{self, FRAMES, SPEED, SPRITES};
use crate::report::Row;
use crate::stopwatch::time_each;
use crate::tracks::TRACK;
use core::hint::black_box;
use curveride::{I16F16, Key, Lap, Paced, Pose, Profile, Route, Track, Trail};

pub const ROWS: &[Row] = &[
    Row::at_most("profile", 674, || profile(&BY_DISTANCE)),
    Row::new("profile-waypoints", || profile(&BY_WAYPOINT)),
    Row::at_most("carried-profile", 280, || paced(BY_DISTANCE)),
    Row::new("carried-smooth", || paced(BY_DISTANCE.smooth())),
    Row::at_most("lap", 108, lap),
    Row::at_most("trail", 375, trail),
    Row::new("trail-follow", trail_follow),
];

const fn whole(number: i32) -> I16F16 {
    I16F16::const_from_int(number)
}

static BY_DISTANCE: Profile<I16F16> = Profile::new(&[
    Key::at_distance(whole(0), whole(1)),
    Key::at_distance(whole(150), whole(3)),
    Key::at_distance(whole(300), whole(2)),
    Key::at_distance(whole(450), whole(4)),
]);

static BY_WAYPOINT: Profile<I16F16> = Profile::new(&[
    Key::at_waypoint(0, whole(1)),
    Key::at_waypoint(2, whole(3)),
    Key::at_waypoint(3, whole(2)),
    Key::at_waypoint(5, whole(4)),
]);

/// Evenly round the route.
fn distances() -> [I16F16; SPRITES] {
    fleet::spread(TRACK.length(), |distance| distance)
}

#[inline(never)]
fn profile(profile: &Profile<I16F16>) -> u32 {
    let (profile, track) = black_box((profile, &TRACK));
    time_each(&distances(), |&distance| profile.value(track, distance))
}

#[inline(never)]
fn paced(speeds: Profile<'static, I16F16>) -> u32 {
    type Cars = [Paced<'static, &'static Track<'static, I16F16>>; SPRITES];

    #[inline(never)]
    fn frame(cars: &mut Cars, poses: &mut Poses) {
        for (car, pose) in cars.iter_mut().zip(poses) {
            *pose = car.step().pose;
        }
    }

    let car_at = |distance| {
        follow::follower_at(TRACK, distance)
            .on(&TRACK)
            .paced(speeds)
            .expect("the keys suit the track")
    };
    // Filled in place, since the stack has no room for a second copy.
    let mut cars: Cars = [car_at(I16F16::ZERO); SPRITES];
    cars.iter_mut().zip(distances()).for_each(|(car, distance)| *car = car_at(distance));
    let sample = |car: &Paced<_>, pose: &_| follow::sample(&car.follower(), pose);
    fleet::time_frames(FRAMES, &mut cars, Pose::default(), frame, sample)
}

#[inline(never)]
fn lap() -> u32 {
    let (mut lap, track) = (Lap::new(), black_box(&TRACK));
    time_each(&distances(), |&distance| black_box(&mut lap).update(track, distance))
}

type Snake = Trail<I16F16, 64>;

/// It has crawled along the route, and its points are 4 px apart.
fn snake() -> Snake {
    let mut trail = Snake::new(TRACK.pose(I16F16::ZERO), whole(4)).expect("the spacing is over 0");
    TRACK.poses(300).for_each(|pose| trail.follow(pose.position));
    trail
}

/// One of 20 segments, 12 px apart.
#[inline(never)]
fn trail() -> u32 {
    let (trail, behind) =
        (snake(), core::array::from_fn::<_, 20, _>(|it| whole(12 * it as i32 + 12)));
    time_each(&behind, |&behind| trail.pose(behind))
}

#[inline(never)]
fn trail_follow() -> u32 {
    let mut trail = snake();
    let heads: [_; SPRITES] =
        core::array::from_fn(|frame| TRACK.pose(SPEED * frame as i32).position);
    time_each(&heads, |&head| trail.follow(head))
}
