//! Choosing a game and its answers.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use guti_core::{Game, RuleFile};
use indexmap::IndexMap;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::Error;

/// A sowing game's tables take a megabyte, and far longer to compile than a move takes to play.
const KEPT: usize = 32;

/// A game, and the answers to its open questions.
#[derive(Clone, Default, PartialEq, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RuleChoice)]
pub struct Choice {
    /// The game's id.
    pub game: String,
    /// The text of its rule file, unless it is built in.
    pub rule_file: Option<String>,
    /// Answers the questions that `answers` leaves out. The default is `evidence`.
    pub reading: Option<String>,
    /// By question.
    #[serde(default)]
    pub answers: IndexMap<String, String>,
}

/// The games used last, the latest first.
#[derive(Default)]
pub struct Games(Mutex<VecDeque<(Choice, Game)>>);

impl Games {
    pub fn get(&self, choice: &Choice) -> Result<Game, Error> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().iter().find(|(key, _)| key == choice).map(|(_, game)| game.clone());
        // Compiled outside the lock, so that one new game holds up no other.
        let game = known.map_or_else(|| choice.compile(), Ok)?;
        let mut kept = kept();
        kept.retain(|(key, _)| key != choice);
        kept.push_front((choice.clone(), game.clone()));
        kept.truncate(KEPT);
        Ok(game)
    }
}

impl Choice {
    fn compile(&self) -> Result<Game, Error> {
        let file = match &self.rule_file {
            Some(text) => RuleFile::parse(&format!("{}.toml", self.game), text.as_bytes())?,
            None => RuleFile::built_in(&self.game)?,
        };
        let answers: Vec<(&str, &str)> =
            self.answers.iter().map(|(question, answer)| (&**question, &**answer)).collect();
        Ok(Game::new(file.resolve(self.reading.as_deref(), &answers)?))
    }
}
