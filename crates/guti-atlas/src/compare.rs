//! Two games or readings, point by point.

use guti_core::words::capitalised;
use guti_core::{Rules, Statement, Trait};
use serde::Serialize;
use utoipa::ToSchema;

use crate::distance::{apart, distance, kilometres};
use crate::relatives::{DrawnLink, links_between};
use crate::{Cited, Profile};

#[derive(Serialize, ToSchema)]
pub struct Comparison {
    pub games: [ComparedGame; 2],
    /// From 0 to 1, as for relatives.
    pub distance: f64,
    pub kilometres: Option<u32>,
    /// Where a source of one game itself names the other.
    pub links: Vec<DrawnLink>,
    pub same: Vec<ComparedPoint>,
    pub different: Vec<ComparedPoint>,
}

#[derive(Serialize, ToSchema)]
pub struct ComparedGame {
    pub id: String,
    pub title: String,
    /// The title of the reading that has its answers, if there is one.
    pub reading: Option<String>,
    pub fingerprint: String,
}

#[derive(Serialize, ToSchema)]
pub struct ComparedPoint {
    /// Such as `relay`. A rule that differs in some finer way has `rule.` and the rule's id.
    pub point: String,
    pub label: String,
    /// How each game settles it; null where it does not arise.
    pub sides: [Option<Settled>; 2],
}

#[derive(Serialize, ToSchema)]
pub struct Settled {
    pub value: String,
    /// The rules that settle it, in full.
    pub rules: Vec<String>,
    /// What they rest on. It is empty where the game simply has no such rule.
    pub grounds: Vec<Support>,
}

#[derive(PartialEq, Serialize, ToSchema)]
pub struct Support {
    /// `stated`, `inferred` or `assumed`.
    pub basis: &'static str,
    pub source: Option<Cited>,
}

struct Side {
    profile: Profile,
    statements: Vec<Statement>,
}

impl Side {
    fn settled(&self, value: &str, ids: &[String]) -> Settled {
        let rules = || self.statements.iter().filter(|rule| ids.contains(&rule.id));
        let mut grounds = Vec::new();
        for basis in rules().flat_map(|rule| &rule.basis) {
            let support =
                Support { basis: basis.kind.id(), source: self.profile.file().source(basis).map(Cited::of) };
            grounds.extend((!grounds.contains(&support)).then_some(support));
        }
        Settled { value: value.to_owned(), rules: rules().map(|rule| rule.text.clone()).collect(), grounds }
    }

    /// A rule's words, less what depends on its place in a list and on the names and numbers of the pieces.
    fn gist(&self, rule: &Statement) -> Vec<String> {
        let mut text = rule.text.to_lowercase().replace("otherwise,", "after a lap,");
        for ([one, many], role) in self.profile.rules.piece_names().iter().zip(["#1", "#2"]) {
            text = text.replace(&many.to_lowercase(), role).replace(&one.to_lowercase(), role);
        }
        let words =
            text.split([' ', ',', '.', ';']).filter(|word| !["", "a", "an", "is", "are"].contains(word));
        words.map(|word| word.trim_end_matches(['s', 'e']).to_owned()).collect()
    }
}

/// The rules of one side that the other lacks word for word, and that no differing trait has accounted for.
fn finer<'a>(side: &'a Side, other: &Side, told: &[&Trait]) -> Vec<&'a Statement> {
    let theirs: Vec<_> = other.statements.iter().map(|rule| other.gist(rule)).collect();
    let is_told = |rule: &Statement| {
        rule.id == "endless-relay" || told.iter().any(|each| each.rules.contains(&rule.id))
    };
    side.statements.iter().filter(|rule| !is_told(rule) && !theirs.contains(&side.gist(rule))).collect()
}

pub fn compare(games: [&Rules; 2]) -> Comparison {
    let sides =
        games.map(|rules| Side { profile: Profile::new(rules.clone()), statements: rules.statements() });
    let [one, other] = sides.each_ref().map(|side| &side.profile);
    let (mut same, mut different, mut told) = (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
    for each in
        one.traits.values().chain(other.traits.values().filter(|each| !one.traits.contains_key(each.id)))
    {
        let traits = [one, other].map(|game| game.traits.get(each.id));
        let is_same = match traits {
            [Some(ours), Some(theirs)] => apart(ours, theirs).map(|apart| apart == 0.0),
            _ => apart(each, each).map(|_| false),
        };
        let Some(is_same) = is_same else { continue };
        let settled = [0, 1].map(|at| traits[at].map(|each| sides[at].settled(&each.value, &each.rules)));
        let point = ComparedPoint { point: each.id.to_owned(), label: each.label.to_owned(), sides: settled };
        if is_same {
            same.push(point);
        } else {
            different.push(point);
            told.iter_mut().zip(traits).for_each(|(told, each)| told.extend(each));
        }
    }

    let finer = [0, 1].map(|at| finer(&sides[at], &sides[1 - at], &told[at]));
    let can_differ =
        one.file().family() == other.file().family() && games[0].fingerprint() != games[1].fingerprint();
    for rule in finer.iter().flatten().filter(|_| can_differ) {
        let point = format!("rule.{}", rule.id);
        if different.iter().all(|known| known.point != point) {
            let in_full = |side: &Side| {
                let own = side.statements.iter().find(|own| own.id == rule.id)?;
                Some(Settled { rules: Vec::new(), ..side.settled(&own.text, std::slice::from_ref(&own.id)) })
            };
            let label =
                format!("{}, in detail", capitalised(&rule.id.replace('-', " ").replace("lap.", "a lap: ")));
            different.push(ComparedPoint { point, label, sides: sides.each_ref().map(in_full) });
        }
    }
    Comparison {
        games: games.map(|rules| ComparedGame {
            id: rules.file().id().to_owned(),
            title: rules.title(),
            reading: rules.reading_title().map(str::to_owned),
            fingerprint: rules.fingerprint(),
        }),
        distance: distance(one, other, &[]),
        kilometres: kilometres(one, other),
        links: links_between(one, other),
        same,
        different,
    }
}
