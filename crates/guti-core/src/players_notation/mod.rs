//! How the people who play a game today write its moves and positions.

mod grid;
mod moves;
mod positions;

pub use grid::{Grid, PlayersNotation};
pub use moves::{Played, split_letters};
