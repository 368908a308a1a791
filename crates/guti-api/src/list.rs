//! The list of games, with their boards or without.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use guti_core::{Game, RuleFile};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::board::{Board, NamedSide, sides};
use crate::games::{Found, Games};
use crate::index::{self, Entry, compiled};
use crate::{Error, to_json};

/// Each takes a compiled game to make.
const MOST_PICTURES: usize = 50;

#[derive(Serialize, ToSchema)]
pub struct GameList {
    /// The four founding games, the other built-in games, and then the user's own.
    #[schema(value_type = Vec<ListedGame>)]
    games: Vec<Value>,
    /// For each file of the user's that cannot be used, the cause and the fix.
    problems: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct GameIndex {
    /// The four founding games, the other built-in games, and then the user's own.
    games: Vec<Entry>,
    /// For each file of the user's that cannot be used, the cause and the fix.
    problems: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ListedGame {
    #[serde(flatten)]
    entry: Entry,
    #[serde(flatten)]
    picture: Picture,
}

#[derive(Serialize, ToSchema)]
pub struct Picture {
    sides: [NamedSide; 2],
    /// The board at the start.
    board: Board,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PicturesRequest {
    /// The ids of up to 50 games.
    games: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Pictures {
    /// By the id that was asked for.
    pictures: IndexMap<String, Picture>,
}

/// What has been listed before. A game is compiled for its entry and dropped at once, so that listing
/// neither compiles a game twice nor pushes out those that are being played.
#[derive(Default)]
pub struct ListCache {
    built_in: Mutex<HashMap<&'static str, Value>>,
    own: Mutex<HashMap<String, Own>>,
}

#[derive(Clone)]
struct Own {
    file: RuleFile,
    entry: Entry,
    listed: Value,
}

impl ListCache {
    pub fn index(&self, own: Vec<Found>) -> GameIndex {
        let (own, problems) = self.own(own);
        let files: Vec<RuleFile> = own.iter().map(|own| own.file.clone()).collect();
        let games = index::built_in_beside(&files).cloned().chain(own.into_iter().map(|own| own.entry));
        GameIndex { games: games.collect(), problems }
    }

    pub fn with_boards(&self, own: Vec<Found>) -> Result<GameList, Error> {
        let (own, problems) = self.own(own);
        let files: Vec<RuleFile> = own.iter().map(|own| own.file.clone()).collect();
        // The lock is held throughout to avoid a cache stampede: requests that arrive together share one list.
        let mut cached = self.built_in.lock().unwrap_or_else(PoisonError::into_inner);
        let mut games = Vec::new();
        for entry in index::built_in_beside(&files) {
            let id = entry.heading.id.as_str();
            if !cached.contains_key(id) {
                cached.insert(id, listed(entry, &compiled(&RuleFile::built_in(id)?)?));
            }
            games.push(cached[id].clone());
        }
        games.extend(own.into_iter().map(|own| own.listed));
        Ok(GameList { games, problems })
    }

    fn own(&self, files: Vec<Found>) -> (Vec<Own>, Vec<String>) {
        let mut cached = self.own.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut games, mut problems) = (Vec::new(), Vec::new());
        for file in files {
            let made = file.and_then(|file| match cached.remove(file.id()) {
                Some(known) if known.file.text() == file.text() => Ok(known),
                _ => compiled(&file).map(|game| {
                    let entry = Entry::of_game(&game);
                    Own { file, listed: listed(&entry, &game), entry }
                }),
            });
            made.map_or_else(|fault| problems.push(fault.to_string()), |own| games.push(own));
        }
        *cached = games.iter().map(|own| (own.file.id().to_owned(), own.clone())).collect();
        (games, problems)
    }
}

pub fn pictures(games: &Games, request: PicturesRequest) -> Result<Pictures, Error> {
    let asked = request.games.len();
    if asked > MOST_PICTURES {
        return Err(Error::new(format!(
            "this asks for {asked} pictures. Ask for up to {MOST_PICTURES} at a time."
        )));
    }
    let mut pictures = IndexMap::new();
    for id in request.games {
        let file = games.own_file(&id)?.map_or_else(|| RuleFile::built_in(&id), Ok)?;
        pictures.insert(id, picture(&compiled(&file)?));
    }
    Ok(Pictures { pictures })
}

fn picture(game: &Game) -> Picture {
    Picture { sides: sides(game), board: Board::of(&game.start()) }
}

fn listed(entry: &Entry, game: &Game) -> Value {
    to_json(ListedGame { entry: entry.clone(), picture: picture(game) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn own(id: &str, name: &str) -> Vec<Found> {
        let text = RuleFile::built_in("kalah").unwrap().text_named(name).unwrap();
        vec![RuleFile::parse(&format!("{id}.toml"), text.as_bytes())]
    }

    #[test]
    fn an_entry_is_made_again_only_when_its_file_changes() {
        let cache = ListCache::default();
        cache.with_boards(own("mine", "One")).unwrap();
        cache.built_in.lock().unwrap().insert("tapata", "cached".into());
        cache.own.lock().unwrap().get_mut("mine").unwrap().listed = "cached".into();
        let again = cache.with_boards(own("mine", "One")).unwrap().games;
        assert_eq!([&again[0], again.last().unwrap()], ["cached", "cached"]);
        assert_eq!(cache.with_boards(own("mine", "Two")).unwrap().games.last().unwrap()["name"], "Two");
    }

    #[test]
    fn a_game_of_the_users_takes_the_place_of_a_later_built_in_one() {
        let games = ListCache::default().index(own("Mweso", "Mine")).games;
        let named = games.iter().filter(|game| game.heading.id.eq_ignore_ascii_case("mweso"));
        assert_eq!(named.map(|game| &game.heading.name).collect::<Vec<_>>(), ["Mine"]);
    }

    #[test]
    fn pictures_are_limited_and_name_an_unknown_game() {
        let ask = |id: &str, times| {
            pictures(&Games::default(), PicturesRequest { games: vec![id.to_owned(); times] })
        };
        assert_eq!(
            to_json(ask("kalah", 1).unwrap())["pictures"]["kalah"]["board"]["rows"][0][0]["counters"],
            4
        );
        assert!(ask("kalah", 51).is_err_and(|error| error.to_string().contains("up to 50")));
        assert!(ask("kalha", 1).is_err_and(|error| error.to_string().contains("Did you mean `kalah`")));
    }
}
