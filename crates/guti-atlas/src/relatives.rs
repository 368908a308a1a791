//! The games that are most like a game, and those that a source likens it to.

use guti_core::{Link, Rules, Trait};
use serde::Serialize;
use utoipa::ToSchema;

use crate::advice::Advice;
use crate::distance::{distance, kilometres, shared};
use crate::{Atlas, Cited, Profile};

/// How many traits are given as the reasons for a likeness.
const REASONS: usize = 4;

#[derive(Serialize, ToSchema)]
pub struct Relative {
    pub id: String,
    pub title: String,
    /// From 0, for games that agree on every point compared, to 1.
    pub distance: f64,
    pub kilometres: Option<u32>,
    pub place: Option<String>,
    pub date: Option<String>,
    /// What the two share that the fewest other games do.
    pub alike: Vec<String>,
    /// How this relative settles each point on which they differ.
    pub unlike: Vec<String>,
    /// Whether a source itself links the two.
    pub linked: bool,
}

/// A link that a source draws from one game to another.
#[derive(Serialize, ToSchema)]
pub struct DrawnLink {
    /// The id of the game whose source it is.
    pub from: String,
    pub from_title: String,
    /// The id of the other game, if Guti has it.
    pub to: Option<String>,
    /// What the source calls it.
    pub called: String,
    pub why: Option<String>,
    pub source: Option<Cited>,
    /// Between their rules.
    pub distance: Option<f64>,
}

fn drawn(from: &Profile, link: &Link, to: Option<&Profile>) -> DrawnLink {
    let source = from.file().sources().iter().find(|(id, _)| *id == link.source);
    DrawnLink {
        from: from.file().id().to_owned(),
        from_title: from.file().title(),
        to: to.map(|to| to.file().id().to_owned()),
        called: link.called.clone(),
        why: link.why.clone(),
        source: source.map(|(_, source)| Cited::of(source)),
        distance: to.map(|to| distance(from, to, &[])),
    }
}

fn leads_to(link: &Link, game: &Profile) -> bool {
    link.game.as_ref().is_some_and(|id| id.eq_ignore_ascii_case(game.file().id()))
}

fn links_from<'a>(from: &'a Profile, to: &'a Profile) -> impl Iterator<Item = DrawnLink> {
    from.file().links().iter().filter(|link| leads_to(link, to)).map(|link| drawn(from, link, Some(to)))
}

pub(crate) fn links_between(one: &Profile, other: &Profile) -> Vec<DrawnLink> {
    links_from(one, other).chain(links_from(other, one)).collect()
}

fn in_words(each: &Trait) -> String {
    format!("{}: {}", each.label, each.value)
}

impl Atlas {
    /// The nearest games of the same family, the nearest first.
    pub fn relatives(&self, rules: &Rules, most: usize) -> Vec<Relative> {
        let game = Profile::new(rules.clone());
        let mut others: Vec<_> =
            self.beside(&game).map(|other| (distance(&game, other, &[]), other)).collect();
        others.sort_by(|one, other| one.0.total_cmp(&other.0));
        let sharers = |ours: &Trait| {
            let has_it =
                |other: &Profile| other.traits.get(ours.id).is_some_and(|theirs| theirs.value == ours.value);
            others.iter().filter(|(_, other)| has_it(other)).count()
        };
        let mut rarest: Vec<&Trait> = game.traits.values().collect();
        rarest.sort_by_cached_key(|ours| sharers(ours));

        let relative = |&(distance, other): &(f64, &Profile)| {
            let (alike, unlike): (Vec<_>, Vec<_>) =
                shared(&game, other).partition(|(_, apart)| *apart == 0.0);
            let reasons = rarest.iter().filter(|rare| alike.iter().any(|([ours, _], _)| ours.id == rare.id));
            Relative {
                id: other.file().id().to_owned(),
                title: other.file().title(),
                distance,
                kilometres: kilometres(&game, other),
                place: other.file().about().place.clone(),
                date: other.file().about().date.clone(),
                alike: reasons.take(REASONS).map(|each| in_words(each)).collect(),
                unlike: unlike.iter().map(|([_, theirs], _)| in_words(theirs)).collect(),
                linked: !links_between(&game, other).is_empty(),
            }
        };
        others.iter().take(most).map(relative).collect()
    }

    /// The links that a game's sources draw, and then those that other games' sources draw to it.
    pub fn links(&self, rules: &Rules) -> Vec<DrawnLink> {
        let game = Profile::new(rules.clone());
        let named = |link: &Link| self.games.iter().find(|other| leads_to(link, other)).map(|other| &**other);
        let own = rules.file().links().iter().map(|link| drawn(&game, link, named(link)));
        own.chain(self.games.iter().flat_map(|other| links_from(other, &game))).collect()
    }
}

/// All that the atlas has on one game.
#[derive(Serialize, ToSchema)]
pub struct Kin {
    /// The ten nearest games.
    relatives: Vec<Relative>,
    links: Vec<DrawnLink>,
    advice: Vec<Advice>,
}

impl Kin {
    pub fn of(atlas: &Atlas, rules: &Rules) -> Kin {
        Kin { relatives: atlas.relatives(rules, 10), links: atlas.links(rules), advice: atlas.advice(rules) }
    }
}
