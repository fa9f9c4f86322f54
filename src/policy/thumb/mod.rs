//! Finds *rules of thumb*: short rule text that plays a choice nearly as well as best play does.
//!
//! A rule is a decision list. `fit` builds it greedily, to lose as little as it can over a sample of
//! situations. The sample comes first from best play, and then also from where the rule itself leads.
//! The search proves nothing: a rule's share of control is measured afterwards, by playing its text.

mod fit;
mod rule;
mod view;

pub use rule::mention_options;

use super::situations::Situations;
use super::solution::{Game, Worth};
use super::values::Unsolved;
use crate::exact::parts::Meter;
use rule::Rule;
use view::View;

const ROUNDS: usize = 3;
/// A later round must gain this share of what the rules still lose, to be worth its other text.
const WORTH_A_CHANGE: f64 = 0.1;

/// The lines for each of a side's choices, which are none for one that does not matter.
pub fn rules(
    game: &Game,
    best: &Worth,
    side: usize,
    tables: &[Situations],
    meter: &mut Meter,
) -> Option<Vec<Vec<String>>> {
    let views: Vec<View> = tables
        .iter()
        .map(|table| View::new(game, best, table))
        .collect();
    let mut found = None;
    // What was found before the budget ran out still stands.
    let _ = search(game, best, side, &views, &mut found, meter);
    let lines = |(rule, view): (&Option<Rule>, &View)| {
        rule.as_ref().map_or(Vec::new(), |rule| rule.lines(view))
    };
    Some(found?.1.iter().zip(&views).map(lines).collect())
}

/// `found` gets the best rules so far, after what they lose.
fn search(
    game: &Game,
    best: &Worth,
    side: usize,
    views: &[View],
    found: &mut Option<(f64, Vec<Option<Rule>>)>,
    meter: &mut Meter,
) -> Result<(), Unsolved> {
    let (random, answer) = (&game.graph.edges.chances, game.stances(Some(side)));
    let played_best = game.best_chances(best, random, &game.stances(None));
    let mut weights = game.sweep(&played_best).visits(meter)?;
    drop(played_best);
    for round in 1..=ROUNDS {
        let (mut chances, mut rules) = (random.clone(), Vec::new());
        for view in views {
            let rule = view
                .matters()
                .then(|| fit::rule(view, &weights, meter))
                .transpose()?;
            if let Some(rule) = &rule {
                rule.set_chances(view, &mut chances, meter)?;
            }
            rules.push(rule);
        }
        let worth = game.at_best(&game.by_chance(&chances, meter)?, &chances, &answer, meter)?;
        let lost = (worth.figure - best.figure).abs();
        if found
            .as_ref()
            .is_none_or(|(least, _)| lost < least * (1.0 - WORTH_A_CHANGE))
        {
            *found = Some((lost, rules));
        }
        if round < ROUNDS {
            let answered = game.best_chances(&worth, &chances, &answer);
            for (weight, visits) in weights.iter_mut().zip(game.sweep(&answered).visits(meter)?) {
                *weight += visits;
            }
        }
    }
    Ok(())
}
