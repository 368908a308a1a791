//! Searching the catalogue, and counting what is in it.

use std::collections::BTreeSet;

use rusqlite::params_from_iter;
use rusqlite::types::Value;

use crate::catalogue::{SPOTS, whole_record};
use crate::fold::{key, words};
use crate::{Area, Catalogue, Error, Facet, Point, Record, pattern};

const MOST_WORDS: usize = 200;

/// What to search for. A record must meet every part that is given.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Query {
    /// Whole words that must all occur, whatever their case and accents. Nothing in it is an operator.
    pub words: String,
    /// Whether the last word may also be the start of a longer one, as while it is being typed.
    pub unfinished: bool,
    /// Values that the record must have. In the social fields, `All` has every value.
    pub facets: Vec<(Facet, String)>,
    /// The record's dates must reach this year or a later one.
    pub from_year: Option<i32>,
    /// The record's dates must begin in this year or an earlier one.
    pub to_year: Option<i32>,
    /// One of the record's points, or the bounds of one of its regions, must be within this many kilometres.
    pub near: Option<(Point, f64)>,
    /// The least confidence.
    pub min_confidence: Option<u8>,
    /// The most records that [`Catalogue::search`] returns.
    pub limit: Option<u32>,
    /// Words as in `words`, but with `"whole phrases"`, `one OR other`, and `stem*` for any word that begins so.
    pub pattern: String,
    /// Lists of values. The record must have at least one from each list.
    pub any_of: Vec<Vec<(Facet, String)>>,
    /// One of the record's [spots](Record::spots) must be in this area.
    pub area: Option<Area>,
    /// Whether the earliest records come first, and the undated last.
    pub by_date: bool,
}

/// Totals for the whole catalogue.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// All records.
    pub records: u32,
    /// Records with a point of their own.
    pub with_coordinates: u32,
    /// Records that name a region.
    pub with_regions: u32,
    /// Records with no date.
    pub undated: u32,
    /// The earliest and latest year.
    pub years: Option<(i32, i32)>,
}

impl Query {
    /// Each list of values of which a record needs one. A value in `facets` is a list by itself.
    #[doc(hidden)]
    pub fn choices(&self) -> impl Iterator<Item = &[(Facet, String)]> {
        self.facets.chunks(1).chain(self.any_of.iter().map(Vec::as_slice).filter(|choice| !choice.is_empty()))
    }

    /// A statement that selects the matching numbers as `n`, and its values. Users' text is only ever a value.
    fn statement(&self) -> Result<(String, Vec<Value>), Error> {
        let folded: Vec<String> = self.words.split_whitespace().map(words).collect();
        let all_words = folded.concat() + &words(&self.pattern);
        if all_words.split_whitespace().count().max(self.choices().flatten().count()) > MOST_WORDS {
            return Err(Error(format!("a search may have {MOST_WORDS} words at most. Use fewer.")));
        }
        // Folding has removed every quotation mark, so each word is a phrase and never an operator.
        let phrases: Vec<String> =
            folded.iter().filter(|word| !word.trim().is_empty()).map(|word| format!("\"{word}\"")).collect();
        let prefix = if self.unfinished { "*" } else { "" };
        let plain = (!phrases.is_empty()).then(|| format!("({}{prefix})", phrases.join(" ")));
        let phrases: Vec<String> = plain.into_iter().chain(pattern::in_fts5(&self.pattern)?).collect();
        let (mut sql, mut values) =
            match (folded.is_empty() && self.pattern.trim().is_empty(), phrases.is_empty()) {
                (_, false) => (
                    "SELECT rowid AS n FROM words(?) WHERE 1".to_owned(),
                    vec![Value::from(phrases.join(" AND "))],
                ),
                (no_words, true) => (format!("SELECT number AS n FROM records WHERE {no_words}"), Vec::new()),
            };
        let having = |table: &str, test: &str| match phrases.is_empty() || table.starts_with('(') {
            true => format!("n IN (SELECT number FROM {table} WHERE {test})"),
            // Words narrow the search by themselves, and a stored table can then be asked about each match.
            false => format!("EXISTS (SELECT 1 FROM {table} AS other WHERE other.number = n AND {test})"),
        };
        let mut require = |test: String, given: Vec<Value>| {
            sql += &format!(" AND ({test})");
            values.extend(given);
        };
        for choice in self.choices() {
            let (mut tests, mut given) = (Vec::new(), Vec::new());
            for alike in choice.chunk_by(|one, other| one.0 == other.0) {
                let facet = alike[0].0;
                let keys: Vec<String> = alike
                    .iter()
                    .map(|(_, value)| facet.key(value))
                    .chain(facet.is_social().then(|| key("All")))
                    .collect();
                tests.push(having(
                    &facet.table(),
                    &format!("facet = ? AND key IN ({})", vec!["?"; keys.len()].join(", ")),
                ));
                given.extend([facet.id().to_owned()].into_iter().chain(keys).map(Value::from));
            }
            require(tests.join(" OR "), given);
        }
        for (test, number) in [
            ("(year_to >= ? OR (year_to IS NULL AND year_from NOT NULL))", self.from_year),
            ("(year_from <= ? OR (year_from IS NULL AND year_to NOT NULL))", self.to_year),
            ("confidence >= ?", self.min_confidence.map(i32::from)),
        ] {
            number.into_iter().for_each(|number| require(having("records", test), vec![number.into()]));
        }
        if let Some((point, kilometres)) = self.near {
            let given = [point.latitude, point.longitude, kilometres].map(Value::from);
            require(having("places", "kilometres(?, ?, south, west, north, east) <= ?"), given.into());
        }
        if let Some(area) = &self.area {
            require(having(SPOTS, "within(?, one, other)"), vec![area.to_string().into()]);
        }
        Ok((sql, values))
    }
}

impl Catalogue {
    /// The matching records: the Digital Ludeme Project's by number, then others in the order of their import,
    /// unless the query asks for them by date.
    pub fn search(&self, query: &Query) -> Result<Vec<Record>, Error> {
        let (numbers, mut values) = query.statement()?;
        values.push(query.limit.map_or(-1, i64::from).into());
        let sql = match query.by_date {
            false => format!(
                "SELECT id, file, body FROM ({numbers} ORDER BY n LIMIT ?) CROSS JOIN whole_records ON number = n ORDER BY n"
            ),
            true => format!(
                "SELECT id, file, body FROM (SELECT n, coalesce(year_from, year_to) AS year FROM ({numbers}) CROSS JOIN records ON number = n \
                 ORDER BY year NULLS LAST, n LIMIT ?) CROSS JOIN whole_records ON number = n ORDER BY year NULLS LAST, n"
            ),
        };
        self.attempt(|connection| {
            connection.prepare(&sql)?.query_map(params_from_iter(values), whole_record)?.collect()
        })
    }

    /// How many records match, whatever the query's limit.
    pub fn count(&self, query: &Query) -> Result<u32, Error> {
        let (numbers, values) = query.statement()?;
        self.attempt(|connection| {
            connection.query_row(
                &format!("SELECT count(*) FROM ({numbers})"),
                params_from_iter(values),
                |row| row.get(0),
            )
        })
    }

    /// Each value of a facet with its number of records, the commonest first.
    pub fn values(&self, facet: Facet) -> Result<Vec<(String, u32)>, Error> {
        let sql = &format!(
            "SELECT min(value), count(*) FROM {} WHERE facet = ? GROUP BY key ORDER BY 2 DESC, 1",
            facet.table()
        );
        self.attempt(|connection| {
            connection.prepare(sql)?.query_map([facet.id()], |row| row.try_into())?.collect()
        })
    }

    /// Each value of a facet among a query's matches, with how many matches there would be if the
    /// query asked for it too. The commonest come first.
    pub fn values_among(&self, facet: Facet, query: &Query) -> Result<Vec<(String, u32)>, Error> {
        let (numbers, mut values) = query.statement()?;
        let table = facet.table();
        values.extend([facet.id().to_owned().into(), facet.is_social().then(|| key("All")).into()]);
        let sql = format!(
            "WITH found AS (SELECT * FROM ({numbers}) CROSS JOIN {table} ON number = n AND facet = ?), \
             universal AS (SELECT n FROM found WHERE key = ?) \
             SELECT min(value), count(*) FILTER (WHERE n NOT IN universal) + (SELECT count(*) FROM universal) \
             FROM found GROUP BY key ORDER BY 2 DESC, 1"
        );
        self.attempt(|connection| {
            connection.prepare(&sql)?.query_map(params_from_iter(values), |row| row.try_into())?.collect()
        })
    }

    /// The values most like one that no record has; `None` if some record has it.
    pub fn alternatives(&self, facet: Facet, wanted: &str) -> Result<Option<Vec<String>>, Error> {
        let (values, wanted) = (self.values(facet)?, facet.key(wanted));
        let keyed: Vec<(String, String)> =
            values.into_iter().map(|(value, _)| (facet.key(&value), value)).collect();
        if keyed.iter().any(|(key, _)| *key == wanted) {
            return Ok(None);
        }
        let wanted: String = wanted.chars().take(100).collect();
        let likeness = |key: &str| {
            strsim::normalized_damerau_levenshtein(key, &wanted).max(if key.contains(&wanted) {
                0.7
            } else {
                0.0
            })
        };
        let mut near: Vec<(f64, String)> = keyed
            .into_iter()
            .map(|(key, value)| (likeness(&key), value))
            .filter(|near| near.0 >= 0.6)
            .collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(Some(near.into_iter().take(5).map(|near| near.1).collect()))
    }

    /// The values of a query that no record has, each with its [alternatives](Self::alternatives). If the query
    /// found something, only a value among several can be such.
    #[doc(hidden)]
    pub fn unknown_values(
        &self,
        query: &Query,
        found_nothing: bool,
    ) -> Result<Vec<(Facet, String, Vec<String>)>, Error> {
        let mut unknown = Vec::new();
        for choice in query.choices() {
            // One name that is tried under several facets is unknown only if it is so under all.
            let names: Vec<_> = choice.chunk_by(|one, other| one.1 == other.1).collect();
            for name in names.iter().filter(|_| found_nothing || names.len() > 1) {
                let near = name
                    .iter()
                    .map(|(facet, value)| self.alternatives(*facet, value))
                    .collect::<Result<Option<Vec<_>>, _>>()?;
                let distinct =
                    |near: Vec<Vec<String>>| BTreeSet::from_iter(near.concat()).into_iter().collect();
                let near = near.map(|mut near| if near.len() == 1 { near.remove(0) } else { distinct(near) });
                unknown.extend(near.map(|near| (name[0].0, name[0].1.clone(), near)));
            }
        }
        Ok(unknown)
    }

    /// Totals for the whole catalogue.
    pub fn stats(&self) -> Result<Stats, Error> {
        let sql = "SELECT count(*), (SELECT count(DISTINCT number) FROM places WHERE NOT approximate), \
                   (SELECT count(DISTINCT number) FROM facets WHERE facet = 'region'), \
                   count(*) - count(coalesce(year_from, year_to)), \
                   min(coalesce(year_from, year_to)), max(coalesce(year_to, year_from)) FROM records";
        self.attempt(|connection| {
            connection.query_row(sql, [], |row| {
                let (records, with_coordinates, with_regions, undated, first, last) = row.try_into()?;
                Ok(Stats {
                    records,
                    with_coordinates,
                    with_regions,
                    undated,
                    years: Option::zip(first, last),
                })
            })
        })
    }
}
