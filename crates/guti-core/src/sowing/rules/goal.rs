//! What decides a sowing game, in a sentence.

use super::Rules;
use super::mechanisms::empty_side::Emptied;
use super::mechanisms::scoring::Winner;
use super::mechanisms::stuck::Stuck;
use crate::base::words::counters;
use crate::base::{Side, members};
use crate::mechanism::Goal;
use crate::sowing::geometry::name;

impl Rules {
    pub fn goal(&self, side: Side) -> Goal {
        let emptied = self.empty_side.filter(|rule| rule.then != Emptied::End);
        let among = emptied.and_then(|rule| rule.among);
        let enough =
            [self.majority.wins.then_some(self.majority.counters), self.target.map(|target| target.0)];
        let enough = enough.into_iter().flatten().min();
        let holes = match among.and_then(|among| among.row) {
            Some(row) => row.to_string(),
            None if among.is_some() => "key holes".to_owned(),
            None if self.owners.are_rows(self.layout) => "row".to_owned(),
            None => "holes".to_owned(),
        };
        let (text, mut rules) = match emptied.map(|rule| rule.then) {
            Some(Emptied::Win) => (format!("Be the first to empty your own {holes}"), vec!["empty-side"]),
            Some(_) => (format!("Leave your opponent's {holes} empty"), vec!["empty-side"]),
            None if self.stuck == Stuck::Lose => {
                ("Leave your opponent with no move".to_owned(), vec!["stuck"])
            }
            None => return self.goal_by_captures(enough),
        };
        let or = enough.map_or(String::new(), |enough| format!(", or capture {}", counters(enough)));
        rules.extend(enough.iter().flat_map(|_| ["majority", "target"]));
        let counted = among.map_or(self.owners.holes[side.index()], |among| among.of_side(side));
        Goal { text: format!("{text}{or}."), rules, holes: members(counted).map(name).collect() }
    }

    fn goal_by_captures(&self, enough: Option<u8>) -> Goal {
        let get = match () {
            () if self.stores.sown => "Collect",
            () if self.claims.is_some_and(|claims| !claims.drain) => "Win",
            () => "Capture",
        };
        let text = match enough {
            _ if self.scoring == Winner::Nobody => {
                let text = "These rules let nobody win, so play for the fun of it.".to_owned();
                return Goal { text, rules: Vec::new(), holes: Vec::new() };
            }
            _ if self.rounds().is_some() => {
                format!("{get} more counters in each round, until your opponent has too few to go on.")
            }
            Some(enough) => format!("{get} {}, or end with more than your opponent.", counters(enough)),
            None => format!("{get} more counters than your opponent."),
        };
        Goal { text, rules: vec!["scoring", "majority", "target", "rounds"], holes: Vec::new() }
    }
}
