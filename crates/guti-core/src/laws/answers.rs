//! The sets of answers under which a game is tested.

use std::collections::BTreeSet;

use crate::{Question, Random, RuleFile, Rules};

/// Past every game's count of prey.
const LARGEST_NUMBER: u32 = 21;

/// All the games have over 150,000 combinations of answers, which would take hours.
const MOST_COMBINATIONS: usize = 100;

pub const FOUNDING_GAMES: [&str; 4] = ["tapata", "kanji-guti", "orissa-one-tiger", "orissa-four-tigers"];

/// Whether the release script has asked for more combinations of answers, and as many trials of every game.
pub fn is_exhaustive() -> bool {
    std::env::var_os("GUTI_TEST_ALL").is_some_and(|value| value == "1")
}

/// The game under each reading, and under enough other sets that any two answers meet in one of them.
pub fn answer_sets(file: &RuleFile) -> Vec<Rules> {
    let answers: Vec<Vec<String>> = file.questions().iter().map(answers_to).collect();
    let sizes: Vec<usize> = answers.iter().map(Vec::len).collect();
    let is_small = sizes.iter().product::<usize>() <= MOST_COMBINATIONS;
    let rows = match is_exhaustive() {
        false => pairwise(&sizes),
        true if is_small || FOUNDING_GAMES.contains(&file.id()) => every_combination(&sizes),
        true => topped_up(pairwise(&sizes), &sizes),
    };
    let of_row = |row: &Vec<usize>| {
        let chosen = file.questions().iter().zip(&answers).zip(row);
        let chosen: Vec<_> =
            chosen.map(|((question, answers), &at)| (&*question.id, &*answers[at])).collect();
        file.resolve(None, &chosen).unwrap()
    };
    let mut sets: Vec<Rules> =
        file.readings().iter().map(|reading| file.resolve(Some(&reading.id), &[]).unwrap()).collect();
    sets.extend(rows.iter().map(of_row).filter(|rules| rules.reading().is_none()));
    sets
}

/// Of a range of numbers, only the two lowest and the highest are tried by default.
fn answers_to(question: &Question) -> Vec<String> {
    let numbers = question.numbers.iter().flat_map(|numbers| {
        let (min, max) = (numbers.min, numbers.max.unwrap_or(LARGEST_NUMBER));
        (min..=max).filter(move |&number| is_exhaustive() || number <= min + 1 || number == max)
    });
    let named = question.answers.iter().map(|answer| answer.id.clone());
    let all = named.chain(numbers.map(|number| number.to_string())).chain([question.default.clone()]);
    all.collect::<BTreeSet<_>>().into_iter().collect()
}

/// Each row has one index for each question.
fn every_combination(sizes: &[usize]) -> Vec<Vec<usize>> {
    sizes.iter().fold(vec![Vec::new()], |rows, &size| {
        rows.iter().flat_map(|row| (0..size).map(move |answer| [&row[..], &[answer]].concat())).collect()
    })
}

/// With random rows.
fn topped_up(mut rows: Vec<Vec<usize>>, sizes: &[usize]) -> Vec<Vec<usize>> {
    let mut random = Random::new(1, 0);
    let row = || sizes.iter().map(|&size| random.below(size as u32) as usize).collect();
    rows.resize_with(rows.len().max(MOST_COMBINATIONS), row);
    rows
}

/// A question and one of its answers, by index.
type Choice = (usize, usize);

fn pairs_in(row: &[usize]) -> impl Iterator<Item = [Choice; 2]> {
    (0..row.len())
        .flat_map(move |one| (one..row.len()).map(move |other| [(one, row[one]), (other, row[other])]))
}

/// Builds each row round a pair that has not met yet, and fills it with the answers that make most new pairs.
fn pairwise(sizes: &[usize]) -> Vec<Vec<usize>> {
    let choices: Vec<Choice> = sizes
        .iter()
        .enumerate()
        .flat_map(|(question, &size)| (0..size).map(move |at| (question, at)))
        .collect();
    let pairs = choices.iter().flat_map(|&one| choices.iter().map(move |&other| [one, other]));
    let mut unmet: BTreeSet<_> = pairs.filter(|[one, other]| one.0 < other.0 || one == other).collect();
    let mut rows = Vec::new();
    while let Some(&pair) = unmet.first() {
        let mut chosen = pair.to_vec();
        for question in (0..sizes.len()).filter(|&question| pair.iter().all(|choice| choice.0 != question)) {
            let new_pairs = |&new: &Choice| {
                chosen.iter().filter(|&&old| unmet.contains(&[old.min(new), old.max(new)])).count()
            };
            chosen.push((0..sizes[question]).map(|at| (question, at)).max_by_key(new_pairs).unwrap());
        }
        let row: Vec<usize> = BTreeSet::from_iter(chosen).into_iter().map(|(_, answer)| answer).collect();
        pairs_in(&row).for_each(|pair| _ = unmet.remove(&pair));
        rows.push(row);
    }
    rows
}

#[test]
fn a_few_rows_hold_every_pair_that_all_combinations_do() {
    for sizes in [&[3][..], &[2, 2], &[2, 22, 2, 4], &[2, 3, 2, 4, 2, 3, 2]] {
        let (all, few) = (every_combination(sizes), pairwise(sizes));
        let pairs = |rows: &[Vec<usize>]| rows.iter().flat_map(|row| pairs_in(row)).collect::<BTreeSet<_>>();
        assert_eq!(BTreeSet::from_iter(&all).len(), sizes.iter().product::<usize>());
        assert_eq!(pairs(&few), pairs(&all));
        assert!(few.len() <= 2 * sizes.iter().max().unwrap().pow(2), "{} rows for {sizes:?}", few.len());
    }
}
