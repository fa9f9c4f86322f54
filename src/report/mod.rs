//! What a command gives back, in each form that it can take: terminal text, JSON, and the files of
//! a report. It words and lays out what `conclusions` has decided, and touches no disk.

pub mod charts;
pub mod choices_sheet;
pub mod csv;
pub mod drawing;
mod figures;
mod files;
pub mod json;
mod look;
pub mod luck_sheets;
pub mod manifest;
mod odds;
pub mod page;
pub mod plots;
pub mod sheets;
pub mod shell;
pub mod slug;
mod spreadsheets;
mod tables;
mod terminal;
#[cfg(test)]
mod tests;
mod wording;

#[cfg(feature = "workbench")]
pub use wording::Telling;

pub use files::{Files, PAGE, RULES};
pub use look::{Charts, Look, Theme};
pub use odds::Odds;
pub use terminal::Screen;

use crate::conclusions::tuning::Tuning;
use crate::conclusions::{Conclusion, Ranking};
use crate::records::Findings;
use crate::scenario::{Change, Mistake, Mistakes};
use crate::study::{Checked, Game};
use manifest::Recipe;
use wording::{Voice, Writer};

#[derive(Debug, Clone)]
pub enum Report {
    Study(Box<Studied>),
    Odds(Box<Odds>),
    Roll(Rolled),
    Check {
        scenario: String,
        /// What to call it in a message: a path, or a built-in name.
        as_typed: String,
        checked: Checked,
        warnings: Mistakes,
    },
    List(Vec<Listed>),
    /// A scenario file to be written.
    New {
        file: String,
        bytes: Vec<u8>,
    },
}

/// The report of a command that works out figures.
#[derive(Debug, Clone)]
pub struct Studied {
    pub study: Study,
    pub findings: Findings,
    /// The most telling first.
    pub conclusions: Vec<Conclusion>,
    pub recipe: Recipe,
    /// The name and text of each scenario file that the report keeps.
    pub copies: Vec<(String, String)>,
    pub csv: csv::Dialect,
    pub look: Look,
    pub warnings: Mistakes,
}

#[derive(Debug, Clone)]
pub enum Study {
    Run,
    /// With a ranking for each group of cases.
    Compare(Vec<Ranking>),
    Sweep,
    Tune(Box<Tuned>),
    Luck,
}

#[derive(Debug, Clone)]
pub struct Tuned {
    pub tuning: Tuning,
    /// The winner's value for each varied path that it has.
    pub varied: Vec<Change>,
    /// The command line that runs the winner.
    pub command: String,
    /// For `--save`: the scenario file with the winner in it, unless no setting meets the limits.
    pub saved: Option<Result<Vec<u8>, Mistakes>>,
}

#[derive(Debug, Clone)]
pub struct Rolled {
    pub scenario: String,
    pub title: String,
    pub seed: u64,
    pub games: Vec<Game>,
    pub warnings: Mistakes,
}

#[derive(Debug, Clone)]
pub struct Listed {
    pub name: String,
    pub title: String,
    pub about: Option<String>,
}

impl Report {
    /// What may be a slip in the scenarios, though they ran.
    pub fn warnings(&self) -> &[Mistake] {
        match self {
            Self::Study(studied) => &studied.warnings,
            Self::Odds(odds) => &odds.warnings,
            Self::Roll(Rolled { warnings, .. }) | Self::Check { warnings, .. } => warnings,
            Self::List(_) | Self::New { .. } => &[],
        }
    }

    /// The findings in plain sentences, the most telling first.
    pub fn answer(&self) -> Vec<String> {
        match self {
            Self::Study(studied) => studied.answer(),
            Self::Odds(odds) => odds.answer(),
            _ => Vec::new(),
        }
    }

    /// What was left out or could not be done, a line each.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::Study(studied) => studied.notes(),
            Self::Odds(odds) => odds.notes(),
            _ => Vec::new(),
        }
    }

    /// The error in play that ended a rolled game early.
    pub fn fault(&self) -> Option<&Mistake> {
        match self {
            Self::Roll(rolled) => rolled.games.iter().find_map(|game| game.fault.as_ref()),
            _ => None,
        }
    }

    /// What a terminal of this width shows.
    pub fn screen(&self, width: usize) -> Screen {
        let mut screen = Screen::new(width);
        match self {
            Self::Study(studied) => terminal::study::print(&mut screen, studied),
            Self::Odds(odds) => terminal::odds::print(&mut screen, odds),
            Self::Roll(rolled) => terminal::roll::print(&mut screen, rolled),
            Self::Check {
                as_typed,
                checked,
                warnings,
                ..
            } => terminal::overview::checked(&mut screen, as_typed, checked, warnings.len()),
            Self::List(scenarios) => terminal::overview::library(&mut screen, scenarios),
            Self::New { file, .. } => terminal::overview::new_file(&mut screen, file),
        }
        screen
    }
}

impl Studied {
    /// The conclusions, as the terminal words them, and how any choices are made.
    pub fn answer(&self) -> Vec<String> {
        let writer = Writer::new(&self.findings, Voice::Terminal);
        self.conclusions
            .iter()
            .flat_map(|conclusion| writer.paragraphs(conclusion))
            .chain(writer.manner_of_play())
            .collect()
    }

    /// What was left out or could not be done, a line each.
    pub fn notes(&self) -> Vec<String> {
        let writer = Writer::new(&self.findings, Voice::Terminal);
        self.findings
            .caveats
            .iter()
            .map(|caveat| writer.caveat(caveat))
            .collect()
    }
}

/// What a variant that `tune` saves says of itself.
pub fn tuned_note(findings: &Findings, tuning: &Tuning) -> String {
    let winner = tuning.settings[0].name(&findings.sweeps[0]);
    format!(
        "Tuned: {}.",
        Writer::new(findings, Voice::Page).setting_name(&winner)
    )
}
