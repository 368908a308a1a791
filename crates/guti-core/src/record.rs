//! Saved games.

use std::fmt::Write as _;
use std::ops::ControlFlow::Continue;

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Value;

use crate::base::words::{capitalised, quoted};
use crate::base::{Error, ErrorKind};
use crate::document::{Document, Fault, MAX_FILE_BYTES, Scalar, decode};
use crate::game::Game;
use crate::rule_file::RuleFile;
use crate::state::State;
use crate::transcript::{ReplayError, Transcript};

/// The newest format of saved game that this release reads.
const FORMAT: u32 = 1;
const KIND: &str = "saved-game";
const FETCH_AGAIN: &str = "Download or copy it again.";

/// A game with everything needed to replay or resume it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The game so far.
    pub state: State,
    /// What the program that saved the game wants back (who plays, the seed, the match score), and the owner's own notes.
    pub notes: Vec<(String, String)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Format {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(rename = "kind")]
    _kind: String,
    game: String,
    fingerprint: String,
    start: String,
    moves: Vec<String>,
    resigned: Option<String>,
    agreed: Option<String>,
    /// For the reader only: the moves decide.
    #[serde(rename = "result")]
    _result: Option<String>,
    /// The text of the rule file, unless the game is built in.
    rule_file: Option<String>,
    #[serde(default)]
    answers: IndexMap<String, Scalar>,
    #[serde(default)]
    notes: IndexMap<String, Value>,
}

impl Record {
    /// A record of this game, with no notes.
    pub fn new(state: State) -> Record {
        Record { state, notes: Vec::new() }
    }

    /// Whether a file calls itself a saved game, even a damaged one.
    pub fn is_record(bytes: &[u8]) -> bool {
        let says_so = |line: &str| {
            line.split_once('=').is_some_and(|(key, value)| key.trim() == "kind" && value.contains(KIND))
        };
        decode("", bytes).is_ok_and(|text| text.lines().any(says_so))
    }

    /// Reads a saved game and replays it. It is refused if its rules are not the ones that it was played by.
    pub fn parse(file_name: &str, bytes: &[u8]) -> Result<Record, Error> {
        let text = decode(file_name, bytes)?;
        let damaged =
            |error: Error| error.plainly(format!("this saved game is cut short or damaged. {FETCH_AGAIN}"));
        let document = Document::parse(file_name, &text).map_err(damaged)?;
        document.require_format("saved game", FORMAT)?;
        let saved: Format = document.deserialize(document.root()).map_err(damaged)?;
        let file = match &saved.rule_file {
            Some(text) => Some(RuleFile::parse(&format!("{}.toml", saved.game), text.as_bytes())?),
            None => None,
        };
        let state = saved.replay(file).map_err(|fault| {
            let plain =
                format!("{}. The file may be cut short, or changed by hand. {FETCH_AGAIN}", fault.problem());
            document.report(document.root(), fault).plainly(plain)
        })?;
        // The owner's notes may be dates, lists or anything else that TOML has.
        let as_text = |value: Value| match value {
            Value::String(text) => text,
            Value::Datetime(date) => date.to_string(),
            other => other.to_string(),
        };
        Ok(Record {
            state,
            notes: saved.notes.into_iter().map(|(key, value)| (key, as_text(value))).collect(),
        })
    }

    /// The text of the saved game. It fails only if that would be too large to read again.
    pub fn write(&self) -> Result<String, Error> {
        let (state, game) = (&self.state, self.state.game());
        let (rules, file) = (game.rules(), game.rules().file());
        let quote = |text: &str| Value::from(text).to_string();
        let mut text = format!("format = {FORMAT}\nkind = \"{KIND}\"\n");
        let mut set = |key: &str, value: String| writeln!(text, "{key} = {value}").unwrap_or_default();
        set("game", quote(file.id()));
        set("fingerprint", quote(&rules.fingerprint()));
        set("start", quote(&state.first_position()));
        let moves: Vec<String> = state.moves().iter().map(|played| quote(played)).collect();
        let lines: String = moves.chunks(10).map(|line| format!("  {},\n", line.join(", "))).collect();
        set("moves", format!("[\n{lines}]"));
        if let Some(side) = state.resigned() {
            set("resigned", quote(game.side_id(side)));
        }
        if let Some(agreement) = state.agreed() {
            set("agreed", quote(agreement.id()));
        }
        if let Some(outcome) = state.outcome() {
            set("result", quote(&format!("{} ({})", game.winner_id(outcome.winner), outcome.reason.id())));
        }
        if !file.is_built_in() {
            set("rule-file", quote(file.text()));
        }
        for (heading, pairs) in [("answers", rules.answers()), ("notes", &self.notes)] {
            let table: toml::Table =
                pairs.iter().map(|(key, value)| (key.clone(), value.as_str().into())).collect();
            if !table.is_empty() {
                text += &format!("\n[{heading}]\n{table}");
            }
        }
        if text.len() > MAX_FILE_BYTES {
            let message = "the saved game would be larger than the limit of 1 MB. Shorten the rule file or undo some moves.";
            return Err(Error::new(ErrorKind::File, message));
        }
        Ok(text)
    }
}

impl Format {
    fn replay(&self, own_file: Option<RuleFile>) -> Result<State, Fault> {
        let at = |path: &str, problem: &str| {
            let (path, problem) = (path.to_owned(), problem.to_owned());
            move |error: Error| Fault::new(path, problem, capitalised(&error.to_string()))
        };
        let file = own_file
            .map_or_else(|| RuleFile::built_in(&self.game), Ok)
            .map_err(at("game", "this game is not built in"))?;
        let answers: Vec<(&str, String)> =
            self.answers.iter().map(|(asked, answer)| (asked.as_str(), answer.to_string())).collect();
        let answers: Vec<(&str, &str)> =
            answers.iter().map(|(asked, answer)| (*asked, answer.as_str())).collect();
        let rules =
            file.resolve(None, &answers).map_err(at("answers", "these answers do not fit the game"))?;
        let game = Game::new(rules);
        let transcript = Transcript {
            fingerprint: Some(&self.fingerprint),
            start: Some(&self.start),
            moves: &self.moves,
            resigned: self.resigned.as_deref(),
            agreed: self.agreed.as_deref(),
        };
        transcript.replay(&game, |_| Continue(())).map_err(|error| match error {
            ReplayError::Fingerprint => {
                let fix = format!(
                    "Restore the answers that it was saved with. To use the rules as they now stand, write \"{}\".",
                    game.rules().fingerprint()
                );
                Fault::new("fingerprint", "this game was played by other rules", fix)
            }
            ReplayError::Start(error) => at("start", "the game cannot start here")(error),
            ReplayError::Move(index, error) => {
                let problem = format!("move {}, {}, is illegal", index + 1, quoted(&self.moves[index]));
                at(&format!("moves.{index}"), &problem)(error)
            }
            ReplayError::Resigned(error) => at("resigned", "this is not a side")(error),
            ReplayError::Agreed(error) => at("agreed", "the game cannot have ended so")(error),
            ReplayError::Stopped => unreachable!("this replay never breaks off"),
        })
    }
}
