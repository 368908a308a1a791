//! The games that a costly test plays. Other crates' tests use this file too.

#![allow(dead_code, reason = "each test file uses a part of it")]

use std::collections::HashSet;
use std::sync::LazyLock;

use guti_core::RuleFile;

pub const FOUNDING: [&str; 4] = ["tapata", "kanji-guti", "orissa-one-tiger", "orissa-four-tigers"];

pub fn is_exhaustive() -> bool {
    std::env::var_os("GUTI_TEST_ALL").is_some_and(|value| value == "1")
}

/// The covering games; with `GUTI_TEST_ALL=1`, every built-in game.
pub fn sampled_games() -> Vec<&'static str> {
    static SAMPLE: LazyLock<Vec<&str>> = LazyLock::new(covering_games);
    if is_exhaustive() { RuleFile::built_in_ids().collect() } else { SAMPLE.clone() }
}

/// Whether a game's file says that its default makes a poor game, which may never end or never be close.
pub fn is_poor(id: &str) -> bool {
    RuleFile::built_in(id).unwrap().readings().iter().any(|reading| reading.id == "playable")
}

/// Whether even random play comes to an end soon. Over many rounds, players win back what they have lost.
pub fn ends_soon(id: &str) -> bool {
    !is_poor(id)
        && !RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap().mechanisms().contains(&"rounds")
}

/// The founding games, and at most one more for each mechanism, so that every mechanism is played.
pub fn covering_games() -> Vec<&'static str> {
    let mechanisms = |id| RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap().mechanisms();
    let games: Vec<_> = RuleFile::built_in_ids().map(|id| (id, is_poor(id), mechanisms(id))).collect();
    let (mut chosen, mut covered) =
        (FOUNDING.to_vec(), HashSet::<_>::from_iter(FOUNDING.into_iter().flat_map(mechanisms)));
    loop {
        // The game that brings the most comes first, which keeps the sample small.
        let news = |all: &[&str]| all.iter().filter(|each| !covered.contains(*each)).count();
        let useful = games.iter().filter(|game| news(&game.2) > 0);
        let Some((id, _, all)) = useful.max_by_key(|(id, is_poor, all)| (!is_poor, news(all), *id)) else {
            return chosen;
        };
        chosen.push(id);
        covered.extend(all);
    }
}
