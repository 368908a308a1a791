//! A search's games and records together, coloured.

use guti_atlas::{Profile, sheet};

use super::colouring::{Colouring, Legend};
use super::mapped_games::{self, MappedGame};
use crate::countries::Country;
use crate::{Area, Catalogue, Error, Query, Record};

pub struct Map {
    pub games: Vec<MappedGame>,
    /// Each with its game's value of what the map is coloured by.
    pub records: Vec<(Record, Option<String>)>,
    pub legend: Option<Legend>,
    pub area: Option<Area>,
}

impl Map {
    pub fn of(catalogue: &Catalogue, query: &Query, colour: Option<&str>) -> Result<Map, Error> {
        let (games, records) = (&*catalogue.games, catalogue.search(query)?);
        let colouring = colour.map(|name| Colouring::named(games, name)).transpose()?;
        let legend = colouring.as_ref().map(|colouring| colouring.legend(games));
        let mapped = |game: &Profile| {
            let (file, [year_from, year_to]) = (game.file(), mapped_games::years(game));
            let value = colouring.as_ref().and_then(|colouring| colouring.value(game));
            MappedGame {
                id: file.id().to_owned(),
                title: file.title(),
                family: file.family(),
                countries: mapped_games::countries(game),
                latitude: file.about().latitude,
                longitude: file.about().longitude,
                year_from,
                year_to,
                colour: legend.as_ref().zip(value.as_ref()).map(|(legend, value)| legend.colour(value)),
                value,
            }
        };
        let selected = mapped_games::select(games, query, &records).into_iter().map(mapped).collect();
        let valued = |record: Record| {
            let value = colouring.as_ref().and_then(|colouring| match colouring.id {
                "family" => games.family(&record.id, record.game.as_deref()).map(str::to_owned),
                _ => colouring.value(games.of_record(&record.id, record.game.as_deref())?),
            });
            (record, value)
        };
        Ok(Map {
            games: selected,
            records: records.into_iter().map(valued).collect(),
            legend,
            area: query.area.clone(),
        })
    }

    pub fn colour(&self, value: &Option<String>) -> Option<usize> {
        Some(self.legend.as_ref()?.colour(value.as_ref()?))
    }

    /// A row for each game, and for each spot of each record.
    pub fn csv(&self) -> String {
        fn cell(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let mut rows = Vec::new();
        for game in &self.games {
            let names = ["game".to_owned(), game.id.clone(), game.title.clone(), game.countries.join("; ")];
            let place = [cell(game.latitude), cell(game.longitude), String::new()];
            rows.push(
                [&names[..], &place, &[cell(game.year_from), cell(game.year_to), cell(game.value.as_ref())]]
                    .concat(),
            );
        }
        for (record, value) in &self.records {
            for (point, region) in record.spots() {
                let country =
                    region.map_or_else(|| Country::at(point), |region| Country::of_region(&region.name));
                let names = [
                    "record".to_owned(),
                    record.id.clone(),
                    cell(record.game.as_ref()),
                    cell(country.map(|country| country.name)),
                ];
                let place = [
                    point.latitude.to_string(),
                    point.longitude.to_string(),
                    cell(region.map(|region| &region.name)),
                ];
                rows.push([&names[..], &place, &record.years().map(cell), &[cell(value.as_ref())]].concat());
            }
        }
        let coloured = self.legend.as_ref().map_or("colour", |legend| &legend.label);
        sheet::csv(
            &[
                "kind",
                "id",
                "game",
                "country",
                "latitude",
                "longitude",
                "centre_of",
                "year_from",
                "year_to",
                coloured,
            ],
            rows,
        )
    }
}
