//! The search against plain minimax, and the habits that a good opponent must have.
//! The tests of many games play the sample, or all of them with `GUTI_TEST_ALL=1`.

#[path = "../../guti-api/tests/sample/mod.rs"]
mod sample;

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};

use guti_core::engine::{Engine, Job};
use guti_core::{Game, Random, RuleFile, Side, State};
use guti_search::{Level, Limits, Mcts, Opponent, analyse};
use sample::sampled_games;

fn game(id: &str, answers: &[(&str, &str)]) -> Game {
    Game::new(RuleFile::built_in(id).unwrap().resolve(None, answers).unwrap())
}

fn level(number: u8, seed: u64) -> Opponent<'static> {
    Opponent::new(Level::new(number).unwrap(), seed)
}

/// A random game, taken back to a few moves before its end.
fn near_the_end(game: &Game, random: &mut Random, moves_back: u32) -> State {
    let mut state = game.start();
    while state.outcome().is_none() && state.move_count() < 2000 {
        let legal = state.legal_moves();
        state.play(&legal[random.below(legal.len() as u32) as usize]).unwrap();
    }
    for _ in 0..=random.below(moves_back) {
        state.undo();
    }
    state
}

/// Whether `side` can force one of the `good` results within `depth` moves, with the real history.
fn can_force(state: &mut State, side: Side, good: &[Option<Side>], depth: u32) -> bool {
    if let Some(outcome) = state.outcome() {
        return good.contains(&outcome.winner);
    }
    let (mine, mut moves) = (state.to_move() == side, state.legal_moves().into_iter());
    let works = |played: String| {
        state.play(&played).unwrap();
        let works = can_force(state, side, good, depth - 1);
        state.undo();
        works
    };
    depth > 0 && if mine { moves.any(works) } else { moves.all(works) }
}

/// Covers extra moves (Kalah, the first four goats) and repetitions that somebody wins (Oware).
#[test]
fn wins_are_found_and_proven_exactly_as_plain_minimax_finds_them() {
    let games = [
        (game("tapata", &[]), 6),
        (game("kanji-guti", &[("centre", "lift")]), 6),
        (game("kalah", &[]), 6),
        (game("oware", &[]), 6),
        (game("oware", &[("repetition", "share-at-once"), ("majority", "play-on")]), 6),
        (game("baghchal", &[]), 3),
        (game("orissa-four-tigers", &[("hops", "chain"), ("tigers-win", "2")]), 3),
        (game("orissa-one-tiger", &[("tigers-win", "3")]), 3),
    ];
    for (game, depth) in games {
        let (mut random, mut proofs) = (Random::new(1, 0), 0);
        for _ in 0..25 {
            let mut state = near_the_end(&game, &mut random, depth);
            let analysis = analyse(&state, Limits::nodes(40_000));
            for value in &analysis.moves {
                state.play(&value.name).unwrap();
                for side in Side::BOTH {
                    let claimed =
                        value.proof.filter(|proof| proof.winner == Some(side)).and_then(|proof| proof.within);
                    let plain =
                        (1..=depth).find(|moves| can_force(&mut state, side, &[Some(side)], moves - 1));
                    assert_eq!(
                        claimed.filter(|&moves| moves <= depth),
                        plain,
                        "{state:?}, reached by {}",
                        value.name
                    );
                    proofs += u32::from(plain.is_some());
                }
                state.undo();
            }
        }
        assert!(proofs > 10, "{game:?} gave only {proofs} proofs");
    }
}

/// The winner with best play, by plain minimax. Kalah never repeats a position, so each is worked out once.
fn kalah_winner(state: &mut State, known: &mut HashMap<String, Option<Side>>) -> Option<Side> {
    if let Some(outcome) = state.outcome() {
        return outcome.winner;
    }
    let (position, mover) = (state.position(), state.to_move());
    let position = position.rsplit_once(' ').unwrap().0;
    if let Some(&winner) = known.get(position) {
        return winner;
    }
    let mut best = Some(!mover);
    for played in state.legal_moves() {
        state.play(&played).unwrap();
        let winner = kalah_winner(state, known);
        state.undo();
        best = if winner == Some(!mover) { best } else { winner };
        if best == Some(mover) {
            break;
        }
    }
    known.insert(position.to_owned(), best);
    best
}

#[test]
fn small_games_of_kalah_are_solved_draws_included() {
    let (game, mut random, mut draws) = (game("kalah", &[("seeds", "2")]), Random::new(1, 0), 0);
    for _ in 0..100 {
        let mut state = near_the_end(&game, &mut random, 5);
        let proof = analyse(&state, Limits::nodes(5_000_000)).proof.unwrap();
        assert_eq!(kalah_winner(&mut state, &mut HashMap::new()), proof.winner, "{state:?}");
        draws += u32::from(proof.winner.is_none());
    }
    assert!(draws > 0);
}

#[test]
fn an_unproven_result_is_not_called_a_draw() {
    let lone_tiger = game("orissa-one-tiger", &[]).start_from("c5/a1,b1,e1 h 0").unwrap();
    assert_eq!(analyse(&lone_tiger, Limits::nodes(100_000)).proof, None);
}

#[test]
fn a_won_position_gets_finished() {
    for id in sampled_games() {
        let (game, mut random, mut finished) = (game(id, &[]), Random::new(2, 0), 0);
        for seed in 0..20 {
            let mut state = near_the_end(&game, &mut random, 8);
            let Some(proof) =
                analyse(&state, Limits::nodes(10_000)).proof.filter(|proof| proof.winner.is_some())
            else {
                continue;
            };
            for _ in 0..proof.within.unwrap() {
                let Some(chosen) = level(5, seed).with_nodes(20_000).choose(&state) else { break };
                state.play(&chosen).unwrap();
            }
            assert_eq!(state.outcome().map(|outcome| outcome.winner), Some(proof.winner), "{state:?}");
            finished += 1;
        }
        // Where random games are nearly all drawn, none of these positions need be won.
        let is_won = |seed: &u64| {
            let mut state = game.start();
            state.play_at_random(&mut Random::new(*seed, 0), 2000);
            state.outcome().is_some_and(|outcome| outcome.winner.is_some())
        };
        assert!(finished > 0 || !sample::ends_soon(id) || (0..20).filter(is_won).count() < 5, "{id}");
    }
}

fn self_play(game: &Game, players: [Opponent; 2], most_moves: usize) -> State {
    let mut state = game.start();
    while let Some(chosen) =
        players[state.to_move().index()].choose(&state).filter(|_| state.move_count() < most_moves)
    {
        state.play(&chosen).unwrap();
    }
    state
}

#[test]
fn the_seed_and_the_budget_decide_every_move() {
    for id in sampled_games() {
        let game = game(id, &[]);
        let portable = Game::portable(game.rules().clone());
        let moves = |game: &Game, seed| {
            self_play(game, [level(1, seed), level(5, seed).with_nodes(3000)], 30).moves()
        };
        assert_eq!(moves(&game, 1), moves(&portable, 1));
        assert!((2..9).any(|seed| moves(&game, seed) != moves(&game, 1)), "{id}");
    }
}

/// The games that level 3 won from this seat, and lost.
fn level_3_against_1(game: &Game, side: Side) -> [usize; 2] {
    let winner = |seed| {
        let players = Side::BOTH.map(|seat| level(if seat == side { 3 } else { 1 }, seed));
        self_play(game, players, 400).outcome().and_then(|outcome| outcome.winner)
    };
    let winners: Vec<Side> = (0..12).filter_map(winner).collect();
    [side, !side].map(|side| winners.iter().filter(|&&winner| winner == side).count())
}

/// Some games are so lopsided that one seat seldom wins, so only a few are judged seat by seat. In the rest of the
/// library, a lead is enough.
#[test]
fn level_3_beats_level_1() {
    let by_seat =
        ["tapata", "kanji-guti", "orissa-four-tigers", "orissa-one-tiger", "baghchal", "kalah", "oware"];
    let (games, covering) =
        (sampled_games().into_iter().filter(|id| !sample::is_poor(id)), sample::covering_games());
    let falls_short = |id: &&str| {
        let (game, times) =
            (game(id, &[]), if by_seat.contains(id) || covering.contains(id) { 2 } else { 1 });
        let [one, two] = Side::BOTH.map(|side| level_3_against_1(&game, side));
        let judged =
            if by_seat.contains(id) { vec![one, two] } else { vec![[one[0] + two[0], one[1] + two[1]]] };
        judged.iter().any(|&[won, lost]| won <= times * lost)
    };
    let short: Vec<_> = BTreeSet::from_iter(games.chain(by_seat)).into_iter().filter(falls_short).collect();
    assert!(short.is_empty(), "{short:?}");
}

#[test]
fn a_search_stops_when_told_and_still_has_a_move() {
    let (state, asked) = (game("baghchal", &[]).start(), Cell::new(0));
    let stop = || asked.replace(asked.get() + 1) == 3;
    let analysis = analyse(&state, Limits::nodes(u64::MAX).until(&stop));
    assert!(analysis.moves.len() == 21 && analysis.nodes < 5000 && asked.get() == 4);
    assert!(state.legal_moves().contains(&level(5, 0).choose_until(&state, &|| true).unwrap()));
    assert_eq!(analyse(&state, Limits::nodes(50_000)).nodes, 50_000);
}

/// One Tiger is a win for the goats, but only if they bring up the rear and spurn the repetition.
#[test]
fn goats_finish_off_a_weak_tiger() {
    let game = game("orissa-one-tiger", &[]);
    let won = |&seed: &u64| {
        self_play(&game, [level(1, seed), level(3, seed)], 400)
            .outcome()
            .is_some_and(|end| end.winner == Some(Side::Two))
    };
    assert!((0..20).filter(won).count() >= 15);
}

#[test]
fn mcts_finds_short_wins_through_extra_moves_and_stops_when_told() {
    let (kalah, mut random, mut wins) = (game("kalah", &[]), Random::new(4, 0), 0);
    for seed in 0..150 {
        let mut state = near_the_end(&kalah, &mut random, 4);
        let (mover, player) = (state.to_move(), Mcts::new(seed).with_nodes(20_000));
        if can_force(&mut state, mover, &[Some(mover)], 4) {
            let chosen = player.choose_until(&state, &|| false).unwrap();
            assert_eq!(player.choose_until(&state, &|| false).as_ref(), Some(&chosen));
            state.play(&chosen).unwrap();
            let winner = analyse(&state, Limits::nodes(200_000)).proof.map(|proof| proof.winner);
            assert!(winner.is_none_or(|winner| winner == Some(mover)), "{state:?}");
            wins += 1;
        }
    }
    assert!(wins > 30, "{wins}");
    assert!(Mcts::new(0).with_nodes(u64::MAX).choose_until(&kalah.start(), &|| true).is_some());
}

#[test]
fn very_long_relays_use_up_the_budget_sooner() {
    let text = r#"format = 1
        name = "Long relays"
        [sowing]
        board.columns = 15
        start.each = 8
        direction.way = "anticlockwise"
        after-lap = [{ when.next.holds = "1+", then = "lift-next" }, { when.last.holds = "2+", then = "lift-last" }]
        feeding = { required = true, by = "turn" }
        grand-slam.then = "forbidden""#;
    let rules = RuleFile::parse("long-relays.toml", text.as_bytes()).unwrap().resolve(None, &[]).unwrap();
    let analysis = analyse(&Game::new(rules).start(), Limits::nodes(4_000));
    assert!(analysis.nodes < 100 && analysis.moves.len() > 1, "{}", analysis.nodes);
}

#[test]
fn only_a_game_of_very_long_relays_gets_less_than_its_budget() {
    struct Cost;

    impl Job for Cost {
        type Output = u64;

        fn run<E: Engine>(self, engine: &E, _: &[E::Position], _: &E::Position) -> u64 {
            engine.cost()
        }
    }

    let costly: Vec<_> = RuleFile::built_in_ids().filter(|id| game(id, &[]).start().run(Cost) > 1).collect();
    assert_eq!(costly, ["kisolo-lali"]);
}
