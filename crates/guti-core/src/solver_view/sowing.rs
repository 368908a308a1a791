//! A sowing game as its solver sees it: boards without their captures.

use std::sync::Arc;

use super::sinks::Sinks;
use crate::base::{Key, Outcome, Reason, Side, members};
use crate::engine::Engine;
use crate::engine::family::Family;
use crate::engine::tier::on_cpu;
use crate::line::AnyLine;
use crate::mechanism::Repeated;
use crate::simd::Holes;
use crate::sowing::Sowing;
use crate::sowing::engine::legal::Choices;
use crate::sowing::plain::Plain;
use crate::sowing::position::{Move, Position};
use crate::sowing::rules::mechanisms::leftovers::Left;
use crate::sowing::rules::mechanisms::scoring::Winner;
use crate::state::State;

/// Plays a sowing game's turns on boards whose earlier captures are set aside.
#[derive(Clone)]
pub struct SowingView(pub(crate) Arc<Sowing>);

/// The counters on the board, and the side to move.
#[derive(Clone, Copy, Debug)]
pub struct Unscored {
    holes: [u8; 32],
    /// From the lowest byte: the side, whether it sowed last, whether the turn was endless, a gap, and the moves
    /// played. Searches copy boards just after making them, and narrower fields would be a store-forwarding stall.
    rest: u64,
}

/// A legal move, played.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// The board after it.
    pub next: Unscored,
    /// What the mover and the other side captured.
    pub gains: [u8; 2],
    /// The move's number, which [`SowingView::move_name`] puts into notation.
    pub code: u8,
}

/// The same game, played counter by counter from its rules, with none of the engine's tables.
pub struct PlainRules(Plain, SowingView);

/// How a game has ended.
#[derive(Clone, Copy, Debug)]
pub enum End {
    /// Whatever the captures are: a win, or `None` for a draw.
    Outright(Option<Side>),
    /// By counting, after the leftovers have added this to the lead of the side to move.
    Counted(i32),
}

impl Unscored {
    #[inline(always)]
    fn of(position: &Position) -> Unscored {
        let flags =
            position.side as u64 | u64::from(position.sowed_last) << 8 | u64::from(position.endless) << 16;
        Unscored { holes: position.holes.0, rest: flags | u64::from(position.moves_played) << 32 }
    }

    /// With no captures. A game with claims is never solved.
    #[inline(always)]
    fn position(&self) -> Position {
        let mut position = Position::new(Holes(self.holes), self.side(), (self.rest >> 32) as u32);
        (position.sowed_last, position.endless) = (self.rest >> 8 & 1 == 1, self.is_endless());
        position
    }

    /// The counters at each of the [sites](SowingView::sites).
    #[inline(always)]
    pub fn holes(&self) -> &[u8; 32] {
        &self.holes
    }

    /// Whose move it is.
    #[inline(always)]
    pub fn side(&self) -> Side {
        Side::One.other_if(self.rest & 1 == 1)
    }

    /// The counters on the board.
    #[inline(always)]
    pub fn counters(&self) -> u32 {
        self.holes().iter().map(|&hole| u32::from(hole)).sum()
    }

    /// Whether the last turn never ended, which no board alone can show.
    #[inline(always)]
    pub fn is_endless(&self) -> bool {
        self.rest >> 16 & 1 == 1
    }
}

impl Turn {
    #[inline(always)]
    fn new(mover: Side, chosen: Move, next: &Position) -> Turn {
        let gains = u16::from_le_bytes(next.captured).rotate_left(8 * mover as u32).to_le_bytes();
        Turn { next: Unscored::of(next), gains, code: chosen.0 }
    }

    /// What it adds to the mover's lead.
    #[inline(always)]
    pub fn gain(&self) -> i32 {
        i32::from(self.gains[0]) - i32::from(self.gains[1])
    }
}

impl PlainRules {
    /// The numbers of the legal moves, or how the game has ended.
    pub fn moves(&self, board: &Unscored) -> Result<Vec<u8>, End> {
        let engine = &*self.1.0;
        let now = &engine.widen(&board.position());
        let end = |outcome: Outcome| match self.0.final_count(now) {
            Some(count) if engine.rules.is_counted(outcome.reason) => End::of_count(count, now.side),
            _ => End::Outright(outcome.winner),
        };
        Ok(self
            .0
            .moves(now)
            .map_err(end)?
            .into_iter()
            .map(|chosen| engine.narrow_move(now, chosen).0)
            .collect())
    }

    /// Plays one of the [`moves`](Self::moves).
    pub fn play(&self, board: &Unscored, code: u8) -> Turn {
        let engine = &*self.1.0;
        let next = self.0.play(&engine.widen(&board.position()), engine.widen_move(Move(code)));
        Turn::new(board.side(), Move(code), &engine.narrow(&next))
    }
}

impl End {
    fn of_count(captured: [u8; 2], mover: Side) -> End {
        End::Counted(i32::from(captured[mover.index()]) - i32::from(captured[(!mover).index()]))
    }
}

impl SowingView {
    /// The site of every hole, in the same order round the board for each side.
    pub fn sites(&self, side: Side) -> Vec<u8> {
        let layout = self.0.rules.layout;
        members(layout.holes())
            .map(|site| if side == Side::One { site } else { layout.turned(site) })
            .collect()
    }

    /// Whether, after the opening, turning the board round only swaps the players.
    pub fn is_symmetric(&self) -> bool {
        !self.0.needs.asymmetric
    }

    /// What a game has, if anything, because of which a board and the lead do not settle its value.
    pub fn obstacle(&self) -> Option<&'static str> {
        self.0.needs.unsolvable
    }

    /// All counters, on the board and captured.
    pub fn total(&self) -> u32 {
        self.0.rules.start.total.into()
    }

    /// Whether captures have any say in who wins.
    pub fn keeps_score(&self) -> bool {
        self.0.rules.scoring != Winner::Nobody
    }

    /// Whether more than half of the counters win at once.
    pub fn majority_wins(&self) -> bool {
        self.0.rules.majority.wins
    }

    /// Whether a game that circles is scored as it stands, so that its result can hang on its history.
    pub fn circles_are_scored(&self) -> bool {
        self.0.rules.repetition.then == Repeated::End && self.keeps_score()
    }

    /// The holes that are never sown from.
    pub fn sinks(&self) -> Sinks {
        Sinks::of(&self.0.rules)
    }

    /// Whether no position can come up twice, and every game ends by counting. That is so where each lap drops a
    /// counter into a store or a sink, or else brings counters nearer to one.
    pub fn is_a_race(&self) -> bool {
        let (needs, opening, sinks) = (self.0.needs, self.0.rules.opening, self.sinks().all);
        // The opening's own rules could let a relay go round for ever without feeding a sink.
        let opening_ends = !self.0.rules.after_lap.has_relays()
            || opening.one_lap
            || opening.no_relay
            || (u64::from(sinks) & !opening.skip != 0 && !opening.no_capture && !opening.cross);
        (!needs.may_stall || (sinks != 0 && opening_ends)) && !needs.uncounted_end && !needs.outright_loss
    }

    /// Whether nobody can win a game in which any counter is left on the board.
    pub fn leftovers_draw(&self) -> bool {
        self.0.rules.leftovers.then == Left::Draw && !self.majority_wins() && !self.can_be_lost_outright()
    }

    /// Whether a turn can leave the board bare. Its last counter stays there unless a rule takes it.
    pub fn can_be_cleared(&self) -> bool {
        let rules = &self.0.rules;
        rules.stores.sown
            || rules.passing.is_some()
            || rules.claims.is_some()
            || rules.after_lap.list.iter().any(|rule| rule.may_take_last(rules.layout))
    }

    /// Whether a player can lose whatever the captures are.
    pub fn can_be_lost_outright(&self) -> bool {
        self.0.needs.outright_loss
    }

    /// The board of a game in progress, and player 1's lead there.
    pub fn board_of(&self, state: &State) -> (Unscored, i32) {
        let now = if let AnyLine::Sowing(line) = &state.line { line.now } else { self.0.start() };
        let [one, two] = now.captured.map(i32::from);
        (Unscored::of(&now), one - two)
    }

    /// The same game, played by the engine's plain twin.
    pub fn plain(&self) -> PlainRules {
        PlainRules(Plain::new(&self.0.rules), self.clone())
    }

    /// A move in notation.
    pub fn move_name(&self, code: u8) -> String {
        self.0.move_name(Move(code))
    }

    /// A board after the opening.
    pub fn unscored(&self, holes: [u8; 32], side: Side) -> Unscored {
        Unscored::of(&Position::new(Holes(holes), side, self.0.rules.opening.moves))
    }

    /// Whether the special rules of the first moves apply.
    #[inline(always)]
    pub fn in_opening(&self, board: &Unscored) -> bool {
        (board.rest >> 32) < self.0.rules.opening.moves.into()
    }

    /// The board of the position with this key, and the captures of each side.
    pub fn split(&self, key: &Key) -> (Unscored, [u8; 2]) {
        let position = self.0.position(key);
        (Unscored::of(&position), position.captured)
    }

    /// The key of this board with these captures.
    pub fn key(&self, board: &Unscored, captured: [u8; 2]) -> Key {
        self.0.key(&Position { captured, ..board.position() })
    }

    /// The engine, and this board as its position with no captures.
    #[inline(always)]
    pub fn position(&self, board: &Unscored) -> (&Sowing, Position) {
        (&self.0, board.position())
    }

    /// Shows `visit` each legal move, or says how the game has ended.
    #[inline]
    pub fn turns(&self, board: &Unscored, mut visit: impl FnMut(Turn)) -> Option<End> {
        let engine = &*self.0;
        on_cpu!(engine.variant, |cpu| match engine.choices(cpu, &board.position()) {
            Choices::Over(outcome) => Some(self.end(&board.position(), outcome)),
            Choices::Pass => {
                let mut next = board.position();
                engine.pass(cpu, &mut next);
                visit(Turn::new(board.side(), Move::PASS, &next));
                None
            }
            Choices::Moves(moves) => {
                for code in members(moves) {
                    let mut next = board.position();
                    engine.sow(cpu, &mut next, Move(code), &mut ());
                    visit(Turn::new(board.side(), Move(code), &next));
                }
                None
            }
        })
    }

    fn end(&self, position: &Position, outcome: Outcome) -> End {
        // Tables hold a majority as a lead in counters, although the players never count what is left.
        let has_lead = self.0.rules.is_counted(outcome.reason) || outcome.reason == Reason::Majority;
        if !has_lead || self.0.is_void(position) {
            return End::Outright(outcome.winner);
        }
        End::of_count(self.0.swept(*position).captured, position.side)
    }
}
