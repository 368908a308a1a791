//! The query of a search.

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{Error, Facet, Query};

pub const PAGE_LENGTH: usize = 25;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    /// Words that must all occur, whatever their case and accents. The last may be the start of a word.
    words: Option<String>,
    game: Option<String>,
    region: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    age: Option<String>,
    space: Option<String>,
    gender: Option<String>,
    social_status: Option<String>,
    /// The file that the records came from.
    file: Option<String>,
    /// The dates must reach this year or a later one. 300 BCE is -300.
    from: Option<i32>,
    /// The dates must begin in this year or an earlier one.
    to: Option<i32>,
    /// The least confidence, from 0 to 100.
    confidence: Option<u8>,
    /// Which 25 records to list, from 1. An export has them all.
    page: Option<u32>,
    /// Words, with `"whole phrases"`, `one OR other`, and `stem*` for any word that begins so.
    #[serde(rename = "match")]
    pattern: Option<String>,
    /// Today's countries, with `|` between. Any one of them will do.
    country: Option<String>,
    /// Parts of the world, such as `East Africa`, in the same way.
    part: Option<String>,
    /// `sowing` or `hunt`, in the same way.
    family: Option<String>,
    /// Mechanisms such as `relays`, in the same way.
    mechanism: Option<String>,
    /// `south,west,north,east`, or corners as `latitude,longitude` with `;` between.
    area: Option<String>,
    #[param(inline)]
    sort: Option<Order>,
    /// What to colour the map by: the id of one of the `colourings`.
    pub(super) colour: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Order {
    Date,
}

impl Filter {
    pub fn query(&self) -> Result<Query, Error> {
        if self.from.zip(self.to).is_some_and(|(from, to)| from > to) {
            return Err(Error("the first year is after the last. Swap them; 300 BCE is -300.".to_owned()));
        }
        let facets = [
            (Facet::Game, &self.game),
            (Facet::Region, &self.region),
            (Facet::Type, &self.kind),
            (Facet::Age, &self.age),
            (Facet::Space, &self.space),
            (Facet::Gender, &self.gender),
            (Facet::SocialStatus, &self.social_status),
            (Facet::File, &self.file),
        ];
        let mut query = Query::default();
        (query.words, query.unfinished) = (self.words.clone().unwrap_or_default(), true);
        query.facets =
            facets.into_iter().filter_map(|(facet, value)| Some((facet, value.clone()?))).collect();
        (query.from_year, query.to_year, query.min_confidence) = (self.from, self.to, self.confidence);
        let lists = [
            (Facet::Country, &self.country),
            (Facet::Part, &self.part),
            (Facet::Family, &self.family),
            (Facet::Mechanism, &self.mechanism),
        ];
        for (facet, list) in lists {
            let values =
                list.iter().flat_map(|list| list.split('|')).filter(|value| !value.trim().is_empty());
            query.any_of.push(values.map(|value| (facet, value.to_owned())).collect());
        }
        (query.pattern, query.by_date) = (self.pattern.clone().unwrap_or_default(), self.sort.is_some());
        query.area = self.area.as_deref().map(str::parse).transpose()?;
        Ok(query)
    }

    pub fn page(&self) -> usize {
        self.page.map_or(1, |page| page as usize)
    }
}
