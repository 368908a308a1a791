//! The catalogue as the browser app shows it: a search summed up for a list, a map and a timeline, and the
//! page of one record. The types serialise as the HTTP API's JSON, and carry their OpenAPI schemas.

mod colouring;
mod download;
mod filter;
mod games;
mod map;
mod map_svg;
mod mapped_games;
mod places;
mod record_page;
mod schemas;
mod selection;
mod suggestions;
mod timeline;

pub use download::Export;
pub use filter::Filter;
pub use map::Map;
pub use record_page::{NO_SUCH_RECORD, RecordPage};
pub use schemas::ImportReport;
pub use selection::Selection;
pub use suggestions::{Suggestion, suggestions};
