//! Builds a [`Case`] from its merged layers, and finds the mistakes that show only when they are
//! together.

use super::case::*;
use super::layer::{goal, published};
use super::limits::{MOST_CARDS, MOST_MISTAKES, MOST_TABLE_ROWS, MOST_UNITS, MOST_ZONES, grouped};
use super::merge::too_many_rows;
use super::rolls::ENDLESS;
use super::step_order::steps_in_order;
use super::suggest::choices;
use super::tree::{Node, Rolls, Value};
use super::{Mistake, Mistakes, Name, Span, did_you_mean};
use rustc_hash::FxHashMap;

pub const USUAL_TURNS: i64 = 24;

/// The case has no variant or side yet.
pub fn build(rules: &Node, mistakes: &mut Mistakes) -> Case {
    let mut builder = Builder {
        rules,
        mistakes,
        rows_left: MOST_TABLE_ROWS,
    };
    let check = |(name, node): &(Name, Node)| {
        Some(Check {
            sentence: name.clone(),
            condition: node.text()?.clone(),
        })
    };
    Case {
        variant: String::new(),
        side: None,
        turns: match rules.get("turns") {
            None => Turns::Unstated,
            Some(turns) => match turns.number() {
                Some(most) => Turns::AtMost(most as u32),
                None => Turns::UntilItEnds(turns.span.clone()),
            },
        },
        battle: None,
        parameters: rules
            .section("parameters")
            .filter_map(|(name, node)| builder.parameter(name, node))
            .collect(),
        zones: builder.zones(),
        tables: rules
            .section("tables")
            .filter_map(|(name, node)| builder.table(name, name, node))
            .collect(),
        state: rules.section("state").map(state_variable).collect(),
        decks: rules
            .section("decks")
            .map(|(name, node)| builder.deck(name, node))
            .collect(),
        steps: steps_in_order(rules, builder.mistakes),
        measures: rules
            .section("measures")
            .filter_map(|(name, node)| builder.question(name, node))
            .collect(),
        checks: rules.section("checks").filter_map(check).collect(),
        player: player(rules),
    }
}

fn player(rules: &Node) -> Player {
    let stated = |key: &str| rules.get("player")?.get(key);
    let plays = stated("plays").and_then(Node::word);
    Player {
        goal: stated("goal").and_then(goal),
        plays_best: plays.is_none_or(|word| &*word.key == "best"),
    }
}

/// The battle's decks, as this side's parameters make them.
pub fn shared_decks(rules: &Node, mistakes: &mut Mistakes) -> Vec<Deck> {
    let mut builder = Builder {
        rules,
        mistakes,
        rows_left: 0,
    };
    let decks = rules
        .get("battle")
        .into_iter()
        .flat_map(|battle| battle.section("decks"));
    decks.map(|(name, node)| builder.deck(name, node)).collect()
}

fn constant(node: &Node) -> Option<Constant> {
    match &node.value {
        Value::Number(number) => Some(Constant::Number(*number)),
        Value::YesNo(yes) => Some(Constant::YesNo(*yes)),
        Value::Word(word) => Some(Constant::Word(word.clone())),
        _ => None,
    }
}

/// Notes are left out, since they are text and not words.
fn settings<'a>(entries: impl Iterator<Item = &'a (Name, Node)>) -> Vec<Setting> {
    entries
        .filter_map(|(name, node)| {
            Some(Setting {
                name: name.clone(),
                value: constant(node)?,
                span: node.span.clone(),
            })
        })
        .collect()
}

fn attributes(owner: &Node, own_key: &str) -> Vec<Setting> {
    settings(owner.entries().filter(|(name, _)| &*name.key != own_key))
}

pub fn state_variable((name, node): &(Name, Node)) -> StateVariable {
    let fill = match &node.value {
        Value::Filled(fill, _) => constant(fill).map(|value| (value, fill.span.clone())),
        _ => None,
    };
    StateVariable {
        name: name.clone(),
        fill,
        cells: settings(node.entries()),
    }
}

struct Builder<'a> {
    rules: &'a Node,
    mistakes: &'a mut Mistakes,
    rows_left: usize,
}

impl Builder<'_> {
    fn refuse(&mut self, span: &Span, message: String, advice: impl Into<String>) {
        self.mistakes
            .push(Mistake::at(span, message).advise(advice));
    }

    fn parameter(&mut self, name: &Name, node: &Node) -> Option<Setting> {
        let Some(value) = node.get("value") else {
            self.refuse_missing_value("parameter", name, "add value = ...");
            return None;
        };
        Some(Setting {
            name: name.clone(),
            value: constant(value)?,
            span: value.span.clone(),
        })
    }

    /// For a parameter or measure. A layer that meant to amend one has probably misspelt its name.
    fn refuse_missing_value(&mut self, what: &str, name: &Name, advice: &str) {
        let section = self.rules.get(&format!("{what}s"));
        if self.mistakes.len() >= MOST_MISTAKES {
            return;
        }
        let whole = section
            .into_iter()
            .flat_map(Node::entries)
            .filter(|(_, node)| node.get("value").is_some());
        let meant = did_you_mean(&name.shown, whole.map(|(name, _)| &*name.shown));
        let message = format!("the {what} `{name}` has no `value`");
        self.refuse(
            &name.span,
            message,
            meant.unwrap_or_else(|| advice.to_owned()),
        );
    }

    fn zones(&mut self) -> Vec<Zone> {
        let zones: Vec<Zone> = self.rules.section("zones").map(zone).collect();
        if let Some(extra) = zones.get(MOST_ZONES) {
            let message = format!(
                "there are {} zones, and the limit is {MOST_ZONES}",
                zones.len()
            );
            self.refuse(&extra.name.span, message, "join some zones together");
        }
        let units: i64 = zones
            .iter()
            .filter_map(|zone| zone.units.count())
            .map(i64::from)
            .sum();
        if let Some(largest) = zones
            .iter()
            .max_by_key(|zone| zone.units.count())
            .filter(|_| units > MOST_UNITS)
        {
            let limit = grouped(MOST_UNITS);
            let message = format!("the side has {units} units, and the limit is {limit}");
            self.refuse(
                &largest.name.span,
                message,
                "leave out `units` where a zone can use any number of orders",
            );
        }
        let mut homes = FxHashMap::default();
        for zone in &zones {
            let Units::Named(units) = &zone.units else {
                continue;
            };
            for Unit { name, .. } in units {
                if let Some(other) = homes.insert(&name.key, &zone.name) {
                    let message = format!(
                        "there is a unit called `{name}` in both `{other}` and `{}`",
                        zone.name
                    );
                    self.refuse(
                        &name.span,
                        message,
                        format!("give each its own name, such as \"Second {name}\""),
                    );
                }
            }
        }
        zones
    }

    /// `outermost` is the table that the rules name.
    fn table(&mut self, outermost: &Name, name: &Name, node: &Node) -> Option<Table> {
        let rows = match &node.value {
            Value::Rolls(rolls) if !rolls.rows.is_empty() => self.rolls(outermost, rolls)?,
            Value::Table(words) if words.iter().any(|(_, node)| node.text().is_none()) => {
                let rows = words.iter().filter(|(_, node)| node.text().is_none());
                let rows =
                    rows.map(|(key, node)| Some((key.clone(), self.entry(outermost, key, node)?)));
                Rows::Words(rows.collect::<Option<_>>()?)
            }
            Value::Removed => return None,
            _ => {
                let message = format!("the table `{outermost}` has no rows here");
                self.refuse(&node.span, message, "add a row, such as 1-3 = \"hold\"");
                return None;
            }
        };
        Some(Table {
            name: name.clone(),
            rows,
        })
    }

    fn rolls(&mut self, table: &Name, rolls: &Rolls) -> Option<Rows> {
        if let Some(otherwise) = &rolls.otherwise {
            return self.rolls(table, &rolls.filled_with(otherwise));
        }
        let mut rows: Vec<RollRow> = Vec::with_capacity(rolls.rows.len());
        for (&low, row) in &rolls.rows {
            rows.push(RollRow {
                low: if low == -ENDLESS { row.high } else { low },
                high: if row.high == ENDLESS { low } else { row.high },
                span: row.key.span.clone(),
                entry: self.entry(table, &row.key, &row.entry)?,
            });
        }
        let open_above = rolls
            .rows
            .values()
            .next_back()
            .is_some_and(|row| row.high == ENDLESS);
        Some(Rows::Rolls {
            rows,
            open_below: rolls.rows.contains_key(&-ENDLESS),
            open_above,
        })
    }

    fn entry(&mut self, table: &Name, key: &Name, node: &Node) -> Option<Entry> {
        if self.rows_left == 0 {
            self.mistakes.push(too_many_rows(table));
            return None;
        }
        self.rows_left -= 1;
        match constant(node) {
            Some(value) => Some(Entry::Value(value)),
            None => self.table(table, key, node).map(Entry::Table),
        }
    }

    fn deck(&mut self, name: &Name, deck: &Node) -> Deck {
        let cards = deck.section("cards").filter(|(_, card)| !card.is_removed());
        let cards: Vec<Card> = cards.map(|(name, card)| self.card(name, card)).collect();
        let size: i64 = cards.iter().map(|card| i64::from(card.count)).sum();
        if deck.get("cards").is_none() {
            let advice = format!(
                "list them under [decks.{name}.cards], or check the spelling of the deck's name"
            );
            self.refuse(
                &name.span,
                format!("the deck `{name}` has no cards"),
                advice,
            );
        } else if size > MOST_CARDS {
            let limit = grouped(MOST_CARDS);
            let message = format!("the deck `{name}` has {size} cards, and the limit is {limit}");
            self.refuse(
                &name.span,
                message,
                "use fewer cards in the same proportions",
            );
        }
        let hand_from = deck.get("hand").and_then(Node::word).cloned();
        let hand = match &hand_from {
            Some(parameter) => {
                Some(self.count_from(&format!("the size of the hand of `{name}`"), parameter, 1))
            }
            None => deck.get("hand").and_then(Node::number),
        };
        Deck {
            name: name.clone(),
            hand: hand.map(|hand| hand as u32),
            hand_from,
            cards,
        }
    }

    fn card(&mut self, name: &Name, card: &Node) -> Card {
        let stated = card.get("count");
        let count_from = stated.and_then(Node::word).cloned();
        let count = match &count_from {
            Some(parameter) => {
                self.count_from(&format!("the count of the card `{name}`"), parameter, 0)
            }
            None => stated.and_then(Node::number).unwrap_or(1),
        };
        Card {
            name: name.clone(),
            count: count as u32,
            count_from,
            attributes: attributes(card, "count"),
        }
    }

    /// A number of cards that a parameter gives. `what` is that number, for a message.
    fn count_from(&mut self, what: &str, parameter: &Name, least: i64) -> i64 {
        let stated = self
            .rules
            .get("parameters")
            .and_then(|all| all.get(&parameter.key));
        match stated.and_then(|stated| stated.get("value")) {
            Some(Node {
                value: Value::Number(count),
                ..
            }) if (least..=MOST_CARDS).contains(count) => return *count,
            Some(Node {
                value: Value::YesNo(yes),
                ..
            }) if least == 0 => return i64::from(*yes),
            Some(other) => {
                let message = format!("`{parameter}` is {what}, and is past its limit");
                self.refuse(
                    &other.span,
                    message,
                    format!(
                        "write a whole number from {least} to {}",
                        grouped(MOST_CARDS)
                    ),
                );
            }
            // A parameter with no value has its own message.
            None if stated.is_some() || self.mistakes.len() >= MOST_MISTAKES => {}
            None => {
                let advice = match parameter.key.parse::<i64>() {
                    Ok(count) => format!("write {count} with no quotes"),
                    Err(_) => choices(
                        &parameter.shown,
                        self.rules
                            .section("parameters")
                            .map(|(name, _)| &*name.shown),
                    ),
                };
                let message = format!("{what} is `{parameter}`, but there is no such parameter");
                self.refuse(&parameter.span, message, advice);
            }
        }
        least
    }

    fn question(&mut self, name: &Name, node: &Node) -> Option<Question> {
        let Some(value) = node.get("value").and_then(Node::text) else {
            self.refuse_missing_value("measure", name, "add value = \"...\"");
            return None;
        };
        let better = node.get("better").and_then(Node::word);
        let show_as = node.get("show_as").and_then(Node::word);
        Some(Question {
            name: name.clone(),
            value: value.clone(),
            label: node.text_at("label"),
            about: node.text_at("about"),
            better: better.map(|word| {
                if &*word.key == "higher" {
                    Better::Higher
                } else {
                    Better::Lower
                }
            }),
            show_as: show_as.map(|word| match &*word.key {
                "percent" => (ShowAs::Percent, word.span.clone()),
                _ => (ShowAs::Number, word.span.clone()),
            }),
            published: node.get("published").and_then(published),
        })
    }
}

fn zone((name, zone): &(Name, Node)) -> Zone {
    let unit = |(name, unit): &(Name, Node)| Unit {
        name: name.clone(),
        attributes: settings(unit.entries()),
    };
    let units = match zone.get("units").map(|units| &units.value) {
        Some(Value::Number(count)) => Units::Counted(*count as u32),
        Some(Value::Table(units) | Value::Filled(_, units)) => Units::Named(
            units
                .iter()
                .filter(|(_, unit)| !unit.is_removed())
                .map(unit)
                .collect(),
        ),
        _ => Units::Unstated,
    };
    Zone {
        name: name.clone(),
        units,
        attributes: attributes(zone, "units"),
    }
}
