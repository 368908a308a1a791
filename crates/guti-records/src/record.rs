//! A game that has been read, or the reason why it could not be.

use std::fmt;

use guti_core::{Side, State};

use crate::format::{Format, find};
use crate::result::first_side;

/// The tag by which a record that Guti writes says that its rules are not the usual ones for its format.
pub const ANSWERS: &str = "Answers";
/// The value of `Termination` for a game that was stopped and counted.
pub const COUNTED: &str = "count by agreement";

/// A game with all that its record says about it.
#[derive(Clone, Debug)]
pub struct GameRecord {
    pub state: State,
    pub format: Format,
    pub tags: Vec<(String, String)>,
    /// In the order of the moves.
    pub comments: Vec<Comment>,
    /// What had to be assumed in order to read it.
    pub doubts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comment {
    /// How many moves come before it.
    pub after: usize,
    /// On one line.
    pub text: String,
    /// Whether it gives other moves that might have been played. They are kept as text.
    pub is_variation: bool,
}

/// Why a game cannot be opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The game's number in its file.
    pub game: usize,
    pub line: usize,
    /// The move's number, counting both sides'.
    pub played: Option<usize>,
    /// The cause and the fix.
    pub problem: String,
    /// Whether the record does not say which game it is. The caller adds how to name it.
    pub needs_game: bool,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let played = self.played.map_or(String::new(), |played| format!(", move {played}"));
        write!(formatter, "game {}{played}, line {}: {}", self.game, self.line, self.problem)
    }
}

impl std::error::Error for Fault {}

impl Comment {
    pub fn new(after: usize, text: &str, is_variation: bool) -> Comment {
        Comment { after, text: text.split_whitespace().collect::<Vec<_>>().join(" "), is_variation }
    }

    /// As a reader is shown it.
    pub fn in_words(&self) -> String {
        if self.is_variation { format!("({})", self.text) } else { self.text.clone() }
    }
}

impl GameRecord {
    /// A record with no tags, in the format of the game's own players.
    pub fn new(state: State) -> GameRecord {
        GameRecord {
            format: Format::usual_for(state.game()),
            state,
            tags: Vec::new(),
            comments: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// A tag's value, unless it says that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        find(&self.tags, name).filter(|value| value.contains(|letter: char| !"?.-* ".contains(letter)))
    }

    /// Who played a side, if the record says.
    pub fn player(&self, side: Side) -> Option<&str> {
        let seat = usize::from(side != first_side(&self.state));
        Format::ALL.iter().find_map(|format| self.tag(format.seats()[seat]))
    }

    /// The players, the one who opens the game first.
    pub fn players(&self) -> [Option<&str>; 2] {
        [first_side(&self.state), !first_side(&self.state)].map(|side| self.player(side))
    }

    /// What a reader must know about a record that gives a winner without playing to the end.
    pub fn caveat(&self) -> Option<&'static str> {
        let words = "The record stops before the end. Guti shows that as a resignation, but it may have been a loss on time.";
        self.state.resigned().and(self.tag("Result")).map(|_| words)
    }
}
