//! What a search finds, summed up for a list, a map and a timeline.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::colouring::{Colouring, Legend};
use super::filter::{Filter, PAGE_LENGTH};
use super::games::GameLink;
use super::map::Map;
use super::mapped_games::MappedGame;
use super::places::{Place, places};
use super::schemas::{Bounds, Evidence};
use super::suggestions::{Suggestion, suggestions};
use super::timeline::{self, Period};
use crate::{Catalogue, Error, Facet, Region};

/// Past this many records, a search has to be narrowed before all of them can be drawn.
const MOST_DRAWN: u32 = 20_000;
const MOST_VALUES: usize = 1000;

#[derive(Serialize, ToSchema)]
pub struct Selection {
    /// How many records match.
    total: u32,
    /// How many of them the pages, the places and the timeline cover: the first 20,000.
    drawn: usize,
    /// From 1.
    page: usize,
    pages: usize,
    records: Vec<Evidence>,
    /// For each facet, its commonest values among the records that meet the other filters.
    facets: BTreeMap<&'static str, Vec<Tally>>,
    places: Vec<Place>,
    /// How many matches have no place on the map.
    unplaced: usize,
    /// The matches by period, whatever `from` and `to` are.
    timeline: Vec<Period>,
    /// How many have no date, whatever `from` and `to` are.
    undated: usize,
    /// The bounds of the region asked for, if they are known.
    region: Option<Bounds>,
    /// The game asked for, if it can be played.
    playable: Option<GameLink>,
    /// The games that the search selects.
    games: Vec<MappedGame>,
    /// What the map can be coloured by.
    colourings: Vec<Colouring>,
    /// Null unless `colour` is given.
    legend: Option<Legend>,
    /// Filters that would find records which the words miss.
    suggestions: Vec<Suggestion>,
}

#[derive(Serialize, ToSchema)]
pub struct Tally {
    value: String,
    /// How many records choosing it would leave.
    records: u32,
}

impl Selection {
    pub fn of(catalogue: &Catalogue, filter: &Filter) -> Result<Selection, Error> {
        let (mut query, games) = (filter.query()?, &catalogue.games);
        query.limit = Some(MOST_DRAWN);
        let map = Map::of(catalogue, &query, filter.colour.as_deref())?;
        let records = || map.records.iter().map(|(record, _)| record);
        let mut any_time = query.clone();
        (any_time.from_year, any_time.to_year) = (None, None);
        let wider =
            query.from_year.or(query.to_year).map(|_| Map::of(catalogue, &any_time, None)).transpose()?;
        let (timeline, undated) = timeline::of(wider.as_ref().unwrap_or(&map));

        let mut facets = BTreeMap::new();
        for &facet in Facet::ALL {
            let mut others = query.clone();
            others.facets.retain(|given| given.0 != facet);
            others.any_of.retain(|choice| choice.iter().all(|given| given.0 != facet));
            let values = catalogue.values_among(facet, &others)?.into_iter().take(MOST_VALUES);
            facets.insert(facet.id(), values.map(|(value, records)| Tally { value, records }).collect());
        }
        let asked = |facet| query.facets.iter().find(|given| given.0 == facet).map(|given| &*given.1);
        let pages = records().len().div_ceil(PAGE_LENGTH).max(1);
        let page = filter.page().clamp(1, pages);
        Ok(Selection {
            total: catalogue.count(&query)?,
            drawn: records().len(),
            page,
            pages,
            records: records().skip((page - 1) * PAGE_LENGTH).take(PAGE_LENGTH).map(Evidence::of).collect(),
            facets,
            places: places(map.records.iter().map(|(record, value)| (record, map.colour(value)))),
            unplaced: records().filter(|record| record.spots().is_empty()).count(),
            timeline,
            undated,
            region: asked(Facet::Region).and_then(Region::named).map(Bounds::of),
            playable: asked(Facet::Game).and_then(|name| GameLink::called(name, &games.own)),
            colourings: Colouring::all(games.all()),
            suggestions: suggestions(
                catalogue,
                &query,
                games.all().flat_map(|game| game.mechanisms.iter().copied()),
            )?,
            games: map.games,
            legend: map.legend,
        })
    }
}
