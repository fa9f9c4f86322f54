//! Looks up measures by name, or by a pattern such as `stall.*`.

use super::subject::{CaseId, Subject, gather, gives_orders, mistakes_of};
use super::warnings::is_watched;
use super::{Failure, no_such, parallel};
use crate::progress::Progress;
use crate::rules::{Measure, MeasureKind, Program, Role};
use crate::scenario::{Mistake, Mistakes, key_of};
use std::collections::HashSet;

/// The measures that any of some cases has, each once.
#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    pub measures: Vec<Measure>,
    keys: HashSet<String>,
    /// Whether any of the programs that it was made from can give an order.
    pub gives_orders: bool,
}

impl Catalogue {
    pub fn of(programs: &[Program]) -> Self {
        Self {
            gives_orders: programs.iter().any(gives_orders),
            ..programs
                .iter()
                .flat_map(|program| &program.measures)
                .collect()
        }
    }

    /// For a sweep, whose cells may pass `[checks]` that the cases themselves fail.
    pub fn of_cases(
        subject: &Subject,
        ids: &[CaseId],
        progress: &Progress,
    ) -> Result<Self, Failure> {
        let lower = |id: CaseId| {
            let unchanged = || {
                let case = subject.file.case(id.variant, id.side, &[]).ok()?;
                subject.rulebook.lower(&case).ok()
            };
            let program = subject
                .lower(id)
                .or_else(|refusal| unchanged().ok_or(refusal));
            program
                .map(|program| (gives_orders(&program), program.measures))
                .map_err(mistakes_of)
        };
        let mut lowered = parallel::each(ids, |&id| progress.check().map(|()| lower(id)))?;
        if lowered.iter().any(Result::is_ok) {
            lowered.retain(Result::is_ok);
        }
        let lists = gather(lowered)?;
        Ok(Self {
            gives_orders: lists.iter().any(|(gives_orders, _)| *gives_orders),
            ..lists.iter().flat_map(|(_, measures)| measures).collect()
        })
    }

    /// The program with only these measures, and those that their caveats need: after each
    /// `first(...)`, the chance that it never happens, and with `control`, what it is taken from.
    pub fn narrow(&self, whole: &Program, spread: bool) -> Program {
        let is_wait =
            |pair: &&[Measure]| pair[0].kind == MeasureKind::FirstTurn && self.has(&pair[0].name);
        let waits = whole.measures.windows(2).filter(is_wait);
        let nevers: Vec<&Measure> = waits.map(|pair| &pair[1]).collect();
        let has_control = self
            .measures
            .iter()
            .any(|measure| measure.role == Role::Control);
        let is_needed = |measure: &Measure| {
            is_watched(measure)
                || nevers.contains(&measure)
                || has_control && measure.role == Role::AtRandom
        };
        whole.only(
            |measure| self.has(&measure.name) || is_needed(measure),
            spread,
        )
    }

    pub fn has(&self, name: &str) -> bool {
        self.keys.contains(&key_of(name))
    }

    pub fn names(&self) -> Vec<String> {
        self.measures
            .iter()
            .map(|measure| measure.name.clone())
            .collect()
    }

    /// What one name or pattern stands for. The bare name of a measure of each zone means them all.
    pub fn matching(&self, pattern: &str) -> Vec<&Measure> {
        let pattern = key_of(pattern);
        let those = |fits: &dyn Fn(&Measure) -> bool| {
            self.measures.iter().filter(|m| fits(m)).collect::<Vec<_>>()
        };
        match pattern.split_once('*') {
            _ if self.keys.contains(&pattern) => those(&|measure| key_of(&measure.name) == pattern),
            Some((start, end)) => those(&|measure| {
                let fits = key_of(&measure.name)
                    .strip_prefix(start)
                    .is_some_and(|rest| rest.ends_with(end));
                // `wait.*` is each zone's wait, and not also the chance that each never ends.
                fits && !(end.is_empty() && measure.zone.is_some() && measure.role == Role::Never)
            }),
            None => those(&|measure| key_of(&measure.family) == pattern),
        }
    }

    pub fn find(&self, pattern: &str) -> Result<Vec<&Measure>, Mistake> {
        let found = self.matching(pattern);
        if !found.is_empty() {
            return Ok(found);
        }
        let mut known: Vec<String> = self.names();
        let families = self
            .measures
            .iter()
            .filter(|m| m.zone.is_some() && m.role != Role::Never);
        known.extend(families.map(|measure| format!("{}.*", measure.family)));
        let mut seen = HashSet::new();
        known.retain(|name| seen.insert(name.clone()));
        if crate::scenario::did_you_mean(pattern, known.iter().map(String::as_str)).is_none() {
            // The list to choose from is shorter by family.
            let by_zone: HashSet<&String> = self
                .measures
                .iter()
                .filter(|m| m.zone.is_some())
                .map(|m| &m.name)
                .collect();
            known.retain(|name| !by_zone.contains(name));
        }
        Err(no_such(
            "measure",
            pattern,
            &known.iter().map(String::as_str).collect::<Vec<_>>(),
        ))
    }

    /// What all the patterns stand for, in their order.
    pub fn select(&self, patterns: &[String]) -> Result<Self, Mistakes> {
        let found = gather(
            patterns
                .iter()
                .map(|pattern| self.find(pattern).map_err(|mistake| vec![mistake])),
        )?;
        Ok(found.into_iter().flatten().collect())
    }

    /// The built-in measures of one role: the whole side's, or else each zone's.
    pub fn with_role(&self, role: Role, by_zone: bool) -> Vec<&Measure> {
        let is_meant =
            |measure: &&Measure| measure.role == role && measure.zone.is_some() == by_zone;
        self.measures.iter().filter(is_meant).collect()
    }

    /// What a sweep shows unless told: who wins and how soon, what the choices are worth, the
    /// file's own questions, the stalls and the orders used.
    pub fn usual(&self) -> Self {
        let mut own: Vec<&Measure> = self.measures.iter().collect();
        own.retain(|measure| measure.role == Role::Own && has_mean(measure));
        own.sort_by_key(|measure| measure.better.is_none());
        let by_zone = Some(self.with_role(Role::Stall, true)).filter(|zones| zones.len() > 1);
        let stalls = [
            self.with_role(Role::Stall, false),
            by_zone.unwrap_or_default(),
        ];
        [
            self.with_role(Role::Wins, false),
            self.with_role(Role::Length, false),
            self.with_role(Role::Control, false),
            own,
            stalls.concat(),
            self.with_role(Role::Used, false),
        ]
        .concat()
        .into_iter()
        .collect()
    }

    /// Fails if one of the measures is a word.
    pub fn require_means(&self) -> Result<(), Mistake> {
        match self.measures.iter().find(|measure| !has_mean(measure)) {
            None => Ok(()),
            Some(Measure { name, .. }) => Err(Mistake::new(format!(
                "`{name}` is a word, so it has no mean to compare"
            ))
            .advise(format!(
                "ask for the chance of one word, as in --measure \"chosen={name} == WORD\""
            ))),
        }
    }
}

impl<'a> FromIterator<&'a Measure> for Catalogue {
    fn from_iter<Measures: IntoIterator<Item = &'a Measure>>(measures: Measures) -> Self {
        let mut keys = HashSet::new();
        let measures = measures
            .into_iter()
            .filter(|measure| measure.role != Role::Idle && keys.insert(key_of(&measure.name)))
            .cloned()
            .collect();
        Self {
            measures,
            keys,
            gives_orders: false,
        }
    }
}

pub fn has_mean(measure: &Measure) -> bool {
    measure.kind != MeasureKind::Word
}

pub fn has_distribution(measure: &Measure) -> bool {
    !matches!(measure.kind, MeasureKind::Share | MeasureKind::Result(_))
}
