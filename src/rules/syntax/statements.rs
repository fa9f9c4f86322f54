//! Parses the statements of a step.

use super::cursor::{Cursor, Parse, refuse};
use super::tokens::Kind;
use super::{Assign, Phrase, Shape, Statement, written};
use crate::rules::limits::MOST_MISTAKES;
use crate::scenario::{Mistakes, Name};

impl Cursor<'_> {
    pub fn step(&mut self, mistakes: &mut Mistakes) -> Vec<Statement> {
        let mut statements = Vec::new();
        loop {
            self.skip_separators();
            if matches!(self.next(), Kind::End) {
                return statements;
            }
            let start = self.at;
            match self.whole_statement() {
                Ok(statement) => statements.push(statement),
                Err(mistake) => {
                    mistakes.extend((mistakes.len() < MOST_MISTAKES).then_some(*mistake));
                    self.skip_statement(start);
                }
            }
        }
    }

    fn at_separator(&self) -> bool {
        matches!(self.next(), Kind::Break | Kind::Sign(";"))
    }

    fn skip_separators(&mut self) {
        while self.at_separator() {
            self.at += 1;
        }
    }

    /// Moves past a faulty statement and its blocks, so that the next mistake is an independent one.
    fn skip_statement(&mut self, start: usize) {
        let mut open_blocks = 0_usize;
        (self.at, self.depth) = (start, 0);
        loop {
            match self.next() {
                Kind::End => return,
                Kind::Break | Kind::Sign(";") if open_blocks == 0 && !self.runs_on() => return,
                Kind::Sign("{") => open_blocks += 1,
                Kind::Sign("}") => open_blocks = open_blocks.saturating_sub(1),
                Kind::Name(name) => self.skipped.push(name.clone()),
                _ => {}
            }
            self.at += 1;
        }
    }

    /// Whether the writer seems to have meant the statement to go on past this break.
    fn runs_on(&self) -> bool {
        let joins = |at: usize| {
            ["and", "or", "+", "-", "*", "=", "+=", "==", "{"]
                .iter()
                .any(|word| self.is_at(at, word))
        };
        joins(self.at + 1) || joins(self.at.saturating_sub(1))
    }

    fn whole_statement(&mut self) -> Parse<Statement> {
        let statement = self.statement()?;
        if self.at_separator() || matches!(self.next(), Kind::End | Kind::Sign("}")) {
            return Ok(statement);
        }
        self.unexpected(
            "the end of the statement",
            "start a new line, or put `;` between statements",
        )
    }

    fn block(&mut self) -> Parse<Vec<Statement>> {
        let opening = self.here();
        self.expect(
            "{",
            "put the statements between `{` and `}`, with the `{` on this line",
        )?;
        self.nested(|cursor| {
            let mut statements = Vec::new();
            loop {
                cursor.skip_separators();
                if cursor.take("}") {
                    return Ok(statements);
                }
                if matches!(cursor.next(), Kind::End) {
                    return refuse(
                        &opening,
                        "this `{` is never closed",
                        "add a `}` after the last statement of the block",
                    );
                }
                statements.push(cursor.whole_statement()?);
            }
        })
    }

    fn statement(&mut self) -> Parse<Statement> {
        let place = self.here();
        if self.take("if") {
            self.branches()
        } else if self.take("repeat") {
            let kind = if self.take("until") {
                Statement::RepeatUntil
            } else {
                Statement::Repeat
            };
            Ok(kind(self.value()?, self.block()?))
        } else if self.take("for") {
            let (item, list) = self.item_in_list()?;
            let by = if self.take("by") {
                Some(self.value()?)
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
            Ok(Statement::Stop(place))
        } else if self.sees("else") {
            refuse(
                &place,
                "this `else` follows no `if`",
                "put it straight after the `}` of an `if`",
            )
        } else if self.sees("}") {
            refuse(
                &place,
                "this `}` closes no block",
                "remove it, or add the missing `{`",
            )
        } else {
            self.assignment_or_call()
        }
    }

    fn branches(&mut self) -> Parse<Statement> {
        let mut branches = vec![(self.value()?, self.block()?)];
        while self.take("else") {
            if !self.take("if") {
                return Ok(Statement::If(branches, self.block()?));
            }
            branches.push((self.value()?, self.block()?));
        }
        Ok(Statement::If(branches, Vec::new()))
    }

    fn assignment_or_call(&mut self) -> Parse<Statement> {
        let target = self.postfix()?;
        let Some(how) = self.take_one_of(&[
            ("=", Assign::Set),
            ("+=", Assign::Add),
            ("-=", Assign::Subtract),
        ]) else {
            return match target.shape {
                Shape::Call(name, arguments) => Ok(Statement::Call(name, arguments)),
                _ if matches!(self.next(), Kind::Wrong(_)) => self.unexpected("`=`", ""),
                _ => {
                    let message = format!(
                        "`{}` is not followed by `=`, `+=` or `-=`",
                        written(&target.place)
                    );
                    refuse(&target.place, message, advice_on_foreign_statement(&target))
                }
            };
        };
        let (name, indexes) = variable_and_indexes(target)?;
        Ok(Statement::Assign {
            name,
            indexes,
            how,
            value: self.value()?,
        })
    }
}

fn advice_on_foreign_statement(start: &Phrase) -> &'static str {
    match written(&start.place).to_lowercase().as_str() {
        "while" | "loop" => "write `repeat until C { ... }`",
        "elif" | "elseif" | "elsif" => "write `else if`",
        "break" => "write `stop`",
        "let" | "var" | "set" => "leave this word out: write `points = d6`",
        "shuffle" => "write `shuffle(DECK)`",
        _ => "a statement sets something, as in `points = d6`; a note starts with `#`",
    }
}

fn variable_and_indexes(mut target: Phrase) -> Parse<(Name, Vec<Phrase>)> {
    let mut indexes = Vec::new();
    loop {
        let shown = written(&target.place);
        target = match target.shape {
            Shape::Name(name) => {
                indexes.reverse();
                return Ok((name, indexes));
            }
            Shape::Index(parts) => {
                let [base, index] = *parts;
                indexes.push(index);
                base
            }
            Shape::Dice { .. } => {
                let message = format!("`{shown}` is a die, so it can't be the name of a variable");
                return refuse(
                    &target.place,
                    message,
                    "choose another name, such as `first_roll`",
                );
            }
            Shape::Dot(base, field) => {
                let base = written(&base.place);
                let advice = format!(
                    "for a variable with cells write `{base}[{field}]`; an attribute never changes, so keep what does in [state]"
                );
                return refuse(&target.place, format!("`{shown}` can't be set"), advice);
            }
            _ => {
                return refuse(
                    &target.place,
                    format!("`{shown}` can't be set"),
                    "put a variable's name before the `=`",
                );
            }
        };
    }
}
