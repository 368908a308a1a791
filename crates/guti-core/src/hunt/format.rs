//! The `[hunt]` table of a rule file, as it is written. The comments become the JSON Schema.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::repetition::Repetition;
use crate::rule_file::{Scalar, choices, nothing_required, rule_tables};

/// The rules of a hunt.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Hunt", transform = nothing_required)]
pub struct Format {
    pub names: Option<Names>,
    pub board: Lines,
    pub start: Pieces,
    pub first: First,
    pub placing: Option<Placing>,
    #[serde(rename = "steps")]
    _steps: Option<Steps>,
    #[serde(rename = "capture")]
    _capture: Option<Capture>,
    pub hops: Option<Hops>,
    pub hopping: Option<Hopping>,
    pub hunters_win: Option<HuntersWin>,
    pub stuck_hunters: Option<StuckSide>,
    pub stuck_prey: Option<StuckSide>,
    pub repetition: Option<Repetition>,
}

/// What the players call the pieces: for each side, the word for one and the word for many.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Names {
    pub hunters: [String; 2],
    pub prey: [String; 2],
}

rule_tables! {
    /// A board of up to 64 points, joined by lines.
    pub struct Lines {
        /// Each line as its points in order, such as "a1 b2 c3".
        pub lines: Vec<String>,
        /// Where points are drawn, to the right and upward. A name such as `c4` gives its own place.
        #[serde(default)]
        pub at: IndexMap<String, [f64; 2]>,
    }

    /// The pieces at the start.
    pub struct Pieces {
        /// The points on which hunters stand.
        pub hunters: Vec<String>,
        /// The points on which prey stand.
        #[serde(default)]
        pub prey: Vec<String>,
        /// Prey that are placed during the game.
        #[serde(default)]
        pub prey_in_hand: u32,
    }

    /// Who makes the first move.
    pub struct First {
        pub side: Party,
    }

    /// Prey in hand are placed on any empty point, one a move, before any of them steps.
    pub struct Placing {
        /// How many are placed in a row on the prey's first turn. Default: 1.
        pub at_first: Option<u32>,
    }

    /// Pieces step along a line to an empty neighbour.
    pub struct Steps {}

    /// A hunter captures by hopping along a line over one prey to the empty point behind it.
    pub struct Capture {}

    /// How many hops a turn may have.
    pub struct Hops {
        /// Whether the same hunter may hop again, or stop. It allows 32 prey at most.
        pub chain: bool,
    }

    /// Whether a hop may be declined.
    pub struct Hopping {
        /// Whether no hunter may step while any can hop.
        pub compulsory: bool,
    }

    /// The hunters' goal.
    pub struct HuntersWin {
        /// How many prey they must capture: "all", or a number. A number above the total means all.
        pub captures: Scalar,
    }

    /// A side that has no move on its turn. By default hunters lose and prey pass.
    pub struct StuckSide {
        pub then: Blocked,
    }
}

choices! {
    pub enum Party {
        /// The side that captures.
        Hunters,
        /// The side that blocks.
        Prey,
    }

    pub enum Blocked {
        /// It passes. If neither side can move, the game is a draw.
        Pass,
        /// It loses.
        Lose,
    }
}
