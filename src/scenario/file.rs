//! A scenario file that has been read. It makes the [`Case`] for a variant, a side and some
//! changes.

use super::battle::battle_of;
use super::build::build;
use super::layer::Vocabulary;
use super::limits::MOST_MISTAKES;
use super::merge::lay_variant;
use super::stack::Stack;
use super::tree::{Node, Value};
use super::{
    Case, Change, ChartRequest, Mistake, Mistakes, Name, Origin, Span, SweepRequest, Vary,
};
use std::sync::Arc;

/// Cheap to clone. Cases are made when they are asked for.
#[derive(Debug, Clone)]
pub struct ScenarioFile {
    pub(super) contents: Arc<Contents>,
    pub(super) stack: Arc<Stack>,
    /// The text of each `--measure`.
    pub(super) added: Vec<String>,
    /// Each `--vary`, beside its text.
    pub(super) varied: Vec<(String, Vary)>,
}

#[derive(Debug)]
pub struct Contents {
    pub name: String,
    pub title: String,
    pub origin: Origin,
    pub doubts: Vec<Mistake>,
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

    /// Warnings about how the file was saved.
    pub fn doubts(&self) -> &[Mistake] {
        &self.contents.doubts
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

    /// Whether its sides play in one game.
    pub fn is_battle(&self) -> bool {
        self.stack.layers.file.get("battle").is_some()
    }

    /// The note on the battle, as this variant has it.
    pub fn about_battle(&self, variant: usize) -> Option<String> {
        let rules = self.stack.rules(variant, None, &mut Vec::new());
        rules.get("battle")?.text_at("about")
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

    /// What the file says is no slip: all that it lists under `meant` or `words`.
    pub fn excused(&self) -> Vec<&str> {
        self.listed("meant").chain(self.listed("words")).collect()
    }

    /// Whether it has a `meant` list.
    pub fn has_meant(&self) -> bool {
        self.contents.written.get("meant").is_some()
    }

    fn listed(&self, key: &str) -> impl Iterator<Item = &str> {
        let items = match self.contents.written.get(key).map(|list| &list.value) {
            Some(Value::List(items)) => &items[..],
            _ => &[],
        };
        (items.iter()).map(|item| item.text().map_or(item.span.text(), |text| &text.text))
    }

    /// A change whose path this case lacks leaves it alone. A case that a change alters has no
    /// published figures, since they were printed for another rule.
    pub fn case(
        &self,
        variant: usize,
        side: Option<usize>,
        changes: &[Change],
    ) -> Result<Arc<Case>, Mistakes> {
        if !changes.is_empty() {
            return self.built_case(variant, side, changes).map(Arc::new);
        }
        let kept = self.stack.cases();
        match kept.and_then(|cases| cases.get(&(variant, side)).cloned()) {
            Some(case) => Ok(case),
            None => Ok(self.keep(variant, side, self.built_case(variant, side, &[])?)),
        }
    }

    /// Each side under the first variant, then under the next.
    pub fn every_case(
        &self,
        changes: &[Change],
    ) -> impl Iterator<Item = Result<Arc<Case>, Mistakes>> {
        (0..self.variants().len()).flat_map(move |variant| {
            let sides = self.stack.layers.side_numbers();
            sides.map(move |side| self.case(variant, side, changes))
        })
    }

    /// For an unchanged case that has no mistakes.
    pub(super) fn keep(&self, variant: usize, side: Option<usize>, case: Case) -> Arc<Case> {
        let case = Arc::new(case);
        match self.stack.cases() {
            Some(mut cases) => cases.entry((variant, side)).or_insert(case).clone(),
            None => case,
        }
    }

    fn built_case(
        &self,
        variant: usize,
        side: Option<usize>,
        changes: &[Change],
    ) -> Result<Case, Mistakes> {
        let mut mistakes = Vec::new();
        let case = match side.filter(|_| self.is_battle()) {
            None => self.side_alone(variant, side, changes, &mut mistakes).1,
            Some(side) => {
                let sides = self
                    .stack
                    .layers
                    .sides
                    .iter()
                    .enumerate()
                    .map(|(side, (name, _))| {
                        let (rules, case) =
                            self.side_alone(variant, Some(side), changes, &mut mistakes);
                        (name.clone(), rules, case)
                    });
                let sides: Vec<_> = sides.collect();
                let own = sides[side].2.clone();
                Case {
                    battle: battle_of(sides, &mut mistakes).map(Arc::new),
                    ..own
                }
            }
        };
        if mistakes.is_empty() {
            return Ok(case);
        }
        // The sides of a battle may share a mistake.
        let mut distinct = Mistakes::new();
        for mistake in mistakes {
            if distinct.len() < MOST_MISTAKES && !distinct.contains(&mistake) {
                distinct.push(mistake);
            }
        }
        Err(distinct)
    }

    /// One side's rules, and its case with no battle.
    pub(super) fn side_alone(
        &self,
        variant: usize,
        side: Option<usize>,
        changes: &[Change],
        mistakes: &mut Mistakes,
    ) -> (Node, Case) {
        let (rules, is_altered) = self.changed_rules(variant, side, changes, mistakes);
        // A change to one side of a battle changes the game for all.
        let is_altered = is_altered
            || self.is_battle() && !changes.is_empty() && self.alters_any_side(variant, changes);
        let mut case = build(&rules, mistakes);
        case.variant = self.variants()[variant].name.clone();
        case.side = side.map(|side| self.sides()[side].clone());
        for question in &mut case.measures {
            let states_it = |layer: &Node| {
                let measure = layer
                    .get("measures")
                    .and_then(|all| all.get(&question.name.key));
                measure.is_some_and(|measure| measure.get("published").is_some())
            };
            if is_altered || variant > 0 && !self.stack.layers.own(variant, side).any(states_it) {
                question.published = None;
            }
        }
        (rules, case)
    }

    pub(super) fn alters_any_side(&self, variant: usize, changes: &[Change]) -> bool {
        let mut sides = self.stack.layers.side_numbers();
        sides.any(|side| {
            self.changed_rules(variant, side, changes, &mut Vec::new())
                .1
        })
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
        for change in changes
            .iter()
            .filter(|change| self.is_for_side(change, side))
        {
            let change = match self.meant(change) {
                Ok(change) => change,
                Err(refused) => {
                    mistakes.extend(refused);
                    continue;
                }
            };
            if let Ok(now) = self.find(&change.path, &rules) {
                mistakes.extend(change.check_kind(&now).err());
                lay_variant(&mut rules, &change.layer, mistakes);
                is_altered |= !change.path.is_about_reporting()
                    && self.find(&change.path, &rules).ok() != Some(now);
            }
        }
        (rules, is_altered)
    }
}
