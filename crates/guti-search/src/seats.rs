//! Who plays which side, how a match stands, and how both are kept in a saved game.

use std::fmt;

use guti_core::{Game, Record, Side, State};

use crate::{Level, Opponent};

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seat {
    /// Someone at the board.
    Person,
    /// The computer.
    Computer(Level),
}

impl Seat {
    /// The opponent of someone who has not chosen one.
    pub const USUAL: Seat = Seat::Computer(Level::new(3).expect("3 is a level"));
}

/// The players of a game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Seats {
    /// By [`Side::index`].
    pub players: [Seat; 2],
    /// The computer's seed.
    pub seed: u64,
    /// The computer's budget for each move, in place of its level's.
    pub nodes: Option<u64>,
    /// The match as it stood before this game, if one is being played.
    pub run: Option<Run>,
}

/// The score of a match.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Run {
    /// How many games have been finished.
    pub games_played: u32,
    /// Who has won the latest games, by their side in the current game.
    pub leader: Option<Side>,
    /// The leader's wins in a row.
    pub wins: u32,
}

/// A note of a saved game that cannot be understood. Its text names the note and the fix.
#[derive(Clone, Debug)]
pub struct FaultyNote(String);

impl fmt::Display for FaultyNote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for FaultyNote {}

impl Run {
    fn after(self, winner: Option<Side>) -> Run {
        let earlier = if winner == self.leader { self.wins } else { 0 };
        let wins = if winner.is_some() { earlier.saturating_add(1) } else { 0 };
        Run { games_played: self.games_played.saturating_add(1), leader: winner, wins }
    }
}

impl Seats {
    /// The computer that plays this side, if one does.
    pub fn computer<'a>(&self, side: Side) -> Option<Opponent<'a>> {
        let Seat::Computer(level) = self.players[side.index()] else { return None };
        let opponent = Opponent::new(level, self.seed);
        Some(self.nodes.map_or(opponent, |nodes| opponent.with_nodes(nodes)))
    }

    /// Who has this side: "you", "computer, level 3". In a match the sides change hands, so two of a
    /// kind are told apart as A and B.
    pub fn holder(&self, side: Side) -> Option<String> {
        let letter = self.run.map(|run| ["A", "B"][(side.index() + run.games_played as usize) % 2]);
        match (self.players[side.index()], self.players[(!side).index()], letter) {
            (Seat::Person, Seat::Person, letter) => letter.map(|letter| format!("person {letter}")),
            (Seat::Person, ..) => Some("you".to_owned()),
            (Seat::Computer(level), Seat::Computer(_), Some(letter)) => {
                Some(format!("computer {letter}, {}", titled(level)))
            }
            (Seat::Computer(level), ..) => Some(format!("computer, {}", titled(level))),
        }
    }

    /// Whether either side is played by [`Level::PERFECT`], and so needs tables.
    pub fn has_perfect(&self) -> bool {
        self.players.contains(&Seat::Computer(Level::PERFECT))
    }

    /// The match's score, with this game counted if it is over.
    pub fn run_after(&self, state: &State) -> Option<Run> {
        self.run.map(|run| state.outcome().map_or(run, |outcome| run.after(outcome.winner)))
    }

    /// Whether this game has decided a match.
    pub fn match_is_won(&self, state: &State) -> bool {
        let score = self.run_after(state).zip(state.game().rules().match_length());
        state.outcome().is_some() && score.is_some_and(|(run, needed)| run.wins >= needed)
    }

    /// Moves on from a finished game. In a match the players change sides, so that they take turns to
    /// start, and a match that is won gives way to a new one.
    pub fn next_game(&mut self, finished: &State) {
        self.seed = self.seed.wrapping_add(1);
        if let Some(run) = self.run_after(finished) {
            let going_on = Run { leader: run.leader.map(|side| !side), ..run };
            self.run = Some(if self.match_is_won(finished) { Run::default() } else { going_on });
            self.players.swap(0, 1);
        }
    }

    /// A record of the game, with these seats in its notes.
    pub fn record(&self, state: &State) -> Record {
        let (game, mut record) = (state.game(), Record::new(state.clone()));
        let mut note = |key: &str, value: String| record.notes.push((key.to_owned(), value));
        for side in Side::BOTH {
            match self.players[side.index()] {
                Seat::Person => note(&seat_key(game, side), "person".to_owned()),
                Seat::Computer(level) => note(&seat_key(game, side), format!("level {level}")),
            }
        }
        note("seed", self.seed.to_string());
        self.nodes.into_iter().for_each(|nodes| note("nodes", nodes.to_string()));
        if let Some(run) = self.run {
            note("match-games", run.games_played.to_string());
            note("match-wins", run.wins.to_string());
            run.leader.into_iter().for_each(|side| note("match-leader", game.side_id(side).to_owned()));
        }
        record
    }

    /// What a record's notes say. Where they are silent, a person is to move against the computer, with this seed.
    pub fn from_notes(record: &Record, seed: u64) -> Result<Seats, FaultyNote> {
        let game = record.state.game();
        let seat = |side: Side| {
            let read = |text: &str| match text.strip_prefix("level") {
                Some(level) => level.parse().ok().map(Seat::Computer),
                None => (text == "person").then_some(Seat::Person),
            };
            let silent = if side == record.state.to_move() { Seat::Person } else { Seat::USUAL };
            let wanted = r#""person", "level 1" to "level 5", or "level perfect""#;
            Ok(note(record, &seat_key(game, side), wanted, read)?.unwrap_or(silent))
        };
        let number = |key: &str| note(record, key, "a whole number", |text| text.parse::<u64>().ok());
        let count = |key: &str| note(record, key, "a whole number", |text| text.parse::<u32>().ok());
        let (leader, wins) =
            (note(record, "match-leader", "a side", |text| game.side(text).ok())?, count("match-wins")?);
        let games_played = count("match-games")?.filter(|_| game.rules().match_length().is_some());
        Ok(Seats {
            players: [seat(Side::One)?, seat(Side::Two)?],
            seed: number("seed")?.unwrap_or(seed),
            nodes: number("nodes")?,
            run: games_played.map(|games_played| Run { games_played, leader, wins: wins.unwrap_or(0) }),
        })
    }
}

fn titled(level: Level) -> String {
    if level == Level::PERFECT { level.to_string() } else { format!("level {level}") }
}

fn seat_key(game: &Game, side: Side) -> String {
    format!("side-{}", game.side_id(side))
}

fn note<T>(
    record: &Record,
    key: &str,
    wanted: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, FaultyNote> {
    let found = record.notes.iter().find(|(name, _)| name == key);
    found
        .map(|(_, text)| {
            read(text)
                .ok_or_else(|| FaultyNote(format!("`{key}` must be {wanted}. Correct it or remove it.")))
        })
        .transpose()
}
