//! The wide engine behind the traits that the rest of the crate uses.

use super::rules::mechanisms::leftovers::Left;
use super::rules::mechanisms::scoring::Winner;
use super::text::{board, ending, moves, narrate, notation, refusal, setup, steps};
use super::wide::Wide;
use super::wide::position::{Move, Position};
use crate::base::{Board, Error, Event, Key, Outcome, Random, Reason, Remark, Setup, Side};
use crate::engine::family::Family;
use crate::engine::playout::roll_out;
use crate::engine::position_text::bad_position;
use crate::engine::tier::{Tier, Variant};
use crate::engine::{Engine, Inputs, Sealed};
use crate::mechanism::Repeated;
use crate::simd::Instructions;

impl Sealed for Wide {}

impl Engine for Wide {
    type Position = Position;
    type Move = Move;

    #[inline]
    fn to_move(&self, position: &Position) -> Side {
        position.side
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) -> Option<Outcome> {
        self.choices(position).map(|legal| self.each(&legal, |each| moves.push(each))).err()
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.choices(position).err()
    }

    fn play(&self, position: &Position, chosen: Move) -> Position {
        let mut next = *position;
        self.make(&mut next, chosen, &mut ());
        next
    }

    fn move_name(&self, chosen: Move) -> String {
        moves::write(chosen)
    }

    fn position_name(&self, position: &Position) -> String {
        setup::write(self, &setup::of(self, position))
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> Key {
        self.pack(position)
    }

    fn position(&self, key: &Key) -> Position {
        self.unpack(key)
    }

    #[inline]
    fn stage(&self, position: &Position) -> u32 {
        self.stage_of(position)
    }

    #[inline]
    fn in_opening(&self, position: &Position) -> bool {
        position.moves_played < self.rules.opening_moves()
    }

    #[inline]
    fn repetition_limit(&self) -> Option<u32> {
        self.rules.repetition.limit()
    }

    #[inline]
    fn is_exempt(&self, position: Position) -> bool {
        self.rules.repetition.both_sides && position.owned.iter().any(|&holes| position.live() & holes == 0)
    }

    fn repetition_outcome(&self, position: &Position) -> Outcome {
        match self.rules.repetition.then {
            Repeated::End => self.by_count(position, Reason::Repetition),
            _ => Outcome::draw(Reason::Repetition),
        }
    }

    fn evaluate(&self, position: &Position) -> i32 {
        self.guess(position)
    }

    fn cost(&self) -> u64 {
        *self.cost.get_or_init(|| self.measure_cost())
    }

    fn inputs(&self) -> &Inputs {
        &self.inputs.all
    }

    #[inline(always)]
    fn encode(&self, position: &Position, visit: impl FnMut(usize)) -> i32 {
        self.show(position, visit)
    }

    fn roll_out(&self, position: &Position, random: &mut Random, move_limit: u32) -> (Option<Outcome>, u32) {
        roll_out(self, *position, random, move_limit)
    }
}

impl Family for Wide {
    #[inline(always)]
    fn variant(&self) -> Variant {
        Variant { instructions: Instructions::Portable, basic: false }
    }

    fn start(&self) -> Position {
        self.first_position()
    }

    #[inline(always)]
    fn key_on<C: Tier>(&self, _: C, position: &Position) -> Key {
        self.pack(position)
    }

    #[inline(always)]
    fn digest(&self, position: &Position) -> Option<Key> {
        Some(position.digest())
    }

    #[inline(always)]
    fn step_at_random(&self, _: impl Tier, position: &mut Position, random: &mut Random) -> Option<Outcome> {
        self.choices(position).map(|legal| self.make(position, self.draw_from(&legal, random), &mut ())).err()
    }

    fn draw(&self, position: &Position, random: &mut Random) -> Move {
        self.choices(position).map_or(Move::PASS, |legal| self.draw_from(&legal, random))
    }

    fn setup(&self, position: &Position) -> Setup {
        setup::of(self, position)
    }

    fn write_setup(&self, setup: &Setup) -> String {
        setup::write(self, setup)
    }

    fn read_position(&self, text: &str) -> Result<Position, Error> {
        notation::read(self, text).map_err(|problem| bad_position(self, &notation::form(self), &problem))
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        refusal::read_move(self, position, text)
    }

    fn narrate(&self, position: &Position, chosen: Move) -> Vec<Remark> {
        narrate::turn(self, position, chosen)
    }

    fn events(&self, position: &Position, chosen: Move) -> Vec<Event> {
        steps::of(self, position, chosen)
    }

    fn explain_end(&self, position: &Position, outcome: Outcome) -> Vec<Remark> {
        ending::of_game(self, position, outcome)
    }

    fn settle(&self, position: &Position, outcome: Outcome) -> Position {
        self.settled(position, outcome)
    }

    fn count_by_agreement(&self, position: &Position) -> Option<Outcome> {
        let rules = &self.rules;
        let has_score = rules.scoring != Winner::Nobody && rules.leftovers.then != Left::Draw;
        (has_score && rules.rounds().is_none()).then(|| self.by_count(position, Reason::Agreement))
    }

    fn outcome_at_start(&self, position: &Position) -> Option<Outcome> {
        self.outcome_as_given(position)
    }

    fn board(&self, position: &Position) -> Board {
        board::of(self, position)
    }
}
