//! One record, with its places and the games that it leads to.

use guti_core::RuleFile;
use serde::Serialize;
use utoipa::ToSchema;

use super::games::{GameLink, all_games};
use super::places::{Place, places};
use super::schemas::Evidence;
use crate::Record;

pub const NO_SUCH_RECORD: &str = "the catalogue has no record with this id. Search for it, or import it.";

#[derive(Serialize, ToSchema)]
pub struct RecordPage {
    /// Null for a record that a game cites but the catalogue lacks.
    record: Option<Evidence>,
    places: Vec<Place>,
    /// The game that the record is about, if it can be played.
    playable: Option<GameLink>,
    cited_by: Vec<Citation>,
}

/// A game whose rules rest on a record.
#[derive(Serialize, ToSchema)]
pub struct Citation {
    game: GameLink,
    cite: String,
    reference: Option<String>,
}

impl RecordPage {
    /// `None` if the catalogue has no such record, and no game cites it.
    pub fn of(id: &str, record: Option<Record>, own_games: &[RuleFile]) -> Option<RecordPage> {
        let id = record.as_ref().map_or(id, |record| &record.id);
        let citation = |game: &RuleFile| {
            let source = game.source_in(id)?;
            Some(Citation {
                game: GameLink::of(game),
                cite: source.cite.clone(),
                reference: source.reference.clone(),
            })
        };
        let name = record.as_ref().and_then(|record| record.game.as_deref());
        let page = RecordPage {
            record: record.as_ref().map(Evidence::of),
            places: places(record.iter().map(|record| (record, None))),
            playable: name.and_then(|name| GameLink::called(name, own_games)),
            cited_by: all_games(own_games).filter_map(citation).collect(),
        };
        (page.record.is_some() || !page.cited_by.is_empty()).then_some(page)
    }
}
