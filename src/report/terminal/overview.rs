//! What `check` and `list` print.

use super::first_few;
use super::layout::Page;
use crate::study::Checked;

pub fn checked(page: &mut Page, scenario: &str, checked: &Checked) {
    page.sentence(&format!("{scenario}: no mistakes found."));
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
            page.hanging(
                &format!("  {kind:10}"),
                12,
                first_few(names.clone(), 20).split_whitespace(),
            );
        }
    }
    if !free_of_faults {
        page.sentence(
            "The rule is too big to try every throw, so only a sample of games was played.",
        );
    }
}

/// Each built-in scenario's name and title.
pub fn library(page: &mut Page, scenarios: &[(&str, &str)]) {
    let margin = scenarios
        .iter()
        .map(|(name, _)| name.len())
        .max()
        .unwrap_or(0)
        + 2;
    for (name, title) in scenarios {
        page.hanging(&format!("{name:margin$}"), margin, title.split_whitespace());
    }
    page.blank();
    page.line("Run one:         friction run NAME");
    page.line("Copy it to edit: friction new my-rule.toml --from NAME");
}
