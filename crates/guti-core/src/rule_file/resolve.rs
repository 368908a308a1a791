//! From a file and its answers to validated rules, each with the grounds that it rests on.

use std::collections::{BTreeMap, BTreeSet};

use toml::Spanned;
use toml::de::DeValue;

use super::basis::Basis;
use super::contents::Contents;
use super::patch::{Setting, answer_settings, name_of};
use super::questions::Question;
use crate::base::Error;
use crate::document::{Document, Node, OneOrMany, unnamed};

/// More values than any rule set within the limits has. It bounds the work of trying every answer.
const MOST_VALUES: usize = 5000;

/// What the engines are compiled from.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one for each game, and it is seldom moved")]
pub enum Mechanics {
    Sowing(crate::sowing::Rules),
    Hunt(crate::hunt::Rules),
}

/// What each rule rests on, by the rule's id.
pub type Grounds = BTreeMap<String, Ground>;

#[derive(Clone, Debug, Default)]
pub struct Ground {
    pub basis: Vec<Basis>,
    /// How many of those are written on the rule. The rest come from answers.
    pub written: usize,
    pub questions: Vec<String>,
}

pub fn with_answers(file: &Contents, answers: &[(String, String)]) -> Result<(Mechanics, Grounds), Error> {
    let document = Document::parse(&file.file_name, &file.text)?;
    Resolver::new(file, &document)?.resolve(answers)
}

/// Resolves every reading, every answer beside the defaults of the other questions, and every pair that a `with` names.
pub fn try_everything(file: &Contents) -> Result<(), Error> {
    let document = Document::parse(&file.file_name, &file.text)?;
    let resolver = Resolver::new(file, &document)?;
    for reading in &file.readings {
        resolver.resolve(&reading.answers)?;
    }
    for (index, question) in file.questions.iter().enumerate() {
        let numbers = question.numbers.iter().flat_map(|numbers| [Some(numbers.min), numbers.max]).flatten();
        for answer in
            question.answers.iter().map(|answer| answer.id.clone()).chain(numbers.map(|n| n.to_string()))
        {
            let mut answers = file.readings[0].answers.clone();
            answers[index].1 = answer;
            resolver.resolve(&answers)?;
        }
        for (answer, settings) in question.answers.iter().zip(&resolver.settings[index]) {
            for with in settings.iter().filter_map(|setting| setting.with.as_ref()).collect::<BTreeSet<_>>() {
                resolver.resolve(&file.choose(None, &[(&question.id, &answer.id), (&with.0, &with.1)])?)?;
            }
        }
    }
    resolver.refuse_overlaps()
}

struct Resolver<'a> {
    file: &'a Contents,
    document: &'a Document<'a>,
    /// The family's table, without its bases.
    rules: Node<'a>,
    grounds: Grounds,
    /// For each question, the settings of each named answer, then of its numbers.
    settings: Vec<Vec<Vec<Setting<'a>>>>,
}

impl<'a> Resolver<'a> {
    fn new(file: &'a Contents, document: &'a Document<'a>) -> Result<Self, Error> {
        let root = document.root().get_ref();
        for node in [file.family, "questions"].into_iter().filter_map(|key| root.get(key)) {
            if values_in(node) > MOST_VALUES {
                let fix =
                    format!("The limit is {MOST_VALUES} values; no board within the limits needs more.");
                return Err(document.error(node.span(), "this part of the file is too large", &fix));
            }
        }
        let mut rules = root[file.family].clone();
        let grounds = take_bases(file, document, &mut rules)?;
        let of_question = |question: &Question| {
            let table = root["questions"].get_ref()[question.id.as_str()].get_ref();
            let named = question.answers.iter();
            let named = named.map(|answer| answer_settings(&table["answers"].get_ref()[answer.id.as_str()]));
            let numbered = table.get("number").map(|number| {
                let key = &number.get_ref()["sets"];
                let path = key.get_ref().as_str().unwrap_or_default().split('.').map(str::to_owned).collect();
                vec![Setting { path, span: key.span(), value: key.clone(), with: None }]
            });
            named.chain(numbered).collect()
        };
        Ok(Resolver {
            file,
            document,
            rules,
            grounds,
            settings: file.questions.iter().map(of_question).collect(),
        })
    }

    fn resolve(&self, answers: &[(String, String)]) -> Result<(Mechanics, Grounds), Error> {
        let (mut rules, mut grounds) = (self.rules.clone(), self.grounds.clone());
        for ((question, settings), (_, answer)) in self.file.questions.iter().zip(&self.settings).zip(answers)
        {
            let named = question.answers.iter().position(|named| named.id == *answer);
            let applies =
                |setting: &&Setting| setting.with.as_ref().is_none_or(|with| answers.contains(with));
            for setting in settings[named.unwrap_or(question.answers.len())].iter().filter(applies) {
                let mut setting = setting.clone();
                if let (None, Ok(number)) = (named, DeValue::parse(answer)) {
                    setting.value = Spanned::new(setting.span.clone(), number.into_inner());
                }
                setting.apply(self.document, &mut rules)?;
            }
            let basis = match named {
                Some(index) => Some(&question.answers[index].basis),
                None => question.numbers.as_ref().map(|numbers| &numbers.basis),
            };
            // An answer that leaves a rule as written is still a ground of that rule.
            for setting in settings.iter().flatten() {
                let ground = grounds.entry(setting.rule(&self.rules)).or_default();
                if !ground.questions.contains(&question.id) {
                    ground.questions.push(question.id.clone());
                    ground.basis.extend(basis.filter(|basis| !ground.basis.contains(basis)).cloned());
                }
            }
        }
        for setting in self.settings.iter().flatten().flatten() {
            let Some((other, _)) = &setting.with else { continue };
            let questions = &mut grounds.entry(setting.rule(&self.rules)).or_default().questions;
            if !questions.contains(other) {
                questions.push(other.clone());
            }
        }
        let mechanics = match self.file.family {
            "sowing" => Mechanics::Sowing(self.document.read(&rules, crate::sowing::Rules::new)?),
            _ => Mechanics::Hunt(self.document.read(&rules, crate::hunt::Rules::new)?),
        };
        Ok((mechanics, grounds))
    }

    /// Refuses a value that could never take effect, so that no edit is silently ignored.
    fn refuse_overlaps(&self) -> Result<(), Error> {
        let mut setters = BTreeMap::new();
        for (question, answers) in self.file.questions.iter().zip(&self.settings) {
            answers.iter().try_for_each(|settings| self.refuse_rival_withs(settings))?;
            for setting in answers.iter().flatten() {
                let key = setting.path.join(".");
                let first = *setters.entry(key.clone()).or_insert(&question.id);
                if *first != question.id {
                    let problem = format!("questions `{first}` and `{}` both set `{key}`", question.id);
                    let fix = "Let one of them set it. Where its value depends on the other's answer, write `with.QUESTION.ANSWER = { … }` beside `set`.";
                    return Err(self.document.error(setting.span.clone(), &problem, fix));
                }
                let sets_it = |other: &Setting| other.path == setting.path && other.with.is_none();
                let always = answers.iter().all(|answer| answer.iter().any(sets_it));
                if let Some(unused) = setting.current(&self.rules).filter(|_| always) {
                    let problem = format!("this value is never used: every answer to `{first}` sets `{key}`");
                    let fix = "Remove it here, and change the question's `default` or its answers instead.";
                    return Err(self.document.error(unused.span(), &problem, fix));
                }
            }
        }
        Ok(())
    }

    /// If one key depended on two other questions, both could apply at once.
    fn refuse_rival_withs(&self, settings: &[Setting<'_>]) -> Result<(), Error> {
        let mut deciders = BTreeMap::new();
        for setting in settings {
            let Some((other, _)) = &setting.with else { continue };
            let first = *deciders.entry(&setting.path).or_insert(other);
            if first != other {
                let problem = format!("`{}` depends on both `{first}` and `{other}`", setting.path.join("."));
                return Err(self.document.error(
                    setting.span.clone(),
                    &problem,
                    "Make those two one question.",
                ));
            }
        }
        Ok(())
    }
}

fn values_in(node: &Node<'_>) -> usize {
    1 + match node.get_ref() {
        DeValue::Table(table) => table.values().map(values_in).sum(),
        DeValue::Array(items) => items.iter().map(values_in).sum(),
        _ => 0,
    }
}

/// Takes the `basis` out of every rule, so that the families read nothing but mechanics.
fn take_bases(file: &Contents, document: &Document<'_>, rules: &mut Node<'_>) -> Result<Grounds, Error> {
    let mut grounds = Grounds::new();
    let mut take = |id: String, rule: &mut Node<'_>| {
        let DeValue::Table(table) = rule.get_mut() else { return Ok(()) };
        let Some(node) = table.remove("basis") else { return Ok(()) };
        let basis = document.deserialize::<OneOrMany<Basis>>(&node)?.as_slice().to_vec();
        for (index, basis) in basis.iter().enumerate() {
            let place = node.get_ref().get(index).unwrap_or(&node);
            let checked = basis.validate("", &file.sources);
            checked.map_err(|fault| document.report(place, fault))?;
        }
        grounds.insert(id, Ground { written: basis.len(), basis, questions: Vec::new() });
        Ok(())
    };
    let DeValue::Table(table) = rules.get_mut() else { return Ok(grounds) };
    for (key, node) in table.iter_mut() {
        match node.get_mut() {
            DeValue::Array(list) => {
                for (index, rule) in list.iter_mut().enumerate() {
                    let name = name_of(rule).map_or_else(|| unnamed(index), str::to_owned);
                    take(format!("{}.{name}", key.get_ref()), rule)?;
                }
            }
            _ => take(key.get_ref().to_string(), node)?,
        }
    }
    Ok(grounds)
}
