//! Holds a file's layers, and lays those of one case in order when it is asked for.

use super::merge::{anchor, lay, lay_variant};
use super::tree::{Keyed, Node};
use super::{Case, Mistake, Mistakes, Name};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Down a long line of `from`, the rules are kept at every so many variants, so that no case starts
/// from the top.
const KEEP_EVERY: usize = 8;
/// Built cases are kept while the length of the file, times their number, is no more than this.
const MOST_KEPT_TEXT: usize = 1_000_000;

#[derive(Debug, Clone)]
pub struct Variant {
    pub name: Name,
    /// The variants that it builds on: where each is named, and its number.
    pub from: Vec<(Name, usize)>,
    pub layer: Node,
    /// Its own layer for each side that has one.
    pub sides: Keyed,
}

/// Layers in the standard shape. Variant 0 is the baseline, whose own layer is empty.
#[derive(Debug, Clone)]
pub struct Layers {
    pub file: Node,
    pub sides: Vec<(Name, Node)>,
    pub variants: Vec<Variant>,
}

impl Layers {
    pub fn all(&self) -> impl Iterator<Item = &Node> {
        let variants = self.variants.iter().flat_map(|variant| {
            variant
                .sides
                .iter()
                .map(|(_, layer)| layer)
                .chain([&variant.layer])
        });
        [&self.file]
            .into_iter()
            .chain(self.sides.iter().map(|(_, layer)| layer))
            .chain(variants)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        let variants = self
            .variants
            .iter_mut()
            .flat_map(|variant| variant.sides.nodes_mut().chain([&mut variant.layer]));
        [&mut self.file]
            .into_iter()
            .chain(self.sides.iter_mut().map(|(_, layer)| layer))
            .chain(variants)
    }

    /// The layers that this variant itself has for this side.
    pub fn own(&self, variant: usize, side: Option<usize>) -> impl Iterator<Item = &Node> {
        let variant = &self.variants[variant];
        [&variant.layer]
            .into_iter()
            .chain(side.and_then(|side| variant.sides.get(&self.sides[side].0.key)))
    }

    /// The number of each side, or just `None` where there are no sides.
    pub fn side_numbers(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        let count = self.sides.len();
        (0..count.max(1)).map(move |side| (count > 0).then_some(side))
    }

    /// The variants that lead to `last`, each once and after those it builds on, less those already
    /// `seen`. Beside them is a `from` that leads back to itself, if there is one.
    fn lineage(&self, last: usize, seen: &mut FxHashSet<usize>) -> (Vec<usize>, Option<&Name>) {
        // Depth first, with a stack of our own, since a line of `from` can be very long. `open`
        // holds the variants on the trail, so meeting one again closes a circle.
        let (mut order, mut circle) = (Vec::new(), None);
        let mut open = FxHashSet::from_iter([last]);
        let mut trail = Vec::from_iter(
            seen.insert(last)
                .then(|| (last, self.variants[last].from.iter())),
        );
        while let Some((variant, parents)) = trail.last_mut() {
            match parents.next() {
                Some((name, parent)) if open.contains(parent) => circle = Some(name),
                Some(&(_, parent)) if seen.insert(parent) => {
                    open.insert(parent);
                    trail.push((parent, self.variants[parent].from.iter()));
                }
                Some(_) => {}
                None => {
                    open.remove(variant);
                    order.push(*variant);
                    trail.pop();
                }
            }
        }
        (order, circle)
    }

    /// Each layer that is laid afresh, as often as it is, because a variant has several parents.
    pub fn relaid(&self) -> impl Iterator<Item = &Node> {
        let heirs =
            (0..self.variants.len()).filter(|&variant| self.variants[variant].from.len() > 1);
        heirs
            .flat_map(|heir| self.lineage(heir, &mut FxHashSet::default()).0)
            .map(|variant| &self.variants[variant].layer)
    }

    pub fn circles(&self) -> Mistakes {
        let mut seen = FxHashSet::default();
        let circles =
            (0..self.variants.len()).filter_map(|variant| self.lineage(variant, &mut seen).1);
        let mistake = |name: &Name| {
            Mistake::at(
                &name.span,
                format!("the variant `{name}` builds on itself: `from` leads round in a circle"),
            )
            .advise("take out one `from` of the circle")
        };
        circles.map(mistake).collect()
    }
}

/// By the numbers of a variant and a side.
type ByCase<T> = FxHashMap<(usize, Option<usize>), T>;

/// Layers that have no circle of `from`, ready to be laid.
#[derive(Debug)]
pub struct Stack {
    pub layers: Layers,
    kept: Mutex<ByCase<Node>>,
    cases: Mutex<ByCase<Arc<Case>>>,
    /// The file's own layer, laid on nothing.
    ground: Node,
}

impl Stack {
    pub fn new(layers: Layers, mistakes: &mut Mistakes) -> Self {
        let mut ground = Node::empty_table(&layers.file.span);
        lay(&mut ground, &layers.file, mistakes);
        Self {
            layers,
            kept: Mutex::default(),
            cases: Mutex::default(),
            ground,
        }
    }

    /// The unchanged cases that have been built. `None` if the file is too big to keep them all.
    pub fn cases(&self) -> Option<MutexGuard<'_, ByCase<Arc<Case>>>> {
        let layers = &self.layers;
        let count = layers.variants.len() * layers.sides.len().max(1);
        let size = count.saturating_mul(layers.file.span.source.text.len());
        (size <= MOST_KEPT_TEXT).then(|| self.cases.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn rules(&self, variant: usize, side: Option<usize>, mistakes: &mut Mistakes) -> Node {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        // Climb the line of `from` to rules that are already known.
        let mut line = Vec::new();
        let mut next = variant;
        let mut rules = loop {
            if let Some(rules) = kept().get(&(next, side)) {
                break rules.clone();
            }
            line.push(next);
            match self.layers.variants[next].from[..] {
                [] if next == 0 => break self.baseline(side, mistakes),
                [] => next = 0,
                [(_, parent)] => next = parent,
                _ => break self.beneath(next, side, mistakes),
            }
        };
        // Lay the variants on the way back down.
        for (laid, &variant) in line.iter().rev().enumerate() {
            for layer in self.layers.own(variant, side) {
                lay_variant(&mut rules, layer, mistakes);
            }
            if variant == 0 || (laid + 1) % KEEP_EVERY == 0 {
                kept().insert((variant, side), rules.clone());
            }
        }
        rules
    }

    /// The rules of all that a variant with several parents builds on.
    fn beneath(&self, variant: usize, side: Option<usize>, mistakes: &mut Mistakes) -> Node {
        let mut rules = self.rules(0, side, mistakes);
        let (lineage, _) = self.layers.lineage(variant, &mut FxHashSet::default());
        for (place, &earlier) in lineage[..lineage.len() - 1].iter().enumerate() {
            let known = mistakes.len();
            for layer in self.layers.own(earlier, side) {
                lay_variant(&mut rules, layer, mistakes);
            }
            for mistake in &mut mistakes[known..] {
                if let Some(cause) = self.added_twice(mistake, earlier, &lineage[..place], side) {
                    *mistake = cause;
                }
            }
        }
        rules
    }

    /// The cause of a mistake in `variant`, if it is that an unrelated one of those laid `before`
    /// it adds the same step.
    fn added_twice(
        &self,
        mistake: &Mistake,
        variant: usize,
        before: &[usize],
        side: Option<usize>,
    ) -> Option<Mistake> {
        let added = |variant: usize| {
            let homes = self.layers.own(variant, side);
            homes
                .flat_map(|layer| [layer].into_iter().chain(layer.get("battle")))
                .flat_map(|home| home.section("steps"))
                .filter_map(|(name, step)| Some((name, anchor(step)?)))
        };
        let (step, _) =
            added(variant).find(|(_, anchor)| mistake.span.as_ref() == Some(&anchor.span))?;
        let (own_line, _) = self.layers.lineage(variant, &mut FxHashSet::default());
        let &other = before.iter().rfind(|&&other| {
            !own_line.contains(&other) && added(other).any(|(name, _)| name.key == step.key)
        })?;
        let [first, second] = [other, variant].map(|one| &self.layers.variants[one].name);
        let message = format!(
            "the variants `{first}` and `{second}` both add a step `{step}`, \
             so no variant can be built from the two"
        );
        let advice = format!(
            "to play both steps, give this one another name, such as `{}`",
            super::spellable(&format!("{step} {second}"))
        );
        Some(Mistake::at(&step.span, message).advise(advice))
    }

    fn baseline(&self, side: Option<usize>, mistakes: &mut Mistakes) -> Node {
        let mut rules = self.ground.clone();
        if let Some(side) = side {
            lay(&mut rules, &self.layers.sides[side].1, mistakes);
        }
        if rules.section("zones").next().is_none() {
            let army = Node::empty_table(&rules.span.at(0..0));
            lay(
                &mut rules,
                &army.under_key("army").under_key("zones"),
                mistakes,
            );
        }
        rules
    }
}
