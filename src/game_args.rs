//! The arguments that choose a game, its answers and its position.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use guti_core::{Game, Record, RuleFile};

use crate::{WrongCall, files};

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
    pub saved_in: Option<PathBuf>,
}

fn question_and_answer(text: &str) -> Result<(String, String), &'static str> {
    let (question, answer) = text.split_once('=').ok_or("write QUESTION=ANSWER, as in repetition=none")?;
    Ok((question.to_owned(), answer.to_owned()))
}

impl GameArgs {
    /// The game as it was typed.
    pub fn name(&self) -> Cow<'_, str> {
        self.game.to_string_lossy()
    }

    pub fn open(&self) -> Result<Opened> {
        self.open_at(None)
    }

    fn open_at(&self, position: Option<&str>) -> Result<Opened> {
        let name = self.name();
        let file = match RuleFile::built_in(&name) {
            Ok(file) => file,
            Err(unknown) if !is_meant_as_path(&self.game) => return Err(unknown.into()),
            Err(_) => {
                let bytes = files::read(&self.game)?;
                if Record::is_record(&bytes) {
                    if self.reading.is_some() || !self.answers.is_empty() || position.is_some() {
                        let problem = "a saved game has its own answers and position. Leave out --reading, --set and --position.";
                        bail!(WrongCall(problem.to_owned()));
                    }
                    return Ok(Opened {
                        record: Record::parse(&name, &bytes)?,
                        saved_in: Some(self.game.clone()),
                    });
                }
                RuleFile::parse(&name, &bytes)?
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
    pub fn open(&self) -> Result<Opened> {
        self.game.open_at(self.position.as_deref())
    }
}

fn is_meant_as_path(game: &Path) -> bool {
    game.is_file() || game.extension().is_some() || game.components().count() > 1
}
