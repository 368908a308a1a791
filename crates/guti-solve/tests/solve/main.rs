//! Solves small games, and checks the tables by other means.

mod disk;
mod hunts;
mod perfect;
mod proving;
mod races;
mod sowing;

use guti_core::engine::{Engine, Job, Key};
use guti_core::{Game, Random, RuleFile, State};
use guti_solve::{Method, Options, Shelf, Table};
use tempfile::TempDir;

fn built_in(id: &str, answers: &[(&str, &str)]) -> Game {
    Game::new(RuleFile::built_in(id).unwrap().resolve(None, answers).unwrap())
}

fn invented(rules: &str) -> Option<Game> {
    let text = format!("format = 1\nname = \"Invented\"\n{rules}");
    Some(Game::new(RuleFile::parse("invented.toml", text.as_bytes()).ok()?.resolve(None, &[]).ok()?))
}

/// A hunter and six prey on nine points.
fn little_hunt(more_rules: &str) -> Game {
    little_hunt_from(r#"{ hunters = ["a1"], prey-in-hand = 6 }"#, more_rules)
}

fn little_hunt_from(start: &str, more_rules: &str) -> Game {
    let lines =
        r#"["a1 b1 c1", "a2 b2 c2", "a3 b3 c3", "a1 a2 a3", "b1 b2 b3", "c1 c2 c3", "a1 b2 c3", "c1 b2 a3"]"#;
    // Hunters who clear prey away do so before anything else.
    let first = if more_rules.contains("clearing") { "hunters" } else { "prey" };
    invented(&format!(
        "[hunt]\nboard.lines = {lines}\nstart = {start}\nfirst.side = \"{first}\"\n{more_rules}"
    ))
    .unwrap()
}

fn pick<'a, T>(random: &mut Random, choices: &'a [T]) -> &'a T {
    &choices[random.below(choices.len() as u32) as usize]
}

fn options(max_pieces: Option<u32>, method: Option<Method>) -> Options {
    let mut options = Options::default();
    (options.max_pieces, options.method, options.nodes) = (max_pieces, method, Some(200_000));
    options
}

struct Home {
    folder: TempDir,
    shelf: Shelf,
}

impl Home {
    fn new() -> Home {
        let folder = TempDir::new().unwrap();
        Home { shelf: Shelf::new(folder.path().into()), folder }
    }

    fn solve(&self, game: &Game, options: &Options) -> Table {
        self.shelf.plan(game, options).unwrap().run(&()).unwrap();
        self.shelf.open(game).unwrap().unwrap()
    }
}

fn key_of(state: &State) -> Key {
    struct KeyOf;
    impl Job for KeyOf {
        type Output = Key;

        fn run<E: Engine>(self, engine: &E, _: &[E::Position], now: &E::Position) -> Key {
            engine.key(now)
        }
    }
    state.run(KeyOf)
}

/// Plays up to this many random moves.
fn wander(state: &mut State, moves: u32, random: &mut Random) {
    for _ in 0..moves {
        if state.outcome().is_none() {
            state.play(pick(random, &state.legal_moves()).as_str()).unwrap();
        }
    }
}
