//! The part of a report that is for reading: the charts, `report.html` and `report.md`.
//!
//! `charts` chooses and words the charts, `plots` lays them out, `drawing` turns them into files,
//! and `page` sets them among the findings and tables.

use rayon::prelude::*;

use super::cases::Cases;
use super::drawing::{self, Fonts};
use super::page::{self, Picture};
use super::slug::Slugs;
use super::{charts, wording};
use crate::host::Host;
use crate::study::records::Findings;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Debug, Clone)]
pub struct Look {
    /// False leaves pages with no charts.
    pub charts: bool,
    /// Width and height in pixels.
    pub size: (u32, u32),
    pub theme: Theme,
    /// An SVG file beside each PNG.
    pub svg: bool,
    /// The command that repeats the run.
    pub command: String,
}

pub struct Illustrated {
    /// Each file's path inside the report, with `/` between its parts, and its bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// A line each, such as a character that no font has.
    pub warnings: Vec<String>,
}

pub fn illustrate(findings: &Findings, look: &Look, host: &dyn Host) -> Illustrated {
    let fonts = &Fonts::new(host);
    let cases = Cases::of(findings);
    let mut warnings = Vec::new();
    let charts = if look.charts {
        charts::choose(&cases, &mut warnings)
    } else {
        Vec::new()
    };
    let drawn = charts.par_iter().with_max_len(1).map(|chart| {
        let description = chart.description();
        let canvas = chart.draw(look, fonts);
        let svg = look.svg.then(|| drawing::svg(&canvas, &description));
        #[cfg(feature = "png")]
        let png = drawing::png(&canvas, fonts);
        #[cfg(not(feature = "png"))]
        let png = Err::<Vec<u8>, _>("this build has no `png` feature");
        png.map(|png| (description, svg, png))
    });

    let (mut files, mut pictures, mut slugs) = (Vec::new(), Vec::new(), Slugs::default());
    for (chart, drawn) in charts.iter().zip(drawn.collect::<Vec<_>>()) {
        match drawn {
            Ok((description, svg, png)) => {
                let slug = slugs.unique(&chart.name);
                files.extend(svg.map(|svg| (format!("charts/{slug}.svg"), svg.into_bytes())));
                pictures.push(Picture {
                    file: format!("{slug}.png"),
                    description,
                    about: chart.about.clone(),
                    png,
                });
            }
            Err(failure) => warnings.push(format!(
                "The chart `{}` could not be drawn: {failure}.",
                chart.name
            )),
        }
    }
    warnings.extend(missing_characters(fonts));

    let page = page::Page::of(&cases, look, &pictures);
    files.push(("report.html".into(), page.html().into_bytes()));
    files.push(("report.md".into(), page.markdown().into_bytes()));
    files.extend(
        pictures
            .into_iter()
            .map(|picture| (picture.path(), picture.png)),
    );
    Illustrated { files, warnings }
}

fn missing_characters(fonts: &Fonts) -> Option<String> {
    let missing: Vec<String> = fonts
        .missing()
        .iter()
        .map(|&c| format!("{c} (U+{:04X})", u32::from(c)))
        .collect();
    (!missing.is_empty()).then(|| {
        let named = wording::some_of(&missing, 5);
        format!("No font on this computer has {named}, so the charts show a box instead. Install a font that does.")
    })
}
