//! Laws of what studies count, against plain counts made from the words and events that players see.

use std::collections::HashMap;

use super::{for_every_game, pick};
use crate::studying::{Counted, Observed};
use crate::{Board, Event, Game, Random, Rules, Side, State, Tally};

const MOVE_LIMIT: u32 = 90;

/// How far each side has come, in the terms of `docs/studies.md`.
fn standing(state: &State, captures_score: bool) -> [f64; 2] {
    match state.board() {
        Board::Sowing(board) if captures_score => board.captured.map(f64::from),
        Board::Sowing(board) => Side::BOTH.map(|side| {
            board
                .rows
                .iter()
                .flatten()
                .filter(|hole| hole.owner == Some(side))
                .map(|hole| f64::from(hole.counters))
                .sum()
        }),
        Board::Hunt(board) => {
            let piece = |point: usize| board.points[point].piece;
            let edges = board
                .lines
                .iter()
                .flat_map(|line| line.windows(2))
                .flat_map(|ends| [[ends[0], ends[1]], [ends[1], ends[0]]]);
            let around =
                edges.filter(|&[from, to]| piece(from) == Some(Side::One) && piece(to) != Some(Side::One));
            let around: std::collections::HashSet<usize> = around.map(|[_, to]| to).collect();
            let held = around.iter().filter(|&&point| piece(point).is_some()).count();
            [f64::from(board.captured) / f64::from(board.captures_to_win), held as f64 / around.len() as f64]
        }
    }
}

fn check_plainly(game: &State, seen: &Observed) {
    let (mut state, mut counts) = (game.game().start(), HashMap::<String, u32>::new());
    let (mut choices, mut laps, mut captured, mut passes, mut leaders) = (0, 0, 0, 0, Vec::new());
    let captures_score = state.game().rules().statements().iter().any(|rule| rule.id == "leftovers");
    let mut count = |what: Counted| *counts.entry(format!("{what:?}")).or_default() += 1;
    let mut race = |[one, two]: [f64; 2]| leaders.extend(one.partial_cmp(&two).filter(|order| order.is_ne()));
    for played in game.moves() {
        let board = state.board();
        if matches!(board, Board::Hunt(_)) && state.to_move() == Side::One {
            race(standing(&state, false));
        }
        let mut after = standing(&state, captures_score);
        let mover = state.to_move().index();
        choices += state.legal_moves().len() as u64;
        passes += u64::from(played == "pass");
        state.play(&played).unwrap();
        let (before, mut has_stored) = (captured, false);
        for (index, event) in state.last_events().into_iter().enumerate() {
            let line = |from: &str, to: &str| {
                let Board::Hunt(board) = &board else { unreachable!() };
                let place =
                    |line: &[usize], name| line.iter().position(|&point| board.points[point].name == name);
                let joins = |line: &Vec<usize>| {
                    place(line, from).zip(place(line, to)).is_some_and(|(from, to)| from.abs_diff(to) <= 2)
                };
                Counted::Line(board.lines.iter().position(joins).unwrap())
            };
            let counted = match event {
                Event::Lift { hole, .. } => {
                    (laps, has_stored) = (laps + 1, false);
                    (index == 0).then_some(Counted::Use(hole)).into_iter().collect()
                }
                Event::Store => {
                    captured += 1;
                    (!std::mem::replace(&mut has_stored, true))
                        .then(|| Counted::Rule("stores".into()))
                        .into_iter()
                        .collect()
                }
                Event::Capture { holes, counters } => {
                    captured += u64::from(counters);
                    holes.into_iter().map(Counted::Capture).collect()
                }
                Event::Place { point } => vec![Counted::Use(point), Counted::Rule("placing".into())],
                Event::Step { from, to } => {
                    vec![line(&from, &to), Counted::Use(to), Counted::Rule("steps".into())]
                }
                Event::Hop { from, over, to } => {
                    captured += 1;
                    vec![
                        line(&from, &to),
                        Counted::Use(to),
                        Counted::Capture(over),
                        Counted::Rule("capture".into()),
                    ]
                }
                Event::Drop { .. } | Event::Skip { .. } => Vec::new(),
            };
            counted.into_iter().for_each(&mut count);
        }
        if matches!(board, Board::Sowing(_)) {
            // A finished game shows its leftovers shared out, and they are no captures.
            after[mover] += (captured - before) as f64;
            race(if captures_score { after } else { standing(&state, false) });
        }
    }
    leaders.dedup();
    let plain = [choices, laps, captured, passes, leaders.len().saturating_sub(1) as u64];
    assert_eq!([seen.choices, seen.laps, seen.captured, seen.passes, seen.lead_changes], plain, "{game:?}");
    for (slot, counted) in game.game().counted() {
        if !matches!(&counted, Counted::Rule(id) if !["stores", "placing", "steps", "capture"].contains(&&**id))
        {
            assert_eq!(
                seen.counts[slot],
                counts.get(&format!("{counted:?}")).copied().unwrap_or(0),
                "{counted:?} in {game:?}"
            );
        }
    }
}

/// Every rule that the commentary names has fired, and one that may not be named so often has not fired more.
fn check_rules(game: &State, seen: &Observed) {
    let (mut state, statements) = (game.game().start(), game.game().rules().statements());
    let mut named: Vec<String> = game.explain_end().into_iter().filter_map(|remark| remark.rule).collect();
    for played in game.moves() {
        state.play(&played).unwrap();
        named.extend(state.explain_last_move().into_iter().filter_map(|remark| remark.rule));
    }
    for (slot, counted) in game.game().counted() {
        let Counted::Rule(id) = counted else { continue };
        let times = named.iter().filter(|named| **named == id).count() as u32;
        assert!(statements.iter().any(|rule| rule.id == id), "{id}");
        match &*id {
            "hops" | "hunters-win" | "repetition" | "majority" | "empty-side" | "endless-relay"
            | "leftovers" => {
                assert_eq!(seen.counts[slot], times, "{id} in {game:?}")
            }
            _ if id.starts_with("stuck") => assert_eq!(seen.counts[slot], times, "{id} in {game:?}"),
            _ => assert!(times == 0 || seen.counts[slot] > 0, "{id} in {game:?}"),
        }
    }
}

/// Gives the game that it checked.
pub fn check_measures(rules: &Rules, random: &mut Random) -> State {
    let (seed, start) = (random.below(1000).into(), Game::new(rules.clone()).start());
    let (mut seen, mut tally, mut game) = (Vec::new(), Tally::default(), start.clone());
    start.observe_play_out(seed, 0..3, MOVE_LIMIT, &mut |game| seen.push(game.clone()));
    seen.iter().for_each(|game| tally.add_game(game.moves as u32, game.outcome));
    assert_eq!(tally, start.play_out(seed, 0..3, MOVE_LIMIT));

    game.play_at_random(&mut Random::new(seed, 2), MOVE_LIMIT);
    assert_eq!(game.observe(), seen[2], "{game:?}");
    if seen[2].laps < 2000 {
        check_plainly(&game, &seen[2]);
        check_rules(&game, &seen[2]);
    }
    game
}

fn plain_parting(game: &State, mut there: State) -> Option<usize> {
    let (mut here, moves) = (game.game().start(), game.moves());
    let choices = |state: &State| {
        let mut legal = state.legal_moves();
        legal.sort();
        (legal, state.outcome().map(|outcome| outcome.winner))
    };
    let differ = |here: &State, there: &State| {
        here.outcome().or(there.outcome()).is_none() && here.position() != there.position()
    };
    for played in 0..=moves.len() {
        if differ(&here, &there) {
            return Some(played.saturating_sub(1));
        } else if choices(&here) != choices(&there) {
            return Some(played);
        }
        let next = moves.get(played)?;
        [&mut here, &mut there].into_iter().for_each(|state| state.play(next).unwrap());
    }
    None
}

#[test]
fn what_a_study_counts_is_what_players_see() {
    for_every_game(60, |rules, random| {
        let game = check_measures(rules, random);
        let question = pick(rules.file().questions(), random);
        let mut answers: Vec<(&str, &str)> =
            rules.answers().iter().map(|(question, answer)| (&**question, &**answer)).collect();
        answers.push((
            &question.id,
            question.answers.get(random.below(2) as usize).map_or("3", |answer| &answer.id),
        ));
        let other = Game::new(rules.file().resolve(None, &answers).unwrap()).start();
        let (fast, plain) = (game.parting(&other), plain_parting(&game, other.clone()));
        // A last move that leaves other boards cannot be seen once the leftovers are shared out.
        let mut ended = other.clone();
        let is_last = fast.is_some_and(|at| {
            game.moves()[..at].iter().chain(game.moves().get(at)).all(|each| ended.play(each).is_ok())
                && (ended.outcome().is_some() || at + 1 == game.move_count())
        });
        assert!(
            fast == plain || (is_last && plain.is_none_or(|plain| Some(plain - 1) == fast)),
            "{fast:?} {plain:?} {game:?} {other:?}"
        );
    });
}
