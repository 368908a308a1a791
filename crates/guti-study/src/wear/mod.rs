//! Ranks a study's rule sets by how well their use of a board matches the wear on a found one.

mod sheet;
mod symmetry;

pub use sheet::Wear;

use std::collections::{BTreeMap, BTreeSet};

use guti_core::Random;
use guti_core::words::{quoted, suggest};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::error::{Error, Result};

const FEWEST_SEGMENTS: usize = 8;
const SHUFFLES: usize = 999;
/// Fits nearer than this are within what a study's own chance can move.
const CLOSE: f64 = 0.01;
const CAUTION: &str = "A fit is not a proof. Rules that were not studied may fit as well, real players are not these agents, and weather and carving wear a board too.";

/// A study's runs, ranked against a found board.
#[doc(hidden)]
#[derive(Serialize, ToSchema)]
pub struct WearRanking {
    /// What it shows, and what it does not.
    pub findings: Vec<String>,
    /// How many segments were measured.
    pub segments: usize,
    /// The ways of laying the board on itself that were tried.
    pub symmetries: usize,
    /// The best fit, of any run in any of those ways, that shuffled wear reaches one time in twenty.
    pub chance: f64,
    /// The best first.
    pub ranking: Vec<WearFit>,
}

#[doc(hidden)]
#[derive(Serialize, ToSchema)]
pub struct WearFit {
    /// Its index among the study's `runs`.
    pub run: usize,
    pub label: String,
    pub in_words: String,
    pub agent: String,
    /// Pearson's correlation of wear and use, with the board laid in the best way.
    pub fit: f64,
    /// The share of shuffles whose best fit is at least as good.
    pub by_chance: f64,
}

/// What is needed of a run in a study's JSON.
#[derive(Deserialize)]
struct Run {
    label: String,
    in_words: Option<String>,
    agent: String,
    measures: BTreeMap<String, Value>,
}

impl Run {
    fn segments(&self) -> impl Iterator<Item = ([&str; 2], f64)> {
        self.measures.iter().filter_map(|(id, figure)| {
            Some((id.strip_prefix("segment.")?.split_once('-')?.into(), figure["value"].as_f64()?))
        })
    }
}

/// Scaled so that the dot product of two is their correlation. Numbers that are all alike become zeros.
fn standardised(numbers: Vec<f64>) -> Vec<f64> {
    let mean = numbers.iter().sum::<f64>() / numbers.len() as f64;
    let spread = numbers.iter().map(|number| (number - mean).powi(2)).sum::<f64>().sqrt();
    numbers.iter().map(|number| if spread > 1e-9 * mean { (number - mean) / spread } else { 0.0 }).collect()
}

fn best_fit(wear: &[f64], ways: &[Vec<f64>]) -> f64 {
    ways.iter().map(|used| wear.iter().zip(used).map(|(wear, used)| wear * used).sum()).fold(-1.0, f64::max)
}

/// Every point and segment that some run has.
struct Board<'a> {
    points: Vec<&'a str>,
    segments: Vec<[usize; 2]>,
}

fn sorted([one, other]: [usize; 2]) -> [usize; 2] {
    [one.min(other), one.max(other)]
}

impl Board<'_> {
    fn of(runs: &[Run]) -> Board<'_> {
        let named: BTreeSet<[&str; 2]> = runs.iter().flat_map(Run::segments).map(|(ends, _)| ends).collect();
        let mut board = Board {
            points: BTreeSet::from_iter(named.iter().flatten().copied()).into_iter().collect(),
            segments: Vec::new(),
        };
        board.segments = named.into_iter().filter_map(|ends| board.pair(ends)).collect();
        board
    }

    fn pair(&self, ends: [&str; 2]) -> Option<[usize; 2]> {
        let [one, other] = ends.map(|name| self.points.binary_search(&name).ok());
        Some(sorted([one?, other?]))
    }

    fn measured(&self, wear: &Wear) -> Result<Vec<[usize; 2]>> {
        let mut measured = Vec::new();
        for each in &wear.0 {
            let (name, place) = (each.ends.join("-"), &each.place);
            let Some(pair) = self
                .pair(each.ends.each_ref().map(String::as_str))
                .filter(|pair| self.segments.contains(pair))
            else {
                let names: Vec<String> =
                    self.segments.iter().map(|ends| ends.map(|point| self.points[point]).join("-")).collect();
                let fix = suggest(&name, names.iter().map(String::as_str));
                return Err(Error::design(format!(
                    "{place}: {} does not join two neighbouring points of this board. {fix}",
                    quoted(&name)
                )));
            };
            if measured.contains(&pair) {
                return Err(Error::design(format!(
                    "{place}: {name} is measured twice. Give one figure for it."
                )));
            }
            measured.push(pair);
        }
        if measured.len() < FEWEST_SEGMENTS {
            return Err(Error::design(format!(
                "the wear of {} segments is too little to go by. Measure at least {FEWEST_SEGMENTS}.",
                measured.len()
            )));
        }
        Ok(measured)
    }
}

impl Wear {
    /// `study` is a report's JSON, so that a study need not be run again.
    pub fn rank(&self, study: &Value) -> Result<WearRanking> {
        let runs = Vec::<Run>::deserialize(&study["runs"])
            .map_err(|_| Error::design("this is not a study's report. Run a study first."))?;
        let board = Board::of(&runs);
        if board.segments.is_empty() {
            return Err(Error::design(
                "this study has no use of segments to set wear against. Only a hunt has them; if it is one, run the study again.",
            ));
        }
        let measured = board.measured(self)?;
        let mut wear = standardised(self.0.iter().map(|each| each.wear).collect());
        if wear.iter().all(|&wear| wear == 0.0) {
            return Err(Error::design(
                "every segment has the same wear, which fits no rules better than others. Measure it more finely.",
            ));
        }
        let symmetries = symmetry::symmetries(board.points.len(), &board.segments).ok_or_else(|| {
            Error::design(format!(
                "this board can be laid on itself in over {} ways, so that any wear would fit it.",
                symmetry::MOST
            ))
        })?;
        let ways_of = |run: &Run| -> Vec<Vec<f64>> {
            let used: BTreeMap<[usize; 2], f64> =
                run.segments().filter_map(|(ends, used)| Some((board.pair(ends)?, used))).collect();
            let under = |renaming: &Vec<usize>, ends: &[usize; 2]| {
                used.get(&sorted(ends.map(|point| renaming[point]))).copied().unwrap_or(0.0)
            };
            symmetries
                .iter()
                .map(|renaming| standardised(measured.iter().map(|ends| under(renaming, ends)).collect()))
                .collect()
        };
        let ways: Vec<_> = runs.iter().map(ways_of).collect();
        let fits: Vec<f64> = ways.iter().map(|ways| best_fit(&wear, ways)).collect();

        // Shuffled wear has the same choice of runs and symmetries, so trying many of them gains nothing.
        let (mut random, all) = (Random::new(0, 0), ways.concat());
        let mut shuffled = [0.0; SHUFFLES].map(|_| {
            random.shuffle(&mut wear);
            best_fit(&wear, &all)
        });
        shuffled.sort_by(f64::total_cmp);
        let rounded = |number: f64| (number * 1e4).round() / 1e4;
        let fit = |(index, (run, fit)): (usize, (Run, f64))| WearFit {
            run: index,
            in_words: run.in_words.unwrap_or_else(|| run.label.clone()),
            label: run.label,
            agent: run.agent,
            fit: rounded(fit),
            by_chance: (1 + shuffled.iter().filter(|&&chance| chance >= fit).count()) as f64
                / (1 + SHUFFLES) as f64,
        };
        let (segments, symmetries) = (measured.len(), symmetries.len());
        let mut ranking: Vec<WearFit> = runs.into_iter().zip(fits).enumerate().map(fit).collect();
        ranking.sort_by(|one, other| other.fit.total_cmp(&one.fit));
        let chance = rounded(shuffled[SHUFFLES * 19 / 20]);
        Ok(WearRanking { findings: findings(&ranking, chance), segments, symmetries, chance, ranking })
    }
}

fn findings(ranking: &[WearFit], chance: f64) -> Vec<String> {
    let (best, all) = (&ranking[0], ranking.len());
    let verdict = match ranking.iter().filter(|each| each.fit > chance).count() {
        0 => "so no run fits better than chance".to_owned(),
        better => format!("and {better} of the {all} runs do better"),
    };
    let mut findings = vec![
        format!("The best fit is {:.2}, where 1 is perfect. It is for: {}.", best.fit, best.in_words),
        format!(
            "Wear that is shuffled among the segments reaches {chance:.2} one time in twenty, {verdict}."
        ),
    ];
    let close = ranking.iter().filter(|each| best.fit - each.fit < CLOSE).count();
    findings.extend((close > 1).then(|| {
        format!(
            "The first {close} runs are within {CLOSE} of each other, so this wear hardly tells them apart."
        )
    }));
    findings.push(CAUTION.to_owned());
    findings
}
