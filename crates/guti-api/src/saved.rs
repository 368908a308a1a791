//! A game in progress, as it travels between the caller and the engine.

use std::ops::ControlFlow::{Break, Continue};

use guti_core::{Record, ReplayError, RuleFile, State, Transcript};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::{Choice, Games};
use crate::index::compiled;
use crate::session::Session;
use crate::{Error, Stop};

const MOST_MOVES: usize = 10_000;

/// A game in progress. Its keys mean what they do in a saved game's file.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    /// The game's id.
    game: String,
    /// The text of its rule file, unless it is built in. A request may leave it out for a game in the user's folder.
    rule_file: Option<String>,
    /// Answers the questions that `answers` leaves out. The default is `evidence`.
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<String>,
    /// By question.
    #[serde(default)]
    answers: IndexMap<String, String>,
    /// If it is given, the game is refused unless its rules have this fingerprint.
    fingerprint: Option<String>,
    /// The first position, unless it is the usual one.
    start: Option<String>,
    /// Up to 10,000 moves, in notation.
    #[serde(default)]
    moves: Vec<String>,
    /// The side that resigned after the last move.
    resigned: Option<String>,
    /// How the players agreed to end the game after the last move: `draw` or `count`.
    #[serde(skip_serializing_if = "Option::is_none")]
    agreed: Option<String>,
    /// Who plays, the seed and the match score, as in `{"side-1": "person", "side-2": "level 3"}`.
    #[serde(default)]
    notes: IndexMap<String, String>,
}

/// A saved game as a file that `guti play` resumes.
#[derive(Serialize, ToSchema)]
pub struct SavedFile {
    /// A name for it.
    pub name: String,
    /// Its contents.
    pub text: String,
}

impl SavedGame {
    pub fn open(self, games: &Games, stop: Stop<'_>) -> Result<Session, Error> {
        self.open_watching(games, stop, |_| {})
    }

    /// Replays the game, and shows `watch` the position before each move.
    pub fn open_watching(
        self,
        games: &Games,
        stop: Stop<'_>,
        mut watch: impl FnMut(&State),
    ) -> Result<Session, Error> {
        require_room(self.moves.len())?;
        let SavedGame { game, rule_file, reading, answers, .. } = self;
        let game = games.get(&Choice { game, rule_file, reading, answers })?;
        let transcript = Transcript {
            fingerprint: self.fingerprint.as_deref(),
            start: self.start.as_deref(),
            moves: &self.moves,
            resigned: self.resigned.as_deref(),
            agreed: self.agreed.as_deref(),
        };
        let replayed = transcript.replay(&game, |state| {
            watch(state);
            if stop() { Break(()) } else { Continue(()) }
        });
        let state = replayed.map_err(in_words)?;
        let mut record = Record::new(state);
        record.notes = self.notes.into_iter().collect();
        resume(record)
    }

    pub fn of(session: &Session) -> SavedGame {
        let (state, game, rules) = (&session.state, session.game(), session.game().rules());
        SavedGame {
            game: rules.file().id().to_owned(),
            rule_file: (!rules.file().is_built_in()).then(|| rules.file().text().to_owned()),
            reading: None,
            answers: rules.answers().iter().cloned().collect(),
            fingerprint: Some(rules.fingerprint()),
            start: Some(state.first_position()).filter(|first| *first != game.start().first_position()),
            moves: state.moves(),
            resigned: state.resigned().map(|side| game.side_id(side).to_owned()),
            agreed: state.agreed().map(|agreement| agreement.id().to_owned()),
            notes: session.record().notes.into_iter().collect(),
        }
    }
}

impl SavedFile {
    pub fn of(session: &Session) -> Result<SavedFile, Error> {
        let name = format!("{}.guti", session.game().rules().file().id());
        Ok(SavedFile { name, text: session.record().write()? })
    }
}

fn in_words(error: ReplayError) -> Error {
    Error::new(match error {
        ReplayError::Fingerprint => {
            "this game was played by other rules than its answers give. Use the whole of its link, or start a new game."
                .to_owned()
        }
        ReplayError::Start(error) | ReplayError::Resigned(error) | ReplayError::Agreed(error) => return error.into(),
        ReplayError::Move(index, error) => format!("move {} is illegal: {error}", index + 1),
        ReplayError::Stopped => "this game takes too long to replay. Open it with `guti play`.".to_owned(),
    })
}

pub fn require_room(moves: usize) -> Result<(), Error> {
    if moves > MOST_MOVES {
        let problem = "a game may have 10,000 moves at most here. Save it, and go on with `guti play`.";
        return Err(Error::new(problem.to_owned()));
    }
    Ok(())
}

pub fn read_file(bytes: &[u8]) -> Result<SavedGame, Error> {
    if bytes.len() <= guti_core::MAX_FILE_BYTES && !Record::is_record(bytes) {
        return Err(Error::new("this is not a saved game. Choose a .guti file that Guti wrote.".to_owned()));
    }
    let record = Record::parse("saved game", bytes)?;
    require_room(record.state.move_count())?;
    Ok(SavedGame::of(&resume(record)?))
}

/// A user's rule file, as a new game of it.
pub fn read_rule_file(bytes: &[u8]) -> Result<SavedGame, Error> {
    if Record::is_record(bytes) {
        return read_file(bytes);
    }
    // The id is made from its name, with a prefix so that it is never taken for a built-in game.
    let file = RuleFile::parse("own.toml", bytes)?;
    let words = guti_core::fold::words(file.name());
    let name: Vec<&str> =
        words.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let id: String = ["own"].into_iter().chain(name).collect::<Vec<_>>().join("-").chars().take(40).collect();
    let file = RuleFile::parse(&format!("{id}.toml"), bytes)?;
    Ok(SavedGame::of(&resume(Record::new(compiled(&file)?.start()))?))
}

pub fn resume(record: Record) -> Result<Session, Error> {
    Session::from_record(record, 0)
        .map_err(|error| Error::new(format!("the game's notes are damaged: {error}")))
}

pub fn next_game(mut session: Session) -> Result<SavedGame, Error> {
    match session.next_game() {
        true => Ok(SavedGame::of(&session)),
        false => Err(Error::new("this game is still going. Finish it, or resign.".to_owned())),
    }
}
