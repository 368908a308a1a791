//! What each family adds to [`Engine`] for the rest of this crate: words, pictures and random play.

use super::interface::Engine;
use super::tally::{Flown, RandomGames};
use super::tier::{Tier, Variant};
use crate::base::{Board, Error, Event, Key, Outcome, Random, Remark, Setup};

pub trait Family: Engine {
    fn variant(&self) -> Variant;

    fn start(&self) -> Self::Position;

    /// The same as [`Engine::key`], and a little quicker in the basic copy of the engine.
    fn key_on<C: Tier>(&self, cpu: C, position: &Self::Position) -> Key;

    /// Where keys are slow to make: a quick value that is the same for positions with the same key, and seldom for others.
    #[inline(always)]
    fn digest(&self, _position: &Self::Position) -> Option<Key> {
        None
    }

    /// Plays a uniformly random legal move in place, or says how the game has ended.
    /// It shares its move generator and its `play` with [`Engine`], and skips only the list.
    fn step_at_random(
        &self,
        cpu: impl Tier,
        position: &mut Self::Position,
        random: &mut Random,
    ) -> Option<Outcome>;

    /// Plays the games side by side, if that is quicker than one by one. It never is for an empty range.
    fn fly(&self, _: RandomGames<Self::Position>) -> Option<Flown> {
        None
    }

    /// The move that [`step_at_random`](Self::step_at_random) would play. The game must not be over.
    fn draw(&self, position: &Self::Position, random: &mut Random) -> Self::Move;

    fn setup(&self, position: &Self::Position) -> Setup;

    /// The notation of a setup, even of an impossible one.
    fn write_setup(&self, setup: &Setup) -> String;

    fn read_position(&self, text: &str) -> Result<Self::Position, Error>;

    /// Finds a move, given in lower case and without spaces, or the rule that forbids it.
    fn read_move(&self, position: &Self::Position, text: &str) -> Result<Self::Move, Error>;

    /// What a legal move does, from the events that playing it reports.
    fn narrate(&self, position: &Self::Position, chosen: Self::Move) -> Vec<Remark>;

    /// The steps of a legal move.
    fn events(&self, position: &Self::Position, chosen: Self::Move) -> Vec<Event>;

    /// Why the game ended here, and who won.
    fn explain_end(&self, position: &Self::Position, outcome: Outcome) -> Vec<Remark>;

    /// The last position of a game after anything left on the board has been shared out.
    fn settle(&self, position: &Self::Position, _outcome: Outcome) -> Self::Position {
        *position
    }

    /// The outcome if the players stop here and count, in a game that is won by counting.
    fn count_by_agreement(&self, _position: &Self::Position) -> Option<Outcome> {
        None
    }

    /// How the game has ended, if it has, in a position that it begins from.
    fn outcome_at_start(&self, position: &Self::Position) -> Option<Outcome> {
        self.moves(position, &mut Vec::new())
    }

    fn board(&self, position: &Self::Position) -> Board;
}
