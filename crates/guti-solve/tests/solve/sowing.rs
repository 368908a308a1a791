use std::collections::HashMap;

use guti_core::engine::{Engine, Job, Key};
use guti_core::solver_view::SolverView;
use guti_core::{Game, Random, Side};
use guti_search::{Limits, Tables, analyse};
use guti_solve::Extent;

use crate::{Home, built_in, invented, options, pick};

fn any_sowing(random: &mut Random) -> Option<Game> {
    any_sowing_with("", random)
}

pub fn any_sowing_with(rule: &str, random: &mut Random) -> Option<Game> {
    let (columns, each) = *pick(random, &[(2, 1), (2, 2), (2, 3), (3, 1), (3, 1)]);
    let laps = [
        r#"{ name = "again", when.last.whose = "store", then = "move-again" }"#,
        r#"{ name = "across", when.last = { whose = "own", holds = 1 }, take = "opposite" }"#,
        r#"{ name = "pairs", when.last = { whose = "opponent", holds = 2 }, take = "last", chain = true }"#,
        r#"{ name = "gift", when.last = { number = 1, holds = 3 }, take = "last", to = "owner" }"#,
        r#"{ name = "gap", when.next.holds = 0, take = "beyond" }"#,
        r#"{ name = "relay", when.last.holds = "2+", then = "lift-last" }"#,
        r#"{ name = "onward", when.next.holds = "1+", then = "lift-next" }"#,
    ];
    let has_stores = random.below(2) == 0;
    let laps: Vec<&str> =
        laps.into_iter().skip(usize::from(!has_stores)).filter(|_| random.below(5) < 2).collect();
    let extras = [
        "majority.wins = true",
        "feeding.required = true",
        "first.player = 2",
        "start.captured = [2, 0]",
        "starting.least = 2",
        "starting.from = \"any\"",
        "first-counter.falls = \"emptied-hole\"",
        "direction.other-way-from = [\"a1\"]",
        "direction.either-way-from = [\"b1\"]",
        "passing = { holds = 3, to = \"owner\" }",
        "scoring.winner = \"nobody\"",
        "opening = { moves = 1, one-lap = true }",
        "owners = { player-1 = [\"a1\", \"a2\", \"b1\"], player-2 = [\"b2\"] }",
        "empty-side = { tested = \"at-once\", then = \"end\" }",
        "empty-side = { tested = \"on-turn\", then = \"lose\" }",
        "empty-side = { tested = \"each-lap\", then = \"win\" }",
    ];
    let extras: Vec<&str> = extras.into_iter().filter(|_| random.below(7) == 0).collect();
    invented(&format!(
        r#"[sowing]
        board.columns = {columns}
        {rule}
        start.each = {each}
        direction.way = "anticlockwise"
        after-lap = [{}]
        stuck.then = {:?}
        leftovers.then = {:?}
        repetition.then = {:?}
        {}
        {}"#,
        laps.join(", "),
        pick(random, &["pass", "lose", "end"]),
        pick(random, &["to-owner", "to-owner", "uncounted", "draw", "to-last-mover"]),
        pick(random, &["draw", "play-on", "end"]),
        if has_stores { "stores.sown = true" } else { "" },
        extras.join("\n"),
    ))
    .filter(|game| matches!(game.solver_view(), Ok(SolverView::Sowing(view)) if view.obstacle().is_none()))
}

/// Every position that play can reach, the start first, with the side that can force a win there.
pub struct BruteForce;

impl Job for BruteForce {
    type Output = Vec<(Option<Key>, Option<Side>)>;

    fn run<E: Engine>(self, engine: &E, _: &[E::Position], start: &E::Position) -> Self::Output {
        let (mut positions, mut numbers) = (vec![*start], HashMap::new());
        let (mut winners, mut next) = (Vec::new(), Vec::<Vec<usize>>::new());
        while let Some(&position) = positions.get(next.len()) {
            let mut moves = Vec::new();
            winners.push(engine.moves(&position, &mut moves).and_then(|outcome| outcome.winner));
            let number = |made| {
                let after = engine.play(&position, made);
                *numbers.entry((engine.key(&after), engine.in_opening(&after))).or_insert_with(|| {
                    positions.push(after);
                    positions.len() - 1
                })
            };
            next.push(moves.into_iter().map(number).collect());
        }
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for index in (0..positions.len()).rev().filter(|&index| !next[index].is_empty()) {
                let mover = engine.to_move(&positions[index]);
                let can_win = next[index].iter().any(|&after| winners[after] == Some(mover));
                let must_lose = next[index].iter().all(|&after| winners[after] == Some(!mover));
                if winners[index].is_none() && (can_win || must_lose) {
                    (winners[index], is_growing) = (Some(if can_win { mover } else { !mover }), true);
                }
            }
        }
        positions.iter().map(|position| guti_search::key_in_tables(engine, position)).zip(winners).collect()
    }
}

#[test]
fn tables_and_proofs_agree_with_brute_force() {
    let (mut tried, mut searches_proven) = (0, 0);
    for stream in 0..260 {
        let Some(game) = any_sowing(&mut Random::new(21, stream)) else { continue };
        let (text, home, truth) = (game.rules().file().text(), Home::new(), game.start().run(BruteForce));
        let small = home.solve(&game, &options(Some(3), None));
        let mut little = options(None, None);
        little.memory = Some(4_000_000);
        let walked = small.verify_strategy(small.solution(), &little, &());
        assert!(walked.is_ok(), "{walked:?} in\n{text}");
        let small = small.solution().start();
        let table = home.solve(&game, &options(Some(99), None));
        let can_be_open = text.contains("repetition.then = \"end\"");
        for (key, winner) in truth.iter().filter_map(|&(key, winner)| Some((key?, winner))) {
            let found = table.winner(&key);
            assert!(
                found == Some(winner) || (can_be_open && (found, winner) == (None, None)),
                "{found:?} in\n{text}"
            );
        }
        let verified = table.verify(Extent::Full, &options(None, None), &());
        assert!(verified.is_ok(), "{verified:?} in\n{text}");
        let whole = table.solution().start();
        assert!(whole.map_or(can_be_open, |proof| proof.winner == truth[0].1), "{whole:?} in\n{text}");
        if let Some((small, whole)) = small.zip(whole) {
            assert!(
                small.winner == whole.winner && (small.margin.is_none() || small.margin == whole.margin),
                "{text}"
            );
            searches_proven += 1;
        }
        tried += 1;
    }
    assert!(tried > 80 && searches_proven > 40, "{tried} games, of which search proved {searches_proven}");
}

#[test]
fn the_built_in_games_pass_verification() {
    for (id, counters) in [("tapata", 4), ("kanji-guti", 4), ("kalah", 5), ("oware", 5)] {
        let file = guti_core::RuleFile::built_in(id).unwrap();
        for reading in [None, Some("ludii")] {
            let (game, home) = (Game::new(file.resolve(reading, &[]).unwrap()), Home::new());
            let mut options = options(Some(counters), None);
            options.nodes = Some(0);
            assert!(home.solve(&game, &options).verify(Extent::Full, &options, &()).unwrap() > 5000);
        }
    }
}

/// Irving, Donkers and Uiterwijk (2000), "Solving Kalah", ICGA Journal 23(3).
#[test]
fn kalah_with_few_seeds_comes_out_as_published() {
    for (seeds, margin) in [("1", 2), ("2", 10)] {
        let (game, home) = (built_in("kalah", &[("seeds", seeds), ("empty-capture", "yes")]), Home::new());
        let mut options = options(Some(6), None);
        options.nodes = Some(50_000_000);
        let start = home.solve(&game, &options).solution().start().unwrap();
        assert_eq!((start.winner, start.margin), (Some(Side::One), Some(margin)));
    }
}

#[test]
fn a_search_proves_more_with_a_table() {
    let (game, home) = (built_in("kalah", &[]), Home::new());
    let mut options = options(Some(9), None);
    options.nodes = Some(0);
    let table = home.solve(&game, &options);
    let state = game.start_from("1,0,1,1,1,0/1,1,2,1,1,1 1 18-19 30").unwrap();
    let [alone, helped] =
        [None, Some(&table as _)].map(|tables| analyse(&state, Limits::nodes(6_000).tables(tables)));
    let truth = analyse(&state, Limits::nodes(20_000_000)).proof.unwrap();
    assert_eq!((alone.proof, helped.from_tables), (None, false));
    assert_eq!(helped.proof.unwrap().winner, truth.winner);
}
