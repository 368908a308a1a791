//! JSON: a list of records, one record, or one record a line.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::{Column, Heading, Lines, Note, Reader, Row};
use crate::Error;
use crate::error::quoted;

/// Past this many, keys are kept without a doubt each.
const MOST_DOUBTED_KEYS: usize = 100;

/// An object's keys and values. Unlike a map, it keeps a key that comes twice.
type Fields = Vec<(String, Value)>;

struct AllFields;

impl<'de> Visitor<'de> for AllFields {
    type Value = Fields;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

/// Empty for anything but an object.
fn fields(item: &RawValue) -> serde_json::Result<Fields> {
    match item.get().starts_with('{') {
        true => serde::Deserializer::deserialize_map(&mut Deserializer::from_str(item.get()), AllFields),
        false => Ok(Fields::new()),
    }
}

fn items(value: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value])
}

pub fn looks_like(text: &str) -> bool {
    let mut marks = text.chars().filter(|letter| !letter.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('['), Some('{' | '[' | ']')) | (Some('{'), Some('"')))
}

/// The fields of what should be the first record.
pub fn first_fields(text: &str) -> Option<Fields> {
    let value = Deserializer::from_str(text).into_iter::<&RawValue>().next()?.ok()?;
    fields(items(value).first()?).ok()
}

pub fn read(reader: &mut Reader<'_>, text: &str) -> Result<(), Error> {
    let (mut lines, mut headings, mut doubted) = (Lines::new(text), HashMap::new(), HashSet::new());
    let corrupt = |reader: &Reader<'_>, line: usize, error: serde_json::Error| {
        let message = error.to_string();
        let problem = message.split(" at line ").next().unwrap_or_default();
        reader.error(
            line + error.line().saturating_sub(1),
            &format!("this JSON cannot be read ({problem}). Correct it, or export it again."),
        )
    };
    for value in Deserializer::from_str(text).into_iter::<&RawValue>() {
        for item in items(value.map_err(|error| corrupt(reader, 1, error))?) {
            let line = lines.at(item.get().as_ptr().addr() - text.as_ptr().addr());
            let fields = fields(item).map_err(|error| corrupt(reader, line, error))?;
            let heading = |(key, _): &(String, Value)| {
                headings
                    .get(key)
                    .copied()
                    .unwrap_or_else(|| *headings.entry(key.clone()).or_insert(Heading::of(key)))
            };
            let headings: Vec<Heading> = fields.iter().map(heading).collect();
            if !Column::are_evidence(
                &headings.iter().filter_map(|heading| heading.column()).collect::<Vec<_>>(),
            ) {
                let message = "this is not a record with keys such as `id` and `game`, and was left out";
                reader.doubt(line, None, message.to_owned());
                continue;
            }
            let row = row(&fields, &headings, line, |message| {
                if doubted.len() < MOST_DOUBTED_KEYS && doubted.insert(message.clone()) {
                    reader.doubt(line, None, message);
                }
            });
            reader.add(row)?;
        }
    }
    Ok(())
}

fn row(fields: &Fields, headings: &[Heading], line: usize, mut doubt: impl FnMut(String)) -> Row {
    let mut row = Row { line, ..Row::default() };
    let field =
        |name: &str| fields.iter().find(|(key, _)| key == name).map_or(&Value::Null, |(_, value)| value);
    let sources: Vec<&str> =
        field("sources").as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    for ((key, value), heading) in fields.iter().zip(headings) {
        match (&**key, value, heading.reading()) {
            // An export derives these from its places, and gives its citations both apart and joined.
            (_, Value::Null, _) | ("approximate_places" | "modern_countries", ..) => {}
            ("source", Value::String(text), _) if *text == sources.join(", ") => {}
            ("other_columns", Value::Object(others), _) => {
                others.iter().for_each(|(name, value)| row.keep(name, &as_text(value)));
            }
            ("points", Value::Array(points), _) => {
                let own = [field("latitude"), field("longitude")];
                for (index, point) in points.iter().enumerate() {
                    match [&point["latitude"], &point["longitude"]] {
                        parts if index == 0 && parts == own && own[0].is_number() => {}
                        [Value::Number(north), Value::Number(east)] => {
                            row.put(
                                Column::MorePoints,
                                line,
                                &format!("{}, {}", decimal(north), decimal(east)),
                            );
                        }
                        _ => {
                            doubt("an item of `points` lacks a `latitude` or `longitude`, and is kept as plain text".to_owned());
                            row.keep(key, &as_text(point));
                        }
                    }
                }
            }
            (_, _, Some((column, note))) => {
                heading.doubt("key", key).into_iter().for_each(&mut doubt);
                let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                for (index, item) in items.iter().enumerate() {
                    // Two dates are the ends of a range.
                    let end = (column == Column::Date && items.len() == 2).then_some(index);
                    match item {
                        Value::Null => {}
                        Value::String(_) | Value::Number(_) => {
                            if note.withholds(column, &as_text(item)) {
                                row.keep(key, &as_text(item));
                            }
                            row.put_noted(
                                column,
                                Note { end: note.end.or(end), in_id: "", ..note },
                                line,
                                &as_text(item),
                            );
                        }
                        _ => {
                            doubt(format!(
                                "the key {} holds neither text nor a number, and is kept as plain text",
                                quoted(key)
                            ));
                            row.keep(key, &as_text(item));
                        }
                    }
                }
            }
            (_, _, None) => {
                heading.doubt("key", key).into_iter().for_each(&mut doubt);
                row.keep(key, &as_text(value));
            }
        }
    }
    row
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => decimal(number),
        Value::Array(items) if items.is_empty() => String::new(),
        other => other.to_string(),
    }
}

/// Never with an exponent.
fn decimal(number: &serde_json::Number) -> String {
    number
        .as_f64()
        .filter(|_| number.is_f64())
        .map_or_else(|| number.to_string(), |number| number.to_string())
}
