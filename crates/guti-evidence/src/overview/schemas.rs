//! OpenAPI schemas for the JSON of records, regions and import reports.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{Change, Imported, Record, Region, Report};

/// These types describe the catalogue's own JSON, and are filled from it so that the two cannot differ.
fn described<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).expect("the description fits the catalogue's JSON")
}

/// One piece of evidence. Its keys mean what they do in an export.
#[derive(Deserialize, Serialize, ToSchema)]
pub struct Evidence {
    id: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    game: Option<String>,
    ruleset: Option<String>,
    regions: Vec<String>,
    points: Vec<Coordinates>,
    /// Today's countries that its points are in, or that its regions lie within.
    modern_countries: Vec<String>,
    /// The place as its file spelt it.
    location_text: Option<String>,
    year_from: Option<i32>,
    year_to: Option<i32>,
    /// The date as its file spelt it.
    date_text: Option<String>,
    confidence: Option<u8>,
    ages: Vec<String>,
    spaces: Vec<String>,
    genders: Vec<String>,
    social_status: Vec<String>,
    rules: Option<String>,
    content: Option<String>,
    sources: Vec<String>,
    /// Those of `rules` and `content` that are Guti's own summary, and not the record's text.
    own_words: Vec<String>,
    /// Null for a built-in record.
    file: Option<String>,
    /// The cells of columns that Guti does not know, by their headings.
    other_columns: BTreeMap<String, String>,
}

impl Evidence {
    pub fn of(record: &Record) -> Evidence {
        described(record.to_json())
    }
}

#[derive(Deserialize, Serialize, ToSchema)]
pub struct Coordinates {
    latitude: f64,
    longitude: f64,
}

/// A region's approximate bounds, in degrees. `west` is below -180 if it crosses the date line.
#[derive(Deserialize, Serialize, ToSchema)]
#[schema(as = Region)]
pub struct Bounds {
    name: String,
    south: f64,
    west: f64,
    north: f64,
    east: f64,
}

impl Bounds {
    pub fn of(region: &Region) -> Bounds {
        described(json!(region))
    }
}

/// What an import did, or the undoing of one.
#[derive(Serialize, ToSchema)]
pub struct ImportReport {
    added: Vec<Change>,
    changed: Vec<Change>,
    /// How many records added nothing to what was known.
    unchanged: usize,
    doubts: Vec<Doubt>,
    removed: Vec<Change>,
    /// One for each file that was imported.
    imports: Vec<Imported>,
}

impl ImportReport {
    pub fn of(Report { added, changed, unchanged, doubts, removed, imports }: Report) -> ImportReport {
        ImportReport { added, changed, unchanged, doubts: described(json!(doubts)), removed, imports }
    }
}

/// Something that was wrong or unclear, and what was done about it.
#[derive(Deserialize, Serialize, ToSchema)]
pub struct Doubt {
    id: Option<String>,
    file: String,
    line: usize,
    message: String,
}
