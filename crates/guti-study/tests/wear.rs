//! Ranking a study's rule sets against the wear on a found board.

use std::sync::LazyLock;

use guti_core::{Random, RuleFile};
use guti_study::{Design, Options, Study, Wear, WearRanking};
use serde_json::Value;

fn study(game: &str, seed: u64, games: u64, vary: &[&str]) -> Value {
    let mut design = Design::default();
    (design.seed, design.games) = (seed, Some(games));
    design.vary = vary.iter().map(|&text| text.to_owned()).collect();
    Study::new(&RuleFile::built_in(game).unwrap(), design, None)
        .unwrap()
        .run(&Options::default(), &())
        .unwrap()
        .json()
}

const VARIED: [&str; 4] = ["tigers-win=1,2,4,8", "hopping", "first", "apex"];
static STUDY: LazyLock<Value> = LazyLock::new(|| study("orissa-one-tiger", 1, 5000, &VARIED));

/// Each segment's use in a run, with up to a tenth added or taken away.
fn worn(run: &Value, random: &mut Random) -> Vec<(String, f64)> {
    let segments = run["measures"]
        .as_object()
        .unwrap()
        .iter()
        .filter_map(|(id, figure)| Some((id.strip_prefix("segment.")?, figure["value"].as_f64()?)));
    segments
        .map(|(name, used)| (name.to_owned(), used * (0.9 + f64::from(random.below(201)) / 1000.0)))
        .collect()
}

fn sheet(wear: &[(String, f64)]) -> String {
    wear.iter().fold("segment,wear\n".to_owned(), |sheet, (name, wear)| format!("{sheet}{name},{wear:.5}\n"))
}

fn rank(sheet: &str) -> Result<WearRanking, String> {
    Wear::read("wear.csv", sheet.as_bytes())
        .and_then(|wear| wear.rank(&STUDY))
        .map_err(|error| error.to_string())
}

fn fits(sheet: &str) -> Vec<(usize, f64)> {
    rank(sheet).unwrap().ranking.iter().map(|each| (each.run, each.fit)).collect()
}

#[test]
fn wear_from_other_games_of_one_rule_set_ranks_that_set_first() {
    let (others, mut random) = (study("orissa-one-tiger", 2, 5000, &VARIED), Random::new(1, 0));
    let runs = others["runs"].as_array().unwrap();
    let place =
        |(index, run)| fits(&sheet(&worn(run, &mut random))).iter().position(|fit| fit.0 == index).unwrap();
    let places: Vec<usize> = runs.iter().enumerate().map(place).collect();
    // Some of the sets use the board almost alike, and noise can swap those.
    let firsts = places.iter().filter(|&&place| place == 0).count();
    assert_eq!(
        (runs.len(), places[0], firsts, places.iter().max()),
        (32, 0, 17, Some(&3)),
        "docs/atlas.md gives these"
    );
}

#[test]
fn a_board_that_is_measured_in_a_mirror_fits_as_well() {
    let wear = worn(&STUDY["runs"][5], &mut Random::new(2, 0));
    let mirrored = |name: &String| {
        name.chars()
            .map(|letter| "abcde".find(letter).map_or(letter, |file| char::from(b'e' - file as u8)))
            .collect()
    };
    let in_a_mirror: Vec<_> = wear.iter().map(|(name, wear)| (mirrored(name), *wear)).collect();
    assert_eq!(fits(&sheet(&in_a_mirror)), fits(&sheet(&wear)));
}

#[test]
fn shuffled_wear_seldom_beats_chance_and_every_ranking_has_its_warning() {
    let mut random = Random::new(3, 0);
    let (names, mut amounts): (Vec<_>, Vec<_>) = worn(&STUDY["runs"][0], &mut random).into_iter().unzip();
    let mut beats_chance = |is_shuffled: bool| {
        if is_shuffled {
            random.shuffle(&mut amounts);
        }
        let ranked = rank(&sheet(&names.iter().cloned().zip(amounts.clone()).collect::<Vec<_>>())).unwrap();
        assert!(ranked.findings.last().unwrap().starts_with("A fit is not a proof."));
        ranked.ranking[0].fit > ranked.chance
    };
    assert!(beats_chance(false));
    assert!((0..40).filter(|_| beats_chance(true)).count() <= 6);
}

#[test]
fn a_sheet_as_people_save_it_gives_the_same_ranking() {
    let wear = worn(&STUDY["runs"][0], &mut Random::new(4, 0));
    let clean = sheet(&wear);
    let rows = |row: &dyn Fn(&str, &str, f64) -> String| -> String {
        wear.iter()
            .map(|(name, wear)| name.split_once('-').map(|(from, to)| row(from, to, *wear)).unwrap())
            .collect()
    };
    for sheet in [
        format!("\u{feff}Board 3, east porch\r\n\r\n{}", clean.replace('\n', "\r\n")),
        clean.replace(',', ";").replace('.', ","),
        "Note\tTo\tFrom\tWear (mm)\n".to_owned()
            + &rows(&|from, to, wear| format!("deep\t{from}\t{to}\t{wear:.5}\n")),
        "Segment,Depth\n".to_owned()
            + &rows(&|from, to, wear| format!(" {} – {to} , {wear:.5}\n,\n", from.to_uppercase())),
    ] {
        assert_eq!(fits(&sheet), fits(&clean), "{sheet}");
    }
}

#[test]
fn a_faulty_sheet_is_refused_with_its_line_and_the_fix() {
    for (text, words) in [
        ("", "has no headings"),
        ("segment,depth,width\n", "Head just one `wear`"),
        ("segment,wear\na1-e5,1\n", "line 2: `a1-e5` does not join two neighbouring points"),
        ("segment,wear\na1,1\n", "line 2: `a1` is not a segment"),
        ("segment,wear\na1-b1,1\nb1-a1,2\n", "line 3: b1-a1 is measured twice"),
        ("segment,wear\na1-b1,3 mm\n", "line 2: `3 mm` is not an amount of wear"),
        ("segment,wear\na1-b1,NaN\n", "not an amount of wear"),
        ("segment,wear\na1-b1,3,5\n", "more cells than the headings"),
        ("segment;wear\na1-b1;1,234\n", "could mark decimals or thousands"),
        ("segment,wear\na1-b1,1\n", "Measure at least 8"),
    ] {
        assert!(
            rank(text).err().is_some_and(|error| error.contains(words)),
            "{text:?}: {:?}",
            rank(text).err()
        );
    }
    let even: Vec<_> =
        worn(&STUDY["runs"][0], &mut Random::new(0, 0)).into_iter().map(|(name, _)| (name, 0.1)).collect();
    assert!(rank(&sheet(&even)).err().unwrap().contains("the same wear"));
    let of_sowing = Wear::read("wear.csv", sheet(&even).as_bytes()).unwrap().rank(&study("kalah", 0, 1, &[]));
    assert!(of_sowing.err().unwrap().to_string().contains("Only a hunt"));
}
