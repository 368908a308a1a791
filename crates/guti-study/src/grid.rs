//! The sets of answers that a study compares: every combination of its factors' levels.

use guti_core::words::{quoted, suggest};
use guti_core::{Question, RuleFile, Rules};

use crate::Design;
use crate::error::{Error, Result};

const MOST_VARIANTS: usize = 4096;
/// The numbers tried for a question, unless the design lists them.
const MOST_NUMBERS: usize = 64;

/// What the answers are called that all others are compared with.
pub const BASE: &str = "the base answers";

/// The readings, or a question that is varied.
#[derive(Clone)]
pub struct Factor {
    /// `None` for the readings.
    pub question: Option<Question>,
    pub levels: Vec<String>,
    /// What each level is called on a page: a reading's title, or the answer itself.
    pub titles: Vec<String>,
    /// The level that the others are compared with.
    pub base: usize,
}

#[derive(Clone)]
pub struct Variant {
    pub rules: Rules,
    /// Its level of each factor.
    pub levels: Vec<usize>,
    /// For people: the answer if one thing is varied, and otherwise how it differs from the base.
    pub label: String,
    /// For programs, with the reading's id.
    pub id: String,
}

/// One factor at another level than the base's.
#[derive(Clone, Copy)]
pub struct Change {
    pub factor: usize,
    pub level: usize,
}

#[derive(Clone)]
pub struct Grid {
    pub factors: Vec<Factor>,
    /// The last factor changes fastest.
    pub variants: Vec<Variant>,
    pub base: usize,
    pub changes: Vec<Change>,
}

impl Factor {
    pub fn id(&self) -> &str {
        self.question.as_ref().map_or("reading", |question| &question.id)
    }

    /// "“The hole beyond the empty one”", "“As Ludii plays it”", or a number.
    pub fn label(&self, level: usize) -> String {
        let (title, answers) =
            (&self.titles[level], self.question.iter().flat_map(|question| &question.answers));
        let means = answers.filter(|answer| answer.id == *title).find_map(|answer| answer.means.as_deref());
        // An answer that is a number says more by itself than its words do in a row of numbers.
        if title.parse::<u32>().is_ok() {
            title.clone()
        } else {
            format!("“{}”", means.unwrap_or(title).trim_end_matches('.'))
        }
    }

    /// The question and a space, to go before its answers. The readings have none.
    pub fn asking(&self) -> String {
        self.question.as_ref().map_or(String::new(), |question| format!("{} ", question.ask))
    }

    /// "capture=beyond", or "reading ludii".
    pub fn level_id(&self, level: usize) -> String {
        format!("{}{}{}", self.id(), if self.question.is_some() { "=" } else { " " }, self.levels[level])
    }
}

pub fn resolve(file: &RuleFile, reading: Option<&str>, answers: &[(String, String)]) -> Result<Rules> {
    let answers: Vec<(&str, &str)> =
        answers.iter().map(|(question, answer)| (&**question, &**answer)).collect();
    Ok(file.resolve(reading, &answers)?)
}

/// The same rules, but for one answer.
pub fn with_answer(rules: &Rules, question: &str, answer: &str) -> Result<Rules> {
    resolve(rules.file(), None, &[rules.answers(), &[(question.to_owned(), answer.to_owned())]].concat())
}

pub fn answer_to<'a>(rules: &'a Rules, question: &str) -> &'a str {
    rules.answers().iter().find(|(asked, _)| asked == question).map_or("", |(_, answer)| answer)
}

fn too_many() -> Error {
    Error::design(
        "a study may compare 4,096 sets of answers at most. Vary fewer questions, or list fewer answers.",
    )
}

/// The named answers, the one in force, and the numbers that give other rules than those.
fn every_answer(rules: &Rules, question: &Question) -> Vec<String> {
    let mut answers: Vec<String> = question.answers.iter().map(|answer| answer.id.clone()).collect();
    let given = answer_to(rules, &question.id).to_owned();
    answers.extend((!answers.contains(&given)).then_some(given));
    let fingerprint =
        |answer: &str| with_answer(rules, &question.id, answer).ok().map(|rules| rules.fingerprint());
    let mut known: Vec<String> = answers.iter().filter_map(|answer| fingerprint(answer)).collect();
    let numbers = question.numbers.iter().flat_map(|numbers| numbers.min..=numbers.max.unwrap_or(u32::MAX));
    for number in numbers.take(MOST_NUMBERS).map(|number| number.to_string()) {
        if let Some(new) = fingerprint(&number).filter(|fingerprint| !known.contains(fingerprint)) {
            known.push(new);
            answers.push(number);
        }
    }
    answers.sort_by_key(|answer| answer.parse::<u64>().unwrap_or(u64::MAX));
    answers
}

/// The answers in a list such as `1..3,all`, each in its usual spelling.
fn listed_answers(rules: &Rules, question: &Question, list: &str) -> Result<Vec<String>> {
    let mut answers = Vec::new();
    for item in list.split(',') {
        let ends =
            item.split_once("..").map(|(first, last)| [first, last].map(|end| end.trim().parse::<u32>()));
        let given = match ends {
            None => vec![item.to_owned()],
            Some([Ok(first), Ok(last)]) if first <= last => {
                (first..=last).take(MOST_VARIANTS + 1).map(|number| number.to_string()).collect()
            }
            Some(_) => {
                return Err(Error::design(format!("{} is not a range. Write it like 1..12.", quoted(item))));
            }
        };
        if answers.len() + given.len() > MOST_VARIANTS {
            return Err(too_many());
        }
        for answer in given {
            let answer = answer_to(&with_answer(rules, &question.id, &answer)?, &question.id).to_owned();
            if !answers.contains(&answer) {
                answers.push(answer);
            }
        }
    }
    Ok(answers)
}

fn questions(rules: &Rules, design: &Design) -> Result<Vec<Factor>> {
    let (file, mut factors) = (rules.file(), Vec::<Factor>::new());
    let factor = |question: &Question, levels: Vec<String>| {
        let base = levels.iter().position(|level| level == answer_to(rules, &question.id)).unwrap_or(0);
        Factor { question: Some(question.clone()), titles: levels.clone(), levels, base }
    };
    let mut takes_all = false;
    for text in &design.vary {
        let (names, list) = text.split_once('=').map_or((&**text, None), |(names, list)| (names, Some(list)));
        for name in names.split(',').map(str::trim) {
            let Some(question) =
                file.questions().iter().find(|question| question.id.eq_ignore_ascii_case(name))
            else {
                if name.eq_ignore_ascii_case("all") && list.is_none() {
                    takes_all = true;
                    continue;
                }
                let advice = suggest(name, file.questions().iter().map(|question| &*question.id));
                return Err(Error::design(format!(
                    "{} has no question {}. {advice}",
                    file.name(),
                    quoted(name)
                )));
            };
            if factors.iter().any(|factor| factor.id() == question.id) {
                return Err(Error::design(format!(
                    "`{}` is varied twice. List its answers together.",
                    question.id
                )));
            }
            let listed = list.map(|list| listed_answers(rules, question, list)).transpose()?;
            factors.push(factor(question, listed.unwrap_or_else(|| every_answer(rules, question))));
        }
    }
    for question in file.questions().iter().filter(|_| takes_all) {
        let is_set = design.answers.iter().any(|(asked, _)| asked.trim().eq_ignore_ascii_case(&question.id));
        if !is_set && factors.iter().all(|factor| factor.id() != question.id) {
            factors.push(factor(question, every_answer(rules, question)));
        }
    }
    Ok(factors)
}

fn readings(file: &RuleFile, design: &Design) -> Result<Vec<String>> {
    let mut readings: Vec<String> = Vec::new();
    for name in design.readings.iter().flat_map(|names| names.split(',')).map(str::trim) {
        let ids = || file.readings().iter().map(|reading| &reading.id);
        let mut named: Vec<&String> = ids().filter(|id| id.eq_ignore_ascii_case(name)).collect();
        if named.is_empty() && name.eq_ignore_ascii_case("all") {
            named = ids().collect();
        } else if named.is_empty() {
            file.resolve(Some(name), &[])?;
        }
        named.retain(|id| !readings.contains(id));
        readings.extend(named.into_iter().cloned());
    }
    if readings.is_empty() {
        readings.push(file.readings()[0].id.clone());
    }
    Ok(readings)
}

impl Grid {
    pub fn new(file: &RuleFile, design: &Design) -> Result<Grid> {
        let readings = readings(file, design)?;
        let mut factors = questions(&resolve(file, Some(&readings[0]), &design.answers)?, design)?;
        let named = readings.iter().filter_map(|id| file.readings().iter().find(|reading| reading.id == *id));
        let titles = named.map(|reading| reading.title.clone()).collect();
        factors.insert(0, Factor { question: None, levels: readings, titles, base: 0 });
        let size = factors.iter().try_fold(1usize, |size, factor| size.checked_mul(factor.levels.len()));
        let size = size.filter(|&size| size <= MOST_VARIANTS).ok_or_else(too_many)?;

        let mut grid = Grid { factors, variants: Vec::new(), base: 0, changes: Vec::new() };
        for (index, factor) in grid.factors.iter().enumerate() {
            grid.base += factor.base * grid.stride(index);
            let others = (0..factor.levels.len()).filter(|&level| level != factor.base);
            grid.changes.extend(others.map(|level| Change { factor: index, level }));
        }
        grid.variants = (0..size).map(|number| grid.variant(file, design, number)).collect::<Result<_>>()?;
        Ok(grid)
    }

    fn stride(&self, factor: usize) -> usize {
        self.factors[factor + 1..].iter().map(|later| later.levels.len()).product()
    }

    fn variant(&self, file: &RuleFile, design: &Design, number: usize) -> Result<Variant> {
        let level = |(index, factor): (usize, &Factor)| number / self.stride(index) % factor.levels.len();
        let levels: Vec<usize> = self.factors.iter().enumerate().map(level).collect();
        let chosen = || self.factors.iter().zip(levels.iter().copied());
        let varied =
            chosen().skip(1).map(|(factor, level)| (factor.id().to_owned(), factor.levels[level].clone()));
        let answers: Vec<(String, String)> = design.answers.iter().cloned().chain(varied).collect();
        let rules = resolve(file, Some(&self.factors[0].levels[levels[0]]), &answers)?;
        let hides_reading = self.factors.len() > 1 && self.factors[0].levels.len() == 1;
        let shown: Vec<_> = chosen().skip(hides_reading.into()).collect();
        let id = shown.iter().map(|(factor, level)| factor.level_id(*level)).collect::<Vec<_>>().join(", ");
        let changes = shown.iter().filter(|(factor, level)| *level != factor.base);
        let label = match shown[..] {
            [(factor, level)] => factor.label(level),
            _ => changes
                .map(|(factor, level)| factor.asking() + &factor.label(*level))
                .reduce(|all, next| format!("{all}; {next}"))
                .unwrap_or_else(|| BASE.to_owned()),
        };
        Ok(Variant { rules, label, id, levels })
    }

    /// The variant that is like `variant`, but for this change.
    pub fn changed(&self, variant: usize, Change { factor, level }: Change) -> usize {
        variant - self.variants[variant].levels[factor] * self.stride(factor) + level * self.stride(factor)
    }
}
