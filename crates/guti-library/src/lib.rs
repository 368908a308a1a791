//! Finds Guti's games by id: those built in, and the rule files in a user's folder.
//!
//! ```
//! let library = guti_library::Library::new("games".into());
//! assert_eq!(library.game("Kalah")?.id(), "kalah");
//! for game in library.own_games() {
//!     println!("{}", game.map_or_else(|fault| fault.to_string(), |file| file.title()));
//! }
//! # Ok::<(), guti_core::Error>(())
//! ```

mod home;
mod names;
#[doc(hidden)]
pub mod records;
mod source;

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use guti_core::{Error, ErrorKind, RuleFile};

#[doc(hidden)]
pub use home::Home;
#[doc(hidden)]
pub use names::games_meant;
#[doc(hidden)]
pub use source::{Source, read};

/// The most files of a folder that are listed.
const MOST_LISTED: usize = 200;
/// The length of the longest id.
#[doc(hidden)]
pub const LONGEST_ID: usize = 40;

/// The built-in games and a folder of rule files, in which each file's name is its game's id.
/// The folder is read afresh at every call, and need not exist.
pub struct Library {
    folder: PathBuf,
    /// What messages call the folder.
    shown: PathBuf,
    /// By file name. Parsing tries every answer, so it is done again only when the bytes change.
    parsed: Mutex<HashMap<String, Parsed>>,
}

struct Parsed {
    bytes: Vec<u8>,
    game: Result<RuleFile, Error>,
}

/// Something in the folder that is named like a rule file.
struct Entry {
    path: PathBuf,
    /// Its name, fit to print.
    name: String,
    /// The name without its ending.
    stem: String,
}

impl Library {
    /// The games built in, and those in this folder.
    pub fn new(folder: PathBuf) -> Library {
        Library { shown: folder.clone(), folder, parsed: Mutex::default() }
    }

    /// Keeps the path of the folder out of messages, for when other people read them.
    pub fn hiding_its_path(self) -> Library {
        Library { shown: self.folder.file_name().unwrap_or_default().into(), ..self }
    }

    /// A game by its id in any letter case. A file goes before a built-in game of the same id,
    /// unless that is one of the thirty of the first release.
    /// The error is of the kind [`Name`](ErrorKind::Name) only if there is no such file at all.
    pub fn game(&self, id: &str) -> Result<RuleFile, Error> {
        let has_file = || self.entries().is_ok_and(|entries| entries.iter().any(|entry| entry.has_id(id)));
        if RuleFile::is_reserved_id(id) || RuleFile::is_built_in_id(id) && !has_file() {
            return RuleFile::built_in(id);
        }
        let entries = self.entries().map_err(|fault| {
            Error::new(ErrorKind::Name, format!("{} Also, {fault}", names::no_such_game(id, &[])))
        })?;
        // The id is only ever compared with the folder's own names, which rules out path traversal.
        match entries.iter().find(|entry| entry.has_id(id)) {
            Some(entry) => self.read(entry, &entries),
            None => {
                let ids = entries.iter().map(|entry| &*entry.stem);
                let usable = ids.filter(|id| is_id(id) && !RuleFile::is_reserved_id(id));
                Err(names::no_such_game(id, &usable.collect::<Vec<_>>()))
            }
        }
    }

    /// The folder's games in order of id, with an error in the place of each that cannot be used.
    pub fn own_games(&self) -> Vec<Result<RuleFile, Error>> {
        let entries = match self.entries() {
            Ok(entries) => entries,
            Err(fault) => return vec![Err(fault)],
        };
        let listed = &entries[..entries.len().min(MOST_LISTED)];
        let mut games: Vec<_> = listed.iter().map(|entry| self.read(entry, listed)).collect();
        if entries.len() > MOST_LISTED {
            games.push(Err(fault(format!(
                "{} holds {} rule files, and only the first {MOST_LISTED} are listed. The others still open by their ids. Move some elsewhere.",
                self.shown.display(),
                entries.len(),
            ))));
        }
        let mut parsed = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        parsed.retain(|name, _| listed.iter().any(|entry| entry.name == *name));
        games
    }

    /// Whether this very text is what its id names, so that the id will do in place of a path.
    pub fn holds(&self, file: &RuleFile) -> bool {
        self.game(file.id()).is_ok_and(|held| held.text() == file.text())
    }

    /// The fault of a file that has this id, but is passed over for the built-in game.
    #[doc(hidden)]
    pub fn clash(&self, id: &str) -> Option<Error> {
        let entries = self.entries().ok().filter(|_| RuleFile::is_reserved_id(id))?;
        self.read(entries.iter().find(|entry| entry.has_id(id))?, &entries).err()
    }

    fn entries(&self) -> Result<Vec<Entry>, Error> {
        let read = || fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.path())).collect();
        let paths: Vec<PathBuf> = match read() {
            Err::<_, io::Error>(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            paths => paths.map_err(|error| {
                let folder = self.shown.display();
                fault(format!(
                    "the games folder {folder} cannot be read: {error}. Make it a folder that you may read."
                ))
            })?,
        };
        let mut entries: Vec<Entry> = paths.into_iter().filter_map(Entry::at).collect();
        // Of two files with one id, the one that is spelt most like it comes first, and is used.
        entries.sort_by_cached_key(|entry| {
            let lower = entry.name.to_ascii_lowercase();
            (entry.stem.to_ascii_lowercase(), lower.len(), lower != entry.name, entry.name.clone())
        });
        Ok(entries)
    }

    fn read(&self, entry: &Entry, all: &[Entry]) -> Result<RuleFile, Error> {
        let shown = self.shown.join(&entry.name).display().to_string();
        let refuse = |problem: String| fault(format!("{shown} {problem}"));
        if let Some(problem) = entry.misnaming(all) {
            return Err(refuse(problem));
        }
        let bytes = contents(&entry.path).map_err(refuse)?;
        let parsed = || self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = parsed().get(&entry.name).filter(|known| known.bytes == bytes) {
            return known.game.clone();
        }
        let game = RuleFile::parse(&shown, &bytes);
        parsed().insert(entry.name.clone(), Parsed { bytes, game: game.clone() });
        game
    }
}

impl Entry {
    /// Hidden files are editors' locks and drafts. Notepad adds `.txt`, and Windows then hides it.
    fn at(path: PathBuf) -> Option<Entry> {
        let name = path.file_name()?.to_string_lossy().replace(char::is_control, "?");
        let lower = name.to_ascii_lowercase();
        let length = lower.strip_suffix(".txt").unwrap_or(&lower).strip_suffix(".toml")?.len();
        (!name.starts_with('.')).then(|| Entry { stem: name[..length].to_owned(), name, path })
    }

    fn has_id(&self, id: &str) -> bool {
        self.stem.eq_ignore_ascii_case(id.trim())
    }

    /// Why its name gives it no id of its own.
    fn misnaming(&self, all: &[Entry]) -> Option<String> {
        let (stem, first) = (&self.stem, all.iter().find(|other| other.has_id(&self.stem)));
        if !is_id(stem) {
            Some(format!(
                "has a name that cannot be a game's id. Rename it with up to {LONGEST_ID} letters from a to z, digits and hyphens, as in my-game.toml."
            ))
        } else if RuleFile::is_reserved_id(stem) {
            Some(format!(
                "is not used, because a built-in game has the same id. Rename it, as in my-{stem}.toml."
            ))
        } else if let Some(first) = first.filter(|first| first.path != self.path) {
            Some(format!("is not used, because {} has the same id. Rename one of the two.", first.name))
        } else {
            (!self.name[stem.len()..].eq_ignore_ascii_case(".toml"))
                .then(|| format!("is not used, because its name ends in .txt. Rename it to {stem}.toml."))
        }
    }
}

/// Whether a file of this name, less its ending, can be named on a command line and in an address.
#[doc(hidden)]
pub fn is_id(stem: &str) -> bool {
    stem.len() <= LONGEST_ID
        && stem.starts_with(|first: char| first.is_ascii_alphanumeric())
        && stem.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
}

fn contents(path: &Path) -> Result<Vec<u8>, String> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => "leads to no file. Mend the link, or remove it.".to_owned(),
        _ => format!("cannot be read: {error}. Check its permissions, or remove it."),
    };
    // Opening a pipe would wait for ever.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err("is not an ordinary file. Move it out of the games folder.".to_owned());
    }
    read(path).map_err(unreadable)
}

fn fault(message: String) -> Error {
    Error::new(ErrorKind::File, message)
}
