//! Games between two devices, over a real socket.

mod site;

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use site::{Answer, Site};
use tempfile::TempDir;

const ANN: &str = "ann-ann-ann-ann-ann-ann-ann-ann-ann";
const BO: &str = "bo-bo-bo-bo-bo-bo-bo-bo-bo-bo-bo-bo";
const STRANGER: &str = "somebody-who-has-the-link-and-no-seat";
const DAY: Duration = Duration::from_secs(24 * 3600);

struct Game {
    site: Site,
    id: String,
}

fn begin(site: &Site, game: &str, secret: &str) -> Answer {
    site.post(
        "/api/friend/begin",
        &json!({ "rules": { "game": game }, "side": "1", "secret": secret }).to_string(),
    )
}

impl Game {
    /// In a classroom, with Ann as player 1.
    fn unjoined(game: &str) -> Game {
        let site = Site::new(|options| options.names.push("room.test".to_owned()));
        Game { id: begin(&site, game, ANN).json()["id"].as_str().unwrap().to_owned(), site }
    }

    fn new(game: &str) -> Game {
        let game = Game::unjoined(game);
        assert_eq!(game.call("join", json!({ "secret": BO })).json()["you"], "2");
        game
    }

    fn call(&self, route: &str, mut request: Value) -> Answer {
        request["id"] = json!(self.id);
        self.site.post(&format!("/api/friend/{route}"), &request.to_string())
    }

    fn news(&self) -> Value {
        self.call("news", json!({})).json()
    }

    fn act(&self, secret: &str, action: Value) -> Answer {
        self.call("act", json!({ "secret": secret, "turn": self.news()["turn"], "action": action }))
    }

    #[track_caller]
    fn play(&self, moves: &[(&str, &str)]) {
        moves
            .iter()
            .for_each(|(secret, played)| assert_eq!(self.act(secret, json!({ "play": played })).status, 200));
    }

    fn agree(&self, [proposer, other]: [&str; 2], proposal: &str) -> Value {
        assert_eq!(self.act(proposer, json!({ "propose": proposal })).json()["proposal"], proposal);
        self.act(other, json!({ "propose": proposal })).json()
    }

    fn file(&self) -> PathBuf {
        self.site.home.path().join(format!("friends/{}.jsonl", self.id))
    }

    /// On a new server, which has only this text as the game's file.
    fn from_file(id: &str, text: &str) -> Game {
        let game = Game { site: Site::in_home(TempDir::new().unwrap(), |_| {}), id: id.to_owned() };
        fs::create_dir(game.site.home.path().join("friends")).unwrap();
        fs::write(game.file(), text).unwrap();
        game
    }

    fn leave_for(&self, time: Duration) {
        File::options()
            .write(true)
            .open(self.file())
            .unwrap()
            .set_modified(SystemTime::now() - time)
            .unwrap();
    }
}

#[test]
fn only_a_seats_holder_moves_for_it_and_only_once() {
    let game = Game::new("kalah");
    game.call("join", json!({ "secret": STRANGER })).is_refusal(409, "both seats are taken");
    assert_eq!(game.call("join", json!({ "secret": BO })).json()["you"], "2");
    assert_eq!(begin(&game.site, "kalah", ANN).json()["id"], game.id);
    for action in [json!({ "play": "a1" }), json!("resign"), json!({ "propose": "draw" }), json!("decline")] {
        game.act(STRANGER, action).is_refusal(403, "You are watching");
    }
    game.act(BO, json!({ "play": "a1" })).is_refusal(403, "not your move");
    game.act(ANN, json!({ "play": "a2" })).is_refusal(400, "a2");

    // c1 earns another move, so only its turn tells a doubled tap from that move.
    let tap = |played: &str| {
        game.call("act", json!({ "secret": ANN, "turn": 0, "action": { "play": played } })).status
    };
    let mut statuses = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| tap("c1"))).map(|tap| tap.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!((statuses, tap("a1")), ([200, 409, 409, 409], 409));
    let news = game.call("news", json!({ "secret": STRANGER }));
    assert_eq!([&news.json()["view"]["saved"]["moves"], &news.json()["you"]], [&json!(["c1"]), &Value::Null]);
    assert!(news.head.contains("no-cache") && !fs::read_to_string(game.file()).unwrap().contains(ANN));
}

#[test]
fn a_request_for_news_waits_for_the_next_change() {
    let game = Game::new("oware");
    let seen = game.news()["version"].clone();
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| game.call("news", json!({ "secret": BO, "seen": seen })).json());
        game.play(&[(ANN, "F")]);
        assert_eq!(waiting.join().unwrap()["view"]["saved"]["moves"], json!(["f1"]));
    });
}

#[test]
fn watchers_past_the_limit_must_ask_again_while_players_still_wait() {
    let game = Game::new("oware");
    let seen = game.news()["version"].clone();
    let (told, answers) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        (0..201)
            .for_each(|_| _ = scope.spawn(|| told.send(game.call("news", json!({ "seen": seen })).status)));
        assert_eq!(answers.recv().unwrap(), 503);
        let player = scope.spawn(|| game.call("news", json!({ "secret": BO, "seen": seen })).status);
        game.play(&[(ANN, "f1")]);
        assert_eq!(player.join().unwrap(), 200);
    });
    assert_eq!(answers.try_iter().filter(|&status| status == 200).count(), 200);
}

#[test]
fn a_proposal_needs_both_players_and_lapses_with_a_move() {
    let game = Game::new("kalah");
    game.act(BO, json!({ "propose": "take-back" })).is_refusal(409, "cannot be proposed");
    game.act(BO, json!({ "propose": "again" })).is_refusal(409, "cannot be proposed");
    for _ in 0..2 {
        assert_eq!(game.act(BO, json!({ "propose": "draw" })).json()["view"]["result"], Value::Null);
    }
    assert_eq!(game.act(ANN, json!("decline")).json()["proposal"], Value::Null);
    game.act(BO, json!({ "propose": "count" }));
    game.play(&[(ANN, "c1"), (ANN, "a1"), (BO, "a2")]);
    assert_eq!(game.news()["proposal"], Value::Null);
    assert_eq!(game.agree([ANN, BO], "take-back")["view"]["saved"]["moves"], json!(["c1"]));
    assert_eq!(game.agree([BO, ANN], "count")["view"]["result"]["reason"], "agreement");
    game.act(ANN, json!({ "play": "a1" })).is_refusal(409, "the game is over");
    let again = game.agree([BO, ANN], "again");
    assert_eq!([&again["you"], &again["played"], &again["view"]["at"]], [&json!("2"), &json!(1), &json!(0)]);
    assert_eq!(game.act(BO, json!("resign")).json()["view"]["result"]["winner"], "2");
}

#[test]
fn a_game_comes_back_from_its_file_even_if_that_ends_in_half_a_line() {
    let game = Game::new("kalah");
    game.play(&[(ANN, "a1"), (BO, "a2")]);
    game.agree([BO, ANN], "take-back");
    game.play(&[(BO, "b2")]);
    game.act(ANN, json!({ "propose": "draw" }));
    let text = fs::read_to_string(game.file()).unwrap();
    let restarted = Game::from_file(&game.id, &(text.clone() + "{\"keep\":"));
    assert_eq!(restarted.news(), game.news());
    restarted.play(&[(ANN, "b1")]);
    assert_eq!(
        Game::from_file(&game.id, &fs::read_to_string(restarted.file()).unwrap()).news(),
        restarted.news()
    );

    Game::from_file("ab", &text.replacen("\"format\":1", "\"format\":2", 1))
        .call("news", json!({}))
        .is_refusal(500, "newer version");
    Game::from_file("ab", &text.replacen("keep", "", 1))
        .call("news", json!({}))
        .is_refusal(500, "cannot be read");
}

#[test]
fn a_game_of_format_1_still_opens() {
    let game = Game::from_file("ab", include_str!("released/friend-1.jsonl"));
    assert_eq!(game.news()["view"]["saved"]["moves"], json!(["a1", "b2"]));
    assert_eq!(game.act(BO, json!({ "propose": "draw" })).json()["view"]["result"]["winner"], "draw");
}

#[test]
fn old_games_expire_and_a_full_server_says_so() {
    let (joined, unjoined) = (Game::new("kalah"), Game::unjoined("kalah"));
    [&joined, &unjoined].iter().for_each(|game| game.leave_for(2 * DAY));
    assert_eq!(joined.call("news", json!({})).status, 200);
    unjoined.call("join", json!({ "secret": BO })).is_refusal(404, "no such game");
    for number in 1..1000 {
        fs::copy(joined.file(), joined.file().with_file_name(format!("{number}.jsonl"))).unwrap();
    }
    begin(&joined.site, "kalah", BO).is_refusal(429, "1,000 games");
    joined.leave_for(15 * DAY);
    assert_eq!(begin(&joined.site, "kalah", BO).status, 200);
    assert!(!joined.file().exists());
    joined.call("news", json!({ "seen": 1 })).is_refusal(404, "14 days");
}

#[test]
fn faulty_requests_are_refused_with_the_cause() {
    let Game { site, id } = Game::new("kalah");
    begin(&site, "kalah", "short").is_refusal(400, "`secret`");
    begin(&site, "kalahh", BO).is_refusal(400, "kalah");
    begin(&site, "baghchal", BO).is_refusal(400, "no side");
    site.post("/api/friend/news", r#"{"id": "../catalogue"}"#).is_refusal(404, "no such game");
    site.get("/api/friend/news").is_refusal(405, "method");
    begin(&Site::new(|options| options.kiosk = true), "kalah", ANN).is_refusal(403, "kiosk");
    let second = Site::new(|options| options.friends = site.home.path().join("friends"));
    second.post("/api/friend/news", &json!({ "id": id }).to_string()).is_refusal(403, "another `guti serve`");
}
