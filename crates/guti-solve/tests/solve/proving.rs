//! The prover, against brute force and the tables.

use std::sync::atomic::{AtomicU64, Ordering};

use guti_core::{Game, Random, RuleFile, Side};
use guti_search::Tables;
use guti_solve::{ErrorKind, Findings, Options, Prover, Watcher, Worker};

use crate::sowing::{BruteForce, any_sowing_with};
use crate::{Home, built_in, key_of, little_hunt, options, wander};

fn narrow_tapata(columns: &str) -> Game {
    let file = RuleFile::parse("narrow-tapata.toml", include_bytes!("../narrow-tapata.toml")).unwrap();
    Game::new(file.resolve(None, &[("columns", columns)]).unwrap())
}

fn open(home: &Home, game: &Game, position: Option<String>, watcher: &dyn Watcher) -> Prover {
    let mut options = Options::default();
    (options.position, options.memory, options.threads) = (position, Some(50_000_000), 3.try_into().ok());
    home.shelf.prover(game, &options, None, watcher).unwrap()
}

fn prove(home: &Home, game: &Game, position: Option<String>, nodes: u64) -> Findings {
    let mut prover = open(home, game, position, &());
    prover.plan_search(nodes, true);
    prover.run(&()).unwrap();
    prover.plan_check();
    prover.run(&()).unwrap();
    prover.findings()
}

#[test]
fn invented_games_are_proven_as_brute_force_solves_them() {
    let (mut random, mut seen) = (Random::new(1, 0), [0; 3]);
    for trial in 0..200 {
        let rule = if trial % 8 == 0 { "" } else { "scoring.winner = \"nobody\"" };
        let Some(game) = any_sowing_with(rule, &mut random) else { continue };
        let (winner, found) =
            (game.start().run(BruteForce)[0].1, prove(&Home::new(), &game, None, 3_000_000));
        assert_eq!(found.root.winner().flatten(), winner, "{}", game.rules().file().text());
        assert_eq!(found.walked.is_some(), winner.is_some());
        seen[winner.map_or(2, Side::index)] += 1;
    }
    assert!(seen.iter().all(|&games| games > 3), "{seen:?}");
}

/// With no search allowed past the first move, every value comes from the table of win, draw and loss.
#[test]
fn its_table_agrees_with_the_endgame_table() {
    let (game, mut random, mut seen) = (narrow_tapata("3"), Random::new(2, 0), [0; 2]);
    let (home, other) = (Home::new(), Home::new());
    let table = other.solve(&game, &options(Some(12), None));
    let mut prover_options = options(Some(12), None);
    for _ in 0..60 {
        let mut state = game.start();
        wander(&mut state, 2 + random.below(8), &mut random);
        prover_options.position = Some(state.position());
        let given = guti_search::Training::new(&game, 0, 0).network();
        let mut prover = home.shelf.prover(&game, &prover_options, Some(&given), &()).unwrap();
        prover.plan_search(1, false);
        prover.run(&()).unwrap();
        let winner = table.winner(&key_of(&state)).unwrap();
        assert_eq!(prover.findings().root.winner(), Some(winner), "{state:?}");
        winner.inspect(|winner| seen[winner.index()] += 1);
    }
    assert!(seen.iter().all(|&wins| wins > 5), "{seen:?}");
}

/// Nearly every line of a hunt can go round in a circle.
#[test]
fn a_hunts_wins_are_proven_and_its_draws_are_never_called_wins() {
    let (game, home, mut random, mut wins) =
        (little_hunt("hunters-win.captures = 3"), Home::new(), Random::new(3, 0), 0);
    let table = home.solve(&game, &options(None, None));
    let mut draws = 0;
    while wins < 4 {
        let mut state = game.start();
        wander(&mut state, 3 + random.below(8), &mut random);
        let is_drawn = table.winner(&key_of(&state)) == Some(None);
        draws += u32::from(is_drawn);
        if state.outcome().is_some() || (is_drawn && draws > 2) {
            continue;
        }
        let (winner, found) =
            (table.winner(&key_of(&state)).unwrap(), prove(&home, &game, Some(state.position()), 150_000));
        assert_eq!(
            (found.root.winner().flatten(), found.walked.is_some()),
            (winner, winner.is_some()),
            "{state:?}"
        );
        wins += u32::from(winner.is_some());
    }
    assert!(draws > 0);
    assert!(home.shelf.open(&game).unwrap().is_some(), "a proof leaves the table beside it whole");
}

#[test]
fn a_game_of_four_rows_is_proven_near_its_end() {
    let (game, mut random) = (built_in("mweso", &[]), Random::new(4, 0));
    let mut state = game.start();
    wander(&mut state, 5000, &mut random);
    assert!(state.outcome().unwrap().winner.is_some() && state.undo());
    let found = prove(&Home::new(), &game, Some(state.position()), 30_000);
    assert_eq!((found.root.winner(), found.walked.is_some()), (Some(Some(state.to_move())), true));
}

/// Stops the work once it has been asked so many times.
struct Impatient(AtomicU64);

impl Watcher for Impatient {
    fn must_stop(&self) -> bool {
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_err()
    }
}

#[test]
fn six_columns_fall_to_player_2_over_several_runs_and_a_damaged_checkpoint() {
    let (game, home) = (narrow_tapata("6"), Home::new());
    let mut prover = open(&home, &game, None, &());
    assert_eq!(
        home.shelf.plan(&game, &options(Some(1), None)).unwrap().run(&()).unwrap_err().kind(),
        ErrorKind::Busy
    );
    prover.plan_search(u64::MAX, false);
    assert_eq!(prover.run(&Impatient(40.into())).unwrap_err().kind(), ErrorKind::Stopped);
    let stopped = prover.findings().root;
    drop(prover);
    assert!(stopped.is_open() && stopped.nodes > 0);
    assert_eq!(open(&home, &game, None, &()).findings().root, stopped);

    let found = prove(&home, &game, None, 50_000_000);
    assert_eq!(found.root.winner(), Some(Some(Side::Two)));
    assert!(
        found.walked > Some(10_000)
            && found.root.moves.iter().all(|line| line.winner() == found.root.winner())
    );

    for file in std::fs::read_dir(home.folder.path().join(game.rules().fingerprint())).unwrap() {
        let (path, mut bytes) = file.map(|file| (file.path(), std::fs::read(file.path()).unwrap())).unwrap();
        bytes.iter_mut().skip(40).take(1).for_each(|byte| *byte ^= 1);
        std::fs::write(path, bytes).unwrap();
    }
    assert_eq!(open(&home, &game, None, &()).findings().root.nodes, 0);
    assert!(prove(&home, &game, None, 50_000).root.is_open());
    assert!(
        home.shelf.list().unwrap()[0].bytes > 0
            && home.shelf.remove(&game.rules().fingerprint()).unwrap().is_some()
    );
    assert_eq!(home.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_lost_job_goes_out_again_and_a_lying_worker_fails_the_check() {
    let game = narrow_tapata("3");
    let worker = Worker::new(&game.start(), None, 10_000_000);
    for is_lying in [false, true] {
        let home = Home::new();
        let mut prover = open(&home, &game, None, &());
        prover.plan_search(1_000_000, false);
        let lost = prover.next_job().unwrap();
        assert_eq!(prover.next_job(), None);
        prover.take_back(&lost).unwrap();
        assert_eq!(prover.next_job().as_ref(), Some(&lost));
        let reply = worker.answer(&lost, &()).unwrap();
        prover
            .receive(&if is_lying { reply.replace("[1e+30,0.0]", "[0.0,1e+30]") } else { reply.clone() })
            .unwrap();
        assert!(prover.receive(&reply).is_err(), "a job is answered once");
        assert_eq!(prover.findings().root.winner(), Some(Some(if is_lying { Side::One } else { Side::Two })));
        prover.plan_check();
        assert_eq!(prover.run(&()).is_err_and(|error| error.to_string().contains("fails against")), is_lying);
        let stranger = Worker::new(&built_in("kalah", &[]).start(), None, 1_000_000);
        assert!(stranger.answer(&lost, &()).unwrap_err().to_string().contains("same release"));
    }
}
