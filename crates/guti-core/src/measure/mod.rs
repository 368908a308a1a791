//! Counts what happens in games, for `guti-study`. No other program should use it: it changes whenever the
//! engines do.

mod divergence;
mod games;
mod hunt;
mod observed;
mod sowing;
mod sowing_slots;
mod wide;

use std::ops::Range;

use observed::Measure;

use crate::engine::Engine;
use crate::game::{AnyEngine, Game, on_engine};
use crate::line::{AnyLine, on_line};
use crate::state::State;

pub use observed::{Counted, Observed};

#[doc(hidden)]
impl Game {
    /// What a study counts besides the usual totals, each with its slot.
    pub fn counted(&self) -> Vec<(usize, Counted)> {
        on_engine!(&self.engine, |engine| engine.counted())
    }
}

#[doc(hidden)]
impl State {
    /// Plays the games of [`play_out`](Self::play_out), and shows each to `see`.
    pub fn observe_play_out(
        &self,
        seed: u64,
        games: Range<u64>,
        move_limit: u32,
        see: &mut dyn FnMut(&Observed),
    ) {
        on_line!(&self.line, |line| match line.engine.bans_repetition() {
            true =>
                games.for_each(|game| see(&line.played_out(seed, game, move_limit).observe(line.moves.len()))),
            false => line.playouts(move_limit).observe(seed, games, see),
        })
    }

    /// Measures the game so far.
    pub fn observe(&self) -> Observed {
        on_line!(&self.line, |line| line.observe(0))
    }

    /// How many of this game's moves go alike from `start`, under its rules, before something differs.
    pub fn first_divergence(&self, start: &State) -> Option<usize> {
        match (&self.line, &start.line) {
            (AnyLine::Sowing(ours), AnyLine::Sowing(theirs)) => {
                ours.first_divergence(&theirs.engine, theirs.now)
            }
            (AnyLine::Hunt(ours), AnyLine::Hunt(theirs)) => ours.first_divergence(&theirs.engine, theirs.now),
            (AnyLine::Wide(ours), AnyLine::Wide(theirs)) => ours.first_divergence(&theirs.engine, theirs.now),
            (AnyLine::Sowing(ours), AnyLine::Wide(theirs)) => {
                ours.widened().first_divergence(&theirs.engine, theirs.now)
            }
            (AnyLine::Wide(ours), AnyLine::Sowing(theirs)) => {
                ours.first_divergence(&theirs.engine.wide, theirs.engine.widen(&theirs.now))
            }
            (AnyLine::Hunt(_), _) | (_, AnyLine::Hunt(_)) => Some(0),
        }
    }
}
