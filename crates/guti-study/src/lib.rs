//! Studies: many games under each reading of a source, to show which doubts change the game.
//!
//! A study's results depend only on its rules and its [`Design`], and not on the machine or the threads.
//!
//! ```
//! use guti_core::RuleFile;
//! use guti_study::{Design, Options, Study};
//!
//! let mut design = Design::default();
//! design.vary = vec!["capture".to_owned()];
//! design.games = Some(500);
//! let study = Study::new(&RuleFile::built_in("kanji-guti")?, design, None)?;
//! let report = study.run(&Options::default(), &())?;
//!
//! assert_eq!(report.json()["runs"][1]["answers"]["capture"], "beyond");
//! println!("{}", report.findings().join("\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod check;
mod conclude;
mod design;
mod distinct;
mod divergence;
mod effects;
mod error;
mod export;
mod fidelity;
mod finding;
mod findings;
mod grid;
mod measures;
mod page;
mod played;
mod progress;
mod referee;
mod report;
mod run;
mod shard_collector;
mod stats;
mod study;
mod sums;
mod tally;
mod wear;
mod words;

#[doc(hidden)]
pub use agent::Agent;
pub use check::check;
pub use design::Design;
pub use error::{Error, ErrorKind};
pub use finding::{Finding, Severity};
#[doc(hidden)]
pub use page::STYLE;
#[doc(hidden)]
pub use referee::OwnAgents;
pub use report::Report;
pub use run::{Estimate, Options};
#[doc(hidden)]
pub use shard_collector::ShardCollector;
#[doc(hidden)]
pub use stats::share_interval;
pub use study::Study;
#[doc(hidden)]
pub use wear::{Wear, WearFit, WearRanking};

/// Returns true once the caller wants the work to end, and from then on.
type Stop<'a> = &'a dyn Fn() -> bool;
