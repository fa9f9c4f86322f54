//! A report's heading, and the question that it answers.

use super::Writer;
use super::names::{in_game, short};
use crate::records::{CaseName, PathValue, VariedPath};
use crate::report::Study;
use crate::rules::Role;
use crate::text::{counted, joined, listed, some_of};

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
            changes.retain(|known: &PathValue| known.path != change.path);
            changes.push(change.clone());
        }
        let variant = match self.findings.variants()[..] {
            [(scenario, variant @ 1..)] => Some(format!(
                "the variant {}",
                self.mention(&CaseName::of_variant(scenario, variant))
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
            sides => format!(" for {}", some_of(sides, 4)),
        };
        let has = |role| {
            self.findings.shown.is_empty()
                && (self.findings.cases.iter()).any(|case| case.of_side(role).is_some())
        };
        let what_changes = match variants {
            ..=1 => None,
            2 => Some("what does one variant change".to_owned()),
            _ => Some(format!(
                "what do {} change",
                counted(variants - 1, "variant")
            )),
        };
        match study {
            Study::Run if has(Role::Length) => {
                let mut parts = vec!["How long does a game last".to_owned()];
                parts.extend(has(Role::Wins).then(|| "who wins".into()));
                parts.extend(what_changes);
                if let [_, .., last] = &mut parts[..] {
                    last.insert_str(0, "and ");
                }
                parts.join(", ") + "?"
            }
            Study::Run if let Some(what_changes) = &what_changes => {
                format!("What does this rule do{for_sides} in {game}, and {what_changes}?")
            }
            Study::Compare(_) if variants > 1 => {
                let what = if self.findings.scenarios.len() > 1 {
                    "rules"
                } else {
                    "versions of the rule"
                };
                format!("Which of {variants} {what} does best{for_sides} in {game}?")
            }
            Study::Compare(_) if sides.len() > 1 => {
                format!("How do {} compare in {game}?", some_of(&sides, 4))
            }
            Study::Run | Study::Compare(_) => {
                format!("What does this rule do{for_sides} in {game}?")
            }
            Study::Sweep => {
                let paths = self.paths_tried();
                format!(
                    "Trying {}: what changes{for_sides} in {game}?",
                    listed(&paths)
                )
            }
            Study::Tune(tuned) => {
                let paths = self.paths_tried();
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

    fn paths_tried(&self) -> Vec<String> {
        let paths = self.findings.sweeps[0].paths.iter();
        paths.map(|path| self.tried(path)).collect()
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
