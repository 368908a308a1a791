//! Other programs' records.

use guti_core::{State, Transcript};
use guti_library::records::{fault_in_words, finder};
use guti_local::Machine;
use guti_records::{Choice, Collection, Comment, Format, GameRecord, Reader, decode};
use pyo3::prelude::*;

use crate::errors::wrong;
use crate::game::{Answers, Game};

/// A game and its record, but for its rules. A dict in Python.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Parts {
    format: Option<String>,
    start: String,
    moves: Vec<String>,
    /// The winner and the reason.
    result: Option<(String, String)>,
    /// `draw` or `count`.
    agreed: Option<String>,
    tags: Answers,
    /// The moves before each, its text, and whether it is a variation.
    comments: Vec<(usize, String, bool)>,
}

/// Its number, its line, the place of its rules among the games, and its parts.
type Read = (usize, usize, usize, Parts);

fn parts(GameRecord { state, format, tags, comments, .. }: GameRecord) -> Parts {
    Parts {
        format: Some(format.id().to_owned()),
        start: state.first_position(),
        moves: state.moves(),
        result: state.outcome().map(|outcome| {
            (state.game().winner_id(outcome.winner).to_owned(), outcome.reason.id().to_owned())
        }),
        agreed: state.agreed().map(|agreement| agreement.id().to_owned()),
        tags,
        comments: comments
            .into_iter()
            .map(|comment| (comment.after, comment.text, comment.is_variation))
            .collect(),
    }
}

/// The games' rules, the games that open, why the others do not, and what had to be assumed.
type Opened = (Vec<Game>, Vec<Read>, Vec<String>, Vec<String>);

#[pyfunction]
pub fn read_records(
    py: Python<'_>,
    bytes: &[u8],
    game: Option<&Game>,
    reading: Option<String>,
    answers: Answers,
) -> PyResult<Opened> {
    let choice = Choice { game: game.map(|game| game.game.rules().file().clone()), reading, answers };
    py.detach(|| {
        let (text, machine) = (decode(bytes).map_err(wrong)?, Machine::find());
        let (Collection { entries, doubt }, find) =
            (Collection::of(&text).map_err(wrong)?, finder(machine.library()));
        let (mut reader, mut games, mut found) = (Reader::new(choice, &find), Vec::<Game>::new(), Vec::new());
        let (mut faults, mut doubts) = (Vec::new(), Vec::from_iter(doubt));
        for entry in entries {
            if entry.number % 100 == 0 {
                Python::attach(|py| py.check_signals())?;
            }
            let record = match reader.read(&entry) {
                Ok(record) => record,
                Err(fault) => {
                    faults.push(fault_in_words(&fault, "Name it with `game=`."));
                    continue;
                }
            };
            let (game, rules) = (record.state.game(), record.state.game().rules());
            let is_same = |known: &Game| {
                known.game.rules().file().id() == rules.file().id()
                    && known.game.rules().answers() == rules.answers()
            };
            let place = games.iter().position(is_same).unwrap_or_else(|| {
                games.push(Game::new(game.clone()));
                games.len() - 1
            });
            doubts.extend(record.doubts.iter().map(|doubt| format!("game {}: {doubt}", entry.number)));
            found.push((entry.number, entry.line, place, parts(record)));
        }
        Ok((games, found, faults, doubts))
    })
}

fn replayed(game: &guti_core::Game, parts: &Parts) -> PyResult<State> {
    let winner = parts
        .result
        .as_ref()
        .filter(|(_, reason)| reason == "resignation")
        .map(|(winner, _)| game.side(winner));
    let resigned = winner.transpose().map_err(wrong)?.map(|winner| game.side_id(!winner));
    let transcript = Transcript {
        fingerprint: None,
        start: Some(&parts.start),
        moves: &parts.moves,
        resigned,
        agreed: parts.agreed.as_deref(),
    };
    let state = transcript.replay(game, |_| std::ops::ControlFlow::Continue(()));
    state
        .map_err(|_| wrong("this record's moves or result do not fit its game. Make a new one from a state."))
}

/// `format` takes the place of the record's own.
#[pyfunction]
pub fn write_record(game: &Game, parts: Parts, format: Option<&str>) -> PyResult<String> {
    let mut record = GameRecord::new(replayed(&game.game, &parts)?);
    record.format = parts.format.map_or(Ok(record.format), |id| Format::named(&id)).map_err(wrong)?;
    record.tags = parts.tags;
    record.comments = parts
        .comments
        .iter()
        .map(|(after, text, is_variation)| Comment::new(*after, text, *is_variation))
        .collect();
    record.comments.sort_by_key(|comment| comment.after);
    if record.comments.last().is_some_and(|last| last.after > parts.moves.len()) {
        return Err(wrong(format!(
            "a comment comes after the last move. Its `after` may be {} at most.",
            parts.moves.len()
        )));
    }
    let format = format.map_or(Ok(record.format), Format::named);
    Ok(format.and_then(|format| record.in_format(format)).map_err(wrong)?.write())
}
