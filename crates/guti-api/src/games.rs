//! Choosing a game and its answers.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use guti_core::{ErrorKind, Game, RuleFile, Rules};
use indexmap::IndexMap;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::Error;

/// A sowing game's tables take a megabyte, and far longer to compile than a move takes to play.
const CACHE_SIZE: usize = 32;

/// A game, and the answers to its open questions.
#[derive(Clone, Default, PartialEq, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RuleChoice)]
pub struct Choice {
    /// The game's id.
    pub game: String,
    /// The text of its rule file, unless it is built in or in the user's games folder.
    pub rule_file: Option<String>,
    /// Answers the questions that `answers` leaves out. The default is `evidence`.
    pub reading: Option<String>,
    /// By question.
    #[serde(default)]
    pub answers: IndexMap<String, String>,
}

/// Two games, or two readings of one.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RulePair {
    pub games: [Choice; 2],
}

pub type Found = Result<RuleFile, guti_core::Error>;
type Finder = Box<dyn Fn(&str) -> Found + Send + Sync>;

/// Where the user's own games come from.
pub struct OwnGames {
    pub find: Finder,
    pub list: Box<dyn Fn() -> Vec<Found> + Send + Sync>,
}

#[derive(Default)]
pub struct Games {
    /// A least-recently-used cache, the latest first.
    cache: Mutex<VecDeque<(Choice, Game)>>,
    pub own: Option<OwnGames>,
}

impl Games {
    pub fn get(&self, choice: &Choice) -> Result<Game, Error> {
        let own = if choice.rule_file.is_none() { self.own_file(&choice.game)? } else { None };
        let Some(file) = own else { return self.compiled(choice) };
        // The file's text is part of the cache key, so an edit is never answered from a stale entry.
        self.compiled(&Choice {
            game: file.id().to_owned(),
            rule_file: Some(file.text().to_owned()),
            ..choice.clone()
        })
    }

    /// The same rules as [`get`](Self::get) plays by, without the cost of compiling them.
    pub fn rules(&self, choice: &Choice) -> Result<Rules, Error> {
        choice.rules(if choice.rule_file.is_none() { self.own_file(&choice.game)? } else { None })
    }

    /// The user's own game of this id, or `None` if the id is left to the built-in games.
    pub fn own_file(&self, id: &str) -> Result<Option<RuleFile>, guti_core::Error> {
        let Some(own) = self.own.as_ref().filter(|_| !RuleFile::is_reserved_id(id)) else { return Ok(None) };
        match (own.find)(id) {
            Err(error) if error.kind() == ErrorKind::Name && RuleFile::is_built_in_id(id) => Ok(None),
            found => found.map(|file| (!file.is_built_in()).then_some(file)),
        }
    }

    /// Whether the user's own game of this id now reads otherwise, or has been broken.
    pub fn is_edited(&self, file: &RuleFile) -> bool {
        match self.own_file(file.id()) {
            Ok(now) => now.is_some_and(|now| now.text() != file.text()),
            Err(error) => error.kind() != ErrorKind::Name,
        }
    }

    fn compiled(&self, choice: &Choice) -> Result<Game, Error> {
        let cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().iter().find(|(key, _)| key == choice).map(|(_, game)| game.clone());
        // Compiled outside the lock, so that one new game holds up no other.
        let game = known.map_or_else(|| choice.rules(None).map(Game::new), Ok)?;
        let mut cache = cache();
        cache.retain(|(key, _)| key != choice);
        cache.push_front((choice.clone(), game.clone()));
        cache.truncate(CACHE_SIZE);
        Ok(game)
    }
}

impl Choice {
    fn rules(&self, own: Option<RuleFile>) -> Result<Rules, Error> {
        let file = match &self.rule_file {
            Some(text) => RuleFile::parse(&format!("{}.toml", self.game), text.as_bytes())?,
            None => own.map_or_else(|| RuleFile::built_in(&self.game), Ok)?,
        };
        let answers: Vec<(&str, &str)> =
            self.answers.iter().map(|(question, answer)| (&**question, &**answer)).collect();
        Ok(file.resolve(self.reading.as_deref(), &answers)?)
    }
}
