//! Every format, however it was saved.

mod common;

use std::io::{Cursor, Write};

use common::{DUMP, batch, doubts, pages, records, refusal, written};
use guti_evidence::{Batch, Record, write_csv, write_json};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

const LABELS: [&str; 14] = [
    "Id",
    "Type",
    "Game",
    "Location",
    "Ruleset",
    "Date",
    "Rules",
    "Content",
    "Confidence",
    "Ages",
    "Social status",
    "Spaces",
    "Genders",
    "Source",
];

#[track_caller]
fn assert_gives(bytes: impl AsRef<[u8]>, expected: &[Value]) {
    let found: Vec<Value> = serde_json::from_str(&written(write_json, &records(bytes))).unwrap();
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(&found[key], value, "{key} of {}", expected["id"]));
    }
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let mut all = vec![text.into(), marked.clone().into_bytes()];
    for text in [&windows, &marked] {
        all.extend(
            [u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect()),
        );
    }
    let (narrow, _, lossy) = encoding_rs::WINDOWS_1252.encode(&windows);
    all.extend((!lossy).then(|| narrow.into_owned()));
    all
}

fn labelled(line: &str) -> Option<(&str, &str)> {
    LABELS.iter().find_map(|label| Some((*label, line.strip_prefix(label)?.strip_prefix(' ')?)))
}

#[test]
fn every_sample_page_gives_its_records_in_every_encoding() {
    for (page, expected) in pages() {
        encodings(&page).iter().for_each(|bytes| assert_gives(bytes, &expected));
        assert_gives(serde_json::to_string_pretty(&expected).unwrap(), &expected);
    }
}

#[test]
fn pages_may_be_pasted_with_tabs_or_saved_as_html() {
    for (page, expected) in pages() {
        let tabbed: Vec<String> = page
            .lines()
            .map(|line| labelled(line).map_or(line.to_owned(), |(label, value)| format!("{label} \t{value}")))
            .collect();
        assert_gives(tabbed.join("\n"), &expected);
        let row = |line: &str| match labelled(
            &line.replace('&', "&amp;").replace('"', "&quot;").replace('°', "&deg;"),
        ) {
            Some((label, value)) => {
                format!("<table><tr>\n<td><b>{label}</b></td><TD>{value}</td></tr></table>")
            }
            None => format!("<div>{line}</div>"),
        };
        let body: String = page.lines().map(row).collect();
        assert_gives(
            format!("<!DOCTYPE html><title>Evidence for Nothing</title><script>'<td>Id 5'</script>{body}"),
            &expected,
        );
    }
    let html = "<html>\n<table>\n<tr><td>Id<td>7\n<tr><td>Date<td>soon\n<tr><td>Content<td>One.<br>Source two.</table>";
    assert_eq!(records(html)[0].content.as_deref(), Some("One. Source two."));
    assert!(doubts(html)[0].starts_with("4: `soon`"), "{:?}", doubts(html));
}

#[test]
fn label_words_in_prose_stay_prose() {
    let prose = "Source of it, Ages of Man and Confidence in Spaces between Genders";
    for gap in [" ", "\n"] {
        let page = [
            "Id DLP.Evidence.9",
            "Type Rules text",
            "Game Game of Kings",
            "Rules Game on.",
            "Content Start.",
            prose,
            "Confidence 80",
            "Social status NonElite",
            "Source A Source Book.",
        ];
        let record = &records(page.join(gap))[0];
        assert_eq!(
            [&record.kind, &record.game, &record.rules].map(|text| text.as_deref().unwrap()),
            ["Rules text", "Game of Kings", "Game on."]
        );
        assert_eq!((record.content.clone(), record.confidence), (Some(format!("Start. {prose}")), Some(80)));
        assert_eq!([&record.social_status[0], &record.sources[0]], ["Non-Elite", "A Source Book."]);
    }
}

#[test]
fn pages_saved_one_after_another_keep_their_own_headings() {
    let (texts, expected): (Vec<String>, Vec<Vec<Value>>) =
        pages().into_iter().filter(|(page, _)| page.contains("evidence found")).unzip();
    assert_gives(texts.join("\n"), &expected.concat());
}

#[test]
fn a_dump_is_joined_by_column_names_and_never_executed() {
    let found = records(DUMP);
    assert_eq!(found.len(), 6);
    let expected = serde_json::json!([{
        "id": "DLP.Evidence.11", "type": "Artifact", "game": "Senet", "ruleset": "Marked", "confidence": 75,
        "points": [{ "latitude": 29.84982, "longitude": 31.21668 }, { "latitude": -1.0, "longitude": -2.0 }],
        "date_from": "2592-01-01 BCE", "date_text": "2592-01-01BCE - 2566-01-01BCE", "ages": ["Child", "Adult"],
        "rules": "Three rows; -- of ten.", "content": "It's \"painted\").\nDROP TABLE x; \\",
        "sources": ["Field notes, vol. 1; loose leaf.", "Site report 2."], "file": "file",
    },
    { "year_from": 1923, "year_to": 1923, "regions": ["South India", "Sri Lanka"], "latitude": null, "content": "Πόλις" },
    { "date_from": "2900-01 BCE", "date_to": "0202 BCE" },
    { "year_from": -1220, "year_to": -122 },
    { "year_from": null, "game": null },
    { "year_from": -2321, "year_to": null }]);
    encodings(DUMP).iter().for_each(|bytes| assert_gives(bytes, expected.as_array().unwrap()));
    let starts = [
        "12: its BCE flag is `127`",
        "13: the date `2900-01-00`",
        "13: the date `0202-00-01`",
        "14: the date",
        "15: it points to row `9`",
        "15: 1 record has no date",
    ];
    assert!(
        doubts(DUMP).len() == 6
            && doubts(DUMP).iter().zip(starts).all(|(doubt, start)| doubt.starts_with(start)),
        "{:?}",
        doubts(DUMP)
    );
}

#[test]
fn a_zip_is_opened_and_only_its_evidence_is_read() {
    let zip =
        zipped(&[("README.txt", b"Read me"), ("logo.png", &[0; 999]), ("db/dump.sql", DUMP.as_bytes())]);
    let found = records(&zip);
    assert_eq!((found.len(), found[0].file.as_deref()), (6, Some("file/db/dump.sql")));
    assert!(refusal(&zip[..zip.len() - 30]).contains("zip that cannot be read"));
    assert!(refusal(zipped(&[("[Content_Types].xml", b"<a/>")])).contains("Save it as CSV"));

    // The size that the zip's directory declares for its first member.
    let with_size = |size: u32| {
        let mut zip = zipped(&[("dump.sql", DUMP.repeat(9).as_bytes())]);
        let at = zip.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + 24;
        zip[at..at + 4].copy_from_slice(&size.to_le_bytes());
        refusal(zip)
    };
    assert!(with_size(1_000_000_001).contains("limit of 1 GB"));
    assert!(with_size(5000).contains("zip that cannot be read"));
}

#[test]
fn spreadsheets_may_have_titles_semicolons_and_decimal_commas() {
    let sheet = "sep=;\nMy finds, 1923;;;\n\n GAME ;Year;Lat (°);LONGITUDE;Social Status;Shelf;Confidence\n;;;;;;\n\
                 Kánji;1923-26;20,5;-84,25;non-elite, CLERGY;B2;80 %\nPolis;300 BC;\"37°30'0\"\"S\";23°15'E;;;n/a\nSenet;01/02/1923;;;;;\n\nTotal: 3\n";
    let expected = serde_json::json!([
        { "game": "Kánji", "year_from": 1923, "year_to": 1926, "latitude": 20.5, "longitude": -84.25, "social_status": ["Non-Elite", "Clergy"], "confidence": 80 },
        { "year_from": -300, "latitude": -37.5, "longitude": 23.25, "confidence": null, "date_text": "300 BC" },
        { "year_from": null, "date_text": "01/02/1923" },
    ]);
    for text in [sheet.to_owned(), sheet.replace(';', "\t")] {
        encodings(&text).iter().for_each(|bytes| assert_gives(bytes, expected.as_array().unwrap()));
    }
    let starts = [
        "4: the column `Shelf`",
        "8: the date `01/02/1923` is ambiguous",
        "10: `Total: 3` looks like a note",
    ];
    assert!(
        doubts(sheet).len() == 3
            && doubts(sheet).iter().zip(starts).all(|(doubt, start)| doubt.starts_with(start)),
        "{:?}",
        doubts(sheet)
    );
}

#[test]
fn files_without_evidence_and_corrupt_files_are_refused_with_the_cause() {
    for (bytes, words) in [
        (&b""[..], "holds no evidence"),
        (b"Dear diary,\nnothing today.", "holds no evidence"),
        (b"name,price\nbread,2\n", "holds no evidence"),
        (b"[]", "holds no evidence"),
        (b"{\"name\": \"guti\", \"id\": 3}", "holds no evidence"),
        (b"CREATE TABLE t (a int); INSERT INTO t VALUES (1);", "holds no evidence"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\x01\0\0", "not text"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"game,date\nSenet,1923\n\"Polis,1924\nGo,1925\n", "file:3: a quotation mark"),
        (b"game,lat\nSenet,20,5\n", "file:2: this row has more cells"),
        (b"[{\"game\": \"Senet\", \"id\": 1},\n{\"game\"", "file:2: this JSON cannot be read"),
        (b"[{\"game\": \"Senet\", \"guti_format\": 2}]", "newer version"),
        (&DUMP.as_bytes()[..DUMP.find("(14,").unwrap() + 9], "file:14: the dump stops"),
        (DUMP.replace("(13,0,", "(13,").as_bytes(), "file:13: this row does not have one value"),
        (format!("[{{\"game\": {}", "[".repeat(100_000)).as_bytes(), "JSON cannot be read"),
    ] {
        assert!(refusal(bytes).contains(words), "{words:?} is not in {:?}", refusal(bytes));
    }
}

fn samples() -> Vec<Vec<u8>> {
    let known: Vec<Record> = batch(DUMP).records().cloned().collect();
    let html = "<html><pre>Id 3\nRules A</pre><table><tr><td>Id<td>7<tr><td>Location<td>5&deg;N, 3&deg;E</table><!-- x -->";
    let sheet =
        "Game;Date;Place\nA;3rd century BC;1°2'N 3°E\nB;17 May 1923 - 1930;Sri Lanka\nC;1923–26;-1,5 2,5\n";
    let texts = [
        DUMP.to_owned(),
        html.to_owned(),
        sheet.to_owned(),
        written(write_json, &known),
        written(write_csv, &known),
    ];
    let others: Vec<Vec<u8>> = texts
        .into_iter()
        .map(String::into_bytes)
        .chain([zipped(&[("a", DUMP.as_bytes())]), encodings(sheet).swap_remove(4)])
        .collect();
    // The pages are many, so each of the others comes twice.
    pages().into_iter().map(|(page, _)| page.into_bytes()).chain(others.clone()).chain(others).collect()
}

#[test]
fn damaged_input_never_panics() {
    let config =
        Config { cases: 10_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let scraps = [
        "",
        "'",
        "\"",
        "\\",
        "(",
        ")",
        ",",
        ";",
        "\n",
        " ",
        "-",
        ":",
        "é",
        "°",
        "N",
        "<",
        "[",
        "0",
        "99999999999",
        "Id ",
        " Source ",
        "\u{a0}",
    ];
    let edit = (any::<prop::sample::Index>(), 0..12usize, prop::sample::select(scraps.to_vec()));
    let damage = (
        prop::sample::select(samples()),
        prop::collection::vec(edit, 1..5),
        any::<prop::sample::Index>(),
        any::<bool>(),
    );
    let outcome =
        proptest::test_runner::TestRunner::new(config).run(&damage, |(mut bytes, edits, end, cut)| {
            for (at, length, scrap) in edits {
                let at = at.index(bytes.len());
                bytes.splice(at..bytes.len().min(at + length), scrap.bytes());
            }
            bytes.truncate(if cut { end.index(bytes.len()) } else { bytes.len() });
            match Batch::read("file", &bytes) {
                Ok(batch) => prop_assert!(batch.records().all(|record| !record.id.is_empty()
                    && record.points.iter().all(|point| point.latitude.abs() <= 90.0))),
                Err(error) => prop_assert!(error.to_string().starts_with("file")),
            }
            Ok(())
        });
    outcome.unwrap();
}

#[test]
fn what_spreadsheets_do_to_numbers_is_read_or_doubted() {
    let sheet = "id,game,type,date,lat,lon\na,Go,artifact.,8538,2.985E+01,３１.２\nTotal,,,,29.85,31.2\n";
    assert_gives(
        sheet,
        &[serde_json::json!({ "type": "Artifact", "year_from": null, "latitude": 29.85, "longitude": 31.2 })],
    );
    assert!(doubts(sheet)[0].contains("count of days") && doubts(sheet)[1].starts_with("3: `Total`"));
}

#[test]
fn sheets_are_not_taken_for_dumps_and_headings_keep_their_units() {
    for sheet in [
        ";;\nMy finds;;\ngame;date;place\nG;1923;Orissa\n",
        ";Game;Date\n;G;1923\n",
        "Set of finds\ngame,year,notes\nG,1923,an insert here\n",
        "game,from,to,date\nG,Cairo,Oslo,1923\n",
    ] {
        assert_gives(sheet, &[serde_json::json!({ "game": "G", "year_from": 1923 })]);
    }
    let units = "Game,Date (BC),Longitude (W),Latitude (S)\nSenet,1500,70.5,12.5\n";
    assert_gives(units, &[serde_json::json!({ "year_from": -1500, "latitude": -12.5, "longitude": -70.5 })]);
    assert!(doubts("Game,Id,Date (BP)\nSenet,a,1500\n")[0].contains("`Date (BP)` is not one"));
    for place in ["20.5, 85.8 Cuttack", "Cuttack (20.5, 85.8)"] {
        assert_gives(
            format!("game;place\nG;{place}\n"),
            &[serde_json::json!({ "latitude": 20.5, "regions": ["Cuttack"] })],
        );
    }
}

#[test]
fn odd_dates_are_read_rightly_or_not_at_all() {
    let years = |cells: &str| {
        let sheet = format!("game;date;from;to\nG;{cells}\n");
        let record = records(&sheet).swap_remove(0);
        ([record.date_from, record.date_to].map(|date| date.map(|date| date.year)), doubts(&sheet).len())
    };
    assert_eq!(years("1-200 AD;;"), ([Some(1), Some(200)], 0));
    assert_eq!(years("- 0908-12-31;;"), ([None, Some(908)], 0));
    assert_eq!(years("2900-01-00BCE - 2600-12-31BCE;;"), ([Some(-2900), Some(-2600)], 1));
    for cells in ["1.500 BC;;", "5/23;;", "10-1923;;", "300-200;;", ";300;200 BC", ";1923;26"] {
        assert_eq!(years(cells), ([None, None], 1), "{cells}");
    }
}

#[test]
fn rows_without_ids_that_differ_stay_apart() {
    let found =
        records("game,lat,lon,year\nG,10.5,20.5,300\nG,-10.5,20.5,300\nG,20.5,10.5,300\nG,10.5,20.5,-300\n");
    assert_eq!(found.iter().map(|record| &record.id).collect::<std::collections::HashSet<_>>().len(), 4);
    // The id must stay the same in every release, or importing the row again would double it.
    assert_eq!(records("YEAR;lat;lon;game\n300;10,5;20,5;g\n")[0].id, "local.3caf90b2c62e");
    assert_eq!(found[0].id, "local.3caf90b2c62e");
}
