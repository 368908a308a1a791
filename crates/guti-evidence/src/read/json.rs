//! JSON: a list of records, one record, or one record a line.

use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::{Column, Lines, Reader, Row};
use crate::Error;
use crate::error::quoted;

/// Keys that an export derives from the others.
const DERIVED: [&str; 2] = ["points", "approximate_places"];

pub fn looks_like(text: &str) -> bool {
    let mut marks = text.chars().filter(|letter| !letter.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('['), Some('{' | '[' | ']')) | (Some('{'), Some('"')))
}

pub fn read(reader: &mut Reader<'_>, text: &str) -> Result<(), Error> {
    let (mut lines, mut left_out) = (Lines::new(text), Vec::new());
    let corrupt = |reader: &Reader<'_>, line: usize, error: serde_json::Error| {
        let message = error.to_string();
        let problem = message.split(" at line ").next().unwrap_or_default();
        reader.error(
            line + error.line().saturating_sub(1),
            &format!("this JSON cannot be read ({problem}). Correct it, or export it again."),
        )
    };
    for value in Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| corrupt(reader, 1, error))?;
        for item in serde_json::from_str::<Vec<&RawValue>>(value.get()).unwrap_or_else(|_| vec![value]) {
            let line = lines.at(item.get().as_ptr().addr() - text.as_ptr().addr());
            let object =
                match serde_json::from_str(item.get()).map_err(|error| corrupt(reader, line, error))? {
                    Value::Object(object) => object,
                    _ => Map::new(),
                };
            if !Column::are_evidence(&object.keys().filter_map(|key| Column::named(key)).collect::<Vec<_>>())
            {
                reader.doubt(
                    line,
                    None,
                    "this is not a record with keys such as `id` and `game`, and was left out".to_owned(),
                );
                continue;
            }
            let (row, unknown) = row(&object, line);
            for key in unknown {
                if left_out.len() < 100 && !left_out.contains(key) {
                    reader.doubt(
                        line,
                        None,
                        format!(
                            "the key {} is not one that Guti keeps in this form, and was left out",
                            quoted(key)
                        ),
                    );
                    left_out.push(key.clone());
                }
            }
            reader.add(row)?;
        }
    }
    Ok(())
}

/// The row, and the keys that it has no place for.
fn row(object: &Map<String, Value>, line: usize) -> (Row, Vec<&String>) {
    let (mut row, mut unknown) = (Row { line, ..Row::default() }, Vec::new());
    let sources: Vec<&str> = object
        .get("sources")
        .and_then(Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .collect();
    for (key, value) in object {
        // An export gives its citations both apart and joined.
        if DERIVED.contains(&&**key) || (key == "source" && value.as_str() == Some(&sources.join(", "))) {
            continue;
        }
        for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            match (Column::named(key), item) {
                (_, Value::Null) => {}
                (Some(column), Value::String(text)) => row.put(column, line, text),
                (Some(column), Value::Number(number)) => row.put(column, line, &decimal(number)),
                _ => unknown.push(key),
            }
        }
    }
    let has_first = row.cells.iter().any(|cell| cell.0 == Column::Latitude);
    for point in
        object.get("points").and_then(Value::as_array).into_iter().flatten().skip(usize::from(has_first))
    {
        let [latitude, longitude] =
            ["latitude", "longitude"].map(|key| point[key].as_number().map_or("?".to_owned(), decimal));
        row.put(Column::MorePoints, line, &format!("{latitude}, {longitude}"));
    }
    (row, unknown)
}

/// Never with an exponent.
fn decimal(number: &serde_json::Number) -> String {
    number
        .as_f64()
        .filter(|_| number.is_f64())
        .map_or_else(|| number.to_string(), |number| number.to_string())
}
