//! `guti evidence stats`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use guti_evidence::{Facet, Stats};
use serde_json::{Value, json};

use super::count;
use super::show::year;
use crate::output::{BOLD, paint, paragraph, plain};

/// How many values of a long list are named in words.
const COMMONEST: usize = 8;

#[derive(Args)]
pub struct ShowStats {
    /// Print JSON, with every value of every field
    #[arg(long)]
    json: bool,
}

impl ShowStats {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let catalogue = super::catalogue()?;
        let Stats { records, with_coordinates, with_regions, undated, years, .. } = catalogue.stats()?;
        let games = catalogue.values(Facet::Game)?.len();
        let facets = [
            ("Games", Facet::Game),
            ("Regions", Facet::Region),
            ("Countries", Facet::Country),
            ("Parts", Facet::Part),
            ("Families", Facet::Family),
            ("Mechanisms", Facet::Mechanism),
            ("Types", Facet::Type),
            ("Ages", Facet::Age),
            ("Social status", Facet::SocialStatus),
            ("Spaces", Facet::Space),
            ("Genders", Facet::Gender),
            ("Files", Facet::File),
        ];
        if self.json {
            let mut report = json!({
                "records": records,
                "games": games,
                "with_coordinates": with_coordinates,
                "with_regions": with_regions,
                "undated": undated,
                "year_from": years.map(|years| years.0),
                "year_to": years.map(|years| years.1),
            });
            for (_, facet) in facets {
                report[format!("by_{}", facet.id())] =
                    catalogue.values(facet)?.into_iter().collect::<Value>();
            }
            return Ok(writeln!(out, "{report}")?);
        }
        let span =
            years.map_or(String::new(), |(first, last)| format!(", from {} to {}", year(first), year(last)));
        writeln!(out, "{} of {games} games{span}.", count(records as usize))?;
        writeln!(
            out,
            "With coordinates: {with_coordinates}. With regions: {with_regions}. With no date: {undated}.\n"
        )?;
        for (label, facet) in facets {
            let values = catalogue.values(facet)?;
            let shown = if matches!(facet, Facet::Game | Facet::Region | Facet::Country | Facet::Mechanism) {
                COMMONEST
            } else {
                values.len()
            };
            let more = (values.len() > shown).then(|| format!("and {} more", values.len() - shown));
            let named: Vec<String> = values
                .iter()
                .take(shown)
                .map(|(value, records)| format!("{value} ({records})"))
                .chain(more)
                .collect();
            if !named.is_empty() {
                paragraph(out, &paint(BOLD, format_args!("{label:15}")), &plain(&named.join(", ")))?;
            }
        }
        Ok(())
    }
}
