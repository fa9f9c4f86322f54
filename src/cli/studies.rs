//! The commands that can write a report. Each reads its scenarios, checks the folder, studies, and delivers.

use super::Stop;
use super::arguments::{self, Compare, Luck, Run, StudyFlags, Sweep, Tune};
use super::console::Bar;
use super::delivery::{Delivery, Destination};
use super::recipe::Flags;
use super::scenarios::Loaded;
use crate::progress::Progress;
use crate::report::shell::command_line;
use crate::report::{json, sheets, terminal};
use crate::scenario::{Mistakes, Vary};
use crate::study::{self, Goals, Met, Options, Subject, Tuning, Wish};
use serde_json::Value;

const CASE_TABLES: [&str; 5] = [
    "summary",
    "distributions",
    "spread",
    "by-turn",
    "comparison",
];

pub fn run(run: &Run) -> Result<(), Stop> {
    let flags = &run.flags;
    let loaded = Loaded::find(&run.scenario)?;
    let subject = loaded.subject(&flags.changes)?;
    let recipe = Flags::new("run", &[&loaded])
        .one("against", run.against.clone(), Value::Null)
        .one("no-sweeps", run.no_sweeps, false);
    let sweeps = subject.file.sweeps().iter().filter(|_| !run.no_sweeps);
    let sweep_tables =
        sweeps.map(|sweep| format!("sweep-{}", crate::report::slug::slug(&sweep.name.shown)));
    let tables: Vec<String> = CASE_TABLES
        .map(String::from)
        .into_iter()
        .chain(sweep_tables)
        .collect();
    let destination = Destination::of_study(flags, recipe, &[&loaded], &subject, &tables)?;

    let options = Options {
        against: run.against.clone(),
        sweeps: !run.no_sweeps,
        ..flags.options()
    };
    let findings = study::run(
        &subject,
        &options,
        &Progress::new(&Bar::new(flags.talk.quiet)),
    )?;
    let answer = terminal::run::answer(&findings);
    let sheets = sheets::of_cases(&findings)
        .into_iter()
        .chain(sheets::of_sweeps(&findings))
        .collect();
    let delivery = Delivery {
        answer: &answer,
        ..destination.illustrated(&findings, sheets, flags)
    };
    delivery.make(
        |page| terminal::run::page(page, &findings, &answer),
        || json::run(&findings),
    )
}

pub fn compare(compare: &Compare) -> Result<(), Stop> {
    let flags = &compare.flags;
    let loaded = compare
        .scenarios
        .iter()
        .map(|scenario| Loaded::find(scenario))
        .collect::<Result<Vec<_>, _>>()?;
    let loaded: Vec<&Loaded> = loaded.iter().collect();
    let subjects = loaded
        .iter()
        .map(|loaded| loaded.subject(&flags.changes))
        .collect::<Result<Vec<_>, _>>()?;
    let recipe =
        Flags::new("compare", &loaded).one("against", compare.against.clone(), Value::Null);
    let destination = Destination::of_study(flags, recipe, &loaded, &subjects[0], &CASE_TABLES)?;

    let options = Options {
        against: compare.against.clone(),
        ..flags.options()
    };
    let mut comparison = study::compare(
        subjects,
        &options,
        &Progress::new(&Bar::new(flags.talk.quiet)),
    )?;
    comparison.findings.answer = terminal::compare::answer(&comparison);
    let delivery = destination.illustrated(
        &comparison.findings,
        sheets::of_cases(&comparison.findings),
        flags,
    );
    delivery.make(
        |page| terminal::compare::page(page, &comparison),
        || json::comparison(&comparison),
    )
}

pub fn sweep(sweep: &Sweep) -> Result<(), Stop> {
    let flags = &sweep.flags;
    let loaded = Loaded::find(&sweep.scenario)?;
    let (subject, vary) = (loaded.subject(&flags.changes)?, varied(sweep)?);
    let recipe = Flags::new("sweep", &[&loaded]).list("vary", &sweep.vary);
    let destination = Destination::of_study(flags, recipe, &[&loaded], &subject, &["sweep"])?;

    let mut findings = study::sweep(
        &subject,
        &vary,
        &flags.options(),
        &Progress::new(&Bar::new(flags.talk.quiet)),
    )?;
    findings.answer = terminal::sweep::answer(&findings);
    let delivery = destination.illustrated(&findings, sheets::of_sweeps(&findings), flags);
    delivery.make(
        |page| terminal::sweep::page(page, &findings),
        || json::sweep(&findings),
    )
}

fn varied(sweep: &Sweep) -> Result<Vec<Vary>, Mistakes> {
    sweep.vary.iter().map(|text| Vary::parse(text)).collect()
}

pub fn tune(tune: &Tune) -> Result<(), Stop> {
    let flags = &tune.grid.flags;
    let loaded = Loaded::find(&tune.grid.scenario)?;
    let (subject, vary) = (loaded.subject(&flags.changes)?, varied(&tune.grid)?);
    let wishes = tune
        .want
        .iter()
        .map(|text| Wish::parse(text))
        .collect::<Result<_, _>>()?;
    let like = tune.like.as_deref().map(Loaded::find).transpose()?;
    let model = like.as_ref().map(|like| model(like, flags)).transpose()?;
    if let Some(name) = &tune.save {
        loaded.check_replaceable()?;
        loaded.file.check_new_variant_name(name)?;
    }
    let (earlier_wishes, later_wishes) = tune.want.split_at(tune.like_after);
    let recipe = Flags::new("tune", &[&loaded])
        .list("vary", &tune.grid.vary)
        .list("want", earlier_wishes);
    let recipe = recipe
        .one("like", like.as_ref().map(Loaded::as_published), Value::Null)
        .list("want", later_wishes);
    let sources: Vec<&Loaded> = [&loaded].into_iter().chain(&like).collect();
    let destination = Destination::of_study(flags, recipe, &sources, &subject, &["tune"])?;

    let goals = Goals {
        wishes,
        like: model.as_ref().map(|model| (model, tune.like_after)),
    };
    let mut tuning = study::tune(
        &subject,
        &vary,
        goals,
        &flags.options(),
        &Progress::new(&Bar::new(flags.talk.quiet)),
    )?;
    tuning.findings.answer = terminal::tune::answer(&tuning);
    let command = winners_command(&tuning, &loaded, flags);
    let delivery =
        destination.illustrated(&tuning.findings, vec![sheets::of_tuning(&tuning)], flags);
    let is_met = tuning.settings[0].met != Met::No;
    let saving = tune
        .save
        .as_deref()
        .filter(|_| is_met)
        .map(|name| save(&tuning, &loaded, &subject, name, &flags.cases.side).map(|()| name));
    let saved = saving.as_ref().and_then(|saving| saving.as_ref().ok());
    let page = |page: &mut terminal::Page| {
        terminal::tune::page(page, &tuning, &command);
        match saved {
            Some(name) => page.sentence(&format!(
                "Saved in {} as the variant \"{name}\".",
                loaded.as_typed()
            )),
            None if tune.save.is_some() => page.sentence("Nothing was saved."),
            None => {}
        }
    };
    delivery.make(page, || json::tuning(&tuning, &command, saved.copied()))?;
    saving.transpose()?;
    if is_met { Ok(()) } else { Err(Stop::Unmet) }
}

/// The scenario to feel like, as it is written. It gets each `--measure` that it can answer, so that those can be compared.
fn model(like: &Loaded, flags: &StudyFlags) -> Result<Subject, Stop> {
    let with = |measure: &[String]| {
        like.subject(&arguments::Changes {
            set: Vec::new(),
            measure: measure.to_vec(),
        })
    };
    with(&flags.changes.measure).or_else(|_| with(&[]))
}

fn winners_command(tuning: &Tuning, loaded: &Loaded, flags: &StudyFlags) -> String {
    let winner = &tuning.settings[0];
    let mut words = vec![
        "run".into(),
        loaded.as_typed(),
        "--variant".into(),
        terminal::tune::variant(tuning, winner).into(),
    ];
    let flagged = |flag: &'static str| move |value: String| [flag.to_owned(), value];
    words.extend(flags.cases.side.iter().cloned().flat_map(flagged("--side")));
    words.extend(
        winner
            .fixed
            .iter()
            .chain(&winner.changes)
            .map(ToString::to_string)
            .flat_map(flagged("--set")),
    );
    words.extend(
        flags
            .changes
            .measure
            .iter()
            .cloned()
            .flat_map(flagged("--measure")),
    );
    command_line(words)
}

fn save(
    tuning: &Tuning,
    loaded: &Loaded,
    subject: &Subject,
    name: &str,
    sides: &[String],
) -> Result<(), Stop> {
    let winner = &tuning.settings[0];
    let about = format!("Tuned: {}.", terminal::tune::setting_name(tuning, winner));
    let changes = [&winner.fixed[..], &winner.changes].concat();
    let bytes = subject.file.with_variant_appended(
        &loaded.bytes,
        name,
        &about,
        winner.variant,
        &changes,
        sides,
    )?;
    loaded.replace(&bytes)
}

pub fn luck(luck: &Luck) -> Result<(), Stop> {
    let loaded = Loaded::find(&luck.scenario)?;
    let subject = loaded.subject(&luck.changes)?;
    let recipe = Flags::new("luck", &[&loaded])
        .bare("seen", &luck.seen)
        .rule(&luck.changes, &luck.cases);
    let recipe = recipe.effort(&luck.effort, luck.csv).finish();
    let destination = Destination::new(
        luck.out.clone(),
        recipe,
        &luck.talk,
        &[&loaded],
        &subject,
        vec!["luck.csv".into()],
    )?;

    let options = luck.effort.added_to(luck.cases.options(&[]));
    let found = study::luck(
        &subject,
        &luck.seen,
        &options,
        &Progress::new(&Bar::new(luck.talk.quiet)),
    )?;
    let answer = terminal::luck::answer(&found);
    let delivery = destination.plain(
        std::slice::from_ref(&found.scenario),
        vec![sheets::of_luck(&found)],
        luck.csv,
    );
    let delivery = Delivery {
        answer: &answer,
        notes: found.caveats.clone(),
        ..delivery
    };
    delivery.make(
        |page| terminal::luck::page(page, &found, &answer),
        || json::luck(&found),
    )
}
