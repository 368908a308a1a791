//! The weights that come with Guti.

use std::sync::OnceLock;

use guti_core::Game;

use super::Network;
use super::file::fingerprint_in;

/// The files in `weights`. The static site fetches each when it needs it, and so has none.
const FILES: &[&[u8]] = include!(concat!(env!("OUT_DIR"), "/weights.rs"));

static READ: [OnceLock<Option<Network>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

impl Network {
    /// The weights that come with Guti for these rules, if there are any.
    pub fn built_in(game: &Game) -> Option<&'static Network> {
        let fingerprint = game.rules().rough_fingerprint();
        let (file, read) =
            FILES.iter().zip(&READ).find(|(file, _)| fingerprint_in(file) == fingerprint.as_bytes())?;
        read.get_or_init(|| Network::read(file, game).ok()).as_ref()
    }

    /// The given weights if they suit the game, and otherwise the built-in ones.
    pub fn for_game<'a>(game: &Game, given: Option<&'a Network>) -> Option<&'a Network> {
        given.filter(|network| network.suits(game)).or_else(|| Network::built_in(game))
    }
}
