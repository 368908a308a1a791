//! Files of other programs' records, and picking one game of them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use guti_core::words::count;
use guti_core::{Error, MAX_FILE_BYTES, Record, RuleFile};
use guti_records::{Choice, Collection, Fault, MOST_BYTES, Reader, decode, is_collection};

use crate::Library;

/// Which game of a file is wanted, and how to read it.
#[derive(Default)]
pub struct Pick {
    /// From 1. The default is the first.
    pub number: Option<usize>,
    /// What the user says of its rules.
    pub choice: Choice,
    /// Tells the user how to name the game, if the record does not.
    pub how_to_name: &'static str,
    /// Tells the user how to choose another game than the first.
    pub how_to_choose: &'static str,
}

/// Reads just enough for the parsers to see whether the file is over their limit, and says whether it has records.
pub fn read(path: &Path) -> io::Result<(Vec<u8>, bool)> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let has_records = match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref()
    {
        Some("toml") => false,
        Some("pgn" | "ogn") => !Record::is_record(&bytes),
        _ => is_collection(&bytes),
    };
    if has_records {
        file.take((MOST_BYTES + 1 - bytes.len()) as u64).read_to_end(&mut bytes)?;
    }
    Ok((bytes, has_records))
}

/// Finds games by id. Without a library, only the built-in games have ids.
pub fn finder(library: Option<&Library>) -> impl Fn(&str) -> Result<RuleFile, Error> {
    move |id| library.map_or_else(|| RuleFile::built_in(id), |library| library.game(id))
}

/// A fault, with the fix if that is to name the game.
pub fn fault_in_words(fault: &Fault, how_to_name: &str) -> String {
    format!("{fault} {}", if fault.needs_game { how_to_name } else { "" }).trim_end().to_owned()
}

impl Pick {
    /// With what the user should be told about it.
    pub(crate) fn open(
        self,
        bytes: &[u8],
        library: Option<&Library>,
    ) -> Result<(Record, Vec<String>), String> {
        let (text, find) = (decode(bytes)?, finder(library));
        let (Collection { entries, doubt }, number) = (Collection::of(&text)?, self.number.unwrap_or(1));
        let games = count(entries.len() as u64, "game", "games");
        let entry = entries
            .get(number.wrapping_sub(1))
            .ok_or_else(|| format!("there is no game {number}: the file has {games}."))?;
        let has_others = self.number.is_none() && entries.len() > 1;
        let others = has_others
            .then(|| format!("this is the first of {games}. {}", self.how_to_choose).trim_end().to_owned());
        let record = Reader::new(self.choice, &find).read(entry).map_err(|fault| {
            fault_in_words(&fault, self.how_to_name)
                + &others.as_ref().map_or(String::new(), |others| format!("\nAlso, {others}"))
        })?;
        let doubts = doubt.into_iter().chain(record.doubts.iter().cloned()).chain(others).collect();
        Ok((record.into_saved(), doubts))
    }
}
