//! What is counted in a sowing game, whichever engine plays it.

use super::observed::{Counted, Observed};
use crate::base::{Outcome, members};
use crate::engine::watcher::Watcher;
use crate::sowing::events::TurnEvent;
use crate::sowing::geometry::name;
use crate::sowing::rules::Rules;
use crate::sowing::rules::ending::Ending;
use crate::sowing::rules::mechanisms::first_counter::Falls;
use crate::sowing::rules::mechanisms::first_lap::LapEnds;
use crate::sowing::rules::mechanisms::grand_slam::Slam;
use crate::sowing::rules::mechanisms::scoring::Winner;

/// The slots. Those from `AfterLap` on each begin a run.
#[derive(Clone, Copy)]
pub enum Slot {
    Stores,
    Circuit,
    Opening,
    FirstLap,
    Feeding,
    GrandSlam,
    EndlessRelay,
    Repetition,
    Majority,
    EmptySide,
    Stuck,
    Leftovers,
    Starting,
    Passing,
    Claims,
    Target,
    SingleCounters,
    Reserve,
    Reversing,
    LastResort,
    SetMoves,
    BeforeLap,
    Capturing,
    Extra,
    Stopping,
    House,
    Refill,
    FewLeft,
    Prizes,
    Rounds,
    Handicaps,
    AfterLap = 32,
    Starts = 48,
    Captures = 112,
    End = 176,
}

/// Counts the events of one move.
pub struct Counter<'a> {
    pub seen: &'a mut Observed,
    /// The counters with which a lap comes back to its hole, and the holes that it never comes back to.
    round: (u32, u64),
    /// How many counters the events have captured.
    pub captured: u64,
}

impl<'a> Counter<'a> {
    /// For a move whose laps go round `holes`, but pass over those that are `skipped`.
    #[inline(always)]
    pub fn new(seen: &'a mut Observed, rules: &Rules, holes: u64, skipped: u64) -> Counter<'a> {
        let round = (holes & !skipped).count_ones()
            + u32::from(rules.stores.sown)
            + u32::from(rules.stores.both)
            + u32::from(rules.first_counter == Some(Falls::EmptiedHole));
        Counter { seen, round: (round, skipped), captured: 0 }
    }

    #[inline(always)]
    fn capture(&mut self, holes: u64, counters: u8) {
        members(holes).for_each(|hole| self.seen.count(Slot::Captures as usize + usize::from(hole), true));
        self.captured += u64::from(counters);
    }
}

impl Watcher<TurnEvent> for Counter<'_> {
    const WATCHING: bool = true;
    const EVERY_DROP: bool = false;

    #[inline(always)]
    fn see(&mut self, event: TurnEvent) {
        let (seen, (round, skipped)) = (&mut *self.seen, self.round);
        match event {
            TurnEvent::Lift { hole, counters } => {
                seen.laps += 1;
                seen.count(Slot::Circuit as _, (u32::from(counters) >= round) & (skipped >> hole & 1 == 0));
            }
            TurnEvent::Resow { .. } => seen.laps += 1,
            TurnEvent::Store { counters, .. } => {
                seen.count(Slot::Stores as _, true);
                self.captured += u64::from(counters);
            }
            TurnEvent::Rule(rule) | TurnEvent::PassOver { rule, .. } => {
                seen.count(Slot::AfterLap as usize + rule, true)
            }
            TurnEvent::Capture { holes, counters, .. } => self.capture(holes, counters),
            TurnEvent::InPassing { hole, counters, .. } => {
                seen.count(Slot::Passing as _, true);
                self.capture(1 << hole, counters);
            }
            TurnEvent::Drain { hole, counters, .. }
            | TurnEvent::Toll { hole, counters, .. }
            | TurnEvent::Seize { hole, counters } => self.capture(1 << hole, counters),
            TurnEvent::Spare => seen.count(Slot::GrandSlam as _, true),
            TurnEvent::Claim { .. } => seen.count(Slot::Claims as _, true),
            TurnEvent::Under(id) => {
                UNDER.iter().filter(|rule| rule.1 == id).for_each(|rule| seen.count(rule.0 as _, true))
            }
            TurnEvent::Way(_)
            | TurnEvent::Drop(_)
            | TurnEvent::Skip(_)
            | TurnEvent::Cross(_)
            | TurnEvent::Put { .. }
            | TurnEvent::Release(_)
            | TurnEvent::Shift { .. }
            | TurnEvent::Add { .. }
            | TurnEvent::Give { .. }
            | TurnEvent::Remove { .. }
            | TurnEvent::Close(_)
            | TurnEvent::RoundOver(_) => {}
        }
    }
}

/// The rules that are counted each time that something is done under them.
const UNDER: [(Slot, &str); 8] = [
    (Slot::Reserve, "reserve"),
    (Slot::SetMoves, "set-moves"),
    (Slot::BeforeLap, "before-lap"),
    (Slot::Extra, "extra"),
    (Slot::House, "house"),
    (Slot::Refill, "refill"),
    (Slot::FewLeft, "few-left"),
    (Slot::Handicaps, "handicaps"),
];

#[inline(always)]
pub fn count_pass(seen: &mut Observed) {
    seen.passes += 1;
    seen.count(Slot::Stuck as _, true);
}

/// Counts the end of a game or a round.
pub fn count_end(rules: &Rules, outcome: Outcome, has_leftovers: bool, seen: &mut Observed) {
    let slot = match Ending::of(outcome.reason) {
        Ending::EmptySide => Slot::EmptySide,
        Ending::Stuck | Ending::BothStuck => Slot::Stuck,
        Ending::Majority => Slot::Majority,
        Ending::Target => Slot::Target,
        Ending::Repetition => Slot::Repetition,
        Ending::EndlessRelay => Slot::EndlessRelay,
        Ending::FewLeft => Slot::FewLeft,
        Ending::Prizes => Slot::Prizes,
        Ending::Agreement => unreachable!("no rule makes the players agree"),
        Ending::CannotFill | Ending::RoundLimit => Slot::Rounds,
    };
    seen.count(slot as _, true);
    seen.count(Slot::Leftovers as _, rules.is_counted(outcome.reason) && has_leftovers);
}

pub fn counted(rules: &Rules) -> Vec<(usize, Counted)> {
    // No `..` here, so that a new mechanism must say whether it is counted.
    #[rustfmt::skip]
    let Rules {
        layout, stores, opening, first_lap, feeding, grand_slam, endless_relay, repetition, majority, empty_side,
        scoring, starting, passing, claims, target, single_counters, after_lap, reserve, reversing, last_resort,
        set_moves, before_lap, capturing, extra, stopping, house, refill, few_left, prizes, handicaps,
        board: _, owners: _, start: _, first: _, direction: _, first_counter: _, circuit: _, stuck: _,
        leftovers: _, series: _, route: _, race: _, skipping: _, length: _, reprieve: _, saving: _,
    } = rules;
    // A rule that only says that nothing special happens has no effect to count.
    let single = [
        (Slot::Stores, "stores", stores.sown),
        (Slot::Circuit, "circuit", true),
        (Slot::Opening, "opening", opening.is_special()),
        (Slot::FirstLap, "first-lap", first_lap.is_some_and(|ends| ends != LapEnds::Anywhere)),
        (Slot::Feeding, "feeding", feeding.required),
        (Slot::GrandSlam, "grand-slam", grand_slam.is_some_and(|slam| slam != Slam::Captures)),
        (Slot::EndlessRelay, "endless-relay", endless_relay.is_some()),
        (Slot::Repetition, "repetition", repetition.limit().is_some()),
        (Slot::Majority, "majority", majority.wins),
        (Slot::EmptySide, "empty-side", empty_side.is_some()),
        (Slot::Stuck, "stuck", true),
        (Slot::Leftovers, "leftovers", *scoring == Winner::MostCaptures),
        (Slot::Starting, "starting", starting.least > 1),
        (Slot::Passing, "passing", passing.is_some()),
        (Slot::Claims, "claims", claims.is_some()),
        (Slot::Target, "target", target.is_some()),
        (
            Slot::SingleCounters,
            "single-counters",
            rules.plays_singles_last() || single_counters.is_some_and(|rule| rule.into_empty),
        ),
        (Slot::Reserve, "reserve", reserve.is_some()),
        (Slot::Reversing, "reversing", reversing.is_some()),
        (Slot::LastResort, "last-resort", last_resort.is_some()),
        (Slot::SetMoves, "set-moves", set_moves.is_some()),
        (Slot::BeforeLap, "before-lap", before_lap.is_some()),
        (Slot::Capturing, "capturing", capturing.is_some_and(|rule| rule.compulsory)),
        (Slot::Extra, "extra", extra.is_some_and(|extra| extra.holes > 0)),
        (Slot::Stopping, "stopping", stopping.is_some()),
        (Slot::House, "house", house.is_some()),
        (Slot::Refill, "refill", refill.is_some()),
        (Slot::FewLeft, "few-left", few_left.is_some()),
        (Slot::Prizes, "prizes", prizes.is_some()),
        (Slot::Rounds, "rounds", rules.rounds().is_some()),
        (Slot::Handicaps, "handicaps", handicaps.is_some()),
    ];
    let single = single.into_iter().filter(|rule| rule.2).map(|(slot, id, _)| (slot as usize, id.into()));
    let after_lap = (Slot::AfterLap as usize..).zip(after_lap.list.iter().map(|rule| rule.id()));
    let holes = |first: Slot, counted: fn(String) -> Counted| {
        members(layout.holes()).map(move |hole| (first as usize + usize::from(hole), counted(name(hole))))
    };
    let counted = after_lap.chain(single).map(|(slot, id)| (slot, Counted::Rule(id)));
    counted.chain(holes(Slot::Starts, Counted::Use)).chain(holes(Slot::Captures, Counted::Capture)).collect()
}
