//! The two traits by which other crates reach the engines.

use std::fmt::Debug;

use super::inputs::Inputs;
use crate::base::{Key, Outcome, Random, Side};

pub trait Sealed {}

/// One family's engine, compiled for one game. Only this crate implements it.
///
/// Positions hold no history, so repetition is the caller's part: see [`Sightings`](crate::engine::Sightings).
pub trait Engine: Sealed + Send + Sync {
    /// The board, the captures and the side to move.
    type Position: Copy + Eq + Debug + Send + Sync;
    /// A whole turn, or one free choice within a turn.
    type Move: Copy + Eq + Debug + Send + Sync;

    /// Whose move it is. The same side can move twice running.
    fn to_move(&self, position: &Self::Position) -> Side;

    /// Appends the legal moves, at least one, to `moves`; or appends none and says how the game ended.
    fn moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>) -> Option<Outcome>;

    /// How the game has ended, found without listing moves, and so blind to
    /// [`TooManyChains`](crate::Reason::TooManyChains).
    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;

    /// Plays a move that [`moves`](Self::moves) gave for this position. Any other gives nonsense.
    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Self::Position;

    /// The move in notation.
    fn move_name(&self, chosen: Self::Move) -> String;

    /// The position in notation.
    fn position_name(&self, position: &Self::Position) -> String;

    /// What the repetition rule compares. Outside the opening, equal keys play alike.
    fn key(&self, position: &Self::Position) -> Key;

    /// The position after the opening that has this key.
    #[doc(hidden)]
    fn position(&self, key: &Key) -> Self::Position;

    /// A number that falls with every capture or placement, and never rises.
    fn stage(&self, position: &Self::Position) -> u32;

    /// Whether the number of moves played still has a say: in a game's opening, or under a limit of moves.
    fn in_opening(&self, position: &Self::Position) -> bool;

    /// How often a position must come up to end the game, if the rules have such an end.
    fn repetition_limit(&self) -> Option<u32>;

    /// Whether a position that has now come up this often ends the game. The rules may exempt some positions.
    #[inline(always)]
    fn ends_by_repetition(&self, position: &Self::Position, times: u32) -> bool {
        self.repetition_limit().is_some_and(|limit| times >= limit) && !self.is_exempt(*position)
    }

    /// Whether the rule of repetition passes over this position, however often it comes up.
    #[doc(hidden)]
    #[inline(always)]
    fn is_exempt(&self, _position: Self::Position) -> bool {
        false
    }

    /// Whether a move that would end the game by repetition is illegal. [`moves`](Self::moves) lists it all the same,
    /// and it loses. [`legal_moves`](crate::engine::legal_moves) leaves it out.
    #[inline(always)]
    fn bans_repetition(&self) -> bool {
        false
    }

    /// The outcome if the game ends here by repetition.
    fn repetition_outcome(&self, position: &Self::Position) -> Outcome;

    /// A guess at how well the side to move stands, within ±20,000. A counter or a prey is worth
    /// about 100. Later releases may guess differently.
    fn evaluate(&self, position: &Self::Position) -> i32;

    /// What a learned evaluation can be shown.
    #[doc(hidden)]
    fn inputs(&self) -> &Inputs;

    /// Shows `visit` the number of each input that the position turns on. It returns the part of the evaluation that
    /// need not be learned.
    #[doc(hidden)]
    fn encode(&self, position: &Self::Position, visit: impl FnMut(usize)) -> i32;

    /// How many positions of an ordinary game take as long to search as one of this game. It is at least 1.
    #[doc(hidden)]
    fn cost(&self) -> u64 {
        1
    }

    /// Plays on at random, blind to repetition. Gives the outcome, unless the limit came first, and the moves.
    #[doc(hidden)]
    fn roll_out(
        &self,
        position: &Self::Position,
        random: &mut Random,
        move_limit: u32,
    ) -> (Option<Outcome>, u32);
}

/// Work that can run on any family's engine.
pub trait Job {
    /// What the work gives.
    type Output;

    /// Does the work from the position `now`, which `earlier` led up to.
    fn run<E: Engine>(self, engine: &E, earlier: &[E::Position], now: &E::Position) -> Self::Output;
}
