//! The rule files that ship inside the program.

macro_rules! games {
    ($($id:literal),* $(,)?) => { &[$(($id, include_str!(concat!("../../games/", $id, ".toml")))),*] };
}

/// Each game's id and text.
pub const GAMES: &[(&str, &str)] =
    games!["tapata", "kanji-guti", "orissa-four-tigers", "orissa-one-tiger", "baghchal", "kalah", "oware"];
