//! Tests of the compiler, from the text of a file to its programs or mistakes.

mod alike_cards;
mod choosing;
mod code;
mod dice;
mod mistakes;
mod saved;
mod shares;
mod sharing;
mod spans;

use super::{Program, Refusal, Rulebook};
use crate::scenario::{Mistakes, ScenarioFile};

/// The program of each case of a file.
fn programs(text: &str) -> Result<Vec<Program>, Mistakes> {
    let file = ScenarioFile::read("rule.toml", text.as_bytes())?;
    let cases = file.every_case(&[]).collect::<Result<Vec<_>, _>>()?;
    let rulebook = Rulebook::of_file(&file, &cases, &[])?;
    let lowered = cases.iter().map(|case| {
        rulebook.lower(case).map_err(|refusal| match refusal {
            Refusal::FailedCheck { mistake, .. } => vec![mistake],
            Refusal::Mistakes(mistakes) => mistakes,
        })
    });
    lowered.collect()
}

/// A file with three zones, one step called `act`, and further sections.
fn file(step: &str, sections: &str) -> String {
    format!(
        "[zones]\nleft.units = 4\ncentre.units = 5\nright.units = 4\n[steps]\nact = '''\n{step}'''\n{sections}\n"
    )
}
