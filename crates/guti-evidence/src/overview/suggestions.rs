//! Filters that find more than the same words do, since a report seldom says "relay" or names today's country.

use serde::Serialize;
use utoipa::ToSchema;

use crate::countries::{COUNTRIES, Country};
use crate::{Catalogue, Error, Facet, Query};

#[derive(Serialize, ToSchema)]
pub struct Suggestion {
    /// `country`, `part`, `family` or `mechanism`.
    pub facet: &'static str,
    pub value: String,
    /// How many records it would find, in place of the words.
    pub records: u32,
}

/// `mechanisms` are those of the library. The caller may know them without reading every game.
pub fn suggestions(
    catalogue: &Catalogue,
    query: &Query,
    mechanisms: impl IntoIterator<Item = &'static str>,
) -> Result<Vec<Suggestion>, Error> {
    let mut found: Vec<Suggestion> = Vec::new();
    if query.words.trim().is_empty() {
        return Ok(found);
    }
    let countries = Country::named(&query.words).map(|country| (Facet::Country, country.name));
    let parts = COUNTRIES.iter().map(|country| (Facet::Part, country.part));
    let families = ["sowing", "hunt"].map(|family| (Facet::Family, family));
    let mechanisms = mechanisms.into_iter().map(|mechanism| (Facet::Mechanism, mechanism));
    for (facet, value) in countries.into_iter().chain(parts).chain(families).chain(mechanisms) {
        if facet.key(value) == facet.key(&query.words) && found.iter().all(|known| known.facet != facet.id())
        {
            let mut instead = Query { words: String::new(), ..query.clone() };
            instead.any_of.push(vec![(facet, value.to_owned())]);
            let records = catalogue.count(&instead)?;
            instead.words.clone_from(&query.words);
            // It is worth suggesting if it finds any record that the words miss.
            if records > catalogue.count(&instead)? {
                found.push(Suggestion { facet: facet.id(), value: value.to_owned(), records });
            }
        }
    }
    Ok(found)
}
