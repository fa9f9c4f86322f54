//! Has an order carried out, then writes its files and prints its report.

use super::console::{self, Terminal};
use super::folder::Folder;
use super::order::{Order, Out, REPORTS};
use super::scenarios;
use super::stop::Stop;
use crate::command::{Command, Job};
use crate::conclusions::tuning::Met;
use crate::report::json::Delivery;
use crate::report::{Files, PAGE, Report, Study};
use crate::text::{counted, listed, some_of};
use std::path::{Path, PathBuf};

/// Gives the page of the report, if one was written.
pub fn deliver(order: &Order) -> Result<Option<PathBuf>, Stop> {
    let Order {
        request, output, ..
    } = order;
    let job = Job::prepare(request).map_err(|failure| refuse(order, failure.into()))?;
    // They come before the work, since they may explain why it fails.
    let is_check = matches!(request.command, Command::Check);
    if !(is_check && output.json) && (order.is_strict || !output.quiet) {
        console::warn(job.warnings());
    }
    let is_refused = order.is_strict && !job.warnings().is_empty();
    if is_refused && !is_check {
        return Err(Stop::Warned);
    }
    // Whatever would keep the results from being kept is found before the long work.
    if let Command::Tune { save: Some(_), .. } = request.command {
        scenarios::check_replaceable(&request.scenarios[0], order.paths.first())?;
    }
    let folder = folder(order, &job)?;
    let terminal = Terminal::new(output.quiet);
    let report = job.run(&terminal);
    terminal.clear();
    let report = report.map_err(|failure| refuse(order, failure.into()))?;
    match &report {
        Report::Study(_) | Report::Odds(_) => {
            return deliver_study(order, &report, folder, &terminal);
        }
        Report::New { file, bytes } => scenarios::create(Path::new(file), bytes)?,
        Report::Roll(_) | Report::Check { .. } | Report::List(_) => {}
    }
    if output.json {
        console::print(&report.json(&Delivery::default()))?;
    } else if !output.quiet {
        console::print(&report.screen(console::width()).finish())?;
    }
    if is_refused {
        return Err(Stop::Warned);
    }
    remind(order, &report);
    report
        .fault()
        .map_or(Ok(None), |fault| Err(fault.clone().into()))
}

/// The results may have pushed the warnings off the screen.
fn remind(order: &Order, report: &Report) {
    let count = report.warnings().len() as u64;
    if count > 0 && !order.output.quiet && !matches!(report, Report::Check { .. }) {
        let warnings = counted(count, "warning");
        let what = match report {
            Report::Odds(_) => "A question",
            _ => "This rule",
        };
        console::note(&format!(
            "{what} may not say what was meant: see the {warnings} above."
        ));
    }
}

fn refuse(order: &Order, stop: Stop) -> Stop {
    console::with_json(
        stop,
        matches!(order.request.command, Command::Check) && order.output.json,
    )
}

fn folder(order: &Order, job: &Job) -> Result<Option<Folder>, Stop> {
    let stem = Some(job.name().trim_matches(['.', ' '])).filter(|stem| !stem.is_empty());
    let stem = stem.unwrap_or("unnamed");
    let places = match &order.out {
        Out::Nowhere => Vec::new(),
        Out::Folder(path) => vec![path.clone()],
        Out::Usual(ending) => vec![Path::new(REPORTS).join(format!("{stem}{ending}"))],
        Out::FirstOf(places) => places.iter().map(|place| place.join(stem)).collect(),
    };
    let mut first_refusal = None;
    for path in places {
        match Folder::prepare(path, &order.paths, &job.planned_files()) {
            Ok(folder) => return Ok(Some(folder)),
            Err(stop) => first_refusal = first_refusal.or(Some(stop)),
        }
    }
    first_refusal.map_or(Ok(None), Err)
}

/// The answer is printed even if the files could not be written.
fn deliver_study(
    order: &Order,
    report: &Report,
    folder: Option<Folder>,
    terminal: &Terminal,
) -> Result<Option<PathBuf>, Stop> {
    let Order {
        request, output, ..
    } = order;
    let tuned = if let Report::Study(studied) = report
        && let Study::Tune(tuned) = &studied.study
    {
        Some(tuned)
    } else {
        None
    };
    let save = if let Command::Tune { save, .. } = &request.command {
        save.as_deref()
    } else {
        None
    };
    let Files { files, warnings } = match folder {
        Some(_) => report.files(terminal)?,
        None => Files::default(),
    };
    let saving = tuned
        .and_then(|tuned| tuned.saved.clone())
        .map(|bytes| scenarios::replace(&request.scenarios[0], order.paths.first(), &bytes?));
    let saved_as = save.filter(|_| matches!(saving, Some(Ok(()))));
    let written = folder
        .as_ref()
        .map(|folder| folder.write(&files).map(|()| &folder.path))
        .transpose();
    let place = written.as_ref().ok().copied().flatten();
    let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();

    if output.json {
        let folder = place.map(|place| (place.display().to_string(), names.clone()));
        console::print(&report.json(&Delivery {
            folder,
            warnings: &warnings,
            saved_as,
        }))?;
    } else if !output.quiet || folder.is_none() {
        let mut screen = report.screen(console::width());
        match saved_as {
            Some(name) => screen.sentence(&format!(
                "Saved in {} as the variant \"{name}\".",
                request.scenarios[0].name
            )),
            None if save.is_some() => screen.sentence("Nothing was saved."),
            None => {}
        }
        if let Some(place) = place {
            screen.line(&where_to_look(place, &names));
        }
        console::print(&screen.finish())?;
    }
    if !output.quiet {
        for note in report.notes().iter().chain(&warnings) {
            console::note(note);
        }
    }
    remind(order, report);
    let page = written?
        .filter(|_| names.contains(&PAGE))
        .map(|place| place.join(PAGE));
    saving.transpose()?;
    if tuned.is_some_and(|tuned| tuned.tuning.settings[0].met == Met::No) {
        return Err(Stop::Unmet);
    }
    Ok(page)
}

fn where_to_look(folder: &Path, names: &[&str]) -> String {
    if !names.contains(&PAGE) {
        let wanted = (names.iter()).filter(|name| name.ends_with(".csv") || name.ends_with(".png"));
        let paths = wanted.map(|name| folder.join(name).display().to_string());
        return format!("Wrote {}.", some_of(&paths.collect::<Vec<_>>(), 6));
    }
    let mut beside = Vec::new();
    for (extension, noun) in [(".png", "chart"), (".csv", "CSV file")] {
        let count = names
            .iter()
            .filter(|name| name.ends_with(extension))
            .count();
        beside.extend((count > 0).then(|| counted(count as u64, noun)));
    }
    format!(
        "Open {} to read the report. With it: {}.",
        folder.join(PAGE).display(),
        listed(&beside)
    )
}
