//! The generator's values: a random one of any kind, valid where it stands.

use super::generate::{Generator, Kind, VARIABLES};
use super::tree::*;

pub const COMPARISONS: [Name; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl Generator {
    pub fn without_dice_if<T>(&mut self, forbids: bool, make: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.may_roll;
        self.may_roll &= !forbids;
        let made = make(self);
        self.may_roll = before;
        made
    }

    fn affords(&mut self, bits: f64) -> bool {
        let affords = self.may_roll && bits * self.repeats <= self.bits;
        if affords {
            self.bits -= bits * self.repeats;
        }
        affords
    }

    pub fn literal(&mut self, kind: Kind) -> Expr {
        let rule = &self.rule;
        let words: Vec<Datum> = match kind {
            Kind::Number | Kind::Throw => {
                return number(self.one_of(&[-2, -1, 0, 0, 1, 1, 1, 2, 2, 3, 4]));
            }
            Kind::YesNo => return Form::YesNo(self.one_in(2)).alone(),
            Kind::Zone => rule
                .zones
                .iter()
                .map(|zone| Datum::Word(zone.name))
                .collect(),
            Kind::Mood => MOODS.map(Datum::Word).into(),
            Kind::Unit => rule
                .zones
                .iter()
                .flat_map(|zone| &zone.named)
                .map(|unit| Datum::Word(unit.0))
                .collect(),
            Kind::Card => rule
                .deck
                .cards
                .iter()
                .map(|card| card.name.clone())
                .collect(),
        };
        match self.one_of(&words) {
            Datum::Word(word) => Form::Word(word).alone(),
            numbered => number(numbered.number()),
        }
    }

    pub fn literal_index(&mut self, kind: Kind) -> Expr {
        if kind == Kind::Number {
            number(self.between(0, 2))
        } else {
            self.literal(kind)
        }
    }

    pub fn index(&mut self, kind: Kind) -> Expr {
        if kind == Kind::Number {
            self.small(0, 2)
        } else {
            self.value(kind, 1)
        }
    }

    /// A number in a range.
    pub fn small(&mut self, low: i64, high: i64) -> Expr {
        if self.one_in(3) {
            return number(self.between(low, high));
        }
        Form::Call("clamp").of([self.value(Kind::Number, 1), number(low), number(high)])
    }

    pub fn item(&mut self, kind: Kind) -> Option<Expr> {
        let items: Vec<Name> = self
            .items
            .iter()
            .filter(|item| item.1 == kind)
            .map(|item| item.0)
            .collect();
        (!items.is_empty()).then(|| Form::Item(self.one_of(&items)).alone())
    }

    fn variable(&mut self, kind: Kind, depth: u32) -> Option<Expr> {
        let holds = |own| {
            if own == Kind::Card {
                self.card_kind()
            } else {
                own
            }
        };
        let known = VARIABLES
            .into_iter()
            .filter(|&(name, own, ..)| holds(own) == kind && self.known.contains(&name));
        let known: Vec<_> = known.filter(|_| !self.is_after_game).collect();
        let (name, _, index, _) = (!known.is_empty()).then(|| self.one_of(&known))?;
        let cell = index.map(|index| {
            if depth == 0 {
                self.literal_index(index)
            } else {
                self.index(index)
            }
        });
        Some(Form::Variable(name).of(cell))
    }

    pub fn value(&mut self, kind: Kind, depth: u32) -> Expr {
        for _ in 0..6 {
            let value = match self.between(0, if depth == 0 { 9 } else { 24 }) {
                0..=3 if self.is_after_game && self.one_in(2) => {
                    Some(self.so_far(kind, depth.saturating_sub(1)))
                }
                0..=3 => self.variable(kind, depth),
                4 | 5 => self.item(kind),
                6 => self.named_measure(kind),
                7 | 8 => self.simple(kind),
                9 if self.one_in(2) => Some(self.literal(kind)),
                9 => {
                    let constant = self.literal(kind);
                    self.rule.parameters.push(constant);
                    Some(Form::Parameter(self.rule.parameters.len() - 1).alone())
                }
                10 => {
                    let (condition, then) = (
                        self.value(Kind::YesNo, depth - 1),
                        self.value(kind, depth - 1),
                    );
                    let otherwise = self.without_dice_if(condition.rolls(), |generator| {
                        generator.value(kind, depth - 1)
                    });
                    Some(Form::If.of([condition, then, otherwise]))
                }
                11 | 12 => Some(self.lookup(kind, depth - 1)),
                13 if matches!(kind, Kind::Zone | Kind::Unit | Kind::Number)
                    && self.affords(1.5) =>
                {
                    self.over("best", kind, Kind::Number, depth - 1)
                }
                _ if kind == Kind::Number => self.number(depth - 1),
                _ if kind == Kind::YesNo => self.condition(depth - 1),
                _ if kind == Kind::Zone && self.has_named_units() && self.one_in(3) => {
                    Some(Form::Attribute("zone").of([self.value(Kind::Unit, depth - 1)]))
                }
                _ if kind == Kind::Zone && self.one_in(3) => Some(self.toward(kind, depth - 1)),
                _ => None,
            };
            if let Some(value) = value {
                return value;
            }
        }
        self.literal(kind)
    }

    /// A die, or something built in.
    fn simple(&mut self, kind: Kind) -> Option<Expr> {
        if self.rule.can_end && self.one_in(2) {
            return self.game_value(kind);
        }
        if self.one_in(2) && self.affords(1.5) {
            let die = die(self.between(2, 4));
            return Some(match kind {
                Kind::Number => die,
                Kind::YesNo => infix(die, self.one_of(&COMPARISONS), number(2)),
                _ => Form::TableDice(self.add_table(kind, 1, 3, false)).of([number(1)]),
            });
        }
        let mut names = if kind == Kind::YesNo {
            vec!["stall"]
        } else {
            vec!["orders", "used", "turn", "turn"]
        };
        names.extend(
            ["pack.size", "pack.remaining"]
                .into_iter()
                .filter(|_| kind == Kind::Number && self.known.contains(&"card")),
        );
        names.retain(|_| !self.is_after_game && matches!(kind, Kind::Number | Kind::YesNo));
        if kind == Kind::Number {
            names.extend((!self.rule.is_endless).then_some("turns"));
            names.extend(self.rule.zones[0].units.map(|_| "units"));
            names.extend(
                self.rule
                    .deck
                    .hand
                    .filter(|_| self.known.contains(&"card"))
                    .map(|_| "pack.hand"),
            );
        }
        let name = (!names.is_empty()).then(|| self.one_of(&names))?;
        let zone = (["orders", "used", "stall"].contains(&name) && !self.one_in(3))
            .then(|| self.value(Kind::Zone, 0));
        Some(Form::BuiltIn(name).of(zone))
    }

    fn named_measure(&mut self, kind: Kind) -> Option<Expr> {
        let fits = |(measure, own): &&(Measure, Kind)| {
            *own == kind && measure.value.is_per_game() == self.is_after_game
        };
        let named: Vec<_> = self.named.iter().filter(fits).cloned().collect();
        let (Measure { name, value, .. }, _) = (!named.is_empty()).then(|| self.one_of(&named))?;
        let zone = value.is_per_zone().then(|| {
            self.item(Kind::Zone)
                .unwrap_or_else(|| self.literal(Kind::Zone))
        });
        Some(Form::Measure(name).of([value].into_iter().chain(zone)))
    }

    /// A `total`, `longest`, `first` or `last`, perhaps of others.
    pub fn so_far(&mut self, kind: Kind, depth: u32) -> Expr {
        let name = if kind == Kind::Number {
            self.one_of(&["total", "total", "longest", "first", "last"])
        } else {
            "last"
        };
        self.is_after_game = depth > 0 && self.one_in(3);
        let inner = self.value(
            if matches!(name, "longest" | "first") {
                Kind::YesNo
            } else {
                kind
            },
            depth.max(1),
        );
        self.is_after_game = true;
        Form::SoFar(name).of([inner])
    }

    /// Fresh dice that show numbers.
    pub fn dice(&mut self) -> Option<Expr> {
        if self.one_in(4)
            && let Some(dice) = self.exploding_dice()
        {
            return Some(dice);
        }
        let (most, faces): (i64, i64) = self.one_of(&[
            (1, 6),
            (2, 2),
            (2, 3),
            (3, 2),
            (3, 3),
            (2, 6),
            (1, 100),
            (4, 6),
            (20, 3),
        ]);
        if !self.affords(most as f64 * (faces as f64).log2()) {
            return None;
        }
        let how_many = if self.one_in(3) {
            self.small(-1, most)
        } else {
            number(most)
        };
        Some(match self.between(0, 5) {
            0 => Form::Dice.of([how_many, self.small(1, faces)]),
            1 => {
                Form::TableDice(self.add_table(Kind::Number, 1, faces.min(6), false)).of([how_many])
            }
            _ => Form::Dice.of([how_many, number(faces)]),
        })
    }

    fn exploding_dice(&mut self) -> Option<Expr> {
        let (most, faces): (i64, i64) =
            self.one_of(&[(1, 3), (1, 6), (2, 4), (2, 6), (3, 3), (4, 2)]);
        if !self.affords(most as f64 * 3.0) {
            return None;
        }
        let mut up_to = |least, most| {
            if self.one_in(4) {
                self.small(least, most)
            } else {
                number(most)
            }
        };
        Some(Form::ExplodingDice.of([up_to(-1, most), up_to(2, faces)]))
    }

    /// `roll(...)`, perhaps of mixed dice.
    pub fn throw(&mut self) -> Option<Expr> {
        let mut parts = vec![self.dice()?];
        while self.one_in(2)
            && let Some(more) = self.dice()
        {
            parts.push(more);
        }
        Some(Form::Call("roll").of(parts))
    }

    pub fn kept_throw(&mut self) -> Option<Expr> {
        self.variable(Kind::Throw, 0)
    }

    fn of_dice(&mut self, depth: u32) -> Option<Expr> {
        let kept = self.kept_throw().filter(|_| !self.one_in(4));
        let is_kept = kept.is_some();
        let dice = kept.or_else(|| self.dice())?;
        let end = self.one_of(&["highest", "lowest"]);
        Some(match self.between(0, 5) {
            0 | 1 => {
                let against =
                    self.without_dice_if(true, |generator| generator.value(Kind::Number, depth));
                Form::Count(self.one_of(&COMPARISONS)).of([dice, against])
            }
            2 => Form::Call(end).of([dice]),
            3 => Form::Call(end).of([self.small(0, 3), dice]),
            4 if is_kept => Form::Die.of([dice, self.small(1, 4)]),
            _ if is_kept => Form::Call("sum").of([dice]),
            _ => dice,
        })
    }

    fn number(&mut self, depth: u32) -> Option<Expr> {
        let part = |generator: &mut Self| generator.value(Kind::Number, depth);
        Some(match self.between(0, 19) {
            0..=3 => infix(part(self), self.one_of(&["+", "+", "-", "*"]), part(self)),
            4..=7 => self.of_dice(depth)?,
            8 => Form::Call(self.one_of(&["min", "max"])).of([part(self), part(self)]),
            9 => self
                .one_of(&[Form::Call("abs"), Form::Prefix("-")])
                .of([part(self)]),
            10 | 11 => self.division(depth),
            12 if self.one_in(2) => Form::Call("distance")
                .of([self.value(Kind::Zone, depth), self.value(Kind::Zone, depth)]),
            12 => self.toward(Kind::Number, depth),
            13 => {
                let (function, kind) = self.one_of(&[
                    ("sum", Kind::Number),
                    ("min", Kind::Number),
                    ("max", Kind::Number),
                    ("count", Kind::YesNo),
                ]);
                let items = self.one_of(&[Kind::Zone, Kind::Unit, Kind::Number]);
                self.over(function, items, kind, depth)?
            }
            14 => self.attribute_of_something(depth)?,
            15 => infix(
                self.value(Kind::YesNo, depth),
                self.one_of(&["+", "*"]),
                part(self),
            ),
            16 if self.affords(3.0) => {
                let dice = Form::TableDice(self.add_table(Kind::Mood, 1, 3, false)).of([number(2)]);
                Form::Count(self.one_of(&["==", "!="])).of([dice, self.literal(Kind::Mood)])
            }
            17 if self.one_in(2) => self.near_the_limit(),
            _ => return None,
        })
    }

    /// Goes up to the limit of steps, or now and then just past it, and comes back.
    fn near_the_limit(&mut self) -> Expr {
        let sign = self.one_of(&[1, -1]);
        let (step, most) = (self.small(-3, 3), 30_000 + i64::from(self.is_risky) * 3);
        let large = if self.one_in(2) {
            infix(step, "*", number(sign * most / 3))
        } else {
            infix(number(sign * (most - 3)), "+", step)
        };
        Form::Call(self.one_of(&["round_down", "round_up"]))
            .of([large, number(self.one_of(&[9_999, -10_000, 29_998]))])
    }

    fn division(&mut self, depth: u32) -> Expr {
        let function = Form::Call(self.one_of(&["round_down", "round_up"]));
        let dividend = self.value(Kind::Number, depth);
        if self.one_in(2) {
            return function.of([dividend, number(self.one_of(&[2, 2, 3, 7, -1, -2]))]);
        }
        let divisor = self.without_dice_if(true, |generator| generator.value(Kind::Number, depth));
        let (is_safe, quotient) = (
            infix(divisor.clone(), "!=", number(0)),
            function.of([dividend, divisor]),
        );
        match self.between(0, 2) {
            _ if self.is_risky => quotient,
            0 => Form::If.of([is_safe, quotient, number(1)]),
            1 => infix(
                infix(is_safe, "and", infix(quotient, ">", number(0))),
                "+",
                number(0),
            ),
            _ => infix(
                infix(
                    Form::Prefix("not").of([is_safe]),
                    "or",
                    infix(quotient, "<", number(1)),
                ),
                "+",
                number(0),
            ),
        }
    }

    fn toward(&mut self, kind: Kind, depth: u32) -> Expr {
        let mut parts = vec![self.value(kind, depth), self.value(kind, depth)];
        if self.one_in(2) {
            parts.push(self.small(0, 2));
        }
        Form::Call("toward").of(parts)
    }

    fn attribute_of_something(&mut self, depth: u32) -> Option<Expr> {
        if let Some(card) = self
            .item(Kind::Card)
            .or_else(|| self.variable(Kind::Card, 0))
        {
            let by_zone = self.one_in(2) && self.rule.zones[0].name != "army";
            return Some(if by_zone {
                Form::CardFor.of([card, self.value(Kind::Zone, depth)])
            } else {
                Form::Attribute("worth").of([card])
            });
        }
        let Zone { zeal, units, .. } = self.rule.zones[0];
        let (name, owner) = match self.between(0, 2) {
            0 if self.has_named_units() => ("grit", Kind::Unit),
            1 if units.is_some() => ("units", Kind::Zone),
            _ => zeal.map(|_| ("zeal", Kind::Zone))?,
        };
        Some(Form::Attribute(name).of([self.value(owner, 0)]))
    }

    fn condition(&mut self, depth: u32) -> Option<Expr> {
        Some(match self.between(0, 9) {
            0..=3 => infix(
                self.value(Kind::Number, depth + 1),
                self.one_of(&COMPARISONS),
                self.value(Kind::Number, 0),
            ),
            4 => Form::Within(self.between(-1, 1), self.between(1, 3))
                .of([self.value(Kind::Number, depth)]),
            5 => {
                let kind = self.one_of(&[Kind::Zone, Kind::Mood, Kind::Card]);
                let word = if kind == Kind::Card {
                    self.variable(kind, 0)?
                } else {
                    self.value(kind, depth)
                };
                infix(word, self.one_of(&["==", "!="]), self.value(kind, 0))
            }
            6 | 7 => {
                let first = self.value(Kind::YesNo, depth + 1);
                let second = self.without_dice_if(first.rolls(), |generator| {
                    generator.value(Kind::YesNo, depth)
                });
                infix(first, self.one_of(&["and", "or"]), second)
            }
            8 => Form::Prefix("not").of([self.value(Kind::YesNo, depth)]),
            _ => {
                // The format doesn't say whether these stop at the first item that settles them.
                let was_risky = std::mem::replace(&mut self.is_risky, false);
                let (function, items) = (
                    self.one_of(&["any", "all"]),
                    self.one_of(&[Kind::Zone, Kind::Unit, Kind::Number]),
                );
                let over = self.over(function, items, Kind::YesNo, depth);
                self.is_risky = was_risky;
                over?
            }
        })
    }

    fn over(&mut self, function: Name, items: Kind, kind: Kind, depth: u32) -> Option<Expr> {
        let may_be_empty = self.is_risky || !matches!(function, "min" | "max" | "best");
        let (name, list, zone) = self.list(items, may_be_empty)?;
        self.items.push((name, items));
        self.repeats *= 3.0;
        let value = self.value(kind, depth.max(1));
        self.repeats /= 3.0;
        self.items.pop();
        let over = Form::Over(function, name, list).of([value].into_iter().chain(zone.clone()));
        Some(match zone {
            // A throw may have no dice.
            Some(throw) if list == List::Throw && !may_be_empty => {
                let dice = Form::Count(">").of([throw, number(-9)]);
                Form::If.of([infix(dice, ">", number(0)), over, number(0)])
            }
            _ => over,
        })
    }

    /// Its table has a row for every third roll, or for every third pair of rolls.
    fn gapped_lookup(&mut self, kind: Kind, depth: u32) -> Expr {
        // Where a roll may fall in a gap, the rule must be refused.
        let step = if self.is_risky && self.one_in(4) {
            2
        } else {
            3
        };
        let tens = infix(number(step), "*", self.value(Kind::Number, depth));
        let width = self.between(0, 1);
        let index = infix(tens, "+", self.small(0, width));
        let mut row = |low| {
            (
                Key::Rolls(low, low + width),
                Entry::Constant(self.literal(kind)),
            )
        };
        let rows = [-3, 0, 3, 6].map(&mut row).into();
        self.rule.tables.push(Table {
            rows,
            is_open: false,
        });
        Form::Lookup(self.rule.tables.len() - 1).of([index])
    }

    fn lookup(&mut self, kind: Kind, depth: u32) -> Expr {
        if self.one_in(8) {
            return self.gapped_lookup(kind, depth);
        }
        let faces = self.between(2, 6);
        let (index, first) = if self.one_in(2) && self.affords((faces as f64).log2()) {
            (die(faces), 1)
        } else {
            (
                infix(
                    self.value(Kind::Number, depth),
                    "+",
                    number(self.between(1, 2)),
                ),
                self.between(-2, 2),
            )
        };
        let is_open = self.one_in(3);
        if !self.one_in(3) {
            return Form::Lookup(self.add_table(kind, first, first + faces - 1, is_open))
                .of([index]);
        }
        let by = self.one_of(&[Kind::Zone, Kind::Mood]);
        let words = if by == Kind::Zone {
            self.rule.zones.iter().map(|zone| zone.name).collect()
        } else {
            MOODS.to_vec()
        };
        let is_nested = self.one_in(2) || index.rolls();
        let mut entry = || {
            if is_nested {
                Entry::Table(self.table(kind, first, first + faces - 1, is_open))
            } else {
                Entry::Constant(self.literal(kind))
            }
        };
        let rows = words
            .into_iter()
            .map(|word| (Key::Word(word), entry()))
            .collect();
        self.rule.tables.push(Table {
            rows,
            is_open: false,
        });
        let form = Form::Lookup(self.rule.tables.len() - 1);
        Expr {
            form,
            parts: [self.value(by, depth)]
                .into_iter()
                .chain(is_nested.then_some(index))
                .collect(),
        }
    }

    fn table(&mut self, kind: Kind, first: i64, last: i64, is_open: bool) -> Table {
        let mut rows = Vec::new();
        let mut low = first;
        while low <= last {
            let high = (low + i64::from(self.one_in(3))).min(last);
            rows.push((Key::Rolls(low, high), Entry::Constant(self.literal(kind))));
            low = high + 1;
        }
        Table {
            is_open: is_open && rows.len() > 1,
            rows,
        }
    }

    pub fn add_table(&mut self, kind: Kind, first: i64, last: i64, is_open: bool) -> usize {
        let table = self.table(kind, first, last, is_open);
        self.rule.tables.push(table);
        self.rule.tables.len() - 1
    }
}
