//! The parameters, decks and state of all the sides of a game, each kind in one list.

use std::collections::BTreeMap;

use super::ids::SideId;
use super::symbols::{Literal, Symbols};
use super::types::Types;
use crate::scenario::{Case, Deck, Setting, StateVariable};

pub struct Parameter<'a> {
    pub side: SideId,
    pub stated: &'a Setting,
    pub value: Literal,
}

pub struct DeckRule<'a> {
    pub side: SideId,
    pub stated: &'a Deck,
    /// Each side that holds a hand of it, and the size of that hand.
    pub hands: Vec<(SideId, u32)>,
}

/// What a state variable holds when a game starts.
pub struct Start<'a> {
    pub side: SideId,
    pub stated: &'a StateVariable,
    pub fill: Option<Literal>,
    /// By the cell's number, or that of its word.
    pub cells: BTreeMap<i64, Literal>,
}

impl Start<'_> {
    pub fn types(&self) -> Types {
        self.fill
            .iter()
            .chain(self.cells.values())
            .copied()
            .collect()
    }
}

/// Each side's things of one kind, with the side.
fn of_sides<'a, T: 'a>(
    case: &'a Case,
    things: fn(&Case) -> &Vec<T>,
) -> impl Iterator<Item = (SideId, &'a T)> {
    let sides = case.sides().into_iter().enumerate();
    sides.flat_map(move |(side, case)| things(case).iter().map(move |thing| (SideId(side), thing)))
}

pub fn parameters<'a>(case: &'a Case, symbols: &mut Symbols) -> Vec<Parameter<'a>> {
    let parameter = |(side, stated): (SideId, &'a Setting)| {
        let held = symbols.hold(&stated.value);
        Parameter {
            side,
            stated,
            value: symbols.claimed(side, held),
        }
    };
    of_sides(case, |side| &side.parameters)
        .map(parameter)
        .collect()
}

pub fn decks(case: &Case, battle: SideId) -> Vec<DeckRule<'_>> {
    let shared = case.battle.iter().flat_map(|battle| &battle.decks);
    let shared = shared.map(|shared| DeckRule {
        side: battle,
        stated: &shared.deck,
        hands: (0..)
            .map(SideId)
            .zip(shared.hands.iter().copied())
            .collect(),
    });
    let own = of_sides(case, |side| &side.decks).map(|(side, stated)| DeckRule {
        side,
        stated,
        hands: Vec::from_iter(stated.hand.map(|size| (side, size))),
    });
    shared.chain(own).collect()
}

pub fn starts<'a>(case: &'a Case, symbols: &mut Symbols) -> Vec<Start<'a>> {
    let shared = case.battle.iter().flat_map(|battle| &battle.state);
    let shared = std::iter::repeat(symbols.battle()).zip(shared);
    let start = |(side, stated): (SideId, &'a StateVariable)| {
        let mut cells = BTreeMap::new();
        for cell in &stated.cells {
            let index = cell.name.key.parse().unwrap_or_else(|_| {
                let word = symbols.intern(&cell.name);
                symbols.meant_by(side, word).number()
            });
            let held = symbols.hold(&cell.value);
            cells.insert(index, symbols.claimed(side, held));
        }
        let fill = stated.fill.as_ref().map(|(fill, _)| symbols.hold(fill));
        Start {
            side,
            stated,
            fill: fill.map(|fill| symbols.claimed(side, fill)),
            cells,
        }
    };
    shared
        .chain(of_sides(case, |side| &side.state))
        .map(start)
        .collect()
}
