//! `guti compare`, `relatives`, `advise`, `tree`, `wear`, and the evidence by country.

mod common;

use common::{assert_has, guti_in};
use serde_json::Value;

fn run(arguments: &str) -> common::Run {
    guti_in(tempfile::tempdir().unwrap().path(), arguments, "")
}

fn out(arguments: &str) -> String {
    let run = run(arguments);
    assert_eq!(run.status, 0, "{}", run.err);
    run.out
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&out(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn two_readings_are_shown_with_their_boards_and_sources() {
    insta::assert_snapshot!(out("compare kanji-guti --other-reading das-gupta"));
    let compared = json("compare tapata gamacha --set opening-relay=relay");
    assert!(compared["same"].as_array().unwrap().iter().any(|point| point["point"] == "relay"));
    assert_eq!(compared["different"][2]["sides"][0]["value"], "yes");
    assert_eq!(run("compare tapata").status, 2);
}

#[test]
fn relatives_come_nearest_first_with_links_and_advice() {
    let relatives = json("relatives tapata --limit 20");
    let distances: Vec<f64> =
        relatives.as_array().unwrap().iter().map(|each| each["distance"].as_f64().unwrap()).collect();
    assert!(distances.len() == 20 && distances.is_sorted());
    assert_has(
        &out("relatives mawkar-katiya"),
        "Das Gupta 1923: 73 (DLP.Evidence.742), on Kanji Guti: The Khasi game",
    );
    assert!(out("advise kanji-guti").contains("the hole beyond the next one (the answer beyond)"));
    assert_eq!([run("advise").status, run("advise tapata --score").status], [2, 2]);
}

#[test]
fn the_tree_has_every_game_and_says_what_it_is_not() {
    let (text, games) = (out("tree"), guti_core::RuleFile::built_in_ids().count());
    assert!(text.contains("not descent") && out("tree --format svg").contains("not descent"));
    assert_eq!(text.lines().filter(|line| line.ends_with(')')).count(), games);
    assert_eq!(out("tree --format csv").lines().count(), games + 1);
}

#[test]
fn a_fresh_install_finds_games_by_country_and_mechanism() {
    for search in [
        "in Ethiopia",
        "search --country ethiopia --country India",
        "in East_Africa --mechanism relay --limit 99",
    ] {
        assert!(out(&format!("evidence {search}")).contains("Tapata"), "{search}");
    }
    assert!(run("evidence search Ethiopia").err.contains("--country Ethiopia finds"));
    assert!(run("evidence search tiger OR goat").err.contains("use --match"));
    assert!(run("evidence search --country India --country Etiopia").err.contains("Did you mean: Ethiopia"));
    let games = json("evidence map --country India --family hunt --colour hops --sort date");
    let years: Vec<i64> =
        games.as_array().unwrap().iter().filter_map(|game| game["year_from"].as_i64()).collect();
    assert!(years.len() > 5 && years.is_sorted() && games[0]["value"].is_string());
}

#[test]
fn a_saved_study_is_set_against_a_sheet_of_wear() {
    let folder = tempfile::tempdir().unwrap();
    let study = json("study orissa-one-tiger --vary hopping --games 500");
    let measures = study["runs"][1]["measures"].as_object().unwrap();
    let rows = measures
        .iter()
        .filter_map(|(id, figure)| Some(format!("{},{}\n", id.strip_prefix("segment.")?, figure["value"])));
    std::fs::write(folder.path().join("study.json"), study.to_string()).unwrap();
    std::fs::write(folder.path().join("wear.csv"), "segment,wear\n".to_owned() + &rows.collect::<String>())
        .unwrap();
    let ranked = guti_in(folder.path(), "wear study.json wear.csv", "").out;
    assert!(
        ranked.contains("1.000      0.001  random  hopping=compulsory")
            && ranked.contains("A fit is not a proof"),
        "{ranked}"
    );
    assert!(guti_in(folder.path(), "wear wear.csv study.json", "").err.contains("name it before the wear"));
}
