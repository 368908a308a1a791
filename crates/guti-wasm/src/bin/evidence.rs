//! The module for the routes that read the catalogue, which here has the built-in records alone.

use guti_evidence::Catalogue;
use guti_evidence::overview::{Export, Filter, NO_SUCH_RECORD, RecordPage, Selection};
use guti_wasm::Answer;
use serde::Deserialize;
use serde::de::DeserializeOwned;

thread_local! {
    static CATALOGUE: Catalogue = Catalogue::built_in().expect("the built-in records are sound");
}

#[derive(Deserialize)]
struct Id {
    id: String,
}

fn main() {
    guti_wasm::serve(|route, query, _| answer(route, query));
}

/// `query` is the part of the address after the `?`.
fn answer(route: &str, query: &[u8]) -> Answer {
    CATALOGUE
        .with(|catalogue| consult(catalogue, route, query))
        .unwrap_or_else(|error| Answer::refusal(400, error))
}

fn consult(catalogue: &Catalogue, route: &str, query: &[u8]) -> Result<Answer, Box<dyn std::error::Error>> {
    if route == "evidence/record" {
        let Id { id } = read(query)?;
        let page = RecordPage::of(&id, catalogue.get(&id)?, &[]);
        return Ok(page.map_or_else(|| Answer::refusal(404, NO_SUCH_RECORD), |page| Answer::json(&page)));
    }
    let filter: Filter = read(query)?;
    Ok(match route.strip_prefix("evidence/export/") {
        Some(format) => {
            Answer { status: 200, body: Export::named(format)?.write(&catalogue.search(&filter.query()?)?) }
        }
        None => Answer::json(&Selection::of(catalogue, filter.query()?, filter.page(), &[])?),
    })
}

fn read<T: DeserializeOwned>(query: &[u8]) -> Result<T, String> {
    serde_urlencoded::from_bytes(query)
        .map_err(|error| format!("the address is faulty: {error}. Clear the search."))
}
