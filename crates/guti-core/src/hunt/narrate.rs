//! Says what a turn did, and why a game ended.

use super::lines::Hop;
use super::{HUNTERS, Hunt, Move, PREY, Position};
use crate::words::list;
use crate::{Event, Outcome, Reason, Remark, Side};

pub fn stuck_rule(side: Side) -> &'static str {
    if side == HUNTERS { "stuck-hunters" } else { "stuck-prey" }
}

pub fn steps(engine: &Hunt, chosen: Move) -> Vec<Event> {
    let name = |point: u8| engine.rules.board.name(point).to_owned();
    match chosen {
        Move::Pass => Vec::new(),
        Move::Place(point) => vec![Event::Place { point: name(point) }],
        Move::Step { from, to } => vec![Event::Step { from: name(from), to: name(to) }],
        Move::Hops { from, route } => {
            let mut at = from;
            let step = |hop: Hop| Event::Hop {
                from: name(std::mem::replace(&mut at, hop.to)),
                over: name(hop.over),
                to: name(hop.to),
            };
            engine.hops_along(from, route).map(step).collect()
        }
    }
}

pub fn turn(engine: &Hunt, position: &Position, chosen: Move) -> Vec<Remark> {
    let (rules, side) = (&engine.rules, position.side);
    let (name, piece) = (|point: u8| rules.board.name(point), rules.piece(side));
    let (mut after, mut hops) = (*position, Vec::new());
    engine.make(&mut after, chosen, &mut hops);
    let remark = match chosen {
        Move::Pass => Remark::new(
            stuck_rule(side),
            format!("{}.", rules.side_does(side, "cannot move and passes", "cannot move and pass")),
        ),
        Move::Place(point) => {
            let rest = match after.in_hand {
                0 => "that was the last one in hand".to_owned(),
                _ if after.side == PREY => format!(
                    "{} more to place in this turn",
                    after.in_hand - engine.tables.in_hand_after_first_turn
                ),
                in_hand => format!("{in_hand} still in hand"),
            };
            Remark::new("placing", format!("A {piece} is placed on {}; {rest}.", name(point)))
        }
        Move::Step { from, to } => {
            Remark::new("steps", format!("The {piece} on {} steps to {}.", name(from), name(to)))
        }
        Move::Hops { from, .. } => {
            let path = hops.iter().map(|hop| name(hop.to)).collect::<Vec<_>>().join(", then ");
            let victims = list(hops.iter().map(|hop| name(hop.over)), "and");
            let (rule, prey) = if hops.len() == 1 {
                ("capture", rules.piece(PREY))
            } else {
                ("hops", rules.side_name(PREY))
            };
            Remark::new(
                rule,
                format!("The {piece} on {} hops to {path}, capturing the {prey} on {victims}.", name(from)),
            )
        }
    };
    vec![remark]
}

pub fn end(engine: &Hunt, position: &Position, outcome: Outcome) -> Remark {
    let rules = &engine.rules;
    let (rule, cause) = match outcome.reason {
        Reason::Captures => {
            let captured = rules.pieces(PREY, u32::from(rules.prey) - engine.prey_left(position));
            ("hunters-win", format!("{} captured {captured}", rules.side_does(HUNTERS, "has", "have")))
        }
        Reason::Stuck => {
            (stuck_rule(position.side), format!("the {} cannot move", rules.side_name(position.side)))
        }
        Reason::BothStuck => (stuck_rule(position.side), "neither side can move".to_owned()),
        Reason::Repetition => {
            ("repetition", format!("this position has come up {}", rules.repetition.occasion()))
        }
        _ => ("hops", "there are over a million chains of hops here, more than Guti can list".to_owned()),
    };
    let verdict = outcome
        .winner
        .map_or("the game is a draw".to_owned(), |winner| rules.side_does(winner, "wins", "win"));
    Remark::new(rule, format!("{cause}, so {verdict}."))
}
