//! The sowing family: two rows of holes, laps and relays.
//!
//! `format` is the rule file's table and `rules` its validated form, from which `tables` are compiled.
//! `choices` and `sow` are the whole engine; the other modules are words and notation.

mod after_lap;
mod canonical;
mod choices;
mod count;
mod describe;
mod evaluate;
mod format;
mod layout;
mod narrate;
mod notation;
mod rules;
mod sow;
pub mod sower;
mod tables;

#[cfg(test)]
pub mod plain;

pub use format::Format;
pub use rules::Rules;

use crate::cpu::{Cpu, Holes, Instructions, members, on_cpu};
use crate::engine::{Engine, Key, sealed};
use crate::family::Family;
use crate::repetition::Repeated;
use crate::{Board, Error, Event, Outcome, Random, Reason, Remark, Side};
use choices::Choices;
use layout::STORES;
use tables::Tables;

pub const SIDE_IDS: [&str; 2] = ["1", "2"];

/// A turn that wants one more lap than this is endless.
const LAP_LIMIT: u32 = 10_000;

pub fn player(side: Side) -> String {
    format!("player {}", SIDE_IDS[side.index()])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    holes: Holes,
    /// Stores count as captures.
    captured: [u8; 2],
    side: Side,
    /// The last turn never ended.
    endless: bool,
    moves_played: u32,
}

/// The hole that a turn starts from, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(u8);

impl Move {
    const PASS: Move = Move(u8::MAX);
}

pub struct Sowing {
    rules: Rules,
    tables: Tables,
    instructions: Instructions,
}

impl Sowing {
    pub fn new(rules: &Rules, instructions: Instructions) -> Sowing {
        Sowing { rules: rules.clone(), tables: Tables::new(rules), instructions }
    }
}

impl Position {
    #[inline(always)]
    fn hand_over(&mut self, change_side: bool) {
        self.side = self.side.other_if(change_side);
        self.moves_played = self.moves_played.saturating_add(1);
    }
}

#[inline(always)]
fn draw(cpu: impl Cpu, holes: u32, random: &mut Random) -> u8 {
    cpu.nth(holes.into(), random.below(holes.count_ones()))
}

impl sealed::Sealed for Sowing {}

impl Engine for Sowing {
    type Position = Position;
    type Move = Move;

    #[inline]
    fn to_move(&self, position: &Position) -> Side {
        position.side
    }

    #[inline]
    fn moves(&self, position: &Position, moves: &mut Vec<Move>) -> Option<Outcome> {
        match on_cpu!(self.instructions, |cpu| self.choices(cpu, position)) {
            Choices::Holes(holes) => moves.extend(members(holes).map(Move)),
            Choices::Pass => moves.push(Move::PASS),
            Choices::Over(outcome) => return Some(outcome),
        }
        None
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        match on_cpu!(self.instructions, |cpu| self.choices(cpu, position)) {
            Choices::Over(outcome) => Some(outcome),
            Choices::Holes(_) | Choices::Pass => None,
        }
    }

    #[inline]
    fn play(&self, position: &Position, chosen: Move) -> Position {
        let mut next = *position;
        match chosen {
            Move::PASS => next.hand_over(true),
            Move(hole) => on_cpu!(self.instructions, |cpu| self.sow(cpu, &mut next, hole, &mut ())),
        }
        next
    }

    fn move_name(&self, chosen: Move) -> String {
        if chosen == Move::PASS { "pass".to_owned() } else { layout::name(chosen.0) }
    }

    fn position_name(&self, position: &Position) -> String {
        notation::write_position(self, position)
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> Key {
        let words = position.holes.0.as_chunks::<8>().0;
        let [a, b, c, d] = std::array::from_fn(|index| u64::from_le_bytes(words[index]));
        // The stores' bytes are always 0, so the rest fits there. Player 2's captures follow from the total.
        const { assert!(STORES[0] == 15 && STORES[1] == 31) };
        let turn = position.side as u64 | u64::from(position.endless) << 1;
        Key([a, b | u64::from(position.captured[0]) << 56, c, d | turn << 56])
    }

    fn position(&self, key: &Key) -> Position {
        let mut holes = Holes(crate::solving::key_bytes(key));
        let [one, turn] = STORES.map(|store| std::mem::take(&mut holes.0[usize::from(store)]));
        let two =
            holes.0.iter().fold(self.rules.total.wrapping_sub(one), |rest, &hole| rest.wrapping_sub(hole));
        Position {
            holes,
            captured: [one, two],
            side: Side::One.other_if(turn & 1 == 1),
            endless: turn & 2 != 0,
            moves_played: self.rules.opening.moves,
        }
    }

    #[inline]
    fn stage(&self, position: &Position) -> u32 {
        (self.rules.total - position.captured[0] - position.captured[1]).into()
    }

    #[inline(always)]
    fn in_opening(&self, position: &Position) -> bool {
        position.moves_played < self.rules.opening.moves
    }

    #[inline]
    fn repetition_limit(&self) -> Option<u32> {
        self.rules.repetition.limit()
    }

    fn repetition_outcome(&self, position: &Position) -> Outcome {
        match self.rules.repetition.then {
            Repeated::End => self.by_count(*position, Reason::Repetition),
            _ => Outcome::draw(Reason::Repetition),
        }
    }

    #[inline]
    fn evaluate(&self, position: &Position) -> i32 {
        on_cpu!(self.instructions, |cpu| self.guess(cpu, position))
    }

    fn roll_out(&self, position: &Position, random: &mut Random, move_limit: u32) -> (Option<Outcome>, u32) {
        crate::playout::roll_out(self, *position, random, move_limit)
    }
}

impl Family for Sowing {
    fn instructions(&self) -> Instructions {
        self.instructions
    }

    fn start(&self) -> Position {
        Position {
            holes: self.rules.start,
            captured: [0; 2],
            side: Side::One,
            endless: false,
            moves_played: 0,
        }
    }

    #[inline(always)]
    fn step_at_random(&self, cpu: impl Cpu, position: &mut Position, random: &mut Random) -> Option<Outcome> {
        match self.choices(cpu, position) {
            Choices::Holes(holes) => self.sow(cpu, position, draw(cpu, holes, random), &mut ()),
            Choices::Pass => position.hand_over(true),
            Choices::Over(outcome) => return Some(outcome),
        }
        None
    }

    fn draw(&self, position: &Position, random: &mut Random) -> Move {
        on_cpu!(self.instructions, |cpu| match self.choices(cpu, position) {
            Choices::Holes(holes) => Move(draw(cpu, holes, random)),
            Choices::Pass | Choices::Over(_) => Move::PASS,
        })
    }

    fn read_position(&self, text: &str) -> Result<Position, Error> {
        notation::read_position(self, text)
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        notation::read_move(self, position, text)
    }

    fn narrate(&self, position: &Position, chosen: Move) -> Vec<Remark> {
        narrate::turn(self, position, chosen)
    }

    fn events(&self, position: &Position, chosen: Move) -> Vec<Event> {
        if chosen == Move::PASS { Vec::new() } else { narrate::steps(self.watch(position, chosen.0).1) }
    }

    fn explain_end(&self, position: &Position, outcome: Outcome) -> Vec<Remark> {
        narrate::end(self, position, outcome)
    }

    fn settle(&self, position: &Position, outcome: Outcome) -> Position {
        if self.rules.is_counted(outcome.reason) { self.swept(*position) } else { *position }
    }

    fn board(&self, position: &Position) -> Board {
        notation::board(self, position)
    }
}
