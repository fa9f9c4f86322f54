//! Turns parsed arguments into a request, reading the scenario files that they name.

use super::arguments::{
    self, Cases, Changes, Command as Typed, Effort, OutputFlags, StudyFlags, Style,
};
use super::stop::Stop;
use super::{console, scenarios};
use crate::command::{Command, Flags, Like, Request, Source};
use crate::report::csv::Dialect;
use crate::report::{Charts, Look, Theme};
use crate::scenario::Mistake;
use crate::study::{Engine, Options};
use std::path::{Path, PathBuf};

/// The usual folder for the folders of reports.
pub const REPORTS: &str = "reports";

/// A request, and what is to be done with its report.
pub struct Order {
    pub request: Request,
    pub output: OutputFlags,
    /// Whether a warning stops the work, as a mistake does.
    pub is_strict: bool,
    pub out: Out,
    /// The scenario files that were read.
    pub paths: Vec<PathBuf>,
}

/// Where the files of a report go.
pub enum Out {
    Nowhere,
    Folder(PathBuf),
    /// Inside `reports`, in a folder named after the scenario with this ending.
    Usual(&'static str),
    /// In a folder named after the scenario, inside the first of these that can take it.
    FirstOf(Vec<PathBuf>),
}

pub fn order(typed: &Typed) -> Result<Order, Stop> {
    let is_asked_for = matches!(typed, Typed::Check(_)) && typed.output().json;
    read(typed).map_err(|mistake| console::with_json(mistake.into(), is_asked_for))
}

fn read(typed: &Typed) -> Result<Order, Mistake> {
    let mut paths = Vec::new();
    let mut find = |typed: &Path| {
        let (source, path) = scenarios::find(typed)?;
        paths.extend(path);
        Ok::<_, Mistake>(source)
    };
    let usual =
        |flags: &StudyFlags, ending| flags.out.clone().map_or(Out::Usual(ending), Out::Folder);
    let (command, scenarios, flags, out) = match typed {
        Typed::Run(run) => {
            let mut flags = study_flags(&run.flags);
            flags.options.against.clone_from(&run.against);
            flags.options.sweeps = !run.no_sweeps;
            if run.own_charts {
                flags.look.charts = Charts::Own;
            }
            (
                Command::Run,
                vec![find(&run.scenario)?],
                flags,
                usual(&run.flags, ""),
            )
        }
        Typed::Compare(compare) => {
            let mut flags = study_flags(&compare.flags);
            flags.options.against.clone_from(&compare.against);
            flags.options.play_aids = compare.flags.output.json;
            let scenarios = compare.scenarios.iter().map(|typed| find(typed));
            (
                Command::Compare,
                scenarios.collect::<Result<_, _>>()?,
                flags,
                usual(&compare.flags, "-compare"),
            )
        }
        Typed::Sweep(sweep) => {
            let command = Command::Sweep {
                vary: sweep.vary.clone(),
            };
            (
                command,
                vec![find(&sweep.scenario)?],
                study_flags(&sweep.flags),
                usual(&sweep.flags, "-sweep"),
            )
        }
        Typed::Tune(tune) => {
            let scenario = find(&tune.scenario)?;
            let like = tune.like.as_deref().map(&mut find).transpose()?;
            let command = Command::Tune {
                vary: tune.vary.clone(),
                want: tune.want.clone(),
                like: like.map(|scenario| Like {
                    scenario,
                    after: tune.like_after,
                }),
                save: tune.save.clone(),
            };
            (
                command,
                vec![scenario],
                study_flags(&tune.flags),
                usual(&tune.flags, "-tune"),
            )
        }
        Typed::Luck(luck) => {
            let flags = Flags {
                options: options(&luck.cases, &[]),
                ..changed(&luck.changes)
            };
            let flags = for_report(flags, &luck.effort, &luck.style);
            let out = luck.out.clone().map_or(Out::Nowhere, Out::Folder);
            (
                Command::Luck {
                    seen: luck.seen.clone(),
                },
                vec![find(&luck.scenario)?],
                flags,
                out,
            )
        }
        Typed::Odds(odds) => {
            let flags = for_report(Flags::default(), &odds.effort, &odds.style);
            let questions = super::dice_words::questions(odds.questions.clone());
            let out = odds.out.clone().map_or(Out::Nowhere, Out::Folder);
            (Command::Odds { questions }, Vec::new(), flags, out)
        }
        Typed::Roll(roll) => {
            let options = Options {
                seed: roll.seed,
                ..options(&roll.cases, &roll.show)
            };
            (
                Command::Roll,
                vec![find(&roll.scenario)?],
                Flags {
                    options,
                    ..changed(&roll.changes)
                },
                Out::Nowhere,
            )
        }
        Typed::Check(check) => (
            Command::Check,
            vec![find(&check.scenario)?],
            changed(&check.changes),
            Out::Nowhere,
        ),
        Typed::List(_) => (Command::List, Vec::new(), Flags::default(), Out::Nowhere),
        Typed::New(new) => {
            let model = new.from.as_deref().map(&mut find).transpose()?;
            let model = model.or_else(|| Source::built_in("starter"));
            let file = scenarios::new_path(&new.file).display().to_string();
            (
                Command::New { file },
                Vec::from_iter(model),
                Flags::default(),
                Out::Nowhere,
            )
        }
        Typed::Completions(_) => unreachable!("it asks nothing of the engine"),
    };
    let request = Request {
        command,
        scenarios,
        flags,
    };
    Ok(Order {
        request,
        output: typed.output(),
        is_strict: typed.is_strict(),
        out,
        paths,
    })
}

fn changed(changes: &Changes) -> Flags {
    Flags {
        set: changes.set.clone(),
        measure: changes.measure.clone(),
        ..Flags::default()
    }
}

fn options(cases: &Cases, show: &[String]) -> Options {
    let names = show.iter().flat_map(|list| list.split(',')).map(str::trim);
    Options {
        variants: cases.variant.clone(),
        sides: cases.side.clone(),
        show: names
            .filter(|name| !name.is_empty())
            .map(Into::into)
            .collect(),
        ..Options::default()
    }
}

fn study_flags(typed: &StudyFlags) -> Flags {
    let flags = Flags {
        options: options(&typed.cases, &typed.show),
        ..changed(&typed.changes)
    };
    for_report(flags, &typed.effort, &typed.style)
}

/// Adds the flags of every command that can write files.
fn for_report(mut flags: Flags, effort: &Effort, style: &Style) -> Flags {
    flags.options.engine = match effort.engine {
        arguments::Engine::Both => Engine::Both,
        arguments::Engine::Simulate => Engine::Simulate,
        arguments::Engine::Exact => Engine::Exact,
    };
    flags.options.games = effort.games;
    flags.options.seed = effort.seed;
    flags.csv = match style.csv {
        arguments::Csv::Plain => Dialect::Plain,
        arguments::Csv::Excel => Dialect::Excel,
        arguments::Csv::ExcelSemicolon => Dialect::ExcelSemicolon,
    };
    flags.look = Look {
        charts: if style.no_charts {
            Charts::None
        } else {
            Charts::All
        },
        size: style.size,
        theme: match style.theme {
            arguments::Theme::Light => Theme::Light,
            arguments::Theme::Dark => Theme::Dark,
        },
        svg: style.svg,
    };
    flags
}
