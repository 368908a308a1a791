//! Which of today's countries a place is in.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use crate::fold::key;
use crate::{Area, Point, Region};

/// The outlines are in these parts of a degree.
const STEPS: f64 = 50.0;
/// A coast is drawn roughly, so a point this near it is ashore.
const OFFSHORE_KM: f64 = 40.0;
/// A region may stick out of a country's bounds by this many degrees, and still lie in it.
const OVERHANG: f64 = 0.3;

/// A region that encloses another country, of this share of its own size, does not lie in one.
const SIZEABLE: f64 = 0.05;

pub struct Country {
    pub name: &'static str,
    /// The part of the world, such as `East Africa`.
    pub part: &'static str,
    names: &'static str,
    steps: &'static str,
    rings: OnceLock<Vec<Ring>>,
}

/// A mainland, an island or a hole in one.
pub struct Ring {
    pub area: Area,
    /// South, west, north and east.
    pub bounds: [f64; 4],
}

pub static COUNTRIES: LazyLock<Vec<Country>> = LazyLock::new(|| {
    let country = |line: &'static str| {
        let mut cells = line.split('\t');
        let (names, part, steps) = (cells.next()?, cells.next()?, cells.next()?);
        Some(Country { name: names.split('|').next()?, part, names, steps, rings: OnceLock::new() })
    };
    include_str!("../data/outlines.tsv").lines().skip(1).filter_map(country).collect()
});

fn ring(steps: &str) -> Ring {
    let steps: Vec<i32> = steps.split(' ').flat_map(str::parse).collect();
    let (mut at, mut bounds) = ([0, 0], [f64::MAX, f64::MAX, f64::MIN, f64::MIN]);
    let corner = |&[across, up]: &[i32; 2]| {
        at = [at[0] + across, at[1] + up];
        let [east, north] = at.map(|steps| f64::from(steps) / STEPS);
        bounds = [bounds[0].min(north), bounds[1].min(east), bounds[2].max(north), bounds[3].max(east)];
        [east, north]
    };
    Ring { area: Area { corners: steps.as_chunks().0.iter().map(corner).collect() }, bounds }
}

impl Country {
    pub fn rings(&self) -> &[Ring] {
        self.rings.get_or_init(|| self.steps.split(';').map(ring).collect())
    }

    /// By any of its usual names, whatever their case and accents.
    pub fn named(name: &str) -> Option<&'static Country> {
        static BY_NAME: LazyLock<HashMap<String, &Country>> = LazyLock::new(|| {
            COUNTRIES
                .iter()
                .flat_map(|country| country.names.split('|').map(move |name| (key(name), country)))
                .collect()
        });
        BY_NAME.get(&key(name)).copied()
    }

    pub fn at(point: Point) -> Option<&'static Country> {
        let is_near = move |ring: &&Ring| {
            (ring.bounds[0] - 1.0..ring.bounds[2] + 1.0).contains(&point.latitude)
                && point.distance_to(ring.bounds) <= OFFSHORE_KM
        };
        let near = move |country: &'static Country| country.rings().iter().filter(is_near);
        let holds = |country: &&'static Country| {
            near(country).filter(|ring| ring.area.contains(point)).count() % 2 == 1
        };
        COUNTRIES.iter().find(holds).or_else(|| {
            let corners = COUNTRIES.iter().flat_map(|country| {
                near(country).flat_map(|ring| &ring.area.corners).map(move |corner| (country, corner))
            });
            let distances = corners
                .map(|(country, &[east, north])| (country, point.distance_to([north, east, north, east])));
            distances
                .filter(|near| near.1 <= OFFSHORE_KM)
                .min_by(|one, other| one.1.total_cmp(&other.1))
                .map(|near| near.0)
        })
    }

    /// The country that a region is, or lies within. One that spans several, such as an empire, has none.
    pub fn of_region(name: &str) -> Option<&'static Country> {
        Country::named(name).or_else(|| {
            let region = Region::named(name)?;
            let country = Country::at(region.centre())?;
            let reaches = |edge: usize, sign: f64, degrees: f64| {
                country.rings().iter().any(|ring| sign * (ring.bounds[edge] - degrees) >= -OVERHANG)
            };
            let edges = [
                (0, -1.0, region.south),
                (1, -1.0, region.west),
                (2, 1.0, region.north),
                (3, 1.0, region.east),
            ];
            let size = |[south, west, north, east]: [f64; 4]| (north - south) * (east - west);
            let encloses = |ring: &Ring| {
                edges.iter().all(|&(edge, sign, degrees)| sign * (degrees - ring.bounds[edge]) >= -OVERHANG)
                    && size(ring.bounds) >= SIZEABLE * size(edges.map(|edge| edge.2))
            };
            let mut others = COUNTRIES.iter().filter(|other| other.name != country.name);
            let is_within = edges.iter().all(|&(edge, sign, degrees)| reaches(edge, sign, degrees));
            (is_within && !others.any(|other| other.rings().iter().any(encloses))).then_some(country)
        })
    }
}
