//! What someone at a board is told: refusals, hints and faults, without notation or a parser's words.

use guti_api::{Api, Error, Operation};
use serde_json::{Value, json};

mod sample;

fn call(api: &Api, operation: Operation, request: &[u8]) -> Result<Value, Error> {
    api.call(operation, request, &|| false)
}

fn ask(api: &Api, operation: Operation, request: Value) -> Value {
    call(api, operation, request.to_string().as_bytes()).unwrap()
}

#[test]
fn no_tap_or_drop_is_refused_in_notation() {
    let (api, mut refusals) = (Api::default(), 0);
    for id in sample::sampled_games() {
        let mut view = ask(&api, Operation::View, json!({ "saved": { "game": id }, "path": [] }));
        for turn in 0..6 {
            let sites = view["board"]["points"].as_array().cloned().unwrap_or_else(|| {
                view["board"]["rows"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .flat_map(|row| row.as_array().unwrap().clone())
                    .collect()
            });
            let name = |site: &Value| site["name"].as_str().unwrap().to_owned();
            let from = sites.iter().filter(|site| site["piece"].is_string()).nth(turn).map(name);
            let is_hunt = view["board"]["family"] == "hunt";
            for site in sites
                .iter()
                .map(name)
                .filter(|site| Some(site) != from.as_ref() && (from.is_some() || !is_hunt))
            {
                let play = from.as_ref().map_or(site.clone(), |from| format!("{from} {site}"));
                let tried =
                    ask(&api, Operation::View, json!({ "saved": view["saved"], "play": play, "path": [] }));
                let Some(plain) = tried["refusal"]["plain"].as_str() else { continue };
                let is_notation =
                    ["`", "writ", "-cw", "-acw", "legal move is", "Play "].map(|sign| plain.contains(sign));
                assert!(!is_notation.contains(&true) && plain.ends_with('.'), "{id} {play}: {plain}");
                refusals += 1;
            }
            let Some(next) = view["legal"].get(0) else { break };
            view = ask(
                &api,
                Operation::View,
                json!({ "saved": view["saved"], "play": next["move"], "path": [] }),
            );
        }
    }
    assert!(refusals > 1000, "only {refusals} moves were refused");
}

#[test]
fn a_claimed_hole_is_refused_as_claimed_whoever_owns_its_row() {
    let start = "0,0,13,0,14,14,3,3,5/0,11,11,1,1,12,12,3,5 1 39-15 8 1:b2 2:a1";
    for (hole, claimer) in [("b2", 1), ("a1", 2)] {
        let request = json!({ "saved": { "game": "toguz-kumalak", "start": start }, "play": hole });
        let refusal = &ask(&Api::default(), Operation::View, request)["refusal"];
        assert_eq!(refusal["rule"], "claims");
        assert_eq!(
            refusal["plain"],
            format!("{hole} is claimed by player {claimer}, and a claimed hole is never lifted.")
        );
    }
}

#[test]
fn a_saved_game_that_is_cut_anywhere_opens_or_is_refused_without_a_parsers_words() {
    let api = Api::default();
    let game = json!({ "game": "kanji-guti", "answers": { "capture": "beyond" }, "moves": ["c1", "e1"] });
    let file = ask(&api, Operation::Save, game)["text"].as_str().unwrap().to_owned();
    let refusals =
        (0..file.len()).filter_map(|end| call(&api, Operation::Open, &file.as_bytes()[..end]).err());
    let shown: Vec<String> =
        refusals.map(|error| error.plain().map_or(error.to_string(), str::to_owned)).collect();
    assert!(shown.iter().filter(|words| words.contains("cut short")).count() > file.len() / 2);
    assert_eq!(shown.iter().find(|words| words.contains('\n') || words.contains("expected")), None);
}

#[test]
fn a_hint_says_why() {
    let api = Api::default();
    for (game, start, why) in [
        ("orissa-one-tiger", "b2/c2 h 0", "It wins the game."),
        ("orissa-one-tiger", "c5/a1,b1,c1,d1,e1,a2,b2,c2,d2,e2,e3,b4 h 0", "It captures 1 goat."),
        ("kalah", "4,4,4,4,4,4/0,0,0,0,0,4 1 10-10 8", "It is the only move."),
    ] {
        let hint = ask(&api, Operation::Hint, json!({ "game": game, "start": start }));
        assert!(hint["why"].as_str().unwrap().starts_with(why), "{hint}");
    }
}

#[test]
fn a_rule_file_of_ones_own_opens_as_a_new_game() {
    let api = Api::default();
    let text = guti_core::RuleFile::built_in("oware").unwrap().text_named("Wári of Our Village").unwrap();
    let saved = call(&api, Operation::OpenRules, text.replace('\n', "\r\n").as_bytes()).unwrap();
    assert_eq!((&saved["game"], &saved["rule_file"]), (&json!("own-wari-of-our-village"), &json!(text)));
    assert_eq!(ask(&api, Operation::View, json!({ "saved": saved }))["legal_count"], 6);
    let fault = call(&api, Operation::OpenRules, text.replace("columns = 6", "columns = 60").as_bytes());
    assert!(fault.unwrap_err().to_string().contains("Use a number from 2 to 16"));
}
