//! Every game's steps and guided start, and every puzzle, against what the engine plays.

use guti_api::{Api, Operation};
use guti_core::{Game, RuleFile, Side, State};
use serde_json::{Value, json};

mod sample;

/// The rules that a lesson may leave untold: the board shows them, a goal says them, or they only end a turn.
const UNTOLD: &str = "board route owners start direction starting first-counter stores circuit endless-relay race match \
    handicaps majority target scoring hunter-steps prey-steps stacks hopping hunters-win hunters-goal prey-goal";

fn ask(api: &Api, operation: Operation, request: Value) -> Value {
    api.call(operation, request.to_string().as_bytes(), &|| false).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Whether a move does what the step's title and text say, going by the view alone.
fn does_as_told(step: &Value, view: &Value) -> bool {
    let (outline, mover) = (&view["last"]["outline"], &step["exercise"]["side"]);
    let has =
        |kinds: &[&str]| list(&view["last"]["steps"]).iter().any(|each| kinds.contains(&text(&each["kind"])));
    let says = |words: &str| text(&step["text"]).contains(words);
    match text(&step["title"]) {
        _ if step["wins"] == true => view["result"]["winner"] == *mover || outline["ends_round"] == true,
        "Sow" if says("going clockwise") => outline["clockwise"] == true,
        "Sow" if says("going anticlockwise") => outline["clockwise"] == false,
        "Sow" => has(&["drop"]),
        "Keep going" => outline["laps"].as_u64() > Some(1) || says("pass over"),
        "Go again" => view["to_move"] == *mover,
        "Claim a hole" => has(&["claim"]),
        "Bring counters on" => has(&["enter"]),
        "Move" => has(&["step"]),
        "Go further" => has(&["step"]),
        "Hop to capture" | "Hop again" | "Hop over a row" => has(&["hop"]),
        "Hop, or pay for it" => has(&["huff"]),
        "Make room" => has(&["take", "carry"]),
        title if title.starts_with("Place") => has(&["place"]),
        _ => has(&["capture", "toll", "seize", "take"]),
    }
}

/// Returns the titles of the steps that have no exercise.
fn check(api: &Api, choice: Value) -> Vec<String> {
    let (lesson, rules) =
        (ask(api, Operation::Lesson, choice.clone()), ask(api, Operation::Rules, choice.clone()));
    let (steps, start) =
        (list(&lesson["steps"]), ask(api, Operation::View, json!({ "saved": choice, "path": [] })));
    assert!((2..=7).contains(&steps.len()) && steps.last().unwrap()["wins"] == true, "{choice}");
    let seat = list(&start["players"]).iter().find(|player| player["id"] == lesson["side"]).unwrap();
    assert!(!text(&seat["goal"]).contains("cannot win"), "{choice}");

    for step in steps.iter().filter(|step| !step["exercise"].is_null()) {
        let (exercise, mut saved) = (&step["exercise"], choice.clone());
        saved["start"] = exercise["start"].clone();
        for (place, played) in list(&exercise["moves"]).iter().enumerate().take(4) {
            let view = ask(api, Operation::View, json!({ "saved": saved, "play": played, "path": [] }));
            assert!(view["refusal"].is_null() && view["movers"][0] == exercise["side"], "{choice} {played}");
            assert!(does_as_told(step, &view), "{choice}: {played} is no example of {}", step["title"]);
            let is_pictured = view["last"] == exercise["example"] && view["board"] == exercise["after"];
            assert_eq!(is_pictured, place == 0, "{choice}: the picture of {}", step["title"]);
        }
    }

    let sentences = || steps.iter().chain(list(&lesson["also"]));
    let told: Vec<&Value> = sentences()
        .flat_map(|each| each["rules"].as_array().into_iter().flatten().chain(each.get("rule")))
        .collect();
    for rule in list(&rules["rules"]) {
        let only_stops =
            text(&rule["id"]).starts_with("after-lap") && text(&rule["text"]).ends_with(", the turn ends.");
        let may_be_untold = only_stops || UNTOLD.split_whitespace().any(|id| id == rule["id"]);
        assert!(may_be_untold || told.contains(&&rule["id"]), "{choice}: nothing tells {}", rule["id"]);
    }
    for sentence in sentences().map(|each| text(&each["text"])) {
        let is_name = |word: &str| word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric);
        let is_jargon = |word: &str| ["lap", "laps", "relay", "rank", "bottom", "top"].contains(&word);
        let mut words = sentence.split(|letter: char| !letter.is_alphanumeric());
        assert!(!words.any(|word| is_name(word) || is_jargon(word)), "{choice}: {sentence}");
    }
    let lacking = steps.iter().filter(|step| step["exercise"].is_null() && step["title"] != "Whose holes");
    lacking.map(|step| text(&step["title"]).to_owned()).collect()
}

#[test]
fn every_games_steps_are_what_the_engine_plays() {
    let (api, mut never_won) = (Api::default(), 0);
    for id in RuleFile::built_in_ids() {
        let lacking = check(&api, json!({ "game": id }));
        assert!(lacking.is_empty() || !sample::FOUNDING.contains(&id), "{id}: {lacking:?}");
        assert!(!lacking.iter().any(|title| ["Sow", "Move"].contains(&title.as_str())), "{id}: {lacking:?}");
        never_won += lacking.len();
    }
    // Some games are almost never won, and some sides cannot win at all.
    assert!(never_won < RuleFile::built_in_ids().count() / 6, "{never_won} ways of winning have no example");
}

#[test]
fn the_steps_follow_the_answers_in_force() {
    let api = Api::default();
    for id in sample::FOUNDING {
        for question in RuleFile::built_in(id).unwrap().questions() {
            for answer in question.answers.iter().filter(|answer| answer.id != question.default) {
                check(&api, json!({ "game": id, "answers": { &question.id: answer.id } }));
            }
        }
    }
    let capture = |answers| {
        let lesson = ask(&api, Operation::Lesson, json!({ "game": "kanji-guti", "answers": answers }));
        list(&lesson["steps"]).iter().find(|step| step["title"] == "Capture").unwrap()["text"].to_string()
    };
    assert!(capture(json!({})).contains("the hole opposite that empty one"));
    assert!(capture(json!({ "capture": "beyond" })).contains("the hole beyond that empty one"));
}

/// By plain minimax over whole games, repetition included.
fn wins_within(state: &mut State, side: Side, moves: u32) -> bool {
    if let Some(outcome) = state.outcome() {
        return outcome.winner == Some(side);
    }
    let (is_ours, legal) = (state.to_move() == side, state.legal_moves());
    let wins = |name: &String| {
        state.play(name).unwrap();
        let wins = wins_within(state, side, moves - u32::from(is_ours));
        state.undo();
        wins
    };
    if is_ours { moves > 0 && legal.iter().any(wins) } else { legal.iter().all(wins) }
}

#[test]
fn each_puzzle_is_a_win_in_its_number_by_one_move_alone() {
    let api = Api::default();
    let puzzles = ask(&api, Operation::Puzzles, json!({}));
    for id in sample::FOUNDING.into_iter().chain(["oware"]) {
        assert!(list(&puzzles["puzzles"]).iter().filter(|puzzle| puzzle["game"] == id).count() >= 6, "{id}");
    }
    for puzzle in list(&puzzles["puzzles"]) {
        let game = Game::new(RuleFile::built_in(text(&puzzle["game"])).unwrap().resolve(None, &[]).unwrap());
        let mut state = game.start_from(text(&puzzle["start"])).unwrap();
        let (side, length) = (state.to_move(), puzzle["win_in"].as_u64().unwrap() as u32);
        let judge = |moves: &[String]| {
            ask(
                &api,
                Operation::Puzzle,
                json!({ "game": puzzle["game"], "number": puzzle["number"], "moves": moves }),
            )
        };
        assert!(!wins_within(&mut state, side, length - 1), "{puzzle}");
        let mut winning = 0;
        for name in state.legal_moves() {
            state.play(&name).unwrap();
            let wins = wins_within(&mut state, side, length - 1);
            assert_eq!(judge(&state.moves())["on_track"], wins, "{puzzle} {name}");
            winning += u32::from(wins);
            state.undo();
        }
        assert_eq!(winning, 1, "{puzzle}");

        while let Some(next) = judge(&state.moves())["next"].as_str() {
            state.play(next).unwrap();
        }
        assert_eq!(
            (state.outcome().unwrap().winner, &judge(&state.moves())["left"]),
            (Some(side), &json!(0)),
            "{puzzle}"
        );
    }
}

#[test]
fn a_puzzle_that_is_not_there_is_named() {
    let refusal = |request: Value| {
        Api::default()
            .call(Operation::Puzzle, request.to_string().as_bytes(), &|| false)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(json!({ "game": "oware", "number": 0 })).contains("from 1 to 8"));
    assert!(refusal(json!({ "game": "kalah", "number": 1 })).contains("no puzzles. Choose from `tapata`"));
}
