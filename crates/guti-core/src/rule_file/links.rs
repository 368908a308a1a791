//! The links that a source itself draws to other games.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::basis::{Source, find_source};
use crate::document::{Fault, check_id, check_ids, check_line, check_text};

const MOST_LINKS: usize = 32;

/// Another game that a source likens this one to, or takes rules from.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Link {
    /// What the source calls the other game.
    pub called: String,
    /// Its id, if Guti has it.
    pub game: Option<String>,
    /// The id of the source that draws the link.
    pub source: String,
    /// What the source says of the two.
    pub why: Option<String>,
}

pub fn gather(tables: &IndexMap<String, Link>, sources: &[(String, Source)]) -> Result<Vec<Link>, Fault> {
    check_ids("links", tables.keys(), MOST_LINKS)?;
    for (id, link) in tables {
        find_source(&format!("links.{id}"), &link.source, sources)?;
        check_line(&format!("links.{id}.called"), &link.called)?;
        check_text(&format!("links.{id}.why"), &link.why)?;
        link.game.iter().try_for_each(|game| check_id(&format!("links.{id}.game"), game))?;
    }
    Ok(tables.values().cloned().collect())
}
