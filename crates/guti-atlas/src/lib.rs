//! Guti's games side by side: how alike their rules are, and what a game's relatives say of its doubts.
//!
//! It is for Guti's own crates, and has no stable interface. Its results serialise as the JSON that the command
//! line, the server and Python give. It uses no files, clock or threads.

#[doc(hidden)]
pub mod advice;
#[doc(hidden)]
pub mod compare;
mod distance;
#[doc(hidden)]
mod profile;
#[doc(hidden)]
pub mod relatives;
#[doc(hidden)]
pub mod score;
#[doc(hidden)]
pub mod sheet;
#[doc(hidden)]
pub mod tree;
mod votes;

#[doc(hidden)]
pub use profile::{Atlas, Cited, Profile};
