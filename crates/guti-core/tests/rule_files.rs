//! Reading rule files, good and bad.

use guti_core::{BasisKind, ErrorKind, Game, Random, Reason, Record, RuleFile, SourceKind};

fn text_of(id: &str) -> String {
    RuleFile::built_in(id).unwrap().text().to_owned()
}

fn fingerprint(text: &str) -> String {
    RuleFile::parse("mine.toml", text.as_bytes()).unwrap().resolve(None, &[]).unwrap().fingerprint()
}

/// Makes one edit to a built-in file. The error must be on the edited line and have these words.
#[track_caller]
fn refuses(id: &str, from: &str, to: &str, words: &[&str]) {
    let text = text_of(id);
    let line = text[..text.find(from).unwrap()].matches('\n').count() + 1;
    let error = RuleFile::parse("mine.toml", text.replacen(from, to, 1).as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::File);
    for words in words.iter().copied().chain([&*format!("mine.toml:{line}:"), "^", "fix: "]) {
        assert!(error.to_string().contains(words), "{words:?} is not in\n{error}");
    }
}

#[test]
fn built_in_files_pass_every_check_that_a_users_file_must() {
    for id in RuleFile::built_in_ids() {
        assert_eq!(
            fingerprint(&text_of(id)),
            RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap().fingerprint()
        );
    }
}

#[test]
fn no_built_in_reading_contradicts_itself() {
    for file in RuleFile::built_in_ids().map(|id| RuleFile::built_in(id).unwrap()) {
        for reading in file.readings().iter().map(|reading| Some(&*reading.id)).chain([None]) {
            assert_eq!(file.resolve(reading, &[]).unwrap().warnings(), [""; 0], "{} {reading:?}", file.id());
        }
    }
}

#[test]
fn faults_of_form_are_shown_in_place_with_a_fix() {
    refuses("tapata", "format = 1", "format = 2\nnovelty = true", &["newer version", "Upgrade"]);
    refuses("tapata", "format = 1", "format = \"1\"", &["format = 1"]);
    refuses("tapata", "name = \"Tapata\"", "name = Tapata", &["straight quotes"]);
    refuses("tapata", "name = \"Tapata\"", "name = \"\\u001b[2J\"", &["control character"]);
    refuses("tapata", "columns = 12", "columns\u{a0}= 12", &["invisible character, U+00A0"]);
    refuses("tapata", "format = 1", "```toml\nformat = 1", &["Remove the ``` lines"]);
    refuses("tapata", "columns = 12", "colums = 12", &["no key `colums`", "Did you mean `columns`?"]);
    refuses("tapata", "columns = 12", "columns = \"12\"", &["from 2 to 16", "no quotes"]);
    refuses("tapata", "columns = 12", "columns = -1", &["from 2 to 16"]);
    refuses("gamacha", "player = 2", "player = \"both\"", &["Use 1 or 2."]);
    refuses("baghchal", "prey-in-hand = 20", "prey-in-hand = 2.5", &["0 to 21"]);
    refuses("tapata", "\"anticlockwise\"", "\"anti-clockwise\"", &["Did you mean `anticlockwise`"]);
    refuses(
        "tapata",
        "[sowing.direction]\nway = \"anticlockwise\"",
        "[sowing.direction]",
        &["`way` is missing"],
    );
    refuses("tapata", "[sowing.scoring]", "[sowing.scorng]", &["Did you mean `scoring`?"]);
    refuses("tapata", "basis = { kind", "bases = { kind", &["Did you mean `basis`?"]);
    refuses("tapata", "take = \"opposite\"", "take = \"oposite\"", &["Did you mean `opposite`"]);
    refuses("tapata", "when.last", "when.lats", &["Did you mean `last`?"]);
}

#[test]
fn faults_of_meaning_are_shown_in_place_with_a_fix() {
    refuses("tapata", "columns = 12", "columns = 4000000000", &["2 to 16"]);
    refuses("tapata", "top = [3, 3, 0,", "top = [3, 0,", &["11 holes", "12 columns"]);
    refuses("tapata", "\"g1\",", "\"m1\",", &["no hole `m1`", "a1 to l1"]);
    refuses("tapata", "holds = \"2+\"", "holds = \"many\"", &["`many` is not a count"]);
    refuses("tapata", "holds = 1", "holds = 0", &["never empty"]);
    refuses("oware", "each = 4", "each = 40", &["480 counters", "255"]);
    refuses("baghchal", "\"c1 d2 e3\"", "\"c1 d2 c1\"", &["c1 twice"]);
    refuses("baghchal", "\"c1 d2 e3\"", "\"a1 c1\"", &["two lines join"]);
    refuses("baghchal", "[\"a1\", \"e1\",", "[\"a1\", \"a1\",", &["two pieces stand on a1"]);
    refuses("baghchal", "prey-in-hand = 20", "prey-in-hand = 22", &["0 to 21"]);
    let huge: Vec<String> = (1..=70).map(|rank| format!("f{rank}")).collect();
    refuses("baghchal", "c1 d2 e3", &huge.join(" "), &["too many points", "64"]);
}

#[test]
fn faults_in_the_rarer_mechanisms_are_shown_in_place_too() {
    refuses("gamacha", "player = 2", "player = 3", &["1 or 2"]);
    refuses("um-el-bagara", "least = 2", "least = 0", &["1 to 255"]);
    refuses("um-el-bagara", "either-way-from = [", "either-way-from = [\"a1\", ", &["both lists", "a1"]);
    refuses("toguz-kumalak", "most = 1", "most = 0", &["1 to 24"]);
    refuses("pallankuli", "holds = 4", "holds = 0", &["never empty"]);
    refuses("leyla-gobale-somaliland", "even-out = true", "even-out = 1", &["true or false"]);
    refuses("bagh-guti", "b2 = 5", "b2 = 33", &["1 to 32"]);
    refuses("bagh-guti", "b2 = 5", "c1 = 5", &["two pieces stand on c1"]);
    refuses("bagh-guti", "b2 = 5", "b2 = 20", &["35 prey", "32"]);
    refuses("bagh-guti", "b2 = 5", "b2 = 1, a1 = 1, a2 = 1, a3 = 1", &["7 stacks"]);
    refuses("diviyan-keliya", "hunters-in-hand = 2", "hunters-in-hand = 4000000000", &["0 to 49"]);
    refuses("jeu-militaire", "reach\" = [\"b1\"]", "reach\" = [\"b2\"]", &["won before it begins"]);
    refuses("asalto", "fill = [\"c5\"", "fill = [\"a1\"", &["no point `a1`"]);
    refuses("asalto", "prey-left\" = 8", "prey-left\" = 24", &["0 to 23"]);
    let stated = "basis = { kind = \"stated\", source = \"irving\" }";
    refuses("kalah", stated, "basis = [{ kind = \"assumed\" }]", &["takes no list"]);

    let wide = text_of("toguz-kumalak").replace("columns = 9", "columns = 13");
    let error = RuleFile::parse("mine.toml", wide.as_bytes()).unwrap_err().to_string();
    assert!(error.contains("cannot have 234 counters") && error.contains("The limit is 173"), "{error}");
}

#[test]
fn faults_in_sources_questions_and_readings_are_found_on_reading() {
    refuses("tapata", "source = \"report\"", "source = \"reprot\"", &["Did you mean `report`?"]);
    refuses("tapata", ", source = \"report\"", "", &["needs a source"]);
    refuses("tapata", "default = \"at-once\"", "default = \"atonce\"", &["Did you mean `at-once`?"]);
    refuses("tapata", "\"stuck.then\" = \"lose\"", "\"stuck.then\" = \"loose\"", &["Did you mean `lose`?"]);
    refuses("tapata", "\"stuck.then\" = \"lose\"", "\"stuck.than\" = \"lose\"", &["Did you mean `then`?"]);
    refuses(
        "kanji-guti",
        "\"after-lap.centre.then\" = \"lift",
        "\"after-lap.center.then\" = \"lift",
        &["`centre`"],
    );
    refuses("tapata", "{ empty-row = \"after", "{ empty-rows = \"after", &["Did you mean `empty-row`?"]);
    refuses(
        "tapata",
        "then = \"lose\"",
        "tested = \"on-turn\"\nthen = \"lose\"",
        &["never used", "`empty-row`"],
    );
    refuses(
        "tapata",
        "\"repetition.then\" = \"draw\"",
        "\"repetition.then\" = \"draw\", \"stuck.then\" = \"pass\"",
        &["both set"],
    );
}

#[test]
fn deep_nesting_is_refused() {
    for (open, close) in [("[", "]"), ("{ a = ", " }")] {
        let text = format!("format = 1\nname = {}1{}", open.repeat(50_000), close.repeat(50_000));
        let error = RuleFile::parse("deep.toml", text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains("the limit is 80") && error.len() < 2000, "{error}");
    }
}

#[test]
fn unknown_names_get_the_nearest_valid_ones() {
    let file = RuleFile::built_in("Orissa-One-Tiger").unwrap();
    let message = |reading, answers: &[_]| file.resolve(reading, answers).unwrap_err().to_string();
    assert!(RuleFile::built_in("kanji").unwrap_err().to_string().contains("Did you mean `kanji-guti`?"));
    assert!(message(Some("ludi"), &[]).contains("Did you mean `ludii`?"));
    assert!(message(None, &[("tiger-wins", "5")]).contains("Did you mean `tigers-win`?"));
    assert!(message(None, &[("hops", "chains")]).contains("Did you mean `chain`?"));
    assert!(message(None, &[("tigers-win", "0")]).contains("`all`. Or give a whole number from 1 up"));
}

#[test]
fn a_rule_without_a_basis_is_assumed() {
    let bare =
        "format = 1\nname = 'Bare'\n[sowing]\nboard.columns = 3\nstart.each = 2\ndirection.way = 'clockwise'";
    let statements =
        RuleFile::parse("bare.toml", bare.as_bytes()).unwrap().resolve(None, &[]).unwrap().statements();
    assert!(
        statements.len() > 5 && statements.iter().all(|statement| statement.weakest() == BasisKind::Assumed)
    );
}

#[test]
fn the_fingerprint_follows_the_rules_and_not_the_text() {
    let text = text_of("oware");
    let reworded = text
        .replace("Bennett", "Somebody")
        .replace("\"capture\"", "\"take\"")
        .replace("[2, 3]", "[3, \"2\"]");
    assert_eq!(fingerprint(&reworded), fingerprint(&text));
    assert_ne!(fingerprint(&text.replace("[2, 3]", "[2, 4]")), fingerprint(&text));
    let text = text_of("baghchal");
    assert_eq!(
        fingerprint(&text.replace("c1 d2 e3", "E3 D2 C1").replace("goat", "lamb")),
        fingerprint(&text)
    );
    assert_ne!(fingerprint(&text.replace("\"c1 d2 e3\"", "\"c1 d2\", \"d2 e3\"")), fingerprint(&text));
}

#[test]
fn a_board_with_too_many_chains_ends_the_game_instead_of_hanging() {
    let name = |x: u8, y: u8| format!("{}{}", char::from(b'a' + x), y + 1);
    let line = |point: &dyn Fn(u8) -> String| (0..7).map(point).collect::<Vec<_>>().join(" ");
    let mut lines: Vec<String> =
        (0..7).flat_map(|n| [line(&|x| name(x, n)), line(&|y| name(n, y))]).collect();
    let points = || (0..7).flat_map(|x| (0..7).map(move |y| (x, y)));
    for (x, y) in points().filter(|(x, y)| x % 2 == 1 && y % 2 == 1) {
        lines.extend(
            [[y - 1, y + 1], [y + 1, y - 1]]
                .map(|[a, b]| [name(x - 1, a), name(x, y), name(x + 1, b)].join(" ")),
        );
    }
    let prey: Vec<String> =
        points().filter(|(x, y)| x % 2 == 1 || y % 2 == 1).take(32).map(|(x, y)| name(x, y)).collect();
    let text = format!(
        "format = 1\nname = 'Maze'\n[hunt]\nboard.lines = {lines:?}\nstart = {{ hunters = ['c3'], prey = {prey:?} }}\n\
         first.side = 'hunters'\nhops.chain = true"
    );
    let state =
        Game::new(RuleFile::parse("maze.toml", text.as_bytes()).unwrap().resolve(None, &[]).unwrap()).start();
    assert_eq!(state.outcome().unwrap().reason, Reason::TooManyChains);
    assert_eq!(state.play_out(1, 0..1, 10).draws, 1);
}

/// Cuts, repeats and swaps pieces of good files. Whatever is then accepted must also play.
#[test]
fn damaged_files_never_panic() {
    let saved = |id: &str| {
        let mut state = Game::new(RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap()).start();
        (0..6).for_each(|_| {
            state.legal_moves().first().into_iter().for_each(|first| state.play(first).unwrap())
        });
        Record::new(state).write().unwrap()
    };
    let texts: Vec<String> = RuleFile::built_in_ids().flat_map(|id| [text_of(id), saved(id)]).collect();
    let scraps = [
        "0",
        "1",
        "255",
        "99999999999",
        "-1",
        "1.5",
        "nan",
        "[]",
        "{}",
        "\"\"",
        "[[1]]",
        "true",
        "\"é1\"",
        "\"a.b\"",
        "[{}]",
    ];
    let (mut random, mut accepted) = (Random::new(3, 0), 0);
    for text in texts.iter().cycle().take(4000) {
        let mut below = |bound: usize| random.below(bound as u32) as usize;
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let (line, other) = (below(lines.len()), lines[below(lines.len())].clone());
        let value_starts: Vec<usize> = lines[line].match_indices("= ").map(|(at, _)| at + 2).collect();
        match (below(5), value_starts.first()) {
            (0, _) => lines[line].clear(),
            (1, _) => lines.truncate(line),
            (2, _) | (_, None) => lines[line] = other,
            (3, Some(&start)) => lines[line].replace_range(start.., scraps[below(scraps.len())]),
            _ => {
                lines[line] =
                    lines[line].replacen(|letter: char| letter.is_ascii_digit(), scraps[below(4)], 1)
            }
        }
        let bytes = lines.join("\n").into_bytes();
        let state = match Record::is_record(&bytes) {
            true => Record::parse("damaged", &bytes).map(|record| record.state),
            false => RuleFile::parse("damaged", &bytes)
                .and_then(|file| file.resolve(None, &[]))
                .map(|rules| Game::new(rules).start()),
        };
        match state {
            Ok(state) => {
                assert!(!state.game().rules().statements().is_empty());
                accepted += state.play_out(1, 0..1, 50).games;
            }
            Err(error) => assert!(error.to_string().contains("fix: "), "{error}"),
        }
    }
    assert!((400..3600).contains(&accepted), "{accepted}");
}

#[test]
fn the_words_claim_only_what_the_engine_does() {
    let words = |id: &str, from: &str, to: &str| {
        let rules = RuleFile::parse("mine.toml", text_of(id).replacen(from, to, 1).as_bytes())
            .unwrap()
            .resolve(None, &[])
            .unwrap();
        rules.statements().into_iter().map(|statement| statement.text).collect::<String>()
    };
    let (across, diagonal) =
        (words("tapata", "", ""), words("tapata", "take = \"opposite\"", "take = \"opposite-next\""));
    assert!(across.contains("the last counter stays") && !across.contains("empties both"));
    assert!(!diagonal.contains("the last counter stays") && diagonal.contains("empties both"));
    let chain = words("oware", "chain = true", "chain = true\nwhen.opposite.holds = 0");
    assert!(chain.contains("for as long as it is on your opponent's side and holds 2 or 3."));
    assert!(
        words("tapata", ", \"a2\", \"b2\", \"c2\", \"d2\", \"e2\", \"f2\"", "")
            .contains("k2 or l2 for player 2")
    );
}

/// Kanji Guti with more at the end of its file.
fn kanji_with(more: &str) -> Result<RuleFile, guti_core::Error> {
    RuleFile::parse("mine.toml", format!("{}\n{more}", text_of("kanji-guti")).as_bytes())
}

#[test]
fn faults_in_kinds_quotations_and_places_are_found_on_reading() {
    refuses(
        "tapata",
        "\"inferred\", source = \"ludii\"",
        "\"stated\", source = \"ludii\"",
        &["a program", "\"inferred\""],
    );
    refuses("tapata", "kind = \"program\"", "kind = \"programme\"", &["Did you mean `program`?"]);
    refuses("tapata", "kind = \"assumed\",", "kind = \"assumed\", quote = \"So.\",", &["needs a source"]);
    refuses(
        "tapata",
        "source = \"report\" }",
        "source = \"report\", no-question = \"No.\" }",
        &["only an assumed"],
    );
    let long = format!("source = \"report\", quote = \"{}\" }}", "é".repeat(2001));
    refuses("tapata", "source = \"report\" }", &long, &["2,000"]);
    refuses("tapata", "latitude = 5.34044", "latitude = 95", &["-90 to 90"]);
    refuses("tapata", "longitude = 37.43879", "longitude = nan", &["-180 to 180"]);
    refuses("tapata", "latitude = 5.34044\nlongitude = 37.43879", "latitude = 5", &["both"]);
    refuses("tapata", "[\"Ethiopia\"]", "[\" \"]", &["1 to 100"]);
    refuses(
        "tapata",
        "title = \"Summary",
        "answers.no-move = \"lose\"\ntitle = \"Summary",
        &["default answers"],
    );
}

#[test]
fn a_value_can_depend_on_two_questions() {
    let file = RuleFile::built_in("kanji-guti").unwrap();
    for single in ["d1", "d2"] {
        let rules = file.resolve(None, &[("single", single), ("first-run", "both")]).unwrap();
        let opening = rules.statements().into_iter().find(|rule| rule.id == "opening").unwrap();
        assert!(opening.text.contains("first 2 moves") && opening.text.ends_with(&format!("in {single}.")));
        assert_eq!(opening.questions, ["first-run", "single"]);
        // The single counter is passed over, and the hole that was empty gets one.
        let mut state = Game::new(rules).start();
        state.play("a1").unwrap();
        let guti_core::Board::Sowing(board) = state.board() else { panic!("a sowing game") };
        assert_eq!([board.rows[0][3].counters, board.rows[1][3].counters], [1, 1]);
    }
    let with = "with.single.d2 = { \"opening.skip\" = [\"d2\"] }";
    for (edited, words) in [
        (with.replace("single", "singel"), "Did you mean `single`?"),
        (with.replace("single.d2", "single.d3"), "no answer `d3`"),
        (with.replace("single.d2", "single.D2"), "Write `d2`"),
        (with.replace("single.d2", "first-run.none"), "own question"),
        (with.replace("[\"d2\"]", "[\"z9\"]"), "z9"),
        (format!("with.centre.lift = {{ \"opening.skip\" = [] }}\n{with}"), "depends on both"),
    ] {
        let text = text_of("kanji-guti").replacen(with, &edited, 1);
        let error = RuleFile::parse("mine.toml", text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn every_reading_has_a_title_and_keeps_its_name_beside_an_equal_one() {
    let file = kanji_with("[readings.my-own]").unwrap();
    let named = |reading, answers: &[_]| {
        let rules = file.resolve(reading, answers).unwrap();
        format!("{}: {}", rules.reading().unwrap(), rules.reading_title().unwrap())
    };
    assert_eq!(named(None, &[]), "evidence: Summary and report together");
    assert_eq!(named(Some("My-Own"), &[]), "my-own: My own");
    assert_eq!(named(Some("witness"), &[]), "witness: As the witness tells it");
    assert_eq!(named(None, &[("capture", "beyond")]), "das-gupta: As Das Gupta tells it");
    assert_eq!(named(Some("witness"), &[("capture", "opposite")]), named(None, &[]));
}

#[test]
fn an_example_is_held_to_each_part_of_its_result() {
    let instead = |example: &str| {
        let file = kanji_with(&format!("[examples.one]\nsource = \"report\"\n{example}")).unwrap();
        file.examples()[0].contradiction(&file.resolve(None, &[]).unwrap()).unwrap_or_default()
    };
    // From a1, twelve counters go round all but d1, and the empty a1 captures the 13 in a2.
    let after = "0,13,13,1,13,13,13/0,13,13,1,13,13,13 2 13-0 1";
    for (example, expected) in [
        (
            format!("result = {{ position = \" {after}\", captures = [13, 0], to-move = 2, holds.A2 = 0 }}"),
            "",
        ),
        (
            format!("result.position = \"{}\"", after.replace("13-0", "0-13")),
            "Instead, the position is \"0,13",
        ),
        (
            "result.captures = [12, 0]".to_owned(),
            "Instead, the captures are 13 for player 1 and 0 for player 2.",
        ),
        ("result.holds = { d1 = 2 }".to_owned(), "Instead, d1 holds 1."),
        ("result.holds = { d1 = 1 }\nanswers.single = \"d2\"\nresult.captures = [13, 0]".to_owned(), ""),
        ("result.holds = { a2 = 0 }\nanswers.capture = \"beyond\"".to_owned(), "Instead, a2 holds 13."),
        ("result.to-move = \"player 1\"".to_owned(), "Instead, the next move is for player 2."),
        ("result.winner = 1".to_owned(), "Instead, the game goes on."),
        ("result.holds = { h1 = 2 }".to_owned(), "Its result does not fit the game: the board has no `h1`."),
        ("result.winner = 3".to_owned(), "Its result does not fit the game: there is no side `3`."),
        ("start = \"1/2\"\nresult.winner = 1".to_owned(), "Its start does not fit"),
    ] {
        let found = instead(&format!("moves = [\"a1\"]\n{example}"));
        assert!(found.starts_with(expected) && found.is_empty() == expected.is_empty(), "{example}: {found}");
    }
    let over = "start = \"0,0,0,0,0,0,0/0,0,0,1,0,0,0 1 80-64 9\"\nmoves = []\nresult.winner =";
    assert_eq!(instead(&format!("{over} 1")), "");
    assert_eq!(instead(&format!("{over} \"draw\"")), "Instead, the game is a win for player 1.");
    assert!(instead("moves = [\"a1\", \"b1\"]\nresult.winner = 1").starts_with("Move 2, `b1`, is refused"));

    for (example, words) in [
        ("source = \"reprot\"\nmoves = []\nresult.winner = 1", "Did you mean `report`?"),
        ("source = \"report\"\nmoves = []\nresult = {}", "has no result"),
        ("source = \"report\"\nmoves = []\nresult.winner = 1\nanswers.single = 3", "no answer `3`"),
        (&format!("source = \"report\"\nmoves = {:?}\nresult.winner = 1", ["a1"; 501]), "The limit is 500"),
    ] {
        let error = kanji_with(&format!("[examples.one]\n{example}")).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn only_straight_sides_let_the_tiger_hop_through_the_apex() {
    let file = RuleFile::built_in("orissa-one-tiger").unwrap();
    let hops = |apex| {
        let game = Game::new(file.resolve(None, &[("apex", apex)]).unwrap());
        ["b4/c5 h 0", "c4/c5 h 0", "c5/d6 h 0"].map(|position| {
            game.start_from(position).unwrap().legal_moves().iter().any(|played| played.contains('x'))
        })
    };
    assert_eq!([hops("through"), hops("bent")], [[true, true, true], [false, true, true]]);
}

/// What `fault` finds in the built-in games, each with its game's id.
fn in_built_in_games(fault: impl Fn(&RuleFile) -> Vec<String>) -> Vec<String> {
    let of_game =
        |id| fault(&RuleFile::built_in(id).unwrap()).into_iter().map(move |what| format!("{id}: {what}"));
    RuleFile::built_in_ids().flat_map(of_game).collect()
}

#[test]
fn no_built_in_game_has_an_assumed_rule_without_a_question() {
    let unasked = in_built_in_games(|file| {
        let rules =
            file.readings().iter().flat_map(|each| file.resolve(Some(&each.id), &[]).unwrap().statements());
        let ids: std::collections::BTreeSet<_> =
            rules.filter(|rule| rule.lacks_question()).map(|rule| rule.id).collect();
        ids.into_iter().collect()
    });
    assert!(unasked.is_empty(), "{unasked:#?}");
}

#[test]
fn built_in_games_have_kinds_titles_places_and_a_witness_and_quote_nothing() {
    let gaps = in_built_in_games(|file| {
        let (about, text) = (file.about(), file.text());
        let has_report = file.sources().iter().any(|(_, source)| source.kind == Some(SourceKind::Report));
        let needs = [
            ("a source has no kind", file.sources().iter().all(|(_, source)| source.kind.is_some())),
            ("a reading has no title", text.matches("\ntitle = ").count() == file.readings().len()),
            ("no reading `witness`", !has_report || file.resolve(Some("witness"), &[]).is_ok()),
            ("no country or point", !about.countries.is_empty() && about.latitude.is_some()),
            ("it quotes", !text.contains("quote =")),
        ];
        needs.into_iter().filter(|need| !need.1).map(|need| need.0.to_owned()).collect()
    });
    assert!(gaps.is_empty(), "{gaps:#?}");
}

#[test]
fn built_in_games_are_found_by_their_other_names() {
    let names = [
        ("oware", "wari"),
        ("oware", "Awalé"),
        ("oware", "ayo"),
        ("tapata", "tagéga"),
        ("tapata", "TAGEGA"),
        ("toguz-kumalak", "togyz"),
        ("sungka", "congkak"),
    ];
    let missed = names.iter().filter(|(id, words)| !RuleFile::built_in(id).unwrap().is_found_by(words));
    assert_eq!(missed.collect::<Vec<_>>(), [&("", ""); 0]);
}
