//! How to play: the core's primer, with an example for each step from games that the engine plays.

mod marks;
mod trials;

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use guti_core::{Game, Shown, Topic};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::board::Board;
use crate::turn::{LastMove, MOST_LISTED};
use crate::{Error, Stop, to_json};
use marks::{Mark, Marker};
use trials::{Found, Trials, is_example};

/// Past this, the rules that are met last go into the small print.
const MOST_STEPS: usize = 7;
const LESSONS_KEPT: usize = 16;

#[derive(Serialize, ToSchema)]
pub struct Lesson {
    /// The side for a first game: in a hunt the one that did better in trial games, and otherwise the first to move.
    side: &'static str,
    /// In the order in which to learn them. They name no hole or point.
    steps: Vec<LessonStep>,
    /// The other rules that matter at a real board.
    also: Vec<SmallPrint>,
    marks: Vec<Mark>,
}

#[derive(Serialize, ToSchema)]
pub struct LessonStep {
    title: String,
    text: String,
    /// The ids of the rules that it tells.
    rules: Vec<String>,
    /// Whether it is about winning.
    wins: bool,
    /// The letters of the marks that its text speaks of.
    letters: Vec<char>,
    /// Null if the board alone shows it, or no trial game was won so.
    exercise: Option<Exercise>,
}

#[derive(Serialize, ToSchema)]
pub struct SmallPrint {
    rule: String,
    text: String,
    letters: Vec<char>,
}

/// A position in which to try a step.
#[derive(Serialize, ToSchema)]
pub struct Exercise {
    /// In notation.
    start: String,
    /// The side to move.
    side: &'static str,
    /// The moves that show the step there.
    moves: Vec<String>,
    /// The one that is easiest to follow.
    example: LastMove,
    /// The board after it.
    after: Board,
}

impl Exercise {
    fn of(topic: &Topic, Found { before, played, .. }: Found) -> Result<Exercise, Error> {
        let mut after = before.clone();
        after.play(&played)?;
        let others = before.legal_moves().into_iter().take(MOST_LISTED).filter(|name| *name != played);
        Ok(Exercise {
            start: before.position(),
            side: before.game().side_id(before.to_move()),
            moves: [played.clone()]
                .into_iter()
                .chain(others.filter(|name| is_example(topic, &before, name)))
                .collect(),
            example: LastMove::of(&before, &after),
            after: Board::of(&after),
        })
    }
}

/// A whole class asks for the same lesson at once, and each takes some trial games to make.
#[derive(Default)]
pub struct Lessons(Mutex<VecDeque<(Game, Value)>>);

impl Lessons {
    pub fn of(&self, game: &Game, stop: Stop<'_>) -> Result<Value, Error> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // While the cache of games holds this one, every request gets the very same rules.
        if let Some((_, known)) = kept().iter().find(|(other, _)| std::ptr::eq(other.rules(), game.rules())) {
            return Ok(known.clone());
        }
        let made = to_json(lesson(game, stop)?);
        if !stop() {
            let mut kept = kept();
            kept.push_front((game.clone(), made.clone()));
            kept.truncate(LESSONS_KEPT);
        }
        Ok(made)
    }
}

fn lesson(game: &Game, stop: Stop<'_>) -> Result<Lesson, Error> {
    let primer = game.rules().primer();
    let mut trials = Trials::new(game, &primer.topics, stop);
    let side = game.side_id(trials.run());
    let mut marker = Marker::new(game.start().board());
    let (mut steps, mut rest) = (Vec::new(), Vec::new());
    let wins = primer.topics.iter().filter(|topic| topic.shown == Shown::ByAWin).count();
    for (topic, found) in primer.topics.iter().zip(trials.found) {
        let is_basic = matches!(topic.shown, Shown::ByTheBoard | Shown::ByAWin)
            || topic.rules.iter().any(|rule| ["direction", "steps"].contains(&rule.as_str()));
        if is_basic || (found.is_some() && steps.len() + wins < MOST_STEPS) {
            let (text, letters) = marker.rewrite(&topic.text);
            let exercise = found.map(|found| Exercise::of(topic, found)).transpose()?;
            steps.push(LessonStep {
                title: topic.title.clone(),
                text,
                rules: topic.rules.clone(),
                wins: topic.shown == Shown::ByAWin,
                letters,
                exercise,
            });
        } else {
            rest.push((topic.rules[0].clone(), topic.text.clone()));
        }
    }
    let small_print = |(rule, text): (String, String)| {
        let (text, letters) = marker.rewrite(&text);
        SmallPrint { rule, text, letters }
    };
    let also = rest.into_iter().chain(primer.also).map(small_print).collect();
    Ok(Lesson { side, steps, also, marks: marker.marks })
}
