//! What `check`, `list` and `new` print.

use super::layout::Screen;
use crate::report::Listed;
use crate::report::shell::command_line;
use crate::study::Checked;
use crate::text::{count, counted, some_of};

pub fn checked(screen: &mut Screen, scenario: &str, checked: &Checked, warnings: usize) {
    screen.sentence(&match warnings {
        0 => format!("{scenario}: no mistakes found."),
        _ => format!(
            "{scenario}: it runs, but has {}.",
            counted(warnings as u64, "warning")
        ),
    });
    let Checked {
        variants,
        sides,
        measures,
        sweeps,
        charts,
        trials,
    } = checked;
    for (kind, names) in [
        ("variants", variants),
        ("sides", sides),
        ("measures", measures),
        ("sweeps", sweeps),
        ("charts", charts),
    ] {
        if !names.is_empty() {
            screen.hanging(
                &format!("  {kind:10}"),
                12,
                some_of(names, 21).split_whitespace(),
            );
        }
    }
    let games = || trials.iter().map(|trial| trial.games);
    if let Some((fewest, most)) = games().min().zip(games().max()) {
        let from = (fewest < most).then(|| format!("{} to ", count(fewest)));
        screen.sentence(&format!(
            "The rule is too big to try every throw, so only a sample of {}{} was played.",
            from.unwrap_or_default(),
            counted(most, "game"),
        ));
    }
    if trials.iter().any(|trial| trial.is_short) {
        screen.sentence(
            "The sample is smaller than usual, since a turn takes so much work. `friction run` \
             looks for the same errors in more games, and its --games says how many.",
        );
    }
}

pub fn new_file(screen: &mut Screen, file: &str) {
    screen.line(&format!(
        "Wrote {file}. Change it in any text editor, then:"
    ));
    for command in ["roll", "run"] {
        screen.line(&format!("  {}", command_line([command, file])));
    }
}

/// Each built-in scenario's name and title.
pub fn library(screen: &mut Screen, scenarios: &[Listed]) {
    let margin = scenarios
        .iter()
        .map(|scenario| scenario.name.len())
        .max()
        .unwrap_or(0)
        + 2;
    for Listed { name, title, .. } in scenarios {
        screen.hanging(&format!("{name:margin$}"), margin, title.split_whitespace());
    }
    screen.blank();
    screen.line("Run one:         friction run NAME");
    screen.line("Copy it to edit: friction new my-rule.toml --from NAME");
}
