//! The sowing family: holes, laps and relays.
//!
//! `rules` validates the rule file's table. `wide` plays any such rules, and `engine`, the compact engine, plays one
//! round on two rows much faster. `text` puts what the wide engine does into words.

pub mod engine;
pub mod events;
mod family;
pub mod geometry;
mod inputs;
pub mod plain;
pub mod position;
pub mod rules;
pub mod sides;
mod text;
pub mod wide;
mod wide_family;

#[cfg(test)]
mod twin;

pub use engine::Sowing;
pub use rules::{Format, Rules};
pub use sides::{SIDE_IDS, player};
pub use text::moves::{ANTICLOCKWISE, CLOCKWISE};
pub use wide::Wide;
