//! The folder of one table: its parts' names, its lock, and what it says about itself.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use guti_core::{Game, Side};
use serde::{Deserialize, Serialize};

use super::Part;
use crate::error::{Error, ErrorKind, Result};
use crate::{Method, Solution};

const ABOUT: &str = "about.part";
/// The prover's files end in `.proof`, so that they are no part of a table. This one says which game they are for.
const ABOUT_PROOFS: &str = "about.proof";
const LOCK: &str = "lock";
/// What a race's search saves. They change with every search, so [`About`] does not list them.
pub const SEARCH_TABLE: &str = "search-table.part";
pub const SEARCH_PROOFS: &str = "search-proofs.part";

/// The name of a part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name {
    pub method: Method,
    pub layer: Layer,
    /// Which positions it holds, in the method's own terms.
    pub stage: [u32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layer {
    Wins(Side),
    DistancesOf(Side),
    Scores,
    Distances,
    Values,
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layer = match self.layer {
            Layer::Wins(side) => ["wins-h", "wins-p"][side.index()],
            Layer::DistancesOf(side) => ["distances-h", "distances-p"][side.index()],
            Layer::Scores => "scores",
            Layer::Distances => "distances",
            Layer::Values => "values",
        };
        write!(formatter, "{}-{layer}-{}-{}.part", self.method.id(), self.stage[0], self.stage[1])
    }
}

/// The note of `about.part`. It is written when a solve begins, and again when it ends.
#[derive(Clone, Serialize, Deserialize)]
pub struct About {
    pub game: String,
    pub answers: Vec<(String, String)>,
    pub solution: Option<Solution>,
    /// Each file of the solution, with its size.
    pub parts: Vec<(String, u64)>,
}

impl About {
    pub fn new(game: &Game) -> About {
        let rules = game.rules();
        About {
            game: rules.file().id().to_owned(),
            answers: rules.answers().to_vec(),
            solution: None,
            parts: Vec::new(),
        }
    }
}

#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    pub fingerprint: String,
}

impl Folder {
    pub fn open(&self, name: impl fmt::Display) -> Result<Part> {
        Part::open(self.path.join(name.to_string()), &self.fingerprint)
    }

    /// `None` if no solve has begun.
    pub fn about(&self) -> Result<Option<About>> {
        let has_parts = || self.files().any(|file| file.extension().is_some_and(|ending| ending == "part"));
        has_parts().then(|| self.open(ABOUT)?.note()).transpose()
    }

    pub fn write_about(&self, about: &About) -> Result<()> {
        Part::write(&self.path.join(ABOUT), &self.fingerprint, 0, |_| Vec::new(), about, || Ok(()))
    }

    /// What the prover's files are for, if there are any.
    pub fn proof_about(&self) -> Option<Result<About>> {
        self.path.join(ABOUT_PROOFS).exists().then(|| self.open(ABOUT_PROOFS)?.note())
    }

    pub fn write_proof_about(&self, game: &Game) -> Result<()> {
        Part::write(
            &self.path.join(ABOUT_PROOFS),
            &self.fingerprint,
            0,
            |_| Vec::new(),
            &About::new(game),
            || Ok(()),
        )
    }

    /// A quick test that every part is there, and whole.
    pub fn check_sizes(&self, about: &About) -> Result<()> {
        about.parts.iter().try_for_each(|(name, size)| {
            let path = self.path.join(name);
            match path.metadata().map_err(|error| Error::reading(&path, &error))?.len() {
                found if found == *size => Ok(()),
                _ => Err(Error::damaged(&path, "has the wrong size")),
            }
        })
    }

    pub fn bytes(&self) -> u64 {
        self.files().map(|file| size(&file)).sum()
    }

    /// Creates the folder, and keeps other solves out until the file is dropped.
    pub fn lock(&self) -> Result<File> {
        let path = self.path.join(LOCK);
        let file = std::fs::create_dir_all(&self.path).and_then(|()| File::create(&path));
        let file = file.map_err(|error| Error::writing(&self.path, &error))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(Error::new(
                ErrorKind::Busy,
                "this game is being solved at this moment. Wait for that to finish, or stop it.",
            )),
            Err(TryLockError::Error(error)) => Err(Error::writing(&path, &error)),
        }
    }

    /// Deletes drafts, and parts that the solution does not list.
    pub fn tidy(&self, about: &About) -> Result<()> {
        let is_listed = |name: &str| about.parts.iter().any(|(part, _)| part == name);
        self.delete(|name| {
            ![ABOUT, LOCK, SEARCH_TABLE, SEARCH_PROOFS].contains(&name)
                && !is_listed(name)
                && !name.ends_with(".proof")
        })
    }

    /// Tests every checksum of what a search has saved, if it has saved anything.
    pub fn check_search(&self) -> Result<()> {
        let names = [SEARCH_TABLE, SEARCH_PROOFS];
        let is_saved = names.iter().any(|name| self.path.join(name).exists());
        names.iter().filter(|_| is_saved).try_for_each(|name| self.open(name)?.check())
    }

    /// Deletes the table. Files that are not Guti's stay, and their folder with them.
    pub fn remove(&self) -> Result<()> {
        let _lock = self.lock()?;
        self.delete(|_| true)?;
        match std::fs::remove_dir(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::DirectoryNotEmpty && self.path.is_dir() => {
                Err(Error::writing(&self.path, &error))
            }
            _ => Ok(()),
        }
    }

    fn delete(&self, is_unwanted: impl Fn(&str) -> bool) -> Result<()> {
        self.files().try_for_each(|file| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let is_ours =
                name == LOCK || [".part", ".proof", ".draft"].iter().any(|ending| name.ends_with(ending));
            match is_ours && is_unwanted(&name) {
                true => std::fs::remove_file(&file).map_err(|error| Error::writing(&file, &error)),
                false => Ok(()),
            }
        })
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
    }

    pub fn size_of(&self, name: &str) -> u64 {
        size(&self.path.join(name))
    }
}

fn size(file: &Path) -> u64 {
    file.metadata().map_or(0, |file| file.len())
}
