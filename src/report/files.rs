//! The files of a report, as bytes.

use super::csv::Dialect;
use super::drawing::{self, Fonts};
use super::manifest::Recipe;
use super::page::{Page, Picture};
use super::plots::Chart;
use super::sheets::Sheet;
use super::{
    Look, Report, Studied, Study, Theme, choices_sheet, csv, luck_sheets, manifest, sheets,
};
use crate::host::Host;
use crate::progress::{Cancelled, Progress};
use rayon::prelude::*;

pub const PAGE: &str = "report.html";
pub const RULES: &str = "scenario.toml";

#[derive(Debug, Clone, Default)]
pub struct Files {
    /// Each file's path inside the report, with `/` between its parts, and its bytes. `run.json`
    /// is last.
    pub files: Vec<(String, Vec<u8>)>,
    /// A line each, such as a character that no font has.
    pub warnings: Vec<String>,
}

impl Report {
    /// Empty for a command that writes no folder.
    pub fn files(&self, host: &dyn Host) -> Result<Files, Cancelled> {
        match self {
            Self::Study(studied) => studied.files(host),
            Self::Odds(odds) => {
                let mut files = Files::of_sheets(odds.sheets(), odds.csv, host)?;
                let charts = odds.charts();
                let pictures = files.draw(charts.iter().collect(), &odds.look, false, host)?;
                files.add_pictures(charts.iter().map(|chart| &chart.name), pictures);
                Ok(files.listed(&odds.recipe))
            }
            _ => Ok(Files::default()),
        }
    }
}

impl Files {
    fn of_sheets(sheets: Vec<Sheet>, dialect: Dialect, host: &dyn Host) -> Result<Self, Cancelled> {
        let (progress, mut files) = (Progress::new(host), Self::default());
        for sheet in sheets {
            progress.check()?;
            files.files.push(csv::file(sheet, dialect));
        }
        Ok(files)
    }

    fn draw(
        &mut self,
        charts: Vec<&Chart>,
        look: &Look,
        has_page: bool,
        host: &dyn Host,
    ) -> Result<Vec<Picture>, Cancelled> {
        let (progress, fonts) = (Progress::new(host), Fonts::new(host));
        let draw = |chart: &&Chart| {
            progress
                .check()
                .map(|()| picture(chart, look, has_page, &fonts))
        };
        let pictures = charts.par_iter().with_max_len(1).map(draw).collect();
        self.warnings.extend(missing_characters(&fonts));
        pictures
    }

    fn add_pictures<'a>(
        &mut self,
        names: impl Iterator<Item = &'a String>,
        pictures: Vec<Picture>,
    ) {
        for (name, Picture { png, svg, .. }) in names.zip(pictures) {
            let path = |extension| format!("{}/{name}.{extension}", manifest::CHARTS);
            self.files
                .extend(svg.map(|svg| (path("svg"), svg.into_bytes())));
            self.files.extend(png.map(|png| (path("png"), png)));
        }
    }

    /// With `run.json`.
    fn listed(mut self, recipe: &Recipe) -> Self {
        let names = || self.files.iter().map(|(name, _)| name.as_str());
        debug_assert!(
            names().all(manifest::is_report_file),
            "a rerun could not clear it"
        );
        let list = manifest::write(recipe, names());
        self.files.push((manifest::NAME.into(), list));
        self
    }
}

impl Studied {
    pub fn files(&self, host: &dyn Host) -> Result<Files, Cancelled> {
        let mut files = Files::of_sheets(self.sheets(), self.csv, host)?;
        let tables = files.files.len();
        let copies = self.copies.iter().cloned();
        (files.files).extend(copies.map(|(name, text)| (name, text.into_bytes())));
        let page = Page::of(self, &mut files.warnings);
        let charts = page.charts.iter().map(|chart| &chart.candidate.chart);
        let has_page = !matches!(self.study, Study::Luck);
        let pictures = files.draw(charts.collect(), &self.look, has_page, host)?;
        if has_page {
            let html = page.html(&pictures, &files.files[..tables]);
            files.files.push((PAGE.into(), html.into_bytes()));
            (files.files).push(("report.md".into(), page.markdown(&pictures).into_bytes()));
        }
        files.add_pictures(page.charts.iter().map(|chart| &chart.name), pictures);
        Ok(files.listed(&self.recipe))
    }

    pub(super) fn sheets(&self) -> Vec<Sheet<'_>> {
        let findings = &self.findings;
        let has_choices = matches!(self.study, Study::Run) && choices_sheet::has_rows(findings);
        match &self.study {
            Study::Run | Study::Compare(_) => sheets::of_cases(findings)
                .into_iter()
                .chain(has_choices.then(|| choices_sheet::of(findings)))
                .chain(sheets::of_sweeps(findings))
                .collect(),
            Study::Sweep => sheets::of_sweeps(findings),
            Study::Tune(tuned) => vec![sheets::of_tuning(findings, &tuned.tuning)],
            Study::Luck => {
                let turns = (!findings.logs.is_empty()).then(|| luck_sheets::turns(findings));
                [luck_sheets::questions(findings)]
                    .into_iter()
                    .chain(turns)
                    .collect()
            }
        }
    }
}

fn picture(chart: &Chart, look: &Look, has_page: bool, fonts: &Fonts) -> Picture {
    let description = chart.description();
    let canvas = chart.draw(look, fonts);
    #[cfg(feature = "png")]
    let png = drawing::png(&canvas, fonts).ok();
    #[cfg(not(feature = "png"))]
    let png = None;
    let narrow = has_page.then(|| chart.draw_narrow(look.theme, fonts));
    let on_white = (has_page && look.theme != Theme::Light).then(|| {
        let light = Look {
            theme: Theme::Light,
            ..look.clone()
        };
        drawing::svg(&chart.draw(&light, fonts), "")
    });
    Picture {
        svg: (look.svg || png.is_none()).then(|| drawing::svg(&canvas, &description)),
        png,
        narrow: narrow.map(|narrow| (drawing::svg(&narrow, ""), narrow.pixels())),
        on_white,
    }
}

/// A browser finds its own fonts for an SVG file, so only a PNG file can lack one.
fn missing_characters(fonts: &Fonts) -> Option<String> {
    let named = |&c: &char| format!("{c} (U+{:04X})", u32::from(c));
    let missing = fonts.missing();
    (cfg!(feature = "png") && !missing.is_empty()).then(|| {
        format!(
            "No font on this computer has {}, so the charts show a box instead. Install a font \
             that does.",
            crate::text::some_named(&missing, 5, named)
        )
    })
}
