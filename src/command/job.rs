//! Reads and checks a request, runs its study, draws the conclusions and makes the report.

use super::recipe::{Recorder, Saved};
use super::{Command, Flags, Request, Source};
use crate::conclusions::tuning::{Met, Tuning};
use crate::conclusions::{Conclusion, Ranking, answer};
use crate::host::Host;
use crate::progress::Progress;
use crate::records::{Caveat, Findings, same_name};
use crate::report::shell::command_line;
use crate::report::slug::{Slugs, slug};
use crate::report::{
    Charts, Listed, Look, Odds, PAGE, RULES, Report, Rolled, Studied, Study, Tuned, choices_sheet,
    luck_sheets, manifest, tuned_note,
};
use crate::scenario::{Change, Mistake, Mistakes, ScenarioFile, Vary, library};
use crate::study::{self, Failure, MOST_GAMES, Options, Posed, Subject, Wishes};
use crate::wish::Wish;

/// A request in which nothing has been found wrong so far. The long work is still to come, so a
/// host can first make sure that it has somewhere to put the files.
pub struct Job<'a> {
    request: &'a Request,
    /// One for each scenario, and then that of `--like`.
    subjects: Vec<Subject>,
    vary: Vec<Vary>,
    wishes: Vec<Wish>,
    questions: Vec<Posed>,
    /// What each subject's copy in the report is called.
    copies: Vec<String>,
    /// Whether two different scenarios have one name, so that only their copies tell them apart.
    names_clash: bool,
    warnings: Mistakes,
}

impl<'a> Job<'a> {
    pub fn prepare(request: &'a Request) -> Result<Self, Failure> {
        Self::prepare_with(request, None)
    }

    /// `first` is the first scenario with each `--measure`, if the caller has read that already.
    pub fn prepare_with(
        request: &'a Request,
        mut first: Option<ScenarioFile>,
    ) -> Result<Self, Failure> {
        let Request {
            command,
            scenarios,
            flags,
        } = request;
        check_amounts(request)?;
        let mut job = Self {
            request,
            subjects: Vec::new(),
            vary: Vec::new(),
            wishes: Vec::new(),
            questions: Vec::new(),
            copies: Vec::new(),
            names_clash: false,
            warnings: Vec::new(),
        };
        if matches!(command, Command::List | Command::New { .. }) {
            return Ok(job);
        }
        if let Command::Odds { questions } = command {
            job.questions = Posed::all(questions)?;
            let warnings = job.questions.iter().flat_map(|posed| &posed.warnings);
            job.warnings = warnings.cloned().collect();
            return Ok(job);
        }
        for source in scenarios {
            let read = || with_measures(source, &flags.measure);
            let mut file = first.take().map_or_else(read, Ok)?;
            // The rule is checked after this, since it may hold a word that only `--vary` gives.
            if let Command::Sweep { vary } | Command::Tune { vary, .. } = command {
                let read = vary.iter().map(|text| file.add_vary(text));
                job.vary = read.collect::<Result<_, _>>()?;
            }
            let changes = flags.set.iter().map(|change| Change::parse(change));
            job.subjects
                .push(Subject::new(file, changes.collect::<Result<_, _>>()?)?);
        }
        let mut sources: Vec<&Source> = scenarios.iter().collect();
        if let Command::Tune {
            want, like, save, ..
        } = command
        {
            job.wishes = want
                .iter()
                .map(|text| Wish::parse(text))
                .collect::<Result<_, _>>()?;
            if let Some(like) = like {
                // It is taken as it is written, with each `--measure` if it can answer them.
                let with =
                    |measures| Subject::new(with_measures(&like.scenario, measures)?, Vec::new());
                job.subjects
                    .push(with(&flags.measure).or_else(|_| with(&[]))?);
                sources.push(&like.scenario);
            }
            if let Some(name) = save {
                job.subjects[0].file.check_new_variant_name(name)?;
            }
        }
        job.name_copies(&sources);
        for (index, subject) in job.subjects.iter().enumerate() {
            // A file that is given twice is warned of once.
            if !sources[..index].contains(&sources[index]) {
                job.warnings.extend(subject.warnings(&job.vary));
            }
        }
        Ok(job)
    }

    /// What may be a slip in the scenarios, though they run.
    #[cfg(feature = "cli")]
    pub fn warnings(&self) -> &[Mistake] {
        &self.warnings
    }

    fn name_copies(&mut self, sources: &[&Source]) {
        let clashes = |later: usize| {
            let name = &self.subjects[later].name;
            let is_other = |earlier: usize| sources[earlier].bytes != sources[later].bytes;
            (0..later)
                .any(|earlier| same_name(&self.subjects[earlier].name, name) && is_other(earlier))
        };
        self.names_clash = (1..sources.len()).any(clashes);
        if matches!(self.request.command, Command::Compare) {
            study::name_apart(&mut self.subjects);
        }
        let mut slugs = Slugs::default();
        self.copies.push(RULES.into());
        for subject in &mut self.subjects[1..] {
            let stem = format!("scenario-{}", slugs.unique(&subject.name));
            self.copies.push(format!("{stem}.toml"));
            // A repeat reads the copy, and must roll the same dice.
            if self.names_clash {
                subject.dice_name = stem;
            }
        }
        // The scenario of `--like` is kept only where a repeat needs it.
        self.copies.truncate(if self.names_clash {
            sources.len()
        } else {
            self.request.scenarios.len()
        });
    }

    /// What the first scenario is called.
    pub fn name(&self) -> &str {
        self.subjects.first().map_or("", |subject| &subject.name)
    }

    /// The files that a study's report will have, with the bytes of those that are known already.
    /// Its charts are listed as one folder.
    pub fn planned_files(&self) -> Vec<(String, Option<Vec<u8>>)> {
        let Request { command, flags, .. } = self.request;
        let of_cases = [
            "summary",
            "distributions",
            "spread",
            "by-turn",
            "comparison",
        ];
        let mut sheets: Vec<String> = match command {
            Command::Run | Command::Compare => of_cases.map(String::from).into(),
            Command::Sweep { .. } => vec!["sweep".into()],
            Command::Tune { .. } => vec!["tune".into()],
            Command::Luck { .. } => vec!["luck".into()],
            Command::Odds { .. } => Odds::SHEETS.map(String::from).into(),
            Command::Roll | Command::Check | Command::List | Command::New { .. } => {
                return Vec::new();
            }
        };
        let texts = self.copies();
        if matches!(command, Command::Run) && self.subjects[0].chooses() {
            sheets.push(choices_sheet::NAME.into());
        }
        if matches!(command, Command::Run) && flags.options.sweeps {
            let saved = self.subjects[0].file.sweeps().iter();
            sheets.extend(saved.map(|sweep| format!("sweep-{}", slug(&sweep.name.shown))));
        }
        let has_log =
            matches!(command, Command::Luck { seen } if seen.iter().any(|one| study::is_log(one)));
        sheets.extend(has_log.then(|| luck_sheets::TURNS.into()));
        let mut names: Vec<String> = sheets.iter().map(|sheet| format!("{sheet}.csv")).collect();
        if command.has_page() {
            names.extend([PAGE, "report.md"].map(String::from));
        }
        if has_log || !matches!(command, Command::Luck { .. }) {
            names.extend((flags.look.charts != Charts::None).then(|| manifest::CHARTS.into()));
        }
        names.push(manifest::NAME.into());
        let copies = texts
            .into_iter()
            .map(|(name, text)| (name, Some(text.into_bytes())));
        copies
            .chain(names.into_iter().map(|name| (name, None)))
            .collect()
    }

    fn copies(&self) -> Vec<(String, String)> {
        let texts = self
            .subjects
            .iter()
            .map(|subject| subject.file.text_as_run(&subject.changes));
        self.copies.iter().cloned().zip(texts).collect()
    }

    pub fn run(&self, host: &dyn Host) -> Result<Report, Failure> {
        let Request {
            command,
            scenarios,
            flags,
        } = self.request;
        let (options, progress) = (&flags.options, &Progress::new(host));
        progress.check()?;
        let subject = || &self.subjects[0];
        Ok(match command {
            Command::Run => self.report(
                Study::Run,
                study::run(subject(), options, progress)?,
                answer::run,
            ),
            Command::Compare => {
                let findings = study::compare(&self.subjects, options, progress)?;
                self.report(
                    Study::Compare(Ranking::all(&findings)),
                    findings,
                    answer::compare,
                )
            }
            Command::Sweep { .. } => self.report(
                Study::Sweep,
                study::sweep(subject(), &self.vary, options, progress)?,
                answer::sweep,
            ),
            Command::Tune { like, save, .. } => {
                let like = self
                    .subjects
                    .get(1)
                    .zip(like.as_ref().map(|like| like.after));
                self.tune(
                    Wishes {
                        wishes: &self.wishes,
                        like,
                    },
                    save.as_deref(),
                    progress,
                )?
            }
            Command::Luck { seen } => self.report(
                Study::Luck,
                study::luck(subject(), seen, options, progress)?,
                answer::luck,
            ),
            Command::Odds { .. } => Report::Odds(Box::new(Odds {
                questions: study::odds(&self.questions, options, progress)?,
                recipe: Recorder::recipe(self.request, &self.questions, None),
                csv: flags.csv,
                look: flags.look.clone(),
                warnings: self.warnings.clone(),
            })),
            Command::Roll => Report::Roll(Rolled {
                games: study::roll(subject(), options, progress)?,
                scenario: subject().name.clone(),
                title: subject().file.title().into(),
                seed: options.seed,
                warnings: self.warnings.clone(),
            }),
            Command::Check => Report::Check {
                checked: study::check(subject(), progress)?,
                scenario: subject().name.clone(),
                as_typed: scenarios[0].name.clone(),
                warnings: self.warnings.clone(),
            },
            Command::List => Report::List(list()?),
            Command::New { file } => {
                scenarios[0].read()?;
                Report::New {
                    file: file.clone(),
                    bytes: scenarios[0].bytes.clone(),
                }
            }
        })
    }

    fn report(
        &self,
        study: Study,
        mut findings: Findings,
        conclude: impl FnOnce(&Findings) -> Vec<Conclusion>,
    ) -> Report {
        let Flags { csv, look, .. } = &self.request.flags;
        if !matches!(study, Study::Tune(_)) {
            study::note_players(&mut findings, &self.subjects);
        }
        if look.charts == Charts::None {
            findings
                .caveats
                .retain(|caveat| !matches!(caveat, Caveat::ChartLeftOut(_)));
        }
        let saved = self.names_clash.then(|| Saved {
            copies: &self.copies,
            findings: &findings,
        });
        Report::Study(Box::new(Studied {
            study,
            conclusions: conclude(&findings),
            recipe: Recorder::recipe(self.request, &[], saved),
            copies: self.copies(),
            csv: *csv,
            look: look.clone(),
            warnings: self.warnings.clone(),
            findings,
        }))
    }

    fn tune(
        &self,
        wishes: Wishes,
        save: Option<&str>,
        progress: &Progress,
    ) -> Result<Report, Failure> {
        let (subject, source, flags) = (
            &self.subjects[0],
            &self.request.scenarios[0],
            &self.request.flags,
        );
        let study::Tuned {
            mut findings,
            tuning,
            winning_changes,
        } = study::tune(subject, &self.vary, wishes, &flags.options, progress)?;
        study::note_players(&mut findings, &self.subjects);
        check_wishes(&findings, &tuning, &flags.options)?;
        let winner = &tuning.settings[0];
        let (variant, sides) = (
            winner.name(&findings.sweeps[0]).variant,
            &flags.options.sides,
        );

        let mut words = vec!["run".into(), source.name.clone()];
        let changes: Vec<String> = winning_changes.iter().map(ToString::to_string).collect();
        let name = [subject.file.variants()[variant].name.clone()];
        for (flag, values) in [
            ("--variant", &name[..]),
            ("--side", sides),
            ("--set", &changes),
            ("--measure", &flags.measure),
        ] {
            words.extend(
                values
                    .iter()
                    .flat_map(|value| [flag.to_owned(), value.clone()]),
            );
        }
        let saved = save.filter(|_| winner.met != Met::No).map(|name| {
            let about = tuned_note(&findings, &tuning);
            subject.file.with_variant_appended(
                &source.bytes,
                name,
                &about,
                variant,
                &winning_changes,
                sides,
            )
        });
        let conclusions = answer::tune(&findings, &tuning);
        let tuned = Tuned {
            varied: winning_changes[winning_changes.len() - winner.entry.paths.len()..].to_vec(),
            command: command_line(words),
            saved,
            tuning,
        };
        Ok(self.report(Study::Tune(Box::new(tuned)), findings, |_| conclusions))
    }
}

fn check_amounts(
    Request {
        command,
        scenarios,
        flags,
    }: &Request,
) -> Result<(), Mistake> {
    let wanted = match command {
        Command::List | Command::Odds { .. } => 0..=0,
        Command::Compare => 1..=usize::MAX,
        _ => 1..=1,
    };
    if !wanted.contains(&scenarios.len()) {
        return Err(Mistake::new(format!(
            "this command cannot take {} scenarios",
            scenarios.len()
        )));
    }
    if flags
        .options
        .games
        .is_some_and(|games| !(1..=MOST_GAMES).contains(&games))
    {
        return Err(Mistake::new(format!(
            "games must be from 1 to {MOST_GAMES}"
        )));
    }
    Look::check_size(flags.look.size)
        .map_err(|advice| Mistake::new("the charts cannot be that size").advise(advice))
}

fn with_measures(source: &Source, measures: &[String]) -> Result<ScenarioFile, Mistakes> {
    let mut file = source.read()?;
    for measure in measures {
        file.add_measure(measure)?;
    }
    Ok(file)
}

fn list() -> Result<Vec<Listed>, Mistakes> {
    let sources = library::all()
        .iter()
        .filter_map(|built_in| Source::built_in(built_in.name));
    let listed = |source: Source| {
        source.read().map(|file| Listed {
            name: file.name().into(),
            title: file.title().into(),
            about: file.about().map(Into::into),
        })
    };
    sources.map(listed).collect()
}

/// Fails if a wish would rank the figures of one goal against those of another.
fn check_wishes(findings: &Findings, tuning: &Tuning, options: &Options) -> Result<(), Mistake> {
    for wish in &tuning.goals {
        if let Some(measure) = wish.measures().iter().find(|m| findings.mixes_goals(m)) {
            let problem = format!(
                "in the wish `{}`, `{}` is about a different goal from one case to another",
                wish.text, measure.name
            );
            return Err(Mistake::new(problem).advise(format!(
                "pick the cases of one goal{}, or give them one{}",
                options.with_flag("--variant or --side"),
                options.with_flag("--set \"player.goal=...\""),
            )));
        }
    }
    Ok(())
}
