//! The result that a record declares.

use guti_core::{Board, Side, State};

const DASHES: [char; 3] = ['-', '–', '—'];
const HALVES: [&str; 4] = ["1/2", "½", "0.5", "0,5"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Declared {
    Open,
    Draw,
    /// Whether it is for the side that opens the game.
    Win(bool),
    /// The captures of each, as OGN gives them.
    Score([u32; 2]),
}

/// The side that a record calls White or South.
pub fn first_side(state: &State) -> Side {
    state.game().start().to_move()
}

pub fn score(state: &State) -> Option<[u32; 2]> {
    if let Board::Sowing(board) = state.board() { Some(board.captured) } else { None }
}

/// The points at the start of the text, or `None` for a half, and what follows them.
fn points(text: &str) -> Option<(Option<u32>, &str)> {
    if let Some(rest) = HALVES.iter().find_map(|half| text.strip_prefix(half)) {
        return Some((None, rest));
    }
    let (digits, rest) = text.split_at(text.bytes().take(3).take_while(u8::is_ascii_digit).count());
    Some((Some(digits.parse().ok()?), rest))
}

impl Declared {
    /// The result with which the text begins, and the text after it.
    pub fn read(text: &str) -> Option<(Declared, &str)> {
        if let Some(rest) = text.strip_prefix('*') {
            return Some((Declared::Open, rest));
        }
        let (one, rest) = points(text)?;
        let rest = rest.strip_prefix(' ').unwrap_or(rest).strip_prefix(DASHES)?;
        let (two, rest) = points(rest.strip_prefix(' ').unwrap_or(rest))?;
        let declared = match (one, two) {
            (None, None) => Declared::Draw,
            (Some(1), Some(0)) => Declared::Win(true),
            (Some(0), Some(1)) => Declared::Win(false),
            _ => Declared::Score([one?, two?]),
        };
        (!rest.starts_with(|next: char| next.is_alphanumeric() || DASHES.contains(&next)))
            .then_some((declared, rest))
    }

    /// A tag's value. `None` if it is no result.
    pub fn of_tag(value: &str) -> Option<Declared> {
        match value.trim() {
            "" | "?" => Some(Declared::Open),
            value => Declared::read(value).filter(|(_, rest)| rest.is_empty()).map(|(declared, _)| declared),
        }
    }

    pub fn of(state: &State) -> Declared {
        let won = |winner| Declared::Win(winner == first_side(state));
        state.outcome().map_or(Declared::Open, |outcome| outcome.winner.map_or(Declared::Draw, won))
    }

    pub fn without_score(self) -> Declared {
        match self {
            Declared::Score([one, two]) if one == two => Declared::Draw,
            Declared::Score([one, two]) => Declared::Win(one > two),
            other => other,
        }
    }

    pub fn is_true_of(self, state: &State) -> bool {
        let has_score = if let Declared::Score(given) = self { score(state) == Some(given) } else { true };
        has_score && self.without_score() == Declared::of(state)
    }

    pub fn text(self) -> String {
        match self {
            Declared::Open => "*".to_owned(),
            Declared::Draw => "1/2-1/2".to_owned(),
            Declared::Win(is_first) => if is_first { "1-0" } else { "0-1" }.to_owned(),
            Declared::Score([one, two]) => format!("{one}-{two}"),
        }
    }
}
