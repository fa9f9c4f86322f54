//! Lowers `choose` to a roll among its options, and notes each one that a side will decide.

use std::sync::Arc;

use super::builder::{NO, YES};
use super::lists::Scored;
use super::slot::Heap;
use super::{Lowering, Showing};
use crate::rules::check::{Expr, ForClause, Options, Part};
use crate::rules::code::{Binary, Op, Value};
use crate::rules::limits::{MOST_FACES, grouped};
use crate::rules::play::{Choice, Decision, Form};
use crate::rules::program::Telling;
use crate::rules::syntax::parse_step;
use crate::scenario::Span;

impl Lowering<'_> {
    /// `target` is where the choice is saved.
    pub fn make_choice(&mut self, target: &Span, whole: &Expr, options: &Options) -> Value {
        if let Options::Hand(deck) = options {
            self.take_up_hand(whole.side, *deck, &whole.span);
        }
        let decides = self.rules.sides[self.side].player.plays_best;
        let facts = decides.then(|| self.facts(&whole.span));
        let showing = Showing::of(self.checked.types(whole).class());
        let (pick, chosen) = match options {
            Options::List { clause, condition } => {
                self.one_of_list(whole, clause, condition.as_ref(), showing)
            }
            Options::Values(values) => self.one_of_values(whole, values, showing),
            Options::Hand(deck) => {
                for (card, copies) in self.copies_in(*deck, Heap::Hand(whole.side)) {
                    let (card, is_held) = (self.code.constant(card), self.code.at_least(copies, 1));
                    self.offer(card, is_held, showing);
                }
                self.any_from_hand(whole.side, *deck)
            }
        };
        if let Some(facts) = facts {
            let choice = self.choice_at(target, whole, options, showing);
            self.copies_of_choices.resize(self.choices.len(), 0);
            self.copies_of_choices[choice] += 1;
            // With only one option there is no roll.
            if matches!(self.code.op(pick), Op::Roll { .. }) {
                self.decisions.push(Decision {
                    choice,
                    pick,
                    chosen,
                    facts,
                });
            }
        }
        chosen
    }

    fn offer(&mut self, option: Value, when: Value, showing: Showing) {
        if self.narrating {
            self.guarded(when, |lowering| {
                lowering.tell(Telling::Option, String::new, option, showing)
            });
        }
    }

    /// Gives the roll, and the option.
    fn one_of_list(
        &mut self,
        whole: &Expr,
        clause: &ForClause,
        condition: Option<&Expr>,
        showing: Showing,
    ) -> (Value, Value) {
        let ends = self.ends(clause);
        // A plain range need not be written out.
        if let (Some(ends), None) = (ends, condition) {
            self.tell(Telling::Option, String::new, ends.low, showing);
            self.tell(Telling::OptionsUpTo, String::new, ends.high, showing);
            let before = self.code.subtract(ends.low, YES);
            let count = self.code.subtract(ends.high, before);
            let pick = self.roll_among(whole, count);
            let chosen = self.code.add(before, pick);
            return (pick, self.code.binary(Binary::Min, chosen, ends.high));
        }
        let items = self.items_still_there(clause, ends);
        let meets = |lowering: &mut Self| condition.map_or(YES, |test| lowering.value(test));
        let tested = self.for_items(clause.item, &items, meets);
        let is_option = |lowering: &mut Self, tested: &Scored| {
            let is_option = lowering.code.and(tested.present, tested.value);
            let item = lowering.item(clause.item, tested.item);
            lowering.offer(item, is_option, showing);
            (tested.item, is_option)
        };
        let (pick, item) = self.one_of(&tested, is_option, |lowering, count| {
            lowering.roll_among(whole, count)
        });
        (pick, self.picked_item(clause.item, item))
    }

    fn one_of_values(&mut self, whole: &Expr, values: &[Expr], showing: Showing) -> (Value, Value) {
        let values: Vec<Value> = values.iter().map(|value| self.value(value)).collect();
        for &value in &values {
            self.offer(value, YES, showing);
        }
        let count = self.code.constant(values.len() as i64);
        let pick = self.roll_among(whole, count);
        let fixed = values.iter().map(|&value| self.code.fixed(value));
        let rows: Option<Vec<_>> = (1..).zip(fixed).map(|(at, one)| Some((at, one?))).collect();
        if let Some(rows) = rows {
            return (pick, self.code.rows(pick, &rows));
        }
        let arms = (1..).zip(values);
        let arms = arms.map(|(at, value)| (value, self.code.is(pick, at)));
        let arms = Vec::from_iter(arms);
        (pick, self.first_that_holds(&arms))
    }

    fn roll_among(&mut self, whole: &Expr, count: Value) -> Value {
        let has_any = self.code.binary(Binary::Less, NO, count);
        self.refuse_an_empty_list(whole, has_any);
        let too_many = self.code.at_least(count, MOST_FACES + 1);
        self.fail_if(too_many, &whole.span, || {
            let message = format!(
                "`{}` is past the limit of {} options",
                whole.span.excerpt(),
                grouped(MOST_FACES)
            );
            (message, "choose from a shorter list".into())
        });
        self.code.roll(count, self.guard, MOST_FACES)
    }

    /// The index of this side's choice at this place, which is added if it is new.
    fn choice_at(
        &mut self,
        target: &Span,
        whole: &Expr,
        options: &Options,
        showing: Showing,
    ) -> usize {
        let side = self.side;
        let is_it = |choice: &Arc<Choice>| choice.side == side.0 && choice.span == whole.span;
        if let Some(known) = self.choices.iter().position(is_it) {
            return known;
        }
        let mut steps = self.rules.sides[side].steps.iter();
        let step = steps
            .find(|step| matches!(self.part, Part::Step(name) if name.key == step.name.key))
            .expect("only a side's steps can choose");
        let text = |span: &Span| step.text.text[step.text.range_of(span)].to_string();
        let unused = |usual: &[&str]| {
            let names = parse_step(&step.text).names;
            let is_free = |name: &&&str| {
                names.iter().all(|used| *used.key != ***name) && !self.is_in_use(name)
            };
            usual
                .iter()
                .find(is_free)
                .unwrap_or(&"an_option")
                .to_string()
        };
        let form = match options {
            Options::List { clause, condition } => Form::List {
                item: match (&clause.name, showing) {
                    (Some(name), _) => name.to_string(),
                    (None, Showing::Number) => unused(&["n", "option"]),
                    (None, _) if clause.list.is_of_units() => unused(&["u", "option"]),
                    (None, _) => unused(&["z", "option"]),
                },
                list: text(&clause.span),
                condition: condition.as_ref().map(|condition| text(&condition.span)),
            },
            Options::Values(values) => {
                Form::Values(values.iter().map(|value| text(&value.span)).collect())
            }
            Options::Hand(deck) => Form::Hand {
                item: unused(&["c", "option"]),
                deck: self.rules.decks[*deck].stated.name.to_string(),
            },
        };
        let range = step.text.range_of(target).start..step.text.range_of(&whole.span).end;
        let statement = &step.text.text[range.clone()];
        let times = |text: &str| text.matches(statement).count();
        self.choices.push(Arc::new(Choice {
            side: side.0,
            step: step.name.clone(),
            span: whole.span.clone(),
            statement: statement.into(),
            occurrence: (times(&step.text.text) > 1).then(|| times(&step.text.text[..range.end])),
            range,
            closing: step.text.closing_quotes().into(),
            variable: text(target),
            form,
            showing,
            things: self.things(whole),
        }));
        self.choices.len() - 1
    }
}
