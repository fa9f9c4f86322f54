//! A scenario in, a lowered program out, for the tests of both engines.

use crate::rules::{Program, Refusal, Rulebook};
use crate::scenario::{Change, Mistakes, ScenarioFile, library};

/// The first case of a file, or its mistakes as a user would see them.
pub fn try_lower(text: &str) -> Result<Program, String> {
    let file = ScenarioFile::read("test.toml", text.as_bytes()).map_err(render)?;
    lower(&file, 0, None, &[])
}

/// A case of a built-in scenario. `side` is empty where there are no sides.
pub fn built_in(scenario: &str, variant: &str, side: &str, changes: &[Change]) -> Program {
    let file =
        ScenarioFile::read(scenario, library::find(scenario).unwrap().text.as_bytes()).unwrap();
    let variant = file
        .variants()
        .iter()
        .position(|known| known.name == variant)
        .unwrap();
    lower(
        &file,
        variant,
        file.sides().iter().position(|known| known == side),
        changes,
    )
    .unwrap()
}

fn lower(
    file: &ScenarioFile,
    variant: usize,
    side: Option<usize>,
    changes: &[Change],
) -> Result<Program, String> {
    let cases: Result<Vec<_>, _> = (0..file.variants().len())
        .map(|variant| file.case(variant, side, &[]))
        .collect();
    let rulebook = Rulebook::read(&cases.map_err(render)?, file.words()).map_err(render)?;
    rulebook
        .lower(&file.case(variant, side, changes).map_err(render)?)
        .map_err(|refusal| match refusal {
            Refusal::FailedCheck { sentence, .. } => sentence,
            Refusal::Mistakes(mistakes) => render(mistakes),
        })
}

fn render(mistakes: Mistakes) -> String {
    mistakes
        .iter()
        .map(|mistake| mistake.render(false))
        .collect()
}
