//! Prints lines for `src/puzzles.tsv`: `cargo run -p guti-api --example find_puzzles GAME...`

use guti_core::{Error, Game, RuleFile, State};
use guti_search::{Level, Limits, Opponent, analyse, forced_wins};

/// The lengths of a game's puzzles, the easiest first.
const LENGTHS: [u32; 8] = [1, 1, 2, 2, 2, 3, 3, 3];
const GAMES: u64 = 20_000;

fn main() -> Result<(), Error> {
    for id in std::env::args().skip(1) {
        let game = Game::new(RuleFile::built_in(&id)?.resolve(None, &[])?);
        let (mut wanted, mut found) = (LENGTHS.to_vec(), Vec::new());
        for seed in 0..GAMES {
            let Some(&length) = wanted.get(seed as usize % wanted.len().max(1)) else { break };
            let is_wanted =
                |start: &State| is_puzzle(start, length) && !found.contains(&(length, start.position()));
            // One puzzle from a game, so that none is part of another.
            if let Some(start) = last_positions(&game, seed)?.into_iter().find(is_wanted) {
                wanted.remove(seed as usize % wanted.len());
                found.push((length, start.position()));
            }
        }
        found.sort();
        found.iter().for_each(|(length, start)| println!("{id}\t{length}\t{start}"));
    }
    Ok(())
}

/// The end of a game between two of the lower levels, if somebody won it.
fn last_positions(game: &Game, seed: u64) -> Result<Vec<State>, Error> {
    let mut state = game.start();
    let level = |side: usize| Level::new(1 + (seed >> (2 * side)) as u8 % 3).expect("there are five levels");
    while state.move_count() < 300 {
        let Some(chosen) = Opponent::new(level(state.to_move().index()), seed).choose(&state) else { break };
        state.play(&chosen)?;
    }
    let mut positions = Vec::new();
    let is_won = state.outcome().is_some_and(|outcome| outcome.winner.is_some());
    while is_won && positions.len() < 10 && state.undo() {
        positions.push(game.start_from(&state.position())?);
    }
    Ok(positions)
}

/// One move of several wins in time, and the choice matters: some other move throws the win away or puts it far off.
fn is_puzzle(start: &State, length: u32) -> bool {
    let (side, wins) = (start.to_move(), forced_wins(start, start.to_move(), length));
    let lengths: Vec<u32> = wins.iter().filter_map(|win| win.1).collect();
    let spoils = |value: &guti_search::MoveValue| value.proof.is_none_or(|proof| proof.winner != Some(side));
    wins.len() >= 3
        && lengths == [length]
        && 2 * analyse(start, Limits::nodes(100_000)).moves.iter().filter(|value| spoils(value)).count()
            >= wins.len()
}
