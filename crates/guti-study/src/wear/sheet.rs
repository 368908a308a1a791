//! Reading the wear that was measured on a board.

use guti_core::fold::key;
use guti_core::words::quoted;

use crate::error::{Error, Result};

const EXAMPLE: &str = "Head two columns `segment` and `wear`, and write rows such as a1-b1,3.5.";

/// The wear on the segment between two points.
pub struct Measured {
    pub ends: [String; 2],
    pub wear: f64,
    /// The file and the line.
    pub place: String,
}

/// The wear that was measured on a found board, segment by segment.
#[doc(hidden)]
pub struct Wear(pub(crate) Vec<Measured>);

/// The columns of a segment, or of its two ends, and the column of its wear.
fn columns(headings: &csv::StringRecord) -> Option<(Vec<usize>, Option<usize>)> {
    let named = |names: &[&str]| headings.iter().position(|cell| names.contains(&&*key(cell)));
    let ends = named(&["segment", "segments"])
        .map(|one| vec![one])
        .or_else(|| Some(vec![named(&["from"])?, named(&["to"])?]))?;
    let others: Vec<usize> = (0..headings.len())
        .filter(|column| !ends.contains(column) && !headings[*column].is_empty())
        .collect();
    let wears: Vec<usize> =
        others.iter().copied().filter(|&column| key(&headings[column]).starts_with("wear")).collect();
    match (&wears[..], &others[..]) {
        (_, []) => None,
        (&[wear], _) | (_, &[wear]) => Some((ends, Some(wear))),
        _ => Some((ends, None)),
    }
}

fn number(cell: &str) -> std::result::Result<f64, String> {
    let is_ambiguous = cell.split_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0");
    match cell.replacen(',', ".", 1).parse::<f64>() {
        Ok(_) if is_ambiguous => Err(format!(
            "the comma in {} could mark decimals or thousands. Use a point, or no mark.",
            quoted(cell)
        )),
        Ok(wear) if (0.0..1e100).contains(&wear) => Ok(wear),
        _ => Err(format!(
            "{} is not an amount of wear. Write a number from 0 up with no unit, or leave the cell empty.",
            quoted(cell)
        )),
    }
}

impl Wear {
    /// Reads CSV. Rows above the headings are passed over, and so is a segment whose wear is left empty.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Wear> {
        let text = guti_core::decode(name, bytes).map_err(Error::design)?;
        for delimiter in *b",;\t|" {
            let mut reader = csv::ReaderBuilder::new();
            let reader = reader.has_headers(false).flexible(true).delimiter(delimiter).trim(csv::Trim::All);
            let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
            let Some((width, (ends, wear))) = rows.find_map(|row| Some((row.len(), columns(&row)?))) else {
                continue;
            };
            let wear = wear.ok_or_else(|| {
                Error::design(format!(
                    "{name} has several columns that could be the wear. Head just one `wear`."
                ))
            })?;
            let mut measured = Vec::new();
            for row in rows.filter(|row| row.get(wear).is_some_and(|cell| !cell.is_empty())) {
                let place = format!("{name}, line {}", row.position().map_or(0, csv::Position::line));
                let refuse = |problem: String| Error::design(format!("{place}: {problem}"));
                if row.iter().skip(width).any(|cell| !cell.is_empty()) {
                    return Err(refuse(
                        "this row has more cells than the headings. Write decimals with a point.".to_owned(),
                    ));
                }
                let segment = ends.iter().filter_map(|&column| row.get(column)).collect::<Vec<_>>().join("-");
                let points: Vec<String> =
                    guti_core::fold::words(&segment).split_whitespace().map(str::to_owned).collect();
                let ends = points.try_into().map_err(|_| {
                    refuse(format!("{} is not a segment. Name its two ends, as in a1-b1.", quoted(&segment)))
                })?;
                measured.push(Measured { ends, wear: number(&row[wear]).map_err(refuse)?, place });
            }
            return Ok(Wear(measured));
        }
        Err(Error::design(format!("{name} has no headings that Guti knows. {EXAMPLE}")))
    }
}
