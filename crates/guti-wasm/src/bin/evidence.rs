//! The module for the routes that read the catalogue and compare games. It has the built-in records and games alone.

use guti_api::Api;
use guti_atlas::Atlas;
use guti_atlas::compare::compare;
use guti_atlas::relatives::Kin;
use guti_atlas::tree::TreePage;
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

/// `request` is the body of a POST, or else the part of the address after the `?`.
fn answer(route: &str, request: &[u8]) -> Answer {
    let answer = match route.strip_prefix("atlas/") {
        Some(route) => of_the_atlas(route, request).map_err(Into::into),
        None => CATALOGUE.with(|catalogue| consult(catalogue, route, request)),
    };
    answer.unwrap_or_else(|error| Answer::refusal(400, error))
}

fn of_the_atlas(route: &str, request: &[u8]) -> Result<Answer, guti_api::Error> {
    Ok(match route {
        "relatives" => Answer::json(&Kin::of(&Atlas::new(&[]), &Api::default().rules(request)?)),
        "compare" => Answer::json(&compare(Api::default().pair_of_rules(request)?.each_ref())),
        _ => Answer::json(&TreePage::of(Atlas::new(&[]).tree())),
    })
}

fn consult(catalogue: &Catalogue, route: &str, query: &[u8]) -> Result<Answer, Box<dyn std::error::Error>> {
    if route == "evidence/record" {
        let Id { id } = read(query)?;
        let page = RecordPage::of(&id, catalogue.get(&id)?, &[]);
        return Ok(page.map_or_else(|| Answer::refusal(404, NO_SUCH_RECORD), |page| Answer::json(&page)));
    }
    let filter: Filter = read(query)?;
    Ok(match route.strip_prefix("evidence/export/") {
        Some(format) => Answer { status: 200, body: Export::named(format)?.write(catalogue, &filter)? },
        None => Answer::json(&Selection::of(catalogue, &filter)?),
    })
}

fn read<T: DeserializeOwned>(query: &[u8]) -> Result<T, String> {
    serde_urlencoded::from_bytes(query)
        .map_err(|error| format!("the address is faulty: {error}. Clear the search."))
}
