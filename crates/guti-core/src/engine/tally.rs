//! What a number of random games come to.

use std::ops::{AddAssign, Range};

use crate::base::Outcome;

/// Totals over a number of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Games begun.
    pub games: u64,
    /// Moves played, passes included.
    pub moves: u64,
    /// Games won, by [`Side::index`](crate::Side::index).
    pub wins: [u64; 2],
    /// Games that the rules call a draw.
    pub draws: u64,
    /// Games cut off by the move limit. They are never counted as draws.
    pub unfinished: u64,
}

impl Tally {
    #[inline(always)]
    pub(crate) fn add_game(&mut self, moves: u32, outcome: Option<Outcome>) {
        self.games += 1;
        self.moves += u64::from(moves);
        match outcome.map(|outcome| outcome.winner) {
            Some(Some(winner)) => self.wins[winner.index()] += 1,
            Some(None) => self.draws += 1,
            None => self.unfinished += 1,
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.games += other.games;
        self.moves += other.moves;
        self.wins = [self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]];
        self.draws += other.draws;
        self.unfinished += other.unfinished;
    }
}

/// Random games to be played side by side: see [`Family::fly`](super::family::Family::fly).
pub struct RandomGames<'a, P> {
    pub from: P,
    /// The line that led to `from`, without it.
    pub earlier: &'a [P],
    pub move_limit: u32,
    pub seed: u64,
    pub numbers: Range<u64>,
}

/// What came of them.
#[derive(Default)]
pub struct Flown {
    pub tally: Tally,
    /// The games that may have ended by repetition or an endless relay. They are left out of the tally.
    pub unsure: Vec<u64>,
}
