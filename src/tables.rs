//! The user's tables, as the commands that play and analyse use them.

use anyhow::Result;
use guti_core::Game;
use guti_search::Tables;
use guti_solve::{Shelf, Table};

use crate::files;

pub const NO_TABLE: &str = "There is no table for these rules; `guti solve` makes one.";

pub fn shelf() -> Result<Shelf> {
    Ok(Shelf::new(files::tables()?))
}

/// A game's table if it has a sound one. Without it everything still works, by search.
pub struct GameTable {
    table: Option<Table>,
    /// Why it could not be opened.
    refusal: Option<String>,
}

impl GameTable {
    pub fn open(game: &Game) -> GameTable {
        match shelf().map_or(Ok(None), |shelf| shelf.open(game)) {
            Ok(table) => GameTable { table, refusal: None },
            Err(error) => GameTable { table: None, refusal: Some(error.to_string()) },
        }
    }

    pub fn get(&self) -> Option<&dyn Tables> {
        self.table.as_ref().map(|table| table as _)
    }

    /// What has been found wrong with it so far.
    pub fn trouble(&self) -> Option<String> {
        self.refusal.clone().or_else(|| self.table.as_ref()?.trouble())
    }

    /// Where the perfect level falls short of its name, if anywhere.
    pub fn shortfall(&self, game: &Game) -> Option<String> {
        let Some(table) = &self.table else {
            return Some(format!("The perfect level will search as level 5 does. {NO_TABLE}"));
        };
        let reach = (!table.solution().is_whole).then(|| table.solution().reach_in_words(game))?;
        Some(format!("The perfect level knows {reach}. Elsewhere it searches as level 5 does."))
    }
}
