//! What the types of one resolution of a battle tell the next.

use rustc_hash::FxHashSet;

use crate::rules::check::Rules;
use crate::rules::check::ids::{ExprId, SideId, VariableId};
use crate::rules::check::infer::Inferred;
use crate::rules::check::symbols::Symbol;
use crate::scenario::{Name, Span};

/// An `x.name` that was taken for an attribute.
pub struct Doubt {
    pub writer: SideId,
    pub owner: ExprId,
    pub field: Name,
}

#[derive(Default)]
pub struct Hints {
    /// The `name` of each `x.name` whose `x` holds a side, with the side that wrote it.
    of_sides: FxHashSet<(SideId, Span)>,
    hold_zones: FxHashSet<VariableId>,
    rounds: usize,
}

impl Hints {
    /// Each round reaches one link further along a chain such as `a.b.c`.
    const MOST_ROUNDS: usize = 12;

    pub fn is_of_a_side(&self, writer: SideId, field: &Name) -> bool {
        self.of_sides.contains(&(writer, field.span.clone()))
    }

    pub fn holds_zones(&self, variable: VariableId) -> bool {
        self.hold_zones.contains(&variable)
    }

    /// Says whether there is news.
    pub fn learn(&mut self, rules: &Rules, inferred: &Inferred, doubts: Vec<Doubt>) -> bool {
        let (symbols, known) = (&rules.symbols, self.of_sides.len() + self.hold_zones.len());
        for Doubt {
            writer,
            owner,
            field,
        } in doubts
        {
            let words = || inferred.expressions[owner].words.iter().copied();
            // A card may have the name of a side, and attributes of its own.
            let has_it = |word| symbols.attribute(writer, word, &field.key).is_ok();
            if words().any(|word| symbols.side(word).is_some()) && !words().any(has_it) {
                self.of_sides.insert((writer, field.span));
            }
        }
        for (variable, types) in inferred.variables.iter().enumerate() {
            let mut words = types
                .words
                .iter()
                .filter(|&&word| word != Symbol::NONE)
                .peekable();
            if words.peek().is_some() && words.all(|&word| symbols.is_any_sides_zone(word)) {
                self.hold_zones.insert(VariableId(variable));
            }
        }
        self.rounds += 1;
        self.of_sides.len() + self.hold_zones.len() > known && self.rounds < Self::MOST_ROUNDS
    }
}
