//! Resolves values.

use super::Resolver;
use crate::rules::check::complaints::Part;
use crate::rules::check::tree::{DeckCount, Each, Expr, Form, List, MeasureName};
use crate::rules::syntax::{ListPhrase, Operator, Phrase, Shape, written};
use crate::scenario::{Name, Span};

impl Resolver<'_, '_> {
    pub fn value(&mut self, phrase: &Phrase) -> Expr {
        let place = &phrase.place;
        let form = match &phrase.shape {
            Shape::Number(number) => Form::Number(*number),
            Shape::Quoted(word) => Form::Word(self.symbols.intern(word)),
            Shape::Name(name) => {
                let form = self.meaning_of(name);
                self.with_index(name, form, None)
            }
            Shape::Index(parts) => self.indexed(&parts[0], &parts[1]),
            Shape::Dot(base, field) => self.dotted(base, field),
            Shape::Dice { count, faces } => {
                let count = match count {
                    Some(count) => self.value(count),
                    None => self.expr(place, Form::Number(1)),
                };
                Form::Dice(Box::new([count, self.value(faces)]))
            }
            Shape::Negate(inside) => Form::Negate(Box::new(self.value(inside))),
            Shape::Not(inside) => Form::Not(Box::new(self.value(inside))),
            Shape::Arithmetic(first, rest) => self.arithmetic(place, first, rest),
            Shape::Compare(comparison, sides) => Form::Compare(*comparison, self.values(sides)),
            Shape::Within(parts) => Form::Within(self.values(parts)),
            Shape::Logic(logic, sides) => {
                Form::Logic(*logic, sides.iter().map(|side| self.value(side)).collect())
            }
            Shape::Choice(choices, last) => {
                let choices = choices
                    .iter()
                    .map(|(condition, value)| (self.value(condition), self.value(value)));
                Form::Choice(choices.collect(), Box::new(self.value(last)))
            }
            Shape::Call(function, arguments) => self.call(function, arguments),
            Shape::Over {
                function,
                value,
                item,
                list,
            } => self.over(function, value, item, list),
        };
        self.expr(place, form)
    }

    fn values<const N: usize>(&mut self, phrases: &[Phrase; N]) -> Box<[Expr; N]> {
        Box::new(phrases.each_ref().map(|phrase| self.value(phrase)))
    }

    fn arithmetic(&mut self, place: &Span, first: &Phrase, rest: &[(Operator, Phrase)]) -> Form {
        let first = Box::new(self.value(first));
        let rest: Vec<_> = rest
            .iter()
            .map(|(operator, term)| (*operator, self.value(term)))
            .collect();
        if rest
            .iter()
            .all(|(operator, _)| *operator != Operator::Slash)
        {
            return Form::Arithmetic(first, rest);
        }
        let rounding = "say how to round: `round_down(A / B)` or `round_up(A / B)`";
        let advice = match self.complaints.part {
            Part::Measure(_) => {
                format!(
                    "make `A / B` the measure's whole value, which gives a share; or multiply out; or {rounding}"
                )
            }
            _ => rounding.into(),
        };
        self.refuse(
            place,
            format!("`{}` might not be a whole number", written(place)),
            advice,
        )
    }

    /// The two sides of a phrase whose last operation is `/`.
    pub fn division(&mut self, phrase: &Phrase) -> Option<[Expr; 2]> {
        let Shape::Arithmetic(first, rest) = &phrase.shape else {
            return None;
        };
        let ((Operator::Slash, bottom), factors) = rest.split_last()? else {
            return None;
        };
        let top = match factors.last() {
            None => self.value(first),
            Some((_, last)) => {
                let place = Span {
                    range: phrase.place.range.start..last.place.range.end,
                    ..phrase.place.clone()
                };
                let product = self.arithmetic(&place, first, factors);
                self.expr(&place, product)
            }
        };
        Some([top, self.value(bottom)])
    }

    fn indexed(&mut self, base: &Phrase, index: &Phrase) -> Form {
        let Shape::Name(name) = &base.shape else {
            return Form::Index(Box::new([self.value(base), self.value(index)]));
        };
        let form = self.meaning_of(name);
        let index = self.value(index);
        self.with_index(name, form, Some(index))
    }

    /// Puts an index, or none, to what a name stands for.
    fn with_index(&mut self, name: &Name, form: Form, index: Option<Expr>) -> Form {
        let needs_index = match form {
            Form::Variable(variable, _) => *self.variables[variable]
                .has_cells
                .get_or_insert(index.is_some()),
            Form::Measure(measure, _) => self.is_per_zone(measure),
            Form::Tally(..) => index.is_some(),
            _ => false,
        };
        match (form, index) {
            (Form::Measure(..), None) if needs_index => {
                let zone = &self.case.zones[0].name;
                self.refuse(
                    &name.span,
                    format!("`{name}` is taken once per zone"),
                    format!("say which: `{name}[{zone}]`"),
                )
            }
            (_, None) if needs_index => {
                let advice = format!(
                    "say which, as in `{name}[z]`; to add them up, write `sum({name}[z] for z in zones)`"
                );
                self.refuse(
                    &name.span,
                    format!("`{name}` has cells, and no value of its own"),
                    advice,
                )
            }
            (form, None) => form,
            (Form::Variable(variable, _), Some(index)) if needs_index => {
                Form::Variable(variable, Some(Box::new(index)))
            }
            (Form::Measure(measure, _), Some(index)) if needs_index => {
                Form::Measure(measure, Some(Box::new(index)))
            }
            (Form::Tally(tally, _), Some(index)) => Form::Tally(tally, Some(Box::new(index))),
            (form, Some(index)) => Form::Index(Box::new([self.expr(&name.span, form), index])),
        }
    }

    fn is_per_zone(&self, measure: MeasureName) -> bool {
        match measure {
            MeasureName::Own(own) => self.measures[own].zone_item.is_some(),
            built_in => built_in == MeasureName::Drought,
        }
    }

    fn dotted(&mut self, base: &Phrase, field: &Name) -> Form {
        let Shape::Name(name) = &base.shape else {
            return Form::Attribute(Box::new(self.value(base)), field.clone());
        };
        if let Some(deck) = self.deck_named(name) {
            return self.deck_count(deck, name, field);
        }
        let form = self.meaning_of(name);
        let is_zone = self
            .case
            .zones
            .iter()
            .any(|zone| zone.name.key == field.key);
        let by_zone = match form {
            Form::Tally(..) => true,
            Form::Measure(measure, _) => self.is_per_zone(measure),
            _ => false,
        };
        let has_rows = match form {
            Form::Variable(variable, _) => self.variables[variable].has_cells == Some(true),
            _ => matches!(form, Form::Table(_)),
        };
        match form {
            // A measure may name another as the reports do.
            _ if by_zone && is_zone && matches!(self.complaints.part, Part::Measure(_)) => {
                let zone = Form::Word(self.symbols.intern(field));
                let zone = self.expr(&field.span, zone);
                self.with_index(name, form, Some(zone))
            }
            Form::Measure(MeasureName::Own(_), _) if &*field.key == "never" => self.refuse(
                &field.span,
                format!("no measure can name `{name}.never`"),
                format!("write `{name} > turns`"),
            ),
            _ if by_zone || has_rows => self.refuse(
                &field.span,
                format!("`{name}` is read with `[ ]`, not `.`"),
                format!("write `{name}[{field}]`"),
            ),
            form => {
                let form = self.with_index(name, form, None);
                Form::Attribute(Box::new(self.expr(&name.span, form)), field.clone())
            }
        }
    }

    fn deck_count(&mut self, deck: usize, name: &Name, field: &Name) -> Form {
        match &*field.key {
            "hand" if self.case.decks[deck].hand.is_none() => self.refuse(
                &field.span,
                format!("the deck `{name}` has no hand"),
                "give it one, as in `hand = 5`",
            ),
            "hand" => Form::Deck(deck, DeckCount::Hand),
            "size" => Form::Deck(deck, DeckCount::Size),
            "remaining" => Form::Deck(deck, DeckCount::Remaining),
            _ => {
                let advice = format!("write `{name}.hand`, `{name}.size` or `{name}.remaining`");
                self.refuse(&field.span, format!("a deck has no `{field}`"), advice)
            }
        }
    }

    /// Resolves `for item in list`, and `inside` with the item in scope.
    pub fn each<T>(
        &mut self,
        item: &Name,
        list: &ListPhrase,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (Each, T) {
        let (list, place) = match list {
            ListPhrase::Range(low, high) => (
                List::Range(self.value(low), self.value(high)),
                low.place.clone(),
            ),
            ListPhrase::Named(phrase) => (self.named_list(phrase), phrase.place.clone()),
        };
        let (item, inside) = self.with_item(item, inside);
        (Each { item, list, place }, inside)
    }

    fn named_list(&mut self, phrase: &Phrase) -> List {
        match &phrase.shape {
            Shape::Name(name) if &*name.key == "zones" => List::Zones,
            Shape::Name(name) if &*name.key == "units" => List::Units,
            Shape::Dot(zone, field) if &*field.key == "units" => List::UnitsOf(self.value(zone)),
            _ => {
                let message = format!("`{}` is not a list", written(&phrase.place));
                let advice = "write `zones`, `units`, `ZONE.units` or a range such as `1..6`";
                let unknown = self.refuse(&phrase.place, message, advice);
                List::UnitsOf(self.expr(&phrase.place, unknown))
            }
        }
    }
}
