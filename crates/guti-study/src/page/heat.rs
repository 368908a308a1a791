//! Heat maps: the board, with each hole, point and segment shaded by how much it is used.

use std::collections::BTreeSet;

use guti_core::Board;

use super::download::links;
use super::node::{Node, element, text};
use crate::measures::{Measure, lines, path_name};
use crate::played::Played;
use crate::words::Unit;

/// The distance between the nearest two sites.
const GAP: f64 = 56.0;
const RADIUS: f64 = 19.0;
const MARGIN: f64 = 34.0;

/// What the page's style does for a heat map, for one in a file of its own.
const ALONE: &str = "svg{background:#fff}polyline,.disc{fill:none;stroke:#93846a}.disc{fill:#fff}.heat{fill:#d9480f}\
    text{font-size:9px;text-anchor:middle}.value{font-size:12px;font-weight:600}.long{font-size:9px}";

type Sites = Vec<(String, [f64; 2])>;

/// Each hole or point with its place in the picture, to the right and downward.
fn sites(board: &Board) -> Sites {
    let sites: Vec<(&String, [f64; 2])> = match board {
        Board::Hunt(board) => board.points.iter().map(|point| (&point.name, point.at)).collect(),
        Board::Sowing(board) => board.rows.iter().flatten().map(|hole| (&hole.name, hole.at)).collect(),
        _ => Vec::new(),
    };
    let places = || sites.iter().map(|&(_, at)| at);
    let apart =
        |one: [f64; 2], other: [f64; 2]| ((one[0] - other[0]).powi(2) + (one[1] - other[1]).powi(2)).sqrt();
    let distances = places().flat_map(|one| places().map(move |other| apart(one, other)));
    let scale = GAP / distances.filter(|&distance| distance > 0.0).fold(f64::MAX, f64::min);
    let left = places().map(|at| at[0]).fold(f64::MAX, f64::min);
    let top = places().map(|at| at[1]).fold(f64::MIN, f64::max);
    let place = |[across, up]: [f64; 2]| [across - left, top - up].map(|length| (length * scale).round());
    sites.iter().map(|&(name, at)| (name.clone(), place(at))).collect()
}

/// Each measure's value as written, its share of the greatest, and the words that pointing at it shows.
fn heats(measures: Vec<Option<&Measure>>) -> Vec<(String, f64, Node)> {
    let most =
        measures.iter().flatten().map(|measure| measure.figure.value).fold(f64::MIN_POSITIVE, f64::max);
    let heat = |measure: Option<&Measure>| {
        let value = measure.map_or(0.0, |measure| measure.figure.value);
        let words = measure.map(|measure| {
            format!("{}: {}", measure.name, Unit::Number.figure(measure.figure).join(", interval "))
        });
        (
            measure.map(Measure::written).unwrap_or_default(),
            value / most,
            text("title", words.unwrap_or_default()),
        )
    };
    measures.into_iter().map(heat).collect()
}

/// Gives the widths a scale, which a phone or paper could not otherwise show.
fn range(mut segments: Vec<&Measure>) -> Option<Node> {
    segments.sort_by(|one, other| one.figure.value.total_cmp(&other.figure.value));
    let [least, most] = [segments.first()?, segments.last()?]
        .map(|segment| format!("{}, at {}", segment.id.trim_start_matches("segment."), segment.written()));
    Some(
        text("p", format!("The most used segment is {most} moves a game, and the least is {least}."))
            .class("quiet"),
    )
}

/// `kind` is `use` or `capture`.
pub fn heat_map(run: &Played, kind: &str, caption: &str, has_downloads: bool) -> Node {
    let sites = sites(&run.board);
    // Lines may overlap, and a segment that they share is drawn once.
    let pairs = lines(&run.board).iter().flat_map(|line| line.array_windows());
    let segments: BTreeSet<[usize; 2]> =
        pairs.map(|&[one, other]| [one.min(other), one.max(other)]).collect();
    let used = |ends: &[usize; 2]| {
        run.measure(&format!("segment.{}", path_name(&run.board, ends))).filter(|_| kind == "use")
    };
    let range = range(segments.iter().filter_map(used).collect());
    let segments =
        segments.iter().zip(heats(segments.iter().map(used).collect())).map(|(ends, (_, heat, words))| {
            let through = ends.map(|point| format!("{},{}", sites[point].1[0], sites[point].1[1]));
            element("polyline")
                .set("points", through.join(" "))
                .set("stroke-width", format!("{:.1}", 1.0 + 11.0 * heat))
                .with([words])
        });
    let measured = sites.iter().map(|(name, _)| run.measure(&format!("{kind}.{name}"))).collect();
    let discs = sites.iter().zip(heats(measured)).map(|((name, [across, down]), (value, heat, words))| {
        let disc = |class| element("circle").class(class).set("cx", across).set("cy", down).set("r", RADIUS);
        let label = |class, words: &str, drop: f64| {
            text("text", words).class(class).set("x", across).set("y", down + drop)
        };
        let shade = disc("heat").set("fill-opacity", format!("{:.2}", 0.6 * heat));
        element("g").with([
            words,
            disc("disc"),
            shade,
            label("name", name, -5.0),
            label(if value.len() > 4 { "value long" } else { "value" }, &value, 9.0),
        ])
    });
    let [width, height] =
        [0, 1].map(|axis| sites.iter().map(|site| site.1[axis]).fold(0.0, f64::max) + 2.0 * MARGIN);
    let svg =
        element("svg").set("viewBox", format!("-{MARGIN} -{MARGIN} {width} {height}")).set("width", width);
    let svg = svg.set("role", "img").set("aria-label", caption).with(segments).with(discs);
    let downloads = has_downloads.then(|| {
        let is_shown = |measure: &&Measure| {
            measure.id.split_once('.').is_some_and(|(of, _)| of == kind || of == "segment" && kind == "use")
        };
        let figures = run.measures.iter().filter(is_shown).map(|measure| (&*measure.name, measure.figure));
        links(caption, svg.clone().with([text("style", ALONE)]), figures)
    });
    element("figure").class("heat-map").with([text("figcaption", caption), svg]).with(range).with(downloads)
}
