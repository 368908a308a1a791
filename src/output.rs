//! Colours and wrapped text. `anstream` drops the colours off a terminal, and under `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
pub use guti_core::words::capitalised;
use guti_core::{Remark, Rules};
pub use guti_draw::{FAINT, paint, side_style};
use textwrap::core::display_width;

pub const BOLD: Style = Style::new().bold();

fn report(kind: &str, colour: AnsiColor, message: impl Display) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{} {message}", paint(colour.on_default().bold(), kind));
}

pub fn complain(message: impl Display) {
    report("error:", AnsiColor::Red, message);
}

pub fn warn(message: impl Display) {
    report("warning:", AnsiColor::Yellow, message);
}

/// Says on standard error what is about to happen.
pub fn inform(message: impl Display) {
    let _ = paragraph(&mut anstream::stderr(), "", &message.to_string());
}

/// Imported text on one line, without the control characters that could drive a terminal.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Writes a paragraph after `lead`, with its later lines indented to match.
pub fn paragraph(out: &mut dyn Write, lead: &str, text: &str) -> io::Result<()> {
    let width = if io::stdout().is_terminal() { textwrap::termwidth().clamp(40, 100) } else { 100 };
    let hanging = " ".repeat(display_width(lead));
    let options = textwrap::Options::new(width)
        .initial_indent(lead)
        .subsequent_indent(&hanging)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(text, options))
}

/// Writes rows under the first, which is their heading. `is_number` tells the columns to set to the right.
pub fn columns(
    out: &mut dyn Write,
    rows: &[Vec<String>],
    is_number: impl Fn(usize) -> bool,
) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    for (index, row) in rows.iter().enumerate() {
        let padded = |(column, cell): (usize, &String)| {
            let gap = " ".repeat(widths[column] - display_width(cell));
            if is_number(column) { format!("{gap}{cell}") } else { format!("{cell}{gap}") }
        };
        let line = row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ");
        writeln!(out, "{}", paint(if index == 0 { BOLD } else { Style::new() }, line.trim_end()))?;
    }
    Ok(())
}

/// "88,260,972".
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

pub fn sentences(remarks: &[Remark]) -> String {
    remarks.iter().map(|remark| remark.text.as_str()).collect::<Vec<_>>().join(" ")
}

/// "Kanji Guti: As Ludii plays it (reading ludii)"; for answers that no reading has, those that differ from the default.
pub fn title(rules: &Rules) -> String {
    let name = paint(BOLD, rules.title());
    if let Some((id, title)) = rules.reading().zip(rules.reading_title()) {
        let is_default = id == rules.file().readings()[0].id;
        return if is_default {
            format!("{name}: {title}")
        } else {
            format!("{name}: {title} (reading {id})")
        };
    }
    let changed = rules
        .answers()
        .iter()
        .zip(rules.file().questions())
        .filter(|(given, asked)| given.1 != asked.default);
    let changed: Vec<String> =
        changed.map(|((question, answer), _)| format!("{question}={answer}")).collect();
    format!("{name}, with {}", changed.join(", "))
}
