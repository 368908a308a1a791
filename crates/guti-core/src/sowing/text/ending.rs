//! Says why a game or a round ended, and who won it.

use crate::base::words::counters;
use crate::base::{Outcome, Reason, Remark, Side};
use crate::sowing::geometry::names;
use crate::sowing::rules::ending::Ending;
use crate::sowing::rules::mechanisms::leftovers::Left;
use crate::sowing::rules::mechanisms::scoring::Winner;
use crate::sowing::sides::player;
use crate::sowing::wide::Wide;
use crate::sowing::wide::position::{Phase, Position};

/// The rule that ends play here, and why it does.
fn cause(wide: &Wide, position: &Position, outcome: Outcome) -> (&'static str, String) {
    let (rules, side) = (&wide.rules, position.side);
    match Ending::of(outcome.reason) {
        Ending::EmptySide => {
            let empty = side.other_if(position.live() & wide.counted_holes(position, side) != 0);
            let holes =
                rules.empty_side.map(|rule| rule.holes(empty, position.claimed() != 0)).unwrap_or_default();
            ("empty-side", format!("{}'s {holes} are all empty", player(empty)))
        }
        Ending::Stuck => ("stuck", format!("{} has no legal move", player(side))),
        Ending::BothStuck => ("stuck", "neither player can move".to_owned()),
        Ending::Majority => (
            "majority",
            format!("{} has more than half of the counters", player(outcome.winner.unwrap_or(side))),
        ),
        Ending::Target => {
            let who = outcome.winner.map_or("each player".to_owned(), player);
            (
                "target",
                format!("{who} has captured {}", counters(position.captured[0].max(position.captured[1]))),
            )
        }
        Ending::Repetition => {
            ("repetition", format!("this position has come up {}", rules.repetition.occasion()))
        }
        Ending::EndlessRelay => ("endless-relay", "the turn is still going after 10,000 laps".to_owned()),
        Ending::FewLeft if position.live() == 0 => ("few-left", "no counters are left to sow".to_owned()),
        Ending::FewLeft => {
            ("few-left", format!("only {} can still be sown", counters(position.sum(position.live()))))
        }
        Ending::Prizes => (
            "prizes",
            format!("nothing is left of {}", names(rules.prizes.map_or(0, |prizes| prizes.0), "or")),
        ),
        Ending::CannotFill => match (position.phase, outcome.winner) {
            (Phase::Play, Some(winner)) if wide.shut_out(position).is_none() => {
                ("rounds", format!("{} has no counters at all", player(!winner)))
            }
            (Phase::Play, Some(winner)) => {
                ("rounds", format!("all of {}'s holes are closed", player(!winner)))
            }
            (_, Some(winner)) => {
                let left = counters(position.captured[(!winner).index()]);
                ("rounds", format!("with {left}, {} cannot set out another round", player(!winner)))
            }
            (_, None) => ("rounds", "neither player can set out another round".to_owned()),
        },
        Ending::Agreement => ("scoring", "the players have agreed to stop and count".to_owned()),
        Ending::RoundLimit => ("rounds", "this was round 9,999".to_owned()),
    }
}

/// Where the counters on the board go when they are counted.
fn counting(wide: &Wide, position: &Position, winner: Option<Side>) -> Vec<Remark> {
    let (score, held, mut remarks) = (wide.swept(position).captured, position.scores(), Vec::new());
    if held != position.captured {
        let [one, two] = [0, 1].map(|side| held[side] - position.captured[side]);
        remarks.push(Remark::new(
            "claims",
            format!("Claimed holes give player 1 {} and player 2 {two}.", counters(one)),
        ));
    }
    let left = counters(wide.rules.start.total - held[0] - held[1] - position.out);
    let [one, two] = [0, 1].map(|side| score[side] - held[side]);
    let leftovers = match wide.rules.leftovers.then {
        _ if position.live() == 0 => None,
        Left::ToOwner => Some(format!("of the {left} left, player 1 takes {one} and player 2 takes {two}.")),
        Left::ToPlayer2 => Some(format!("player 2 takes the {} left.", counters(two))),
        Left::ToLastMover => {
            let last = player(position.side.other_if(!position.sowed_last));
            Some(format!("{last} sowed last, and takes the {} left.", counters(one + two)))
        }
        Left::Draw if winner.is_none() => Some(format!("with {left} left on the board, nobody can win.")),
        _ if position.claimed() != 0 => Some(format!("nobody gets the {left} left in unclaimed holes.")),
        _ => Some(format!("nobody gets the {left} left on the board.")),
    };
    remarks.extend(leftovers.map(|text| Remark::new("leftovers", text)));
    remarks
}

/// "7 to 5", with the winner's first.
fn score_line(score: [u8; 2], winner: Option<Side>) -> String {
    let first = winner.unwrap_or(Side::One);
    format!("{} to {}", score[first.index()], score[(!first).index()])
}

pub fn of_game(wide: &Wide, position: &Position, outcome: Outcome) -> Vec<Remark> {
    let (rule, cause) = cause(wide, position, outcome);
    let verdict =
        outcome.winner.map_or("the game is a draw".to_owned(), |winner| format!("{} wins", player(winner)));
    let scored = |score: [u8; 2]| format!("{verdict}, {}.", score_line(score, outcome.winner));
    if outcome.reason == Reason::Majority {
        return vec![Remark::new(rule, format!("{cause}, so {}", scored(position.captured)))];
    }
    if !wide.rules.is_counted(outcome.reason) || wide.rules.scoring == Winner::Nobody {
        return vec![Remark::new(rule, format!("{cause}, so {verdict}."))];
    }
    let mut remarks = vec![Remark::new(rule, format!("{cause}, so the game ends."))];
    remarks.extend(counting(wide, position, outcome.winner));
    remarks.push(Remark::new("scoring", scored(wide.swept(position).captured)));
    remarks
}

/// Nothing, unless a round ends in this position, which a move has just left.
pub fn of_round(wide: &Wide, position: &Position) -> Vec<Remark> {
    let mut cleared = *position;
    wide.arrive(&mut cleared, &mut ());
    let Some(outcome) = wide.choices(position).err().filter(|_| cleared.phase != position.phase) else {
        return Vec::new();
    };
    let (rule, cause) = cause(wide, position, outcome);
    let mut remarks = vec![Remark::new(rule, format!("{cause}, so the round ends."))];
    remarks.extend(counting(wide, position, outcome.winner));
    let (counted, [one, two]) = (wide.swept(position).captured, cleared.captured);
    if counted != cleared.captured {
        let (giver, given) =
            (player(Side::One.other_if(two < counted[1])), counters(one.abs_diff(counted[0])));
        remarks.push(Remark::new("handicaps", format!("{giver} gives back {given}.")));
    }
    let winner = (one != two).then_some(Side::One.other_if(two > one));
    let verdict = match winner {
        Some(winner) => format!("{} wins round {}", player(winner), position.round),
        None => format!("round {} is tied", position.round),
    };
    remarks.push(Remark::new("rounds", format!("{verdict}, {}.", score_line(cleared.captured, winner))));
    remarks
}
