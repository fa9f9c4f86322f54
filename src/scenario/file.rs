//! A scenario file that has been read. It makes the [`Case`] for a variant, a side and some
//! changes.

use super::battle::battle_of;
use super::build::build;

use super::layer::Vocabulary;
use super::merge::lay_variant;
use super::path::{Miss, Path};
use super::stack::Stack;
use super::tree::{Node, Value};
use super::{
    Case, Change, ChartRequest, Mistake, Mistakes, Name, Origin, Span, SweepRequest, Vary, write,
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
            if distinct.len() < super::limits::MOST_MISTAKES && !distinct.contains(&mistake) {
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
        let (rules, mut is_altered) = self.changed_rules(variant, side, changes, mistakes);
        // A change to one side of a battle changes the game for all.
        if self.is_battle() && !changes.is_empty() {
            let mut sides = self.stack.layers.side_numbers();
            is_altered = sides.any(|side| {
                self.changed_rules(variant, side, changes, &mut Vec::new())
                    .1
            });
        }
        let mut case = build(&rules, mistakes);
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
        (rules, case)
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

    /// False if the change is for another side alone.
    pub fn is_for_side(&self, change: &Change, side: Option<usize>) -> bool {
        let path = self.meant_path(&change.path);
        path.side.is_none() || side.is_some() && self.side_of(&path) == side
    }

    /// The one side that a path leads into.
    pub(super) fn side_of(&self, path: &Path) -> Option<usize> {
        let (named, mut sides) = (path.side.as_ref()?, self.stack.layers.sides.iter());
        sides.position(|(name, _)| name.key == named.key)
    }

    /// Some case of these variants must have the path. No variants means all of them.
    pub fn check_path(&self, change: &Change, variants: &[usize]) -> Result<(), Mistakes> {
        let change = &*self.meant(change)?;
        if change.path.side.is_some() && self.side_of(&change.path).is_none() {
            let split = self.dot_splits_a_name(&change.path);
            return Err(vec![
                split.unwrap_or_else(|| change.path.no_such_side(self.sides())),
            ]);
        }
        if change.path.is_in_battle && !self.is_battle() {
            let message = format!(
                "there is no `{}` to change: the file has no battle",
                change.path()
            );
            return Err(vec![
                Mistake::at(&change.path.span, message).advise("leave out `battle.`"),
            ]);
        }
        let all = 0..if variants.is_empty() {
            self.variants().len()
        } else {
            0
        };
        // Stop at the first case that has it. Failing that, explain by the one that got furthest
        // along it.
        let mut nearest: Option<(Miss, Node)> = None;
        for variant in variants.iter().copied().chain(all) {
            for side in self
                .stack
                .layers
                .side_numbers()
                .filter(|&side| self.is_for_side(change, side))
            {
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
        if let Some(split) = self.dot_splits_a_name(&change.path) {
            return Err(vec![split]);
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
        let path = self.meant_path(&path);
        let side = if path.side.is_some() {
            Some(self.side_of(&path)?)
        } else {
            side
        };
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
