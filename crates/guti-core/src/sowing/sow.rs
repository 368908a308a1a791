//! Plays one turn, silently or reporting what happens.

use super::format::Slam;
use super::layout::STORES;
use super::rules::Opening;
use super::tables::{Action, NO_RULE, Probe, Seat, walk};
use super::{LAP_LIMIT, Position, Sowing};
use crate::cpu::{Cpu, Holes};
use crate::engine::Engine;
use crate::family::Watcher;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Lift {
        hole: u8,
        counters: u8,
    },
    Drop(u8),
    /// The lap passes over this hole.
    Skip(u8),
    /// The last counter would fall in this hole, but goes on to the opponent's side.
    Cross(u8),
    /// The after-lap rule with this index applies.
    Rule(usize),
    Capture {
        holes: u32,
        counters: u8,
    },
    /// A capture is void because it would take all that the opponent has.
    Spare,
}

impl Sowing {
    #[inline(always)]
    pub(super) fn seat(&self, position: &Position) -> &Seat {
        &self.tables.seats[2 * usize::from(self.in_opening(position)) + position.side.index()]
    }

    #[inline(always)]
    pub(super) fn sow<W: Watcher<Event>>(
        &self,
        cpu: impl Cpu,
        position: &mut Position,
        first: u8,
        watcher: &mut W,
    ) {
        let (seat, tables) = (self.seat(position), &self.tables);
        let (mut holes, mut from, mut counters) = (position.holes, first, position.holes.at(first));
        let (mut gained, mut laps_left) = (0u8, LAP_LIMIT);
        let again = loop {
            let (row, column) = (usize::from(counters), usize::from(from & 31));
            let lap = &seat.laps[row][column];
            // Reading the holes before the lap saves waiting for the vector to go through memory.
            let probed = [0, 1].map(|index| holes.at(lap.probed[index]).wrapping_add(lap.changes[index]));
            holes = cpu.add(&holes, &seat.change[row][column]);
            gained = gained.wrapping_add(lap.stored);

            let [first, second] = &tables.probes;
            let mut fitting =
                lap.rules & first.fits[usize::from(probed[0])] & second.fits[usize::from(probed[1])];
            if !tables.more_probes.is_empty() {
                fitting &= fitting_all(&tables.more_probes, holes, lap.last);
            }
            let rule = u32::from(fitting).trailing_zeros() as usize & NO_RULE;
            if W::WATCHING {
                self.report_lap(position, from, counters, lap.stored, rule, watcher);
            }

            // A plain relay is a branch of its own, so that the next lap need not wait for the rule.
            if fitting & fitting.wrapping_neg() & tables.relays != 0 {
                (from, counters) = (lap.probed[0], probed[0]);
            } else {
                let action = &seat.actions[rule][usize::from(lap.last & 31)];
                let (left, taken) = self.capture(cpu, seat, holes, action, rule, lap.last, watcher);
                (holes, gained) = (left, gained.wrapping_add(taken));
                if action.lift == 0 || action.lift & cpu.occupied(&holes) == 0 {
                    break action.again;
                }
                from = action.lift.trailing_zeros() as u8;
                counters = holes.at(from);
            }
            laps_left -= 1;
            if laps_left == 0 {
                position.endless = true;
                break false;
            }
        };
        position.holes = holes;
        // One sum on both scores, since indexing by the side would keep them out of registers.
        let gains = u16::from(gained) << (8 * position.side.index());
        position.captured = u16::from_le_bytes(position.captured).wrapping_add(gains).to_le_bytes();
        position.hand_over(!again);
    }

    /// Returns the board after the action's captures, and how many counters they took.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "inlined; a struct would only rename them")]
    fn capture<W: Watcher<Event>>(
        &self,
        cpu: impl Cpu,
        seat: &Seat,
        holes: Holes,
        action: &Action,
        rule: usize,
        last: u8,
        watcher: &mut W,
    ) -> (Holes, u8) {
        let (mut left, mut taken) = cpu.take(&holes, &action.take);
        if action.chain != 0 {
            let (mut open, mut hole) = (action.chain & !(1 << (last & 31)), last);
            loop {
                hole = self.tables.previous[usize::from(hole & 31)] & 31;
                if open >> hole & 1 == 0 || self.tables.chains[usize::from(holes.at(hole))] >> rule & 1 == 0 {
                    break;
                }
                open ^= 1 << hole;
                let (rest, more) = cpu.take(&left, &self.tables.single[usize::from(hole)]);
                (left, taken) = (rest, taken.wrapping_add(more));
            }
        }
        if self.rules.grand_slam == Some(Slam::CapturesNothing)
            && cpu.occupied(&left) & seat.theirs == 0
            && cpu.occupied(&holes) & seat.theirs != 0
        {
            watcher.see(Event::Spare);
            return (holes, 0);
        }
        if W::WATCHING && taken > 0 {
            watcher
                .see(Event::Capture { holes: cpu.occupied(&holes) & !cpu.occupied(&left), counters: taken });
        }
        (left, taken)
    }

    #[inline(always)]
    fn report_lap<W: Watcher<Event>>(
        &self,
        position: &Position,
        hole: u8,
        counters: u8,
        stored: u8,
        rule: usize,
        watcher: &mut W,
    ) {
        watcher.see(Event::Lift { hole, counters });
        if W::EVERY_DROP {
            let opening = if self.in_opening(position) { self.rules.opening } else { Opening::default() };
            walk(&self.rules, position.side, opening, hole, counters, |event| watcher.see(event));
        } else if stored > 0 {
            watcher.see(Event::Drop(STORES[position.side.index()]));
        }
        if rule != NO_RULE {
            watcher.see(Event::Rule(rule));
        }
    }

    /// Plays a turn, and returns the position after it with everything that happened.
    pub(super) fn watch(&self, position: &Position, first: u8) -> (Position, Vec<Event>) {
        let (mut next, mut events) = (*position, Vec::new());
        self.sow(crate::cpu::Portable, &mut next, first, &mut events);
        (next, events)
    }
}

/// Few games test three holes, and inlined this loop would be unrolled at a cost to all the others.
#[cold]
#[inline(never)]
fn fitting_all(probes: &[Probe], holes: Holes, last: u8) -> u16 {
    let fitting = |probe: &Probe| probe.fits[usize::from(holes.at(probe.sites[usize::from(last & 31)]))];
    probes.iter().fold(u16::MAX, |all, probe| all & fitting(probe))
}
