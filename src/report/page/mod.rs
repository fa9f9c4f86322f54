//! Findings and charts in, `report.html` and `report.md` out. Both are written from one [`Page`].

mod findings;
mod html;
mod markdown;
mod pasting;
mod tables;

use super::cases::Cases;
use super::illustrated::Look;
use crate::study::records::ScenarioAsRun;

/// A chart that has been drawn.
pub struct Picture {
    pub file: String,
    pub description: String,
    pub about: Option<String>,
    pub png: Vec<u8>,
}

impl Picture {
    pub fn path(&self) -> String {
        format!("charts/{}", self.file)
    }
}

/// All text here is plain: each writer escapes it in its own way.
pub struct Page<'a> {
    title: String,
    scenarios: &'a [ScenarioAsRun],
    findings: Vec<findings::Group>,
    premise: Option<String>,
    caveats: Vec<String>,
    pictures: &'a [Picture],
    tables: Vec<Table>,
    look: &'a Look,
}

struct Table {
    title: String,
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    /// How many of the first columns hold words. The rest hold figures.
    word_columns: usize,
    note: String,
}

impl<'a> Page<'a> {
    pub fn of(cases: &Cases<'a>, look: &'a Look, pictures: &'a [Picture]) -> Self {
        Self {
            title: cases.title(),
            scenarios: &cases.findings.scenarios,
            findings: findings::groups(cases),
            premise: findings::premise(cases),
            caveats: cases
                .findings
                .caveats
                .iter()
                .map(|caveat| findings::as_prose(caveat))
                .collect(),
            pictures,
            tables: tables::all(cases),
            look,
        }
    }

    /// What each scenario says of itself.
    fn introductions(&self) -> impl Iterator<Item = String> {
        self.scenarios.iter().filter_map(|scenario| {
            let about = scenario.about.as_ref()?;
            Some(if self.scenarios.len() > 1 {
                format!("{}: {about}", scenario.title)
            } else {
                about.clone()
            })
        })
    }
}

const CREDIT: &str = concat!("Made with friction ", env!("CARGO_PKG_VERSION"), ".");
