//! The parser's place among the tokens, and its advice when the next one is not what it needs.

use super::tokens::{Kind, Token};
use super::{is_reserved, written};
use crate::rules::limits::MOST_NESTING;
use crate::scenario::{Mistake, Name, RuleText, Span};

/// The mistake is boxed to keep the stack frames of a deep descent small.
pub type Parse<T> = Result<T, Box<Mistake>>;

pub fn refuse<T>(place: &Span, message: impl Into<String>, advice: impl Into<String>) -> Parse<T> {
    Err(Box::new(Mistake::at(place, message).advise(advice)))
}

pub struct Cursor<'a> {
    text: &'a RuleText,
    tokens: Vec<Token>,
    pub at: usize,
    pub depth: usize,
    /// The names in statements that had a mistake.
    pub skipped: Vec<Name>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a RuleText, tokens: Vec<Token>) -> Self {
        Self {
            text,
            tokens,
            at: 0,
            depth: 0,
            skipped: Vec::new(),
        }
    }

    pub fn token(&self, at: usize) -> &Token {
        &self.tokens[at.min(self.tokens.len() - 1)]
    }

    pub fn next(&self) -> &Kind {
        &self.token(self.at).kind
    }

    pub fn here(&self) -> Span {
        self.text.place_of(self.token(self.at).span.clone())
    }

    /// From the token at `start` to the last one taken.
    pub fn since(&self, start: usize) -> Span {
        self.text
            .place_of(self.token(start).span.start..self.token(self.at.max(start + 1) - 1).span.end)
    }

    /// Whether the token at `at` is this sign or this bare name.
    pub fn is_at(&self, at: usize, wanted: &str) -> bool {
        match &self.token(at).kind {
            Kind::Sign(sign) => *sign == wanted,
            Kind::Name(name) => &*name.key == wanted,
            _ => false,
        }
    }

    pub fn sees(&self, wanted: &str) -> bool {
        self.is_at(self.at, wanted)
    }

    pub fn take(&mut self, wanted: &str) -> bool {
        let seen = self.sees(wanted);
        self.at += usize::from(seen);
        seen
    }

    pub fn take_one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices
            .iter()
            .find(|(sign, _)| self.take(sign))
            .map(|&(_, meaning)| meaning)
    }

    pub fn expect(&mut self, wanted: &str, advice: &str) -> Parse<()> {
        if self.take(wanted) {
            Ok(())
        } else {
            self.unexpected(&format!("`{wanted}`"), advice)
        }
    }

    /// The name of a loop variable.
    pub fn new_name(&mut self) -> Parse<Name> {
        match self.next().clone() {
            Kind::Name(name) if !is_reserved(&name.key) => {
                self.at += 1;
                Ok(name)
            }
            _ => self.unexpected("a name of your own", "write it as in `for z in zones`"),
        }
    }

    pub fn go_deeper(&mut self) -> Parse<()> {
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

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.go_deeper()?;
        let inside = read(self)?;
        self.depth -= 1;
        Ok(inside)
    }

    pub fn unexpected<T>(&self, needed: &str, advice: &str) -> Parse<T> {
        let place = self.here();
        match self.next() {
            Kind::Wrong(mistake) => Err(mistake.clone()),
            Kind::End => refuse(
                &place,
                format!("the text ends where {needed} is needed"),
                advice,
            ),
            Kind::Break => {
                let advice = format!(
                    "{advice}; a line may break only inside `( )` or `[ ]`, and before `else`"
                );
                refuse(
                    &place,
                    format!("the line ends where {needed} is needed"),
                    advice,
                )
            }
            Kind::Sign("=") => refuse(
                &place,
                "a single `=` sets a variable, and can't compare",
                "write `==`",
            ),
            _ => {
                let message = format!("`{}` stands where {needed} is needed", written(&place));
                refuse(
                    &place,
                    message,
                    self.advice_on_neighbours()
                        .unwrap_or_else(|| advice.to_owned()),
                )
            }
        }
    }

    /// Two values side by side usually have one likely cause.
    fn advice_on_neighbours(&self) -> Option<String> {
        let before = &self.token(self.at.checked_sub(1)?).kind;
        let own = |name: &Name| !is_reserved(&name.key);
        match (before, self.next()) {
            (_, Kind::Name(name)) if matches!(&*name.key, "then" | "do" | "times") => Some(
                format!("leave out `{name}`, and put the statements between `{{` and `}}`"),
            ),
            (_, Kind::Name(name)) if &*name.key == "is" => Some("compare with `==`".into()),
            (Kind::Name(count), Kind::Die(faces)) if own(count) => Some(format!(
                "put the number of dice in brackets: `({count})d{faces}`"
            )),
            (Kind::Number(number), Kind::Name(name)) if own(name) => Some(format!(
                "to multiply, write `{number} * {name}`; a word that starts with a digit needs quotes"
            )),
            (Kind::Name(first), Kind::Name(second)) if own(first) && own(second) => Some(format!(
                "a word with a space in it needs quotes: \"{first} {second}\""
            )),
            _ => None,
        }
    }
}
