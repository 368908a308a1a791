//! Runs a law on the built-in games, on no more threads than there are cores.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{LazyLock, Mutex};

use super::answers::{FOUNDING_GAMES, answer_sets, is_exhaustive};
use crate::{Random, RuleFile, Rules};

/// Every built-in game, under each of its sets of answers.
pub static GAMES: LazyLock<Vec<Vec<Rules>>> = LazyLock::new(|| {
    RuleFile::built_in_ids().map(|id| answer_sets(&RuleFile::built_in(id).unwrap())).collect()
});

/// Runs a law on every game under each set of answers, with a new seed each time. A founding game has at least
/// `trials` runs, and any other a tenth of that unless the tests are exhaustive.
pub fn for_every_game(trials: usize, law: impl Fn(&Rules, &mut Random) + Sync) {
    run(GAMES.iter().collect(), trials, law);
}

/// The same, for a law that only sowing games have.
pub fn for_every_sowing_game(trials: usize, law: impl Fn(&Rules, &mut Random) + Sync) {
    run(GAMES.iter().filter(|sets| sets[0].file().family() == "sowing").collect(), trials, law);
}

fn run(games: Vec<&Vec<Rules>>, trials: usize, law: impl Fn(&Rules, &mut Random) + Sync) {
    assert!(!games.is_empty());
    let runs = games.into_iter().flat_map(|sets| {
        let in_full = is_exhaustive() || FOUNDING_GAMES.contains(&sets[0].file().id());
        sets.iter().cycle().take(sets.len().max(if in_full { trials } else { trials / 10 })).zip(0..)
    });
    let runs = Mutex::new(runs);
    let next = || runs.lock().unwrap().next();
    let work = || {
        while let Some((rules, stream)) = next() {
            let held = catch_unwind(AssertUnwindSafe(|| law(rules, &mut Random::new(1, stream))));
            assert!(held.is_ok(), "in {} under {:?}, stream {stream}", rules.file().id(), rules.answers());
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(work)));
}
