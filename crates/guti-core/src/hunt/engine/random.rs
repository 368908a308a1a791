//! Plays a uniformly random move without listing the moves.

use super::compiled::Hunt;
use crate::base::{Outcome, Random, Reason, members};
use crate::engine::tier::{Tier, out_of_line};
use crate::hunt::position::{Move, Pieces as Position};
use crate::hunt::rules::mechanisms::start::MOST_HUNTERS;
use crate::hunt::sides::HUNTERS;

/// Fills a [`Draw`] with this many sets, and picks. The usual number needs less clearing, and no loop.
macro_rules! pick {
    ($cpu:expr, $random:expr, $sets:expr, $usual:expr, $most:expr, |$draw:ident| $fill:block) => {
        if $sets <= $usual {
            let mut $draw = Draw::<$usual>::new();
            $fill
            $draw.pick($cpu, $random)
        } else {
            let mut $draw = Draw::<$most>::new();
            $fill
            $draw.pick($cpu, $random)
        }
    };
}

impl Hunt {
    /// Counts the moves by whole sets, and makes one. `see` is shown the move and how many there were. It may
    /// not be shown a pass, and, unless the turn is rare, it may be shown a single hop as a step.
    #[inline(always)]
    pub fn make_at_random<C: Tier>(
        &self,
        cpu: C,
        position: &mut Position,
        random: &mut Random,
        mut see: impl FnMut(Move, u32),
    ) -> Option<Outcome> {
        if let Some(outcome) = self.decided(cpu, position) {
            return Some(outcome);
        }
        if self.is_rare(cpu, position) {
            let (chosen, among) = match self.draw_rare(*position, random) {
                Ok(drawn) => drawn,
                Err(outcome) => return Some(outcome),
            };
            see(chosen, among);
            *position = self.make_rare(*position, chosen, &mut ());
            return None;
        }
        if position.side == HUNTERS && !position.is_placing(cpu) {
            if self.rules.hops.chain && self.can_hop(cpu, position) {
                let Some((next, chosen, among)) = self.chain_at_random(cpu, *position, random) else {
                    return Some(Outcome::draw(Reason::TooManyChains));
                };
                see(chosen, among);
                *position = next;
                return None;
            }
            let must_hop = self.rules.hopping.compulsory && self.can_hop(cpu, position);
            let drawn = pick!(cpu, random, position.hunters.count_ones(), 4, MOST_HUNTERS, |draw| {
                for from in members(position.hunters) {
                    draw.add(self.targets(cpu, position, from, must_hop));
                }
            });
            if let Some((hunter, to, among)) = drawn {
                let from = cpu.nth(position.hunters, hunter as u32);
                see(Move::Step { from, to }, among);
                self.begin_move(cpu, position);
                self.move_hunter(cpu, position, from, to, &mut ());
                return None;
            }
        } else if position.is_placing(cpu) {
            let places = self.places(cpu, position);
            if places != 0 {
                let point = cpu.nth(places, random.below(places.count_ones()));
                see(Move::Place(point), places.count_ones());
                self.begin_move(cpu, position);
                self.place(cpu, position, point);
                return None;
            }
        } else if C::BASIC || self.tables.prey_step_freely {
            let (empty, strides) = (self.empty(position), &self.tables.strides);
            let drawn = pick!(cpu, random, strides.len(), 4, 64, |draw| {
                for stride in strides {
                    draw.add(stride.steps(position.prey, empty));
                }
            });
            if let Some((stride, lower, among)) = drawn {
                let ends = self.tables.strides[stride].ends(lower);
                let [from, to] = [ends & position.prey, ends & empty].map(|end| end.trailing_zeros() as u8);
                see(Move::Step { from, to }, among);
                self.begin_move(cpu, position);
                (position.prey, position.side) = (position.prey ^ ends, HUNTERS);
                return None;
            }
        } else {
            let drawn = pick!(cpu, random, position.prey.count_ones(), 16, 64, |draw| {
                for from in members(position.prey) {
                    draw.add(self.steps(cpu, position, from));
                }
            });
            if let Some((prey, to, among)) = drawn {
                let chosen = Move::Step { from: cpu.nth(position.prey, prey as u32), to };
                see(chosen, among);
                self.make(cpu, position, chosen, &mut ());
                return None;
            }
        }
        let outcome = self.when_stuck(*position);
        if outcome.is_none() {
            self.make(cpu, position, Move::Pass, &mut ());
        }
        outcome
    }

    /// Chains do not come in sets. Unless they are counted, each move in turn replaces the choice with the right chance.
    #[inline(always)]
    fn chain_at_random<C: Tier>(
        &self,
        cpu: C,
        mut position: Position,
        random: &mut Random,
    ) -> Option<(Position, Move, u32)> {
        out_of_line!(cpu, {
            if !C::BASIC && self.rules.stacks.points != 0 {
                let (chosen, among) = self.draw_over_stacks(cpu, &position, random)?;
                self.make(cpu, &mut position, chosen, &mut ());
                return Some((position, chosen, among));
            }
            let (mut chosen, mut seen) = (Move::Pass, 0);
            let mut consider = |candidate: Move| {
                seen += 1;
                if random.below(seen) == 0 {
                    chosen = candidate;
                }
            };
            if self.each_hop(cpu, position, &mut consider).is_break() {
                return None;
            }
            for from in members(if self.rules.hopping.compulsory { 0 } else { position.hunters }) {
                members(self.steps(cpu, &position, from)).for_each(|to| consider(Move::Step { from, to }));
            }
            self.make(cpu, &mut position, chosen, &mut ());
            Some((position, chosen, seen))
        })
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
        Draw { sets: [0; N], before: [u32::MAX; N], added: 0, total: 0 }
    }

    #[inline(always)]
    fn add(&mut self, set: u64) {
        (self.sets[self.added % N], self.before[self.added % N]) = (set, self.total);
        self.added += 1;
        self.total += set.count_ones();
    }

    /// The index of the set, the member, and how many there were.
    #[inline(always)]
    fn pick(&self, cpu: impl Tier, random: &mut Random) -> Option<(usize, u8, u32)> {
        if self.total == 0 {
            return None;
        }
        let number = random.below(self.total);
        let index = (1..if N <= 16 { N } else { self.added })
            .filter(|&index| self.before[index % N] <= number)
            .count()
            % N;
        Some((index, cpu.nth(self.sets[index], number - self.before[index]), self.total))
    }
}
