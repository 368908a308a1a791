//! Records grouped by their place on the map.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::schemas::Bounds;
use crate::Record;

/// A record's own point, or the centre of a region for records that have none.
#[derive(Serialize, ToSchema)]
pub struct Place {
    latitude: f64,
    longitude: f64,
    /// The region that this place stands for, approximately.
    region: Option<Bounds>,
    records: Vec<Mention>,
}

#[derive(Serialize, ToSchema)]
pub struct Mention {
    id: String,
    game: Option<String>,
    /// The place of its game's value in the legend.
    colour: Option<usize>,
}

/// Each record comes with its colour.
pub fn places<'a>(records: impl IntoIterator<Item = (&'a Record, Option<usize>)>) -> Vec<Place> {
    let mut places = BTreeMap::new();
    for (record, colour) in records {
        for (point, region) in record.spots() {
            let (latitude, longitude) = (point.latitude, point.longitude);
            let key = (latitude.to_bits(), longitude.to_bits(), region.map(|region| &region.name));
            let place = places.entry(key).or_insert_with(|| Place {
                latitude,
                longitude,
                region: region.map(Bounds::of),
                records: Vec::new(),
            });
            place.records.push(Mention { id: record.id.clone(), game: record.game.clone(), colour });
        }
    }
    places.into_values().collect()
}
