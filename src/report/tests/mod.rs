//! Tests on made-up findings, which can be more awkward than any rule.

mod files;
mod layout;
mod samples;
mod titles;

use super::cases::Cases;
use super::charts;
use super::illustrated::{Look, Theme};
use super::plots::Chart;
use crate::study::records::Findings;

fn look() -> Look {
    Look {
        charts: true,
        size: (1200, 900),
        theme: Theme::Light,
        svg: true,
        command: "friction run sample".into(),
    }
}

fn charts_of(findings: &Findings) -> Vec<Chart> {
    charts::choose(&Cases::of(findings), &mut Vec::new())
}
