//! The small types and helpers that everything else uses.

mod bits;
mod board;
mod error;
mod event;
pub mod fold;
mod key;
mod outcome;
mod random;
mod reservoir;
#[doc(hidden)]
mod setup;
mod sightings;
pub mod words;

pub use bits::members;
pub use board::{Board, ByDirection, Hole, HuntBoard, Point, SowingBoard, StorePlace};
pub use error::{Error, ErrorKind};
pub use event::{Event, Remark};
pub use key::Key;
pub use outcome::{Agreement, Outcome, Reason, Side};
pub use random::Random;
pub use setup::{Contents, Setup};
pub use sightings::Sightings;
