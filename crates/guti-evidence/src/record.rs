//! One piece of evidence.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::countries::Country;
use crate::{Date, Point, Region};

const DLP_PREFIX: &str = "DLP.Evidence.";

/// One piece of evidence for a game.
// The catalogue stores this as JSON: a new field needs a default, and a renamed one a migration.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Record {
    /// Such as `DLP.Evidence.742`.
    pub id: String,
    /// The type of evidence, such as `Ethnography`.
    pub kind: Option<String>,
    /// The game's name.
    pub game: Option<String>,
    /// The set of rules that it attests.
    pub ruleset: Option<String>,
    /// Exact places.
    pub points: Vec<Point>,
    /// Named regions. [`Record::mapped_regions`] gives their approximate places.
    pub regions: Vec<String>,
    /// The place as its file spelt it.
    pub location_text: Option<String>,
    /// The earliest date.
    pub date_from: Option<Date>,
    /// The latest date.
    pub date_to: Option<Date>,
    /// The date as its file spelt it.
    pub date_text: Option<String>,
    /// What it shows of the rules.
    pub rules: Option<String>,
    /// The report or description itself.
    pub content: Option<String>,
    /// From 0 to 100.
    pub confidence: Option<u8>,
    /// The players' ages.
    pub ages: Vec<String>,
    /// Where the game was played.
    pub spaces: Vec<String>,
    /// The players' genders.
    pub genders: Vec<String>,
    /// The players' social status.
    pub social_status: Vec<String>,
    /// Citations. A page's cannot be parted safely, and stay as one.
    pub sources: Vec<String>,
    /// The file that last added to it; `None` for a built-in record.
    pub file: Option<String>,
    /// Those of `rules` and `content` that are Guti's own summary, and not the record's text.
    pub own_words: Vec<String>,
    /// The cells of columns that Guti does not know, by their headings.
    pub other_columns: BTreeMap<String, String>,
}

impl Record {
    /// Where it goes on a map: its own points, or else the centres of its regions, each with its region.
    pub fn spots(&self) -> Vec<(Point, Option<&'static Region>)> {
        match self.points.is_empty() {
            true => self.mapped_regions().map(|region| (region.centre(), Some(region))).collect(),
            false => self.points.iter().map(|&point| (point, None)).collect(),
        }
    }

    /// Today's countries that its points are in, or that its regions lie within.
    pub fn countries(&self) -> Vec<&'static str> {
        let of_points = self.points.iter().filter_map(|&point| Country::at(point));
        let all = of_points.chain(self.regions.iter().filter_map(|name| Country::of_region(name)));
        all.map(|country| country.name).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The first and last years that its date allows. An open end is `None`, as in `1900-`.
    pub(crate) fn years(&self) -> [Option<i32>; 2] {
        [self.date_from, self.date_to].map(|date| date.map(|date| date.year))
    }

    /// Those of its regions whose place is known.
    pub fn mapped_regions(&self) -> impl Iterator<Item = &'static Region> {
        self.regions.iter().filter_map(|name| Region::named(name))
    }
}

/// The number in an id of the Digital Ludeme Project, in any letter case.
pub fn dlp_number(id: &str) -> Option<u32> {
    let (prefix, number) = id.split_at_checked(DLP_PREFIX.len())?;
    number.parse().ok().filter(|_| prefix.eq_ignore_ascii_case(DLP_PREFIX))
}

pub fn dlp_id(number: u32) -> String {
    format!("{DLP_PREFIX}{number}")
}
