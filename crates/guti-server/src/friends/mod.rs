//! Games between two devices. They are all that the server remembers of play.
//!
//! Each device asks for news, and the answer waits until there is some. So a dropped connection needs no mending.

mod game;
mod invitation;
mod journal;
mod lobby;
pub mod routes;

pub use lobby::Lobby;
