//! Records in, what a terminal shows out: first the answer in plain sentences, then the figures behind it.

pub mod compare;
mod layout;
pub mod luck;
pub mod overview;
pub mod roll;
pub mod run;
pub mod sweep;
pub mod tune;

pub use layout::Page;

use super::figures;
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind};
use crate::study::records::Figure;

/// Comes before a simulated figure in a table that also has exact ones.
const SIMULATED_MARK: &str = "~";

/// A measure's label, and its name where that differs: the name is what tables and flags use.
fn labelled(measure: &Measure) -> String {
    match measure.label == measure.name {
        true => measure.name.clone(),
        false => format!("{} ({})", measure.label, measure.name),
    }
}

/// A figure with what it is a figure of: `26.3% of turns`, `never`, `3.00 on average`.
fn with_unit(measure: &Measure, figure: Figure) -> String {
    let written = figures::figure(measure, figure);
    let unit = match (&measure.kind, measure.per) {
        (_, Per::Turn) if written == "every time" => return "every simulated turn".into(),
        (_, Per::Game) if written == "every time" => return "every simulated game".into(),
        _ if figure.value().is_none() => "",
        (MeasureKind::Chance, Per::Turn) if written.ends_with('%') => " of turns",
        (MeasureKind::Chance, Per::Game) if written.ends_with('%') => " of games",
        (MeasureKind::Chance | MeasureKind::Share, _) => "",
        _ => " on average",
    };
    format!("{written}{unit}")
}

/// Which engines gave the figures that a page shows.
#[derive(Default)]
struct Method {
    exact: bool,
    /// The games behind the exact figures that a simulation checked.
    checked_by: Games,
    /// The games behind the figures that are only simulated.
    simulated_by: Games,
    /// The widest interval of a simulated percentage, either side of it.
    widest: f64,
}

/// The fewest and the most.
type Games = Option<(u64, u64)>;

impl Method {
    fn of<'a>(shown: impl IntoIterator<Item = (&'a Measure, Figure, Option<u64>)>) -> Self {
        let mut method = Self::default();
        for (measure, figure, games) in shown {
            method.exact |= figure.exact.is_some();
            let Some(seen) = figure.simulated else {
                continue;
            };
            let tally = if figure.exact.is_some() {
                &mut method.checked_by
            } else {
                &mut method.simulated_by
            };
            *tally = games
                .map(|games| {
                    tally.map_or((games, games), |(few, most)| {
                        (few.min(games), most.max(games))
                    })
                })
                .or(*tally);
            if figure.exact.is_none() && figures::is_percentage(measure) {
                method.widest = method
                    .widest
                    .max(seen.high - seen.value)
                    .max(seen.value - seen.low);
            }
        }
        method
    }

    /// A figure as a table shows it.
    fn cell(&self, measure: &Measure, figure: Figure) -> String {
        let is_marked = self.exact && figure.exact.is_none() && figure.simulated.is_some();
        format!(
            "{}{}",
            if is_marked { SIMULATED_MARK } else { "" },
            figures::figure(measure, figure)
        )
    }

    fn sentence(&self) -> String {
        let games = |(few, most): (u64, u64)| match few == most {
            true => figures::counted(few, "game"),
            false => format!("{} to {} games", figures::count(few), figures::count(most)),
        };
        let accuracy = match self.widest > 0.0 {
            true => format!(
                "; a percentage is good to within {} points",
                figures::fixed((self.widest * 1e4).ceil() / 100.0, 2)
            ),
            false => String::new(),
        };
        match (
            self.simulated_by.map(games),
            self.exact,
            self.checked_by.map(games),
        ) {
            (Some(games), true, _) => {
                format!(
                    "Figures marked {SIMULATED_MARK} are simulated, from {games} each{accuracy}. The rest are exact."
                )
            }
            (Some(games), false, _) => {
                format!("These figures are simulated, from {games} each{accuracy}.")
            }
            (None, _, Some(games)) => {
                format!("These figures are exact, and a simulation of {games} each agrees.")
            }
            (None, true, None) => "These figures are exact.".into(),
            (None, false, None) => String::new(),
        }
    }
}

/// The first few names, and how many more there are.
fn first_few(names: Vec<String>, most: usize) -> String {
    figures::some_of(&names, most + 1)
}

/// `pull`, or `pull (French)`.
fn case_name(variant: &str, side: &Option<String>) -> String {
    side.as_ref()
        .map_or(variant.into(), |side| format!("{variant} ({side})"))
}
