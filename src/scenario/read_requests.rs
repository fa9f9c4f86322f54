//! Reads `[sweeps]` and `[charts]`. Whether their measures exist is judged with the rules.

use super::layer::LayerReader;
use super::path::Path;
use super::suggest::choices;
use super::tree::{Keyed, Node};
use super::{ChartKind, ChartRequest, Mistakes, Name, Span, SweepRequest, Vary, write};
use rustc_hash::FxHashSet;

const CHART_KINDS: [(&str, ChartKind); 8] = [
    ("distribution", ChartKind::Distribution),
    ("spread", ChartKind::Spread),
    ("variants", ChartKind::Variants),
    ("trade-off", ChartKind::TradeOff),
    ("sweep", ChartKind::Sweep),
    ("results", ChartKind::Results),
    ("by-turn", ChartKind::ByTurn),
    ("control", ChartKind::Control),
];

impl LayerReader {
    fn variant_names(&mut self, key: &Name, node: &Node, variants: &Keyed) -> Vec<Name> {
        let mut names = self.names(key, node);
        names.retain(|name| self.is_variant(name, variants));
        names
    }

    pub fn sweep(&mut self, name: &Name, node: &Node, variants: &Keyed) -> SweepRequest {
        self.known_keys(
            node,
            &format!("the sweep `{name}`"),
            &["vary", "show", "variants", "about"],
        );
        let mut sweep = SweepRequest {
            name: name.clone(),
            vary: vec![],
            show: vec![],
            variants: vec![],
            about: None,
        };
        for (key, node) in node.entries() {
            match &*key.key {
                "vary" if self.expect_table(key, node, "{ base = \"1..6\" }") => {
                    self.varied(&[], node, &mut sweep.vary)
                }
                "show" => sweep.show = self.names(key, node),
                "variants" => sweep.variants = self.variant_names(key, node, variants),
                "about" => sweep.about = self.note(key, node),
                _ => {}
            }
        }
        if node
            .get("vary")
            .is_none_or(|vary| vary.table().is_some_and(Keyed::is_empty))
        {
            self.refuse(
                name,
                format!("the sweep `{name}` varies nothing"),
                "add a line such as vary = { base = \"1..6\" }",
            );
        }
        let mut paths = FxHashSet::default();
        for vary in &sweep.vary {
            if !paths.insert(vary.change(0).path.identity()) {
                let path = Name::new(&vary.path, vary.span.clone());
                self.refuse(
                    &path,
                    format!("the sweep `{name}` varies `{path}` twice"),
                    "keep one of the two",
                );
            }
        }
        sweep
    }

    /// A path may be one quoted key, or dotted keys, which TOML makes into tables.
    fn varied(&mut self, above: &[Name], table: &Node, found: &mut Vec<Vary>) {
        for (key, node) in table.entries() {
            let own = if above.is_empty() {
                Path::keys_in(&Span::whole("", key.to_string()))
            } else {
                vec![key.clone()]
            };
            let own = own.into_iter().map(|name| Name {
                span: key.span.clone(),
                ..name
            });
            let keys: Vec<Name> = above.iter().cloned().chain(own).collect();
            let shown = keys
                .iter()
                .map(|name| write::path_key(&name.shown))
                .collect::<Vec<_>>()
                .join(".");
            if node.entries().next().is_some() {
                self.varied(&keys, node, found);
            } else if let Some(values) = node.text() {
                let values = values.unescaped(&shown);
                let path = Path::new(keys, shown, &key.span).map_err(Mistakes::from);
                match path.and_then(|path| Vary::new(&path, &values)) {
                    Ok(vary) => found.push(vary),
                    Err(mistakes) => self.mistakes.extend(mistakes),
                }
            } else {
                let advice = "write a list as \"2, 3, 5\", or a range as \"2..6\"";
                self.refuse_value(
                    node,
                    format!("the values of `{shown}` must be one text in quotes"),
                    advice,
                );
            }
        }
    }

    pub fn chart(
        &mut self,
        name: &Name,
        node: &Node,
        [variants, sides, sweeps]: [&Keyed; 3],
    ) -> ChartRequest {
        let keys = [
            "kind", "show", "variants", "sides", "sweep", "title", "subtitle", "about",
        ];
        self.known_keys(node, &format!("the chart `{name}`"), &keys);
        let mut chart = ChartRequest {
            name: name.clone(),
            kind: self.chart_kind(name, node),
            show: Vec::new(),
            variants: Vec::new(),
            sides: Vec::new(),
            sweep: None,
            title: None,
            subtitle: None,
            about: None,
        };
        for (key, node) in node.entries() {
            match &*key.key {
                "show" => chart.show = self.names(key, node),
                "variants" => chart.variants = self.variant_names(key, node, variants),
                "sides" => {
                    chart.sides = self.names(key, node);
                    chart
                        .sides
                        .retain(|name| self.is_among(name, "side", sides));
                }
                "sweep" => {
                    chart.sweep = Some(self.name(key, node))
                        .filter(|name| self.is_among(name, "sweep", sweeps))
                }
                "title" => chart.title = self.note(key, node),
                "subtitle" => chart.subtitle = self.note(key, node),
                "about" => chart.about = self.note(key, node),
                _ => {}
            }
        }
        chart
    }

    fn chart_kind(&mut self, chart: &Name, node: &Node) -> ChartKind {
        let written = node.get("kind").map(Node::text_as_name);
        let advice = |written: &str| choices(written, CHART_KINDS.map(|(name, _)| name));
        match written {
            Some(kind) => match CHART_KINDS.iter().find(|(name, _)| *name == &*kind.key) {
                Some(&(_, kind)) => return kind,
                None => self.refuse(
                    &kind,
                    format!("there is no kind of chart called `{kind}`"),
                    advice(&kind.shown),
                ),
            },
            None => self.refuse(
                chart,
                format!("the chart `{chart}` has no `kind`"),
                advice(""),
            ),
        }
        ChartKind::Variants
    }
}
