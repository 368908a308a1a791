//! Keeps a record's tags and comments in a saved game's notes, so that they go wherever the game does.
//!
//! The moves can be taken back while the notes stay. So what is true only of one line of play is kept under a mark of
//! that line, and is passed over on any other.

use std::collections::HashMap;

use guti_core::{Record, State};

use crate::format::Format;
use crate::record::{Comment, GameRecord};

/// Its value is the format, and the mark of the whole game.
const RECORD: &str = "record";
const TAG: &str = "tag-";
/// By whether it is a variation.
const COMMENTS: [&str; 2] = ["comment-", "variation-"];
/// The tags that tell how the game ended.
const OF_THE_END: [&str; 6] = ["Result", "PlyCount", "Winner", "Loser", "Adjudicated", "Termination"];

/// For each number of moves from none to all: that number, and a hash (FNV-1a) of the moves. Saved games hold these.
fn marks(state: &State) -> Vec<String> {
    let add = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let (mut marks, mut hash) = (vec!["0".to_owned()], 0x811c_9dc5);
    for played in state.moves() {
        hash = played.bytes().chain([b' ']).fold(hash, add);
        marks.push(format!("{}-{:04x}", marks.len(), hash >> 16));
    }
    marks
}

impl GameRecord {
    /// As a saved game. Every note but those of the players is the record's.
    pub fn into_saved(self) -> Record {
        let (marks, mut saved) = (marks(&self.state), Record::new(self.state));
        saved.notes.push((RECORD.to_owned(), format!("{} {}", self.format.id(), marks[marks.len() - 1])));
        saved.notes.extend(self.tags.into_iter().map(|(name, value)| (format!("{TAG}{name}"), value)));
        for of_move in self.comments.chunk_by(|one, other| one.after == other.after) {
            for (prefix, is_variation) in COMMENTS.into_iter().zip([false, true]) {
                let texts: Vec<&str> = of_move
                    .iter()
                    .filter(|each| each.is_variation == is_variation)
                    .map(|each| &*each.text)
                    .collect();
                saved.notes.extend(
                    (!texts.is_empty())
                        .then(|| (format!("{prefix}{}", marks[of_move[0].after]), texts.join("\n"))),
                );
            }
        }
        saved
    }

    /// Whether a saved game began as another program's record.
    pub fn is_in(notes: &[(String, String)]) -> bool {
        notes.iter().any(|(key, value)| {
            key == RECORD && Format::named(value.split(' ').next().unwrap_or_default()).is_ok()
        })
    }

    /// A saved game, with whatever its notes have kept of a record.
    pub fn from_saved(state: &State, notes: &[(String, String)]) -> GameRecord {
        let (marks, mut record) = (marks(state), GameRecord::new(state.clone()));
        let by_key: HashMap<&str, &str> = notes.iter().map(|(key, value)| (&**key, &**value)).collect();
        let (format, mark) = by_key.get(RECORD).and_then(|value| value.split_once(' ')).unwrap_or_default();
        record.format =
            Format::named(format).ok().filter(|format| format.fits(state.game())).unwrap_or(record.format);
        let has_same_end = mark == marks[marks.len() - 1];
        let tags =
            notes.iter().filter_map(|(key, value)| Some((key.strip_prefix(TAG)?.to_owned(), value.clone())));
        record.tags = tags.filter(|(name, _)| has_same_end || !OF_THE_END.contains(&&**name)).collect();
        for (after, mark) in marks.iter().enumerate() {
            for (prefix, is_variation) in COMMENTS.into_iter().zip([false, true]) {
                let lines =
                    by_key.get(&*format!("{prefix}{mark}")).into_iter().flat_map(|texts| texts.lines());
                record.comments.extend(lines.map(|text| Comment::new(after, text, is_variation)));
            }
        }
        record
    }
}
