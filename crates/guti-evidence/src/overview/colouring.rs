//! What a map is coloured by: the family, a mechanism, or how a point of the rules is settled.

use std::cmp::Reverse;

use guti_atlas::Profile;
use guti_core::Scale;
use guti_core::words::{capitalised, quoted, suggest};
use serde::Serialize;
use utoipa::ToSchema;

use crate::games::Games;
use crate::{Error, Facet};

/// More colours than this cannot be told apart, so the rarer values share the last.
const MOST_COLOURS: usize = 7;

#[derive(Clone, PartialEq, Serialize, ToSchema)]
pub struct Colouring {
    /// What `colour` takes, such as `capture-what` or `relays`.
    pub id: &'static str,
    pub label: String,
    /// `family` or `mechanism`, or else whose point it is: `sowing` or `hunt`.
    pub kind: &'static str,
}

#[derive(Serialize, ToSchema)]
pub struct Legend {
    pub label: String,
    /// The commonest first. The seventh may stand for all the rest.
    pub values: Vec<String>,
}

impl Colouring {
    /// Those that say something of these games. A rare trait is offered only if it is not a mechanism too.
    pub fn all<'a>(games: impl Iterator<Item = &'a Profile>) -> Vec<Colouring> {
        let mut all = vec![Colouring { id: "family", label: "Family".to_owned(), kind: "family" }];
        for game in games {
            let mechanisms =
                game.mechanisms.iter().map(|&id| Colouring { id, label: capitalised(id), kind: "mechanism" });
            let points = game.traits.values().filter(|each| each.scale != Scale::Rare(false));
            let points = points.map(|each| Colouring {
                id: each.id,
                label: each.label.to_owned(),
                kind: game.file().family(),
            });
            for each in points.chain(mechanisms) {
                all.extend(
                    all.iter().all(|known| known.id != each.id && known.label != each.label).then_some(each),
                );
            }
        }
        all
    }

    pub fn named(games: &Games, name: &str) -> Result<Colouring, Error> {
        let all = Colouring::all(games.all());
        let key = |name: &str| Facet::Mechanism.key(name);
        let is_meant = |each: &&Colouring| key(each.id) == key(name) || key(&each.label) == key(name);
        let found = all.iter().find(|each| each.id == name).or_else(|| all.iter().find(is_meant));
        found.cloned().ok_or_else(|| {
            Error(format!(
                "a map cannot be coloured by {}. {}",
                quoted(name),
                suggest(name, all.iter().map(|each| each.id))
            ))
        })
    }

    /// `None` where the point does not arise.
    pub fn value(&self, game: &Profile) -> Option<String> {
        match self.kind {
            "family" => Some(game.file().family().to_owned()),
            "mechanism" => Some(if game.mechanisms.contains(&self.id) { "yes" } else { "no" }.to_owned()),
            _ => game.traits.get(self.id).map(|each| each.value.clone()),
        }
    }

    /// It is of all the games, so that a colour keeps its meaning as the selection changes.
    pub fn legend(&self, games: &Games) -> Legend {
        let mut all: Vec<String> = games.all().filter_map(|game| self.value(game)).collect();
        all.sort();
        let mut runs: Vec<&[String]> = all.chunk_by(String::eq).collect();
        runs.sort_by_key(|run| (run[0] == "no", Reverse(run.len())));
        let mut values: Vec<String> = runs.iter().map(|run| run[0].clone()).collect();
        if values.len() > MOST_COLOURS {
            values.splice(MOST_COLOURS - 1.., ["another".to_owned()]);
        }
        Legend { label: self.label.clone(), values }
    }
}

impl Legend {
    pub fn colour(&self, value: &str) -> usize {
        self.values.iter().position(|known| known == value).unwrap_or(MOST_COLOURS - 1)
    }
}
