//! Interval plots. Each is a table with a strip of SVG in every row, so its text is as large on a phone.

use std::fmt::Display;

use super::node::{Node, element, text};
use crate::stats::Figure;
use crate::words::Unit;

/// The stretch of numbers that a strip shows.
#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    pub const SHARES: Scale = Scale { low: 0.0, high: 1.0 };

    fn reach(figures: impl Iterator<Item = Figure>) -> f64 {
        let ends =
            figures.flat_map(|figure| [figure.value, figure.low, figure.high]).filter(|end| end.is_finite());
        ends.fold(0.0, |most, end| end.abs().max(most))
    }

    /// From 0 to a round number past all the figures.
    pub fn from_zero(figures: impl Iterator<Item = Figure>) -> Scale {
        let reach = Scale::reach(figures);
        let mut round = (-4..12)
            .flat_map(|power| [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0].map(|digit| digit * 10f64.powi(power)));
        Scale { low: 0.0, high: round.find(|&round| round >= reach).unwrap_or(reach) }
    }

    /// With 0 in the middle.
    pub fn around_zero(figure: Figure) -> Scale {
        let reach = 1.2 * Scale::reach([figure].into_iter()).max(1e-9);
        Scale { low: -reach, high: reach }
    }

    /// How far along a number lies, from 0 to 1.
    pub fn share(self, number: f64) -> f64 {
        ((number - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    fn at(self, number: f64) -> String {
        format!("{:.1}%", 100.0 * self.share(number))
    }

    /// The numbers at its start, its middle and its end.
    pub fn marks(self, unit: Unit) -> [String; 3] {
        [self.low, (self.low + self.high) / 2.0, self.high].map(|number| {
            let value = unit.bare(number);
            let value =
                if value.contains('.') { value.trim_end_matches('0').trim_end_matches('.') } else { &value };
            format!("{value}{}", unit.sign())
        })
    }

    /// The heading of a column of strips.
    pub fn axis(self, unit: Unit) -> Node {
        let marks = self.marks(unit).map(|mark| text("span", mark));
        element("th").class("strip").with([element("div").class("axis").with(marks)])
    }

    /// A cell with a mark and a whisker for each figure. The second figure's mark is a square.
    pub fn strip(self, figures: &[Figure], class: &str) -> Node {
        let line = |from: &str, to: &str, top: usize, bottom: usize| {
            element("line").set("x1", from).set("x2", to).set("y1", top).set("y2", bottom)
        };
        let grid = ["0%", "50%", "100%"].map(|across| line(across, across, 0, 28).class("grid"));
        let marks = figures.iter().enumerate().map(|(index, figure)| {
            let (down, across) =
                (if figures.len() == 1 { 14 } else { 9 + 10 * index }, self.at(figure.value));
            let [low, high] = [figure.low, figure.high].map(|end| self.at(end));
            let mark = match index {
                0 => element("circle").set("cx", across).set("cy", down).set("r", 3.5),
                _ => element("rect")
                    .set("x", across)
                    .set("y", down)
                    .set("width", 6)
                    .set("height", 6)
                    .set("transform", "translate(-3 -3)"),
            };
            let ends = [&low, &high].map(|end| line(end, end, down - 4, down + 4));
            element("g").class(["one", "two"][index]).with([line(&low, &high, down, down), mark]).with(ends)
        });
        let svg = element("svg").set("width", "100%").set("height", 28).set("aria-hidden", true);
        element("td").class(&format!("strip {class}")).with([svg.with(grid).with(marks)])
    }
}

/// A cell with a value, and its interval beside it.
pub fn figure_cell(figure: Figure, unit: Unit) -> Node {
    let [value, interval] = unit.figure(figure);
    text("td", value).say(" ").with([text("small", interval)])
}

pub fn row(label: impl Display, cells: impl IntoIterator<Item = Node>) -> Node {
    element("tr").with([text("th", label).set("scope", "row")]).with(cells)
}

/// A table that scrolls sideways if it must. On a phone, each row is a block instead.
pub fn table(
    caption: &str,
    headings: impl IntoIterator<Item = Node>,
    rows: impl IntoIterator<Item = Node>,
) -> Node {
    let headings: Vec<Node> = headings.into_iter().collect();
    let labels: Vec<String> = headings.iter().map(Node::words).collect();
    let rows = rows.into_iter().map(|row| if labels.len() > 3 { row.with_labels(&labels) } else { row });
    let head = element("thead").with([element("tr").with(headings)]);
    let table = element("table").with([text("caption", caption), head, element("tbody").with(rows)]);
    element("div")
        .class("plot")
        .set("tabindex", 0)
        .set("role", "group")
        .set("aria-label", caption)
        .with([table])
}
