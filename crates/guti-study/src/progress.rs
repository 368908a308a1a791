//! The shards that are done, and the checkpoint from which a study resumes.
//!
//! A checkpoint of format 1 is a line, `guti-study 1 CHECKSUM`, and then JSON. The checksum also covers
//! the study's identity, so no other study's file can pass for it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::Study;
use crate::tally::Tally;

const MOST_BYTES: u64 = 256_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Every shard before this one is done.
    pub next: u64,
    /// And so are these.
    pub later: BTreeSet<u64>,
    /// By run.
    pub tallies: Vec<Tally>,
}

impl Progress {
    pub fn new(study: &Study) -> Progress {
        Progress { next: 0, later: BTreeSet::new(), tallies: vec![Tally::default(); study.runs.len()] }
    }

    pub fn shards(&self) -> u64 {
        self.next + self.later.len() as u64
    }

    pub fn games(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.results.games()).sum()
    }

    /// A shard that is already in is ignored.
    pub fn add(&mut self, study: &Study, shard: u64, played: &Tally) {
        if shard < self.next || !self.later.insert(shard) {
            return;
        }
        while self.later.remove(&self.next) {
            self.next += 1;
        }
        let run = study.run_of(shard);
        let tally = &mut self.tallies[run];
        tally.merge(played);
        if tally.results.games() == study.runs[run].games {
            tally.close();
        }
    }
}

pub struct Checkpoint {
    pub path: PathBuf,
    identity: String,
}

impl Checkpoint {
    pub fn new(folder: &Path, study: &Study) -> Checkpoint {
        let identity = study.identity();
        Checkpoint {
            path: folder.join(format!("{:08x}.study", crc32fast::hash(identity.as_bytes()))),
            identity,
        }
    }

    fn heading(&self, json: &str) -> String {
        // The name is the checksum of the identity alone, so here the identity comes after other bytes.
        format!("guti-study 1 {:08x}", crc32fast::hash([json, &self.identity, json].concat().as_bytes()))
    }

    /// `None` if there is no checkpoint.
    pub fn read(&self) -> io::Result<Option<Progress>> {
        let mut text = String::new();
        match File::open(&self.path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            file => file?.take(MOST_BYTES).read_to_string(&mut text)?,
        };
        let sound = text.split_once('\n').filter(|(heading, json)| *heading == self.heading(json));
        Ok(serde_json::from_str(sound.ok_or_else(|| io::Error::other("it is damaged"))?.1)?)
    }

    pub fn write(&self, progress: &Progress) -> io::Result<()> {
        let (folder, json) = (self.path.parent().unwrap_or(Path::new(".")), serde_json::to_string(progress)?);
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        write!(draft, "{}\n{json}", self.heading(&json))?;
        draft.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }
}
