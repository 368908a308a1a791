//! The two sides, and how a game can end.

use std::ops::Not;

/// One of the two sides. [`Game::side_id`](crate::Game::side_id) gives its notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Player 1 in a sowing game; the hunters in a hunt.
    One,
    /// Player 2 in a sowing game; the prey in a hunt.
    Two,
}

impl Side {
    /// Both sides, in the order of their [`index`](Self::index).
    pub const BOTH: [Side; 2] = [Side::One, Side::Two];

    /// 0 or 1.
    #[inline(always)]
    pub fn index(self) -> usize {
        self as usize
    }

    /// The other side if `change` is true, without a branch.
    #[inline(always)]
    pub(crate) fn other_if(self, change: bool) -> Side {
        if (self == Side::Two) != change { Side::Two } else { Side::One }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        self.other_if(true)
    }
}

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    /// What ended the game.
    pub reason: Reason,
}

impl Outcome {
    pub(crate) fn win(winner: Side, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason }
    }

    pub(crate) fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, reason }
    }
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A player's holes are all empty.
    EmptySide,
    /// The side to move has no move.
    Stuck,
    /// Neither side has a move.
    BothStuck,
    /// A player holds more than half of the counters.
    Majority,
    /// The hunters have captured enough prey, or the prey every hunter.
    Captures,
    /// A position came up too often.
    Repetition,
    /// A turn was still going after 10,000 laps.
    EndlessRelay,
    /// The hunters have more chains of hops than the engine can list.
    TooManyChains,
    /// A player gave up.
    Resignation,
    /// A player has captured the target number of counters.
    Target,
    /// A hunter has reached its goal or got past the prey, or the prey have filled theirs or trapped the hunters.
    Goal,
    /// Every hunter has been huffed.
    Huffed,
    /// The rules' own limit of moves has run out.
    MoveLimit,
    /// Too few counters are left on the board.
    FewLeft,
    /// The holes whose capture ends the game have all been emptied.
    Prizes,
    /// A player cannot set out another round.
    CannotFill,
    /// The game has had 9,999 rounds.
    RoundLimit,
    /// The two players agreed to end it.
    Agreement,
}

/// How two players agree to end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Agreement {
    /// As a draw.
    Draw,
    /// By counting, as if the rules had ended it there.
    Count,
}

impl Agreement {
    /// Each of them.
    pub const ALL: &[Agreement] = &[Agreement::Draw, Agreement::Count];

    /// The name used in JSON and saved games: `draw` or `count`.
    pub fn id(self) -> &'static str {
        match self {
            Agreement::Draw => "draw",
            Agreement::Count => "count",
        }
    }
}

impl Reason {
    /// The name used in JSON and saved games, such as `endless-relay`.
    pub fn id(self) -> &'static str {
        match self {
            Reason::EmptySide => "empty-side",
            Reason::Stuck => "stuck",
            Reason::BothStuck => "both-stuck",
            Reason::Majority => "majority",
            Reason::Captures => "captures",
            Reason::Repetition => "repetition",
            Reason::EndlessRelay => "endless-relay",
            Reason::TooManyChains => "too-many-chains",
            Reason::Resignation => "resignation",
            Reason::FewLeft => "few-left",
            Reason::Prizes => "prizes",
            Reason::CannotFill => "cannot-fill",
            Reason::Agreement => "agreement",
            Reason::RoundLimit => "round-limit",
            Reason::Target => "target",
            Reason::Goal => "goal",
            Reason::Huffed => "huffed",
            Reason::MoveLimit => "move-limit",
        }
    }
}
