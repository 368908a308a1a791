//! The SQLite file. It keeps each import's own rows, and derives the records from them.

mod derive;
mod entries;
mod exports;
mod functions;
mod import;
mod index;
#[cfg(test)]
mod laws;
mod likeness;
mod migrate;
mod open;
mod undo;
mod versions;

pub(crate) use functions::SPOTS;
pub(crate) use index::whole_record;
pub use versions::Import;
pub(crate) use versions::Replacing;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use crate::games::Games;
use crate::record::dlp_id;
use crate::{Error, Record};

/// How long to wait for another program to finish writing.
const PATIENCE: Duration = Duration::from_secs(3600);
/// A shorter wait than this is not worth a word.
const MOMENT: Duration = Duration::from_millis(250);

/// The catalogue of evidence. Several processes may use one file at once.
pub struct Catalogue {
    connection: Connection,
    path: PathBuf,
    /// Why nothing can be changed, if the file could be opened only for reading.
    unwritable: Option<Error>,
    on_wait: fn(&str),
    pub(crate) games: Arc<Games>,
}

/// Whether a change is kept, or only reported.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Keep,
    Preview,
}

impl Catalogue {
    /// The record with this id, in any letter case. A bare number also finds `DLP.Evidence.` and that number.
    pub fn get(&self, id: &str) -> Result<Option<Record>, Error> {
        self.attempt(|connection| {
            let mut number = index::number_of(connection, id.trim())?;
            if let (None, Ok(bare)) = (number, id.trim().parse()) {
                number = index::number_of(connection, &dlp_id(bare))?;
            }
            number.map_or(Ok(None), |number| index::get(connection, number))
        })
    }

    pub(crate) fn attempt<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        work(&self.connection).map_err(|error| failure(&self.path, &error))
    }

    /// Does the work under the write lock, all or nothing. The inner error is a refusal.
    fn write<T>(
        &mut self,
        mode: Mode,
        work: impl FnOnce(&Connection) -> rusqlite::Result<Result<T, Error>>,
    ) -> Result<T, Error> {
        self.unwritable.clone().map_or(Ok(()), Err)?;
        self.attempt(|connection| {
            let transaction = self.write_lock()?;
            let result = work(connection)?;
            if result.is_ok() && mode == Mode::Keep {
                transaction.commit()?;
            }
            Ok(result)
        })?
    }

    /// Taking the lock at once lets a second writer wait, where upgrading a read would fail.
    fn write_lock(&self) -> rusqlite::Result<Transaction<'_>> {
        // Up to 64 MB of pages in memory spares a large import writing each one many times.
        self.connection.pragma_update(None, "cache_size", -64_000)?;
        self.patiently(|| Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate))
    }

    /// Tries again for as long as another program holds the file, and says so once.
    fn patiently<T>(&self, mut work: impl FnMut() -> rusqlite::Result<T>) -> rusqlite::Result<T> {
        self.connection.busy_timeout(MOMENT)?;
        let (started, mut told) = (Instant::now(), false);
        let mut result = work();
        while result.as_ref().is_err_and(is_busy) && started.elapsed() < PATIENCE {
            if !told && started.elapsed() >= MOMENT {
                (self.on_wait)("Another program is writing to the catalogue. Waiting for it to finish…");
                told = true;
            }
            // For some locks, SQLite does not wait by itself.
            std::thread::sleep(Duration::from_millis(10));
            result = work();
        }
        self.connection.busy_timeout(PATIENCE)?;
        result
    }
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

/// The fix, if the fault is that the disk cannot be written to.
fn cure_for_disk(error: &rusqlite::Error) -> Option<&'static str> {
    match error.sqlite_error_code()? {
        ErrorCode::DiskFull | ErrorCode::SystemIoFailure => {
            Some("Nothing was changed. Check the disk and its free space.")
        }
        ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied => {
            Some("Check that you may write to it and to its folder, and that the disk is not full.")
        }
        _ => None,
    }
}

fn failure(path: &Path, error: &rusqlite::Error) -> Error {
    let fix = cure_for_disk(error).unwrap_or(match is_busy(error) {
        true => "Another program is holding it. Close that, and try again.",
        false => "It seems to be damaged. Move it away, and import your files again.",
    });
    Error(format!("the catalogue {} cannot be used ({error}). {fix}", path.display()))
}

fn run(connection: &Connection, sql: &str, values: impl rusqlite::Params) -> rusqlite::Result<()> {
    connection.prepare_cached(sql)?.execute(values).map(drop)
}

/// The first value of the first row, if there is a row.
fn first<T: rusqlite::types::FromSql>(
    connection: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Option<T>> {
    use rusqlite::OptionalExtension;
    connection.prepare_cached(sql)?.query_row(values, |row| row.get(0)).optional()
}

fn to_json(value: &impl serde::Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

fn from_json<T: serde::de::DeserializeOwned>(row: &rusqlite::Row<'_>, column: usize) -> rusqlite::Result<T> {
    let text = row.get_ref(column)?.as_str().unwrap_or("null");
    serde_json::from_str(text).map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into())
    })
}
