//! The module for the routes of [`guti_api`].

use std::sync::{LazyLock, OnceLock};

use guti_api::{Api, Operation};
use guti_core::RuleFile;
use guti_wasm::Answer;
use serde_json::{Value, json};

/// The rule files that the site's curator has added.
static OWN: OnceLock<Vec<RuleFile>> = OnceLock::new();

static API: LazyLock<Api> = LazyLock::new(|| {
    let own = || OWN.get().into_iter().flatten().cloned();
    Api::default().with_own_games(
        move |id| own().find(|file| file.id() == id).map_or_else(|| RuleFile::built_in(id), Ok),
        move || own().map(Ok).collect(),
    )
});

fn main() {
    guti_wasm::serve(answer);
}

/// Besides the API's routes there is `own-games`, which takes a list of ids and texts, once.
fn answer(route: &str, request: &[u8], stop: &dyn Fn() -> bool) -> Answer {
    let operation = Operation::ALL.iter().find(|each| each.path().strip_prefix("/api/") == Some(route));
    let answer = match operation {
        Some(&operation) => API.call(operation, request, stop),
        None if route == "own-games" => add_own_games(request),
        None => {
            return Answer::refusal(404, "this needs the full program. Install Guti, and run `guti serve`.");
        }
    };
    match answer {
        Ok(value) => Answer::json(&value),
        Err(error) => Answer {
            status: 400,
            ..Answer::json(&json!({ "error": error.to_string(), "plain": error.plain() }))
        },
    }
}

fn add_own_games(request: &[u8]) -> Result<Value, guti_api::Error> {
    let texts: Vec<(String, String)> = guti_api::read(request)?;
    let files = texts.iter().map(|(id, text)| RuleFile::parse(&format!("{id}.toml"), text.as_bytes()));
    Ok(OWN.set(files.collect::<Result<_, _>>()?).is_ok().into())
}
