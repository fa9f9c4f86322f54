//! A scenario as the page sends it, and the checks that need no dice.

use crate::command;
use crate::rules::Program;
use crate::scenario::{Mistakes, ScenarioFile};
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
        self.to_command().compile()
    }

    /// Its warnings, if it has no mistakes.
    pub fn check(&self) -> Result<Mistakes, Mistakes> {
        self.to_command().check()
    }
}
