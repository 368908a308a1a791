//! What a user names when asked for a game: an id, a rule file, a saved game or a file of records.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use guti_core::{Error, ErrorKind, MAX_FILE_BYTES, Record, RuleFile};

use crate::records::{self, Pick};
use crate::{Library, fault};

/// A game that a user has named.
pub enum Source {
    /// By its id or its rule file.
    Rules(RuleFile),
    /// By a saved game, which was read from these bytes.
    Saved(Box<Record>, Vec<u8>),
    /// By another program's record, with what the user should be told about it.
    Recorded(Box<Record>, Vec<String>),
}

/// Reads just enough for the parsers to see whether the file is over their limit.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Source {
    /// A bare word is an id if there is such a game. Without a library, only the built-in games have ids.
    pub fn open(game: &Path, library: Option<&Library>) -> Result<Source, Error> {
        Source::open_picking(game, library, Pick::default())
    }

    /// The same, where `pick` says which game of a file of records is wanted.
    pub fn open_picking(game: &Path, library: Option<&Library>, pick: Pick) -> Result<Source, Error> {
        let name = game.to_string_lossy();
        if game.extension().is_none() && game.components().count() <= 1 {
            match library.map_or_else(|| RuleFile::built_in(&name), |library| library.game(&name)) {
                Err(error) if error.kind() == ErrorKind::Name && game.is_file() => {}
                found => return found.map(Source::Rules),
            }
        }
        let (bytes, is_collection) = records::read(game).map_err(|error| {
            // Someone who types `mine.toml` away from the games folder may mean the one there.
            let stem = name.strip_suffix(".toml").filter(|_| !game.exists());
            let listed = stem.zip(library).and_then(|(stem, library)| library.game(stem).ok());
            let guess =
                listed.map_or(String::new(), |file| format!(". Did you mean the game `{}`?", file.id()));
            fault(format!("cannot read {}: {error}{guess}", game.display()))
        })?;
        if is_collection {
            let (record, doubts) =
                pick.open(&bytes, library).map_err(|problem| fault(format!("{name}: {problem}")))?;
            return Ok(Source::Recorded(Box::new(record), doubts));
        }
        Ok(match Record::is_record(&bytes) {
            true => Source::Saved(Box::new(Record::parse(&name, &bytes)?), bytes),
            false => Source::Rules(RuleFile::parse(&name, &bytes)?),
        })
    }
}
