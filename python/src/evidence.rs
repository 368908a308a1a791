//! The catalogue of evidence.

use std::path::PathBuf;

use guti_evidence::overview::Map;
use guti_evidence::{Batch, Catalogue, Date, Facet, Point, Query, Record};
use guti_local::Machine;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::atlas::own_games;
use crate::errors::{home, of_disk, wrong};
use crate::waiting::{wait_or_leave, warn};

fn catalogue() -> PyResult<Catalogue> {
    let tell = |message: &str| drop(Python::attach(|py| warn(py, message)));
    Catalogue::open_telling(&home()?.catalogue(), tell).map_err(of_disk)
}

fn unknown(facet: Facet, value: &str, near: &[String]) -> String {
    let advice = if near.is_empty() { String::new() } else { format!(" Did you mean: {}?", near.join("; ")) };
    format!("no record has the {} `{value}`.{advice}", facet.id().replace('_', " "))
}

#[pyclass(frozen, module = "guti._native")]
pub struct EvidenceQuery(Query);

fn with_facet((id, value): (String, String)) -> PyResult<(Facet, String)> {
    let facet = *Facet::ALL.iter().find(|facet| facet.id() == id).ok_or_else(|| wrong("no such facet."))?;
    let game = Machine::find()
        .library()
        .filter(|_| facet == Facet::Game)
        .and_then(|library| library.game(&value).ok());
    Ok((facet, game.map_or(value, |file| file.name().to_owned())))
}

impl EvidenceQuery {
    /// Warns of values that no record has. The work says whether it found nothing.
    fn consult<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Catalogue, &Query) -> Result<(T, bool), guti_evidence::Error> + Send + 'static,
    ) -> PyResult<T> {
        let (catalogue, query) = (py.detach(catalogue)?, self.0.clone());
        let search = move || {
            let catalogue = catalogue.with_own_games(own_games())?;
            let (found, is_empty) = work(&catalogue, &query)?;
            Ok((found, catalogue.unknown_values(&query, is_empty)?))
        };
        let (found, doubts) = wait_or_leave(py, search)?.map_err(wrong::<guti_evidence::Error>)?;
        doubts
            .iter()
            .try_for_each(|(facet, value, near)| warn(py, unknown(*facet, value, near)))
            .map(|()| found)
    }
}

#[pymethods]
impl EvidenceQuery {
    /// `words` are the plain words and the pattern. A record needs one value from each of `choices`, each with its
    /// facet's id. `years` are the first and the last, and `near` a place with kilometres.
    #[new]
    fn new(
        words: [String; 2],
        choices: Vec<Vec<(String, String)>>,
        years: [Option<String>; 2],
        near: Option<(String, f64)>,
        area: Option<&str>,
        min_confidence: Option<u8>,
        by_date: bool,
    ) -> PyResult<EvidenceQuery> {
        let mut query = Query::default();
        ([query.words, query.pattern], query.min_confidence, query.by_date) =
            (words, min_confidence, by_date);
        query.any_of = choices
            .into_iter()
            .map(|choice| choice.into_iter().map(with_facet).collect())
            .collect::<PyResult<_>>()?;
        let [from, to] =
            years.map(|year| year.map(|year| year.parse::<Date>().map(|date| date.year)).transpose());
        (query.from_year, query.to_year) = (from.map_err(wrong)?, to.map_err(wrong)?);
        if query.from_year.zip(query.to_year).is_some_and(|(from, to)| from > to) {
            return Err(wrong("`year_from` is later than `year_to`. Swap them."));
        }
        query.near = near
            .map(|(place, within)| Point::named(&place).map(|point| (point, within)))
            .transpose()
            .map_err(wrong)?;
        query.area = area.map(str::parse).transpose().map_err(wrong::<guti_evidence::Error>)?;
        Ok(EvidenceQuery(query))
    }

    fn records(&self, py: Python<'_>, limit: Option<u32>) -> PyResult<String> {
        self.consult(py, move |catalogue, query| {
            let mut query = query.clone();
            query.limit = limit;
            let records = catalogue.search(&query)?;
            Ok((records.iter().map(Record::to_json).collect::<Value>().to_string(), records.is_empty()))
        })
    }

    /// The games and the records as JSON, and the map as SVG and CSV.
    fn map(&self, py: Python<'_>, colour: Option<String>) -> PyResult<(String, String, String)> {
        self.consult(py, move |catalogue, query| {
            let map = Map::of(catalogue, query, colour.as_deref())?;
            let records: Value = map.records.iter().map(|(record, _)| record.to_json()).collect();
            let found = json!({ "games": map.games, "records": records, "legend": map.legend });
            Ok(((found.to_string(), map.svg(), map.csv()), map.games.is_empty() && map.records.is_empty()))
        })
    }
}

/// Reading can be interrupted. The one transaction that follows is let finish.
#[pyfunction]
pub fn import_evidence(py: Python<'_>, files: Vec<PathBuf>) -> PyResult<String> {
    for file in &files {
        let unreadable = |cause: std::io::Error| {
            std::io::Error::new(cause.kind(), format!("cannot read {}: {cause}", file.display()))
        };
        file.metadata().map_err(unreadable)?;
    }
    let read = move || files.iter().map(|file| Batch::read_file(file)).collect::<Result<Vec<_>, _>>();
    let batches =
        wait_or_leave(py, read)?.map_err(|error| wrong(format!("nothing was imported: {error}")))?;
    let report = py.detach(|| catalogue()?.import(&batches).map_err(of_disk))?;
    serde_json::to_string(&report).map_err(wrong)
}
