//! The repetition rule.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::document::{Fault, rule_schema, within};

/// What happens when the same board, captures and side to move come up again and again. Default: `draw`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(transform = rule_schema)]
pub struct Repetition {
    pub then: Repeated,
    /// The occurrence that ends the game, from 2 to 9. Default: 3.
    #[serde(default = "third")]
    pub times: u32,
    /// Whether only a position counts in which each player's holes hold counters. Default: `false`.
    #[serde(default)]
    pub both_sides: bool,
}

fn third() -> u32 {
    3
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Repeated {
    /// The game is a draw.
    Draw,
    /// The game ends and is scored as usual. Sowing games only.
    End,
    /// Nothing happens.
    PlayOn,
}

impl Default for Repetition {
    fn default() -> Self {
        Repetition { then: Repeated::Draw, times: third(), both_sides: false }
    }
}

impl Repetition {
    pub fn validate(self) -> Result<Self, Fault> {
        within("repetition.times", self.times, 2..=9).map(|_| self)
    }

    #[inline(always)]
    pub fn limit(self) -> Option<u32> {
        (self.then != Repeated::PlayOn).then_some(self.times)
    }

    /// "a third time".
    pub fn occasion(self) -> String {
        let ordinals = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
        format!("for the {} time", ordinals[self.times as usize - 2])
    }

    pub fn text(self) -> String {
        let proviso = if self.both_sides { ", with counters on both sides" } else { "" };
        let when =
            format!("When the same board, captures and side to move come up {}{proviso}", self.occasion());
        match self.then {
            Repeated::Draw => format!("{when}, the game is a draw."),
            Repeated::End => format!("{when}, the game ends."),
            Repeated::PlayOn => "A position may come up any number of times; play goes on.".to_owned(),
        }
    }

    /// Its canonical line.
    pub fn line(self) -> String {
        let proviso = if self.both_sides { " both sides" } else { "" };
        match self.then {
            Repeated::Draw => format!("repetition draw {}{proviso}", self.times),
            Repeated::End => format!("repetition end {}{proviso}", self.times),
            Repeated::PlayOn => "repetition none".to_owned(),
        }
    }
}
