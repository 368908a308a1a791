//! Works out which game a record is of, and by which rules it was played.

use guti_core::{Error, ErrorKind, Game, RuleFile};

use crate::collection::Entry;
use crate::format::{Format, Ruling, find, id_of_variant};
use crate::record::{ANSWERS, Fault, GameRecord};
use crate::replay::Parts;

/// A compiled game takes up to a megabyte, and a file may name any number.
const GAMES_KEPT: usize = 16;

/// What the reader's user says of the game, in place of what a record implies.
#[derive(Clone, Default)]
pub struct Choice {
    pub game: Option<RuleFile>,
    pub reading: Option<String>,
    pub answers: Vec<(String, String)>,
}

type Finder<'a> = &'a dyn Fn(&str) -> Result<RuleFile, Error>;
/// A game's id, a reading, and answers.
type Asked = (String, Option<String>, Vec<(String, String)>);

/// Reads the games of one file.
pub struct Reader<'a> {
    choice: Choice,
    find: Finder<'a>,
    files: Vec<(String, Option<RuleFile>)>,
    games: Vec<(Asked, Result<Game, Error>)>,
    /// A game with no moves is taken to be of the same kind as the one before it.
    last: Option<(Format, RuleFile)>,
}

impl Default for Reader<'_> {
    fn default() -> Self {
        Reader::new(Choice::default(), &RuleFile::built_in)
    }
}

/// The value under a key, which is made if it is not among the latest few.
fn cached<K: PartialEq, V: Clone>(cache: &mut Vec<(K, V)>, key: K, make: impl FnOnce(&K) -> V) -> V {
    if let Some((_, value)) = cache.iter().find(|(each, _)| *each == key) {
        return value.clone();
    }
    let value = make(&key);
    cache.insert(0, (key, value.clone()));
    cache.truncate(GAMES_KEPT);
    value
}

impl<'a> Reader<'a> {
    /// `find` gives a game by its id.
    pub fn new(choice: Choice, find: Finder<'a>) -> Reader<'a> {
        Reader { choice, find, files: Vec::new(), games: Vec::new(), last: None }
    }

    pub fn read(&mut self, entry: &Entry) -> Result<GameRecord, Fault> {
        let parts = Parts::of(entry)?;
        let named =
            self.choice.game.clone().or_else(|| self.file(id_of_variant(find(&parts.tags, "Variant")?)));
        let (format, files) = match (parts.format(), named, self.last.clone()) {
            (format, Some(file), _) => (format, vec![file]),
            (None, None, Some((format, file))) if !parts.has_moves() => (Some(format), vec![file]),
            (format, None, _) => (
                format,
                format
                    .iter()
                    .flat_map(|format| format.games())
                    .filter_map(|&id| self.file(id.to_owned()))
                    .collect(),
            ),
        };
        let unnamed = |problem: &str| Fault { needs_game: true, ..parts.fault(entry.line, problem) };
        let (mut found, mut faults) = (None::<GameRecord>, Vec::new());
        for file in files {
            match self.play(&parts, &file, format, entry.line) {
                Ok(_) if found.is_some() => {
                    return Err(unnamed("the record fits more than one game, and does not say which it is."));
                }
                Ok(record) => found = Some(record),
                Err(fault) => faults.push(fault),
            }
            // Where the last counter falls, which these records give, tells the games apart.
            if found.is_some() && format == Some(Format::Togyzkumalak) {
                break;
            }
        }
        // The game that goes furthest is the likeliest, and of equals the first.
        let fault =
            faults.into_iter().rev().max_by_key(|fault| (fault.line, fault.played.unwrap_or(usize::MAX)));
        let record = found
            .ok_or_else(|| fault.unwrap_or_else(|| unnamed("the record does not say which game it is.")))?;
        self.last = Some((record.format, record.state.game().rules().file().clone()));
        Ok(record)
    }

    fn file(&mut self, id: String) -> Option<RuleFile> {
        cached(&mut self.files, id, |id| (self.find)(id).ok())
    }

    fn game(
        &mut self,
        file: &RuleFile,
        reading: Option<String>,
        answers: Vec<(String, String)>,
    ) -> Result<Game, Error> {
        cached(&mut self.games, (file.id().to_owned(), reading, answers), |(_, reading, answers)| {
            let answers: Vec<(&str, &str)> =
                answers.iter().map(|(question, answer)| (&**question, &**answer)).collect();
            file.resolve(reading.as_deref(), &answers).map(Game::new)
        })
    }

    /// Under a format's ruling, as changed by the record's tag and then by the user.
    fn game_under(
        &mut self,
        parts: &Parts,
        file: &RuleFile,
        (reading, answers): Ruling,
    ) -> Result<Game, Error> {
        let mut answers: Vec<(String, String)> =
            answers.iter().map(|&(asked, answer)| (asked.to_owned(), answer.to_owned())).collect();
        for pair in find(&parts.tags, ANSWERS)
            .filter(|_| self.choice.reading.is_none())
            .unwrap_or_default()
            .split_whitespace()
        {
            let faulty = || {
                Error::new(
                    ErrorKind::File,
                    format!("the tag {ANSWERS} is damaged. Write each as QUESTION=ANSWER."),
                )
            };
            let (asked, answer) = pair.split_once('=').ok_or_else(faulty)?;
            answers.push((asked.to_owned(), answer.to_owned()));
        }
        answers.retain(|(asked, _)| self.choice.answers.iter().all(|(chosen, _)| chosen != asked));
        answers.extend_from_slice(&self.choice.answers);
        self.game(file, self.choice.reading.clone().or(reading), answers)
    }

    fn play(
        &mut self,
        parts: &Parts,
        file: &RuleFile,
        format: Option<Format>,
        line: usize,
    ) -> Result<GameRecord, Fault> {
        let usual = || self.game(file, None, Vec::new()).map(|game| Format::usual_for(&game));
        let format = format.map_or_else(usual, Ok).map_err(|error| parts.fault(line, error))?;
        let mut rulings = format.rulings(file, parts.is_suite).into_iter();
        let are_rules_given = self.choice.reading.is_some()
            || !self.choice.answers.is_empty()
            || find(&parts.tags, ANSWERS).is_some();
        let mut play = |ruling| {
            let game = self.game_under(parts, file, ruling).map_err(|error| parts.fault(line, error))?;
            parts.play(&game, Some(format).filter(|format| format.fits(&game)).unwrap_or(Format::Cutegames))
        };
        let mut fault = match play(rulings.next().unwrap_or_default()) {
            Err(fault) if !are_rules_given => fault,
            first => return first,
        };
        for ruling in rulings {
            match play(ruling) {
                Ok(mut record) => {
                    record.doubts.insert(0, other_rules(&fault, &record));
                    return Ok(record);
                }
                Err(later) if later.played > fault.played && fault.played.is_some() => fault = later,
                Err(_) => {}
            }
        }
        Err(fault)
    }
}

fn other_rules(fault: &Fault, record: &GameRecord) -> String {
    let rules = record.state.game().rules();
    let changed = rules
        .answers()
        .iter()
        .zip(rules.file().questions())
        .filter(|(given, asked)| given.1 != asked.default);
    let answers: Vec<String> = changed.map(|((asked, answer), _)| format!("{asked}={answer}")).collect();
    let under = rules
        .reading_title()
        .map_or_else(|| answers.join(" and "), |title| format!("the reading \"{title}\""));
    let part = fault.played.map_or("its result".to_owned(), |played| format!("move {played}"));
    format!("{part} is against the usual rules of such records, so it is opened under {under}.")
}
