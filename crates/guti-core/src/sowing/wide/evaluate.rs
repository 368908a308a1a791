//! A quick guess at who stands better.

use super::compiled::Wide;
use super::position::{Phase, Position};
use crate::sowing::inputs::Mark;
use crate::sowing::rules::mechanisms::empty_side::Emptied;
use crate::sowing::rules::mechanisms::leftovers::Left;
use crate::sowing::rules::mechanisms::scoring::Winner;
use crate::sowing::rules::mechanisms::stuck::Stuck;

impl Wide {
    /// See [`Engine::encode`](crate::engine::Engine::encode).
    #[inline(always)]
    pub fn show(&self, position: &Position, mut visit: impl FnMut(usize)) -> i32 {
        let (inputs, side) = (&self.inputs, position.side);
        inputs.counts(side, &position.holes, position.captured, &mut visit);
        for (mark, holes) in [
            (Mark::OwnClaim, position.claims[side.index()]),
            (Mark::TheirClaim, position.claims[(!side).index()]),
            (Mark::Closed, position.closed),
            (Mark::Won, position.owned[0] ^ self.rules.owners.holes[0]),
        ] {
            inputs.marks(side, mark, holes, &mut visit);
        }
        inputs.reserves(side, position.reserve, &mut visit);
        if position.phase != Phase::Play || self.is_opening(position) {
            visit(inputs.phase(side, position.phase.bits() as usize & 7));
        }
        self.guess(position)
    }

    pub fn guess(&self, position: &Position) -> i32 {
        let (rules, sides, live) = (&self.rules, [position.side, !position.side], position.live());
        let lead = |[own, theirs]: [i32; 2]| own - theirs;
        let holes_among =
            |holes: u64| sides.map(|side| (holes & position.owned[side.index()]).count_ones() as i32);
        let on_side = sides.map(|side| {
            i32::from(position.sum(live & position.owned[side.index()]) + position.reserve[side.index()])
        });
        let (captures, counters) =
            (lead(sides.map(|side| position.scores()[side.index()].into())), lead(on_side));
        let (holes, in_play) = (lead(holes_among(live)), on_side[0] + on_side[1]);
        if matches!(position.phase, Phase::Between(_) | Phase::SettingOut(_)) {
            return (100 * (captures + counters)).clamp(-20_000, 20_000);
        }

        let emptied = rules.empty_side.as_ref().map(|rule| rule.then);
        let running_out_loses = emptied == Some(Emptied::Lose) || rules.stuck == Stuck::Lose;
        let mut guess = match (rules.scoring, rules.leftovers.then) {
            _ if emptied == Some(Emptied::Win) => -100 * counters,
            _ if running_out_loses && rules.rounds().is_none() => {
                let playable = lead(holes_among(position.holding(rules.starting.least)));
                let counted =
                    lead(sides.map(|side| (live & self.counted_holes(position, side)).count_ones() as i32));
                100 * counters + 20 * playable + 20 * counted
            }
            (Winner::Nobody, _) => 5 * holes,
            (Winner::MostCaptures, Left::ToOwner) => 100 * captures + 15 * counters + 10 * holes,
            (Winner::MostCaptures, _) => 100 * captures + 10 * holes,
        };
        // A claim earns a share of the counters that are still going round.
        guess += lead(sides.map(|side| position.claims[side.index()].count_ones() as i32)) * 8 * in_play;
        // What a round's winner has put back on the board is still a lead, or a search would shun the next round.
        let open = holes_among(!position.closed);
        guess += 85 * in_play * lead(open) / (open[0] + open[1]).max(1) * i32::from(position.round > 1);
        guess.clamp(-20_000, 20_000)
    }
}
