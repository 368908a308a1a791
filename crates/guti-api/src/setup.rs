//! Writing the notation of a position that is being edited.

use guti_core::Game;
use guti_core::notation::{Contents, Setup};
use guti_core::words::{quoted, suggest};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Error;
use crate::games::{Choice, Games};

/// A stack is written a piece at a time, so its height bounds the answer's size.
const MOST_ON_A_SITE: u32 = 1000;

/// A position as plain numbers. It need not be a possible one.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NotationRequest {
    rules: Choice,
    /// By hole or point. Those left out are empty.
    #[serde(default)]
    sites: IndexMap<String, SiteContents>,
    to_move: String,
    /// The counters that each side has captured, or the pieces that it has in hand: `1` or `h` first.
    #[serde(default)]
    off_board: [u32; 2],
    /// As in a view. Where the notation has a place for it, the default is 0.
    moves_played: Option<u32>,
    /// As in a view.
    #[serde(default)]
    flags: Vec<String>,
    /// As on a sowing board. The default is none.
    reserve: Option<[u32; 2]>,
    /// As on a sowing board. The default is 1.
    round: Option<u32>,
    /// As in a view.
    #[serde(default)]
    details: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SiteContents {
    /// Of counters or pieces, up to 1,000.
    count: u32,
    /// Who has claimed the hole, or whose the pieces are.
    side: Option<String>,
    /// Whether the hole is out of play in this round.
    #[serde(default)]
    closed: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Notation {
    /// Send it as a game's `start` to learn whether it is possible.
    position: String,
}

pub fn write(games: &Games, request: NotationRequest) -> Result<Notation, Error> {
    let game = games.get(&request.rules)?;
    let usual = game.start().setup();
    let known_flags = || usual.flags.iter().map(|&(word, _)| word);
    if let Some(flag) = request.flags.iter().find(|flag| known_flags().all(|word| word != *flag)) {
        return Err(Error::new(format!(
            "there is no flag {}. {}",
            quoted(flag),
            suggest(flag, known_flags())
        )));
    }
    let setup = Setup {
        sites: sites(&game, &request.sites)?,
        to_move: game.side(&request.to_move)?,
        off_board: request.off_board,
        moves_played: request.moves_played.or(usual.moves_played.map(|_| 0)),
        flags: known_flags().map(|word| (word, request.flags.iter().any(|flag| flag == word))).collect(),
        reserve: request.reserve,
        round: request.round,
        details: request.details,
        choice: Vec::new(),
    };
    Ok(Notation { position: game.write_setup(&setup) })
}

fn sites(game: &Game, given: &IndexMap<String, SiteContents>) -> Result<Vec<Contents>, Error> {
    let board = game.start().board();
    let names = board.site_names();
    let mut sites = vec![Contents::default(); names.len()];
    for (name, &SiteContents { count, ref side, closed }) in given {
        let Some(index) = names.iter().position(|known| known.eq_ignore_ascii_case(name)) else {
            let fix = suggest(name, names.iter().copied());
            return Err(Error::new(format!("the board has no hole or point {}. {fix}", quoted(name))));
        };
        if count > MOST_ON_A_SITE {
            return Err(Error::new(format!("{name} holds too many. Give a `count` of 1,000 at most.")));
        }
        if count > 0 && side.is_none() && matches!(board, guti_core::Board::Hunt(_)) {
            return Err(Error::new(format!("the pieces on {name} are nobody's. Give their `side`.")));
        }
        sites[index] =
            Contents { count, closed, side: side.as_deref().map(|side| game.side(side)).transpose()? };
    }
    Ok(sites)
}
