//! Solving sowing games: a table of endings, and searches that join a position to it.

mod deepening;
mod endgames;
pub mod numbering;
pub mod race;
pub mod searching;
pub mod strategy;
mod values;

pub use endgames::{Endgames, positions, usual_pieces};
