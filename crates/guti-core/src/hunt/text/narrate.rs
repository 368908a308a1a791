//! Says what a turn did, and why a game ended.

use super::rare::{captures_by_step, cleared, row_hop_events, victims};
use crate::base::words::{a, count, list};
use crate::base::{Event, Outcome, Remark, members};
use crate::hunt::engine::Hunt;
use crate::hunt::engine::moves::MoveEvent;
use crate::hunt::geometry::Hop;
use crate::hunt::position::{Move, Pieces as Position};
use crate::hunt::rules::ending::Ending;
use crate::hunt::rules::mechanisms::placing::placing_rule;
use crate::hunt::rules::mechanisms::stuck::{Blocked, stuck_rule};
use crate::hunt::sides::{HUNTERS, PREY};
use crate::simd::Portable;

/// What a move does.
struct Watched {
    after: Position,
    hops: Vec<Hop>,
    /// Where it leaves the hunters that it loses.
    huffed: u64,
    /// Where it captures in any other way than by those hops.
    taken: u64,
}

fn watch(engine: &Hunt, position: &Position, chosen: Move) -> Watched {
    let (mut events, mut hops, mut huffed, mut taken) = (Vec::new(), Vec::new(), 0, 0);
    let after = engine.watch(*position, chosen, &mut events);
    for event in events {
        match event {
            MoveEvent::Hop(hop) => hops.push(hop),
            MoveEvent::Huff(points) => huffed = points,
            MoveEvent::Take(points) => taken = points,
        }
    }
    Watched { after, hops, huffed, taken }
}

pub fn steps(engine: &Hunt, position: &Position, chosen: Move) -> Vec<Event> {
    let (name, Watched { hops, huffed, taken, .. }) =
        (|point: u8| engine.rules.board.name(point).to_owned(), watch(engine, position, chosen));
    let is_clearing = engine.rules.clearing.is_due(position);
    match chosen {
        Move::Pass => Vec::new(),
        Move::Place(point) if is_clearing => vec![Event::Take { point: name(point) }],
        Move::Step { from, to } if is_clearing => vec![Event::Carry { from: name(from), to: name(to) }],
        Move::RowHop { from, to } => row_hop_events(engine, from, to),
        Move::Place(point) => vec![Event::Place { point: name(point) }],
        Move::Step { from, to } => {
            let huffs = members(huffed).map(|point| Event::Huff { point: name(point) });
            let takes = members(taken).map(|point| Event::Take { point: name(point) });
            [Event::Step { from: name(from), to: name(to) }].into_iter().chain(huffs).chain(takes).collect()
        }
        Move::Hops { from, .. } => {
            let mut at = from;
            let step = |hop: Hop| Event::Hop {
                from: name(std::mem::replace(&mut at, hop.to)),
                over: name(hop.over),
                to: name(hop.to),
            };
            hops.into_iter().map(step).collect()
        }
    }
}

pub fn turn(engine: &Hunt, position: &Position, chosen: Move) -> Vec<Remark> {
    let (rules, side) = (&engine.rules, position.side);
    let (name, piece) = (|point: u8| rules.board.name(point), rules.sides.piece(side));
    let Watched { after, hops, huffed, taken } = watch(engine, position, chosen);
    let (is_clearing, mut more) = (rules.clearing.is_due(position), Vec::new());
    let remark = match chosen {
        Move::Place(point) if is_clearing => cleared(engine, &after, point, None),
        Move::Step { from, to } if is_clearing => cleared(engine, &after, from, Some(to)),
        Move::RowHop { from, to } => {
            let row = victims(engine, position, taken);
            Remark::new(
                "row-hops",
                format!("The {piece} on {} hops to {}, capturing {row}.", name(from), name(to)),
            )
        }
        Move::Pass => {
            let passes = rules.sides.does(side, "cannot move and passes", "cannot move and pass");
            let early = if rules.stuck.then[side.index()] != Blocked::Pass {
                "; a blockade does not count yet"
            } else {
                ""
            };
            Remark::new(stuck_rule(side), format!("{passes}{early}."))
        }
        Move::Place(point) => {
            let is_waited_for = rules.placing[side.index()].other_side_waits && after.hand(!side) == 0;
            let rest = match after.hand(side) {
                _ if rules.clearing.is_due(&after) => {
                    format!("; now {} must be cleared", rules.sides.pieces(PREY, rules.clearing.left(&after)))
                }
                0 if rules.start.position.hand(side) == 1 => String::new(),
                0 => "; that was the last one in hand".to_owned(),
                in_hand if is_waited_for => format!("; {in_hand} more to place in this turn"),
                in_hand if after.side == side => format!(
                    "; {} more to place in this turn",
                    in_hand
                        .checked_sub(engine.tables.in_hand_after_first_turn[side.index()])
                        .unwrap_or(in_hand)
                ),
                in_hand => format!("; {in_hand} still in hand"),
            };
            Remark::new(placing_rule(side), format!("{} is placed on {}{rest}.", a(piece), name(point)))
        }
        Move::Step { from, to } => {
            let mover = match rules.height(position, from) {
                1 => format!("the {piece} on {}", name(from)),
                _ => format!("{} from the stack on {}", a(piece), name(from)),
            };
            let stack = match rules.height(&after, to) {
                height @ 2.. => format!(", making a stack of {height}"),
                _ => String::new(),
            };
            more = captures_by_step(engine, position, to, taken);
            match rules.board.neighbours[usize::from(from)] >> to & 1 {
                1 => Remark::new("steps", format!("{mover} steps to {}{stack}.", name(to))),
                _ => Remark::new("long-moves", format!("{mover} goes on to {}.", name(to))),
            }
        }
        Move::Hops { from, .. } => {
            let path = hops.iter().map(|hop| name(hop.to)).collect::<Vec<_>>().join(", then ");
            let over = hops.iter().fold(0, |set, hop| set | 1 << hop.over);
            let victims = match hops.len() {
                captured if members(over).any(|point| rules.height(position, point) > 1) => {
                    format!(
                        "{} from {}",
                        rules.sides.pieces(PREY, captured as u64),
                        rules.board.list(over, "and")
                    )
                }
                1 => format!("the {} on {}", rules.sides.piece(PREY), name(hops[0].over)),
                _ => format!(
                    "the {} on {}",
                    rules.sides.name(PREY),
                    list(hops.iter().map(|hop| name(hop.over)), "and")
                ),
            };
            if after.side == side {
                let moves = rules.sides.does(side, "moves", "move");
                more.push(Remark::new("hops", format!("It could hop again, so {moves} once more.")));
            }
            let rule = if hops.len() == 1 { "capture" } else { "hops" };
            Remark::new(rule, format!("The {piece} on {} hops to {path}, capturing {victims}.", name(from)))
        }
    };
    let huff = (huffed != 0).then(|| {
        let (who, is) =
            if huffed.count_ones() == 1 { (piece, "is") } else { (rules.sides.name(side), "are") };
        let points = rules.board.list(huffed, "and");
        Remark::new("huffing", format!("The {who} now on {points} could have hopped, and {is} removed."))
    });
    [remark].into_iter().chain(huff).chain(more).collect()
}

pub fn end(engine: &Hunt, position: &Position, outcome: Outcome) -> Remark {
    let rules = &engine.rules;
    let (rule, cause) = match Ending::of(outcome.reason) {
        Ending::Captures if outcome.winner == Some(PREY) => {
            ("enclosing", format!("no {} is left", rules.sides.piece(HUNTERS)))
        }
        Ending::Captures => {
            let captured =
                rules.sides.pieces(PREY, u32::from(rules.sides.prey) - position.prey_left(Portable));
            ("hunters-win", format!("{} captured {captured}", rules.sides.does(HUNTERS, "has", "have")))
        }
        Ending::Stuck => {
            (stuck_rule(position.side), format!("the {} cannot move", rules.sides.name(position.side)))
        }
        Ending::BothStuck => (stuck_rule(position.side), "neither side can move".to_owned()),
        Ending::Huffed => ("huffing", format!("no {} is left", rules.sides.piece(HUNTERS))),
        Ending::Goal => {
            let (rule, [reach, fill]) =
                (engine.goal_rule(position, outcome.winner.unwrap_or(HUNTERS)), rules.goals.points);
            let (has, points) =
                (rules.sides.does(HUNTERS, "has", "have"), |set| rules.board.list(set, "and"));
            let cause = match rule {
                "hunters-goal" => format!("{has} reached {}", points(position.hunters & reach)),
                "getting-past" => format!("{has} got past every {}", rules.sides.piece(PREY)),
                "prey-goal" => format!("{} {}", rules.sides.does(PREY, "holds", "hold"), points(fill)),
                _ => format!("{has} been trapped on {}", points(position.hunters)),
            };
            (rule, cause)
        }
        Ending::MoveLimit => {
            ("move-limit", format!("the limit of {} is reached", count(position.moves, "move", "moves")))
        }
        Ending::Repetition if rules.repetition.is_banned => (
            "repetition",
            format!("every move of the {} would repeat a position", rules.sides.name(position.side)),
        ),
        Ending::Repetition => {
            ("repetition", format!("this position has come up {}", rules.repetition.rule.occasion()))
        }
        Ending::TooManyChains => {
            ("hops", "there are over a million chains of hops here, more than Guti can list".to_owned())
        }
    };
    let verdict = outcome
        .winner
        .map_or("the game is a draw".to_owned(), |winner| rules.sides.does(winner, "wins", "win"));
    Remark::new(rule, format!("{cause}, so {verdict}."))
}
