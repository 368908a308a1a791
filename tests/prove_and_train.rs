//! `guti prove`, `guti train`, and the commands that use their work.

mod common;

use std::fs;

use common::{Run, assert_has, guti_in};
use serde_json::{Value, json};
use tempfile::TempDir;

struct Home(TempDir);

impl Home {
    fn new() -> Home {
        let folder = TempDir::new().unwrap();
        fs::copy("crates/guti-solve/tests/narrow-tapata.toml", folder.path().join("narrow.toml")).unwrap();
        Home(folder)
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Run {
        let run = guti_in(self.0.path(), arguments, "");
        assert_eq!(run.status, status, "{arguments}: {}", run.err);
        run
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), 0).out).unwrap()
    }
}

#[test]
fn a_proof_goes_on_from_run_to_run_and_is_listed_with_the_tables() {
    let home = Home::new();
    assert_has(
        &home.run("prove tapata --nodes 30000", 0).out,
        "So far the start is not proven. The same command goes on",
    );
    let found = home.json("prove tapata --nodes 30000 --verify");
    assert_eq!(
        [&found["nodes"], &found["winner"], &found["open"], &found["walked"]],
        [&json!(60_000), &Value::Null, &json!(true), &Value::Null]
    );
    assert_has(&home.run("tables", 0).out, "only the work of `guti prove`");
    assert_eq!(home.run("analyse tapata --nodes 100", 0).err, "");
    home.run("tables remove tapata", 0);
    assert_eq!(home.json("prove tapata --nodes 0")["nodes"], 0);
}

#[test]
fn prove_and_solve_give_one_winner_and_verify_it() {
    let home = Home::new();
    let proven = home.run("prove narrow.toml --set columns=3 --verify", 0).out;
    assert_has(&proven, "With best play the start is a win for player 2.");
    assert_has(&proven, "Verified: the strategy holds against every reply");
    let ending = "tapata --position 0,1,1,3,2,2,0,0,0,0,1,0/1,0,0,0,0,0,0,2,1,1,1,1_1_15-16_50";
    let solved = home.json(&format!("solve {ending} --max-pieces 3 --verify"));
    assert_eq!(
        [&solved["start"], &solved["moves"][0]["winner"], &home.json(&format!("prove {ending}"))["winner"]],
        ["2"; 3]
    );
    assert!(solved["walked"].as_u64() > Some(50));
    assert_eq!(
        home.json("prove tapata --position 0,0,0,0,0,0,0,0,0,0,0,0/1,0,0,0,0,0,0,0,0,0,0,0_2_47-0_9")["winner"],
        "1"
    );
}

#[test]
fn trained_weights_are_used_until_they_are_damaged_or_forgotten() {
    let (home, analyse) = (Home::new(), "analyse narrow.toml --nodes 3000");
    let (before, train) = (home.json(analyse), "train narrow.toml --positions 30000 --trial 0");
    let file = home.json(train)["file"].as_str().unwrap().to_owned();
    let bytes = fs::read(&file).unwrap();
    assert_ne!(home.json(analyse), before);
    assert_has(&home.run(train, 0).out, "now use these weights");
    assert_eq!(fs::read(&file).unwrap(), bytes);

    fs::write(&file, &bytes[..1000]).unwrap();
    assert_has(
        &home.run(analyse, 0).err,
        "is damaged or cut short, so it is not used. Run `guti train` again",
    );
    assert_eq!(home.json(analyse), before);
    home.run("train narrow.toml --forget", 0);
    assert_has(&home.run("train narrow.toml --forget", 1).err, "trained no weights");
}

#[test]
fn weights_that_lose_their_trial_are_not_kept() {
    let home = Home::new();
    assert_has(
        &home.run("train oware --positions 100 --trial 10", 0).out,
        "So they are not kept. Try --positions 400.",
    );
    assert!(!home.0.path().join("home").exists());
}

#[test]
fn analyse_shows_the_best_line_from_a_search_on_threads_and_from_a_table() {
    let home = Home::new();
    let found = home.json("analyse oware --nodes 200000 --threads 2 --hash 4");
    assert!(found["line"][0] == found["best"] && found["line"].as_array().unwrap().len() > 4);
    assert_has(&home.run("analyse oware --nodes 20000", 0).out, "Best line: ");
    home.run("solve kalah --set seeds=1", 0);
    let line = home.json("analyse kalah --set seeds=1")["line"].clone();
    assert!(line.as_array().unwrap().len() > 4, "{line}");
}
