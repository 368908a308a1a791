//! A searchable catalogue of the evidence for traditional board games.
//!
//! [`Batch::read`] recognises a file's format from its content, and [`Catalogue::import`] stores
//! batches in an SQLite file in one transaction. [`Catalogue::undo`] takes an import back.
//!
//! ```
//! use guti_evidence::{Batch, Catalogue, Query};
//!
//! let folder = tempfile::tempdir()?;
//! let mut catalogue = Catalogue::open(&folder.path().join("catalogue.sqlite"))?;
//! let sheet = "Game;Date;Place\nPóleis;300 BC;37,97 23,72\n";
//! catalogue.import(&[Batch::read("finds.csv", sheet.as_bytes())?])?;
//!
//! let mut query = Query::default();
//! query.words = "poleis".to_owned();
//! assert_eq!(catalogue.search(&query)?[0].date_from.unwrap().year, -300);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalogue;
mod countries;
mod date;
mod error;
mod export;
mod facet;
mod fold;
mod games;
mod merge;
#[doc(hidden)]
pub mod overview;
mod pattern;
mod place;
mod read;
mod record;
mod regions;
mod report;
mod search;

pub use catalogue::{Catalogue, Import};
pub use date::Date;
pub use error::Error;
pub use export::{write_bibtex, write_csv, write_geojson, write_json};
pub use facet::Facet;
#[doc(hidden)]
pub use fold::words as folded_words;
pub use place::{Area, Point};
pub use read::{Batch, Doubt, MAX_BYTES};
pub use record::Record;
pub use regions::Region;
pub use report::{Change, Difference, Imported, Report};
pub use search::{Query, Stats};
