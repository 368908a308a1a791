//! Faults in values that have been read, and the usual checks that find them.

use std::ops::RangeInclusive;

use crate::base::words::{quoted, suggest};

/// A fault found in values that have already been read.
#[derive(Debug)]
pub struct Fault {
    /// Keys and list indices with dots between, such as `start.top.3`.
    pub(super) path: String,
    pub(super) problem: String,
    pub(super) fix: String,
}

impl Fault {
    pub fn new(path: impl Into<String>, problem: impl Into<String>, fix: impl Into<String>) -> Fault {
        Fault { path: path.into(), problem: problem.into(), fix: fix.into() }
    }

    pub fn problem(&self) -> &str {
        &self.problem
    }

    /// A name that is not among `known`.
    pub fn unknown<'a>(
        path: &str,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Fault {
        Fault::new(path, format!("there is no {what} {}", quoted(name)), suggest(name, known))
    }
}

/// Checks a number against its limits.
pub fn within(path: &str, number: u32, range: RangeInclusive<u32>) -> Result<u32, Fault> {
    if range.contains(&number) {
        return Ok(number);
    }
    let fix = match range.into_inner() {
        (low, high) if low == high => format!("Use {low}."),
        (low, high) if low + 1 == high => format!("Use {low} or {high}."),
        (low, high) => format!("Use a number from {low} to {high}."),
    };
    Err(Fault::new(path, format!("{number} is outside the limits for `{path}`"), fix))
}

/// Ids are typed on the command line and joined into paths, so they are kept plain.
pub fn check_ids<'a>(
    path: &str,
    ids: impl ExactSizeIterator<Item = &'a String>,
    most: usize,
) -> Result<(), Fault> {
    if ids.len() > most {
        return Err(Fault::new(
            path,
            format!("there are {} here", ids.len()),
            format!("The limit is {most}."),
        ));
    }
    ids.into_iter().try_for_each(|id| check_id(&format!("{path}.{id}"), id))
}

pub fn check_id(path: &str, id: &str) -> Result<(), Fault> {
    let plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-';
    if (1..=40).contains(&id.len()) && id.chars().all(plain) {
        return Ok(());
    }
    Err(Fault::new(
        path,
        format!("{} cannot be an id", quoted(id)),
        "Use up to 40 small letters, digits and hyphens.",
    ))
}

/// A name or a title.
pub fn check_line(path: &str, text: &str) -> Result<(), Fault> {
    if text.trim().is_empty() || text.chars().count() > 100 || text.contains('\n') {
        return Err(Fault::new(path, "this name will not do", "Write one line of 1 to 100 characters."));
    }
    Ok(())
}

/// A note or a quotation.
pub fn check_text(path: &str, text: &Option<String>) -> Result<(), Fault> {
    match text {
        Some(text) if text.trim().is_empty() => {
            Err(Fault::new(path, "this text is empty", "Fill it in, or remove it."))
        }
        Some(text) if text.chars().count() > 2000 => {
            Err(Fault::new(path, "this text is too long", "The limit is 2,000 characters."))
        }
        _ => Ok(()),
    }
}
