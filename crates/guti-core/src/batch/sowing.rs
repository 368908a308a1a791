//! A sowing game's actions and observations. Each player sees the board from their own side of it.

use std::convert::Infallible;
use std::sync::Arc;

use super::encoding::{Encoding, PartialMove, Row};
use super::interface::Feature;
use crate::base::{Outcome, Side, members};
use crate::engine::Engine;
use crate::engine::tier::Tier;
use crate::line::{AnyLine, Line};
use crate::sowing::Sowing;
use crate::sowing::engine::legal::Choices;
use crate::sowing::geometry::{MOST_COMPACT_COLUMNS, name};
use crate::sowing::position::Move;
use crate::sowing::rules::mechanisms::leftovers::Left;

pub struct SowingEncoding {
    engine: Arc<Sowing>,
    /// By side: the near row from that player's left, and then the far row from the other player's.
    holes: [Vec<u8>; 2],
    /// By side, the move of each action but the last, which is a pass.
    moves: [Vec<Move>; 2],
    /// By side, for each byte of a set of moves that it uses: the byte's place, and the actions for each of its values.
    actions_of_bytes: [Vec<(u8, [u64; 256])>; 2],
}

fn actions_of_bytes(moves: &[Move]) -> Vec<(u8, [u64; 256])> {
    let actions_of = |set: u64| (0..moves.len()).map(|action| (set >> moves[action].0 & 1) << action).sum();
    let places = (0..64).step_by(8).filter(|place| actions_of(255 << place) != 0);
    places.map(|place| (place, std::array::from_fn(|byte| actions_of((byte as u64) << place)))).collect()
}

impl SowingEncoding {
    pub fn new(engine: Arc<Sowing>) -> SowingEncoding {
        let rules = &engine.rules;
        let row = |side: Side| {
            let mut row: Vec<u8> = members(rules.layout.row(side)).collect();
            row.sort_by_key(|&hole| rules.layout.number(hole));
            row
        };
        let holes = Side::BOTH.map(|side| [row(side), row(!side)].concat());
        let mut moves = [Vec::new(), Vec::new()];
        for (&one, &two) in holes[0].iter().zip(&holes[1]) {
            for (way, allowed) in [0, Move::OTHER_WAY].into_iter().zip(rules.direction.ways) {
                let may_start = |side: Side, hole: u8| (rules.starts(side) & allowed) >> hole & 1 == 1;
                if may_start(Side::One, one) || may_start(Side::Two, two) {
                    moves[0].push(Move(one + way));
                    moves[1].push(Move(two + way));
                }
            }
        }
        SowingEncoding {
            engine,
            holes,
            actions_of_bytes: moves.each_ref().map(|moves| actions_of_bytes(moves)),
            moves,
        }
    }
}

impl Encoding for SowingEncoding {
    type Engine = Sowing;
    type Begun = Infallible;

    const HAS_FEW_ACTIONS: bool = 2 * 2 * MOST_COMPACT_COLUMNS < 64;

    #[inline(always)]
    fn engine(&self) -> &Arc<Sowing> {
        &self.engine
    }

    fn any_line(line: Line<Sowing>) -> AnyLine {
        line.into()
    }

    fn sites(&self) -> Vec<String> {
        self.holes[0].iter().map(|&hole| name(hole)).collect()
    }

    fn actions(&self, side: Side) -> Vec<String> {
        // Where the sides' ways differ, an action of the other side's may be no move at all for this one.
        let named = |&chosen: &Move| match self.engine.rules.direction.ways
            [usize::from(chosen.goes_other_way())]
            >> chosen.hole()
            & 1
        {
            1 => self.engine.move_name(chosen),
            _ => format!(
                "{}-{}",
                name(chosen.hole()),
                if self.engine.rules.layout.clockwise == chosen.goes_other_way() { "acw" } else { "cw" }
            ),
        };
        self.moves[side.index()].iter().map(named).chain(["pass".to_owned()]).collect()
    }

    fn features(&self) -> Vec<Feature> {
        let (rules, total) = (&self.engine.rules, self.engine.rules.start.total.into());
        let each_hole = |what: &str, most: u32| {
            let holes = ["near", "far"]
                .into_iter()
                .flat_map(|row| (1..=rules.layout.columns).map(move |number| (row, number)));
            holes.map(|(row, number)| (format!("{row} {number} {what}"), most)).collect::<Vec<_>>()
        };
        let mut features = each_hole("counters", total);
        features.extend([("own captures".to_owned(), total), ("opponent's captures".to_owned(), total)]);
        if rules.claims.is_some() {
            features.extend([each_hole("own claim", 1), each_hole("opponent's claim", 1)].concat());
        }
        features.extend(
            (rules.opening.moves > 0).then(|| ("opening moves left".to_owned(), rules.opening.moves)),
        );
        features.extend((rules.leftovers.then == Left::ToLastMover).then(|| ("sowed last".to_owned(), 1)));
        features
    }

    /// Counters that only go one way must go right round, and every hole that they fall in must be emptied.
    fn shortest_cycle(&self) -> u32 {
        if self.engine.needs.short_cycles { 0 } else { self.engine.rules.layout.holes().count_ones() }
    }

    #[inline(always)]
    fn mask(&self, cpu: impl Tier, now: &PartialMove<Self>, mask: &mut [u64]) -> Option<Outcome> {
        let side = now.position.side.index();
        mask[0] = match self.engine.choices(cpu, &now.position) {
            Choices::Moves(legal) => {
                let parts = self.actions_of_bytes[side].iter();
                parts.fold(0, |all, (place, actions)| all | actions[usize::from((legal >> place) as u8)])
            }
            Choices::Pass => 1 << self.moves[side].len(),
            Choices::Over(outcome) => return Some(outcome),
        };
        None
    }

    #[inline(always)]
    fn act(&self, cpu: impl Tier, now: &mut PartialMove<Self>, action: usize) -> Option<Move> {
        let chosen = self.moves[now.position.side.index()].get(action).copied();
        match chosen {
            Some(chosen) => self.engine.sow(cpu, &mut now.position, chosen, &mut ()),
            None => self.engine.pass(cpu, &mut now.position),
        }
        chosen.or(Some(Move::PASS))
    }

    #[inline(always)]
    fn observe(&self, now: &PartialMove<Self>, side: Side, row: &mut Row<'_>) {
        let (rules, position, holes) = (&self.engine.rules, &now.position, &self.holes[side.index()]);
        let (columns, halves) = (usize::from(rules.layout.columns), position.holes.0.as_chunks().0);
        let lines = [halves[0], (u128::from_be_bytes(halves[1]) >> (128 - 8 * columns)).to_le_bytes()];
        row.push_bytes(&lines[side.index()], columns);
        row.push_bytes(&lines[(!side).index()], columns);
        row.take(2).copy_from_slice(&[side, !side].map(|side| position.captured[side.index()].into()));
        if rules.claims.is_some() {
            for claims in [side, !side].map(|claimer| position.claims.of(claimer)) {
                holes.iter().for_each(|hole| row.push(claims >> hole & 1 == 1));
            }
        }
        if rules.opening.moves > 0 {
            row.push(rules.opening.moves.saturating_sub(position.moves_played) as u8);
        }
        if rules.leftovers.then == Left::ToLastMover {
            row.push((side == position.side) == position.sowed_last);
        }
    }
}
