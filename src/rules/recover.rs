//! Restores the words and attributes that a saved file has lost.
//!
//! After `--set decks.pack.cards.joker=false`, the rule may still say `card == joker` or
//! `card.wild`, and the saved file has neither. They meant a word that nothing is, and an attribute
//! that is blank on every card. See [`Origin`].

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::check::{Missing, check};
use super::vocabulary::{Blank, Vocabulary};
use crate::scenario::{Case, Mistakes, Origin, Span};

/// Each guess checks the case again. This many expressions, in all, take a few seconds.
const MOST_EFFORT: usize = 5_000_000;

pub fn recover(
    cases: &[Arc<Case>],
    origin: Origin,
    vocabulary: &mut Vocabulary,
) -> Result<(), Mistakes> {
    let mut tried = FxHashSet::default();
    let mut effort = 0;
    for case in cases {
        while effort < MOST_EFFORT {
            let checked = check(case, vocabulary)?;
            let untried = checked.missing.into_iter().find(|missing| match missing {
                Missing::Name(name) => tried.insert((None, name.key.clone())),
                Missing::Attribute(siblings, name) => {
                    origin == Origin::AttributesLost
                        && tried.insert((Some(siblings.clone()), name.key.clone()))
                }
            });
            let Some(missing) = untried else { break };
            effort += checked.rules.expressions + checked.rules.symbols.count();
            match missing {
                // Where a word would not fit either, "nothing sets it" is the better message.
                Missing::Name(name) => {
                    vocabulary.assume_word(&name, true);
                    let mistakes = check(case, vocabulary)?.mistakes;
                    let mut spans = mistakes.iter().flat_map(|mistake| &mistake.span);
                    vocabulary.assume_word(&name, !spans.any(|span| encloses(span, &name.span)));
                }
                // Every blank is 0 in play, so take whichever kind the rule can use.
                Missing::Attribute(siblings, name) => {
                    let mut best = (usize::MAX, Blank::Zero);
                    for blank in [Blank::Zero, Blank::False, Blank::None] {
                        vocabulary.assume_attribute(&siblings, &name.key, blank);
                        let mistakes = check(case, vocabulary)?.mistakes.len();
                        if mistakes < best.0 {
                            best = (mistakes, blank);
                        }
                    }
                    vocabulary.assume_attribute(&siblings, &name.key, best.1);
                }
            }
        }
    }
    Ok(())
}

fn encloses(outer: &Span, inner: &Span) -> bool {
    outer.at(inner.range.clone()) == *inner
        && outer.range.start <= inner.range.start
        && inner.range.end <= outer.range.end
}
