//! Where a game is saved, and when. A save replaces only the very bytes that this program read or wrote.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use guti_core::Record;
use guti_records::GameRecord;

use super::rewrite::rewrite;
use crate::files::{self, as_record};
use crate::output::warn;

/// The note that makes a resumed game go on saving itself.
const AUTOSAVE: (&str, &str) = ("save", "every move");

#[derive(Default)]
pub struct Saving {
    /// Where `save` writes if it is given no name.
    file: Option<PathBuf>,
    every_move: bool,
    /// The files that hold this game, each as it was last read or written.
    own: HashMap<PathBuf, Vec<u8>>,
    /// The latest of them, from which a copy gets the owner's comments.
    latest: Option<Vec<u8>>,
    /// The game has changed since it was last saved or opened.
    changed: bool,
}

fn is_autosave((key, value): &(String, String)) -> bool {
    (&**key, &**value) == AUTOSAVE
}

impl Saving {
    pub fn resumed(file: PathBuf, bytes: Vec<u8>, record: &Record) -> Saving {
        let own = HashMap::from([(files::target(&file), bytes.clone())]);
        // A game that came down a pipe cannot go back there.
        let file = file.is_file().then_some(file);
        let every_move = file.is_some() && record.notes.iter().any(is_autosave);
        Saving { file, every_move, own, latest: Some(bytes), changed: false }
    }

    /// Saves now, so that a bad path is found before the game and not after it, and then after every move.
    pub fn every_move(&mut self, file: PathBuf, record: Record) -> Result<()> {
        (self.file, self.every_move) = (Some(file.clone()), true);
        self.save(Some(file), record).map(drop)
    }

    pub fn after_change(&mut self, record: impl FnOnce() -> Record) -> Result<()> {
        self.changed = true;
        if self.every_move { self.save(None, record()).map(drop) } else { Ok(()) }
    }

    /// Whether a game that has a file has moved on from it.
    pub fn is_behind(&self) -> bool {
        self.changed && self.file.is_some()
    }

    /// Leaves the files of a finished game alone. Returns where the next game saves itself, if it does.
    pub fn next_game(&mut self) -> Option<&Path> {
        self.own.clear();
        self.latest = None;
        self.file = self.file.take().filter(|_| self.every_move).map(|file| files::next_to(&file));
        self.file.as_deref()
    }

    /// Returns the file written. That is a new one, if the game's own file now holds something else.
    pub fn save(&mut self, named: Option<PathBuf>, record: Record) -> Result<PathBuf> {
        let (id, is_named) = (Path::new(record.state.game().rules().file().id()), named.is_some());
        let mut file = named.or(self.file.clone()).unwrap_or_else(|| files::unused(id, 1, ".guti"));
        let target = files::target(&file);
        // Saving a copy under another name does not redirect the autosave.
        let is_usual = !self.every_move || self.file.as_deref().map(files::target).as_ref() == Some(&target);
        let known = self.own.get(&target);
        let is_record = files::is_named_as_record(&file);
        let text = match is_record {
            true => as_record(GameRecord::from_saved(&record.state, &record.notes), None, &file)?,
            false => text(known.or(self.latest.as_ref()), record, self.every_move && is_usual)?,
        };
        let may_replace = |found: &mut dyn Read| files::holds(found, known.map_or(&[], |bytes| bytes));
        if !files::write_if(&file, &text, &may_replace)? {
            if is_named && known.is_none() {
                return Err(in_use(&file));
            }
            let taken = file;
            file = files::write_beside(&taken, &text)?;
            warn(format_args!(
                "{} was changed by another program during this game, and is left alone. This game is now saved in {}. To resume it: {}",
                taken.display(),
                file.display(),
                files::resume_command(&file)
            ));
            self.own.remove(&target);
        }
        self.own.insert(files::target(&file), text.clone().into_bytes());
        self.changed = false;
        if !is_record {
            self.latest = Some(text.into_bytes());
        }
        if is_usual {
            self.file = Some(file.clone());
        }
        Ok(file)
    }
}

fn text(earlier: Option<&Vec<u8>>, mut record: Record, saves_itself: bool) -> Result<String> {
    record.notes.retain(|note| !is_autosave(note));
    // An owner's note may have taken the key.
    if saves_itself && record.notes.iter().all(|(key, _)| key != AUTOSAVE.0) {
        record.notes.push((AUTOSAVE.0.to_owned(), AUTOSAVE.1.to_owned()));
    }
    earlier.map_or_else(|| Ok(record.write()?), |earlier| rewrite(earlier, &record))
}

fn in_use(path: &Path) -> Error {
    match path.is_file() && files::read(path).is_ok_and(|bytes| Record::is_record(&bytes)) {
        true => anyhow!(
            "{} holds another saved game. Choose another name, or resume it: {}",
            path.display(),
            files::resume_command(path)
        ),
        false => anyhow!("{} exists and is not a saved game. Choose another name.", path.display()),
    }
}
