//! The files of a report, as bytes.

use super::charts::Candidate;
use super::drawing::{self, Fonts};
use super::page::{Page, Picture};
use super::{Studied, Study, Theme, choices_sheet, csv, manifest, sheets};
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

impl Studied {
    pub fn files(&self, host: &dyn Host) -> Result<Files, Cancelled> {
        let progress = Progress::new(host);
        let mut files = Vec::new();
        for sheet in self.sheets() {
            progress.check()?;
            files.push(csv::file(sheet, self.csv));
        }
        let tables = files.len();
        files.extend(
            self.copies
                .iter()
                .map(|(name, text)| (name.clone(), text.clone().into_bytes())),
        );
        let mut warnings = Vec::new();
        if !matches!(self.study, Study::Luck) {
            let page = Page::of(self, &mut warnings);
            let fonts = Fonts::new(host);
            let draw = |chart: &crate::report::page::Illustration| {
                progress
                    .check()
                    .map(|()| self.picture(&chart.candidate, &fonts))
            };
            let pictures = page.charts.par_iter().with_max_len(1).map(draw);
            let pictures: Vec<Picture> = pictures.collect::<Result<_, _>>()?;
            warnings.extend(missing_characters(&fonts));
            let html = page.html(&pictures, &files[..tables]);
            files.push((PAGE.into(), html.into_bytes()));
            files.push(("report.md".into(), page.markdown(&pictures).into_bytes()));
            for (chart, Picture { png, svg, .. }) in page.charts.iter().zip(pictures) {
                let path = |extension| format!("{}/{}.{extension}", manifest::CHARTS, chart.name);
                files.extend(svg.map(|svg| (path("svg"), svg.into_bytes())));
                files.extend(png.map(|png| (path("png"), png)));
            }
        }
        debug_assert!(
            files.iter().all(|(name, _)| manifest::is_report_file(name)),
            "a rerun could not clear it"
        );
        let list = manifest::write(&self.recipe, files.iter().map(|(name, _)| name.as_str()));
        files.push((manifest::NAME.into(), list));
        Ok(Files { files, warnings })
    }

    pub(super) fn sheets(&self) -> Vec<sheets::Sheet<'_>> {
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
            Study::Luck => vec![sheets::of_luck(findings)],
        }
    }

    fn picture(&self, Candidate { chart, .. }: &Candidate, fonts: &Fonts) -> Picture {
        let (look, description) = (&self.look, chart.description());
        let canvas = chart.draw(look, fonts);
        #[cfg(feature = "png")]
        let png = drawing::png(&canvas, fonts).ok();
        #[cfg(not(feature = "png"))]
        let png = None;
        let narrow = chart.draw_narrow(look.theme, fonts);
        let on_white = (look.theme != Theme::Light).then(|| {
            let light = super::Look {
                theme: Theme::Light,
                ..look.clone()
            };
            drawing::svg(&chart.draw(&light, fonts), "")
        });
        Picture {
            svg: (look.svg || png.is_none()).then(|| drawing::svg(&canvas, &description)),
            png,
            narrow: (drawing::svg(&narrow, ""), narrow.pixels()),
            on_white,
        }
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
