//! The sowing engine's plain twin: the rules read straight off, a counter at a time, with no tables.

use super::format::{Emptied, EmptiedHole, LapEnds, Left, Related, Slam, Stuck, Tested, Then, Whose, Winner};
use super::layout::STORES;
use super::sow::Event;
use super::{LAP_LIMIT, Move, Position, Rules, Sowing};
use crate::engine::Engine;
use crate::laws::Twin;
use crate::{Outcome, Reason, Side};

/// The holes in the order of sowing, with the mover's store if it is wanted.
fn ring(rules: &Rules, store_of: Option<Side>) -> Vec<u8> {
    let mut rows =
        [(0..rules.layout.columns).collect::<Vec<_>>(), (16..16 + rules.layout.columns).rev().collect()];
    if rules.layout.clockwise {
        rows.iter_mut().for_each(|row| row.reverse());
    }
    if let Some(side) = store_of {
        rows[side.index()].push(STORES[side.index()]);
    }
    rows.concat()
}

fn along(ring: &[u8], site: u8, steps: usize) -> u8 {
    ring[(ring.iter().position(|&other| other == site).unwrap() + steps) % ring.len()]
}

fn related(rules: &Rules, last: u8, which: Related) -> u8 {
    let ring = ring(rules, None);
    let (steps, across) = match which {
        Related::Last => (0, 0),
        Related::Next => (1, 0),
        Related::Beyond => (2, 0),
        Related::Previous => (ring.len() - 1, 0),
        Related::Opposite => (0, 16),
        Related::OppositeNext => (1, 16),
        Related::OppositeBeyond => (2, 16),
    };
    (along(&ring, last, steps) + across) % 32
}

fn on_side(rules: &Rules, position: &Position, side: Side) -> u8 {
    (0..32).filter(|&hole| rules.owner(hole) == Some(side)).map(|hole| position.holes.at(hole)).sum()
}

/// Sows one lap, and returns every site that got a counter.
fn lap(rules: &Rules, position: &mut Position, from: u8) -> Vec<u8> {
    let (side, opening) = (position.side, position.moves_played < rules.opening.moves);
    let ring = ring(rules, (rules.stores == Some(true)).then_some(side));
    let open = |site: &u8| {
        let emptied = *site == from && rules.emptied_hole == EmptiedHole::Skipped;
        !(emptied || opening && rules.opening.skip >> site & 1 == 1)
    };
    let counters = std::mem::take(&mut position.holes.0[usize::from(from)]);
    let mut sites: Vec<u8> =
        (1..).map(|steps| along(&ring, from, steps)).filter(open).take(counters.into()).collect();
    let last = sites.last_mut().unwrap();
    if opening && rules.opening.cross && rules.owner(*last) == Some(side) {
        let mut onward = (1..ring.len()).map(|steps| along(&ring, *last, steps)).filter(open);
        *last = onward.find(|&site| rules.owner(site) == Some(!side)).unwrap_or(*last);
    }
    for &site in &sites {
        match STORES.contains(&site) {
            true => position.captured[side.index()] += 1,
            false => position.holes.0[usize::from(site)] += 1,
        }
    }
    sites
}

/// Returns the next position, and whether anything was captured from the opponent's holes.
fn turn(rules: &Rules, mut position: Position, mut from: u8) -> (Position, bool) {
    let (side, mut robbed, mut again) = (position.side, false, false);
    for laps in 1.. {
        let last = *lap(rules, &mut position, from).last().unwrap();
        let sown = position;
        let passes = |test: &super::after_lap::Test, hole: u8| {
            test.whose.is_none_or(|whose| whose == rules.whose(hole, side))
                && test.allows(sown.holes.at(hole))
        };
        let rule = rules.after_lap.iter().find(|rule| match STORES.contains(&last) {
            true => rule.when.iter().any(|test| test.whose == Some(Whose::Store)),
            false => rule.when.iter().all(|test| passes(test, related(rules, last, test.hole))),
        });
        let Some(rule) =
            rule.filter(|_| !(rules.opening.one_lap && position.moves_played < rules.opening.moves))
        else {
            break;
        };
        let mut taken: Vec<u8> = rule.take.iter().map(|&hole| related(rules, last, hole)).collect();
        if rule.chain {
            let ring = ring(rules, None);
            let back = (1..ring.len()).rev().map(|steps| along(&ring, last, steps));
            taken.extend(back.take_while(|&hole| passes(rule.test(Related::Last).unwrap(), hole)));
        }
        for hole in taken {
            position.captured[side.index()] += std::mem::take(&mut position.holes.0[usize::from(hole)]);
        }
        let (had, has) = (on_side(rules, &sown, !side), on_side(rules, &position, !side));
        if rules.grand_slam == Some(Slam::CapturesNothing) && had > 0 && has == 0 {
            position = sown;
        }
        robbed |= has < had;
        again = rule.then == Then::MoveAgain;
        from = match rule.then {
            Then::LiftLast => last,
            Then::LiftNext => related(rules, last, Related::Next),
            Then::EndTurn | Then::MoveAgain => break,
        };
        if position.holes.at(from) == 0 {
            break;
        }
        if laps == LAP_LIMIT {
            position.endless = true;
            break;
        }
    }
    (
        Position {
            side: if again { side } else { !side },
            moves_played: position.moves_played + 1,
            ..position
        },
        robbed,
    )
}

fn passed(position: &Position) -> Position {
    Position { side: !position.side, moves_played: position.moves_played + 1, ..*position }
}

fn starts(rules: &Rules, position: &Position) -> Vec<u8> {
    let side = position.side;
    let allowed = |&hole: &u8| {
        let mut sown = *position;
        let sites = lap(rules, &mut sown, hole);
        let last = *sites.last().unwrap();
        let outside_opening = position.moves_played < rules.opening.moves
            && rules.opening.from.is_some_and(|from| from >> hole & 1 == 0);
        let blocked = rules.first_lap == Some(LapEnds::NotInOccupiedOwnHole)
            && rules.owner(last) == Some(side)
            && sown.holes.at(last) > 1;
        let starves = rules.feeding == Some(true)
            && on_side(rules, position, !side) == 0
            && sites.iter().all(|&site| rules.owner(site) != Some(!side));
        let slams = rules.grand_slam == Some(Slam::Forbidden) && {
            let (next, robbed) = turn(rules, *position, hole);
            robbed && on_side(rules, &next, !side) == 0
        };
        !(outside_opening || blocked || starves || slams)
    };
    (0..32)
        .filter(|&hole| rules.owner(hole) == Some(side) && position.holes.at(hole) > 0)
        .filter(allowed)
        .collect()
}

fn counted(rules: &Rules, position: &Position, reason: Reason) -> Outcome {
    let [one, two] = Side::BOTH.map(|side| {
        position.captured[side.index()]
            + if rules.leftovers == Left::ToOwner { on_side(rules, position, side) } else { 0 }
    });
    let void = rules.leftovers == Left::Draw && position.holes.0.iter().any(|&counters| counters > 0);
    let decided = rules.winner == Winner::MostCaptures && !void && one != two;
    Outcome { winner: decided.then_some(if one > two { Side::One } else { Side::Two }), reason }
}

impl Twin for Sowing {
    fn plain_moves(&self, position: &Position) -> Result<Vec<(String, Position)>, Outcome> {
        let (rules, side) = (&self.rules, position.side);
        if position.endless {
            return Err(Outcome::draw(Reason::EndlessRelay));
        }
        for player in Side::BOTH {
            if rules.majority == Some(true)
                && 2 * u32::from(position.captured[player.index()]) > rules.total.into()
            {
                return Err(Outcome::win(player, Reason::Majority));
            }
        }
        for player in [side, !side] {
            match rules.empty_side {
                _ if on_side(rules, position, player) > 0 => {}
                Some((Tested::OnTurn, _)) if player != side => {}
                Some((_, Emptied::Lose)) => return Err(Outcome::win(!player, Reason::EmptySide)),
                Some((_, Emptied::End)) => return Err(counted(rules, position, Reason::EmptySide)),
                None => {}
            }
        }
        let holes = starts(rules, position);
        if !holes.is_empty() {
            return Ok(holes
                .into_iter()
                .map(|hole| (self.move_name(Move(hole)), turn(rules, *position, hole).0))
                .collect());
        }
        let mut later = std::iter::successors(Some(*position), |position| Some(passed(position)));
        match rules.stuck {
            Stuck::Lose => Err(Outcome::win(!side, Reason::Stuck)),
            Stuck::End => Err(counted(rules, position, Reason::Stuck)),
            Stuck::Pass
                if (0..rules.opening.moves + 3).all(|_| starts(rules, &later.next().unwrap()).is_empty()) =>
            {
                Err(counted(rules, position, Reason::BothStuck))
            }
            Stuck::Pass => Ok(vec![("pass".to_owned(), passed(position))]),
        }
    }

    fn pieces(&self, position: &Position) -> u32 {
        position.holes.0.iter().chain(&position.captured).map(|&counters| u32::from(counters)).sum()
    }

    fn check_events(&self, position: &Position, chosen: Move) {
        if chosen == Move::PASS {
            return;
        }
        let (next, events) = self.watch(position, chosen.0);
        assert_eq!(next, self.play(position, chosen));
        let (mut holes, mut captured, mut hand) = (position.holes.0, position.captured, 0);
        for event in events {
            match event {
                Event::Lift { hole, counters } => {
                    assert_eq!((hand, counters), (0, std::mem::take(&mut holes[usize::from(hole)])));
                    hand = counters;
                }
                Event::Drop(site) => {
                    hand -= 1;
                    *if STORES.contains(&site) {
                        &mut captured[position.side.index()]
                    } else {
                        &mut holes[usize::from(site)]
                    } += 1;
                }
                Event::Capture { holes: set, counters } => {
                    let taken =
                        crate::cpu::members(set).map(|hole| std::mem::take(&mut holes[usize::from(hole)]));
                    assert_eq!(taken.sum::<u8>(), counters);
                    captured[position.side.index()] += counters;
                }
                Event::Skip(_) | Event::Cross(_) | Event::Rule(_) | Event::Spare => {}
            }
        }
        assert_eq!((holes, captured, hand), (next.holes.0, next.captured, 0));
    }

    fn scatter(&self, random: &mut crate::Random) -> Position {
        let mut position = Position { holes: Default::default(), ..crate::family::Family::start(self) };
        let ring = ring(&self.rules, None);
        let on_board = 1 + random.below(self.rules.total.into()) as u8;
        // A few large heaps bring out full circuits, and a few counters the endings.
        let heaps: Vec<u8> =
            (0..1 + random.below(12)).map(|_| ring[random.below(ring.len() as u32) as usize]).collect();
        for _ in 0..on_board {
            position.holes.0[usize::from(heaps[random.below(heaps.len() as u32) as usize])] += 1;
        }
        let one = random.below(u32::from(self.rules.total - on_board) + 1) as u8;
        let (side, moves_played) = (Side::BOTH[random.below(2) as usize], random.below(6));
        Position { captured: [one, self.rules.total - on_board - one], side, moves_played, ..position }
    }
}
