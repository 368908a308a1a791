//! Scores, which are for the side to move.
//!
//! Beyond [`PROVEN`] they are forced wins or losses, nearer ones further out. [`TABLE_WIN`] is a forced win of unknown
//! length. Every guess stays inside both.

pub const WIN: i32 = 30_000;
pub const PROVEN: i32 = 29_000;
pub const TABLE_WIN: i32 = 25_000;
pub const INFINITY: i32 = 31_000;

/// The score of the same win or loss, `plies` further away.
pub fn further(score: i32, plies: i32) -> i32 {
    if score.abs() >= PROVEN { score - score.signum() * plies } else { score }
}
