//! A map as an SVG file.

use std::fmt::Write;

use guti_atlas::sheet::in_svg;

use super::map::Map;
use crate::countries::COUNTRIES;

const WIDTH: f64 = 1000.0;
/// Okabe and Ito's, which people who are colour-blind can tell apart. `map.css` has the same.
const COLOURS: [&str; 7] = ["#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#f0e442"];
const PLAIN: &str = "#9c3a18";
const NO_VALUE: &str = "#aaa";

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Game,
    Record,
    Region,
}

impl Shape {
    fn at(self, [x, y]: [f64; 2], colour: &str) -> String {
        match self {
            Shape::Game => {
                format!("<path d=\"M{x:.1} {y:.1}m0-7 7 7-7 7-7-7z\" fill=\"{colour}\" stroke=\"#000\"/>")
            }
            Shape::Record => {
                format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" fill=\"{colour}\" stroke=\"#fff\"/>")
            }
            Shape::Region => format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"8\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"3 2\"/>"
            ),
        }
    }
}

/// An equirectangular projection, true to shape at the middle latitude.
struct Frame {
    /// The longitude and latitude of the middle.
    middle: [f64; 2],
    /// Pixels to a degree of each.
    scale: [f64; 2],
    height: f64,
}

impl Frame {
    fn around(points: &[[f64; 2]]) -> Frame {
        let points = if points.is_empty() { &[[-170.0, -55.0], [170.0, 75.0]] } else { points };
        let ends = |axis: usize| {
            [f64::min, f64::max]
                .map(|pick| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or_default())
        };
        let [[west, east], [south, north]] = [0, 1].map(ends);
        let middle = [(west + east) / 2.0, (south + north) / 2.0];
        let squeeze = middle[1].to_radians().cos().max(0.2);
        let [wide, high] = [(east - west) * squeeze, north - south].map(|degrees| 1.1 * degrees.max(10.0));
        let scale = (WIDTH / wide).min(800.0 / high);
        Frame { middle, scale: [scale * squeeze, scale], height: (scale * high).max(400.0).round() }
    }

    fn place(&self, [east, north]: [f64; 2]) -> [f64; 2] {
        [
            WIDTH / 2.0 + (east - self.middle[0]) * self.scale[0],
            self.height / 2.0 - (north - self.middle[1]) * self.scale[1],
        ]
    }

    fn land(&self) -> String {
        let mut path = String::new();
        for (ring, turn) in COUNTRIES
            .iter()
            .flat_map(|country| country.rings())
            .flat_map(|ring| [-360.0, 0.0, 360.0].map(|turn| (ring, turn)))
        {
            let [south, west, north, east] = ring.bounds;
            let [[left, top], [right, bottom]] =
                [[west + turn, north], [east + turn, south]].map(|corner| self.place(corner));
            if right < 0.0 || left > WIDTH || bottom < 0.0 || top > self.height {
                continue;
            }
            let corners = ring.area.corners.iter().map(|&[east, north]| self.place([east + turn, north]));
            let mut corners: Vec<[f64; 2]> = corners
                .map(|[x, y]| [x.clamp(-2.0, WIDTH + 2.0).round(), y.clamp(-2.0, self.height).round()])
                .collect();
            corners.dedup();
            path += &format!(
                "M{}z",
                corners.iter().map(|[x, y]| format!("{x} {y}")).collect::<Vec<_>>().join(" ")
            );
        }
        path
    }
}

impl Map {
    pub fn svg(&self) -> String {
        let mut marks: Vec<(Shape, [f64; 2], &str, Option<usize>)> = Vec::new();
        for game in &self.games {
            marks.extend(
                game.longitude
                    .zip(game.latitude)
                    .map(|point| (Shape::Game, point.into(), &*game.title, game.colour)),
            );
        }
        for (record, value) in &self.records {
            for (point, region) in record.spots() {
                let shape = if region.is_some() { Shape::Region } else { Shape::Record };
                marks.push((shape, [point.longitude, point.latitude], &record.id, self.colour(value)));
            }
        }
        let points: Vec<[f64; 2]> = marks.iter().map(|mark| mark.1).collect();
        let frame = Frame::around(self.area.as_ref().map_or(&points, |area| &area.corners));

        let mut drawn = String::new();
        for &(shape, [east, north], name, colour) in &marks {
            let colour =
                colour.map_or(if self.legend.is_some() { NO_VALUE } else { PLAIN }, |index| COLOURS[index]);
            let turn =
                if self.area.is_some() { 360.0 * ((frame.middle[0] - east) / 360.0).round() } else { 0.0 };
            let _ = writeln!(
                drawn,
                "<g><title>{}</title>{}</g>",
                in_svg(name),
                shape.at(frame.place([east + turn, north]), colour)
            );
        }
        let ink = if self.legend.is_some() { "#555" } else { PLAIN };
        let mut key =
            vec![(Shape::Game, ink, "A game".to_owned()), (Shape::Record, ink, "A record".to_owned())];
        key.push((Shape::Region, ink, "A record that names only a region".to_owned()));
        if let Some(legend) = &self.legend {
            let values = legend
                .values
                .iter()
                .map(String::as_str)
                .zip(COLOURS)
                .chain([("does not arise, or is not known", NO_VALUE)]);
            key.extend(
                values.map(|(value, colour)| (Shape::Record, colour, format!("{}: {value}", legend.label))),
            );
        }
        for (row, (shape, colour, words)) in key.iter().enumerate() {
            let down = frame.height + 22.0 * (row + 1) as f64;
            let _ = writeln!(
                drawn,
                "{}<text x=\"36\" y=\"{}\">{}</text>",
                shape.at([20.0, down], colour),
                down + 5.0,
                in_svg(words)
            );
        }
        let (height, whole) = (frame.height, frame.height + 22.0 * (key.len() + 1) as f64);
        // The land's outline has the land's colour, which closes the borders.
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {whole}\" width=\"{WIDTH}\" font-family=\"sans-serif\" font-size=\"14\">\n\
             <title>A map of games and records</title>\n<rect width=\"{WIDTH}\" height=\"{whole}\" fill=\"#fff\"/>\n\
             <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#cddedb\"/>\n\
             <path fill=\"#f5ecd6\" stroke=\"#f5ecd6\" stroke-linejoin=\"round\" d=\"{}\"/>\n{drawn}\
             <text x=\"990\" y=\"{}\" text-anchor=\"end\" font-size=\"11\">Made with Guti. Land from Natural Earth; regions from the Digital Ludeme Project.</text>\n</svg>\n",
            frame.land(),
            height + 18.0,
        )
    }
}
