//! A bad connection between two peers in one process. It opens no socket.

use std::cell::RefCell;
use std::rc::Rc;

use ggrs::{Message, NonBlockingSocket};

/// How many ticks a message takes. A later one often overtakes it.
const DELAY: std::ops::RangeInclusive<u32> = 2..=6;
const LOSS: f32 = 0.15;

pub struct Link {
    pub tick: u32,
    /// Off until the peers have connected: ggrs repeats a lost handshake by the wall clock, which would slow the run.
    pub is_lossy: bool,
    pub lost: u32,
    random: fastrand::Rng,
    /// What is on its way to each peer, and the tick on which it arrives.
    in_flight: [Vec<(u32, Message)>; 2],
}

impl Link {
    pub fn shared() -> Rc<RefCell<Self>> {
        let (random, in_flight) = (fastrand::Rng::with_seed(1), Default::default());
        Rc::new(RefCell::new(Self { tick: 0, is_lossy: false, lost: 0, random, in_flight }))
    }
}

/// One peer's end of the link. An address is a player's number.
pub struct End {
    pub link: Rc<RefCell<Link>>,
    pub player: usize,
}

impl NonBlockingSocket<usize> for End {
    fn send_to(&mut self, message: &Message, &player: &usize) {
        let link = &mut *self.link.borrow_mut();
        if link.is_lossy && link.random.f32() < LOSS {
            link.lost += 1;
        } else {
            link.in_flight[player].push((link.tick + link.random.u32(DELAY), message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Link { tick, in_flight, .. } = &mut *self.link.borrow_mut();
        let arrived = in_flight[self.player].extract_if(.., |(due, _)| due <= tick);
        arrived.map(|(_, message)| (1 - self.player, message)).collect()
    }
}
