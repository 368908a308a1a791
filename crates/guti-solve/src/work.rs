//! A solve in progress: the parts that it has, and its reports to the caller.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use crate::error::{Error, ErrorKind, Result};
use crate::store::{Folder, Name, Part};

/// Follows long work, and can stop it. `()` does neither.
pub trait Watcher: Sync {
    /// The work has reached this step, and is roughly this far on, from 0 to 1.
    fn progress(&self, _fraction: f64, _step: &str) {}

    /// Something was wrong, and is being put right.
    fn warning(&self, _text: &str) {}

    /// Whether to stop. It is asked many times a second, from any thread.
    fn must_stop(&self) -> bool {
        false
    }
}

impl Watcher for () {}

impl Watcher for AtomicBool {
    fn must_stop(&self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

pub fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "the work was stopped. Solve again to go on from there.")
}

pub fn go_on(watcher: &dyn Watcher) -> Result<()> {
    if watcher.must_stop() { Err(stopped()) } else { Ok(()) }
}

pub struct Work<'a> {
    pub folder: &'a Folder,
    pub watcher: &'a dyn Watcher,
    parts: Mutex<BTreeSet<String>>,
}

/// A step's share of the whole work.
pub struct Step<'a> {
    watcher: &'a dyn Watcher,
    title: String,
    begins: f64,
    share: f64,
}

impl<'a> Work<'a> {
    pub fn new(folder: &'a Folder, watcher: &'a dyn Watcher) -> Work<'a> {
        Work { folder, watcher, parts: Mutex::default() }
    }

    pub fn go_on(&self) -> Result<()> {
        go_on(self.watcher)
    }

    /// For work that is not cut into steps.
    pub fn report(&self, fraction: f64, step: impl Display) {
        self.watcher.progress(fraction, &step.to_string());
    }

    pub fn warn(&self, text: &str) {
        self.watcher.warning(text);
    }

    /// Each step in turn, given with its weight and its title.
    pub fn steps<T>(&self, steps: Vec<(T, f64, String)>) -> impl Iterator<Item = (T, Step<'a>)> + use<'a, T> {
        let (whole, watcher) = (steps.iter().map(|step| step.1).sum::<f64>(), self.watcher);
        steps.into_iter().scan(0.0, move |done, (what, weight, title)| {
            let step = Step { watcher, title, begins: *done, share: weight / whole };
            watcher.progress(step.begins, &step.title);
            *done += step.share;
            Some((what, step))
        })
    }

    /// Whether an earlier solve left all these parts, and they are sound. They join the table either way.
    pub fn has(&self, names: &[Name]) -> Result<bool> {
        self.go_on()?;
        self.parts.lock().unwrap_or_else(PoisonError::into_inner).extend(names.iter().map(Name::to_string));
        for name in names {
            if !self.folder.path.join(name.to_string()).exists() {
                return Ok(false);
            }
            match self.folder.open(name).and_then(|part| part.check()) {
                Err(error) if error.kind() == ErrorKind::Damaged => {
                    self.warn(&format!("the table's file {name} is unsound, and is being made again."));
                    return Ok(false);
                }
                other => other?,
            }
        }
        Ok(true)
    }

    pub fn write(
        &self,
        name: Name,
        blocks: usize,
        block: impl Fn(usize) -> Vec<u8> + Sync,
        note: &impl Serialize,
    ) -> Result<()> {
        let path = self.folder.path.join(name.to_string());
        Part::write(&path, &self.folder.fingerprint, blocks, block, note, || self.go_on())
    }

    /// Writes an array in blocks of `grain` bytes.
    pub fn write_array(&self, name: Name, bytes: &[u8], grain: usize, note: &impl Serialize) -> Result<()> {
        let block = |number: usize| bytes[number * grain..bytes.len().min((number + 1) * grain)].to_vec();
        self.write(name, bytes.len().div_ceil(grain), block, note)
    }

    /// The table's parts, with their sizes.
    pub fn parts(&self) -> Vec<(String, u64)> {
        let parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        parts.iter().map(|name| (name.clone(), self.folder.size_of(name))).collect()
    }
}

impl Step<'_> {
    pub fn report(&self, fraction: f64, detail: impl Display) {
        self.watcher.progress(self.begins + self.share * fraction, &format!("{}, {detail}", self.title));
    }

    /// Nobody knows how many rounds there will be, so the step's share is only ever approached.
    pub fn round(&self, round: u32) {
        self.report(f64::from(round) / f64::from(round + 20), format_args!("round {round}"));
    }
}
