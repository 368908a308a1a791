//! A game compiled from its rules.

use std::sync::Arc;

use crate::base::words::{quoted, suggest};
use crate::base::{Error, ErrorKind, Side};
use crate::engine::family::Family;
use crate::hunt::Hunt;
use crate::players_notation::{Grid, PlayersNotation};
use crate::rule_file::Mechanics;
use crate::rules::Rules;
use crate::simd::Instructions;
use crate::sowing::{Sowing, Wide};

/// Rules compiled into tables, ready to play. Clones share the tables.
#[derive(Clone)]
pub struct Game {
    rules: Arc<Rules>,
    pub(crate) engine: AnyEngine,
    instructions: Instructions,
    /// Its board, if that is one that a players' notation can name.
    pub(crate) grid: Option<Grid>,
}

#[derive(Clone)]
pub(crate) enum AnyEngine {
    Sowing(Arc<Sowing>),
    Wide(Arc<Wide>),
    Hunt(Arc<Hunt>),
}

macro_rules! on_engine {
    ($any:expr, |$engine:ident| $body:expr) => {
        match $any {
            AnyEngine::Sowing($engine) => $body,
            AnyEngine::Wide($engine) => $body,
            AnyEngine::Hunt($engine) => $body,
        }
    };
}
pub(crate) use on_engine;

impl Game {
    /// Compiles the rules for the best instructions that this processor has.
    pub fn new(rules: Rules) -> Game {
        Game::compile(rules, Instructions::best())
    }

    /// Compiles the rules for the portable fallback. It plays exactly as [`Game::new`] does.
    pub fn portable(rules: Rules) -> Game {
        Game::compile(rules, Instructions::Portable)
    }

    fn compile(rules: Rules, instructions: Instructions) -> Game {
        let engine = match rules.mechanics() {
            Mechanics::Sowing(rules) if rules.needs().wide_engine.is_some() => {
                AnyEngine::Wide(Arc::new(Wide::new(rules)))
            }
            Mechanics::Sowing(rules) => AnyEngine::Sowing(Arc::new(Sowing::new(rules, instructions))),
            Mechanics::Hunt(rules) => AnyEngine::Hunt(Arc::new(Hunt::new(rules, instructions))),
        };
        let grid = on_engine!(&engine, |engine| Grid::of(&engine.board(&engine.start())));
        Game { rules: Arc::new(rules), engine, instructions, grid }
    }

    /// The rules that this game plays by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How the game's own players write it, if its rule file says so and that fits the board.
    pub fn players_notation(&self) -> Option<PlayersNotation> {
        self.rules.file().about().notation.filter(|&notation| self.grid_for(notation).is_some())
    }

    /// `engine` is this game's.
    pub(crate) fn read_position<F: Family>(&self, engine: &F, text: &str) -> Result<F::Position, Error> {
        match self.grid.and_then(|grid| grid.read_position(text, &|| engine.setup(&engine.start()))) {
            Some(theirs) => engine.read_position(&engine.write_setup(&theirs?)),
            None => engine.read_position(text),
        }
    }

    pub(crate) fn grid_for(&self, notation: PlayersNotation) -> Option<Grid> {
        self.grid?.in_notation(notation)
    }

    /// The instruction set in use: `avx2`, `neon` or `portable`.
    pub fn instructions(&self) -> &'static str {
        self.instructions.name()
    }

    /// A side in notation: `1` or `2`, `h` or `p`.
    pub fn side_id(&self, side: Side) -> &'static str {
        match self.engine {
            AnyEngine::Sowing(_) | AnyEngine::Wide(_) => crate::sowing::SIDE_IDS[side.index()],
            AnyEngine::Hunt(_) => crate::hunt::SIDE_IDS[side.index()],
        }
    }

    /// A winner in notation: a side, or `draw`.
    pub fn winner_id(&self, winner: Option<Side>) -> &'static str {
        winner.map_or("draw", |side| self.side_id(side))
    }

    /// A side as people call it: `player 1`, `tigers`.
    pub fn side_name(&self, side: Side) -> String {
        match self.rules.mechanics() {
            Mechanics::Sowing(_) => crate::sowing::player(side),
            Mechanics::Hunt(rules) => rules.sides.name(side).to_owned(),
        }
    }

    /// One of a side's pieces, as people call it: `counter`, `tiger`.
    pub fn piece_name(&self, side: Side) -> String {
        match self.rules.mechanics() {
            Mechanics::Sowing(_) => "counter".to_owned(),
            Mechanics::Hunt(rules) => rules.sides.piece(side).to_owned(),
        }
    }

    /// The side with this id or name, in any letter case.
    pub fn side(&self, text: &str) -> Result<Side, Error> {
        let names = Side::BOTH.map(|side| self.side_name(side));
        let stem =
            |name: &str| name.trim().to_lowercase().replace([' ', '-'], "").trim_end_matches('s').to_owned();
        let by_id = |&side: &Side| stem(text) == self.side_id(side);
        let by_name = |&side: &Side| stem(text) == stem(&names[side.index()]);
        Side::BOTH.into_iter().find(by_id).or(Side::BOTH.into_iter().find(by_name)).ok_or_else(|| {
            let choice = Side::BOTH.into_iter().flat_map(|side| [self.side_id(side), &names[side.index()]]);
            Error::new(
                ErrorKind::Name,
                format!("there is no side {}. {}", quoted(text), suggest(text, choice)),
            )
        })
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Game({}, {:?})", self.rules.file().id(), self.rules.answers())
    }
}
