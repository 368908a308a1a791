//! The built-in games: how they are found, and what each plays.

mod common;
#[path = "../crates/guti-api/tests/sample/mod.rs"]
mod sample;

use std::collections::BTreeSet;

use common::{assert_has, guti_in};
use guti_core::{Game, Random, RuleFile};
use serde_json::{Value, json};
use tempfile::TempDir;

#[track_caller]
fn typed(arguments: &str) -> String {
    let run = guti_in(TempDir::new().unwrap().path(), arguments, "");
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out
}

#[track_caller]
fn found(arguments: &str) -> Vec<Value> {
    let games: Vec<Value> = serde_json::from_str(&typed(&format!("list --json {arguments}"))).unwrap();
    games.iter().map(|game| game["id"].clone()).collect()
}

fn built_in() -> impl Iterator<Item = RuleFile> {
    RuleFile::built_in_ids().map(|id| RuleFile::built_in(id).unwrap())
}

#[test]
fn rules_and_a_playthrough_of_each_founding_game() {
    for id in sample::FOUNDING {
        let played = typed(&format!("play {id} --as none --level 1 --seed 1 --move-limit 60"));
        insta::assert_snapshot!(id, typed(&format!("rules {id}")) + "\n" + &played);
    }
}

/// A line for each game: the fingerprints of its readings, and where twelve random moves lead.
#[test]
fn every_game() {
    let line = |file: RuleFile| {
        let rules = |reading| file.resolve(reading, &[]).unwrap();
        let mut seen = BTreeSet::new();
        let readings =
            file.readings().iter().map(|reading| (&reading.id, rules(Some(&reading.id)).fingerprint()));
        let readings: String = readings
            .filter(|(_, fingerprint)| seen.insert(fingerprint.clone()))
            .map(|(id, fingerprint)| format!(" {id}={}", &fingerprint[..8]))
            .collect();
        let (mut state, mut random) = (Game::new(rules(None)).start(), Random::new(1, 0));
        while state.moves().len() < 12 && state.outcome().is_none() {
            let legal = state.legal_moves();
            state.play(&legal[random.below(legal.len() as u32) as usize]).unwrap();
        }
        format!("{}:{readings} | {}\n", file.id(), state.position())
    };
    insta::assert_snapshot!(built_in().map(line).collect::<String>());
}

/// Each sentence once, from games that have every mechanism between them.
#[test]
fn the_sentences_of_the_rules() {
    let rules = |id| RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap().statements();
    let sentences: BTreeSet<String> = sample::covering_games()
        .into_iter()
        .flat_map(rules)
        .map(|rule| format!("{}: {}\n", rule.id, rule.text))
        .collect();
    insta::assert_snapshot!(sentences.into_iter().collect::<String>());
}

#[test]
fn every_record_that_a_game_cites_is_built_in_and_only_the_founding_games_have_words() {
    let records: Vec<Value> = serde_json::from_str(&typed("evidence search --format json")).unwrap();
    let ids: BTreeSet<String> =
        records.iter().map(|record| record["id"].as_str().unwrap().to_owned()).collect();
    let cited = |file: RuleFile| {
        file.sources().iter().flat_map(|(_, source)| source.evidence.clone()).collect::<Vec<_>>()
    };
    assert_eq!(built_in().flat_map(cited).collect::<BTreeSet<_>>(), ids, "run scripts/cited_evidence.py");
    let with_words =
        records.iter().filter(|record| !record["rules"].is_null() || !record["content"].is_null());
    assert!(with_words.clone().all(|record| record["own_words"] == json!(["rules", "content"])));
    assert_eq!(with_words.count(), sample::FOUNDING.len());
    assert!(records.iter().all(|record| record["location_text"].is_string() && record["source"].is_string()));
}

#[test]
fn the_first_list_is_short_and_the_whole_list_has_every_game_once() {
    insta::assert_snapshot!(typed("list"));
    let mut ids: Vec<&str> = RuleFile::built_in_ids().collect();
    ids.sort_unstable();
    for arguments in ["list --all", "list --by family", "list --by board"] {
        let text = typed(arguments);
        let rows = text.lines().filter(|line| line.starts_with("  "));
        let mut listed: Vec<&str> = match arguments {
            "list --all" => rows
                .filter(|row| !row.ends_with(" variants"))
                .flat_map(|row| row.split_whitespace().next())
                .collect(),
            _ => rows.flat_map(str::split_whitespace).map(|id| id.trim_end_matches(',')).collect(),
        };
        listed.sort_unstable();
        assert_eq!(listed, ids, "{arguments}");
    }
    assert_has(&typed("list gamacha"), "Gamacha: 2 variants gamacha Gamacha East Africa gamacha-nobility");
}

#[test]
fn games_are_found_by_words() {
    let sowing: Vec<String> =
        built_in().filter(|file| file.family() == "sowing").map(|file| file.id().to_owned()).collect();
    assert_eq!(found("Mancala"), sowing);
    for words in ["tagéga", "TAGEGA", "tage\u{301}g", "konso ethiopia tapata", "ta_pata"] {
        assert!(found(words).contains(&json!("tapata")) && found(words).len() < 6, "{words}");
    }
    assert_eq!(found("india hunt orissa"), ["orissa-four-tigers", "orissa-one-tiger"]);
    assert_has(&typed("list kanjiguti"), "Sowing games kanji-guti Kanji Guti South Asia Play one");
    assert_has(&typed("list thiopia"), "No game matches `thiopia`.");
}

#[test]
fn games_are_found_by_family_country_board_and_mechanism() {
    let fits = |file: &RuleFile| {
        file.about().countries.iter().any(|country| country == "Sri Lanka")
            && file.resolve(None, &[]).unwrap().mechanisms().contains(&"placing")
    };
    let expected: Vec<String> = built_in().filter(fits).map(|file| file.id().to_owned()).collect();
    assert!(expected.len() > 1);
    assert_eq!(found("--family hunts --country sri-lanka --mechanism Placing"), expected);
    assert_eq!(found("orissa --board grid"), ["orissa-four-tigers"]);
    assert_has(&typed("list --family hunt --board four_rows"), "No game matches `hunt four rows`.");
    let run = guti_in(TempDir::new().unwrap().path(), "list --country Etiopia", "");
    assert_eq!(run.status, 2);
    assert_has(&run.err, "no game has the country `Etiopia`. Did you mean `Ethiopia`");
}

#[test]
fn a_file_of_the_users_keeps_its_id_when_a_release_builds_in_that_game() {
    let folder = TempDir::new().unwrap();
    let run = |arguments| guti_in(folder.path(), arguments, "");
    assert_eq!(run("play mweso --as none --move-limit 2 --save built-in.guti").status, 0);
    assert_eq!(run("new --from kalah mweso").status, 0);
    assert_has(&run("rules mweso").out, "store");
    let list = run("list mweso");
    assert_eq!((list.out.matches(" mweso ").count(), &*list.err), (1, ""));
    assert_has(&list.out, "mweso Mweso North America It takes the place of a built-in game.");
    assert_has(&run("rules built-in.guti").out, "Uganda");
}
