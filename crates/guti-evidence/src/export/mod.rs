//! Writes records as JSON, CSV, GeoJSON and BibTeX. JSON and CSV import again without loss.

mod bibtex;
pub mod cell;
mod citation;

pub use bibtex::write_bibtex;

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::read::{EXPORT_FORMAT, Heading};
use crate::{Point, Record};

fn as_json(record: &Record) -> Value {
    json!({
        "id": record.id,
        "type": record.kind,
        "game": record.game,
        "ruleset": record.ruleset,
        "regions": record.regions,
        "latitude": record.points.first().map(|point| point.latitude),
        "longitude": record.points.first().map(|point| point.longitude),
        "points": record.points,
        "approximate_places": record.mapped_regions().collect::<Vec<_>>(),
        "modern_countries": record.countries(),
        "location_text": record.location_text,
        "year_from": record.date_from.map(|date| date.year),
        "year_to": record.date_to.map(|date| date.year),
        "date_from": record.date_from.map(|date| date.to_string()),
        "date_to": record.date_to.map(|date| date.to_string()),
        "date_text": record.date_text,
        "confidence": record.confidence,
        "ages": record.ages,
        "spaces": record.spaces,
        "genders": record.genders,
        "social_status": record.social_status,
        "rules": record.rules,
        "content": record.content,
        "source": (!record.sources.is_empty()).then(|| record.sources.join(", ")),
        "sources": record.sources,
        "own_words": record.own_words,
        "other_columns": record.other_columns,
        "file": record.file,
        "guti_format": EXPORT_FORMAT,
    })
}

impl Record {
    /// The record as [`write_json`] writes it.
    pub fn to_json(&self) -> Value {
        as_json(self)
    }
}

fn write_list(out: &mut dyn Write, items: impl Iterator<Item = Value>) -> io::Result<()> {
    write!(out, "[")?;
    for (index, item) in items.enumerate() {
        // JSON may hold the control codes from U+007F up as they are, but a terminal would obey them.
        write!(out, "{}\n{}", if index == 0 { "" } else { "," }, cell::without_controls(&item.to_string()))?;
    }
    write!(out, "\n]")
}

/// An array with one record a line.
pub fn write_json(out: &mut dyn Write, records: &[Record]) -> io::Result<()> {
    write_list(out, records.iter().map(as_json))?;
    writeln!(out)
}

/// UTF-8 with a heading row. A cell that a spreadsheet could take for a formula gets an apostrophe before it,
/// and a control code is spelt out, as `\u001b`.
pub fn write_csv(out: &mut dyn Write, records: &[Record]) -> io::Result<()> {
    let blank = as_json(&Record::default());
    let keys = blank.as_object().into_iter().flat_map(|object| object.keys().map(String::as_str));
    let keys: Vec<&str> = keys
        .filter(|key| !["approximate_places", "modern_countries", "sources", "other_columns"].contains(key))
        .collect();
    let others: BTreeSet<&String> = records.iter().flat_map(|record| record.other_columns.keys()).collect();
    let heading = keys.iter().map(|&key| if key == "points" { "more_points" } else { key }.to_owned());
    let heading = heading.chain(others.iter().map(|name| other_heading(name))).collect();
    let row = |record: &Record| {
        let other = |&name: &&String| {
            record.other_columns.get(name).map_or(String::new(), |text| cell::written(text))
        };
        csv_cells(record, &keys).into_iter().chain(others.iter().map(other)).collect()
    };
    for cells in [heading].into_iter().chain(records.iter().map(row)) {
        // Through a buffer, so that a closed pipe is reported as one.
        let mut row = csv::Writer::from_writer(Vec::new());
        row.write_record::<Vec<String>, _>(cells)?;
        out.write_all(&row.into_inner().map_err(|error| error.into_error())?)?;
    }
    Ok(())
}

/// The user's own heading, marked if an import would take it for one of Guti's.
fn other_heading(name: &str) -> String {
    let is_plain = Heading::of(name) == Heading::Unknown && !name.starts_with(cell::OTHER_COLUMN);
    cell::written(&format!("{}{name}", if is_plain { "" } else { cell::OTHER_COLUMN }))
}

fn csv_cells(record: &Record, keys: &[&str]) -> Vec<String> {
    let (fields, pair) =
        (as_json(record), |point: &Point| format!("{}, {}", point.latitude, point.longitude));
    let cell = |&key: &&str| {
        let text = match (key, &fields[key]) {
            ("points", _) => record.points.iter().skip(1).map(pair).collect::<Vec<_>>().join("; "),
            // Citations hold commas and semicolons, so each has its own line.
            ("source", _) => record.sources.join("\n"),
            (_, Value::Number(number)) => return number.as_f64().unwrap_or_default().to_string(),
            (_, Value::Array(items)) => items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("; "),
            (_, other) => other.as_str().unwrap_or_default().to_owned(),
        };
        cell::written(&text)
    };
    keys.iter().map(cell).collect()
}

/// One feature a record: at its own points, or else at its regions' centres and marked `approximate`.
pub fn write_geojson(out: &mut dyn Write, records: &[Record]) -> io::Result<()> {
    let feature = |record: &Record| {
        let spots = record.spots();
        let positions: Vec<[f64; 2]> =
            spots.iter().map(|(point, _)| [point.longitude, point.latitude]).collect();
        let geometry = match positions[..] {
            [] => Value::Null,
            [only] => json!({ "type": "Point", "coordinates": only }),
            _ => json!({ "type": "MultiPoint", "coordinates": positions }),
        };
        let mut properties = as_json(record);
        properties["approximate"] = spots.iter().any(|(_, region)| region.is_some()).into();
        json!({ "type": "Feature", "id": record.id, "geometry": geometry, "properties": properties })
    };
    write!(out, r#"{{"type":"FeatureCollection","features":"#)?;
    write_list(out, records.iter().map(feature))?;
    writeln!(out, "}}")
}
