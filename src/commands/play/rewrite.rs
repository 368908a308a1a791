//! Brings a saved game's text up to date, and leaves what its owner wrote there.

use anyhow::{Result, ensure};
use guti_core::{MAX_FILE_BYTES, Record};
use toml_edit::{Array, Decor, DocumentMut, Item, RawString, TableLike, Value};

/// What play can change, besides the moves and the notes.
const CHANGING: [&str; 4] = ["start", "resigned", "agreed", "result"];
const MOVES_A_LINE: usize = 10;

/// `earlier` is a file of the same game, at another point in it.
pub fn rewrite(earlier: &[u8], record: &Record) -> Result<String> {
    let mut file: DocumentMut = guti_core::decode("the saved game", earlier)?.parse()?;
    let fresh: DocumentMut = record.write()?.parse()?;
    // The comments of keys that have gone.
    let mut loose = String::new();
    for key in CHANGING {
        set(file.as_table_mut(), key, fresh.get(key).and_then(Item::as_str), &mut loose);
    }
    if let Some(Value::Array(moves)) = file["moves"].as_value_mut() {
        *moves = with_moves(moves, &record.state.moves())?;
    }
    if let Some(notes) = file.entry("notes").or_insert_with(toml_edit::table).as_table_like_mut() {
        let earlier: Vec<String> = notes.iter().map(|(key, _)| key.to_owned()).collect();
        for key in earlier.iter().filter(|&key| record.notes.iter().all(|(kept, _)| kept != key)) {
            set(notes, key, None, &mut loose);
        }
        record.notes.iter().for_each(|(key, text)| set(notes, key, Some(text), &mut loose));
    }
    let mut text = file.to_string();
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text += &loose;
    if earlier.contains(&b'\r') {
        text = text.replace('\n', "\r\n");
    }
    ensure!(
        text.len() <= MAX_FILE_BYTES,
        "the saved game would be larger than the limit of 1 MB. Undo some moves."
    );
    Ok(text)
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The comments in the space between two things, each with whether it has a line to itself.
fn comments(space: &str) -> impl Iterator<Item = (&str, bool)> {
    let lines = space.lines().map(str::trim).enumerate();
    lines.filter(|(_, line)| line.starts_with('#')).map(|(number, line)| (line, number > 0))
}

fn set(table: &mut dyn TableLike, key: &str, text: Option<&str>, loose: &mut String) {
    match (table.get_key_value_mut(key), text) {
        (None, Some(text)) => drop(table.insert(key, toml_edit::value(text))),
        (Some((_, Item::Value(value))), Some(text)) => {
            let is_outdated = match value {
                Value::String(old) => old.value() != text,
                Value::Integer(old) => old.value().to_string() != text,
                // Only the owner writes anything else.
                _ => false,
            };
            if is_outdated {
                let decor = value.decor().clone();
                *value = text.into();
                *value.decor_mut() = decor;
            }
        }
        (Some((name, item)), None) => {
            let spaces =
                [name.leaf_decor().prefix(), item.as_value().map(Value::decor).and_then(Decor::suffix)];
            loose.extend(
                spaces.into_iter().map(text_of).flat_map(comments).map(|(line, _)| format!("{line}\n")),
            );
            table.remove(key);
        }
        _ => {}
    }
}

/// Each comment stays after its move. If that has been taken back, the comment names it, and moves to where the game
/// took another course.
fn with_moves(earlier: &Array, moves: &[String]) -> Result<Array> {
    let around = earlier.iter().enumerate().flat_map(|(index, played)| {
        [(index, text_of(played.decor().prefix())), (index + 1, text_of(played.decor().suffix()))]
    });
    let spaces = around.chain([(earlier.len(), text_of(Some(earlier.trailing())))]);
    let played: Vec<&str> = earlier.iter().map(|played| played.as_str().unwrap_or_default()).collect();
    let bare = |played: &str| played.replace([' ', '-'], "").to_lowercase();
    let shared = played.iter().zip(moves).take_while(|(old, new)| bare(old) == bare(new)).count();
    let (mut text, mut written) = ("[".to_owned(), 0);
    let mut write_to = |end: usize, text: &mut String| {
        let more = &moves[written..end.min(moves.len())];
        for line in more.chunks(MOVES_A_LINE) {
            *text += "\n ";
            text.extend(line.iter().map(|played| format!(" {},", Value::from(played))));
        }
        written += more.len();
        !more.is_empty()
    };
    for (after, space) in spaces {
        for (comment, is_alone) in comments(space) {
            let has_line = write_to(after.min(shared), &mut text) && after <= shared || text == "[";
            text += if has_line && !is_alone { " " } else { "\n  " };
            text += comment;
            if after > shared {
                text += &format!(
                    " (after {}, which was taken back)",
                    played[after - 1].replace(char::is_whitespace, "")
                );
            }
        }
    }
    write_to(moves.len(), &mut text);
    let mut array = (text + "\n]").parse::<Value>()?.as_array().cloned().unwrap_or_default();
    *array.decor_mut() = earlier.decor().clone();
    Ok(array)
}

#[cfg(test)]
mod tests {
    use guti_core::{Game, Random, RuleFile};

    use super::*;

    #[test]
    fn a_comment_on_a_move_that_is_taken_back_names_that_move() {
        let game = Game::new(RuleFile::built_in("kalah").unwrap().resolve(None, &[]).unwrap());
        let mut record = Record::new(game.start());
        ["c1", "f1"].iter().for_each(|played| record.state.play(played).unwrap());
        let earlier = record.write().unwrap().replace("\"f1\",", "\"f1\", # bold");
        record.state.undo();
        record.state.play("a1").unwrap();
        let text = rewrite(earlier.as_bytes(), &record).unwrap();
        assert!(text.contains("\"c1\",\n  # bold (after f1, which was taken back)\n  \"a1\","), "{text}");
    }

    /// Whatever is played, undone or noted, the rewritten file says what a fresh one would.
    #[test]
    fn a_rewritten_file_is_the_same_game_with_every_comment_in_it() {
        for (seed, id) in (0..24).zip(["kalah", "baghchal"].into_iter().cycle()) {
            let random = &mut Random::new(seed, 0);
            let mut record =
                Record::new(Game::new(RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap()).start());
            record.notes.push(("seed".to_owned(), "1".to_owned()));
            let (mut text, mut made) = (record.write().unwrap(), 0);
            for _ in 0..8 {
                let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
                // Half of the files have no comments, and so must have the very lines of a fresh one.
                for _ in 0..(seed / 2 % 2 * 3) {
                    let line = random.below(lines.len() as u32) as usize;
                    lines[line] += &format!("{}# <{made}>", [" ", "\n"][random.below(2) as usize]);
                    made += 1;
                }
                (0..random.below(12)).for_each(|_| _ = record.state.undo());
                let more = random.below(25);
                record.state.play_at_random(random, more);
                if random.below(3) == 0 {
                    record.state.resign(record.state.to_move());
                }
                record.notes.truncate(1);
                record.notes.extend((random.below(2) == 0).then(|| ("nodes".to_owned(), more.to_string())));

                text = rewrite(lines.join("\n").as_bytes(), &record).unwrap();
                let read = Record::parse("rewritten", text.as_bytes()).unwrap();
                assert_eq!(read.write().unwrap(), record.write().unwrap(), "{text}");
                assert!(
                    (0..made).all(|number| text.matches(&format!("# <{number}>")).count() == 1),
                    "{text}"
                );
                let sorted =
                    |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
                assert!(made > 0 || sorted(&text) == sorted(&record.write().unwrap()), "{text}");
            }
        }
    }
}
