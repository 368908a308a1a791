//! The catalogue as the browser app shows it: a search summed up for a list, a map and a timeline, and the
//! page of one record. The types serialise as the HTTP API's JSON, and carry their OpenAPI schemas.

mod download;
mod filter;
mod games;
mod places;
mod record_page;
mod schemas;
mod selection;
mod timeline;

pub use download::Export;
pub use filter::Filter;
pub use record_page::{NO_SUCH_RECORD, RecordPage};
pub use schemas::ImportReport;
pub use selection::Selection;
