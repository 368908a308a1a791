//! Reading and writing records, sound and damaged.

use guti_core::{Agreement, Game, Random, Reason, Record, RuleFile, Side, State};
use guti_records::{Choice, Collection, Comment, Fault, Format, GameRecord, Reader, decode, is_collection};

const PGN: &str = include_str!("example.pgn");
const OGN: &str = include_str!("example.ogn");

fn read_all(reader: &mut Reader, text: &str) -> Vec<Result<GameRecord, Fault>> {
    Collection::of(text).unwrap().entries.iter().map(|entry| reader.read(entry)).collect()
}

fn all(text: &str) -> Vec<Result<GameRecord, Fault>> {
    read_all(&mut Reader::default(), text)
}

#[track_caller]
fn one(text: &str) -> GameRecord {
    let [found] = all(text).try_into().unwrap();
    found.unwrap()
}

#[track_caller]
fn refuses(text: &str, words: &str) {
    let fault = all(text).swap_remove(0).unwrap_err().to_string();
    assert!(fault.contains(words), "{fault}");
}

/// The game, its reading, and its moves.
fn summary(record: &GameRecord) -> String {
    let rules = record.state.game().rules();
    format!("{} {} {}", rules.file().id(), rules.reading().unwrap_or("-"), record.state.moves().join(" "))
}

#[test]
fn the_examples_open_and_are_written_back_as_they_were() {
    assert_eq!(summary(&one(PGN)), "toguz-kumalak tournament g1 c2 i1 i2 g1 e2 h1 h2 i1");
    assert_eq!(one(PGN).state.position(), "1,15,6,5,3,14,14,1,0/13,13,12,12,0,1,1,1,1 2 27-22 9 1:i2");
    assert_eq!(summary(&one(OGN)), "oware openspiel f1 a2 b1 b2");
    assert_eq!([one(PGN).write(), one(OGN).write()], [PGN, OGN]);
}

#[test]
fn the_game_and_its_rules_are_recognised() {
    for (text, expected) in [
        ("[Variant \"Oware\"]\n\n1. f1c2 a2d1 *", "oware playstrategy f1 a2"),
        ("[Variant \"Togyzqumalaq\"] [P1 \"a\"] 1. g1a1", "toguz-kumalak tournament g1"),
        ("[Variant \"Bestemshe\"]\n1. c1d2", "bestemshe playstrategy c1"),
        ("[FEN \"1S,4,2S/3S,5 20 22 N 31\"]\n31... f2d2", "oware playstrategy f2"),
        ("1. 64 64", "oware playstrategy f1 a2"),
        ("1.\t76\t98\nResult 0,5 - 0,5", "toguz-kumalak tournament g1 a2"),
        (" 1. G52 Bx5153 2.G33 B5352", "baghchal tournament b1 a1xc1 c3 c1-b1"),
        ("B3B/5/5/5/B1G1B B 1", "baghchal tournament "),
        ("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves FfBe", "oware openspiel f1 a2 b1 b2"),
        ("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S FfBe", "oware openspiel f1 a2 b1 b2"),
        ("position startpos moves Ff", "oware openspiel f1 a2"),
        ("[Variant \"kalah\"]\n[FEN \"startpos\"]\n\n1. c1 f1 2. a2", "kalah evidence c1 f1 a2"),
        ("[Site \"PlayOK\"]\n[Result \"0-1\"]\n\n0-1", "toguz-kumalak tournament "),
    ] {
        assert!(is_collection(text.as_bytes()), "{text}");
        assert_eq!(summary(&one(text)), expected);
    }
    for text in [
        "format = 1\nname = \"x\"\n[sowing.board]",
        "[sowing.board]\ncolumns = 6",
        "Dear Ann,\nno games today.",
        "",
    ] {
        assert!(!is_collection(text.as_bytes()), "{text}");
    }
}

#[test]
fn a_record_that_does_not_say_which_game_it_is_asks() {
    for text in ["[Site \"CuteGames\"]\n[FEN \"startpos\"]\n\n1. h1 b2 *", "1. c1d2"] {
        assert!(all(text)[0].as_ref().unwrap_err().needs_game, "{text}");
    }
    let choice = Choice { game: RuleFile::built_in("tapata").ok(), ..Choice::default() };
    let found = read_all(&mut Reader::new(choice, &RuleFile::built_in), "1. h1 b2 *");
    assert_eq!(summary(found[0].as_ref().unwrap()), "tapata evidence h1 b2");
}

#[test]
fn other_rules_are_tried_only_where_some_programs_use_them_and_never_in_silence() {
    let repeats = "[FEN \"B1G1B/GGGGG/GGGGG/GGGGG/B1G1B B 20\"]\n1... B5152 2. G5354 B5251 3. G5453";
    let record = one(repeats);
    assert_eq!(record.state.game().rules().reading(), Some("evidence"));
    assert!(record.doubts[0].starts_with("move 4 is against the usual rules"), "{:?}", record.doubts);
    assert_eq!(summary(&one(&record.write())), summary(&record));
    let choice = Choice { reading: Some("tournament".to_owned()), ..Choice::default() };
    assert_eq!(
        read_all(&mut Reader::new(choice, &RuleFile::built_in), repeats)[0].as_ref().unwrap_err().played,
        Some(4)
    );

    let past_25 = "1-0-0-0-0-1-1-5-5-11-0-0-23-1-S";
    assert_eq!(one(&format!("{past_25} moves Fb")).doubts.len(), 1);
    refuses(&format!("[FEN \"{past_25}\"]\n1. F b"), "another answer to the question `majority`");
}

#[test]
fn a_fault_names_its_game_move_and_line_and_spoils_no_other_game() {
    for (damage, expected) in [
        (
            ("89(24)", "89(26)"),
            "game 2, move 7, line 17: `89(26)` disagrees with the board: the player's total is then 24.",
        ),
        (
            ("78 57", "78 41"),
            "game 2, move 6, line 17: `41` disagrees with the board: the last counter falls in hole 6.",
        ),
        (("99 12", "99 62"), "game 2, move 4, line 17: `62` disagrees"),
        (("2. 99", "2. 9o"), "game 2, move 3, line 17: `9o`"),
        (("3. 78", "{ never closed 3. 78"), "game 2, line 17: a bracket here is never closed."),
        (("[Site \"Example\"]", "[Site Example]"), "game 2, line 11: this tag is damaged."),
        (("\"*\"", "\"won\""), "game 2, line 15: `won` is not a result."),
    ] {
        let found = all(&[PGN, &PGN.replace(damage.0, damage.1), OGN].join("\n"));
        let fault = found[1].as_ref().unwrap_err().to_string();
        assert!(
            fault.starts_with(expected) && found.len() == 3 && found[0].is_ok() && found[2].is_ok(),
            "{fault}"
        );
    }
    refuses("1. F f 2. F f 3. F f 4. F", "line 1: `F` is illegal");
    refuses("[Result \"1-0\"]\n1. F f 0-1", "the result here is 0-1, but the tag says 1-0");
    refuses(
        "[FEN \"0-0-0-0-0-1-1-5-5-12-0-0-23-1-S\"]\n1. F+2 0-1",
        "the result 0-1 disagrees with the board",
    );
    refuses(
        "[FEN \"0-0-0-0-0-1-1-5-5-12-0-0-23-1-S\"]\n1. F+2 26-1",
        "the result 26-1 disagrees with the board",
    );
}

#[test]
fn a_result_that_the_moves_do_not_reach_ends_the_game() {
    let ending = |text: &str| one(text).state.outcome().map(|outcome| (outcome.winner, outcome.reason));
    assert_eq!(ending("1. 76 0-1"), Some((Some(Side::Two), Reason::Resignation)));
    assert_eq!(ending("1. G33 1–0"), Some((Some(Side::Two), Reason::Resignation)));
    assert_eq!(ending("1. 76 ½-½"), Some((None, Reason::Agreement)));
    assert_eq!(ending("1. F 20-28"), Some((Some(Side::Two), Reason::Agreement)));
    let cut_short = one("[Result \"1-0\"]\n\n1. 76 76");
    assert!(cut_short.state.outcome().is_none() && cut_short.doubts[0].contains("may be cut short"));
    // Aualé adds the final count to what the last move captures.
    let circling = "[FEN \"1-0-0-0-0-0-1-0-0-0-0-0-23-23-S\"]\nAaBbCcDdEeF f+1 24-24";
    assert_eq!(ending(circling), Some((None, Reason::Repetition)));
}

#[test]
fn text_as_people_save_and_type_it_gives_the_same_game() {
    let expected = (summary(&one(PGN)), one(PGN).tags);
    let utf16: Vec<u8> = format!("\u{feff}{PGN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        decode(&utf16).unwrap().into_owned(),
        decode(PGN.replace('\n', "\r\n").as_bytes()).unwrap().into_owned(),
        PGN.replace(". ", ".\n").replace("(", " (").replace("]\n\n", "]\n"),
        PGN.replace(". ", ".").replace(" \"", " “").replace("\"]", "”]"),
        format!("Our club's games\n\n{PGN}\n\n"),
        format!("% exported\n{}", PGN.replace(' ', "\u{a0}")),
    ];
    for text in texts {
        assert_eq!((summary(&one(&text)), one(&text).tags), expected, "{text}");
    }
    assert!(Collection::of(&format!("Our club's games\n{PGN}")).unwrap().doubt.unwrap().contains("line 1"));
    assert_eq!(all("1. G53 B5545\n1. G33\n\n1. F# 1-0 1. E").len(), 4);
}

#[test]
fn comments_stay_with_their_line_of_play() {
    let record = one(
        "[Event \"a \\\"b\\\" \\\\\"]\n[Result \"1-0\"]\n{first} 1. F!? {bold\n move} (1. E {or (this)} (1. D)) f ; so\n 2. B $2 1-0",
    );
    let words = |record: &GameRecord| {
        record.comments.iter().map(|each| format!("{} {}", each.after, each.in_words())).collect::<Vec<_>>()
    };
    assert_eq!(
        words(&record),
        ["0 first", "1 !?", "1 bold move", "1 (1. E {or (this)} (1. D))", "2 so", "3 $2"]
    );
    assert_eq!(record.tag("Event"), Some("a \"b\" \\"));

    let Record { mut state, notes, .. } = record.clone().into_saved();
    assert!(state.undo() && state.undo() && state.undo());
    "e B".split(' ').for_each(|played| state.play(played).unwrap());
    let changed = GameRecord::from_saved(&state, &notes);
    assert_eq!((words(&changed), changed.result()), (words(&record)[..4].to_vec(), "*".to_owned()));
}

fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len() as u32) as usize]
}

fn any_text(random: &mut Random) -> String {
    let pieces = [
        "Ә",
        "a",
        "F",
        "1-0",
        "\"",
        "\\",
        "]",
        "[Event \"x\"]",
        "”",
        "(",
        ")",
        "{",
        ";",
        "1.",
        "%",
        " ",
        " ",
        "long-long-long-long",
    ];
    (0..=random.below(14)).map(|_| pick(&pieces, random)).collect::<String>() + "."
}

/// Every reading of the games that have records, and of some that have none.
fn games() -> Vec<Game> {
    let ids = ["oware", "toguz-kumalak", "bestemshe", "baghchal", "kalah", "tapata", "sher-bakar", "sungka"];
    let readings = |file: RuleFile| {
        file.readings()
            .iter()
            .map(|each| Game::new(file.resolve(Some(&each.id), &[]).unwrap()))
            .collect::<Vec<_>>()
    };
    ids.into_iter().flat_map(|id| readings(RuleFile::built_in(id).unwrap())).collect()
}

fn any_record(game: &Game, random: &mut Random) -> GameRecord {
    let mut state = game.start();
    let opening = pick(&[0, 0, 3, 8], random);
    state.play_at_random(random, opening);
    state = game.start_from(&state.position()).unwrap();
    let length = pick(&[0, 1, 30, 300], random);
    state.play_at_random(random, length);
    match random.below(4) {
        0 => state.resign(pick(&Side::BOTH, random)),
        1 => _ = state.agree(pick(Agreement::ALL, random)),
        _ => {}
    }
    let formats: Vec<Format> = Format::ALL.into_iter().filter(|format| format.fits(game)).collect();
    let mut record = GameRecord::new(state).in_format(pick(&formats, random)).unwrap();
    record.tags = ["Event", "Annotator"].map(|name| (name.to_owned(), any_text(random))).into();
    for after in 0..=record.state.move_count() {
        record.comments.extend((random.below(9) == 0).then(|| Comment::new(after, &any_text(random), false)));
    }
    record
}

fn course(state: &State) -> impl PartialEq + std::fmt::Debug + use<> {
    (state.game().rules().fingerprint(), state.moves(), state.board(), state.outcome(), state.agreed())
}

#[test]
fn any_game_survives_any_format_and_a_saved_game() {
    let (mut random, mut reader) = (Random::new(1, 0), Reader::default());
    for game in games() {
        let records: Vec<GameRecord> = (0..12).map(|_| any_record(&game, &mut random)).collect();
        let found =
            read_all(&mut reader, &records.iter().map(GameRecord::write).collect::<Vec<_>>().join("\n"));
        assert_eq!(found.len(), records.len());
        for (record, read) in records.iter().zip(found) {
            let text = record.write();
            let read = read.unwrap_or_else(|fault| panic!("{fault}\n{text}"));
            assert_eq!(
                (course(&read.state), &read.comments, &read.doubts),
                (course(&record.state), &record.comments, &vec![]),
                "{text}"
            );
            assert!(record.tags.iter().all(|tag| read.tags.contains(tag)), "{text}");
            let saved =
                Record::parse("saved", read.clone().into_saved().write().unwrap().as_bytes()).unwrap();
            assert_eq!(GameRecord::from_saved(&saved.state, &saved.notes).write(), read.write());
        }
    }
}

#[test]
fn damage_to_one_game_is_a_fault_or_another_sound_game_and_leaves_the_rest() {
    let (mut random, mut reader, mut outcomes) = (Random::new(2, 0), Reader::default(), [0; 2]);
    let junk: Vec<char> = "{}()[]\"\\;#%$*-+./ \n\n0123456789FfGBXxS½ә…".chars().collect();
    for game in games().iter().step_by(2) {
        for _ in 0..150 {
            let mut letters: Vec<char> = any_record(game, &mut random).write().chars().collect();
            for _ in 0..=random.below(3) {
                let start = random.below(letters.len() as u32 + 1) as usize;
                let end = letters.len().min(start + pick(&[0, 1, 1, 9, 9999], &mut random));
                let added: Vec<char> = (0..random.below(3)).map(|_| pick(&junk, &mut random)).collect();
                letters.splice(start..end, added);
            }
            let text = format!("{PGN}\n{}\n\n{PGN}", String::from_iter(letters));
            let found = read_all(&mut reader, &text);
            let lines = 1..=text.lines().count();
            assert_eq!(
                summary(found[0].as_ref().unwrap_or_else(|fault| panic!("{fault}\n{text}"))),
                summary(&one_of(&mut reader))
            );
            for read in &found[1..] {
                outcomes[usize::from(read.is_ok())] += 1;
                match read {
                    Ok(record) => {
                        let again = read_all(&mut reader, &record.write()).swap_remove(0);
                        assert_eq!(
                            again.ok().map(|again| course(&again.state)),
                            Some(course(&record.state)),
                            "{text}"
                        );
                    }
                    Err(fault) => assert!(
                        lines.contains(&fault.line) && fault.problem.ends_with('.'),
                        "{fault}\n{text}"
                    ),
                }
            }
            let last = found.last().unwrap().as_ref().map(summary);
            assert_eq!(last.ok(), Some(summary(&one_of(&mut reader))), "{text}");
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

fn one_of(reader: &mut Reader) -> GameRecord {
    read_all(reader, PGN).swap_remove(0).unwrap()
}

#[test]
fn work_and_memory_grow_in_step_with_a_file_of_20_000_games() {
    let mut reader = Reader::default();
    one_of(&mut reader);
    let [few, many] = [2_000, 20_000].map(|games| {
        let text = vec![PGN; games].join("\n");
        allocation_counter::measure(|| {
            let entries = Collection::of(&text).unwrap().entries;
            assert_eq!(entries.iter().filter(|entry| reader.read(entry).is_ok()).count(), games);
        })
    });
    assert!(many.count_total <= 11 * few.count_total && many.bytes_total <= 11 * few.bytes_total);
    assert!(many.bytes_max < 20_000 * PGN.len() as u64, "{many:?}");
}

#[test]
fn limits_are_stated() {
    refuses(&format!("1. F {{{}}}", "a".repeat(500_000)), "500 KB");
    refuses(&format!("[Event \"\"] {}", "Ff".repeat(5001)), "10,000 moves");
    refuses(&format!("1. F {}", "(".repeat(400_000)), "never closed");
    assert!(Collection::of(&"1. F\n".repeat(200_001)).err().unwrap().contains("200,000"));
    assert!(decode(&vec![b' '; 50_000_001]).unwrap_err().contains("50 MB"));
}
