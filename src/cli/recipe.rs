//! A command's flags in; out, their record in `run.json` and the command line that repeats the run.

use super::arguments::{Cases, Changes, Csv, Effort, StudyFlags};
use super::scenarios::Loaded;
use crate::report::manifest::Recipe;
use crate::report::shell::command_line;
use crate::study::DEFAULT_SEED;
use clap::ValueEnum;
use serde_json::{Map, Value};

/// A recipe, as it is put together flag by flag.
pub struct Flags {
    command: &'static str,
    scenarios: Vec<String>,
    seed: u64,
    options: Map<String, Value>,
    words: Vec<String>,
}

impl Flags {
    pub fn new(command: &'static str, scenarios: &[&Loaded]) -> Self {
        let scenarios: Vec<String> = scenarios
            .iter()
            .map(|scenario| scenario.as_published())
            .collect();
        let words = [command.into()]
            .into_iter()
            .chain(scenarios.clone())
            .collect();
        Self {
            command,
            scenarios,
            seed: DEFAULT_SEED,
            options: Map::new(),
            words,
        }
    }

    /// Arguments that follow no flag.
    pub fn bare(mut self, key: &str, values: &[String]) -> Self {
        self.options.insert(key.into(), values.into());
        self.words.extend_from_slice(values);
        self
    }

    /// A flag that may repeat. A second call adds to the first.
    pub fn list(mut self, flag: &str, values: &[String]) -> Self {
        let known = self.options.entry(flag).or_insert(Value::Array(Vec::new()));
        known
            .as_array_mut()
            .into_iter()
            .for_each(|known| known.extend(values.iter().map(|value| value.as_str().into())));
        self.words.extend(
            values
                .iter()
                .flat_map(|value| [format!("--{flag}"), value.clone()]),
        );
        self
    }

    /// A flag with one value, or a switch. It is typed only if it isn't as usual.
    pub fn one(mut self, flag: &str, value: impl Into<Value>, usual: impl Into<Value>) -> Self {
        let value = value.into();
        if value != usual.into() {
            self.words.push(format!("--{flag}"));
            self.words.extend(
                (!value.is_boolean()).then(|| value.as_str().map_or(value.to_string(), Into::into)),
            );
        }
        self.options.insert(flag.replace('-', "_"), value);
        self
    }

    pub fn rule(self, changes: &Changes, cases: &Cases) -> Self {
        self.list("set", &changes.set)
            .list("measure", &changes.measure)
            .list("variant", &cases.variant)
            .list("side", &cases.side)
    }

    pub fn effort(self, effort: &Effort, csv: Csv) -> Self {
        Self {
            seed: effort.seed,
            ..self
        }
        .one("games", effort.games, Value::Null)
        .one("seed", effort.seed, DEFAULT_SEED)
        .one("engine", name(effort.engine), "both")
        .one("csv", name(csv), "plain")
    }

    pub fn study(self, flags: &StudyFlags) -> Self {
        self.rule(&flags.changes, &flags.cases)
            .list("show", &flags.show)
            .effort(&flags.effort, flags.csv)
            .one(
                "size",
                format!("{}x{}", flags.size.0, flags.size.1),
                "1600x900",
            )
            .one("theme", name(flags.theme), "light")
            .one("svg", flags.svg, false)
            .one("no-charts", flags.no_charts, false)
    }

    pub fn finish(self) -> Recipe {
        let Self {
            command,
            scenarios,
            seed,
            options,
            words,
        } = self;
        Recipe {
            command,
            scenarios,
            seed,
            options: options.into(),
            repeat: command_line(words),
        }
    }
}

fn name(choice: impl ValueEnum) -> String {
    choice
        .to_possible_value()
        .map(|value| value.get_name().to_owned())
        .unwrap_or_default()
}
