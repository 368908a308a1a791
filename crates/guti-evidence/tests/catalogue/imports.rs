//! What each import said is kept: clashes, edited sheets, exports, undoing and migration.

use guti_evidence::overview::Selection;
use guti_evidence::{Batch, Catalogue, Change, Record, Report, write_csv, write_json};
use serde_json::json;

use crate::common::{DUMP, Shelf, pages, records, written};
use crate::ids;

const SEASON_1: &str = include_str!("../sheets/season-1.csv");
const SEASON_2: &str = include_str!("../sheets/season-2.csv");

/// Saves the file in the shelf's folder, and imports it from there.
pub fn import(shelf: &mut Shelf, name: &str, text: &str) -> Report {
    let path = shelf.folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, text).unwrap();
    shelf.catalogue.import(&[Batch::read_file(&path).unwrap()]).unwrap()
}

pub fn own(shelf: &Shelf) -> Vec<Record> {
    shelf.all().into_iter().filter(|record| record.file.is_some()).collect()
}

/// A sheet's rows as records with these ids, from a file of this name.
fn rows(text: &str, file: &str, ids: &[&str]) -> Vec<Record> {
    let mut rows = records(text);
    rows.iter_mut().zip(ids).for_each(|(row, id)| row.id = id.to_string());
    rows.iter_mut().for_each(|row| row.file = Some(file.to_owned()));
    rows
}

pub fn told(changes: &[Change]) -> Vec<String> {
    let lines = changes.iter().flat_map(|change| {
        change.differences.iter().map(|each| {
            let [before, after] = [&each.before, &each.after].map(|value| value.as_deref().unwrap_or("-"));
            format!("{} {}: {before} > {after}", change.id, each.field)
        })
    });
    lines.collect()
}

#[test]
fn a_clash_of_ids_makes_two_records_and_a_doubt() {
    let mut shelf = Shelf::new();
    import(&mut shelf, "season-1.csv", SEASON_1);
    let report = import(&mut shelf, "season-2.csv", SEASON_2);
    let both =
        [rows(SEASON_1, "season-1.csv", &[]), rows(SEASON_2, "season-2.csv", &["1~season-2"])].concat();
    assert_eq!(own(&shelf), both);
    assert!(
        report.doubts.last().unwrap().message.contains("`1` was a record of `Tapata` from `season-1.csv`")
    );

    // An edit of either leaves each its id, and a copy of either adds nothing.
    assert_eq!(
        told(&import(&mut shelf, "season-1.csv", &SEASON_1.replace("1971", "1972")).changed),
        ["1 date: 1971 > 1972"]
    );
    assert_eq!(
        told(&import(&mut shelf, "season-2.csv", &SEASON_2.replace("k 9", "k 8")).changed),
        ["1~season-2 source: Notebook 9 > Notebook 8"]
    );
    assert_eq!(
        (import(&mut shelf, "copy.csv", &SEASON_2.replace("k 9", "k 8")).unchanged, own(&shelf).len()),
        (1, 2)
    );
    shelf.catalogue.remove(&["1~season-2".to_owned()]).unwrap();
    assert_eq!(own(&shelf).len(), 1);

    let twice = "id,game,date,notes\nx,Go,1971,\nX,Go,,Seen\nx,Go,1971,\n";
    let report = import(&mut shelf, "twice.csv", twice);
    assert_eq!(own(&shelf)[1..], rows(twice, "twice.csv", &["x", "X~twice.2"])[..2]);
    assert_eq!((report.unchanged, report.doubts.len(), report.doubts[0].line), (1, 1, 3));
}

#[test]
fn an_edited_sheet_replaces_its_earlier_self_until_that_is_undone() {
    let first = "game,date,place,notes,id\nGo,1920-1929,\"20.51234, 85.81234\",Seen at market,1\nUr,,,Gone,2\nOware,,,Same,3\n";
    let second = "game,date,place,notes,id\nGo,1923,\"20.5, 85.8\",Seen,1\nOware,,,Same,3\n";
    let without_ids =
        |text: &str| text.lines().map(|line| line.rsplit_once(',').unwrap().0.to_owned() + "\n").collect();
    for [first, second] in [[first, second].map(str::to_owned), [first, second].map(without_ids)] {
        let mut shelf = Shelf::new();
        import(&mut shelf, "finds.csv", &first);
        let before = shelf.all();
        let report = import(&mut shelf, "finds.csv", &second);
        let (found, wanted) = (own(&shelf), rows(&second, "finds.csv", &[]));
        assert!(found.len() == 2 && wanted.iter().all(|row| found.contains(row)), "{found:?}");
        assert_eq!((report.unchanged, report.imports[0].replaces), (1, Some(1)));
        assert!(report.removed.iter().any(|change| change.game.as_deref() == Some("Ur")));
        assert!(shelf.catalogue.undo(&[1]).unwrap_err().to_string().contains("as import 2"));
        shelf.catalogue.undo(&[2]).unwrap();
        assert_eq!(shelf.all(), before);
    }

    let mut shelf = Shelf::new();
    import(&mut shelf, "season-1.csv", SEASON_1);
    assert_eq!(
        told(&import(&mut shelf, "season-1.csv", include_str!("../sheets/no-final-newline.csv")).changed),
        ["1 location: Ghana > Sudan", "1 date: 1971 > -", "1 content: Seen at market > -"]
    );
}

#[test]
fn a_file_is_known_by_its_path_or_else_by_its_name_and_a_record() {
    let mut shelf = Shelf::new();
    import(&mut shelf, "a/finds.csv", SEASON_1);
    let other = import(&mut shelf, "b/finds.csv", SEASON_2).imports.remove(0);
    assert_eq!((other.replaces, other.namesake, own(&shelf).len()), (None, Some(1), 2));
    let upload = |text: &str| [Batch::read("finds.csv", text.as_bytes()).unwrap()];
    let mut replaced = |text: &str| shelf.catalogue.import(&upload(text)).unwrap().imports[0].replaces;
    assert_eq!([replaced("id,game\n7,Go\n"), replaced(&format!("{SEASON_1}2,Go,,,\n"))], [None, Some(1)]);
    assert_eq!(import(&mut shelf, "a/../a/finds.csv", SEASON_1).removed[0].id, "2");
}

#[test]
fn unknown_columns_are_kept_searched_and_compared() {
    let mut shelf = Shelf::new();
    assert_eq!(import(&mut shelf, "boards.csv", include_str!("../sheets/three-boards.csv")).added.len(), 3);
    let numbers: Vec<String> =
        own(&shelf).iter().map(|record| record.other_columns["Museum no."].clone()).collect();
    assert_eq!(numbers, ["EA 1", "EA 2", "EA 3"]);
    assert_eq!(ids(&shelf, |query| query.words = "ea 2".to_owned()), own(&shelf)[1].id);
    import(&mut shelf, "notes.csv", "id,game,Shelf\nDLP.Evidence.742,Kanji Guti,4\n");
    let report = import(&mut shelf, "notes.csv", "id,game,Shelf\nDLP.Evidence.742,Kanji Guti,5\n");
    assert_eq!(told(&report.changed), ["DLP.Evidence.742 Shelf: 4 > 5"]);
}

#[test]
fn an_export_speaks_of_the_records_that_it_was_made_from() {
    for write in [write_json, write_csv] {
        let mut shelf = Shelf::new();
        import(&mut shelf, "season-1.csv", SEASON_1);
        import(&mut shelf, "season-2.csv", SEASON_2);
        let (before, export) = (shelf.all(), written(write, &shelf.all()));
        assert_eq!(
            (import(&mut shelf, "export", &export).unchanged, shelf.all()),
            (before.len(), before.clone())
        );
        let edited = export.replace("Seen at market", "Seen").replace("Notebook 9", "Notebook");
        let report = import(&mut shelf, "edited", &edited);
        assert_eq!(
            told(&report.changed),
            ["1 content: Seen at market > Seen", "1~season-2 source: Notebook 9 > Notebook"]
        );
        shelf.catalogue.undo(&[4]).unwrap();
        assert_eq!(shelf.all(), before);

        // Restored from the export alone, it still takes the sheets as its own. Another's record 1 is not ours.
        let mut restored = Shelf::new();
        import(&mut restored, "export", &export);
        import(&mut restored, "season-2.csv", SEASON_2);
        assert_eq!(restored.all(), before);
        assert_eq!(
            import(&mut restored, "season-1.csv", &SEASON_1.replace("1971", "1972")).changed[0].id,
            "1"
        );
        let theirs = written(write, &rows("id,game\n1,Go\n", "theirs.csv", &[]));
        assert_eq!(import(&mut restored, "gift", &theirs).added[0].id, "1~gift");
    }
}

#[test]
fn a_sheet_adds_to_a_dlp_record_of_the_same_game_only() {
    let sheet =
        "id,game,confidence\nDLP.Evidence.11,Senet,50\nDLP.Evidence.12,Chess,50\nDLP.Evidence.11,Senet,40\n";
    for order in [[("dump", DUMP), ("notes.csv", sheet)], [("notes.csv", sheet), ("dump", DUMP)]] {
        let mut shelf = Shelf::new();
        order.iter().for_each(|(name, text)| drop(import(&mut shelf, name, text)));
        assert_eq!(shelf.get("12"), rows(DUMP, "dump", &[])[1]);
        let apart = rows(sheet, "notes.csv", &["", "DLP.Evidence.12~notes", "DLP.Evidence.11~notes.3"]);
        assert_eq!(own(&shelf)[6..], apart[1..]);
        assert_eq!(shelf.get("11").confidence, Some(if order[0].0 == "dump" { 50 } else { 75 }));
        import(&mut shelf, "notes.csv", "id,game\nother,Go\n");
        assert_eq!(own(&shelf)[..6], rows(DUMP, "dump", &[]));
    }
    let report = import(&mut Shelf::new(), "notes.csv", "id,game,date\nDLP.Evidence.742,Kanji Guti,1920s\n");
    assert!(report.doubts[0].message.ends_with("fuller value for: date"));
}

#[test]
fn a_page_saved_again_cut_short_erases_nothing() {
    let (mut shelf, page) = (Shelf::new(), &pages()[9].0);
    import(&mut shelf, "page.txt", page);
    let before = shelf.all();
    import(&mut shelf, "page.txt", &page[..page.find("Content").unwrap() + 20]);
    assert_eq!(shelf.all(), before);
}

#[test]
fn an_open_range_reaches_every_year_on_its_open_side() {
    let mut shelf = Shelf::new();
    import(&mut shelf, "open-range.csv", include_str!("../sheets/open-range.csv"));
    import(&mut shelf, "by.csv", "id,game,date_to\nb,Oware,1960\nc,Oware,\n");
    let within = |from, to| {
        ids(&shelf, |query| (query.words, query.from_year, query.to_year) = ("oware".to_owned(), from, to))
    };
    assert_eq!(
        [within(Some(1950), None), within(Some(1961), None), within(None, Some(1899))],
        ["a b", "a", "b"]
    );
    let stats = shelf.catalogue.stats().unwrap();
    let fresh = Shelf::new().catalogue.stats().unwrap();
    assert_eq!((stats.undated, stats.years), (fresh.undated + 1, fresh.years));
    let filter = serde_json::from_value(json!({ "words": "oware" })).unwrap();
    let timeline = json!(Selection::of(&shelf.catalogue, &filter).unwrap())["timeline"].take();
    let counts: Vec<u64> =
        timeline.as_array().unwrap().iter().map(|period| period["records"].as_u64().unwrap()).collect();
    // The two open ranges are in every period, and the built-in records only in their own.
    assert_eq!((counts.iter().min(), counts.len() > 3), (Some(&2), true), "{counts:?}");
}

/// The first release wrote this catalogue from `dump.sql`, the Orissa page, `season-1.csv`, `three-boards.csv` and
/// `open-range.csv`, and then the export from it.
#[test]
fn a_catalogue_of_format_1_migrates_whole_and_its_files_are_known_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("catalogue");
    std::fs::write(&path, include_bytes!("../released/format-1-sheets.sqlite")).unwrap();
    let mut shelf = Shelf { catalogue: Catalogue::open(&path).unwrap(), folder };
    let before = shelf.all();
    assert_eq!(
        before.iter().filter(|record| !super::is_bare(record)).cloned().collect::<Vec<_>>(),
        records(include_str!("../released/format-1-sheets.json"))
    );
    assert_eq!(ids(&shelf, |query| query.from_year = Some(1980)), "16 a");
    let names: Vec<String> =
        shelf.catalogue.imports().unwrap().into_iter().map(|import| import.name).collect();
    assert_eq!(
        names,
        ["dump.sql", "in_pipe_lines_orissa.txt", "season-1.csv", "three-boards.csv", "open-range.csv"]
    );

    assert_eq!(import(&mut shelf, "dump.sql", DUMP).unchanged, 6);
    assert_eq!(
        told(&import(&mut shelf, "season-1.csv", &SEASON_1.replace(" at market", "")).changed),
        ["1 content: Seen at market > Seen"]
    );
    let report = import(&mut shelf, "three-boards.csv", include_str!("../sheets/three-boards.csv"));
    assert_eq!((report.added.len(), report.removed.len()), (3, 1));
    assert_eq!(import(&mut shelf, "other/open-range.csv", "id,game\nz,Go\n").removed, []);
    shelf.catalogue.undo(&[6, 7, 8, 9]).unwrap();
    assert_eq!(shelf.all(), before);
    shelf.catalogue.undo(&[1, 2, 3, 4, 5]).unwrap();
    assert_eq!(shelf.all(), Shelf::new().all());
}
