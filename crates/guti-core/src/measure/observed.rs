//! What is measured of one game, and each family's part in that.

use crate::base::{Outcome, Random, Side};
use crate::engine::family::Family;
use crate::engine::tier::Tier;

/// Room for every family's rules, sites, lines and segments. A board has up to 256 lines and 384 segments.
const SLOTS: usize = 1024;

/// What one of [`Observed::counts`] is of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counted {
    /// The times that the rule with this id took effect.
    Rule(String),
    /// The moves that name this hole, or the arrivals at this point.
    Use(String),
    /// The captures from this hole or point.
    Capture(String),
    /// The steps and hops along the line with this index.
    Line(usize),
    /// The steps and hops that pass between the neighbouring points with these indices, the lower first.
    Segment([usize; 2]),
}

/// All that is measured of one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Observed {
    /// `None` if the game is unfinished.
    pub outcome: Option<Outcome>,
    /// Passes included.
    pub moves: u64,
    /// The legal moves, added up over the positions in which one was played.
    pub choices: u64,
    /// Counters or prey. Leftovers are no captures.
    pub captured: u64,
    /// Always 0 in a hunt.
    pub laps: u64,
    /// By either side.
    pub passes: u64,
    /// The times that the side behind went ahead.
    pub lead_changes: u64,
    /// The same for games that go through the same positions.
    pub digest: u64,
    /// In the slots that [`Game::counted`](crate::Game::counted) names.
    pub counts: [u32; SLOTS],
    leader: Option<Side>,
}

/// A family's part in measuring its games.
pub trait Measure: Family {
    /// The slots in use are below this.
    fn slots(&self) -> usize;

    fn counted(&self) -> Vec<(usize, Counted)>;

    /// Plays the move that [`step_at_random`](Family::step_at_random) would, and counts what it does.
    fn step_counting(
        &self,
        cpu: impl Tier,
        position: &mut Self::Position,
        random: &mut Random,
        seen: &mut Observed,
    ) -> Option<Outcome>;

    /// Counts what a legal move does, but not how many there were to choose from.
    fn count_move(&self, position: &Self::Position, chosen: Self::Move, seen: &mut Observed);

    fn count_end(&self, position: &Self::Position, outcome: Outcome, seen: &mut Observed);
}

impl Observed {
    pub(super) const BLANK: Observed = Observed {
        outcome: None,
        moves: 0,
        choices: 0,
        captured: 0,
        laps: 0,
        passes: 0,
        lead_changes: 0,
        digest: 0,
        counts: [0; SLOTS],
        leader: None,
    };

    #[inline(always)]
    pub(super) fn clear(&mut self, slots: usize) {
        self.counts[..slots].fill(0);
        (self.moves, self.choices, self.captured, self.laps, self.passes) = (0, 0, 0, 0, 0);
        (self.lead_changes, self.digest, self.leader) = (0, 0, None);
    }

    #[inline(always)]
    pub(super) fn count(&mut self, slot: usize, times: impl Into<u32>) {
        self.counts[slot % SLOTS] += times.into();
    }

    /// Notes who is ahead, given how far each side has come. A tie changes nothing.
    #[inline(always)]
    pub(super) fn update_lead(&mut self, [one, two]: [u32; 2]) {
        let leader = if one == two { self.leader } else { Some(Side::One.other_if(two > one)) };
        self.lead_changes += u64::from(self.leader.is_some() & (leader != self.leader));
        self.leader = leader;
    }

    #[inline(always)]
    pub(super) fn arrive(&mut self, spread: u64) {
        self.moves += 1;
        self.digest = (self.digest.rotate_left(29) ^ spread).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    pub(super) fn end<F: Measure>(&mut self, engine: &F, position: &F::Position, outcome: Option<Outcome>) {
        self.outcome = outcome;
        outcome.into_iter().for_each(|outcome| engine.count_end(position, outcome, self));
    }
}
