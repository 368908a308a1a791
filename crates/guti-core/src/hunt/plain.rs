//! The hunt engine's plain twin: it walks the lines as the rule file gives them, with no tables.

use super::format::Blocked;
use super::{HUNTERS, Hunt, Move, PREY, Position, Rules};
use crate::engine::Engine;
use crate::laws::Twin;
use crate::{Outcome, Random, Reason, Side};

/// The points that follow `from` on each line through it, in each direction.
fn rays(rules: &Rules, from: u8) -> Vec<Vec<u8>> {
    let both_ways =
        rules.board.lines.iter().flat_map(|line| [line.clone(), line.iter().rev().copied().collect()]);
    both_ways
        .filter_map(|line| Some(line[line.iter().position(|&point| point == from)? + 1..].to_vec()))
        .collect()
}

fn has(set: u64, point: u8) -> bool {
    set >> point & 1 == 1
}

fn hops(rules: &Rules, position: Position, from: u8, so_far: &str, found: &mut Vec<(String, Position)>) {
    for ray in rays(rules, from) {
        let [over, to, ..] = ray[..] else { continue };
        if has(position.prey, over) && !has(position.hunters | position.prey, to) {
            let (hunters, prey) = (position.hunters - (1 << from) + (1 << to), position.prey - (1 << over));
            let (name, next) = (
                format!("{so_far}x{}", rules.board.name(to)),
                Position { hunters, prey, side: PREY, ..position },
            );
            if rules.chain {
                hops(rules, next, to, &name, found);
            }
            found.push((name, next));
        }
    }
}

fn own_moves(rules: &Rules, position: Position) -> Vec<(String, Position)> {
    let (name, side) = (|point: u8| rules.board.name(point), position.side);
    let points = || 0..rules.board.names.len() as u8;
    let is_empty = |point: &u8| !has(position.hunters | position.prey, *point);
    if side == PREY && position.in_hand > 0 {
        let placed = rules.start.in_hand - position.in_hand + 1;
        let next = Position {
            in_hand: position.in_hand - 1,
            side: if placed < rules.placed_at_first { PREY } else { HUNTERS },
            ..position
        };
        return points()
            .filter(is_empty)
            .map(|to| (name(to).to_owned(), Position { prey: next.prey + (1 << to), ..next }))
            .collect();
    }
    let mut found = Vec::new();
    let movers = || points().filter(|&point| has([position.hunters, position.prey][side.index()], point));
    if side == HUNTERS {
        movers().for_each(|from| hops(rules, position, from, name(from), &mut found));
    }
    if found.is_empty() || !rules.compulsory {
        for from in movers() {
            for to in rays(rules, from).iter().filter_map(|ray| ray.first().copied()).filter(is_empty) {
                let mut next = Position { side: !side, ..position };
                *[&mut next.hunters, &mut next.prey][side.index()] ^= (1 << from) + (1 << to);
                found.push((format!("{}-{}", name(from), name(to)), next));
            }
        }
    }
    found
}

impl Twin for Hunt {
    fn plain_moves(&self, position: &Position) -> Result<Vec<(String, Position)>, Outcome> {
        let (rules, side) = (&self.rules, position.side);
        if rules.prey - position.in_hand - position.prey.count_ones() as u8 >= rules.captures_to_win {
            return Err(Outcome::win(HUNTERS, Reason::Captures));
        }
        let (moves, passed) = (own_moves(rules, *position), Position { side: !side, ..*position });
        match rules.stuck {
            _ if !moves.is_empty() => Ok(moves),
            stuck if stuck[side.index()] == Blocked::Lose => Err(Outcome::win(!side, Reason::Stuck)),
            [Blocked::Pass, Blocked::Pass] if own_moves(rules, passed).is_empty() => {
                Err(Outcome::draw(Reason::BothStuck))
            }
            _ => Ok(vec![("pass".to_owned(), passed)]),
        }
    }

    fn pieces(&self, position: &Position) -> u32 {
        assert_eq!(position.hunters & position.prey, 0);
        assert_eq!((position.hunters | position.prey) & !self.rules.board.all(), 0);
        position.hunters.count_ones()
    }

    fn check_events(&self, position: &Position, chosen: Move) {
        let (mut next, mut hops) = (*position, Vec::new());
        self.make(&mut next, chosen, &mut hops);
        assert_eq!(next, self.play(position, chosen));
        assert_eq!(self.prey_left(&next) + hops.len() as u32, self.prey_left(position));
        assert!(hops.iter().all(|hop| has(position.prey & !next.prey, hop.over)));
    }

    fn scatter(&self, random: &mut Random) -> Position {
        let rules = &self.rules;
        let mut free: Vec<u8> = (0..rules.board.names.len() as u8).collect();
        let in_hand = random.below(2) * random.below(u32::from(rules.start.in_hand) + 1);
        // Crowded boards bring out the blockades.
        let prey = (u32::from(rules.prey) - in_hand).min(random.below(2 * u32::from(rules.prey)));
        let side = Side::BOTH[random.below(2) as usize];
        let mut take = |pieces: u32| {
            (0..pieces).map(|_| 1 << free.swap_remove(random.below(free.len() as u32) as usize)).sum()
        };
        Position {
            hunters: take(rules.start.hunters.count_ones()),
            prey: take(prey),
            in_hand: in_hand as u8,
            side,
        }
    }
}
