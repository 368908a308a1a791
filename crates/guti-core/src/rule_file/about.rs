//! Who played a game, where and when.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::document::{Fault, check_line, check_text};
use crate::players_notation::PlayersNotation;

const MOST_COUNTRIES: usize = 100;

/// Who played the game, where and when.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct About {
    /// The game in a sentence or two.
    pub summary: Option<String>,
    /// Other names that people know it by. A search finds the game by them.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// The people among whom it was played.
    pub people: Option<String>,
    /// Who among them played it: their ages, sex or standing, and any player whom the record names.
    pub players: Option<String>,
    /// Where and on what occasions they played.
    pub setting: Option<String>,
    /// Where it was recorded.
    pub place: Option<String>,
    /// The modern countries in which it was recorded. A search finds the game by them.
    #[serde(default)]
    pub countries: Vec<String>,
    /// Its point on the map, in decimal degrees. South is negative.
    pub latitude: Option<f64>,
    /// West is negative.
    pub longitude: Option<f64>,
    /// The part of the world, such as `South Asia`. The list of games can be filtered by it.
    pub region: Option<String>,
    /// When it was recorded.
    pub date: Option<String>,
    /// The real game is played over several rounds, and this file describes only the first.
    #[serde(default)]
    pub first_round_only: bool,
    /// How its players write their moves today. It is offered beside Guti's own, on a board that it fits.
    pub notation: Option<PlayersNotation>,
}

impl About {
    pub(super) fn validate(&self) -> Result<(), Fault> {
        if self.countries.len() > MOST_COUNTRIES {
            let problem = format!("there are {} countries here", self.countries.len());
            return Err(Fault::new("about.countries", problem, format!("The limit is {MOST_COUNTRIES}.")));
        }
        for (index, country) in self.countries.iter().enumerate() {
            check_line(&format!("about.countries.{index}"), country)?;
        }
        check_text("about.players", &self.players)?;
        check_text("about.setting", &self.setting)?;
        let angles =
            [("latitude", self.latitude, 90.0, "South"), ("longitude", self.longitude, 180.0, "West")];
        for (key, degrees, most, negative) in angles {
            let (Some(degrees), path) = (degrees, format!("about.{key}")) else { continue };
            if !(-most..=most).contains(&degrees) {
                let fix = format!("Use decimal degrees from -{most} to {most}. {negative} is negative.");
                return Err(Fault::new(path, format!("this is not a {key}"), fix));
            }
            if self.latitude.is_none() || self.longitude.is_none() {
                return Err(Fault::new(
                    path,
                    "this is half a point",
                    "Give both `latitude` and `longitude`.",
                ));
            }
        }
        Ok(())
    }
}
