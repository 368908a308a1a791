//! The records of a search, as a file for a browser to save.

use std::io::{self, Write};

use crate::{Error, Record, write_bibtex, write_csv, write_geojson, write_json};

pub struct Export {
    pub media_type: &'static str,
    start: &'static str,
    writer: fn(&mut dyn Write, &[Record]) -> io::Result<()>,
}

impl Export {
    /// By the file's extension.
    pub fn named(format: &str) -> Result<Export, Error> {
        let export = |media_type, start, writer| Ok(Export { media_type, start, writer });
        match format {
            "json" => export("application/json", "", write_json),
            // Without a byte order mark, a spreadsheet that opens the download misreads its accents.
            "csv" => export("text/csv; charset=utf-8", "\u{feff}", write_csv),
            "geojson" => export("application/geo+json", "", write_geojson),
            "bib" => export("application/x-bibtex; charset=utf-8", "", write_bibtex),
            _ => Err(Error("there is no such format. Use json, csv, geojson or bib.".to_owned())),
        }
    }

    pub fn write(&self, records: &[Record]) -> Vec<u8> {
        let mut file = self.start.into();
        (self.writer)(&mut file, records).expect("writing to memory does not fail");
        file
    }
}
