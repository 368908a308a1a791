//! Finds where each game of a file begins and ends, without playing any.

use std::borrow::Cow;
use std::collections::HashSet;

use guti_core::Text;

use crate::format::Format;
use crate::tokens::{Kind, Token, Tokens};

/// The size of the largest file that is read.
pub const MOST_BYTES: usize = 50_000_000;
const MOST_GAMES: usize = 200_000;
/// This much of a file shows whether it is a record.
const SAMPLE_BYTES: usize = 64_000;

/// One game's part of a file.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// From 1.
    pub number: usize,
    /// The line on which it begins, from 1.
    pub line: usize,
    pub text: &'a str,
}

/// The games of a file, of which there is at least one.
pub struct Collection<'a> {
    pub entries: Vec<Entry<'a>>,
    /// Says where text was passed over that is part of no game, such as a title.
    pub doubt: Option<String>,
}

/// The text of a file of records.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    if bytes.len() > MOST_BYTES {
        return Err("the file is larger than the limit of 50 MB. Split it into smaller ones.".to_owned());
    }
    let Text { text, .. } = Text::of(bytes);
    if text.contains('\0') {
        return Err(
            "this is not a text file, or is UTF-16 without a byte-order mark. Save it as plain UTF-8 text."
                .to_owned(),
        );
    }
    Ok(text)
}

/// Whether a file has another program's records, and is not one of Guti's own.
pub fn is_collection(bytes: &[u8]) -> bool {
    let Text { text, .. } = Text::of(&bytes[..bytes.len().min(SAMPLE_BYTES)]);
    let is_toml = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| ["format", "name", "kind"].contains(&key.trim()))
    };
    let is_sound =
        |entry: &Entry| Tokens::new(entry.text, 1).next().is_some_and(|first| first.kind != Kind::BrokenTag);
    !text.lines().any(is_toml) && Collection::of(&text).is_ok_and(|found| is_sound(&found.entries[0]))
}

/// What has been seen of the game that is being passed over.
#[derive(Default)]
struct Passed<'a> {
    /// The offset and the line of its first token.
    start: Option<(usize, usize)>,
    tags: HashSet<&'a str>,
    has_broken_tag: bool,
    last_line: usize,
    has_moves: bool,
    has_result: bool,
    /// The line of its position, if that is all that it takes.
    only_line: Option<usize>,
    /// Whether it has anything that only a game has.
    is_game: bool,
}

impl<'a> Passed<'a> {
    fn ends_before(&self, token: &Token) -> bool {
        match token.kind {
            _ if self.only_line.is_some_and(|line| token.line > line) => true,
            // A game may be cut short among its tags.
            Kind::Tag("Event", _)
                if token.line > self.last_line + 1
                    && (self.has_broken_tag || self.tags.iter().any(|&name| name != "Variant")) =>
            {
                true
            }
            Kind::Tag(name, _) => self.has_moves || self.has_result || self.tags.contains(name),
            Kind::BrokenTag => self.has_moves || self.has_result,
            Kind::Position(_) => self.has_moves || self.has_result || !self.tags.is_empty(),
            Kind::Number(number) => {
                self.has_result || (number == 1 && self.has_moves && self.tags.is_empty())
            }
            Kind::Word(_) => self.has_result,
            _ => self.has_result && token.line > self.last_line + 1,
        }
    }

    fn add(&mut self, token: &Token<'a>) {
        self.start.get_or_insert((token.offset, token.line));
        self.last_line = token.line;
        match token.kind {
            Kind::BrokenTag => self.has_broken_tag = true,
            Kind::Unclosed(_) => self.has_moves = true,
            Kind::Tag(name, _) => _ = self.tags.insert(name),
            Kind::Position(_) => self.only_line = Some(token.line),
            Kind::Result(_) => self.has_result = true,
            Kind::Word(word) => {
                self.is_game |=
                    !std::mem::replace(&mut self.has_moves, true) && Format::of_move(word).is_some()
            }
            _ => {}
        }
        self.is_game |= matches!(token.kind, Kind::Tag(..) | Kind::Position(_))
            || (token.kind == Kind::Number(1) && !self.has_moves);
    }
}

impl<'a> Collection<'a> {
    pub fn of(text: &'a str) -> Result<Collection<'a>, String> {
        let (mut entries, mut doubt, mut passed) = (Vec::new(), None, Passed::default());
        for token in Tokens::new(text, 1).map(Some).chain([None]) {
            if token.as_ref().is_none_or(|token| passed.ends_before(token))
                && let Passed { start: Some((offset, line)), is_game, .. } = std::mem::take(&mut passed)
            {
                let text = text[offset..token.as_ref().map_or(text.len(), |next| next.offset)].trim_end();
                if is_game {
                    entries.push(Entry { number: entries.len() + 1, line, text });
                } else {
                    doubt.get_or_insert_with(|| {
                        format!("text that is part of no game was passed over, first on line {line}.")
                    });
                }
            }
            if entries.len() > MOST_GAMES {
                return Err("the file has more games than the limit of 200,000. Split it into smaller ones."
                    .to_owned());
            }
            token.iter().for_each(|token| passed.add(token));
        }
        if entries.is_empty() {
            return Err("no game was found. A record has tags such as [White \"Name\"], moves such as `1. F f`, or a position.".to_owned());
        }
        Ok(Collection { entries, doubt })
    }
}
