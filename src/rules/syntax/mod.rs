//! The lexer, parser and syntax tree of rule text. They know the meaning of no name.
//!
//! The grammar is at the head of `parser/mod.rs`.

pub mod ast;
pub mod lexer;
mod parser;

use crate::scenario::{Mistakes, Name, RuleText, Span, is_reserved};
use ast::{Expr, Statement};
use lexer::TokenKind;
use parser::Parser;
use rustc_hash::FxHashSet;

/// What could be made of a text.
#[derive(Debug)]
pub struct Parsed<Tree> {
    pub tree: Tree,
    pub mistakes: Mistakes,
    /// Every bare name and every quoted word, also where the text has mistakes.
    pub names: Vec<Name>,
    pub quoted: Vec<Name>,
    /// The names in what could not be parsed, which may be set or read there.
    pub doubtful: Vec<Name>,
}

/// Whether rule text can use this as a name, with no quotes.
pub fn is_plain_name(text: &str) -> bool {
    let text = RuleText::verbatim(&Span::whole("", text.into()));
    let is_all_of_it = |name: &Name| name.shown == text.text && !is_reserved(&name.key);
    matches!(&lexer::tokenize(&text)[0].kind, TokenKind::Name(name) if is_all_of_it(name))
}

/// A statement with a mistake is left out, and the others are still read.
pub fn parse_step(text: &RuleText) -> Parsed<Vec<Statement>> {
    parse(text, Parser::step)
}

/// The text of a measure or a check.
pub fn parse_expression(text: &RuleText) -> Parsed<Option<Expr>> {
    let parsed = parse(text, |parser, mistakes| {
        parser
            .whole_expression()
            .map_err(|mistake| mistakes.push(*mistake))
            .ok()
    });
    if parsed.tree.is_some() {
        parsed
    } else {
        Parsed {
            doubtful: parsed.names.clone(),
            ..parsed
        }
    }
}

fn parse<'a, Tree>(
    text: &'a RuleText,
    read: impl FnOnce(&mut Parser<'a>, &mut Mistakes) -> Tree,
) -> Parsed<Tree> {
    let tokens = lexer::tokenize(text);
    let (mut names, mut quoted, mut mistakes) = (Vec::new(), Vec::new(), Vec::new());
    for token in &tokens {
        match &token.kind {
            TokenKind::Name(name) => names.push(name.clone()),
            TokenKind::Quoted(word) => quoted.push(word.clone()),
            _ => {}
        }
    }
    let mut parser = Parser::new(text, tokens);
    let tree = read(&mut parser, &mut mistakes);
    let step_names: FxHashSet<_> = parser.step_names.into_iter().collect();
    quoted.retain(|word| !step_names.contains(&word.span));
    Parsed {
        tree,
        mistakes,
        names,
        quoted,
        doubtful: parser.skipped,
    }
}
