//! A part of the earth, as a polygon in latitude and longitude.

use std::fmt;
use std::str::FromStr;

use super::Point;
use crate::Error;
use crate::error::quoted;

const MOST_CORNERS: usize = 100;

/// A part of the earth, such as all that a map has in view.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    /// Longitude and latitude. Longitudes run on across the date line.
    pub(crate) corners: Vec<[f64; 2]>,
}

impl Area {
    /// Whether a point is within it.
    pub fn contains(&self, Point { latitude, longitude }: Point) -> bool {
        let is_inside = |east: f64| {
            let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
            let crosses = |&(&[x0, y0], &[x1, y1]): &(&[f64; 2], &[f64; 2])| {
                (y0 > latitude) != (y1 > latitude) && east < x0 + (x1 - x0) * (latitude - y0) / (y1 - y0)
            };
            edges.filter(crosses).count() % 2 == 1
        };
        [0.0, 360.0, -360.0].into_iter().any(|turn| is_inside(longitude + turn))
    }
}

/// Reads a box, `south,west,north,east`, or the corners of an outline, `latitude,longitude;latitude,longitude;…`.
impl FromStr for Area {
    type Err = Error;

    fn from_str(text: &str) -> Result<Area, Error> {
        let numbers = |part: &str| {
            part.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<f64>>>()
        };
        let parts: Option<Vec<Vec<f64>>> = text.split(';').take(MOST_CORNERS + 1).map(numbers).collect();
        let corners: Option<Vec<[f64; 2]>> = parts.and_then(|parts| match parts.concat()[..] {
            [south, west, north, east]
                if parts.len() == 1 && south <= north && west.abs().max(east.abs()) <= 180.0 =>
            {
                // A hair wider, so that a point on an edge is inside.
                let (east, hair) = (if east < west { east + 360.0 } else { east }, 1e-9);
                let [south, west, north, east] = [south - hair, west - hair, north + hair, east + hair];
                Some(vec![[west, south], [east, south], [east, north], [west, north]])
            }
            _ => parts.iter().map(|corner| (corner.len() == 2).then(|| [corner[1], corner[0]])).collect(),
        });
        let is_on_earth = |&[east, north]: &[f64; 2]| east.abs() < 541.0 && north.abs() < 90.001;
        match corners {
            Some(corners)
                if (3..=MOST_CORNERS).contains(&corners.len()) && corners.iter().all(is_on_earth) =>
            {
                Ok(Area { corners })
            }
            _ => Err(Error(format!(
                "{} is not an area. Write south,west,north,east in degrees, as in 6,68,36,98, or 3 to {MOST_CORNERS} corners as latitude,longitude with ; between.",
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corners: Vec<String> =
            self.corners.iter().map(|[east, north]| format!("{north},{east}")).collect();
        formatter.write_str(&corners.join(";"))
    }
}
