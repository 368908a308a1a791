//! The hunt engine behind the traits that the rest of the crate uses.

use super::engine::Hunt;
use super::position::{Move, Pieces as Position, Route};
use super::text::{board, narrate, notation, refusal, setup};
use crate::base::{Board, Error, Event, Key, Outcome, Random, Reason, Remark, Setup, Side};
use crate::engine::family::Family;
use crate::engine::playout::roll_out;
use crate::engine::tier::{Basic, Tier, Variant, on_cpu, out_of_line};
use crate::engine::{Engine, Inputs, Sealed};
use crate::simd::Portable;

impl Sealed for Hunt {}

impl Engine for Hunt {
    type Position = Position;
    type Move = Move;

    #[inline]
    fn to_move(&self, position: &Position) -> Side {
        position.side
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) -> Option<Outcome> {
        on_cpu!(self.variant, |cpu| self.list(cpu, position, moves))
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        on_cpu!(self.variant, |cpu| self.ending(cpu, position))
    }

    #[inline]
    fn play(&self, position: &Position, chosen: Move) -> Position {
        let mut next = *position;
        if self.variant.basic {
            self.make(Basic(Portable), &mut next, chosen, &mut ());
        } else {
            let position = *position;
            next = out_of_line!(Portable, self.watch(position, chosen, &mut ()));
        }
        next
    }

    fn move_name(&self, chosen: Move) -> String {
        notation::write_move(self, chosen)
    }

    fn position_name(&self, position: &Position) -> String {
        setup::write(self, &setup::of(self, position))
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> Key {
        position.key()
    }

    fn position(&self, key: &Key) -> Position {
        Position::from_key(key)
    }

    #[inline]
    fn stage(&self, position: &Position) -> u32 {
        if self.variant.basic {
            return position.prey_left(Basic(Portable)) << 8 | u32::from(position.in_hand);
        }
        // A hunter in hand counts twice, so that placing it ends a stage as huffing it does.
        let hunters = position.hunters.count_ones() + 2 * u32::from(position.hunters_in_hand);
        hunters << 16 | position.prey_left(Portable) << 8 | u32::from(position.in_hand)
    }

    #[inline]
    fn in_opening(&self, _: &Position) -> bool {
        // The first placements follow from the pieces in hand, which the key holds. The count of moves it does not.
        self.needs.counts_moves
    }

    #[inline]
    fn repetition_limit(&self) -> Option<u32> {
        self.rules.repetition.rule.limit()
    }

    #[inline(always)]
    fn bans_repetition(&self) -> bool {
        self.rules.repetition.is_banned
    }

    fn repetition_outcome(&self, position: &Position) -> Outcome {
        // A side moves twice running only after a capture, a placement or clearing, and none of those repeats.
        Outcome { winner: self.rules.repetition.loses.then_some(position.side), reason: Reason::Repetition }
    }

    fn evaluate(&self, position: &Position) -> i32 {
        on_cpu!(self.variant, |cpu| self.guess(cpu, position))
    }

    fn inputs(&self) -> &Inputs {
        &self.inputs.all
    }

    #[inline(always)]
    fn encode(&self, position: &Position, visit: impl FnMut(usize)) -> i32 {
        self.inputs.show(&self.rules, position, visit);
        self.evaluate(position)
    }

    fn roll_out(&self, position: &Position, random: &mut Random, move_limit: u32) -> (Option<Outcome>, u32) {
        roll_out(self, *position, random, move_limit)
    }
}

impl Family for Hunt {
    fn variant(&self) -> Variant {
        self.variant
    }

    fn start(&self) -> Position {
        self.rules.start.position
    }

    #[inline(always)]
    fn key_on<C: Tier>(&self, _: C, position: &Position) -> Key {
        let &Position { hunters, prey, in_hand, side, .. } = position;
        if C::BASIC { Position::new(hunters, prey, in_hand, side).key() } else { position.key() }
    }

    #[inline(always)]
    fn step_at_random(
        &self,
        cpu: impl Tier,
        position: &mut Position,
        random: &mut Random,
    ) -> Option<Outcome> {
        self.make_at_random(cpu, position, random, |_, _| {})
    }

    fn draw(&self, position: &Position, random: &mut Random) -> Move {
        let (mut next, mut drawn) = (*position, Move::Pass);
        on_cpu!(self.variant, |cpu| self.make_at_random(cpu, &mut next, random, |chosen, _| drawn = chosen));
        let (Move::Step { from, to }, false) = (drawn, self.is_rare(Portable, position)) else {
            return drawn;
        };
        let hop = self.rules.board.hops[usize::from(from)].iter().position(|hop| hop.to == to);
        hop.map_or(drawn, |index| Move::Hops { from, route: Route(0).then(0, index) })
    }

    fn setup(&self, position: &Position) -> Setup {
        setup::of(self, position)
    }

    fn write_setup(&self, setup: &Setup) -> String {
        setup::write(self, setup)
    }

    fn read_position(&self, text: &str) -> Result<Position, Error> {
        notation::read_position(self, text)
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        refusal::read_move(self, position, text)
    }

    fn narrate(&self, position: &Position, chosen: Move) -> Vec<Remark> {
        narrate::turn(self, position, chosen)
    }

    fn events(&self, position: &Position, chosen: Move) -> Vec<Event> {
        narrate::steps(self, position, chosen)
    }

    fn explain_end(&self, position: &Position, outcome: Outcome) -> Vec<Remark> {
        vec![narrate::end(self, position, outcome)]
    }

    fn board(&self, position: &Position) -> Board {
        board::of(self, position)
    }
}
