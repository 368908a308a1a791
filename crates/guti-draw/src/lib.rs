//! Boards as text. Colour is never the only signal.
//!
//! The terminal and Python share it. It is for Guti's own crates, and has no stable interface.

mod canvas;
#[doc(hidden)]
mod colours;
mod hunt;
mod sowing;
mod sowing_legend;

use guti_core::{Board, State};

#[doc(hidden)]
pub use colours::{FAINT, paint, side_style};

/// The columns that a drawing may take, with its indent, on a screen of 80.
const WIDTH: usize = 77;

/// The current board, as whole lines.
#[doc(hidden)]
pub fn board(state: &State) -> String {
    drawn(state, state.board())
}

/// The same, from a board whose sites may have been renamed.
#[doc(hidden)]
pub fn drawn(state: &State, board: Board) -> String {
    let lines = match board {
        Board::Sowing(board) => sowing::draw(state.game(), &board),
        Board::Hunt(board) => hunt::draw(state.game(), &board),
        _ => vec![state.position()],
    };
    lines.iter().map(|line| format!("{}\n", format!("  {line}").trim_end())).collect()
}
