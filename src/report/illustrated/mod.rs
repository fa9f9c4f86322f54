//! The part of a report that is for reading: the charts, `report.html` and `report.md`.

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

pub fn illustrate(_findings: &Findings, _look: &Look) -> Illustrated {
    Illustrated { files: Vec::new(), warnings: Vec::new() }
}
