//! Reading and writing users' files.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use guti_core::{MAX_FILE_BYTES, Record};

/// Reads just enough for the parsers to see whether the file is over their limit.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// Saves a game atomically. It replaces an earlier saved game, but no other kind of file.
pub fn save(path: &Path, record: &Record) -> Result<()> {
    // Following a link keeps it a link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let existing = target.metadata().ok();
    if let Some(existing) = &existing
        && !(existing.is_file() && (existing.len() == 0 || Record::is_record(&read(&target)?)))
    {
        bail!("{} exists and is not a saved game. Choose another name.", path.display());
    }
    let text = record.write()?;
    let write = || -> std::io::Result<()> {
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made like any new file, so that it gets the user's usual permissions.
        let mut draft =
            tempfile::Builder::new().prefix(".guti").make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot save to {}", path.display()))
}
