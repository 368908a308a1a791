//! A turn, lap after lap, until it ends or the player has a choice to make.

use super::lap::{Hand, Landing, Turn};
use super::position::{Phase, Position, Relay};
use crate::base::Side;
use crate::engine::watcher::Watcher;
use crate::sowing::events::TurnEvent;
use crate::sowing::geometry::has;
use crate::sowing::rules::hole_test::Related;
use crate::sowing::rules::mechanisms::after_lap::Then;
use crate::sowing::rules::mechanisms::empty_side::Tested;
use crate::sowing::rules::mechanisms::endless_relay::LAP_LIMIT;
use crate::sowing::rules::mechanisms::feeding::Fed;
use crate::sowing::rules::mechanisms::house::Arrival;
use crate::sowing::rules::mechanisms::passing::Afterward;
use crate::sowing::rules::mechanisms::reversing::Lasts;
use crate::sowing::rules::mechanisms::starting::Starts;
use crate::sowing::rules::taking::Place;

/// How a move leaves the turn.
#[derive(Clone, Copy, PartialEq)]
pub enum After {
    Ended,
    /// The same player has earned another move.
    Again,
    /// The turn goes on, with this choice.
    Waiting(Phase),
}

impl<W: Watcher<TurnEvent>> Turn<'_, W> {
    /// Begins a turn from a hole, or from the reserve by way of it.
    #[inline(always)]
    pub fn begin(&mut self, hole: u8) -> After {
        let (rules, side) = (&self.wide.rules, self.now.side);
        if self.wide.is_entering(self.now) {
            return self.enter(hole);
        }
        if let Some(spare) = rules.handicaps.as_ref().and_then(|handicaps| handicaps.toll_with) {
            let taker = [side, !side].into_iter().find(|taker| self.now.spare[taker.index()] == spare);
            if let Some(side) = taker.filter(|_| self.now.at(hole) > 1) {
                self.take(hole, 1, side);
                self.watcher.see(TurnEvent::Under("handicaps"));
                self.watcher.see(TurnEvent::Toll { hole, counters: 1, side });
            }
        }
        let hand = self.lift_all(hole);
        self.sow_on(hand, true)
    }

    fn enter(&mut self, hole: u8) -> After {
        let side = self.now.side;
        self.now.reserve[side.index()] -= 1;
        *self.now.at_mut(hole) += 1;
        self.watcher.see(TurnEvent::Under("reserve"));
        self.watcher.see(TurnEvent::Add { hole, counters: 1, side, from_reserve: true });
        if self.wide.capturing_rule(self.now, hole, self.other_way).is_some() {
            return self.sow_on(Hand { from: hole, counters: 0, is_lifted: true, begins_there: false }, true);
        }
        self.quiet = self.wide.minds_quiet_turns();
        let house = self.wide.rules.house.filter(|_| self.wide.is_standing_house(self.now, hole));
        let Some((tax, keeps)) = house.and_then(|house| Some((house.tax?, house.keeps))) else {
            let hand = self.lift_all(hole);
            return self.sow_on(hand, false);
        };
        let hand = self.lift(hole, tax.min(self.now.at(hole)));
        if keeps.is_some_and(|keeps| self.now.at(hole) >= keeps) {
            self.now.lifted &= !(1 << hole);
        }
        self.sow_on(hand, false)
    }

    /// Lifts a hole, after any capture that is made from it first.
    #[inline(always)]
    pub fn lift_all(&mut self, hole: u8) -> Hand {
        if self.wide.rules.before_lap.is_some() {
            self.capture_before_lifting(hole);
        }
        self.lift(hole, self.now.at(hole))
    }

    /// The same, unless that capture has moved the relay on to this hole.
    #[inline(always)]
    pub fn lift_in_relay(&mut self, hole: u8) -> Hand {
        if self.wide.rules.before_lap.as_ref().is_some_and(|before| !before.moves_on) {
            self.capture_before_lifting(hole);
        }
        self.lift(hole, self.now.at(hole))
    }

    pub fn capture_before_lifting(&mut self, hole: u8) {
        let rule = self.wide.rules.before_lap.as_ref().map(|before| &before.rule);
        if let Some(rule) = rule.filter(|_| self.wide.captures_before_lifting(self.now, hole, self.other_way))
        {
            self.watcher.see(TurnEvent::Under("before-lap"));
            self.capture(rule, hole, hole);
            self.drain_if_due();
        }
    }

    /// Sows a lap and all that follow it. An empty hand stands for a counter of the reserve, which has landed already.
    #[inline(never)]
    pub fn sow_on(&mut self, mut hand: Hand, is_first: bool) -> After {
        let (wide, rules) = (self.wide, &self.wide.rules);
        for laps in 1.. {
            let landing = match hand.counters {
                0 => Landing { last: hand.from, counters: 1, in_store: false, sown: 1 << hand.from },
                _ => self.sow(hand),
            };
            if rules.starting.from == Starts::Following && !landing.in_store {
                self.now.ended_at = Some(landing.last);
            }
            let (index, last) = self.rule_after(landing);
            let in_passing = self.ends_fit_for_passing(landing);
            if is_first && laps == 1 && wide.minds_quiet_turns() {
                self.quiet = index.is_none_or(|index| wide.capturing >> index & 1 == 0);
            }
            let Some(index) = index else {
                self.take_after_rule(hand, landing, in_passing);
                return self.after_passing().filter(|_| !self.now.passed).unwrap_or(After::Ended);
            };
            let rule = &rules.after_lap.list[index];
            self.watcher.see(TurnEvent::Rule(index));
            let seized = if rule.take.is_empty() { 0 } else { self.capture(rule, hand.from, last) };
            if !rule.claim.is_empty() {
                self.claim(rule, last);
            }
            self.take_after_rule(hand, landing, in_passing);
            let mut lifted = match rule.then {
                Then::LiftNext => self.related(last, Related::Next),
                Then::LiftPut => self.place(rule.taking.put.unwrap_or(Place::Last), hand.from, last),
                _ => last,
            };
            if self.other_way
                && rules.reversing.as_ref().is_some_and(|reversing| reversing.lasts == Lasts::Lap)
            {
                self.other_way = false;
            }
            if seized > 0 {
                let relay_way = self.other_way;
                let is_usual =
                    rules.reversing.as_ref().is_some_and(|reversing| reversing.lasts == Lasts::Relays);
                self.other_way &= !is_usual;
                hand = self.hand_of_captures(rule, hand.from, last, seized);
                if rule.then == Then::GoOn && laps < LAP_LIMIT && !self.now.passed {
                    continue;
                }
                self.sow_without_rules(hand);
                self.other_way = if is_usual { relay_way } else { self.other_way };
            }
            match rule.then {
                _ if self.now.passed => return After::Ended,
                Then::GoOn if seized > 0 => break,
                _ => {}
            }
            if let Some(after) = self.after_passing() {
                return after;
            }
            match rule.then {
                Then::LiftLast | Then::LiftNext | Then::LiftPut => {}
                Then::MoveAgain => return After::Again,
                Then::TakeExtra => return self.offer_extra(rules.extra.map_or(0, |extra| extra.holes)),
                Then::EndTurn | Then::PassOver | Then::GoOn => return After::Ended,
            }
            let is_liftable = |now: &Position, hole: u8| now.at(hole) > 0 && !has(now.claimed(), hole);
            if let Some(before) = rules.before_lap.as_ref().filter(|before| before.moves_on)
                && is_liftable(self.now, lifted)
                && wide.captures_before_lifting(self.now, lifted, self.other_way)
            {
                self.capture_before_lifting(lifted);
                lifted = self.related(
                    self.place(before.rule.taking.put.unwrap_or(Place::Last), lifted, lifted),
                    Related::Next,
                );
            }
            if !is_liftable(self.now, lifted) {
                return After::Ended;
            }
            if self.has_run_out() {
                return After::Again;
            }
            if self.is_cut_short() {
                // Who was to move can decide who begins the next round.
                return if rules.rounds().is_some() { After::Again } else { After::Ended };
            }
            if laps == LAP_LIMIT {
                break;
            }
            if rules.feeding.by == Fed::EachLap
                && !wide.relay_feeds(
                    self.now,
                    Relay { hole: lifted, other_way: self.other_way, quiet: self.quiet },
                )
            {
                return After::Ended;
            }
            if let Some(after) = rules.has_relay_choices().then(|| self.pause_at(lifted)).flatten() {
                return after;
            }
            hand = self.lift_in_relay(lifted);
        }
        self.now.endless = true;
        After::Ended
    }

    /// How a capture in passing leaves the turn, if it has a say in that.
    #[inline(always)]
    fn after_passing(&self) -> Option<After> {
        match self.passing.filter(|_| self.took_in_passing)?.then {
            Afterward::AsUsual => None,
            Afterward::EndTurn => Some(After::Ended),
            Afterward::MoveAgain => Some(After::Again),
        }
    }

    /// Captured counters that are sown with no rule to follow.
    #[inline(never)]
    fn sow_without_rules(&mut self, hand: Hand) {
        let passing = self.passing.take();
        self.sow(hand);
        self.passing = passing;
        self.drain_if_due();
    }

    #[inline(always)]
    pub fn drain_if_due(&mut self) {
        if self.wide.rules.claims.is_some_and(|claims| claims.drain) {
            self.now.drain(self.watcher);
        }
    }

    /// How the turn is left, if a relay does not simply go on from this hole.
    fn pause_at(&mut self, hole: u8) -> Option<After> {
        let (wide, relay) = (self.wide, Relay { hole, other_way: self.other_way, quiet: self.quiet });
        let must_stop = wide.rules.house.is_some_and(|house| house.without_capture == Arrival::MustStop);
        if must_stop && self.quiet && wide.is_standing_house(self.now, hole) {
            self.watcher.see(TurnEvent::Under("house"));
            return Some(After::Ended);
        }
        (wide.relay_moves(self.now, relay).count() > 1).then_some(After::Waiting(Phase::Relay(relay)))
    }

    pub fn offer_extra(&self, holes: u8) -> After {
        match holes > 0 && self.wide.extra_holes(self.now) != 0 && !self.is_cut_short() {
            true => After::Waiting(Phase::Extra(holes)),
            false => After::Ended,
        }
    }

    /// Whether the mover may not sow another lap, because their own side is empty.
    #[inline(always)]
    fn has_run_out(&self) -> bool {
        self.wide.rules.empty_side.as_ref().is_some_and(|rule| rule.tested == Tested::BeforeLap)
            && self.now.live() & self.wide.counted_holes(self.now, self.now.side) == 0
    }

    /// Whether the game or the round ends here, even in the middle of a turn.
    #[inline(always)]
    fn is_cut_short(&self) -> bool {
        let (wide, now) = (self.wide, &*self.now);
        let is_tested = wide.rules.empty_side.as_ref().is_some_and(|rule| rule.tested == Tested::EachLap);
        wide.has_few_left(now)
            || wide.bankrupt(now).is_some()
            || is_tested && {
                let live = now.live();
                Side::BOTH.into_iter().any(|side| live & wide.counted_holes(now, side) == 0)
            }
    }
}
