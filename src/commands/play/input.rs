//! What a player types.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use guti_core::notation;

/// Longer than any move or path. The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4096;

pub const HELP: &str = "\
  moves [MOVE] list the legal moves, or those that begin with MOVE
  hint         ask the computer for a good move
  undo         take back your last move
  resign       give up this game
  agree draw   end a game between two people as a draw; or agree count, to count it
  board        show the board and the position in notation
  rules        show the rules and their sources
  save [FILE]  save the game; resume it with `guti play FILE`. FILE.pgn is a record
  next         once a game is over, start the next
  quit         leave";

pub enum Request {
    Nothing,
    Move(String),
    /// With the points that they begin with.
    Moves(Vec<String>),
    Hint,
    Undo,
    Resign,
    /// With the word that says how.
    Agree(String),
    Board,
    Rules,
    Save(Option<PathBuf>),
    Next,
    Help,
    Quit,
    EndOfInput,
}

pub fn read(input: &mut impl BufRead) -> io::Result<Request> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(Request::EndOfInput);
    }
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    // A script saved as UTF-16 is ASCII between zeros, after a byte order mark that is not UTF-8.
    bytes.retain(|&byte| byte != 0);
    let line = String::from_utf8_lossy(&bytes);
    let line = line.trim_start_matches(['\u{feff}', '\u{fffd}']).trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Ok(match word.to_lowercase().as_str() {
        "" => Request::Nothing,
        "moves" => Request::Moves(notation::typed_path(rest)),
        "hint" => Request::Hint,
        "undo" => Request::Undo,
        "resign" => Request::Resign,
        "agree" => Request::Agree(rest.trim().to_lowercase()),
        "draw" | "count" => Request::Agree(word.to_lowercase()),
        "board" => Request::Board,
        "rules" => Request::Rules,
        "save" => {
            Request::Save(Some(rest.trim().trim_matches('"')).filter(|path| !path.is_empty()).map(file_path))
        }
        "next" | "new" => Request::Next,
        "help" | "?" => Request::Help,
        "quit" | "exit" | "q" => Request::Quit,
        _ => Request::Move(line.to_lowercase()),
    })
}

/// No shell has seen this path, so `~` is still to be expanded.
fn file_path(text: &str) -> PathBuf {
    text.strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or_else(|| text.into())
}
