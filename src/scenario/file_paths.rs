//! Finds what a path means in one file: which side it is for, and which cases have it.

use super::path::{Miss, Path};
use super::tree::Node;
use super::{Change, Mistake, Mistakes, ScenarioFile, Span, write};
use std::borrow::Cow;

impl ScenarioFile {
    /// `player.goal` and `player.plays` are parsed as `SIDE.PARAMETER`. A file's own names win, so
    /// only a file with no such side and parameter takes them for the keys of `[player]`.
    pub(super) fn meant_path<'a>(&self, path: &'a Path) -> Cow<'a, Path> {
        let is_own = || {
            let mut parameters = path.parameter().into_iter();
            self.side_of(path).is_some()
                && parameters.any(|name| self.statements_of(name).next().is_some())
        };
        match path.as_key_of_player() {
            Some(of_player) if !is_own() => Cow::Owned(of_player),
            _ => Cow::Borrowed(path),
        }
    }

    /// The mistakes are those of a value that `[player]` cannot hold.
    pub(super) fn meant<'a>(&self, change: &'a Change) -> Result<Cow<'a, Change>, Mistakes> {
        match self.meant_path(&change.path) {
            Cow::Owned(path) => Change::new(&path, change.stated.clone()).map(Cow::Owned),
            Cow::Borrowed(_) => Ok(Cow::Borrowed(change)),
        }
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
        let all = (0..self.variants().len()).filter(|_| variants.is_empty());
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
                    Ok(now) => return Ok(change.check_kind(&now)?),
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
}
