//! What a command found.

use super::{Error, Mistake, Options};
use crate::conclusions::tuning::Met;
use crate::records::{self, CaseName, Findings, MeasureResult, Outcome, SweepCell, same_name};
use crate::report::json::Delivery;
use crate::report::{Files, Report, Screen, Studied, Study};

/// What a command found, as figures, sentences, text, JSON or files.
#[derive(Debug, Clone)]
pub struct Results {
    report: Report,
    cases: Vec<Case>,
    /// For its host, which drawing needs.
    options: Options,
}

impl Results {
    pub(super) fn new(report: Report, options: Options) -> Self {
        let cases = match &report {
            Report::Study(studied) => cases(studied),
            Report::Odds(odds) => odds.questions.iter().map(of_dice).collect(),
            _ => Vec::new(),
        };
        Self {
            report,
            cases,
            options,
        }
    }

    /// By scenario, variant, side, and then the varied values; from `tune`, best first. Those of
    /// `luck` have, for each measure, the chance of a game at least as far from the usual.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The findings in plain sentences, the most telling first. Their wording may change.
    pub fn answer(&self) -> Vec<String> {
        self.report.answer()
    }

    /// What may be a slip in the scenario, though it ran.
    pub fn warnings(&self) -> Vec<Mistake> {
        self.report
            .warnings()
            .iter()
            .cloned()
            .map(Mistake)
            .collect()
    }

    /// What was left out or could not be done.
    pub fn notes(&self) -> Vec<String> {
        self.report.notes()
    }

    /// What the command prints into a pipe, less its line on where the files went.
    pub fn text(&self) -> String {
        self.report.screen(Screen::USUAL_WIDTH).finish()
    }

    /// What the command prints with `--json`, where `report` is `null`.
    pub fn json(&self) -> String {
        self.report.json(&Delivery::default())
    }

    /// Draws the charts, and gives each file that the command writes: its path inside the report,
    /// with `/` between the parts, and its bytes. It fails only if the host cancels.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>, Error> {
        Ok(self.files_and_notes()?.0)
    }

    /// As [`files`](Self::files), with what could not be drawn, a line each: a chart that is left
    /// out, or a character that no font has.
    #[expect(
        clippy::type_complexity,
        reason = "a name would be one more public type"
    )]
    pub fn files_and_notes(&self) -> Result<(Vec<(String, Vec<u8>)>, Vec<String>), Error> {
        let Files { files, warnings } = self.report.files(self.options.any_host())?;
        Ok((files, warnings))
    }
}

fn cases(
    Studied {
        study, findings, ..
    }: &Studied,
) -> Vec<Case> {
    let of_cell = |cell: &SweepCell| {
        let result = |(measure, figure): &(_, records::Figure)| bare(measure, *figure);
        Case {
            games: cell.games,
            measures: cell.measures.iter().map(result).collect(),
            ..Case::named(findings, findings.sweeps[0].name_of(cell))
        }
    };
    match study {
        Study::Run | Study::Compare(_) => {
            let of_case = |case: &records::CaseResult| Case {
                games: case.games,
                measures: case.measures.clone(),
                zones: case.zones.iter().map(|zone| zone.name.clone()).collect(),
                spread: case.spread.clone(),
                ..Case::named(findings, case.name.clone())
            };
            findings.cases.iter().map(of_case).collect()
        }
        Study::Sweep => findings.sweeps[0].cells.iter().map(of_cell).collect(),
        Study::Tune(tuned) => {
            let mut cases = Vec::new();
            for setting in &tuned.tuning.settings {
                let cells = setting
                    .entry
                    .cells
                    .iter()
                    .map(|&cell| &findings.sweeps[0].cells[cell]);
                cases.extend(cells.map(|cell| Case {
                    met: Some(setting.met),
                    ..of_cell(cell)
                }));
            }
            cases
        }
        Study::Luck => {
            let mut cases: Vec<Case> = Vec::new();
            for question in &findings.luck {
                let tail = crate::conclusions::Tail::of(question);
                for row in &question.rows {
                    let index = cases
                        .iter()
                        .position(|case| case.name == row.case)
                        .unwrap_or_else(|| {
                            cases.push(Case {
                                games: row.equal.games,
                                ..Case::named(findings, row.case.clone())
                            });
                            cases.len() - 1
                        });
                    cases[index]
                        .measures
                        .push(bare(&question.measure, tail.chance(row)));
                }
            }
            cases
        }
    }
}

fn of_dice(odds: &records::DiceOdds) -> Case {
    let row = |&(value, chance): &(i64, records::Figure)| records::DistributionRow {
        outcome: (odds.word(value))
            .map_or(Outcome::Number(value), |word| Outcome::Word(word.into())),
        chance,
        at_least: None,
        at_most: None,
    };
    let rows = &odds.distribution.rows;
    Case {
        name: CaseName::default(),
        scenario: odds.question.clone(),
        variant: "baseline".into(),
        games: rows[0].1.games,
        met: None,
        measures: vec![MeasureResult {
            distribution: rows.iter().map(row).collect(),
            ..bare(&odds.measure, odds.figure)
        }],
        zones: Vec::new(),
        spread: Vec::new(),
    }
}

fn bare(measure: &std::sync::Arc<crate::rules::Measure>, figure: records::Figure) -> MeasureResult {
    MeasureResult {
        measure: measure.clone(),
        figure,
        fraction: None,
        distribution: Vec::new(),
        by_turn: Vec::new(),
    }
}

/// One side under one variant, with one value for each varied path.
#[derive(Debug, Clone)]
pub struct Case {
    name: CaseName,
    scenario: String,
    variant: String,
    games: Option<u64>,
    met: Option<Met>,
    measures: Vec<MeasureResult>,
    zones: Vec<String>,
    spread: Vec<records::SpreadRow>,
}

impl Case {
    fn named(findings: &Findings, name: CaseName) -> Self {
        let scenario = &findings.scenarios[name.scenario];
        Self {
            scenario: scenario.name.clone(),
            variant: scenario.variants[name.variant].name.clone(),
            name,
            games: None,
            met: None,
            measures: Vec::new(),
            zones: Vec::new(),
            spread: Vec::new(),
        }
    }

    pub fn scenario(&self) -> &str {
        &self.scenario
    }

    pub fn variant(&self) -> &str {
        &self.variant
    }

    pub fn side(&self) -> Option<&str> {
        self.name.side.as_deref()
    }

    /// The value that a varied path has in this case.
    pub fn varied(&self, path: &str) -> Option<&str> {
        let varied = self
            .name
            .setting
            .iter()
            .find(|varied| same_name(&varied.path, path));
        varied.map(|varied| varied.value.as_str())
    }

    /// How many games were simulated, if any were.
    pub fn games(&self) -> Option<u64> {
        self.games
    }

    /// From `tune`, whether every limit is met. `None` if the figures cannot tell.
    pub fn meets_limits(&self) -> Option<bool> {
        match self.met? {
            Met::Yes => Some(true),
            Met::Unclear(_) => None,
            Met::No => Some(false),
        }
    }

    /// The names of the measures that were worked out.
    pub fn measures(&self) -> impl Iterator<Item = &str> {
        self.measures
            .iter()
            .map(|result| result.measure.name.as_str())
    }

    fn find(&self, measure: &str) -> Option<&MeasureResult> {
        self.measures
            .iter()
            .find(|result| same_name(&result.measure.name, measure))
    }

    /// A measure's mean or chance. `None` for an unknown name, a word, or a share of nothing.
    pub fn figure(&self, measure: &str) -> Option<Figure> {
        Figure::of(self.find(measure)?.figure)
    }

    /// From `run`, `compare` and `odds`, the chance of each value of a measure, written as in
    /// `distributions.csv`.
    pub fn distribution(&self, measure: &str) -> Vec<(String, Figure)> {
        let value = |outcome: &Outcome| match outcome {
            Outcome::Number(number) => number.to_string(),
            Outcome::Word(word) => word.clone(),
            Outcome::Other => "other".into(),
        };
        let rows = self
            .find(measure)
            .into_iter()
            .flat_map(|result| &result.distribution);
        rows.filter_map(|row| Some((value(&row.outcome), Figure::of(row.chance)?)))
            .collect()
    }

    /// From `run` and `compare`, a turn measure's figure in each turn, from the first. It is
    /// `None` in a turn where it is a share of nothing.
    pub fn by_turn(&self, measure: &str) -> Vec<Option<Figure>> {
        let turns = self
            .find(measure)
            .into_iter()
            .flat_map(|result| &result.by_turn);
        turns.map(|&figure| Figure::of(figure)).collect()
    }

    /// From `run` and `compare`, the names of the zones, from the left.
    pub fn zones(&self) -> impl Iterator<Item = &str> {
        self.zones.iter().map(String::as_str)
    }

    /// From `run` and `compare`, the ways for a turn's orders to fall across the zones, likeliest
    /// first. It has the rows of `spread.csv`, less `other`.
    pub fn spread(&self) -> Vec<(Vec<i64>, Figure)> {
        let row = |row: &records::SpreadRow| Some((row.orders.clone()?, Figure::of(row.chance)?));
        self.spread.iter().filter_map(row).collect()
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

    /// Whether it is the mean of a wait that the end of the game cuts short in 1% of games or
    /// more, so that the true mean is higher.
    pub fn is_cut_off(&self) -> bool {
        self.engines.is_cut_off()
    }
}
