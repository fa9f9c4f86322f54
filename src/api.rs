//! The library's public face: load, set, run, read the results. Every type is opaque, so the insides may change.

use crate::progress::Progress;
use crate::scenario::{Change, Mistake, Mistakes, ScenarioFile, Vary, key_of, library};
use crate::study::records::{self, Findings, Outcome, SweepCell, SweepResult};
use crate::study::{self, Engine, Failure, Goals, MOST_GAMES, Met, Subject, Wish};
use std::fmt;

/// A command rule, its variants and the questions asked of it.
#[derive(Debug, Clone)]
pub struct Scenario {
    file: ScenarioFile,
    changes: Vec<Change>,
}

impl Scenario {
    /// One of the scenarios that `friction list` shows.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let found = library::find(name).ok_or_else(|| {
            Mistake::new(format!("there is no built-in scenario called `{name}`"))
        })?;
        Self::from_bytes(&format!("{}.toml", found.name), found.text.as_bytes())
    }

    /// Reads a scenario file's bytes. The name is for messages. The rule text is checked when it is used.
    pub fn from_bytes(file_name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self {
            file: ScenarioFile::read(file_name, bytes)?,
            changes: Vec::new(),
        })
    }

    /// Changes the rule, as `--set` does: `base=4`.
    pub fn set(&mut self, change: &str) -> Result<(), Error> {
        let change = Change::parse(change)?;
        self.file.check_path(&change, &[])?;
        self.changes.push(change);
        Ok(())
    }

    /// Adds a question, as `--measure` does: `busy=used >= 4`.
    pub fn add_measure(&mut self, measure: &str) -> Result<(), Error> {
        Ok(self.file.add_measure(measure)?)
    }

    /// Looks for mistakes, as `friction check` does.
    pub fn check(&self) -> Result<(), Error> {
        Ok(study::check(&self.subject()?, &Progress::new(&())).map(drop)?)
    }

    /// Works out each chosen variant and side, as `friction run` does. Saved sweeps are left out.
    pub fn run(&self, options: &Options) -> Result<Results, Error> {
        let findings = study::run(&self.subject()?, &options.checked()?, &Progress::new(&()))?;
        Ok(Results {
            cases: findings.cases.into_iter().map(Case::of_run).collect(),
        })
    }

    /// Works out each cell of a grid, as `friction sweep` does. Each of `vary` is like `base=2..6`.
    pub fn sweep(&self, vary: &[&str], options: &Options) -> Result<Results, Error> {
        let vary = vary
            .iter()
            .map(|text| Vary::parse(text))
            .collect::<Result<Vec<_>, _>>()?;
        let Findings { sweeps, .. } = study::sweep(
            &self.subject()?,
            &vary,
            &options.checked()?,
            &Progress::new(&()),
        )?;
        Ok(Results {
            cases: sweeps[0]
                .cells
                .iter()
                .map(|cell| Case::of_cell(&sweeps[0], cell, None))
                .collect(),
        })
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
        let vary = vary
            .iter()
            .map(|text| Vary::parse(text))
            .collect::<Result<Vec<_>, _>>()?;
        let goals = Goals {
            wishes: wishes
                .iter()
                .map(|text| Wish::parse(text))
                .collect::<Result<_, _>>()?,
            like: None,
        };
        let tuning = study::tune(
            &self.subject()?,
            &vary,
            goals,
            &options.checked()?,
            &Progress::new(&()),
        )?;
        let sweep = &tuning.findings.sweeps[0];
        let cells = tuning
            .settings
            .iter()
            .flat_map(|setting| setting.cells.iter().map(|&cell| (cell, setting.met)));
        Ok(Results {
            cases: cells
                .map(|(cell, met)| Case::of_cell(sweep, &sweep.cells[cell], Some(met)))
                .collect(),
        })
    }

    fn subject(&self) -> Result<Subject, Mistakes> {
        Subject::new(self.file.clone(), self.changes.clone())
    }
}

/// What to work out, and how. Each method matches the flag of its name, and has the same default.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Options(study::Options);

impl Options {
    /// Every variant, side and measure, by both engines.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only this variant, and any others that are named.
    pub fn variant(mut self, name: &str) -> Self {
        self.0.variants.push(name.into());
        self
    }

    /// Only this side, and any others that are named.
    pub fn side(mut self, name: &str) -> Self {
        self.0.sides.push(name.into());
        self
    }

    /// Only this measure, and any others that are named. `stall.*` means each zone's.
    pub fn show(mut self, measure: &str) -> Self {
        self.0.show.push(measure.into());
        self
    }

    pub fn engine(self, engine: Engine) -> Self {
        Self(study::Options { engine, ..self.0 })
    }

    /// How many games of each case are simulated.
    pub fn games(self, games: u64) -> Self {
        Self(study::Options {
            games: Some(games),
            ..self.0
        })
    }

    pub fn seed(self, seed: u64) -> Self {
        Self(study::Options { seed, ..self.0 })
    }

    fn checked(&self) -> Result<study::Options, Mistake> {
        match self.0.games {
            Some(games) if !(1..=MOST_GAMES).contains(&games) => Err(Mistake::new(format!(
                "games must be from 1 to {MOST_GAMES}"
            ))),
            _ => Ok(study::Options {
                sweeps: false,
                ..self.0.clone()
            }),
        }
    }
}

/// What a run, sweep or tuning found.
#[derive(Debug, Clone)]
pub struct Results {
    cases: Vec<Case>,
}

impl Results {
    /// By variant, then side, then the varied values; from [`Scenario::tune`], best first.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }
}

/// One side under one variant, with one value for each varied path.
#[derive(Debug, Clone)]
pub struct Case {
    variant: String,
    side: Option<String>,
    varied: Vec<(String, String)>,
    games: Option<u64>,
    met: Option<Met>,
    measures: Vec<(String, records::Figure, Vec<records::DistributionRow>)>,
}

impl Case {
    fn of_run(case: records::CaseResult) -> Self {
        let measures = case
            .measures
            .into_iter()
            .map(|result| (result.measure.name, result.figure, result.distribution))
            .collect();
        Self {
            variant: case.variant,
            side: case.side,
            varied: Vec::new(),
            games: case.games,
            met: None,
            measures,
        }
    }

    fn of_cell(sweep: &SweepResult, cell: &SweepCell, met: Option<Met>) -> Self {
        Self {
            variant: cell.variant.clone(),
            side: cell.side.clone(),
            varied: sweep
                .paths
                .iter()
                .zip(&cell.at)
                .map(|(path, &at)| (key_of(&path.path), path.values[at].clone()))
                .collect(),
            games: cell.games,
            met,
            measures: cell
                .measures
                .iter()
                .map(|(measure, figure)| (measure.name.clone(), *figure, Vec::new()))
                .collect(),
        }
    }

    pub fn variant(&self) -> &str {
        &self.variant
    }

    pub fn side(&self) -> Option<&str> {
        self.side.as_deref()
    }

    /// The value that a varied path has in this case.
    pub fn varied(&self, path: &str) -> Option<&str> {
        self.varied
            .iter()
            .find(|(known, _)| *known == key_of(path))
            .map(|(_, value)| value.as_str())
    }

    /// How many games were simulated, if any were.
    pub fn games(&self) -> Option<u64> {
        self.games
    }

    /// From [`Scenario::tune`], whether every limit is met. Empty if the simulation cannot tell.
    pub fn meets_limits(&self) -> Option<bool> {
        self.met
            .filter(|met| *met != Met::Unclear)
            .map(|met| met == Met::Yes)
    }

    /// The names of the measures that were worked out.
    pub fn measures(&self) -> impl Iterator<Item = &str> {
        self.measures.iter().map(|(name, ..)| name.as_str())
    }

    /// A measure's mean or chance. Empty for an unknown name, a word, or a share of nothing.
    pub fn figure(&self, measure: &str) -> Option<Figure> {
        Figure::of(
            self.measures
                .iter()
                .find(|(name, ..)| key_of(name) == key_of(measure))?
                .1,
        )
    }

    /// From [`Scenario::run`], the chance of each value of a measure, written as in `distributions.csv`.
    pub fn distribution(&self, measure: &str) -> Vec<(String, Figure)> {
        let rows = self
            .measures
            .iter()
            .filter(|(name, ..)| key_of(name) == key_of(measure))
            .flat_map(|(.., rows)| rows);
        let value = |outcome: &Outcome| match outcome {
            Outcome::Number(number) => number.to_string(),
            Outcome::Word(word) => word.clone(),
            Outcome::Other => "other".into(),
        };
        rows.filter_map(|row| Some((value(&row.outcome), Figure::of(row.chance)?)))
            .collect()
    }
}

/// A mean or a chance, from either engine or both. Chances are from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figure {
    value: f64,
    engines: records::Figure,
}

impl Figure {
    fn of(engines: records::Figure) -> Option<Self> {
        Some(Self {
            value: engines.value()?,
            engines,
        })
    }

    /// The exact figure where there is one, and otherwise the simulated one.
    pub fn value(&self) -> f64 {
        self.value
    }

    pub fn exact(&self) -> Option<f64> {
        self.engines.exact
    }

    pub fn simulated(&self) -> Option<f64> {
        self.engines.simulated.map(|estimate| estimate.value)
    }

    /// The low and high ends of the simulated figure's 95% interval.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.engines
            .simulated
            .map(|estimate| (estimate.low, estimate.high))
    }
}

/// Mistakes in a scenario or in what was asked of it. It displays as the command line would print it.
#[derive(Clone)]
pub struct Error(Failure);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.render(false))
    }
}

/// As `Display`, so that `unwrap` and `?` in `main` show the message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self(failure)
    }
}

impl From<Mistakes> for Error {
    fn from(mistakes: Mistakes) -> Self {
        Self(mistakes.into())
    }
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self(mistake.into())
    }
}
