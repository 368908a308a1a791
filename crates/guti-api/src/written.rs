//! A game as its own players write it: their notation, and a record's tags and comments.

use std::convert::Infallible;

use guti_core::State;
use guti_records::GameRecord;
use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

/// The notation that the game's players use today.
#[derive(Serialize, ToSchema)]
pub struct TheirNotation {
    /// By Guti's name for each hole or point: its label on the board, and what a sentence calls it.
    sites: IndexMap<String, [String; 2]>,
    /// Every move of the game.
    moves: Vec<String>,
    /// The position shown.
    position: String,
}

/// What the record that a game came from says about it.
#[derive(Serialize, ToSchema)]
pub struct Annotations {
    /// Each name and value, in order.
    tags: Vec<[String; 2]>,
    comments: Vec<MoveComment>,
    /// What a reader must know about its result.
    caveat: Option<&'static str>,
}

#[derive(Serialize, ToSchema)]
pub struct MoveComment {
    /// How many moves come before it.
    after: usize,
    text: String,
}

impl TheirNotation {
    pub fn of(whole: &State, shown: &State) -> Option<TheirNotation> {
        let (game, mut moves) = (whole.game(), Vec::new());
        let notation = Some(game.players_notation()?);
        let Ok(()) = whole.retrace(|state| {
            moves.extend(state.last_move_in(notation));
            Ok::<(), Infallible>(())
        });
        let labelled = |site: &str| Some((site.to_owned(), game.players_label(site)?));
        let sites = shown.board().site_names().into_iter().filter_map(labelled).collect();
        Some(TheirNotation { sites, moves, position: shown.position_in(notation) })
    }
}

impl Annotations {
    pub fn of(record: GameRecord) -> Annotations {
        Annotations {
            caveat: record.caveat(),
            comments: record
                .comments
                .iter()
                .map(|comment| MoveComment { after: comment.after, text: comment.in_words() })
                .collect(),
            tags: record.tags.into_iter().map(Into::into).collect(),
        }
    }
}
