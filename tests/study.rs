//! `guti study` and `guti check`.

mod common;

use common::{assert_has, guti_in};
use serde_json::{Value, json};

#[test]
fn a_study_opens_with_findings_and_its_report_repeats_it() {
    let folder = tempfile::tempdir().unwrap();
    let guti = |arguments: &str| guti_in(folder.path(), arguments, "");
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let run =
        guti("study kanji-guti --reading evidence --reading ludii --games 300 --html a.html --csv a.csv");
    assert_eq!((run.status, &*run.err), (0, ""));
    assert_has(&run.out, "Kanji Guti - Under reading evidence with random play,");
    assert_has(&run.out, "Nobody then wins.");

    let html = read("a.html");
    let command = html.split_once("<code>guti ").unwrap().1.split_once("</code>").unwrap().0;
    assert_eq!(guti(&format!("{command} --threads 3 --csv")).out, read("a.csv"));
    let json: Value = serde_json::from_str(&guti(&format!("{command} --json")).out).unwrap();
    let ludii = &json["runs"][1];
    assert_eq!(
        json!([ludii["games"], ludii["wins"], ludii["answers"]["leftovers"]]),
        json!([300, { "1": 0, "2": 0 }, "draw"])
    );
    assert!(html.contains(ludii["fingerprint"].as_str().unwrap()));
}

#[test]
fn a_study_of_every_question_fits_in_100_columns() {
    let run = guti_in(tempfile::tempdir().unwrap().path(), "study kanji-guti --vary all --games 50", "");
    assert_has(&run.out, "Random play, run by run first-run centre capture");
    assert_eq!(run.out.lines().find(|line| line.chars().count() > 100), None);
}

#[test]
fn what_would_waste_or_destroy_work_is_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.toml"), "mine").unwrap();
    for (arguments, status, words) in [
        ("study tapata --games 9000000000 --vary all", 2, "Add --yes"),
        ("study tapata --games 9000000000 --yes --html no/such.html", 1, "cannot save to no/such.html"),
        ("study tapata --html mine.toml", 1, "must not replace"),
        ("study tapata --html a --csv a", 2, "the same file"),
        ("study tapata --json --csv", 2, "cannot both be printed"),
        ("study tapata --agent perfect", 2, "`guti solve`"),
        ("study tapata --vary capture", 2, "has no question `capture`"),
    ] {
        let run = guti_in(folder.path(), arguments, "");
        assert_eq!((run.status, &*run.out), (status, ""), "{arguments}");
        assert_has(&run.err, words);
    }
}

#[test]
fn check_prints_its_findings_and_fails_only_if_strict() {
    let folder = tempfile::tempdir().unwrap();
    let run = guti_in(folder.path(), "check kanji-guti --reading ludii --json", "");
    let first = &serde_json::from_str::<Value>(&run.out).unwrap()["findings"][0];
    assert_eq!((run.status, &first["level"], &first["code"]), (0, &json!("error"), &json!("never-decisive")));
    assert_eq!(guti_in(folder.path(), "check kanji-guti --reading ludii --strict", "").status, 1);
    assert_eq!(guti_in(folder.path(), "check oware --strict", "").status, 0);
}
