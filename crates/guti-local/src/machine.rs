//! Where this machine keeps tables, unfinished studies and the user's games.

use std::path::PathBuf;

use guti_core::{Error, Game};
use guti_library::{Home, Library};
use guti_search::Network;
use guti_solve::Shelf;

use crate::table::GameTable;
use crate::weights::OwnWeights;

/// The user's folders. Without a home folder there are none, and play, search and studies still work.
pub struct Machine(Result<Folders, Error>);

struct Folders {
    shelf: Shelf,
    weights: PathBuf,
    studies: PathBuf,
    library: Library,
}

impl Machine {
    /// The folders in `$GUTI_HOME`, or else in the platform's data folder.
    pub fn find() -> Machine {
        match Home::find() {
            Ok(home) => Machine::with_folders(home.tables(), home.studies(), home.library()),
            Err(error) => Machine(Err(error)),
        }
    }

    pub fn with_folders(tables: PathBuf, studies: PathBuf, library: Library) -> Machine {
        Machine(Ok(Folders { weights: tables.join("weights"), shelf: Shelf::new(tables), studies, library }))
    }

    /// The folder of tables, or why there is none.
    pub fn shelf(&self) -> Result<&Shelf, Error> {
        self.0.as_ref().map(|folders| &folders.shelf).map_err(Error::clone)
    }

    /// `None` if there are no games but those built in.
    pub fn library(&self) -> Option<&Library> {
        self.0.as_ref().ok().map(|folders| &folders.library)
    }

    pub(crate) fn studies(&self) -> Option<PathBuf> {
        self.0.as_ref().ok().map(|folders| folders.studies.clone())
    }

    /// Where the user's own weights for a game are kept.
    pub fn weights(&self, game: &Game) -> Result<OwnWeights, Error> {
        self.0.as_ref().map(|folders| OwnWeights::new(&folders.weights, game)).map_err(Error::clone)
    }

    /// The user's own weights, `None` if there are none, or why they cannot be used.
    pub fn network(&self, game: &Game) -> Result<Option<Network>, String> {
        self.weights(game).map_or(Ok(None), |weights| weights.read(game))
    }

    /// Looks on the disk at every call, so that a table made or removed meanwhile is noticed.
    pub fn table(&self, game: &Game) -> GameTable {
        self.shelf().map_or(GameTable::Missing, |shelf| GameTable::open(shelf, game))
    }
}
