//! CSV, as Guti writes it and as spreadsheets save it.

use std::io::Read;

use csv::{ReaderBuilder, StringRecord};

use super::{Column, Lines, Reader, Row};
use crate::Error;
use crate::error::quoted;

/// How far down the headings are looked for, past titles and empty rows.
const TITLE_LINES: usize = 50;
/// Put after the text. If it does not come back as a row, a quotation mark was left open.
const END_MARK: &str = "\u{1}end";

pub struct Header {
    pub line: usize,
    /// Where the rows begin.
    end: usize,
    delimiter: u8,
    names: StringRecord,
}

/// Whether a spreadsheet could run this cell, once any apostrophes before it are gone. Exports put
/// one more apostrophe before such a cell, and imports take one away.
pub fn could_be_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
}

fn rows<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

pub fn find_header(text: &str) -> Option<Header> {
    let mut start = 0;
    for (line, number) in text.split_inclusive('\n').take(TITLE_LINES).zip(1..) {
        let sample = &text[start..text.floor_char_boundary(start + 20_000)];
        let read = |delimiter: u8| {
            let (mut reader, mut names) = (rows(sample.as_bytes(), delimiter), StringRecord::new());
            reader.read_record(&mut names).ok()?;
            let columns: Vec<Column> = names.iter().filter_map(Column::named).collect();
            let header =
                Header { line: number, end: start + reader.position().byte() as usize, delimiter, names };
            Column::are_evidence(&columns).then_some((columns.len(), header))
        };
        if !line.trim().is_empty()
            && let Some((_, header)) =
                [b',', b';', b'\t', b'|'].into_iter().filter_map(read).max_by_key(|found| found.0)
        {
            return Some(header);
        }
        start += line.len();
    }
    None
}

pub fn read(reader: &mut Reader<'_>, text: &str, header: &Header) -> Result<(), Error> {
    let columns = columns(reader, header);
    let units: Vec<&str> = header.names.iter().map(|name| unit(name).unwrap_or_default()).collect();
    let (body, mut lines) = (&text.as_bytes()[header.end..], Lines::new(text));
    let mut records =
        rows(body.chain(&b"\n"[..]).chain(END_MARK.as_bytes()), header.delimiter).into_records().peekable();
    while let Some(cells) = records.next() {
        let cells = cells.map_err(|error| {
            reader.error(header.line, &format!("this CSV cannot be read ({error}). Save it again."))
        })?;
        let start = cells.position().map_or(0, |position| position.byte() as usize).min(body.len());
        let line =
            lines.at(header.end + start + body[start..].iter().take_while(|&&byte| byte == b'\n').count());
        let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        let Some(next) = records.peek() else {
            let problem =
                "a quotation mark opens here and never closes. Close it, or save the file again in full.";
            return if cells.as_slice() == END_MARK { Ok(()) } else { Err(reader.error(line, problem)) };
        };
        if cells.iter().skip(columns.len()).any(|cell| !cell.trim().is_empty()) {
            let problem = format!(
                "this row has more cells than the {} headings. Put quotes round any cell that holds a separator.",
                columns.len()
            );
            return Err(reader.error(line, &problem));
        }
        if filled == 0 || cells == header.names {
            continue;
        }
        let mut row = Row { line, ..Row::default() };
        for ((cell, column), unit) in cells.iter().zip(&columns).zip(&units) {
            let cell = cell.strip_prefix('\'').filter(|_| could_be_formula(cell)).unwrap_or(cell);
            let is_bare_number = cell.trim().starts_with(|letter: char| letter.is_ascii_digit())
                && !cell.contains(char::is_alphabetic);
            let text = if is_bare_number { format!("{cell}{unit}") } else { cell.to_owned() };
            column.iter().for_each(|&column| row.put(column, line, &text));
        }
        let note = cells.iter().find(|cell| !cell.trim().is_empty()).unwrap_or_default();
        let stands_alone =
            filled == 1 && !cells[0].is_empty() && (cells.len() == 1 || columns[0] != Some(Column::Game));
        let is_total = note.len() < 20
            && ["total", "totals", "grandtotal", "subtotal"].contains(&&*crate::fold::key(note));
        if row.cells.is_empty() || stands_alone || is_total {
            reader.doubt(
                line,
                None,
                format!("{} looks like a note and not a record, and was left out", quoted(note)),
            );
            continue;
        }
        if cells.len() < columns.len() {
            reader.doubt(
                line,
                None,
                format!("this row has only {} of the {} cells", cells.len(), columns.len()),
            );
        }
        if !text.ends_with('\n') && next.as_ref().is_ok_and(|next| next.as_slice() == END_MARK) {
            (row.last, row.cut_short) =
                (columns.get(cells.len() - 1).copied().flatten(), cells.len() < columns.len());
        }
        reader.add(row)?;
    }
    Ok(())
}

/// What each column holds. Says which are left out: unknown ones, and a second of a kind that takes one value.
fn columns(reader: &mut Reader<'_>, header: &Header) -> Vec<Option<Column>> {
    let mut columns: Vec<Option<Column>> = Vec::new();
    let is_export = header.names.iter().any(|name| Column::named(name) == Some(Column::Format));
    for name in &header.names {
        let may_repeat = |column: Column| {
            matches!(
                column,
                Column::Content | Column::Rules | Column::Source | Column::Location | Column::Regions
            )
        };
        let column = Column::named(name).filter(|_| unit(name).is_some()).filter(|&column| {
            (may_repeat(column) || !columns.contains(&Some(column))) && (is_export || column != Column::File)
        });
        if column.is_none() && !name.trim().is_empty() {
            reader.doubt(
                header.line,
                None,
                format!("the column {} is not one that Guti keeps, and was left out", quoted(name)),
            );
        }
        columns.push(column);
    }
    columns
}

/// What a heading such as `Date (BC)` adds to each bare number below it. `None` for a calendar that is not ours.
fn unit(heading: &str) -> Option<&'static str> {
    let note = crate::fold::key(heading.split_once(['(', '[']).map_or("", |(_, note)| note));
    match (Column::named(heading), note.as_str()) {
        (Some(Column::Latitude), "s" | "south") => Some(" S"),
        (Some(Column::Longitude), "w" | "west") => Some(" W"),
        (Some(column), "bc" | "bce") if column.is_date() => Some(" BC"),
        (Some(column), "bp" | "calbp" | "ah" | "hijri" | "bs" | "be" | "vs" | "saka") if column.is_date() => {
            None
        }
        _ => Some(""),
    }
}
