//! An `after-lap` rule in words, and what it says that can never happen.

use super::after_lap::{AfterLap, OtherRules, Then};
use crate::base::words::{counters, list};
use crate::sowing::geometry::Layout;
use crate::sowing::rules::hole_test::{Claimer, Count, Related, Taker, Test, Voice, YOU};
use crate::sowing::rules::taking::Place;

impl AfterLap {
    /// What the rule says that it does, but its own tests or captures make impossible.
    pub fn contradictions(&self, others: OtherRules) -> impl Iterator<Item = String> {
        let is_claimed =
            |hole| self.test(hole).and_then(|test| test.claimed).is_some_and(|by| by != Claimer::Nobody);
        let is_empty =
            |hole| self.test(hole).is_some_and(|test| (1..=u8::MAX).all(|held| !test.allows(held)));
        let mut found = Vec::new();
        if !others.has_claims && self.when.iter().any(|test| is_claimed(test.hole)) {
            found.push("it needs a claimed hole, but no rule claims one. Add a rule with `claim`".to_owned());
        }
        for &hole in &self.take {
            let name = hole.describe();
            if is_claimed(hole) && !self.is_toll_on(hole) {
                let fix = "Remove it from `take`, or remove the test `claimed`";
                found.push(format!(
                    "it captures {name} when that is claimed, but a claimed hole is never captured. {fix}"
                ));
            } else if is_empty(hole) {
                let fix = "Remove it from `take`, or change the test `holds`";
                found.push(format!(
                    "it captures {name} only when that is empty, so it takes nothing there. {fix}"
                ));
            }
        }
        for name in self.claim.iter().filter(|&&hole| is_claimed(hole)).map(|hole| hole.describe()) {
            let fix = "Remove it from `claim`, or remove the test `claimed`";
            found.push(format!(
                "it claims {name} only when that is claimed already, so it never applies. {fix}"
            ));
        }
        let stopped = self.then.lifts().and_then(|hole| match () {
            () if is_claimed(hole) || self.claim.contains(&hole) => Some((hole, "claimed")),
            () if self.taking.feature().is_some() => None,
            () if is_empty(hole) || self.take.contains(&hole) => Some((hole, "empty")),
            () => None,
        });
        found.extend(stopped.map(|(hole, state)| {
            let name = hole.describe();
            format!("it lifts {name}, but that is always {state} by then, so the turn ends. Change `then`")
        }));
        if self.then == Then::PassOver && is_empty(Related::Next) {
            found.push(
                "it passes over the next hole only when that is empty, so the turn ends. Change `then`"
                    .to_owned(),
            );
        }
        found.into_iter().map(|text| text + ".")
    }

    /// The rule at this place in the list.
    pub fn text(&self, index: usize, others: OtherRules, layout: Layout) -> String {
        let start = match (index, self.condition(YOU).is_empty()) {
            (0, true) => "After every lap".to_owned(),
            (_, true) => "Otherwise".to_owned(),
            (0, false) => format!("After a lap, if {}", self.condition(YOU)),
            (_, false) => format!("Otherwise, if {}", self.condition(YOU)),
        };
        let limits = if others.claims_are_limited && !self.claim.is_empty() {
            " This rule applies only within the limits on claims, below."
        } else {
            ""
        };
        format!("{start}, {}{limits}", self.effect(others, layout))
    }

    /// "the last counter falls in an empty hole on your own side and the hole opposite holds counters".
    pub fn condition(&self, voice: Voice) -> String {
        let length = self.lap_of.iter().map(|test| format!("the lap had {} counters", test.numbers_held()));
        list(
            self.circumstances
                .clauses(voice)
                .chain(length)
                .chain(self.when.iter().map(|test| test.describe(voice))),
            "and",
        )
    }

    /// "any counters in", or "up to 2 counters from".
    fn amount(&self) -> String {
        let each = if self.take.len() > 1 { " each of" } else { "" };
        self.taking
            .at_most
            .map_or("any counters in".to_owned(), |most| format!("up to {} from{each}", counters(most)))
    }

    /// The rule for a hole that is about to be lifted: "if it is in your inner row, capture ...".
    pub fn before_lifting(&self, voice: Voice) -> String {
        let test = |test: &Test| match test.hole {
            Related::Last => format!("it {}", test.state(voice)),
            _ => test.describe(voice),
        };
        let tests = list(self.when.iter().map(test), "and");
        let condition = if tests.is_empty() { tests } else { format!("if {tests}, ") };
        let put = match self.taking.put {
            None => "",
            Some(Place::Behind) => ", and put them in the hole of your outer row in line with it",
            Some(_) => ", and add them to it",
        };
        let holes = list(self.take.iter().map(|hole| hole.describe()), "and");
        format!("{condition}capture {} {holes}{put}", self.amount())
    }

    pub fn effect(&self, others: OtherRules, layout: Layout) -> String {
        let gap = self.test(Related::Next).is_some_and(|test| test.holds == [Count::Exactly(0)]);
        let hole = |&hole: &Related| match hole {
            Related::Beyond if gap => "the hole beyond that empty one",
            Related::OppositeNext if gap => "the hole opposite that empty one",
            other => other.describe(),
        };
        let may_be_claimed = others.has_claims && (self.then == Then::LiftNext || self.captures());
        let unless = match self.surely_lifts() {
            _ if may_be_claimed => "; if it is empty or claimed, the turn ends",
            true if self.then == Then::LiftLast && others.passing_takes_last => {
                "; if it has just been captured, the turn ends"
            }
            true => "",
            false => "; if it is empty, the turn ends",
        };
        let then = match self.then {
            Then::EndTurn => "the turn ends".to_owned(),
            Then::MoveAgain => "you move again".to_owned(),
            Then::GoOn => "go on as after any other lap".to_owned(),
            Then::LiftPut => "lift that hole and sow another lap".to_owned(),
            Then::TakeExtra => "make your extra capture, and the turn ends".to_owned(),
            Then::PassOver => {
                let may_be_empty = self.test(Related::Next).is_none_or(|test| test.allows(0));
                let unless = if may_be_empty { "; if it is empty, the turn ends" } else { "" };
                format!("pass over the next hole, and go on as if the last counter had fallen there{unless}")
            }
            Then::LiftLast => format!("lift the last hole and sow another lap{unless}"),
            Then::LiftNext => format!("lift the next hole and sow another lap{unless}"),
        };
        let take = (!self.take.is_empty()).then(|| {
            let holes = list(self.take.iter().map(hole), "and");
            let origin =
                if self.stop_at_origin { ", stopping short of the hole that the lap came from" } else { "" };
            let chain = self.test(Related::Last).filter(|_| self.chain).map_or(String::new(), |test| {
                let unless_empty = if test.allows(0) { " and is not empty" } else { "" };
                format!(
                    ", and then in each hole before the last for as long as it {}{unless_empty}{origin}",
                    test.state(YOU)
                )
            });
            let stays = self.test(Related::Last).is_some() && !self.may_take_last(layout);
            let stays = if stays { "; the last counter stays" } else { "" };
            let capture = match self.to {
                Taker::Mover => "capture",
                Taker::Owner => "each hole's owner captures",
                Taker::Opponent => "your opponent captures",
            };
            let stays = if self.taking.keeps_in_play() { "" } else { stays };
            format!("{capture} {} {holes}{chain}{stays}", self.amount())
        });
        let repeat = self.taking.repeat.as_ref().map(|repeat| repeat.text(self.stop_at_origin));
        let claim = (!self.claim.is_empty()).then(|| {
            let even = if self.even_out { ", and even out their counters" } else { "" };
            format!("claim {}{even}", list(self.claim.iter().map(hole), "and"))
        });
        let sentences: Vec<String> =
            [take, repeat, self.taking.destination(), claim, Some(then)].into_iter().flatten().collect();
        format!("{}.", sentences.join(". Then "))
    }
}
