//! `guti records`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, ValueHint};
use guti_core::Record;
use guti_core::words::count;
use guti_library::records::{self, Pick, fault_in_words, finder};
use guti_local::Machine;
use guti_records::{Collection, Entry, Format, GameRecord, Reader, decode};
use serde_json::{Value, json};

use crate::WrongCall;
use crate::files::{self, as_record};
use crate::game_args::{RecordArgs, question_and_answer};
use crate::output::{columns, complain, inform, plain, warn};

const HEADING: [&str; 7] = ["No.", "Game", "First player", "Second player", "Date", "Moves", "Result"];
const WIDEST_CELL: usize = 24;

#[derive(Args)]
#[command(after_help = "Examples:\n  guti records club.pgn\n  guti records oware-1.guti --output game.ogn")]
pub struct Records {
    /// A PGN or OGN file, or a saved game
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    which: RecordArgs,
    /// Play the games under this reading [default: that of the records' players]
    #[arg(long, value_name = "NAME")]
    reading: Option<String>,
    /// Answer one question; may be repeated
    #[arg(long = "set", value_name = "QUESTION=ANSWER", value_parser = question_and_answer)]
    answers: Vec<(String, String)>,
    /// Write the games to a new file, or print them if it is `-`
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Write them as togyzkumalak, ogn, playstrategy, baghchal or cutegames [default: as they were read]
    #[arg(long, value_parser = Format::named, conflicts_with = "json")]
    format: Option<Format>,
    /// Print JSON
    #[arg(long, conflicts_with = "output")]
    json: bool,
}

/// What is made of the games, one at a time, so that none need be kept.
enum Output {
    Table(Vec<Vec<String>>),
    Json(Vec<String>),
    Records(PathBuf, Option<Format>, Vec<String>),
}

impl Records {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let mut output = match (self.output.clone().or(self.format.map(|_| "-".into())), self.json) {
            (Some(path), _) if path.symlink_metadata().is_ok() => {
                bail!("{} exists, and is left alone. Choose a new name.", path.display())
            }
            (Some(path), _) => Output::Records(path, self.format, Vec::new()),
            (None, true) => Output::Json(Vec::new()),
            (None, false) => Output::Table(vec![HEADING.map(str::to_owned).into()]),
        };
        let name = self.file.display().to_string();
        let (bytes, has_records) =
            records::read(&self.file).with_context(|| format!("cannot read {name}"))?;
        let pick = self.which.pick(self.reading, self.answers)?;
        let failed = if !has_records && Record::is_record(&bytes) {
            if pick.choice.game.is_some() || pick.choice.reading.is_some() || !pick.choice.answers.is_empty()
            {
                bail!(WrongCall(
                    "a saved game has its own rules. Leave out --game, --reading and --set.".to_owned()
                ));
            }
            let saved = Record::parse(&name, &bytes)?;
            output.add(
                &Entry { number: 1, line: 1, text: "" },
                GameRecord::from_saved(&saved.state, &saved.notes),
            )?;
            None
        } else {
            output.add_all(&bytes, pick).context(name)?
        };
        output.finish(out)?;
        failed.map_or(Ok(()), |failed| Err(anyhow!(failed)))
    }
}

impl Output {
    /// Says how many games could not be opened, if any.
    fn add_all(&mut self, bytes: &[u8], pick: Pick) -> Result<Option<String>> {
        let (text, machine) = (decode(bytes).map_err(|problem| anyhow!(problem))?, Machine::find());
        let Collection { mut entries, doubt } = Collection::of(&text).map_err(|problem| anyhow!(problem))?;
        let games = count(entries.len() as u64, "game", "games");
        if let Some(number) = pick.number {
            entries = vec![
                *entries
                    .get(number - 1)
                    .ok_or_else(|| anyhow!("there is no game {number}: the file has {games}."))?,
            ];
        }
        doubt.iter().for_each(warn);
        let find = finder(machine.library());
        let (mut reader, mut failed) = (Reader::new(pick.choice, &find), 0);
        for entry in &entries {
            match reader.read(entry) {
                Ok(record) => {
                    record
                        .doubts
                        .iter()
                        .for_each(|doubt| warn(format_args!("game {}: {doubt}", entry.number)));
                    self.add(entry, record)?;
                }
                Err(fault) => {
                    let error = fault_in_words(&fault, pick.how_to_name);
                    if let Output::Json(games) = self {
                        games.push(json!({ "number": fault.game, "line": fault.line, "move": fault.played, "error": error }).to_string());
                    }
                    complain(error);
                    failed += 1;
                }
            }
        }
        Ok((failed > 0).then(|| format!("{failed} of the file's {games} could not be opened.")))
    }

    fn add(&mut self, entry: &Entry, record: GameRecord) -> Result<()> {
        match self {
            Output::Table(rows) => rows.push(row(entry, &record)),
            Output::Json(games) => games.push(as_json(entry, &record).to_string()),
            Output::Records(path, format, texts) => texts.push(as_record(record, *format, path)?),
        }
        Ok(())
    }

    fn finish(self, out: &mut dyn Write) -> Result<()> {
        match self {
            Output::Table(rows) if rows.len() == 1 => {}
            Output::Table(rows) => columns(out, &rows, |column| ["No.", "Moves"].contains(&HEADING[column]))?,
            Output::Json(games) => writeln!(out, "[{}]", games.join(",\n"))?,
            Output::Records(_, _, texts) if texts.is_empty() => {}
            Output::Records(path, _, texts) if path == Path::new("-") => write!(out, "{}", texts.join("\n"))?,
            Output::Records(path, _, texts) => {
                files::create(&path, &texts.join("\n"))?;
                inform(format_args!(
                    "Wrote {} to {}.",
                    count(texts.len() as u64, "game", "games"),
                    path.display()
                ));
            }
        }
        Ok(())
    }
}

fn row(entry: &Entry, record: &GameRecord) -> Vec<String> {
    let ([first, second], state) = (record.players(), &record.state);
    let cell = |text: Option<&str>| plain(text.unwrap_or_default()).chars().take(WIDEST_CELL).collect();
    let texts = [Some(state.game().rules().file().id()), first, second, record.tag("Date")].map(cell);
    [entry.number.to_string()]
        .into_iter()
        .chain(texts)
        .chain([state.move_count().to_string(), record.result()])
        .collect()
}

fn as_json(entry: &Entry, record: &GameRecord) -> Value {
    let (state, game) = (&record.state, record.state.game());
    let pairs = |pairs: &[(String, String)]| pairs.iter().cloned().collect::<Value>();
    let comments = record
        .comments
        .iter()
        .map(|each| json!({ "after": each.after, "text": each.text, "variation": each.is_variation }));
    json!({
        "number": entry.number,
        "line": entry.line,
        "format": record.format.id(),
        "game": game.rules().file().id(),
        "answers": pairs(game.rules().answers()),
        "tags": pairs(&record.tags),
        "start": state.first_position(),
        "moves": state.moves(),
        "comments": comments.collect::<Value>(),
        "position": state.position(),
        "result": state.outcome().map(|outcome| json!({ "winner": game.winner_id(outcome.winner), "reason": outcome.reason.id() })),
        "error": null,
    })
}
