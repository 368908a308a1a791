//! Draws a chain of hops over stacks without listing the chains.
//!
//! A hunter can hop to and fro over a stack, so there can be many thousands. Most are the same hops in another order,
//! and what can follow a hop depends only on where the hunter is and which prey are left. So that is counted once.

use super::compiled::Hunt;
use super::moves::MOST_CHAINS;
use crate::base::{Random, members};
use crate::engine::tier::Tier;
use crate::hunt::position::{Move, Pieces, Route, Stacks};
use crate::hunt::rules::mechanisms::start::MOST_HUNTERS;
use crate::hunt::sides::HUNTERS;

const SLOTS: usize = 512;
/// The memo is begun once this many stops have been counted, since most counts take less time than clearing it.
const FEW: u32 = 24;

/// Part of the way along a chain.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stop {
    prey: u64,
    stacks: Stacks,
    /// Where the hunter began, and where it is.
    from: u8,
    at: u8,
    /// Where the next hop may not land; 64 for nowhere.
    barred: u8,
}

struct Counter<'a, C> {
    hunt: &'a Hunt,
    cpu: C,
    hunters: u64,
    /// Stops, with the chains that go on from each.
    known: &'a mut Option<[(Stop, u32); SLOTS]>,
    counted: u32,
}

#[inline(never)]
fn begin_memo(known: &mut Option<[(Stop, u32); SLOTS]>) {
    *known = Some([Default::default(); SLOTS]);
}

impl<C: Tier> Counter<'_, C> {
    #[inline(always)]
    fn landings(&self, stop: Stop) -> u64 {
        let barred = 1u64.checked_shl(stop.barred.into()).unwrap_or(0);
        let others = self.hunters & !(1 << (stop.from & 63));
        self.hunt.tables.landings(self.cpu, stop.at, stop.prey) & !(others | stop.prey | barred)
    }

    #[inline(always)]
    fn hop(&self, stop: Stop, to: u8) -> Stop {
        let rules = &self.hunt.rules;
        let mut pieces = Pieces { stacks: stop.stacks, ..Pieces::new(0, stop.prey, 0, HUNTERS) };
        let over = self.hunt.tables.over[usize::from(stop.at & 63)][usize::from(to & 63)];
        pieces.lift_prey(self.cpu, rules.stacks.points, over);
        let barred = if rules.hops.never_back { stop.at } else { 64 };
        Stop { prey: pieces.prey, stacks: pieces.stacks, at: to, barred, ..stop }
    }

    /// The chains that go on from a stop, or some number above [`MOST_CHAINS`].
    #[inline(always)]
    fn count(&mut self, stop: Stop) -> u32 {
        let landings = self.landings(stop);
        if landings == 0 {
            return 0;
        }
        let mixed = (stop.prey ^ u64::from(stop.stacks.bits()) << 26).wrapping_add(u64::from(stop.at) << 56);
        let slot = ((mixed ^ mixed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize % SLOTS;
        if let Some(known) = self.known
            && known[slot].0 == stop
        {
            return known[slot].1;
        }
        let chains = self.cpu.call(
            #[inline(always)]
            || self.count_anew(stop, landings),
        );
        self.counted += 1;
        match self.known {
            Some(known) => known[slot] = (stop, chains),
            None if self.counted == FEW => begin_memo(self.known),
            None => {}
        }
        chains
    }

    #[inline(always)]
    fn count_anew(&mut self, stop: Stop, landings: u64) -> u32 {
        let mut chains = 0;
        for to in members(landings) {
            chains += 1 + self.count(self.hop(stop, to));
            if chains > MOST_CHAINS {
                return MOST_CHAINS + 1;
            }
        }
        chains
    }

    /// The chain that has this place in the list of those from a stop.
    #[inline(always)]
    fn route(&mut self, mut stop: Stop, mut place: u32) -> Route {
        let mut route = Route(0);
        for hops_so_far in 0.. {
            for to in members(self.landings(stop)) {
                let next = self.hop(stop, to);
                let chains = 1 + self.count(next);
                if place < chains {
                    let hops = &self.hunt.rules.board.hops[usize::from(stop.at)];
                    route = route.then(hops_so_far, hops.iter().take_while(|hop| hop.to != to).count());
                    stop = next;
                    break;
                }
                place -= chains;
            }
            let Some(onward) = place.checked_sub(1) else { break };
            place = onward;
        }
        route
    }
}

impl Hunt {
    /// One of the hunters' moves, each as likely as the others, and how many there are. `None` if there are too many.
    #[inline(always)]
    pub fn draw_over_stacks(
        &self,
        cpu: impl Tier,
        position: &Pieces,
        random: &mut Random,
    ) -> Option<(Move, u32)> {
        let &Pieces { hunters, prey, stacks, .. } = position;
        let mut known = None;
        let mut counter = Counter { hunt: self, cpu, hunters, known: &mut known, counted: 0 };
        let start = |from: u8| Stop { prey, stacks, from, at: from, barred: 64 };
        let (mut each, mut chains, mut steps) = ([(0, 0); MOST_HUNTERS], 0, 0);
        for (own, from) in each.iter_mut().zip(members(hunters)) {
            let targets = if self.rules.hopping.compulsory { 0 } else { self.steps(cpu, position, from) };
            *own = (counter.count(start(from)), targets);
            (chains, steps) = (chains + own.0, steps + targets.count_ones());
        }
        if chains > MOST_CHAINS {
            return None;
        }
        // The moves are numbered as they are listed: every hunter's chains, and then the steps.
        let mut place = random.reservoir(chains + steps);
        for (&(own_chains, _), from) in each.iter().zip(members(hunters)) {
            let Some(later) = place.checked_sub(own_chains) else {
                return Some((Move::Hops { from, route: counter.route(start(from), place) }, chains + steps));
            };
            place = later;
        }
        for (&(_, targets), from) in each.iter().zip(members(hunters)) {
            let Some(later) = place.checked_sub(targets.count_ones()) else {
                return Some((Move::Step { from, to: cpu.nth(targets, place) }, chains + steps));
            };
            place = later;
        }
        unreachable!("the place is below the number of moves")
    }
}
