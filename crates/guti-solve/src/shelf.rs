//! The folder that holds a user's tables, each under its rules' fingerprint.

use std::path::PathBuf;

use guti_core::Game;
use guti_search::Network;

use crate::error::{Error, ErrorKind, Result};
use crate::options::state_at;
use crate::provers::Provers;
use crate::store::{About, Folder};
use crate::{Options, Plan, Prover, Solution, Table, Watcher};

/// A folder of tables.
#[derive(Clone, Debug)]
pub struct Shelf {
    path: PathBuf,
    provers: Provers,
}

/// One table on a [`Shelf`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// The fingerprint of its rules.
    pub fingerprint: String,
    /// The id of the game that it was made for, unless that cannot be read.
    pub game: Option<String>,
    /// The answers that it was made with.
    pub answers: Vec<(String, String)>,
    /// Its size on the disk.
    pub bytes: u64,
    /// What it holds, or why it cannot be used. Only a quick test is made.
    pub solution: Result<Solution>,
}

fn is_fingerprint(text: &str) -> bool {
    text.len() == 16 && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
}

fn finished(folder: &Folder, about: &About) -> Result<Solution> {
    folder.check_sizes(about)?;
    let problem = "this game's table is unfinished. Solve the game again to go on with it.";
    about.solution.clone().ok_or_else(|| Error::new(ErrorKind::Unfinished, problem))
}

fn only_proofs() -> Error {
    Error::new(ErrorKind::Unfinished, "there is no table to play from, but only the work of `guti prove`.")
}

impl Shelf {
    /// The shelf in this folder, which is created when first needed.
    pub fn new(path: PathBuf) -> Shelf {
        Shelf { path, provers: Provers::default() }
    }

    fn folder(&self, fingerprint: String) -> Folder {
        Folder { path: self.path.join(&fingerprint), fingerprint }
    }

    /// Plans a solve, or refuses one that will not fit. Nothing is written yet.
    pub fn plan(&self, game: &Game, options: &Options) -> Result<Plan> {
        Plan::new(game, self.folder(game.rules().fingerprint()), options)
    }

    /// Opens the proof of the start, or of the position in `options`. Without a network it uses the built-in one, or
    /// else trains its own.
    #[doc(hidden)]
    pub fn prover(
        &self,
        game: &Game,
        options: &Options,
        network: Option<&Network>,
        watcher: &dyn Watcher,
    ) -> Result<Prover> {
        let folder = self.folder(game.rules().fingerprint());
        let state =
            options.position.as_ref().map_or_else(|| Ok(game.start()), |text| state_at(game, text))?;
        let lock = folder.lock()?;
        Prover::open(&state, folder, Some(lock), options, network, watcher)
    }

    /// The table made for exactly these rules; `None` if no solve of them has begun.
    pub fn open(&self, game: &Game) -> Result<Option<Table>> {
        let folder = self.folder(game.rules().fingerprint());
        let (Ok(view), Some(about)) = (game.solver_view(), folder.about()?) else { return Ok(None) };
        let solution = finished(&folder, &about)?;
        Ok(Some(Table::new(game, view, folder, &about, solution, self.provers.clone())))
    }

    /// Every table, finished or not, in the order of their games.
    pub fn list(&self) -> Result<Vec<Listed>> {
        let entries = match self.path.read_dir() {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| Error::reading(&self.path, &error))?,
        };
        let listed = |fingerprint: String| {
            let folder = self.folder(fingerprint);
            let (about, has_table) = match folder.about().transpose() {
                Some(about) => (about, true),
                None => (folder.proof_about()?, false),
            };
            Some(Listed {
                game: about.as_ref().ok().map(|about| about.game.clone()),
                answers: about.as_ref().map_or(Vec::new(), |about| about.answers.clone()),
                bytes: folder.bytes(),
                solution: about
                    .and_then(|about| if has_table { finished(&folder, &about) } else { Err(only_proofs()) }),
                fingerprint: folder.fingerprint,
            })
        };
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let mut tables: Vec<Listed> = names.filter(|name| is_fingerprint(name)).filter_map(listed).collect();
        tables.sort_by(|one, other| (&one.game, &one.fingerprint).cmp(&(&other.game, &other.fingerprint)));
        Ok(tables)
    }

    /// Deletes the table with this fingerprint, and gives the bytes freed; `None` if there is none.
    pub fn remove(&self, fingerprint: &str) -> Result<Option<u64>> {
        let folder = self.folder(fingerprint.to_owned());
        if !is_fingerprint(fingerprint) || !folder.path.is_dir() {
            return Ok(None);
        }
        let before = folder.bytes();
        folder.remove().map(|()| Some(before.saturating_sub(folder.bytes())))
    }
}
