//! A sowing game's rules for a newcomer.

use super::Rules;
use super::hole_test::YOU;
use super::mechanisms::after_lap::{AfterLap, Then};
use super::mechanisms::circuit::EmptiedHole;
use super::mechanisms::starting::Starts;
use crate::base::Side;
use crate::mechanism::{Primer, Sentences, Shown, Topic};

/// The rules that get a step of their own, told as they are in the full rules.
const OWN_STEPS: [(&str, &str, Shown); 3] = [
    ("before-lap", "Capture as you lift", Shown::ByAGain),
    ("passing", "Capture on the way", Shown::ByAGain),
    ("extra", "Take more", Shown::ByAGain),
];

/// The terms of the full rules, and what a newcomer reads instead. Longer phrases come first.
const PLAINER: [(&str, &str); 17] = [
    ("lift the last hole and sow another lap", "pick up everything in that last hole and sow again"),
    ("lift the next hole and sow another lap", "pick up everything in the next hole and sow again"),
    ("lift that hole and sow another lap", "pick up everything in that hole and sow again"),
    (
        "the last counter falls in an occupied hole,",
        "your last counter falls in a hole that already has some,",
    ),
    ("the last counter falls", "your last counter falls"),
    ("the last counter makes", "your last counter makes"),
    ("capture any counters in", "capture the counters in"),
    ("When a relay would lift", "When you would sow again from"),
    ("in mid-relay", "in the middle of a turn"),
    (" This rule applies only within the limits on claims, below.", ""),
    ("the rules below", "the rules"),
    ("a rule above", "a step"),
    ("the next rules", "the other steps"),
    ("there is no relay", "you do not sow again"),
    ("The next rules", "The other steps"),
    (" laps", " handfuls"),
    (" lap", " handful"),
];

fn plainer(text: &str) -> String {
    PLAINER.iter().fold(text.to_owned(), |text, (term, plain)| text.replace(term, plain))
}

/// In the order in which they are taught.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Relay,
    Again,
    Capture,
    Claim,
}

impl Effect {
    const ALL: [Effect; 4] = [Effect::Relay, Effect::Again, Effect::Capture, Effect::Claim];

    /// `None` for a rule that only ends the turn.
    fn of(rule: &AfterLap) -> Option<Effect> {
        match rule.then {
            _ if !rule.claim.is_empty() => Some(Effect::Claim),
            _ if !rule.take.is_empty() => Some(Effect::Capture),
            Then::TakeExtra => Some(Effect::Capture),
            Then::MoveAgain => Some(Effect::Again),
            Then::EndTurn => None,
            Then::LiftLast | Then::LiftNext | Then::LiftPut | Then::GoOn | Then::PassOver => {
                Some(Effect::Relay)
            }
        }
    }

    fn title(self) -> &'static str {
        ["Keep going", "Go again", "Capture", "Claim a hole"][self as usize]
    }
}

/// Whether one lap might pass the tests of both.
fn overlap(one: &AfterLap, other: &AfterLap) -> bool {
    let agree = one.when.iter().filter_map(|test| Some((test, other.test(test.hole)?))).all(|(a, b)| {
        a.whose.zip(b.whose).is_none_or(|(a, b)| a == b)
            && (0..=u8::MAX).any(|held| a.allows(held) && b.allows(held))
    });
    agree && one.is_for_store() == other.is_for_store()
}

impl Rules {
    pub fn primer(&self) -> Primer {
        let mut rest = Sentences(self.describe());
        let mut topics = Vec::new();
        let is_usual = self.owners.holes == Side::BOTH.map(|side| self.layout.home(side))
            && self.layout.rows.is_multiple_of(2);
        if let Some(text) = rest.take("owners").filter(|_| !is_usual && self.owners.holes != [0; 2]) {
            topics.push(Topic::new("Whose holes", text, "owners", Shown::ByTheBoard));
        }
        topics.push(Topic::new("Sow", self.how_to_sow(&mut rest), "direction", Shown::ByAMove));
        topics.extend(
            rest.take("reserve").map(|text| Topic::new("Bring counters on", text, "reserve", Shown::ByAMove)),
        );
        topics.extend(Effect::ALL.into_iter().filter_map(|effect| self.after_a_lap(effect, &mut rest)));
        for (rule, title, shown) in OWN_STEPS {
            topics.extend(rest.take(rule).map(|text| Topic::new(title, text, rule, shown)));
        }
        let goal = self.goal(Side::One);
        let mut winning = Topic::new("Win", &goal.text, "", Shown::ByAWin);
        winning.rules = goal.rules.into_iter().map(str::to_owned).collect();
        rest.forget(&["scoring"]);
        if !goal.holes.is_empty() && !self.leftovers.is_scored {
            winning.text += " Captures do not score.";
        }
        topics.push(winning);

        topics.iter_mut().for_each(|topic| topic.text = plainer(&topic.text));
        Primer { topics, also: self.small_print(rest) }
    }

    fn how_to_sow(&self, rest: &mut Sentences) -> String {
        let hole = match self.starting.from {
            Starts::Own => "one of your holes",
            Starts::Opponent => "one of your opponent's holes",
            Starts::Owned | Starts::Any | Starts::Following => "a hole",
        };
        let way = match () {
            () if self.direction.has_two_ways() => "the way that its arrow points",
            () if self.layout.clockwise => "clockwise",
            () => "anticlockwise",
        };
        let round = if self.layout.rows == 4 && self.route.is_usual() { " in your own two rows" } else { "" };
        let mut text = format!(
            "Pick up all the counters in {hole}. Drop one in each hole after it{round}, going {way}."
        );
        if self.stores.sown {
            text += match self.stores.both {
                true => " Drop one in each store that you pass, too.",
                false => " Drop one in your own store as you pass it, too.",
            };
        }
        if self.starting.least > 1 {
            text += &format!(" The hole must have at least {}.", self.starting.least);
        }
        if !matches!(self.starting.from, Starts::Owned | Starts::Following) {
            rest.forget(&["starting"]);
        }
        rest.take("first-counter").into_iter().fold(text, |text, more| format!("{text} {more}"))
    }

    /// The rules with this effect. The first that fits applies, so each says which others it overrides.
    fn after_a_lap(&self, effect: Effect, rest: &mut Sentences) -> Option<Topic> {
        let (all, mut topic) = (&self.after_lap.list, Topic::new(effect.title(), "", "", Shown::ByAMove));
        topic.rules.clear();
        if matches!(effect, Effect::Capture | Effect::Claim) {
            topic.shown = Shown::ByAGain;
        }
        for (place, rule) in all.iter().enumerate().filter(|(_, rule)| Effect::of(rule) == Some(effect)) {
            let rivals =
                |some: &'_ [AfterLap]| some.iter().filter(|other| overlap(rule, other)).cloned().collect();
            let [earlier, later]: [Vec<AfterLap>; 2] = [&all[..place], &all[place + 1..]].map(rivals);
            let does = rule.effect(self.after_lap.others, self.layout);
            let mut text = match rule.condition(YOU) {
                always if always.is_empty() && earlier.is_empty() => format!("After every lap, {does}"),
                always if always.is_empty() => format!("If nothing else applies, {does}"),
                condition if !condition.contains("last counter") => {
                    format!("After your last counter, if {condition}, {does}")
                }
                condition => format!("If {condition}, {does}"),
            };
            for stop in earlier.iter().filter(|other| Effect::of(other).is_none()) {
                text += &format!(" But if {}, the turn just ends.", stop.condition(YOU));
            }
            if let Some(other) = later.iter().filter_map(Effect::of).find(|&other| other != effect) {
                text += &format!(" Check this before “{}”.", other.title());
            }
            rest.take(&rule.id());
            // One sentence makes a step. A rule for a special occasion, or a second one, would crowd it.
            if topic.rules.is_empty() && rule.circumstances.clauses(YOU).next().is_none() {
                (topic.text, topic.rules) = (text, vec![rule.id()]);
            } else {
                rest.add(&rule.id(), text);
            }
        }
        (!topic.rules.is_empty()).then_some(topic)
    }

    fn small_print(&self, mut rest: Sentences) -> Vec<(String, String)> {
        let stops = self.after_lap.list.iter().filter(|rule| Effect::of(rule).is_none());
        stops.for_each(|rule| drop(rest.take(&rule.id())));
        // The board shows these, or they never matter at a real one.
        rest.forget(&[
            "board",
            "route",
            "start",
            "direction",
            "stores",
            "endless-relay",
            "race",
            "match",
            "handicaps",
        ]);
        rest.forget(&["majority", "target"]);
        if self.circuit == EmptiedHole::Sown {
            rest.forget(&["circuit"]);
        }
        for (id, text) in &mut rest.0 {
            *text = match id.as_str() {
                "set-moves" => "Each player's first turn is a set move. The full rules list them.".to_owned(),
                "rounds" if self.rounds().is_some() => {
                    "When a round ends, each player fills holes again from what they have won. The full rules say how.".to_owned()
                }
                _ => plainer(text),
            };
        }
        rest.0
    }
}
