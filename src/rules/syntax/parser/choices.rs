//! Parses the options of a `choose`.

use super::{ParseResult, Parser, refuse};
use crate::rules::syntax::ast::{ExprKind, List, Options};

impl Parser<'_> {
    /// From after the `(` of `choose(`, up to and including the `)`.
    pub fn choice(&mut self) -> ParseResult<ExprKind> {
        let start = self.position;
        if self.take(")") {
            return refuse(
                &self.since(start - 2),
                "`choose` has no options",
                "list them, as in `choose(zones)`, `choose(1..3)` \
                 or `choose(\"halt\", \"press on\")`",
            );
        }
        let first = self.expression()?;
        let options = if self.take("for") {
            let (item, list) = self.item_in_list()?;
            self.expect(
                ")",
                "close the `(`; the condition comes first, as in `choose(C for x in LIST)`",
            )?;
            Options::Meeting {
                condition: first,
                item,
                list,
            }
        } else if self.sees("..") {
            let range = self.list_from(start, first)?;
            self.expect(
                ")",
                "close the `(`; a range stands alone, or as in `choose(n != 2 for n in 1..6)`",
            )?;
            Options::All(range)
        } else if self.take(")") {
            Options::All(List::Named(first))
        } else {
            Options::Values(self.arguments(first)?)
        };
        Ok(ExprKind::Choose(Box::new(options)))
    }
}
