//! Every command and flag. A command has only the flags that it can use.

use super::{help, values};
use crate::study::DEFAULT_SEED;
use clap::{Args, CommandFactory, Parser, ValueEnum};
use std::path::PathBuf;

const RULE: &str = "What to work out";
const REPORT: &str = "The report";
const EXPERT: &str = "For experts";
/// The names of the arguments that a shell may have split, which are put together again.
pub const LOGS: &str = "MEASURE=VALUE";
pub const QUESTIONS: &str = "QUESTION";

/// Tells a wargamer what a command rule really does, before a weekend is spent playing it
#[derive(Debug, Parser)]
#[command(name = "friction", bin_name = "friction", version, before_help = help::FRICTION, after_help = help::MORE)]
pub enum Command {
    /// Work out every variant of a rule, and write a report with charts
    #[command(before_help = help::RUN)]
    Run(Run),
    /// Rank the variants of one or more rules side by side
    #[command(before_help = help::COMPARE)]
    Compare(Compare),
    /// See how the odds move as a number in the rule changes
    #[command(before_help = help::SWEEP)]
    Sweep(Sweep),
    /// Find the settings that give the odds you want
    #[command(before_help = help::TUNE)]
    Tune(Tune),
    /// Ask how unlucky a game of yours was
    #[command(before_help = help::LUCK)]
    Luck(Luck),
    /// Get the odds of some dice, with no file
    #[command(before_help = help::ODDS)]
    Odds(Odds),
    /// Play one game, and show every die and card
    #[command(before_help = help::ROLL)]
    Roll(Roll),
    /// Look for mistakes in a scenario file
    #[command(before_help = help::CHECK)]
    Check(Check),
    /// List the built-in scenarios
    List(List),
    /// Write a scenario file to start from
    #[command(before_help = help::NEW)]
    New(New),
    /// Print a script that lets your shell complete friction's commands
    #[command(before_help = help::COMPLETIONS)]
    Completions(Completions),
}

#[derive(Debug, Args)]
pub struct Run {
    /// A scenario file, or the name of a built-in scenario
    pub scenario: PathBuf,
    #[command(flatten)]
    pub flags: StudyFlags,
    /// The variant that differences are taken from [default: the first]
    #[arg(long, value_name = "NAME", help_heading = RULE)]
    pub against: Option<String>,
    /// Leave out the sweeps that the file saves
    #[arg(long, help_heading = RULE)]
    pub no_sweeps: bool,
    /// Draw only the charts that the file asks for
    #[arg(long, conflicts_with = "no_charts", help_heading = REPORT)]
    pub own_charts: bool,
    /// Open the report in your browser
    #[arg(long, help_heading = REPORT)]
    pub open: bool,
    /// Run again each time that the file is saved, until Ctrl-C
    #[arg(long, help_heading = REPORT)]
    pub watch: bool,
}

#[derive(Debug, Args)]
pub struct Compare {
    /// Scenario files, or names of built-in scenarios
    #[arg(required = true, value_name = "SCENARIO")]
    pub scenarios: Vec<PathBuf>,
    #[command(flatten)]
    pub flags: StudyFlags,
    /// What differences are taken from: a variant, a scenario, or SCENARIO/VARIANT [default: the first]
    #[arg(long, value_name = "NAME", help_heading = RULE)]
    pub against: Option<String>,
}

#[derive(Debug, Args)]
pub struct Sweep {
    /// A scenario file, or the name of a built-in scenario
    pub scenario: PathBuf,
    /// What to vary: base=2..6, range=0..50:10 or commander=left,centre; a name alone takes its `range` (may repeat)
    #[arg(long, required = true, value_name = "PATH=VALUES", help_heading = RULE)]
    pub vary: Vec<String>,
    #[command(flatten)]
    pub flags: StudyFlags,
}

#[derive(Debug, Args)]
pub struct Tune {
    /// A scenario file, or the name of a built-in scenario
    pub scenario: PathBuf,
    /// What to vary, as in `sweep` (may repeat) [default: only choose among the variants]
    #[arg(long, value_name = "PATH=VALUES", help_heading = RULE)]
    pub vary: Vec<String>,
    /// A limit or an aim, in double quotes (may repeat; earlier aims count first)
    #[arg(long, value_name = "WISH", help_heading = RULE)]
    pub want: Vec<String>,
    /// Aim to feel like this scenario's baseline
    #[arg(long, value_name = "SCENARIO", help_heading = RULE)]
    pub like: Option<PathBuf>,
    /// Add the winner to the scenario file, as a variant of this name
    #[arg(long, value_name = "NAME", help_heading = RULE)]
    pub save: Option<String>,
    #[command(flatten)]
    pub flags: StudyFlags,
    /// How many wishes were typed before `--like`.
    #[arg(skip)]
    pub like_after: usize,
}

#[derive(Debug, Args)]
pub struct Luck {
    /// A scenario file, or the name of a built-in scenario
    pub scenario: PathBuf,
    /// What happened in your game. A turn measure takes its total over the game, or a value for each turn
    #[arg(required = true, value_name = LOGS)]
    pub seen: Vec<String>,
    #[command(flatten)]
    pub changes: Changes,
    #[command(flatten)]
    pub cases: Cases,
    /// Also write CSV files, and the charts of a logged game, into this folder
    #[arg(long, value_name = "DIR", help_heading = REPORT)]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Debug, Args)]
pub struct Odds {
    /// Dice, or a question about them, in double quotes. Several are set side by side
    #[arg(required = true, value_name = QUESTIONS)]
    pub questions: Vec<String>,
    /// Also write charts and CSV files, into this folder
    #[arg(long, value_name = "DIR", help_heading = REPORT)]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    pub warnings: Warnings,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Debug, Args)]
pub struct Roll {
    /// A scenario file, or the name of a built-in scenario
    pub scenario: PathBuf,
    /// Which game to play: each number gives another
    #[arg(long, value_name = "N", value_parser = values::seed, default_value_t = DEFAULT_SEED, help_heading = RULE)]
    pub seed: u64,
    #[command(flatten)]
    pub changes: Changes,
    #[command(flatten)]
    pub cases: Cases,
    /// Print this measure's value as well (may repeat)
    #[arg(long, value_name = "MEASURE", help_heading = RULE)]
    pub show: Vec<String>,
    /// Print JSON in place of text
    #[arg(long, help_heading = EXPERT)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Check {
    /// A scenario file, or the name of a built-in scenario
    pub scenario: PathBuf,
    #[command(flatten)]
    pub changes: Changes,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Debug, Args)]
pub struct List {
    /// Print JSON in place of text
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct New {
    /// The file to write. It must not exist yet
    pub file: PathBuf,
    /// Copy this scenario in place of the starter
    #[arg(long, value_name = "SCENARIO")]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Debug, Args)]
pub struct Completions {
    #[arg(ignore_case = true)]
    pub shell: clap_complete::Shell,
}

/// What `run`, `compare`, `sweep` and `tune` share.
#[derive(Debug, Args)]
pub struct StudyFlags {
    #[command(flatten)]
    pub changes: Changes,
    #[command(flatten)]
    pub cases: Cases,
    /// Work out and report only this measure; "stall.*" means each zone's (may repeat)
    #[arg(long, value_name = "MEASURE", help_heading = RULE)]
    pub show: Vec<String>,
    /// The folder to write [default: one inside `reports`]
    #[arg(long, value_name = "DIR", help_heading = REPORT)]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub output: OutputFlags,
}

/// How the files of a report look.
#[derive(Debug, Args)]
pub struct Style {
    /// The kind of CSV that your spreadsheet opens
    #[arg(long, value_name = "KIND", ignore_case = true, default_value = "plain", help_heading = REPORT)]
    pub csv: Csv,
    /// The charts' size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = values::size, default_value = "1600x900", help_heading = REPORT)]
    pub size: (u32, u32),
    /// The charts' colours
    #[arg(long, ignore_case = true, default_value = "light", help_heading = REPORT)]
    pub theme: Theme,
    /// Write each chart as SVG too
    #[arg(long, help_heading = REPORT)]
    pub svg: bool,
    /// Draw no charts
    #[arg(long, conflicts_with_all = ["size", "svg"], help_heading = REPORT)]
    pub no_charts: bool,
}

#[derive(Debug, Args)]
pub struct Changes {
    /// Change the rule for this run: base=4, turns=12, zones.right.units=2 (may repeat)
    #[arg(long, value_name = "PATH=VALUE", help_heading = RULE)]
    pub set: Vec<String>,
    /// Add a question for this run: "busy=used >= 4" (may repeat)
    #[arg(long, value_name = "NAME=QUESTION", help_heading = RULE)]
    pub measure: Vec<String>,
    #[command(flatten)]
    pub warnings: Warnings,
}

#[derive(Debug, Args)]
pub struct Warnings {
    /// Take a warning for a mistake: stop, with exit code 2
    #[arg(long, help_heading = RULE)]
    pub strict: bool,
}

#[derive(Debug, Args)]
pub struct Cases {
    /// Only this variant (may repeat)
    #[arg(long, value_name = "NAME", help_heading = RULE)]
    pub variant: Vec<String>,
    /// Only this side (may repeat)
    #[arg(long, value_name = "NAME", help_heading = RULE)]
    pub side: Vec<String>,
}

#[derive(Debug, Args)]
pub struct Effort {
    /// Games to simulate: 50000, 1e6 or 2M [default: 10 million turns' worth; 1 million in a sweep cell or for odds; fewer if a turn is slow]
    #[arg(long, value_name = "N", value_parser = values::games, help_heading = EXPERT)]
    pub games: Option<u64>,
    /// Another number gives other dice; the same one repeats a run exactly
    #[arg(long, value_name = "N", value_parser = values::seed, default_value_t = DEFAULT_SEED, help_heading = EXPERT)]
    pub seed: u64,
    /// Roll the dice, work out the exact odds, or do both and check that they agree
    #[arg(long, ignore_case = true, default_value = "both", help_heading = EXPERT)]
    pub engine: Engine,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::threads, help_heading = EXPERT)]
    pub threads: Option<usize>,
}

#[derive(Debug, Clone, Copy, Args)]
pub struct OutputFlags {
    /// Print JSON in place of text
    #[arg(long, help_heading = EXPERT)]
    pub json: bool,
    /// Print no progress, notes or summary: only errors and what was asked for
    #[arg(long, help_heading = EXPERT)]
    pub quiet: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Csv {
    Plain,
    Excel,
    ExcelSemicolon,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    Both,
    Simulate,
    Exact,
}

impl Command {
    pub fn definition() -> clap::Command {
        let laid_out = |command: clap::Command| {
            // As part of the template the examples are not wrapped, so they can still be pasted.
            let examples = command
                .get_before_help()
                .map(|examples| format!("{examples}\n\n"))
                .unwrap_or_default();
            // These write nothing unless they are told where.
            let needs_out = ["luck", "odds"].contains(&command.get_name());
            let is_style = |flag: &clap::Arg| {
                flag.get_help_heading() == Some(REPORT) && flag.get_id() != "out"
            };
            command
                .mut_args(|flag| match needs_out && is_style(&flag) {
                    true => flag.requires("out"),
                    false => flag,
                })
                .help_template(help::TEMPLATE.replace("{before-help}", &examples))
                .max_term_width(110)
        };
        laid_out(Self::command()).mut_subcommands(laid_out)
    }

    pub fn threads(&self) -> Option<usize> {
        match self {
            Self::Run(Run { flags, .. })
            | Self::Compare(Compare { flags, .. })
            | Self::Sweep(Sweep { flags, .. })
            | Self::Tune(Tune { flags, .. }) => flags.effort.threads,
            Self::Luck(Luck { effort, .. }) | Self::Odds(Odds { effort, .. }) => effort.threads,
            _ => None,
        }
    }

    pub fn is_strict(&self) -> bool {
        match self {
            Self::Run(Run { flags, .. })
            | Self::Compare(Compare { flags, .. })
            | Self::Sweep(Sweep { flags, .. })
            | Self::Tune(Tune { flags, .. }) => flags.changes.warnings.strict,
            Self::Luck(Luck { changes, .. })
            | Self::Roll(Roll { changes, .. })
            | Self::Check(Check { changes, .. }) => changes.warnings.strict,
            Self::Odds(odds) => odds.warnings.strict,
            Self::List(_) | Self::New(_) | Self::Completions(_) => false,
        }
    }

    pub fn output(&self) -> OutputFlags {
        let only_json = |json| OutputFlags { json, quiet: false };
        match self {
            Self::Run(Run { flags, .. })
            | Self::Compare(Compare { flags, .. })
            | Self::Sweep(Sweep { flags, .. })
            | Self::Tune(Tune { flags, .. }) => flags.output,
            Self::Luck(Luck { output, .. })
            | Self::Odds(Odds { output, .. })
            | Self::Check(Check { output, .. })
            | Self::New(New { output, .. }) => *output,
            Self::Roll(Roll { json, .. }) | Self::List(List { json }) => only_json(*json),
            Self::Completions(_) => only_json(false),
        }
    }
}

impl Completions {
    pub fn script(&self) -> String {
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut Command::definition(),
            "friction",
            &mut script,
        );
        String::from_utf8_lossy(&script).into()
    }
}
