//! What cases, measures, zones and settings are called.

use super::{Term, Voice, Writer};
use crate::records::{CaseName, PathValue, same_name};
use crate::report::drawing::{one_line, shortened};
use crate::rules::{Measure, Role};
use crate::text::{counted, listed};

/// With a capital, unless it starts with a name such as `on_target` or `iPad`.
pub fn capitalised(text: &str) -> String {
    let text = one_line(text);
    let first_word = text.split([' ', ':', ',']).next().unwrap_or_default();
    let is_name = first_word.contains(|c: char| c.is_uppercase() || c == '_' || c == '.');
    match text.char_indices().find(|&(_, c)| c != '“') {
        Some((start, first)) if !is_name => {
            let rest = &text[start + first.len_utf8()..];
            format!("{}{}{rest}", &text[..start], first.to_uppercase())
        }
        _ => text,
    }
}

/// Without its capital, unless it starts with letters such as `PIP`.
pub fn uncapitalised(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next();
    if characters.clone().next().is_some_and(char::is_uppercase) {
        return text.into();
    }
    first
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(characters)
        .collect()
}

/// `on target` for `on_target`.
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// A name inside a sentence, which must leave room for the rest. Its end is kept, since long names
/// often differ there.
pub fn short(name: &str) -> String {
    let name = one_line(name);
    match name
        .char_indices()
        .nth_back(11)
        .filter(|_| name.chars().count() > 40)
    {
        Some((end, _)) => shortened(&name, 26) + name[end..].trim_start(),
        None => name,
    }
}

/// `a game of 24 turns`, or `a game` where the length is not one.
pub fn in_game(turns: Option<u32>) -> String {
    match turns {
        None => "a game".into(),
        Some(1) => "a single turn".into(),
        Some(turns) => format!("a game of {}", counted(turns.into(), "turn")),
    }
}

#[derive(PartialEq)]
enum Owner<'a> {
    Side(&'a str),
    EverySide,
    Game,
}

impl Writer<'_> {
    pub fn quoted(&self, name: &str) -> String {
        self.in_quotes(&short(name))
    }

    pub(super) fn in_quotes(&self, text: &str) -> String {
        match self.voice {
            Voice::Terminal => format!("\"{text}\""),
            Voice::Page => format!("“{text}”"),
        }
    }

    fn has_several_scenarios(&self) -> bool {
        self.findings.scenarios.len() > 1
    }

    /// A scenario's title, or its name where another has that title.
    pub fn scenario(&self, index: usize) -> &str {
        let (all, own) = (&self.findings.scenarios, &self.findings.scenarios[index]);
        let is_shared = all.iter().filter(|other| other.title == own.title).count() > 1;
        if is_shared || !self.is_for_page() {
            &own.name
        } else {
            &own.title
        }
    }

    /// The label that stands for a case. Among several scenarios, the terminal keeps to their names.
    fn label_of(&self, case: &CaseName) -> Option<&String> {
        let info = &self.findings.scenarios[case.scenario].variants[case.variant];
        (info.label.as_ref()).filter(|_| self.is_for_page() || !self.has_several_scenarios())
    }

    /// A case at the head of a row. To a label, the terminal adds the name that flags take.
    pub fn variant(&self, case: &CaseName) -> String {
        let name = self.rival(case);
        if self.label_of(case).is_some() && !self.is_for_page() {
            let info = &self.findings.scenarios[case.scenario].variants[case.variant];
            return format!("{name} ({})", info.name);
        }
        name
    }

    /// What tells a case from its rivals.
    fn rival(&self, case: &CaseName) -> String {
        let (scenario, variant) = (case.scenario, case.variant);
        let info = &self.findings.scenarios[scenario].variants[variant];
        let name = self.label_of(case).unwrap_or(&info.name);
        let is_shared = || {
            let mut others = self.findings.scenarios.iter().enumerate();
            others.any(|(other, file)| {
                other != scenario && file.variants.iter().any(|v| v.name == *name)
            })
        };
        let name = match (self.has_several_scenarios(), self.voice) {
            (false, _) => name.clone(),
            (true, Voice::Terminal) => format!("{}/{name}", self.scenario(scenario)),
            (true, Voice::Page) if variant == 0 => self.scenario(scenario).into(),
            (true, Voice::Page) if is_shared() => format!("{name} ({})", self.scenario(scenario)),
            (true, Voice::Page) => name.clone(),
        };
        if variant > 0 || !self.has_several_scenarios() {
            self.uses(Term::Variant { scenario, variant });
        }
        // Sides that the scenarios don't share compete with each other.
        let sides_compete = matches!(&self.groups[..], [only] if only.side.is_none());
        match case.side.as_ref().filter(|_| sides_compete) {
            Some(side) => format!("{name}, {side}"),
            None => name,
        }
    }

    /// A case in a sentence: `the baseline` or `“pull”`.
    pub fn mention(&self, case: &CaseName) -> String {
        let name = self.rival(case);
        let is_plain = case.variant == 0 && self.label_of(case).is_none();
        if is_plain && !self.has_several_scenarios() {
            format!("the {name}")
        } else {
            self.quoted(&name)
        }
    }

    /// ` with “pull”`, unless the whole report is about the baseline.
    pub fn with(&self, case: &CaseName) -> String {
        if self.has_rivals || case.variant > 0 {
            format!(" with {}", self.mention(case))
        } else {
            String::new()
        }
    }

    /// ` for Vikings`, or nothing.
    pub fn for_side(&self, side: &Option<String>) -> String {
        side.as_ref()
            .map_or(String::new(), |side| format!(" for {}", self.side(side)))
    }

    /// ` for Vikings with “pull”`, or as much of that as tells the case from others.
    pub fn for_case(&self, case: &CaseName) -> String {
        self.for_side(&case.side) + &self.with(case)
    }

    pub fn side(&self, side: &str) -> String {
        if self.is_for_page() {
            short(&spaced(side))
        } else {
            short(side)
        }
    }

    pub fn stalls_word(&self) -> &'static str {
        self.uses(Term::Stall);
        "stalls"
    }

    /// What the rivals are.
    pub fn rival_noun(&self) -> &'static str {
        if self.has_several_scenarios() {
            "rule"
        } else {
            "variant"
        }
    }

    /// The same after `no`, `any` or `every`, which must not cover variants that were left out.
    pub fn each_rival(&self) -> &'static str {
        self.each_rival_of(self.findings.variants().len())
    }

    pub(super) fn each_rival_of(&self, reported: usize) -> &'static str {
        match &self.findings.scenarios[..] {
            [only] if reported < only.variants.len() => "variant shown",
            _ => self.rival_noun(),
        }
    }

    /// `the left`, or `“Ney”`.
    pub fn zone(&self, name: &str) -> String {
        const POSITIONS: [&str; 9] = [
            "left", "right", "centre", "center", "middle", "army", "van", "rear", "reserve",
        ];
        let lower = name.to_lowercase();
        if POSITIONS.contains(&lower.as_str()) {
            format!("the {lower}")
        } else {
            self.quoted(&self.side(name))
        }
    }

    /// A measure's label, with a capital.
    pub fn label(&self, measure: &Measure) -> String {
        // Its own label names the goal of only one case.
        if measure.role == Role::AtRandom && self.findings.mixes_goals(measure) {
            return "The goal's figure, choosing at random".into();
        }
        self.topic(measure, &measure.label)
    }

    /// The label of a measure of each zone, with no zone's name in it.
    pub fn family_label(&self, measure: &Measure) -> String {
        self.topic(measure, &measure.family_label)
    }

    fn topic(&self, measure: &Measure, label: &str) -> String {
        if measure.role.is_wait() || matches!(measure.role, Role::Stall | Role::Stalls) {
            self.uses(Term::Stall);
        }
        // A measure that has no label goes by its name.
        shortened(capitalised(&spaced(label)).trim_end_matches(['.', ':']), 90)
    }

    /// A measure at the head of a sentence. The terminal adds the name that flags take.
    pub fn measure(&self, measure: &Measure) -> String {
        match self.voice {
            Voice::Page => self.label(measure),
            Voice::Terminal if measure.label == measure.name => measure.name.clone(),
            Voice::Terminal => format!("{} ({})", self.label(measure), measure.name),
        }
    }

    /// A measure inside a sentence.
    pub fn cited(&self, measure: &Measure) -> String {
        match self.voice {
            Voice::Page => self.in_quotes(&self.label(measure)),
            Voice::Terminal => format!("`{}`", measure.name),
        }
    }

    /// Who owns what a path names, and the keys after that.
    fn owner<'p>(&self, path: &'p str) -> (Owner<'p>, Vec<&'p str>) {
        let keys = Vec::from_iter(path.split('.').map(|key| key.trim_matches(['"', '\''])));
        let is_side = |name: &str| {
            let mut sides = self.findings.scenarios.iter().flat_map(|file| &file.sides);
            sides.any(|side| same_name(side, name))
        };
        let (owner, taken) = match keys[..] {
            [first, side, _, ..] if same_name(first, "sides") && is_side(side) => {
                (Owner::Side(side), 2)
            }
            [side, _, ..] if is_side(side) => (Owner::Side(side), 1),
            [first, _, ..] if same_name(first, "battle") => (Owner::Game, 1),
            [only] if same_name(only, "turns") => (Owner::Game, 0),
            _ => (Owner::EverySide, 0),
        };
        (owner, keys[taken..].to_vec())
    }

    /// What a path is called, with a capital on a page.
    pub fn path(&self, path: &str, label: &Option<String>) -> String {
        if !self.is_for_page() {
            return path.into();
        }
        let (owner, parts) = self.owner(path);
        let name = match (label, parts[0].to_lowercase().as_str(), &parts[1..]) {
            (Some(label), ..) => label.clone(),
            (_, "zones", [zone, key]) => format!("{key} of {}", self.zone(zone)),
            (_, "tables", [table, rows @ ..]) if !rows.is_empty() => {
                format!("row {} of the {table} table", rows.join(", "))
            }
            (_, "decks", [_, _, card]) => format!("{card} cards"),
            (_, "steps", [step, ..]) => format!("the {step} step"),
            (_, "parameters" | "state" | "decks", rest) if !rest.is_empty() => rest.join(" "),
            _ => parts.join(" "),
        };
        let name = short(&capitalised(&spaced(&name)));
        match owner {
            // A label names its side already.
            Owner::Side(side) if label.is_none() => format!("{name} ({})", self.side(side)),
            _ => name,
        }
    }

    /// ` for both sides`, if the path changes all the armies of a battle at once. Without that, a
    /// side's figure would seem to follow from its own value alone.
    pub fn for_all_sides(&self, path: &str) -> &'static str {
        let [scenario] = &self.findings.scenarios[..] else {
            return "";
        };
        match scenario.sides.len() {
            _ if !scenario.is_battle || self.owner(path).0 != Owner::EverySide => "",
            0 | 1 => "",
            2 => " for both sides",
            _ => " for every side",
        }
    }

    /// A path inside a sentence. A long label may be a clause, so it is quoted.
    pub fn cited_path(&self, path: &str, label: &Option<String>) -> String {
        let name = self.path(path, label);
        if self.is_for_page() && label.is_some() && name.split(' ').count() > 2 {
            self.in_quotes(&name)
        } else if self.is_for_page() {
            uncapitalised(&name)
        } else {
            name
        }
    }

    /// `base=4 and strength=2`, or on a page `base points = 4 and strength = 2`.
    pub fn setting(&self, setting: &[PathValue]) -> String {
        let one = |PathValue { path, label, value }: &PathValue| match self.voice {
            Voice::Terminal => format!("{path}={}", short(value)),
            Voice::Page => format!("{} = {}", self.cited_path(path, label), short(value)),
        };
        listed(&setting.iter().map(one).collect::<Vec<_>>())
    }

    /// A term, and what it means. `None` for a variant that the file says nothing of.
    pub fn explain(&self, term: &Term) -> Option<(String, String)> {
        let (name, meaning) = match term {
            Term::Stall => {
                let meaning = "A zone, or a whole side, stalls in a turn when none of its units gets \
                               an order. A wait is a run of such turns.";
                ("Stall".into(), meaning.into())
            }
            Term::Simulated => {
                let meaning = "Marks an estimate from simulated games. Other figures are exact.";
                (
                    crate::report::figures::SIMULATED_MARK.into(),
                    meaning.into(),
                )
            }
            Term::Counts(measures) => {
                let cited = measures.iter().map(|measure| self.cited(measure));
                (
                    "The counts".into(),
                    format!("{}.", crate::text::some_of(&cited.collect::<Vec<_>>(), 6)),
                )
            }
            &Term::Variant { scenario, variant } => {
                let file = &self.findings.scenarios[scenario];
                let about = file.variants[variant].about.clone();
                let name = self.variant(&CaseName::of_variant(scenario, variant));
                let plain = match &file.changes[..] {
                    [] => "The rule with no variant.".into(),
                    changes => format!("The rule with no variant, and {}.", self.setting(changes)),
                };
                let parts = (variant == 0).then_some(plain).into_iter().chain(about);
                (
                    capitalised(&name),
                    parts.reduce(|plain, about| format!("{plain} {about}"))?,
                )
            }
        };
        Some((name, meaning))
    }
}
