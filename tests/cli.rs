//! The `guti` command as people and programs use it.

mod common;
mod mistyped;
#[path = "../crates/guti-api/tests/sample/mod.rs"]
mod sample;
mod saves;

use std::io::Read;
use std::path::Path;
use std::process::Stdio;

use assert_cmd::cargo::cargo_bin;
use common::{assert_has, guti_in};
use serde_json::{Value, json};
use tempfile::TempDir;

#[track_caller]
fn typed_in(folder: &Path, arguments: &str, input: &str) -> String {
    let run = guti_in(folder, arguments, input);
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out
}

#[track_caller]
fn typed(arguments: &str, input: &str) -> String {
    typed_in(TempDir::new().unwrap().path(), arguments, input)
}

fn last_json(text: &str) -> Value {
    serde_json::Deserializer::from_str(text).into_iter().last().unwrap().unwrap()
}

#[track_caller]
fn json_of(arguments: &str) -> Value {
    last_json(&typed(&format!("{arguments} --json"), ""))
}

#[test]
fn rules_say_whose_word_they_are() {
    let list = json_of("list tapata konso");
    let place = ["aliases", "countries", "latitude", "longitude"].map(|key| &list[0][key]);
    assert_eq!(json!(place), json!([["Tagéga"], ["Ethiopia"], 5.34044, 37.43879]));

    let rules = json_of("rules kanji-guti");
    let rule = |id: &str| rules["rules"].as_array().unwrap().iter().find(|rule| rule["id"] == id).unwrap();
    assert_eq!(
        [&rule("after-lap.capture")["source_kind"], &rules["sources"][0]["kind"]],
        ["summary", "report"]
    );
    assert_eq!(rule("stuck")["grounds"][0]["source_kind"], "report");
    assert_eq!(rule("repetition")["grounds"][0].get("source_kind"), Some(&Value::Null));
    // Part of this rule is the report's and part the summary's, so the whole is not the witness's word.
    let tigers = json_of("rules orissa-four-tigers");
    assert_eq!(
        [&tigers["rules"][1]["grounds"][0]["source_kind"], &tigers["rules"][1]["source_kind"]],
        ["report", "summary"]
    );

    let folder = TempDir::new().unwrap();
    let text = typed("rules tapata --toml", "").replacen("kind = \"report\"\n", "", 1);
    let text = text.replacen("source = \"report\" }", "source = \"report\", quote = \"two long rows\" }", 1)
        + "[examples.gambit]\nsource = \"summary\"\nmoves = [\"h1\"]\nresult.holds.k1 = 4";
    std::fs::write(folder.path().join("mine.toml"), text).unwrap();
    let shown = typed_in(folder.path(), "rules mine.toml", "");
    assert_has(
        &shown,
        "[stated] Kind of source not given: Pankhurst 1971: 187 (DLP.Evidence.1425). “two long rows”",
    );
    assert_has(&shown, "gambit: From the start, play h1. Then k1 holds 4. Editor's summary:");
    assert_has(&shown, "These rules contradict it. Instead, k1 holds 3.");
}

#[test]
fn json_has_the_agreed_shapes() {
    let list = json_of("list");
    let tapata = list.as_array().unwrap().iter().find(|game| game["id"] == "tapata").unwrap();
    assert_eq!([&tapata["name"], &tapata["family"]], ["Tapata", "sowing"]);
    // The list's only promise of order is that the founding games lead it.
    let leading =
        |id: &str| list.as_array().unwrap()[..sample::FOUNDING.len()].iter().any(|game| game["id"] == id);
    assert!(sample::FOUNDING.into_iter().all(leading));

    let rules = json_of("rules kanji-guti --reading das-gupta");
    let capture =
        rules["rules"].as_array().unwrap().iter().find(|rule| rule["id"] == "after-lap.capture").unwrap();
    assert_eq!([&capture["basis"], &capture["evidence"]], ["inferred", "DLP.Evidence.741"]);
    assert_eq!([&rules["questions"][2]["answer"], &rules["readings"][2]["id"]], ["beyond", "das-gupta"]);

    let result = json!({ "winner": "p", "reason": "stuck" });
    let line = json!({ "position": "a7/c5,b6,c7,e7 h 0", "to_move": "h", "legal": [], "result": result });
    assert_eq!(json_of("replay orissa-one-tiger --position a7/c5,b6,d6,c7_p_0 D6-E7"), line);

    let analysis = json_of("analyse orissa-one-tiger --position a7/c5,b6,d6,c7_p_0 --time-ms 20");
    assert_eq!(
        [&analysis["best"], &analysis["winner"], &analysis["moves"][0]["winner"]],
        ["d6-e7", "p", "p"]
    );
    assert_eq!(json_of("analyse tapata --nodes 1000")["winner"], Value::Null);

    let bench = json_of("bench tapata --seconds 0.01");
    assert!(bench["moves"].as_u64() > bench["games"].as_u64() && bench["seconds"].as_f64().unwrap() >= 0.01);
}

/// Plays the sample of games, or all of them with `GUTI_TEST_ALL=1`.
#[test]
fn threads_and_instructions_change_no_result() {
    for id in sample::sampled_games() {
        let totals = |more: &str| {
            let report = json_of(&format!("bench {id} --games 300 {more}"));
            ["games", "moves", "wins", "draws", "unfinished"].map(|key| report[key].clone())
        };
        let usual = totals("--seed 4");
        assert_eq!(usual, totals("--seed 4 --threads 3 --portable"), "{id}");
        // Sat Gol has no real choice, and games that are all cut off have the same totals too.
        let [.., unfinished] = &usual;
        assert_eq!(usual == totals("--seed 5"), id == "sat-gol" || unfinished == 300, "{id}");
        assert_eq!(typed(&format!("perft {id} 3"), ""), typed(&format!("perft {id} 3 --threads 3"), ""));
    }
    assert_eq!(typed("perft tapata 4", "").lines().last(), Some("178"));
    assert_eq!(typed("perft tapata 0", ""), "1\n");
}

#[test]
fn the_locale_changes_nothing() {
    let in_locale = |locale: &str| {
        let mut command = assert_cmd::Command::new(cargo_bin!("guti"));
        command
            .args(["analyse", "KANJI-GUTI", "--nodes", "5000"])
            .env("LC_ALL", locale)
            .assert()
            .success()
            .get_output()
            .stdout
            .clone()
    };
    assert_eq!(in_locale("C"), in_locale("tr_TR.UTF-8"));
    assert_eq!(in_locale("C"), in_locale("de_DE.ISO-8859-1"));
}

#[test]
fn wrong_calls_exit_2_and_other_failures_1() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("big.toml"), vec![b'#'; 2_000_000]).unwrap();
    std::fs::write(folder.path().join("bad.toml"), "format = 1\nname = 3\n").unwrap();
    for (arguments, status, words) in [
        ("play tapatta", 2, "Did you mean `tapata`?"),
        ("rules tapata --set no-mov=pass", 2, "Did you mean `no-move`?"),
        ("rules tapata --set no-move", 2, "QUESTION=ANSWER"),
        ("replay tapata h1 h1", 2, "move 2 is illegal: h1 belongs to player 1"),
        ("perft kalah 1 --position 4/4_1_0-0_0", 2, "impossible position"),
        ("play baghchal --as tigrs", 2, "Did you mean `tigers`?"),
        ("play kalah --match", 2, "not played in matches"),
        ("play kalah --level 6", 2, "the levels are"),
        ("play kalah --level 1,2", 2, "--as none"),
        ("bench kalah --seconds nan", 2, "above 0"),
        ("rules missing.toml", 1, "cannot read missing.toml"),
        ("rules big.toml", 1, "limit of 1 MB"),
        ("rules bad.toml", 1, "bad.toml:2:8"),
        ("play kalah --save no/such/folder.guti", 1, "cannot save"),
        ("play kalah --save bad.toml", 1, "not a saved game"),
    ] {
        let run = guti_in(folder.path(), arguments, "");
        assert_eq!(run.status, status, "{arguments}: {}", run.err);
        assert_has(&run.err, words);
    }
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for arguments in [
        "list",
        "rules oware",
        "schema",
        "completions bash",
        "replay kalah a1",
        "perft kalah 2",
        "play kalah --as none",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(cargo_bin!("guti"));
        let mut child =
            command.args(arguments.split(' ')).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        let mut err = String::new();
        child.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        assert_eq!((child.wait().unwrap().code(), &*err), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn completions_offer_the_games_and_the_schema_in_the_docs_is_current() {
    assert_has(&typed("completions bash", ""), "orissa-one-tiger");
    assert!(
        typed("schema", "") == include_str!("../docs/rule-file.schema.json"),
        "run: guti schema > docs/rule-file.schema.json"
    );
}

#[test]
fn play_explains_refusals_hints_and_takes_back() {
    let out = typed("play kanji-guti --seed 1", "d1\r\n\u{1b}[2J\nC1\nundo\nundo\nhint\nresign\n");
    for words in [
        "d1 belongs to nobody",
        "Rule 2",
        "captures 13 counters from c2",
        "Taken back.",
        "no move to take back",
        "Try ",
        "a win for player 2",
    ] {
        assert_has(&out, words);
    }
    assert!(!out.contains('\u{1b}'));
}

#[test]
fn either_seat_can_be_taken() {
    assert_has(&typed("play baghchal --as tigers --seed 1", ""), "1. ");
    assert_has(&typed("play baghchal --as goats --seed 1", ""), "Goats (you) to move");
    let two_people = typed("play orissa-one-tiger --as both", "c6 c5\na3b4\nc5-a3\n");
    assert_has(&two_people, "hops to a3, capturing the goat on b4");
}

#[test]
fn a_resumed_game_goes_on_as_if_it_had_never_stopped() {
    let folder = TempDir::new().unwrap();
    let play = |arguments: &str, input: &str| typed_in(folder.path(), arguments, input);
    let start = "play kanji-guti --reading das-gupta --as 2 --level 2 --seed 9";
    // Whatever the computer does, some of these are legal.
    let tries = "e1\nf1\ng1\ne2\nf2\ng2\n";
    let positions = || play("replay half.guti --json", "").lines().count();
    play(&format!("{start} --save whole.guti"), &tries.repeat(2));
    play(start, &format!("{tries}save half.guti\n"));
    let at_the_break = positions();
    play("play half.guti", &format!("{tries}save\n"));
    let [whole, half] =
        ["whole.guti", "half.guti"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(whole, half + "save = \"every move\"\n");
    assert_has(&whole, "capture = \"beyond\"");
    assert!(at_the_break > 3 && positions() > at_the_break);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);

    std::fs::write(folder.path().join("changed.guti"), whole.replace("beyond", "opposite")).unwrap();
    assert_has(&guti_in(folder.path(), "play changed.guti", "").err, "played by other rules");
    assert_eq!(guti_in(folder.path(), "play half.guti --set capture=opposite", "").status, 2);
}

#[test]
fn saving_never_loses_a_game() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str, input: &str| guti_in(folder.path(), arguments, input);
    let moves_in = |name: &str| run(&format!("replay {name} --json"), "").out.lines().count() - 1;
    run("play tapata --as both --save a.guti", "h1\ne2\n");
    assert_has(&run("play tapata --as both --save a.guti", "").err, "resume it: guti play a.guti");
    assert_has(&run("play kalah", "save a.guti\n").err, "holds another saved game");
    assert_eq!(moves_in("a.guti"), 2);

    let resumed = run("play a.guti", "e1\nresign\nnext\nk1\nsave kalah\n");
    assert_has(&resumed.out, "guti play ./kalah");
    assert_eq!([moves_in("a.guti"), moves_in("a-2.guti"), moves_in("./kalah")], [3, 1, 1]);
    assert_has(&run("play ./kalah", "a2\nquit\nsave\nquit\n").out, "The latest moves are not saved");
    assert_eq!(moves_in("./kalah"), 2);
}

#[test]
fn a_move_typed_loosely_is_refused_for_the_right_reason() {
    let out = typed("play orissa-one-tiger --position c3/c1,c2,b2,a1_h_0", "c3 c1\nc3 a1 a3\nc3 b1\n");
    for words in ["c1 is occupied", "one hop at most", "c3 and b1 are not neighbours"] {
        assert_has(&out, words);
    }
    assert_eq!(
        json_of("replay orissa-one-tiger c6_-_c5_a3-b4 C5_X_A3")["position"],
        "a3/a1,b1,c1,d1,e1,a2,b2,c2,d2,e2,e3 p 0"
    );
}

#[test]
fn the_example_in_the_manual_is_a_game_that_can_be_won() {
    let folder = TempDir::new().unwrap();
    let blocks: Vec<&str> = include_str!("../docs/rule-files.md")
        .split("```toml\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .filter(|block| block.starts_with("format") || block.starts_with("[questions.seeds]"))
        .collect();
    std::fs::write(folder.path().join("little.toml"), blocks.concat().replace("each = 3\n", "")).unwrap();
    let report = last_json(&typed_in(
        folder.path(),
        "bench little.toml --reading sketch --set seeds=4 --games 100 --json",
        "",
    ));
    assert!(report["wins"]["1"].as_u64() > Some(10) && report["wins"]["2"].as_u64() > Some(10), "{report}");
    assert_has(
        &typed_in(folder.path(), "rules little.toml --reading sketch", ""),
        "These rules agree with it.",
    );
}

#[test]
fn a_game_from_a_users_rule_file_outlives_the_file() {
    let folder = TempDir::new().unwrap();
    let text = typed("rules kalah --toml", "").replace("columns = 6", "columns = 4").replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.path().join("small.toml"), utf16).unwrap();
    typed_in(folder.path(), "play small.toml --as both", "a1\nsave\n");
    std::fs::remove_file(folder.path().join("small.toml")).unwrap();
    let line = last_json(&typed_in(folder.path(), "replay small-1.guti --json", ""));
    assert_eq!(line["position"], "4,4,4,4/0,5,5,5 1 1-0 1");
}

#[test]
fn a_match_needs_five_wins_in_a_row_and_survives_saving() {
    // The side to move resigns. Starters alternate, so person B wins by resigning first in odd games only.
    let folder = TempDir::new().unwrap();
    let (first_loses, second_loses) = ("resign\nnext\n", "h1\nresign\nnext\n");
    let four_for_b = [first_loses, second_loses].repeat(2).concat();
    let out = typed_in(folder.path(), "play tapata --as both --match --save m.guti", &four_for_b);
    assert_has(&out, "(person B): 4 of 5.");
    assert!(!out.contains("wins the match"));
    assert_has(&typed_in(folder.path(), "play m.guti", "h1\nresign\nundo\nundo\n"), "(person A): 1 of 5.");
    assert_has(
        &typed_in(folder.path(), "play m.guti", first_loses),
        "(person B): 5 of 5. That wins the match.",
    );
    assert_has(
        &typed("play tapata --as none --level 1,4 --match --seed 1", ""),
        "level 4): 5 of 5. That wins the match.",
    );
}

#[test]
fn a_busy_port_is_named_with_the_fix() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let run = guti_in(Path::new("."), &format!("serve --no-open --port {port}"), "");
    assert_eq!((run.status, &*run.out), (1, ""));
    assert_has(&run.err, &format!("port {port} is in use"));
    assert_has(&run.err, "--port N");
}

#[test]
fn a_curator_s_slips_are_named() {
    for (flags, words) in [
        ("--games oware,tapta", "tapata"),
        ("--idle 60", "--kiosk"),
        ("--kiosk --idle 5", "30"),
        ("--title _", "1 to 80 characters"),
    ] {
        let run = guti_in(Path::new("."), &format!("serve --no-open --port 0 {flags}"), "");
        assert_ne!(run.status, 0);
        assert_has(&run.err, words);
    }
}

/// These files were written by the first release of their format. They must open in every later one.
#[test]
fn released_files_still_open() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let mut seen = String::new();
    let mut names: Vec<_> = std::fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    for name in names {
        let end = last_json(&typed_in(&folder, &format!("replay {name} --json"), ""));
        let rules = last_json(&typed_in(&folder, &format!("rules {name} --json"), ""));
        typed_in(&folder, &format!("play {name} --as both"), "");
        seen += &format!("{name} {} {} {}\n", rules["fingerprint"], end["position"], end["result"]);
    }
    insta::assert_snapshot!(seen);
}
