//! The ways in which a hunt can end.

use crate::base::Reason;

/// The [`Reason`]s of this family. Code matches on it without a wildcard, so that a new ending is never taken for
/// another.
#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Captures,
    Stuck,
    BothStuck,
    Huffed,
    Goal,
    MoveLimit,
    Repetition,
    TooManyChains,
}

impl Ending {
    /// The reason must be one that the hunt engine gave.
    #[inline]
    pub fn of(reason: Reason) -> Ending {
        match reason {
            Reason::Captures => Ending::Captures,
            Reason::Stuck => Ending::Stuck,
            Reason::BothStuck => Ending::BothStuck,
            Reason::Huffed => Ending::Huffed,
            Reason::Goal => Ending::Goal,
            Reason::MoveLimit => Ending::MoveLimit,
            Reason::Repetition => Ending::Repetition,
            Reason::TooManyChains => Ending::TooManyChains,
            Reason::EmptySide
            | Reason::Majority
            | Reason::EndlessRelay
            | Reason::Resignation
            | Reason::Agreement
            | Reason::FewLeft
            | Reason::Prizes
            | Reason::CannotFill
            | Reason::RoundLimit
            | Reason::Target => {
                unreachable!("the hunt engine never ends a game by {}", reason.id())
            }
        }
    }
}
