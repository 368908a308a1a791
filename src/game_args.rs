//! The arguments that choose a game, its answers and its position.

use std::borrow::Cow;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum, ValueHint};
use guti_core::words::count;
use guti_core::{Game, Record, RuleFile};
use guti_library::Source;
use guti_library::records::Pick;
use guti_local::Machine;
use guti_records::{Choice, GameRecord};

use crate::WrongCall;
use crate::names::Names;
use crate::output::warn;

#[derive(Args)]
pub struct GameArgs {
    /// An id from `guti list`, or the path of a rule file, a saved game, or a PGN or OGN file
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

/// Which game of a file of records.
#[derive(Args)]
pub struct RecordArgs {
    /// In a PGN or OGN file: which game, counting from 1
    #[arg(long, value_name = "N")]
    number: Option<NonZero<usize>>,
    /// In a PGN or OGN file that does not say: the id or the rule file of the game that was played
    #[arg(long = "game", value_name = "GAME", value_hint = ValueHint::FilePath)]
    of: Option<PathBuf>,
}

/// For the commands that show a game's moves.
#[derive(Args)]
pub struct PlayedArgs {
    #[command(flatten)]
    start: PositionArgs,
    #[command(flatten)]
    which: RecordArgs,
    /// In a saved game or a record: go back to the position after this many moves, counting both sides'
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    /// How holes and points are named, except in JSON [default: players for a record, and otherwise guti]
    #[arg(long)]
    notation: Option<Notation>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Notation {
    /// As in c1
    Guti,
    /// As the game's players name them today, as in 7 or F
    Players,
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
    let source = pick(
        game,
        Pick { how_to_name: "Open it with `guti play FILE --game ID`, and save it.", ..Pick::default() },
    )?;
    if has_choices && !matches!(source, Source::Rules(_)) {
        bail!(own_choices());
    }
    Ok(source)
}

fn own_choices() -> WrongCall {
    WrongCall(
        "a saved game has its own answers and position. Leave out --reading, --set and --position."
            .to_owned(),
    )
}

fn pick(game: &Path, pick: Pick) -> Result<Source> {
    let machine = Machine::find();
    let library = machine.library();
    library.iter().filter_map(|library| library.clash(&game.to_string_lossy())).for_each(warn);
    let source = Source::open_picking(game, library, pick)?;
    if let Source::Recorded(_, doubts) = &source {
        doubts.iter().for_each(warn);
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
        self.open_at(None, None)
    }

    fn open_at(&self, position: Option<&str>, which: Option<&RecordArgs>) -> Result<Opened> {
        let has_choices = self.reading.is_some() || !self.answers.is_empty() || position.is_some();
        let source = match which {
            Some(which) => pick(&self.game, which.pick(self.reading.clone(), self.answers.clone())?)?,
            None => source(&self.game, has_choices)?,
        };
        let file = match source {
            Source::Recorded(..) if position.is_some() => {
                bail!(WrongCall("a record has its own position. Leave out --position.".to_owned()))
            }
            Source::Recorded(record, _) => return Ok(Opened { record: *record, saved_in: None }),
            _ if which.is_some_and(|which| which.number.is_some() || which.of.is_some()) => {
                bail!(WrongCall("--number and --game are for a PGN or OGN file. Leave them out.".to_owned()))
            }
            Source::Saved(..) if has_choices => bail!(own_choices()),
            Source::Saved(record, bytes) => {
                return Ok(Opened { record: *record, saved_in: Some((self.game.clone(), bytes)) });
            }
            Source::Rules(file) => file,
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
        self.game.open_at(self.position.as_deref(), None)
    }
}

impl RecordArgs {
    pub fn pick(&self, reading: Option<String>, answers: Vec<(String, String)>) -> Result<Pick> {
        let file = |game: &PathBuf| match source(game, false)? {
            Source::Rules(file) => Ok(file),
            _ => bail!(WrongCall("--game takes a game's id or its rule file.".to_owned())),
        };
        Ok(Pick {
            number: self.number.map(NonZero::get),
            choice: Choice { game: self.of.as_ref().map(file).transpose()?, reading, answers },
            how_to_name: "Name it with --game ID.",
            how_to_choose: "Choose another with --number N; `guti records FILE` lists them.",
        })
    }
}

impl PlayedArgs {
    /// With the names to show it in. Another program's record is shown in its players' notation.
    pub fn open(&self) -> Result<(Opened, Names)> {
        let mut opened = self.start.game.open_at(self.start.position(), Some(&self.which))?;
        let state = &mut opened.record.state;
        if let Some(after) = self.after {
            let moves = state.move_count();
            if after > moves {
                bail!(WrongCall(format!(
                    "this game has {}. Give --after {moves} at most.",
                    count(moves as u64, "move", "moves")
                )));
            }
            state.resume();
            (after..moves).for_each(|_| _ = state.undo());
            // What is played from here must not replace the whole game.
            opened.saved_in = None;
        }
        let (game, is_record) = (state.game(), GameRecord::is_in(&opened.record.notes));
        if self.notation == Some(Notation::Players) && game.players_notation().is_none() {
            let name = game.rules().file().name();
            bail!(WrongCall(format!("Guti knows of no players' notation for {name}. Leave out --notation.")));
        }
        let names =
            Names::new(game, self.notation.map_or(is_record, |notation| notation == Notation::Players));
        Ok((opened, names))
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
