//! What the reports of a game state, trait by trait.

use guti_core::{Basis, BasisKind, Question, Scale, SourceKind, Statement, Trait};

use crate::{Cited, Profile};

/// A report states this value of a trait.
pub struct Vote {
    pub point: &'static str,
    pub value: String,
    pub report: Cited,
}

/// A question, with the game under each of its answers.
pub struct Switch<'a> {
    pub question: &'a Question,
    /// Each answer's id and basis, and the game under it.
    pub answers: Vec<(String, &'a Basis, Profile)>,
}

impl Switch<'_> {
    /// Whether the answers give a trait different values.
    pub fn decides(&self, point: &str) -> bool {
        let mut values = self.answers.iter().filter_map(|(.., game)| Some(&game.traits.get(point)?.value));
        values.next().is_some_and(|first| values.any(|value| value != first))
    }
}

impl Profile {
    pub(crate) fn switches(&self) -> Vec<Switch<'_>> {
        let given: Vec<(&str, &str)> =
            self.rules.answers().iter().map(|(asked, answer)| (&**asked, &**answer)).collect();
        let mut switches = Vec::new();
        for (question, (_, current)) in self.file().questions().iter().zip(&given) {
            let mut answers: Vec<_> =
                question.answers.iter().map(|answer| (answer.id.clone(), &answer.basis)).collect();
            if let Some(numbers) = &question.numbers {
                for number in [current.to_string()]
                    .into_iter()
                    .chain([Some(numbers.min), numbers.max].iter().flatten().map(u32::to_string))
                {
                    answers.extend(
                        answers.iter().all(|known| known.0 != number).then_some((number, &numbers.basis)),
                    );
                }
            }
            let under = |(id, basis): (String, _)| {
                let rules =
                    self.file().resolve(None, &[&given[..], &[(&*question.id, &*id)]].concat()).ok()?;
                Some((id, basis, Profile::new(rules)))
            };
            switches.push(Switch { question, answers: answers.into_iter().filter_map(under).collect() });
        }
        switches
    }

    pub(crate) fn votes(&self) -> &[Vote] {
        self.votes.get_or_init(|| {
            if self.file().sources().iter().all(|(_, source)| source.kind != Some(SourceKind::Report)) {
                return Vec::new();
            }
            let (switches, statements) = (self.switches(), self.rules.statements());
            let vote = |each: &Trait| match switches
                .iter()
                .filter(|switch| switch.decides(each.id))
                .collect::<Vec<_>>()[..]
            {
                [] => self.vote_of_rules(each, &statements),
                [switch] => self.vote_of_answers(each.id, switch),
                _ => None,
            };
            self.traits.values().filter_map(vote).collect()
        })
    }

    fn stating_report(&self, basis: &Basis) -> Option<Cited> {
        let source = self.file().source(basis).filter(|source| source.kind == Some(SourceKind::Report))?;
        (basis.kind == BasisKind::Stated).then(|| Cited::of(source))
    }

    /// If part of a rule is inferred or assumed, this trait may be that part, so the rule has no vote.
    fn vote_of_rules(&self, each: &Trait, statements: &[Statement]) -> Option<Vote> {
        let mut bases: Vec<&Basis> = Vec::new();
        for rule in statements.iter().filter(|rule| each.rules.contains(&rule.id)) {
            let written = self.rules.written_basis(&rule.id);
            bases.extend(if written.is_empty() { &rule.basis } else { written });
        }
        // To say nothing of a mechanism is not to state that a game lacks it.
        let is_silence = each.scale == Scale::Rare(false) && statements.iter().all(|rule| rule.id != each.id);
        let is_stated = !is_silence && bases.iter().all(|basis| basis.kind == BasisKind::Stated);
        let report = bases.into_iter().find_map(|basis| self.stating_report(basis)).filter(|_| is_stated)?;
        Some(Vote { point: each.id, value: each.value.clone(), report })
    }

    /// The stated answer votes, whether or not it is the default. Reports that differ cancel out.
    fn vote_of_answers(&self, point: &'static str, switch: &Switch<'_>) -> Option<Vote> {
        let mut votes = switch.answers.iter().filter_map(|(_, basis, game)| {
            Some(Vote {
                point,
                value: game.traits.get(point)?.value.clone(),
                report: self.stating_report(basis)?,
            })
        });
        votes.next().filter(|first| votes.all(|vote| vote.value == first.value))
    }
}
