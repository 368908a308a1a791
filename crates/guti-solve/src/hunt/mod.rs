//! Solving hunts.

mod block_moves;
mod board;
mod counts;
mod fast;
mod hunter_bits;
mod hunter_index;
mod layout;
mod planes;
mod positions;
mod prey_bitmap;
mod prey_bits;
mod prey_index;
mod symmetry;

pub use counts::Tally;
pub use fast::{Fast, fast_methods};
pub use positions::positions;
pub use symmetry::of_rules as symmetries;
