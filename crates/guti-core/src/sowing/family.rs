//! The compact engine behind the traits that the rest of the crate uses. Its words come from the wide one.

use super::engine::Sowing;
use super::engine::legal::{Choices, draw};
use super::position::{Move, Position};
use crate::base::{Board, Error, Event, Key, Outcome, Random, Reason, Remark, Setup, Side, members};
use crate::engine::family::Family;
use crate::engine::playout::roll_out;
use crate::engine::tally::{Flown, RandomGames};
use crate::engine::tier::{Tier, Variant, on_cpu};
use crate::engine::{Engine, Inputs, Sealed};
use crate::mechanism::Repeated;
use crate::simd::Portable;

impl Sealed for Sowing {}

impl Engine for Sowing {
    type Position = Position;
    type Move = Move;

    #[inline]
    fn to_move(&self, position: &Position) -> Side {
        position.side
    }

    #[inline]
    fn moves(&self, position: &Position, moves: &mut Vec<Move>) -> Option<Outcome> {
        match self.choices_on_cpu(position) {
            Choices::Moves(set) if set >> 32 == 0 => moves.extend(members(set).map(Move)),
            Choices::Moves(set) => moves.extend(Move::each(set)),
            Choices::Pass => moves.push(Move::PASS),
            Choices::Over(outcome) => return Some(outcome),
        }
        None
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        match self.choices_on_cpu(position) {
            Choices::Over(outcome) => Some(outcome),
            Choices::Moves(_) | Choices::Pass => None,
        }
    }

    fn play(&self, position: &Position, chosen: Move) -> Position {
        // The copy is made inside: made here in 16-byte stores, its 32-byte load would be a store-forwarding stall.
        on_cpu!(self.variant, |cpu| {
            let mut next = *position;
            match chosen {
                Move::PASS => self.pass(cpu, &mut next),
                _ => self.sow(cpu, &mut next, chosen, &mut ()),
            }
            next
        })
    }

    fn move_name(&self, chosen: Move) -> String {
        self.wide.move_name(self.widen_move(chosen))
    }

    fn position_name(&self, position: &Position) -> String {
        self.wide.position_name(&self.widen(position))
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> Key {
        self.key_on(Portable, position)
    }

    fn position(&self, key: &Key) -> Position {
        self.unpack(key)
    }

    #[inline]
    fn stage(&self, position: &Position) -> u32 {
        (self.rules.start.total - position.captured[0] - position.captured[1]).into()
    }

    #[inline(always)]
    fn in_opening(&self, position: &Position) -> bool {
        self.is_opening(position)
    }

    #[inline]
    fn repetition_limit(&self) -> Option<u32> {
        self.rules.repetition.limit()
    }

    #[inline(always)]
    fn is_exempt(&self, position: Position) -> bool {
        self.rules.repetition.both_sides && self.wide.is_exempt(self.widen(&position))
    }

    fn repetition_outcome(&self, position: &Position) -> Outcome {
        match self.rules.repetition.then {
            Repeated::End => self.by_count(*position, Reason::Repetition),
            _ => Outcome::draw(Reason::Repetition),
        }
    }

    fn evaluate(&self, position: &Position) -> i32 {
        on_cpu!(self.variant, |cpu| self.guess(cpu, position))
    }

    fn cost(&self) -> u64 {
        self.wide.cost()
    }

    fn inputs(&self) -> &Inputs {
        &self.wide.inputs.all
    }

    #[inline(always)]
    fn encode(&self, position: &Position, visit: impl FnMut(usize)) -> i32 {
        self.show(position, visit)
    }

    fn roll_out(&self, position: &Position, random: &mut Random, move_limit: u32) -> (Option<Outcome>, u32) {
        roll_out(self, *position, random, move_limit)
    }
}

impl Family for Sowing {
    fn variant(&self) -> Variant {
        self.variant
    }

    fn start(&self) -> Position {
        self.narrow(&self.wide.start())
    }

    #[inline(always)]
    fn key_on<C: Tier>(&self, cpu: C, position: &Position) -> Key {
        self.pack(cpu, position)
    }

    #[inline(always)]
    fn step_at_random(
        &self,
        cpu: impl Tier,
        position: &mut Position,
        random: &mut Random,
    ) -> Option<Outcome> {
        match self.choices(cpu, position) {
            Choices::Moves(moves) => self.sow(cpu, position, draw(cpu, moves, random), &mut ()),
            Choices::Pass => self.pass(cpu, position),
            Choices::Over(outcome) => return Some(outcome),
        }
        None
    }

    fn fly(&self, games: RandomGames<Position>) -> Option<Flown> {
        self.play_in_flight(games)
    }

    fn draw(&self, position: &Position, random: &mut Random) -> Move {
        match self.choices_on_cpu(position) {
            Choices::Moves(moves) => draw(Portable, moves, random),
            Choices::Pass | Choices::Over(_) => Move::PASS,
        }
    }

    fn setup(&self, position: &Position) -> Setup {
        self.wide.setup(&self.widen(position))
    }

    fn write_setup(&self, setup: &Setup) -> String {
        self.wide.write_setup(setup)
    }

    fn read_position(&self, text: &str) -> Result<Position, Error> {
        self.wide.read_position(text).map(|position| self.narrow(&position))
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        let position = self.widen(position);
        self.wide.read_move(&position, text).map(|chosen| self.narrow_move(&position, chosen))
    }

    fn narrate(&self, position: &Position, chosen: Move) -> Vec<Remark> {
        self.wide.narrate(&self.widen(position), self.widen_move(chosen))
    }

    fn events(&self, position: &Position, chosen: Move) -> Vec<Event> {
        self.wide.events(&self.widen(position), self.widen_move(chosen))
    }

    fn explain_end(&self, position: &Position, outcome: Outcome) -> Vec<Remark> {
        self.wide.explain_end(&self.widen(position), outcome)
    }

    fn settle(&self, position: &Position, outcome: Outcome) -> Position {
        self.narrow(&self.wide.settle(&self.widen(position), outcome))
    }

    fn count_by_agreement(&self, position: &Position) -> Option<Outcome> {
        self.wide.count_by_agreement(&self.widen(position))
    }

    fn outcome_at_start(&self, position: &Position) -> Option<Outcome> {
        self.wide.outcome_at_start(&self.widen(position))
    }

    fn board(&self, position: &Position) -> Board {
        self.wide.board(&self.widen(position))
    }
}
