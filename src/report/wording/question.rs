//! A report's heading, and the question that it answers.

use super::Writer;
use super::names::{in_game, short};
use crate::records::{CaseName, VariedPath};
use crate::report::Study;
use crate::rules::Role;
use crate::text::{counted, joined, listed};

impl Writer<'_> {
    /// The title, with the variant if there is only one, and each change that was made.
    pub fn heading(&self) -> String {
        let scenarios = &self.findings.scenarios;
        let titles: Vec<&str> = scenarios
            .iter()
            .map(|scenario| scenario.title.as_str())
            .collect();
        let title = match titles[..] {
            [first, second] if first != second => format!("{first} against {second}"),
            [_, _] => format!("{} against {}", scenarios[0].name, scenarios[1].name),
            _ => listed(&titles),
        };
        let mut changes = Vec::new();
        for change in scenarios.iter().flat_map(|scenario| &scenario.changes) {
            // A later change to a path undoes an earlier one.
            changes.retain(|known: &crate::records::PathValue| known.path != change.path);
            changes.push(change.clone());
        }
        let variant = match self.findings.variants()[..] {
            [(scenario, variant @ 1..)] => Some(format!(
                "the variant {}",
                self.mention(&CaseName {
                    scenario,
                    variant,
                    ..CaseName::default()
                })
            )),
            _ => None,
        };
        let changes = (!changes.is_empty()).then(|| format!("with {}", self.setting(&changes)));
        match variant
            .into_iter()
            .chain(changes)
            .reduce(|variant, changes| format!("{variant}, {changes}"))
        {
            Some(detail) => format!("{title} ({detail})"),
            None => title,
        }
    }

    pub fn question(&self, study: &Study) -> String {
        let game = match self.findings.lengths() {
            None => "a whole game".into(),
            Some((shortest, longest)) if shortest == longest => in_game(Some(shortest)),
            Some((shortest, longest)) => format!("games of {shortest} to {longest} turns"),
        };
        let variants = self.findings.variants().len() as u64;
        let sides: Vec<String> = self
            .findings
            .sides()
            .iter()
            .map(|side| self.side(side))
            .collect();
        let for_sides = match &sides[..] {
            [] => String::new(),
            sides => format!(" for {}", crate::text::some_of(sides, 4)),
        };
        let has = |role| {
            self.findings.shown.is_empty()
                && (self.findings.cases.iter()).any(|case| case.of_side(role).is_some())
        };
        match study {
            Study::Run if has(Role::Length) => {
                let mut parts = vec!["how long does a game last".to_owned()];
                parts.extend(has(Role::Wins).then(|| "who wins".into()));
                parts.extend(match variants - 1 {
                    0 => None,
                    1 => Some("what does one variant change".into()),
                    count => Some(format!("what do {} change", counted(count, "variant"))),
                });
                let last = parts.split_off((parts.len() - 1).max(1));
                super::capitalised(
                    &last
                        .iter()
                        .fold(parts.join(", "), |all, last| format!("{all}, and {last}")),
                ) + "?"
            }
            Study::Run if variants > 1 => format!(
                "What does this rule do{for_sides} in {game}, and what {}?",
                match variants - 1 {
                    1 => "does one variant change".into(),
                    count => format!("do {} change", counted(count, "variant")),
                }
            ),
            Study::Compare(_) if variants > 1 => {
                let what = if self.findings.scenarios.len() > 1 {
                    "rules"
                } else {
                    "versions of the rule"
                };
                format!("Which of {variants} {what} does best{for_sides} in {game}?")
            }
            Study::Compare(_) if sides.len() > 1 => {
                format!(
                    "How do {} compare in {game}?",
                    crate::text::some_of(&sides, 4)
                )
            }
            Study::Run | Study::Compare(_) => {
                format!("What does this rule do{for_sides} in {game}?")
            }
            Study::Sweep => {
                let paths: Vec<String> = self.findings.sweeps[0]
                    .paths
                    .iter()
                    .map(|path| self.tried(path))
                    .collect();
                format!(
                    "Trying {}: what changes{for_sides} in {game}?",
                    listed(&paths)
                )
            }
            Study::Tune(tuned) => {
                let paths: Vec<String> = self.findings.sweeps[0]
                    .paths
                    .iter()
                    .map(|path| self.tried(path))
                    .collect();
                let variants = (variants > 1).then(|| format!("{variants} versions of the rule"));
                let tried: Vec<String> = variants.into_iter().chain(paths).collect();
                let tried = if tried.is_empty() {
                    String::new()
                } else {
                    format!("Trying {}: ", listed(&tried))
                };
                let wishes = if tuned.tuning.goals.len() == 1 {
                    "this wish"
                } else {
                    "these wishes"
                };
                super::capitalised(&format!(
                    "{tried}which setting best meets {wishes}{for_sides}, in {game}?"
                ))
            }
            Study::Luck if self.findings.lengths().is_none() || !self.findings.logs.is_empty() => {
                "How rare is a game like yours?".into()
            }
            Study::Luck => format!("How rare is a game like yours, in {game}?"),
        }
    }

    /// `base points from 1 to 6`, or `commander at left, centre or right`.
    fn tried(&self, path: &VariedPath) -> String {
        let name = self.cited_path(&path.path, &path.label);
        let values: Vec<String> = path
            .values
            .iter()
            .take(6)
            .map(|value| short(value))
            .collect();
        match &path.values[..] {
            [first, _, .., last] if path.is_range() => format!("{name} from {first} to {last}"),
            all if all.len() > values.len() => {
                format!("{} of {name}", counted(all.len() as u64, "value"))
            }
            _ => format!("{name} at {}", joined(&values, "or")),
        }
    }
}
