//! What the families' readers of positions share.

use super::family::Family;
use crate::base::{Error, ErrorKind};

/// Splits a position at spaces, first closing up any spaces round its separators.
pub fn fields(position: &str, separators: &[char]) -> Vec<String> {
    let mut fields: Vec<String> = Vec::new();
    for word in position.to_lowercase().split_whitespace() {
        match fields.last_mut() {
            Some(field) if field.ends_with(separators) || word.starts_with(separators) => {
                field.push_str(word)
            }
            _ => fields.push(word.to_owned()),
        }
    }
    fields
}

/// Refuses a position, and shows a good one.
pub fn bad_position(engine: &impl Family, form: &str, problem: &str) -> Error {
    let example = engine.position_name(&engine.start());
    let message = format!("impossible position: {problem}. The form is {form}, as in \"{example}\".");
    Error::new(ErrorKind::Position, message).plainly(format!("this position is not possible: {problem}."))
}
