use guti_core::{Game, Random, Side, State};
use guti_search::{Level, Limits, Opponent, Tables, analyse};
use guti_solve::{Shelf, Table};
use rayon::prelude::*;

use crate::{Home, built_in, key_of, little_hunt, options, pick, wander};

/// A game that is not won may be left unfinished after this many moves. A won one gets far more.
const PATIENCE: usize = 200;

fn merit(winner: Option<Side>, side: Side) -> usize {
    winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
}

/// Plays `perfect` from `state` against a random player or a level. Gives the value and the result:
/// 0 is a loss, 1 a draw or an unfinished game, and 2 a win.
fn play(table: &Table, mut state: State, random: &mut Random, nodes: u64) -> [usize; 2] {
    let (side, seed) = (*pick(random, &Side::BOTH), random.below(1000).into());
    let value = merit(table.winner(&key_of(&state)).unwrap(), side);
    let level = pick(random, &["random", "1", "2", "3", "4", "5", "perfect"]).parse().ok();
    let seat = |level| Opponent::new(level, seed).with_nodes(nodes).with_tables(Some(table));
    while state.outcome().is_none() && state.move_count() < if value == 2 { 25 * PATIENCE } else { PATIENCE }
    {
        match if state.to_move() == side { Some(Level::PERFECT) } else { level } {
            Some(level) => state.play(&seat(level).choose(&state).unwrap()).unwrap(),
            None => wander(&mut state, 1, random),
        }
    }
    let result = merit(state.outcome().and_then(|outcome| outcome.winner), side);
    assert!(result >= value, "{side:?} from {}: {:?}", state.first_position(), state.moves());
    [value, result]
}

/// By value and by result, how many games from positions that random play reaches from `start`.
fn trial(table: &Table, start: &State, games: u64, nodes: u64) -> [[u32; 3]; 3] {
    let game = |stream| {
        let mut random = Random::new(31, stream);
        loop {
            let (mut state, most) = (start.clone(), *pick(&mut random, &[10, 40, 150]));
            wander(&mut state, random.below(most), &mut random);
            if state.outcome().is_none() {
                return play(table, state.game().start_from(&state.position()).unwrap(), &mut random, nodes);
            }
        }
    };
    let mut tally = [[0; 3]; 3];
    (0..games)
        .into_par_iter()
        .map(game)
        .collect::<Vec<_>>()
        .iter()
        .for_each(|&[value, result]| tally[value][result] += 1);
    assert_eq!(table.trouble(), None);
    tally
}

#[test]
fn perfect_never_does_worse_than_the_value() {
    let cases = [
        (little_hunt(""), None),
        (little_hunt("hops.chain = true\nrepetition = { then = \"draw\", times = 2 }"), None),
        (built_in("orissa-four-tigers", &[]), Some((2, "a1,b1,e4,e5/c3,b4 p 0"))),
        (built_in("kalah", &[]), Some((7, "1,0,1,1,0,0/1,1,0,1,1,0 1 20-21 30"))),
    ];
    for (game, ending) in &cases {
        let home = Home::new();
        let table = home.solve(game, &options(ending.map(|ending| ending.0), None));
        let start = ending.map_or(game.start(), |ending| game.start_from(ending.1).unwrap());
        let tally = trial(&table, &start, 60, 300);
        assert!(tally[2][2] > 5, "{tally:?}");
    }
}

/// It needs the whole tables, in `$GUTI_HOME`.
#[test]
#[ignore = "takes half an hour, after two long solves"]
fn perfect_holds_in_a_thousand_games_of_each_orissa_game() {
    let shelf = Shelf::new(std::path::Path::new(&std::env::var("GUTI_HOME").unwrap()).join("tables"));
    for id in ["orissa-one-tiger", "orissa-four-tigers"] {
        let game = built_in(id, &[]);
        let tally = trial(&shelf.open(&game).unwrap().unwrap(), &game.start(), 1000, 20_000);
        println!("{id}: lost, drawn and won from lost, drawn and won positions: {tally:?}");
    }
}

fn positions(game: &Game, count: u64) -> impl Iterator<Item = State> {
    let position = |stream| {
        let (mut state, mut random) = (game.start(), Random::new(32, stream));
        wander(&mut state, random.below(30), &mut random);
        state.outcome().is_none().then(|| game.start_from(&state.position()).unwrap())
    };
    (0..count).filter_map(position)
}

fn after(state: &State, made: &str) -> State {
    let mut next = state.clone();
    next.play(made).unwrap();
    next
}

#[test]
fn perfect_resists_longest_and_sets_the_most_traps() {
    let (game, home, mut seen) = (little_hunt(""), Home::new(), [0; 2]);
    let table = home.solve(&game, &options(None, None));
    let value = |state: &State| table.value(&key_of(state)).unwrap();
    for state in positions(&game, 3000) {
        let (mover, winner) = (state.to_move(), value(&state).winner);
        let difficulty = |made: &String| {
            let next = after(&state, made);
            let loses = |reply: &&String| value(&after(&next, reply)).winner == Some(mover);
            let traps = next.legal_moves().iter().filter(loses).count() as u32;
            (value(&next).winner == winner)
                .then(|| if winner.is_none() { traps } else { value(&next).distance })
        };
        let all: Vec<u32> = state.legal_moves().iter().filter_map(difficulty).collect();
        if winner != Some(mover) && all.iter().min() != all.iter().max() {
            let chosen =
                Opponent::new(Level::PERFECT, 1).with_nodes(200).with_tables(Some(&table)).choose(&state);
            assert_eq!(difficulty(&chosen.unwrap()), all.into_iter().max(), "{}", state.position());
            seen[usize::from(winner.is_none())] += 1;
        }
    }
    assert!(seen[0] > 5 && seen[1] > 5, "{seen:?}");
}

/// Random play comes back to old positions, and under this rule each return is a draw.
#[test]
fn what_is_proven_holds_whatever_has_been_repeated() {
    let (game, home) = (little_hunt("repetition = { then = \"draw\", times = 2 }"), Home::new());
    let (table, mut spoilt) = (home.solve(&game, &options(None, None)), 0);
    for stream in 0..500 {
        let (mut state, mut random) = (game.start(), Random::new(33, stream));
        wander(&mut state, 12 + random.below(14), &mut random);
        for valued in analyse(&state, Limits::nodes(1).tables(Some(&table))).moves {
            let (mut next, proven) =
                (after(&state, &valued.name), valued.proof.and_then(|proof| proof.winner));
            spoilt += u32::from(table.winner(&key_of(&next)) != Some(proven));
            let Some(winner) = proven else { continue };
            while next.outcome().is_none() {
                // The loser repeats if it can.
                let draws =
                    |made: &String| after(&next, made).outcome().is_some_and(|end| end.winner.is_none());
                let escape = next.legal_moves().into_iter().find(draws).filter(|_| next.to_move() != winner);
                let perfect = Opponent::new(Level::PERFECT, stream).with_nodes(1).with_tables(Some(&table));
                next.play(&escape.or_else(|| perfect.choose(&next)).unwrap()).unwrap();
            }
            assert_eq!(next.outcome().unwrap().winner, Some(winner), "{:?}", next.moves());
        }
    }
    assert!(spoilt > 20, "history changed only {spoilt} values");
}

#[test]
fn only_perfect_uses_tables_and_only_its_own() {
    let (game, other, home) = (little_hunt(""), little_hunt("hunters-win.captures = 1"), Home::new());
    let table = home.solve(&game, &options(None, None));
    for state in positions(&game, 40) {
        let level = Opponent::new(Level::new(2).unwrap(), 3);
        assert_eq!(level.with_tables(Some(&table)).choose(&state), level.choose(&state));
        assert!(analyse(&state, Limits::nodes(50).tables(Some(&table))).from_tables);
    }
    let limits = Limits::nodes(500);
    assert_eq!(analyse(&other.start(), limits.tables(Some(&table))), analyse(&other.start(), limits));
}
