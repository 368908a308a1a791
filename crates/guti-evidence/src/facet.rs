//! The fields by which records are searched and counted.

use crate::Record;
use crate::countries::Country;
use crate::fold::key;

/// A field whose values can be searched for and counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Facet {
    /// The game's name.
    Game,
    /// A named region.
    Region,
    /// The type of evidence.
    Type,
    /// The players' ages.
    Age,
    /// Where the game was played.
    Space,
    /// The players' genders.
    Gender,
    /// The players' social status.
    SocialStatus,
    /// The file that a record came from.
    File,
    /// Today's country that a point is in, or that a region lies within.
    Country,
    /// That country's part of the world, such as `East Africa`.
    Part,
    /// The game's family: `sowing` or `hunt`.
    Family,
    /// A mechanism that the game's rules in Guti have, such as `relays`.
    Mechanism,
}

impl Facet {
    /// Every facet.
    pub const ALL: &[Facet] = &[
        Facet::Game,
        Facet::Region,
        Facet::Type,
        Facet::Age,
        Facet::Space,
        Facet::Gender,
        Facet::SocialStatus,
        Facet::File,
        Facet::Country,
        Facet::Part,
        Facet::Family,
        Facet::Mechanism,
    ];

    /// Its name, such as `social_status`.
    pub fn id(self) -> &'static str {
        [
            "game",
            "region",
            "type",
            "age",
            "space",
            "gender",
            "social_status",
            "file",
            "country",
            "part",
            "family",
            "mechanism",
        ][self as usize]
    }

    /// Those that the catalogue stores. The others follow from the tables and games of the release in use.
    pub(crate) fn values(self, record: &Record) -> &[String] {
        match self {
            Facet::Game => record.game.as_slice(),
            Facet::Region => &record.regions,
            Facet::Type => record.kind.as_slice(),
            Facet::Age => &record.ages,
            Facet::Space => &record.spaces,
            Facet::Gender => &record.genders,
            Facet::SocialStatus => &record.social_status,
            Facet::File => record.file.as_slice(),
            Facet::Country | Facet::Part | Facet::Family | Facet::Mechanism => &[],
        }
    }

    /// In these fields, `All` has every value.
    pub(crate) fn is_social(self) -> bool {
        matches!(self, Facet::Age | Facet::Space | Facet::Gender | Facet::SocialStatus)
    }

    /// Files are matched exactly, since a match can remove their records.
    pub(crate) fn key(self, value: &str) -> String {
        match self {
            Facet::File => value.to_owned(),
            Facet::Country => key(Country::named(value).map_or(value, |country| country.name)),
            Facet::Family if key(value) == "mancala" => "sowing".to_owned(),
            Facet::Family | Facet::Mechanism => key(value).trim_end_matches('s').to_owned(),
            _ => key(value),
        }
    }
}
