//! The words of a call, and whether a change to them would work.

use std::ops::Range;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, CommandFactory};
use guti_core::{Game, State};
use guti_library::Source;
use guti_local::Machine;

use crate::output::plain;

/// The words after `guti`.
#[derive(Clone)]
pub struct Call(pub Vec<String>);

impl Call {
    /// `--option=value` becomes two words.
    pub fn typed() -> Call {
        let parts = |word: String| match word.split_once('=').filter(|_| word.starts_with("--")) {
            Some((option, value)) => vec![option.to_owned(), value.to_owned()],
            None => vec![word],
        };
        Call(
            std::env::args_os()
                .skip(1)
                .map(|word| word.to_string_lossy().into_owned())
                .flat_map(parts)
                .collect(),
        )
    }

    /// The command that the first words name, and how many words that takes.
    pub fn command(&self) -> (Command, usize) {
        let (mut command, mut words) = (crate::Cli::command(), 0);
        while let Some(inner) = self.0.get(words).and_then(|word| command.find_subcommand(word)) {
            (command, words) = (inner.clone(), words + 1);
        }
        (command, words)
    }

    /// The command's option of this name, if it takes a value.
    pub fn option(&self, name: &str) -> Option<Arg> {
        let is_it = |option: &&Arg| option.get_long() == name.strip_prefix("--") && !option.is_positional();
        self.command()
            .0
            .get_arguments()
            .find(is_it)
            .filter(|option| option.get_action().takes_values())
            .cloned()
    }

    /// The words from this one up to the next option.
    pub fn run_from(&self, start: usize) -> Range<usize> {
        let is_option = |word: &&String| word.starts_with("--") || ["-y", "-h"].contains(&word.as_str());
        start..start + self.0.iter().skip(start).take_while(|word| !is_option(word)).count()
    }

    pub fn joined(&self, words: Range<usize>) -> String {
        self.0[words].join(" ")
    }

    pub fn replacing(&self, words: Range<usize>, with: impl IntoIterator<Item = impl Into<String>>) -> Call {
        let mut call = self.clone();
        call.0.splice(words, with.into_iter().map(Into::into));
        call
    }

    fn parse(words: &[String]) -> Result<ArgMatches, clap::Error> {
        let mut matches = crate::Cli::command().no_binary_name(true).try_get_matches_from(words)?;
        while let Some((_, inner)) = matches.remove_subcommand() {
            matches = inner;
        }
        Ok(matches)
    }

    pub fn parses(&self) -> bool {
        Call::parse(&self.0).is_ok()
    }

    /// The first word that the command has no place for, unless it is an option.
    pub fn stray(&self) -> Option<usize> {
        let is_stray = |&word: &usize| {
            Call::parse(&self.0[..=word]).is_err_and(|error| error.kind() == ErrorKind::UnknownArgument)
        };
        (0..self.0.len())
            .find(is_stray)
            .filter(|&word| !self.0[word].starts_with('-') || self.0[word].contains('/'))
    }

    /// The game that it names, under its answers and at its position.
    pub fn state(&self) -> Option<State> {
        let matches = Call::parse(&self.0).ok()?;
        let all = |id: &str| {
            matches.try_get_raw(id).ok().flatten().into_iter().flatten().filter_map(|raw| raw.to_str())
        };
        let file = match open(all("game").next()?)? {
            Source::Rules(file) => file,
            Source::Saved(record, _) | Source::Recorded(record, _) => return Some(record.state),
        };
        let answers: Vec<(&str, &str)> = all("answers").filter_map(|pair| pair.split_once('=')).collect();
        let game = Game::new(file.resolve(all("reading").next(), &answers).ok()?);
        all("position").next().map_or(Some(game.start()), |position| game.start_from(position).ok())
    }

    /// As it is typed in a shell.
    pub fn line(&self) -> String {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_=,.:/".contains(letter);
        let quoted = |word: &String| match plain(word) {
            word if !word.is_empty() && word.chars().all(is_plain) => word,
            word if !word.contains(['"', '$', '`', '\\', '!']) => format!("\"{word}\""),
            word => shlex::try_quote(&word).unwrap_or_default().into_owned(),
        };
        format!("guti {}", self.0.iter().map(quoted).collect::<Vec<_>>().join(" "))
    }
}

/// What a word names as `GAME`. A pipe is not opened, since that could wait for ever.
pub fn open(game: &str) -> Option<Source> {
    let path = Path::new(game);
    let is_pipe = path.exists() && !path.is_file() && !path.is_dir();
    if is_pipe { None } else { Source::open(path, Machine::find().library()).ok() }
}
