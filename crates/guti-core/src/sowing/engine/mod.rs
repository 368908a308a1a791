//! The compact engine: one round on two rows, played from tables. `legal` finds the moves, and `turn` has the one loop that plays them.

mod claims;
mod compiled;
mod evaluate;
mod in_flight;
mod key;
mod lap;
pub mod legal;
mod passing;
mod scoring;
mod tables;
mod turn;
mod widening;

pub use compiled::Sowing;
