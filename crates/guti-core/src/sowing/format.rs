//! The `[sowing]` table of a rule file, as it is written. The comments become the JSON Schema.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::repetition::Repetition;
use crate::rule_file::{OneOrMany, Scalar, choices, nothing_required, rule_tables};

/// The rules of a sowing game.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Sowing", transform = nothing_required)]
pub struct Format {
    pub board: Rows,
    pub owners: Option<Owners>,
    pub start: Counters,
    pub direction: Direction,
    pub stores: Option<Stores>,
    pub circuit: Option<Circuit>,
    pub opening: Option<Opening>,
    pub first_lap: Option<FirstLap>,
    pub feeding: Option<Feeding>,
    /// After each lap, the first of these rules that fits applies. If none fits, the turn ends.
    #[serde(default)]
    pub after_lap: Vec<AfterLap>,
    pub grand_slam: Option<GrandSlam>,
    pub stuck: Option<NoMove>,
    pub empty_side: Option<EmptySide>,
    pub majority: Option<Majority>,
    pub repetition: Option<Repetition>,
    pub scoring: Option<Scoring>,
    pub leftovers: Option<Leftovers>,
    pub r#match: Option<Match>,
}

rule_tables! {
    /// Two rows of holes.
    pub struct Rows {
        /// Holes in each row, from 2 to 15.
        pub columns: u32,
    }

    /// Who may start a turn from which holes. A hole in neither list is nobody's.
    pub struct Owners {
        /// Player 1's holes. Default: the bottom row.
        pub player_1: Option<Vec<String>>,
        /// Player 2's holes. Default: the top row.
        pub player_2: Option<Vec<String>>,
    }

    /// The counters at the start, 255 at most: either `each`, or `top` and `bottom`.
    pub struct Counters {
        /// Counters in every hole.
        pub each: Option<u32>,
        /// The top row, from left to right as player 1 sees it.
        pub top: Option<Vec<u32>>,
        /// The bottom row, from left to right.
        pub bottom: Option<Vec<u32>>,
    }

    /// The direction of sowing.
    pub struct Direction {
        pub way: Way,
    }

    /// A store for each player: player 1's after the bottom row, player 2's after the top row.
    pub struct Stores {
        /// Whether a lap drops a counter in the mover's store. If not, stores only hold captures.
        pub sown: bool,
    }

    /// A lap that comes all the way round.
    pub struct Circuit {
        pub emptied_hole: EmptiedHole,
    }

    /// Special rules for the first moves of the game.
    pub struct Opening {
        /// How many moves they cover, counting both players'; from 1 to 100.
        pub moves: u32,
        /// The only holes that these moves may start from. A player with none listed may use any of theirs.
        pub from: Option<Vec<String>>,
        /// Holes in which these moves drop nothing.
        #[serde(default)]
        pub skip: Vec<String>,
        /// Whether a last counter that would fall in one of the mover's holes goes on to the opponent's first.
        #[serde(default)]
        pub cross: bool,
        /// Whether the turn ends after one lap, with no `after-lap` rule applied.
        #[serde(default)]
        pub one_lap: bool,
    }

    /// Limits the starting hole by where its lap would end.
    pub struct FirstLap {
        pub ends: LapEnds,
    }

    /// Giving counters to an opponent who has none.
    pub struct Feeding {
        /// Whether the first lap must then reach one of the opponent's holes.
        pub required: bool,
    }

    /// What happens after a lap.
    pub struct AfterLap {
        /// An id by which answers and explanations name this rule.
        pub name: String,
        /// Tests on holes near the last counter. All must pass.
        #[serde(default)]
        pub when: IndexMap<Related, Test>,
        /// The holes that the mover captures.
        pub take: Option<OneOrMany<Related>>,
        /// Whether each hole before the last is captured too, for as long as it passes the test on `last`.
        #[serde(default)]
        pub chain: bool,
        /// Default: `end-turn`.
        pub then: Option<Then>,
    }

    /// A capture that would leave the opponent with no counters.
    pub struct GrandSlam {
        pub then: Slam,
    }

    /// A player who has no legal move.
    pub struct NoMove {
        pub then: Stuck,
    }

    /// A player whose holes are all empty.
    pub struct EmptySide {
        pub tested: Tested,
        pub then: Emptied,
    }

    /// Capturing more than half of the counters.
    pub struct Majority {
        /// Whether it wins at once.
        pub wins: bool,
    }

    /// Who wins a game that ends without a loser.
    pub struct Scoring {
        pub winner: Winner,
    }

    /// Counters still on the board when the game is scored.
    pub struct Leftovers {
        pub then: Left,
    }

    /// A series of games, in which the players take turns to start.
    pub struct Match {
        /// The run of wins that takes the match, from 1 to 100.
        pub wins_in_a_row: u32,
    }
}

/// A test on one hole.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Test {
    pub whose: Option<Whose>,
    /// What it holds once the lap is over: a number, "2+" for two or more, "even", "odd", or a list of these.
    pub holds: Option<OneOrMany<Scalar>>,
}

choices! {
    pub enum Way {
        /// To the right along the bottom row.
        Anticlockwise,
        /// To the left along the bottom row.
        Clockwise,
    }

    pub enum EmptiedHole {
        /// The hole that the lap came from gets a counter like any other.
        Sown,
        /// It is passed over.
        Skipped,
    }

    pub enum LapEnds {
        /// No limit.
        Anywhere,
        /// The last counter may not fall in one of the mover's holes that holds counters at that moment.
        NotInOccupiedOwnHole,
    }

    /// A hole, by where it lies from the last counter.
    pub enum Related {
        /// Where the last counter fell.
        Last,
        /// One further on.
        Next,
        /// Two further on.
        Beyond,
        /// One further back.
        Previous,
        /// Across the board from `last`.
        Opposite,
        /// Across the board from `next`.
        OppositeNext,
        /// Across the board from `beyond`.
        OppositeBeyond,
    }

    pub enum Whose {
        /// One of the mover's holes.
        Own,
        /// One of the opponent's holes.
        Opponent,
        /// A hole that has no owner.
        Nobody,
        /// The mover's store. Only for `last`; no other rule fits a lap that ends there.
        Store,
    }

    pub enum Then {
        /// The turn ends.
        EndTurn,
        /// The mover lifts the last hole and sows on. If it is empty, the turn ends.
        LiftLast,
        /// The mover lifts the next hole and sows on. If it is empty, the turn ends.
        LiftNext,
        /// The mover makes another move.
        MoveAgain,
    }

    pub enum Slam {
        /// It is a capture like any other.
        Captures,
        /// The move may be played, but the counters stay where they are.
        CapturesNothing,
        /// The move may not be played.
        Forbidden,
    }

    pub enum Stuck {
        /// They pass. If neither player can move, the game ends and is scored.
        Pass,
        /// They lose.
        Lose,
        /// The game ends and is scored.
        End,
    }

    pub enum Tested {
        /// Both sides are tested after every move.
        AtOnce,
        /// Only the side of the player about to move is tested.
        OnTurn,
    }

    pub enum Emptied {
        /// They lose.
        Lose,
        /// The game ends and is scored.
        End,
    }

    pub enum Winner {
        /// The player with more captures. Equal captures draw.
        MostCaptures,
        /// Captures do not score: such a game is a draw.
        Nobody,
    }

    pub enum Left {
        /// Each player adds the counters in their own holes to their captures.
        ToOwner,
        /// They count for nobody.
        Uncounted,
        /// If there are any, the game is a draw.
        Draw,
    }
}
