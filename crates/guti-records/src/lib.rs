//! Reads and writes other programs' records of games. It is for Guti's own crates, and has no stable interface.
//!
//! ```
//! use guti_records::{Collection, Reader};
//!
//! let collection = Collection::of("1. F f 2. B e {a quiet start}")?;
//! let record = Reader::default().read(&collection.entries[0])?;
//! assert_eq!(record.state.moves(), ["f1", "a2", "b1", "b2"]);
//! assert!(record.write().ends_with("1. F f 2. B e { a quiet start }\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate uses no files, clock or threads.
#![doc(hidden)]
#![allow(missing_docs)]

// Each module imports only from those above it.
mod result;
mod tokens;

mod format;

mod collection;
mod record;

mod notes;
mod read;
mod replay;
mod write;

pub use collection::{Collection, Entry, MOST_BYTES, decode, is_collection};
pub use format::Format;
pub use read::{Choice, Reader};
pub use record::{Comment, Fault, GameRecord};
