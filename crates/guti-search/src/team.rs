//! Several threads on one search.
//!
//! Every thread searches the whole tree, and they share the transposition table. A move that another thread is busy
//! with is put off until last, by when its result is usually in the table. This is the simplified ABDADA.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

const SLOTS: usize = 1 << 12;

/// Lends a search more threads, since this crate starts none.
pub trait Threads {
    /// Calls `help` once on each other thread, with its number from 1, while `lead` runs on this one.
    fn run(&self, help: &(dyn Fn(usize) + Sync), lead: &mut dyn FnMut());
}

pub struct Team {
    /// The hashes of the moves that are being searched.
    busy: Vec<AtomicU64>,
    pub nodes: AtomicU64,
    pub is_done: AtomicBool,
}

impl Team {
    pub fn new() -> Team {
        let busy = (0..SLOTS).map(|_| AtomicU64::new(0)).collect();
        Team { busy, nodes: AtomicU64::new(0), is_done: AtomicBool::new(false) }
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.busy[(hash >> 32) as usize % SLOTS]
    }

    pub fn is_busy(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    pub fn set_busy(&self, hash: u64, is_busy: bool) {
        self.slot(hash).store(if is_busy { hash } else { 0 }, Relaxed);
    }
}
