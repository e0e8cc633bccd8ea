//! A two-player game on ggrs. It passes the sync test, and two peers on a bad link agree on each of 10,000 frames.

mod game;
mod link;

use std::error::Error;
use std::time::Duration;

use curveride::{Checksum, I16F16, Path, Route, Spline, SplineKind, TrackBuf};
use game::{Course, FASTER, FIRE, Game};
use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use link::{End, Link};

const FRAMES: usize = 10_000;
/// How many frames a peer may run on guesses of the other's input.
const PREDICTION_WINDOW: usize = 12;

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Config;

impl ggrs::Config for Config {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Game;
    type Address = usize;
}

/// One computer. It bakes the course for itself, as it would from the level's file.
struct Machine {
    course: TrackBuf<I16F16, 64>,
    game: Game,
    /// The checksum after each frame. A frame that is replayed overwrites its own.
    checksums: Vec<u32>,
    rollbacks: u32,
}

impl Machine {
    fn new() -> Outcome<Self> {
        let posts = [(20, 80), (60, 20), (180, 140), (220, 80), (180, 20), (60, 140)];
        let spline = Spline::new(SplineKind::Centripetal, &posts).closed();
        let course = Path::<I16F16, 6>::from_segments(spline)?.bake()?;
        Ok(Self { course, game: Game::new(), checksums: Vec::new(), rollbacks: 0 })
    }

    fn obey(&mut self, requests: Vec<GgrsRequest<Config>>) {
        let course: Course = self.course.track();
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.game), Some(self.game.checksum().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.game = cell.load().expect("ggrs loads only what was saved");
                    self.checksums.truncate(self.game.frame);
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.game.advance(course, [inputs[0].0, inputs[1].0]);
                    self.checksums.push(self.game.checksum());
                }
            }
        }
    }
}

/// Stands in for a player, who changes buttons every few frames.
fn buttons(player: usize, frame: usize) -> u8 {
    (player, frame / (7 + 4 * player)).checksum() as u8 & (FASTER | FIRE)
}

/// ggrs rolls back on every frame, and fails if a replayed frame has another checksum.
fn sync_test() -> Outcome<Machine> {
    let mut session =
        SessionBuilder::<Config>::new().with_check_distance(7).start_synctest_session()?;
    let mut machine = Machine::new()?;
    for frame in 0..FRAMES {
        for player in 0..2 {
            session.add_local_input(player, buttons(player, frame))?;
        }
        machine.obey(session.advance_frame()?);
    }
    Ok(machine)
}

fn connect(end: End) -> Outcome<(P2PSession<Config>, Machine)> {
    let (local, remote) = (end.player, 1 - end.player);
    let session = SessionBuilder::new()
        .with_max_prediction_window(PREDICTION_WINDOW)
        // A busy computer must not look like a lost peer.
        .with_disconnect_timeout(Duration::from_secs(3_600))
        .add_player(PlayerType::Local, local)?
        .add_player(PlayerType::Remote(remote), remote)?
        .start_p2p_session(end)?;
    Ok((session, Machine::new()?))
}

/// Plays until both peers have the true inputs of the first `FRAMES` frames. Gives the machines, and how many messages were lost.
fn play_match() -> Outcome<([Machine; 2], u32)> {
    let link = Link::shared();
    let end = |player| End { link: link.clone(), player };
    let mut peers = [connect(end(0))?, connect(end(1))?];
    if peers[0].1.course.fingerprint() != peers[1].1.course.fingerprint() {
        return Err("the peers have different courses, or different releases".into());
    }
    while peers.iter().any(|(_, machine)| machine.game.frame <= FRAMES + 2 * PREDICTION_WINDOW) {
        let is_running = peers.iter().all(|peer| peer.0.current_state() == SessionState::Running);
        link.borrow_mut().is_lossy = is_running;
        link.borrow_mut().tick += 1;
        for (player, (session, machine)) in peers.iter_mut().enumerate() {
            if is_running {
                session.add_local_input(player, buttons(player, machine.game.frame))?;
                machine.obey(session.advance_frame()?);
            } else {
                session.poll_remote_clients();
            }
        }
    }
    let lost = link.borrow().lost;
    Ok((peers.map(|(_, machine)| machine), lost))
}

fn main() -> Outcome<()> {
    let alone = sync_test()?;
    let [first, second] = alone.game.hits();
    println!("sync test: passed {FRAMES} frames, with {first} hits to {second}");

    let (machines, lost) = play_match()?;
    for (player, machine) in machines.iter().enumerate() {
        if let Some(frame) = (0..FRAMES).find(|&at| machine.checksums[at] != alone.checksums[at]) {
            return Err(format!("peer {player} drifted off on frame {frame}").into());
        }
    }
    let rollbacks = machines[0].rollbacks + machines[1].rollbacks;
    println!(
        "two peers: equal checksums on all {FRAMES} frames, through {lost} lost messages and {rollbacks} rollbacks"
    );
    Ok(())
}

#[test]
fn peers_on_a_bad_link_agree_with_the_sync_test() -> Outcome<()> {
    let (alone, (machines, lost)) = (sync_test()?, play_match()?);
    assert!(alone.game.hits().iter().all(|&hits| hits > 50) && lost > 1_000);
    for machine in machines {
        assert!(machine.rollbacks > 500);
        assert_eq!(machine.checksums[..FRAMES], alone.checksums);
    }
    Ok(())
}
