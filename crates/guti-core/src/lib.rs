//! Sourced rule files and fast engines for traditional board games.
//!
//! A [`RuleFile`] holds a game's rules, their sources and its open questions. Answering the questions
//! gives validated [`Rules`], which compile into a [`Game`]. A [`State`] is one game in progress.
//!
//! ```
//! use guti_core::{Game, RuleFile};
//!
//! let file = RuleFile::built_in("kanji-guti")?;
//! let rules = file.resolve(Some("das-gupta"), &[("centre", "lift")])?;
//! let mut state = Game::new(rules).start();
//!
//! assert_eq!(state.legal_moves(), ["a1", "b1", "c1", "a2", "b2", "c2"]);
//! assert_eq!(state.play("d1").unwrap_err().rule(), Some("owners"));
//! state.play("c1")?;
//! assert_eq!(state.moves(), ["c1"]);
//! # Ok::<(), guti_core::Error>(())
//! ```
//!
//! The crate uses no files, clock or threads.

// Each module imports only from those in the groups above it.
mod base;

mod document;
mod simd;

pub mod engine;
mod mechanism;
mod players_notation;

mod hunt;
mod sowing;

mod rule_file;

mod rules;

mod game;
mod line;

mod state;

mod example;

#[doc(hidden)]
mod transcript;

#[doc(hidden)]
pub mod batch;
#[doc(hidden)]
pub mod measure;
#[doc(hidden)]
pub mod notation;
mod record;
#[doc(hidden)]
pub mod solver_view;

#[cfg(test)]
mod laws;

pub use base::{
    Agreement, Board, ByDirection, Error, ErrorKind, Event, Hole, HuntBoard, Outcome, Point, Random, Reason,
    Remark, Side, SowingBoard, StorePlace,
};
#[doc(hidden)]
pub use base::{fold, words};
pub use document::MAX_FILE_BYTES;
#[doc(hidden)]
pub use document::Text;
pub use engine::tally::Tally;
pub use game::Game;
#[doc(hidden)]
pub use mechanism::{Goal, Primer, Scale, Shown, Topic, Trait};
pub use players_notation::PlayersNotation;
pub use record::Record;
pub use rule_file::{
    About, Answer, Basis, BasisKind, Example, Link, NumberAnswers, Question, Reading, RuleFile, Source,
    SourceKind,
};
pub use rules::{Rules, Statement};
pub use state::State;
#[doc(hidden)]
pub use transcript::{ReplayError, Transcript};

#[doc(hidden)]
pub use document::decode;
