//! Puts letters on the board in place of the names of holes and points, which a newcomer need not learn.

use guti_core::Board;
use serde::Serialize;
use utoipa::ToSchema;

/// Holes or points that a sentence speaks of as "marked A".
#[derive(Serialize, ToSchema)]
pub struct Mark {
    letter: char,
    sites: Vec<String>,
}

/// What can stand between two names of one list. The two players' lists count as one.
const LINKS: [&str; 7] = [" for player 1; ", ", ", " or ", " and ", " to ", " (", "-"];

pub struct Marker {
    sites: Vec<(String, [f64; 2])>,
    noun: &'static str,
    pub marks: Vec<Mark>,
}

impl Marker {
    pub fn new(board: Board) -> Marker {
        let (noun, sites) = match board {
            Board::Sowing(board) => {
                ("hole", board.rows.into_iter().flatten().map(|hole| (hole.name, hole.at)).collect())
            }
            Board::Hunt(board) => {
                ("point", board.points.into_iter().map(|point| (point.name, point.at)).collect())
            }
            _ => unreachable!("every family has a layout"),
        };
        Marker { sites, noun, marks: Vec::new() }
    }

    /// The text with each list of names replaced, and the letters that it now has.
    pub fn rewrite(&mut self, mut text: &str) -> (String, Vec<char>) {
        let (mut written, mut letters) = (String::new(), Vec::new());
        while let Some(next) = text.chars().next() {
            let list = self.list(text).filter(|_| !written.ends_with(char::is_alphanumeric));
            let Some((sites, rest)) = list else {
                written.push(next);
                text = &text[next.len_utf8()..];
                continue;
            };
            let named = &text[..text.len() - rest.len()];
            let is_any =
                (named.contains(" or ") || named.contains("player 2")) && !written.ends_with("among ");
            let which = match (sites.len(), is_any) {
                (1, _) => format!("the {}", self.noun),
                (_, true) => format!("a {}", self.noun),
                _ => format!("the {}s", self.noun),
            };
            let letter = self.letter_for(sites);
            // "A hole at a1" needs no second noun.
            match written.strip_suffix("at ").filter(|start| start.ends_with(' ')) {
                Some(start) => written = format!("{start}marked {letter}"),
                None => written += &format!("{which} marked {letter}"),
            }
            letters.push(letter);
            text = rest;
        }
        (written, letters)
    }

    /// The site that the text begins with.
    fn site<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        let (word, rest) =
            text.split_at(text.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(text.len()));
        // A board may call a point "a", which is also a word.
        let is_name =
            word.contains(|letter: char| letter.is_ascii_digit()) && word.contains(char::is_alphabetic);
        self.sites.iter().position(|site| is_name && site.0 == word).map(|site| (site, rest))
    }

    /// The sites of the list that the text begins with, and the text after it.
    fn list<'t>(&self, text: &'t str) -> Option<(Vec<usize>, &'t str)> {
        let ((mut last, mut rest), mut sites, mut is_open) = (self.site(text)?, Vec::new(), false);
        sites.push(last);
        while let Some((link, (site, after))) =
            LINKS.into_iter().find_map(|link| Some((link, self.site(rest.strip_prefix(link)?)?)))
        {
            sites.extend(if link == " to " { self.between(last, site) } else { vec![site] });
            (last, rest, is_open) = (site, after, is_open || link == " (");
        }
        let end = if is_open { " for player 2)" } else { " for player 2" };
        sites.sort_unstable();
        sites.dedup();
        Some((sites, rest.strip_prefix(end).unwrap_or(rest)))
    }

    fn between(&self, one: usize, other: usize) -> Vec<usize> {
        let [a, b] = [one, other].map(|site| self.sites[site].1);
        let is_within = |at: [f64; 2]| (0..2).all(|axis| (at[axis] - a[axis]) * (at[axis] - b[axis]) <= 0.0);
        let is_ring = self.noun == "hole" && self.sites.iter().all(|site| site.0.ends_with('1'));
        let inside = |&site: &usize| match is_ring {
            true => (one.min(other)..=one.max(other)).contains(&site),
            false => is_within(self.sites[site].1),
        };
        (0..self.sites.len()).filter(inside).collect()
    }

    fn letter_for(&mut self, sites: Vec<usize>) -> char {
        let sites: Vec<String> = sites.into_iter().map(|site| self.sites[site].0.clone()).collect();
        if let Some(known) = self.marks.iter().find(|mark| mark.sites == sites) {
            return known.letter;
        }
        let letter = ('A'..='Z').chain('α'..).nth(self.marks.len()).unwrap_or('?');
        self.marks.push(Mark { letter, sites });
        letter
    }
}

#[cfg(test)]
mod tests {
    use guti_core::RuleFile;

    use super::*;
    use crate::index::compiled;

    #[test]
    fn a_list_of_names_becomes_one_letter() {
        let mut marker =
            Marker::new(compiled(&RuleFile::built_in("oware").unwrap()).unwrap().start().board());
        for (text, expected, sites) in [
            (
                "It makes 3 in a hole at a1 to c1 (d2 to f2 for player 2).",
                "It makes 3 in a hole marked A.",
                "d2 e2 f2 a1 b1 c1",
            ),
            (
                "Start from one (a1 or b1 for player 1; f2 for player 2).",
                "Start from one (a hole marked B).",
                "f2 a1 b1",
            ),
            (
                "Once a1 and f2 are empty, that is all.",
                "Once the holes marked C are empty, that is all.",
                "f2 a1",
            ),
            ("Skip d1, and then 2 more.", "Skip the hole marked D, and then 2 more.", "d1"),
        ] {
            assert_eq!(marker.rewrite(text).0, expected);
            assert_eq!(marker.marks.last().unwrap().sites.join(" "), sites);
        }
        assert_eq!(marker.rewrite("d1"), ("the hole marked D".to_owned(), vec!['D']));
    }
}
