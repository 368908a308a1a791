//! Other programs' records: listing a file's games, reading some of them, and writing one.

use guti_core::{Record, RuleFile, Side};
use guti_records::{Choice, Collection, Entry, Format, GameRecord, Reader, decode, is_collection};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::Games;
use crate::saved::{SavedFile, SavedGame, read_file, resume};
use crate::{Error, Stop};

const MOST_AT_ONCE: usize = 100;

/// One game's part of a file.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordText {
    /// Its place in the file, from 1.
    number: usize,
    /// The line on which it begins, from 1.
    line: usize,
    text: String,
}

#[derive(Serialize, ToSchema)]
pub struct RecordFile {
    /// Not yet checked. Send them to `/api/read-records`.
    records: Vec<RecordText>,
    /// Says where text was passed over that is part of no game.
    doubt: Option<String>,
    /// The game, if the file is one of Guti's own saved games. There are then no records.
    saved: Option<SavedGame>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadRequest {
    /// Up to 100.
    records: Vec<RecordText>,
    /// The id of the game that they are of, in place of what they say or imply.
    game: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ReadRecords {
    /// In order. If the time runs out, the later ones are left for another request.
    games: Vec<ReadRecord>,
}

#[derive(Default, Serialize, ToSchema)]
pub struct ReadRecord {
    number: usize,
    /// The game, between two people, with its tags and comments in its notes. Null if it cannot be opened.
    saved: Option<SavedGame>,
    /// Why it cannot be opened, with the move and the line.
    problem: Option<String>,
    /// Whether that is because it does not say which game it is.
    needs_game: bool,
    /// What had to be assumed in order to read it.
    doubts: Vec<String>,
    /// The game's name.
    title: Option<String>,
    /// The one who opens the game first; null where the record does not say.
    players: [Option<String>; 2],
    event: Option<String>,
    date: Option<String>,
    /// As the record writes it, such as `1-0`.
    result: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WriteRequest {
    saved: SavedGame,
    /// `togyzkumalak`, `ogn`, `playstrategy`, `baghchal` or `cutegames`. The default is the one that the game was read
    /// from, or else the one that its players use.
    format: Option<String>,
}

pub fn list(bytes: &[u8]) -> Result<RecordFile, Error> {
    if !is_collection(bytes) && Record::is_record(&bytes[..bytes.len().min(guti_core::MAX_FILE_BYTES)]) {
        return Ok(RecordFile { records: Vec::new(), doubt: None, saved: Some(read_file(bytes)?) });
    }
    let text = decode(bytes).map_err(Error::new)?;
    let Collection { entries, doubt } = Collection::of(&text).map_err(Error::new)?;
    let owned = |Entry { number, line, text }| RecordText { number, line, text: text.to_owned() };
    Ok(RecordFile { records: entries.into_iter().map(owned).collect(), doubt, saved: None })
}

fn between_people(record: GameRecord) -> Result<SavedGame, Error> {
    let mut saved = record.into_saved();
    let seats =
        Side::BOTH.map(|side| (format!("side-{}", saved.state.game().side_id(side)), "person".to_owned()));
    saved.notes.extend(seats);
    Ok(SavedGame::of(&resume(saved)?))
}

pub fn read(games: &Games, request: ReadRequest, stop: Stop<'_>) -> Result<ReadRecords, Error> {
    if request.records.len() > MOST_AT_ONCE {
        return Err(Error::new(format!("there are too many `records`. Send {MOST_AT_ONCE} at a time.")));
    }
    let find = |id: &str| games.own_file(id)?.map_or_else(|| RuleFile::built_in(id), Ok);
    let game = request.game.as_deref().map(find).transpose()?;
    let (mut reader, mut games) = (Reader::new(Choice { game, ..Choice::default() }, &find), Vec::new());
    for RecordText { number, line, text } in request.records {
        games.push(match reader.read(&Entry { number, line, text: &text }) {
            Ok(record) => ReadRecord {
                number,
                doubts: record.doubts.clone(),
                title: Some(record.state.game().rules().title()),
                players: record.players().map(|name| name.map(str::to_owned)),
                event: record.tag("Event").map(str::to_owned),
                date: record.tag("Date").map(str::to_owned),
                result: Some(record.result()),
                saved: Some(between_people(record)?),
                ..ReadRecord::default()
            },
            Err(fault) => ReadRecord {
                number,
                problem: Some(fault.to_string()),
                needs_game: fault.needs_game,
                ..ReadRecord::default()
            },
        });
        if stop() {
            break;
        }
    }
    Ok(ReadRecords { games })
}

pub fn write(games: &Games, request: WriteRequest, stop: Stop<'_>) -> Result<SavedFile, Error> {
    let session = request.saved.open(games, stop)?;
    let record = GameRecord::from_saved(&session.state, &session.notes);
    let format = request.format.map_or(Ok(record.format), |id| Format::named(&id));
    let record = format.and_then(|format| record.in_format(format)).map_err(Error::new)?;
    Ok(SavedFile {
        name: format!("{}.{}", session.game().rules().file().id(), record.format.extension()),
        text: record.write(),
    })
}
