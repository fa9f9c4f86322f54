//! Records a request for `run.json`, with the command line that repeats it.

use super::{Command, Flags, Request};
use crate::records::Findings;
use crate::report::csv::Dialect;
use crate::report::manifest::Recipe;
use crate::report::shell::command_line;
use crate::report::{Charts, Look, Theme};
use crate::study::{DEFAULT_SEED, Engine, Posed};
use serde_json::{Map, Value};

/// Where scenarios share a name, the repeat reads their copies in the report.
pub struct Saved<'a> {
    pub copies: &'a [String],
    pub findings: &'a Findings,
}

/// A recipe, as it is put together flag by flag.
#[derive(Default)]
pub struct Recorder {
    options: Map<String, Value>,
    words: Vec<String>,
}

impl Recorder {
    /// For a command that has a report. `posed` are its dice questions.
    pub fn recipe(request: &Request, posed: &[Posed], saved: Option<Saved>) -> Recipe {
        let scenarios = request
            .scenarios
            .iter()
            .map(|source| source.published_name().to_owned());
        let (as_asked, command) = Self::of(request, posed);
        let repeat = match saved {
            Some(saved) => Self::of(&saved.request(request), posed).0.words,
            None => as_asked.words,
        };
        Recipe {
            command,
            scenarios: scenarios.collect(),
            seed: request.flags.options.seed,
            options: as_asked.options.into(),
            repeat: command_line(repeat),
        }
    }

    fn of(
        Request {
            command,
            scenarios,
            flags,
        }: &Request,
        posed: &[Posed],
    ) -> (Self, &'static str) {
        let mut recorder = Self::default();
        recorder.words.extend(
            scenarios
                .iter()
                .map(|source| source.published_name().to_owned()),
        );
        let against = flags.options.against.clone();
        let name = match command {
            Command::Run => {
                recorder.one("against", against, Value::Null);
                recorder.one("no-sweeps", !flags.options.sweeps, false);
                "run"
            }
            Command::Compare => {
                recorder.one("against", against, Value::Null);
                "compare"
            }
            Command::Sweep { vary } => {
                recorder.list("vary", vary);
                "sweep"
            }
            Command::Tune {
                vary, want, like, ..
            } => {
                let (earlier, later) =
                    want.split_at(like.as_ref().map_or(0, |like| like.after.min(want.len())));
                recorder.list("vary", vary);
                recorder.list("want", earlier);
                recorder.one(
                    "like",
                    like.as_ref().map(|like| like.scenario.published_name()),
                    Value::Null,
                );
                recorder.list("want", later);
                "tune"
            }
            Command::Luck { seen } => {
                recorder.options.insert("seen".into(), seen[..].into());
                recorder.words.extend_from_slice(seen);
                "luck"
            }
            Command::Odds { .. } => {
                let questions: Vec<String> = posed.iter().map(|one| one.question.text()).collect();
                recorder
                    .options
                    .insert("questions".into(), questions[..].into());
                // As separate words, `2d6` and `-d4` would be read as one question.
                recorder.words.push(questions.join("; "));
                "odds"
            }
            Command::Roll | Command::Check | Command::List | Command::New { .. } => {
                unreachable!("these write no report")
            }
        };
        recorder.words.insert(0, name.into());
        if !matches!(command, Command::Odds { .. }) {
            recorder.cases(flags);
        }
        recorder.flags(flags, command.has_page());
        (recorder, name)
    }

    fn cases(&mut self, flags: &Flags) {
        self.list("set", &flags.set);
        self.list("measure", &flags.measure);
        self.list("variant", &flags.options.variants);
        self.list("side", &flags.options.sides);
    }

    fn flags(
        &mut self,
        Flags {
            options, csv, look, ..
        }: &Flags,
        has_page: bool,
    ) {
        if has_page {
            self.list("show", &options.show);
        }
        self.one("games", options.games, Value::Null);
        self.one("seed", options.seed, DEFAULT_SEED);
        let engine = match options.engine {
            Engine::Both => "both",
            Engine::Simulate => "simulate",
            Engine::Exact => "exact",
        };
        self.one("engine", engine, "both");
        let csv = match csv {
            Dialect::Plain => "plain",
            Dialect::Excel => "excel",
            Dialect::ExcelSemicolon => "excel-semicolon",
        };
        self.one("csv", csv, "plain");
        let size = |(width, height): (u32, u32)| format!("{width}x{height}");
        self.one("size", size(look.size), size(Look::USUAL_SIZE));
        self.one(
            "theme",
            if look.theme == Theme::Dark {
                "dark"
            } else {
                "light"
            },
            "light",
        );
        self.one("svg", look.svg, false);
        self.one("no-charts", look.charts == Charts::None, false);
        if has_page {
            self.one("own-charts", look.charts == Charts::Own, false);
        }
    }

    /// A flag that may repeat. A second call adds to the first.
    fn list(&mut self, flag: &str, values: &[String]) {
        if let Value::Array(known) = self.options.entry(flag).or_insert(Value::Array(Vec::new())) {
            known.extend(values.iter().map(|value| value.as_str().into()));
        }
        for value in values {
            self.words.extend([format!("--{flag}"), value.clone()]);
        }
    }

    /// A flag with one value, or a switch. It is typed only if it isn't as usual.
    fn one(&mut self, flag: &str, value: impl Into<Value>, usual: impl Into<Value>) {
        let value = value.into();
        if value != usual.into() {
            self.words.push(format!("--{flag}"));
            match &value {
                Value::Bool(_) => {}
                Value::String(text) => self.words.push(text.clone()),
                other => self.words.push(other.to_string()),
            }
        }
        self.options.insert(flag.replace('-', "_"), value);
    }
}

impl Saved<'_> {
    /// The same request of the copies, which hold each `--set` and `--measure` already.
    fn request(&self, asked: &Request) -> Request {
        let mut request = asked.clone();
        let like = match &mut request.command {
            Command::Tune { like, .. } => like.as_mut().map(|like| &mut like.scenario),
            _ => None,
        };
        for (source, copy) in request.scenarios.iter_mut().chain(like).zip(self.copies) {
            source.name.clone_from(copy);
        }
        request.flags.set.clear();
        request.flags.measure.clear();
        let reference = self.findings.cases.iter().find(|case| case.is_reference);
        if let Some((against, reference)) = request.flags.options.against.as_mut().zip(reference) {
            let (scenario, variant) = (reference.name.scenario, reference.name.variant);
            let variant = &self.findings.scenarios[scenario].variants[variant].name;
            *against = format!(
                "{}/{variant}",
                self.copies[scenario].trim_end_matches(".toml")
            );
        }
        request
    }
}
