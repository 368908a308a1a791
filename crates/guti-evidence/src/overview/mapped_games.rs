//! The games that a search selects, beside its records.

use std::collections::HashSet;

use guti_atlas::Profile;
use serde::Serialize;
use utoipa::ToSchema;

use crate::countries::Country;
use crate::games::Games;
use crate::{Facet, Point, Query, Record, date};

/// A game that can be played, under its default answers.
#[derive(Serialize, ToSchema)]
pub struct MappedGame {
    pub id: String,
    pub title: String,
    pub family: &'static str,
    pub countries: Vec<String>,
    pub latitude: Option<f64>,
    pub longitude: Option<f64>,
    pub year_from: Option<i32>,
    pub year_to: Option<i32>,
    /// Its value of what the map is coloured by.
    pub value: Option<String>,
    /// That value's place in the legend.
    pub colour: Option<usize>,
}

pub fn years(game: &Profile) -> [Option<i32>; 2] {
    let ends = game.file().about().date.as_deref().and_then(|text| date::range(text, None).ok());
    ends.unwrap_or_default().map(|end| end.map(|date| date.year))
}

/// Its countries, each under the name that records have.
pub fn countries(game: &Profile) -> Vec<String> {
    let named = &game.file().about().countries;
    let of_point = point(game).filter(|_| named.is_empty()).and_then(Country::at).map(|country| country.name);
    let named = named.iter().map(|name| Country::named(name).map_or(&**name, |country| country.name));
    named.chain(of_point).map(str::to_owned).collect()
}

fn point(game: &Profile) -> Option<Point> {
    game.point().map(|(latitude, longitude)| Point { latitude, longitude })
}

/// `None` for what only a record can have.
pub fn values(game: &Profile, facet: Facet) -> Option<Vec<String>> {
    let parts =
        || countries(game).iter().filter_map(|name| Some(Country::named(name)?.part.to_owned())).collect();
    Some(match facet {
        Facet::Country => countries(game),
        Facet::Part => game.file().about().region.clone().map_or_else(parts, |part| vec![part]),
        Facet::Family => vec![game.file().family().to_owned()],
        Facet::Mechanism => game.mechanisms.iter().map(|&each| each.to_owned()).collect(),
        _ => return None,
    })
}

/// A game is judged by its own place, date and rules. For what only records have, one of those found must be about it.
pub fn select<'a>(games: &'a Games, query: &Query, found: &[Record]) -> Vec<&'a Profile> {
    let of_record = |record: &Record| Some(games.of_record(&record.id, record.game.as_deref())?.file().id());
    let recorded: HashSet<&str> = found.iter().filter_map(of_record).collect();
    let is_selected = |game: &&Profile| {
        let (has_record, [first, last], point) =
            (recorded.contains(game.file().id()), years(game), point(game));
        let has = |(facet, value): &(Facet, String)| match values(game, *facet) {
            Some(values) => values.iter().any(|own| facet.key(own) == facet.key(value)),
            None => has_record || *facet == Facet::Game && game.file().is_called(value),
        };
        let reaches = |year: i32| last.map_or(first.is_some(), |last| last >= year);
        let begins_by = |year: i32| first.map_or(last.is_some(), |first| first <= year);
        let is_near = |(from, most): (Point, f64)| {
            point.is_some_and(|Point { latitude, longitude }| {
                from.distance_to([latitude, longitude, latitude, longitude]) <= most
            })
        };
        let has_words = query.words.is_empty() || game.file().is_found_by(&query.words);
        (has_record || has_words && query.pattern.is_empty() && query.min_confidence.is_none())
            && query.choices().all(|choice| choice.iter().any(has))
            && query.from_year.is_none_or(reaches)
            && query.to_year.is_none_or(begins_by)
            && query.near.is_none_or(is_near)
            && query.area.as_ref().is_none_or(|area| point.is_some_and(|point| area.contains(point)))
    };
    let mut selected: Vec<&Profile> = games.all().filter(is_selected).collect();
    if query.by_date {
        selected.sort_by_cached_key(|game| years(game).into_iter().flatten().next().unwrap_or(i32::MAX));
    }
    selected
}
