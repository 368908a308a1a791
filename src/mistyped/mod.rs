//! Says why a call has words too many, and what to type in its place.

mod call;

use std::ops::Range;
use std::path::Path;

use clap::ArgAction;
use clap::error::ErrorKind;
use guti_core::notation::split_moves;
use guti_core::words::{list, quoted};
use guti_library::games_meant;

use crate::WrongCall;
use call::{Call, open};

/// A longer call is not looked into.
const MOST_WORDS: usize = 60;
/// The options that a value may have been meant for. Any value fits some others, such as `--seed`.
const LEFT_OUT: [&str; 11] = [
    "--set",
    "--reading",
    "--position",
    "--vary",
    "--level",
    "--as",
    "--games",
    "--port",
    "--csv",
    "--html",
    "--save",
];

/// Exits as clap does, unless there is more to say.
pub fn refused(error: clap::Error) -> anyhow::Error {
    let call = Call::typed();
    let advice = match error.kind() {
        _ if call.0.len() > MOST_WORDS => None,
        ErrorKind::UnknownArgument => split_up(&call).or_else(|| stray_words(&call)),
        ErrorKind::ValueValidation => split_up(&call),
        ErrorKind::InvalidSubcommand => no_command(&call),
        _ => None,
    };
    advice.map_or_else(|| error.exit(), |advice| WrongCall(advice).into())
}

/// `replay` takes any words as its moves, so there a name or position in pieces fails only later.
pub fn failed(error: anyhow::Error) -> anyhow::Error {
    let call = Call::typed();
    let is_unopened = |error: &guti_core::Error| error.kind() != guti_core::ErrorKind::Move;
    let may_be_split = error.downcast_ref().is_some_and(is_unopened) && call.0.len() <= MOST_WORDS;
    may_be_split.then(|| split_up(&call)).flatten().map_or(error, |advice| WrongCall(advice).into())
}

fn advice(cause: &str, call: &Call) -> String {
    format!("{cause}. Try:\n  {}", call.line())
}

/// Each run of two words or more that begins here, the longest first.
fn runs(call: &Call, start: usize) -> impl Iterator<Item = Range<usize>> {
    (start + 2..=call.run_from(start).end).rev().map(move |end| start..end)
}

/// One argument that the shell has cut at its spaces.
fn split_up(call: &Call) -> Option<String> {
    unquoted_position(call)
        .or_else(|| (call.command().1..call.0.len()).find_map(|start| split_game(call, start)))
}

fn unquoted_position(call: &Call) -> Option<String> {
    let start = call.0.iter().position(|word| word == "--position")? + 1;
    call.0.get(start).filter(|first| !first.trim().contains(' '))?;
    let quoted = || runs(call, start).map(|words| call.replacing(words.clone(), [call.joined(words)]));
    // If it is wrong as well as unquoted, it is taken to have as many parts as the game's start.
    let as_the_start = || {
        let without = call.replacing(start - 1..call.run_from(start).end, [""; 0]).state()?;
        quoted().find(|call| call.0[start].split(' ').count() == without.position().split(' ').count())
    };
    let sound = quoted().find(|call| call.state().is_some());
    let mended =
        sound.or_else(|| as_the_start().filter(Call::parses)).or_else(|| quoted().find(Call::parses))?;
    Some(advice("a position has spaces in it, so it needs quotes", &mended))
}

fn split_game(call: &Call, start: usize) -> Option<String> {
    let before = &call.0[start.checked_sub(1)?];
    let is_game = before == "--from" || start == game_word(call)?;
    if !is_game || open(&call.0[start]).is_some() {
        return None;
    }
    runs(call, start).find_map(|words| {
        let name = call.joined(words.clone());
        let (cause, word) = match &games_meant(&name, &[])[..] {
            _ if Path::new(&name).is_file() => {
                (format!("{} has spaces in it, so it needs quotes", quoted(&name)), name)
            }
            _ if open(&name.replace(' ', "-")).is_some() => {
                (one_word(&name, &[]), name.to_lowercase().replace(' ', "-"))
            }
            [] => return None,
            // The last word may be a move, which a misspelling would pass for.
            _ if name.contains(|letter: char| letter.is_ascii_digit()) => return None,
            [id, others @ ..] => (one_word(&name, others), id.clone()),
        };
        Some(advice(&cause, &call.replacing(words, [word])))
    })
}

fn one_word(name: &str, others: &[String]) -> String {
    let cause = format!("{} is several words, but a game is named by its id, which is one", quoted(name));
    match others {
        [] => cause,
        _ => format!("{cause}. You may also mean {}", list(others.iter().take(5).map(|id| quoted(id)), "or")),
    }
}

/// Where `GAME` stands: at the first word that is neither an option nor an option's value.
fn game_word(call: &Call) -> Option<usize> {
    let (command, first) = call.command();
    let is_own = |&word: &usize| !call.0[word].starts_with('-') && call.option(&call.0[word - 1]).is_none();
    let takes_game = command.get_positionals().any(|argument| argument.get_id() == "game");
    (first..call.0.len()).filter(|_| takes_game).find(is_own)
}

/// `guti kalah`.
fn no_command(call: &Call) -> Option<String> {
    let words = Some(call.run_from(0)).filter(|_| call.command().1 == 0)?;
    if let Some(word @ ("import" | "export" | "search")) = call.0.first().map(String::as_str) {
        let cause = format!("`{word}` belongs to the catalogue of evidence");
        let command: &[&str] = if word == "export" { &["search", "--format", "csv"] } else { &[word] };
        return Some(advice(&cause, &call.replacing(0..1, ["evidence"].iter().chain(command).copied())));
    }
    let game = Some(call.0[words.clone()].join("-")).filter(|game| open(game).is_some())?;
    let cause = format!("{} is a game, and a command comes first", quoted(&game));
    Some(advice(&cause, &call.replacing(words, ["play", &game])))
}

fn stray_words(call: &Call) -> Option<String> {
    let at = call.stray()?;
    let words = call.run_from(at);
    let command = format!("`guti {}`", call.joined(0..call.command().1));
    let cause = moves(call, words.clone(), &command)
        .or_else(|| split_value(call, words.clone()))
        .or_else(|| option_left_out(call, words.clone()))
        .or_else(|| another_game(call, at, &command));
    let help = format!("guti help {}", call.joined(0..call.command().1));
    let cause = cause.unwrap_or_else(|| {
        format!("{command} has no place for it. Put the name of an option before it, or quotes round a value that has spaces. `{help}` lists the options.")
    });
    Some(format!("unexpected argument {}: {cause}", quoted(&call.0[at])))
}

/// `guti analyse kalah c1`.
fn moves(call: &Call, words: Range<usize>, command: &str) -> Option<String> {
    let mut rest = call.replacing(words.clone(), [""; 0]);
    let (mut state, moves) = (rest.state()?, split_moves(&call.joined(words)));
    let board = state.board();
    let is_site = |name: &String| board.site_names().contains(&name.as_str());
    guti_core::notation::typed_path(moves.first()?)
        .first()
        .filter(|&first| is_site(first) || first == "pass")?;
    let game = &call.0[game_word(call)?];
    let replay = Call(["replay".to_owned(), game.clone()].into_iter().chain(moves.clone()).collect());
    if let Err(refusal) = moves.iter().try_for_each(|each| state.play(each)) {
        return Some(format!("{command} takes no moves, and these could not be played: {refusal}"));
    }
    if call.option("--position").is_none() || !matches!(open(game)?, guti_library::Source::Rules(_)) {
        return Some(advice(&format!("{command} takes no moves, but `guti replay` does"), &replay));
    }
    if let Some(given) = rest.0.iter().position(|word| word == "--position") {
        rest.0.drain(given..given + 2);
    }
    rest.0.extend(["--position".to_owned(), state.position()]);
    let cause =
        format!("{command} takes no moves, but it takes the position that `guti replay` shows after them");
    Some(advice(&cause, &rest))
}

/// `guti play kalah seeds=3`, and `--set seeds=3 capture-side=own`.
fn option_left_out(call: &Call, words: Range<usize>) -> Option<String> {
    let (first, state) = (&call.0[words.start], call.replacing(words.clone(), [""; 0]).state());
    let before = call.0.get(words.start.wrapping_sub(2)).filter(|&before| call.option(before).is_some());
    let repeats = |name: &&str| {
        call.option(name).is_some_and(|option| matches!(option.get_action(), ArgAction::Append))
    };
    let suits = |&option: &&str| match (option, &state) {
        ("--set" | "--level" | "--games" | "--port", _) => true,
        ("--reading", Some(state)) => {
            state.game().rules().file().readings().iter().any(|reading| reading.id == *first)
        }
        ("--vary", Some(state)) => {
            state.game().rules().file().questions().iter().any(|asked| asked.id == *first)
        }
        ("--as", Some(state)) => state.game().side(first).is_ok() || ["both", "none"].contains(&&**first),
        ("--position", Some(state)) => state.game().start_from(&call.joined(words.clone())).is_ok(),
        ("--save", _) => first.ends_with(".guti"),
        _ => Path::new(first).extension().is_some_and(|ending| ending == &option[2..]),
    };
    let named = |option: &str| {
        let values = if option == "--position" {
            vec![call.joined(words.clone())]
        } else {
            call.0[words.clone()].to_vec()
        };
        let mended =
            call.replacing(words.clone(), values.into_iter().flat_map(|value| [option.to_owned(), value]));
        let works = mended.parses() && (state.is_none() || mended.state().is_some());
        works.then(|| advice(&format!("it may need {option} before it"), &mended))
    };
    before
        .map(String::as_str)
        .filter(repeats)
        .into_iter()
        .chain(LEFT_OUT.into_iter().filter(suits))
        .find_map(named)
}

/// `--save our game.guti`, `--set seeds = 3` and `guti new --from oware French Wari`.
fn split_value(call: &Call, words: Range<usize>) -> Option<String> {
    let words = words.start.checked_sub(1)?..words.end;
    let (option, typed) = (call.option(call.0.get(words.start.wrapping_sub(1))?), call.joined(words.clone()));
    let (cause, value) = match option.as_ref().and_then(|option| option.get_long()) {
        Some("set") => (
            "an answer is written QUESTION=ANSWER, with no spaces",
            typed.replace('=', " ").split_whitespace().collect::<Vec<_>>().join("="),
        ),
        Some("reading") => ("a reading is named by one word", typed.replace(' ', "-").to_lowercase()),
        Some("save" | "csv" | "html" | "as") => ("a value that has spaces in it needs quotes", typed),
        None if call.0[0] == "new" => ("a name that has spaces in it needs quotes", typed),
        _ => return None,
    };
    Some(call.replacing(words, [value]))
        .filter(|mended| mended.state().is_some())
        .map(|mended| advice(cause, &mended))
}

/// `guti study kalah oware`, and `guti schema kalah`.
fn another_game(call: &Call, at: usize, command: &str) -> Option<String> {
    open(&call.0[at])?;
    Some(match game_word(call) {
        Some(_) => format!("{command} takes one game at a time. Run it once for each."),
        None => advice(
            &format!("{command} takes no game there"),
            &Call(vec!["rules".to_owned(), call.0[at].clone()]),
        ),
    })
}
