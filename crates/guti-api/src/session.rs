//! A game being played: undo, hints and the next game of a match, the same in every front end.

use guti_core::notation::is_forced;
use guti_core::{Game, Record, State};
use guti_search::{FaultyNote, Limits, Seat, Seats, Tables, analyse};

use crate::{Stop, advice};

/// The positions that a hint or an analysis may search. They share a budget, so they agree on the best move.
pub const ANALYSIS_NODES: u64 = 1_000_000;

/// A game and who is playing it.
#[derive(Clone)]
pub struct Session {
    pub state: State,
    pub seats: Seats,
    /// The saved game's notes other than the seats, which are the owner's.
    pub(crate) notes: Vec<(String, String)>,
}

/// A good move.
pub struct Hint {
    /// In notation.
    pub name: String,
    /// What is good about it, and the result with best play if that is proven.
    pub why: String,
}

impl Session {
    /// Resumes a saved game. `seed` is the computer's, unless the game's notes give one.
    pub fn from_record(record: Record, seed: u64) -> Result<Session, FaultyNote> {
        let seats = Seats::from_notes(&record, seed)?;
        let notes = beside(&seats.record(&record.state), &record.notes);
        Ok(Session { seats, state: record.state, notes })
    }

    /// What is saved: the game, with the seats and then the owner's notes.
    pub fn record(&self) -> Record {
        let mut record = self.seats.record(&self.state);
        record.notes.extend(beside(&record, &self.notes));
        record
    }

    pub fn game(&self) -> &Game {
        self.state.game()
    }

    pub fn has_person(&self) -> bool {
        self.seats.players.contains(&Seat::Person)
    }

    /// Takes back a resignation or an agreement, or else goes back to the last position in which a person had a choice.
    /// Returns false, and changes nothing, if there is none.
    pub fn undo(&mut self) -> bool {
        self.state_after_undo().map(|earlier| self.state = earlier).is_some()
    }

    pub(crate) fn state_after_undo(&self) -> Option<State> {
        let mut earlier = self.state.clone();
        if earlier.resume() {
            return Some(earlier);
        }
        while self.has_person() && earlier.move_count() > 0 {
            let was_chosen = earlier.last_move().is_some_and(|name| !is_forced(&name));
            earlier.undo();
            if was_chosen && self.seats.computer(earlier.to_move()).is_none() {
                return Some(earlier);
            }
        }
        None
    }

    /// Those of a hint, or of the value of every move.
    #[doc(hidden)]
    pub fn limits<'a>(&self, stop: Stop<'a>) -> Limits<'a> {
        Limits::nodes(ANALYSIS_NODES).seed(self.seats.seed).until(stop)
    }

    /// `None` once the game is over.
    pub fn hint(&self, tables: Option<&dyn Tables>, stop: Stop<'_>) -> Option<Hint> {
        self.hint_within(self.limits(stop).tables(tables))
    }

    /// As [`hint`](Self::hint).
    #[doc(hidden)]
    pub fn hint_within(&self, limits: Limits<'_>) -> Option<Hint> {
        let analysis = analyse(&self.state, limits.best_move_only());
        // A win at once needs no more said.
        let proof = analysis.proof.filter(|proof| proof.within != Some(1));
        let proven = proof.map(|proof| format!(" With best play it is {}.", proof.in_words(self.game())));
        let why = advice::why(&self.state, &analysis)? + &proven.unwrap_or_default();
        Some(Hint { name: analysis.moves.into_iter().next()?.name, why })
    }

    /// Starts the game that follows a finished one. In a match the players change sides, and the owner's notes stay.
    /// Returns false, and changes nothing, while the game is still going.
    pub fn next_game(&mut self) -> bool {
        let is_over = self.state.outcome().is_some();
        if is_over {
            if self.seats.run.is_none() || self.seats.match_is_won(&self.state) {
                self.notes.clear();
            }
            self.seats.next_game(&self.state);
            self.state = self.game().start();
        }
        is_over
    }
}

/// The notes whose keys the record does not have.
fn beside(record: &Record, notes: &[(String, String)]) -> Vec<(String, String)> {
    notes.iter().filter(|(key, _)| record.notes.iter().all(|(taken, _)| taken != key)).cloned().collect()
}

impl Hint {
    /// Such as "Try c1. It captures 4 counters." `emphasise` styles the move's name.
    pub fn in_words(&self, emphasise: impl FnOnce(&str) -> String) -> String {
        format!("Try {}. {}", emphasise(&self.name), self.why)
    }
}
