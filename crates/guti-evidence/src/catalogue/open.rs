//! Opening the file, even where nothing can be written.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::migrate::{self, FORMAT};
use super::{Catalogue, cure_for_disk, failure, functions};
use crate::{Error, Record};

impl Catalogue {
    /// Opens the catalogue, creating it with the built-in records if it is not there. A file from a
    /// newer version, or from another program, is refused untouched. In a read-only folder or on a
    /// full disk it can still be searched, and any change is refused.
    pub fn open(path: &Path) -> Result<Catalogue, Error> {
        Catalogue::open_telling(path, |_| {})
    }

    /// As [`open`](Self::open), with a function that is given a message whenever the catalogue begins to
    /// wait for another program.
    pub fn open_telling(path: &Path, on_wait: fn(&str)) -> Result<Catalogue, Error> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let unwritable = match std::fs::create_dir_all(folder).map(|()| for_writing(path, on_wait)) {
            Ok(Ok(opened)) => return opened,
            Ok(Err(error)) if cure_for_disk(&error).is_none() => return Err(failure(path, &error)),
            Ok(Err(error)) => failure(path, &error),
            Err(error) => {
                Error(format!("cannot make the folder {} ({error}). Choose another.", folder.display()))
            }
        };
        let opened = for_reading(path, on_wait).map_err(|error| failure(path, &error))?;
        Ok(Catalogue { unwritable: Some(unwritable), ..opened? })
    }

    /// The built-in records alone, in memory.
    #[doc(hidden)]
    pub fn built_in() -> Result<Catalogue, Error> {
        let path = Path::new("in memory");
        in_memory(Vec::new(), path, |_| {}).map_err(|error| failure(path, &error))
    }

    fn over(connection: Connection, path: &Path, on_wait: fn(&str)) -> rusqlite::Result<Catalogue> {
        connection.set_prepared_statement_cache_capacity(64);
        // Otherwise SQLite compiles a statement again for each new value, in case a partial index fits it.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        // Sorting must not need room on the disk.
        connection.pragma_update(None, "temp_store", "memory")?;
        let games = Arc::default();
        functions::add(&connection, &games)?;
        Ok(Catalogue { connection, path: path.to_owned(), unwritable: None, on_wait, games })
    }

    /// The file's format, or the refusal of a file that this version cannot read.
    fn format(&self) -> rusqlite::Result<Result<usize, Error>> {
        let path = self.path.display();
        Ok(match self.patiently(|| migrate::format_of(&self.connection))? {
            None => Err(Error(format!("{path} is a database, but not a Guti catalogue. Move it away."))),
            Some(newer) if newer > FORMAT => Err(Error(format!(
                "{path} is a catalogue in format {newer}, from a newer version of Guti. Upgrade Guti; this one reads format {FORMAT}."
            ))),
            Some(format) => Ok(format),
        })
    }
}

fn for_writing(path: &Path, on_wait: fn(&str)) -> rusqlite::Result<Result<Catalogue, Error>> {
    let catalogue = Catalogue::over(Connection::open(path)?, path, on_wait)?;
    let (format, connection) = (catalogue.format()?, &catalogue.connection);
    if format.as_ref().is_ok_and(|&format| format < FORMAT) {
        // With a write-ahead log, searches go on during an import.
        catalogue.patiently(|| connection.pragma_update(None, "journal_mode", "wal"))?;
        let transaction = catalogue.write_lock()?;
        // Another process may have got here first.
        if let Some(format) = migrate::format_of(connection)?.filter(|&format| format < FORMAT) {
            migrate::upgrade(connection, format, migrate::old_records(connection, format)?)?;
        }
        transaction.commit()?;
    }
    Ok(format.map(|_| catalogue))
}

/// A catalogue that is missing, or in an older format, is made in memory.
fn for_reading(path: &Path, on_wait: fn(&str)) -> rusqlite::Result<Result<Catalogue, Error>> {
    let is_missing =
        |error: std::io::Error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
    let mut records = Vec::new();
    if !path.metadata().is_err_and(is_missing) {
        let stored = Catalogue::over(read_only(path)?, path, on_wait)?;
        match stored.format()? {
            Ok(older) if older < FORMAT => records = migrate::old_records(&stored.connection, older)?,
            format => return Ok(format.map(|_| stored)),
        }
    }
    in_memory(records, path, on_wait).map(Ok)
}

/// Nothing else can hold its lock, so it never waits and needs no clock.
fn in_memory(records: Vec<(i64, Record)>, path: &Path, on_wait: fn(&str)) -> rusqlite::Result<Catalogue> {
    let catalogue = Catalogue::over(Connection::open_in_memory()?, path, on_wait)?;
    let transaction = catalogue.connection.unchecked_transaction()?;
    migrate::upgrade(&catalogue.connection, 0, records)?;
    transaction.commit()?;
    Ok(catalogue)
}

/// Even a reader of a write-ahead log usually makes files beside the database. This one makes none.
fn read_only(path: &Path) -> rusqlite::Result<Connection> {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    // A log that a killed program left may hold whole imports. Without locks, its index is kept in memory.
    let options = match Path::new(&log).metadata().is_ok_and(|log| log.len() > 0) {
        true if cfg!(windows) => "vfs=win32-none",
        true => "vfs=unix-none",
        false => "immutable=1",
    };
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{escaped}?{options}"), flags)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.pragma_update(None, "locking_mode", "exclusive")?;
    Ok(connection)
}
