//! Parses expressions, from the loosest binding to the tightest.

use super::{ParseResult, Parser, refuse};
use crate::rules::syntax::ast::{Arm, Comparison, Expr, ExprKind, List, Logic, Operator, Term};
use crate::rules::syntax::lexer::TokenKind;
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

impl Parser<'_> {
    /// A text that is one value and nothing else.
    pub fn whole_expression(&mut self) -> ParseResult<Expr> {
        self.skip_breaks();
        let value = self.expression()?;
        self.skip_breaks();
        if matches!(self.next(), TokenKind::End) {
            return Ok(value);
        }
        self.unexpected(
            "the end of the text",
            "write one value; if it takes several lines, put it in `( )`",
        )
    }

    fn skip_breaks(&mut self) {
        while matches!(self.next(), TokenKind::Break) {
            self.position += 1;
        }
    }

    fn expr(&self, start: usize, kind: ExprKind) -> ParseResult<Expr> {
        Ok(Expr {
            span: self.since(start),
            kind,
        })
    }

    pub fn expression(&mut self) -> ParseResult<Expr> {
        let start = self.position;
        let mut arms = Vec::new();
        let mut last = self.logic(Logic::Or)?;
        while self.take("if") {
            let condition = self.logic(Logic::Or)?;
            self.expect(
                "else",
                "write `A if C else B`, or as a statement `if C { ... }`",
            )?;
            arms.push(Arm {
                condition,
                value: last,
            });
            last = self.logic(Logic::Or)?;
        }
        if arms.is_empty() {
            Ok(last)
        } else {
            self.expr(
                start,
                ExprKind::Conditional {
                    arms,
                    otherwise: Box::new(last),
                },
            )
        }
    }

    fn logic(&mut self, logic: Logic) -> ParseResult<Expr> {
        let start = self.position;
        let (word, operand): (_, fn(&mut Self) -> _) = match logic {
            Logic::Or => ("or", |parser| parser.logic(Logic::And)),
            Logic::And => ("and", Self::negation),
        };
        let first = operand(self)?;
        if !self.sees(word) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.take(word) {
            operands.push(operand(self)?);
        }
        self.expr(start, ExprKind::Logic { logic, operands })
    }

    fn negation(&mut self) -> ParseResult<Expr> {
        let start = self.position;
        if !self.take("not") {
            return self.comparison();
        }
        let inside = self.nested(Self::negation)?;
        self.expr(start, ExprKind::Not(Box::new(inside)))
    }

    fn comparison(&mut self) -> ParseResult<Expr> {
        let start = self.position;
        let left = self.sum()?;
        let kind = if let Some(comparison) = self.take_one_of(&COMPARISONS) {
            ExprKind::Compare {
                comparison,
                left: Box::new(left),
                right: Box::new(self.sum()?),
            }
        } else if self.take("in") {
            let low = self.sum()?;
            self.expect("..", "write a range, as in `roll in 2..4`")?;
            ExprKind::Within {
                value: Box::new(left),
                low: Box::new(low),
                high: Box::new(self.sum()?),
            }
        } else if self.sees("not") && self.is_at(self.position + 1, "in") {
            return refuse(
                &self.here(),
                "`not` comes before the whole test",
                format!("write `not {} in ...`", left.span.excerpt()),
            );
        } else {
            return Ok(left);
        };
        if self.sees("in") || COMPARISONS.iter().any(|(sign, _)| self.sees(sign)) {
            let advice =
                "put `and` between them, as in `2 <= roll and roll <= 4`, or write `roll in 2..4`";
            return refuse(&self.here(), "two comparisons are chained", advice);
        }
        self.expr(start, kind)
    }

    fn sum(&mut self) -> ParseResult<Expr> {
        self.chain(&[("+", Operator::Plus), ("-", Operator::Minus)], |parser| {
            parser.chain(
                &[("*", Operator::Times), ("/", Operator::Slash)],
                Self::signed,
            )
        })
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        term: fn(&mut Self) -> ParseResult<Expr>,
    ) -> ParseResult<Expr> {
        let start = self.position;
        let first = term(self)?;
        let mut rest = Vec::new();
        while let Some(operator) = self.take_one_of(operators) {
            if operator == Operator::Minus {
                self.refuse_unspaced_range()?;
            }
            let value = term(self)?;
            rest.push(Term {
                operator,
                value,
                span_so_far: self.since(start),
            });
        }
        if rest.is_empty() {
            Ok(first)
        } else {
            self.expr(
                start,
                ExprKind::Arithmetic {
                    first: Box::new(first),
                    rest,
                },
            )
        }
    }

    /// `3-4` is a range in a table, so in a rule it would be a subtraction that looks like one.
    fn refuse_unspaced_range(&mut self) -> ParseResult<()> {
        let (before, dash, after) = (
            self.token(self.position - 2),
            self.token(self.position - 1),
            self.token(self.position),
        );
        let (&TokenKind::Number(low), &TokenKind::Number(high)) = (&before.kind, &after.kind)
        else {
            return Ok(());
        };
        if before.range.end < dash.range.start
            || dash.range.end < after.range.start
            || self.die_at(self.position + 1)
        {
            return Ok(());
        }
        self.position += 1;
        let advice = format!(
            "for a range write `roll in {}..{}`; to subtract write `{low} - {high}`",
            low.min(high),
            low.max(high)
        );
        refuse(
            &self.since(self.position - 3),
            format!("`{low}-{high}` could be a range or a subtraction"),
            advice,
        )
    }

    fn signed(&mut self) -> ParseResult<Expr> {
        let start = self.position;
        let Some(negative) = self.take_one_of(&[("-", true), ("+", false)]) else {
            return self.postfix();
        };
        let inside = self.nested(Self::signed)?;
        let kind = match inside.kind {
            ExprKind::Number(number) => ExprKind::Number(if negative { -number } else { number }),
            _ if negative => ExprKind::Negate(Box::new(inside)),
            _ => ExprKind::Arithmetic {
                first: Box::new(inside),
                rest: Vec::new(),
            },
        };
        self.expr(start, kind)
    }

    pub fn postfix(&mut self) -> ParseResult<Expr> {
        let (start, depth) = (self.position, self.depth);
        let mut expr = self.atom()?;
        loop {
            let kind = if self.take("[") {
                self.go_deeper()?;
                let index = self.expression()?;
                self.expect("]", "close the `[`; for two look-ups write `chart[A][B]`")?;
                ExprKind::Index {
                    base: Box::new(expr),
                    index: Box::new(index),
                }
            } else if self.take(".") {
                self.go_deeper()?;
                let (TokenKind::Name(field) | TokenKind::Quoted(field)) = self.next().clone()
                else {
                    return self.unexpected(
                        "the name of an attribute",
                        "write it as in `unit.rating`, or remove the `.`",
                    );
                };
                self.position += 1;
                ExprKind::Field {
                    base: Box::new(expr),
                    field,
                }
            } else {
                self.depth = depth;
                return Ok(expr);
            };
            expr = self.expr(start, kind)?;
        }
    }

    fn atom(&mut self) -> ParseResult<Expr> {
        let start = self.position;
        if self.die_at(start) {
            return self.dice(start, None);
        }
        let count = match self.next().clone() {
            TokenKind::Number(number) => {
                self.position += 1;
                self.expr(start, ExprKind::Number(number))?
            }
            TokenKind::Sign("(") => self.bracketed()?,
            TokenKind::Quoted(word) => {
                self.position += 1;
                return self.expr(start, ExprKind::Quoted(word));
            }
            TokenKind::Name(name) if &*name.key == "if" => {
                let advice = "to choose between two values, write `A if CONDITION else B`";
                return self.unexpected("a value", advice);
            }
            TokenKind::Name(name) if KEYWORDS.contains(&&*name.key) => {
                let advice = format!(
                    "`{name}` is one of the language's own words; to use it as a word, \
                     put it in quotes"
                );
                return self.unexpected("a value", &advice);
            }
            TokenKind::Name(name) => {
                self.position += 1;
                let kind = if self.take("(") {
                    self.nested(|parser| parser.call(name))?
                } else {
                    ExprKind::Name(name)
                };
                return self.expr(start, kind);
            }
            _ => return self.unexpected("a value", "write a number, a name or dice here"),
        };
        if self.die_at(self.position) {
            self.dice(start, Some(Box::new(count)))
        } else {
            Ok(count)
        }
    }

    fn bracketed(&mut self) -> ParseResult<Expr> {
        self.position += 1;
        let inside = self.nested(Self::expression)?;
        self.expect(")", "close the `(`")?;
        Ok(inside)
    }

    fn die_at(&self, position: usize) -> bool {
        matches!(self.token(position).kind, TokenKind::Die(_))
            || self.is_at(position, "d") && self.is_at(position + 1, "(")
    }

    fn dice(&mut self, start: usize, count: Option<Box<Expr>>) -> ParseResult<Expr> {
        let (span, die) = (self.here(), self.next().clone());
        self.position += 1;
        let faces = match die {
            TokenKind::Die(66) => {
                let message = format!(
                    "`{}` could mean two dice read as tens and units, or 66 faces",
                    span.excerpt()
                );
                return refuse(
                    &span,
                    message,
                    "write `10 * d6 + d6`, or `d(66)` for 66 faces",
                );
            }
            TokenKind::Die(faces) => Expr {
                span,
                kind: ExprKind::Number(faces),
            },
            _ => self.bracketed()?,
        };
        let explodes = matches!(self.next(), TokenKind::Explodes);
        self.position += usize::from(explodes);
        self.expr(
            start,
            ExprKind::Dice {
                count,
                faces: Box::new(faces),
                explodes,
            },
        )
    }

    fn call(&mut self, function: Name) -> ParseResult<ExprKind> {
        if &*function.key == "choose" {
            return self.choice();
        }
        let first = self.expression()?;
        if self.sees("..") {
            let advice = "a range follows `in`, or gives the options of `choose(1..3)`";
            return self.unexpected("`)`", advice);
        }
        if self.take("for") {
            let (item, list) = self.item_in_list()?;
            self.expect(
                ")",
                "close the `(`; to leave items out, write `sum(E if C else 0 for x in LIST)`",
            )?;
            return Ok(ExprKind::Aggregate {
                function,
                value: Box::new(first),
                item,
                list,
            });
        }
        Ok(ExprKind::Call {
            function,
            arguments: self.arguments(first)?,
        })
    }

    /// Up to and including the `)`.
    pub fn arguments(&mut self, first: Expr) -> ParseResult<Vec<Expr>> {
        let mut arguments = vec![first];
        while self.take(",") {
            arguments.push(self.expression()?);
        }
        self.expect(")", "close the `(`, and put commas between the values")?;
        Ok(arguments)
    }

    /// What follows `for`.
    pub fn item_in_list(&mut self) -> ParseResult<(Name, Box<List>)> {
        let item = self.new_name()?;
        self.expect("in", "write it as in `for z in zones`")?;
        let start = self.position;
        let first = self.sum()?;
        Ok((item, Box::new(self.list_from(start, first)?)))
    }

    /// The list that opens with `first`, which began at `start`.
    pub fn list_from(&mut self, start: usize, first: Expr) -> ParseResult<List> {
        Ok(if self.take("..") {
            let high = self.sum()?;
            List::Range {
                low: first,
                high,
                span: self.since(start),
            }
        } else {
            List::Named(first)
        })
    }
}
