//! The two engines' answers in, one record for each measure out.

use super::engines::Worked;
use super::records::{DistributionRow, Figure, MeasureResult, Outcome, SpreadRow};
use super::show::has_mean;
use crate::exact::SolvedReading;
use crate::rules::{MeasureKind, Program};
use crate::scenario::Published;
use crate::simulate::{SampledChances, SampledReading};
use std::collections::BTreeMap;

/// A distribution or spread keeps this many of its likeliest rows.
const MOST_ROWS: usize = 10_000;
/// Exact figures that differ by less, relative to their size, differ only by rounding.
pub const ROUNDING: f64 = 1e-10;

impl Worked {
    fn readings(&self, place: usize) -> (Option<&SampledReading>, Option<&SolvedReading>) {
        let exact = self
            .solved
            .as_ref()
            .and_then(|solved| solved.readings[place].as_ref().ok());
        let sampled = self
            .sampled
            .as_ref()
            .map(|sampled| &sampled.readings[place]);
        // The solver may have reached the mean and not the distribution.
        let adds_rows = |sampled: &SampledReading| {
            exact.is_none_or(|exact| {
                exact.distribution.is_empty() && !sampled.distribution.rows.is_empty()
            })
        };
        (
            sampled.filter(|sampled| self.keep_both || adds_rows(sampled)),
            exact,
        )
    }

    pub fn games(&self) -> Option<u64> {
        self.sampled.as_ref().map(|sampled| sampled.games)
    }

    /// The mean of the measure at this place in the program.
    pub fn figure(&self, place: usize) -> Figure {
        let (sampled, exact) = self.readings(place);
        let simulated = sampled.and_then(|sampled| sampled.mean);
        match exact {
            // A share whose bottom is truly 0 has no value, whatever a sample made of it.
            Some(SolvedReading { mean: None, .. }) => Figure::default(),
            _ => Figure {
                simulated,
                exact: exact.and_then(|exact| exact.mean),
            },
        }
    }

    pub fn measures(&self, program: &Program) -> Vec<MeasureResult> {
        (0..program.measures.len())
            .map(|place| self.measure(program, place))
            .collect()
    }

    fn measure(&self, program: &Program, place: usize) -> MeasureResult {
        let measure = program.measures[place].clone();
        let (sampled, exact) = self.readings(place);
        let (figure, by_turn) = match has_mean(&measure) {
            true => (self.figure(place), by_turn(sampled, exact)),
            false => Default::default(),
        };
        let chances = merge(
            sampled.map(|sampled| &sampled.distribution),
            exact.map(|exact| &exact.distribution[..]),
        );
        let words = (measure.kind == MeasureKind::Word).then_some(&program.words[..]);
        MeasureResult {
            distribution: distribution(chances, words),
            changes_by_turn: changes_by_turn(&by_turn, figure, self.games()),
            published_is_right: measure
                .published
                .as_ref()
                .and_then(|published| is_right(published, figure)),
            measure,
            figure,
            by_turn,
        }
    }

    pub fn spread(&self) -> Vec<SpreadRow> {
        let exact = self
            .solved
            .as_ref()
            .and_then(|solved| solved.spread.as_deref().ok());
        let sampled = self
            .sampled
            .as_ref()
            .filter(|_| self.keep_both || exact.is_none());
        let Chances { mut rows, left_out } = merge(sampled.map(|sampled| &sampled.spread), exact);
        rows.retain(|(orders, _)| !orders.is_empty());
        rows.sort_by_key(|(_, chance)| likeliest_first(chance));
        let other = other(&rows[rows.len().min(MOST_ROWS)..], left_out);
        let rows = rows
            .into_iter()
            .take(MOST_ROWS)
            .map(|(orders, chance)| SpreadRow {
                orders: Some(orders),
                chance,
            });
        rows.chain(other.map(|chance| SpreadRow {
            orders: None,
            chance,
        }))
        .collect()
    }
}

fn by_turn(sampled: Option<&SampledReading>, exact: Option<&SolvedReading>) -> Vec<Figure> {
    let sampled = sampled.map_or(&[][..], |sampled| &sampled.by_turn);
    let exact = exact.map_or(&[][..], |exact| &exact.by_turn);
    let figure = |turn| Figure {
        simulated: sampled.get(turn).copied().flatten(),
        exact: exact.get(turn).copied().flatten(),
    };
    (0..sampled.len().max(exact.len())).map(figure).collect()
}

struct Chances<Outcome> {
    /// By rising outcome.
    rows: Vec<(Outcome, Figure)>,
    /// What neither engine has a row for.
    left_out: Option<Figure>,
}

fn merge<Outcome: Ord + Clone>(
    sampled: Option<&SampledChances<Outcome>>,
    exact: Option<&[(Outcome, f64)]>,
) -> Chances<Outcome> {
    let sampled = sampled.filter(|sampled| !sampled.rows.is_empty());
    let exact = exact.filter(|rows| !rows.is_empty());
    let unseen = sampled
        .filter(|sampled| sampled.other.is_none())
        .map(|sampled| sampled.unseen);
    let exact_rows = exact.unwrap_or_default().iter();
    let mut rows: BTreeMap<_, _> = exact_rows
        .map(|(outcome, chance)| {
            (
                outcome,
                Figure {
                    simulated: unseen,
                    exact: Some(*chance),
                },
            )
        })
        .collect();
    for (outcome, seen) in sampled.iter().flat_map(|sampled| &sampled.rows) {
        rows.entry(outcome).or_default().simulated = Some(*seen);
    }
    let left_out = sampled
        .and_then(|sampled| sampled.other)
        .filter(|_| exact.is_none());
    Chances {
        rows: rows
            .into_iter()
            .map(|(outcome, chance)| (outcome.clone(), chance))
            .collect(),
        left_out: left_out.map(|other| Figure {
            simulated: Some(other),
            exact: None,
        }),
    }
}

/// A key that sorts by falling chance, and leaves chances that differ only by rounding in their order.
fn likeliest_first(chance: &Figure) -> std::cmp::Reverse<u64> {
    const LAST_BITS: u32 = 20;
    std::cmp::Reverse(
        (chance.value().unwrap_or(0.0).to_bits() + (1 << (LAST_BITS - 1))) >> LAST_BITS,
    )
}

/// The `other` row, for the rows that are cut and whatever the simulator had cut already.
fn other<Outcome>(cut: &[(Outcome, Figure)], left_out: Option<Figure>) -> Option<Figure> {
    let exact = || cut.iter().filter_map(|(_, chance)| chance.exact).sum();
    left_out.or_else(|| {
        (!cut.is_empty()).then(|| Figure {
            simulated: None,
            exact: Some(exact()),
        })
    })
}

fn distribution(
    Chances { rows, left_out }: Chances<i64>,
    words: Option<&[String]>,
) -> Vec<DistributionRow> {
    let chances: Vec<f64> = rows
        .iter()
        .map(|(_, chance)| chance.value().unwrap_or(0.0))
        .collect();
    let at_most = running_chance(chances.iter());
    let at_least = running_chance(chances.iter().rev());
    let has_tails = words.is_none() && left_out.is_none();
    let mut ranked: Vec<(usize, Figure)> =
        rows.iter().map(|(_, chance)| *chance).enumerate().collect();
    ranked.sort_by_key(|(_, chance)| likeliest_first(chance));
    let cut = ranked.split_off(ranked.len().min(MOST_ROWS));
    ranked.sort_by_key(|(place, _)| *place);
    let row = |(place, chance): (usize, Figure)| {
        let value = rows[place].0;
        let word = words.and_then(|words| words.get(usize::try_from(value).ok()?));
        DistributionRow {
            outcome: word.map_or(Outcome::Number(value), |word| Outcome::Word(word.clone())),
            chance,
            at_least: has_tails.then(|| at_least[rows.len() - 1 - place]),
            at_most: has_tails.then(|| at_most[place]),
        }
    };
    let other = other(&cut, left_out);
    let other = other.map(|chance| DistributionRow {
        outcome: Outcome::Other,
        chance,
        at_least: None,
        at_most: None,
    });
    ranked.into_iter().map(row).chain(other).collect()
}

/// The sums so far, of which only the last is a certainty.
fn running_chance<'a>(chances: impl Iterator<Item = &'a f64>) -> Vec<f64> {
    let mut sum = 0.0;
    let add = |chance| {
        sum = f64::min(sum + chance, 1f64.next_down());
        sum
    };
    let mut sums: Vec<f64> = chances.map(add).collect();
    sums.last_mut().into_iter().for_each(|whole| *whole = 1.0);
    sums
}

fn changes_by_turn(by_turn: &[Figure], whole_game: Figure, games: Option<u64>) -> bool {
    /// The chance that a simulated figure which never changes is said to.
    const FALSE_ALARMS: f64 = 1e-4;
    const HALF_INTERVAL: f64 = 1.96;
    /// With fewer, the bell curve says too little of chances as small as that.
    const FEWEST_GAMES: u64 = 100;
    let is_sure = whole_game.exact.is_some() || games >= Some(FEWEST_GAMES);
    let Some(mean) = whole_game.value().filter(|_| is_sure) else {
        return false;
    };
    let errors = (2.0 * (2.0 * by_turn.len() as f64 / FALSE_ALARMS).ln()).sqrt();
    let rounding = ROUNDING * mean.abs().max(1.0);
    by_turn
        .iter()
        .any(|turn| match (turn.exact, turn.simulated) {
            (Some(exact), _) => (exact - mean).abs() > rounding,
            (None, Some(seen)) => {
                let reach = (seen.high - seen.value).max(seen.value - seen.low);
                (seen.value - mean).abs() > errors * reach / HALF_INTERVAL + rounding
            }
            (None, None) => false,
        })
}

/// Whether a printed figure is the true one, rounded or cut. Empty if a sample cannot tell.
fn is_right(published: &Published, figure: Figure) -> Option<bool> {
    let (low, high) = figure.range()?;
    // Cutting goes toward zero, so a figure below zero is judged in the mirror.
    let (low, high) = if published.value < 0.0 {
        (-high, -low)
    } else {
        (low, high)
    };
    let (printed, digit) = (published.value.abs(), published.last_digit);
    let rounding = 1e-6 * digit;
    let lowest = if printed == 0.0 {
        -digit + rounding
    } else {
        printed - digit / 2.0 - rounding
    };
    let highest = printed + digit - rounding;
    let inside = lowest <= low && high <= highest;
    (inside || high < lowest || low > highest).then_some(inside)
}
