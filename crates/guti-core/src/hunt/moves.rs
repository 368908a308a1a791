//! Finds moves and makes them.

use std::ops::ControlFlow;

use super::format::Blocked;
use super::lines::Hop;
use super::rules::MOST_HUNTERS;
use super::{HUNTERS, Hunt, Move, PREY, Position, Route};
use crate::cpu::{Cpu, Portable, members};
use crate::family::Watcher;
use crate::{Outcome, Random, Reason};

/// Chains multiply so fast on a large, open board that some limit must stop the listing.
pub const MOST_CHAINS: u32 = 1_000_000;

impl Hunt {
    #[inline(always)]
    pub(super) fn empty(&self, position: &Position) -> u64 {
        self.tables.all & !(position.hunters | position.prey)
    }

    #[inline(always)]
    pub(super) fn prey_left(&self, position: &Position) -> u32 {
        position.prey.count_ones() + u32::from(position.in_hand)
    }

    #[inline(always)]
    pub(super) fn can_hop(&self, cpu: impl Cpu, position: &Position) -> bool {
        let mut landings = 0;
        for from in members(position.hunters) {
            landings |= self.tables.landings(cpu, from, position.prey);
        }
        landings & self.empty(position) != 0
    }

    #[inline(always)]
    fn must_hop(&self, cpu: impl Cpu, position: &Position) -> bool {
        self.rules.compulsory && self.can_hop(cpu, position)
    }

    /// Where the hunter on `from` may end a step or a single hop.
    #[inline(always)]
    pub(super) fn targets(&self, cpu: impl Cpu, position: &Position, from: u8, must_hop: bool) -> u64 {
        let barred = if must_hop { self.tables.neighbours[usize::from(from & 63)] } else { 0 };
        self.tables.reach(cpu, from, position.prey) & self.empty(position) & !barred
    }

    /// Appends the legal moves, hops first, or says how the game has ended.
    #[inline(always)]
    pub(super) fn list(&self, cpu: impl Cpu, position: &Position, moves: &mut Vec<Move>) -> Option<Outcome> {
        if self.prey_left(position) <= self.tables.beaten_at {
            return Some(Outcome::win(HUNTERS, Reason::Captures));
        }
        let (first, empty) = (moves.len(), self.empty(position));
        let mut steppers = if position.side == HUNTERS { position.hunters } else { position.prey };
        if position.side == PREY && position.in_hand > 0 {
            moves.extend(members(empty).map(Move::Place));
            steppers = 0;
        } else if position.side == HUNTERS && self.can_hop(cpu, position) {
            if self.each_hop(*position, &mut |hop| moves.push(hop)).is_break() {
                moves.truncate(first);
                return Some(Outcome::draw(Reason::TooManyChains));
            }
            steppers = if self.rules.compulsory { 0 } else { steppers };
        }
        for from in members(steppers) {
            for to in members(self.tables.neighbours[usize::from(from & 63)] & empty) {
                moves.push(Move::Step { from, to });
            }
        }
        if moves.len() > first {
            return None;
        }
        let outcome = self.when_stuck(*position);
        moves.extend(outcome.is_none().then_some(Move::Pass));
        outcome
    }

    /// Visits every hop and chain of hops. Breaks if there are too many.
    fn each_hop(&self, position: Position, visit: &mut impl FnMut(Move)) -> ControlFlow<()> {
        let mut allowance = MOST_CHAINS;
        members(position.hunters).try_for_each(|from| {
            let open = self.tables.all & !position.hunters | 1 << from;
            Chains { hunt: self, from, open, allowance: &mut allowance, visit }.extend(
                from,
                position.prey,
                Route(0),
                0,
            )
        })
    }

    #[inline(always)]
    fn has_move(&self, cpu: impl Cpu, position: &Position) -> bool {
        let empty = self.empty(position);
        match position.side {
            HUNTERS => members(position.hunters).any(|from| self.targets(cpu, position, from, false) != 0),
            PREY if position.in_hand > 0 => empty != 0,
            PREY => self.tables.strides.iter().any(|stride| stride.steps(position.prey, empty) != 0),
        }
    }

    #[inline(always)]
    pub(super) fn ending(&self, cpu: impl Cpu, position: &Position) -> Option<Outcome> {
        if self.prey_left(position) <= self.tables.beaten_at {
            return Some(Outcome::win(HUNTERS, Reason::Captures));
        }
        if self.has_move(cpu, position) { None } else { self.when_stuck(*position) }
    }

    /// How the game ends when the side to move has no move; `None` if it passes.
    #[cold]
    fn when_stuck(&self, position: Position) -> Option<Outcome> {
        if self.rules.stuck[position.side.index()] == Blocked::Lose {
            return Some(Outcome::win(!position.side, Reason::Stuck));
        }
        let other = Position { side: !position.side, ..position };
        let other_passes =
            self.rules.stuck[other.side.index()] == Blocked::Pass && !self.has_move(Portable, &other);
        other_passes.then_some(Outcome::draw(Reason::BothStuck))
    }

    #[inline(always)]
    pub(super) fn make(&self, position: &mut Position, chosen: Move, watcher: &mut impl Watcher<Hop>) {
        match chosen {
            Move::Pass => position.side = !position.side,
            Move::Place(point) => self.place(position, point),
            Move::Step { from, to } if position.side == PREY => step_prey(position, 1 << from | 1 << to),
            Move::Step { from, to } => self.move_hunter(position, from, to),
            Move::Hops { from, route } => {
                let mut at = from;
                for hop in self.hops_along(from, route) {
                    self.move_hunter(position, at, hop.to);
                    watcher.see(hop);
                    at = hop.to;
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn hops_along(&self, from: u8, route: Route) -> impl Iterator<Item = Hop> {
        route.indices().scan(from, |at, index| {
            let hop = *self.rules.board.hops.get(usize::from(*at))?.get(index)?;
            *at = hop.to;
            Some(hop)
        })
    }

    #[inline(always)]
    fn place(&self, position: &mut Position, point: u8) {
        position.prey |= 1 << (point & 63);
        position.in_hand = position.in_hand.wrapping_sub(1);
        position.side = PREY.other_if(position.in_hand <= self.tables.in_hand_after_first_turn);
    }

    /// A step or one hop.
    #[inline(always)]
    fn move_hunter(&self, position: &mut Position, from: u8, to: u8) {
        position.hunters ^= 1 << (from & 63) | 1 << (to & 63);
        position.prey &= !self.tables.over[usize::from(from & 63)][usize::from(to & 63)];
        position.side = PREY;
    }

    /// Counts the moves by whole sets, and makes one without listing any. `see` is shown the move, unless it
    /// is a pass, and how many there were. It may be shown a single hop as a step.
    #[inline(always)]
    pub(super) fn make_at_random(
        &self,
        cpu: impl Cpu,
        position: &mut Position,
        random: &mut Random,
        mut see: impl FnMut(Move, u32),
    ) -> Option<Outcome> {
        if self.prey_left(position) <= self.tables.beaten_at {
            return Some(Outcome::win(HUNTERS, Reason::Captures));
        }
        let empty = self.empty(position);
        if position.side == HUNTERS {
            if self.rules.chain && self.can_hop(cpu, position) {
                let Some((next, chosen, among)) = self.chain_at_random(*position, random) else {
                    return Some(Outcome::draw(Reason::TooManyChains));
                };
                see(chosen, among);
                *position = next;
                return None;
            }
            let (must_hop, mut draw) = (self.must_hop(cpu, position), Draw::<MOST_HUNTERS>::new());
            for from in members(position.hunters) {
                draw.add(self.targets(cpu, position, from, must_hop));
            }
            if let Some((hunter, to)) = draw.pick(cpu, random) {
                let from = cpu.nth(position.hunters, hunter as u32);
                see(Move::Step { from, to }, draw.total);
                self.move_hunter(position, from, to);
                return None;
            }
        } else if position.in_hand == 0 {
            let mut draw = Draw::<64>::new();
            for stride in &self.tables.strides {
                draw.add(stride.steps(position.prey, empty));
            }
            if let Some((stride, lower)) = draw.pick(cpu, random) {
                let ends = self.tables.strides[stride].ends(lower);
                let [from, to] = [ends & position.prey, ends & empty].map(|end| end.trailing_zeros() as u8);
                see(Move::Step { from, to }, draw.total);
                step_prey(position, ends);
                return None;
            }
        } else if empty != 0 {
            let point = cpu.nth(empty, random.below(empty.count_ones()));
            see(Move::Place(point), empty.count_ones());
            self.place(position, point);
            return None;
        }
        let outcome = self.when_stuck(*position);
        position.side = position.side.other_if(outcome.is_none());
        outcome
    }

    /// Chains do not come in sets, so each move in turn replaces the choice with the right chance.
    #[inline(never)]
    fn chain_at_random(&self, mut position: Position, random: &mut Random) -> Option<(Position, Move, u32)> {
        let (mut chosen, mut seen) = (Move::Pass, 0);
        let mut consider = |candidate: Move| {
            seen += 1;
            if random.below(seen) == 0 {
                chosen = candidate;
            }
        };
        if self.each_hop(position, &mut consider).is_break() {
            return None;
        }
        for from in members(if self.rules.compulsory { 0 } else { position.hunters }) {
            let steps = self.tables.neighbours[usize::from(from)] & self.empty(&position);
            members(steps).for_each(|to| consider(Move::Step { from, to }));
        }
        self.make(&mut position, chosen, &mut ());
        Some((position, chosen, seen))
    }
}

#[inline(always)]
fn step_prey(position: &mut Position, ends: u64) {
    position.prey ^= ends;
    position.side = HUNTERS;
}

/// The search for the hops of one hunter.
struct Chains<'a, V> {
    hunt: &'a Hunt,
    from: u8,
    /// The points that no other hunter holds.
    open: u64,
    allowance: &'a mut u32,
    visit: &'a mut V,
}

impl<V: FnMut(Move)> Chains<'_, V> {
    fn extend(&mut self, at: u8, prey: u64, route: Route, hops_so_far: u32) -> ControlFlow<()> {
        for (index, hop) in self.hunt.rules.board.hops[usize::from(at)].iter().enumerate() {
            if prey >> hop.over & (self.open & !prey) >> hop.to & 1 == 0 {
                continue;
            }
            let Some(allowance) = self.allowance.checked_sub(1) else { return ControlFlow::Break(()) };
            *self.allowance = allowance;
            let route = route.then(hops_so_far, index);
            (self.visit)(Move::Hops { from: self.from, route });
            if self.hunt.rules.chain {
                self.extend(hop.to, prey ^ 1 << hop.over, route, hops_so_far + 1)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Picks one member, uniformly, from up to `N` sets.
struct Draw<const N: usize> {
    sets: [u64; N],
    /// How many members the sets before each one have.
    before: [u32; N],
    added: usize,
    total: u32,
}

impl<const N: usize> Draw<N> {
    #[inline(always)]
    fn new() -> Self {
        Draw { sets: [0; N], before: [0; N], added: 0, total: 0 }
    }

    #[inline(always)]
    fn add(&mut self, set: u64) {
        (self.sets[self.added % N], self.before[self.added % N]) = (set, self.total);
        self.added += 1;
        self.total += set.count_ones();
    }

    /// The index of the set, and the member.
    #[inline(always)]
    fn pick(&self, cpu: impl Cpu, random: &mut Random) -> Option<(usize, u8)> {
        if self.total == 0 {
            return None;
        }
        let number = random.below(self.total);
        let index = (1..self.added).filter(|&index| self.before[index % N] <= number).count() % N;
        Some((index, cpu.nth(self.sets[index], number - self.before[index])))
    }
}
