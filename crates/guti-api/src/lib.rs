//! Guti's games as JSON in and JSON out.
//!
//! Every request carries its whole game, so nothing is remembered between calls. The crate uses no
//! files, clock or threads: the caller passes a stop signal.
//!
//! ```
//! use guti_api::{Api, Operation};
//!
//! let request = br#"{"saved": {"game": "kalah"}, "play": "c1"}"#;
//! let view = Api::default().call(Operation::View, request, &|| false)?;
//! assert_eq!(view["position"], "4,4,4,4,4,4/4,4,0,5,5,5 1 1-0 1");
//! # Ok::<(), guti_api::Error>(())
//! ```

mod advice;
mod board;
mod error;
mod games;
mod heading;
#[doc(hidden)]
pub mod index;
mod lesson;
mod list;
mod operation;
mod puzzle;
mod records;
mod review;
mod rules;
mod saved;
#[doc(hidden)]
mod session;
mod setup;
mod shape;
mod tables;
mod think;
mod turn;
mod view;
mod written;

#[doc(hidden)]
pub use board::board_json;
pub use error::Error;
pub use heading::game_json;
pub use operation::{Api, Operation, read};
pub use rules::rules_json;
#[doc(hidden)]
pub use session::{Hint, Session};
pub use think::analysis_json;

/// Returns true once the caller wants the work to end.
type Stop<'a> = &'a dyn Fn() -> bool;

fn to_json(value: impl serde::Serialize) -> serde_json::Value {
    serde_json::to_value(value).expect("every map has strings for keys")
}
