//! What `analyse`, `engine` and the others lend a search.

use anyhow::{Context, Result};
use guti_core::Game;
use guti_local::Machine;
use guti_search::{Network, Transpositions};

use crate::output::warn;

pub const MOST_THREADS: i64 = 1024;
pub const MOST_MEGABYTES: i64 = 65_536;

/// The user's own weights for a game. Faulty ones are warned of and passed over.
pub fn own_network(game: &Game) -> Option<Network> {
    Machine::find().network(game).unwrap_or_else(|trouble| {
        warn(trouble);
        None
    })
}

pub fn transpositions(megabytes: u32) -> Result<Transpositions> {
    let fits = u64::from(megabytes) << 20 <= guti_solve::free_memory();
    fits.then(|| Transpositions::new(megabytes)).flatten().with_context(|| {
        format!("there is no room for a hash table of {megabytes} MB. Ask for a smaller one.")
    })
}
