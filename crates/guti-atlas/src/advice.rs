//! How a game's nearest relatives settle what its own sources leave open.

use std::cmp::Reverse;

use guti_core::{Rules, Trait};
use serde::Serialize;
use utoipa::ToSchema;

use crate::distance::{distance, kilometres};
use crate::votes::Switch;
use crate::{Atlas, Cited, Profile};

/// How many of the nearest reports are heard on a point.
pub const VOTERS: usize = 7;

/// An open question, or a rule that the file does not give.
#[derive(Serialize, ToSchema)]
pub struct Advice {
    /// The question's id; null for a missing rule.
    pub question: Option<String>,
    pub ask: String,
    /// The points that it turns on. There are none if its answers differ in a finer way than games are compared.
    pub points: Vec<Poll>,
}

#[derive(Serialize, ToSchema)]
pub struct Poll {
    pub point: &'static str,
    pub label: &'static str,
    /// How the game settles it now.
    pub now: String,
    /// The value with the most votes first. It is empty if no report states one.
    pub counts: Vec<Count>,
    /// The same for every report on a game of the family, however unlike.
    pub everywhere: Vec<Total>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = VoteTotal)]
pub struct Total {
    pub value: String,
    pub votes: usize,
}

#[derive(Serialize, ToSchema)]
#[schema(as = VoteCount)]
pub struct Count {
    pub value: String,
    /// The game's own answers that give this value.
    pub answers: Vec<String>,
    /// The nearest first.
    pub votes: Vec<Voter>,
}

#[derive(Clone, Serialize, ToSchema)]
pub struct Voter {
    pub id: String,
    pub title: String,
    /// Between the games' rules, with the point in doubt left out.
    pub distance: f64,
    pub kilometres: Option<u32>,
    pub report: Cited,
}

/// Each value with its voters, the most first. A tie goes to the value that has the nearest.
pub(crate) fn counted(votes: impl IntoIterator<Item = (String, Voter)>) -> Vec<Count> {
    let mut counts: Vec<Count> = Vec::new();
    for (value, voter) in votes {
        match counts.iter_mut().find(|count| count.value == value) {
            Some(count) => count.votes.push(voter),
            None => counts.push(Count { value, answers: Vec::new(), votes: vec![voter] }),
        }
    }
    counts.sort_by_key(|count| Reverse(count.votes.len()));
    counts
}

impl Atlas {
    /// Every vote on a point, the nearest first. An account votes once, however many games cite it, and neither
    /// the game's own nor the one that is `hidden` votes at all.
    pub(crate) fn votes_on(
        &self,
        game: &Profile,
        point: &Trait,
        hidden: Option<&str>,
    ) -> Vec<(String, Voter)> {
        // The rest of a doubtful rule is in doubt too, so it must not choose the relatives.
        let is_in_doubt =
            |each: &&Trait| each.id == point.id || each.rules.iter().any(|rule| point.rules.contains(rule));
        let left_out: Vec<&str> = game.traits.values().filter(is_in_doubt).map(|each| each.id).collect();
        let mut votes = Vec::new();
        for other in self.beside(game).filter(|other| !other.file().is_called(game.file().name())) {
            let Some(vote) = other.votes().iter().find(|vote| vote.point == point.id) else { continue };
            let voter = Voter {
                id: other.file().id().to_owned(),
                title: other.file().title(),
                distance: distance(game, other, &left_out),
                kilometres: kilometres(game, other),
                report: vote.report.clone(),
            };
            votes.push((vote.value.clone(), voter));
        }
        votes.sort_by(|one, other| one.1.distance.total_cmp(&other.1.distance));
        let first_source = game.file().sources().first().map(|(_, source)| Cited::of(source));
        let own = game.record().or(first_source.as_ref().map(Cited::account));
        let mut heard: Vec<String> = own.into_iter().chain(hidden).map(str::to_owned).collect();
        votes.retain(|(_, voter)| {
            let account = voter.report.account().to_owned();
            (!heard.contains(&account)).then(|| heard.push(account)).is_some()
        });
        votes
    }

    fn poll(&self, game: &Profile, point: &Trait, switch: Option<&Switch<'_>>) -> Poll {
        let votes = self.votes_on(game, point, None);
        let mut counts = counted(votes.iter().take(VOTERS).cloned());
        let everywhere =
            counted(votes).into_iter().map(|count| Total { value: count.value, votes: count.votes.len() });
        for count in &mut counts {
            let gives_it =
                |game: &Profile| game.traits.get(point.id).is_some_and(|each| each.value == count.value);
            let answers = switch.iter().flat_map(|switch| &switch.answers);
            count.answers = answers.filter(|(.., game)| gives_it(game)).map(|(id, ..)| id.clone()).collect();
        }
        Poll {
            point: point.id,
            label: point.label,
            now: point.value.clone(),
            counts,
            everywhere: everywhere.collect(),
        }
    }

    /// For each open question, and then each rule that the file leaves out or gives no basis for.
    pub fn advice(&self, rules: &Rules) -> Vec<Advice> {
        let game = Profile::new(rules.clone());
        let (switches, statements) = (game.switches(), rules.statements());
        let of_question = |switch: &Switch<'_>| {
            let points = game.traits.values().filter(|each| switch.decides(each.id));
            let points = points.map(|each| self.poll(&game, each, Some(switch))).collect();
            Advice { question: Some(switch.question.id.clone()), ask: switch.question.ask.clone(), points }
        };
        let of_missing_rule = |each: &Trait| {
            let given: Vec<_> = statements.iter().filter(|rule| each.rules.contains(&rule.id)).collect();
            if given.iter().flat_map(|rule| &rule.basis).any(|basis| !basis.is_missing()) {
                return None;
            }
            let poll = self.poll(&game, each, None);
            // No game has every mechanism. A draft is told of one only if its relatives would change it.
            let is_lacking =
                !rules.file().is_built_in() && poll.counts.first().is_some_and(|most| most.value != poll.now);
            (!given.is_empty() || is_lacking).then(|| Advice {
                question: None,
                ask: each.label.to_owned(),
                points: vec![poll],
            })
        };
        let unasked =
            game.traits.values().filter(|each| !switches.iter().any(|switch| switch.decides(each.id)));
        switches.iter().map(of_question).chain(unasked.filter_map(of_missing_rule)).collect()
    }
}
