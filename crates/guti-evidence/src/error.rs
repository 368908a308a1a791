//! The crate's one error type.

use std::fmt;

/// A file, value or catalogue that cannot be used. Its text names the cause and the fix.
#[derive(Clone, Debug)]
pub struct Error(pub(crate) String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// A user's text in backticks, shortened and on one line.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String =
        text.chars().take(LONGEST).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
