//! The lexer: splits rule text into tokens. Quotes, dashes and spaces pasted from a web page count
//! as the plain ones.

use std::ops::Range;

use crate::rules::limits::{MEASURE_NUMBERS, grouped};
use crate::scenario::{Mistake, Name, RuleText, faces_of};

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

#[derive(Debug, Clone)]
pub enum TokenKind {
    Number(i64),
    /// `d6`
    Die(i64),
    /// The `!` of `d6!` or `d(E)!`.
    Explodes,
    Name(Name),
    Quoted(Name),
    Sign(&'static str),
    /// A line break that ends a statement.
    Break,
    End,
    Wrong(Box<Mistake>),
}

/// Longer signs come before the shorter ones that they start with.
const SIGNS: [&str; 23] = [
    "==", "!=", "<=", ">=", "+=", "-=", "..", "=", "<", ">", "+", "-", "*", "/", "(", ")", "[",
    "]", "{", "}", ",", ".", ";",
];

/// Signs from other languages and from print, and what rule text has instead.
const FOREIGN_SIGNS: [(&str, &str); 21] = [
    ("===", "write `==`"),
    (
        "!==",
        "write `!=`; to compare exploding dice, leave a space, as in `d6! == 3`",
    ),
    ("=>", "write `>=`"),
    ("=<", "write `<=`"),
    ("<>", "write `!=`"),
    ("*=", "write it out, as in `x = x * 2`"),
    ("/=", "write it out, as in `x = round_down(x / 2)`"),
    (
        "//",
        "start a comment with `#`, or divide with `round_down(A / B)`",
    ),
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("&", "write `and`"),
    ("|", "write `or`"),
    ("≥", "write `>=`"),
    ("≤", "write `<=`"),
    ("≠", "write `!=`"),
    ("×", "write `*`"),
    ("÷", "write `round_down(A / B)` or `round_up(A / B)`"),
    ("…", "write a range with two full stops, as in `2..4`"),
    (
        "%",
        "`d%` is `d100`; for a chance of 30%, write `d100 <= 30`; for the remainder of `x / 2`, \
         write `x - 2 * round_down(x / 2)`",
    ),
    (":", "put the statements of a block between `{` and `}`"),
    ("?", "write `A if C else B`"),
];

/// Ends with [`TokenKind::End`].
pub fn tokenize(text: &RuleText) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    // For each, whether it holds the faces of a die.
    let mut open_brackets: Vec<bool> = Vec::new();
    let mut follows_die = false;
    let mut position = 0;
    while let Some(first) = text.text[position..].chars().next() {
        let rest = &text.text[position..];
        if first == '#' {
            position += rest.find(['\n', '\r']).unwrap_or(rest.len());
            continue;
        }
        let ends_statement = matches!(first, '\n' | '\r') && open_brackets.is_empty();
        if !ends_statement
            && (first.is_whitespace() || matches!(first, '\u{200b}' | '\u{2060}' | '\u{feff}'))
        {
            position += first.len_utf8();
            continue;
        }
        let (kind, length) = if ends_statement {
            (TokenKind::Break, 1)
        } else if follows_die && first == '!' && !rest.starts_with("!=") {
            (TokenKind::Explodes, 1)
        } else {
            token_at(text, position, first)
        };
        follows_die = matches!(kind, TokenKind::Die(_));
        // A line may break inside brackets and before `else`, so no `Break` is left in either.
        match &kind {
            TokenKind::Sign(sign @ ("(" | "[")) => {
                let before = tokens.last().map(|token| &token.kind);
                let follows_d = matches!(before, Some(TokenKind::Name(name)) if &*name.key == "d");
                open_brackets.push(follows_d && *sign == "(");
            }
            TokenKind::Sign(")" | "]") => follows_die = open_brackets.pop() == Some(true),
            TokenKind::Name(name) if &*name.key == "else" => {
                while tokens
                    .pop_if(|token| matches!(token.kind, TokenKind::Break))
                    .is_some()
                {}
            }
            _ => {}
        }
        tokens.push(Token {
            kind,
            range: position..position + length,
        });
        position += length;
    }
    tokens.push(Token {
        kind: TokenKind::End,
        range: position..position,
    });
    tokens
}

fn token_at(text: &RuleText, position: usize, first: char) -> (TokenKind, usize) {
    let rest = &text.text[position..];
    let span = |length: usize| text.span_of(position..position + length);
    let wrong = |length: usize, message: String, advice: &str| {
        (
            TokenKind::Wrong(Box::new(Mistake::at(&span(length), message).advise(advice))),
            length,
        )
    };

    if first.is_ascii_digit() {
        let digits = run_of(rest, |c| c.is_ascii_digit());
        let decimals = rest[digits..]
            .strip_prefix('.')
            .map_or(0, |after| run_of(after, |c| c.is_ascii_digit()));
        if decimals > 0 {
            let length = digits + 1 + decimals;
            let advice = "use whole numbers: for 1.5 times `x`, write `round_down(3 * x / 2)`";
            return wrong(length, "rules have no fractions".into(), advice);
        }
        return match rest[..digits].parse() {
            Ok(number) if number <= MEASURE_NUMBERS => (TokenKind::Number(number), digits),
            _ => {
                let message = format!(
                    "this number is past the limit of {}",
                    grouped(MEASURE_NUMBERS)
                );
                wrong(digits, message, "use a smaller one")
            }
        };
    }
    if first.is_alphabetic() || first == '_' {
        let length = run_of(rest, |c| c.is_alphanumeric() || c == '_' || is_accent(c));
        let name = Name::new(&rest[..length], span(length));
        // Too many faces are refused later, but must not overflow until then.
        let faces = faces_of(&name.key).map(|faces| faces.min(MEASURE_NUMBERS));
        return (faces.map_or(TokenKind::Name(name), TokenKind::Die), length);
    }
    if let Some(closers) = closers_of(first) {
        let inside = &rest[first.len_utf8()..];
        let letters = run_of(inside, |c| {
            !closers.contains(&c) && !matches!(c, '\n' | '\r')
        });
        let open = first.len_utf8() + letters;
        return match inside[letters..]
            .chars()
            .next()
            .filter(|c| closers.contains(c))
        {
            None => wrong(
                open,
                "this quote is never closed".into(),
                "close the word with a matching quote",
            ),
            Some(closer) if inside[..letters].trim().is_empty() => wrong(
                open + closer.len_utf8(),
                "these quotes hold no word".into(),
                "for no word at all, write `none`",
            ),
            Some(closer) => {
                let length = open + closer.len_utf8();
                (
                    TokenKind::Quoted(Name::new(&inside[..letters], span(length))),
                    length,
                )
            }
        };
    }
    if matches!(first, '\u{2010}'..='\u{2015}' | '\u{2212}') {
        let dash = first.len_utf8();
        return if rest[dash..].starts_with('=') {
            (TokenKind::Sign("-="), dash + 1)
        } else {
            (TokenKind::Sign("-"), dash)
        };
    }
    if let Some((sign, advice)) = FOREIGN_SIGNS
        .iter()
        .find(|(sign, _)| rest.starts_with(sign))
    {
        return wrong(
            sign.len(),
            format!("`{sign}` has no meaning in a rule"),
            advice,
        );
    }
    if let Some(sign) = SIGNS.iter().find(|&sign| rest.starts_with(sign)) {
        return (TokenKind::Sign(sign), sign.len());
    }
    let advice = if first == '!' {
        "write `not`; for exploding dice, put one `!` straight after their faces, as in `2d6!`"
    } else {
        "remove it, or put it in quotes if it is part of a word"
    };
    wrong(
        first.len_utf8(),
        format!("`{}` has no meaning in a rule", first.escape_debug()),
        advice,
    )
}

fn run_of(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

/// An accent typed apart from its letter.
fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&c)
}

fn closers_of(quote: char) -> Option<&'static [char]> {
    match quote {
        '"' => Some(&['"']),
        '\'' => Some(&['\'']),
        '“' | '”' | '„' => Some(&['”', '“', '"']),
        '‘' | '’' => Some(&['’', '\'']),
        _ => None,
    }
}
