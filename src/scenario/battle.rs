//! Builds a [`Battle`] from the merged layers of its sides.

use super::build::{shared_decks, state_variable};
use super::limits::MOST_SIDES_IN_A_BATTLE;
use super::step_order::steps_in_order;
use super::tree::Node;
use super::{Battle, Case, Deck, Mistake, Mistakes, Name, SharedDeck, Turns, Units};

/// Each side's name, rules and case. Every side's rules hold the same `battle`.
pub fn battle_of(sides: Vec<(Name, Node, Case)>, mistakes: &mut Mistakes) -> Option<Battle> {
    let shared = sides.first()?.1.get("battle")?;
    mistakes.extend(unlike_turns(&sides));
    mistakes.extend(sides.iter().find_map(|(name, ..)| namesake(name, &sides)));
    let each = sides
        .iter()
        .map(|(_, rules, _)| shared_decks(rules, mistakes));
    let by_side: Vec<Vec<Deck>> = each.collect();
    let deck = |index: usize| {
        let copies: Vec<&Deck> = by_side.iter().map(|decks| &decks[index]).collect();
        shared_deck(&copies, mistakes)
    };
    Some(Battle {
        decks: (0..by_side[0].len()).map(deck).collect(),
        steps: steps_in_order(shared, mistakes),
        state: shared.section("state").map(state_variable).collect(),
        sides: sides
            .into_iter()
            .map(|(name, _, case)| (name, case))
            .collect(),
    })
}

/// `heading` is the file's `battle` key.
pub fn wrong_number_of_sides(heading: &Name, sides: usize) -> Option<Mistake> {
    let (message, advice) = match sides {
        0..2 => (
            "a battle needs two sides or more".to_owned(),
            "name each under a heading such as [sides.French], or take [battle] out",
        ),
        2..=MOST_SIDES_IN_A_BATTLE => return None,
        _ => (
            format!("the battle has {sides} sides, and the limit is {MOST_SIDES_IN_A_BATTLE}"),
            "make zones of the commands that fight together",
        ),
    };
    Some(Mistake::at(&heading.span, message).advise(advice))
}

fn unlike_turns(sides: &[(Name, Node, Case)]) -> Option<Mistake> {
    let (first, first_rules, first_case) = &sides[0];
    let (other, rules, _) =
        sides
            .iter()
            .find(|(.., case)| match (&case.turns, &first_case.turns) {
                (Turns::AtMost(own), Turns::AtMost(first)) => own != first,
                (own, first) => std::mem::discriminant(own) != std::mem::discriminant(first),
            })?;
    let stated = rules.get("turns").or(first_rules.get("turns"))?;
    let message = format!("`{first}` and `{other}` play in one battle, but differ in `turns`");
    Some(Mistake::at(&stated.span, message).advise("state `turns` once, for all sides"))
}

/// In a battle a side's name is a word, and `NAME.units` must mean one thing.
fn namesake(side: &Name, sides: &[(Name, Node, Case)]) -> Option<Mistake> {
    let zones = || sides.iter().flat_map(|(.., case)| &case.zones);
    let is_unit = zones().any(|zone| {
        matches!(&zone.units, Units::Named(units) if units.iter().any(|unit| unit.name.key == side.key))
    });
    let other = match &*side.key {
        "none" | "side" | "sides" | "enemy" => "has a fixed meaning in a battle",
        _ if zones().any(|zone| zone.name.key == side.key) => "is also the name of a zone",
        _ if is_unit => "is also the name of a unit",
        _ => return None,
    };
    let message = format!("`{side}` {other}, so a side of a battle cannot have that name");
    Some(Mistake::at(&side.span, message).advise("choose another name"))
}

/// `copies` is the deck as each side's parameters make it.
fn shared_deck(copies: &[&Deck], mistakes: &mut Mistakes) -> SharedDeck {
    let deck = copies[0].clone();
    for (index, card) in deck.cards.iter().enumerate() {
        if let Some(parameter) = &card.count_from
            && copies
                .iter()
                .any(|copy| copy.cards[index].count != card.count)
        {
            let message = format!(
                "`{parameter}` counts a card of the shared deck `{}`, but differs between the sides",
                deck.name
            );
            mistakes.push(Mistake::at(&parameter.span, message).advise("give every side the same"));
        }
    }
    SharedDeck {
        hands: copies.iter().filter_map(|copy| copy.hand).collect(),
        deck,
    }
}
