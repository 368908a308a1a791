//! Boards as text. Colour is never the only signal.

mod hunt;
mod sowing;

use guti_core::{Board, State};

/// The current board, as whole lines.
pub fn board(state: &State) -> String {
    let lines = match state.board() {
        Board::Sowing(board) => sowing::draw(state.game(), &board),
        Board::Hunt(board) => hunt::draw(state.game(), &board),
        _ => vec![state.position()],
    };
    lines.iter().map(|line| format!("{}\n", format!("  {line}").trim_end())).collect()
}
