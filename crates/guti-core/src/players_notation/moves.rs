//! Reads and writes moves. A written move may also say what came of it, and that is checked.

use super::grid::{Grid, PlayersNotation};
use crate::base::words::{counters, quoted};
use crate::base::{Error, ErrorKind, Event, Setup, Side};

/// The mark of a claimed hole. Books from Kazakhstan have the Cyrillic letter.
const CLAIM: [char; 4] = ['X', 'x', 'Х', 'х'];
/// By side: *bagh*, which is tiger, and goat.
pub(super) const PIECES: [char; 2] = ['B', 'G'];

/// A move that has been played.
pub struct Played {
    /// In Guti's notation.
    pub name: String,
    pub mover: Side,
    pub events: Vec<Event>,
    pub before: Setup,
    /// The mover's captures before it, after it, and after any final count.
    pub totals: [u32; 3],
}

/// A move as it is written.
pub struct Written {
    grid: Grid,
    /// In Guti's notation.
    pub name: String,
    /// The number of the hole where the last counter falls.
    lands: Option<u32>,
    claims: bool,
    total: Option<u32>,
    captured: Option<u32>,
}

impl Played {
    fn last_hole(&self) -> Option<&str> {
        self.events
            .iter()
            .rev()
            .find_map(|event| if let Event::Drop { hole } = event { Some(&**hole) } else { None })
    }

    fn claims(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Claim { .. }))
    }

    /// What falls into a claimed hole adds to a total too, but is not written as a capture.
    fn captures(&self, grid: Grid) -> bool {
        let is_unclaimed = |[column, rank]: [u32; 2]| {
            self.before.sites[((2 - rank) * grid.width + column - 1) as usize].side.is_none()
        };
        let is_taken = |holes: &[String]| holes.iter().any(|hole| grid.place(hole).is_some_and(is_unclaimed));
        self.events.iter().any(|event| matches!(event, Event::Capture { holes, side, .. } if *side == self.mover && is_taken(holes)))
    }
}

fn refusal(text: &str, problem: String) -> Error {
    Error::new(ErrorKind::Move, format!("{} {problem}", quoted(text))).plainly(format!("{text} {problem}"))
}

/// Digits alone, with no sign.
pub(super) fn whole(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// The moves of a run such as `FfBe+2`, in which the sides take turns. Any other word stays whole.
pub fn split_letters(word: &str) -> Vec<&str> {
    let starts: Vec<usize> =
        word.match_indices(|letter: char| letter.is_ascii_alphabetic()).map(|(start, _)| start).collect();
    let ends = starts.iter().copied().skip(1).chain([word.len()]);
    let moves: Vec<&str> = starts.iter().zip(ends).map(|(&start, end)| &word[start..end]).collect();
    let is_move = |each: &&str| each.len() == 1 || each[1..].strip_prefix('+').and_then(whole).is_some();
    let is_capital = |each: &str| each.as_bytes()[0].is_ascii_uppercase();
    let alternates = moves.windows(2).all(|pair| is_capital(pair[0]) != is_capital(pair[1]));
    if starts.first() == Some(&0) && moves.iter().all(is_move) && alternates { moves } else { vec![word] }
}

impl Grid {
    /// `None` if the text has the form of none of this board's notations. It has no spaces.
    pub fn read_move(self, text: &str, mover: Side) -> Option<Result<Written, Error>> {
        match self.is_hunt() {
            true => self.read_points(text, mover),
            false => (self.read_numbers(text, mover))
                .or_else(|| self.read_letter(text, mover))
                .or_else(|| self.read_from_to(text).map(Ok)),
        }
    }

    fn written(self, name: String) -> Written {
        Written { grid: self, name, lands: None, claims: false, total: None, captured: None }
    }

    fn hole(self, text: &str, number: u32, owner: Side) -> Result<Written, Error> {
        if !(1..=self.width).contains(&number) {
            return Err(refusal(text, format!("names no hole: each player has {}.", self.width)));
        }
        Ok(self.written(self.site(self.turned(number, owner), owner.index() as u32 + 1)))
    }

    fn read_numbers(self, text: &str, mover: Side) -> Option<Result<Written, Error>> {
        let (rest, total) = match text.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
            Some((rest, total)) => (rest, Some(whole(total)?)),
            None => (text, None),
        };
        let (digits, claims) = rest.strip_suffix(CLAIM).map_or((rest, false), |digits| (digits, true));
        let number = whole(digits).filter(|_| digits.len() <= 2)?;
        let (number, lands) =
            if digits.len() == 2 { (number / 10, Some(number % 10)) } else { (number, None) };
        Some(self.hole(text, number, mover).map(|hole| Written { lands, claims, total, ..hole }))
    }

    fn read_letter(self, text: &str, mover: Side) -> Option<Result<Written, Error>> {
        let (letter, captured) = match text.split_once('+') {
            Some((letter, captured)) => (letter, Some(whole(captured)?)),
            None => (text, None),
        };
        // In a game of numbers, a letter alone is more likely half of one of Guti's names.
        let (&[letter], PlayersNotation::Letters) = (letter.as_bytes(), self.notation) else { return None };
        let number = u32::from(
            letter.to_ascii_lowercase().checked_sub(b'a' - 1).filter(|_| letter.is_ascii_alphabetic())?,
        );
        if letter.is_ascii_uppercase() != (mover == Side::One) && number <= self.width {
            let (player, case) = [(1, "capitals"), (2, "small letters")][mover.index()];
            return Some(Err(refusal(
                text,
                format!("is the other player's hole. Player {player} is to move, whose holes are {case}."),
            )));
        }
        Some(self.hole(text, number, mover).map(|hole| Written { captured, ..hole }))
    }

    /// PlayStrategy's own tests do not always have the second hole right, so it is not checked.
    fn read_from_to(self, text: &str) -> Option<Written> {
        let (from, to) = text.split_at_checked(2).filter(|_| text.len() == 4)?;
        let [from, to] = [from, to].map(str::to_ascii_lowercase);
        self.place(&from).and(self.place(&to)).map(|_| self.written(from))
    }

    fn read_points(self, text: &str, mover: Side) -> Option<Result<Written, Error>> {
        let upper = text.to_ascii_uppercase();
        let (piece, rest) = upper.split_at(upper.starts_with(PIECES).into());
        let (digits, is_hop) = rest.strip_prefix('X').map_or((rest, false), |digits| (digits, true));
        if digits.is_empty() || digits.len() % 2 == 1 || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        if piece.starts_with(PIECES[(!mover).index()]) {
            return Some(Err(refusal(
                text,
                format!("is out of turn: {} is to move.", PIECES[mover.index()]),
            )));
        }
        let places: Vec<[u32; 2]> = digits
            .as_bytes()
            .chunks(2)
            .map(|pair| [pair[0], pair[1]].map(|digit| u32::from(digit - b'0')))
            .collect();
        let is_there = |&[row, column]: &[u32; 2]| {
            (1..=self.height).contains(&row) && (1..=self.width).contains(&column)
        };
        if !places.iter().all(is_there) {
            let problem = format!(
                "is off the board. A point is its row, from 1 to {}, and then its column.",
                self.height
            );
            return Some(Err(refusal(text, problem)));
        }
        // Someone who types the points alone leaves out the `x`.
        let is_far = piece.is_empty()
            && places.windows(2).any(|pair| (0..2).any(|axis| pair[0][axis].abs_diff(pair[1][axis]) > 1));
        let points: Vec<String> =
            places.iter().map(|&[row, column]| self.site(column, self.height + 1 - row)).collect();
        Some(Ok(self.written(points.join(if is_hop || is_far { "x" } else { "-" }))))
    }

    /// A move that the notation has no name for, such as `pass` or one from the opponent's row, keeps its own.
    pub fn write_move(self, played: &Played) -> String {
        let Played { name, totals: [before, after, _], .. } = played;
        let Some(labels) = name.split(['-', 'x']).map(|site| self.label(site)).collect::<Option<String>>()
        else {
            return name.clone();
        };
        let is_own = self.place(name).is_some_and(|[_, rank]| rank as usize == played.mover.index() + 1);
        let ends = played.last_hole().and_then(|hole| self.label(hole)).unwrap_or_default();
        match self.notation {
            PlayersNotation::Numbers | PlayersNotation::Letters if !is_own => name.clone(),
            PlayersNotation::Numbers if played.claims() => format!("{labels}{ends}X"),
            PlayersNotation::Numbers if played.captures(self) => format!("{labels}{ends}({after})"),
            PlayersNotation::Numbers | PlayersNotation::FromTo => labels + &ends,
            PlayersNotation::Letters if after > before => format!("{labels}+{}", after - before),
            PlayersNotation::Letters => labels,
            PlayersNotation::Points => {
                format!(
                    "{}{}{labels}",
                    PIECES[played.mover.index()],
                    if name.contains('x') { "x" } else { "" }
                )
            }
        }
    }
}

impl Written {
    /// Whether the move did what its text says. Programs differ on whether a game's last move includes the final count.
    pub fn check(&self, text: &str, played: &Played) -> Result<(), Error> {
        let [before, after, counted] = played.totals;
        let is_wrong = |total: Option<u32>| total.is_some_and(|total| total != after && total != counted);
        let lands = played.last_hole().and_then(|hole| self.grid.number(hole));
        let problem = match lands {
            Some(lands) if self.lands.is_some_and(|written| written != lands) => {
                format!("the last counter falls in hole {lands}")
            }
            _ if self.claims && !played.claims() => "it claims no hole".to_owned(),
            _ if is_wrong(self.total) => format!("the player's total is then {after}"),
            _ if is_wrong(self.captured.map(|captured| before.saturating_add(captured))) => {
                format!("it captures {}", counters(after.saturating_sub(before)))
            }
            _ => return Ok(()),
        };
        Err(refusal(
            text,
            format!("disagrees with the board: {problem}. Check this move and those before it."),
        ))
    }
}
