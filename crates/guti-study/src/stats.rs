//! Estimates and their intervals.

use serde::{Serialize, Serializer};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::sums::{Ratio, Sum};

/// The chance that a 95% interval misses.
pub const MISS: f64 = 0.05;

/// What some games say about one measure. `games` may be fewer than were played, if some were repeats.
#[derive(Clone, Copy, Debug)]
pub enum Sample {
    Share {
        share: f64,
        games: f64,
    },
    /// The smaller of a share and the rest.
    SmallerShare {
        share: f64,
        games: f64,
    },
    /// Of a number that is never negative.
    Mean {
        mean: f64,
        error: f64,
        games: f64,
    },
}

/// An estimate and its interval. An end that the games cannot give is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figure {
    #[serde(serialize_with = "serialize_rounded")]
    pub value: f64,
    #[serde(serialize_with = "serialize_rounded")]
    pub low: f64,
    #[serde(serialize_with = "serialize_rounded")]
    pub high: f64,
}

/// Wilson's 95% interval for a share of so many games.
pub fn share_interval(share: f64, games: u64) -> (f64, f64) {
    let Figure { low, high, .. } = Sample::Share { share, games: games as f64 }.figure(MISS);
    (low, high)
}

/// To six figures, since each system's logarithms differ in the last bits.
pub fn rounded(number: f64) -> f64 {
    format!("{number:.5e}").parse().unwrap_or(number)
}

fn serialize_rounded<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(rounded(*number))
}

fn normal_bound(miss: f64) -> f64 {
    -Normal::standard().inverse_cdf(miss / 2.0)
}

fn student_bound(miss: f64, freedom: f64) -> f64 {
    let z = normal_bound(miss);
    match StudentsT::new(0.0, 1.0, freedom) {
        // The library's inverse loses accuracy as the freedom grows, where Fisher's series gains it.
        _ if freedom > 500.0 => {
            z + (z.powi(3) + z) / (4.0 * freedom)
                + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * freedom * freedom)
        }
        Ok(student) if freedom >= 1.0 => -student.inverse_cdf(miss / 2.0),
        _ => f64::INFINITY,
    }
}

/// The standard error of a mean. Games that all agree are given the spread that one odd game would make.
fn standard_error(squared_deviations: f64, games: f64, weight: f64) -> f64 {
    (squared_deviations.max(1.0) / (games - 1.0).max(1.0) / (games * weight)).sqrt()
}

impl Sample {
    /// Each game counts for `weight`. Without games there is no sample.
    pub fn share(part: f64, games: u64, weight: f64) -> Option<Sample> {
        (games > 0).then(|| Sample::Share { share: part / games as f64, games: games as f64 * weight })
    }

    pub fn smaller_share(parts: [u64; 2], weight: f64) -> Option<Sample> {
        let games = (parts[0] + parts[1]) as f64;
        (games > 0.0).then(|| Sample::SmallerShare {
            share: parts[0].min(parts[1]) as f64 / games,
            games: games * weight,
        })
    }

    pub fn mean(sum: Sum, games: u64, weight: f64) -> Option<Sample> {
        let (games, total) = (games as f64, sum.total as f64);
        let error = standard_error(sum.squares as f64 - total * total / games, games, weight);
        (games > 0.0).then(|| Sample::Mean { mean: total / games, error, games: games * weight })
    }

    /// The moves of one game are not independent, so the error is the delta method's, over whole games.
    pub fn ratio(Ratio { top, bottom, products }: Ratio, games: u64, weight: f64) -> Option<Sample> {
        let (games, mean) = (games as f64, top.total as f64 / bottom.total as f64);
        let residuals =
            top.squares as f64 - 2.0 * mean * products as f64 + mean * mean * bottom.squares as f64;
        let error = standard_error(residuals, games, weight) * games / bottom.total as f64;
        (bottom.total > 0).then_some(Sample::Mean { mean, error, games: games * weight })
    }

    pub fn is_share(self) -> bool {
        !matches!(self, Sample::Mean { .. })
    }

    /// Wilson's interval for a share, and Student's for a mean.
    pub fn figure(self, miss: f64) -> Figure {
        match self {
            Sample::Share { share, games } => {
                let z = normal_bound(miss);
                let pull = z * z / games;
                let middle = (share + pull / 2.0) / (1.0 + pull);
                let reach = z * ((share * (1.0 - share) + pull / 4.0) / games).sqrt() / (1.0 + pull);
                let low = if share == 0.0 { 0.0 } else { middle - reach };
                Figure { value: share, low, high: if share == 1.0 { 1.0 } else { middle + reach } }
            }
            Sample::SmallerShare { share, games } => {
                let figure = Sample::Share { share, games }.figure(miss);
                Figure { high: figure.high.min(0.5), ..figure }
            }
            Sample::Mean { mean, error, games } => {
                let reach = student_bound(miss, games - 1.0) * error;
                Figure { value: mean, low: (mean - reach).max(0.0), high: mean + reach }
            }
        }
    }
}

impl Figure {
    /// How much greater `self` is, by Newcombe's way of joining two intervals.
    pub fn minus(self, other: Figure) -> Figure {
        let (value, join) =
            (self.value - other.value, |one: f64, other: f64| (one * one + other * other).sqrt());
        Figure {
            value,
            low: value - join(self.value - self.low, other.high - other.value),
            high: value + join(self.high - self.value, other.value - other.low),
        }
    }

    /// 1 if the whole interval is above 0, −1 if it is below, and otherwise 0.
    pub fn sign(self) -> i8 {
        i8::from(self.low > 0.0) - i8::from(self.high < 0.0)
    }

    /// Whether two differences lead to other conclusions, and not just because one is less sure.
    pub fn is_at_odds_with(self, other: Figure) -> bool {
        self.sign() != other.sign() && (self.low > other.high || other.low > self.high)
    }
}

#[cfg(test)]
mod tests {
    use guti_core::Random;

    use super::*;

    fn share(part: u32, games: u64) -> Figure {
        Sample::share(part.into(), games, 1.0).unwrap().figure(MISS)
    }

    fn ends(figure: Figure, places: usize) -> String {
        format!("{:.places$} {:.places$}", figure.low, figure.high)
    }

    /// Newcombe, Statistics in Medicine 17 (1998): 857–872, table I, method 3; and 873–890, table II, method 10.
    #[test]
    fn shares_and_their_differences_are_as_published() {
        for (part, games, published) in [
            (81, 263, "0.2553 0.3662"),
            (15, 148, "0.0624 0.1605"),
            (0, 20, "0.0000 0.1611"),
            (1, 29, "0.0061 0.1718"),
        ] {
            assert_eq!(ends(share(part, games), 4), published);
        }
        for (one, other, published) in [
            (share(56, 70), share(48, 80), "0.0524 0.3339"),
            (share(9, 10), share(3, 10), "0.1705 0.8090"),
            (share(5, 56), share(0, 29), "-0.0381 0.1926"),
            (share(10, 10), share(0, 20), "0.6791 1.0000"),
        ] {
            assert_eq!(ends(one.minus(other), 4), published);
        }
    }

    /// The NIST/SEMATECH e-Handbook of Statistical Methods, table 1.3.6.7.2; and Student's sleep data (1908) in
    /// tenths of an hour, whose mean gain has the interval 0.70 to 2.46 hours.
    #[test]
    fn means_are_as_published() {
        for (miss, freedom, published) in
            [(0.05, 1.0, "12.706"), (0.05, 10.0, "2.228"), (0.002, 100.0, "3.174"), (0.05, 1e9, "1.960")]
        {
            assert_eq!(format!("{:.3}", student_bound(miss, freedom)), published);
        }
        assert!((student_bound(1e-5, 500.0) - student_bound(1e-5, 500.001)).abs() < 1e-4);
        let mut sum = Sum::default();
        [12, 24, 13, 13, 0, 10, 18, 8, 46, 14].into_iter().for_each(|gain| sum.add(gain));
        assert_eq!(ends(Sample::mean(sum, 10, 1.0).unwrap().figure(MISS), 1), "7.0 24.6");
    }

    #[test]
    fn a_ratio_is_covered_nineteen_times_in_twenty() {
        let covers = |&trial: &u64| {
            let (mut random, mut ratio) = (Random::new(3, trial), Ratio::default());
            for _ in 0..200 {
                // A game's moves all have one number of choices, so they are far from independent.
                let moves = u64::from(1 + random.below(50));
                ratio.add(moves * u64::from(1 + random.below(9)), moves);
            }
            let figure = Sample::ratio(ratio, 200, 1.0).unwrap().figure(MISS);
            (figure.low..figure.high).contains(&5.0)
        };
        let covered = (0..2000).filter(covers).count();
        assert!((1865..1935).contains(&covered), "{covered}");
    }

    #[test]
    fn one_game_repeated_bounds_nothing() {
        let sum = Sum { total: 30_000, squares: 900_000 };
        assert_eq!(Sample::mean(sum, 1000, 0.001).unwrap().figure(MISS).high, f64::INFINITY);
        assert_eq!(Sample::share(1000.0, 1000, 0.001).unwrap().figure(MISS), share(1, 1));
    }
}
