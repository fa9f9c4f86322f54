//! Names and patterns such as `stall.*` in, the measures that they stand for out.

use super::subject::{CaseId, Subject, gather, mistakes_of};
use super::{no_such, parallel};
use crate::rules::{Measure, MeasureKind, Program};
use crate::scenario::{Mistake, Mistakes, key_of};
use std::collections::HashSet;
use std::convert::Infallible;

/// The measures that any of some cases has, each once.
#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    pub measures: Vec<Measure>,
    keys: HashSet<String>,
}

impl Catalogue {
    pub fn of<'a>(programs: impl IntoIterator<Item = &'a Program>) -> Self {
        programs
            .into_iter()
            .flat_map(|program| &program.measures)
            .collect()
    }

    /// For a sweep, whose cells may pass `[checks]` that the cases themselves fail.
    pub fn of_cases(subject: &Subject, ids: &[CaseId]) -> Result<Self, Mistakes> {
        let Ok(lowered) = parallel::each(ids, |&id| {
            let unchanged = || {
                subject
                    .rulebook
                    .lower(&subject.file.case(id.variant, id.side, &[]).ok()?)
                    .ok()
            };
            let program = subject
                .lower(id, &[])
                .or_else(|refusal| unchanged().ok_or(refusal));
            Ok::<_, Infallible>(program.map(|program| program.measures).map_err(mistakes_of))
        });
        let lists = match lowered.iter().any(Result::is_ok) {
            true => lowered.into_iter().flatten().collect(),
            false => gather(lowered)?,
        };
        Ok(lists.iter().flatten().collect())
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
                fits && !(end.is_empty()
                    && measure.zone.is_some()
                    && measure.family.ends_with(".never"))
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
            .filter(|measure| measure.zone.is_some());
        known.extend(
            families.map(|measure| format!("{}.*", measure.family.trim_end_matches(".never"))),
        );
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

    /// What a sweep shows unless told: the file's own questions, then the stalls and the orders used.
    pub fn usual(&self) -> Self {
        let mut own: Vec<&Measure> = self
            .measures
            .iter()
            .filter(|m| !m.is_built_in() && has_mean(m))
            .collect();
        own.retain(|measure| !measure.family.ends_with(".never"));
        own.sort_by_key(|measure| measure.better.is_none());
        let by_zone = Some(self.matching("stall.*"))
            .filter(|zones| zones.len() > 1)
            .unwrap_or_default();
        own.into_iter()
            .chain(self.matching("stall"))
            .chain(by_zone)
            .chain(self.matching("used"))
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
            .filter(|measure| keys.insert(key_of(&measure.name)))
            .cloned()
            .collect();
        Self { measures, keys }
    }
}

pub fn has_mean(measure: &Measure) -> bool {
    measure.kind != MeasureKind::Word
}

pub fn has_distribution(measure: &Measure) -> bool {
    !matches!(measure.kind, MeasureKind::Share | MeasureKind::Result(_))
}
