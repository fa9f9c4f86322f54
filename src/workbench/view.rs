//! One layer of a scenario, as a form sees it: the rule that it gives, and what it is laid on.

use std::sync::Arc;

use super::tree::{Single, Tree};
use crate::rules::Endings;
use crate::scenario::{Case, Mistakes, ScenarioFile, UNTIL_IT_ENDS, USUAL_TURNS, key_of};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Layer {
    Plain,
    Variant {
        name: String,
        /// For what the variant says of this side alone.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        side: Option<String>,
    },
    Side {
        name: String,
    },
}

impl Layer {
    pub fn variant(name: &str) -> Self {
        Self::Variant {
            name: name.trim().to_owned(),
            side: None,
        }
    }

    /// Where the layer's own keys are written.
    pub fn path(&self) -> Vec<String> {
        match self {
            Self::Plain => Vec::new(),
            Self::Side { name } => path(&["sides", name]),
            Self::Variant { name, side: None } => path(&["variants", name]),
            Self::Variant {
                name,
                side: Some(side),
            } => path(&["variants", name, "sides", side]),
        }
    }
}

pub fn path(keys: &[&str]) -> Vec<String> {
    keys.iter().map(|&key| key.to_owned()).collect()
}

pub fn child(path: &[String], key: &str) -> Vec<String> {
    [path, &[key.to_owned()]].concat()
}

pub fn is_of_player(path: &[String]) -> bool {
    path == ["player", "goal"] || path == ["player", "plays"]
}

/// The battle has its state, decks and steps in the same shape as a layer has.
pub fn outside_battle(path: &[String]) -> &[String] {
    match path {
        [first, rest @ ..] if first == "battle" => rest,
        _ => path,
    }
}

/// Less any that has a mistake.
pub fn all_cases(file: &ScenarioFile) -> Vec<Arc<Case>> {
    file.every_case(&[]).flatten().collect()
}

/// The keys of each side's zones. No variant can change them.
pub fn zones_by_side(file: &ScenarioFile) -> Vec<Vec<String>> {
    let zones = |side| {
        let case = file.case(0, side, &[]).ok()?;
        Some(
            case.zones
                .iter()
                .map(|zone| zone.name.key.to_string())
                .collect(),
        )
    };
    every_side(file).into_iter().filter_map(zones).collect()
}

/// `None` stands for a file with no sides.
fn every_side(file: &ScenarioFile) -> Vec<Option<usize>> {
    match file.sides().len() {
        0 => vec![None],
        count => (0..count).map(Some).collect(),
    }
}

/// Whether any case of a file can end, and what `turns` is where the file states none.
pub fn usual_turns(file: &ScenarioFile) -> (bool, Single) {
    let endings = Endings::of_cases(&all_cases(file));
    match (endings.first.is_some(), endings.is_in_every_case) {
        (true, true) => (true, Single::Word(UNTIL_IT_ENDS.into())),
        (can_end, _) => (can_end, Single::Number(USUAL_TURNS)),
    }
}

/// What messages call a text that comes with no name.
pub const FILE_NAME: &str = "rule.toml";

pub fn read(text: &str) -> Result<ScenarioFile, Mistakes> {
    ScenarioFile::read(FILE_NAME, text.as_bytes())
}

pub struct View {
    pub file: ScenarioFile,
    /// As the file spells it.
    pub layer: Layer,
    pub variant: usize,
    pub side: Option<usize>,
    /// With this layer and all those beneath it.
    pub rules: Tree,
    /// With only those beneath it.
    pub beneath: Tree,
    /// What the layer itself states.
    pub own: Tree,
}

impl View {
    /// `None` if the file has no such layer.
    pub fn new(file: &ScenarioFile, layer: &Layer) -> Option<Self> {
        let (variant, side) = match layer {
            Layer::Plain => ("baseline", None),
            Layer::Side { name } => ("baseline", Some(name)),
            Layer::Variant { name, side } => (name.as_str(), side.as_ref()),
        };
        let mut variants = file.variants().iter();
        let variant = variants.position(|known| key_of(&known.name) == key_of(variant))?;
        let side = match side {
            Some(side) => Some(
                file.sides()
                    .iter()
                    .position(|known| key_of(known) == key_of(side))?,
            ),
            None => None,
        };
        Some(Self::of(file, variant, side))
    }

    pub fn of(file: &ScenarioFile, variant: usize, side: Option<usize>) -> Self {
        let layer = match (variant, side.map(|side| file.sides()[side].clone())) {
            (0, None) => Layer::Plain,
            (0, Some(name)) => Layer::Side { name },
            (_, side) => Layer::Variant {
                name: file.variants()[variant].name.clone(),
                side,
            },
        };
        let top = file.top_layer(variant, side);
        let tree = |node| Tree::of(node).unwrap_or_else(Tree::empty);
        Self {
            file: file.clone(),
            layer,
            variant,
            side,
            rules: tree(&top.rules),
            beneath: tree(&top.beneath),
            own: tree(&top.own),
        }
    }

    /// Whether the layer changes something that the layers beneath it have, or whose owner they
    /// have.
    pub fn overrides(&self, path: &[String]) -> bool {
        let is_beneath = |path: &[String]| self.beneath.at(path).is_some();
        self.own.at(path).is_some()
            && (is_beneath(path)
                || (path == ["turns"] || is_of_player(path)) && self.layer != Layer::Plain
                || path.len() > 2 && is_beneath(&path[..path.len() - 1]))
    }

    /// The paths under which this layer can change state and decks: its own, and the battle's.
    pub fn owners(&self) -> Vec<Vec<String>> {
        let battle = (self.side.is_none() && self.file.is_battle()).then(|| path(&["battle"]));
        [Vec::new()].into_iter().chain(battle).collect()
    }

    /// The sides of the cases that the layer is part of. `None` stands for a file with no sides.
    pub fn sides_in_view(&self) -> Vec<Option<usize>> {
        match self.side {
            Some(_) => vec![self.side],
            None => every_side(&self.file),
        }
    }

    /// Whether the zones belong to the sides, and none is in view.
    pub fn lacks_army(&self) -> bool {
        let has_zones =
            |layer: &crate::scenario::tree::Node| layer.section("zones").next().is_some();
        let (file, sides) = self.file.file_and_side_layers();
        self.side.is_none() && !has_zones(file) && sides.into_iter().any(has_zones)
    }
}
