//! A position laid out for drawing.

use guti_core::{Game, Side, State};
use serde::Serialize;
use utoipa::ToSchema;

/// What is on the board. Later releases may add families.
#[derive(Serialize, ToSchema)]
#[serde(tag = "family", rename_all = "lowercase")]
pub enum Board {
    /// Rows of holes.
    Sowing(SowingBoard),
    /// Points joined by lines.
    Hunt(HuntBoard),
}

#[derive(Serialize, ToSchema)]
pub struct SowingBoard {
    /// The top row first, each from left to right as player 1 sees it.
    rows: Vec<Vec<Hole>>,
    /// Counters captured or stored by player 1 and player 2.
    captured: [u32; 2],
    /// Whether each player has a store, which comes after their row in the direction of sowing.
    stores: bool,
    clockwise: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Hole {
    name: String,
    counters: u32,
    /// The side that may start a turn from it.
    owner: Option<&'static str>,
}

#[derive(Serialize, ToSchema)]
pub struct HuntBoard {
    points: Vec<Point>,
    /// Each line as indices into `points`.
    lines: Vec<Vec<usize>>,
    /// Prey not yet placed.
    in_hand: u32,
    /// Prey captured so far.
    captured: u32,
    captures_to_win: u32,
}

#[derive(Serialize, ToSchema)]
pub struct Point {
    name: String,
    /// To the right.
    x: f64,
    /// Upward.
    y: f64,
    /// The side whose piece stands on it.
    piece: Option<&'static str>,
}

/// One of a game's two sides.
#[derive(Serialize, ToSchema)]
#[schema(as = Side)]
pub struct NamedSide {
    /// In notation: `1` or `2`, `h` or `p`.
    id: &'static str,
    /// Such as `player 1` or `tigers`.
    name: String,
    /// One of its pieces, such as `counter` or `tiger`.
    piece: String,
}

pub fn sides(game: &Game) -> [NamedSide; 2] {
    let named =
        |side| NamedSide { id: game.side_id(side), name: game.side_name(side), piece: game.piece_name(side) };
    Side::BOTH.map(named)
}

impl Board {
    pub fn of(state: &State) -> Board {
        let id = |side: Option<Side>| side.map(|side| state.game().side_id(side));
        match state.board() {
            guti_core::Board::Sowing(board) => {
                let hole = |hole: guti_core::Hole| Hole {
                    name: hole.name,
                    counters: hole.counters,
                    owner: id(hole.owner),
                };
                Board::Sowing(SowingBoard {
                    rows: board.rows.into_iter().map(|row| row.into_iter().map(hole).collect()).collect(),
                    captured: board.captured,
                    stores: board.stores,
                    clockwise: board.clockwise,
                })
            }
            guti_core::Board::Hunt(board) => {
                let point = |point: guti_core::Point| Point {
                    name: point.name,
                    x: point.at[0],
                    y: point.at[1],
                    piece: id(point.piece),
                };
                Board::Hunt(HuntBoard {
                    points: board.points.into_iter().map(point).collect(),
                    lines: board.lines,
                    in_hand: board.in_hand,
                    captured: board.captured,
                    captures_to_win: board.captures_to_win,
                })
            }
            _ => unreachable!("every family has a layout"),
        }
    }
}
