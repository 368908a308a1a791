//! Writes records as JSON, CSV, GeoJSON and BibTeX. JSON and CSV import again without loss.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::fold::one_line;
use crate::read::{EXPORT_FORMAT, could_be_formula};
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
    items
        .enumerate()
        .try_for_each(|(index, item)| write!(out, "{}\n{item}", if index == 0 { "" } else { "," }))?;
    write!(out, "\n]")
}

/// An array with one record a line.
pub fn write_json(out: &mut dyn Write, records: &[Record]) -> io::Result<()> {
    write_list(out, records.iter().map(as_json))?;
    writeln!(out)
}

/// UTF-8 with a heading row. A cell that a spreadsheet could take for a formula gets an apostrophe before it.
pub fn write_csv(out: &mut dyn Write, records: &[Record]) -> io::Result<()> {
    let blank = as_json(&Record::default());
    let keys = blank.as_object().into_iter().flat_map(|object| object.keys().map(String::as_str));
    let keys: Vec<&str> = keys.filter(|key| !["approximate_places", "sources"].contains(key)).collect();
    let heading =
        keys.iter().map(|&key| if key == "points" { "more_points" } else { key }.to_owned()).collect();
    for cells in [heading].into_iter().chain(records.iter().map(|record| csv_cells(record, &keys))) {
        // Through a buffer, so that a closed pipe is reported as one.
        let mut row = csv::Writer::from_writer(Vec::new());
        row.write_record::<Vec<String>, _>(cells)?;
        out.write_all(&row.into_inner().map_err(|error| error.into_error())?)?;
    }
    Ok(())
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
        if could_be_formula(&text) { format!("'{text}") } else { text }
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

/// One `@misc` entry a record, with its citations in `note`.
pub fn write_bibtex(out: &mut dyn Write, records: &[Record]) -> io::Result<()> {
    for record in records {
        // Other characters are spelt in hexadecimal, so that different ids keep different keys.
        let in_key = |letter: char| {
            if letter.is_ascii_alphanumeric() || ".-".contains(letter) {
                letter.into()
            } else {
                format!(":{:x}", u32::from(letter))
            }
        };
        writeln!(out, "@misc{{{},", record.id.chars().map(in_key).collect::<String>())?;
        let years = [record.date_from, record.date_to].map(|date| date.map(|date| date.year));
        let year = |year: i32| if year < 0 { format!("{} BCE", -year) } else { year.to_string() };
        let mut years: Vec<String> = years.into_iter().flatten().map(year).collect();
        years.dedup();
        let publisher =
            crate::record::dlp_number(&record.id).map_or("Record", |_| "Digital Ludeme Project, record");
        let fields = [
            ("title", format!("Evidence for {}", record.game.as_deref().unwrap_or("an unnamed game"))),
            ("howpublished", format!("{publisher} {}", record.id)),
            ("type", record.kind.clone().unwrap_or_default()),
            ("year", years.join("--")),
            ("note", record.sources.join(" ")),
        ];
        for (name, value) in fields.iter().filter(|field| !field.1.is_empty()) {
            writeln!(out, "  {name} = {{{}}},", one_line(value).chars().map(in_tex).collect::<String>())?;
        }
        writeln!(out, "}}\n")?;
    }
    Ok(())
}

fn in_tex(letter: char) -> String {
    // BibTeX counts even escaped braces, so those are spelt out.
    let command = match letter {
        '&' | '%' | '$' | '#' | '_' => return format!("\\{letter}"),
        '\\' => "textbackslash",
        '{' => "textbraceleft",
        '}' => "textbraceright",
        '~' => "textasciitilde",
        '^' => "textasciicircum",
        _ => return if letter.is_control() { String::new() } else { letter.into() },
    };
    format!("\\{command}{{}}")
}
