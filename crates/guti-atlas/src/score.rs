//! How good the relatives' advice is: each stated rule is hidden in turn, and guessed.

use indexmap::IndexMap;
use serde::Serialize;

use crate::Atlas;
use crate::advice::{VOTERS, counted};

#[derive(Clone, Copy, Default, Serialize)]
pub struct Guesses {
    /// The values that a report states, and on which some other report has a vote.
    pub hidden: u32,
    /// How many of them the nearest relatives guess.
    pub relatives: u32,
    /// How many the value that the most other reports state does.
    pub commonest: u32,
}

#[derive(Serialize)]
pub struct PointScore {
    pub family: &'static str,
    pub point: &'static str,
    pub label: &'static str,
    #[serde(flatten)]
    pub guesses: Guesses,
}

#[derive(Serialize)]
pub struct Score {
    #[serde(flatten)]
    pub all: Guesses,
    /// The values that only the relatives guess, and that only the commonest value does.
    pub only: [u32; 2],
    pub points: Vec<PointScore>,
}

impl Atlas {
    pub fn score(&self) -> Score {
        let (mut all, mut only, mut points) = (Guesses::default(), [0; 2], IndexMap::new());
        for game in &self.games {
            for vote in game.votes() {
                let (point, family) = (&game.traits[vote.point], game.file().family());
                let mut votes = self.votes_on(game, point, Some(vote.report.account()));
                if votes.is_empty() {
                    continue;
                }
                // The baseline knows nothing of nearness, so its ties go by the alphabet.
                let mut values: Vec<String> = votes.iter().map(|(value, _)| value.clone()).collect();
                values.sort();
                let commonest = values
                    .chunk_by(String::eq)
                    .max_by_key(|run| run.len())
                    .is_some_and(|run| run[0] == vote.value);
                votes.truncate(VOTERS);
                let relatives = counted(votes)[0].value == vote.value;

                let blank = || PointScore {
                    family,
                    point: point.id,
                    label: point.label,
                    guesses: Guesses::default(),
                };
                for guesses in [&mut all, &mut points.entry((family, point.id)).or_insert_with(blank).guesses]
                {
                    guesses.hidden += 1;
                    guesses.relatives += u32::from(relatives);
                    guesses.commonest += u32::from(commonest);
                }
                only[usize::from(commonest)] += u32::from(relatives != commonest);
            }
        }
        points.sort_keys();
        Score { all, only, points: points.into_values().collect() }
    }
}
