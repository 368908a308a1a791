//! Plays one turn, silently or reporting each lap and capture.

use super::compiled::Sowing;
use super::tables::{Action, NO_RULE, Probe, SideTables, Tables};
use crate::base::members;
use crate::engine::tier::Tier;
use crate::engine::watcher::Watcher;
use crate::simd::Holes;
use crate::sowing::events::TurnEvent;
use crate::sowing::position::{Move, Position};
use crate::sowing::rules::mechanisms::empty_side::{EmptySide, Tested};
use crate::sowing::rules::mechanisms::endless_relay::LAP_LIMIT;
use crate::sowing::rules::mechanisms::grand_slam::Slam;
use crate::sowing::rules::mechanisms::leftovers::Left;

/// A lap that has been sown, with the rule that follows it.
pub struct Landing<'a> {
    pub tables: &'a Tables,
    pub own_tables: &'a SideTables,
    pub action: &'a Action,
    pub rule: usize,
    pub from: u8,
    pub last: u8,
}

impl Sowing {
    #[inline(always)]
    pub fn sow<C: Tier, W: Watcher<TurnEvent>>(
        &self,
        cpu: C,
        position: &mut Position,
        chosen: Move,
        watcher: &mut W,
    ) {
        let tables = self.tables_for(cpu, chosen);
        let own_tables = self.side_tables_in(tables, position);
        let passing = self.rules.passing.as_ref().filter(|_| !C::BASIC && own_tables.captures);
        let (mut holes, mut from) = (position.holes, chosen.hole());
        let (mut counters, mut gained, mut laps_left) = (position.holes.at(from), 0u8, LAP_LIMIT);
        let again = loop {
            let (row, column) = (usize::from(counters), usize::from(from & 31));
            let (lap, mut passed) = (&own_tables.laps[row][column], 0);
            watcher.see(TurnEvent::Lift { hole: from, counters });
            let probed = if let Some(passing) = passing {
                position.holes = holes;
                passed = self.sow_passing(tables, passing, position, from, watcher);
                holes = position.holes;
                lap.probed.map(|site| holes.at(site))
            } else {
                // Reading these before the vector addition avoids a store-forwarding stall after it.
                let probed = [0, 1].map(|index| holes.at(lap.probed[index]).wrapping_add(lap.changes[index]));
                holes = cpu.add(&holes, &own_tables.change[row][column]);
                probed
            };
            gained = gained.wrapping_add(lap.stored);
            if lap.stored > 0 {
                watcher.see(TurnEvent::Store { counters: lap.stored, side: position.side });
            }

            let [first, second] = &tables.probes;
            let mut fitting =
                lap.rules & first.fits[usize::from(probed[0])] & second.fits[usize::from(probed[1])];
            if !tables.more_probes.is_empty() {
                fitting &= fitting_all(&tables.more_probes, holes, lap.last);
            }
            let rule = match !C::BASIC && tables.looks_at_claims {
                true => self.first_admitted(tables, position, lap.last, fitting),
                false => u32::from(fitting).trailing_zeros() as usize,
            } & NO_RULE;
            let (last, rule) = match !C::BASIC && tables.pass_overs >> rule & 1 == 1 {
                true => self.pass_over(tables, &Position { holes, ..*position }, lap.last, rule, watcher),
                false => (lap.last, rule),
            };
            if rule != NO_RULE {
                watcher.see(TurnEvent::Rule(rule));
            }

            // A plain relay is a branch of its own: once it is predicted, the next lap starts before the rule is known.
            if C::BASIC && fitting & fitting.wrapping_neg() & tables.relays != 0 {
                (from, counters) = (lap.probed[0], probed[0]);
            } else {
                let action = &own_tables.actions[rule & NO_RULE][usize::from(last & 31)];
                let landing = Landing { tables, own_tables, action, rule, from, last };
                let (left, taken) = self.capture(cpu, position, holes, &landing, watcher);
                (holes, gained) = (left, gained.wrapping_add(taken));
                let mut liftable = u32::MAX;
                if !C::BASIC {
                    position.holes = holes;
                    liftable = self.finish_lap(cpu, position, &landing, passed, watcher);
                    holes = position.holes;
                }
                if action.lift == 0 || action.lift & liftable & cpu.occupied(&holes) == 0 {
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
        position.gain(gained);
        if C::BASIC || !(again && self.opening(position).whole_turns) {
            position.hand_over(!again);
        }
        if !C::BASIC {
            position.sowed_last = again && self.rules.leftovers.then == Left::ToLastMover;
        }
    }

    /// Passes over holes for as long as the rules say so. Returns the last of them, and the rule that follows it.
    #[inline(never)]
    fn pass_over(
        &self,
        tables: &Tables,
        position: &Position,
        mut last: u8,
        mut rule: usize,
        watcher: &mut impl Watcher<TurnEvent>,
    ) -> (u8, usize) {
        let (placed, first) = (&self.side_tables_in(tables, position).placed, last);
        while tables.pass_overs >> rule & 1 == 1 {
            last = tables.layout.next(last);
            if position.holes.at(last) == 0 || last == first {
                return (last, NO_RULE);
            }
            watcher.see(TurnEvent::PassOver { hole: last, rule });
            let fitting = placed[usize::from(last)]
                & fitting_all(&tables.probes, position.holes, last)
                & fitting_all(&tables.more_probes, position.holes, last);
            rule = match tables.looks_at_claims {
                true => self.first_admitted(tables, position, last, fitting),
                false => fitting.trailing_zeros() as usize,
            };
        }
        (last, rule)
    }

    #[inline(always)]
    pub fn pass<C: Tier>(&self, _: C, position: &mut Position) {
        position.hand_over(true);
        if !C::BASIC {
            position.sowed_last ^= self.rules.leftovers.then == Left::ToLastMover;
        }
    }

    /// Returns the board after the action's captures, and how many counters the mover got. The opponent's share
    /// goes straight into `position`.
    #[inline(always)]
    pub fn capture<C: Tier, W: Watcher<TurnEvent>>(
        &self,
        cpu: C,
        position: &mut Position,
        holes: Holes,
        &Landing { tables, own_tables, action, rule, from, last }: &Landing,
        watcher: &mut W,
    ) -> (Holes, u8) {
        let claimed = position.claimed(cpu);
        let (mut left, mut taken) = match action.taken & claimed {
            0 => cpu.take(&holes, &action.take),
            _ => cpu.take(&holes, &Holes::mask(action.taken & !claimed)),
        };
        if action.chain != 0 {
            let origin = u32::from(!C::BASIC && action.stop_at_origin) << (from & 31);
            let (mut open, mut hole) = (action.chain & !(1 << (last & 31) | claimed | origin), last);
            loop {
                hole = tables.previous[usize::from(hole & 31)] & 31;
                if open >> hole & 1 == 0 || tables.chains[usize::from(holes.at(hole))] >> rule & 1 == 0 {
                    break;
                }
                open ^= 1 << hole;
                let (rest, more) = cpu.take(&left, &tables.single[usize::from(hole)]);
                (left, taken) = (rest, taken.wrapping_add(more));
            }
        }
        if self.rules.grand_slam == Some(Slam::CapturesNothing)
            && cpu.occupied(&left) & own_tables.theirs & !claimed == 0
            && cpu.occupied(&holes) & own_tables.theirs & !claimed != 0
        {
            watcher.see(TurnEvent::Spare);
            return (holes, 0);
        }
        let to_owner = !C::BASIC && action.to_owner;
        if (W::WATCHING || to_owner) && taken > 0 {
            let (emptied, side) = (cpu.occupied(&holes) & !cpu.occupied(&left), position.side);
            let theirs = if to_owner { emptied & own_tables.theirs } else { 0 };
            let given = members(theirs).map(|hole| holes.at(hole)).sum();
            taken -= given;
            if taken > 0 {
                watcher.see(TurnEvent::Capture { holes: (emptied & !theirs).into(), counters: taken, side });
            }
            if given > 0 {
                position.captured[(!side).index()] += given;
                watcher.see(TurnEvent::Capture { holes: theirs.into(), counters: given, side: !side });
            }
        }
        (left, taken)
    }

    /// What follows the captures in a game that is not basic. Returns the holes that a relay may still lift.
    #[inline(always)]
    fn finish_lap(
        &self,
        cpu: impl Tier,
        position: &mut Position,
        &Landing { own_tables, action, .. }: &Landing,
        passed: u32,
        watcher: &mut impl Watcher<TurnEvent>,
    ) -> u32 {
        if action.claim != 0 {
            self.claim(position, action, watcher);
        }
        if let Some(passing) = &self.rules.passing {
            self.take_passed(passing, position, passed, watcher);
        }
        if self.rules.claims.is_some_and(|claims| claims.drain) {
            self.drain(position, watcher);
        }
        let live = cpu.occupied(&position.holes) & !position.claims.all();
        let is_cut_short = matches!(self.rules.empty_side, Some(EmptySide { tested: Tested::EachLap, .. }))
            && (live & own_tables.own == 0 || live & own_tables.theirs == 0);
        if is_cut_short { 0 } else { live }
    }
}

/// Few games test three holes, and inlined this loop would be unrolled at a cost to all the others.
#[cold]
#[inline(never)]
fn fitting_all(probes: &[Probe], holes: Holes, last: u8) -> u16 {
    let fitting = |probe: &Probe| probe.fits[usize::from(holes.at(probe.sites[usize::from(last & 31)]))];
    probes.iter().fold(u16::MAX, |all, probe| all & fitting(probe))
}
