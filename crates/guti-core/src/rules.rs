//! A rule file with every question answered, validated and put into words.

use sha2::Digest;
use sha2::Sha256;

use crate::base::{Error, Side};
use crate::mechanism::{Goal, Primer, Trait};
use crate::rule_file::{Basis, BasisKind, Grounds, Mechanics, RuleFile};

/// One complete, valid set of rules.
#[derive(Clone, Debug)]
pub struct Rules {
    file: RuleFile,
    answers: Vec<(String, String)>,
    /// The index of the reading that has these answers.
    reading: Option<usize>,
    mechanics: Mechanics,
    grounds: Grounds,
}

/// One rule in plain English, written from the values that the engine runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Statement {
    /// The rule's table in the file, such as `start` or `after-lap.capture`.
    pub id: String,
    /// The rule.
    pub text: String,
    /// What the rule rests on: one entry or more.
    pub basis: Vec<Basis>,
    /// The questions whose answers shape it.
    pub questions: Vec<String>,
}

impl Statement {
    /// The weakest kind of basis that any part of the rule has.
    pub fn weakest(&self) -> BasisKind {
        self.basis.iter().map(|basis| basis.kind).max().unwrap_or(BasisKind::Assumed)
    }

    /// Whether it is assumed and can change play, and yet has neither a question nor a reason to have none.
    pub fn lacks_question(&self) -> bool {
        // A match changes no game of it, and the other two have no key that an answer could set.
        let can_be_asked = !["match", "endless-relay", "steps"].contains(&&*self.id);
        let is_open = |basis: &Basis| basis.kind == BasisKind::Assumed && basis.no_question.is_none();
        can_be_asked && self.questions.is_empty() && self.basis.iter().any(is_open)
    }
}

impl RuleFile {
    /// Answers every question: from `answers` if it is there, else from the reading, else by default.
    pub fn resolve(&self, reading: Option<&str>, answers: &[(&str, &str)]) -> Result<Rules, Error> {
        let answers = self.choose(reading, answers)?;
        let (mechanics, grounds) = self.with_answers(&answers)?;
        let fitting = || self.readings().iter().enumerate().filter(|(_, each)| each.answers == answers);
        let asked =
            fitting().find(|(_, each)| reading.is_some_and(|id| each.id.eq_ignore_ascii_case(id.trim())));
        let reading = asked.or_else(|| fitting().next()).map(|(index, _)| index);
        Ok(Rules { file: self.clone(), answers, reading, mechanics, grounds })
    }
}

impl Rules {
    pub(crate) fn mechanics(&self) -> &Mechanics {
        &self.mechanics
    }

    /// The file that these rules come from.
    pub fn file(&self) -> &RuleFile {
        &self.file
    }

    /// Every question with its answer, in the file's order.
    pub fn answers(&self) -> &[(String, String)] {
        &self.answers
    }

    /// The name of the reading that has exactly these answers, if there is one. Of several, it is the one that
    /// was asked for, or else the first.
    pub fn reading(&self) -> Option<&str> {
        self.reading.map(|index| self.file.readings()[index].id.as_str())
    }

    /// The title of that reading.
    pub fn reading_title(&self) -> Option<&str> {
        self.reading.map(|index| self.file.readings()[index].title.as_str())
    }

    /// The game's name. It says so if these rules play only the first of its rounds.
    pub fn title(&self) -> String {
        match &self.mechanics {
            Mechanics::Sowing(rules) if rules.length.is_some() && rules.rounds().is_none() => {
                format!("{} (first round only)", self.file.name())
            }
            _ => self.file.title(),
        }
    }

    /// The wins in a row that take a match, if the game is played in matches.
    pub fn match_length(&self) -> Option<u32> {
        match &self.mechanics {
            Mechanics::Sowing(rules) => rules.series.map(|series| series.wins_in_a_row),
            Mechanics::Hunt(_) => None,
        }
    }

    /// What sets this game apart from the simplest of its family, in short phrases such as `relays` or `stacks`.
    /// Later releases may add more.
    pub fn mechanisms(&self) -> Vec<&'static str> {
        let mut features = match &self.mechanics {
            Mechanics::Sowing(rules) => rules.features(),
            Mechanics::Hunt(rules) => rules.features(),
        };
        features.dedup();
        features
    }

    /// Every rule, in the order in which a newcomer needs them. A rule that the file leaves out or
    /// gives no basis for is marked as assumed.
    pub fn statements(&self) -> Vec<Statement> {
        let described = match &self.mechanics {
            Mechanics::Sowing(rules) => rules.describe(),
            Mechanics::Hunt(rules) => rules.describe(),
        };
        let state = |(id, text): (String, String)| {
            let ground = self.grounds.get(&id).cloned().unwrap_or_default();
            let basis = match ground.basis {
                _ if id == "endless-relay" => vec![Basis::assumed(
                    "Relays can go round for ever, so Guti sets this limit in every game.",
                )],
                given if given.is_empty() => vec![Basis::missing()],
                given => given,
            };
            Statement { id, text, basis, questions: ground.questions }
        };
        described.into_iter().map(state).collect()
    }

    /// The points on which it is compared with other games.
    #[doc(hidden)]
    pub fn traits(&self) -> Vec<Trait> {
        match &self.mechanics {
            Mechanics::Sowing(rules) => rules.traits(),
            Mechanics::Hunt(rules) => rules.traits(),
        }
    }

    /// What its sentences call the hunters and then the prey, each in the singular and the plural.
    #[doc(hidden)]
    pub fn piece_names(&self) -> &[[String; 2]] {
        if let Mechanics::Hunt(rules) = &self.mechanics { &rules.sides.names } else { &[] }
    }

    /// What a rule rests on under every answer: the part of its basis that no question brings.
    #[doc(hidden)]
    pub fn written_basis(&self, rule: &str) -> &[Basis] {
        self.grounds.get(rule).map_or(&[], |ground| &ground.basis[..ground.written])
    }

    /// What a side is trying to do, in plain words.
    #[doc(hidden)]
    pub fn goal(&self, side: Side) -> Goal {
        match &self.mechanics {
            Mechanics::Sowing(rules) => rules.goal(side),
            Mechanics::Hunt(rules) => rules.goal(side),
        }
    }

    /// The rules for a newcomer.
    #[doc(hidden)]
    pub fn primer(&self) -> Primer {
        match &self.mechanics {
            Mechanics::Sowing(rules) => rules.primer(),
            Mechanics::Hunt(rules) => rules.primer(),
        }
    }

    /// A warning for each part of a rule that can never happen. Such a file still plays.
    pub fn warnings(&self) -> Vec<String> {
        let found = match &self.mechanics {
            Mechanics::Sowing(rules) => rules.contradictions(),
            Mechanics::Hunt(rules) => rules.contradictions(),
        };
        let warning = |(id, text)| format!("The rule `{id}` cannot do what it says. {text}");
        found.into_iter().map(warning).collect()
    }

    /// Sixteen hexadecimal digits that identify how the game is played. Names, notes, sources and the
    /// layout of the file have no part in it, and it stays the same from release to release.
    pub fn fingerprint(&self) -> String {
        self.fingerprint_without(&[])
    }

    /// The same, but blind to the rules that have a say in few positions, so that one evaluation suits them all.
    #[doc(hidden)]
    pub fn rough_fingerprint(&self) -> String {
        self.fingerprint_without(&["repetition", "majority", "slam", "opening", "emptied hole"])
    }

    fn fingerprint_without(&self, beginnings: &[&str]) -> String {
        let mut lines = match &self.mechanics {
            Mechanics::Sowing(rules) => rules.canonical(),
            Mechanics::Hunt(rules) => rules.canonical(),
        };
        lines.retain(|line| !beginnings.iter().any(|beginning| line.starts_with(beginning)));
        Sha256::digest(lines.join("\n"))[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
