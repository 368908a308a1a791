//! Laws of batches, against games played move by move.

use std::collections::{BTreeSet, HashMap};

use super::pool::for_every_game;
use super::untimed;
use crate::batch::{Batch, Encoder, Finals, Node, Rows, Settings, Stepped};
use crate::engine::Engine;
use crate::engine::twin::pick;
use crate::game::AnyEngine;
use crate::{Game, Random, Reason, Rules, Side, State};

const MOVE_LIMIT: u32 = 70;

type Sight = (Vec<f32>, Vec<bool>, i8);

fn sight(encoder: &dyn Encoder, observe: impl FnOnce(Rows<'_>)) -> Sight {
    let (mut row, mut mask) =
        (vec![f32::NAN; encoder.features(true).len()], vec![true; encoder.actions(Side::One).len()]);
    let mut to_move = [-1];
    observe(Rows { observations: &mut row, masks: &mut mask, to_move: &mut to_move });
    (row, mask, to_move[0])
}

fn check_node(node: &dyn Node, state: &State) {
    assert_eq!(
        (node.position(), node.outcome(), node.legal_moves()),
        (state.position(), state.outcome(), state.legal_moves())
    );
    assert_eq!(node.moves(), state.moves());
}

/// The actions that lead on from the hops of `begun` to a legal move.
fn plain_actions(state: &State, begun: &str) -> BTreeSet<String> {
    let action = |legal: &String| {
        let points: Vec<&str> = legal.split('x').collect();
        match begun.matches('x').count() {
            _ if legal == begun => Some("stop".to_owned()),
            0 => Some(points[..points.len().min(2)].join("x")),
            hops => legal.starts_with(&format!("{begun}x")).then(|| points[hops..hops + 2].join("x")),
        }
    };
    state.legal_moves().iter().filter_map(action).collect()
}

/// The counters in a sowing game's holes as the mover sees them, read from the position's text.
fn plain_counters(state: &State, first_feature: &str) -> Vec<f32> {
    let position = state.position();
    let rows = position.split(' ').next().unwrap().rsplit('/');
    let mut rows: Vec<Vec<f32>> =
        rows.map(|row| row.split(',').map(|count| count.parse().unwrap()).collect()).collect();
    match (state.to_move(), &mut rows[..]) {
        (Side::One, _) => {}
        (Side::Two, [ring]) => {
            let half = ring.len().div_ceil(2);
            ring.rotate_left(half)
        }
        (Side::Two, rows) => {
            rows.reverse();
            rows.iter_mut().for_each(|row| row.reverse());
        }
    }
    if first_feature.starts_with("near") {
        rows[1].reverse();
    }
    rows.concat()
}

/// Plays a game as a batch, as nodes and as a state. Returns how many actions were marked as ending it by repetition.
pub fn check_batch(rules: &Rules, random: &mut Random) -> usize {
    let game = Game::new(rules.clone());
    let (encoder, mut state) = (game.encoder(), game.start());
    let mut node = encoder.start(None).unwrap();
    let mut batch =
        node.batch(Settings { games: 2, move_limit: MOVE_LIMIT, auto_reset: true, repetition: true });
    let observe = |batch: &dyn Batch| sight(&*encoder, |rows| batch.observe(&[0], None, rows));
    let encode = |node: &dyn Node| sight(&*encoder, |rows| _ = node.observe(true, rows));
    let (first, features, mut begun) = (observe(&*batch), encoder.features(true), String::new());
    let (mut shown, mut repeats) = (HashMap::new(), 0);
    loop {
        // A game must go on alike after it has been set from a node, and copied.
        if random.below(8) == 0 {
            batch.set(1, &*node, Some(batch.moves_counted(0)));
            batch.reset(&[0]);
            batch.copy(&[1], &[0]);
        }
        let ((row, mask, to_move), mover) = (observe(&*batch), state.to_move());
        assert_eq!(encode(&*node), (row.clone(), mask.clone(), to_move), "{state:?}");
        let names = encoder.actions(mover);
        let legal: Vec<usize> = (0..names.len()).filter(|&action| mask[action]).collect();
        assert_eq!(
            legal.iter().map(|&action| names[action].clone()).collect::<BTreeSet<_>>(),
            plain_actions(&state, &begun),
            "{state:?}"
        );
        assert_eq!(to_move as usize, mover.index());
        assert!(
            row.iter().zip(features).all(|(value, (_, most))| (0.0..=*most as f32).contains(value)),
            "{state:?}"
        );
        let holes = features.iter().take_while(|(name, _)| name.ends_with(" counters")).count();
        if holes > 0 {
            assert_eq!(row[..holes], plain_counters(&state, &features[0].0), "{state:?}");
        }
        if begun.is_empty() {
            let position = untimed(&state.position());
            assert_eq!(*shown.entry(format!("{row:?}")).or_insert(position.clone()), position);
        }
        for &action in legal.iter().filter(|&&action| begun.is_empty() && !names[action].contains('x')) {
            let wanted = format!("action {action} ends by repetition");
            let flag = features.iter().position(|(name, _)| *name == wanted);
            state.play(&names[action]).unwrap();
            // Under a ban, a game ends by repetition only when no move is left, and no column foresees that.
            let is_ban = matches!(&state.game().engine, AnyEngine::Hunt(engine) if engine.bans_repetition());
            let ends = !is_ban && state.outcome().is_some_and(|outcome| outcome.reason == Reason::Repetition);
            state.undo();
            assert_eq!(flag.is_some_and(|flag| row[flag] == 1.0), ends, "{state:?}");
            repeats += usize::from(ends);
        }

        // Going back the way it came brings out repetitions.
        let back = state
            .moves()
            .iter()
            .rev()
            .nth(1)
            .map(|earlier| earlier.rsplit('-').collect::<Vec<_>>().join("-"));
        let back =
            legal.iter().find(|&&action| Some(&names[action]) == back.as_ref() && random.below(10) < 8);
        let action = *back.unwrap_or_else(|| pick(&legal, random));
        let (mut reward, mut terminated, mut truncated, mut finals) =
            ([0.0], [false], [false], Finals::default());
        let mut step = |action: i64| {
            let stepped = Stepped {
                rewards: &mut reward,
                terminated: &mut terminated,
                truncated: &mut truncated,
                finals: &mut finals,
            };
            batch.step(&[0], Some(&[action]), stepped)
        };
        let illegal = mask.iter().position(|is_legal| !is_legal).unwrap_or(mask.len());
        assert_eq!([step(-1), step(illegal as i64), step(action as i64)], [Err(0), Err(0), Ok(())]);

        let has_ended = terminated[0] || truncated[0];
        assert!(node.clone().act(illegal).is_none());
        node = node.act(action).unwrap();
        let moves = node.moves();
        if moves.len() > state.move_count() {
            state.play(moves.last().unwrap()).unwrap();
            check_node(&*node, &state);
            begun.clear();
        } else {
            begun = if begun.is_empty() {
                names[action].clone()
            } else {
                begun + &names[action][names[action].find('x').unwrap()..]
            };
        }
        // A batch takes a chain hop by hop, so it needs no limit on their number.
        if state.outcome().is_some_and(|outcome| outcome.reason == Reason::TooManyChains) {
            return repeats;
        }
        let winner = state.outcome().and_then(|outcome| outcome.winner);
        assert_eq!(reward[0], winner.map_or(0.0, |winner| if winner == mover { 1.0 } else { -1.0 }));
        assert_eq!(terminated[0], state.outcome().is_some(), "{state:?}");
        assert_eq!(truncated[0], state.outcome().is_none() && state.move_count() == MOVE_LIMIT as usize);
        assert_eq!(finals.observations.len(), usize::from(has_ended) * features.len());
        if has_ended {
            assert_eq!(observe(&*batch), first);
            assert_eq!(encode(&*node), (finals.observations, finals.masks, finals.to_move[0]), "{state:?}");
            assert!(batch.node(0, true).unwrap().is_same(&*node));
            let by_name =
                moves.iter().fold(encoder.start(None).unwrap(), |node, name| node.play(name).unwrap());
            assert!(by_name.is_same(&*node), "{state:?}");
            check_node(&*node, &node.state());
            return repeats;
        }
    }
}

#[test]
fn a_batch_plays_as_a_state_does() {
    let repeats = std::sync::atomic::AtomicUsize::new(0);
    for_every_game(80, |rules, random| {
        repeats.fetch_add(check_batch(rules, random), std::sync::atomic::Ordering::Relaxed);
    });
    assert!(repeats.into_inner() > 100);
}
