//! The crate's one error type.

use std::fmt;

/// A request that cannot be met. Its text names the cause and the fix.
#[derive(Clone, Debug)]
pub struct Error {
    text: String,
    plain: Option<String>,
}

impl Error {
    pub(crate) fn new(text: String) -> Error {
        Error { text, plain: None }
    }

    /// Other words for someone at a board, where the usual ones speak of notation or quote a file.
    #[doc(hidden)]
    pub fn plain(&self) -> Option<&str> {
        self.plain.as_deref()
    }
}

impl From<guti_core::Error> for Error {
    fn from(error: guti_core::Error) -> Error {
        Error { text: error.to_string(), plain: error.plain().map(str::to_owned) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for Error {}
