//! The options that select records and games.

use anyhow::{Result, bail};
use clap::{Args, ValueEnum, value_parser};
use guti_evidence::overview::suggestions;
use guti_evidence::{Area, Catalogue, Date, Facet, Point, Query};

use super::count;
use crate::WrongCall;
use crate::game_args::game_by_id;
use crate::output::{inform, plain, warn};

#[derive(Args)]
pub struct Filters {
    /// Words, with "whole phrases", one OR other, and stem* for any word that begins so
    #[arg(long = "match", value_name = "PATTERN", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// Today's country; repeat it for any of several
    #[arg(long, value_name = "NAME")]
    country: Vec<String>,
    /// A part of the world, such as "East Africa"; may be repeated
    #[arg(long, value_name = "NAME")]
    part: Vec<String>,
    /// Only sowing games, or only hunts
    #[arg(long, value_name = "sowing|hunt")]
    family: Vec<String>,
    /// A mechanism of the game's rules in Guti, such as relays; may be repeated
    #[arg(long, value_name = "NAME")]
    mechanism: Vec<String>,
    /// Within these degrees, as in 6,68,36,98
    #[arg(long, value_name = "SOUTH,WEST,NORTH,EAST", allow_hyphen_values = true)]
    area: Option<Area>,
    /// The game's name, or an id from `guti list`
    #[arg(long)]
    game: Option<String>,
    /// A region that the record names
    #[arg(long)]
    region: Option<String>,
    /// The type of evidence, such as Artifact or Ethnography
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<String>,
    /// Dated to this year or later: 1900, 300BC or -300
    #[arg(long, value_name = "YEAR", allow_hyphen_values = true)]
    from: Option<Date>,
    /// Dated to this year or earlier
    #[arg(long, value_name = "YEAR", allow_hyphen_values = true)]
    to: Option<Date>,
    /// Near this point, as in 20.3,85.8, or near the centre of this region
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, value_parser = Point::named)]
    near: Option<Point>,
    /// How near, in kilometres
    #[arg(long, value_name = "KM", default_value_t = 100, requires = "near")]
    within: u32,
    /// The least confidence, from 0 to 100
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=100))]
    min_confidence: Option<u8>,
    /// The players' age, such as Child
    #[arg(long)]
    age: Vec<String>,
    /// Where it was played, such as Outside
    #[arg(long)]
    space: Vec<String>,
    /// The players' gender
    #[arg(long)]
    gender: Vec<String>,
    /// The players' social status, such as Royalty
    #[arg(long, alias = "status")]
    social_status: Vec<String>,
    /// The file that the record came from
    #[arg(long, value_name = "NAME")]
    file: Option<String>,
    /// Put the earliest first
    #[arg(long, value_name = "BY")]
    sort: Option<Order>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Date,
}

impl Filters {
    /// `named` is a name that any one of some facets must have.
    pub fn query(&self, words: &[String], named: Option<(&[Facet], String)>) -> Result<Query> {
        let pairs = |(facet, values): (Facet, &[String])| -> Vec<_> {
            let by_name = |value: &String| match (facet == Facet::Game).then(|| game_by_id(value)) {
                Some(Ok(file)) => (facet, file.name().to_owned()),
                _ => (facet, value.clone()),
            };
            values.iter().map(by_name).collect()
        };
        let all = [
            (Facet::Game, self.game.as_slice()),
            (Facet::Region, self.region.as_slice()),
            (Facet::Type, self.kind.as_slice()),
            (Facet::Age, &self.age),
            (Facet::Space, &self.space),
            (Facet::Gender, &self.gender),
            (Facet::SocialStatus, &self.social_status),
            (Facet::File, self.file.as_slice()),
        ];
        let any = [
            (Facet::Country, &self.country[..]),
            (Facet::Part, &self.part),
            (Facet::Family, &self.family),
            (Facet::Mechanism, &self.mechanism),
        ];
        let named = named.map(|(facets, name)| {
            facets.iter().flat_map(|&facet| pairs((facet, std::slice::from_ref(&name)))).collect()
        });

        let mut query = Query::default();
        (query.words, query.pattern) = (words.join(" "), self.pattern.clone().unwrap_or_default());
        query.facets = all.into_iter().flat_map(pairs).collect();
        query.any_of = any.into_iter().map(pairs).chain(named).collect();
        [query.from_year, query.to_year] = [self.from, self.to].map(|date| date.map(|date| date.year));
        query.near = self.near.map(|point| (point, self.within.into()));
        (query.min_confidence, query.area, query.by_date) =
            (self.min_confidence, self.area.clone(), self.sort.is_some());
        if query.from_year.zip(query.to_year).is_some_and(|(from, to)| from > to) {
            bail!(WrongCall("--from is later than --to. Swap them.".to_owned()));
        }
        Ok(query)
    }
}

/// Says on standard error what was perhaps meant: another spelling, an operator, or a filter in place of a word.
pub fn second_thoughts(
    catalogue: &Catalogue,
    query: &Query,
    is_empty: bool,
    is_for_people: bool,
) -> Result<()> {
    for (facet, value, near) in catalogue.unknown_values(query, is_empty)? {
        let advice = match near.join("; ") {
            near if near.is_empty() => "`guti evidence stats` shows what there is.".to_owned(),
            near => format!("Did you mean: {near}?"),
        };
        warn(plain(&format!("no record has the {} `{value}`. {advice}", facet.id().replace('_', " "))));
    }
    if !is_for_people {
        return Ok(());
    }
    if query.words.contains(['"', '*']) || query.words.contains(" OR ") {
        inform(
            "These were taken as plain words. For phrases, OR and stems, use --match, as in: --match 'tiger OR leopard*'",
        );
    }
    let mechanisms =
        guti_api::index::built_in_beside(&[]).flat_map(|game| game.heading.mechanisms.iter().copied());
    for each in suggestions(catalogue, query, mechanisms)? {
        let value = shlex::try_quote(&each.value).unwrap_or_default();
        inform(format_args!(
            "In place of the words, --{} {value} finds {}.",
            each.facet,
            count(each.records as usize)
        ));
    }
    Ok(())
}
