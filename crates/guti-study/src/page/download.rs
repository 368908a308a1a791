//! A plot as files of its own. They are in the links themselves, since a report is one file with no script.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::node::{Node, element, text};
use super::plot::Scale;
use crate::export::{as_cells, as_text};
use crate::stats::Figure;
use crate::words::Unit;

const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<').add(b'>').add(b'?');
const INKS: [&str; 2] = ["#9c3a18", "#0b57b8"];
/// Where a strip begins, and how long it is.
const STRIP: [f64; 2] = [330.0, 240.0];

/// One line of a plot.
pub struct Interval {
    pub label: String,
    pub figure: Figure,
    pub scale: Scale,
    pub unit: Unit,
    /// Which of the two colours it has.
    pub ink: usize,
}

/// The links to a picture, and to the figures that it shows.
pub fn links<'a>(title: &str, picture: Node, figures: impl Iterator<Item = (&'a str, Figure)>) -> Node {
    let mut svg = String::new();
    picture.set("xmlns", "http://www.w3.org/2000/svg").set("font-family", "sans-serif").write_html(&mut svg);
    let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let rows = figures.map(|(label, figure)| [as_text(label)].into_iter().chain(as_cells(figure)).collect());
    for row in [["what", "value", "low", "high"].map(str::to_owned).to_vec()].into_iter().chain(rows) {
        csv.write_record(row).expect("the rows are of one length");
    }
    let csv = String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned();
    let name = guti_core::fold::words(title).split_whitespace().take(8).collect::<Vec<_>>().join("-");
    let link = |(kind, media_type, file): (&str, &str, String)| {
        text("a", kind.to_uppercase())
            .set("href", format!("data:{media_type};charset=utf-8,{}", utf8_percent_encode(&file, ESCAPED)))
            .set("download", format!("{name}.{kind}"))
            .set("aria-label", format!("{} of: {title}", kind.to_uppercase()))
    };
    element("p").class("downloads").with([("svg", "image/svg+xml", svg), ("csv", "text/csv", csv)].map(link))
}

/// The links to an interval plot. Under each strip is its scale, unless the next has the same.
pub fn plot_links(title: &str, rows: &[Interval]) -> Node {
    let (mut parts, mut down) = (Vec::new(), 24);
    let words = |words: &str, across: f64, down: usize| text("text", words).set("x", across).set("y", down);
    for line in textwrap::wrap(title, 100) {
        parts.push(words(&line, 10.0, down).set("font-weight", "bold"));
        down += 18;
    }
    for (index, Interval { label, figure, scale, unit, ink }) in rows.iter().enumerate() {
        let (lines, at) = (textwrap::wrap(label, 48), |share: f64| STRIP[0] + STRIP[1] * share);
        down += 8;
        let [low, value, high] =
            [figure.low, figure.value, figure.high].map(|end| at(scale.share(end)).round());
        let path = |path: String, ink: &str| element("path").set("d", path).set("stroke", ink);
        parts.push(path(
            [0.0, 0.5, 1.0].map(|share| format!("M{} {}v22", at(share), down - 15)).concat(),
            "#ccc",
        ));
        parts.push(path(format!("M{low} {0}v8m0-4H{high}m0-4v8", down - 8), INKS[*ink]));
        parts
            .push(element("circle").set("cx", value).set("cy", down - 4).set("r", 3).set("fill", INKS[*ink]));
        let [written, interval] = unit.figure(*figure);
        parts.push(words(&format!("{written} ({interval})"), at(1.1), down));
        parts.extend(lines.iter().zip((down..).step_by(14)).map(|(line, down)| words(line, 10.0, down)));
        down += 14 * lines.len();
        let marks = scale.marks(*unit);
        if rows.get(index + 1).is_none_or(|next| next.scale.marks(next.unit) != marks) {
            let mark = |(mark, share): (&String, f64)| {
                words(mark, at(share), down + 4).set("text-anchor", "middle").set("font-size", 10)
            };
            parts.extend(marks.iter().zip([0.0, 0.5, 1.0]).map(mark));
            down += 16;
        }
    }
    let paper = element("rect").set("width", "100%").set("height", "100%").set("fill", "#fff");
    let picture =
        element("svg").set("width", 800).set("height", down).set("font-size", 12).with([paper]).with(parts);
    links(title, picture, rows.iter().map(|row| (&*row.label, row.figure)))
}
