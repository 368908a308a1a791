//! Points on the earth, as people write them. A text gives a point only if all of it is understood.

mod angle;
mod area;
mod location;

pub use angle::in_hemisphere;
pub use area::Area;
pub use location::locate;

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::quoted;
use angle::{Angle, is_hemisphere};

/// A place in degrees north and east.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Point {
    /// From -90 to 90.
    pub latitude: f64,
    /// From -180 to 180.
    pub longitude: f64,
}

impl Point {
    /// A place as someone would type it in a search: `20.3,85.8`, or a region for its centre.
    pub fn named(text: &str) -> Result<Point, Error> {
        crate::Region::named(text).map_or_else(
            || text.replacen(',', ", ", usize::from(text.matches(',').count() == 1)).parse(),
            |region| Ok(region.centre()),
        )
    }

    /// From separate latitude and longitude, each decimal or in degrees, minutes and seconds.
    pub(crate) fn from_parts(first: &str, second: &str) -> Option<Point> {
        let (first, second) = (Angle::read(first)?, Angle::read(second)?);
        let (latitude, longitude) = match (first.hemisphere, second.hemisphere) {
            (None | Some('N' | 'S'), None | Some('E' | 'W')) => (first.degrees, second.degrees),
            (Some('E' | 'W'), Some('N' | 'S')) => (second.degrees, first.degrees),
            _ => return None,
        };
        (latitude.abs() <= 90.0 && longitude.abs() <= 180.0).then_some(Point { latitude, longitude })
    }

    /// Kilometres to the nearest part of a box, which may be a single point.
    pub(crate) fn distance_to(self, [south, west, north, east]: [f64; 4]) -> f64 {
        let middle = (west + east) / 2.0;
        let longitude = middle + (self.longitude - middle + 180.0).rem_euclid(360.0) - 180.0;
        let across = (longitude - longitude.max(west).min(east)).to_radians();
        let [from, to] = [self.latitude, self.latitude.max(south).min(north)].map(f64::to_radians);
        let haversine =
            ((to - from) / 2.0).sin().powi(2) + from.cos() * to.cos() * (across / 2.0).sin().powi(2);
        2.0 * 6371.0 * haversine.sqrt().min(1.0).asin()
    }
}

/// Reads a pair such as `5.34, 37.44` or `5°20'25.6"N, 37°26'19.65"E`.
impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Point, Error> {
        let text = text.trim().trim_matches(['(', ')']);
        let letters: Vec<usize> = text.match_indices(is_hemisphere).map(|(at, _)| at).collect();
        let parts = match letters[..] {
            [0, second] => Some(text.split_at(second)),
            [first, _] => Some(text.split_at(first + 1)),
            // With one hemisphere only, the text has been cut short.
            [_, ..] => None,
            [] => text
                .split_once(", ")
                // In `20 30 40`, nothing says which part the middle number belongs to.
                .or(text.split_once(' ').filter(|(_, rest)| !rest.trim().contains(' ')))
                .or(text.split_once(',').filter(|_| text.contains('.'))),
        };
        let tidy = |part: &str| part.trim_matches([',', ' ']).to_owned();
        parts
            .and_then(|(first, second)| Point::from_parts(&tidy(first), &tidy(second)))
            .ok_or_else(|| not_a_point(text))
    }
}

pub fn not_a_point(text: &str) -> Error {
    Error(format!(
        "{} is not a whole point on the earth; write latitude then longitude, as in 5.34, 37.44",
        quoted(text)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn located(text: &str) -> (Vec<[f64; 2]>, Vec<String>, usize) {
        let (mut points, mut names, mut doubts) = (Vec::new(), Vec::new(), 0);
        locate(text, &mut points, &mut names, |_| doubts += 1);
        (points.iter().map(|point| [point.latitude, point.longitude]).collect(), names, doubts)
    }

    #[test]
    fn reads_every_spelling_of_a_point() {
        for text in [
            "20°15'0.00\"S, 30°30'0\"E",
            " 20° 15'00\" S,30°30′E ",
            "S 20°15' E 30°30'",
            "30.5E 20.25S",
            "-20.25, 30.5",
            "-20.25,30.5",
            "−20,25 30,5",
            "(-20,25, 30,5)",
        ] {
            assert_eq!(located(text), (vec![[-20.25, 30.5]], vec![], 0), "{text}");
        }
        assert_eq!(located("0° 7'30\"N, 0° 7'30\"W").0, [[0.125, -0.125]]);
    }

    #[test]
    fn doubts_points_that_are_cut_short_or_impossible() {
        for text in [
            "29°52'6.75\"N, 3",
            "29°52'6.75\"N, 31°13'",
            "29°5",
            "95.0, 10.0",
            "5°70'N, 3°E",
            "5,34",
            "1°N, 2°S",
        ] {
            assert_eq!(located(text), (vec![], vec![], 1), "{text}");
        }
    }

    #[test]
    fn tells_regions_from_points_and_from_each_other() {
        assert_eq!(located("South India Sri Lanka").1, ["South India", "Sri Lanka"]);
        assert_eq!(
            located("17 Cent Qing; holland 1805; BasCongo; 3 Lost Towns").1,
            ["17 Cent Qing", "Holland 1805", "Bas-Congo", "3 Lost Towns"]
        );
        assert_eq!(
            located("1°N, 2°E; 3°N, 4°E Sri Lanka"),
            (vec![[1.0, 2.0], [3.0, 4.0]], vec!["Sri Lanka".to_owned()], 0)
        );
    }

    #[test]
    fn distances_go_the_short_way_round() {
        let distance = |from: &str, to: [f64; 4]| from.parse::<Point>().unwrap().distance_to(to).round();
        assert_eq!(distance("0.0, 179.5", [0.0, -179.5, 0.0, -179.5]), 111.0);
        assert_eq!(distance("60.0, 175.0", [24.0, -188.0, 86.0, -7.0]), 0.0);
        assert_eq!(distance("51.5074, -0.1278", [48.8566, 2.3522, 48.8566, 2.3522]), 344.0);
    }
}
