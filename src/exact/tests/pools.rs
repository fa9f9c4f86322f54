//! Pools that are far too big to solve die by die, against closed forms.

use super::Odds;
use crate::exact::Budget;
use crate::tests::support::try_lower;

/// On a small budget, so that a poor order of the faces fails the test.
fn solved(steps: &str, measures: &str) -> Odds {
    let text = format!("turns = 1\n[steps]\nthrow = '''\n{steps}'''\n[measures]\n{measures}");
    let program = try_lower(&text).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    Odds::within(program.for_solver().into_owned(), Budget::CELL)
}

/// The chance of at least so many successes.
fn at_least(least: i32, dice: i32, chance: f64) -> f64 {
    let ways = |hits| {
        (1..=hits).fold(1.0, |ways, nth| {
            ways * f64::from(dice + 1 - nth) / f64::from(nth)
        })
    };
    let exactly = |hits| ways(hits) * chance.powi(hits) * (1.0 - chance).powi(dice - hits);
    (least..=dice).map(exactly).sum()
}

/// The mean of the die of this rank, from the highest.
fn ranked(rank: i32, dice: i32, faces: i32) -> f64 {
    let reaches = |ways| at_least(rank, dice, f64::from(ways) / f64::from(faces));
    (1..=faces).map(reaches).sum()
}

impl Odds {
    /// A mean alone might have been had term by term.
    #[track_caller]
    fn assert_whole(&self, name: &str, mean: f64) {
        self.assert_mean(name, mean);
        assert!(!self.reading(name).distribution.is_empty());
    }
}

#[test]
fn one_throw_is_read_from_either_end() {
    let odds = solved(
        "pool = roll(30d12)",
        "top = 'highest(8, pool)'\nbottom = 'lowest(8, pool)'\nmiddle = 'pool[15]'\nall = 'sum(pool)'",
    );
    let sum_of =
        |ranks: std::ops::RangeInclusive<i32>| ranks.map(|rank| ranked(rank, 30, 12)).sum();
    odds.assert_whole("top", sum_of(1..=8));
    odds.assert_whole("bottom", sum_of(23..=30));
    odds.assert_whole("middle", sum_of(15..=15));
    odds.assert_whole("all", 30.0 * 6.5);
}

#[test]
fn a_few_fresh_dice_of_many_faces_are_kept() {
    let odds = solved("best = highest(3, 5d100)", "best = 'best'");
    odds.assert_whole("best", (1..=3).map(|rank| ranked(rank, 5, 100)).sum());
}

#[test]
fn the_number_of_dice_and_of_their_faces_may_vary() {
    let odds = solved(
        "pool = roll((d4 + 14)d(d3 + 7))",
        "top = 'highest(6, pool)'",
    );
    let cases = (15..=18).flat_map(|dice| (8..=10).map(move |faces| (dice, faces)));
    let means = cases.flat_map(|(dice, faces)| (1..=6).map(move |rank| ranked(rank, dice, faces)));
    odds.assert_whole("top", means.sum::<f64>() / 12.0);
}

#[test]
fn faces_may_repeat_and_be_negative() {
    let odds = solved(
        "pool = roll(60d(odd))",
        "top = 'highest(40, pool)'\n[tables]\nodd = [-3, 0, 0, 0, 2, 7, 7, 9]",
    );
    // Each step up from the lowest face, with the sides that make it.
    let steps = [(3.0, 7.0), (2.0, 4.0), (5.0, 3.0), (2.0, 1.0)];
    let gains =
        (1..=40).flat_map(|rank| steps.map(|(step, ways)| step * at_least(rank, 60, ways / 8.0)));
    odds.assert_whole("top", -3.0 * 40.0 + gains.sum::<f64>());
}

#[test]
fn each_of_two_pools_is_set_against_the_best_of_the_other() {
    let odds = solved(
        "a = roll(7d20)\nb = roll(5d20)\nlead = count(a > highest(b)) - count(b > highest(a))",
        "lead = 'lead'",
    );
    let beats_all = |others| {
        (0..20)
            .map(|under| (f64::from(under) / 20.0).powi(others) / 20.0)
            .sum::<f64>()
    };
    odds.assert_whole("lead", 7.0 * beats_all(5) - 5.0 * beats_all(7));
}

#[test]
fn pools_that_are_only_added_up_are_drawn_one_after_another() {
    let odds = solved(
        "repeat 12 {\npool = roll(8d6)\nnet += count(pool == 6)\nnet -= count(pool == 2)\nnet += count(pool == 4)\n}",
        "net = 'net'",
    );
    odds.assert_whole("net", 12.0 * 8.0 / 6.0);
}

#[test]
fn the_rarest_throw_of_a_thousand_dice_is_not_called_impossible() {
    let odds = solved("pool = roll(1000d6)", "sixes = 'count(pool == 6)'");
    odds.assert_whole("sixes", 1000.0 / 6.0);
    let chances = &odds.reading("sixes").distribution;
    assert_eq!(chances.iter().filter(|row| row.1 > 0.0).count(), 1001);
}

#[test]
fn a_small_throw_is_not_lowered_again() {
    let has_form = |dice: &str| {
        let text =
            format!("[steps]\nthrow = 'pool = roll({dice}); orders += pool[2] + highest(3, 4d6)'");
        let program = try_lower(&text).unwrap();
        program.for_solver().code != program.code
    };
    assert!(!has_form("4d6") && has_form("12d6"));
}
