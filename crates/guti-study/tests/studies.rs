//! Studies from end to end: what they find, and that nothing but the design decides it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use guti_core::{Game, RuleFile};
use guti_solve::{Shelf, Watcher};
use guti_study::{Design, ErrorKind, Options, Report, Study};
use serde_json::{Value, json};

/// Kalah on a small board, where `bonus` is a planted effect and `twin` a reading that changes nothing.
const PLANTED: &str = r#"format = 1
name = "<script>=Planted & \"co\""
[sowing]
board.columns = 4
start.each = 3
direction.way = "anticlockwise"
stores.sown = true
stuck.then = "end"
scoring.winner = "most-captures"
leftovers.then = "to-owner"
[questions.bonus]
ask = "Does a lap that ends in the <b>store</b> earn a move?"
default = "no"
answers.no = {}
answers.yes.set = { after-lap = [{ name = "again", when.last.whose = "store", then = "move-again" }] }
[questions.idle]
ask = "Nothing?"
default = "-a"
answers.-a = {}
answers.b = {}
[readings.twin]
answers.idle = "b"
"#;

fn file(id: &str) -> RuleFile {
    RuleFile::built_in(id).unwrap_or_else(|_| RuleFile::parse("planted.toml", PLANTED.as_bytes()).unwrap())
}

/// From words as on the command line, such as `vary:hops games:10`.
fn design(words: &str) -> Design {
    let mut design = Design::default();
    for (key, value) in words.split_whitespace().map(|word| word.split_once(':').unwrap()) {
        match key {
            "reading" => design.readings.push(value.into()),
            "set" => design
                .answers
                .extend(value.split_once('=').map(|(question, answer)| (question.into(), answer.into()))),
            "vary" => design.vary.push(value.into()),
            "agent" => design.agents.push(value.into()),
            "games" => design.games = value.parse().ok(),
            "seed" => design.seed = value.parse().unwrap(),
            "limit" => design.move_limit = value.parse().unwrap(),
            "opening" => design.random_moves = value.parse().unwrap(),
            _ => design.position = Some(value.replace('_', " ")),
        }
    }
    design
}

fn on_threads(threads: usize) -> Options {
    let mut options = Options::default();
    options.threads = threads.try_into().ok();
    options
}

fn report(id: &str, words: &str) -> Report {
    Study::new(&file(id), design(words), None).unwrap().run(&on_threads(2), &()).unwrap()
}

fn clear_shifts(effect: &Value) -> Vec<&str> {
    effect["shifts"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(_, shift)| shift["clear"] == true)
        .map(|(id, _)| &**id)
        .collect()
}

#[track_caller]
fn assert_finds(report: &Report, words: &str) {
    assert!(report.findings().join(" ").contains(words), "{words:?} is not in {:#?}", report.findings());
}

#[test]
fn a_planted_effect_is_found_with_its_position_and_none_between_twins() {
    let report = report("planted", "reading:evidence,twin vary:bonus games:3000");
    let json = report.json();
    let [twin, bonus] = [&json["effects"][0], &json["effects"][1]];
    assert_eq!(
        (&twin["to"], &twin["differs"]["value"], &twin["example"]),
        (&json!("twin"), &json!(0.0), &Value::Null)
    );
    assert_eq!(clear_shifts(twin), [""; 0]);
    assert_finds(&report, "it changes none of the 2,000 games compared.");

    assert!(
        clear_shifts(bonus).contains(&"length") && bonus["differs"]["low"].as_f64().unwrap() > 0.8,
        "{bonus}"
    );
    // From b1, three counters end in the store.
    assert_eq!(bonus["example"]["position"], "3,3,3,3/3,3,3,3 1 0-0 0");
    assert!(
        bonus["example"]["to"]
            .as_str()
            .unwrap()
            .ends_with("moves again. That leaves 3,3,3,3/3,0,4,4 1 1-0 1.")
    );
}

#[test]
fn intervals_cover_the_long_run_and_chance_is_seldom_called_an_effect() {
    let truth = &report("planted", "games:300000 seed:999").json()["runs"][0]["measures"];
    let (mut covered, mut all) = (0, 0);
    for seed in 0..100 {
        let json = report("planted", &format!("games:300 seed:{seed}")).json();
        for id in
            ["wins.1", "draws", "length", "branching", "captures", "lead-changes", "use.a1", "rule.stores"]
        {
            let [low, high] =
                ["low", "high"].map(|end| json["runs"][0]["measures"][id][end].as_f64().unwrap());
            covered += u32::from((low..high).contains(&truth[id]["value"].as_f64().unwrap()));
            all += 1;
        }
    }
    assert!((93 * all..98 * all).contains(&(100 * covered)), "{covered} of {all}");

    // Mirror images play other games from the same seeds, but have the same true results.
    let mirrored = PLANTED.replace("answers.b = {}", r#"answers.b.set = { "direction.way" = "clockwise" }"#);
    let mirrored = RuleFile::parse("mirrored.toml", mirrored.as_bytes()).unwrap();
    let is_misled = |seed: &u32| {
        let study = Study::new(&mirrored, design(&format!("vary:idle games:200 seed:{seed}")), None).unwrap();
        let json = study.run(&on_threads(1), &()).unwrap().json();
        assert_eq!(json["effects"][0]["differs"]["value"], 1.0);
        clear_shifts(&json["effects"][0]).iter().any(|id| !id.starts_with("use."))
    };
    assert!((0..60).filter(is_misled).count() <= 3);
}

#[test]
fn threads_change_nothing_and_the_seed_does() {
    for (id, words) in [
        ("kanji-guti", "vary:capture vary:centre games:2500"),
        ("orissa-one-tiger", "vary:hops agent:1,mcts:300 games:20 limit:60"),
    ] {
        let study = Study::new(&file(id), design(words), None).unwrap();
        let [one, five] = [1, 5].map(|threads| study.run(&on_threads(threads), &()).unwrap());
        assert_eq!((one.json(), one.csv(), one.html()), (five.json(), five.csv(), five.html()));
        assert_ne!(one.json()["runs"], report(id, &format!("{words} seed:1")).json()["runs"]);
    }
}

/// Ludii 1.3.12's own random playouts: the mean length, and the share of games that one side wins.
#[test]
fn random_play_agrees_with_ludii() {
    // The figures are rounded and are samples too, hence the slack.
    for (id, length, side, share, slack) in [
        ("tapata", 64.0, "wins.1", 0.5, 0.015),
        ("orissa-one-tiger", 368.0, "wins.h", 0.998, 0.0005),
        ("orissa-four-tigers", 318.0, "wins.p", 0.019, 0.001),
    ] {
        let measures = &report(id, "reading:ludii games:10000").json()["runs"][0]["measures"];
        for (id, figure, slack) in [("length", length, 1.0), (side, share, slack)] {
            let [low, high] = ["low", "high"].map(|end| measures[id][end].as_f64().unwrap());
            assert!((low - slack..high + slack).contains(&figure), "{figure} is not near {}", measures[id]);
        }
    }
}

#[test]
fn games_that_nobody_wins_are_never_called_balanced() {
    let report = report("orissa-one-tiger", "limit:10 games:50");
    let run = &report.json()["runs"][0];
    assert_eq!(
        [&run["unfinished"], &run["draws"], &run["wins"]],
        [&json!(50), &json!(0), &json!({ "h": 0, "p": 0 })]
    );
    assert!(run["measures"]["balance"].is_null() && run["measures"]["length"].is_null());
    assert_finds(
        &report,
        "nobody won any of 50 games. After 10 moves, 100% were still going. Who is ahead depends on the move limit.",
    );
}

#[test]
fn repeated_games_widen_the_interval_and_random_moves_vary_them() {
    let run = |opening: u32| {
        report("kalah", &format!("set:seeds=1 agent:5:2000 games:60 opening:{opening}")).json()["runs"][0]
            .clone()
    };
    let [bare, varied] = [run(0), run(4)].map(|run| run["distinct"].as_u64().unwrap());
    assert!(bare < varied && varied > 40, "{bare} {varied}");

    let report = report("kalah", "games:500 position:0,0,0,0,0,1/0,0,0,0,0,1_1_23-23_9");
    let run = &report.json()["runs"][0];
    assert_eq!((&run["distinct"], &run["measures"]["length"]["high"]), (&json!(1), &Value::Null));
    assert!(run["measures"]["draws"]["low"].as_f64().unwrap() < 0.25);
    assert_finds(&report, "All of the games are the same");
}

#[test]
fn skill_is_rewarded_and_a_conclusion_says_what_it_depends_on() {
    let json = report("kalah", "agent:mcts:3000,random,1 games:40").json();
    let pairs: Vec<_> = json["runs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| json!([run["agent"], run["against"]["agent"]]))
        .collect();
    assert_eq!(json!(pairs), json!([["random", null], ["1", "random"], ["mcts:3000", "1"]]));
    assert!(
        json["runs"][2]["measures"]["skill"]["low"].as_f64().unwrap() > 0.7,
        "{}",
        json["runs"][2]["against"]
    );

    let depends_on = |id: &str, words: &str, measure: &str| {
        report(id, words).json()["effects"][0]["shifts"][measure]["depends_on"].clone()
    };
    assert_eq!(
        depends_on("orissa-one-tiger", "vary:tigers-win=all,11 limit:300 games:2000", "wins.h"),
        json!(["move-limit"])
    );
    assert_eq!(depends_on("orissa-one-tiger", "vary:tigers-win=all,11 games:2000", "length"), json!([]));
    assert_eq!(
        depends_on("kanji-guti", "vary:centre vary:leftovers games:4000", "wins.1"),
        json!(["other-answers"])
    );
    assert_eq!(
        depends_on("orissa-four-tigers", "set:tigers-win=1 vary:hopping agent:random,2 games:150", "length")
            [0],
        "agent"
    );
}

#[test]
fn the_perfect_agent_and_exact_values_come_from_tables() {
    let folder = tempfile::tempdir().unwrap();
    let (shelf, kalah) = (Shelf::new(folder.path().into()), file("kalah"));
    let study = || {
        Study::new(
            &kalah,
            design("set:empty-capture=yes vary:seeds=1,2 agent:random,perfect games:30"),
            Some(shelf.clone()),
        )
    };
    assert!(study().err().unwrap().to_string().contains("`guti solve`"));
    let game = Game::new(kalah.resolve(None, &[("seeds", "1"), ("empty-capture", "yes")]).unwrap());
    shelf.plan(&game, &Default::default()).unwrap().run(&()).unwrap();

    let report = study().unwrap().run(&on_threads(2), &()).unwrap();
    let runs = report.json()["runs"].clone();
    let told: Vec<_> =
        runs.as_array().unwrap().iter().map(|run| json!([run["agent"], run["exact"]])).collect();
    assert_eq!(json!(told), json!([["random", "1"], ["perfect", "1"], ["random", null]]));
    assert_eq!(runs[1]["wins"]["1"], 30);
    assert_finds(&report, "best play gives a win for player 1 by 2.");
    assert_finds(&report, "left out under 1 of");
    assert_eq!([&runs[0]["exact_margin"], &runs[2]["exact_margin"]], [&json!(2), &json!(null)]);
    let (_, table) = report.tables().into_iter().find(|table| table.0.contains("run by run")).unwrap();
    let best: Vec<&String> = table.iter().filter_map(|row| row.last()).collect();
    assert_eq!(best, ["Best play", "a win for player 1 by 2", "not solved"]);
    assert!(report.html().contains(">a win for player 1 by 2</td>") && report.unsolved_note().is_none());
}

/// Stops after so many questions, and keeps the warnings and the first report of progress.
#[derive(Default)]
struct Impatient(AtomicU32, Mutex<Vec<String>>);

impl Watcher for Impatient {
    fn must_stop(&self) -> bool {
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_err()
    }

    fn progress(&self, _: f64, step: &str) {
        self.warning(step);
    }

    fn warning(&self, text: &str) {
        self.1.lock().unwrap().push(text.to_owned());
    }
}

#[test]
fn a_stopped_study_resumes_and_a_damaged_checkpoint_is_not_believed() {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), on_threads(2));
    options.folder = Some(folder.path().into());
    let study = Study::new(&file("tapata"), design("games:20000"), None).unwrap();
    let whole = study.run(&on_threads(1), &()).unwrap().json();
    let files = || folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    for damage in [false, true] {
        let stopped = study.run(&options, &Impatient(150.into(), Mutex::default())).err().unwrap();
        assert_eq!(stopped.kind(), ErrorKind::Stopped);
        assert!((1..20_000).contains(&study.estimate(&options).unwrap().games));
        if damage {
            let text = std::fs::read_to_string(&files()[0]).unwrap();
            std::fs::write(&files()[0], text.replacen("\"draws\":", "\"draws\":1", 1)).unwrap();
        }
        let watcher = Impatient(u32::MAX.into(), Mutex::default());
        assert_eq!(study.run(&options, &watcher).unwrap().json(), whole);
        let first = watcher.1.lock().unwrap()[0].clone();
        assert_eq!(
            (first.contains("damaged"), first.starts_with("0 of"), files().len()),
            (damage, false, 0),
            "{first}"
        );
    }
}

fn found_board(words: &str) -> Report {
    let file = RuleFile::parse("found-board.toml", include_bytes!("found-board.toml")).unwrap();
    Study::new(&file, design(words), None).unwrap().run(&on_threads(2), &()).unwrap()
}

#[test]
fn each_segment_is_counted_and_drawn_by_its_own_use() {
    let report = found_board("set:capture=hop games:200 limit:40");
    let (json, html) = (report.json(), report.html());
    let measures = json["runs"][0]["measures"].as_object().unwrap();
    let value = |id: &str| measures[id]["value"].as_f64().unwrap();
    let segments: Vec<&str> = measures.keys().filter_map(|id| id.strip_prefix("segment.")).collect();
    let used = |segment: &&str| value(&format!("segment.{segment}"));
    assert_eq!((segments.len(), html.matches("<title>moves along").count()), (14, 14));
    // A hop wears two segments.
    assert!(value("captures") > 0.5);
    assert!(
        (segments.iter().map(used).sum::<f64>() - value("rule.steps") - 2.0 * value("captures")).abs() < 1e-3
    );
    assert_eq!(value("segment.b1-a2"), value("line.a2-b1"));

    let most = segments.iter().map(used).fold(0.0, f64::max);
    for segment in segments {
        let before = html.split_once(&format!("\"><title>moves along {segment}:")).unwrap().0;
        let width: f64 = before.rsplit_once('"').unwrap().1.parse().unwrap();
        assert!((width - 1.0 - 11.0 * used(&segment) / most).abs() < 0.051, "{segment}");
    }
}

/// The file is from the first release. Its findings are prose, which may be reworded.
#[test]
fn a_released_study_gives_every_figure_that_it_gave() {
    fn assert_within(old: &Value, new: &Value, path: &str) {
        match old {
            Value::Object(keys) => keys.iter().for_each(|(key, old)| assert_within(old, &new[key], key)),
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(at, old)| assert_within(old, &new[at], path))
            }
            _ => assert!(old == new || ["findings", "version"].contains(&path), "{path}: {old} is now {new}"),
        }
    }
    let released = serde_json::from_str(include_str!("released/format-1.json")).unwrap();
    assert_within(&released, &found_board("vary:capture games:100 limit:40").json(), "");
}

#[test]
fn a_figure_is_written_alike_in_the_prose_the_tables_and_the_page() {
    let mut rare = 0;
    for seed in 0..4 {
        let report = report("kanji-guti", &format!("vary:capture games:2000 seed:{seed}"));
        let (tables, prose, html) = (report.tables(), report.findings().join(" "), report.html());
        let cell = |name: &str| &tables[0].1.iter().find(|row| row[0] == name).unwrap()[1];
        let [base, other] = [&tables[1].1[1], &tables[1].1[2]];
        assert_eq!([&base[3], &base[5]], [cell("Draws"), cell("Moves in a finished game")]);
        assert!(prose.contains(&format!("Draws made up {}.", base[3])), "{prose}");
        assert!(
            prose.contains(&format!("draws from {} to {}", base[3], other[3]))
                || !prose.contains("draws from"),
            "{prose}"
        );
        rare += u32::from(prose.contains("draws from"));
        assert!(html.contains(&format!(
            "Draws</th><td data-label=\"Base\">{}</td><td data-label=\"This answer\">{}</td>",
            base[3], other[3]
        )));
        assert!(html.contains(&format!("\"Drawn\">{} <small>", other[3])));
        for site in html.split("<g><title>").skip(1) {
            let pointed = site.split_once(": ").unwrap().1.split_once(", interval").unwrap().0;
            assert!(site.split_once("</g>").unwrap().0.ends_with(&format!(">{pointed}</text>")), "{site}");
        }
    }
    assert!(rare > 0);
}

#[test]
fn users_text_stays_text() {
    let report = report("planted", "vary:all games:20");
    let html = report.html();
    assert!(!html.contains("<script") && !html.contains("<b>") && html.contains("&lt;b&gt;store"));
    assert!(report.csv().lines().nth(1).unwrap().starts_with("evidence,no,'-a,"));
    assert!(report.command().starts_with("guti study ./planted.toml --vary all --games 20 --seed 0"));
}

#[test]
fn a_faulty_design_is_refused_with_the_fix() {
    for (words, fix) in [
        ("vary:hop", "`hops`"),
        ("vary:hops vary:hops=chain", "twice"),
        ("vary:hops=triple", "chain"),
        ("vary:tigers-win=5..2", "like 1..12"),
        ("vary:tigers-win=1..4000000000", "4,096"),
        ("vary:tigers-win=1..2100 vary:hops", "4,096"),
        ("reading:ludi", "`ludii`"),
        ("agent:6", "mcts and perfect"),
        ("agent:random:5", "no such budget"),
        ("agent:3:0", "no such budget"),
        ("games:0", "from 1 to"),
        ("limit:100001", "100,000"),
        ("position:a1", "impossible position"),
    ] {
        let error = Study::new(&file("orissa-one-tiger"), design(words), None).err().expect(words);
        assert!(error.kind() == ErrorKind::Design && error.to_string().contains(fix), "{words}: {error}");
    }
}

#[test]
fn every_game_can_be_studied_under_every_reading() {
    for id in RuleFile::built_in_ids() {
        let report = report(id, "reading:all agent:random,1 games:3 limit:200");
        assert_eq!(report.json()["runs"].as_array().unwrap().len(), 2 * file(id).readings().len());
        assert!(!report.html().contains("NaN") && !report.csv().contains("NaN"), "{id}");
    }
    let labels = |json: Value| {
        json["runs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|run| run["answers"]["tigers-win"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        labels(report("orissa-one-tiger", "vary:tigers-win games:1").json()).join(" "),
        "1 2 3 4 5 6 7 8 9 10 11 all"
    );
}

#[test]
fn a_report_is_in_plain_words_and_says_how_to_cite_it() {
    let report = report("kanji-guti", "vary:centre,capture games:300");
    let (html, json) = (report.html(), report.json());
    // The last section repeats the study, for which the ids are needed.
    let (read, _) = html.split_once("Sources, and how to cite").unwrap();
    assert!(!read.contains("after-lap.") && !read.contains("capture=") && !read.contains("both-stuck"));
    assert_finds(
        &report,
        "Which hole is captured when the next hole is empty? Taking “The hole beyond the empty one”",
    );
    let cite = format!(
        "A study of Kanji Guti. Computed with Guti {} on {}",
        env!("CARGO_PKG_VERSION"),
        json["date"].as_str().unwrap()
    );
    assert!(
        html.contains(&cite) && html.contains("<strong>Das Gupta 1923: 71-72</strong> (DLP.Evidence.741)")
    );
    let plots = html.matches("class=\"axis\"").count() + html.matches("class=\"heat-map\"").count();
    assert_eq!([html.matches(".svg\"").count(), html.matches(".csv\"").count()], [plots; 2]);
}
