//! Checks and lowers a scenario with no study, as an editor does at each keystroke.

use super::Source;
use crate::rules::Program;
use crate::scenario::{Mistakes, ScenarioFile};
use crate::study::Subject;

impl Source {
    /// The file, and a program for each of its cases.
    pub fn compile(&self) -> Result<(ScenarioFile, Vec<Program>), Mistakes> {
        let subject = Subject::new(self.read()?, Vec::new())?;
        let programs = subject.lower_each()?;
        Ok((subject.file, programs))
    }

    /// Its warnings, if it has no mistakes.
    pub fn check(&self) -> Result<Mistakes, Mistakes> {
        let subject = Subject::new(self.read()?, Vec::new())?;
        subject.lower_each()?;
        Ok(subject.warnings(&[]))
    }
}
