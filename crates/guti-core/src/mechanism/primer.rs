//! The rules as a newcomer first meets them: a goal, a few steps, and the small print.

use super::Sentences;
use crate::base::Side;
use crate::base::words::capitalised;

/// What a side is trying to do.
#[derive(Clone, Debug)]
pub struct Goal {
    /// An order, such as "Capture all 12 goats."
    pub text: String,
    /// The ids of the rules by which the side wins so. Empty if it cannot win.
    pub rules: Vec<&'static str>,
    /// Where counters on the board decide the game, and captures do not: the side's holes that count.
    pub holes: Vec<String>,
}

/// What a move must do to be an example of a topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// No move is needed: the board shows it.
    ByTheBoard,
    /// One of the topic's rules explains the move.
    ByAMove,
    /// The same, and something is captured or claimed.
    ByAGain,
    /// It wins the game, or the round, by one of the topic's rules.
    ByAWin,
}

/// One step of "How to play".
#[derive(Clone, Debug)]
pub struct Topic {
    /// A few words.
    pub title: String,
    /// It may name holes or points, but never a direction on the page.
    pub text: String,
    /// The ids of the rules that it tells.
    pub rules: Vec<String>,
    /// The side that it is about, unless it is about both.
    pub side: Option<Side>,
    /// What an example must do.
    pub shown: Shown,
}

impl Topic {
    pub(crate) fn new(title: impl AsRef<str>, text: impl AsRef<str>, rule: &str, shown: Shown) -> Topic {
        let (title, text) = (capitalised(title.as_ref()), capitalised(text.as_ref()));
        Topic { title, text, rules: vec![rule.to_owned()], side: None, shown }
    }
}

/// All that is needed to play, in plain words.
#[derive(Clone, Debug)]
pub struct Primer {
    /// In the order in which to learn them, with winning last.
    pub topics: Vec<Topic>,
    /// The other rules, each with its id.
    pub also: Vec<(String, String)>,
}

impl Sentences {
    /// Takes a rule's text off the list.
    pub fn take(&mut self, id: &str) -> Option<String> {
        self.0.iter().position(|(each, _)| each == id).map(|place| self.0.remove(place).1)
    }

    pub fn forget(&mut self, ids: &[&str]) {
        self.0.retain(|(id, _)| !ids.contains(&id.as_str()));
    }
}
