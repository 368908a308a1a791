//! Plays a hunt on bitboards. `moves` finds and makes moves, and `random` draws one without listing them.
//! `rare` does both for the turns in which a rarer mechanism has a say.

mod chains;
mod compiled;
mod endings;
mod evaluate;
mod inputs;
pub mod moves;
mod random;
mod rare;
mod tables;

pub use compiled::Hunt;
