//! The arguments that choose a game, its answers and its position.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use guti_core::{Game, Record, RuleFile};
use guti_library::Source;
use guti_local::Machine;

use crate::WrongCall;
use crate::output::warn;

#[derive(Args)]
pub struct GameArgs {
    /// An id from `guti list`, or the path of a rule file or saved game
    #[arg(value_hint = ValueHint::FilePath)]
    game: PathBuf,
    /// Answer the open questions as this reading does [default: evidence]
    #[arg(long, value_name = "NAME")]
    reading: Option<String>,
    /// Answer one question; may be repeated
    #[arg(long = "set", value_name = "QUESTION=ANSWER", value_parser = question_and_answer)]
    answers: Vec<(String, String)>,
}

#[derive(Args)]
pub struct PositionArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Start from this position, written as `guti replay` prints it
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
}

/// A game at its start, at the position asked for, or where it was saved.
pub struct Opened {
    pub record: Record,
    /// The saved game's path, and the bytes that were read from it.
    pub saved_in: Option<(PathBuf, Vec<u8>)>,
}

pub fn question_and_answer(text: &str) -> Result<(String, String), &'static str> {
    let (question, answer) = text.split_once('=').ok_or("write QUESTION=ANSWER, as in repetition=none")?;
    Ok((question.to_owned(), answer.to_owned()))
}

/// What `GAME` names. `has_choices` says whether a reading, an answer or a position was given too.
pub fn source(game: &Path, has_choices: bool) -> Result<Source> {
    let machine = Machine::find();
    let library = machine.library();
    library.iter().filter_map(|library| library.clash(&game.to_string_lossy())).for_each(warn);
    let source = Source::open(game, library)?;
    if has_choices && matches!(source, Source::Saved(..)) {
        let problem =
            "a saved game has its own answers and position. Leave out --reading, --set and --position.";
        bail!(WrongCall(problem.to_owned()));
    }
    Ok(source)
}

impl GameArgs {
    /// The game as it was typed.
    pub fn name(&self) -> Cow<'_, str> {
        self.game.to_string_lossy()
    }

    /// Another game, or this one, with a reading and answers of its own.
    pub fn another(
        &self,
        game: Option<PathBuf>,
        reading: Option<String>,
        answers: Vec<(String, String)>,
    ) -> GameArgs {
        GameArgs { game: game.unwrap_or_else(|| self.game.clone()), reading, answers }
    }

    pub fn open(&self) -> Result<Opened> {
        self.open_at(None)
    }

    fn open_at(&self, position: Option<&str>) -> Result<Opened> {
        let has_choices = self.reading.is_some() || !self.answers.is_empty() || position.is_some();
        let file = match source(&self.game, has_choices)? {
            Source::Rules(file) => file,
            Source::Saved(record, bytes) => {
                return Ok(Opened { record: *record, saved_in: Some((self.game.clone(), bytes)) });
            }
        };
        let answers: Vec<(&str, &str)> =
            self.answers.iter().map(|(question, answer)| (&**question, &**answer)).collect();
        let game = Game::new(file.resolve(self.reading.as_deref(), &answers)?);
        let state = position.map_or_else(|| Ok(game.start()), |position| game.start_from(position))?;
        Ok(Opened { record: Record::new(state), saved_in: None })
    }
}

impl PositionArgs {
    /// The position as it was typed.
    pub fn position(&self) -> Option<&str> {
        self.position.as_deref()
    }

    pub fn open(&self) -> Result<Opened> {
        self.game.open_at(self.position.as_deref())
    }
}

/// A game that `guti list` shows.
pub fn game_by_id(id: &str) -> Result<RuleFile, guti_core::Error> {
    let machine = Machine::find();
    let Some(library) = machine.library() else { return RuleFile::built_in(id) };
    library.clash(id).iter().for_each(warn);
    library.game(id)
}

/// The sound games in the user's folder. `guti list` names the faulty ones.
pub fn own_games() -> Vec<RuleFile> {
    Machine::find().library().into_iter().flat_map(|library| library.own_games()).flatten().collect()
}
