//! The module for the routes of [`guti_api`].

use std::cell::RefCell;
use std::sync::{LazyLock, OnceLock};

use guti_api::{Api, Operation};
use guti_core::{Game, RuleFile};
use guti_search::Network;
use guti_wasm::Answer;
use serde_json::{Value, json};

/// The rule files that the site's curator has added.
static OWN: OnceLock<Vec<RuleFile>> = OnceLock::new();

thread_local! {
    /// Each fingerprint that the site has weights for, with the file once it has been fetched.
    static WEIGHTS: RefCell<Vec<(String, Option<Vec<u8>>)>> = const { RefCell::new(Vec::new()) };
    /// The weights for lack of which this call is being given up.
    static WANTED: RefCell<Option<String>> = const { RefCell::new(None) };
}

static API: LazyLock<Api> = LazyLock::new(|| {
    let own = || OWN.get().into_iter().flatten().cloned();
    Api::default().with_networks(network).with_own_games(
        move |id| own().find(|file| file.id() == id).map_or_else(|| RuleFile::built_in(id), Ok),
        move || own().map(Ok).collect(),
    )
});

fn main() {
    guti_wasm::serve(answer);
}

/// Without its file, as when the device is offline, a game is judged by the formula.
fn network(game: &Game) -> Result<Option<Network>, String> {
    let fingerprint = game.rules().rough_fingerprint();
    Ok(WEIGHTS.with_borrow(|weights| match &weights.iter().find(|(each, _)| *each == fingerprint)?.1 {
        Some(file) => Network::read(file, game).ok(),
        None => WANTED.replace(Some(fingerprint)).and(None),
    }))
}

/// Takes a fingerprint, and after it the file, if there is to be no more asking for it.
fn add_weights(request: &[u8], has_file: bool) -> Value {
    let (fingerprint, file) = request.split_at(request.len().min(16));
    let fingerprint = String::from_utf8_lossy(fingerprint).into_owned();
    WEIGHTS.with_borrow_mut(|weights| weights.insert(0, (fingerprint, has_file.then(|| file.to_vec()))));
    true.into()
}

/// Besides the API's routes there is `own-games`, which takes a list of ids and texts, once. After `offer-weights`, a
/// call that needs them is answered with status 428 and their fingerprint, until `weights` has brought them.
fn answer(route: &str, request: &[u8], stop: &dyn Fn() -> bool) -> Answer {
    let operation = Operation::ALL.iter().find(|each| each.path().strip_prefix("/api/") == Some(route));
    let answer = match operation {
        Some(&operation) => API.call(operation, request, &|| WANTED.with_borrow(Option::is_some) || stop()),
        None if route == "own-games" => add_own_games(request),
        None if route.ends_with("weights") => Ok(add_weights(request, route == "weights")),
        None => {
            return Answer::refusal(404, "this needs the full program. Install Guti, and run `guti serve`.");
        }
    };
    if let Some(fingerprint) = WANTED.take() {
        return Answer { status: 428, body: fingerprint.into_bytes() };
    }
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
