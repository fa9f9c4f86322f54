//! Builds a rule of thumb greedily, from a sample of situations and what each option loses there.

use super::rule::{Menu, Pick, Relation, Rule, Score, Test};
use super::view::{MOST_OF_A_KIND, View};
use crate::exact::parts::{Meter, TooBig};
use crate::rules::Showing;
use crate::rules::play::Form;

/// The sample holds about this many options in all.
const SAMPLED_OPTIONS: usize = 4_000;
const MOST_TERMS: usize = 4;
const MOST_CLAUSES: usize = 5;
/// A term, clause or test must save this share of what random play loses, to be worth remembering.
const WORTH_ADDING: f64 = 0.03;

/// A situation, and what each of its options loses, weighed by how often it arises.
struct Sample {
    row: usize,
    losses: Vec<f64>,
}

struct Fitter<'a, 'm> {
    view: &'a View<'a>,
    menus: Vec<Menu>,
    /// The picks that need no score.
    fixed: Vec<Pick>,
    least_saving: f64,
    meter: &'a mut Meter<'m>,
}

/// `weights` has one for each node.
pub fn rule(view: &View, weights: &[f64], meter: &mut Meter) -> Result<Rule, TooBig> {
    meter.spend(view.table.nodes.len(), 60)?;
    let samples = samples(view, weights);
    let samples: Vec<&Sample> = samples.iter().collect();
    let at_random =
        |sample: &&Sample| sample.losses.iter().sum::<f64>() / sample.losses.len() as f64;
    let mut fitter = Fitter {
        view,
        menus: menus(view),
        fixed: fixed_picks(view),
        least_saving: WORTH_ADDING * samples.iter().map(at_random).sum::<f64>(),
        meter,
    };
    let mut rule = Rule {
        clauses: Vec::new(),
        otherwise: fitter.pick_for(&samples)?,
    };
    while rule.clauses.len() < MOST_CLAUSES {
        let Some(clause) = fitter.clause_for(&rule, &samples)? else {
            break;
        };
        rule.clauses.insert(0, clause);
        // The new clause has taken the situations that suited the last pick least.
        let mut rest = samples.clone();
        rest.retain(|sample| rule.clause(view, sample.row) == rule.clauses.len());
        let refitted = fitter.pick_for(&rest)?;
        if fitter.total(&refitted, &rest)? < fitter.total(&rule.otherwise, &rest)? {
            rule.otherwise = refitted;
        }
    }
    rule.clauses.retain({
        let used: Vec<usize> = samples
            .iter()
            .map(|sample| rule.clause(view, sample.row))
            .collect();
        let mut clauses = 0..;
        move |_| clauses.next().is_some_and(|clause| used.contains(&clause))
    });
    while rule
        .clauses
        .pop_if(|(_, pick)| *pick == rule.otherwise)
        .is_some()
    {}
    Ok(rule)
}

/// Situations at even steps of their weight, so that a likely one may stand for several.
fn samples(view: &View, weights: &[f64]) -> Vec<Sample> {
    let nodes = &view.table.nodes;
    let losses = |row: usize| view.game.losses(view.best, nodes[row]);
    let matters = |row: usize| losses(row).any(|loss| loss > 0.0);
    let weight = |row: usize| weights[nodes[row] as usize] * f64::from(u8::from(matters(row)));
    let options: f64 = (0..nodes.len())
        .map(|row| weight(row) * view.edges(row).len() as f64)
        .sum();
    let step = options / SAMPLED_OPTIONS as f64;
    let (mut samples, mut passed) = (Vec::new(), 0.5);
    for row in (0..nodes.len()).filter(|_| step > 0.0) {
        passed += weight(row) / step;
        let times = passed.floor();
        passed -= times;
        if times > 0.0 {
            let losses = losses(row).map(|loss| loss * times).collect();
            samples.push(Sample { row, losses });
        }
    }
    samples
}

/// The menus whose every item leads to an option, in every situation.
fn menus(view: &View) -> Vec<Menu> {
    let mut menus = vec![Menu::Options];
    match view.choice().form {
        Form::Values(_) => menus.clear(),
        Form::List { .. } if view.table.is_whole => {
            let mut items = Vec::new();
            let toward = view.zone_columns().into_iter().map(Menu::Toward);
            menus.extend(toward.filter(|menu| {
                (0..view.table.nodes.len()).all(|row| menu.items(view, row, &mut items).is_some())
            }));
        }
        Form::List { .. } | Form::Hand { .. } => {}
    }
    menus
}

fn fixed_picks(view: &View) -> Vec<Pick> {
    let options = |row: usize| view.edges(row).iter().map(|edge| edge.option);
    let is_always_there = |&place: &usize| match view.choice().form {
        Form::Values(_) => true,
        Form::Hand { .. } => false,
        Form::List { .. } => {
            let option = view.edges(0)[place].option;
            view.table.is_whole
                && view.text_of(option.into(), view.choice().showing).is_some()
                && (0..view.table.nodes.len()).all(|row| options(row).nth(place) == Some(option))
        }
    };
    let places = (0..view.edges(0).len()).take(4 * MOST_OF_A_KIND);
    places.filter(is_always_there).map(Pick::Nth).collect()
}

impl Fitter<'_, '_> {
    /// What a pick loses in each sample.
    fn losses(&mut self, pick: &Pick, samples: &[&Sample]) -> Result<Vec<f64>, TooBig> {
        self.meter.spend(SAMPLED_OPTIONS, 10)?;
        Ok(samples
            .iter()
            .map(|sample| self.loss(pick, sample))
            .collect())
    }

    fn loss(&self, pick: &Pick, sample: &Sample) -> f64 {
        let mut items = Vec::new();
        pick.take(self.view, sample.row, &mut items);
        items
            .iter()
            .map(|&(_, place)| sample.losses[place])
            .sum::<f64>()
            / items.len() as f64
    }

    fn total(&mut self, pick: &Pick, samples: &[&Sample]) -> Result<f64, TooBig> {
        Ok(self.losses(pick, samples)?.iter().sum())
    }

    /// A simpler pick gives way only to one that is clearly better.
    fn pick_for(&mut self, samples: &[&Sample]) -> Result<Pick, TooBig> {
        let mut found: Vec<(f64, Pick)> = Vec::new();
        for pick in self.fixed.clone() {
            found.push((self.total(&pick, samples)?, pick));
        }
        for menu in self.menus.clone() {
            let (loss, score) = self.score_for(menu, samples)?;
            let length = score.len().max(1) as f64;
            found.push((loss + length * self.least_saving, Pick::Best(menu, score)));
        }
        let best = found.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(best.expect("a choice has a menu or values").1)
    }

    /// Adds the term that saves most, again and again. The terms so far may be scaled up to make
    /// room for a small one.
    fn score_for(&mut self, menu: Menu, samples: &[&Sample]) -> Result<(f64, Score), TooBig> {
        const MULTIPLES: [(i64, i64); 8] = [
            (1, 1),
            (2, 1),
            (1, 2),
            (3, 1),
            (1, 3),
            (1, 5),
            (10, 1),
            (1, 10),
        ];
        const LARGEST: i64 = 30;
        let (view, mut items) = (self.view, Vec::new());
        // Every item of every sample, with what it loses.
        let (mut lined_up, mut ends) = (Vec::new(), Vec::new());
        for sample in samples {
            menu.items(view, sample.row, &mut items);
            lined_up.extend(
                items
                    .iter()
                    .map(|&(item, place)| (sample.row, item, sample.losses[place])),
            );
            ends.push(lined_up.len());
        }
        let column = |&term| {
            lined_up
                .iter()
                .map(|&(row, item, _)| view.term(term, row, item))
                .collect()
        };
        let columns: Vec<Vec<i64>> = view.terms.iter().map(column).collect();
        let loss_of = |score: &dyn Fn(usize) -> i64| -> f64 {
            let starts = [0].into_iter().chain(ends.iter().copied());
            let of_sample = |(start, &end): (usize, &usize)| {
                let (mut top, mut lost, mut tied) = (i64::MIN, 0.0, 0.0);
                for (at, &(.., loss)) in (start..end).zip(&lined_up[start..end]) {
                    let own = score(at);
                    if own > top {
                        (top, lost, tied) = (own, 0.0, 0.0);
                    }
                    if own == top {
                        (lost, tied) = (lost + loss, tied + 1.0);
                    }
                }
                lost / tied
            };
            starts.zip(&ends).map(of_sample).sum()
        };
        let (mut score, mut sums) = (Score::new(), vec![0; lined_up.len()]);
        let mut loss = loss_of(&|_| 0);
        while score.len() < MOST_TERMS {
            let largest = score
                .iter()
                .map(|(times, _)| times.abs())
                .max()
                .unwrap_or(0);
            let (mut least, mut step) = (loss - self.least_saving, None);
            for (nth, column) in columns.iter().enumerate() {
                if score.iter().any(|&(_, term)| term == view.terms[nth]) {
                    continue;
                }
                let multiples = &MULTIPLES[..if score.is_empty() { 1 } else { MULTIPLES.len() }];
                for &(scale, size) in multiples
                    .iter()
                    .filter(|(scale, _)| scale * largest <= LARGEST)
                {
                    for times in [size, -size] {
                        self.meter.spend(sums.len(), 2)?;
                        let now = loss_of(&|at| scale * sums[at] + times * column[at]);
                        if now < least - 0.1 * self.least_saving {
                            (least, step) = (now, Some((nth, scale, times)));
                        }
                    }
                }
            }
            let Some((nth, scale, times)) = step else {
                break;
            };
            for (sum, term) in sums.iter_mut().zip(&columns[nth]) {
                *sum = scale * *sum + times * term;
            }
            for (earlier, _) in &mut score {
                *earlier *= scale;
            }
            score.push((times, view.terms[nth]));
            loss = least;
        }
        Ok((loss, score))
    }

    /// The clause that saves most in front of a rule, if that is enough.
    fn clause_for(
        &mut self,
        rule: &Rule,
        samples: &[&Sample],
    ) -> Result<Option<(Vec<Test>, Pick)>, TooBig> {
        let view = self.view;
        let now: Vec<f64> = samples
            .iter()
            .map(|sample| self.loss(rule.pick(view, sample.row), sample))
            .collect();
        if now.iter().sum::<f64>() <= 2.0 * self.least_saving {
            return Ok(None);
        }
        let sorted = |&quantity| {
            let mut sorted: Vec<_> = samples
                .iter()
                .map(|sample| view.quantity(quantity, sample.row))
                .zip(0..)
                .collect();
            sorted.sort_unstable();
            sorted
        };
        self.meter
            .spend(samples.len() * view.quantities.len(), 20)?;
        let sorted: Vec<Vec<(i64, usize)>> = view.quantities.iter().map(sorted).collect();
        let mut picks = self.fixed.clone();
        for &term in &view.terms {
            picks.extend([1, -1].map(|times| Pick::Best(Menu::Options, vec![(times, term)])));
        }
        // A clause is a line more to remember, so it must save twice what a term does.
        let (mut most, mut found) = (2.0 * self.least_saving, None);
        for pick in picks {
            let losses = self.losses(&pick, samples)?;
            let mut savings: Vec<f64> = now
                .iter()
                .zip(losses)
                .map(|(now, then)| now - then)
                .collect();
            let mut tests = Vec::new();
            while tests.len() < 2
                && savings.iter().filter(|&&saving| saving > 0.0).sum::<f64>() > most
            {
                let Some((saving, test)) = self.best_test(&sorted, &savings)? else {
                    break;
                };
                let saving = saving - tests.len() as f64 * self.least_saving;
                tests.push(test);
                if saving > most {
                    (most, found) = (saving, Some((tests.clone(), pick.clone())));
                }
                for (saving, sample) in savings.iter_mut().zip(samples) {
                    *saving *= f64::from(u8::from(test.holds(view, sample.row)));
                }
            }
        }
        Ok(found)
    }

    /// The test whose samples save most between them. `sorted` has each quantity's values, rising,
    /// with their samples.
    fn best_test(
        &mut self,
        sorted: &[Vec<(i64, usize)>],
        savings: &[f64],
    ) -> Result<Option<(f64, Test)>, TooBig> {
        self.meter.spend(savings.len() * sorted.len(), 2)?;
        let (view, all) = (self.view, savings.iter().sum::<f64>());
        let mut best: Option<(f64, Test)> = None;
        for (&quantity, sorted) in view.quantities.iter().zip(sorted) {
            let mut consider = |saving: f64, relation, number| {
                // Quantities come simplest first.
                if best.is_none_or(|(most, _)| saving > most + 0.1 * self.least_saving) {
                    best = Some((
                        saving,
                        Test {
                            quantity,
                            relation,
                            number,
                        },
                    ));
                }
            };
            let mut below = 0.0;
            for (nth, alike) in sorted.chunk_by(|a, b| a.0 == b.0).enumerate() {
                let (number, here) = (
                    alike[0].0,
                    alike
                        .iter()
                        .map(|&(_, sample)| savings[sample])
                        .sum::<f64>(),
                );
                if view.showing(quantity) == Showing::Word {
                    if view.text_of(number, Showing::Word).is_some() {
                        consider(here, Relation::Is, number);
                        consider(all - here, Relation::IsNot, number);
                    }
                } else if nth > 0 {
                    consider(below, Relation::AtMost, number - 1);
                    consider(all - below, Relation::AtLeast, number);
                }
                below += here;
            }
        }
        Ok(best)
    }
}
