//! The crate's one error type.

use std::fmt;

/// A request that cannot be met. Its text names the cause and the fix.
#[derive(Clone, Debug)]
pub struct Error(pub(crate) String);

impl From<guti_core::Error> for Error {
    fn from(error: guti_core::Error) -> Error {
        Error(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
