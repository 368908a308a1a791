//! Why a study cannot be made or finished.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// The cause and the fix, in words.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The design names something that does not exist, or is past a limit.
    Design,
    /// A fault in the rule file, a table or the machine.
    Failure,
    /// The caller stopped the work.
    Stopped,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error { kind, message: message.to_string() }
    }

    pub(crate) fn design(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Design, message)
    }

    pub(crate) fn failure(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Failure, message)
    }

    pub(crate) fn stopped() -> Error {
        Error::new(ErrorKind::Stopped, "the study was stopped. Run it again to go on from there.")
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<guti_core::Error> for Error {
    fn from(error: guti_core::Error) -> Error {
        if error.kind() == guti_core::ErrorKind::File { Error::failure(error) } else { Error::design(error) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
