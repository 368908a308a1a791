//! The text that a sowing game's fingerprint is made from.
//!
//! Saved games depend on it: never change a line. A new mechanism adds a line only where it is in use.

use super::Rules;
use super::after_lap::Test;
use super::format::{EmptiedHole, LapEnds, Slam};
use super::layout::name;
use crate::cpu::members;
use crate::rule_file::spelling;

impl Rules {
    pub fn canonical(&self) -> Vec<String> {
        let set = |holes: u32| members(holes).map(name).collect::<Vec<_>>().join(",");
        let start: Vec<String> =
            members(self.layout.holes()).map(|hole| self.start.at(hole).to_string()).collect();
        let mut lines = vec![
            format!("sowing {}", self.layout.columns),
            format!("owners {} {}", set(self.owned[0]), set(self.owned[1])),
            format!("start {}", start.join(",")),
            format!("stuck {}", spelling(self.stuck)),
            format!("winner {}", spelling(self.winner)),
            format!("leftovers {}", spelling(self.leftovers)),
            self.repetition.canonical(),
        ];
        let opening = self.opening;
        let where_in_use = [
            (self.layout.clockwise, "clockwise".to_owned()),
            (self.stores == Some(true), "stores sown".to_owned()),
            (self.emptied_hole == EmptiedHole::Skipped, "emptied hole skipped".to_owned()),
            (opening.is_special(), format!("opening {}", opening.moves)),
            (opening.from.is_some(), format!("opening from {}", set(opening.from.unwrap_or(0)))),
            (opening.skip != 0, format!("opening skip {}", set(opening.skip))),
            (opening.cross, "opening cross".to_owned()),
            (opening.one_lap, "opening one lap".to_owned()),
            (
                self.first_lap.is_some_and(|ends| ends != LapEnds::Anywhere),
                format!("lap {}", spelling(self.first_lap)),
            ),
            (self.feeding == Some(true), "feeding".to_owned()),
            (
                self.grand_slam.is_some_and(|slam| slam != Slam::Captures),
                format!("slam {}", spelling(self.grand_slam)),
            ),
            (self.empty_side.is_some(), format!("empty side {}", spelling(self.empty_side))),
            (self.majority == Some(true), "majority".to_owned()),
        ];
        lines.extend(where_in_use.into_iter().filter(|line| line.0).map(|line| line.1));
        for rule in &self.after_lap {
            lines.push(format!("after lap take {} then {}", spelling(&rule.take), spelling(rule.then)));
            lines.extend(rule.when.iter().map(test));
            lines.extend(rule.chain.then(|| "chain".to_owned()));
        }
        lines
    }
}

fn test(test: &Test) -> String {
    let allowed: String =
        (0..=u8::MAX).map(|counters| if test.allows(counters) { '1' } else { '0' }).collect();
    format!("when {} {} {allowed}", spelling(test.hole), spelling(test.whose))
}
