//! Lowers exploding dice to open-ended loops, so that the engines treat them as `repeat until`.

use super::Lowering;
use super::builder::{NO, YES};
use super::dice::Handful;
use super::loops::LoopPlan;
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::limits::{MOST_FACES, STEP_NUMBERS};

/// A count stops here, and the limit on numbers then refuses it.
const TOO_HIGH: i64 = STEP_NUMBERS + 1;

impl Lowering<'_> {
    /// One die: its highest face some number of times, and then any other face. The loop carries
    /// only that number, which leaves the solver two rows in each pass.
    pub(super) fn roll_exploding(&mut self, dice: &Handful) -> Value {
        let most = TOO_HIGH / self.code.bounds(dice.sides).low + 1;
        let counters = vec![(NO, Bounds::up_to(most))];
        let plan = LoopPlan::new(("explosions", &dice.written.span), YES, counters).open_ended();
        let explosions = self.run_loop(plan, |lowering, so_far| {
            let face = lowering.code.roll(dice.sides, lowering.guard, MOST_FACES);
            let explodes = lowering.code.binary(Binary::AtMost, dice.sides, face);
            let next = lowering.code.add(so_far[0], explodes);
            (explodes, vec![lowering.code.clamp(next, 0, most)])
        })[0];
        let others = self.code.subtract(dice.sides, YES);
        let last = self.code.roll(others, self.guard, MOST_FACES);
        let before = self.code.binary(Binary::Multiply, explosions, dice.sides);
        self.code.add(before, last)
    }

    /// `highest` and `lowest`, rolled as at the table: all the dice, then those that exploded, and
    /// so on. A die that explodes beats every die that does not, so each round adds its own kept
    /// dice to the sum. The solver then sorts only plain faces, and never whole exploded dice.
    pub(super) fn keep_in_rounds(
        &mut self,
        dice: &Handful,
        highest: bool,
        how_many: Value,
    ) -> Value {
        let wanted = self.code.binary(Binary::Min, how_many, dice.count);
        let wanted = self.code.binary(Binary::Max, wanted, NO);
        let (most_dice, most_kept) = (
            self.code.bounds(dice.count).high,
            self.code.bounds(wanted).high,
        );
        let up_to = |high: i64| Bounds::up_to(high.max(1));
        let counters = vec![
            (dice.count, up_to(most_dice)),
            (wanted, up_to(most_kept)),
            (NO, up_to(TOO_HIGH)),
        ];
        let enter = self.code.at_least(wanted, 1);
        let plan = LoopPlan::new(("rounds", &dice.written.span), enter, counters).open_ended();
        let is_pool = self.keeps_from_pool(dice, most_kept);
        let sum = self.run_loop(plan, |lowering, counters| {
            let (count, wanted, sum) = (counters[0], counters[1], counters[2]);
            let round = Handful {
                count,
                explodes: false,
                ..dice.clone()
            };
            let explodes =
                |lowering: &mut Self, face| lowering.code.binary(Binary::AtMost, dice.sides, face);
            let (exploded, kept) = if is_pool {
                let throw = lowering.throw_of(&round);
                let exploded = lowering.add_up_throw(&throw, explodes);
                (
                    lowering.code.known_within(exploded, up_to(most_dice)),
                    lowering.keep_of_throw(&throw, highest, wanted),
                )
            } else {
                let mut counters = vec![(NO, up_to(most_dice))];
                counters.extend(lowering.empty_ranks(&round, highest, most_kept));
                let rolled = lowering.roll_all(&round, counters, |lowering, so_far, face| {
                    let explodes = explodes(lowering, face);
                    let mut next = vec![lowering.code.add(so_far[0], explodes)];
                    next.extend(lowering.sorted_in(&so_far[1..], face, highest));
                    next
                });
                (rolled[0], lowering.sum_of_first(&rolled[1..], wanted))
            };
            let sum = lowering.code.add(sum, kept);
            // The dice that exploded are the first to be kept by `highest`, and the last by `lowest`.
            let wanted = if highest {
                lowering.code.binary(Binary::Min, wanted, exploded)
            } else {
                let settled = lowering.code.subtract(count, exploded);
                let left = lowering.code.subtract(wanted, settled);
                lowering.code.clamp(left, 0, most_kept)
            };
            let sum = lowering.code.clamp(sum, 0, TOO_HIGH);
            (
                lowering.code.at_least(wanted, 1),
                vec![exploded, wanted, sum],
            )
        })[2];
        // The sum starts at 0, so its own bounds forget that every kept die shows 1 or more.
        let least = self.code.bounds(wanted).low;
        self.code.clamp(sum, least, TOO_HIGH)
    }
}
