//! Other programs' records, and their players' notation, on the command line.

mod common;

use std::fs;

use common::{Run, assert_has, guti_in};
use serde_json::{Value, json};
use tempfile::TempDir;

const PGN: &str = include_str!("../crates/guti-records/tests/example.pgn");
const OGN: &str = include_str!("../crates/guti-records/tests/example.ogn");

struct Folder(TempDir);

impl Folder {
    /// The second game of `club.pgn` has a wrong total.
    fn new() -> Folder {
        let folder = TempDir::new().unwrap();
        let club = [PGN, &PGN.replace("89(24)", "89(26)"), OGN].join("\n");
        let runner = "[Site \"CuteGames\"]\n[FEN \"startpos\"]\n\n1. h1 b2 1-0";
        for (name, text) in [("one.pgn", PGN), ("one.ogn", OGN), ("club.pgn", &club), ("runner.txt", runner)]
        {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Folder(folder)
    }

    #[track_caller]
    fn typed(&self, arguments: &str, input: &str, status: i32) -> Run {
        let run = guti_in(self.0.path(), arguments, input);
        assert_eq!(run.status, status, "{arguments}: {}", run.err);
        run
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Run {
        self.typed(arguments, "", status)
    }

    #[track_caller]
    fn last(&self, arguments: &str) -> Value {
        serde_json::from_str(self.run(&format!("{arguments} --json"), 0).out.lines().last().unwrap()).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_record_is_replayed_and_analysed_like_a_saved_game() {
    let folder = Folder::new();
    assert_eq!(
        folder.last("replay club.pgn")["position"],
        "1,15,6,5,3,14,14,1,0/13,13,12,12,0,1,1,1,1 2 27-22 9 1:i2"
    );
    assert_has(
        &folder.run("replay club.pgn", 0).err,
        "this is the first of 3 games. Choose another with --number N",
    );
    assert_eq!(folder.last("replay club.pgn --number 3"), folder.last("replay oware FfBe"));
    assert_eq!(folder.last("replay one.ogn --after 2 B e"), folder.last("replay one.ogn"));
    assert_has(&folder.run("replay one.pgn", 0).out, "7. 89(24) Player 1 sows 11 counters from hole 8");
    assert_has(
        &folder.run("replay one.pgn --notation guti --set majority=play-on", 0).out,
        "7. h1 Player 1 sows 11 counters from h1",
    );
    assert_has(
        &folder.run("replay club.pgn --number 2", 1).err,
        "club.pgn: game 2, move 7, line 17: `89(26)` disagrees",
    );
    assert_has(&folder.run("replay club.pgn --number 4", 1).err, "the file has 3 games");
    assert_has(&folder.run("replay runner.txt", 1).err, "Name it with --game ID");
    assert_eq!(
        folder.last("replay runner.txt --game tapata")["result"],
        json!({ "winner": "1", "reason": "resignation" })
    );
    assert!(folder.last("analyse runner.txt --game tapata --nodes 100")["best"].is_string());
    assert_has(&folder.run("replay kalah --number 2", 2).err, "for a PGN or OGN file");
    assert_has(&folder.run("replay kalah --notation players", 2).err, "no players' notation");
    assert_has(&folder.run("replay one.ogn --after 5", 2).err, "Give --after 4 at most");
}

#[test]
fn a_file_is_listed_checked_and_converted() {
    let folder = Folder::new();
    let listed = folder.run("records club.pgn", 1);
    assert_has(&listed.out, "1 toguz-kumalak first second 2020.01.01 9 * 3 oware first second 4 *");
    assert_has(&listed.err, "error: 1 of the file's 3 games could not be opened.");
    let games: Value = serde_json::from_str(&folder.run("records club.pgn --json", 1).out).unwrap();
    assert_eq!([&games[1]["move"], &games[2]["moves"]], [&json!(7), &json!(["f1", "a2", "b1", "b2"])]);
    folder.run("records club.pgn --output sound.txt", 1);
    assert_eq!(folder.read("sound.txt"), [PGN, OGN].join("\n"));
    assert_has(&folder.run("records one.pgn --output sound.txt", 1).err, "exists, and is left alone");
    assert_has(&folder.run("records one.ogn --format playstrategy", 0).out, "[P1 \"first\"]");
    assert_has(&folder.run("records one.ogn --format baghchal", 1).err, "Choose `ogn`");
}

#[test]
fn a_record_is_played_on_in_its_notation_and_is_never_overwritten() {
    let folder = Folder::new();
    let run = folder.typed(
        "play one.ogn --as both",
        "c\nagree\nagree count\nsave one.ogn\nsave\nsave two.ogn\n",
        0,
    );
    assert_has(&run.out, "to move: A B C D E F");
    assert_has(&run.out, "Type agree draw, or agree count");
    assert_has(&run.err, "one.ogn exists");
    assert_eq!(folder.read("one.ogn"), OGN);
    assert!(
        folder
            .read("two.ogn")
            .ends_with("[North \"second\"]\n[Result \"22-26\"]\n\n1. F f 2. B e 3. C 22-26\n"),
        "{}",
        folder.read("two.ogn")
    );
    assert_eq!(folder.run("records oware-1.guti --output -", 0).out, folder.read("two.ogn"));
    assert_eq!(folder.last("replay oware-1.guti")["result"], json!({ "winner": "2", "reason": "agreement" }));
    assert_has(&folder.typed("play oware", "agree draw\n", 0).out, "Only two people");
}
