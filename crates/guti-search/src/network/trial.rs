//! A short match that shows whether new weights play better than what they would replace.

use guti_core::{Game, Random, Side};

use super::Network;
use crate::{Level, Opponent};

const NODES: u64 = 2_000;
const RANDOM_MOVES: u32 = 4;
/// A game that is still going after this many moves counts as a draw.
const LONGEST_GAME: usize = 300;

impl Network {
    /// Plays one game as level 5 against level 5 with `other`, or else as it comes. Each pair of numbers shares an
    /// opening and swaps the seats. It gives 2 for a win, 1 for a draw and 0 for a loss.
    pub fn trial_game(&self, game: &Game, other: Option<&Network>, number: u64) -> u8 {
        let (mut state, own_side) = (game.start(), Side::BOTH[number as usize % 2]);
        state.play_at_random(&mut Random::new(number / 2, 0), RANDOM_MOVES);
        let opponent = Opponent::new(Level::new(5).expect("5 is a level"), number).with_nodes(NODES);
        while state.move_count() < LONGEST_GAME {
            let network = if state.to_move() == own_side { Some(self) } else { other };
            let Some(chosen) = opponent.with_network(network).choose(&state) else { break };
            state.play(&chosen).expect("the computer chooses legal moves");
        }
        state
            .outcome()
            .and_then(|outcome| outcome.winner)
            .map_or(1, |winner| 2 * u8::from(winner == own_side))
    }
}
