//! `guti engine`, as a tournament runner uses it.

#[path = "../crates/guti-api/tests/sample/mod.rs"]
mod sample;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use assert_cmd::cargo::cargo_bin;
use guti_core::{Game, RuleFile};

/// Without the lines that follow a search.
fn script(arguments: &str, input: &str) -> Vec<String> {
    whole_script(arguments, input).into_iter().filter(|line| !line.starts_with("info depth ")).collect()
}

fn whole_script(arguments: &str, input: &str) -> Vec<String> {
    let mut command = assert_cmd::Command::new(cargo_bin!("guti"));
    command
        .arg("engine")
        .args(arguments.split(' '))
        .write_stdin(input)
        .timeout(std::time::Duration::from_secs(120));
    let output = command.assert().success().stderr("").get_output().stdout.clone();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

/// Plays the sample of games, or all of them with `GUTI_TEST_ALL=1`.
#[test]
fn a_runner_can_referee_a_game_from_the_answers_alone() {
    let ids: Vec<_> =
        sample::sampled_games().into_iter().filter(|id| sample::ends_soon(id)).chain(["bechi"]).collect();
    let mut unfinished = Vec::new();
    for &id in &ids {
        let mut command = Command::new(cargo_bin!("guti"));
        let mut engine =
            command.args(["engine", id]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) =
            (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
        let mut ask = |lines: &str| {
            writeln!(input, "{lines}").unwrap();
            let answer = output.by_ref().map(Result::unwrap).find(|line| !line.starts_with("info depth "));
            answer.unwrap().rsplit(' ').next().unwrap().to_owned()
        };
        let mut state = Game::new(RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap()).start();
        let first = state.to_move();
        while ask(&format!("position startpos moves {}\nquery gameover", state.moves().join(" "))) == "false"
            && state.move_count() < 1000
        {
            assert_eq!(ask("query p1turn"), (state.to_move() == first).to_string());
            // An uneven pair, so that a hunt comes to an end.
            let is_prey = state.to_move().index() == 1;
            state.play(&ask(if is_prey { "go nodes 5000" } else { "go depth 1" })).unwrap();
        }
        if let Some(outcome) = state.outcome() {
            let result = outcome.winner.map(|winner| if winner == first { "p1win" } else { "p2win" });
            assert_eq!([ask("query result"), ask("go")], [result.unwrap_or("draw"), "none"], "{id}");
        } else {
            assert_eq!([ask("query gameover"), ask("query result")], ["false", "none"], "{id}");
            unfinished.push(id);
        }
        assert_eq!(ask("uginewgame\nquery result"), "none");
        writeln!(input, "quit").unwrap();
        assert!(engine.wait().unwrap().success());
    }
    // On a large board, a few hunts wander for longer.
    assert!(unfinished.len() <= ids.len() / 15, "{unfinished:?}");
}

#[test]
fn an_infinite_search_answers_isready_and_waits_for_stop() {
    let lines = script(
        "baghchal --set tigers-win=1",
        "ugi\r\nposition fen a1,e1,a5,e5/b1 h 19\ngo infinite\nisready\nstop\n",
    );
    assert!(lines[0].starts_with("id name Guti"));
    assert_eq!(lines[lines.len() - 3..], ["ugiok", "readyok", "bestmove a1xc1"]);
    assert_eq!(script("oware", "go infinite\n").len(), 1);
    assert_eq!(script("oware", "go movetime 86400000\nquit\ngo\n").len(), 1);
}

#[test]
fn options_and_budgets_decide_the_move() {
    let moves = |options: &str, go: &str| -> Vec<String> {
        let each = |seed| format!("uginewgame\nsetoption name Seed value {seed}\ngo {go}\n");
        script("kalah --set seeds=3", &format!("{options}\n{}", (0..12).map(each).collect::<String>()))
    };
    let (shallow, deep) = (moves("", "depth 1"), moves("", "depth 7"));
    assert_ne!(shallow, deep);
    assert_eq!(deep, moves("", "depth 7"));
    assert_eq!(shallow, moves("", "nodes 1"));
    assert_ne!(shallow, moves("setoption name level value 1", "depth 1"));
}

#[test]
fn a_faulty_line_is_explained_and_never_answered_from_an_older_position() {
    let too_long = format!("position startpos moves {}", "a1 ".repeat(400_000));
    for (line, words) in [
        ("position startpos moves a1 a1", "belongs to player 1"),
        ("position fen 1/1", "impossible position"),
        ("position", "startpos"),
        (&too_long, "1 MB"),
    ] {
        let lines = script("kalah", &format!("{line}\ngo depth 1\nposition startpos\nquery p1turn\n"));
        assert!(lines[0].starts_with("info string error: ") && lines[0].contains(words), "{}", lines[0]);
        assert_eq!(lines[1..], ["bestmove none", "response true"]);
    }
    let lines = script("kalah", "hello\nsetoption name level value 9\nquery colour\ngo depth\n");
    assert_eq!(lines.iter().filter(|line| line.starts_with("info string error: ")).count(), 4);
    assert_eq!([&lines[3], &lines[5]], ["response unknown", "bestmove none"]);
}

/// The number after this word in the last `info` of each search.
fn last_infos(lines: &[String], word: &str) -> Vec<u64> {
    let last = lines.windows(2).filter(|pair| pair[1].starts_with("bestmove"));
    last.map(|pair| pair[0].split(' ').skip_while(|&each| each != word).nth(1).unwrap().parse().unwrap())
        .collect()
}

#[test]
fn it_tells_its_depth_score_and_line_and_keeps_its_table_until_a_new_game() {
    let lines = whole_script(
        "oware",
        "setoption name Hash value 8\ngo depth 12\ngo depth 12\nuginewgame\ngo depth 12\ngo\ngo\n",
    );
    let nodes = last_infos(&lines, "nodes");
    assert!(nodes[1] * 2 < nodes[0] && nodes[2] == nodes[0] && nodes[3] == nodes[4], "{nodes:?}");
    let (start, line) = lines[11].split_once(" pv ").unwrap();
    assert!(start.starts_with("info depth 12 score cp ") && lines[12] == format!("bestmove {}", &line[..2]));
    assert_eq!(
        script("oware", &format!("position startpos moves {line}\nquery gameover\n")),
        ["response false"]
    );

    let won = whole_script("baghchal --set tigers-win=1", "position fen a1,e1,a5,e5/b1 h 19\ngo\n");
    assert!(won[0].starts_with("info depth 1 score mate 1 ") && won[0].ends_with(" pv a1xc1"), "{won:?}");
}

#[test]
fn hash_and_threads_are_options_with_limits() {
    let lines = whole_script("tapata --hash 2", "setoption name threads value 3\nugi\ngo depth 11\n");
    assert!(lines.contains(&"option name hash type spin default 2 min 1 max 65536".to_owned()));
    assert!(lines.contains(&"option name threads type spin default 3 min 1 max 1024".to_owned()));
    assert_eq!(last_infos(&lines, "depth"), [11]);
    for option in ["hash value 0", "hash value 99999999", "threads value 0", "threads value many"] {
        let lines = script("tapata", &format!("setoption name {option}\ngo depth 2\n"));
        assert!(
            lines[0].contains("hash, from 1 to 65536 MB") && lines[1].starts_with("bestmove"),
            "{lines:?}"
        );
    }
}
