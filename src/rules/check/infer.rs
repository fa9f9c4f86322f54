//! Type inference: works out what each variable and expression of a case can be.
//!
//! It ignores the order of the statements, so a variable can be anything that any of them gives it.

use std::cell::Cell;
use std::collections::VecDeque;

use super::Rules;
use super::hir::{
    Aggregator, Expr, ExprKind, ForClause, Function, List, MeasureName, OfSide, Options, Statement,
    Tally,
};
use super::ids::{DeckId, ItemId, MeasureId, SideId, VariableId};
use super::symbols::{Literal, Symbol};
use super::tables::{LookUpRows, rows_reached};
use super::types::{Class, Types};
use super::walk::Parts;
use crate::rules::syntax::ast::Assign;

/// Words and rows looked at; no case that fits the limit on instructions comes near it.
const MOST_EFFORT: usize = 30_000_000;

pub struct Inferred {
    pub variables: Vec<Types>,
    /// By [`Expr::id`].
    pub expressions: Vec<Types>,
}

/// Something that puts values into a variable or a loop variable.
enum Source<'a> {
    Value(&'a Expr),
    Number,
    List(&'a List),
    Zones(SideId),
    Cards(DeckId),
}

struct Inference<'a> {
    rules: &'a Rules<'a>,
    /// The variables, then the loop variables, then the measures.
    holders: Vec<Types>,
    effort: Cell<usize>,
}

/// `None` if the case is too big.
pub fn infer(rules: &Rules) -> Option<Inferred> {
    let holders =
        vec![Types::default(); rules.variables.len() + rules.items + rules.measures.len()];
    let mut inference = Inference {
        rules,
        holders,
        effort: Cell::new(0),
    };
    // State starts with what `[state]` gives it.
    for (holder, variable) in rules.variables.iter().enumerate() {
        if let Some(start) = variable.state.map(|state| &rules.starts[state]) {
            inference.holders[holder] = start.types();
        }
    }
    // Grow the holders to a fixed point, and then read off the type of every expression.
    inference.spread(&inference.sources());
    let mut expressions = vec![Types::unknown(); rules.expressions];
    rules.walk(|expr| expressions[expr.id] = inference.types_of(expr));
    let within_limit = inference.effort.get() <= MOST_EFFORT;
    inference.holders.truncate(rules.variables.len());
    within_limit.then_some(Inferred {
        variables: inference.holders,
        expressions,
    })
}

impl<'a> Inference<'a> {
    fn item(&self, item: ItemId) -> usize {
        self.rules.variables.len() + item.0
    }

    fn measure(&self, measure: MeasureId) -> usize {
        self.rules.variables.len() + self.rules.items + measure.0
    }

    /// Everything that puts a value in a holder, each after the index of that holder.
    fn sources(&self) -> Vec<(usize, Source<'a>)> {
        let mut sources = Vec::new();
        let from_list =
            |clause: &'a ForClause| (self.item(clause.item), Source::List(&clause.list));
        for statement in self.rules.statements() {
            if let Some(write) = statement.as_write() {
                let source = match write.how {
                    Assign::Set => Source::Value(write.value),
                    Assign::Add | Assign::Subtract => Source::Number,
                };
                sources.push((write.variable.0, source));
            } else if let Statement::For { clause, .. } = statement {
                sources.push(from_list(clause));
            }
        }
        self.rules.walk(|expr| match &expr.kind {
            ExprKind::Aggregate { clause, .. } => sources.push(from_list(clause)),
            ExprKind::Play { deck, item, .. } => {
                sources.push((self.item(*item), Source::Cards(*deck)))
            }
            ExprKind::Choose(options) if let Options::List { clause, .. } = &**options => {
                sources.push(from_list(clause))
            }
            _ => {}
        });
        for (index, measure) in self.rules.measures.iter().enumerate() {
            sources.extend(
                measure
                    .zone_item
                    .map(|item| (self.item(item), Source::Zones(measure.side))),
            );
            sources.push((
                self.measure(MeasureId(index)),
                Source::Value(&measure.value),
            ));
        }
        sources
    }

    /// Lets each source widen its holder, and again whenever something that it reads has widened.
    fn spread(&mut self, sources: &[(usize, Source<'a>)]) {
        // Note which sources read each holder.
        let mut readers = vec![Vec::new(); self.holders.len()];
        for (index, (_, source)) in sources.iter().enumerate() {
            let read = match *source {
                Source::Value(expr) => Parts::from_slice(&[expr]),
                Source::List(list) => list.parts(),
                _ => Parts::new(),
            };
            for expr in read {
                expr.walk(&mut |expr| match expr.kind {
                    ExprKind::Variable { variable, .. } => readers[variable].push(index),
                    ExprKind::Item(item) => readers[self.item(item)].push(index),
                    ExprKind::Measure {
                        measure: MeasureName::Own(measure),
                        ..
                    } => readers[self.measure(measure)].push(index),
                    _ => {}
                });
            }
        }
        // A worklist. Types only grow, and there are only so many, so it runs dry.
        let mut waiting: VecDeque<usize> = (0..sources.len()).collect();
        let mut is_waiting = vec![true; sources.len()];
        while let Some(index) = waiting.pop_front() {
            is_waiting[index] = false;
            let (holder, source) = &sources[index];
            let types = match source {
                Source::Value(expr) => self.types_of(expr),
                Source::Number => Types::number(),
                Source::List(list) => self.items_of(list),
                Source::Zones(side) => self.items_of(&List::Zones(*side)),
                Source::Cards(deck) => self.cards_of(*deck),
            };
            if self.holders[*holder].widen(&types) {
                let woken = readers[*holder]
                    .iter()
                    .filter(|&&reader| !std::mem::replace(&mut is_waiting[reader], true));
                waiting.extend(woken);
            }
        }
    }

    /// Counts the work toward the limit, and cuts it short there.
    fn spend<T>(&self, work: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        work.take_while(|_| {
            self.effort.set(self.effort.get() + 1);
            self.effort.get() <= MOST_EFFORT
        })
    }

    fn cards_of(&self, deck: DeckId) -> Types {
        match &self.rules.symbols.decks[deck] {
            cards if cards.numbers.is_some() => Types {
                decks: [deck].into(),
                ..Types::number()
            },
            cards => Types::words(self.spend(cards.cards.iter().copied())),
        }
    }

    fn items_of(&self, list: &List) -> Types {
        let symbols = &self.rules.symbols;
        let units_of = |side, zones: &mut dyn Iterator<Item = Symbol>| {
            let units = zones.filter_map(|zone| symbols.units_of(side, symbols.zone(side, zone)?));
            Types::words(self.spend(units.flatten()))
        };
        match *list {
            List::Zones(side) => Types::words(self.spend(symbols.zones(side))),
            List::Units(side) => units_of(side, &mut symbols.zones(side)),
            List::UnitsOf(side, ref zone) => {
                let zone = self.types_of(zone);
                Types {
                    unknown: zone.unknown,
                    ..units_of(side, &mut zone.words.iter().copied())
                }
            }
            List::Sides => Types::words(symbols.sides().iter().copied()),
            List::Range { .. } => Types::number(),
            List::Throw(ref throw) => {
                let faces = self.types_of(throw);
                // Any other list is refused, and its items need not be as well.
                Types {
                    throw: false,
                    single: true,
                    unknown: faces.unknown || faces.single || !faces.words.is_empty(),
                    ..faces
                }
            }
            List::OfSide(ref of) => self.of_side(of, Self::items_of),
        }
    }

    fn options(&self, options: &Options) -> Types {
        match options {
            Options::List { clause, .. } => self.items_of(&clause.list),
            Options::Hand(deck) => self.cards_of(*deck),
            Options::Values(values) => {
                let each = values.iter().map(|value| self.types_of(value));
                let mut types = each.fold(Types::default(), |types, one| types.or(&one));
                // Such an option is refused, and the variable need not be as well.
                types.unknown |= types.throw || !types.tables.is_empty();
                types
            }
        }
    }

    /// What the sides that `of.side` can be have between them.
    fn of_side<T>(&self, of: &OfSide<T>, types_of: fn(&Self, &T) -> Types) -> Types {
        let sides = self.types_of(&of.side);
        let reached = sides
            .words
            .iter()
            .filter_map(|&word| of.case(self.rules.symbols.side(word)?));
        let start = Types {
            unknown: sides.unknown,
            ..Types::default()
        };
        self.spend(reached)
            .fold(start, |types, case| types.or(&types_of(self, case)))
    }

    fn types_of(&self, expr: &Expr) -> Types {
        let rules = self.rules;
        match &expr.kind {
            ExprKind::Unknown => Types::unknown(),
            ExprKind::Word(word) => Types::words([*word]),
            ExprKind::Parameter(parameter) => {
                Types::from_iter([rules.parameters[*parameter].value])
            }
            ExprKind::Table(table) => Types::from_iter([Literal::Table(*table)]),
            ExprKind::Variable { variable, .. } => self.read_variable(*variable),
            ExprKind::Item(item) => self.holders[self.item(*item)].clone(),
            ExprKind::Measure {
                measure: MeasureName::Own(measure),
                ..
            } => self.holders[self.measure(*measure)].clone(),
            ExprKind::Index { base, index } => self.indexed(expr.side, base, index),
            ExprKind::OfSide(of) => self.of_side(of, Self::types_of),
            ExprKind::Lost(Some(loser)) => {
                let losers = self.types_of(loser);
                let is_unit = |&word: &Symbol| rules.symbols.unit(expr.side, word).is_some();
                let is_zone = |word: &Symbol| *word != Symbol::NONE && !is_unit(word);
                Types {
                    number: losers.words.iter().any(is_zone),
                    yes_no: losers.words.iter().any(is_unit),
                    unknown: losers.unknown,
                    single: true,
                    ..Types::default()
                }
            }
            ExprKind::Attribute { owner, name } => {
                let owners = self.types_of(owner);
                let held = rules.owners(&owners).filter_map(|(_, owner)| {
                    rules.symbols.attribute(expr.side, owner, &name.key).ok()
                });
                Types {
                    unknown: owners.unknown,
                    ..self.spend(held).map(|(_, held)| held).collect()
                }
            }
            ExprKind::Dice(dice) => match self.faces_of(&dice.faces) {
                faces if faces.yes_no && !matches!(dice.count.kind, ExprKind::Number(1)) => {
                    faces.or(&Types::number())
                }
                faces => faces,
            },
            ExprKind::Call {
                function: Function::Roll,
                arguments: dice,
            } => Types {
                throw: true,
                single: false,
                ..(dice.iter()).fold(Types::default(), |faces, one| faces.or(&self.types_of(one)))
            },
            ExprKind::Call {
                function: Function::Last,
                arguments: inside,
            } => self.types_of(&inside[0]),
            ExprKind::Call {
                function: Function::Toward,
                arguments: ends,
            } => match self.types_of(&ends[0]).or(&self.types_of(&ends[1])).class() {
                Class::Word => self.items_of(&List::Zones(expr.side)),
                Class::Number | Class::YesNo => Types::number(),
                Class::Unknown => Types::default(),
                _ => Types::unknown(),
            },
            ExprKind::Conditional { arms, otherwise } => {
                arms.iter().fold(self.types_of(otherwise), |types, arm| {
                    types.or(&self.types_of(&arm.value))
                })
            }
            ExprKind::Aggregate {
                aggregator: Aggregator::Best,
                clause,
                ..
            } => self.items_of(&clause.list),
            ExprKind::Draw(deck) | ExprKind::Play { deck, .. } => self.cards_of(*deck),
            ExprKind::Choose(options) => self.options(options),
            ExprKind::YesNo(_)
            | ExprKind::Not(_)
            | ExprKind::Compare { .. }
            | ExprKind::Within { .. }
            | ExprKind::Logic { .. }
            | ExprKind::Tally {
                tally: Tally::Stall,
                ..
            }
            | ExprKind::Measure {
                measure: MeasureName::OutOfTurns | MeasureName::Wins | MeasureName::Drawn,
                ..
            }
            | ExprKind::Aggregate {
                aggregator: Aggregator::Any | Aggregator::All,
                ..
            } => Types::yes_no(),
            ExprKind::Number(_)
            | ExprKind::Deck { .. }
            | ExprKind::Turn
            | ExprKind::Turns
            | ExprKind::UnitCount
            | ExprKind::Tally { .. }
            | ExprKind::Lost(None)
            | ExprKind::Measure { .. }
            | ExprKind::Negate(_)
            | ExprKind::Arithmetic { .. }
            | ExprKind::Call { .. }
            | ExprKind::Aggregate { .. } => Types::number(),
        }
    }

    /// A variable of words can also be `none`, unless `[state]` fills it.
    fn read_variable(&self, variable: VariableId) -> Types {
        let types = self.holders[variable].clone();
        let starts_blank = self.rules.variables[variable]
            .state
            .is_none_or(|state| self.rules.starts[state].fill.is_none());
        if starts_blank && types.class() == Class::Word {
            self.effort.set(self.effort.get() + types.words.len() / 8);
            return types.or(&Types::words([Symbol::NONE]));
        }
        types
    }

    fn faces_of(&self, faces: &Expr) -> Types {
        let faces = self.types_of(faces);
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
            _ => Types::number(),
        }
    }

    fn indexed(&self, side: SideId, base: &Expr, index: &Expr) -> Types {
        let (rules, bases, keys) = (self.rules, self.types_of(base), self.types_of(index));
        let unknown = bases.unknown || keys.unknown;
        if bases.throw {
            return Types {
                unknown,
                ..Types::number()
            };
        }
        let mut held = Vec::new();
        // A table gives the rows that the key can reach.
        for &table in bases.tables.iter() {
            match (&rules.tables[table].rows, &index.kind) {
                (LookUpRows::Words(rows), _) => {
                    held.extend(
                        self.spend(keys.words.iter())
                            .filter_map(|&key| rows.get(&rules.symbols.word(key))),
                    );
                }
                (LookUpRows::Rolls { rows, .. }, &ExprKind::Number(roll)) => {
                    held.push(rows_reached(rows, (roll, roll))[0].1)
                }
                (LookUpRows::Rolls { rows, .. }, _) => {
                    held.extend(self.spend(rows.iter()).map(|&(_, held)| held))
                }
            }
        }
        // A card gives its attribute for each zone that the key can be.
        let zones: Vec<_> = keys
            .words
            .iter()
            .filter_map(|&key| rules.symbols.zone(side, key))
            .collect();
        let cards: Vec<_> = rules
            .owners(&bases)
            .filter(|&(_, card)| rules.symbols.is_card(side, card))
            .collect();
        for (&(_, card), &zone) in self.spend(
            cards
                .iter()
                .flat_map(|card| zones.iter().map(move |zone| (card, zone))),
        ) {
            held.extend(
                rules
                    .symbols
                    .card_attribute(side, card, &rules.zones(side)[zone].name.key)
                    .map(|(_, held)| held),
            );
        }
        // Where no card gives any zone anything, `card[ZONE]` is 0.
        let names_a_zone = |card| {
            rules.zones(side).iter().any(|zone| {
                rules
                    .symbols
                    .card_attribute(side, card, &zone.name.key)
                    .is_ok()
            })
        };
        if held.is_empty()
            && !cards.is_empty()
            && !zones.is_empty()
            && !cards.iter().any(|&(_, card)| names_a_zone(card))
        {
            held.push(Literal::Number(0));
        }
        Types {
            unknown,
            ..held.into_iter().collect()
        }
    }
}
