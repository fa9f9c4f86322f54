//! Validates every case and saved sweep of a file. A mistake that many cases have is given once.

use super::limits::{MOST_CASES, MOST_MISTAKES, MOST_VALUES, grouped};
use super::stack::Layers;
use super::tree::{Node, Value};
use super::{Mistake, Mistakes, ScenarioFile, SweepRequest, Vary, key_of};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A run would be refused long before this.
const MOST_PATH_SEARCHES: usize = 10 * MOST_CASES;

/// A mistake, the first variant that has it, and the sides that have it.
struct Sighting {
    mistake: Mistake,
    variant: usize,
    sides: Vec<Option<usize>>,
}

impl ScenarioFile {
    pub(super) fn mistakes_of_cases(&self) -> Mistakes {
        let mut found = IndexMap::new();
        let mut allowance = MOST_VALUES;
        'cases: for side in self.stack.layers.side_numbers() {
            let mut in_baseline = FxHashSet::default();
            for variant in 0..self.variants().len() {
                let mut mistakes = Vec::new();
                let (rules, case) = self.side_alone(variant, side, &[], &mut mistakes);
                if mistakes.is_empty() && !self.is_battle() {
                    self.keep(variant, side, case);
                }
                if !spend_on_layer(&mut allowance, &rules) {
                    mistakes.truncate(MOST_MISTAKES);
                    return if mistakes.is_empty() {
                        vec![too_many_values()]
                    } else {
                        mistakes
                    };
                }
                // A variant inherits the baseline's mistakes, and need not repeat them.
                if variant == 0 {
                    in_baseline.extend(mistakes.iter().map(|mistake| mistake.message.clone()));
                } else {
                    mistakes.retain(|mistake| !in_baseline.contains(&mistake.message));
                }
                for mistake in mistakes {
                    let identity = (mistake.message.clone(), mistake.span.clone());
                    let sides = &mut found
                        .entry(identity)
                        .or_insert(Sighting {
                            mistake,
                            variant,
                            sides: vec![],
                        })
                        .sides;
                    sides.extend((sides.last() != Some(&side)).then_some(side));
                }
                if found.len() >= MOST_MISTAKES {
                    break 'cases;
                }
            }
        }
        if found.is_empty() && self.is_battle() {
            return self.mistakes_of_battles();
        }
        let with_cases = |Sighting {
                              mistake,
                              variant,
                              sides,
                          }| {
            let side = sides[0].filter(|_| sides.len() < self.sides().len());
            Mistake {
                only_in: self.case_name(variant, side),
                ..mistake
            }
        };
        found.into_values().map(with_cases).collect()
    }

    /// "variant `pull`, side `Vikings`", less the baseline and a missing side.
    fn case_name(&self, variant: usize, side: Option<usize>) -> Option<String> {
        let variant = (variant > 0).then(|| format!("variant `{}`", self.variants()[variant].name));
        let side = side.map(|side| format!("side `{}`", self.sides()[side]));
        variant
            .into_iter()
            .chain(side)
            .reduce(|variant, side| format!("{variant}, {side}"))
    }

    /// Those of the first variant that has any.
    fn mistakes_of_battles(&self) -> Mistakes {
        let of_variant = |variant: usize| {
            let here = |mistake| Mistake {
                only_in: self.case_name(variant, None),
                ..mistake
            };
            let mistakes = self.case(variant, Some(0), &[]).err()?;
            Some(mistakes.into_iter().map(here).collect())
        };
        (0..self.variants().len())
            .find_map(of_variant)
            .unwrap_or_default()
    }

    pub(super) fn mistakes_of_sweeps(&self) -> Mistakes {
        let numbers = self.variant_numbers();
        let varied = self
            .sweeps()
            .iter()
            .flat_map(|sweep| sweep.vary.iter().map(move |vary| (sweep, vary)));
        if self.path_searches() > MOST_PATH_SEARCHES {
            return vec![
                Mistake::new(format!(
                    "the saved sweeps make more than {} cases, which is the limit",
                    grouped(MOST_CASES as i64)
                ))
                .advise(SPLIT),
            ];
        }
        let mistakes =
            varied.filter_map(|(sweep, vary)| self.check_varied(sweep, vary, &numbers).err());
        mistakes.flatten().take(MOST_MISTAKES).collect()
    }

    /// A `--set` may have removed what a saved sweep varies. That sweep had nothing left to show,
    /// so the saved file runs without it, and without its charts.
    pub(super) fn drop_sweeps_of_lost_paths(&mut self) {
        if self.path_searches() > MOST_PATH_SEARCHES {
            return;
        }
        let numbers = self.variant_numbers();
        let lost: FxHashSet<_> = self
            .sweeps()
            .iter()
            .filter(|sweep| {
                sweep
                    .vary
                    .iter()
                    .any(|vary| self.check_varied(sweep, vary, &numbers).is_err())
            })
            .map(|sweep| sweep.name.key.clone())
            .collect();
        if let Some(contents) = Arc::get_mut(&mut self.contents) {
            contents
                .sweeps
                .retain(|sweep| !lost.contains(&sweep.name.key));
            contents.charts.retain(|chart| {
                chart
                    .sweep
                    .as_ref()
                    .is_none_or(|sweep| !lost.contains(&sweep.key))
            });
        }
    }

    /// Each path is sought in each case of its sweep.
    fn path_searches(&self) -> usize {
        let of_sweep = |sweep: &SweepRequest| {
            let variants = match sweep.variants.len() {
                0 => self.variants().len(),
                named => named,
            };
            sweep.vary.len() * variants * self.sides().len().max(1)
        };
        self.sweeps().iter().map(of_sweep).sum()
    }

    fn variant_numbers(&self) -> FxHashMap<String, usize> {
        let keys = self.variants().iter().map(|variant| key_of(&variant.name));
        keys.zip(0..).collect()
    }

    fn check_varied(
        &self,
        sweep: &SweepRequest,
        vary: &Vary,
        numbers: &FxHashMap<String, usize>,
    ) -> Result<(), Mistakes> {
        let variants: Vec<_> = sweep
            .variants
            .iter()
            .filter_map(|name| numbers.get(&*name.key).copied())
            .collect();
        self.check_path(&vary.change(0), &variants)?;
        let mut listed = vary.listed().iter();
        listed.try_for_each(|change| self.meant(change).map(drop))
    }
}

pub fn too_many_cases(layers: &Layers) -> Option<Mistake> {
    let sides = layers.sides.len().max(1);
    let cases = layers.variants.len().saturating_mul(sides);
    if cases > MOST_CASES {
        let message = format!(
            "the variants and sides make {cases} cases, and the limit is {}",
            grouped(MOST_CASES as i64)
        );
        return Some(Mistake::new(message).advise(SPLIT));
    }
    let mut allowance = MOST_VALUES / sides;
    layers
        .relaid()
        .any(|layer| !spend_on_layer(&mut allowance, layer))
        .then(too_many_values)
}

const SPLIT: &str = "split the variants between several files";

fn too_many_values() -> Mistake {
    Mistake::new(
        "between them, the variants and sides hold more than 10 million values, which is the limit",
    )
    .advise(SPLIT)
}

fn spend_on_layer(allowance: &mut usize, layer: &Node) -> bool {
    // A plain parameter is one value, though the standard shape makes it a table that holds one.
    *allowance += layer.section("parameters").count();
    spend(allowance, layer)
}

/// Takes one from the allowance for each value in the tree, and tells whether there was enough.
fn spend(allowance: &mut usize, node: &Node) -> bool {
    let Some(left) = allowance.checked_sub(1) else {
        return false;
    };
    *allowance = left;
    match &node.value {
        Value::Rolls(rolls) => rolls.rows.values().all(|row| spend(allowance, &row.entry)),
        _ => node.entries().all(|(_, node)| spend(allowance, node)),
    }
}
