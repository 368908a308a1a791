//! The crate's one error type.

use std::path::Path;
use std::{fmt, io};

/// Why a table could not be made or used. Its text names the cause and the fix.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options do not suit the game.
    Options,
    /// The work would not fit in memory or on the disk.
    TooLarge,
    /// The caller called a halt. What was finished is kept.
    Stopped,
    /// Another solve is using the table.
    Busy,
    /// The table was begun but not finished.
    Unfinished,
    /// The table is damaged, incomplete or made for other rules.
    Damaged,
    /// The table was written by a later release.
    Newer,
    /// A file could not be read or written.
    Disk,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into() }
    }

    pub(crate) fn damaged(file: &Path, problem: &str) -> Error {
        let message =
            format!("the table's file {} {problem}. Solve the game again to mend it.", file.display());
        Error::new(ErrorKind::Damaged, message)
    }

    pub(crate) fn reading(file: &Path, error: &io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::NotFound => Error::damaged(file, "is missing"),
            io::ErrorKind::UnexpectedEof => Error::damaged(file, "is cut short"),
            _ => Error::new(
                ErrorKind::Disk,
                format!("cannot read {}: {error}. Check the folder and its permissions.", file.display()),
            ),
        }
    }

    pub(crate) fn writing(file: &Path, error: &io::Error) -> Error {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        let fix = match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => {
                "Make room on the disk, and solve again to go on from here."
            }
            _ => "Check the folder's permissions, or set GUTI_HOME to another.",
        };
        Error::new(ErrorKind::Disk, format!("cannot write {}: {error}. {fix}", file.display()))
    }

    /// What kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
