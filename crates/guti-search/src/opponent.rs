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

    fn habits(self) -> Habits {
        let (nodes, depth, spare_nodes, lapses, error) = match self.0 {
            1 => (1_000, 1, 0, 100, 4_000),
            2 => (1_000, 2, 0, 100, 450),
            3 => (4_000, 5, 0, 35, 250),
            4 => (30_000, 7, 1_500, 100, 10),
            _ => (500_000, DEEPEST, 0, 0, 0),
        };
        Habits { nodes, depth, spare_nodes, lapses, error }
    }
}

struct Habits {
    nodes: u64,
    depth: u8,
    spare_nodes: u64,
    /// The percentage of turns on which moves are misjudged. On the others a plan can make progress.
    lapses: u32,
    /// The largest misjudgement; a capture is 100.
    error: u32,
}

/// A computer player. Its move depends only on its settings and the game so far.
#[derive(Clone, Copy, Debug)]
pub struct Opponent {
    level: Level,
    seed: u64,
    nodes: u64,
    deepest: u8,
}

impl Opponent {
    /// A player of this level. The seed picks among moves that look equally good.
    pub fn new(level: Level, seed: u64) -> Opponent {
        Opponent { level, seed, nodes: level.habits().nodes, deepest: DEEPEST }
    }

    /// Replaces the level's budget of positions to look at for each move.
    pub fn with_nodes(self, nodes: u64) -> Opponent {
        Opponent { nodes, ..self }
    }

    /// Looks no more than this many moves ahead, and at least one.
    pub fn with_depth(self, moves: u8) -> Opponent {
        Opponent { deepest: moves.max(1), ..self }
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
        let Habits { depth, spare_nodes, lapses, error, .. } = self.level.habits();
        let (depth, spare_nodes) =
            (depth.min(self.deepest), if self.deepest < DEEPEST { 0 } else { spare_nodes });
        let mut random = Random::new(self.seed, state.move_count() as u64);
        let noise = if random.below(100) < lapses { error } else { 0 };
        let findings =
            state.run(Root { nodes: self.nodes, depth, spare_nodes, noise, score_all: false, random, stop });
        findings.moves.into_iter().next().map(|best| best.chosen)
    }
}
