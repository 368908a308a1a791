//! Says what a turn did, and why a game ended.

use super::describe::Voice;
use super::format::{Left, Then, Winner};
use super::layout::{self, name};
use super::sow::Event;
use super::{Move, Position, Sowing, player};
use crate::cpu::{Cpu, Portable, members};
use crate::engine::Engine;
use crate::family::Family;
use crate::words::{count, counters, list};
use crate::{Outcome, Reason, Remark, Side};

const THEY: Voice = Voice("their own", "the opponent's");

/// A long turn is told only this far: relay holes named, and captures within it.
const TOLD: usize = 6;

/// One lap, gathered from its events.
#[derive(Default)]
struct Lap {
    from: u8,
    counters: u8,
    last: u8,
    skipped: u32,
    crossed: Option<u8>,
    rule: Option<usize>,
    capture: Option<(u32, u8)>,
    spared: bool,
}

fn laps(events: Vec<Event>) -> Vec<Lap> {
    let mut laps: Vec<Lap> = Vec::new();
    for event in events {
        match (event, laps.last_mut()) {
            (Event::Lift { hole, counters }, _) => laps.push(Lap { from: hole, counters, ..Lap::default() }),
            (Event::Drop(site), Some(lap)) => lap.last = site,
            (Event::Skip(hole), Some(lap)) => lap.skipped |= 1 << hole,
            (Event::Cross(hole), Some(lap)) => lap.crossed = Some(hole),
            (Event::Rule(index), Some(lap)) => lap.rule = Some(index),
            (Event::Capture { holes, counters }, Some(lap)) => lap.capture = Some((holes, counters)),
            (Event::Spare, Some(lap)) => lap.spared = true,
            (_, None) => {}
        }
    }
    laps
}

/// The events that can be seen on the board.
pub fn steps(events: Vec<Event>) -> Vec<crate::Event> {
    let step = |event| match event {
        Event::Lift { hole, counters } => {
            Some(crate::Event::Lift { hole: name(hole), counters: counters.into() })
        }
        Event::Drop(site) if layout::is_store(site) => Some(crate::Event::Store),
        Event::Drop(hole) => Some(crate::Event::Drop { hole: name(hole) }),
        Event::Skip(hole) | Event::Cross(hole) => Some(crate::Event::Skip { hole: name(hole) }),
        Event::Capture { holes, counters } => Some(crate::Event::Capture {
            holes: members(holes).map(name).collect(),
            counters: counters.into(),
        }),
        Event::Rule(_) | Event::Spare => None,
    };
    events.into_iter().filter_map(step).collect()
}

fn site(site: u8) -> String {
    if layout::is_store(site) { "the store".to_owned() } else { name(site) }
}

pub fn turn(engine: &Sowing, position: &Position, chosen: Move) -> Vec<Remark> {
    let (rules, mover) = (&engine.rules, player(position.side));
    if chosen == Move::PASS {
        return vec![Remark::new("stuck", format!("{mover} has no legal move and passes."))];
    }
    let (after, events) = engine.watch(position, chosen.0);
    let laps = laps(events);
    let (Some(first), Some(last)) = (laps.first(), laps.last()) else { return Vec::new() };
    let sown = format!(
        "{mover} sows {} from {}, ending in {}.",
        counters(first.counters),
        name(first.from),
        site(first.last)
    );
    let mut remarks = vec![Remark::new("direction", sown)];

    if let (Some(rule), [_, relays @ ..]) = (first.rule.filter(|_| laps.len() > 1), &laps[..]) {
        let more = (relays.len() > TOLD).then(|| format!("{} more", relays.len() - TOLD));
        let holes = list(relays.iter().take(TOLD).map(|lap| name(lap.from)).chain(more), "and");
        let end = if after.endless { String::new() } else { format!(", ending in {}", site(last.last)) };
        remarks
            .push(Remark::new(&rules.after_lap[rule].id(), format!("The relay goes on from {holes}{end}.")));
    }
    let skipped = laps.iter().fold(0, |set, lap| set | lap.skipped);
    let by_opening = if engine.in_opening(position) { skipped & rules.opening.skip } else { 0 };
    if by_opening != 0 {
        let text = format!("In the opening, no counter is dropped in {}.", layout::names(by_opening, "or"));
        remarks.push(Remark::new("opening", text));
    }
    if skipped != by_opening {
        let text =
            format!("Coming round, the lap passes over {}.", layout::names(skipped & !by_opening, "and"));
        remarks.push(Remark::new("circuit", text));
    }
    if let Some((hole, lap)) = laps.iter().find_map(|lap| Some((lap.crossed?, lap))) {
        let (own, theirs) = (name(hole), name(lap.last));
        let text =
            format!("In the opening, the last counter crosses to {theirs} instead of falling in {own}.");
        remarks.push(Remark::new("opening", text));
    }

    let on_the_way: Vec<&Lap> = laps[..laps.len() - 1].iter().filter(|lap| lap.capture.is_some()).collect();
    remarks.extend(on_the_way.iter().take(TOLD).filter_map(|lap| consequence(engine, &mover, lap)));
    if let Some(rule) = on_the_way.get(TOLD).and_then(|lap| lap.rule) {
        let more = count((on_the_way.len() - TOLD) as u64, "more capture follows", "more captures follow");
        remarks.push(Remark::new(&rules.after_lap[rule].id(), format!("{more}.")));
    }
    if !after.endless {
        remarks.extend(consequence(engine, &mover, last));
    }
    remarks
}

/// What the rule after a lap did, with its reason.
fn consequence(engine: &Sowing, mover: &str, lap: &Lap) -> Option<Remark> {
    let rule = &engine.rules.after_lap[lap.rule?];
    if lap.spared {
        return Some(Remark::new(
            "grand-slam",
            "That would take all of the opponent's counters, so nothing is captured.",
        ));
    }
    let again = rule.then == Then::MoveAgain;
    let effect = match lap.capture {
        Some((holes, taken)) => {
            let and = if again { " and moves again" } else { "" };
            format!("{mover} captures {} from {}{and}", counters(taken), layout::names(holes, "and"))
        }
        None if again => format!("{mover} moves again"),
        None if rule.take.is_empty() => "the turn ends".to_owned(),
        None => "the turn ends, with nothing there to capture".to_owned(),
    };
    let reason = if rule.when.is_empty() { String::new() } else { format!("{}, so ", rule.condition(THEY)) };
    Some(Remark::new(&rule.id(), format!("{reason}{effect}.")))
}

pub fn end(engine: &Sowing, position: &Position, outcome: Outcome) -> Vec<Remark> {
    let (rules, side) = (&engine.rules, position.side);
    let occupied = Portable.occupied(&position.holes);
    let (rule, cause) = match outcome.reason {
        Reason::EmptySide => {
            let empty = side.other_if(occupied & rules.owned[side.index()] != 0);
            ("empty-side", format!("{}'s holes are all empty", player(empty)))
        }
        Reason::Stuck => ("stuck", format!("{} has no legal move", player(side))),
        Reason::BothStuck => ("stuck", "neither player can move".to_owned()),
        Reason::Majority => (
            "majority",
            format!("{} has more than half of the counters", player(outcome.winner.unwrap_or(side))),
        ),
        Reason::Repetition => {
            ("repetition", format!("this position has come up {}", rules.repetition.occasion()))
        }
        _ => ("endless-relay", "the turn is still going after 10,000 laps".to_owned()),
    };
    let verdict =
        outcome.winner.map_or("the game is a draw".to_owned(), |winner| format!("{} wins", player(winner)));
    if !rules.is_counted(outcome.reason) || rules.winner == Winner::Nobody {
        return vec![Remark::new(rule, format!("{cause}, so {verdict}."))];
    }

    let mut remarks = vec![Remark::new(rule, format!("{cause}, so the game ends."))];
    let score = engine.settle(position, outcome).captured;
    let left = counters(rules.total - position.captured[0] - position.captured[1]);
    let gain = |side: Side| score[side.index()] - position.captured[side.index()];
    let leftovers = match rules.leftovers {
        _ if occupied == 0 => None,
        Left::ToOwner => Some(format!(
            "of the {left} left, player 1 takes {} and player 2 takes {}.",
            gain(Side::One),
            gain(Side::Two)
        )),
        Left::Draw if outcome.winner.is_none() => {
            Some(format!("with {left} left on the board, nobody can win."))
        }
        _ => Some(format!("nobody gets the {left} left on the board.")),
    };
    remarks.extend(leftovers.map(|text| Remark::new("leftovers", text)));
    let first = outcome.winner.unwrap_or(Side::One);
    remarks.push(Remark::new(
        "scoring",
        format!("{verdict}, {} to {}.", score[first.index()], score[(!first).index()]),
    ));
    remarks
}
