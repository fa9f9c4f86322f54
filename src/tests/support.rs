//! What the tests of several modules share: lowering a scenario, and running an engine to its end.

use crate::exact::{self, Budget, Solved};
use crate::rules::code::{Code, Fault};
use crate::rules::{Program, Refusal, Rulebook};
use crate::scenario::{Change, Mistakes, ScenarioFile, library};
use crate::simulate::{self, Sampled, Sampling};

/// The solver, with nothing to cancel it.
pub fn solve(code: &Code, budget: Budget) -> Result<Solved, Fault> {
    exact::solve(code, budget, &|_| Ok(())).unwrap()
}

/// The simulator, with nothing to cancel it.
pub fn simulate(code: &Code, sampling: Sampling) -> Result<Sampled, Fault> {
    simulate::simulate(code, sampling, &|_| Ok(())).unwrap()
}

/// The first so many seeds, unless the variable has a count, or a range such as `500..600`.
pub fn seeds(variable: &str, usual: u64) -> std::ops::Range<u64> {
    let Ok(asked) = std::env::var(variable) else {
        return 0..usual;
    };
    let (first, end) = asked.split_once("..").unwrap_or(("0", &asked));
    let number = |text: &str| {
        (text.trim().parse()).unwrap_or_else(|_| panic!("{variable} is no count or range"))
    };
    number(first)..number(end)
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.unwrap().install(work)
}

/// The first case of a file, or its mistakes as a user would see them.
pub fn try_lower(text: &str) -> Result<Program, String> {
    try_lower_side(text, None)
}

pub fn try_lower_side(text: &str, side: Option<usize>) -> Result<Program, String> {
    let file = ScenarioFile::read("test.toml", text.as_bytes()).map_err(render)?;
    lower(&file, 0, side, &[], |rulebook| rulebook)
}

/// With second forms that have every array and pool that they can, however small.
pub fn try_lower_with_arrays(text: &str, side: Option<usize>) -> Result<Program, String> {
    let file = ScenarioFile::read("test.toml", text.as_bytes()).map_err(render)?;
    lower(&file, 0, side, &[], Rulebook::with_every_array)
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
        |rulebook| rulebook,
    )
    .unwrap()
}

fn lower(
    file: &ScenarioFile,
    variant: usize,
    side: Option<usize>,
    changes: &[Change],
    adjust: fn(Rulebook) -> Rulebook,
) -> Result<Program, String> {
    let sides: Vec<_> = if file.is_battle() {
        (0..file.sides().len()).map(Some).collect()
    } else {
        vec![side]
    };
    let cases: Result<Vec<_>, _> = (0..file.variants().len())
        .flat_map(|variant| sides.iter().map(move |&side| file.case(variant, side, &[])))
        .collect();
    let rulebook = Rulebook::read(&cases.map_err(render)?, file.words()).map_err(render)?;
    let lower = if file.is_battle() {
        Rulebook::lower
    } else {
        Rulebook::lower_with_facts
    };
    lower(
        &adjust(rulebook),
        &*file.case(variant, side, changes).map_err(render)?,
    )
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
