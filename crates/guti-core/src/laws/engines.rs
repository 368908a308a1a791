//! Laws of single positions: the engines against their plain twins, and words against the engines.

use std::collections::{HashMap, HashSet};

use super::pool::{GAMES, for_every_game, for_every_sowing_game};
use super::untimed;
use crate::engine::tier::on_cpu;
use crate::engine::twin::{Twin, pick};
use crate::hunt::Hunt;
use crate::notation::hole_of;
use crate::rule_file::Mechanics;
use crate::simd::{Instructions, Portable};
use crate::sowing::{Sowing, Wide};
use crate::{BasisKind, Board, Outcome, Random, Remark, RuleFile, Rules};

macro_rules! on_engines {
    ($rules:expr, |$engines:ident| $body:expr) => {{
        let instructions = [Instructions::best(), Instructions::Portable];
        match $rules.mechanics() {
            Mechanics::Sowing(rules) if rules.needs().wide_engine.is_some() => {
                let $engines = instructions.map(|_| Wide::new(rules));
                $body
            }
            Mechanics::Sowing(rules) => {
                let $engines = instructions.map(|instructions| Sowing::new(rules, instructions));
                $body
            }
            Mechanics::Hunt(rules) => {
                let $engines = instructions.map(|instructions| Hunt::new(rules, instructions));
                $body
            }
        }
    }};
}

/// Checks every position of one walk from the start and several short ones from scattered positions.
pub fn check_walks(rules: &Rules, random: &mut Random) {
    let ids: HashSet<String> = rules.statements().into_iter().map(|statement| statement.id).collect();
    // Long enough to get past an arrangement or a reserve, and to set out a round.
    let is_long =
        matches!(rules.mechanics(), Mechanics::Sowing(rules) if rules.needs().wide_engine.is_some());
    on_engines!(rules, |engines| {
        let walker = Walker { engines: &engines, rules, ids };
        walker.walk(
            crate::engine::family::Family::start(&engines[0]),
            if is_long { 120 } else { 60 },
            random,
        );
        for _ in 0..8 {
            walker.walk(engines[0].scatter(random), if is_long { 12 } else { 6 }, random);
        }
    });
}

struct Walker<'a, T> {
    engines: &'a [T; 2],
    rules: &'a Rules,
    /// The rules that `guti rules` shows, and so the only ones that an explanation may name.
    ids: HashSet<String>,
}

impl<T: Twin> Walker<'_, T> {
    fn walk(&self, mut position: T::Position, length: u32, random: &mut Random) {
        let (engine, pieces) = (&self.engines[0], self.engines[0].pieces(&position));
        for _ in 0..length {
            let text = engine.position_name(&position);
            let context =
                format_args!("{text} under {:?} of\n{}", self.rules.answers(), self.rules.file().text());
            let mut plain = engine.plain_moves(&position);
            plain.iter_mut().for_each(|moves| moves.sort_by(|a, b| a.0.cmp(&b.0)));
            plain.iter_mut().for_each(Vec::dedup);
            let mut stepped = Vec::new();
            for engine in self.engines {
                assert_eq!(successors(engine, &position), plain, "{context}");
                assert_eq!(engine.outcome(&position), plain.clone().err(), "{context}");
                let (mut next, mut random) = (position, random.clone());
                let outcome = step(engine, &mut next, &mut random);
                assert_eq!(outcome, plain.clone().err(), "{context}");
                assert_eq!(on_cpu!(engine.variant(), |cpu| engine.key_on(cpu, &next)), engine.key(&next));
                stepped.push(next);
            }
            // This copy of the engine has every mechanism, even where the game needs none.
            let mut next = position;
            assert_eq!(engine.step_at_random(Portable, &mut next, &mut random.clone()), plain.clone().err());
            assert_eq!([stepped[1], next], [stepped[0]; 2], "{context}");
            assert_eq!(engine.pieces(&position), pieces, "{context}");

            let moves = match plain {
                Ok(moves) => moves,
                Err(outcome) => return self.check_end(&position, outcome),
            };
            assert!(moves.iter().any(|(_, next)| *next == stepped[0]), "{context}");
            assert_eq!(engine.read_position(&text).unwrap(), position);
            assert_eq!(
                untimed(&engine.position_name(&engine.position(&engine.key(&position)))),
                untimed(&text)
            );
            self.check_refusals(&position, &moves, random);

            let (name, next) = pick(&moves, random);
            let chosen = engine.read_move(&position, name).unwrap();
            assert_eq!(engine.play(&position, chosen), *next);
            engine.check_events(&position, chosen);
            self.check_remarks(engine.narrate(&position, chosen));
            assert!(engine.stage(next) <= engine.stage(&position), "{context}");
            position = *next;
        }
    }

    fn check_remarks(&self, remarks: Vec<Remark>) {
        assert!(!remarks.is_empty());
        for remark in remarks {
            assert!(
                self.ids.contains(remark.rule.as_ref().unwrap()),
                "{remark:?} names no rule of {:?}",
                self.ids
            );
            assert!(remark.text.ends_with('.') && remark.text.len() < 600, "{remark:?}");
        }
    }

    /// Anything that looks like a move is either legal or refused by a rule.
    fn check_refusals(&self, position: &T::Position, moves: &[(String, T::Position)], random: &mut Random) {
        let engine = &self.engines[0];
        let sites: Vec<String> = match engine.board(position) {
            Board::Sowing(board) => board.rows.concat().into_iter().map(|hole| hole.name).collect(),
            Board::Hunt(board) => board.points.into_iter().map(|point| point.name).collect(),
        };
        let (legal, mut site) = (pick(moves, random).0.clone(), || &**pick(&sites, random));
        let start = legal.split(['-', 'x']).next().unwrap();
        let near_misses =
            [format!("{start}-{}", site()), format!("{start}x{}", site()), format!("{legal}x{}", site())];
        for way in ["cw", "acw"].map(|way| format!("{}-{way}", site())) {
            match engine.read_move(position, &way) {
                Ok(chosen) => assert!(
                    moves.iter().any(|(name, _)| *name == engine.move_name(chosen) && way.starts_with(name))
                ),
                Err(error) => assert!(
                    moves.iter().all(|(name, _)| *name != way) && self.ids.contains(error.rule().unwrap())
                ),
            }
        }
        for text in near_misses.into_iter().chain([site(), site(), "pass", "stop", "deal"].map(str::to_owned))
        {
            match engine.read_move(position, &text) {
                Ok(chosen) => {
                    // The way may be left out of a hole's only move.
                    let is_meant = |name: &&String| {
                        **name == text || hole_of(name) == Some(&text) && name.ends_with("cw")
                    };
                    assert!(
                        moves.iter().map(|(name, _)| name).filter(is_meant).eq([&engine.move_name(chosen)])
                    );
                }
                Err(error) => {
                    assert!(moves.iter().all(|(name, _)| *name != text), "{error}");
                    assert!(
                        self.ids.contains(error.rule().unwrap()),
                        "{error} names no rule of {:?}",
                        self.ids
                    );
                }
            }
        }
    }

    /// A game that is scored goes to whoever has more once the leftovers are swept. The position that is shown at
    /// its end never reads as another result.
    fn check_end(&self, position: &T::Position, outcome: Outcome) {
        let engine = &self.engines[0];
        self.check_remarks(engine.explain_end(position, outcome));
        let settled = engine.settle(position, outcome);
        assert_eq!(engine.pieces(&settled), engine.pieces(position));
        let scored = engine
            .explain_end(position, outcome)
            .iter()
            .any(|remark| remark.rule.as_deref() == Some("scoring"));
        if let Some(read) = engine.outcome_at_start(&settled) {
            assert_eq!(read.winner, outcome.winner, "{}", engine.position_name(&settled));
        }
        let is_swept = scored && settled != *position;
        if let (Board::Sowing(board), Some(winner), true) = (engine.board(&settled), outcome.winner, is_swept)
        {
            assert!(board.captured[winner.index()] > board.captured[(!winner).index()]);
        }
    }
}

fn step<T: Twin>(engine: &T, position: &mut T::Position, random: &mut Random) -> Option<Outcome> {
    on_cpu!(engine.variant(), |cpu| engine.step_at_random(cpu, position, random))
}

fn successors<T: Twin>(engine: &T, position: &T::Position) -> Result<Vec<(String, T::Position)>, Outcome> {
    let mut moves = Vec::new();
    let outcome = engine.moves(position, &mut moves);
    assert_eq!(moves.is_empty(), outcome.is_some(), "there is no move exactly when the game is over");
    let mut named: Vec<_> =
        moves.into_iter().map(|legal| (engine.move_name(legal), engine.play(position, legal))).collect();
    named.sort_by(|a, b| a.0.cmp(&b.0));
    outcome.map_or(Ok(named), Err)
}

#[test]
fn engines_agree_with_their_twins_and_explain_themselves() {
    for_every_game(100, check_walks);
}

/// Pearson's statistic, summed over many positions, is within five deviations of its mean.
#[test]
fn random_play_is_uniform() {
    fn statistic<T: Twin>(engine: &T, random: &mut Random) -> (f64, f64) {
        let position = engine.scatter(random);
        let Some(moves) = successors(engine, &position).ok().filter(|moves| moves.len() < 100) else {
            return (0.0, 0.0);
        };
        let mut seen = vec![0.0; moves.len()];
        for _ in 0..30 * moves.len() {
            let mut next = position;
            step(engine, &mut next, random);
            // Two moves can lead to one position; they then share its count evenly.
            let ways: Vec<usize> = (0..moves.len()).filter(|&index| moves[index].1 == next).collect();
            seen[*pick(&ways, random)] += 1.0;
        }
        (seen.iter().map(|times| (times - 30.0f64).powi(2) / 30.0).sum(), moves.len() as f64 - 1.0)
    }

    let chains = [("hops", "chain")];
    let compulsory = [("hopping", "compulsory")];
    let others: [(&str, &[_]); 2] = [("orissa-four-tigers", &chains), ("orissa-four-tigers", &compulsory)];
    for (id, answers) in RuleFile::built_in_ids().map(|id| (id, &[][..])).chain(others) {
        let (rules, mut random) =
            (RuleFile::built_in(id).unwrap().resolve(None, answers).unwrap(), Random::new(1, 0));
        let parts: Vec<(f64, f64)> =
            on_engines!(rules, |engines| (0..200).map(|_| statistic(&engines[0], &mut random)).collect());
        let (sum, freedom) =
            parts.iter().fold((0.0, 0.0), |total, part| (total.0 + part.0, total.1 + part.1));
        assert!(
            freedom > 50.0 && (sum - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(),
            "{id}: {sum} on {freedom}"
        );
    }
}

#[test]
fn every_rule_has_a_source_or_is_marked_as_assumed() {
    for_every_game(1, |rules, _| {
        for statement in rules.statements() {
            for basis in &statement.basis {
                assert_ne!(*basis, crate::Basis::missing(), "{statement:?}");
                let source = rules.file().sources().iter().find(|(id, _)| Some(id) == basis.source.as_ref());
                assert_eq!(source.is_none(), basis.kind == BasisKind::Assumed, "{statement:?}");
                assert!(basis.kind == BasisKind::Stated || basis.why.is_some(), "{statement:?}");
            }
        }
    });
}

/// So the words can never describe other rules than the engine plays, nor a saved game meet them.
#[test]
fn the_words_and_the_fingerprint_change_together() {
    for sets in GAMES.iter() {
        let (mut by_words, mut by_fingerprint) = (HashMap::new(), HashMap::new());
        for rules in sets {
            let words: Vec<String> = rules.statements().into_iter().map(|statement| statement.text).collect();
            assert_eq!(*by_words.entry(words.clone()).or_insert(rules.fingerprint()), rules.fingerprint());
            let (same_words, same) =
                by_fingerprint.entry(rules.fingerprint()).or_insert((words.clone(), rules));
            assert_eq!(*same_words, words);
            // Every answer changes the game, but a number above all the prey means `all`, and one round leaves out
            // the questions about later ones. Another answer can also make moot what matters by default.
            let answers = rules.file().questions().iter().zip(rules.answers().iter().zip(same.answers()));
            for (question, (ours, theirs)) in answers {
                let has_no_end = question.numbers.as_ref().is_some_and(|numbers| numbers.max.is_none());
                let may_be_later = rules.answers().contains(&("rounds".to_owned(), "first".to_owned()))
                    && ours.0 != "rounds";
                let by_default = |(question, answer): &(String, String)| {
                    rules.file().resolve(None, &[(question, answer)]).unwrap().fingerprint()
                };
                assert!(
                    ours == theirs || has_no_end || may_be_later || by_default(ours) != by_default(theirs),
                    "{}: {ours:?} plays as {theirs:?}",
                    rules.file().id()
                );
            }
        }
    }
}

/// A hunt counts its moves only up to a limit.
#[test]
fn a_game_of_four_billion_moves_breaks_no_counter() {
    for_every_sowing_game(1, |rules, _| {
        let (game, most) = (crate::Game::new(rules.clone()), u32::MAX.to_string());
        let start = game.start().position();
        let mut fields: Vec<&str> = start.split(' ').collect();
        fields[3] = &most;
        let mut state = game.start_from(&fields.join(" ")).unwrap();
        state.play(&state.legal_moves()[0]).unwrap();
        assert_eq!(state.position().split(' ').nth(3), Some(&*most));
    });
}

/// The chains over stacks are counted, and never listed, when one is drawn.
#[test]
fn a_random_chain_is_the_one_that_sampling_the_list_would_give() {
    use crate::engine::Engine;
    use crate::engine::family::Family;

    let mut most = 0;
    for id in ["sher-bakar", "bagh-guti", "bagh-bandi"] {
        let rules = RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap();
        let Mechanics::Hunt(rules) = rules.mechanics() else { panic!("{id} is a hunt") };
        for (game, instructions) in
            (0..60).zip([Instructions::best(), Instructions::Portable].into_iter().cycle())
        {
            let (engine, mut random, mut moves) =
                (Hunt::new(rules, instructions), Random::new(1, game), Vec::new());
            let mut position = engine.start();
            for _ in 0..40 {
                moves.clear();
                if engine.moves(&position, &mut moves).is_some() {
                    break;
                }
                let (before, mut plain) = (position, random.clone());
                step(&engine, &mut position, &mut random);
                if engine.move_name(moves[0]).contains('x') {
                    let taken = (1..).zip(&moves).filter(|&(seen, _)| plain.below(seen) == 0).last().unwrap();
                    assert_eq!(
                        (position, random.below(1000)),
                        (engine.play(&before, *taken.1), plain.below(1000))
                    );
                    most = most.max(moves.len());
                }
            }
        }
    }
    assert!(most > 5000, "{most}");
}
