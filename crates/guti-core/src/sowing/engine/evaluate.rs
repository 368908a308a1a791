//! A quick guess at who stands better in a sowing game.

use super::compiled::Sowing;
use crate::engine::tier::Tier;
use crate::sowing::inputs::Mark;
use crate::sowing::position::Position;
use crate::sowing::rules::mechanisms::empty_side::{Emptied, EmptySide};
use crate::sowing::rules::mechanisms::leftovers::Left;
use crate::sowing::rules::mechanisms::scoring::Winner;
use crate::sowing::rules::mechanisms::stuck::Stuck;

impl Sowing {
    /// See [`Engine::encode`](crate::engine::Engine::encode).
    #[inline(always)]
    pub fn show(&self, position: &Position, mut visit: impl FnMut(usize)) -> i32 {
        let (inputs, side) = (&self.wide.inputs, position.side);
        if !self.variant.basic {
            inputs.marks(side, Mark::OwnClaim, position.claims.of(side).into(), &mut visit);
            inputs.marks(side, Mark::TheirClaim, position.claims.of(!side).into(), &mut visit);
        }
        if self.is_opening(position) {
            visit(inputs.phase(side, 0));
        }
        inputs.counts(side, &position.holes.0, position.captured, &mut visit)
    }

    #[inline(always)]
    pub fn guess<C: Tier>(&self, cpu: C, position: &Position) -> i32 {
        // What claimed holes hold is as good as captured.
        let mut drained = *position;
        if !C::BASIC {
            self.drain(&mut drained, &mut ());
        }
        let position = &drained;
        let (rules, me, them) = (&self.rules, position.side.index(), (!position.side).index());
        let occupied = cpu.occupied(&position.holes);
        let on_side = |side: usize| i32::from(cpu.take(&position.holes, &self.tables.owned[side]).1);
        let filled = |side: usize| (u64::from(occupied) & rules.owners.holes[side]).count_ones() as i32;
        let captures = i32::from(position.captured[me]) - i32::from(position.captured[them]);
        let (counters, holes) = (on_side(me) - on_side(them), filled(me) - filled(them));

        let running_out_loses = matches!(rules.empty_side, Some(EmptySide { then: Emptied::Lose, .. }))
            || rules.stuck == Stuck::Lose;
        let guess = match (rules.scoring, rules.leftovers.then) {
            _ if matches!(rules.empty_side, Some(EmptySide { then: Emptied::Win, .. })) => -100 * counters,
            // Only survival counts, and a counter matters more the fewer there are.
            (Winner::Nobody, _) if running_out_loses => {
                2000 * (counters + holes) / (on_side(me) + on_side(them) + 8)
            }
            (Winner::Nobody, _) => 5 * holes,
            (Winner::MostCaptures, Left::ToOwner) => 100 * captures + 15 * counters + 10 * holes,
            (Winner::MostCaptures, _) => 100 * captures + 10 * holes,
        };
        let claims = |side| if C::BASIC { 0 } else { position.claims.of(side).count_ones() as i32 };
        // A claim earns a share of the counters that are still going round.
        let income = (claims(position.side) - claims(!position.side)) * 8 * (on_side(me) + on_side(them));
        (guess + income).clamp(-20_000, 20_000)
    }
}
