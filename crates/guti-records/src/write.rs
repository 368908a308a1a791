//! Writes a game as a record.

use std::convert::Infallible;

use guti_core::{Agreement, Reason};

use crate::format::{Format, find, id_of_variant};
use crate::record::{ANSWERS, COUNTED, Comment, GameRecord};
use crate::replay::{ZERO, has_zero};
use crate::result::{Declared, first_side, score};
use crate::tokens::{Kind, Tokens};

const LONGEST_LINE: usize = 79;

type Tags = Vec<(String, String)>;

/// Sets a tag where it stands, or else adds it. `None` takes it out.
fn set(tags: &mut Tags, name: &str, value: Option<String>) {
    match (tags.iter().position(|(each, _)| each.eq_ignore_ascii_case(name)), value) {
        (Some(place), Some(value)) => tags[place].1 = value,
        (Some(place), None) => drop(tags.remove(place)),
        (None, value) => tags.extend(value.map(|value| (name.to_owned(), value))),
    }
}

/// Notes can be edited, so nothing in them is trusted to be a name or to stay on its line.
fn tag_line((name, value): &(String, String)) -> String {
    let name = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{} \"{value}\"]\n", if name.is_empty() { "_" } else { &name })
}

/// A variation whose brackets do not pair up becomes a comment.
fn bracketed(comment: &Comment) -> String {
    let variation = format!("( {} )", comment.text);
    let is_sound = || {
        matches!(
            Tokens::new(&variation, 1).map(|token| token.kind).collect::<Vec<_>>()[..],
            [Kind::Variation(_)]
        )
    };
    if comment.is_variation && is_sound() {
        variation
    } else {
        format!("{{ {} }}", comment.text.replace('}', ")"))
    }
}

/// No line begins with a bracket, which could begin a tag.
fn wrapped(text: &str) -> String {
    let (mut lines, mut length) = (String::new(), 0);
    for word in text.split_whitespace() {
        let letters = word.chars().count();
        if length > 0 {
            let breaks = length + 1 + letters > LONGEST_LINE && !word.starts_with('[');
            lines.push(if breaks { '\n' } else { ' ' });
            length = if breaks { 0 } else { length + 1 };
        }
        lines += word;
        length += letters;
    }
    lines
}

impl GameRecord {
    /// The same game for another program. It fails if the format cannot name the board's holes or points.
    pub fn in_format(mut self, format: Format) -> Result<GameRecord, String> {
        let game = self.state.game();
        if !format.fits(game) {
            let (name, usual) = (game.rules().file().name(), Format::usual_for(game).id());
            return Err(format!(
                "{name} cannot be written in the format `{}`. Choose `{usual}`.",
                format.id()
            ));
        }
        if format != self.format {
            self.tags.retain(|(name, _)| !["Variant", "FEN"].contains(&&**name));
            for (name, _) in &mut self.tags {
                let seat = self.format.seats().iter().position(|seat| seat == name);
                *name = seat.map_or(name.clone(), |seat| format.seats()[seat].to_owned());
            }
            if find(&self.tags, "Result").is_some() {
                set(&mut self.tags, "Result", Some(String::new()));
            }
        }
        Ok(GameRecord { format, ..self })
    }

    /// The result as the record writes it, such as `1-0`. The tag's own stands while it is true.
    pub fn result(&self) -> String {
        let state = &self.state;
        let given =
            find(&self.tags, "Result").and_then(Declared::of_tag).filter(|given| given.is_true_of(state));
        let is_counted = state.outcome().is_some_and(|outcome| outcome.reason != Reason::Resignation)
            && state.agreed() != Some(Agreement::Draw);
        let counted = score(state)
            .map(Declared::Score)
            .filter(|score| self.format == Format::Ogn && is_counted && score.is_true_of(state));
        given.or(counted).unwrap_or_else(|| Declared::of(state)).text()
    }

    /// Its own tags, and any more that a reader needs in order to play the game as it was played.
    fn all_tags(&self, start: Option<String>, moves: &[String]) -> Tags {
        let (rules, format, mut tags) = (self.state.game().rules(), self.format, self.tags.clone());
        if tags.is_empty() && format != Format::Baghchal {
            let roster =
                ["Event", "Site", "Date", "Round"].into_iter().chain(format.seats()).chain(["Result"]);
            tags = roster.map(|name| (name.to_owned(), "?".to_owned())).collect();
        }
        let id = rules.file().id();
        let start = find(&tags, "FEN").map(str::to_owned).or(start);
        // With no moves, a record may not show its format.
        let read_as = Format::of(moves.iter().map(String::as_str), start.as_deref(), &tags);
        let goes_without_saying = matches!(read_as, Some(read_as @ (Format::Togyzkumalak | Format::Baghchal)) if read_as.games()[0] == id);
        let is_named = find(&tags, "Variant").map(|variant| id_of_variant(variant) == id.to_lowercase());
        if !is_named.unwrap_or(goes_without_saying) {
            set(&mut tags, "Variant", None);
            // Aualé opens only a file that begins with this tag.
            let place = if format == Format::Ogn { 0 } else { tags.len() };
            tags.insert(place, ("Variant".to_owned(), format.variant(id).to_owned()));
        }
        if !tags.is_empty() {
            set(&mut tags, "Result", Some(self.result()));
        }
        set(&mut tags, "FEN", start);
        if self.state.agreed() == Some(Agreement::Count) && format != Format::Ogn {
            set(&mut tags, "Termination", Some(COUNTED.to_owned()));
        }
        let usual = read_as
            .unwrap_or(Format::usual_for(self.state.game()))
            .rulings(rules.file(), false)
            .swap_remove(0)
            .0;
        let usual =
            rules.file().readings().iter().find(|reading| usual.as_ref().is_none_or(|id| *id == reading.id));
        let changed =
            rules.answers().iter().filter(|given| usual.is_none_or(|usual| !usual.answers.contains(given)));
        let changed: Vec<String> = changed.map(|(asked, answer)| format!("{asked}={answer}")).collect();
        set(&mut tags, ANSWERS, (!changed.is_empty()).then(|| changed.join(" ")));
        tags
    }

    /// The record's text, which ends with a new line. A blank line must part it from the next.
    pub fn write(&self) -> String {
        let (notation, first, mut comments) =
            (self.format.notation(), first_side(&self.state), self.comments.iter().peekable());
        let (mut words, mut start, mut number, mut mover) = (Vec::new(), None, 0, first);
        let mut moves = Vec::new();
        let Ok(()) = self.state.retrace(|state| {
            match state.last_move_in(notation) {
                Some(mut played) => {
                    if mover == first || number == 0 {
                        number += 1;
                        words.push(format!("{number}{}", if mover == first { "." } else { "..." }));
                    }
                    let is_over = state
                        .outcome()
                        .is_some_and(|end| ![Reason::Resignation, Reason::Agreement].contains(&end.reason));
                    played.extend((is_over && self.format == Format::Baghchal).then_some('#'));
                    moves.push(played.clone());
                    words.push(played);
                }
                None => {
                    let mut first = state.clone();
                    first.resume();
                    start = (first.position() != state.game().start().position())
                        .then(|| first.position_in(notation));
                }
            }
            words.extend(
                std::iter::from_fn(|| comments.next_if(|comment| comment.after <= state.move_count()))
                    .map(bracketed),
            );
            mover = state.to_move();
            Ok::<(), Infallible>(())
        });
        let tags: String = self.all_tags(start, &moves).iter().map(tag_line).collect();
        let omits_star = matches!(self.format, Format::Ogn | Format::Baghchal);
        words.extend(Some(self.result()).filter(|result| result != "*" || !omits_star));
        words.extend(has_zero(&self.state, self.format).then(|| format!("{{{ZERO}}}")));
        let parts = [tags, wrapped(&words.join(" ")) + "\n"];
        parts.into_iter().filter(|part| part.len() > 1).collect::<Vec<_>>().join("\n")
    }
}
