//! What passes between a prover and its workers, as JSON.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::costs::Costs;
use crate::error::{Error, ErrorKind, Result};

/// A worker and its prover must agree on it.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub format: u32,
    /// The fingerprint of the rules, and the position that the proof starts from.
    pub subject: [String; 2],
    /// Its place in the tree.
    pub branch: usize,
    /// The moves that lead there.
    pub path: Vec<String>,
    /// The nodes that the whole proof has taken so far, by which a worker judges how large a table would pay.
    pub spent: u64,
    pub task: Task,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// Search, with this many nodes.
    Search(u64),
    /// Check that the side with this index wins.
    CheckWin(usize),
    /// Check that the side with this index is to move, and has just these moves.
    CheckMoves(usize, Vec<String>),
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub job: Job,
    /// Those searched, or in a check those walked.
    pub nodes: u64,
    pub found: Found,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Found {
    /// The position's costs; and each move, with the index of the side to move after it, and its costs.
    Costs(Costs, Vec<(String, usize, Costs)>),
    Holds(bool),
}

pub fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("jobs have strings for keys")
}

pub fn foreign() -> Error {
    Error::new(
        ErrorKind::Options,
        "a job and its worker do not match. Install the same release of Guti on every machine.",
    )
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|_| foreign())
}
