//! Guesses what was meant where the parser is stuck: the habits of rule books and other languages.

use super::Parser;
use crate::rules::syntax::lexer::TokenKind;
use crate::scenario::{Mistake, Name, advice_on_printed_value, is_reserved};

fn is_own(name: &Name) -> bool {
    !is_reserved(&name.key)
}

/// Whether it could be one part of a name that was written with spaces, as `units` can.
fn is_noun(name: &Name) -> bool {
    is_own(name) || matches!(&*name.key, "units" | "orders" | "zones" | "turn" | "turns")
}

impl Parser<'_> {
    /// Two values side by side usually have one likely cause.
    pub(super) fn advice_on_neighbours(&self) -> Option<String> {
        let last = self.position.checked_sub(1)?;
        match (&self.token(last).kind, self.next()) {
            (_, TokenKind::Name(name)) if matches!(&*name.key, "then" | "do" | "times") => Some(
                format!("leave out `{name}`, and put the statements between `{{` and `}}`"),
            ),
            (_, TokenKind::Name(name)) if &*name.key == "is" => Some("compare with `==`".into()),
            (_, TokenKind::Name(name)) if matches!(&*name.key, "elif" | "elseif" | "elsif") => {
                Some("write `else if`".into())
            }
            _ if self.is_at(last, "roll")
                && let Some(dice) = self.dice_at(self.position) =>
            {
                Some(format!("dice need no `roll` before them: write `{dice}`"))
            }
            (TokenKind::Name(_), TokenKind::Die(_)) => {
                let dice = self.dice_at(last)?;
                Some(format!("put the number of dice in brackets: `{dice}`"))
            }
            (TokenKind::Number(number), TokenKind::Name(name)) if is_own(name) => {
                Some(match (&*name.key, &self.token(self.position + 1).kind) {
                    ("x", TokenKind::Name(_) | TokenKind::Number(_) | TokenKind::Die(_)) => {
                        "to multiply, write `*`".into()
                    }
                    _ => format!(
                        "to multiply, write `{number} * {name}`; \
                         a word that starts with a digit needs quotes"
                    ),
                })
            }
            _ => {
                let parts = self.spaced_name(last)?;
                Some(format!(
                    "a name has no spaces, so write `{}`; a word with a space in it needs \
                     quotes: \"{}\"",
                    parts.join("_"),
                    parts.join(" ")
                ))
            }
        }
    }

    /// For a statement that opens at `start` with a value, and sets nothing.
    pub(super) fn advice_on_foreign_statement(&self, start: usize) -> String {
        let opening = self.since(start).excerpt();
        let next = self.position;
        let advice = match opening.to_lowercase().as_str() {
            _ if self.sees("==") => "to set it, write a single `=`",
            _ if self.sees("+") && self.is_at(next + 1, "+") => {
                return format!("write `{opening} += 1`");
            }
            _ if self.sees("-") && self.is_at(next + 1, "-") => {
                return format!("write `{opening} -= 1`");
            }
            "roll" if let Some(dice) = self.dice_at(next) => {
                return format!("save the roll in a variable: `roll = {dice}`");
            }
            "foreach" | "for_each" | "each" if let Some(binding) = self.binding_at(next) => {
                return format!("write `for {binding}`");
            }
            "while" | "loop" => "write `repeat until C { ... }`",
            "elif" | "elseif" | "elsif" => "write `else if`",
            "break" => "write `stop`",
            "end" if self.sees("turn") => "to skip the rest of a turn, put it under an `if`",
            "end" | "end_game" | "endgame" | "game" | "return" => {
                "to finish the game, write `end game`"
            }
            "win" => "say who wins, as in `win(side)`",
            "let" | "var" | "set" => "leave this word out: write `points = d6`",
            "shuffle" => "write `shuffle(DECK)`",
            _ if let Some(parts) = self.spaced_name(start)
                && ["=", "+=", "-="]
                    .iter()
                    .any(|sign| self.is_at(start + parts.len(), sign)) =>
            {
                return format!("a name has no spaces, so write `{}`", parts.join("_"));
            }
            _ => "a statement sets something, as in `points = d6`; a note starts with `#`",
        };
        advice.into()
    }

    /// For the `each` of `for each unit in units`.
    pub(super) fn advice_on_each(&self, at: usize) -> Option<String> {
        let is_filler = ["each", "every", "all"]
            .iter()
            .any(|word| self.is_at(at, word));
        let binding = self.binding_at(at + 1).filter(|_| is_filler)?;
        Some(format!("write `for {binding}`"))
    }

    /// The `4+` of a rule book, if that is what was last taken.
    pub(super) fn roll_or_better(&self) -> Option<Mistake> {
        let start = self.position.checked_sub(2)?;
        let (number, plus) = (self.token(start), self.token(start + 1));
        let TokenKind::Number(least) = number.kind else {
            return None;
        };
        if !self.is_at(start + 1, "+") || number.range.end != plus.range.start {
            return None;
        }
        let message = format!("nothing follows the `+` of `{least}+`");
        let advice = advice_on_printed_value(&format!("{least}+"))?;
        Some(Mistake::at(&self.since(start), message).advise(advice))
    }

    /// The dice that start at this token, as they should be written.
    fn dice_at(&self, at: usize) -> Option<String> {
        Some(match (&self.token(at).kind, &self.token(at + 1).kind) {
            (TokenKind::Die(faces), _) => format!("d{faces}"),
            (TokenKind::Number(count), TokenKind::Die(faces)) => format!("{count}d{faces}"),
            (TokenKind::Name(count), TokenKind::Die(faces)) if is_noun(count) => {
                format!("({count})d{faces}")
            }
            _ => return None,
        })
    }

    /// The `unit in units` that starts at this token.
    fn binding_at(&self, at: usize) -> Option<String> {
        let is_item = matches!(&self.token(at).kind, TokenKind::Name(name) if is_own(name));
        if !is_item || !self.is_at(at + 1, "in") {
            return None;
        }
        let mut open = 0_usize;
        let end = (at..).find(|&position| match self.token(position).kind {
            TokenKind::Sign("(") => {
                open += 1;
                false
            }
            TokenKind::Sign(")") if open > 0 => {
                open -= 1;
                false
            }
            TokenKind::Sign(")" | "{" | "}" | ";") => true,
            TokenKind::Break | TokenKind::End | TokenKind::Wrong(_) => true,
            _ => false,
        })?;
        let range = self.token(at).range.start..self.token(end - 1).range.end;
        Some(self.text.span_of(range).excerpt())
    }

    /// Two or more names in a row, from this token on.
    fn spaced_name(&self, at: usize) -> Option<Vec<&str>> {
        const MOST_PARTS: usize = 5;
        let parts = (at..at + MOST_PARTS).map_while(|position| match &self.token(position).kind {
            TokenKind::Name(name) if is_noun(name) => Some(&*name.shown),
            _ => None,
        });
        Some(parts.collect::<Vec<_>>()).filter(|parts| parts.len() > 1)
    }
}
