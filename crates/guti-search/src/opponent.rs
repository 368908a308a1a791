//! The levels of computer play.

use std::fmt;
use std::str::FromStr;

use guti_core::{Random, State};

use crate::exact::{Known, LookUp};
use crate::network::Network;
use crate::root::{Plan, Root};
use crate::search::DEEPEST;
use crate::tables::{Wanted, suiting};
use crate::{Equipment, Limits, Tables, analyse};

const NODES_FOR_A_QUICKER_WIN: u64 = 30_000;

/// How strongly the computer plays. As text it is `1` to `5`, or `perfect`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// Text that names no [`Level`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct UnknownLevel;

impl Level {
    /// Makes no mistake wherever its tables, or the search that a solve saved with them, reach. Elsewhere it plays as level 5 does.
    pub const PERFECT: Level = Level(u8::MAX);

    /// Level 1, which a child can beat, up to level 5.
    pub const fn new(number: u8) -> Option<Level> {
        if matches!(number, 1..=5) { Some(Level(number)) } else { None }
    }

    /// The most positions that it looks at for a move.
    pub fn nodes(self) -> u64 {
        self.habits().nodes
    }

    /// Whether it plays by a game's learned weights, where there are any. The lower levels keep to a formula, and so
    /// are as easy to beat in every game.
    #[doc(hidden)]
    pub fn uses_weights(self) -> bool {
        self.0 >= 5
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

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Level::PERFECT { formatter.pad("perfect") } else { self.0.fmt(formatter) }
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        let perfect = text.trim().eq_ignore_ascii_case("perfect").then_some(Level::PERFECT);
        perfect.or_else(|| Level::new(text.trim().parse().ok()?)).ok_or(UnknownLevel)
    }
}

impl fmt::Display for UnknownLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the levels are 1, 2, 3, 4, 5 and perfect")
    }
}

impl std::error::Error for UnknownLevel {}

struct Habits {
    nodes: u64,
    depth: u8,
    spare_nodes: u64,
    /// The percentage of turns on which moves are misjudged. On the others a plan can make progress.
    lapses: u32,
    /// The largest misjudgement; a capture is 100.
    error: u32,
}

/// A computer player. Its move depends only on its settings and the game so far, and for
/// [`Level::PERFECT`] on what its tables have proven.
#[derive(Clone, Copy)]
pub struct Opponent<'a> {
    level: Level,
    seed: u64,
    nodes: u64,
    deepest: u8,
    tables: Option<&'a dyn Tables>,
    network: Option<&'a Network>,
}

impl<'a> Opponent<'a> {
    /// A player of this level. The seed picks among moves that look equally good.
    pub fn new(level: Level, seed: u64) -> Self {
        Opponent { level, seed, nodes: level.habits().nodes, deepest: DEEPEST, tables: None, network: None }
    }

    /// Gives it tables, if there are any. Only [`Level::PERFECT`] looks at them.
    pub fn with_tables(self, tables: Option<&'a dyn Tables>) -> Self {
        Opponent { tables: tables.filter(|_| self.level == Level::PERFECT), ..self }
    }

    /// Gives it weights in place of the built-in ones, if there are any. Levels 1 to 4 use none.
    #[doc(hidden)]
    pub fn with_network(self, network: Option<&'a Network>) -> Self {
        Opponent { network, ..self }
    }

    /// Replaces the level's budget of positions to look at for each move.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Opponent { nodes, ..self }
    }

    /// Looks no more than this many moves ahead, and at least one.
    pub fn with_depth(self, moves: u8) -> Self {
        Opponent { deepest: moves.max(1), ..self }
    }

    /// The move to play, or `None` if the game is over.
    pub fn choose(&self, state: &State) -> Option<String> {
        self.choose_until(state, &|| false)
    }

    /// As [`choose`](Self::choose), but it gives its best so far as soon as `stop` returns true.
    pub fn choose_until(&self, state: &State, stop: &dyn Fn() -> bool) -> Option<String> {
        self.choose_with(state, stop, Equipment::default())
    }

    /// As [`choose_until`](Self::choose_until), with more to work with. Levels 1 to 4 take no table and no threads.
    #[doc(hidden)]
    pub fn choose_with(
        &self,
        state: &State,
        stop: &dyn Fn() -> bool,
        equipment: Equipment,
    ) -> Option<String> {
        if state.outcome().is_some() {
            return None;
        }
        let Habits { depth, spare_nodes, lapses, error, .. } = self.level.habits();
        let (depth, spare_nodes) =
            (depth.min(self.deepest), if self.deepest < DEEPEST { 0 } else { spare_nodes });
        let mut random = Random::new(self.seed, state.move_count() as u64);
        let noise = if random.below(100) < lapses { error } else { 0 };
        let (nodes, tables) = (self.nodes, suiting(self.tables, state.game()));
        if tables.is_some_and(|tables| is_within_reach(state, tables)) {
            let limits = Limits::nodes(nodes).seed(random.below(u32::MAX).into()).tables(tables).until(stop);
            let limits = limits.network(self.network);
            return analyse(state, limits).moves.into_iter().next().map(|best| best.name);
        }
        let leads = tables.and_then(|tables| tables.prove(state, Wanted::BestMove, nodes, stop));
        if let Some(leads) = leads.filter(|leads| leads.lead.result().is_some() || stop()) {
            return leads
                .ranked(random.below(u32::MAX).into())
                .moves
                .into_iter()
                .next()
                .map(|best| best.name);
        }
        let is_strongest = self.level.uses_weights();
        let network = is_strongest.then(|| Network::for_game(state.game(), self.network)).flatten();
        let equipment =
            if is_strongest { equipment } else { Equipment { table: None, threads: None, ..equipment } };
        let plan = Plan { depth, spare_nodes, noise, score_all: false };
        let root = Root { plan, nodes, reduces: is_strongest, random, tables, network, equipment, stop };
        let mut best = state.run(root.clone()).moves.into_iter().next()?;
        // A search that cuts poor-looking moves short can miss the quickest win.
        if let Some(distance @ 3..) = best.distance().filter(|_| best.score > 0 && network.is_some()) {
            let plan = Plan { depth: depth.min((distance - 1).try_into().unwrap_or(DEEPEST)), ..plan };
            let (nodes, equipment) = (nodes.min(NODES_FOR_A_QUICKER_WIN), Equipment::default());
            let quicker = state
                .run(Root { plan, nodes, reduces: false, equipment, ..root })
                .moves
                .into_iter()
                .next()?;
            best = if quicker.score > best.score { quicker } else { best };
        }
        Some(best.chosen)
    }
}

/// Whether the tables have more than a search would ask them for.
fn is_within_reach(state: &State, tables: &dyn Tables) -> bool {
    let moves = state.run(LookUp(tables));
    moves.values().all(Option::is_some) || moves.values().flatten().any(|known: &Known| !known.begins_stage)
}
