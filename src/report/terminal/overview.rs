//! What `check`, `list` and `new` print.

use super::layout::Screen;
use crate::report::Listed;
use crate::report::shell::command_line;
use crate::study::Checked;
use crate::text::{counted, some_of};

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
        free_of_faults,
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
    if !free_of_faults {
        screen.sentence(
            "The rule is too big to try every throw, so only a sample of games was played.",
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
