//! Exact solutions of the games of [`guti_core`], kept in tables on disk.
//!
//! ```
//! use guti_core::{Game, RuleFile, Side};
//! use guti_search::{Limits, analyse};
//! use guti_solve::{Options, Shelf};
//!
//! # let folder = tempfile::tempdir()?;
//! let game = Game::new(RuleFile::built_in("orissa-one-tiger")?.resolve(None, &[])?);
//! let (shelf, mut options) = (Shelf::new(folder.path().into()), Options::default());
//! options.max_pieces = Some(4);
//! shelf.plan(&game, &options)?.run(&())?;
//!
//! let table = shelf.open(&game)?.unwrap();
//! let analysis = analyse(&game.start_from("e1/d1 h 0")?, Limits::nodes(1000).tables(Some(&table)));
//! assert_eq!(analysis.proof.unwrap().winner, Some(Side::One));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod graph;
mod group;
mod hunt;
mod options;
mod plain;
mod plan;
mod positions;
mod provers;
mod proving;
mod reader;
mod resources;
mod run;
mod sample;
mod sets;
mod shelf;
mod solution;
mod sowing;
mod store;
mod table;
mod verify;
mod work;

pub use error::{Error, ErrorKind};
#[doc(hidden)]
pub use hunt::symmetries;
pub use options::Options;
pub use plan::Plan;
#[doc(hidden)]
pub use proving::{Findings, ProvenLine, Prover, Worker};
#[doc(hidden)]
pub use resources::memory as free_memory;
pub use shelf::{Listed, Shelf};
pub use solution::{Count, Estimate, Method, Solution, bytes_in_words, time_in_words};
pub use table::Table;
pub use verify::Extent;
pub use work::Watcher;
