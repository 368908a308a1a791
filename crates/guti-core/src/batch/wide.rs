//! The actions and observations of a game of the wide engine. Each player sees the board from their own side of it,
//! so a feature that names a hole means that hole for player 1, and the same place on the other side for player 2.

use std::convert::Infallible;
use std::sync::Arc;

use super::encoding::{Encoding, PartialMove, Row};
use super::interface::Feature;
use super::mask::mark;
use crate::base::{Outcome, Side, members};
use crate::engine::Engine;
use crate::engine::tier::Tier;
use crate::line::{AnyLine, Line};
use crate::sowing::Wide;
use crate::sowing::geometry::{has, name};
use crate::sowing::rules::mechanisms::leftovers::Left;
use crate::sowing::rules::mechanisms::rounds::{ROUND_LIMIT, Unfilled};
use crate::sowing::wide::position::{Move, Phase, Position};

pub struct WideEncoding {
    engine: Arc<Wide>,
    /// By side: the holes in the order of player 1's, from a1.
    holes: [Vec<u8>; 2],
    /// By side, the move of each action.
    moves: [Vec<Move>; 2],
    /// By side, the action of each move.
    actions: [[u8; 256]; 2],
}

/// Takes each number of an observation: the hole that it is about, its name, the most that it can be, and its value.
type See<'a> = &'a mut dyn FnMut(Option<u8>, &'static str, u16, u16);

impl WideEncoding {
    pub fn new(engine: Arc<Wide>) -> WideEncoding {
        let (rules, layout) = (&engine.rules, engine.rules.layout);
        let holes = Side::BOTH.map(|side| {
            members(layout.holes())
                .map(move |hole| if side == Side::One { hole } else { layout.turned(hole) })
        });
        let holes = holes.map(Vec::from_iter);
        let mut moves = [Vec::new(), Vec::new()];
        for (&one, &two) in holes[0].iter().zip(&holes[1]) {
            let is_directed = has(engine.directed, one) || has(engine.directed, two);
            for (list, hole) in moves.iter_mut().zip([one, two]) {
                list.push(Move(hole));
                list.extend(
                    [true, false]
                        .map(|clockwise| Move::directed(hole, clockwise))
                        .iter()
                        .filter(|_| is_directed),
                );
            }
        }
        let words = [
            Some(Move::PASS),
            (rules.has_relay_choices() || rules.extra.is_some()).then_some(Move::STOP),
            rules.rounds().map(|_| Move::DEAL),
        ];
        let mut actions = [[0; 256]; 2];
        for (list, actions) in moves.iter_mut().zip(&mut actions) {
            list.extend(words.iter().flatten());
            (0..).zip(&*list).for_each(|(action, each)| actions[usize::from(each.0)] = action);
        }
        WideEncoding { engine, holes, moves, actions }
    }

    fn describe(&self, position: &Position, side: Side, see: See<'_>) {
        let (wide, rules, total) = (&*self.engine, &self.engine.rules, self.engine.rules.start.total.into());
        let (holes, [own, theirs]) =
            (self.holes[0].iter().zip(&self.holes[side.index()]), [side, !side].map(Side::index));
        holes
            .clone()
            .for_each(|(&named, &hole)| see(Some(named), "counters", total, position.at(hole).into()));
        let relay = if let Phase::Relay(relay) = position.phase { Some(relay) } else { None };
        let are_won = rules.rounds().is_some_and(|rounds| rounds.unfilled == Unfilled::Won);
        for (what, is_used, set) in [
            ("own claim", rules.claims.is_some(), position.claims[own]),
            ("opponent's claim", rules.claims.is_some(), position.claims[theirs]),
            ("own hole", are_won, position.owned[own]),
            ("opponent's hole", are_won, position.owned[theirs]),
            ("closed", wide.shape.closed > 0, position.closed),
            ("lifted", wide.shape.lifted > 0, position.lifted),
            ("last turn ended", wide.shape.ended_at > 0, position.ended_at.map_or(0, |hole| 1 << hole)),
            ("relay waits", rules.has_relay_choices(), relay.map_or(0, |relay| 1 << relay.hole)),
        ] {
            holes
                .clone()
                .take_while(|_| is_used)
                .for_each(|(&named, &hole)| see(Some(named), what, 1, has(set, hole).into()));
        }

        let (has_rounds, reserve) =
            (u16::from(rules.rounds().is_some()), rules.reserve.map_or(0, |rule| rule.counters.into()));
        let (spare, ways) = (total * u16::from(wide.shape.spare > 0), u16::from(wide.shape.way > 0));
        let (loser, next) = match position.phase {
            Phase::Between(last) | Phase::SettingOut(last) => (Some(last.loser), Some(last.next)),
            Phase::Claiming(begins) => (None, Some(begins)),
            Phase::Play | Phase::Relay(_) | Phase::Extra(_) | Phase::Arranging => (None, None),
        };
        let (opening, relays) = (rules.opening_moves(), u16::from(rules.has_relay_choices()));
        // A number that cannot be more than 0 is left out.
        let numbers = [
            ("own captures", total, position.captured[own].into()),
            ("opponent's captures", total, position.captured[theirs].into()),
            ("own reserve", reserve, position.reserve[own].into()),
            ("opponent's reserve", reserve, position.reserve[theirs].into()),
            ("opening moves left", opening as u16, opening.saturating_sub(position.moves_played) as u16),
            (
                "sowed last",
                (rules.leftovers.then == Left::ToLastMover).into(),
                ((side == position.side) == position.sowed_last).into(),
            ),
            ("a stuck player has passed", rules.reprieve.is_some().into(), position.passed.into()),
            ("own way is usual", ways, (position.ways[own] == Some(false)).into()),
            ("own way is the other", ways, (position.ways[own] == Some(true)).into()),
            ("opponent's way is usual", ways, (position.ways[theirs] == Some(false)).into()),
            ("opponent's way is the other", ways, (position.ways[theirs] == Some(true)).into()),
            ("relay goes the other way", relays, relay.is_some_and(|relay| relay.other_way).into()),
            ("relay began without a capture", relays, relay.is_some_and(|relay| relay.quiet).into()),
            (
                "extra holes left",
                rules.extra.map_or(0, |extra| extra.holes.into()),
                if let Phase::Extra(left) = position.phase { left.into() } else { 0 },
            ),
            ("round", has_rounds * ROUND_LIMIT, position.round),
            ("between rounds", has_rounds, matches!(position.phase, Phase::Between(_)).into()),
            ("setting out", has_rounds, matches!(position.phase, Phase::SettingOut(_)).into()),
            ("claiming a handicap", has_rounds, matches!(position.phase, Phase::Claiming(_)).into()),
            ("lost the last round", has_rounds, (loser == Some(side)).into()),
            ("was next to move", has_rounds, (next == Some(side)).into()),
            ("own spare", spare, position.spare[own].into()),
            ("opponent's spare", spare, position.spare[theirs].into()),
        ];
        numbers
            .into_iter()
            .filter(|number| number.1 > 0)
            .for_each(|(what, most, value)| see(None, what, most, value));
    }
}

impl Encoding for WideEncoding {
    type Engine = Wide;
    type Begun = Infallible;

    #[inline(always)]
    fn engine(&self) -> &Arc<Wide> {
        &self.engine
    }

    fn any_line(line: Line<Wide>) -> AnyLine {
        line.into()
    }

    fn sites(&self) -> Vec<String> {
        self.holes[0].iter().map(|&hole| name(hole)).collect()
    }

    fn actions(&self, side: Side) -> Vec<String> {
        self.moves[side.index()].iter().map(|&each| self.engine.move_name(each)).collect()
    }

    fn features(&self) -> Vec<Feature> {
        let mut features = Vec::new();
        self.describe(&self.engine.blank(Side::One), Side::One, &mut |hole, what, most, _| {
            features
                .push((hole.map_or(what.to_owned(), |hole| format!("{} {what}", name(hole))), most.into()))
        });
        features
    }

    fn mask(&self, _: impl Tier, now: &PartialMove<Self>, mask: &mut [u64]) -> Option<Outcome> {
        let actions = &self.actions[now.position.side.index()];
        let note = |each: Move| mark(mask, actions[usize::from(each.0)]);
        self.engine.choices(&now.position).map(|legal| self.engine.each(&legal, note)).err()
    }

    fn act(&self, _: impl Tier, now: &mut PartialMove<Self>, action: usize) -> Option<Move> {
        let chosen = self.moves[now.position.side.index()][action];
        self.engine.make(&mut now.position, chosen, &mut ());
        Some(chosen)
    }

    fn observe(&self, now: &PartialMove<Self>, side: Side, row: &mut Row<'_>) {
        self.describe(&now.position, side, &mut |_, _, _, value| row.push(value));
    }
}
