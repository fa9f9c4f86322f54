//! Finds what a dice question with no file cannot hold, before the advice for files is given.

use super::syntax::lexer::{Token, TokenKind, tokenize};
use super::syntax::parse_expression;
use crate::scenario::{DiceQuestion, Mistake, Mistakes, RuleText, Span};

const KEYWORDS: [&str; 9] = [
    "if", "else", "for", "in", "and", "or", "not", "true", "false",
];

/// Gives its warnings, or its first mistake.
pub fn check_dice_question(question: &Span) -> Result<Mistakes, Mistake> {
    let text = RuleText::verbatim(question);
    let tokens = tokenize(&text);
    if let Some(token) = tokens
        .iter()
        .find(|token| key(token).is_some_and(keeps_dice))
    {
        let span = text.span_of(token.range.clone());
        let message = format!(
            "`{}` is another program's way to keep or drop dice",
            span.text()
        );
        return Err(Mistake::at(&span, message)
            .advise("say how many to keep, as in `highest(3, 4d6)` or `lowest(1, 2d20)`"));
    }
    if let Some(mistake) = parse_expression(&text).mistakes.into_iter().next() {
        let advice = advice_on_layout(&tokens).or(mistake.advice.as_deref());
        let advice = advice.unwrap_or(DiceQuestion::EXAMPLES).to_owned();
        return Err(mistake.advise(advice));
    }
    let pairs = || tokens.windows(2).map(|pair| (&pair[0], &pair[1]));
    let is_bound = |wanted: &str| {
        pairs().any(|(token, next)| key(token) == Some("for") && key(next) == Some(wanted))
    };
    for (token, next) in pairs() {
        let TokenKind::Name(name) = &token.kind else {
            continue;
        };
        let is_call = matches!(next.kind, TokenKind::Sign("("));
        if is_call && &*name.key == "choose" {
            return Err(
                Mistake::at(&name.span, "a dice question has no player to choose")
                    .advise("ask about each option, or write a rule that has a goal"),
            );
        }
        if !is_call && !KEYWORDS.contains(&&*name.key) && !is_bound(&name.key) {
            let message = format!("`{name}` means nothing in a dice question");
            return Err(Mistake::at(&name.span, message).advise(format!(
                "write a number, dice such as `2d6`, or a word in quotes: `'{name}'`"
            )));
        }
    }
    let is_die = |token: &Token| matches!(token.kind, TokenKind::Die(_)) || key(token) == Some("d");
    let no_dice = (!tokens.iter().any(is_die)).then(|| {
        Mistake::at(question, format!("`{}` rolls no dice", question.excerpt()))
            .advise("in a terminal, put double quotes round a question that has `<` or `>` in it")
    });
    Ok(no_dice.into_iter().collect())
}

/// For a question that cannot be read, where the advice for a step would not do.
fn advice_on_layout(tokens: &[Token]) -> Option<&'static str> {
    let mut depth = 0;
    tokens.windows(2).find_map(|pair| {
        match pair[0].kind {
            TokenKind::Sign("(" | "[") => depth += 1,
            TokenKind::Sign(")" | "]") => depth -= 1,
            _ => {}
        }
        let is_between = depth == 0 && matches!(pair[1].kind, TokenKind::Sign(","));
        Some(match (&pair[0].kind, key(&pair[1])) {
            (_, next) if is_between || matches!(next, Some("vs" | "versus" | "against")) => {
                "put `;` between questions to set them side by side, or `>` to see which is higher"
            }
            (TokenKind::Die(_), Some("x")) => "to multiply, write `*`",
            (TokenKind::Number(_), Some(name)) if name.len() == 2 && name.starts_with('d') => {
                "a die needs its number of faces, as in `4d6`; other dice need a rule with a table"
            }
            (TokenKind::Name(_), _) if matches!(pair[1].kind, TokenKind::Sign("=")) => {
                "only a rule's steps can save a roll; to test several dice alike, write \
                 `count(2d6 >= 4) == 2`"
            }
            _ => return None,
        })
    })
}

/// As the `d6kh3` of `4d6kh3` does.
fn keeps_dice(name: &str) -> bool {
    let letters = name.replace(|letter: char| letter.is_ascii_digit(), " ");
    let parts: Vec<&str> = letters.split_whitespace().collect();
    matches!(parts[..], ["d", "k" | "kh" | "kl" | "d" | "dh" | "dl"])
}

fn key(token: &Token) -> Option<&str> {
    match &token.kind {
        TokenKind::Name(name) => Some(&name.key),
        _ => None,
    }
}
