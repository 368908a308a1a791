//! Proves who wins a game outright, by depth-first proof-number search (df-pn).
//!
//! A [`Prover`] keeps the top of the proof as a tree, and hands its leaves out as jobs. A [`Worker`] does them, on
//! threads or on another machine. Only wins that need no repetition are proven, so no history can make one wrong.

mod check;
mod costs;
mod findings;
mod job;
mod memo;
mod outcomes;
mod prover;
mod search;
mod space;
mod tree;
mod worker;

pub use findings::{Findings, ProvenLine};
pub use prover::Prover;
pub use space::is_won_outright;
pub use worker::Worker;
