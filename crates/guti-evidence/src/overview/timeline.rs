//! Records and games counted by period.

use serde::Serialize;
use utoipa::ToSchema;

use super::Map;

/// Evidence thickens towards the present, so a long timeline's periods shorten.
const LONG_VIEW: [i32; 19] = [
    -3000, -2000, -1500, -1000, -500, 1, 250, 500, 750, 1000, 1200, 1400, 1600, 1700, 1800, 1850, 1900, 1950,
    2000,
];
/// Up to this many years, the periods are all of one length.
const SHORT_VIEW: i32 = 1000;
const MOST_PERIODS: i32 = 16;

#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct Period {
    /// Its first year. 300 BCE is -300.
    from: i32,
    /// Its last year.
    to: i32,
    /// How many records' dates overlap it.
    records: usize,
    /// How many games' dates do.
    games: usize,
}

/// The periods, and how many records have no date.
pub fn of(map: &Map) -> (Vec<Period>, usize) {
    let (records, games) = (&map.records, map.games.iter().map(|game| [game.year_from, game.year_to]));
    let spans: Vec<Span> =
        records.iter().map(|(record, _)| record.years()).filter(|&span| span != [None; 2]).collect();
    let games: Vec<Span> = games.filter(|&span| span != [None; 2]).collect();
    (periods(&spans, &games), records.len() - spans.len())
}

/// The first and last years of a date. An open end is `None`.
type Span = [Option<i32>; 2];

fn periods(spans: &[Span], games: &[Span]) -> Vec<Period> {
    let years = || spans.iter().chain(games).flatten().flatten().copied();
    let (Some(first), Some(last)) = (years().min(), years().max()) else { return Vec::new() };
    let mut starts: Vec<i32> = if last - first <= SHORT_VIEW {
        let length =
            [1, 10, 25, 50].into_iter().find(|length| (last - first) / length < MOST_PERIODS).unwrap_or(100);
        (first.div_euclid(length)..=last.div_euclid(length) + 1).map(|index| index * length).collect()
    } else {
        let within = LONG_VIEW.into_iter().filter(|&year| first < year && year <= last);
        [first].into_iter().chain(within).chain([last + 1]).collect()
    };
    // There is no year 0.
    starts.iter_mut().filter(|year| **year == 0).for_each(|year| *year = 1);
    starts.dedup();
    let period = |&[from, next]: &[i32; 2]| {
        let to = if next == 1 { -1 } else { next - 1 };
        let overlaps =
            |[start, end]: &&Span| start.is_none_or(|start| start <= to) && end.is_none_or(|end| end >= from);
        Period {
            from,
            to,
            records: spans.iter().filter(overlaps).count(),
            games: games.iter().filter(overlaps).count(),
        }
    };
    starts.array_windows().map(period).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_periods_are_few_and_every_year_is_in_exactly_one() {
        let years = [-9000, -3000, -2999, -501, -11, -1, 1, 9, 160, 999, 1001, 1923, 1950, 2000, 2026];
        for (index, &first) in years.iter().enumerate() {
            for &last in &years[index..] {
                let periods = periods(&[[Some(first); 2], [Some(last); 2]], &[]);
                assert!(periods.len() <= 20, "{periods:?}");
                assert!(
                    periods
                        .iter()
                        .all(|period| period.from <= period.to && period.from != 0 && period.to != 0)
                );
                assert_eq!(periods.iter().map(|period| period.records).sum::<usize>(), 2, "{periods:?}");
                for year in (first..=last).filter(|&year| year != 0) {
                    assert_eq!(
                        periods.iter().filter(|period| (period.from..=period.to).contains(&year)).count(),
                        1
                    );
                }
            }
        }
    }
}
