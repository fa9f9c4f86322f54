//! Parses values, from the loosest binding to the tightest.

use super::cursor::{Cursor, Parse, refuse};
use super::tokens::Kind;
use super::{Comparison, ListPhrase, Logic, Operator, Phrase, Shape, written};
use crate::scenario::Name;

const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    (">=", Comparison::AtLeast),
];

const KEYWORDS: [&str; 11] = [
    "if", "else", "repeat", "until", "for", "in", "by", "stop", "and", "or", "not",
];

impl Cursor<'_> {
    /// A text that is one value and nothing else.
    pub fn lone_value(&mut self) -> Parse<Phrase> {
        self.skip_breaks();
        let value = self.value()?;
        self.skip_breaks();
        if matches!(self.next(), Kind::End) {
            return Ok(value);
        }
        self.unexpected(
            "the end of the text",
            "write one value; if it takes several lines, put it in `( )`",
        )
    }

    fn skip_breaks(&mut self) {
        while matches!(self.next(), Kind::Break) {
            self.at += 1;
        }
    }

    fn phrase(&self, start: usize, shape: Shape) -> Parse<Phrase> {
        Ok(Phrase {
            place: self.since(start),
            shape,
        })
    }

    pub fn value(&mut self) -> Parse<Phrase> {
        let start = self.at;
        let mut choices = Vec::new();
        let mut last = self.logic(Logic::Or)?;
        while self.take("if") {
            let condition = self.logic(Logic::Or)?;
            self.expect(
                "else",
                "write `A if C else B`, or as a statement `if C { ... }`",
            )?;
            choices.push((condition, last));
            last = self.logic(Logic::Or)?;
        }
        if choices.is_empty() {
            Ok(last)
        } else {
            self.phrase(start, Shape::Choice(choices, Box::new(last)))
        }
    }

    fn logic(&mut self, logic: Logic) -> Parse<Phrase> {
        let start = self.at;
        let (word, side): (_, fn(&mut Self) -> _) = match logic {
            Logic::Or => ("or", |cursor| cursor.logic(Logic::And)),
            Logic::And => ("and", Self::negation),
        };
        let first = side(self)?;
        if !self.sees(word) {
            return Ok(first);
        }
        let mut sides = vec![first];
        while self.take(word) {
            sides.push(side(self)?);
        }
        self.phrase(start, Shape::Logic(logic, sides))
    }

    fn negation(&mut self) -> Parse<Phrase> {
        let start = self.at;
        if !self.take("not") {
            return self.comparison();
        }
        let inside = self.nested(Self::negation)?;
        self.phrase(start, Shape::Not(Box::new(inside)))
    }

    fn comparison(&mut self) -> Parse<Phrase> {
        let start = self.at;
        let left = self.sum()?;
        let shape = if let Some(comparison) = self.take_one_of(&COMPARISONS) {
            Shape::Compare(comparison, Box::new([left, self.sum()?]))
        } else if self.take("in") {
            let low = self.sum()?;
            self.expect("..", "write a range, as in `roll in 2..4`")?;
            Shape::Within(Box::new([left, low, self.sum()?]))
        } else if self.sees("not") && self.is_at(self.at + 1, "in") {
            return refuse(
                &self.here(),
                "`not` comes before the whole test",
                format!("write `not {} in ...`", written(&left.place)),
            );
        } else {
            return Ok(left);
        };
        if self.sees("in") || COMPARISONS.iter().any(|(sign, _)| self.sees(sign)) {
            let advice =
                "put `and` between them, as in `2 <= roll and roll <= 4`, or write `roll in 2..4`";
            return refuse(&self.here(), "two comparisons are chained", advice);
        }
        self.phrase(start, shape)
    }

    fn sum(&mut self) -> Parse<Phrase> {
        self.chain(&[("+", Operator::Plus), ("-", Operator::Minus)], |cursor| {
            cursor.chain(
                &[("*", Operator::Times), ("/", Operator::Slash)],
                Self::signed,
            )
        })
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        term: fn(&mut Self) -> Parse<Phrase>,
    ) -> Parse<Phrase> {
        let start = self.at;
        let first = term(self)?;
        let mut rest = Vec::new();
        while let Some(operator) = self.take_one_of(operators) {
            if operator == Operator::Minus {
                self.refuse_unspaced_range()?;
            }
            rest.push((operator, term(self)?));
        }
        if rest.is_empty() {
            Ok(first)
        } else {
            self.phrase(start, Shape::Arithmetic(Box::new(first), rest))
        }
    }

    /// `3-4` is a range in a table, so in a rule it would be a subtraction that looks like one.
    fn refuse_unspaced_range(&mut self) -> Parse<()> {
        let (before, dash, after) = (
            self.token(self.at - 2),
            self.token(self.at - 1),
            self.token(self.at),
        );
        let (&Kind::Number(low), &Kind::Number(high)) = (&before.kind, &after.kind) else {
            return Ok(());
        };
        if before.span.end < dash.span.start
            || dash.span.end < after.span.start
            || self.die_at(self.at + 1)
        {
            return Ok(());
        }
        self.at += 1;
        let advice = format!(
            "for a range write `roll in {}..{}`; to subtract write `{low} - {high}`",
            low.min(high),
            low.max(high)
        );
        refuse(
            &self.since(self.at - 3),
            format!("`{low}-{high}` could be a range or a subtraction"),
            advice,
        )
    }

    fn signed(&mut self) -> Parse<Phrase> {
        let start = self.at;
        let Some(negative) = self.take_one_of(&[("-", true), ("+", false)]) else {
            return self.postfix();
        };
        let inside = self.nested(Self::signed)?;
        let shape = match inside.shape {
            Shape::Number(number) => Shape::Number(if negative { -number } else { number }),
            _ if negative => Shape::Negate(Box::new(inside)),
            _ => Shape::Arithmetic(Box::new(inside), Vec::new()),
        };
        self.phrase(start, shape)
    }

    pub fn postfix(&mut self) -> Parse<Phrase> {
        let (start, depth) = (self.at, self.depth);
        let mut phrase = self.atom()?;
        loop {
            let shape = if self.take("[") {
                self.go_deeper()?;
                let index = self.value()?;
                self.expect("]", "close the `[`; for two look-ups write `chart[A][B]`")?;
                Shape::Index(Box::new([phrase, index]))
            } else if self.take(".") {
                self.go_deeper()?;
                let (Kind::Name(field) | Kind::Quoted(field)) = self.next().clone() else {
                    return self.unexpected(
                        "the name of an attribute",
                        "write it as in `unit.rating`, or remove the `.`",
                    );
                };
                self.at += 1;
                Shape::Dot(Box::new(phrase), field)
            } else {
                self.depth = depth;
                return Ok(phrase);
            };
            phrase = self.phrase(start, shape)?;
        }
    }

    fn atom(&mut self) -> Parse<Phrase> {
        let start = self.at;
        if self.die_at(start) {
            return self.dice(start, None);
        }
        let count = match self.next().clone() {
            Kind::Number(number) => {
                self.at += 1;
                self.phrase(start, Shape::Number(number))?
            }
            Kind::Sign("(") => self.bracketed()?,
            Kind::Quoted(word) => {
                self.at += 1;
                return self.phrase(start, Shape::Quoted(word));
            }
            Kind::Name(name) if KEYWORDS.contains(&&*name.key) => {
                let advice = format!(
                    "`{name}` is one of the language's own words; to use it as a word, put it in quotes"
                );
                return self.unexpected("a value", &advice);
            }
            Kind::Name(name) => {
                self.at += 1;
                let shape = if self.take("(") {
                    self.nested(|cursor| cursor.call(name))?
                } else {
                    Shape::Name(name)
                };
                return self.phrase(start, shape);
            }
            _ => return self.unexpected("a value", "write a number, a name or dice here"),
        };
        if self.die_at(self.at) {
            self.dice(start, Some(Box::new(count)))
        } else {
            Ok(count)
        }
    }

    fn bracketed(&mut self) -> Parse<Phrase> {
        self.at += 1;
        let inside = self.nested(Self::value)?;
        self.expect(")", "close the `(`")?;
        Ok(inside)
    }

    fn die_at(&self, at: usize) -> bool {
        matches!(self.token(at).kind, Kind::Die(_))
            || self.is_at(at, "d") && self.is_at(at + 1, "(")
    }

    fn dice(&mut self, start: usize, count: Option<Box<Phrase>>) -> Parse<Phrase> {
        let (place, die) = (self.here(), self.next().clone());
        self.at += 1;
        let faces = match die {
            Kind::Die(66) => {
                let message = format!(
                    "`{}` could mean two dice read as tens and units, or 66 faces",
                    written(&place)
                );
                return refuse(
                    &place,
                    message,
                    "write `10 * d6 + d6`, with no gaps in its chart (`16-20`, then `21`); or `d(66)` for 66 faces",
                );
            }
            Kind::Die(faces) => Phrase {
                place,
                shape: Shape::Number(faces),
            },
            _ => self.bracketed()?,
        };
        self.phrase(
            start,
            Shape::Dice {
                count,
                faces: Box::new(faces),
            },
        )
    }

    fn call(&mut self, function: Name) -> Parse<Shape> {
        let first = self.value()?;
        if self.take("for") {
            let (item, list) = self.item_in_list()?;
            self.expect(
                ")",
                "close the `(`; to leave items out, write `sum(E if C else 0 for x in LIST)`",
            )?;
            return Ok(Shape::Over {
                function,
                value: Box::new(first),
                item,
                list,
            });
        }
        let mut arguments = vec![first];
        while self.take(",") {
            arguments.push(self.value()?);
        }
        self.expect(")", "close the `(`, and put commas between the values")?;
        Ok(Shape::Call(function, arguments))
    }

    /// What follows `for`.
    pub fn item_in_list(&mut self) -> Parse<(Name, Box<ListPhrase>)> {
        let item = self.new_name()?;
        self.expect("in", "write it as in `for z in zones`")?;
        let first = self.sum()?;
        let list = if self.take("..") {
            ListPhrase::Range(first, self.sum()?)
        } else {
            ListPhrase::Named(first)
        };
        Ok((item, Box::new(list)))
    }
}
