//! The five levels of computer play.

use guti_core::{Random, State};

use crate::root::Root;
use crate::search::DEEPEST;

/// How strongly the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 1, which a child can beat, up to level 5.
    pub const fn new(number: u8) -> Option<Level> {
        if matches!(number, 1..=5) { Some(Level(number)) } else { None }
    }

    /// The level's number.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Nodes a move, moves looked ahead, and the largest misjudgement (a capture is 100).
    fn settings(self) -> (u64, u8, u32) {
        match self.0 {
            1 => (1_000, 1, 4_000),
            2 => (1_000, 2, 300),
            3 => (3_000, 4, 120),
            4 => (20_000, 7, 15),
            _ => (500_000, DEEPEST, 0),
        }
    }
}

/// A computer player. Its move depends only on its settings and the game so far.
#[derive(Clone, Copy, Debug)]
pub struct Opponent {
    level: Level,
    seed: u64,
    nodes: u64,
}

impl Opponent {
    /// A player of this level. The seed picks among moves that look equally good.
    pub fn new(level: Level, seed: u64) -> Opponent {
        Opponent { level, seed, nodes: level.settings().0 }
    }

    /// Replaces the level's budget of positions to look at for each move.
    pub fn with_nodes(self, nodes: u64) -> Opponent {
        Opponent { nodes, ..self }
    }

    /// The move to play, or `None` if the game is over.
    pub fn choose(&self, state: &State) -> Option<String> {
        self.choose_until(state, &|| false)
    }

    /// As [`choose`](Self::choose), but it gives its best so far as soon as `stop` returns true.
    pub fn choose_until(&self, state: &State, stop: &dyn Fn() -> bool) -> Option<String> {
        if state.outcome().is_some() {
            return None;
        }
        let (_, depth, noise) = self.level.settings();
        let random = Random::new(self.seed, state.move_count() as u64);
        let findings = state.run(Root { nodes: self.nodes, depth, noise, score_all: false, random, stop });
        findings.moves.into_iter().next().map(|best| best.chosen)
    }
}
