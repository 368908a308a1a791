//! The ways in which a sowing game can end.

use crate::base::Reason;

/// The [`Reason`]s of this family. Code matches on it without a wildcard, so that a new ending is never taken for
/// another.
#[derive(Clone, Copy, Debug)]
pub enum Ending {
    EmptySide,
    Stuck,
    BothStuck,
    Majority,
    Target,
    Repetition,
    EndlessRelay,
    FewLeft,
    Prizes,
    CannotFill,
    RoundLimit,
    /// The players have agreed to count.
    Agreement,
}

impl Ending {
    /// The reason must be one that the sowing engine gave.
    #[inline]
    pub fn of(reason: Reason) -> Ending {
        match reason {
            Reason::EmptySide => Ending::EmptySide,
            Reason::Stuck => Ending::Stuck,
            Reason::BothStuck => Ending::BothStuck,
            Reason::Majority => Ending::Majority,
            Reason::Target => Ending::Target,
            Reason::Repetition => Ending::Repetition,
            Reason::EndlessRelay => Ending::EndlessRelay,
            Reason::FewLeft => Ending::FewLeft,
            Reason::Prizes => Ending::Prizes,
            Reason::CannotFill => Ending::CannotFill,
            Reason::RoundLimit => Ending::RoundLimit,
            Reason::Agreement => Ending::Agreement,
            Reason::Captures
            | Reason::TooManyChains
            | Reason::Resignation
            | Reason::Goal
            | Reason::Huffed
            | Reason::MoveLimit => {
                unreachable!("the sowing engine never ends a game by {}", reason.id())
            }
        }
    }
}
