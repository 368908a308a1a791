//! Reads single blocks of a table, and keeps the latest.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use super::{Folder, Name, Part};
use crate::error::Result;

/// With blocks of about 8 kB, this keeps about 64 MB.
const SLOTS: usize = 8192;
/// A table can have more parts than a process may have open files.
const MOST_OPEN: usize = 64;

pub struct Blocks {
    folder: Folder,
    open: Mutex<HashMap<Name, Arc<Part>, FxBuildHasher>>,
    slots: Vec<Mutex<Option<Kept>>>,
}

struct Kept {
    place: (Name, usize),
    bytes: Vec<u8>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Blocks {
    pub fn new(folder: Folder) -> Blocks {
        Blocks { folder, open: Mutex::default(), slots: (0..SLOTS).map(|_| Mutex::default()).collect() }
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn part(&self, name: Name) -> Result<Arc<Part>> {
        let mut open = lock(&self.open);
        if let Some(part) = open.get(&name) {
            return Ok(part.clone());
        }
        if open.len() == MOST_OPEN {
            open.clear();
        }
        Ok(open.entry(name).or_insert(Arc::new(self.folder.open(name)?)).clone())
    }

    /// Shows `read` a block. A block of zeros is empty.
    pub fn read<T>(&self, name: Name, block: usize, read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let place = (name, block);
        let mut slot = lock(&self.slots[FxBuildHasher.hash_one(place) as usize % SLOTS]);
        let kept = match slot.take().filter(|kept| kept.place == place) {
            Some(kept) => kept,
            None => Kept { place, bytes: self.part(name)?.block(block)? },
        };
        Ok(read(&slot.insert(kept).bytes))
    }
}
