//! Parses a path such as `zones.right.units`, and finds the value that some rules have there.

use super::build::USUAL_TURNS;
use super::dotted_names::abbreviation_in;
use super::flag::{marks, split_at, unquoted};
use super::layer::{BATTLE_KEYS, LAYER_KEYS, Owner, PLAYER_KEYS, Vocabulary, is_section};
use super::limits::{LAST_NUMBERED_CELL, MOST_NESTING};
use super::merge::is_live;
use super::rolls::{spell, stretches};
use super::suggest::choices;
use super::tree::{Node, Value};
use super::{Mistake, Name, Span, did_you_mean};
use std::sync::Arc;

const EXAMPLES: &str =
    "write a parameter's name, `turns`, or a path such as `zones.right.units` or `tables.swing.1`";

#[derive(Debug, Clone)]
pub struct Path {
    /// As typed.
    pub shown: String,
    /// The one side that it leads into.
    pub side: Option<Name>,
    pub is_in_battle: bool,
    /// From the top of a layer or battle, so a bare name has `parameters` before it.
    pub keys: Vec<Name>,
    pub span: Span,
    /// Whether it was written as just `SIDE.PARAMETER`.
    is_short: bool,
}

/// How far some rules go along a path that they don't have.
pub struct Miss {
    pub depth: usize,
    /// The path ends at a stretch of rolls, and the table has a part of it.
    pub has_some_rolls: bool,
    last_found: Node,
}

/// Whether the value at these keys of a layer is rule text.
pub fn holds_rule_text(keys: &[impl AsRef<str>]) -> bool {
    let keys: Vec<&str> = keys.iter().map(AsRef::as_ref).collect();
    matches!(
        keys[..],
        ["steps" | "measures" | "checks", _] | ["steps", _, "text"] | ["measures", _, "value"]
    )
}

impl Path {
    pub fn parse(span: &Span) -> Result<Self, Mistake> {
        Self::new(Self::keys_in(span), span.text().to_owned(), span)
    }

    /// Two dots together belong to a roll, as in `tables.morale.-2..0`.
    pub fn keys_in(span: &Span) -> Vec<Name> {
        let text = span.text();
        let mut dots = marks(text, b'.');
        dots.retain(|&at| !text[..at].ends_with('.') && !text[at + 1..].starts_with('.'));
        split_at(span, &dots)
            .iter()
            .map(unquoted)
            .map(|span| Name::new(span.text(), span.clone()))
            .collect()
    }

    pub fn new(mut keys: Vec<Name>, shown: String, span: &Span) -> Result<Self, Mistake> {
        if keys.len() > MOST_NESTING || keys.iter().any(|name| name.key.is_empty()) {
            let advice = format!("{EXAMPLES}; a name with a dot in it needs quotes");
            return Err(
                Mistake::at(span, format!("`{shown}` cannot be read as a path")).advise(advice),
            );
        }
        let is_section = |name: &Name| is_section(&name.key);
        let is_player = |name: &Name| &*name.key == "player";
        let is_short = keys.len() == 2;
        let is_in_battle = keys.len() > 1 && &*keys[0].key == "battle";
        let side = match &keys[..] {
            [_, section, _, ..] if is_in_battle && BATTLE_KEYS[1..].contains(&&*section.key) => {
                keys.remove(0);
                None
            }
            _ if is_in_battle => {
                let advice = "a battle has `state`, `decks` and `steps`: \
                    write it as in `battle.state.weather`";
                return Err(
                    Mistake::at(span, format!("`{shown}` names no value of a battle"))
                        .advise(advice),
                );
            }
            [first, _, _, ..] if &*first.key == "sides" => keys.drain(..2).nth(1),
            // Only the file can tell whether this is a side, or a slip.
            [first, _] if !is_section(first) => Some(keys.remove(0)),
            [first, second, ..] if !is_section(first) && is_section(second) => Some(keys.remove(0)),
            [first, second, _] if !is_section(first) && is_player(second) => Some(keys.remove(0)),
            _ => None,
        };
        match &keys[..] {
            [only] if &*only.key == "turns" => {}
            [_] => keys.insert(0, Name::new("parameters", span.clone())),
            [first, name, _, ..] if &*first.key == "parameters" => {
                let message = format!("the path `{shown}` goes on past the name of a parameter");
                let advice = format!("to change its value, write only `{name}`");
                return Err(Mistake::at(span, message).advise(advice));
            }
            [first, key] if is_player(first) && PLAYER_KEYS.contains(&&*key.key) => {}
            [first, ..] if is_player(first) => return Err(no_key_of_player(&shown, span)),
            [first, ..] if !is_section(first) => {
                return Err(abbreviation_in(span).unwrap_or_else(|| bad_start(first, span, &[])));
            }
            _ => {}
        }
        Ok(Self {
            shown,
            side,
            is_in_battle,
            keys,
            span: span.clone(),
            is_short,
        })
    }

    /// The other reading of `player.goal` or `player.plays`. The file says which is meant.
    pub fn as_key_of_player(&self) -> Option<Self> {
        let (side, key) = (self.side.as_ref()?, self.parameter()?);
        let fits = self.is_short && &*side.key == "player" && PLAYER_KEYS.contains(&&*key.key);
        fits.then(|| Self {
            side: None,
            keys: vec![side.clone(), key.clone()],
            ..self.clone()
        })
    }

    /// Whether every case has a value here, stated or not.
    pub fn has_default(&self) -> bool {
        matches!(self.plain_keys()[..], ["turns"] | ["player", _])
    }

    /// For a path that [`Self::has_default`].
    pub fn is_stated_in(&self, layer: &Node) -> bool {
        let mut keys = self.keys.iter();
        keys.try_fold(layer, |node, name| node.get(&name.key))
            .is_some()
    }

    /// For a path whose side is none of these.
    pub fn no_such_side(&self, sides: &[String]) -> Mistake {
        let side = self.side.as_ref().unwrap_or(&self.keys[0]);
        if &*side.key == "player" && self.is_short {
            return no_key_of_player(&self.shown, &self.span);
        }
        if !super::key_of(&self.shown).starts_with("sides") {
            return bad_start(side, &self.span, sides);
        }
        let advice = choices(&side.shown, sides.iter().map(String::as_str));
        Mistake::at(&side.span, format!("there is no side `{side}`")).advise(advice)
    }

    /// From the top of a layer.
    pub fn keys_in_layer(&self) -> Vec<Name> {
        let battle = self
            .is_in_battle
            .then(|| Name::new("battle", self.span.clone()));
        battle
            .into_iter()
            .chain(self.keys.iter().cloned())
            .collect()
    }

    /// The part of a layer that the keys start from.
    pub fn home<'a>(&self, layer: &'a mut Node) -> Option<&'a mut Node> {
        if self.is_in_battle {
            layer.get_mut("battle")
        } else {
            Some(layer)
        }
    }

    pub fn plain_keys(&self) -> Vec<&str> {
        self.keys.iter().map(|name| &*name.key).collect()
    }

    /// What two spellings of one path have in common.
    pub fn identity(&self) -> (Option<Arc<str>>, bool, Vec<Arc<str>>) {
        let key = |name: &Name| name.key.clone();
        let keys = self.keys.iter().map(key).collect();
        (self.side.as_ref().map(key), self.is_in_battle, keys)
    }

    /// `None` if the path leads to anything else.
    pub fn parameter(&self) -> Option<&Name> {
        match &self.keys[..] {
            [section, name] if &*section.key == "parameters" => Some(name),
            _ => None,
        }
    }

    pub fn holds_rule_text(&self) -> bool {
        holds_rule_text(&self.plain_keys())
    }

    pub fn is_about_reporting(&self) -> bool {
        matches!(
            self.plain_keys()[..],
            [
                "measures",
                _,
                "label" | "better" | "published" | "show_as" | "about"
            ]
        )
    }

    /// The value here, as a change would state it: a card's count, a step's text, and so on.
    pub fn find(&self, rules: &Node, vocabulary: &Vocabulary) -> Result<Node, Miss> {
        let keys = self.plain_keys();
        // Walk down the keys. The last may name something that the rules have without stating it.
        let no_battle = Node::new(Value::Removed, &self.span);
        let mut node = if self.is_in_battle {
            rules.get("battle").unwrap_or(&no_battle)
        } else {
            rules
        };
        for (depth, key) in keys.iter().enumerate() {
            let is_step = depth == 1 && keys[0] == "steps";
            match child(node, key)
                .filter(|child| !child.is_removed() && (!is_step || is_live(child)))
            {
                Some(child) => node = child,
                None => {
                    let unstated = if depth + 1 == keys.len() || self.has_default() {
                        unstated(&keys, node, vocabulary)
                    } else {
                        None
                    };
                    let miss = || Miss {
                        depth,
                        has_some_rolls: has_some_rolls(node, key),
                        last_found: node.clone(),
                    };
                    return unstated
                        .map(|value| Node::new(value, &self.span))
                        .ok_or_else(miss);
                }
            }
        }
        // Where the standard shape has a table, the path means its main value.
        let one = Node::new(Value::Number(1), &self.span);
        let main_value = match (&keys[..], &node.value) {
            (["steps", _], _) => node.get("text"),
            (["measures" | "parameters", _], _) => node.get("value"),
            (["decks", _, "cards", _], _) => node.get("count").or(Some(&one)),
            (_, Value::Filled(fill, cells)) if cells.is_empty() => Some(&**fill),
            _ => None,
        };
        Ok(main_value.unwrap_or(node).clone())
    }

    /// `rules` is any of the cases that were searched.
    pub fn not_found(&self, miss: &Miss, rules: &Node) -> Mistake {
        let name = &self.keys[miss.depth.max(1).min(self.keys.len() - 1)];
        let is_parameter = self.parameter().is_some();
        let beside: Vec<String> = match &miss.last_found.value {
            _ if miss.depth == 0 => Vec::new(),
            Value::Rolls(rolls) => rolls
                .rows
                .iter()
                .map(|(&low, row)| spell((low, row.high)))
                .collect(),
            Value::Filled(fill, _) if !fill.is_removed() => rules
                .section("zones")
                .map(|(name, _)| name.to_string())
                .collect(),
            _ => {
                let present = miss
                    .last_found
                    .entries()
                    .filter(|(name, node)| !node.is_removed() && &*name.key != "about");
                present.map(|(name, _)| name.to_string()).collect()
            }
        };
        let beside = beside
            .iter()
            .map(String::as_str)
            .chain(is_parameter.then_some("turns"));
        let elsewhere = ["state", "tables", "steps"].into_iter().find(|section| {
            is_parameter
                && rules
                    .get(section)
                    .is_some_and(|section| section.get(&name.key).is_some())
        });
        let advice = match elsewhere {
            Some(section) => format!("did you mean `{section}.{name}`?"),
            None => choices(&name.shown, beside),
        };
        let message = if is_parameter {
            format!("there is no parameter `{name}` to change")
        } else {
            format!(
                "there is no `{}` to change: `{name}` was not found",
                self.shown
            )
        };
        Mistake::at(&name.span, message).advise(advice)
    }
}

fn bad_start(first: &Name, span: &Span, sides: &[String]) -> Mistake {
    let starts = LAYER_KEYS
        .into_iter()
        .filter(|key| is_section(key))
        .chain(["player", "battle", "sides"])
        .chain(sides.iter().map(String::as_str));
    let advice = did_you_mean(&first.shown, starts).unwrap_or_else(|| EXAMPLES.into());
    Mistake::at(span, format!("a path cannot start with `{first}`")).advise(advice)
}

fn no_key_of_player(shown: &str, span: &Span) -> Mistake {
    Mistake::at(span, format!("`{shown}` names no value of the player"))
        .advise("write `player.goal` or `player.plays`")
}

fn child<'a>(node: &'a Node, key: &str) -> Option<&'a Node> {
    let Value::Rolls(rolls) = &node.value else {
        return node.get(key);
    };
    if key == "otherwise" {
        return rolls.otherwise.as_ref().map(|row| &row.entry);
    }
    let stretches = stretches(key)?;
    let is_covered = stretches
        .iter()
        .all(|&stretch| rolls.gaps(stretch).is_empty());
    rolls
        .touching(stretches[0])
        .last()
        .filter(|_| is_covered)
        .map(|(_, row)| row)
        .or(rolls.otherwise.as_ref())
        .map(|row| &row.entry)
}

fn has_some_rolls(node: &Node, key: &str) -> bool {
    let Value::Rolls(rolls) = &node.value else {
        return false;
    };
    !rolls.is_list
        && stretches(key)
            .into_iter()
            .flatten()
            .any(|stretch| rolls.touching(stretch).next().is_some())
}

/// A value that the rules have although the file doesn't state it.
fn unstated(keys: &[&str], parent: &Node, vocabulary: &Vocabulary) -> Option<Value> {
    let (owner, attribute) = match *keys {
        ["turns"] => return Some(Value::Number(USUAL_TURNS)),
        ["player", key] => {
            let word = if key == "plays" { "best" } else { "none" };
            return Some(Value::Word(Name::new(word, parent.span.clone())));
        }
        ["decks", _, "cards", _, "count"] => return Some(Value::Number(1)),
        ["state", _, cell] => {
            let is_numbered = cell
                .parse()
                .is_ok_and(|cell| (0..=LAST_NUMBERED_CELL).contains(&cell));
            let start = match &parent.value {
                Value::Filled(fill, _) => fill.value.clone(),
                _ => blank(&parent.entries().next()?.1.value, &parent.span),
            };
            return (is_numbered || vocabulary.word_keys.contains(cell)).then_some(start);
        }
        ["zones", _, attribute] => (Owner::Zone, attribute),
        ["zones", _, "units", _, attribute] => (Owner::Unit, attribute),
        ["decks", _, "cards", _, attribute] => (Owner::Card, attribute),
        _ => return None,
    };
    vocabulary
        .attributes
        .get(&(owner, attribute.into()))
        .map(|sibling| blank(sibling, &parent.span))
}

/// The 0, `false` or `none` of the same kind.
fn blank(value: &Value, span: &Span) -> Value {
    match value {
        Value::Word(_) => Value::Word(Name::new("none", span.clone())),
        Value::YesNo(_) => Value::YesNo(false),
        _ => Value::Number(0),
    }
}
