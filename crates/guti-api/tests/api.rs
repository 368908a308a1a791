//! The JSON layer, as a browser uses it.

use std::collections::BTreeMap;

use guti_api::{Api, Operation};
use guti_core::Random;
use serde_json::{Value, json};

fn attempt(api: &Api, operation: Operation, request: &Value) -> Result<Value, String> {
    api.call(operation, request.to_string().as_bytes(), &|| false).map_err(|error| error.to_string())
}

#[track_caller]
fn ask(api: &Api, operation: Operation, request: Value) -> Value {
    attempt(api, operation, &request).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// What each hole or point holds: counters, or 1 for a hunter and 2 for the prey.
fn contents(board: &Value) -> BTreeMap<String, u64> {
    let sites: Vec<&Value> = match board["rows"].as_array() {
        Some(rows) => rows.iter().flat_map(list).collect(),
        None => list(&board["points"]).iter().collect(),
    };
    let held = |site: &Value| {
        site["counters"]
            .as_u64()
            .unwrap_or(site["piece"].as_str().map_or(0, |side| 1 + u64::from(side == "p")))
    };
    sites.into_iter().map(|site| (site["name"].as_str().unwrap().to_owned(), held(site))).collect()
}

/// Carries out a move's steps by hand, and checks its outline on the way.
fn follow(last: &Value) -> BTreeMap<String, u64> {
    let (mut board, mut hand, mut captured, mut end) = (contents(&last["before"]), 0, 0, Value::Null);
    for step in list(&last["steps"]) {
        let sites: Vec<&str> = list(&step["sites"]).iter().flat_map(Value::as_str).collect();
        let mut put = |site: &str, now: u64| board.insert(site.to_owned(), now).unwrap();
        let kind = step["kind"].as_str().unwrap();
        match kind {
            "lift" => {
                assert_eq!((hand, &step["count"]), (0, &json!(put(sites[0], 0))));
                hand = step["count"].as_u64().unwrap();
            }
            "drop" => {
                let before = put(sites[0], 0);
                put(sites[0], before + 1);
                hand -= 1;
            }
            "store" => hand -= 1,
            "skip" => continue,
            "capture" => {
                captured += sites.iter().map(|site| put(site, 0)).sum::<u64>();
                continue;
            }
            "place" => assert_eq!(put(sites[0], 2), 0),
            _ => {
                let piece = put(sites[0], 0);
                assert_eq!(put(sites[sites.len() - 1], piece), 0);
                captured += u64::from(kind == "hop" && put(sites[1], 0) == 2);
            }
        }
        end = json!(sites.last().unwrap_or(&"store"));
    }
    assert_eq!((hand, &last["outline"]["captured"], &last["outline"]["ends"]), (0, &json!(captured), &end));
    board
}

#[test]
fn steps_previews_and_saved_games_agree_with_play_under_every_answer() {
    let (api, mut random, mut kinds) = (Api::default(), Random::new(1, 0), BTreeMap::new());
    for game in list(&ask(&api, Operation::Games, Value::Null)["games"]) {
        let rules = ask(&api, Operation::Rules, json!({ "game": game["id"] }));
        let answers = list(&rules["questions"]).iter().flat_map(|question| {
            let id = question["id"].as_str().unwrap();
            list(&question["answers"]).iter().map(move |answer| json!({ id: answer["id"] }))
        });
        for answers in answers {
            let mut view =
                ask(&api, Operation::View, json!({ "saved": { "game": game["id"], "answers": answers } }));
            let mut seen = vec![view.clone()];
            while view["result"].is_null() && seen.len() < 40 {
                // Captures are preferred, so that chains come up.
                let legal = list(&view["legal"]);
                let picks = [(); 3].map(|()| &legal[random.below(legal.len() as u32) as usize]);
                let preview =
                    picks.into_iter().max_by_key(|outline| outline["captured"].as_u64()).unwrap().clone();
                let path: Vec<&str> = list(&preview["path"]).iter().flat_map(Value::as_str).collect();
                let typed = if path.is_empty() { "pass".to_owned() } else { path.join(" ") };
                view = ask(&api, Operation::View, json!({ "saved": view["saved"], "play": typed }));
                assert_eq!(view["last"]["outline"], preview);
                assert_eq!(list(&view["movers"]).last(), Some(&seen[seen.len() - 1]["to_move"]));
                if view["result"].is_null() {
                    assert_eq!(follow(&view["last"]), contents(&view["board"]));
                }
                kinds.extend(list(&view["last"]["steps"]).iter().map(|step| (step["kind"].to_string(), ())));
                seen.push(view.clone());
            }

            let at = random.below(seen.len() as u32) as usize;
            let earlier = ask(&api, Operation::View, json!({ "saved": view["saved"], "at": at }));
            for key in ["position", "legal", "last", "told", "result"] {
                assert_eq!(earlier[key], seen[at][key]);
            }
            let file = ask(&api, Operation::Save, view["saved"].clone());
            let opened = api.call(Operation::Open, file["text"].as_str().unwrap().as_bytes(), &|| false);
            assert_eq!(opened.unwrap(), view["saved"]);
        }
    }
    assert_eq!(kinds.len(), 8, "{kinds:?}");
}

#[test]
fn a_refused_move_names_its_rule_and_changes_nothing() {
    let api = Api::default();
    for (game, typed, rule) in
        [("tapata", "a2", "owners"), ("orissa-one-tiger", "c6 c4", "capture"), ("baghchal", "a1", "placing")]
    {
        let mut view = ask(&api, Operation::View, json!({ "saved": { "game": game }, "play": typed }));
        assert_eq!(view["refusal"].take()["rule"], rule);
        assert_eq!(view, ask(&api, Operation::View, json!({ "saved": { "game": game } })));
    }
}

#[test]
fn a_move_from_an_earlier_position_replaces_the_rest_and_the_resignation() {
    let saved = json!({ "game": "kalah", "moves": ["a1", "a2", "f1"], "resigned": "2" });
    let view = ask(&Api::default(), Operation::View, json!({ "saved": saved, "at": 1, "play": "b2" }));
    assert_eq!((&view["saved"]["moves"], &view["movers"]), (&json!(["a1", "b2"]), &json!(["1", "2"])));
    assert!(view["saved"]["resigned"].is_null() && view["result"].is_null());
}

#[test]
fn five_wins_in_a_row_take_a_match_while_the_seats_change_hands() {
    let api = Api::default();
    let mut saved =
        json!({ "game": "tapata", "notes": { "side-1": "person", "side-2": "level 1", "match-games": "0" } });
    for game in 1..=5 {
        assert!(attempt(&api, Operation::NextGame, &saved).unwrap_err().contains("still going"));
        let [person, computer] = if game % 2 == 1 { ["1", "2"] } else { ["2", "1"] };
        assert_eq!(saved["notes"][format!("side-{person}")], "person");
        saved["resigned"] = computer.into();
        let score = json!({ "game": game, "leader": person, "wins": game, "needed": 5 });
        assert_eq!(ask(&api, Operation::View, json!({ "saved": saved }))["match"], score);
        saved = ask(&api, Operation::NextGame, saved);
    }
    let afresh = json!({ "game": 1, "leader": null, "wins": 0, "needed": 5 });
    assert_eq!(ask(&api, Operation::View, json!({ "saved": saved }))["match"], afresh);
}

#[test]
fn a_review_marks_the_move_that_lost_and_not_the_one_that_won() {
    let api = Api::default();
    let mut saved = json!({ "game": "baghchal", "answers": { "tigers-win": "1" }, "moves": ["b1", "a1xc1"] });
    let verdicts = ask(&api, Operation::Review, json!({ "saved": saved }))["verdicts"].take();
    assert_eq!((&verdicts[0]["mark"], &verdicts[0]["standing"]), (&json!("blunder"), &json!(1.0)));
    assert!(verdicts[0]["why"].as_str().unwrap().contains("a win for tigers within 2 moves"));
    assert!(verdicts[1]["mark"].is_null());
    assert_eq!(
        ask(&api, Operation::Review, json!({ "saved": saved, "after": 1 }))["verdicts"],
        json!([verdicts[1]])
    );
    assert_eq!(ask(&api, Operation::Review, json!({ "saved": saved, "after": 9 }))["verdicts"], json!([]));

    saved["moves"] = json!(["b1"]);
    saved["notes"] = json!({ "side-h": "level 1" });
    assert_eq!(ask(&api, Operation::Move, saved.clone())["move"], "a1xc1");
    assert_eq!(ask(&api, Operation::Analysis, saved)["winner"], "h");
}

#[test]
fn faulty_requests_name_the_cause() {
    let api = Api::default();
    let saved = |key: &str, value: Value| json!({ "saved": { "game": "tapata", key: value } });
    for (request, words) in [
        (json!({ "saved": { "game": "tapatta" } }), "`tapata`"),
        (json!({ "saved": { "game": "tapata" }, "at": 1 }), "past the end"),
        (json!([]), "the request is faulty"),
        (saved("move", json!([])), "unknown field `move`"),
        (saved("moves", json!([1])), "saved.moves[0]"),
        (saved("moves", json!(["h1", "h1"])), "move 2 is illegal"),
        (saved("moves", json!(vec!["h1"; 10_001])), "10,000 moves at most"),
        (saved("answers", json!({ "no-move": "win" })), "pass"),
        (saved("fingerprint", json!("0")), "other rules"),
        (saved("start", json!("1/1 1 0-0 0")), "impossible position"),
        (saved("resigned", json!("3")), "no side"),
        (saved("notes", json!({ "side-2": "level 9" })), "`side-2` must be"),
        (saved("rule_file", json!("format = 99")), "newer"),
    ] {
        let refusal = attempt(&api, Operation::View, &request).unwrap_err();
        assert!(refusal.contains(words), "{words} is not in: {refusal}");
    }
    assert!(
        attempt(&api, Operation::Move, &json!({ "game": "tapata" }))
            .unwrap_err()
            .contains("a person is to move")
    );
    assert!(attempt(&api, Operation::Open, &json!("a letter")).unwrap_err().contains("not a saved game"));
}
