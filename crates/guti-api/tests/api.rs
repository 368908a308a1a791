//! The JSON layer, as a browser uses it.

mod sample;

use std::collections::BTreeSet;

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

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn add(count: &mut Value, more: i64) {
    *count = (number(count) + more).into();
    assert!(number(count) >= 0);
}

fn site<'a>(board: &'a mut Value, name: &Value) -> &'a mut Value {
    let rows = match board.get("rows") {
        Some(_) => board["rows"].as_array_mut().unwrap().iter_mut().collect(),
        None => vec![&mut board["points"]],
    };
    rows.into_iter().flat_map(|row| row.as_array_mut().unwrap()).find(|site| site["name"] == *name).unwrap()
}

fn lift(point: &mut Value, side: &Value) {
    assert_eq!(point["piece"], *side);
    add(&mut point["height"], -1);
    if point["height"] == 0 {
        point["piece"] = Value::Null;
    }
}

fn land(point: &mut Value, side: &Value) {
    assert!(point["piece"].is_null() || point["piece"] == *side && point["takes_stack"] == true);
    add(&mut point["height"], 1);
    point["piece"] = side.clone();
}

/// Carries out one step by hand. Returns how many counters or prey it captures.
fn carry_out(step: &Value, board: &mut Value, hand: &mut Value) -> i64 {
    let (kind, side) = (step["kind"].as_str().unwrap(), &step["side"]);
    let (sites, count, seat) = (list(&step["sites"]), number(&step["count"]), usize::from(side == "2"));
    let mut empty = |name: &Value| number(&std::mem::replace(&mut site(board, name)["counters"], 0.into()));
    match kind {
        "capture" | "remove" => assert_eq!(sites.iter().map(&mut empty).sum::<i64>(), count),
        "lift" | "toll" | "seize" => add(&mut site(board, &sites[0])["counters"], -count),
        "drop" | "put" | "enter" | "fill" => add(&mut site(board, &sites[0])["counters"], count),
        "release" => site(board, &sites[0])["claimed"] = Value::Null,
        "claim" => sites.iter().for_each(|name| site(board, name)["claimed"] = side.clone()),
        "shift" => {
            (0..2).for_each(|end| add(&mut site(board, &sites[end])["counters"], [-count, count][end]))
        }
        "step" | "hop" | "huff" => lift(site(board, &sites[0]), side),
        _ => {}
    }
    if matches!(kind, "place" | "step" | "hop") {
        land(site(board, &sites[sites.len() - 1]), side);
    }
    match kind {
        "lift" => assert_eq!(std::mem::replace(hand, count.into()), 0),
        "seize" => add(hand, count),
        "resow" => assert_eq!(*hand, count),
        "drop" | "put" => add(hand, -count),
        "enter" => add(&mut board["reserve"][seat], -count),
        "fill" => add(&mut board["captured"][seat], -count),
        "give" => [(seat, -count), (1 - seat, count)]
            .into_iter()
            .for_each(|(seat, more)| add(&mut board["captured"][seat], more)),
        "store" => {
            [(hand, -1), (&mut board["captured"][seat], 1)].into_iter().for_each(|(to, more)| add(to, more))
        }
        "capture" | "toll" => add(&mut board["captured"][seat], count),
        "place" => add(&mut board[if side == "h" { "hunters_in_hand" } else { "in_hand" }], -1),
        "huff" => add(&mut board["huffed"], 1),
        "take" => {
            lift(site(board, &sites[0]), &json!(if side == "h" { "p" } else { "h" }));
            add(&mut board[if side == "h" { "captured" } else { "hunters_captured" }], 1);
        }
        "carry" => {
            lift(site(board, &sites[0]), &json!("p"));
            land(site(board, &sites[1]), &json!("p"));
        }
        "hop" => {
            lift(site(board, &sites[1]), &json!("p"));
            add(&mut board["captured"], 1);
        }
        _ => {}
    }
    if matches!(kind, "capture" | "toll" | "seize" | "hop" | "take") { count } else { 0 }
}

/// The board that a move's steps lead to. Its outline is checked on the way.
fn follow(last: &Value, mover: &Value) -> Value {
    let (steps, mut board, mut hand, mut gains) =
        (list(&last["steps"]), last["before"].clone(), json!(0), [0; 2]);
    let in_round = steps.iter().take_while(|step| step["kind"] != "end-round").count();
    for (index, step) in steps.iter().enumerate() {
        let captured = carry_out(step, &mut board, &mut hand);
        gains[usize::from(step["side"] != *mover)] += if index < in_round { captured } else { 0 };
    }
    let of_kinds = |kinds: &[&str]| -> Vec<&Value> {
        steps[..in_round].iter().filter(|step| kinds.iter().any(|kind| step["kind"] == *kind)).collect()
    };
    let sites = |kind: &str| {
        of_kinds(&[kind]).into_iter().flat_map(|step| list(&step["sites"])).cloned().collect::<Value>()
    };
    let end = of_kinds(&["drop", "store", "place", "step", "hop", "carry"]).pop();
    let ends = end.map(|step| {
        list(&step["sites"])
            .last()
            .cloned()
            .unwrap_or(if step["side"] == *mover { "store" } else { "opponent-store" }.into())
    });
    let outline = json!({ "captured": gains[0], "conceded": gains[1], "ends": ends, "claims": sites("claim"), "huffs": sites("huff") });
    for (key, value) in outline.as_object().unwrap() {
        assert_eq!(&last["outline"][key], value, "{key}");
    }
    assert_eq!(hand, 0);
    board
}

/// A board without what no step tells: what is to come, and how a round is laid out.
fn pieces(mut board: Value, ends_round: bool) -> Value {
    let drop = |from: &mut Value, keys: &[&str]| {
        from.as_object_mut().unwrap().retain(|key, _| !keys.contains(&key.as_str()));
    };
    drop(&mut board, &["to_clear", "moves_left", "prompt", "round", "hunter_moves"]);
    let rows = board.get_mut("rows").and_then(Value::as_array_mut).into_iter().flatten();
    for hole in rows.flat_map(|row| row.as_array_mut().unwrap()) {
        drop(hole, &["next", "clockwise_runs_right", "owner", "closed", "house"]);
        drop(hole, if ends_round { &["claimed"] } else { &[] });
    }
    board
}

/// Plays the sample of games, or all of them with `GUTI_TEST_ALL=1`.
#[test]
fn steps_previews_and_saved_games_agree_with_play_under_every_answer() {
    let (api, mut kinds) = (Api::default(), BTreeSet::new());
    let (mut conceded, mut restacked) = (false, false);
    // These show rare kinds of step, whichever games the sample has.
    let rare_steps = [
        "asalto",
        "kalah",
        "um-el-banat",
        "o-an-quan",
        "kisolo",
        "sungka",
        "english-wari-st-lucia",
        "leyla-gobale-somaliland",
        "pallankuli",
        "rimau-rimau-two-tigers",
        "sher-bakar",
    ];
    for game in BTreeSet::from_iter(sample::sampled_games().into_iter().chain(rare_steps)) {
        // A stream of its own, so that adding a game changes no other's moves.
        let mut random = Random::new(1, 0);
        let rules = ask(&api, Operation::Rules, json!({ "game": game }));
        let answers = list(&rules["questions"]).iter().flat_map(|question| {
            let id = question["id"].as_str().unwrap();
            let others =
                list(&question["answers"]).iter().filter(|answer| answer["id"] != question["default"]);
            others.map(move |answer| json!({ id: answer["id"] }))
        });
        for answers in answers.chain([json!({})]) {
            let mut view =
                ask(&api, Operation::View, json!({ "saved": { "game": game, "answers": answers } }));
            let mut seen = vec![view.clone()];
            while view["result"].is_null() && seen.len() < 40 {
                // Captures are preferred, so that chains come up.
                let legal = list(&view["legal"]);
                let picks = [(); 3].map(|()| &legal[random.below(legal.len() as u32) as usize]);
                let preview =
                    picks.into_iter().max_by_key(|outline| outline["captured"].as_u64()).unwrap().clone();
                let path: Vec<&str> = list(&preview["path"]).iter().flat_map(Value::as_str).collect();
                let typed = if path.len() < 2 { preview["move"].clone() } else { path.join(" ").into() };
                let mover = view["to_move"].take();
                view = ask(&api, Operation::View, json!({ "saved": view["saved"], "play": typed }));
                assert_eq!(view["last"]["outline"], preview);
                assert_eq!(list(&view["movers"]).last(), Some(&mover));
                if view["result"].is_null() {
                    let followed = follow(&view["last"], &mover);
                    let ends_round = preview["ends_round"] == true;
                    let [left, right] =
                        [followed, view["board"].clone()].map(|board| pieces(board, ends_round));
                    assert_eq!(left, right, "{game} {answers}");
                }
                kinds.extend(list(&view["last"]["steps"]).iter().map(|step| step["kind"].to_string()));
                conceded |= preview["conceded"] != 0;
                restacked |= view["told"][0].to_string().contains("making a stack");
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
    // The whole library shows one more kind than the sample does.
    let expected = if sample::is_exhaustive() { 23 } else { 22 };
    assert_eq!((kinds.len(), conceded, restacked), (expected, true, true), "{kinds:?}");
}

#[test]
fn the_owners_notes_go_with_a_game_from_its_file_and_back() {
    let api = Api::default();
    let file = ask(&api, Operation::Save, json!({ "game": "kalah" }))["text"].as_str().unwrap().to_owned();
    let noted = file + "occasion = \"market day\"\nplayed = 2024-05-01\n";
    let opened = api.call(Operation::Open, noted.as_bytes(), &|| false).unwrap();
    let played = ask(&api, Operation::View, json!({ "saved": opened, "play": "c1" }))["saved"].clone();
    let text = ask(&api, Operation::Save, played)["text"].as_str().unwrap().to_owned();
    assert!(text.ends_with("occasion = \"market day\"\nplayed = \"2024-05-01\"\n"), "{text}");
}

/// A tiger has left its point while the stacks are still tall.
fn among_stacks() -> Value {
    json!({ "game": "bagh-guti", "moves": ["b2-a2", "c5-b5", "a2-a1"] })
}

#[test]
fn thousands_of_chains_are_listed_one_hop_at_a_time() {
    let api = Api::default();
    let view = |path: &Value| ask(&api, Operation::View, json!({ "saved": among_stacks(), "path": path }));
    let (mut offer, mut path) = (view(&Value::Null), json!([]));
    let mut expected = number(&offer["legal_count"]);
    assert!(expected > 2000);
    loop {
        let onward: Vec<&Value> = list(&offer["legal"]).iter().filter(|each| each["path"] != path).collect();
        let longer =
            |outline: &Value| offer["longer"][outline["move"].as_str().unwrap()].as_i64().unwrap_or(0);
        assert!(list(&offer["legal"]).len() < 20);
        assert_eq!(onward.iter().map(|outline| 1 + longer(outline)).sum::<i64>(), expected);
        let Some(busiest) = onward.into_iter().max_by_key(|outline| longer(outline)) else { break };
        (path, expected) = (busiest["path"].clone(), longer(busiest));
        offer = view(&path);
    }
    let whole = &offer["legal"][0];
    assert!(number(&whole["captured"]) > 10);
    let played = ask(&api, Operation::View, json!({ "saved": among_stacks(), "play": whole["move"] }));
    assert_eq!(follow(&played["last"], &json!("h")), played["board"]);

    let astray = json!({ "saved": among_stacks(), "path": ["c1", "c3"] });
    assert!(attempt(&api, Operation::View, &astray).unwrap_err().contains("no legal move begins"));
}

#[test]
fn an_analysis_of_thousands_of_chains_keeps_the_best_of_each_first_move() {
    let api = Api::default();
    let analysis = api.call(Operation::Analysis, among_stacks().to_string().as_bytes(), &|| false).unwrap();
    let names: Vec<&str> = list(&analysis["moves"]).iter().flat_map(|each| each["move"].as_str()).collect();
    assert!((100..120).contains(&names.len()) && analysis["best"] == names[0]);
    for first in list(&ask(&api, Operation::View, json!({ "saved": among_stacks() }))["legal"]) {
        assert!(names.iter().any(|name| name.starts_with(first["move"].as_str().unwrap())), "{first}");
    }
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
fn undo_takes_back_a_resignation_or_returns_to_a_persons_last_choice() {
    let api = Api::default();
    let undo_to = |saved: &Value, at: Option<usize>| {
        ask(&api, Operation::View, json!({ "saved": saved, "at": at }))["undo_to"].as_u64()
    };
    let seats = |one: &str, two: &str| json!({ "side-1": one, "side-2": two });
    let mut saved =
        json!({ "game": "kalah", "moves": ["c1", "a1", "a2"], "notes": seats("person", "level 1") });
    assert_eq!([None, Some(1), Some(0)].map(|at| undo_to(&saved, at)), [Some(1), Some(0), None]);
    saved["notes"] = seats("level 1", "person");
    assert_eq!([None, Some(2)].map(|at| undo_to(&saved, at)), [Some(2), None]);
    saved["notes"] = seats("level 1", "level 1");
    assert_eq!(undo_to(&saved, None), None);
    saved["resigned"] = "1".into();
    assert_eq!(undo_to(&saved, None), Some(3));

    let after_a_forced_pass = json!({
        "game": "baghchal",
        "answers": { "tigers-win": "all", "stuck-goats": "pass" },
        "start": "c1,a2,b2,c3/a1 h 0",
        "moves": ["c1-b1", "pass"],
        "notes": { "side-h": "person", "side-p": "person" },
    });
    assert_eq!(undo_to(&after_a_forced_pass, None), Some(0));
}

#[test]
fn a_hint_is_the_best_move_of_an_analysis_with_its_path_and_what_is_proven() {
    let api = Api::default();
    let mut saved = json!({ "game": "baghchal", "answers": { "tigers-win": "1" }, "moves": ["b1"] });
    let text = "Try a1xc1. It wins the game.";
    assert_eq!(
        ask(&api, Operation::Hint, saved.clone()),
        json!({ "move": "a1xc1", "path": ["a1", "c1"], "text": text, "why": "It wins the game.", "trouble": null })
    );
    saved["resigned"] = "h".into();
    assert!(attempt(&api, Operation::Hint, &saved).unwrap_err().contains("the game is over"));

    let unproven = json!({ "game": "oware", "notes": { "seed": "5" } });
    let best = ask(&api, Operation::Analysis, unproven.clone())["best"].take();
    let hint = ask(&api, Operation::Hint, unproven);
    assert_eq!(hint["move"], best);
    assert!(!hint["text"].as_str().unwrap().contains("With best play"));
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
