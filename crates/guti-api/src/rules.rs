//! Games and their rules, in words.

use guti_core::{Basis, Rules, SourceKind};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::heading::{Heading, heading};
use crate::to_json;

#[derive(Serialize, ToSchema)]
pub struct RulesInWords {
    #[serde(flatten)]
    heading: Heading,
    /// The reading that has exactly these answers, if there is one.
    reading: Option<String>,
    reading_title: Option<String>,
    answers: IndexMap<String, String>,
    fingerprint: String,
    /// The wins in a row that take a match, if the game is played in matches.
    match_length: Option<u32>,
    rules: Vec<Rule>,
    questions: Vec<Question>,
    readings: Vec<Reading>,
    sources: Vec<Source>,
    examples: Vec<Example>,
    /// There, and true, if the user's games folder now has another text under this id.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub edited: bool,
}

/// What a rule or an answer rests on.
#[derive(Serialize, ToSchema)]
pub struct Ground {
    /// `stated`, `inferred` or `assumed`.
    basis: &'static str,
    /// A short citation.
    source: Option<String>,
    /// `report`, `summary`, `rulebook` or `program`; null without a source, or if the file does not say.
    source_kind: Option<&'static str>,
    /// The id of the source's evidence record.
    evidence: Option<String>,
    why: Option<String>,
    /// The source's own words.
    quote: Option<String>,
    /// Why an assumed rule has no question.
    no_question: Option<String>,
}

/// A rule, with the weakest of its grounds: the least direct, and of those the furthest from the players.
#[derive(Serialize, ToSchema)]
pub struct Rule {
    id: String,
    text: String,
    #[serde(flatten)]
    weakest: Ground,
    grounds: Vec<Ground>,
    /// The questions whose answers shape it.
    questions: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Question {
    id: String,
    ask: String,
    default: String,
    /// The answer in force.
    answer: String,
    answers: Vec<Answer>,
    numbers: Option<Numbers>,
}

#[derive(Serialize, ToSchema)]
pub struct Answer {
    id: String,
    means: Option<String>,
    #[serde(flatten)]
    ground: Ground,
}

/// The whole numbers that answer a question.
#[derive(Serialize, ToSchema)]
pub struct Numbers {
    min: u32,
    max: Option<u32>,
    means: Option<String>,
    #[serde(flatten)]
    ground: Ground,
}

/// A named set of answers.
#[derive(Serialize, ToSchema)]
pub struct Reading {
    id: String,
    /// What to call it on a page.
    title: String,
    about: Option<String>,
    /// There, and true, if the game is played so in competition.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    competition: bool,
    answers: IndexMap<String, String>,
}

#[derive(Serialize, ToSchema)]
pub struct Source {
    id: String,
    /// `report`, `summary`, `rulebook` or `program`; null if the file does not say.
    kind: Option<&'static str>,
    cite: String,
    evidence: Option<String>,
    reference: Option<String>,
}

/// A source's worked example.
#[derive(Serialize, ToSchema)]
pub struct Example {
    id: String,
    about: Option<String>,
    /// The moves and what must come of them, in words.
    text: String,
    /// The position before the moves, unless it is the usual start.
    start: Option<String>,
    moves: Vec<String>,
    /// The id of one of `sources`.
    source: String,
    /// The source's own words.
    quote: Option<String>,
    /// What happens instead under the answers in force; null if they agree with it.
    contradiction: Option<String>,
}

/// The rules in words, with their questions, readings and sources, as JSON.
pub fn rules_json(rules: &Rules) -> Value {
    to_json(in_words(rules))
}

pub fn in_words(rules: &Rules) -> RulesInWords {
    let file = rules.file();
    let kind_of = |basis: &Basis| file.source(basis).and_then(|source| source.kind);
    let ground = |basis: &Basis| Ground {
        basis: basis.kind.id(),
        source: file.source(basis).map(|source| source.cite.clone()),
        evidence: file.source(basis).and_then(|source| source.evidence.clone()),
        source_kind: kind_of(basis).map(SourceKind::id),
        why: basis.why.clone(),
        quote: basis.quote.clone(),
        no_question: basis.no_question.clone(),
    };
    let rule = |statement: guti_core::Statement| {
        let weakest = statement.basis.iter().rev().max_by_key(|basis| (basis.kind, kind_of(basis)))?;
        let (weakest, grounds) = (ground(weakest), statement.basis.iter().map(ground).collect());
        Some(Rule {
            id: statement.id,
            text: statement.text,
            weakest,
            grounds,
            questions: statement.questions,
        })
    };
    let question = |(question, (_, given)): (guti_core::Question, &(String, String))| Question {
        id: question.id,
        ask: question.ask,
        default: question.default,
        answer: given.clone(),
        answers: (question.answers.into_iter())
            .map(|answer| Answer { ground: ground(&answer.basis), id: answer.id, means: answer.means })
            .collect(),
        numbers: question.numbers.map(|numbers| Numbers {
            ground: ground(&numbers.basis),
            min: numbers.min,
            max: numbers.max,
            means: numbers.means,
        }),
    };
    let reading = |guti_core::Reading { id, title, about, competition, answers, .. }| Reading {
        competition,
        id,
        title,
        about,
        answers: answers.into_iter().collect(),
    };
    let source = |(id, guti_core::Source { kind, cite, evidence, reference, .. })| Source {
        id,
        kind: kind.map(SourceKind::id),
        cite,
        evidence,
        reference,
    };
    let example = |example: guti_core::Example| Example {
        text: example.in_words(rules),
        contradiction: example.contradiction(rules),
        id: example.id,
        about: example.about,
        start: example.start,
        moves: example.moves,
        source: example.source,
        quote: example.quote,
    };
    RulesInWords {
        heading: heading(file, rules.mechanisms()),
        reading: rules.reading().map(str::to_owned),
        reading_title: rules.reading_title().map(str::to_owned),
        answers: rules.answers().iter().cloned().collect(),
        fingerprint: rules.fingerprint(),
        match_length: rules.match_length(),
        rules: rules.statements().into_iter().filter_map(rule).collect(),
        questions: file.questions().iter().cloned().zip(rules.answers()).map(question).collect(),
        readings: file.readings().iter().cloned().map(reading).collect(),
        sources: file.sources().iter().cloned().map(source).collect(),
        examples: file.examples().iter().cloned().map(example).collect(),
        edited: false,
    }
}
