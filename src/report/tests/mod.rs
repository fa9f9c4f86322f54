//! Tests on made-up findings, which can be more awkward than any rule.

mod control;
mod files;
mod layout;
mod sample_play;
mod samples;
mod titles;

use super::manifest::Recipe;
use super::plots::Chart;
use super::{Files, Look, Studied, Study, charts};
use crate::conclusions::answer;
use crate::records::Findings;

fn look() -> Look {
    Look {
        size: (1200, 900),
        svg: true,
        ..Look::default()
    }
}

fn study_of(findings: &Findings) -> Study {
    if findings.cases.is_empty() {
        Study::Sweep
    } else {
        Study::Run
    }
}

/// The file's own charts, and then the standard ones.
fn charts_of(findings: &Findings) -> Vec<Chart> {
    let chosen = charts::choose(&study_of(findings), findings, &[], false, &mut Vec::new());
    chosen
        .into_iter()
        .map(|candidate| candidate.chart)
        .collect()
}

/// The files of a run.
fn files_of(findings: &Findings, look: &Look) -> Files {
    let recipe = Recipe {
        command: "run",
        scenarios: Vec::new(),
        seed: 1,
        options: serde_json::Value::Null,
        repeat: "friction run sample".into(),
    };
    let studied = Studied {
        study: Study::Run,
        findings: findings.clone(),
        conclusions: answer::run(findings),
        recipe,
        copies: Vec::new(),
        csv: Default::default(),
        look: look.clone(),
        warnings: Vec::new(),
    };
    studied.files(&()).unwrap()
}
