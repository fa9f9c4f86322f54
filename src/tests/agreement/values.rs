//! The reference's values: each worked out straight from its line of the format.

use super::halt::Halt;
use super::reference::{Player, Scene};
use super::tree::*;

const NONE: Datum = Datum::Word("none");

impl Datum {
    pub fn number(&self) -> i64 {
        match self {
            Self::Number(number) => *number,
            other => panic!("the generator used {other:?} as a number"),
        }
    }
}

fn yes_no(holds: bool) -> Datum {
    Datum::Number(holds.into())
}

fn constant(value: &Expr) -> Datum {
    match value.form {
        Form::Number(number) => Datum::Number(number),
        Form::YesNo(holds) => yes_no(holds),
        Form::Word(word) => Datum::Word(word),
        _ => Datum::Dice(Vec::new()),
    }
}

fn compare(a: &Datum, comparison: Name, b: &Datum) -> bool {
    match comparison {
        "==" => a == b,
        "!=" => a != b,
        "<" => a < b,
        "<=" => a <= b,
        ">" => a > b,
        _ => a >= b,
    }
}

impl Table {
    fn row(&self, index: &Datum) -> Result<&Entry, Halt> {
        let distance = |key: &Key| match (*key, index) {
            (Key::Rolls(low, high), &Datum::Number(roll)) => {
                Some((roll.clamp(low, high) - roll).abs())
            }
            (Key::Word(word), index) => (*index == Datum::Word(word)).then_some(0),
            _ => None,
        };
        let nearest = self
            .rows
            .iter()
            .filter_map(|(key, entry)| Some((distance(key)?, entry)))
            .min_by_key(|row| row.0);
        if let (Some((1.., _)), &Datum::Number(roll)) = (nearest, index) {
            let is_below = |row: &&(Key, Entry)| matches!(row.0, Key::Rolls(low, _) if low < roll);
            let below = self.rows.iter().filter(is_below).count();
            assert!(
                [0, self.rows.len()].contains(&below),
                "a roll was let fall in a gap"
            );
        }
        nearest.map(|(_, entry)| entry).ok_or(Halt::Error)
    }

    fn faces(&self) -> Vec<Datum> {
        let faces = self.rows.iter().flat_map(|row| match row {
            (Key::Rolls(low, high), Entry::Constant(face)) => {
                vec![constant(face); (high - low + 1) as usize]
            }
            _ => panic!("this table is no die"),
        });
        faces.collect()
    }
}

impl Player<'_> {
    pub fn number(&mut self, value: &Expr, scene: &Scene) -> Result<i64, Halt> {
        Ok(self.value(value, scene)?.number())
    }

    pub fn holds(&mut self, value: &Expr, scene: &Scene) -> Result<bool, Halt> {
        Ok(self.number(value, scene)? != 0)
    }

    pub fn limited(&self, number: i64) -> Result<Datum, Halt> {
        if number.abs() <= self.limit {
            Ok(Datum::Number(number))
        } else {
            Err(Halt::Error)
        }
    }

    pub fn with<T>(&mut self, name: Name, item: &Datum, work: impl FnOnce(&mut Self) -> T) -> T {
        self.items.push((name, item.clone()));
        let result = work(self);
        self.items.pop();
        result
    }

    pub fn cell(&mut self, indexes: &[Expr], scene: &Scene) -> Result<Vec<Datum>, Halt> {
        let is_cell =
            |index: &Datum| *index != NONE && !matches!(index, Datum::Number(..0 | 101..));
        indexes
            .iter()
            .map(|index| {
                Some(self.value(index, scene)?)
                    .filter(is_cell)
                    .ok_or(Halt::Error)
            })
            .collect()
    }

    pub fn variable(&self, name: Name, cell: &[Datum], scene: &Scene) -> Datum {
        if let Some(value) =
            scene
                .variables
                .get(&(self.rule.owner(name, self.side), name, cell.to_vec()))
        {
            return value.clone();
        }
        self.rule
            .variables
            .iter()
            .find(|variable| variable.name == name)
            .map_or(Datum::Number(0), |variable| {
                let filled = variable
                    .cells
                    .iter()
                    .find(|(word, _)| cell == [Datum::Word(word)]);
                filled.map_or(constant(&variable.start), |&(_, number)| {
                    Datum::Number(number)
                })
            })
    }

    pub fn orders(&self, zone: &Zone, scene: &Scene) -> i64 {
        self.variable("orders", &[Datum::Word(zone.name)], scene)
            .number()
    }

    pub fn zone(&self, zone: &Datum) -> Result<usize, Halt> {
        self.rule
            .zones
            .iter()
            .position(|known| *zone == Datum::Word(known.name))
            .ok_or(Halt::Error)
    }

    pub fn list(&mut self, list: List, zone: &[Expr], scene: &Scene) -> Result<Vec<Datum>, Halt> {
        let zones = &self.rule.zones;
        let units = |zones: &[Zone]| {
            zones
                .iter()
                .flat_map(|zone| &zone.named)
                .map(|(name, _)| Datum::Word(name))
                .collect()
        };
        Ok(match list {
            List::Zones => zones.iter().map(|zone| Datum::Word(zone.name)).collect(),
            List::Units => units(zones),
            List::UnitsOfZone => {
                let zone = self.value(&zone[0], scene)?;
                units(&zones[self.zone(&zone)?..][..1])
            }
            List::UpTo(first) => (first..=self.number(&zone[0], scene)?)
                .map(Datum::Number)
                .collect(),
            List::Throw => self.dice(&zone[0], scene)?,
            List::Numbers(first, last) => (first..=last).map(Datum::Number).collect(),
        })
    }

    fn each(
        &mut self,
        name: Name,
        items: &[Datum],
        value: &Expr,
        scene: &Scene,
    ) -> Result<Vec<i64>, Halt> {
        items
            .iter()
            .map(|item| self.with(name, item, |player| player.number(value, scene)))
            .collect()
    }

    /// The index of an item with the highest value.
    pub fn best(
        &mut self,
        name: Name,
        items: &[Datum],
        value: &Expr,
        scene: &Scene,
    ) -> Result<usize, Halt> {
        let worths = self.each(name, items, value, scene)?;
        let highest = worths.iter().max().ok_or(Halt::Error)?;
        let tied: Vec<usize> = (0..items.len())
            .filter(|&index| worths[index] == *highest)
            .collect();
        Ok(tied[self.randomness.pick(tied.len())?])
    }

    /// Rolls dice, or reads a kept throw. Highest first.
    fn dice(&mut self, dice: &Expr, scene: &Scene) -> Result<Vec<Datum>, Halt> {
        let faces: Vec<Datum> = match dice.form {
            Form::Dice | Form::ExplodingDice => (1..=self.number(&dice.parts[1], scene)?)
                .map(Datum::Number)
                .collect(),
            Form::TableDice(table) => self.rule.tables[table].faces(),
            _ => match self.value(dice, scene)? {
                Datum::Dice(kept) => return Ok(kept.into_iter().map(Datum::Number).collect()),
                other => panic!("the generator used {other:?} as dice"),
            },
        };
        let mut rolled = Vec::new();
        for _ in 0..self.number(&dice.parts[0], scene)? {
            let mut die = faces[self.randomness.pick(faces.len())?].clone();
            let mut shown = die.clone();
            while dice.form == Form::ExplodingDice && Some(&shown) == faces.last() {
                shown = faces[self.randomness.pick(faces.len())?].clone();
                die = self.limited(die.number() + shown.number())?;
            }
            rolled.push(die);
        }
        rolled.sort_by(|a, b| b.cmp(a));
        Ok(rolled)
    }

    pub fn value(&mut self, value: &Expr, scene: &Scene) -> Result<Datum, Halt> {
        let (rule, parts) = (self.rule, &value.parts);
        Ok(match &value.form {
            Form::Number(_) | Form::YesNo(_) | Form::Word(_) | Form::NoDice => constant(value),
            Form::Parameter(index) => constant(&rule.parameter(*index, self.side)),
            Form::Of => {
                let side = self.side_of(&parts[0], scene)?;
                self.as_side(side, |player| player.value(&parts[1], scene))?
            }
            Form::Variable(name) => {
                let cell = self.cell(parts, scene)?;
                self.variable(name, &cell, scene)
            }
            Form::Item(name) => self
                .items
                .iter()
                .rfind(|(own, _)| own == name)
                .expect("it is in a loop")
                .1
                .clone(),
            Form::BuiltIn(name) => self.built_in(name, parts, scene)?,
            Form::Dice | Form::ExplodingDice | Form::TableDice(_) => {
                match &self.dice(value, scene)?[..] {
                    [face] => face.clone(),
                    dice => self.limited(dice.iter().map(Datum::number).sum())?,
                }
            }
            Form::Die => {
                let index = self.number(&parts[1], scene)? as usize;
                self.dice(&parts[0], scene)?
                    .get(index - 1)
                    .cloned()
                    .unwrap_or(Datum::Number(0))
            }
            Form::Count(comparison) => {
                let (dice, against) = (self.dice(&parts[0], scene)?, self.value(&parts[1], scene)?);
                Datum::Number(
                    dice.iter()
                        .filter(|die| compare(die, comparison, &against))
                        .count() as i64,
                )
            }
            Form::Lookup(table) => {
                let mut table = &rule.tables[*table];
                for index in parts {
                    match table.row(&self.value(index, scene)?)? {
                        Entry::Constant(entry) => return Ok(constant(entry)),
                        Entry::Table(inner) => table = inner,
                    }
                }
                panic!("the generator read a table with too few indexes")
            }
            Form::Attribute(name) => {
                let owner = self.value(&parts[0], scene)?;
                self.attribute(&owner, name)?
            }
            Form::CardFor => {
                let (card, zone) = (self.value(&parts[0], scene)?, self.value(&parts[1], scene)?);
                let card = rule
                    .deck
                    .cards
                    .iter()
                    .find(|known| known.name == card)
                    .ok_or(Halt::Error)?;
                Datum::Number(if self.zone(&zone)? == 0 {
                    card.first_zone.unwrap_or(0)
                } else {
                    0
                })
            }
            Form::Prefix("not") => yes_no(!self.holds(&parts[0], scene)?),
            Form::Prefix(_) => Datum::Number(-self.number(&parts[0], scene)?),
            Form::Infix("and") => {
                yes_no(self.holds(&parts[0], scene)? && self.holds(&parts[1], scene)?)
            }
            Form::Infix("or") => {
                yes_no(self.holds(&parts[0], scene)? || self.holds(&parts[1], scene)?)
            }
            Form::Infix(operator) => match (
                self.value(&parts[0], scene)?,
                *operator,
                self.value(&parts[1], scene)?,
            ) {
                (a, "+", b) => self.limited(a.number() + b.number())?,
                (a, "-", b) => self.limited(a.number() - b.number())?,
                (a, "*", b) => self.limited(a.number() * b.number())?,
                (a, comparison, b) => yes_no(compare(&a, comparison, &b)),
            },
            Form::Within(low, high) => {
                yes_no((*low..=*high).contains(&self.number(&parts[0], scene)?))
            }
            Form::If => {
                let taken = if self.holds(&parts[0], scene)? {
                    &parts[1]
                } else {
                    &parts[2]
                };
                self.value(taken, scene)?
            }
            Form::Call("roll") => {
                let mut all = Vec::new();
                for dice in parts {
                    all.extend(self.dice(dice, scene)?.iter().map(Datum::number));
                }
                all.sort_by(|a, b| b.cmp(a));
                Datum::Dice(all)
            }
            Form::Call(name @ ("sum" | "highest" | "lowest")) => {
                self.of_dice(name, parts, scene)?
            }
            Form::Call(name) => {
                let arguments: Result<Vec<_>, _> =
                    parts.iter().map(|part| self.value(part, scene)).collect();
                self.call(name, &arguments?)?
            }
            Form::Over(function, name, list) => {
                let mut items = self.list(*list, &parts[1..], scene)?;
                items.retain(|item| value.is_per_game() || !self.is_lost(item, scene));
                if *function == "best" {
                    return Ok(items[self.best(name, &items, &parts[0], scene)?].clone());
                }
                let mut values = self.each(name, &items, &parts[0], scene)?.into_iter();
                match *function {
                    "min" => Datum::Number(values.min().ok_or(Halt::Error)?),
                    "max" => Datum::Number(values.max().ok_or(Halt::Error)?),
                    "any" => yes_no(values.any(|value| value != 0)),
                    "all" => yes_no(values.all(|value| value != 0)),
                    _ => self.limited(values.sum())?,
                }
            }
            Form::SoFar("last") => self.value(&value.parts[0], scene)?,
            Form::SoFar(_) => self.memory[&self.memory_key(value)].0.clone(),
            Form::Measure(_) => {
                self.in_measure(parts, scene, |player| player.value(&parts[0], scene))?
            }
        })
    }

    fn in_measure<T>(
        &mut self,
        parts: &[Expr],
        scene: &Scene,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        match self.cell(&parts[1..], scene)?.first() {
            Some(zone) => self.with("zone", zone, work),
            None => work(self),
        }
    }

    fn built_in(&mut self, name: Name, zone: &[Expr], scene: &Scene) -> Result<Datum, Halt> {
        let (rule, army) = (self.rule, &scene.armies[self.side]);
        let indexes = match self.cell(zone, scene)?.first() {
            None => 0..rule.zones.len(),
            Some(unit) if name == "lost" && self.zone(unit).is_err() => {
                return Ok(yes_no(self.is_lost(unit, scene)));
            }
            Some(zone) => self.zone(zone).map(|zone| zone..zone + 1)?,
        };
        let zones = &rule.zones[indexes.clone()];
        let orders = zones.iter().map(|zone| self.orders(zone, scene));
        let capped = |(orders, zone): (i64, usize)| {
            orders
                .min(army.began_with(rule, zone).unwrap_or(orders))
                .max(0)
        };
        let used = || orders.clone().zip(indexes.clone()).map(capped).sum::<i64>();
        let units = || zones.iter().filter_map(|zone| zone.units).sum::<i64>();
        let lost = || indexes.clone().map(|zone| army.lost_in(zone)).sum::<i64>();
        let owner = rule.owner("pack", self.side);
        let deck = &scene.decks[owner];
        self.limited(match name {
            "turn" => self.turn,
            "turns" => rule.turns,
            "orders" => orders.clone().sum(),
            "used" => used(),
            "stall" => (used() == 0 && army.can_stall(rule, indexes.clone())).into(),
            "can_stall" => army.can_stall(rule, indexes.clone()).into(),
            "idle" => army.is_idle(rule).into(),
            "units" => units(),
            "lost" => lost(),
            "standing" => units() - lost(),
            "side" => return Ok(Datum::Word(SIDES[self.side])),
            "enemy" => return Ok(Datum::Word(SIDES[1 - self.side])),
            "out_of_turns" => scene.ending.is_none().into(),
            "wins" => (scene.ending.flatten() == Some(self.side)).into(),
            "drawn" => scene.ending.flatten().is_none().into(),
            "pack.hand" => rule.deck.hand.unwrap_or(0) as i64,
            "pack.remaining" => deck.pile.len() as i64,
            "pack.size" => {
                let holders = (0..rule.sides()).filter(|&side| rule.owner("pack", side) == owner);
                let held: usize = holders.map(|side| scene.hands[side].len()).sum();
                (deck.pile.len() + held + deck.spent.len() + deck.discards.len()) as i64
            }
            "spread" => return Ok(Datum::Dice(orders.collect())),
            _ => panic!("nothing called {name} is built in"),
        })
    }

    fn attribute(&self, owner: &Datum, name: Name) -> Result<Datum, Halt> {
        let zones = &self.rule.zones;
        let mut units = zones
            .iter()
            .flat_map(|zone| zone.named.iter().map(move |unit| (zone, unit)));
        let unit = units
            .find(|(_, (unit, _))| *owner == Datum::Word(unit))
            .ok_or(Halt::Error);
        let number = match name {
            "zone" => return Ok(Datum::Word(unit?.0.name)),
            "grit" => unit?.1.1,
            "zeal" => zones[self.zone(owner)?].zeal,
            "units" => zones[self.zone(owner)?].units,
            _ => {
                self.rule
                    .deck
                    .cards
                    .iter()
                    .find(|card| card.name == *owner)
                    .ok_or(Halt::Error)?
                    .worth
            }
        };
        Ok(Datum::Number(number.unwrap_or(0)))
    }

    fn of_dice(&mut self, function: Name, parts: &[Expr], scene: &Scene) -> Result<Datum, Halt> {
        let how_many = if let [how_many, _] = parts {
            self.number(how_many, scene)? as usize
        } else {
            1
        };
        let dice = self.dice(&parts[parts.len() - 1], scene)?;
        let dice = dice.iter().map(Datum::number);
        self.limited(match function {
            "highest" => dice.take(how_many).sum(),
            "lowest" => dice.rev().take(how_many).sum(),
            _ => dice.sum(),
        })
    }

    fn call(&self, function: Name, arguments: &[Datum]) -> Result<Datum, Halt> {
        if let [Datum::Word(_), ..] = arguments {
            let mut indexes = arguments.to_vec();
            for index in &mut indexes[..2] {
                *index = Datum::Number(self.zone(index)? as i64);
            }
            let result = self.call(function, &indexes)?;
            let zone = || Datum::Word(self.rule.zones[result.number() as usize].name);
            return Ok(if function == "toward" { zone() } else { result });
        }
        let numbers: Vec<i64> = arguments.iter().map(Datum::number).collect();
        Ok(Datum::Number(match (function, &numbers[..]) {
            ("round_down" | "round_up", [_, 0]) => return Err(Halt::Error),
            ("round_down", &[a, b]) => (a as f64 / b as f64).floor() as i64,
            ("round_up", &[a, b]) => (a as f64 / b as f64).ceil() as i64,
            ("min", numbers) => numbers
                .iter()
                .fold(i64::MAX, |least, &number| least.min(number)),
            ("max", numbers) => numbers
                .iter()
                .fold(i64::MIN, |most, &number| most.max(number)),
            ("abs", &[a]) => a.abs(),
            ("clamp", &[a, low, high]) => a.clamp(low, high),
            ("distance", &[a, b]) => (a - b).abs(),
            ("toward", &[a, b]) => a + (b - a).signum(),
            ("toward", &[a, b, steps]) => (0..steps).fold(a, |at, _| at + (b - at).signum()),
            _ => panic!("the generator called {function} with {numbers:?}"),
        }))
    }

    fn memory_key(&self, value: &Expr) -> (usize, Vec<Datum>) {
        (
            std::ptr::from_ref(value).addr(),
            self.items.iter().map(|(_, item)| item.clone()).collect(),
        )
    }

    /// Brings every `total`, `longest` and `first` in a value up to this turn, inner ones first.
    pub fn remember(&mut self, value: &Expr, scene: &Scene) -> Result<(), Halt> {
        let parts = &value.parts;
        match value.form {
            _ if !value.is_per_game() => Ok(()),
            Form::Over(_, name, list) => (self.list(list, &parts[1..], scene)?.iter())
                .try_for_each(|item| {
                    self.with(name, item, |player| player.remember(&parts[0], scene))
                }),
            Form::Measure(_) => {
                self.in_measure(parts, scene, |player| player.remember(&parts[0], scene))
            }
            Form::SoFar(function) if function != "last" => {
                self.remember(&parts[0], scene)?;
                let key = self.memory_key(value);
                let start = Datum::Number(if function == "first" {
                    self.rule.never()
                } else {
                    0
                });
                let (before, streak) = self.memory.entry(key.clone()).or_insert((start, 0)).clone();
                if function != "first" && scene.armies[self.side].skips {
                    return Ok(());
                }
                let now = self.value(&parts[0], scene)?;
                let after = match function {
                    "total" => (self.limited(before.number() + now.number())?, 0),
                    "longest" if now == yes_no(true) => {
                        (before.max(Datum::Number(streak + 1)), streak + 1)
                    }
                    "first" if now == yes_no(true) => (before.min(Datum::Number(self.turn)), 0),
                    _ => (before, 0),
                };
                self.memory.insert(key, after);
                Ok(())
            }
            _ => parts.iter().try_for_each(|part| self.remember(part, scene)),
        }
    }
}
