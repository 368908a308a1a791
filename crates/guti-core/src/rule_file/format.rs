//! The parts of a rule file that both families share, as they are written.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use super::about::About;
use super::basis::{Basis, Source};
use super::links::Link;
use crate::document::{Fault, OneOrMany, Scalar, check_ids, check_line};

/// A Guti rule file: one game's rules, their sources and its open questions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Guti rule file")]
pub struct File {
    /// The version of the file format.
    #[serde(rename = "format")]
    #[schemars(range(min = 1, max = 1))]
    _format: u32,
    /// The game's name.
    pub name: String,
    #[serde(default)]
    pub about: About,
    /// What the rules rest on, by an id that each `basis` can name.
    #[serde(default)]
    pub sources: IndexMap<String, Source>,
    // The family's table is read once the answers have been written into it.
    #[schemars(with = "Option<crate::sowing::Format>")]
    sowing: Option<IgnoredAny>,
    #[schemars(with = "Option<crate::hunt::Format>")]
    hunt: Option<IgnoredAny>,
    /// The points on which the sources are silent or differ.
    #[serde(default)]
    pub questions: IndexMap<String, QuestionTable>,
    /// Named sets of answers. The reading `evidence`, with every default, always exists.
    #[serde(default)]
    pub readings: IndexMap<String, ReadingTable>,
    /// The sources' worked examples, which `guti check` replays under every reading.
    #[serde(default)]
    pub examples: IndexMap<String, ExampleTable>,
    /// The other games that a source likens this one to.
    #[serde(default)]
    pub links: IndexMap<String, Link>,
}

impl File {
    /// Returns the name of the family.
    pub fn validate(&self) -> Result<&'static str, Fault> {
        check_line("name", &self.name)?;
        self.about.validate()?;
        check_ids("sources", self.sources.keys(), 200)?;
        match (&self.sowing, &self.hunt) {
            (Some(_), None) => Ok("sowing"),
            (None, Some(_)) => Ok("hunt"),
            (None, None) => {
                Err(Fault::new("name", "this file has no rules", "Add `[sowing.…]` or `[hunt.…]` tables."))
            }
            _ => Err(Fault::new(
                "hunt",
                "a game is a sowing game or a hunt, not both",
                "Remove one of the two.",
            )),
        }
    }
}

/// A point on which the sources are silent or differ.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Question")]
pub struct QuestionTable {
    /// The question in words.
    pub ask: String,
    /// The answer that the reading `evidence` takes.
    pub default: Scalar,
    /// The named answers.
    #[serde(default)]
    pub answers: IndexMap<String, AnswerTable>,
    /// Whole numbers that are answers too.
    pub number: Option<NumberTable>,
}

/// One way to answer a question.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Answer")]
pub struct AnswerTable {
    /// The answer in words.
    pub means: Option<String>,
    /// The values that it writes into the rules, such as `{ "stuck.then" = "pass" }`.
    #[serde(default, rename = "set")]
    #[schemars(with = "IndexMap<String, serde_json::Value>")]
    _set: IndexMap<String, IgnoredAny>,
    /// Values that it writes only together with an answer to another question, in place of those in `set`:
    /// `with.QUESTION.ANSWER = { "opening.skip" = ["d2"] }`.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, IndexMap<String, IndexMap<String, serde_json::Value>>>")]
    pub with: IndexMap<String, IndexMap<String, IndexMap<String, IgnoredAny>>>,
    /// Why it might be right.
    #[serde(default, deserialize_with = "one_basis")]
    pub basis: Option<Basis>,
}

/// Lets a question be answered with a whole number.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Number")]
pub struct NumberTable {
    /// The smallest answer.
    pub min: u32,
    /// The largest answer, if there is one.
    pub max: Option<u32>,
    /// The key that takes the number, such as `start.each`.
    #[serde(rename = "sets")]
    _sets: String,
    /// What the number means, in words.
    pub means: Option<String>,
    /// Why such an answer might be right.
    #[serde(default, deserialize_with = "one_basis")]
    pub basis: Option<Basis>,
}

/// A rule may list several bases, so authors try it on answers too.
fn one_basis<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Basis>, D::Error> {
    match OneOrMany::deserialize(deserializer)? {
        OneOrMany::One(basis) => Ok(Some(basis)),
        OneOrMany::Many(_) => Err(de::Error::invalid_type(
            de::Unexpected::Seq,
            &"one basis, the weakest: an answer takes no list",
        )),
    }
}

/// A named set of answers.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Reading")]
pub struct ReadingTable {
    /// What pages and headings call it, such as `As Das Gupta tells it`.
    pub title: Option<String>,
    /// Whose reading it is, in words.
    pub about: Option<String>,
    /// Whether the game is played so in competition. The app offers such a reading first for a new game.
    #[serde(default)]
    pub competition: bool,
    /// The answers that differ from the defaults. The reading `evidence` has none.
    #[serde(default)]
    pub answers: IndexMap<String, Scalar>,
}

/// Moves that a source follows, and what it says comes of them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Example")]
pub struct ExampleTable {
    /// The id of the source that gives it.
    pub source: String,
    /// What it shows, in words.
    pub about: Option<String>,
    /// The source's own words.
    pub quote: Option<String>,
    /// Answers that the example itself fixes, such as the size of its board. They hold under every reading.
    #[serde(default)]
    pub answers: IndexMap<String, Scalar>,
    /// The position before the moves, as `guti replay` prints it. Default: the usual start.
    pub start: Option<String>,
    /// The moves, such as `["f1", "c2"]`.
    pub moves: Vec<String>,
    pub result: Expected,
}

/// What must be so after the moves. Give as much as the source does, and at least one key.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Result")]
pub struct Expected {
    /// The whole position, as `guti replay` prints it.
    pub position: Option<String>,
    /// The counters in some holes, or the pieces on some points, such as `{ c1 = 0, d2 = 5 }`.
    #[serde(default)]
    pub holds: IndexMap<String, u32>,
    /// All that player 1 and player 2 have captured. In a hunt: the prey captured, then the hunters removed.
    pub captures: Option<[u32; 2]>,
    /// The side whose move it is, in a game that goes on.
    pub to_move: Option<Scalar>,
    /// The side that has won, or `draw`.
    pub winner: Option<Scalar>,
}
