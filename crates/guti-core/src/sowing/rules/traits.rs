//! The points on which sowing games are compared. One that does not arise in a game is left out of it.

use super::Rules;
use super::hole_test::{Count, Related, Taker, Whose};
use super::mechanisms::after_lap::{AfterLap, Then};
use super::mechanisms::circuit::EmptiedHole;
use super::mechanisms::empty_side::Emptied;
use super::mechanisms::first_counter::Falls;
use super::mechanisms::first_lap::LapEnds;
use super::mechanisms::grand_slam::Slam;
use super::mechanisms::leftovers::Left;
use super::mechanisms::rounds::{Begins, Fill, Unfilled};
use super::mechanisms::scoring::Winner;
use super::mechanisms::starting::Starts;
use super::mechanisms::stuck::Stuck;
use crate::base::words::list;
use crate::base::{Side, members};
use crate::mechanism::{Repeated, Trait, Traits};

impl Rules {
    pub fn traits(&self) -> Vec<Trait> {
        let mut traits = Traits::default();
        self.of_the_board(&mut traits);
        self.of_sowing(&mut traits);
        self.of_relays(&mut traits);
        self.of_captures(&mut traits);
        self.of_the_end(&mut traits);
        self.of_rounds(&mut traits);
        traits.0
    }

    fn of_the_board(&self, traits: &mut Traits) {
        let (layout, start) = (self.layout, &self.start);
        traits.choice(("board", "The board"), &["board"], self.board.feature.unwrap_or("two rows"));
        traits.number(
            ("columns", "Holes in a row"),
            &["board"],
            layout.columns - 2 * u8::from(layout.end_holes),
        );
        let owners = match self.owners.neutral(layout) {
            0 if self.owners.are_rows(layout) => "a row each",
            0 if layout.rows == 4 => "two rows each",
            0 => "half of the holes each",
            _ => "some are nobody's",
        };
        traits.choice(("owners", "Whose the holes are"), &["owners"], owners);

        let counts: Vec<u8> = members(layout.holes()).map(|hole| start.at(hole)).collect();
        let filled = || counts.iter().copied().filter(|&count| count > 0);
        let usual = filled().max_by_key(|&count| (filled().filter(|&other| other == count).count(), count));
        if let Some(usual) = usual {
            traits.number(("counters", "Counters in most holes at the start"), &["start"], usual);
        }
        let layout = match () {
            () if self.reserve.is_some_and(|reserve| reserve.is_arranged()) => "the players arrange it",
            () if counts.contains(&0) => "some holes are empty",
            () if filled().all(|count| Some(count) == usual) => "every hole has the same",
            () => "some holes have more",
        };
        traits.choice(("start", "The start"), &["start"], layout);
        traits.rare(("reserve", "Counters in reserve"), self.reserve.is_some_and(|rule| !rule.is_arranged()));
        traits.rare(("race", "A racing start"), self.race.is_some());
        traits.rare(("house", "A house"), self.house.is_some());
    }

    fn of_sowing(&self, traits: &mut Traits) {
        let is_own = self.route.of_side(Side::One) & self.route.of_side(Side::Two) == 0;
        let route = if is_own { "only round their own holes" } else { "round the whole board" };
        traits.choice(("route", "Where a player sows"), &["board", "route"], route);
        let way = match self.direction.ways {
            [_, 0] if self.layout.clockwise => "clockwise",
            [_, 0] => "anticlockwise",
            [usual, other] if usual & other == self.layout.holes() => "either way",
            _ => "it depends on the hole",
        };
        traits.choice(("direction", "Direction"), &["direction"], way);
        let from = match self.starting.from {
            Starts::Own => "the player's own holes",
            Starts::Opponent => "the opponent's holes",
            Starts::Owned | Starts::Any => "either player's holes",
            Starts::Following => "where the last turn ended",
        };
        traits.choice(("starting", "Where a turn starts"), &["starting", "owners"], from);
        let singles = match () {
            () if self.starting.least > 1 => "never",
            () if self.plays_singles_last() => "only when there is no fuller hole",
            () => "at any time",
        };
        traits.choice(
            ("single-counters", "Starting from a single counter"),
            &["starting", "single-counters"],
            singles,
        );
        let circuit = if self.circuit == EmptiedHole::Sown { "it is sown" } else { "it is passed over" };
        traits.choice(("circuit", "The emptied hole, when a lap comes round"), &["circuit"], circuit);

        let falls_back = self.first_counter.is_some_and(|falls| falls != Falls::NextHole);
        traits.rare(("first-counter", "The first counter goes back in its hole"), falls_back);
        traits.rare(("stores", "Stores are sown"), self.stores.sown);
        traits.rare(("skipping", "Holes are passed over for what they hold"), self.skipping.is_some());
        traits.rare(("reversing", "Reversing to capture"), self.reversing.is_some());
        traits.rare(("last-resort", "Some holes are a last resort"), self.last_resort.is_some());
        let is_limited = self.first_lap.is_some_and(|ends| ends != LapEnds::Anywhere);
        traits.rare(("first-lap", "A limit on where the first lap ends"), is_limited);
        traits.rare(("feeding", "An empty side must be fed"), self.feeding.required);
        let has_opening = self.opening.is_special() || self.set_moves.is_some();
        traits.rare_by(
            ("opening", "Special rules for the first moves"),
            &["opening", "set-moves"],
            has_opening,
        );
        if self.opening.moves > 0 {
            let name = ("opening-skip", "The first moves pass over a hole");
            traits.rare_by(name, &["opening"], self.opening.skip != 0);
        }
    }

    fn of_relays(&self, traits: &mut Traits) {
        let rules = || self.after_lap.list.iter().filter(|rule| !rule.is_for_store());
        let is_for_nobody = |rule: &&AfterLap| rule.when.iter().any(|test| test.whose == Some(Whose::Nobody));
        let lifting = || rules().filter(|rule| rule.then.lifts().is_some() && !is_for_nobody(rule));
        let relay = lifting().find(|rule| !rule.captures()).or(lifting().next());
        let again = self.after_lap.list.iter().find(|rule| rule.then == Then::MoveAgain).map(AfterLap::id);
        let earns =
            again.or(self.passing.as_ref().filter(|rule| rule.earns_a_move()).map(|_| "passing".to_owned()));
        traits.rare_by(("extra-moves", "Extra moves"), earns.as_deref().as_slice(), earns.is_some());
        let Some(relay) = relay else { return traits.choice(("relay", "Sowing on"), &[], "never") };

        let from = if relay.then == Then::LiftLast { "from the last hole" } else { "from the next hole" };
        traits.choice(("relay", "Sowing on"), &[&relay.id()], from);
        traits.rare(("stopping", "A choice of stopping"), self.stopping.is_some());
        if self.opening.moves > 0 {
            let goes_on = !self.opening.one_lap && !self.opening.no_relay;
            traits.yes_or_no(("opening-relay", "Sowing on in the first moves"), &["opening"], goes_on);
        }
        if self.owners.neutral(self.layout) != 0 {
            let rule = rules().find(is_for_nobody).unwrap_or(relay);
            let then = match rule.then {
                Then::PassOver => "passes over it",
                then if then.is_relay() => "lifts it",
                _ => "stops there",
            };
            traits.choice(("neutral-holes", "A relay that reaches nobody's hole"), &[&rule.id()], then);
        }
    }

    /// A game with several rules of capture is known by its first.
    fn of_captures(&self, traits: &mut Traits) {
        let rules = || self.after_lap.list.iter();
        traits.rare(("passing", "Captures in passing"), self.passing.is_some());
        traits.rare(("before-lap", "Captures before a lap"), self.before_lap.is_some());
        let claim = rules().find(|rule| !rule.claim.is_empty()).map(AfterLap::id);
        traits.rare_by(("claims", "Holes can be claimed"), claim.as_deref().as_slice(), claim.is_some());
        let is_compulsory = self.capturing.is_some_and(|rule| rule.compulsory);
        traits.rare(("capturing", "Captures are compulsory"), is_compulsory);
        let capture = rules().find(|rule| !rule.take.is_empty() && !rule.is_toll_on(Related::Last));
        let when = ("capture-when", "A lap captures");
        let Some(rule) = capture else { return traits.choice(when, &[], "not by where it ends") };

        let id = rule.id();
        let (id, last) = (&[&*id], rule.test(Related::Last));
        traits.choice(when, id, occasion(rule));
        let side = match last.map(|test| (test.among.and_then(|among| among.row), test.whose)) {
            Some((Some(row), _)) => format!("in the {row}"),
            Some((_, Some(Whose::Own))) => "on the player's own side".to_owned(),
            Some((_, Some(Whose::Opponent))) => "on the opponent's side".to_owned(),
            _ => "anywhere".to_owned(),
        };
        traits.choice(("capture-where", "Where that lap must end"), id, side);
        let others =
            list(rule.take.iter().filter(|&&hole| hole != Related::Last).map(|hole| hole.describe()), "and");
        let takes_last = rule.take.contains(&Related::Last);
        if !others.is_empty() {
            traits.yes_or_no(("capture-last", "The last counter is taken too"), id, takes_last);
        }
        let holes = if others.is_empty() { Related::Last.describe().to_owned() } else { others };
        traits.choice(("capture-what", "What is captured"), id, holes);
        let fate = match rule.to {
            _ if rule.taking.keeps_in_play() => "they stay in play",
            Taker::Mover => "the player keeps them",
            Taker::Owner | Taker::Opponent => "they may go to the other player",
        };
        traits.choice(("capture-fate", "What becomes of captured counters"), id, fate);
        let then = match rule.then {
            Then::MoveAgain => "the player moves again",
            then if then.is_relay() => "the sowing goes on",
            _ => "the turn ends",
        };
        traits.choice(("capture-then", "After a capture"), id, then);
        traits.rare_by(("chains", "Chains of captures"), id, rule.chain || rule.taking.repeat.is_some());
        traits.rare(
            ("extra", "Extra holes are chosen and captured"),
            self.extra.is_some_and(|extra| extra.holes > 0),
        );
        let is_barred = self.grand_slam.is_some_and(|slam| slam != Slam::Captures);
        traits.rare(("grand-slam", "A ban on capturing all of a side"), is_barred);
    }

    fn of_the_end(&self, traits: &mut Traits) {
        let (goal, rule) = match self.empty_side.map(|rule| rule.then) {
            Some(Emptied::Lose) => ("leaving the opponent nothing to sow", "empty-side"),
            Some(Emptied::Win) => ("emptying one's own side", "empty-side"),
            _ if self.stuck == Stuck::Lose => ("leaving the opponent nothing to sow", "stuck"),
            _ if self.scoring == Winner::Nobody => ("nothing", "scoring"),
            _ => ("capturing the most", "scoring"),
        };
        traits.choice(("goal", "The game is won by"), &[rule], goal);
        if let Some(rule) = self.empty_side {
            let when = if rule.tests_both() { "at once" } else { "on its owner's turn" };
            traits.choice(("empty-side", "When an empty side counts"), &["empty-side"], when);
        }
        let stuck = match self.stuck {
            Stuck::Pass => "passes",
            Stuck::Lose => "loses",
            Stuck::End => "ends the game",
        };
        traits.choice(("stuck", "A player with no move"), &["stuck"], stuck);
        let repetition = match self.repetition.then {
            Repeated::Draw => "is a draw",
            Repeated::End => "ends the game",
            Repeated::PlayOn => "changes nothing",
        };
        traits.choice(("repetition", "A repeated position"), &["repetition"], repetition);
        if self.leftovers.is_scored {
            let left = match self.leftovers.then {
                Left::ToOwner => "go to the owner of their hole",
                Left::ToLastMover => "go to the player who sowed last",
                Left::ToPlayer2 => "go to the second player",
                Left::Uncounted => "count for nobody",
                Left::Draw => "make it a draw",
            };
            traits.choice(("leftovers", "Counters left at the end"), &["leftovers"], left);
        }
        let has_target = self.majority.wins || self.target.is_some();
        traits.rare_by(("target", "Enough captures win at once"), &["majority", "target"], has_target);
        traits.rare(("few-left", "It ends when few counters are left"), self.few_left.is_some());
        traits.rare(("prizes", "It ends when certain holes are taken"), self.prizes.is_some());
        traits.rare(("refill", "An empty side is refilled"), self.refill.is_some());
    }

    fn of_rounds(&self, traits: &mut Traits) {
        traits.yes_or_no(("rounds", "Several rounds"), &["rounds"], self.length.is_some());
        let Some(rounds) = self.rounds() else { return };
        let fill = match rounds.fill {
            Fill::InOrder => "whole holes, in order",
            Fill::Chosen | Fill::ChosenInTurn => "whole holes, by choice",
            Fill::Evenly => "evenly",
            Fill::Arranged => "as the loser likes",
        };
        traits.choice(("rounds-fill", "Setting out a new round"), &["rounds"], fill);
        let unfilled = match rounds.unfilled {
            Unfilled::Closed | Unfilled::Unsown => "are closed",
            Unfilled::Open => "stay in play",
            Unfilled::Won => "go to the winner",
        };
        traits.choice(("rounds-unfilled", "Holes that the loser cannot fill"), &["rounds"], unfilled);
        let begins = match rounds.begins {
            Begins::InTurn => "each player in turn",
            Begins::Loser | Begins::FewerHoles => "the loser",
            Begins::Winner => "the winner",
            Begins::Next => "whoever was to move",
        };
        traits.choice(("rounds-begins", "Who begins a new round"), &["rounds"], begins);
        traits.rare(("handicaps", "Handicaps in later rounds"), self.handicaps.is_some());
    }
}

fn occasion(rule: &AfterLap) -> String {
    let is_gap = rule.test(Related::Next).is_some_and(|test| test.holds == [Count::Exactly(0)]);
    match rule.test(Related::Last).map(|test| (test, &test.holds[..])) {
        _ if is_gap => "when the next hole is empty".to_owned(),
        None | Some((_, [])) => "by what other holes hold".to_owned(),
        Some((_, [Count::Exactly(1)])) => "when it ends in an empty hole".to_owned(),
        Some((_, [Count::AtLeast(2)])) => "when it ends in an occupied hole".to_owned(),
        Some((test, _)) => {
            format!("when its last counter makes {}", test.numbers_held().replace(" above 0", ""))
        }
    }
}
