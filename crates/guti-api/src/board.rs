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
    /// The top row first, each from left to right as player 1 sees it. A ring is one row, and end holes are a row of
    /// their own. Draw each hole at its `x` and `y`.
    rows: Vec<Vec<Hole>>,
    /// Counters captured or stored by player 1 and player 2.
    captured: [u32; 2],
    /// Whether each player has a store, which comes after their row in the direction of sowing.
    stores: bool,
    /// The usual way of sowing. Each hole gives its own.
    clockwise: bool,
    /// Whether holes can be claimed. A player's score is then their captures and what their claimed holes hold.
    claims: bool,
    /// Where the stores are, if it has any.
    store_places: Vec<StorePlace>,
    /// The counters that player 1 and player 2 have still to bring on; null in a game without a reserve.
    reserve: Option<[u32; 2]>,
    /// From 1; null unless several rounds are played.
    round: Option<u32>,
    /// What the side to move must do, as a sentence; null if that is simply to sow.
    prompt: Option<String>,
}

/// Where a store is drawn, on the scale of the holes. What it holds is in `captured`.
#[derive(Serialize, ToSchema)]
pub struct StorePlace {
    owner: &'static str,
    x: f64,
    y: f64,
}

#[derive(Serialize, ToSchema)]
pub struct Hole {
    name: String,
    /// Its number along its row, in a game whose rules speak of one.
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
    counters: u32,
    /// Whose side it is on.
    owner: Option<&'static str>,
    /// The side that has claimed it.
    claimed: Option<&'static str>,
    /// Whether it is out of play in this round.
    closed: bool,
    /// Whether it is a large hole at the end of the board.
    large: bool,
    /// Whether it is a house that still stands.
    house: bool,
    /// Whether a turn from it goes clockwise; null if the player chooses.
    clockwise: Option<bool>,
    /// To the right. Neighbouring holes are 1 apart, and the least `x` and `y` are 0.
    x: f64,
    /// Upward.
    y: f64,
    next: Successors,
    /// Whether clockwise sowing runs to the right along its row.
    clockwise_runs_right: bool,
}

/// The hole that comes next each way round, stores aside.
#[derive(Serialize, ToSchema)]
pub struct Successors {
    clockwise: String,
    anticlockwise: String,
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
    /// 0 in a game without captures.
    captures_to_win: u32,
    /// Hunters not yet placed.
    hunters_in_hand: u32,
    /// The hunters that are in hand at the usual start.
    hunters_to_place: u32,
    /// Hunters removed for not hopping.
    huffed: u32,
    /// The moves that may still be played, in a game with a limit.
    moves_left: Option<u32>,
    /// Hunters that the prey have captured.
    hunters_captured: u32,
    /// The prey that the hunters must now remove or move aside, before anything else.
    to_clear: u32,
    /// How many steps and first hops the hunters on the board have, whoever is to move.
    hunter_moves: u32,
    /// The files and ranks of a board of squares; null for a board of lines. Each point is then the middle of a
    /// square, and the lines are not drawn. If only some squares are points, the board is chequered and a1 is dark.
    squares: Option<[u32; 2]>,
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
    /// How many pieces stand on it: more than 1 in a stack.
    height: u32,
    /// Whether it can hold a stack of prey.
    takes_stack: bool,
    /// The sides whose goal it is. The hunters win by reaching any of theirs, and the prey by filling all of theirs.
    goal: Vec<&'static str>,
    /// The sides that may never enter it.
    barred: Vec<&'static str>,
    /// Whether the prey win by driving the hunters to points such as this.
    trap: bool,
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

/// The position laid out for drawing, as JSON.
pub fn board_json(state: &State) -> serde_json::Value {
    crate::to_json(Board::of(state))
}

impl Board {
    pub fn of(state: &State) -> Board {
        let id = |side: Option<Side>| side.map(|side| state.game().side_id(side));
        match state.board() {
            guti_core::Board::Sowing(board) => {
                let hole = |hole: guti_core::Hole| Hole {
                    name: hole.name,
                    number: hole.number,
                    counters: hole.counters,
                    owner: id(hole.owner),
                    claimed: id(hole.claimed),
                    closed: hole.closed,
                    large: hole.large,
                    house: hole.house,
                    clockwise: hole.clockwise,
                    x: hole.at[0],
                    y: hole.at[1],
                    next: Successors {
                        clockwise: hole.next.clockwise,
                        anticlockwise: hole.next.anticlockwise,
                    },
                    clockwise_runs_right: hole.clockwise_runs_right,
                };
                let store = |guti_core::StorePlace { owner, at: [x, y], .. }| StorePlace {
                    owner: state.game().side_id(owner),
                    x,
                    y,
                };
                Board::Sowing(SowingBoard {
                    rows: board.rows.into_iter().map(|row| row.into_iter().map(hole).collect()).collect(),
                    captured: board.captured,
                    stores: board.stores,
                    clockwise: board.clockwise,
                    claims: board.claims,
                    reserve: board.reserve,
                    round: board.round,
                    prompt: board.prompt,
                    store_places: board.store_places.into_iter().map(store).collect(),
                })
            }
            guti_core::Board::Hunt(board) => {
                let sides = |flags: [bool; 2]| {
                    Side::BOTH
                        .into_iter()
                        .filter_map(|side| id(flags[side.index()].then_some(side)))
                        .collect()
                };
                let point = |point: guti_core::Point| Point {
                    name: point.name,
                    x: point.at[0],
                    y: point.at[1],
                    piece: id(point.piece),
                    height: point.height,
                    takes_stack: point.takes_stack,
                    goal: sides(point.goal),
                    barred: sides(point.barred),
                    trap: point.trap,
                };
                Board::Hunt(HuntBoard {
                    points: board.points.into_iter().map(point).collect(),
                    lines: board.lines,
                    in_hand: board.in_hand,
                    captured: board.captured,
                    captures_to_win: board.captures_to_win,
                    hunters_in_hand: board.hunters_in_hand,
                    hunters_to_place: match state.game().start().board() {
                        guti_core::Board::Hunt(start) => start.hunters_in_hand,
                        _ => 0,
                    },
                    huffed: board.huffed,
                    moves_left: board.moves_left,
                    hunters_captured: board.hunters_captured,
                    to_clear: board.to_clear,
                    hunter_moves: board.hunter_moves,
                    squares: board.squares,
                })
            }
            _ => unreachable!("every family has a layout"),
        }
    }
}
