//! Guti on this machine: opening a table, running a solve and running a study, in the user's data folder.
//!
//! The terminal, the server and Python all go through it, so that they behave alike. It is for Guti's own
//! crates, and has no stable interface.

#[doc(hidden)]
mod machine;
#[doc(hidden)]
mod solve;
#[doc(hidden)]
mod study;
#[doc(hidden)]
mod table;
#[doc(hidden)]
mod threads;
#[doc(hidden)]
mod weights;

#[doc(hidden)]
pub use {
    machine::Machine, solve::Solve, study::LocalStudy, table::GameTable, threads::SearchThreads,
    weights::OwnWeights,
};
