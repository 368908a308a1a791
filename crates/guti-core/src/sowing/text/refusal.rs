//! Reads a move, or gives the reason why it is refused.

use super::moves::{ANTICLOCKWISE, CLOCKWISE, split_way, way_name, write};
use super::prompt;
use crate::base::Error;
use crate::base::words::{counters, list, quoted};
use crate::sowing::geometry::{has, name};
use crate::sowing::rules::mechanisms::feeding::Fed;
use crate::sowing::rules::mechanisms::first_lap::LapEnds;
use crate::sowing::rules::mechanisms::starting::Starts;
use crate::sowing::sides::player;
use crate::sowing::wide::Wide;
use crate::sowing::wide::position::{Move, Phase, Position};
use crate::sowing::wide::starts::Filter;

/// The id of a rule, and how a move breaks it.
type Refusal = (&'static str, String);

pub fn read_move(wide: &Wide, position: &Position, text: &str) -> Result<Move, Error> {
    let (moves, mut legal) = (wide.choices(position).unwrap_or_default(), Vec::new());
    wide.each(&moves, |each| legal.push(each));
    let (named, clockwise) = split_way(text);
    let hole = wide.rules.layout.hole_named(named);
    // The way may be left out where only one is legal, and may be given where there is no choice.
    let is_meant = |each: &&Move| match each.word() {
        Some(word) => word == text,
        None if Some(each.hole()) != hole => false,
        None if moves.picks != 0 => clockwise.is_none(),
        None => clockwise
            .is_none_or(|way| (way != wide.rules.layout.clockwise) == wide.goes_other_way(position, **each)),
    };
    let meant: Vec<&Move> = legal.iter().filter(is_meant).collect();
    let is_sowing = position.phase == Phase::Play && moves.picks == 0;
    let (rule, why) = match (&meant[..], hole, prompt::of(wide, position)) {
        ([only], ..) => return Ok(**only),
        ([_, _, ..], ..) => (
            "direction",
            format!(
                "{named} may be sown either way; write {named}-cw for clockwise or {named}-acw for anticlockwise"
            ),
        ),
        (_, _, Some((rule, asked))) if !is_sowing => {
            (rule, format!("{} cannot be played now. {}", quoted(text), asked.trim_end_matches('.')))
        }
        _ if text == "pass" => ("stuck", format!("{} has a move, so may not pass", player(position.side))),
        _ if text == "deal" && wide.rules.rounds().is_some() => {
            ("rounds", "this round is not over yet".to_owned())
        }
        (_, None, _) => {
            ("board", format!("{} is not a hole: the holes are {}", quoted(text), wide.rules.layout.extent()))
        }
        (_, Some(hole), _) => {
            unliftable(wide, position, hole).unwrap_or_else(|| barred(wide, position, hole, clockwise))
        }
    };
    let advice = match legal[..] {
        [only] if only.word().is_some() => format!("The only move is `{}`.", write(only)),
        _ => format!("Play {}.", list(legal.into_iter().map(write), "or")),
    };
    let error = Error::breaking(rule, &why, &advice);
    let plain = error.plain().unwrap_or_default().replace('`', "");
    let spelt = |text: String, (way, word)| text.replace(&format!("-{way}"), word);
    Err(error.plainly(
        [(ANTICLOCKWISE, " anticlockwise"), (CLOCKWISE, " clockwise")].into_iter().fold(plain, spelt),
    ))
}

/// Why no turn of the mover's can start from this hole, if none can.
fn unliftable(wide: &Wide, position: &Position, hole: u8) -> Option<Refusal> {
    let (rules, mover, named) = (&wide.rules, player(position.side), name(hole));
    Some(match (rules.starting.from, position.owner(hole), position.claimer(hole)) {
        _ if has(position.closed, hole) => ("rounds", format!("{named} is closed in this round")),
        (.., Some(claimer)) => (
            "claims",
            format!("{named} is claimed by {}, and a claimed hole is never lifted", player(claimer)),
        ),
        (from, owner, _) if !has(wide.starting_side(position), hole) => match (from, owner) {
            (Starts::Opponent, _) => {
                ("starting", format!("{mover} must start from the opponent's holes, and {named} is not one"))
            }
            (Starts::Owned, _) => {
                ("starting", format!("{named} belongs to nobody, so no turn may start there"))
            }
            (_, None) => (
                "owners",
                format!("{named} belongs to nobody, and a turn must start from one of your own holes"),
            ),
            (_, Some(owner)) => (
                "owners",
                format!("{named} belongs to {}, and {mover} must start from their own holes", player(owner)),
            ),
        },
        _ if position.at(hole) > 0 => return None,
        _ if wide.is_entering(position) => {
            ("reserve", format!("{named} is empty, and the counter must go in an occupied hole"))
        }
        _ => ("direction", format!("{named} is empty, so there is nothing to sow")),
    })
}

/// Why a move from a hole that could be lifted is not legal.
fn barred(wide: &Wide, position: &Position, hole: u8, clockwise: Option<bool>) -> Refusal {
    let (rules, named) = (&wide.rules, name(hole));
    let mut filters = [None; 2];
    wide.starts(position, position.live(), |filter, before, after| {
        (0..2)
            .filter(|&way| has(before[way] & !after[way], hole))
            .for_each(|way| filters[way] = Some(filter));
    });
    let other_way = clockwise.map_or(filters[0].is_none(), |clockwise| clockwise != rules.layout.clockwise);
    let Some(filter) = filters[usize::from(other_way)] else {
        return (
            "direction",
            format!("{named} is only sown {}", way_name(rules.layout.clockwise == other_way)),
        );
    };
    let text = write(wide.sowing_move(hole, other_way));
    match filter {
        Filter::Opening => {
            ("opening", format!("this is an opening move, and the opening may not start from {named}"))
        }
        Filter::OpeningWay => {
            ("opening", format!("the opening is sown {}", way_name(rules.layout.clockwise)))
        }
        Filter::Way => (
            "direction",
            format!("the way has been chosen, and it is {}", way_name(rules.layout.clockwise == other_way)),
        ),
        Filter::Following => (
            "starting",
            "a turn starts from the first occupied hole after the one where the last turn ended".to_owned(),
        ),
        Filter::Least => (
            "starting",
            format!(
                "{named} holds {}, and a turn needs {} to start",
                counters(position.at(hole)),
                rules.starting.least
            ),
        ),
        Filter::SinglesLast => (
            "single-counters",
            format!("{named} holds a single counter, and a fuller hole must be played first"),
        ),
        Filter::IntoEmpty => (
            "single-counters",
            format!("{named} holds a single counter, which may only move into an empty hole"),
        ),
        Filter::LastResort => ("last-resort", format!("{named} may be played only when no other hole can")),
        Filter::Reserve => ("reserve", format!("the reserve's counters may not go in {named}")),
        Filter::NearestEnd => (
            "direction",
            format!("a capture at {named} is sown from the nearer end of the row, so it goes the other way"),
        ),
        Filter::House => (
            "house",
            "the house may be added to without capturing only when no other hole will do".to_owned(),
        ),
        Filter::ReserveSingles => {
            ("reserve", format!("{named} holds a single counter, and a fuller hole must be added to first"))
        }
        Filter::Reversing => {
            let condition = rules.reversing.as_ref().map(|rule| rule.condition()).unwrap_or_default();
            ("reversing", format!("a lap from {named} may go the other way only if {condition}"))
        }
        Filter::FirstLap => {
            let last = name(wide.preview(position, hole, other_way).1.last);
            let which = if rules.first_lap == Some(LapEnds::NotInOwnHole) { "a" } else { "an occupied" };
            (
                "first-lap",
                format!(
                    "the lap from {text} would end in {last}, and a first lap may not end in {which} hole of your own"
                ),
            )
        }
        Filter::Feeding if rules.feeding.by == Fed::EachLap => {
            ("feeding", format!("{text} would leave the opponent nothing to sow"))
        }
        Filter::Feeding if rules.feeding.by == Fed::Turn => {
            ("feeding", format!("the opponent has nothing to sow and must be fed, but {text} leaves them so"))
        }
        Filter::Feeding => (
            "feeding",
            format!("the opponent has no counters and must be given some, but {text} does not reach them"),
        ),
        Filter::GrandSlam => {
            ("grand-slam", format!("{text} would capture all of the opponent's counters, which is forbidden"))
        }
        Filter::Capturing => {
            ("capturing", format!("{text} does not capture, and a turn must begin with a capture if it can"))
        }
    }
}
