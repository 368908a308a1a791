//! Each game's traits, and the collection of them all.

use std::sync::{Arc, LazyLock, OnceLock};

use guti_core::{RuleFile, Rules, Source, Trait};
use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

use crate::votes::Vote;

/// A game under one set of answers, as it is compared.
pub struct Profile {
    pub rules: Rules,
    /// By id.
    pub traits: IndexMap<&'static str, Trait>,
    pub mechanisms: Vec<&'static str>,
    /// Finding them tries every answer, so it waits until they are wanted.
    pub(crate) votes: OnceLock<Vec<Vote>>,
}

impl Profile {
    pub fn new(rules: Rules) -> Profile {
        let traits = rules.traits().into_iter().map(|each| (each.id, each)).collect();
        Profile { traits, mechanisms: rules.mechanisms(), rules, votes: OnceLock::new() }
    }

    pub fn file(&self) -> &RuleFile {
        self.rules.file()
    }

    /// The first evidence record that it cites, which is its own.
    pub fn record(&self) -> Option<&str> {
        self.file().sources().iter().find_map(|(_, source)| source.evidence.as_deref())
    }

    /// Its latitude and longitude.
    pub fn point(&self) -> Option<(f64, f64)> {
        self.file().about().latitude.zip(self.file().about().longitude)
    }
}

/// The built-in games and the user's own, under their default answers.
pub struct Atlas {
    pub games: Vec<Arc<Profile>>,
}

fn by_default(file: &RuleFile) -> Option<Arc<Profile>> {
    file.resolve(None, &[]).ok().map(Profile::new).map(Arc::new)
}

impl Atlas {
    pub fn new(own: &[RuleFile]) -> Atlas {
        static BUILT_IN: LazyLock<Vec<Arc<Profile>>> = LazyLock::new(|| {
            RuleFile::built_in_ids()
                .flat_map(RuleFile::built_in)
                .filter_map(|file| by_default(&file))
                .collect()
        });
        let is_kept =
            |game: &&Arc<Profile>| !own.iter().any(|file| file.id().eq_ignore_ascii_case(game.file().id()));
        Atlas {
            games: BUILT_IN
                .iter()
                .filter(is_kept)
                .cloned()
                .chain(own.iter().filter_map(by_default))
                .collect(),
        }
    }

    /// The other games of a game's family.
    pub(crate) fn beside<'a>(&'a self, game: &'a Profile) -> impl Iterator<Item = &'a Profile> {
        let (id, family) = (game.file().id(), game.file().family());
        let others = self.games.iter().map(Arc::as_ref);
        others.filter(move |other| {
            other.file().family() == family && !other.file().id().eq_ignore_ascii_case(id)
        })
    }
}

/// A source, as it is cited.
#[derive(Clone, PartialEq, Serialize, ToSchema)]
pub struct Cited {
    /// `report`, `rulebook`, `summary` or `program`.
    pub kind: Option<&'static str>,
    pub cite: String,
    /// The id of the evidence record that holds it.
    pub evidence: Option<String>,
}

impl Cited {
    pub(crate) fn of(source: &Source) -> Cited {
        Cited {
            kind: source.kind.map(|kind| kind.id()),
            cite: source.cite.clone(),
            evidence: source.evidence.clone(),
        }
    }

    /// What two citations of one account have in common.
    pub(crate) fn account(&self) -> &str {
        self.evidence.as_deref().unwrap_or(&self.cite)
    }
}
