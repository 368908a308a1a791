//! The weights that the user has trained. Each file is named by its rules' rough fingerprint.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use guti_core::Game;
use guti_search::Network;

/// Where one game's own weights are, or would be.
pub struct OwnWeights {
    pub path: PathBuf,
}

impl OwnWeights {
    pub(crate) fn new(folder: &Path, game: &Game) -> OwnWeights {
        OwnWeights { path: folder.join(format!("{}.weights", game.rules().rough_fingerprint())) }
    }

    /// `None` if there are none, or else why they cannot be used.
    pub fn read(&self, game: &Game) -> Result<Option<Network>, String> {
        // Opening a pipe would wait for ever.
        if !self.path.is_file() {
            return Ok(None);
        }
        let (mut bytes, path) = (Vec::new(), self.path.display());
        File::open(&self.path)
            .and_then(|file| file.take(Network::MOST_BYTES).read_to_end(&mut bytes))
            .map_err(|error| format!("cannot read {path}: {error}. Check its permissions."))?;
        let fix = "Run `guti train` again, or `guti train --forget`.";
        Network::read(&bytes, game)
            .map(Some)
            .map_err(|fault| format!("the file {path} {fault}, so it is not used. {fix}"))
    }

    /// Replaces them, whole or not at all.
    pub fn write(&self, network: &Network) -> io::Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&network.to_bytes())?;
        draft.persist(&self.path).map(drop).map_err(|error| error.error)
    }

    /// Says whether there were any.
    pub fn remove(&self) -> io::Result<bool> {
        match std::fs::remove_file(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            removed => removed.map(|()| true),
        }
    }
}
