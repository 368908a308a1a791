//! A hunt as its solvers see it.

use super::format::Blocked;
use super::{HUNTERS, Hunt, PREY};
use crate::Side;
use crate::engine::Key;

/// The rules of a hunt, as sets and numbers.
#[derive(Clone, Debug)]
pub struct HuntPlan {
    /// For each point, the set of its neighbours.
    pub neighbours: Vec<u64>,
    /// Every hop that the lines allow.
    pub leaps: Vec<Leap>,
    /// How many hunters there are.
    pub hunters: u32,
    /// All prey, on the board and in hand.
    pub prey: u32,
    /// The word for one of them, and for many.
    pub prey_words: [String; 2],
    /// The prey in hand at the start.
    pub in_hand: u32,
    /// The prey keep the turn while they have more than this in hand.
    pub in_hand_after_first_turn: u32,
    /// The hunters have won when no more prey than this are left.
    pub beaten_at: u32,
    /// Whether stuck prey pass. Otherwise they lose.
    pub prey_pass: bool,
    /// Whether hops are single and optional, stuck hunters lose, and no other rule has a say.
    pub is_simple: bool,
}

/// A hop, by its three points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leap {
    /// Where the hunter starts.
    pub from: u8,
    /// The prey that it takes.
    pub over: u8,
    /// Where it lands.
    pub to: u8,
}

/// A hunt's position. Each set has one bit for each point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces {
    /// Where the hunters stand.
    pub hunters: u64,
    /// Where the prey stand.
    pub prey: u64,
    /// Prey not yet placed.
    pub in_hand: u8,
    /// Whose move it is.
    pub side: Side,
}

impl Pieces {
    /// The position's key.
    #[inline(always)]
    pub fn key(&self) -> Key {
        Key([self.hunters, self.prey, self.in_hand.into(), self.side as u64])
    }

    /// The position with this key.
    pub fn from_key(key: &Key) -> Pieces {
        let [hunters, prey, in_hand, side] = key.0;
        Pieces { hunters, prey, in_hand: in_hand as u8, side: Side::One.other_if(side != 0) }
    }
}

impl Hunt {
    pub fn plan(&self) -> HuntPlan {
        let rules = &self.rules;
        let leaps =
            rules.board.hops.iter().zip(0..).flat_map(|(hops, from)| {
                hops.iter().map(move |hop| Leap { from, over: hop.over, to: hop.to })
            });
        HuntPlan {
            neighbours: rules.board.neighbours.clone(),
            leaps: leaps.collect(),
            hunters: rules.start.hunters.count_ones(),
            prey: rules.prey.into(),
            prey_words: rules.names[PREY.index()].clone(),
            in_hand: rules.start.in_hand.into(),
            in_hand_after_first_turn: self.tables.in_hand_after_first_turn.into(),
            beaten_at: self.tables.beaten_at,
            prey_pass: rules.stuck[PREY.index()] == Blocked::Pass,
            is_simple: !rules.chain && !rules.compulsory && rules.stuck[HUNTERS.index()] == Blocked::Lose,
        }
    }
}
