//! A game's file. Its first line is the format and the setup, and each later line is one change, all as JSON.
//!
//! A line is written before anyone is told of its change, and is not flushed to the disk. So a server that is killed
//! loses nothing, while a power cut may lose the last moves.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::game::{Course, Standing};

const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Heading {
    format: u32,
    #[serde(default)]
    setup: Map<String, Value>,
}

#[derive(Deserialize, Serialize)]
struct Change {
    /// How many of the moves stay.
    keep: usize,
    play: Vec<String>,
    #[serde(flatten)]
    standing: Standing,
}

pub struct Journal {
    path: PathBuf,
    /// Of its whole lines. What follows them was cut off, and is written over.
    length: u64,
}

fn line(value: impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(&value)? + "\n")
}

fn change(before: &[String], Course { standing, moves }: &Course) -> io::Result<String> {
    let keep = before.iter().zip(moves).take_while(|(old, new)| old == new).count();
    line(Change { keep, play: moves[keep..].to_vec(), standing: standing.clone() })
}

impl Journal {
    pub fn create(path: PathBuf, setup: &Map<String, Value>, course: &Course) -> io::Result<Journal> {
        let text = line(Heading { format: FORMAT, setup: setup.clone() })? + &change(&[], course)?;
        let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
        draft.write_all(text.as_bytes())?;
        draft.persist_noclobber(&path)?;
        Ok(Journal { path, length: text.len() as u64 })
    }

    /// With the game's setup, and how it stands.
    pub fn open(path: PathBuf) -> io::Result<(Journal, Map<String, Value>, Course)> {
        let mut text = fs::read(&path)?;
        text.truncate(text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let mut lines = text.split_inclusive(|&byte| byte == b'\n');
        let Heading { format, setup } = serde_json::from_slice(lines.next().unwrap_or_default())?;
        if format > FORMAT {
            return Err(io::Error::other("a newer version of Guti wrote it"));
        }
        let mut course = Course::default();
        for line in lines {
            let Change { keep, play, standing } = serde_json::from_slice(line)?;
            course.moves.truncate(keep);
            course.moves.extend(play);
            course.standing = standing;
        }
        Ok((Journal { path, length: text.len() as u64 }, setup, course))
    }

    pub fn add(&mut self, before: &Course, after: &Course) -> io::Result<()> {
        let (mut file, line) =
            (File::options().append(true).open(&self.path)?, change(&before.moves, after)?);
        if file.metadata()?.len() > self.length {
            File::options().write(true).open(&self.path)?.set_len(self.length)?;
        }
        file.write_all(line.as_bytes())?;
        self.length += line.len() as u64;
        Ok(())
    }
}
