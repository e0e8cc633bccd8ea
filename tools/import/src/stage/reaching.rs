//! The frames on which a ship reaches its markers, so that the player need not search for them.

use curveride::I16F16;

use super::course::Leg;
use super::ease::Ease;

/// A ship this near to a marker has reached it. Without this, the bake's rounding would decide
/// whether one that is exactly half way is told a frame late.
const SLACK: f64 = 1.0 / 256.0;

/// A leg in the direction of travel.
struct Move {
    from: f64,
    to: f64,
    frames: u32,
    ease: Ease,
    is_backward: bool,
}

impl Move {
    fn distance(&self, frame: u32) -> f64 {
        let eased = |frame: u32| {
            let time = I16F16::from_num(f64::from(frame) / f64::from(self.frames));
            self.ease.easing().apply(time).to_num::<f64>()
        };
        let progress =
            if self.is_backward { 1.0 - eased(self.frames - frame) } else { eased(frame) };
        self.from + (self.to - self.from) * progress
    }
}

/// What one way along a path comes to.
#[derive(Default)]
pub(super) struct Reaching {
    /// Each frame with a marker's index, in the order in which they are told.
    pub markers: Vec<(u32, usize)>,
    /// How far an easing swings past either end of the path.
    pub overshoot: f64,
}

impl Reaching {
    /// A trip's, with frames counted from its start. `distances` are the markers', in ascending order.
    pub fn new(legs: &[Leg], distances: &[I16F16], turns_round: bool) -> Self {
        let mut length = 0.0;
        let mut moves = Vec::new();
        for &Leg { to, frames, ease } in legs {
            let to = to.map_or(length, I16F16::to_num);
            moves.push(Move { from: length, to, frames, ease, is_backward: false });
            length = to;
        }
        let places = distances.iter().map(|it| it.to_num::<f64>()).enumerate();
        let (at_start, ahead): (Vec<_>, Vec<_>) = places.clone().partition(|it| it.1 <= SLACK);
        let markers = at_start.into_iter().map(|(index, _)| (0, index)).collect();
        let mut reaching = Self { markers, overshoot: 0.0 };
        let turn = reaching.go(&moves, ahead, 0, length);
        if turns_round {
            // The wait at either end is made once a visit.
            let is_wait = |leg: Option<&Leg>| usize::from(leg.is_some_and(|it| it.to.is_none()));
            let played = &moves[is_wait(legs.first())..moves.len() - is_wait(legs.last())];
            let back = played.iter().rev().map(|it| Move {
                from: length - it.to,
                to: length - it.from,
                is_backward: true,
                ..*it
            });
            let behind = places.rev().map(|(index, place)| (index, length - place));
            let behind = behind.filter(|it| it.1 > SLACK).collect();
            reaching.go(&back.collect::<Vec<_>>(), behind, turn, length);
        }
        reaching
    }

    /// Gives the frame on which the last move ends.
    fn go(&mut self, moves: &[Move], ahead: Vec<(usize, f64)>, mut begun: u32, length: f64) -> u32 {
        let mut ahead = ahead.into_iter().peekable();
        for it in moves {
            let step = (it.to - it.from) / f64::from(it.frames);
            let slack = SLACK.min(step / 4.0);
            for frame in (1..it.frames).take_while(|_| it.ease != Ease::LINEAR) {
                let distance = it.distance(frame);
                self.overshoot = self.overshoot.max(-distance).max(distance - length);
                // A gentle arrival comes within the slack of its goal some frames before it is there.
                let is_reached = |&(_, place): &(usize, f64)| match (place - it.to).abs() <= SLACK {
                    true => distance > it.to,
                    false => distance + slack >= place,
                };
                while let Some((index, _)) = ahead.next_if(is_reached) {
                    self.markers.push((begun + frame, index));
                }
            }
            while let Some((index, place)) = ahead.next_if(|&(_, place)| place <= it.to + SLACK) {
                let frame = match it.ease == Ease::LINEAR {
                    true => (((place - it.from - slack) / step).ceil() as u32).clamp(1, it.frames),
                    false => it.frames,
                };
                self.markers.push((begun + frame, index));
            }
            begun += it.frames;
        }
        begun
    }
}
