//! Has the product run a rule, and says where it disagrees with the search.

use serde_json::Value;

use super::print::scenario;
use super::search::{NoAnswer, SideTruth, sign};
use super::tree::{Plays, Rule, SIDES};
use crate::{Case, Engine, Error, Options, Results, Scenario};

pub type Truth = Result<Vec<SideTruth>, NoAnswer>;

#[derive(Debug, Default)]
pub struct Agreement {
    pub has_control: bool,
    pub is_faulty: bool,
    pub habits: usize,
    pub worse_habits: usize,
    pub rules_of_thumb: usize,
}

#[derive(Debug)]
pub struct Problem {
    /// A rule is shrunk only to one whose problem is of the same kind.
    pub kind: String,
    pub detail: String,
}

fn problem<T>(kind: &str, detail: String) -> Result<T, Problem> {
    let kind = kind.into();
    Err(Problem { kind, detail })
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let detail = error.to_string();
        let kind = detail.chars().take(24).collect();
        Self { kind, detail }
    }
}

/// The simulator runs too, and the product's own cross-check holds it to the exact figures.
fn run<'a>(text: &str, shown: impl IntoIterator<Item = &'a str>) -> Result<Results, Error> {
    let options = Options::new().engine(Engine::Both).games(1000).no_charts();
    let options = shown.into_iter().fold(options, Options::show);
    Scenario::from_bytes("rule.toml", text.as_bytes())?.run(&options)
}

fn exact(case: &Case, measure: &str) -> Result<f64, Problem> {
    match case.figure(measure).and_then(|figure| figure.exact()) {
        Some(figure) => Ok(figure),
        None => problem("no exact figure", format!("`{measure}`")),
    }
}

pub fn compare(rule: &Rule, text: &str, truth: &Truth) -> Result<Agreement, Problem> {
    let measures = rule.sides.iter().flat_map(|side| &side.measures);
    let shown = measures.map(|measure| measure.name.as_str());
    let shown = shown.chain(["at_random", "control"]);
    let results = run(text, shown.filter(|_| !rule.shows_all));
    let Ok(truths) = truth else {
        return same_fault(results);
    };
    let results = results?;
    let mut agreement = Agreement::default();
    for (index, (side, truth)) in rule.sides.iter().zip(truths).enumerate() {
        let case = &results.cases()[index];
        let names = side.measures.iter().map(|measure| measure.name.as_str());
        let mut figures: Vec<_> = names.zip(truth.measures.iter().copied()).collect();
        if let Some(goal) = truth.goal {
            figures.extend([("at_random", goal.at_random), ("control", goal.control)]);
        } else if case.figure("control").is_some() {
            return problem("control at random", format!("side {index}"));
        }
        // A side that never has a turn has no mean for one.
        for (name, truth) in figures.into_iter().filter(|(_, truth)| !truth.is_nan()) {
            let figure = exact(case, name)?;
            if (figure - truth).abs() > 1e-9 {
                let detail = format!("`{name}` of side {index} is {figure}, not {truth}");
                return problem("a wrong figure", detail);
            }
        }
        let Some(goal) = truth.goal else { continue };
        agreement.has_control |= goal.control > 1e-6;
        if let Some((pasted, claim)) = with_rules_of_thumb(text, &results, index) {
            let figure = goal_of(rule, index, &pasted)?;
            let keeps = sign(side.plays) * (figure - goal.at_random) / goal.control;
            if (keeps - claim).abs() * goal.control > 1e-9 {
                let detail = format!("it keeps {keeps}, not {claim}:\n{pasted}");
                return problem("a false rule of thumb", detail);
            }
            agreement.rules_of_thumb += 1;
        }
        if side.chooses() && !rule.may_dawdle {
            let habit = scenario(rule, Some(index));
            let lead = sign(side.plays) * (goal.best - goal_of(rule, index, &habit)?);
            if lead < -1e-9 {
                return problem("a better habit", habit);
            }
            agreement.habits += 1;
            agreement.worse_habits += usize::from(lead > 1e-6);
        }
    }
    Ok(agreement)
}

/// The text with a side's choices replaced, and the share of control that this is said to keep.
fn with_rules_of_thumb(text: &str, results: &Results, index: usize) -> Option<(String, f64)> {
    let report: Value = serde_json::from_str(&results.json()).unwrap();
    let is_own = |play: &&Value| play["side"].as_str().is_none_or(|it| it == SIDES[index]);
    let play = report["best_play"].as_array()?.iter().find(is_own)?;
    let claim = play["habit"]["keeps"].as_f64()?;
    let mut text = text.to_owned();
    let side = text.find(&format!("[sides.{}]", SIDES[index])).unwrap_or(0);
    let mut edits = Vec::new();
    for choice in play["choices"].as_array().unwrap() {
        let statement = choice["statement"].as_str().unwrap();
        let lines = choice["rule_of_thumb"].as_array().unwrap();
        let lines: Vec<&str> = lines.iter().filter_map(Value::as_str).collect();
        let step = format!("steps.{}", choice["step"].as_str().unwrap());
        let from = side + text[side..].find(&step).unwrap();
        let nth = choice["occurrence"].as_u64().unwrap_or(1) as usize;
        let at = from
            + text[from..]
                .match_indices(statement)
                .nth(nth - 1)
                .unwrap()
                .0;
        // A choice that does not matter stays as it is.
        edits.extend((!lines.is_empty()).then(|| (at, at + statement.len(), lines.join("\n"))));
    }
    edits.sort();
    for (start, end, habit) in edits.into_iter().rev() {
        text.replace_range(start..end, &habit);
    }
    Some((text, claim))
}

/// The figure of a side's goal, in a text that has habits in place of its choices.
fn goal_of(rule: &Rule, index: usize, text: &str) -> Result<f64, Problem> {
    let side = &rule.sides[index];
    let weights = match side.plays {
        Plays::ToWin => vec![("wins", 1.0), ("drawn", 0.5)],
        _ => vec![(side.measures[0].name.as_str(), 1.0)],
    };
    let names = weights.iter().map(|(name, _)| *name);
    let results = run(text, names).map_err(|error| Problem {
        kind: "a habit is refused".into(),
        detail: format!("{error}\n{text}"),
    })?;
    let part = |(name, weight): &(&str, f64)| Ok(weight * exact(&results.cases()[index], name)?);
    weights.iter().map(part).sum()
}

fn same_fault(results: Result<Results, Error>) -> Result<Agreement, Problem> {
    match results {
        // Only an error in play names a turn.
        Err(error) if error.to_string().contains(", on turn ") => Ok(Agreement {
            is_faulty: true,
            ..Agreement::default()
        }),
        Err(error) => Err(error.into()),
        Ok(_) => problem("a missed error", "it runs out of options or cards".into()),
    }
}
