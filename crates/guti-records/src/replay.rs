//! One game's text as its parts, and those played through under given rules.

use guti_core::notation::split_letters;
use guti_core::words::quoted;
use guti_core::{Agreement, Game, Reason, State};

use crate::collection::Entry;
use crate::format::{Format, find};
use crate::record::{COUNTED, Comment, Fault, GameRecord};
use crate::result::{Declared, first_side, score};
use crate::tokens::{Kind, Tokens, unescaped};

const MOST_BYTES: usize = 500_000;
const MOST_MOVES: usize = 10_000;
/// PlayOK's mark of a game that ends because a player has no counters.
pub const ZERO: &str = "zero";

struct WrittenMove {
    text: String,
    line: usize,
    /// The record's own number for it.
    number: Option<u32>,
}

#[derive(Default)]
pub struct Parts {
    game: usize,
    pub tags: Vec<(String, String)>,
    /// With its line.
    start: Option<(String, usize)>,
    /// Whether it is a position and moves on one line.
    pub is_suite: bool,
    moves: Vec<WrittenMove>,
    comments: Vec<Comment>,
    /// After the moves, and in the tag; each with its line.
    results: [Option<(Declared, usize)>; 2],
}

impl Parts {
    pub fn of(entry: &Entry) -> Result<Parts, Fault> {
        let (mut parts, mut number) = (Parts { game: entry.number, ..Parts::default() }, None);
        if entry.text.len() > MOST_BYTES {
            return Err(parts
                .fault(entry.line, "this game is larger than the limit of 500 KB. Shorten its comments."));
        }
        for token in Tokens::new(entry.text, entry.line) {
            let (line, after) = (token.line, parts.moves.len());
            match token.kind {
                Kind::Tag(name, value) => parts.add_tag(name, unescaped(value), line)?,
                Kind::BrokenTag => {
                    return Err(parts
                        .fault(line, "this tag is damaged. Write it on one line, as in [White \"Name\"]."));
                }
                Kind::Position(position) => {
                    (parts.start, parts.is_suite) = (Some((position.to_owned(), line)), true)
                }
                Kind::Number(given) => number = Some(given),
                Kind::Word(word) => {
                    parts.moves.extend(split_letters(word).into_iter().map(|text| WrittenMove {
                        text: text.to_owned(),
                        line,
                        number,
                    }));
                }
                Kind::Total(total) if after > 0 => parts.moves[after - 1].text += total,
                Kind::Comment(text) | Kind::Total(text) => {
                    parts.comments.push(Comment::new(after, text, false))
                }
                Kind::Variation(text) => parts.comments.push(Comment::new(after, text, true)),
                Kind::Unclosed(bracket) => {
                    return Err(
                        parts.fault(line, format!("a bracket here is never closed. Add its `{bracket}`."))
                    );
                }
                Kind::Result(declared) => parts.results[0] = Some((declared, line)),
            }
        }
        if parts.moves.len() > MOST_MOVES {
            return Err(parts.fault(
                entry.line,
                "this game is longer than the limit of 10,000 moves. Begin it from a later position.",
            ));
        }
        parts.comments.retain(|comment| !comment.text.is_empty());
        parts.start = parts.start.filter(|(position, _)| !["", "?", "startpos"].contains(&position.trim()));
        Ok(parts)
    }

    fn add_tag(&mut self, name: &str, value: String, line: usize) -> Result<(), Fault> {
        if name.eq_ignore_ascii_case("FEN") {
            self.start = Some((value.clone(), line));
        } else if name.eq_ignore_ascii_case("Result") {
            let unknown = || {
                self.fault(line, format!("{} is not a result. Write 1-0, 0-1, 1/2-1/2 or *.", quoted(&value)))
            };
            self.results[1] = Some((Declared::of_tag(&value).ok_or_else(unknown)?, line));
        }
        self.tags.push((name.to_owned(), value));
        Ok(())
    }

    pub fn fault(&self, line: usize, problem: impl ToString) -> Fault {
        Fault { game: self.game, line, played: None, problem: problem.to_string(), needs_game: false }
    }

    pub fn format(&self) -> Option<Format> {
        let (moves, start) = (self.moves.iter().map(|played| &*played.text), self.start.as_ref());
        Format::of(moves, start.map(|(position, _)| &**position), &self.tags)
    }

    pub fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    pub fn play(&self, game: &Game, format: Format) -> Result<GameRecord, Fault> {
        let mut state = match &self.start {
            Some((position, line)) => game.start_from(position).map_err(|error| self.fault(*line, error))?,
            None => game.start(),
        };
        for (index, WrittenMove { text, line, number }) in self.moves.iter().enumerate() {
            if let Err(error) = state.play_in(format.notation().or(game.players_notation()), text) {
                let named = if error.to_string().starts_with(&quoted(text)) {
                    String::new()
                } else {
                    format!("{} is illegal: ", quoted(text))
                };
                let numbered =
                    number.map_or(String::new(), |number| format!(" The record numbers it {number}."));
                let problem = format!("{named}{error}{numbered}{}", other_answers(&state));
                return Err(Fault { played: Some(index + 1), ..self.fault(*line, problem) });
            }
        }
        let doubts = self.end(&mut state)?.into_iter().collect();
        let mut comments = self.comments.clone();
        comments
            .pop_if(|last| last.text == ZERO && last.after == self.moves.len() && has_zero(&state, format));
        Ok(GameRecord { state, format, tags: self.tags.clone(), comments, doubts })
    }

    /// Ends the game as the record says, or checks that it has ended so. Gives a doubt, if there is one.
    fn end(&self, state: &mut State) -> Result<Option<String>, Fault> {
        let [after, tagged] =
            self.results.map(|result| result.filter(|(declared, _)| *declared != Declared::Open));
        if let (Some((after, line)), Some((tagged, _))) = (after, tagged)
            && after.without_score() != tagged.without_score()
        {
            let problem = format!(
                "the result here is {}, but the tag says {}. Correct one of them.",
                after.text(),
                tagged.text()
            );
            return Err(self.fault(line, problem));
        }
        let Some((declared, line)) = after.or(tagged) else { return Ok(None) };
        if state.outcome().is_some() {
            let Some((wrong, line)) =
                [after, tagged].into_iter().flatten().find(|(declared, _)| !declared.is_true_of(state))
            else {
                return Ok(None);
            };
            let ending: Vec<String> = state.explain_end().into_iter().map(|remark| remark.text).collect();
            let problem = format!(
                "the result {} disagrees with the board. {}{}",
                wrong.text(),
                ending.join(" "),
                other_answers(state)
            );
            return Err(self.fault(line, problem));
        }
        if after.is_none() && self.has_moves() {
            return Ok(Some(format!(
                "the tag on line {line} gives a result that the moves do not reach. The record may be cut short."
            )));
        }
        let may_be_counted =
            matches!(declared, Declared::Score(_)) || find(&self.tags, "Termination") == Some(COUNTED);
        if may_be_counted && state.agree(Agreement::Count).is_ok() && !declared.is_true_of(state) {
            state.resume();
        }
        match declared.without_score() {
            _ if state.outcome().is_some() => {}
            Declared::Win(is_first) => {
                state.resign(if is_first { !first_side(state) } else { first_side(state) })
            }
            _ => state.agree(Agreement::Draw).map_err(|error| self.fault(line, error))?,
        }
        let is_unexplained = matches!(declared, Declared::Score(given) if score(state) != Some(given));
        Ok(is_unexplained
            .then(|| format!("the score {} on line {line} does not follow from the moves.", declared.text())))
    }
}

pub fn has_zero(state: &State, format: Format) -> bool {
    format == Format::Togyzkumalak && state.outcome().is_some_and(|outcome| outcome.reason == Reason::Stuck)
}

/// Names the question behind the rule that has ended a game, if there is one.
fn other_answers(state: &State) -> String {
    let rule = state.explain_end().into_iter().next().and_then(|remark| remark.rule);
    let statement =
        rule.and_then(|rule| state.game().rules().statements().into_iter().find(|each| each.id == rule));
    let question = statement.and_then(|statement| statement.questions.into_iter().next());
    question.map_or(String::new(), |question| {
        format!(" It may have been played under another answer to the question `{question}`.")
    })
}
