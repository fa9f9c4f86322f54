//! The slow, obvious reference: plays a turn of a rule as a player would, one statement at a time.

use std::collections::BTreeMap;

use super::battles::Army;
use super::halt::Halt;
use super::randomness::Randomness;
use super::tree::*;

pub const STEP_LIMIT: i64 = 30_000;
pub const MEASURE_LIMIT: i64 = 2_000_000_000;
const MOST_PASSES: u32 = 100_000;

/// All that is on the table.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scene {
    /// By side, name and indexes. What has not been set is absent.
    pub variables: BTreeMap<(usize, Name, Vec<Datum>), Datum>,
    /// Each has one for each side.
    pub decks: Vec<Piles>,
    pub hands: Vec<Vec<usize>>,
    pub armies: Vec<Army>,
    /// Once the game has ended: the winner, if there is one.
    pub ending: Option<Option<usize>>,
}

/// Cards, by their index in the deck's list. Taking one at random stands for shuffling.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piles {
    pub pile: Vec<usize>,
    pub spent: Vec<usize>,
    pub discards: Vec<usize>,
}

/// For each `total`, `longest` and `first`, by address and loop items: its value, and its streak.
pub type Memory = BTreeMap<(usize, Vec<Datum>), (Datum, i64)>;

/// Works out values in a scene.
pub struct Player<'a> {
    pub rule: &'a Rule,
    pub turn: i64,
    pub limit: i64,
    pub randomness: &'a mut Randomness,
    /// Loop variables, innermost last.
    pub items: Vec<(Name, Datum)>,
    pub memory: Memory,
    pub passes: u32,
    /// The side that reads or acts, and the step that it is in.
    pub side: usize,
    pub step: Option<usize>,
}

impl Scene {
    pub fn at_start(rule: &Rule) -> Self {
        let pile = rule
            .deck
            .cards
            .iter()
            .enumerate()
            .flat_map(|(index, card)| vec![index; card.count])
            .collect();
        Self {
            decks: vec![
                Piles {
                    pile,
                    ..Piles::default()
                };
                rule.sides()
            ],
            hands: vec![Vec::new(); rule.sides()],
            armies: vec![Army::default(); rule.sides()],
            ..Self::default()
        }
    }

    /// What is left of a turn's scene when the next begins.
    pub fn cleared(&self, rule: &Rule) -> Self {
        let mut next = self.clone();
        next.armies = self.armies.iter().map(Army::cleared).collect();
        next.variables.retain(|(_, name, _), _| {
            rule.variables
                .iter()
                .any(|variable| variable.is_state && variable.name == *name)
        });
        next
    }
}

impl<'a> Player<'a> {
    pub fn new(rule: &'a Rule, turn: i64, limit: i64, randomness: &'a mut Randomness) -> Self {
        Self {
            rule,
            turn,
            limit,
            randomness,
            items: Vec::new(),
            memory: Memory::new(),
            passes: 0,
            side: 0,
            step: None,
        }
    }

    /// Plays every step. A halt comes with the step, unless it was the turn's end that failed.
    pub fn play_turn(&mut self, mut scene: Scene) -> Result<Scene, (Halt, Option<usize>)> {
        match self.play_steps(&mut scene) {
            Ok(()) | Err(Halt::Ended) => {}
            Err(halt) => return Err((halt, self.step)),
        }
        for side in 0..self.rule.sides() {
            let is_negative = |player: &mut Self| {
                (player.rule.zones.iter()).any(|zone| player.orders(zone, &scene) < 0)
            };
            if self.as_side(side, is_negative) {
                return Err((Halt::Error, None));
            }
            let deck = &mut scene.decks[side];
            deck.discards.append(&mut deck.spent);
            for cards in [&mut deck.pile, &mut scene.hands[side], &mut deck.discards] {
                cards.sort_unstable();
            }
        }
        Ok(scene)
    }

    pub fn block(&mut self, block: &[Statement], scene: &mut Scene) -> Result<(), Halt> {
        block
            .iter()
            .try_for_each(|statement| self.statement(statement, scene))
    }

    /// One pass of a loop. False if it met a `stop`.
    fn pass(&mut self, body: &[Statement], scene: &mut Scene) -> Result<bool, Halt> {
        self.passes += 1;
        if self.passes > MOST_PASSES {
            return Err(Halt::Error);
        }
        match self.block(body, scene) {
            Err(Halt::Stop) => Ok(false),
            other => other.map(|()| true),
        }
    }

    fn statement(
        &mut self,
        Statement {
            action,
            values,
            blocks,
        }: &Statement,
        scene: &mut Scene,
    ) -> Result<(), Halt> {
        match *action {
            Action::Set(name, operator) => {
                let mut cell = self.cell(&values[1..], scene)?;
                if name == "orders" && cell.is_empty() {
                    cell.push(Datum::Word(self.rule.zones[0].name));
                }
                let value = self.value(&values[0], scene)?;
                let before = self.variable(name, &cell, scene);
                let value = match operator {
                    "+=" => self.limited(before.number() + value.number())?,
                    "-=" => self.limited(before.number() - value.number())?,
                    _ => value,
                };
                scene
                    .variables
                    .insert((self.rule.owner(name, self.side), name, cell), value);
            }
            Action::SetFor(name, operator) => {
                let (value, side) = (
                    self.number(&values[0], scene)?,
                    self.side_of(&values[1], scene)?,
                );
                let set = Action::Set(name, operator).with(vec![number(value)], vec![]);
                self.as_side(side, |player| player.statement(&set, scene))?;
            }
            Action::Event(event) => self.event(event, values, scene)?,
            Action::If => {
                for (index, block) in blocks.iter().enumerate() {
                    if index == values.len() || self.holds(&values[index], scene)? {
                        return self.block(block, scene);
                    }
                }
            }
            Action::Repeat => {
                for _ in 0..self.number(&values[0], scene)? {
                    if !self.pass(&blocks[0], scene)? {
                        break;
                    }
                }
            }
            Action::RepeatUntil => {
                while self.pass(&blocks[0], scene)? && !self.holds(&values[0], scene)? {}
            }
            Action::For(name, list) => self.for_each(name, list, values, &blocks[0], scene)?,
            Action::Stop => return Err(Halt::Stop),
            Action::Draw => {
                let card = self.top_card(scene)?;
                self.turn_up(card, scene);
            }
            Action::Play => {
                while Some(scene.hands[self.side].len()) < self.rule.deck.hand {
                    let card = self.top_card(scene)?;
                    scene.hands[self.side].push(card);
                }
                let held: Vec<Datum> = scene.hands[self.side]
                    .iter()
                    .map(|&card| self.rule.deck.cards[card].name.clone())
                    .collect();
                let best = self.best("held", &held, &values[0], scene)?;
                let card = scene.hands[self.side].remove(best);
                self.turn_up(card, scene);
            }
            Action::Shuffle => {
                let deck = self.deck(scene);
                deck.pile.append(&mut deck.discards);
                deck.pile.append(&mut deck.spent);
            }
            Action::Remove => {
                let name = self.value(&values[0], scene)?;
                let deck = self.deck(scene);
                let found = [&mut deck.spent, &mut deck.discards, &mut deck.pile]
                    .into_iter()
                    .find_map(|cards| {
                        let index = cards
                            .iter()
                            .position(|&card| self.rule.deck.cards[card].name == name)?;
                        Some(cards.remove(index))
                    });
                found.ok_or(Halt::Error)?;
            }
        }
        Ok(())
    }

    fn for_each(
        &mut self,
        name: Name,
        list: List,
        values: &[Expr],
        body: &[Statement],
        scene: &mut Scene,
    ) -> Result<(), Halt> {
        let mut items = Vec::new();
        for item in self.list(list, values, scene)? {
            let by = values.get(usize::from(list.has_part()));
            let rank = by.map_or(Ok(0), |by| {
                self.with(name, &item, |player| player.number(by, scene))
            })?;
            items.push((item, rank));
        }
        items.sort_by_key(|&(_, rank)| -rank);
        for (item, _) in items {
            if !self.is_lost(&item, scene)
                && !self.with(name, &item, |player| player.pass(body, scene))?
            {
                break;
            }
        }
        Ok(())
    }

    fn deck<'s>(&self, scene: &'s mut Scene) -> &'s mut Piles {
        &mut scene.decks[self.rule.owner("pack", self.side)]
    }

    fn top_card(&mut self, scene: &mut Scene) -> Result<usize, Halt> {
        let Piles { pile, discards, .. } = self.deck(scene);
        if pile.is_empty() {
            pile.append(discards);
        }
        if pile.is_empty() {
            return Err(Halt::Error);
        }
        Ok(pile.remove(self.randomness.pick(pile.len())?))
    }

    fn turn_up(&self, card: usize, scene: &mut Scene) {
        self.deck(scene).spent.push(card);
        scene.variables.insert(
            (self.side, "card", Vec::new()),
            self.rule.deck.cards[card].name.clone(),
        );
    }
}
