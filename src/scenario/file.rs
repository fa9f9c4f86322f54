//! A scenario file that has been read. It makes the [`Case`] for a variant, a side and some
//! changes.

use super::build::build;

use super::layer::Vocabulary;
use super::merge::lay_variant;
use super::path::{Miss, Path};
use super::stack::Stack;
use super::tree::Node;
use super::{Case, Change, ChartRequest, Mistakes, Name, Origin, Span, SweepRequest, write};
use std::sync::Arc;

/// Cheap to clone. Cases are made when they are asked for.
#[derive(Debug, Clone)]
pub struct ScenarioFile {
    pub(super) contents: Arc<Contents>,
    pub(super) stack: Arc<Stack>,
    /// The text of each `--measure`.
    pub(super) added: Vec<String>,
}

#[derive(Debug)]
pub struct Contents {
    pub name: String,
    pub title: String,
    pub origin: Origin,
    pub about: Option<String>,
    pub variants: Vec<VariantInfo>,
    pub sides: Vec<String>,
    pub sweeps: Vec<SweepRequest>,
    pub charts: Vec<ChartRequest>,
    pub vocabulary: Vocabulary,
    /// The file as it was parsed.
    pub written: Node,
}

#[derive(Debug, Clone)]
pub struct VariantInfo {
    /// As flags and CSV files write it.
    pub name: String,
    /// What reports call it in place of its name. Only the baseline can have one.
    pub label: Option<String>,
    pub about: Option<String>,
}

impl ScenarioFile {
    /// The file's name, without its folder or `.toml`.
    pub fn name(&self) -> &str {
        &self.contents.name
    }

    pub fn title(&self) -> &str {
        &self.contents.title
    }

    pub fn about(&self) -> Option<&str> {
        self.contents.about.as_deref()
    }

    pub fn origin(&self) -> Origin {
        self.contents.origin
    }

    /// Whether this was written in the file, and not in a flag.
    pub fn holds(&self, span: &Span) -> bool {
        Arc::ptr_eq(&span.source, &self.contents.written.span.source)
    }

    /// The baseline comes first.
    pub fn variants(&self) -> &[VariantInfo] {
        &self.contents.variants
    }

    /// Empty if the file has none.
    pub fn sides(&self) -> &[String] {
        &self.contents.sides
    }

    pub fn sweeps(&self) -> &[SweepRequest] {
        &self.contents.sweeps
    }

    pub fn charts(&self) -> &[ChartRequest] {
        &self.contents.charts
    }

    /// Each word, wherever any layer holds it, in the file's order.
    pub fn words(&self) -> &[Name] {
        &self.contents.vocabulary.words
    }

    /// A change whose path this case lacks leaves it alone. A case that a change alters has no
    /// published figures, since they were printed for another rule.
    pub fn case(
        &self,
        variant: usize,
        side: Option<usize>,
        changes: &[Change],
    ) -> Result<Case, Mistakes> {
        let mut mistakes = Vec::new();
        let (rules, is_altered) = self.changed_rules(variant, side, changes, &mut mistakes);
        let mut case = build(&rules, &mut mistakes);
        if !mistakes.is_empty() {
            mistakes.truncate(super::limits::MOST_MISTAKES);
            return Err(mistakes);
        }
        case.variant = self.variants()[variant].name.clone();
        case.side = side.map(|side| self.sides()[side].clone());
        for question in case
            .measures
            .iter_mut()
            .filter(|question| question.published.is_some())
        {
            let states_it = |layer: &Node| {
                layer
                    .get("measures")?
                    .get(&question.name.key)?
                    .get("published")
                    .map(drop)
            };
            if is_altered
                || (variant > 0
                    && self
                        .stack
                        .layers
                        .own(variant, side)
                        .find_map(states_it)
                        .is_none())
            {
                question.published = None;
            }
        }
        Ok(case)
    }

    /// Beside the rules is whether a change made them differ.
    pub(super) fn changed_rules(
        &self,
        variant: usize,
        side: Option<usize>,
        changes: &[Change],
        mistakes: &mut Mistakes,
    ) -> (Node, bool) {
        let mut rules = self.stack.rules(variant, side, mistakes);
        let mut is_altered = false;
        for change in changes {
            if let Ok(now) = self.find(&change.path, &rules) {
                mistakes.extend(change.check_kind(&now).err());
                lay_variant(&mut rules, &change.layer, mistakes);
                is_altered |= !change.path.is_about_reporting()
                    && self.find(&change.path, &rules).ok() != Some(now);
            }
        }
        (rules, is_altered)
    }

    /// Some case of these variants must have the path. No variants means all of them.
    pub fn check_path(&self, change: &Change, variants: &[usize]) -> Result<(), Mistakes> {
        let all = 0..if variants.is_empty() {
            self.variants().len()
        } else {
            0
        };
        // Stop at the first case that has it. Failing that, explain by the one that got furthest
        // along it.
        let mut nearest: Option<(Miss, Node)> = None;
        for variant in variants.iter().copied().chain(all) {
            for side in self.stack.layers.side_numbers() {
                let rules = self.stack.rules(variant, side, &mut Vec::new());
                match self.find(&change.path, &rules) {
                    Ok(now) => return change.check_kind(&now).map_err(|mistake| vec![mistake]),
                    Err(miss)
                        if nearest
                            .as_ref()
                            .is_none_or(|(best, _)| miss.depth > best.depth) =>
                    {
                        nearest = Some((miss, rules));
                    }
                    Err(_) => {}
                }
            }
        }
        let has_it = |&variant: &usize| {
            let layers = &self.stack.layers;
            layers.side_numbers().any(|side| {
                layers
                    .own(variant, side)
                    .any(|layer| self.find(&change.path, layer).is_ok())
            })
        };
        let elsewhere = (0..self.variants().len())
            .find(has_it)
            .map(|variant| &self.variants()[variant].name);
        let mistakes = nearest
            .iter()
            .map(|(miss, rules)| change.path.not_found(miss, rules));
        Err(mistakes
            .map(|mistake| match elsewhere {
                Some(variant) => mistake.advise(format!(
                    "the variant `{variant}` has it, but is not among those chosen"
                )),
                None => mistake,
            })
            .collect())
    }

    /// What a case has at this path, spelt as a [`Change`] would spell it.
    pub fn value_at(&self, variant: usize, side: Option<usize>, path: &str) -> Option<String> {
        let path = Path::parse(&Span::whole("", path.to_owned())).ok()?;
        let found = self
            .find(&path, &self.stack.rules(variant, side, &mut Vec::new()))
            .ok()?;
        Some(write::as_typed(&found))
    }

    pub(super) fn find(&self, path: &Path, rules: &Node) -> Result<Node, Miss> {
        path.find(rules, &self.contents.vocabulary)
    }

    /// "variant `pull`, side `Vikings`", less the baseline and a missing side.
    pub(super) fn case_name(&self, variant: usize, side: Option<usize>) -> Option<String> {
        let variant = (variant > 0).then(|| format!("variant `{}`", self.variants()[variant].name));
        let side = side.map(|side| format!("side `{}`", self.sides()[side]));
        variant
            .into_iter()
            .chain(side)
            .reduce(|variant, side| format!("{variant}, {side}"))
    }
}
