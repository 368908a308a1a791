//! What a caller can lend a search, beyond its budget.

use crate::team::Threads;
use crate::transpositions::Transpositions;

/// With none of these, the result depends only on the position, the budget and the seed.
#[derive(Clone, Copy, Default)]
pub struct Equipment<'a> {
    /// A table to go on with. It must not have been used for other rules, or with other weights.
    pub table: Option<&'a Transpositions>,
    /// With more threads, results vary from run to run.
    pub threads: Option<&'a dyn Threads>,
    /// It is called after each depth, and once more if the best move then changes.
    pub report: Option<&'a dyn Fn(&Progress)>,
}

/// What a search has found so far.
#[derive(Clone, Debug)]
pub struct Progress {
    /// The moves that it has looked ahead.
    pub depth: u32,
    /// For the side to move, where a capture is worth about 100.
    pub score: i32,
    /// For a win or loss that it has seen to its end, the moves that it takes, counting both sides'.
    pub within: Option<u32>,
    /// Positions looked at, by all threads.
    pub nodes: u64,
    /// The best move, and the best play after it.
    pub line: Vec<String>,
}
