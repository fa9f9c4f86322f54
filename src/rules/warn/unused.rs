//! Finds what is there but changes nothing, in the very cases that have it.
//!
//! What no case at all reads is a mistake, which `unread` finds.

use rustc_hash::FxHashSet;

use super::Slip;
use super::verdicts::Verdicts;
use crate::rules::check::{Checked, DeckId, ExprKind, Options};
use crate::rules::vocabulary::{Key, attributes_of};
use crate::scenario::{Name, Span};

#[derive(Default)]
pub struct Unused {
    verdicts: Verdicts,
    /// Where the plain rule's parameters get their values.
    plain_values: FxHashSet<Span>,
    /// What the plain rule reads.
    plain_read: FxHashSet<Key>,
}

impl Unused {
    /// The cases of the plain rule come first.
    pub fn enter(&mut self, checked: &Checked, is_plain: bool) {
        let rules = &checked.rules;
        let is_read = |name: &Name| rules.read.contains(&name.key);
        for parameter in rules.parameters.iter().map(|parameter| parameter.stated) {
            let (name, is_read) = (&parameter.name, is_read(&parameter.name));
            self.note(&name.span, "parameter", name, is_read);
            // The plain rule may state a value only so that a variant can use it. A variant that
            // does away with the use of a parameter knows that it has.
            if is_plain {
                self.plain_values.insert(parameter.span.clone());
                self.plain_read.extend(is_read.then(|| name.key.clone()));
            } else if !self.plain_values.contains(&parameter.span)
                && !self.plain_read.contains(&name.key)
            {
                self.note(&parameter.span, "parameter", name, is_read);
            }
        }
        for table in rules.sides.iter().flat_map(|side| &side.tables) {
            self.note(&table.name.span, "table", &table.name, is_read(&table.name));
        }
        for name in rules.starts.iter().map(|start| &start.stated.name) {
            self.note(&name.span, "variable", name, is_read(name));
        }
        for side in rules.sides.iter().copied().chain([rules.case]) {
            for (siblings, attribute) in attributes_of(side) {
                let name = &attribute.name;
                let is_read = checked
                    .attributes_read
                    .contains(&(siblings, name.key.clone()));
                self.note(&name.span, "attribute", name, is_read || is_plain);
            }
        }
        let used = decks_used(checked);
        for (id, deck) in (0..).map(DeckId).zip(&rules.decks) {
            let name = &deck.stated.name;
            let slip = (!used.contains(&id)).then(|| {
                Slip::new(
                    &name.span,
                    name,
                    format!("nothing takes a card from the deck `{name}`"),
                    match deck.hands[..] {
                        [] => {
                            format!("write `card = draw({name})` in a step, or take the deck out")
                        }
                        _ => {
                            format!("write `card = choose({name})` in a step, or take the deck out")
                        }
                    },
                )
            });
            self.verdicts.enter(&name.span, slip);
        }
    }

    fn note(&mut self, span: &Span, role: &str, name: &Name, is_read: bool) {
        let slip = (!is_read).then(|| {
            let message = format!(
                "this changes nothing: only the steps of other variants or sides \
                 read the {role} `{name}`"
            );
            let advice = "build on the variant that reads it, with `from`, or take this out";
            Slip::new(span, name, message, advice)
        });
        self.verdicts.enter(span, slip);
    }

    pub fn slips(self) -> impl Iterator<Item = Slip> {
        self.verdicts.slips()
    }
}

fn decks_used(checked: &Checked) -> FxHashSet<DeckId> {
    let mut used = FxHashSet::default();
    checked.rules.walk(|expr| match &expr.kind {
        ExprKind::Draw(deck) | ExprKind::Play { deck, .. } | ExprKind::Deck { deck, .. } => {
            used.insert(*deck);
        }
        ExprKind::Choose(options) if let Options::Hand(deck) = **options => {
            used.insert(deck);
        }
        _ => {}
    });
    used
}
