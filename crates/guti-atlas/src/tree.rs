//! All the games as a tree of likeness, by average linkage.

use serde::Serialize;
use utoipa::ToSchema;

use crate::distance::{distance, rounded};
use crate::{Atlas, Profile, sheet};

pub const CAUTION: &str = "This tree shows likeness of rules, not descent. Games can be alike by borrowing, by a common origin or by chance.";

#[derive(Serialize, ToSchema)]
pub struct Tree {
    /// What the tree does not show.
    pub caution: &'static str,
    /// In the order in which they are drawn.
    pub games: Vec<Leaf>,
    /// The nearest first.
    pub joins: Vec<Join>,
}

#[derive(Serialize, ToSchema)]
pub struct Leaf {
    pub id: String,
    pub title: String,
    /// `hunt`, or the board of a sowing game, such as `four rows`.
    pub kind: String,
    pub place: Option<String>,
}

/// Two branches that become one. Each is a run of neighbouring games, and is drawn level with the first of them.
#[derive(Serialize, ToSchema)]
pub struct Join {
    /// The mean distance between a game of one branch and a game of the other.
    pub distance: f64,
    /// Each branch's first game, as an index into `games`.
    pub first: [usize; 2],
    /// The last game of the second branch.
    pub last: usize,
    /// The distance at which each branch was itself joined; 0 for a single game.
    pub from: [f64; 2],
}

fn leaf(game: &Profile) -> Leaf {
    let (file, board) = (game.file(), game.traits.get("board"));
    let kind = board.map_or(file.family(), |board| &board.value).to_owned();
    Leaf { id: file.id().to_owned(), title: file.title(), kind, place: file.about().place.clone() }
}

impl Atlas {
    pub fn tree(&self) -> Tree {
        let games = &self.games;
        let pairs = (0..games.len()).flat_map(|one| (one + 1..games.len()).map(move |other| (one, other)));
        let mut distances: Vec<f64> =
            pairs.map(|(one, other)| distance(&games[one], &games[other], &[])).collect();
        let linkage = kodama::linkage(&mut distances, games.len(), kodama::Method::Average);

        // Each cluster's games in order, and its distance. The library's earlier games are kept to the top.
        let mut clusters: Vec<(Vec<usize>, f64)> = (0..games.len()).map(|game| (vec![game], 0.0)).collect();
        let mut joins = Vec::new();
        for step in linkage.steps() {
            let mut parts =
                [step.cluster1, step.cluster2].map(|cluster| std::mem::take(&mut clusters[cluster]));
            parts.sort_by_key(|(members, _)| members[0]);
            let [(upper, upper_from), (lower, lower_from)] = parts;
            let (distance, last) = (rounded(step.dissimilarity), lower[lower.len() - 1]);
            joins.push(Join { distance, first: [upper[0], lower[0]], last, from: [upper_from, lower_from] });
            clusters.push(([upper, lower].concat(), distance));
        }
        let order = clusters.pop().unwrap_or_default().0;
        let row = |game: usize| order.iter().position(|&each| each == game).unwrap_or_default();
        for join in &mut joins {
            (join.first, join.last) = (join.first.map(row), row(join.last));
        }
        Tree { caution: CAUTION, games: order.iter().map(|&game| leaf(&games[game])).collect(), joins }
    }
}

impl Tree {
    /// A row for each game, with where its branch joins the games above it. That is enough to draw the tree again.
    pub fn csv(&self) -> String {
        let row = |(index, game): (usize, &Leaf)| {
            let join = self.joins.iter().find(|join| join.first[1] == index);
            let (above, distance) = join
                .map(|join| (self.games[join.first[0]].id.clone(), join.distance.to_string()))
                .unwrap_or_default();
            vec![
                game.id.clone(),
                game.title.clone(),
                game.kind.clone(),
                game.place.clone().unwrap_or_default(),
                above,
                distance,
            ]
        };
        sheet::csv(
            &["id", "title", "kind", "place", "joins", "distance"],
            self.games.iter().enumerate().map(row),
        )
    }

    pub fn svg(&self) -> String {
        let (across, down) = (|distance: f64| 420.0 - 400.0 * distance, |row: usize| 70 + 16 * row);
        let branch = |&Join { distance, first, from, .. }: &Join| {
            let ([top, bottom], [upper, lower]) = (first.map(down), from.map(across));
            format!("M{upper:.1} {top}H{:.1}V{bottom}H{lower:.1}", across(distance))
        };
        let name = |(row, game): (usize, &Leaf)| {
            let [title, place] = [&game.title, game.place.as_deref().unwrap_or_default()].map(sheet::in_svg);
            format!(
                "<text x=\"426\" y=\"{}\">{title} <tspan fill=\"#666\">{}; {place}</tspan></text>\n",
                down(row) + 4,
                game.kind
            )
        };
        let mark = |distance: f64| {
            format!("<text x=\"{}\" y=\"52\" text-anchor=\"middle\">{distance}</text>", across(distance))
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1000 {height}\" width=\"1000\" font-family=\"sans-serif\" font-size=\"12\">\n\
             <title>Guti's games by likeness of rules</title>\n<rect width=\"1000\" height=\"{height}\" fill=\"#fff\"/>\n\
             <text x=\"16\" y=\"24\">{CAUTION}</text>\n{marks}<text x=\"440\" y=\"52\">distance</text>\n\
             <path fill=\"none\" stroke=\"#000\" d=\"{branches}\"/>\n{names}</svg>\n",
            height = down(self.games.len()),
            marks = [1.0, 0.75, 0.5, 0.25, 0.0].map(mark).concat(),
            branches = self.joins.iter().map(branch).collect::<String>(),
            names = self.games.iter().enumerate().map(name).collect::<String>(),
        )
    }
}

/// A tree, with the text of its files.
#[derive(Serialize, ToSchema)]
pub struct TreePage {
    tree: Tree,
    svg: String,
    csv: String,
}

impl TreePage {
    pub fn of(tree: Tree) -> TreePage {
        TreePage { svg: tree.svg(), csv: tree.csv(), tree }
    }
}
