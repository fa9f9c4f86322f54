//! Parses the statements of a step.

use super::{ParseResult, Parser, refuse};
use crate::rules::limits::MOST_MISTAKES;
use crate::rules::syntax::ast::{Assign, Branch, Expr, ExprKind, Statement};
use crate::rules::syntax::lexer::TokenKind;
use crate::scenario::{Mistakes, Name};

impl Parser<'_> {
    pub fn step(&mut self, mistakes: &mut Mistakes) -> Vec<Statement> {
        let mut statements = Vec::new();
        let mut lacks_braces = false;
        loop {
            self.skip_separators();
            if matches!(self.next(), TokenKind::End) {
                return statements;
            }
            let start = self.position;
            match self.whole_statement() {
                Ok(statement) => statements.push(statement),
                Err(mistake) => {
                    // The rest of a block with no braces is no new mistake.
                    let is_at_any =
                        |at, words: &[&str]| words.iter().any(|word| self.is_at(at, word));
                    let is_sequel = lacks_braces
                        && (self.sees("else") || is_at_any(start, &["elif", "end", "endif"]));
                    let opens_block = is_at_any(start, &["if", "for", "repeat"]);
                    if !is_sequel && mistakes.len() < MOST_MISTAKES {
                        mistakes.push(*mistake);
                    }
                    self.skip_statement(start);
                    lacks_braces |=
                        opens_block && !(start..self.position).any(|at| self.is_at(at, "{"));
                }
            }
        }
    }

    fn at_separator(&self) -> bool {
        matches!(self.next(), TokenKind::Break | TokenKind::Sign(";"))
    }

    fn skip_separators(&mut self) {
        while self.at_separator() {
            self.position += 1;
        }
    }

    /// Moves past a faulty statement and its blocks, so that the next mistake is an independent
    /// one.
    fn skip_statement(&mut self, start: usize) {
        let mut open_blocks = 0_usize;
        (self.position, self.depth) = (start, 0);
        loop {
            match self.next() {
                TokenKind::End => return,
                TokenKind::Break | TokenKind::Sign(";") if open_blocks == 0 && !self.runs_on() => {
                    return;
                }
                TokenKind::Sign("{") => open_blocks += 1,
                TokenKind::Sign("}") => open_blocks = open_blocks.saturating_sub(1),
                TokenKind::Name(name) => self.skipped.push(name.clone()),
                _ => {}
            }
            self.position += 1;
        }
    }

    /// Whether the writer seems to have meant the statement to go on past this break.
    fn runs_on(&self) -> bool {
        let joins = |position: usize| {
            ["and", "or", "+", "-", "*", "=", "+=", "==", "{"]
                .iter()
                .any(|word| self.is_at(position, word))
        };
        joins(self.position + 1) || joins(self.position.saturating_sub(1))
    }

    fn whole_statement(&mut self) -> ParseResult<Statement> {
        let statement = self.statement()?;
        if self.at_separator() || matches!(self.next(), TokenKind::End | TokenKind::Sign("}")) {
            return Ok(statement);
        }
        self.unexpected(
            "the end of the statement",
            "start a new line, or put `;` between statements",
        )
    }

    fn block(&mut self) -> ParseResult<Vec<Statement>> {
        let opening = self.here();
        self.expect(
            "{",
            "put the statements between `{` and `}`, with the `{` on this line",
        )?;
        self.nested(|parser| {
            let mut statements = Vec::new();
            loop {
                parser.skip_separators();
                if parser.take("}") {
                    return Ok(statements);
                }
                if matches!(parser.next(), TokenKind::End) {
                    return refuse(
                        &opening,
                        "this `{` is never closed",
                        "add a `}` after the last statement of the block",
                    );
                }
                statements.push(parser.whole_statement()?);
            }
        })
    }

    fn statement(&mut self) -> ParseResult<Statement> {
        let span = self.here();
        if self.take("if") {
            self.branches()
        } else if self.take("repeat") {
            if self.take("until") {
                Ok(Statement::RepeatUntil {
                    condition: self.expression()?,
                    body: self.block()?,
                })
            } else {
                Ok(Statement::Repeat {
                    count: self.expression()?,
                    body: self.block()?,
                })
            }
        } else if self.take("for") {
            let (item, list) = self.item_in_list()?;
            let by = if self.take("by") {
                Some(self.expression()?)
            } else {
                None
            };
            Ok(Statement::For {
                item,
                list,
                by,
                body: self.block()?,
            })
        } else if self.take("stop") {
            Ok(Statement::Stop(span))
        } else if self.sees("end") && self.is_at(self.position + 1, "game") {
            self.position += 2;
            Ok(Statement::EndGame(self.since(self.position - 2)))
        } else if self.sees("else") {
            refuse(
                &span,
                "this `else` follows no `if`",
                "put it straight after the `}` of an `if`",
            )
        } else if self.sees("}") {
            refuse(
                &span,
                "this `}` closes no block",
                "remove it, or add the missing `{`",
            )
        } else {
            self.assignment_or_call()
        }
    }

    fn branches(&mut self) -> ParseResult<Statement> {
        let mut branches = vec![self.branch()?];
        while self.take("else") {
            if !self.take("if") {
                return Ok(Statement::If {
                    branches,
                    otherwise: self.block()?,
                });
            }
            branches.push(self.branch()?);
        }
        Ok(Statement::If {
            branches,
            otherwise: Vec::new(),
        })
    }

    fn branch(&mut self) -> ParseResult<Branch> {
        Ok(Branch {
            condition: self.expression()?,
            body: self.block()?,
        })
    }

    fn assignment_or_call(&mut self) -> ParseResult<Statement> {
        let start = self.position;
        let target = self.postfix()?;
        let target_span = self.since(start);
        let Some(how) = self.take_one_of(&[
            ("=", Assign::Set),
            ("+=", Assign::Add),
            ("-=", Assign::Subtract),
        ]) else {
            return match target.kind {
                ExprKind::Call {
                    function,
                    arguments,
                } => {
                    if let ("act", [_, step]) = (&*function.key, &arguments[..])
                        && let ExprKind::Quoted(step) = &step.kind
                    {
                        self.step_names.push(step.span.clone());
                    }
                    Ok(Statement::Call {
                        side: None,
                        function,
                        arguments,
                    })
                }
                ExprKind::Choose(_) => refuse(
                    &target.span,
                    "this choice is not saved",
                    format!(
                        "put a variable before it: `pick = {}`",
                        target.span.excerpt()
                    ),
                ),
                ExprKind::Field { base, field } if self.take("(") => {
                    let first = self.nested(Self::expression)?;
                    Ok(Statement::Call {
                        side: Some(*base),
                        function: field,
                        arguments: self.nested(|parser| parser.arguments(first))?,
                    })
                }
                _ if matches!(self.next(), TokenKind::Wrong(_)) => self.unexpected("`=`", ""),
                _ => {
                    let message = format!(
                        "`{}` is not followed by `=`, `+=` or `-=`",
                        target.span.excerpt()
                    );
                    refuse(
                        &target.span,
                        message,
                        self.advice_on_foreign_statement(start),
                    )
                }
            };
        };
        let (side, name, indexes) = variable_and_indexes(target)?;
        Ok(Statement::Assign {
            side,
            name,
            indexes,
            target_span,
            how,
            value: self.expression()?,
        })
    }
}

fn variable_and_indexes(mut target: Expr) -> ParseResult<(Option<Expr>, Name, Vec<Expr>)> {
    let mut indexes = Vec::new();
    loop {
        let shown = target.span.excerpt();
        target = match target.kind {
            ExprKind::Name(name) => {
                indexes.reverse();
                return Ok((None, name, indexes));
            }
            ExprKind::Index { base, index } => {
                indexes.push(*index);
                *base
            }
            ExprKind::Dice { .. } => {
                let message = format!("`{shown}` is a die, so it can't be the name of a variable");
                return refuse(
                    &target.span,
                    message,
                    "choose another name, such as `first_roll`",
                );
            }
            ExprKind::Field { base, field } => {
                indexes.reverse();
                return Ok((Some(*base), field, indexes));
            }
            _ => {
                return refuse(
                    &target.span,
                    format!("`{shown}` can't be set"),
                    "put a variable's name before the `=`",
                );
            }
        };
    }
}
