//! Reads and writes positions as Aalina, PlayStrategy and Bagh-chal's programs do.

use super::grid::{Grid, PlayersNotation};
use super::moves::{PIECES, whole};
use crate::base::words::quoted;
use crate::base::{Contents, Error, ErrorKind, Setup, Side};

/// South and North.
const SEATS: [char; 2] = ['S', 'N'];

type Read<T> = Result<T, String>;

fn side(letters: [char; 2], text: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| text.len() == 1 && text.starts_with(letters[side.index()]))
}

fn number(text: &str) -> Read<u32> {
    whole(text).ok_or_else(|| format!("{} is not a usable count", quoted(text)))
}

fn holding(count: u32) -> Contents {
    Contents { count, ..Contents::default() }
}

/// Writes each run of empty sites as its length.
fn with_runs(row: &[Contents], write: impl Fn(&Contents) -> String, between: &str) -> String {
    let is_empty = |site: &Contents| *site == Contents::default();
    let item = |run: &[Contents]| if is_empty(&run[0]) { run.len().to_string() } else { write(&run[0]) };
    row.chunk_by(|one, other| is_empty(one) && is_empty(other)).map(item).collect::<Vec<_>>().join(between)
}

impl Grid {
    /// `None` if the text has the form of none of these. `usual` gives the game's start.
    pub fn read_position(self, text: &str, usual: &dyn Fn() -> Setup) -> Option<Result<Setup, Error>> {
        let upper = text.to_ascii_uppercase();
        let (words, fields): (Vec<&str>, Vec<&str>) =
            (upper.split_whitespace().collect(), upper.split('-').map(str::trim).collect());
        let (notation, read) = match (&words[..], fields.split_last()) {
            (&[rows, mover, moves], _) if self.is_hunt() => {
                let mover = side(PIECES, mover)?;
                (PlayersNotation::Points, self.read_points_position(rows, mover, moves, usual()))
            }
            _ if self.is_hunt() => return None,
            (&[rows, one, two, mover, ref rest @ ..], _) if rows.contains('/') => {
                let mover = side(SEATS, mover)?;
                (PlayersNotation::FromTo, self.read_fen(rows, [one, two], mover, rest, usual()))
            }
            (_, Some((mover, counts @ [_, ..]))) => {
                let mover = side(SEATS, mover)?;
                (PlayersNotation::Letters, self.read_dashes(counts, mover, usual()))
            }
            _ => return None,
        };
        Some(read.map_err(|problem| {
            let example = Grid { notation, ..self }.write_position(&usual(), &usual());
            let message = format!("impossible position: {problem}. In this form the start is \"{example}\".");
            Error::new(ErrorKind::Position, message)
                .plainly(format!("this position is not possible: {problem}."))
        }))
    }

    /// Aalina's: each player's holes from their left, their captures, and the side to move.
    fn read_dashes(self, counts: &[&str], to_move: Side, usual: Setup) -> Read<Setup> {
        let (width, counts) =
            (self.width as usize, counts.iter().map(|count| number(count)).collect::<Read<Vec<u32>>>()?);
        if counts.len() != 2 * width + 2 {
            return Err(format!("it has {} numbers, not {}", counts.len(), 2 * width + 2));
        }
        let sites =
            counts[width..2 * width].iter().rev().chain(&counts[..width]).copied().map(holding).collect();
        Ok(Setup { sites, to_move, off_board: [counts[2 * width], counts[2 * width + 1]], ..usual })
    }

    /// Each of `rows`, from the top, in which `read` gives an item's contents and how many sites have them.
    fn read_rows<'a, I: Iterator<Item = &'a str>>(
        self,
        rows: &'a str,
        items: impl Fn(&'a str) -> I,
        read: impl Fn(&str, usize) -> Read<(Contents, u32)>,
    ) -> Read<Vec<Vec<Contents>>> {
        if rows.split('/').count() != self.height as usize {
            return Err(format!("it needs {} rows with `/` between them", self.height));
        }
        let read_row = |(index, row)| {
            let mut sites = Vec::new();
            for item in items(row).filter(|item| !item.is_empty()).take(self.width as usize + 1) {
                let (contents, times) = read(item, index)?;
                sites.extend(std::iter::repeat_n(contents, times.min(self.width + 1) as usize));
            }
            let is_whole = sites.len() == self.width as usize;
            is_whole
                .then_some(sites)
                .ok_or_else(|| format!("the row {} is not {} long", quoted(row), self.width))
        };
        rows.split('/').enumerate().map(read_row).collect()
    }

    /// PlayStrategy's: `4S` is four counters, a bare number is so many empty holes, and `t` is a claimed one.
    fn read_fen(
        self,
        rows: &str,
        scores: [&str; 2],
        to_move: Side,
        rest: &[&str],
        usual: Setup,
    ) -> Read<Setup> {
        let read = |item: &str, row: usize| match item.strip_suffix('S') {
            Some(count) => Ok((holding(number(count)?), 1)),
            None if item == "T" => Ok((Contents { side: Some(Side::BOTH[row]), ..holding(0) }, 1)),
            None => Ok((holding(0), number(item)?)),
        };
        let (mut sites, off_board) = (
            self.read_rows(rows, |row| row.split(','), read)?.concat(),
            [number(scores[0])?, number(scores[1])?],
        );
        let full_moves = match rest {
            [] => 1,
            [full_moves] => number(full_moves)?,
            [_, more, ..] => return Err(format!("{} has no meaning here", quoted(more))),
        };
        // In a finished game, the leftovers may be both on the board and in the scores.
        let total: u32 = usual.sites.iter().map(|hole| hole.count).chain(usual.off_board).sum();
        if off_board[0].checked_add(off_board[1]) == Some(total) {
            sites.iter_mut().for_each(|hole| hole.count = 0);
        }
        let moves_played =
            Some(full_moves.saturating_sub(1).saturating_mul(2).saturating_add(to_move.index() as u32));
        Ok(Setup { sites, to_move, off_board, moves_played, ..usual })
    }

    /// Bagh-chal's: the rows, the side to move, and how many moves the goats have made.
    fn read_points_position(self, rows: &str, to_move: Side, moves: &str, usual: Setup) -> Read<Setup> {
        let read = |item: &str, _| match side(PIECES, item) {
            Some(side) => Ok((Contents { side: Some(side), ..holding(1) }, 1)),
            None => Ok((holding(0), number(item)?)),
        };
        let sites = self.read_rows(rows, |row| row.split(""), read)?.into_iter().rev().flatten().collect();
        Ok(Setup {
            sites,
            to_move,
            off_board: [0, usual.off_board[1].saturating_sub(number(moves)?)],
            ..usual
        })
    }

    /// `usual` is the game's start.
    pub fn write_position(self, setup: &Setup, usual: &Setup) -> String {
        let (rows, [one, two], mover) =
            (setup.sites.chunks(self.width as usize), setup.off_board, setup.to_move.index());
        match self.notation {
            PlayersNotation::Letters => {
                let (top, bottom) = setup.sites.split_at(self.width as usize);
                let holes: String =
                    bottom.iter().chain(top.iter().rev()).map(|hole| format!("{}-", hole.count)).collect();
                format!("{holes}{one}-{two}-{}", SEATS[mover])
            }
            PlayersNotation::Numbers | PlayersNotation::FromTo => {
                let hole = |hole: &Contents| hole.side.map_or(format!("{}S", hole.count), |_| "t".to_owned());
                let rows: Vec<String> = rows.map(|row| with_runs(row, hole, ",")).collect();
                format!(
                    "{} {one} {two} {} {}",
                    rows.join("/"),
                    SEATS[mover],
                    setup.moves_played.unwrap_or(0) / 2 + 1
                )
            }
            PlayersNotation::Points => {
                let piece = |point: &Contents| point.side.iter().map(|side| PIECES[side.index()]).collect();
                let rows: Vec<String> = rows.rev().map(|row| with_runs(row, piece, "")).collect();
                format!("{} {} {}", rows.join("/"), PIECES[mover], usual.off_board[1].saturating_sub(two))
            }
        }
    }
}
