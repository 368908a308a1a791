//! The repetition rule, as a mechanism of hunts.

use crate::document::{Fault, choices, rule_tables};
use crate::hunt::geometry::Lines;
use crate::hunt::rules::mechanism::Mechanism;
use crate::hunt::rules::needs::Needs;
use crate::hunt::sides::Sides;
use crate::mechanism::{Canonical, Features, Repeated, Repetition, Sentences};

rule_tables! {
    /// What happens when the same board, captures and side to move come up again and again. Default: `draw`.
    #[schemars(rename = "HuntRepetition")]
    pub struct Table {
        pub then: Recurred,
        /// The occurrence that ends the game, from 2 to 9. Default: 3.
        pub times: Option<u32>,
    }
}

choices! {
    pub enum Recurred {
        /// The game is a draw.
        Draw,
        /// The side that has just moved loses. `guti solve` cannot take such a game.
        Lose,
        /// The move may not be played, and a side that has only such moves loses. `guti solve` cannot take such a game.
        Ban,
        /// Nothing happens.
        PlayOn,
        /// Sowing games have this. It is read only in order to say why a hunt cannot.
        #[schemars(skip)]
        End,
    }
}

/// The engine lists moves from the position alone. So a search takes a banned move for a loss, which gives the same
/// winner, and only what chooses or counts moves leaves it out.
#[derive(Clone, Copy, Debug)]
pub struct Repeating {
    pub rule: Repetition,
    /// Whether the side that brings it about loses.
    pub loses: bool,
    pub is_banned: bool,
}

impl Repeating {
    pub fn new(table: Option<Table>) -> Result<Repeating, Fault> {
        let usual = Repetition::default();
        let Some(Table { then, times }) = table else {
            return Ok(Repeating { rule: usual, loses: false, is_banned: false });
        };
        if then == Recurred::End {
            let fix = "Write \"draw\" or \"play-on\", or \"lose\" or \"ban\".";
            return Err(Fault::new("repetition.then", "a hunt has no score to end on", fix));
        }
        let ending = if then == Recurred::PlayOn { Repeated::PlayOn } else { Repeated::Draw };
        let rule = Repetition { then: ending, times: times.unwrap_or(usual.times), ..usual }.validate()?;
        Ok(Repeating {
            rule,
            loses: matches!(then, Recurred::Lose | Recurred::Ban),
            is_banned: then == Recurred::Ban,
        })
    }
}

impl Mechanism for Repeating {
    fn describe(&self, _: &Lines, _: &Sides, sentences: &mut Sentences) {
        let text = match self.loses {
            true if self.is_banned => format!(
                "No move may bring up the same board, captures and side to move {}. A side that has only such moves loses.",
                self.rule.occasion()
            ),
            true => format!(
                "A side loses if its move brings up the same board, captures and side to move {}.",
                self.rule.occasion()
            ),
            false => self.rule.text(),
        };
        sentences.add("repetition", text);
    }

    fn canonical(&self, _: &Lines, lines: &mut Canonical) {
        lines.at(6, true, self.rule.line());
        lines.add(self.loses, "repetition loses");
        lines.add(self.is_banned, "repetition banned");
    }

    fn needs(&self, _: &Lines) -> Needs {
        Needs { history_wins: self.loses, ..Needs::NOTHING }
    }

    fn features(&self, features: &mut Features) {
        features.add(self.loses, "ban on repetition");
    }
}
