//! A position laid out for drawing.

use super::outcome::Side;

/// What is on the board, in the shape of the game's family.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Board {
    /// Rows of holes.
    Sowing(SowingBoard),
    /// Points joined by lines.
    Hunt(HuntBoard),
}

/// The board of a sowing game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SowingBoard {
    /// The top row first, each from left to right as player 1 sees it. A ring is one row, and end holes are a row of
    /// their own. [`Hole::at`] says where to draw each hole.
    pub rows: Vec<Vec<Hole>>,
    /// Counters captured or stored, by [`Side::index`].
    pub captured: [u32; 2],
    /// Whether the board has stores. Each comes after its owner's row in the direction of sowing.
    pub stores: bool,
    /// Where the stores are, if it has any.
    pub store_places: Vec<StorePlace>,
    /// Whether holes can be claimed.
    pub claims: bool,
    /// Whether sowing goes clockwise, from every hole that does not say otherwise.
    pub clockwise: bool,
    /// The counters that each side has still to bring on, in a game with a reserve.
    pub reserve: Option<[u32; 2]>,
    /// From 1, in a game of several rounds.
    pub round: Option<u32>,
    /// What the side to move must do, as a sentence, unless that is simply to sow.
    pub prompt: Option<String>,
}

/// One hole of a sowing board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hole {
    /// Its name in notation.
    pub name: String,
    /// Its number along its row, in a game whose rules speak of one.
    pub number: Option<u32>,
    /// How many counters it holds.
    pub counters: u32,
    /// Whose side it is on.
    pub owner: Option<Side>,
    /// Who has claimed it.
    pub claimed: Option<Side>,
    /// Whether it is out of play in this round.
    pub closed: bool,
    /// Whether it is a large hole at the end of the board.
    pub large: bool,
    /// Whether it is a house that still stands.
    pub house: bool,
    /// Whether a turn from it goes clockwise; `None` if the player chooses.
    pub clockwise: Option<bool>,
    /// Its place in the drawing, to the right and upward. Neighbouring holes are 1 apart, and the least of each is 0.
    pub at: [f64; 2],
    /// The name of the hole that comes next each way round, stores aside.
    pub next: ByDirection,
    /// Whether clockwise sowing runs to the right along its row.
    pub clockwise_runs_right: bool,
    /// The move that sows from it each way round, if the player chooses. It need not be legal now.
    pub directed_moves: Option<ByDirection>,
}

/// A name for each way round a sowing board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ByDirection {
    /// Going clockwise.
    pub clockwise: String,
    /// Going anticlockwise.
    pub anticlockwise: String,
}

/// Where a store is drawn. What it holds is its owner's [`captured`](SowingBoard::captured).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StorePlace {
    /// Whose it is.
    pub owner: Side,
    /// Its centre, on the scale of [`Hole::at`].
    pub at: [f64; 2],
}

/// The board of a hunt.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HuntBoard {
    /// Sorted by rank, then file.
    pub points: Vec<Point>,
    /// Each line as indices into `points`.
    pub lines: Vec<Vec<usize>>,
    /// Prey not yet placed.
    pub in_hand: u32,
    /// Prey captured so far.
    pub captured: u32,
    /// The captures with which the hunters win; 0 in a game without captures.
    pub captures_to_win: u32,
    /// Hunters not yet placed.
    pub hunters_in_hand: u32,
    /// Hunters removed for not hopping.
    pub huffed: u32,
    /// The moves that may still be played, in a game with a limit.
    pub moves_left: Option<u32>,
    /// Hunters that the prey have captured.
    pub hunters_captured: u32,
    /// The prey that the hunters must now remove or move aside, before anything else.
    pub to_clear: u32,
    /// How many steps and first hops the hunters on the board have, whoever is to move.
    pub hunter_moves: u32,
    /// The files and ranks of a board of squares. Each point is then the middle of a square, and the lines are not
    /// drawn. If only some squares are points, the board is chequered and a1 is dark.
    pub squares: Option<[u32; 2]>,
}

/// One point of a hunt's board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Point {
    /// Its name in notation.
    pub name: String,
    /// Its place in the drawing, to the right and upward.
    pub at: [f64; 2],
    /// Whose piece stands on it.
    pub piece: Option<Side>,
    /// How many pieces stand on it: more than 1 in a stack.
    pub height: u32,
    /// Whether prey can be stacked on it.
    pub takes_stack: bool,
    /// By [`Side::index`]: whether the hunters win by reaching it, and whether the prey must fill it to win.
    pub goal: [bool; 2],
    /// By [`Side::index`]: whether that side may never enter it.
    pub barred: [bool; 2],
    /// Whether the prey win by driving the hunters to points such as this.
    pub trap: bool,
}

impl Board {
    /// The names of its holes, row by row, or of its points.
    #[doc(hidden)]
    pub fn site_names(&self) -> Vec<&str> {
        match self {
            Board::Sowing(board) => board.rows.iter().flatten().map(|hole| &*hole.name).collect(),
            Board::Hunt(board) => board.points.iter().map(|point| &*point.name).collect(),
        }
    }
}

impl Point {
    /// The two parts of a name such as `c4`, if the point is drawn in that file and rank.
    #[doc(hidden)]
    pub fn file_and_rank(&self) -> Option<[&str; 2]> {
        let (file, rank) = self.name.split_at_checked(1)?;
        let column = f64::from(file.as_bytes()[0]) - f64::from(b'a');
        (column == self.at[0] && rank.parse() == Ok(self.at[1] + 1.0)).then_some([file, rank])
    }
}
