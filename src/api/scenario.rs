//! A scenario, and the commands that can be run on it.

use super::{Error, Options, Results};
use crate::command::{self, Command, Flags, Job, Like, Request, Source};
use crate::report::Report;
use crate::scenario::{Change, Mistake, ScenarioFile};

/// A command rule, its variants and the questions asked of it.
#[derive(Debug, Clone)]
pub struct Scenario {
    source: Source,
    /// With each added measure, so that a bad change or measure is refused at once.
    file: ScenarioFile,
    set: Vec<String>,
    measure: Vec<String>,
}

/// The built-in scenarios, as `friction list` gives them.
pub fn list() -> Results {
    let request = Request {
        command: Command::List,
        scenarios: Vec::new(),
        flags: Flags::default(),
    };
    execute(&request, &Options::new()).expect("the built-in scenarios are sound")
}

/// Answers dice questions that need no scenario, as `friction odds` does. Each has a case, whose
/// scenario is the question and whose one measure is `result`. The fractions are in the JSON.
///
/// ```
/// use friction::{Engine, Options};
///
/// let results = friction::odds(&["2d6 >= 8", "3d6"], &Options::new().engine(Engine::Exact))?;
/// assert_eq!(results.answer()[0], "2d6 >= 8: 41.67% (5/12).");
/// assert_eq!(results.cases()[1].distribution("result").len(), 16);
/// # Ok::<(), friction::Error>(())
/// ```
pub fn odds(questions: &[&str], options: &Options) -> Result<Results, Error> {
    let request = Request {
        command: Command::Odds {
            questions: owned(questions),
        },
        scenarios: Vec::new(),
        flags: options.flags.clone(),
    };
    execute(&request, options)
}

fn execute(request: &Request, options: &Options) -> Result<Results, Error> {
    results(command::execute(request, options.any_host())?, options)
}

fn results(report: Report, options: &Options) -> Result<Results, Error> {
    match report.fault() {
        Some(fault) => Err(fault.clone().into()),
        None => Ok(Results::new(report, options.clone())),
    }
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

impl Scenario {
    /// One of the scenarios that `friction list` shows.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let missing = || Mistake::new(format!("there is no built-in scenario called `{name}`"));
        Self::new(Source::built_in(name).ok_or_else(missing)?)
    }

    /// Reads a scenario file's bytes. The name is for messages. The rule text is checked when it
    /// is used.
    pub fn from_bytes(file_name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::new(Source {
            name: file_name.into(),
            bytes: bytes.into(),
            is_built_in: false,
        })
    }

    fn new(source: Source) -> Result<Self, Error> {
        Ok(Self {
            file: source.read()?,
            source,
            set: Vec::new(),
            measure: Vec::new(),
        })
    }

    /// The file as it was read, which is what `friction new --from` writes.
    pub fn bytes(&self) -> &[u8] {
        &self.source.bytes
    }

    /// Changes the rule, as `--set` does: `base=4`.
    pub fn set(&mut self, change: &str) -> Result<(), Error> {
        self.file.check_path(&Change::parse(change)?, &[])?;
        self.set.push(change.into());
        Ok(())
    }

    /// Adds a question, as `--measure` does: `busy=used >= 4`.
    pub fn add_measure(&mut self, measure: &str) -> Result<(), Error> {
        self.file.add_measure(measure)?;
        self.measure.push(measure.into());
        Ok(())
    }

    /// Looks for mistakes, as `friction check` does.
    pub fn check(&self) -> Result<(), Error> {
        self.outline(&Options::new()).map(drop)
    }

    /// As [`Self::check`], with what the command prints of a sound scenario.
    pub fn outline(&self, options: &Options) -> Result<Results, Error> {
        self.execute(Command::Check, Vec::new(), options)
    }

    /// Works out each chosen variant and side, as `friction run` does. Saved sweeps are left out
    /// unless [`Options::saved_sweeps`] asks for them.
    pub fn run(&self, options: &Options) -> Result<Results, Error> {
        self.execute(Command::Run, Vec::new(), options)
    }

    /// Ranks its variants and those of any others, as `friction compare` does. As there, its
    /// changes and added measures hold for the others too, over any that they have of their own.
    pub fn compare(&self, others: &[&Self], options: &Options) -> Result<Results, Error> {
        let others = others.iter().map(|other| other.as_changed());
        self.execute(Command::Compare, others.collect::<Result<_, _>>()?, options)
    }

    /// Works out each cell of a grid, as `friction sweep` does. Each of `vary` is like `base=2..6`.
    pub fn sweep(&self, vary: &[&str], options: &Options) -> Result<Results, Error> {
        self.execute(Command::Sweep { vary: owned(vary) }, Vec::new(), options)
    }

    /// Ranks the cells of a grid by some wishes, best first, as `friction tune` does.
    ///
    /// ```
    /// use friction::{Engine, Options, Scenario};
    ///
    /// let options = Options::new().variant("baseline").engine(Engine::Exact);
    /// let wishes = ["stall.left <= 25%", "lowest base"];
    /// let results = Scenario::built_in("zonal-command")?.tune(&["base=1..6"], &wishes, &options)?;
    /// assert_eq!(results.cases()[0].varied("base"), Some("4"));
    /// assert_eq!(results.cases()[0].meets_limits(), Some(true));
    /// # Ok::<(), friction::Error>(())
    /// ```
    pub fn tune(
        &self,
        vary: &[&str],
        wishes: &[&str],
        options: &Options,
    ) -> Result<Results, Error> {
        let like = options.like.as_deref().map(Self::as_changed).transpose()?;
        let command = Command::Tune {
            vary: owned(vary),
            want: owned(wishes),
            like: like.map(|scenario| Like {
                scenario,
                after: wishes.len(),
            }),
            save: None,
        };
        self.execute(command, Vec::new(), options)
    }

    /// How rare a game was, as `friction luck` says. Each of `seen` is like `drought.left=6`, or
    /// like `points=1,2,5,3` for a game that was logged turn by turn.
    pub fn luck(&self, seen: &[&str], options: &Options) -> Result<Results, Error> {
        self.execute(Command::Luck { seen: owned(seen) }, Vec::new(), options)
    }

    /// Plays one game, as `friction roll` does. Its dice are in the text and the JSON.
    pub fn roll(&self, options: &Options) -> Result<Results, Error> {
        self.execute(Command::Roll, Vec::new(), options)
    }

    /// A file that has its changes and added measures in it.
    fn as_changed(&self) -> Result<Source, Error> {
        if self.set.is_empty() && self.measure.is_empty() {
            return Ok(self.source.clone());
        }
        let changes = self.set.iter().map(|change| Change::parse(change));
        let text = self
            .file
            .text_as_run(&changes.collect::<Result<Vec<_>, _>>()?);
        Ok(Source {
            bytes: text.into(),
            ..self.source.clone()
        })
    }

    fn execute(
        &self,
        command: Command,
        others: Vec<Source>,
        options: &Options,
    ) -> Result<Results, Error> {
        let flags = Flags {
            set: self.set.clone(),
            measure: self.measure.clone(),
            ..options.flags.clone()
        };
        let scenarios = [vec![self.source.clone()], others].concat();
        let request = Request {
            command,
            scenarios,
            flags,
        };
        let job = Job::prepare_with(&request, Some(self.file.clone()))?;
        results(job.run(options.any_host())?, options)
    }
}
