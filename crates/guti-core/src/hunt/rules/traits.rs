//! The points on which hunts are compared. One that does not arise in a game is left out of it.

use super::Rules;
use super::mechanisms::placing::placing_rule;
use super::mechanisms::steps::{Allowed, heading_rule};
use super::mechanisms::stuck::{Blocked, Counts, stuck_rule};
use crate::hunt::sides::{HUNTERS, PREY};
use crate::mechanism::{Repeated, Trait, Traits};

impl Rules {
    pub fn traits(&self) -> Vec<Trait> {
        let mut traits = Traits::default();
        self.of_the_start(&mut traits);
        self.of_moves(&mut traits);
        self.of_the_end(&mut traits);
        traits.0
    }

    fn of_the_start(&self, traits: &mut Traits) {
        let (board, start) = (&self.board, self.start.position);
        let kind = if board.squares.is_some() { "squares" } else { "points on lines" };
        traits.choice(("ground", "Pieces stand on"), &["board"], kind);
        traits.number(("points", "Points on the board"), &["board"], board.names.len() as u32);
        let busiest = board.neighbours.iter().map(|set| set.count_ones()).max().unwrap_or(0);
        traits.number(("neighbours", "The most neighbours of a point"), &["board"], busiest);
        traits.number(("hunters", "Hunters"), &["start"], self.sides.hunters);
        traits.number(("prey", "Prey"), &["start"], self.sides.prey);
        let begin = |in_hand: u8, on_board: u64| match (in_hand, on_board) {
            (0, _) => "on the board",
            (_, 0) => "in hand",
            _ => "partly in hand",
        };
        traits.choice(
            ("hunters-start", "The hunters start"),
            &["start"],
            begin(start.hunters_in_hand, start.hunters),
        );
        traits.choice(("prey-start", "The prey start"), &["start"], begin(start.in_hand, start.prey));
        if start.in_hand > 0 {
            let placing = self.placing[PREY.index()];
            traits.number(
                ("placed-at-first", "Prey placed in the first turn"),
                &[placing_rule(PREY)],
                placing.at_first,
            );
        }
        traits.rare_by(("stacks", "Prey are stacked"), &["start"], self.stacks.points != 0);
        traits.rare(("clearing", "Some prey are cleared first"), self.clearing.prey > 0);
        let first = start.side.other_if(self.start.placed_first > 1);
        traits.choice(
            ("first", "Who moves first"),
            &["first"],
            if first == HUNTERS { "the hunters" } else { "the prey" },
        );
    }

    fn of_moves(&self, traits: &mut Traits) {
        let names = [("hunter-steps", "A hunter steps"), ("prey-steps", "The prey step")];
        for (side, name) in [HUNTERS, PREY].into_iter().zip(names) {
            let ways = match self.steps.headings[side.index()].map(|heading| heading.allowed) {
                None | Some(Allowed::Any) => "in any direction",
                Some(Allowed::NotBackward) => "never backward",
                Some(Allowed::ForwardOnly) => "only forward",
            };
            traits.choice(name, &[heading_rule(side)], ways);
        }
        traits.rare(("long-moves", "Long moves"), !self.long_moves.runs.is_empty());
        traits.rare(("barred", "Barred points"), self.barred.is_on());
        if self.stacks.points != 0 {
            traits.yes_or_no(("restack", "Prey may join a stack"), &["stacks"], self.stacks.restack);
        }
        let by = match self.capture {
            capture if capture.by_hopping => "by hopping",
            capture if capture.by_stepping_between => "by stepping between two",
            capture if capture.takes_prey => "by enclosing",
            _ => "never",
        };
        traits.choice(("capture", "The hunters capture"), &["capture"], by);
        traits.rare(("enclosing", "The prey capture by enclosing"), self.enclosing.by[PREY.index()]);
        if self.capture.by_hopping {
            let hops = if self.hops.chain || self.hops.extra_move { "several" } else { "one" };
            traits.choice(("hops", "Hops in a turn"), &["hops"], hops);
            let declined = match () {
                () if self.hopping.compulsory => "must be made",
                () if self.huffing.is_on() => "must be made, or the hunter is lost",
                () => "may be declined",
            };
            traits.choice(("hopping", "A hop"), &["hopping", "huffing"], declined);
            traits.rare(("row-hops", "Hops over a row"), !self.row_hops.runs.is_empty());
        }
    }

    fn of_the_end(&self, traits: &mut Traits) {
        if self.capture.takes_prey {
            let goal = match self.hunters_win.captures {
                all if all == self.sides.prey => "all the prey",
                captures if 2 * captures >= self.sides.prey => "half of the prey or more",
                _ => "fewer than half of the prey",
            };
            traits.choice(("hunters-win", "The hunters must capture"), &["hunters-win"], goal);
        }
        let names = [("stuck-hunters", "Hunters with no move"), ("stuck-prey", "Prey with no move")];
        for (side, name) in [HUNTERS, PREY].into_iter().zip(names) {
            let then = match self.stuck.then[side.index()] {
                Blocked::Pass => "pass",
                Blocked::Lose => "lose",
                Blocked::Draw => "draw",
            };
            traits.choice(name, &[stuck_rule(side)], then);
        }
        if self.start.position.in_hand > 0 {
            let name = ("early-blockade", "A blockade counts while prey are in hand");
            traits.yes_or_no(name, &[stuck_rule(HUNTERS)], self.stuck.blockade_counts == Counts::Always);
        }
        let has_goal = self.goals.points[HUNTERS.index()] != 0 || self.getting_past.is_on();
        traits.rare_by(
            ("hunters-goal", "The hunters win by getting through"),
            &["hunters-goal", "getting-past"],
            has_goal,
        );
        traits.rare(("prey-goal", "The prey win by filling a region"), self.goals.points[PREY.index()] != 0);
        traits.rare(("trap", "A trap"), self.trap.points != 0);
        traits.rare(("move-limit", "A limit of moves"), self.move_limit.0.is_some());
        let repetition = match self.repetition.rule.then {
            _ if self.repetition.loses => "is banned",
            Repeated::PlayOn => "changes nothing",
            Repeated::Draw | Repeated::End => "is a draw",
        };
        traits.choice(("repetition", "A repeated position"), &["repetition"], repetition);
    }
}
