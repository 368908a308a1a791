//! Computer opponents and analysis for the games of [`guti_core`].
//!
//! Searches are limited by nodes, so the same position, budget and seed give the same answer on
//! every machine. The crate uses no files, clock or threads: a caller with a deadline passes a
//! stop signal.
//!
//! ```
//! use guti_core::{Game, RuleFile};
//! use guti_search::{Level, Opponent};
//!
//! let mut state = Game::new(RuleFile::built_in("tapata")?.resolve(None, &[])?).start();
//! let opponent = Opponent::new(Level::new(2).unwrap(), 7);
//! while let Some(chosen) = opponent.choose(&state) {
//!     state.play(&chosen)?;
//! }
//! assert!(state.outcome().is_some());
//! # Ok::<(), guti_core::Error>(())
//! ```

mod analysis;
mod equipment;
mod exact;
mod forced;
mod leads;
mod line;
mod mcts;
mod network;
mod opponent;
mod proof;
mod root;
mod score;
mod search;
mod seats;
mod tables;
mod team;
mod transpositions;

pub use analysis::{Analysis, Limits, MoveValue, analyse};
#[doc(hidden)]
pub use forced::forced_wins;
#[doc(hidden)]
pub use leads::{Lead, Leads, MoveLead};
pub use mcts::Mcts;
pub use opponent::{Level, Opponent, UnknownLevel};
pub use proof::Proof;
pub use seats::{FaultyNote, Run, Seat, Seats};
pub use tables::Tables;
#[doc(hidden)]
pub use tables::{Value, Wanted, key_in_tables, state_key};
#[doc(hidden)]
pub use {
    equipment::{Equipment, Progress},
    network::{Appraisal, FaultyWeights, Network, Training},
    team::Threads,
    transpositions::Transpositions,
};
