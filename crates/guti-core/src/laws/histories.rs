//! Laws of whole games: repetition, undo, saved games and seeds.

use std::collections::HashMap;

use super::pool::{for_every_game, for_every_sowing_game};
use super::untimed;
use crate::engine::twin::pick;
use crate::{Game, Outcome, Random, Reason, Record, RuleFile, Side, State, Tally};

/// Everything about a state that a player could see.
fn seen(state: &State) -> (String, Side, Vec<String>, Option<Outcome>, Vec<String>) {
    (state.position(), state.to_move(), state.legal_moves(), state.outcome(), state.moves())
}

/// A random move that is often one played before, so that positions repeat.
fn habitual_move(state: &State, random: &mut Random) -> Option<String> {
    let (legal, played) = (state.legal_moves(), state.moves());
    let back = played.iter().rev().nth(1).map(|earlier| earlier.rsplit('-').collect::<Vec<_>>().join("-"));
    let back = back.filter(|back| legal.contains(back) && random.below(10) < 8);
    back.or_else(|| (!legal.is_empty()).then(|| pick(&legal, random).clone()))
}

#[test]
fn undo_and_saving_are_exact() {
    for_every_game(40, |rules, random| {
        let mut state = Game::new(rules.clone()).start();
        let mut before = Vec::new();
        for _ in 0..random.below(120) {
            let Some(chosen) = habitual_move(&state, random) else { break };
            before.push(seen(&state));
            state.play(&chosen).unwrap();
            // A repetition that has been taken back must not count.
            let after = seen(&state);
            assert!(state.undo() && state.play("no such move").is_err());
            assert_eq!(seen(&state), before[before.len() - 1]);
            state.play(&chosen.to_uppercase()).unwrap();
            assert_eq!(seen(&state), after);
        }
        if state.outcome().is_none() && random.below(3) == 0 {
            before.push(seen(&state));
            match random.below(2) {
                0 => state.resign(*pick(&Side::BOTH, random)),
                _ => state.agree(*pick(&state.agreements(), random)).unwrap(),
            }
            assert!(state.legal_moves().is_empty() && !state.explain_end().is_empty());
        }

        let mut record = Record::new(state.clone());
        record.notes.push(("a \"note\"".to_owned(), "on two\nlines".to_owned()));
        let text = record.write().unwrap();
        let mut opened = Record::parse("saved", text.as_bytes()).unwrap();
        assert_eq!((seen(&opened.state), &opened.notes), (seen(&state), &record.notes));
        assert_eq!(opened.state.game().rules().answers(), rules.answers());
        assert_eq!(opened.write().unwrap(), text);
        while opened.state.undo() {
            assert_eq!(Some(seen(&opened.state)), before.pop());
        }
        assert!(before.is_empty());
    });
}

#[test]
fn repetition_counts_the_board_the_captures_and_the_side_to_move() {
    let ended = std::sync::Mutex::new(HashMap::new());
    for_every_game(150, |rules, random| {
        let answer = &rules.answers().iter().find(|(question, _)| question == "repetition").unwrap().1;
        let limit = match &**answer {
            "none" => u32::MAX,
            "share-at-once" | "share-if-both" | "banned" | "refused" => 2,
            _ => 3,
        };
        let mut without: Vec<(&str, &str)> =
            rules.answers().iter().map(|(question, answer)| (&**question, &**answer)).collect();
        without.push(("repetition", "none"));
        let mut states = [rules.clone(), rules.file().resolve(None, &without).unwrap()]
            .map(|rules| Game::new(rules).start());
        let mut times: HashMap<String, u32> = HashMap::new();
        for _ in 0..if rules.file().family() == "hunt" { 80 } else { 400 } {
            let [state, free] = &states;
            let (position, mut expected) = (untimed(&free.position()), seen(free));
            let has_empty_row =
                position.split([' ', '/']).take(2).any(|row| row.split(',').all(|count| count == "0"));
            *times.entry(position.clone()).or_default() +=
                u32::from(answer != "share-if-both" || !has_empty_row);
            let is_new = |chosen: &String| {
                let mut next = free.clone();
                next.play(chosen).is_ok() && !times.contains_key(&untimed(&next.position()))
            };
            expected.2.retain(|chosen| answer != "refused" || is_new(chosen));
            if times[&position] == limit || (expected.2.is_empty() && free.outcome().is_none()) {
                assert_eq!(state.outcome().unwrap().reason, Reason::Repetition);
                *ended.lock().unwrap().entry(rules.file().family()).or_insert(0) += 1;
                return;
            }
            assert_eq!(seen(state), expected);
            let Some(chosen) = habitual_move(state, random) else { return };
            states.iter_mut().for_each(|state| state.play(&chosen).unwrap());
        }
    });
    let ended = ended.into_inner().unwrap();
    assert!(ended["hunt"] > 100 && ended["sowing"] > 0, "{ended:?}");
}

#[test]
fn the_same_board_with_the_other_side_to_move_is_another_position() {
    // The tiger goes round a triangle while a goat shuttles, so each board returns with the sides changed.
    let game = Game::new(RuleFile::built_in("orissa-one-tiger").unwrap().resolve(None, &[]).unwrap());
    let mut state = game.start_from("c5/a1,e1 h 0").unwrap();
    let (tiger, goat) = (["c5-b6", "b6-c6", "c6-c5"], ["a1-a2", "a2-a1"]);
    let mut moves = tiger.iter().cycle().zip(goat.iter().cycle()).flat_map(|(tiger, goat)| [tiger, goat]);
    while state.outcome().is_none() {
        state.play(moves.next().unwrap()).unwrap();
    }
    assert_eq!((state.move_count(), state.outcome().unwrap().reason), (24, Reason::Repetition));
}

#[test]
fn random_games_depend_only_on_the_seed_and_their_number() {
    for_every_game(1, |rules, _| {
        let (state, portable) = (Game::new(rules.clone()).start(), Game::portable(rules.clone()).start());
        let whole = state.play_out(7, 0..6, 2500);
        let mut parts = Tally::default();
        for games in [4..6, 0..1, 1..4] {
            parts += portable.play_out(7, games, 2500);
        }
        assert_eq!(parts, whole);
        assert_eq!(whole.wins[0] + whole.wins[1] + whole.draws + whole.unfinished, 6);
    });
}

#[test]
fn a_game_cut_off_is_unfinished_and_never_a_draw() {
    for_every_game(1, |rules, _| {
        let tally = Game::new(rules.clone()).start().play_out(1, 0..5, 1);
        // Under some answers, a first move can win.
        assert_eq!((tally.moves, tally.draws, tally.unfinished + tally.wins[0] + tally.wins[1]), (5, 0, 5));
    });
}

/// In a sowing game the random move is the n-th of the list, so `State` can retrace a playout.
#[test]
fn playouts_end_as_games_played_move_by_move_do() {
    for_every_sowing_game(200, |rules, random| {
        let (mut state, seed) = (Game::new(rules.clone()).start(), random.below(u32::MAX).into());
        let (fast, mut random, mut plain) =
            (state.play_out(seed, 0..1, 300), Random::new(seed, 0), Tally::default());
        while state.outcome().is_none() && state.move_count() < 300 {
            let legal = state.legal_moves();
            let index = if legal == ["pass"] { 0 } else { random.below(legal.len() as u32) };
            state.play(&legal[index as usize]).unwrap();
        }
        plain.add_game(state.move_count() as u32, state.outcome());
        assert_eq!(fast, plain);
    });
}

#[test]
fn random_games_under_a_ban_are_those_that_are_played_move_by_move() {
    let mut start =
        Game::new(RuleFile::built_in("baghchal").unwrap().resolve(Some("tournament"), &[]).unwrap())
            .start_from("B1G1B/GGGGG/GGGGG/GGGGG/B1G1B B 20")
            .unwrap();
    ["a1-b1", "c1-d1", "b1-a1"].iter().for_each(|played| start.play(played).unwrap());
    let (mut plain, mut observed) = (Tally::default(), Tally::default());
    for number in 0..40 {
        let (mut state, mut again) = (start.clone(), start.clone());
        state.play_at_random(&mut Random::new(3, number), 3 + 200);
        state.moves()[3..].iter().for_each(|played| again.play(played).unwrap());
        plain.add_game(state.move_count() as u32 - 3, again.outcome());
    }
    start.observe_play_out(3, 0..40, 200, &mut |game| observed.add_game(game.moves as u32, game.outcome));
    assert_eq!([start.play_out(3, 0..40, 200), observed], [plain, plain]);
}

/// The wide engine's playouts count digests, and observed ones count keys.
#[test]
fn wide_playouts_find_the_repetitions_that_keys_find() {
    let mut repeated = 0;
    for id in ["bechi", "bosh", "sat-gol", "um-el-banat", "baqura", "o-an-quan"] {
        let mut state = Game::new(RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap()).start();
        for seed in 0..3 {
            let mut plain = Tally::default();
            state.observe_play_out(seed, 0..20, 600, &mut |game| {
                plain.add_game(game.moves as u32, game.outcome);
                repeated +=
                    u32::from(game.outcome.is_some_and(|outcome| outcome.reason == Reason::Repetition));
            });
            assert_eq!(state.play_out(seed, 0..20, 600), plain, "{id}");
            state.play_at_random(&mut Random::new(seed, 0), 10 * (seed as u32 + 1));
        }
    }
    assert!(repeated > 0);
}

#[test]
fn a_game_of_many_thousand_moves_saves_and_opens() {
    let rules = RuleFile::built_in("orissa-one-tiger").unwrap().resolve(Some("ludii"), &[]).unwrap();
    let mut state = Game::new(rules).start();
    for played in ["c6-c7", "a3-a4", "c7-c6", "a4-a3"].iter().cycle().take(70_000) {
        state.play(played).unwrap();
    }
    let opened = Record::parse("long", Record::new(state.clone()).write().unwrap().as_bytes()).unwrap();
    assert_eq!(seen(&opened.state), seen(&state));
    assert_eq!(state.outcome(), None);
}

/// Many games are played side by side, and a few one by one. The move limits cut some short.
pub fn check_games_in_flight(rules: &crate::Rules, random: &mut Random) {
    let (mut state, seed) = (Game::new(rules.clone()).start(), random.below(u32::MAX).into());
    state.play_at_random(random, 3 * (seed % 3) as u32);
    let (move_limit, mut plain) = (*pick(&[0, 7, 60, 1500], random), Tally::default());
    let is_basic = |engine: &crate::sowing::Sowing| engine.variant.basic && engine.tables.relays != 0;
    if matches!(&state.game().engine, crate::game::AnyEngine::Sowing(engine) if is_basic(engine)) {
        (0..3).for_each(|part| plain += state.play_out(seed, 50 * part..50 * part + 50, move_limit));
        assert_eq!(state.play_out(seed, 0..150, move_limit), plain);
    }
}

#[test]
fn games_in_flight_end_as_games_played_one_by_one_do() {
    for_every_sowing_game(30, check_games_in_flight);
}
