//! Counts what happens in a sowing game, for studies.

use super::choices::{Choices, blocked};
use super::format::{LapEnds, Slam, Winner};
use super::layout::name;
use super::sow::Event;
use super::{Move, Position, Sowing};
use crate::cpu::{Cpu, Portable, members, on_cpu};
use crate::engine::Engine;
use crate::family::Watcher;
use crate::studying::{Census, Counted, Observed};
use crate::{Outcome, Random, Reason};

/// The slots. Those from `AfterLap` on each begin a run.
#[derive(Clone, Copy)]
enum Slot {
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
    AfterLap = 16,
    Starts = 32,
    Captures = 64,
    End = 96,
}

struct Counter<'a> {
    seen: &'a mut Observed,
    /// The counters with which a lap comes back to its hole, and the holes that it never comes back to.
    round: (u32, u32),
}

impl Watcher<Event> for Counter<'_> {
    const WATCHING: bool = true;
    const EVERY_DROP: bool = false;

    #[inline(always)]
    fn see(&mut self, event: Event) {
        let (seen, (round, skipped)) = (&mut *self.seen, self.round);
        match event {
            Event::Lift { hole, counters } => {
                seen.laps += 1;
                seen.count(Slot::Circuit as _, (u32::from(counters) >= round) & (skipped >> hole & 1 == 0));
            }
            Event::Drop(_) => seen.count(Slot::Stores as _, true),
            Event::Rule(index) => seen.count(Slot::AfterLap as usize + index, true),
            Event::Capture { holes, .. } => {
                members(holes).for_each(|hole| seen.count(Slot::Captures as usize + usize::from(hole), true))
            }
            Event::Spare => seen.count(Slot::GrandSlam as _, true),
            Event::Skip(_) | Event::Cross(_) => {}
        }
    }
}

impl Sowing {
    /// Plays from `hole`, which is one of `starts`.
    #[inline(always)]
    fn sow_counting(
        &self,
        cpu: impl Cpu,
        position: &mut Position,
        starts: u32,
        hole: u8,
        seen: &mut Observed,
    ) {
        let (rules, seat, before) = (&self.rules, self.seat(position), position.captured);
        let occupied = cpu.occupied(&position.holes);
        if starts != occupied & seat.starts {
            let unblocked = occupied & seat.starts & !blocked(cpu, seat, &position.holes, occupied);
            let feeding = unblocked & self.feeding(cpu, position, occupied);
            seen.count(Slot::FirstLap as _, unblocked != occupied & seat.starts);
            seen.count(Slot::Feeding as _, feeding != unblocked);
            seen.count(Slot::GrandSlam as _, starts != feeding);
        }
        let in_opening = self.in_opening(position);
        let skipped = if in_opening { rules.opening.skip } else { 0 };
        let round = (rules.layout.holes() & !skipped).count_ones() + u32::from(rules.stores == Some(true));
        seen.count(Slot::Opening as _, in_opening);
        seen.count(Slot::Starts as usize + usize::from(hole), true);

        self.sow(cpu, position, hole, &mut Counter { seen, round: (round, skipped) });
        seen.captured += u64::from((position.captured[0] - before[0]) + (position.captured[1] - before[1]));
        seen.race(match rules.winner {
            Winner::MostCaptures => position.captured.map(u32::from),
            Winner::Nobody => self.tables.owned.each_ref().map(|own| cpu.take(&position.holes, own).1.into()),
        });
    }
}

#[inline(always)]
fn count_pass(seen: &mut Observed) {
    seen.passes += 1;
    seen.count(Slot::Stuck as _, true);
}

impl Census for Sowing {
    fn slots(&self) -> usize {
        Slot::End as _
    }

    fn counted(&self) -> Vec<(usize, Counted)> {
        let rules = &self.rules;
        // A rule that only says that nothing special happens has no effect to count.
        let single = [
            (Slot::Stores, "stores", rules.stores == Some(true)),
            (Slot::Circuit, "circuit", true),
            (Slot::Opening, "opening", rules.opening.is_special()),
            (Slot::FirstLap, "first-lap", rules.first_lap == Some(LapEnds::NotInOccupiedOwnHole)),
            (Slot::Feeding, "feeding", rules.feeding == Some(true)),
            (Slot::GrandSlam, "grand-slam", rules.grand_slam.is_some_and(|slam| slam != Slam::Captures)),
            (Slot::EndlessRelay, "endless-relay", rules.has_relays()),
            (Slot::Repetition, "repetition", rules.repetition.limit().is_some()),
            (Slot::Majority, "majority", rules.majority == Some(true)),
            (Slot::EmptySide, "empty-side", rules.empty_side.is_some()),
            (Slot::Stuck, "stuck", true),
            (Slot::Leftovers, "leftovers", rules.winner == Winner::MostCaptures),
        ];
        let single = single.into_iter().filter(|rule| rule.2).map(|(slot, id, _)| (slot as usize, id.into()));
        let after_lap = (Slot::AfterLap as usize..).zip(rules.after_lap.iter().map(|rule| rule.id()));
        let holes = |first: Slot, counted: fn(String) -> Counted| {
            members(rules.layout.holes())
                .map(move |hole| (first as usize + usize::from(hole), counted(name(hole))))
        };
        let counted = after_lap.chain(single).map(|(slot, id)| (slot, Counted::Rule(id)));
        counted
            .chain(holes(Slot::Starts, Counted::Use))
            .chain(holes(Slot::Captures, Counted::Capture))
            .collect()
    }

    #[inline(always)]
    fn step_counting(
        &self,
        cpu: impl Cpu,
        position: &mut Position,
        random: &mut Random,
        seen: &mut Observed,
    ) -> Option<Outcome> {
        match self.choices(cpu, position) {
            Choices::Holes(starts) => {
                seen.choices += u64::from(starts.count_ones());
                self.sow_counting(cpu, position, starts, super::draw(cpu, starts, random), seen);
            }
            Choices::Pass => {
                seen.choices += 1;
                count_pass(seen);
                position.hand_over(true);
            }
            Choices::Over(outcome) => return Some(outcome),
        }
        None
    }

    fn count_move(&self, position: &Position, chosen: Move, seen: &mut Observed) {
        on_cpu!(self.instructions, |cpu| match self.choices(cpu, position) {
            Choices::Holes(starts) => self.sow_counting(cpu, &mut { *position }, starts, chosen.0, seen),
            Choices::Pass | Choices::Over(_) => count_pass(seen),
        })
    }

    fn count_end(&self, position: &Position, outcome: Outcome, seen: &mut Observed) {
        let slot = match outcome.reason {
            Reason::EmptySide => Slot::EmptySide,
            Reason::Stuck | Reason::BothStuck => Slot::Stuck,
            Reason::Majority => Slot::Majority,
            Reason::Repetition => Slot::Repetition,
            _ => Slot::EndlessRelay,
        };
        seen.count(slot as _, true);
        let are_left = self.rules.is_counted(outcome.reason) && Portable.occupied(&position.holes) != 0;
        seen.count(Slot::Leftovers as _, are_left);
    }
}
