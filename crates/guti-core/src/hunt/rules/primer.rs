//! A hunt's rules for a newcomer.

use super::Rules;
use super::mechanisms::getting_past::Past;
use super::mechanisms::placing::placing_rule;
use super::mechanisms::steps::heading_rule;
use super::mechanisms::stuck::{Blocked, stuck_rule};
use crate::base::Side;
use crate::base::words::{a, capitalised, list};
use crate::hunt::sides::{HUNTERS, PREY};
use crate::mechanism::{Goal, Primer, Sentences, Shown, Topic};

/// The rules that get a step of their own, told as they are in the full rules.
const OWN_STEPS: [(&str, &str); 6] = [
    ("hops", "Hop again"),
    ("row-hops", "Hop over a row"),
    ("long-moves", "Go further"),
    ("enclosing", "Capture from both sides"),
    ("huffing", "Hop, or pay for it"),
    ("clearing", "Make room"),
];

/// The phrases of the full rules that need ranks and files, and what a newcomer reads instead.
const PLAINER: [(&str, &str); 5] = [
    ("along a rank or file", "up, down or sideways"),
    ("the first by rank and file", "another"),
    ("an empty point among", "an empty one of"),
    ("is to move and cannot", "cannot move"),
    ("are to move and cannot", "cannot move"),
];

fn plainer(text: &str) -> String {
    let aside =
        text.split_once(" (that is, ").and_then(|(start, rest)| Some((start, rest.split_once(')')?.1)));
    let text = aside.map_or(text.to_owned(), |(start, end)| plainer(&format!("{start}{end}")));
    PLAINER.iter().fold(text, |text, (term, plain)| text.replace(term, plain))
}

impl Rules {
    /// Goal points and traps are called by the shapes that mark them on a board.
    pub fn goal(&self, side: Side) -> Goal {
        let (sides, mut ways) = (&self.sides, Vec::new());
        let (other, they) = (sides.name(!side), if sides.is_alone(!side) { "it" } else { "they" });
        let mut way = |applies: bool, rule, text: String| ways.extend(applies.then_some((rule, text)));
        let blocks = self.stuck.then[(!side).index()] == Blocked::Lose;
        if side == HUNTERS {
            let captures = self.hunters_win.captures;
            let all = if captures == sides.prey && captures > 1 { "all " } else { "" };
            way(
                self.capture.takes_prey,
                "hunters-win",
                format!("capture {all}{}", sides.pieces(PREY, captures)),
            );
            way(self.goals.points[0] != 0, "hunters-goal", "reach a diamond".to_owned());
            way(self.getting_past.wins != Past::Never, "getting-past", format!("get past the {other}"));
            way(
                blocks && !self.capture.takes_prey,
                stuck_rule(PREY),
                format!("leave the {other} with no move"),
            );
        } else {
            way(self.goals.points[1] != 0, "prey-goal", "fill all the marked squares".to_owned());
            way(self.trap.points != 0, "trap", format!("trap the {other} in a dashed circle"));
            way(blocks, stuck_rule(HUNTERS), format!("hem in the {other} so that {they} cannot move"));
            way(self.enclosing.by[PREY.index()], "enclosing", format!("capture the {other}"));
        }
        if let Some((moves, winner)) = self.move_limit.0 {
            way(winner == Some(side), "move-limit", format!("hold out until move {moves}"));
        }
        let text = match list(ways.iter().map(|way| &way.1), "or") {
            none if none.is_empty() => "This side cannot win, so play for a draw.".to_owned(),
            ways => capitalised(&ways) + ".",
        };
        Goal { text, rules: ways.into_iter().map(|way| way.0).collect(), holes: Vec::new() }
    }

    pub fn primer(&self) -> Primer {
        let (sides, mut rest, mut topics) = (&self.sides, Sentences(self.describe()), Vec::new());
        let of = |side, topic| Topic { side: Some(side), ..topic };
        for side in [self.start.position.side, !self.start.position.side] {
            let (rule, title) = (placing_rule(side), format!("Place the {}", sides.name(side)));
            topics
                .extend(rest.take(rule).map(|text| of(side, Topic::new(title, text, rule, Shown::ByAMove))));
        }
        let headings = Side::BOTH.map(|side| rest.take(heading_rule(side)));
        let headings = headings.into_iter().flatten().filter(|text| !text.ends_with("in any direction."));
        let steps: Vec<String> =
            rest.take("steps").into_iter().chain(headings).chain(rest.take("stacks")).collect();
        topics.push(Topic::new("Move", steps.join(" "), "steps", Shown::ByAMove));

        let (hopping, capture) = (rest.take("hopping"), rest.take("capture").unwrap_or_default());
        if self.capture.by_hopping {
            let (hunter, prey) = (a(sides.piece(HUNTERS)), sides.piece(PREY));
            let must = hopping.filter(|_| !self.huffing.is_on()).unwrap_or_default();
            let text = format!(
                "{hunter} captures {} next to it by hopping straight over it, to the empty point just behind. {must}",
                a(prey)
            );
            topics
                .push(of(HUNTERS, Topic::new("Hop to capture", text.trim_end(), "capture", Shown::ByAGain)));
        } else if self.capture.by_stepping_between {
            topics.push(of(HUNTERS, Topic::new("Step between", capture, "capture", Shown::ByAGain)));
        } else {
            rest.add("capture", capture);
        }
        let is_taught = |rule: &str| match rule {
            "hops" => self.hops.chain || self.hops.extra_move,
            "huffing" => self.huffing.is_on(),
            _ => true,
        };
        for (rule, title) in OWN_STEPS.into_iter().filter(|step| is_taught(step.0)) {
            topics.extend(rest.take(rule).map(|text| Topic::new(title, text, rule, Shown::ByAMove)));
        }
        for side in Side::BOTH {
            let goal = self.goal(side);
            let title = match goal.rules[..] {
                [] => format!("Playing the {}", sides.name(side)),
                _ => format!("How {}", sides.does(side, "wins", "win")),
            };
            let rules = goal.rules.iter().map(|&rule| rule.to_owned()).collect();
            topics.push(Topic { rules, ..of(side, Topic::new(title, goal.text, "", Shown::ByAWin)) });
        }

        // The board shows the first two, and the goals say the others in full.
        rest.forget(&["board", "start", "hunters-win", "hunters-goal", "prey-goal"]);
        let texts =
            topics.iter_mut().map(|topic| &mut topic.text).chain(rest.0.iter_mut().map(|rule| &mut rule.1));
        texts.for_each(|text| *text = plainer(text));
        Primer { topics, also: rest.0 }
    }
}
