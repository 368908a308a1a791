//! What a search finds, as a file for a browser to save.

use std::io::{self, Write};

use super::{Filter, Map};
use crate::{Catalogue, Error, Record, write_bibtex, write_csv, write_geojson, write_json};

pub struct Export {
    pub media_type: &'static str,
    writer: Writer,
}

enum Writer {
    Records(fn(&mut dyn Write, &[Record]) -> io::Result<()>),
    Map(fn(&Map) -> String),
}

const CSV: &str = "text/csv; charset=utf-8";

impl Export {
    /// By the file's extension.
    pub fn named(format: &str) -> Result<Export, Error> {
        let (media_type, writer) = match format {
            "json" => ("application/json", Writer::Records(write_json)),
            "csv" => (CSV, Writer::Records(write_csv)),
            "geojson" => ("application/geo+json", Writer::Records(write_geojson)),
            "bib" => ("application/x-bibtex; charset=utf-8", Writer::Records(write_bibtex)),
            "map.csv" => (CSV, Writer::Map(Map::csv)),
            "map.svg" => ("image/svg+xml", Writer::Map(Map::svg)),
            _ => {
                return Err(Error(
                    "there is no such format. Use json, csv, geojson, bib, map.csv or map.svg.".to_owned(),
                ));
            }
        };
        Ok(Export { media_type, writer })
    }

    pub fn write(&self, catalogue: &Catalogue, filter: &Filter) -> Result<Vec<u8>, Error> {
        // Without a byte order mark, a spreadsheet that opens the download misreads its accents.
        let (mut file, query) =
            (Vec::from(if self.media_type == CSV { "\u{feff}" } else { "" }), filter.query()?);
        match self.writer {
            Writer::Records(write) => {
                write(&mut file, &catalogue.search(&query)?).expect("writing to memory does not fail")
            }
            Writer::Map(write) => {
                file.extend(write(&Map::of(catalogue, &query, filter.colour.as_deref())?).bytes())
            }
        }
        Ok(file)
    }
}
