//! Open questions, their answers, and readings.

use super::basis::{Basis, Source};
use super::format::{File, QuestionTable, ReadingTable};
use crate::base::words::{capitalised, quoted, suggest};
use crate::document::{Fault, check_ids, check_line};

pub const DEFAULT_READING: &str = "evidence";
const MOST_QUESTIONS: usize = 24;
const MOST_ANSWERS: usize = 16;
const MOST_READINGS: usize = 32;
/// Each is one more set of answers to try when the file is read.
const MOST_WITHS: usize = 64;

/// A point on which the sources are silent or differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// Its name in `--set`.
    pub id: String,
    /// The question in words.
    pub ask: String,
    /// The answer that the reading `evidence` takes.
    pub default: String,
    /// The named answers.
    pub answers: Vec<Answer>,
    /// The whole numbers that are answers too.
    pub numbers: Option<NumberAnswers>,
}

/// A named answer to a [`Question`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// Its name in `--set`.
    pub id: String,
    /// The answer in words.
    pub means: Option<String>,
    /// Why it might be right.
    pub basis: Basis,
}

/// A range of whole numbers that answer a [`Question`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NumberAnswers {
    /// The smallest.
    pub min: u32,
    /// The largest, if there is one.
    pub max: Option<u32>,
    /// What the number means.
    pub means: Option<String>,
    /// Why such an answer might be right.
    pub basis: Basis,
}

/// A named set of answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// Its name in `--reading`.
    pub id: String,
    /// What pages and headings call it.
    pub title: String,
    /// Whose reading it is.
    pub about: Option<String>,
    /// Whether the game is played so in competition.
    pub competition: bool,
    /// Every question with its answer.
    pub answers: Vec<(String, String)>,
}

impl Question {
    /// The answer in its usual spelling, or the advice for one that does not exist.
    pub(super) fn accept(&self, answer: &str) -> Result<String, String> {
        let answer = answer.trim();
        if let Some(named) = self.answers.iter().find(|named| named.id.eq_ignore_ascii_case(answer)) {
            return Ok(named.id.clone());
        }
        let advice = suggest(answer, self.answers.iter().map(|named| named.id.as_str()));
        let Some(NumberAnswers { min, max, .. }) = self.numbers else { return Err(advice) };
        match answer.parse::<u32>() {
            Ok(number) if (min..=max.unwrap_or(u32::MAX)).contains(&number) => Ok(number.to_string()),
            _ => {
                let range = max.map_or(format!("from {min} up"), |max| format!("from {min} to {max}"));
                let only_numbers = self.answers.iter().all(|named| named.id.parse::<u32>().is_ok());
                let start = if only_numbers { "Give".to_owned() } else { advice + " Or give" };
                Err(format!("{start} a whole number {range}."))
            }
        }
    }

    pub(super) fn no_such_answer(&self, answer: &str) -> String {
        format!("question `{}` has no answer {}", self.id, quoted(answer))
    }
}

/// Checks the questions and readings of a file.
pub fn gather(file: &File, sources: &[(String, Source)]) -> Result<(Vec<Question>, Vec<Reading>), Fault> {
    check_ids("questions", file.questions.keys(), MOST_QUESTIONS)?;
    check_ids("readings", file.readings.keys(), MOST_READINGS)?;
    let questions = file.questions.iter().map(|(id, table)| question(sources, id, table));
    let questions = questions.collect::<Result<Vec<_>, _>>()?;
    check_withs(file, &questions)?;

    let default = reading(&questions, DEFAULT_READING, file.readings.get(DEFAULT_READING));
    let others = file.readings.iter().filter(|(id, _)| *id != DEFAULT_READING);
    let others = others.map(|(id, table)| reading(&questions, id, Some(table)));
    let readings = [default].into_iter().chain(others).collect::<Result<_, _>>()?;
    Ok((questions, readings))
}

/// The index of a question that the file names at `path`, and the answer in its usual spelling.
pub fn find_answer(
    path: &str,
    questions: &[Question],
    asked: &str,
    answer: &str,
) -> Result<(usize, String), Fault> {
    let index = ids(questions).position(|id| id == asked);
    let index = index.ok_or_else(|| Fault::unknown(path, "question", asked, ids(questions)))?;
    let refuse = |advice| Fault::new(path, questions[index].no_such_answer(answer), advice);
    Ok((index, questions[index].accept(answer).map_err(refuse)?))
}

fn reading(questions: &[Question], id: &str, table: Option<&ReadingTable>) -> Result<Reading, Fault> {
    let mut answers: Vec<_> =
        questions.iter().map(|question| (question.id.clone(), question.default.clone())).collect();
    for (asked, answer) in table.iter().flat_map(|table| &table.answers) {
        let path = format!("readings.{id}.answers.{asked}");
        if id == DEFAULT_READING {
            let problem = "the reading `evidence` is always made of the default answers";
            return Err(Fault::new(path, problem, "Rename this one, or change the defaults."));
        }
        let (index, answer) = find_answer(&path, questions, asked, &answer.to_string())?;
        answers[index].1 = answer;
    }
    let title = table.and_then(|table| table.title.clone()).unwrap_or_else(|| match id {
        DEFAULT_READING => "Default rules".to_owned(),
        "witness" => "As the witness tells it".to_owned(),
        _ if id.trim_matches('-').is_empty() => id.to_owned(),
        _ => capitalised(id.replace('-', " ").trim()),
    });
    check_line(&format!("readings.{id}.title"), &title)?;
    let usual = (id == DEFAULT_READING).then(|| "Every question takes its default answer.".to_owned());
    Ok(Reading {
        id: id.to_owned(),
        title,
        about: table.and_then(|table| table.about.clone()).or(usual),
        competition: table.is_some_and(|table| table.competition),
        answers,
    })
}

/// Each `with` must name an answer to another question.
fn check_withs(file: &File, questions: &[Question]) -> Result<(), Fault> {
    let mut count = 0;
    for (id, question) in &file.questions {
        for (answer, table) in &question.answers {
            for (other, theirs) in
                table.with.iter().flat_map(|(other, sets)| sets.keys().map(move |key| (other, key)))
            {
                let path = format!("questions.{id}.answers.{answer}.with.{other}.{theirs}");
                count += 1;
                if count > MOST_WITHS {
                    return Err(Fault::new(
                        path,
                        "there are too many `with`",
                        format!("The limit is {MOST_WITHS} in a file."),
                    ));
                }
                if other == id {
                    return Err(Fault::new(
                        path,
                        "this is the answer's own question",
                        "Name another, or use `set`.",
                    ));
                }
                let (_, usual) = find_answer(&path, questions, other, theirs)?;
                if usual != *theirs {
                    return Err(Fault::new(
                        path,
                        "the answer is spelt otherwise",
                        format!("Write `{usual}`."),
                    ));
                }
            }
        }
    }
    Ok(())
}

pub fn ids(questions: &[Question]) -> impl Iterator<Item = &str> {
    questions.iter().map(|question| question.id.as_str())
}

fn question(sources: &[(String, Source)], id: &str, table: &QuestionTable) -> Result<Question, Fault> {
    let path = format!("questions.{id}");
    let checked = |basis: &Option<Basis>, holder: &str| {
        let basis = basis.clone().unwrap_or_else(Basis::missing);
        basis.validate(&format!("{path}.{holder}.basis"), sources).map(|()| basis)
    };
    check_ids(&format!("{path}.answers"), table.answers.keys(), MOST_ANSWERS)?;
    let mut question = Question {
        id: id.to_owned(),
        ask: table.ask.clone(),
        default: String::new(),
        answers: vec![],
        numbers: None,
    };
    for (id, answer) in &table.answers {
        let basis = checked(&answer.basis, &format!("answers.{id}"))?;
        question.answers.push(Answer { id: id.clone(), means: answer.means.clone(), basis });
    }
    if let Some(number) = &table.number {
        if number.max.is_some_and(|max| max < number.min) {
            return Err(Fault::new(format!("{path}.number.max"), "`max` is below `min`", "Swap the two."));
        }
        let (means, basis) = (number.means.clone(), checked(&number.basis, "number")?);
        question.numbers = Some(NumberAnswers { min: number.min, max: number.max, means, basis });
    }
    let default = table.default.to_string();
    let refuse = |advice| Fault::new(format!("{path}.default"), question.no_such_answer(&default), advice);
    question.default = question.accept(&default).map_err(refuse)?;
    Ok(question)
}
