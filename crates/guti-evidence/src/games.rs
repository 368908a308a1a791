//! Which of Guti's games a record is about.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use guti_atlas::{Atlas, Profile};
use guti_core::RuleFile;

use crate::fold::key;

/// The built-in games and the user's own. They are read when first needed.
#[derive(Default)]
pub struct Games {
    pub own: Vec<RuleFile>,
    index: OnceLock<Index>,
}

struct Index {
    atlas: Atlas,
    by_name: HashMap<String, usize>,
    by_record: HashMap<String, usize>,
}

impl Games {
    pub fn new(own: Vec<RuleFile>) -> Games {
        Games { own, index: OnceLock::new() }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let atlas = Atlas::new(&self.own);
            // Reversed, so that the first game with a name or a record keeps it.
            let games = || atlas.games.iter().enumerate().rev();
            let by_name = games().map(|(index, game)| (key(game.file().name()), index)).collect();
            let by_record =
                games().filter_map(|(index, game)| Some((game.record()?.to_lowercase(), index))).collect();
            Index { atlas, by_name, by_record }
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &Profile> {
        self.index().atlas.games.iter().map(|game| &**game)
    }

    /// The game that has the name that a record gives, or else the one whose first source the record is.
    pub fn of_record(&self, id: &str, name: Option<&str>) -> Option<&Profile> {
        let Index { atlas, by_name, by_record } = self.index();
        let index =
            name.and_then(|name| by_name.get(&key(name))).or_else(|| by_record.get(&id.to_lowercase()))?;
        Some(&atlas.games[*index])
    }

    /// `sowing` or `hunt`. The Digital Ludeme Project says which for many games that Guti lacks.
    pub fn family(&self, id: &str, name: Option<&str>) -> Option<&'static str> {
        static OTHERS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
            let rows = include_str!("../data/families.tsv").lines().filter_map(|line| line.split_once('\t'));
            rows.map(|(name, family)| (key(name), family)).collect()
        });
        self.of_record(id, name).map(|game| game.file().family()).or_else(|| OTHERS.get(&key(name?)).copied())
    }
}
