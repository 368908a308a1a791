//! What the side to move may do, and when the game is over.

use std::cmp::Ordering;

use super::format::{Emptied, Left, Slam, Stuck, Tested, Winner};
use super::sow::Event;
use super::tables::Seat;
use super::{Position, Sowing};
use crate::cpu::{Cpu, Holes, Portable, members};
use crate::engine::Engine;
use crate::family::Watcher;
use crate::{Outcome, Reason, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choices {
    /// The holes that a turn may start from; at least one.
    Holes(u32),
    Pass,
    Over(Outcome),
}

impl Sowing {
    #[inline(always)]
    pub(super) fn choices(&self, cpu: impl Cpu, position: &Position) -> Choices {
        let (seat, side) = (self.seat(position), position.side);
        let occupied = cpu.occupied(&position.holes);
        if position.endless {
            return Choices::Over(Outcome::draw(Reason::EndlessRelay));
        }
        if position.captured[0].max(position.captured[1]) > self.tables.short_of_majority {
            let leader = Side::One.other_if(position.captured[1] > position.captured[0]);
            return Choices::Over(Outcome::win(leader, Reason::Majority));
        }
        if let Some((tested, then)) = self.rules.empty_side {
            let mine_empty = occupied & seat.own == 0;
            if mine_empty || (tested == Tested::AtOnce && occupied & seat.theirs == 0) {
                return Choices::Over(match then {
                    Emptied::Lose => Outcome::win(side.other_if(mine_empty), Reason::EmptySide),
                    Emptied::End => self.by_count(*position, Reason::EmptySide),
                });
            }
        }
        match (self.starts(cpu, position, occupied), self.rules.stuck) {
            (0, Stuck::Lose) => Choices::Over(Outcome::win(!side, Reason::Stuck)),
            (0, Stuck::End) => Choices::Over(self.by_count(*position, Reason::Stuck)),
            (0, Stuck::Pass) if self.passing_helps(cpu, *position, occupied) => Choices::Pass,
            (0, Stuck::Pass) => Choices::Over(self.by_count(*position, Reason::BothStuck)),
            (holes, _) => Choices::Holes(holes),
        }
    }

    /// The holes from which the side to move may start.
    #[inline(always)]
    pub(super) fn starts(&self, cpu: impl Cpu, position: &Position, occupied: u32) -> u32 {
        let seat = self.seat(position);
        let mut starts = occupied & seat.starts & !blocked(cpu, seat, &position.holes, occupied);
        starts &= self.feeding(cpu, position, occupied);
        if self.rules.grand_slam == Some(Slam::Forbidden) {
            for hole in members(starts) {
                starts ^= u32::from(self.is_grand_slam(cpu, position, hole)) << hole;
            }
        }
        starts
    }

    /// The holes that the rule of feeding allows.
    #[inline(always)]
    pub(super) fn feeding(&self, cpu: impl Cpu, position: &Position, occupied: u32) -> u32 {
        let seat = self.seat(position);
        let must_feed = self.rules.feeding == Some(true) && occupied & seat.theirs == 0;
        if must_feed { cpu.above(&position.holes, &seat.short_of_feeding) } else { u32::MAX }
    }

    /// Whether anybody will have a move if the stuck players keep passing.
    #[inline(always)]
    fn passing_helps(&self, cpu: impl Cpu, mut position: Position, occupied: u32) -> bool {
        // Once the opening has run out, two stuck players stay stuck.
        let mut stuck_for_good = u8::from(!self.in_opening(&position));
        while stuck_for_good < 2 {
            position.hand_over(true);
            if self.starts(cpu, &position, occupied) != 0 {
                return true;
            }
            stuck_for_good += u8::from(!self.in_opening(&position));
        }
        false
    }

    /// Whether a turn captures from the opponent and leaves them nothing.
    #[inline(always)]
    pub(super) fn is_grand_slam(&self, cpu: impl Cpu, position: &Position, hole: u8) -> bool {
        let (mut next, theirs) = (*position, self.seat(position).theirs);
        self.sow(cpu, &mut next, hole, &mut ());
        cpu.occupied(&next.holes) & theirs == 0 && self.captured_holes(*position, hole) & theirs != 0
    }

    #[cold]
    fn captured_holes(&self, mut position: Position, hole: u8) -> u32 {
        struct Captured(u32);

        impl Watcher<Event> for Captured {
            const WATCHING: bool = true;
            const EVERY_DROP: bool = false;

            fn see(&mut self, event: Event) {
                if let Event::Capture { holes, .. } = event {
                    self.0 |= holes;
                }
            }
        }

        let mut captured = Captured(0);
        self.sow(Portable, &mut position, hole, &mut captured);
        captured.0
    }

    /// The position after each player has taken the leftovers that are theirs.
    #[inline(always)]
    pub(super) fn swept(&self, mut position: Position) -> Position {
        if self.rules.leftovers == Left::ToOwner {
            for (captured, mask) in position.captured.iter_mut().zip(&self.tables.owned) {
                let (left, taken) = Portable.take(&position.holes, mask);
                (position.holes, *captured) = (left, captured.wrapping_add(taken));
            }
        }
        position
    }

    /// Whether counting gives a draw here, whatever the captures are.
    pub(super) fn is_void(&self, position: &Position) -> bool {
        self.rules.winner == Winner::Nobody
            || (self.rules.leftovers == Left::Draw && Portable.occupied(&position.holes) != 0)
    }

    #[inline(never)]
    pub(super) fn by_count(&self, position: Position, reason: Reason) -> Outcome {
        let [one, two] = self.swept(position).captured;
        match one.cmp(&two) {
            _ if self.is_void(&position) => Outcome::draw(reason),
            Ordering::Greater => Outcome::win(Side::One, reason),
            Ordering::Less => Outcome::win(Side::Two, reason),
            Ordering::Equal => Outcome::draw(reason),
        }
    }
}

/// The holes whose lap would end where a first lap may not.
#[inline(always)]
pub fn blocked(cpu: impl Cpu, seat: &Seat, holes: &Holes, occupied: u32) -> u32 {
    let Some(blockers) = &seat.blockers else { return 0 };
    let mut blocked =
        cpu.occupied(&cpu.ahead(holes, &blockers.steps)) & !cpu.above(holes, &blockers.along_row);
    for hole in members(cpu.above(holes, &blockers.short)) {
        blocked |=
            u32::from(blockers.by_lap[usize::from(holes.at(hole))][usize::from(hole & 31)] & occupied != 0)
                << hole;
    }
    blocked
}
