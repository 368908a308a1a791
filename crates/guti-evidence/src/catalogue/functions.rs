//! What SQL can work out from a record's places and game, so that none of it has to be stored.

use std::sync::Arc;

use guti_core::RuleFile;
use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};
use serde_json::json;

use super::Catalogue;
use crate::countries::Country;
use crate::games::Games;
use crate::{Area, Error, Facet, Point, Region};

/// The spots at which `Record::spots` puts each record: a point, or a region's name with a null beside it.
pub const SPOTS: &str = "(SELECT number, south AS one, west AS other FROM places WHERE NOT approximate UNION ALL \
    SELECT number, value, NULL FROM facets WHERE facet = 'region' \
    AND NOT EXISTS (SELECT 1 FROM places WHERE places.number = facets.number AND NOT approximate))";
const PLACES: &str = "(SELECT number, south AS one, west AS other FROM places WHERE NOT approximate UNION ALL \
    SELECT number, value, NULL FROM facets WHERE facet = 'region')";
const GAMES: &str = "(SELECT records.number, id AS one, value AS other FROM records \
    LEFT JOIN facets ON facets.number = records.number AND facet = 'game')";

impl Facet {
    /// A table with the columns of `facets`, and with at least this facet's rows.
    pub(crate) fn table(self) -> String {
        let from = match self {
            Facet::Country | Facet::Part => PLACES,
            Facet::Family | Facet::Mechanism => GAMES,
            _ => return "facets".to_owned(),
        };
        let id = self.id();
        format!(
            "(SELECT DISTINCT number, '{id}' AS facet, derived.key, derived.value FROM {from} CROSS JOIN json_each({id}(one, other)) AS derived)"
        )
    }
}

/// A place among the arguments, from this one on: a point, or else a region's name.
fn place(call: &Context<'_>, first: usize) -> rusqlite::Result<Result<Point, String>> {
    Ok(match call.get(first + 1)? {
        Some(longitude) => Ok(Point { latitude: call.get(first)?, longitude }),
        None => Err(call.get(first)?),
    })
}

pub fn add(connection: &Connection, games: &Arc<Games>) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_DETERMINISTIC;
    connection.create_scalar_function("kilometres", 6, flags, |call| {
        let from = Point { latitude: call.get(0)?, longitude: call.get(1)? };
        Ok(from.distance_to([call.get(2)?, call.get(3)?, call.get(4)?, call.get(5)?]))
    })?;
    connection.create_scalar_function("within", 3, flags, |call| {
        let area = call.get_or_create_aux(0, |text| text.as_str().unwrap_or_default().parse::<Area>())?;
        let point = place(call, 1)?.map_or_else(|name| Region::named(&name).map(Region::centre), Some);
        Ok(point.is_some_and(|point| area.contains(point)))
    })?;
    // Each gives a JSON object of its values, by their keys.
    for facet in [Facet::Country, Facet::Part, Facet::Family, Facet::Mechanism] {
        let games = games.clone();
        connection.create_scalar_function(facet.id(), 2, flags, move |call| {
            let values: Vec<&str> = if matches!(facet, Facet::Country | Facet::Part) {
                let country = place(call, 0)?.map_or_else(|name| Country::of_region(&name), Country::at);
                country
                    .iter()
                    .map(|country| if facet == Facet::Part { country.part } else { country.name })
                    .collect()
            } else {
                let (id, name): (String, Option<String>) = (call.get(0)?, call.get(1)?);
                match facet {
                    Facet::Family => games.family(&id, name.as_deref()).into_iter().collect(),
                    _ => games
                        .of_record(&id, name.as_deref())
                        .map(|game| game.mechanisms.clone())
                        .unwrap_or_default(),
                }
            };
            Ok(values
                .into_iter()
                .map(|value| (facet.key(value), json!(value)))
                .collect::<serde_json::Value>()
                .to_string())
        })?;
    }
    Ok(())
}

impl Catalogue {
    /// Lets the user's own games count in families, mechanisms and maps, beside those built in.
    #[doc(hidden)]
    pub fn with_own_games(mut self, own: Vec<RuleFile>) -> Result<Catalogue, Error> {
        self.games = Arc::new(Games::new(own));
        self.attempt(|connection| add(connection, &self.games)).map(|()| self)
    }
}
