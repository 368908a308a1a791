//! The notations, the boards that they fit, and what they call each hole or point.

use crate::base::{Board, Hole, Side};
use crate::document::choices;

/// Each notation gives a column, a row or a hole one digit.
const LONGEST_SIDE: usize = 9;

choices! {
    /// How the people who play a game today write its moves.
    #[non_exhaustive]
    pub enum PlayersNotation {
        /// Holes are numbered from each player's own left, as in Togyzkumalak: `76(10)`. For two rows of up to 9 holes.
        Numbers,
        /// Player 1's holes are capitals and player 2's small letters, each from their own left, as in Oware: `e+2`.
        /// For the same boards.
        Letters,
        /// The hole that is sown and the hole where it ends, as on PlayStrategy: `f1c2`. For the same boards.
        FromTo,
        /// A point is its row from the top and then its column, as in Bagh-chal: `G53`. For a hunt on a full grid of up to
        /// 9 by 9 points.
        Points,
    }
}

/// A board whose holes or points lie in rows and columns, and the notation in use on it.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub(super) notation: PlayersNotation,
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Grid {
    pub fn of(board: &Board) -> Option<Grid> {
        let (notation, width, height) = match board {
            Board::Sowing(board) => {
                let [top, bottom] = &board.rows[..] else { return None };
                let is_plain = |hole: &Hole| !hole.large && hole.directed_moves.is_none();
                let is_of =
                    |row: &[Hole], side| row.iter().all(|hole| hole.owner == Some(side) && is_plain(hole));
                let fits = is_of(bottom, Side::One) && is_of(top, Side::Two) && board.round.is_none();
                fits.then_some((PlayersNotation::Numbers, top.len(), 2))?
            }
            Board::Hunt(board) => {
                let [width, height] = board.points.last()?.at.map(|place| place as usize + 1);
                let is_named =
                    board.points.iter().all(|point| point.file_and_rank().is_some() && !point.takes_stack);
                (is_named && board.points.len() == width * height).then_some((
                    PlayersNotation::Points,
                    width,
                    height,
                ))?
            }
        };
        (width.max(height) <= LONGEST_SIDE).then_some(Grid {
            notation,
            width: width as u32,
            height: height as u32,
        })
    }

    /// The same board in another notation, if that fits it.
    pub fn in_notation(self, notation: PlayersNotation) -> Option<Grid> {
        (self.is_hunt() == (notation == PlayersNotation::Points)).then_some(Grid { notation, ..self })
    }

    pub(super) fn is_hunt(self) -> bool {
        self.notation == PlayersNotation::Points
    }

    /// Guti's name for a site, with both counted from 1.
    pub(super) fn site(self, column: u32, rank: u32) -> String {
        format!("{}{rank}", char::from(b'a' + column as u8 - 1))
    }

    /// The column and the rank of one of Guti's names, if the board has it.
    pub(super) fn place(self, site: &str) -> Option<[u32; 2]> {
        let &[column @ b'a'..=b'z', rank @ b'1'..=b'9'] = site.as_bytes() else { return None };
        let [column, rank] = [column - b'a' + 1, rank - b'0'].map(u32::from);
        (column <= self.width && rank <= self.height).then_some([column, rank])
    }

    /// A hole's number from its owner's left, given its column; or its column, given that number.
    pub(super) fn turned(self, number: u32, owner: Side) -> u32 {
        if owner == Side::One { number } else { self.width + 1 - number }
    }

    pub(super) fn number(self, hole: &str) -> Option<u32> {
        self.place(hole).map(|[column, rank]| self.turned(column, Side::BOTH[rank as usize - 1]))
    }

    /// What the notation calls a hole or a point.
    pub fn label(self, site: &str) -> Option<String> {
        let [column, rank] = self.place(site)?;
        Some(match self.notation {
            PlayersNotation::Numbers => self.number(site)?.to_string(),
            PlayersNotation::Letters => {
                char::from(b"Aa"[rank as usize - 1] + self.number(site)? as u8 - 1).to_string()
            }
            PlayersNotation::FromTo => site.to_owned(),
            PlayersNotation::Points => format!("{}{column}", self.height + 1 - rank),
        })
    }
}
