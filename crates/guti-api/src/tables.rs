//! The tables of solved games and the weights of trained ones, which the caller keeps.

use guti_core::Game;
use guti_search::{Limits, Network, Tables};

/// Opens something of a game's: `None` if it has none, or why it cannot be used.
type Opener<T> = Box<dyn Fn(&Game) -> Result<Option<T>, String> + Send + Sync>;

#[derive(Default)]
pub struct Openers {
    pub tables: Option<Opener<Box<dyn Tables>>>,
    pub network: Option<Opener<Network>>,
}

/// What one request has of its game's table and weights.
pub struct Opened {
    tables: Result<Option<Box<dyn Tables>>, String>,
    network: Result<Option<Network>, String>,
}

impl Openers {
    pub fn open(&self, game: &Game) -> Opened {
        self.open_some(game, true, true)
    }

    pub fn open_some(&self, game: &Game, wants_tables: bool, wants_network: bool) -> Opened {
        Opened {
            tables: self.tables.as_ref().filter(|_| wants_tables).map_or(Ok(None), |open| open(game)),
            network: self.network.as_ref().filter(|_| wants_network).map_or(Ok(None), |open| open(game)),
        }
    }
}

impl Opened {
    pub fn tables(&self) -> Option<&dyn Tables> {
        self.tables.as_ref().ok()?.as_deref()
    }

    pub fn network(&self) -> Option<&Network> {
        self.network.as_ref().ok()?.as_ref()
    }

    pub fn lend<'a>(&'a self, limits: Limits<'a>) -> Limits<'a> {
        limits.tables(self.tables()).network(self.network())
    }

    pub fn trouble(&self) -> Option<String> {
        let unopened = self.tables.as_ref().err().or(self.network.as_ref().err());
        unopened.cloned().or_else(|| self.tables()?.trouble())
    }
}
