//! Works out what each variable and expression of a case can be.

use std::cell::Cell;
use std::collections::VecDeque;

use super::Rules;
use super::kinds::{Class, Kinds};
use super::symbols::{Held, Symbol};
use super::tables::LookUpRows;
use super::tree::{
    Each, Expr, Form, Function, Gather, List, MeasureName, Statement, Tally, Target,
};
use crate::rules::syntax::Assign;

/// Words and rows looked at; no case that fits the limit on instructions comes near it.
const MOST_EFFORT: usize = 30_000_000;

pub struct Inferred {
    pub variables: Vec<Kinds>,
    /// By [`Expr::id`].
    pub expressions: Vec<Kinds>,
}

/// Something that puts values into a variable or a loop variable.
enum Source<'a> {
    Value(&'a Expr),
    Number,
    List(&'a List),
    Cards(usize),
}

struct Inference<'a> {
    rules: &'a Rules<'a>,
    /// The variables, then the loop variables, then the measures.
    holders: Vec<Kinds>,
    effort: Cell<usize>,
}

/// Empty if the case is too big.
pub fn infer(rules: &Rules) -> Option<Inferred> {
    let holders =
        vec![Kinds::default(); rules.variables.len() + rules.items + rules.measures.len()];
    let mut inference = Inference {
        rules,
        holders,
        effort: Cell::new(0),
    };
    for (holder, variable) in rules.variables.iter().enumerate() {
        if let Some(start) = variable.state.map(|state| &rules.starts[state]) {
            inference.holders[holder] = start
                .fill
                .into_iter()
                .chain(start.cells.values().copied())
                .collect();
        }
    }
    inference.spread(&inference.sources());
    let mut expressions = vec![Kinds::unknown(); rules.expressions];
    for expr in rules.outermost_expressions() {
        expr.walk(&mut |expr| expressions[expr.id] = inference.kinds_of(expr));
    }
    let within_limit = inference.effort.get() <= MOST_EFFORT;
    inference.holders.truncate(rules.variables.len());
    within_limit.then_some(Inferred {
        variables: inference.holders,
        expressions,
    })
}

impl<'a> Inference<'a> {
    fn item(&self, item: usize) -> usize {
        self.rules.variables.len() + item
    }

    fn measure(&self, measure: usize) -> usize {
        self.item(self.rules.items) + measure
    }

    fn sources(&self) -> Vec<(usize, Source<'a>)> {
        let mut sources = Vec::new();
        let from_list = |each: &'a Each| (self.item(each.item), Source::List(&each.list));
        for statement in self.rules.statements() {
            match statement {
                Statement::Assign {
                    target: Target::Variable(variable, _),
                    how,
                    value,
                    ..
                } => {
                    sources.push((
                        *variable,
                        if *how == Assign::Set {
                            Source::Value(value)
                        } else {
                            Source::Number
                        },
                    ));
                }
                Statement::For { each, .. } => sources.push(from_list(each)),
                _ => {}
            }
        }
        for expr in self.rules.outermost_expressions() {
            expr.walk(&mut |expr| match &expr.form {
                Form::Over(_, each, _) => sources.push(from_list(each)),
                Form::Play(deck, item, _) => sources.push((self.item(*item), Source::Cards(*deck))),
                _ => {}
            });
        }
        for (index, measure) in self.rules.measures.iter().enumerate() {
            sources.extend(
                measure
                    .zone_item
                    .map(|item| (self.item(item), Source::List(&List::Zones))),
            );
            sources.push((self.measure(index), Source::Value(&measure.value)));
        }
        sources
    }

    /// Lets each source widen its holder, and again whenever something that it reads has widened.
    fn spread(&mut self, sources: &[(usize, Source<'a>)]) {
        let mut readers = vec![Vec::new(); self.holders.len()];
        for (index, (_, source)) in sources.iter().enumerate() {
            if let Source::Value(expr) | Source::List(List::UnitsOf(expr)) = *source {
                expr.walk(&mut |expr| match expr.form {
                    Form::Variable(variable, _) => readers[variable].push(index),
                    Form::Item(item) => readers[self.item(item)].push(index),
                    Form::Measure(MeasureName::Own(measure), _) => {
                        readers[self.measure(measure)].push(index)
                    }
                    _ => {}
                });
            }
        }
        let mut waiting: VecDeque<usize> = (0..sources.len()).collect();
        let mut is_waiting = vec![true; sources.len()];
        while let Some(index) = waiting.pop_front() {
            is_waiting[index] = false;
            let (holder, source) = &sources[index];
            let kinds = match source {
                Source::Value(expr) => self.kinds_of(expr),
                Source::Number => Kinds::number(),
                Source::List(list) => self.items_of(list),
                Source::Cards(deck) => self.cards_of(*deck),
            };
            if self.holders[*holder].widen(&kinds) {
                let woken = readers[*holder]
                    .iter()
                    .filter(|&&reader| !std::mem::replace(&mut is_waiting[reader], true));
                waiting.extend(woken);
            }
        }
    }

    fn spend<T>(&self, work: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        work.take_while(|_| {
            self.effort.set(self.effort.get() + 1);
            self.effort.get() <= MOST_EFFORT
        })
    }

    fn cards_of(&self, deck: usize) -> Kinds {
        match &self.rules.symbols.decks[deck] {
            cards if cards.numbers.is_some() => Kinds {
                decks: [deck].into(),
                ..Kinds::number()
            },
            cards => Kinds::words(self.spend(cards.cards.iter().copied())),
        }
    }

    fn items_of(&self, list: &List) -> Kinds {
        let symbols = &self.rules.symbols;
        let units_of = |zones: &mut dyn Iterator<Item = Symbol>| {
            Kinds::words(
                self.spend(
                    zones
                        .filter_map(|zone| symbols.units_of(symbols.zone(zone)?))
                        .flatten(),
                ),
            )
        };
        match list {
            List::Zones => Kinds::words(self.spend(symbols.zones())),
            List::Units => units_of(&mut symbols.zones()),
            List::UnitsOf(zone) => {
                let zone = self.kinds_of(zone);
                Kinds {
                    unknown: zone.unknown,
                    ..units_of(&mut zone.words.iter().copied())
                }
            }
            List::Range(..) => Kinds::number(),
        }
    }

    fn kinds_of(&self, expr: &Expr) -> Kinds {
        let rules = self.rules;
        match &expr.form {
            Form::Unknown => Kinds::unknown(),
            Form::Word(word) => Kinds::words([*word]),
            Form::Parameter(parameter) => Kinds::from_iter([rules.parameters[*parameter]]),
            Form::Table(table) => Kinds::from_iter([Held::Table(*table)]),
            Form::Variable(variable, _) => self.read_variable(*variable),
            Form::Item(item) => self.holders[self.item(*item)].clone(),
            Form::Measure(MeasureName::Own(measure), _) => {
                self.holders[self.measure(*measure)].clone()
            }
            Form::Index(parts) => self.indexed(&parts[0], &parts[1]),
            Form::Attribute(owner, name) => {
                let owners = self.kinds_of(owner);
                let held = rules
                    .owners(&owners)
                    .filter_map(|(_, owner)| rules.symbols.attribute(owner, &name.key).ok());
                Kinds {
                    unknown: owners.unknown,
                    ..self.spend(held).map(|(_, held)| held).collect()
                }
            }
            Form::Dice(dice) => match self.faces_of(&dice[1]) {
                faces if faces.yes_no && !matches!(dice[0].form, Form::Number(1)) => {
                    faces.or(&Kinds::number())
                }
                faces => faces,
            },
            Form::Call(Function::Roll, dice) => Kinds {
                throw: true,
                single: false,
                ..self.kinds_of(&dice[0])
            },
            Form::Call(Function::Last, inside) => self.kinds_of(&inside[0]),
            Form::Call(Function::Toward, ends) => {
                match self.kinds_of(&ends[0]).or(&self.kinds_of(&ends[1])).class() {
                    Class::Word => self.items_of(&List::Zones),
                    Class::Number | Class::YesNo => Kinds::number(),
                    Class::Unknown => Kinds::default(),
                    _ => Kinds::unknown(),
                }
            }
            Form::Choice(choices, last) => choices
                .iter()
                .fold(self.kinds_of(last), |kinds, (_, value)| {
                    kinds.or(&self.kinds_of(value))
                }),
            Form::Over(Gather::Best, each, _) => self.items_of(&each.list),
            Form::Draw(deck) | Form::Play(deck, ..) => self.cards_of(*deck),
            Form::YesNo(_)
            | Form::Not(_)
            | Form::Compare(..)
            | Form::Within(_)
            | Form::Logic(..) => Kinds::yes_no(),
            Form::Tally(Tally::Stall, _) | Form::Over(Gather::Any | Gather::All, ..) => {
                Kinds::yes_no()
            }
            Form::Number(_) | Form::Deck(..) | Form::Turn | Form::Turns | Form::UnitCount => {
                Kinds::number()
            }
            Form::Tally(..) | Form::Measure(..) | Form::Negate(_) | Form::Arithmetic(..) => {
                Kinds::number()
            }
            Form::Call(..) | Form::Over(..) => Kinds::number(),
        }
    }

    fn read_variable(&self, variable: usize) -> Kinds {
        let kinds = self.holders[variable].clone();
        let starts_blank = self.rules.variables[variable]
            .state
            .is_none_or(|state| self.rules.starts[state].fill.is_none());
        if starts_blank && kinds.class() == Class::Word {
            self.effort.set(self.effort.get() + kinds.words.len() / 8);
            return kinds.or(&Kinds::words([Symbol::NONE]));
        }
        kinds
    }

    fn faces_of(&self, faces: &Expr) -> Kinds {
        let faces = self.kinds_of(faces);
        match faces.class() {
            Class::Table => self
                .spend(
                    faces
                        .tables
                        .iter()
                        .flat_map(|&table| self.rules.tables[table].entries()),
                )
                .collect(),
            Class::Unknown => faces,
            _ => Kinds::number(),
        }
    }

    fn indexed(&self, base: &Expr, index: &Expr) -> Kinds {
        let (rules, bases, keys) = (self.rules, self.kinds_of(base), self.kinds_of(index));
        let unknown = bases.unknown || keys.unknown;
        if bases.throw {
            return Kinds {
                unknown,
                ..Kinds::number()
            };
        }
        let mut held = Vec::new();
        for &table in bases.tables.iter() {
            match (&rules.tables[table].rows, &index.form) {
                (LookUpRows::Words(rows), _) => {
                    held.extend(
                        self.spend(keys.words.iter())
                            .filter_map(|&key| rows.get(&rules.symbols.word(key))),
                    );
                }
                (LookUpRows::Rolls { rows, .. }, Form::Number(roll)) => {
                    held.push(
                        rows[rows
                            .partition_point(|(low, _)| low <= roll)
                            .saturating_sub(1)]
                        .1,
                    );
                }
                (LookUpRows::Rolls { rows, .. }, _) => {
                    held.extend(self.spend(rows.iter()).map(|&(_, held)| held))
                }
            }
        }
        let zones: Vec<_> = keys
            .words
            .iter()
            .filter_map(|&key| rules.symbols.zone(key))
            .collect();
        let cards: Vec<_> = rules
            .owners(&bases)
            .filter(|&(_, card)| rules.symbols.is_card(card))
            .collect();
        for (&(_, card), &zone) in self.spend(
            cards
                .iter()
                .flat_map(|card| zones.iter().map(move |zone| (card, zone))),
        ) {
            held.extend(
                rules
                    .symbols
                    .card_attribute(card, &rules.case.zones[zone].name.key)
                    .map(|(_, held)| held),
            );
        }
        // Where no card gives any zone anything, `card[ZONE]` is 0.
        let names_a_zone = |card| {
            rules
                .case
                .zones
                .iter()
                .any(|zone| rules.symbols.card_attribute(card, &zone.name.key).is_ok())
        };
        if held.is_empty()
            && !cards.is_empty()
            && !zones.is_empty()
            && !cards.iter().any(|&(_, card)| names_a_zone(card))
        {
            held.push(Held::Number(0));
        }
        Kinds {
            unknown,
            ..held.into_iter().collect()
        }
    }
}
