//! Holes that a rule names once for both players, such as the inner row.

use crate::base::Side;
use crate::document::{Fault, OneOrMany};
use crate::sowing::geometry::{Layout, has, joined, spans};

/// A file lists player 1's holes. Player 2's are the same places, seen from the other side of the board.
#[derive(Clone, Copy, Debug)]
pub struct Places {
    /// By side.
    pub holes: [u64; 2],
    /// The word for them, if they are a whole row.
    pub row: Option<&'static str>,
}

impl Places {
    pub fn new(path: &str, written: &OneOrMany<String>, layout: Layout) -> Result<Places, Fault> {
        let mut first = 0;
        for (index, text) in written.as_slice().iter().enumerate() {
            first |= match text.as_str() {
                "inner" | "outer" if layout.rows != 4 => {
                    let fix = format!("List the holes, from among {}.", layout.extent());
                    return Err(Fault::new(path, "only a board of four rows has inner and outer rows", fix));
                }
                "inner" => layout.row_at(1),
                "outer" => layout.row_at(0),
                _ => layout.hole_set(path, &written.as_slice()[index..=index])?,
            };
        }
        Ok(Places::of(first, layout))
    }

    /// `None` if nothing is written, or the list is empty, which lets an answer switch a rule off.
    pub fn optional(
        path: &str,
        written: Option<&OneOrMany<String>>,
        layout: Layout,
    ) -> Result<Option<Places>, Fault> {
        let places = written.map(|written| Places::new(path, written, layout)).transpose()?;
        Ok(places.filter(|places| places.holes[0] != 0))
    }

    pub fn of(first: u64, layout: Layout) -> Places {
        let rows = [(0, "outer row"), (1, "inner row")];
        let row = rows.into_iter().find(|&(row, _)| layout.rows == 4 && layout.row_at(row) == first);
        Places { holes: Side::BOTH.map(|side| layout.as_seen_by(side, first)), row: row.map(|row| row.1) }
    }

    #[inline(always)]
    pub fn of_side(self, side: Side) -> u64 {
        self.holes[side.index()]
    }

    pub fn of_both(self) -> u64 {
        self.holes[0] | self.holes[1]
    }

    pub fn has(self, side: Side, hole: u8) -> bool {
        has(self.of_side(side), hole)
    }

    pub fn canonical(self) -> String {
        joined(self.holes[0])
    }

    /// "in your inner row", or "at a1 (f2 for player 2)".
    pub fn location(self, whose: &str) -> String {
        format!("{} {}", if self.row.is_some() { "in" } else { "at" }, self.text(whose, "or"))
    }

    /// "in the inner row", or "at a1".
    pub fn location_for(self, side: Side) -> String {
        self.row
            .map_or_else(|| format!("at {}", spans(self.of_side(side), "and")), |row| format!("in the {row}"))
    }

    /// "your inner row", or "a2 or b2 (g3 or h3 for player 2)". `whose` is a word such as "your".
    pub fn text(self, whose: &str, last_link: &str) -> String {
        let [one, two] = self.holes.map(|holes| spans(holes, last_link));
        match self.row {
            Some(row) => format!("{whose} {row}"),
            None if one == two => one,
            None => format!("{one} ({two} for player 2)"),
        }
    }
}
