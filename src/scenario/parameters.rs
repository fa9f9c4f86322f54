//! The labels and ranges of parameters, which belong to the whole file and not to one case.

use super::flag::{flag_span, marks};
use super::limits::MOST_MISTAKES;
use super::path::Path;
use super::tree::Node;
use super::{Mistake, Mistakes, Name, RuleText, ScenarioFile, Span, Vary, did_you_mean, key_of};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

impl ScenarioFile {
    /// The label of the parameter that this path names, from the first layer that gives it one.
    pub fn parameter_label(&self, path: &str) -> Option<String> {
        let path = Path::parse(&flag_span("", path)).ok()?;
        let path = self.meant_path(&path);
        let label = self
            .statements_of(path.parameter()?)
            .find_map(|parameter| parameter.text_at("label"))?;
        Some(match self.side_of(&path) {
            Some(side) => format!("{label} ({})", self.sides()[side]),
            None => label,
        })
    }

    /// As [`Vary::parse`], but a parameter's name alone stands for the values of its `range`.
    pub fn vary(&self, flag_text: &str) -> Result<Vary, Mistakes> {
        let flag = flag_span("--vary", flag_text);
        let is_alone = marks(flag.text(), b'=').is_empty();
        if is_alone
            && let Ok(path) = Path::parse(&flag)
            && let Some(name) = self.meant_path(&path).parameter()
        {
            if self.statements_of(name).next().is_some() {
                let range = self.range_of(name)?;
                return Vary::new(&path, &range.unescaped(&path.shown));
            }
            let known = self.stated_parameters().map(|(known, _)| &*known.shown);
            if let Some(advice) = did_you_mean(&name.shown, known) {
                let message = format!("there is no parameter `{name}` to change");
                return Err(vec![Mistake::at(&name.span, message).advise(advice)]);
            }
        }
        Vary::parse(flag_text)
    }

    /// The keys along each path that will take other values: those of `vary`, of the saved sweeps,
    /// and of the parameters that have a `range`.
    pub fn varied_keys(&self, vary: &[Vary]) -> FxHashSet<Arc<str>> {
        let saved = self.sweeps().iter().flat_map(|sweep| &sweep.vary);
        let paths = vary.iter().chain(saved);
        let along = paths.flat_map(|vary| Path::keys_in(&flag_span("", &vary.path)));
        let ranged = (self.stated_parameters()).filter(|(_, stated)| stated.get("range").is_some());
        (along.map(|name| name.key))
            .chain(ranged.map(|(name, _)| name.key.clone()))
            .collect()
    }

    /// A sweep tries the same values in every case, so the layers that give a range must agree.
    fn range_of(&self, name: &Name) -> Result<&RuleText, Mistake> {
        let mut ranges = self
            .statements_of(name)
            .filter_map(|parameter| parameter.get("range")?.text());
        let Some(first) = ranges.next() else {
            let message = format!("the parameter `{name}` has no `range` of values to try");
            let advice = format!("write --vary {name}=VALUES, or give it a `range` in the file");
            return Err(Mistake::at(&name.span, message).advise(advice));
        };
        let spelling = |range: &RuleText| key_of(&range.text).replace(' ', "");
        if let Some(other) = ranges.find(|other| spelling(other) != spelling(first)) {
            let (first, other) = (first.text.trim(), other.text.trim());
            let message = format!("the file gives `{name}` two ranges, `{first}` and `{other}`");
            let advice = format!("say which values to try, as in --vary \"{name}={first}\"");
            return Err(Mistake::at(&name.span, message).advise(advice));
        }
        Ok(first)
    }

    /// Reads each `range` as `--vary` would, and holds it to the kind of value that it replaces.
    pub(super) fn mistakes_of_ranges(&self) -> Mistakes {
        let mut first_values = FxHashMap::default();
        for (name, parameter) in self.stated_parameters() {
            if let Some(value) = parameter.get("value") {
                first_values.entry(&name.key).or_insert(value);
            }
        }
        let mistakes = self.stated_parameters().filter_map(|(name, parameter)| {
            let range = parameter.get("range")?.text()?;
            let value = parameter
                .get("value")
                .or(first_values.get(&name.key).copied());
            check_range(name, &range.unescaped(&name.shown), value).err()
        });
        mistakes.flatten().take(MOST_MISTAKES).collect()
    }

    /// Each `range` that can be read.
    pub(super) fn ranges(&self) -> impl Iterator<Item = Vary> {
        self.stated_parameters().filter_map(|(name, parameter)| {
            let range = parameter.get("range")?.text()?;
            read_range(name, &range.unescaped(&name.shown)).ok()
        })
    }

    /// Every parameter of every layer: the file's first, then the sides', then the variants'.
    fn stated_parameters(&self) -> impl Iterator<Item = &(Name, Node)> {
        let layers = self.stack.layers.all();
        layers.flat_map(|layer| layer.section("parameters"))
    }

    /// What each layer says of this parameter.
    pub(super) fn statements_of(&self, name: &Name) -> impl Iterator<Item = &Node> + use<'_> {
        let (layers, key) = (self.stack.layers.all(), name.key.clone());
        layers.filter_map(move |layer| layer.get("parameters")?.get(&key))
    }
}

fn read_range(name: &Name, range: &Span) -> Result<Vary, Mistakes> {
    let keys = vec![Name::new("parameters", name.span.clone()), name.clone()];
    let path = Path::new(keys, name.to_string(), &name.span)?;
    Vary::new(&path, range)
}

fn check_range(name: &Name, range: &Span, value: Option<&Node>) -> Result<(), Mistakes> {
    let vary = read_range(name, range)?;
    Ok(value.map_or(Ok(()), |value| vary.check_kind(value))?)
}
