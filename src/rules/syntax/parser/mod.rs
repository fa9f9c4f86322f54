//! A recursive-descent parser for rule text. It uses no parser crate, because most of it is advice
//! for one particular slip at one particular token.
//!
//! ```text
//! step        = statements END
//! lone value  = { BREAK } expression { BREAK } END           (a measure or a check)
//!
//! statements  = [ statement ] { ( BREAK | ";" ) [ statement ] }
//! block       = "{" statements "}"
//! statement   = [ postfix "." ] NAME { "[" expression "]" } ( "=" | "+=" | "-=" ) expression
//!             | "if" expression block { "else" "if" expression block } [ "else" block ]
//!             | "repeat" [ "until" ] expression block
//!             | "for" binding [ "by" expression ] block
//!             | "stop" | "end" "game"
//!             | [ postfix "." ] NAME "(" arguments ")"
//! binding     = NAME "in" sum [ ".." sum ]
//!
//! expression  = or { "if" or "else" or }
//! or          = and { "or" and }
//! and         = negation { "and" negation }
//! negation    = "not" negation | comparison
//! comparison  = sum [ ( "==" | "!=" | "<" | "<=" | ">" | ">=" ) sum | "in" sum ".." sum ]
//! sum         = product { ( "+" | "-" ) product }
//! product     = signed { ( "*" | "/" ) signed }
//! signed      = ( "+" | "-" ) signed | postfix
//! postfix     = atom { "[" expression "]" | "." ( NAME | QUOTED ) }
//! atom        = die | ( NUMBER | "(" expression ")" ) [ die ] | QUOTED
//!             | "choose" "(" ( arguments | expression "for" binding | expression ".." sum ) ")"
//!             | NAME [ "(" ( arguments | expression "for" binding ) ")" ]
//! die         = ( DIE | "d" "(" expression ")" ) [ "!" ]
//! arguments   = expression { "," expression }
//!
//! NUMBER      = digits
//! DIE         = "d" digits
//! NAME        = a letter or "_", then letters, digits and "_", unless that is a DIE
//! QUOTED      = text on one line, not blank, between " " or ' '
//! BREAK       = a line break outside ( ) and [ ], unless the next token is "else"
//! ```
//!
//! Letter case never matters. Spaces may stand between any two tokens, and `#` starts a comment
//! that runs to the end of the line. Beyond the grammar:
//!
//! - A keyword that is quoted above, apart from `choose`, `d`, `end` and `game`, is no NAME in an
//!   `atom`, and the NAME of a `binding` is not reserved at all.
//! - `3-4`, with no spaces, and `d66` are refused, since each could mean two things.
//! - `!=` is always one token, so `d6!=3` is a comparison.
//! - The target of an assignment, and a call that is a statement, are parsed as a `postfix` and
//!   then judged, so spare brackets round them do no harm.
//! - Nesting is limited to [`MOST_NESTING`], which keeps every later stage within its stack.
//!
//! Which functions exist, and where `/` may stand, is left to name resolution.

mod advice;
mod choices;
mod expressions;
mod statements;

use super::lexer::{Token, TokenKind};
use crate::rules::limits::MOST_NESTING;
use crate::scenario::{Mistake, Name, RuleText, Span, is_reserved};

/// The mistake is boxed to keep the stack frames of a deep descent small.
pub type ParseResult<T> = Result<T, Box<Mistake>>;

pub fn refuse<T>(
    span: &Span,
    message: impl Into<String>,
    advice: impl Into<String>,
) -> ParseResult<T> {
    Err(Box::new(Mistake::at(span, message).advise(advice)))
}

pub struct Parser<'a> {
    text: &'a RuleText,
    tokens: Vec<Token>,
    /// The index of the next token.
    position: usize,
    depth: usize,
    /// The names in statements that had a mistake.
    pub skipped: Vec<Name>,
    /// The steps that `act` names. Though they are in quotes, they are no words.
    pub step_names: Vec<Span>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a RuleText, tokens: Vec<Token>) -> Self {
        Self {
            text,
            tokens,
            position: 0,
            depth: 0,
            skipped: Vec::new(),
            step_names: Vec::new(),
        }
    }

    pub fn token(&self, position: usize) -> &Token {
        &self.tokens[position.min(self.tokens.len() - 1)]
    }

    pub fn next(&self) -> &TokenKind {
        &self.token(self.position).kind
    }

    /// The next token. The end of a line or of the text cannot be seen, so the last token before it
    /// stands for it.
    pub fn here(&self) -> Span {
        let up_to_next = &self.tokens[..=self.position.min(self.tokens.len() - 1)];
        let visible = up_to_next
            .iter()
            .rfind(|token| !matches!(token.kind, TokenKind::Break | TokenKind::End));
        visible.map_or_else(
            || self.text.span.clone(),
            |token| self.text.span_of(token.range.clone()),
        )
    }

    /// From the token at `start` to the last one taken.
    pub fn since(&self, start: usize) -> Span {
        self.text.span_of(
            self.token(start).range.start..self.token(self.position.max(start + 1) - 1).range.end,
        )
    }

    /// Whether the token there is this sign or this bare name.
    pub fn is_at(&self, position: usize, wanted: &str) -> bool {
        match &self.token(position).kind {
            TokenKind::Sign(sign) => *sign == wanted,
            TokenKind::Name(name) => &*name.key == wanted,
            _ => false,
        }
    }

    pub fn sees(&self, wanted: &str) -> bool {
        self.is_at(self.position, wanted)
    }

    pub fn take(&mut self, wanted: &str) -> bool {
        let seen = self.sees(wanted);
        self.position += usize::from(seen);
        seen
    }

    pub fn take_one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices
            .iter()
            .find(|(sign, _)| self.take(sign))
            .map(|&(_, meaning)| meaning)
    }

    pub fn expect(&mut self, wanted: &str, advice: &str) -> ParseResult<()> {
        if self.take(wanted) {
            Ok(())
        } else {
            self.unexpected(&format!("`{wanted}`"), advice)
        }
    }

    /// The name of a loop variable.
    pub fn new_name(&mut self) -> ParseResult<Name> {
        match self.next().clone() {
            TokenKind::Name(name) if let Some(advice) = self.advice_on_each(self.position) => {
                refuse(&name.span, format!("`for` takes no `{name}`"), advice)
            }
            TokenKind::Name(name) if !is_reserved(&name.key) => {
                self.position += 1;
                Ok(name)
            }
            _ => self.unexpected("a name of your own", "write it as in `for z in zones`"),
        }
    }

    pub fn go_deeper(&mut self) -> ParseResult<()> {
        self.depth += 1;
        if self.depth > MOST_NESTING {
            let message = format!("the rule is nested past the limit of {MOST_NESTING} deep");
            return refuse(
                &self.here(),
                message,
                "save the inner parts in variables first",
            );
        }
        Ok(())
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        self.go_deeper()?;
        let inside = read(self)?;
        self.depth -= 1;
        Ok(inside)
    }

    pub fn unexpected<T>(&self, needed: &str, advice: &str) -> ParseResult<T> {
        let span = self.here();
        match self.next() {
            TokenKind::Wrong(mistake) => Err(mistake.clone()),
            _ if let Some(mistake) = self.roll_or_better() => Err(Box::new(mistake)),
            TokenKind::End => refuse(
                &span,
                format!("the text ends where {needed} is needed"),
                advice,
            ),
            TokenKind::Break => {
                let advice = format!(
                    "{advice}; a line may break only inside `( )` or `[ ]`, and before `else`"
                );
                refuse(
                    &span,
                    format!("the line ends where {needed} is needed"),
                    advice,
                )
            }
            TokenKind::Sign("=") => refuse(
                &span,
                "a single `=` sets a variable, and can't compare",
                "write `==`",
            ),
            _ => {
                let message = format!("`{}` stands where {needed} is needed", span.excerpt());
                refuse(
                    &span,
                    message,
                    self.advice_on_neighbours()
                        .unwrap_or_else(|| advice.to_owned()),
                )
            }
        }
    }
}
