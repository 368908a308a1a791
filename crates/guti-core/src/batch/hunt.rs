//! A hunt's actions and observations. The board is never turned, since the two sides are not alike.

use std::collections::HashMap;
use std::sync::Arc;

use super::encoding::{Encoding, PartialMove, Row};
use super::interface::Feature;
use super::mask::mark;
use crate::base::{Outcome, Side, members};
use crate::engine::Engine;
use crate::engine::tier::Tier;
use crate::hunt::Hunt;
use crate::hunt::position::{Move, Pieces as Position, Route};
use crate::hunt::rules::mechanisms::clearing::Cleared;
use crate::hunt::rules::mechanisms::stuck::Counts;
use crate::hunt::sides::{HUNTERS, PREY};
use crate::line::{AnyLine, Line};

pub struct HuntEncoding {
    engine: Arc<Hunt>,
    /// Single points, if any piece is ever placed or removed; then the steps and hops from each point; then a pass;
    /// then a stop, if hops chain; then any long moves, moves of prey aside, and hops over rows.
    actions: Vec<Action>,
    /// For each point, the first of its actions, and where they lead.
    ways: Vec<(usize, u64)>,
    pass: usize,
    /// The actions of that last part, by their ends and whether they hop.
    far: HashMap<(u8, u8, bool), usize>,
}

#[derive(Clone, Copy)]
enum Action {
    /// A hop is a route of one.
    Move(Move),
    Stop,
}

/// A chain of hops that may go on. The position already shows them.
#[derive(Clone, Copy)]
pub struct Chain {
    from: u8,
    at: u8,
    /// Where the next hop may not land.
    back: u64,
    route: Route,
    hops: u32,
}

impl HuntEncoding {
    pub fn new(engine: Arc<Hunt>) -> HuntEncoding {
        let (rules, board) = (&engine.rules, &engine.rules.board);
        let clears = |then: Cleared| rules.clearing.prey > 0 && rules.clearing.then == then;
        let has_hands = rules.start.position.in_hand > 0
            || rules.start.position.hunters_in_hand > 0
            || clears(Cleared::Removed);
        let mut actions: Vec<Action> =
            members(if has_hands { board.all() } else { 0 }).map(Move::Place).map(Action::Move).collect();
        let mut ways = Vec::new();
        for (from, hops) in members(board.all()).zip(&board.hops) {
            let targets = hops.iter().fold(board.neighbours[usize::from(from)], |set, hop| set | 1 << hop.to);
            ways.push((actions.len(), targets));
            actions.extend(members(targets).map(|to| match hops.iter().position(|hop| hop.to == to) {
                Some(index) => Action::Move(Move::Hops { from, route: Route(0).then(0, index) }),
                None => Action::Move(Move::Step { from, to }),
            }));
        }
        let pass = actions.len();
        actions
            .extend([Action::Move(Move::Pass)].into_iter().chain(rules.hops.chain.then_some(Action::Stop)));
        let cleared = members(if clears(Cleared::Moved) { rules.clearing.from } else { 0 });
        let aside = |from: u8| board.all() & !rules.clearing.from & !board.neighbours[usize::from(from)];
        let carries = cleared.flat_map(|from| members(aside(from)).map(move |to| (from, to, false)));
        let long_moves = rules.long_moves.runs.all().iter().map(|run| (run.from, run.to, false));
        let row_hops = rules.row_hops.runs.all().iter().map(|run| (run.from, run.to, true));
        let mut far = HashMap::new();
        for (from, to, hops) in long_moves.chain(carries).chain(row_hops) {
            far.entry((from, to, hops)).or_insert_with(|| {
                actions.push(Action::Move(if hops {
                    Move::RowHop { from, to }
                } else {
                    Move::Step { from, to }
                }));
                actions.len() - 1
            });
        }
        HuntEncoding { engine, actions, ways, pass, far }
    }

    #[inline(never)]
    fn mark_rare(&self, position: Position, mask: &mut [u64]) {
        _ = self.engine.each_rare_move(&position, false, |legal| match legal {
            Move::Pass => mark(mask, self.pass),
            Move::Place(point) => mark(mask, point),
            Move::Step { from, to } => match self.far.get(&(from, to, false)) {
                Some(&action) => mark(mask, action),
                None => self.mark_ways(from, 1 << to, mask),
            },
            Move::Hops { from, route } => {
                self.engine.hops_along(from, route).for_each(|hop| self.mark_ways(from, 1 << hop.to, mask))
            }
            Move::RowHop { from, to } => mark(mask, self.far[&(from, to, true)]),
        });
    }

    #[inline(always)]
    fn mark_ways(&self, from: u8, targets: u64, mask: &mut [u64]) {
        let (first, all) = self.ways[usize::from(from)];
        members(targets).for_each(|to| mark(mask, first + (all & ((1 << to) - 1)).count_ones() as usize));
    }

    #[inline(always)]
    fn landings(&self, cpu: impl Tier, now: &PartialMove<Self>, chain: Chain) -> u64 {
        self.engine.targets(cpu, &now.position, chain.at, true) & !chain.back
    }
}

impl Encoding for HuntEncoding {
    type Engine = Hunt;
    type Begun = Chain;

    #[inline(always)]
    fn engine(&self) -> &Arc<Hunt> {
        &self.engine
    }

    fn any_line(line: Line<Hunt>) -> AnyLine {
        line.into()
    }

    fn sites(&self) -> Vec<String> {
        self.engine.rules.board.names.clone()
    }

    fn permuted_actions(&self, images: &[u8]) -> Option<Vec<usize>> {
        // Its kind, and its points.
        let outline = |action: &Action| match *action {
            Action::Move(Move::Place(point)) => (0, vec![point]),
            Action::Move(Move::Step { from, to }) => (1, vec![from, to]),
            Action::Move(Move::Hops { from, route }) => {
                (2, [from].into_iter().chain(self.engine.hops_along(from, route).map(|hop| hop.to)).collect())
            }
            Action::Move(Move::RowHop { from, to }) => (3, vec![from, to]),
            Action::Move(Move::Pass) => (4, Vec::new()),
            Action::Stop => (5, Vec::new()),
        };
        let numbers: HashMap<(u8, Vec<u8>), usize> = self.actions.iter().map(outline).zip(0..).collect();
        let image = |(kind, points): (u8, Vec<u8>)| {
            (kind, points.iter().map(|&point| images[usize::from(point)]).collect())
        };
        self.actions.iter().map(|action| numbers.get(&image(outline(action))).copied()).collect()
    }

    fn has_chains(&self) -> bool {
        self.engine.rules.hops.chain
    }

    fn hops_of(&self, chain: &str) -> Vec<String> {
        chain.split('x').collect::<Vec<_>>().windows(2).map(|ends| ends.join("x")).collect()
    }

    fn actions(&self, _: Side) -> Vec<String> {
        let name = |action: &Action| match *action {
            Action::Move(chosen) => self.engine.move_name(chosen),
            Action::Stop => "stop".to_owned(),
        };
        self.actions.iter().map(name).collect()
    }

    fn features(&self) -> Vec<Feature> {
        let rules = &self.engine.rules;
        let each_point = |what: &str, most: u8| {
            rules.board.names.iter().map(|name| (format!("{name} {what}"), most.into())).collect()
        };
        let (tallest, most) = (
            if rules.stacks.points == 0 { 1 } else { rules.sides.prey },
            rules.sides.prey.max(rules.sides.hunters),
        );
        let one = |name: &str, most: u32| vec![(name.to_owned(), most)];
        let parts: [(bool, Vec<Feature>); 9] = [
            (true, each_point("own pieces", tallest)),
            (true, each_point("opponent's pieces", tallest)),
            (rules.hops.chain, each_point("hopping", 1)),
            (rules.hops.never_back, each_point("hopped from", 1)),
            (true, one("own hand", most.into())),
            (true, one("opponent's hand", most.into())),
            (rules.clearing.prey > 0, one("prey to clear", rules.clearing.prey.into())),
            (rules.stuck.blockade_counts == Counts::AfterAStep, one("just placed", 1)),
            (
                rules.move_limit.0.is_some(),
                one("moves left", rules.move_limit.0.map_or(0, |(limit, _)| limit.into())),
            ),
        ];
        parts.into_iter().filter(|part| part.0).flat_map(|part| part.1).collect()
    }

    #[inline(always)]
    fn mask(&self, cpu: impl Tier, now: &PartialMove<Self>, mask: &mut [u64]) -> Option<Outcome> {
        let (engine, position) = (&*self.engine, &now.position);
        if let Some(chain) = now.begun {
            self.mark_ways(chain.at, self.landings(cpu, now, chain), mask);
            mark(mask, self.pass + 1);
            return None;
        }
        if let Some(outcome) = engine.ending(cpu, position) {
            return Some(outcome);
        }
        if !engine.has_move(cpu, position) {
            mark(mask, self.pass);
        } else if engine.is_rare(cpu, position) {
            self.mark_rare(*position, mask);
        } else if position.is_placing(cpu) {
            members(engine.places(cpu, position)).for_each(|point| mark(mask, point));
        } else if position.side == HUNTERS {
            let must_hop = engine.rules.hopping.compulsory && engine.can_hop(cpu, position);
            for from in members(position.hunters) {
                self.mark_ways(from, engine.targets(cpu, position, from, must_hop), mask);
            }
        } else {
            members(position.prey)
                .for_each(|from| self.mark_ways(from, engine.steps(cpu, position, from), mask));
        }
        None
    }

    #[inline(always)]
    fn act(&self, cpu: impl Tier, now: &mut PartialMove<Self>, action: usize) -> Option<Move> {
        let (engine, begun) = (&*self.engine, now.begun.take());
        let (from, route) = match self.actions[action] {
            Action::Move(Move::Hops { from, route }) if !engine.rules.hops.extra_move => (from, route),
            Action::Move(chosen) => {
                engine.make(cpu, &mut now.position, chosen, &mut ());
                return Some(chosen);
            }
            Action::Stop => {
                now.position.side = PREY;
                return begun.map(|Chain { from, route, .. }| Move::Hops { from, route });
            }
        };
        let (index, hop) = route.indices().zip(engine.hops_along(from, route)).next()?;
        let before = begun.unwrap_or_else(|| {
            engine.begin_move(cpu, &mut now.position);
            Chain { from, at: from, back: 0, route: Route(0), hops: 0 }
        });
        engine.move_hunter(cpu, &mut now.position, from, hop.to, &mut ());
        let chain = Chain {
            at: hop.to,
            back: engine.way_back(cpu, from),
            route: before.route.then(before.hops, index),
            hops: before.hops + 1,
            ..before
        };
        if engine.rules.hops.chain && self.landings(cpu, now, chain) != 0 {
            (now.position.side, now.begun) = (HUNTERS, Some(chain));
            return None;
        }
        Some(Move::Hops { from: chain.from, route: chain.route })
    }

    #[inline(always)]
    fn observe(&self, now: &PartialMove<Self>, side: Side, row: &mut Row<'_>) {
        let (rules, position) = (&self.engine.rules, &now.position);
        let hopping = rules.hops.chain.then(|| now.begun.map_or(0, |chain| 1 << chain.at));
        for points in [position.of(side), position.of(!side)].into_iter().chain(hopping) {
            let plane = row.take(rules.board.names.len());
            members(points)
                .for_each(|point| plane[usize::from(point)] = rules.height(position, point) as f32);
        }
        if rules.hops.never_back {
            let plane = row.take(rules.board.names.len());
            members(now.begun.map_or(0, |chain| chain.back))
                .for_each(|point| plane[usize::from(point)] = 1.0);
        }
        row.push(position.hand(side));
        row.push(position.hand(!side));
        if rules.clearing.prey > 0 {
            row.push(rules.clearing.left(position) as u8);
        }
        if rules.stuck.blockade_counts == Counts::AfterAStep {
            row.push(position.spared);
        }
        if let Some((limit, _)) = rules.move_limit.0 {
            row.push(limit - position.moves);
        }
    }
}
