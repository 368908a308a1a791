//! The fast, typed interface for searches and other loops over many positions.
//!
//! A [`Job`] is generic over the [`Engine`], and [`State::run`](crate::State::run) picks the family
//! once, outside the job's loops.
//!
//! ```
//! use guti_core::engine::{Engine, Job};
//! use guti_core::{Game, RuleFile};
//!
//! struct CountMoves;
//!
//! impl Job for CountMoves {
//!     type Output = usize;
//!
//!     fn run<E: Engine>(self, engine: &E, _earlier: &[E::Position], now: &E::Position) -> usize {
//!         let mut moves = Vec::new();
//!         engine.moves(now, &mut moves);
//!         moves.len()
//!     }
//! }
//!
//! let game = Game::new(RuleFile::built_in("baghchal")?.resolve(None, &[])?);
//! assert_eq!(game.start().run(CountMoves), 21);
//! # Ok::<(), guti_core::Error>(())
//! ```

pub(crate) mod bans;
pub(crate) mod family;
mod inputs;
mod interface;
pub(crate) mod perft;
pub(crate) mod playout;
pub(crate) mod position_text;
pub(crate) mod tally;
pub(crate) mod tier;
#[cfg(test)]
pub(crate) mod twin;
pub(crate) mod watcher;

pub use bans::legal_moves;
#[doc(hidden)]
pub use inputs::Inputs;
pub(crate) use interface::Sealed;
pub use interface::{Engine, Job};

pub use crate::base::{Key, Sightings};
#[doc(hidden)]
pub use crate::simd::prefetch;
