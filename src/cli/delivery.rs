//! A study's records in; out, the files of its report, and its text or JSON.

use super::arguments::{self, Csv, StudyFlags, Talk};
use super::folder::{Files, Folder};
use super::fonts::SystemFonts;
use super::recipe::Flags;
use super::scenarios::Loaded;
use super::{Stop, console};
use crate::report::csv::{self, Dialect};
use crate::report::illustrated::{Look, Theme, illustrate};
use crate::report::manifest::{self, Recipe};
use crate::report::sheets::Sheet;
use crate::report::slug::Slugs;
use crate::report::terminal::Page;
use crate::report::{figures, json};
use crate::study::Subject;
use crate::study::records::{Findings, ScenarioAsRun};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const PAGE: &str = "report.html";
const RULES: &str = "scenario.toml";

/// Where a study's results will go. Making one checks the folder, so it comes before the long work.
pub struct Destination<'a> {
    /// Empty if no files are wanted.
    folder: Option<Folder>,
    recipe: Recipe,
    talk: &'a Talk,
}

pub struct Delivery<'a> {
    pub destination: Destination<'a>,
    pub files: Files,
    pub answer: &'a [String],
    pub notes: Vec<String>,
}

impl<'a> Destination<'a> {
    /// `names` are the files to come, beside the rules and `run.json`.
    pub fn new(
        out: Option<PathBuf>,
        recipe: Recipe,
        talk: &'a Talk,
        sources: &[&Loaded],
        subject: &Subject,
        names: Vec<String>,
    ) -> Result<Self, Stop> {
        let rules = subject.file.text_as_run(&subject.changes);
        let mut planned: Vec<_> = names
            .into_iter()
            .chain([manifest::NAME.into()])
            .map(|name| (name, None))
            .collect();
        planned.insert(0, (RULES.into(), Some(rules.as_bytes())));
        let sources: Vec<&Path> = sources
            .iter()
            .filter_map(|source| source.path.as_deref())
            .collect();
        Ok(Self {
            folder: out
                .map(|out| Folder::prepare(out, &sources, &planned))
                .transpose()?,
            recipe,
            talk,
        })
    }

    /// For a report with these CSV files, pages and charts.
    pub fn of_study(
        flags: &'a StudyFlags,
        recipe: Flags,
        sources: &[&Loaded],
        subject: &Subject,
        tables: &[impl AsRef<str>],
    ) -> Result<Self, Stop> {
        let recipe = recipe.study(flags).finish();
        let stem = Some(subject.name.trim_matches(['.', ' ']))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("unnamed");
        let usual = if recipe.command == "run" {
            stem.into()
        } else {
            format!("{stem}-{}", recipe.command)
        };
        let out = flags
            .out
            .clone()
            .unwrap_or(Path::new("reports").join(usual));
        let pages = [PAGE, "report.md"]
            .into_iter()
            .chain((!flags.no_charts).then_some(manifest::CHARTS))
            .map(String::from);
        let names = tables
            .iter()
            .map(|table| format!("{}.csv", table.as_ref()))
            .chain(pages)
            .collect();
        Self::new(Some(out), recipe, &flags.talk, sources, subject, names)
    }

    /// The CSV files and the rules as run.
    pub fn plain(self, scenarios: &[ScenarioAsRun], sheets: Vec<Sheet>, kind: Csv) -> Delivery<'a> {
        let dialect = match kind {
            Csv::Plain => Dialect::Plain,
            Csv::Excel => Dialect::Excel,
            Csv::ExcelSemicolon => Dialect::ExcelSemicolon,
        };
        let mut files: Files = sheets
            .into_iter()
            .map(|sheet| csv::file(sheet, dialect))
            .collect();
        let mut slugs = Slugs::default();
        for (place, scenario) in scenarios.iter().enumerate() {
            let name = if place == 0 {
                RULES.into()
            } else {
                format!("scenario-{}.toml", slugs.unique(&scenario.name))
            };
            files.push((name, scenario.text.clone().into_bytes()));
        }
        Delivery {
            destination: self,
            files,
            answer: &[],
            notes: Vec::new(),
        }
    }

    /// As [`Self::plain`], with the charts and pages.
    pub fn illustrated(
        self,
        findings: &'a Findings,
        sheets: Vec<Sheet>,
        flags: &StudyFlags,
    ) -> Delivery<'a> {
        let theme = match flags.theme {
            arguments::Theme::Light => Theme::Light,
            arguments::Theme::Dark => Theme::Dark,
        };
        let look = Look {
            charts: !flags.no_charts,
            size: flags.size,
            theme,
            svg: flags.svg,
            command: self.recipe.repeat.clone(),
        };
        let drawn = illustrate(findings, &look, &SystemFonts::default());
        let mut delivery = self.plain(&findings.scenarios, sheets, flags.csv);
        delivery.files.extend(drawn.files);
        Delivery {
            answer: &findings.answer,
            notes: [findings.caveats.clone(), drawn.warnings].concat(),
            ..delivery
        }
    }
}

impl Delivery<'_> {
    /// Writes the files, then prints. The answer is printed even if the files could not be written.
    pub fn make(
        mut self,
        text: impl FnOnce(&mut Page),
        as_json: impl FnOnce() -> Value,
    ) -> Result<(), Stop> {
        let Destination {
            folder,
            recipe,
            talk,
        } = &self.destination;
        debug_assert!(
            self.files
                .iter()
                .all(|(name, _)| manifest::is_report_file(name)),
            "a rerun could not clear it"
        );
        let manifest = manifest::write(recipe, self.files.iter().map(|(name, _)| name.as_str()));
        self.files.push((manifest::NAME.into(), manifest));
        let written = folder
            .as_ref()
            .map(|folder| folder.write(&self.files).map(|()| &folder.path))
            .transpose();
        let place = written.as_ref().ok().copied().flatten();
        let names: Vec<&str> = self.files.iter().map(|(name, _)| name.as_str()).collect();

        if talk.json {
            let report =
                place.map(|place| json!({ "folder": place.display().to_string(), "files": names }));
            let head = json!({ "answer": self.answer, "notes": self.notes, "report": report });
            console::print(&json::document(recipe.command, [head, as_json()]))?;
        } else if !talk.quiet || folder.is_none() {
            let mut page = console::page();
            text(&mut page);
            place
                .iter()
                .for_each(|place| page.line(&where_to_look(place, &names)));
            console::print(&page.finish())?;
        }
        self.notes
            .iter()
            .filter(|_| !talk.quiet)
            .for_each(|note| console::note(note));
        written.map(drop)
    }
}

fn where_to_look(folder: &Path, names: &[&str]) -> String {
    if !names.contains(&PAGE) {
        return format!("Wrote {}.", folder.join(names[0]).display());
    }
    let counts = [(".png", "chart"), (".csv", "CSV file")].map(|(end, noun)| {
        (
            names.iter().filter(|name| name.ends_with(end)).count(),
            noun,
        )
    });
    let beside: Vec<String> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|&(count, noun)| figures::counted(count as u64, noun))
        .collect();
    format!(
        "Open {} to read the report. With it: {}.",
        folder.join(PAGE).display(),
        figures::listed(&beside)
    )
}
