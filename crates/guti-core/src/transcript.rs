//! Replaying a saved game, whether it came as a file, a link or JSON.

use std::ops::ControlFlow;

use crate::base::words::quoted;
use crate::base::{Agreement, Error, ErrorKind};
use crate::game::Game;
use crate::state::State;

/// What a saved game says was played, not yet checked.
pub struct Transcript<'a> {
    /// The rules that it was played by, if it says.
    pub fingerprint: Option<&'a str>,
    /// The first position, unless it is the usual one.
    pub start: Option<&'a str>,
    pub moves: &'a [String],
    /// The side that resigned after the last move.
    pub resigned: Option<&'a str>,
    /// How the players agreed to end it after the last move.
    pub agreed: Option<&'a str>,
}

/// The part of a [`Transcript`] that is wrong. Each caller words it to suit its own format.
pub enum ReplayError {
    Fingerprint,
    Start(Error),
    /// With the move's index.
    Move(usize, Error),
    Resigned(Error),
    Agreed(Error),
    /// The caller broke off.
    Stopped,
}

impl Transcript<'_> {
    /// Plays the game through. `before_move` sees the position before each move, and may break off.
    pub fn replay(
        &self,
        game: &Game,
        mut before_move: impl FnMut(&State) -> ControlFlow<()>,
    ) -> Result<State, ReplayError> {
        if self.fingerprint.is_some_and(|given| !given.eq_ignore_ascii_case(&game.rules().fingerprint())) {
            return Err(ReplayError::Fingerprint);
        }
        let start = self.start.map_or_else(|| Ok(game.start()), |start| game.start_from(start));
        let mut state = start.map_err(ReplayError::Start)?;
        for (index, played) in self.moves.iter().enumerate() {
            if before_move(&state).is_break() {
                return Err(ReplayError::Stopped);
            }
            state.play(played).map_err(|error| ReplayError::Move(index, error))?;
        }
        if let Some(side) = self.resigned {
            state.resign(game.side(side).map_err(ReplayError::Resigned)?);
        }
        if let Some(id) = self.agreed {
            let known = Agreement::ALL.iter().find(|each| each.id().eq_ignore_ascii_case(id.trim()));
            let unknown = || {
                Error::new(
                    ErrorKind::Name,
                    format!("there is no agreement {}. Give `draw` or `count`.", quoted(id)),
                )
            };
            known
                .ok_or_else(unknown)
                .and_then(|&agreement| state.agree(agreement))
                .map_err(ReplayError::Agreed)?;
        }
        Ok(state)
    }
}
