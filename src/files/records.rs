//! Files that are written as other programs' records.

use std::path::Path;

use anyhow::{Result, anyhow};
use guti_records::{Format, GameRecord};

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|given| given.eq_ignore_ascii_case(ending))
}

pub fn is_named_as_record(path: &Path) -> bool {
    ends_in(path, "pgn") || ends_in(path, "ogn")
}

/// A record's text, in the format that is asked for, or else in one that suits the file's name.
pub fn as_record(record: GameRecord, format: Option<Format>, path: &Path) -> Result<String> {
    let format = format.unwrap_or(match record.format {
        _ if ends_in(path, "ogn") => Format::Ogn,
        Format::Ogn if ends_in(path, "pgn") => Format::PlayStrategy,
        own => own,
    });
    Ok(record.in_format(format).map_err(|problem| anyhow!(problem))?.write())
}
