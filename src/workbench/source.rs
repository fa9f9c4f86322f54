//! A scenario as the page sends it, and the checks that need no dice.

use crate::command;
use crate::rules::{Program, Refusal, Rulebook};
use crate::scenario::limits::MOST_MISTAKES;
use crate::scenario::{Case, Mistakes, ScenarioFile};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub name: String,
    pub text: String,
    pub built_in: bool,
}

impl Source {
    pub fn to_command(&self) -> command::Source {
        command::Source {
            name: self.name.clone(),
            bytes: self.text.clone().into_bytes(),
            is_built_in: self.built_in,
        }
    }

    /// The file, and a program for each of its cases.
    pub fn compile(&self) -> Result<(ScenarioFile, Vec<Program>), Mistakes> {
        let (file, cases, rulebook) = self.read()?;
        Ok((file, lower(&rulebook, &cases)?))
    }

    /// Its warnings, if it has no mistakes.
    pub fn check(&self) -> Result<Mistakes, Mistakes> {
        let (file, cases, rulebook) = self.read()?;
        lower(&rulebook, &cases)?;
        Ok(rulebook.warnings(&file, &cases, &[]))
    }

    fn read(&self) -> Result<(ScenarioFile, Vec<Case>, Rulebook), Mistakes> {
        let file = self.to_command().read()?;
        let mut cases = Vec::new();
        for variant in 0..file.variants().len() {
            for side in 0..file.sides().len().max(1) {
                let side = (!file.sides().is_empty()).then_some(side);
                cases.push(file.case(variant, side, &[])?);
            }
        }
        let rulebook = Rulebook::of_file(&file, &cases, &[])?;
        Ok((file, cases, rulebook))
    }
}

fn lower(rulebook: &Rulebook, cases: &[Case]) -> Result<Vec<Program>, Mistakes> {
    let programs = cases.iter().map(|case| rulebook.lower(case));
    programs
        .collect::<Result<_, _>>()
        .map_err(|refusal| match refusal {
            Refusal::FailedCheck { mistake, .. } => vec![mistake],
            Refusal::Mistakes(mut mistakes) => {
                mistakes.truncate(MOST_MISTAKES);
                mistakes
            }
        })
}
