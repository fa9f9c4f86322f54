//! Generates a random valid rule from a seed: its declarations, steps and measures.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::tree::*;

const ZONES: [Name; 4] = ["left", "centre", "right", "reserve"];
const UNITS: [Name; 8] = [
    "pikes", "bows", "horse", "guns", "levy", "guard", "scouts", "militia",
];
/// For zones, units and numbers, at each depth.
const ITEMS: [[Name; 3]; 3] = [["za", "zb", "zc"], ["ua", "ub", "uc"], ["ia", "ib", "ic"]];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number,
    YesNo,
    Zone,
    Mood,
    Unit,
    Card,
    Throw,
}

/// Each variable: its name, what it holds, what it has a cell for, and whether it is state.
pub const VARIABLES: [(Name, Kind, Option<Kind>, bool); 17] = [
    ("x", Kind::Number, None, false),
    ("y", Kind::Number, None, false),
    ("morale", Kind::Number, None, true),
    ("flag", Kind::YesNo, None, false),
    ("shaken", Kind::YesNo, None, true),
    ("target", Kind::Zone, None, false),
    ("post", Kind::Zone, None, true),
    ("mood", Kind::Mood, None, false),
    ("temper", Kind::Mood, None, true),
    ("chosen", Kind::Unit, None, false),
    ("throw", Kind::Throw, None, false),
    ("tally", Kind::Number, Some(Kind::Zone), false),
    ("fatigue", Kind::Number, Some(Kind::Zone), true),
    ("slot", Kind::Number, Some(Kind::Number), false),
    ("seen", Kind::YesNo, Some(Kind::Number), true),
    ("wounds", Kind::Number, Some(Kind::Unit), true),
    ("card", Kind::Card, None, false),
];

pub struct Generator {
    random: Xoshiro256PlusPlus,
    pub rule: Rule,
    /// The variables that may be read.
    pub known: Vec<Name>,
    pub items: Vec<(Name, Kind)>,
    /// The measures that may be named.
    pub named: Vec<(Measure, Kind)>,
    /// How many more bits of randomness a turn may use, and how often the text at hand is reached.
    pub bits: f64,
    pub repeats: f64,
    pub may_roll: bool,
    /// Whether errors in play are courted.
    pub is_risky: bool,
    /// Whether only constants and game measures may be read.
    pub is_after_game: bool,
    pub uses_deck: bool,
}

pub fn rule(seed: u64) -> Rule {
    generate(seed, false, Theme::None)
}

/// A rule whose games can end. It may have losses, and be a battle.
pub fn game(seed: u64) -> Rule {
    generate(seed, true, Theme::None)
}

/// A rule or a game that is mostly about its deck.
pub fn card_game(seed: u64) -> Rule {
    generate(seed, seed.is_multiple_of(3), Theme::Cards)
}

/// A rule or a game that is mostly about two throws.
pub fn pool_game(seed: u64) -> Rule {
    generate(seed, seed.is_multiple_of(4), Theme::Pools)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Theme {
    None,
    Cards,
    Pools,
}

fn generate(seed: u64, can_end: bool, theme: Theme) -> Rule {
    let deck = Deck {
        hand: None,
        cards: Vec::new(),
    };
    let (parameters, zones, tables, variables, steps, measures) = Default::default();
    let mut generator = Generator {
        random: Xoshiro256PlusPlus::seed_from_u64(seed),
        rule: Rule {
            turns: 1,
            parameters,
            zones,
            tables,
            variables,
            deck,
            steps,
            measures,
            can_end: false,
            is_endless: false,
            set_up: Vec::new(),
            battle: None,
        },
        known: Vec::new(),
        items: Vec::new(),
        named: Vec::new(),
        bits: 0.0,
        repeats: 1.0,
        may_roll: true,
        is_risky: false,
        is_after_game: false,
        uses_deck: false,
    };
    generator.declare();
    if can_end {
        generator.declare_game();
    }
    match theme {
        Theme::None => {}
        Theme::Cards => generator.deal(),
        Theme::Pools => generator.oppose_throws(),
    }
    generator.steps();
    if can_end {
        generator.finish_game();
    }
    // A measure of the card would tell every card apart.
    if theme == Theme::Cards && !generator.one_in(5) {
        generator.known.retain(|&name| name != "card");
    }
    generator.measures();
    generator.rule
}

impl Generator {
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        self.random.random_range(low..=high)
    }

    pub fn one_in(&mut self, times: i64) -> bool {
        self.between(1, times) == 1
    }

    pub fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())].clone()
    }

    /// The first of a list always has an attribute, so that it can be read.
    fn attribute(&mut self, index: usize) -> Option<i64> {
        (index == 0 || !self.one_in(3)).then(|| self.between(-1, 3))
    }

    pub fn has_named_units(&self) -> bool {
        !self.rule.zones[0].named.is_empty()
    }

    /// Numbered cards are numbers.
    pub fn card_kind(&self) -> Kind {
        if matches!(self.rule.deck.cards[0].name, Datum::Number(_)) {
            Kind::Number
        } else {
            Kind::Card
        }
    }

    fn declare(&mut self) {
        self.rule.turns = self.one_of(&[1, 2, 2, 3, 3, 3, 4, 4, 7]);
        self.bits = self.one_of(&[4.0, 6.0, 7.0, 8.0, 9.0, 10.0, 20.0, 60.0]);
        self.is_risky = self.one_in(5);
        self.uses_deck = self.one_in(3);
        let mut units = UNITS.into_iter();
        let style = self.one_of(&[
            "army", "unstated", "counted", "counted", "counted", "named", "named",
        ]);
        for (index, &name) in ZONES[..self.one_of(&[1, 2, 2, 3, 3, 3, 4])]
            .iter()
            .enumerate()
        {
            let count = if style == "named" {
                self.between(1, 2) as usize
            } else {
                0
            };
            let named: Vec<_> = units
                .by_ref()
                .take(count)
                .map(|unit| (unit, self.attribute(index)))
                .collect();
            let units = if style == "counted" {
                Some(self.between(0, 3))
            } else {
                (count > 0).then_some(count as i64)
            };
            let zeal = self.attribute(index);
            self.rule.zones.push(Zone {
                name,
                zeal,
                units,
                named,
            });
        }
        if style == "army" {
            self.rule.zones = vec![Zone {
                name: "army",
                zeal: None,
                units: None,
                named: Vec::new(),
            }];
        }
        let is_numbered = self.one_in(3);
        for (index, &word) in CARDS[..self.between(2, 4) as usize].iter().enumerate() {
            let name = if is_numbered {
                Datum::Number(2 * index as i64 + 1)
            } else {
                Datum::Word(word)
            };
            let count = self.between(if index < 2 { 1 } else { 0 }, 3) as usize;
            let [worth, first_zone] =
                [(); 2].map(|()| self.attribute(index).filter(|_| !is_numbered));
            self.rule.deck.cards.push(Card {
                name,
                count,
                worth,
                first_zone,
            });
        }
        self.rule.deck.hand = self.one_of(&[None, None, None, Some(1), Some(2), Some(2), Some(3)]);
        for (name, kind, index, is_state) in VARIABLES {
            let start = match if kind == Kind::Card {
                self.card_kind()
            } else {
                kind
            } {
                kind if is_state => self.literal(kind),
                Kind::Number | Kind::YesNo => number(0),
                Kind::Throw => Form::NoDice.alone(),
                _ => Form::Word("none").alone(),
            };
            let by_name = is_state && index == Some(Kind::Zone) && self.one_in(2);
            let zones = self.rule.zones.clone().into_iter().filter(|_| by_name);
            let cells = zones.map(|zone| (zone.name, self.between(0, 2))).collect();
            self.rule.variables.push(Variable {
                name,
                is_state,
                start,
                cells,
            });
            if is_state && self.one_in(4) && (index != Some(Kind::Unit) || self.has_named_units()) {
                self.known.push(name);
            }
        }
    }

    fn steps(&mut self) {
        if self.one_in(6)
            && let Some(throw) = self.throw()
        {
            self.rule.steps.push(vec![set("throw", "=", throw)]);
            self.known.push("throw");
        }
        for _ in 0..self.between(1, 3) {
            let step = (0..self.between(1, 3))
                .map(|_| self.statement(0, false))
                .collect();
            self.rule.steps.push(step);
        }
        let orders = self.orders();
        self.rule.steps.push(vec![orders]);
    }

    pub fn block(&mut self, depth: usize, in_loop: bool, repeats: f64) -> Vec<Statement> {
        self.repeats *= repeats;
        let block = (0..self.between(1, 2))
            .map(|_| self.statement(depth + 1, in_loop))
            .collect();
        self.repeats /= repeats;
        block
    }

    fn statement(&mut self, depth: usize, in_loop: bool) -> Statement {
        let nests = depth < 3 && self.one_in(2 + depth as i64);
        if self.rule.can_end
            && self.one_in(3)
            && let Some(statement) = self.game_statement()
        {
            statement
        } else if in_loop && self.one_in(6) {
            let condition = self.value(Kind::YesNo, 1);
            only_if(condition, vec![Action::Stop.with(vec![], vec![])])
        } else if self.uses_deck
            && self.one_in(3)
            && let Some(statement) = self.cards(depth)
        {
            statement
        } else if nests && self.one_in(2) {
            self.branch(depth, in_loop)
        } else if nests {
            self.repetition(depth)
        } else if self.one_in(4) {
            self.orders()
        } else if self.one_in(10) {
            let values = vec![
                self.value(Kind::Number, 1),
                self.value(Kind::Zone, 1),
                self.value(Kind::Mood, 1),
            ];
            Action::Set("results", self.one_of(&["+=", "+=", "-="])).with(values, vec![])
        } else {
            self.assignment(depth)
        }
    }

    fn orders(&mut self) -> Statement {
        let amount = self.value(Kind::Number, 2);
        let amount = if self.is_risky && self.one_in(3) {
            amount
        } else {
            Form::Call("max").of([number(0), amount])
        };
        let zone = (self.rule.zones.len() > 1 || self.one_in(2)).then(|| self.value(Kind::Zone, 1));
        let operator = self.one_of(&["+=", "+=", "+=", "="]);
        Action::Set("orders", operator).with([amount].into_iter().chain(zone).collect(), vec![])
    }

    fn assignment(&mut self, depth: usize) -> Statement {
        let (name, kind, index, is_state) =
            self.one_of(&[&VARIABLES[..16], &VARIABLES[..3], &VARIABLES[..2]].concat());
        let is_new = !self.known.contains(&name);
        // A word that is first set in a branch may still be `none` when it is used.
        let may_be_none = is_new
            && !is_state
            && depth > 0
            && matches!(kind, Kind::Zone | Kind::Mood | Kind::Unit);
        let needs_units = kind == Kind::Unit || index == Some(Kind::Unit);
        let value = if kind == Kind::Throw {
            self.throw()
        } else {
            None
        };
        if (needs_units && !self.has_named_units())
            || (may_be_none && !self.is_risky)
            || (kind == Kind::Throw && value.is_none())
        {
            return self.assignment(depth);
        }
        let value = value.unwrap_or_else(|| self.value(kind, 2));
        let values = [value]
            .into_iter()
            .chain(index.map(|index| self.index(index)))
            .collect();
        if is_new {
            self.known.push(name);
        }
        let operator = if kind == Kind::Number {
            self.one_of(&["=", "+=", "+=", "-="])
        } else {
            "="
        };
        Action::Set(name, operator).with(values, vec![])
    }

    fn branch(&mut self, depth: usize, in_loop: bool) -> Statement {
        let (mut conditions, mut blocks) = (Vec::new(), Vec::new());
        for _ in 0..self.one_of(&[1, 1, 1, 2, 3]) {
            let has_rolled = conditions.iter().any(Expr::rolls);
            conditions.push(
                self.without_dice_if(has_rolled, |generator| generator.value(Kind::YesNo, 2)),
            );
            blocks.push(self.block(depth, in_loop, 1.0));
        }
        if self.one_in(2) {
            blocks.push(self.block(depth, in_loop, 1.0));
        }
        Action::If.with(conditions, blocks)
    }

    fn repetition(&mut self, depth: usize) -> Statement {
        match self.between(0, 5) {
            0 => {
                let times = self.small(-1, 3);
                Action::Repeat.with(vec![times], vec![self.block(depth, true, 2.5)])
            }
            1 if depth == 0 => {
                // Too long to be unrolled.
                let times = infix(self.small(0, 2), "*", number(17));
                Action::Repeat.with(vec![times], vec![self.block(depth, true, 20.0)])
            }
            2 if self.repeats < 4.0 => {
                let body = self.block(depth, true, 4.0);
                let faces = self.between(2, 5);
                let ends = infix(die(faces), ">", number(1));
                let early = self.without_dice_if(true, |generator| generator.value(Kind::YesNo, 1));
                Action::RepeatUntil.with(
                    vec![if self.one_in(2) {
                        ends
                    } else {
                        infix(early, "or", ends)
                    }],
                    vec![body],
                )
            }
            _ => {
                let kind = self.one_of(&[Kind::Zone, Kind::Zone, Kind::Unit, Kind::Number]);
                let Some((name, list, zone)) = self.list(kind, true) else {
                    return self.orders();
                };
                let item = Form::Item(name).alone();
                let by = match kind {
                    Kind::Zone => Form::Call("distance").of([item, self.literal(Kind::Zone)]),
                    Kind::Unit => Form::Attribute("grit").of([item]),
                    _ => Form::Call("abs").of([infix(item, "-", number(1))]),
                };
                let values = zone
                    .into_iter()
                    .chain((list != List::Throw && self.one_in(3)).then_some(by))
                    .collect();
                self.items.push((name, kind));
                let body = self.block(depth, true, 3.0);
                self.items.pop();
                Action::For(name, list).with(values, vec![body])
            }
        }
    }

    /// A loop variable and a list of this kind, with the list's zone or throw if it has one.
    pub fn list(&mut self, kind: Kind, may_be_empty: bool) -> Option<(Name, List, Option<Expr>)> {
        let throw = self.kept_throw();
        let (names, list) = match kind {
            Kind::Zone => (ITEMS[0], List::Zones),
            Kind::Unit if self.has_named_units() => {
                (ITEMS[1], self.one_of(&[List::Units, List::UnitsOfZone]))
            }
            Kind::Number if throw.is_some() && !self.one_in(4) => (ITEMS[2], List::Throw),
            Kind::Number => (
                ITEMS[2],
                List::Numbers(
                    self.between(0, 1 + i64::from(may_be_empty)),
                    self.between(1, 3),
                ),
            ),
            _ => return None,
        };
        let name = names
            .into_iter()
            .find(|name| self.items.iter().all(|(taken, _)| taken != name))?;
        let zone = (list == List::UnitsOfZone).then(|| {
            self.item(Kind::Zone)
                .unwrap_or_else(|| self.literal(Kind::Zone))
        });
        Some((name, list, zone.or(throw.filter(|_| list == List::Throw))))
    }

    pub fn cards(&mut self, depth: usize) -> Option<Statement> {
        let has_card = self.known.contains(&"card");
        if has_card && self.one_in(3) {
            return Some(Action::Shuffle.with(vec![], vec![]));
        }
        if has_card && self.one_in(2) {
            let card = if self.one_in(2) {
                Form::Variable("card").alone()
            } else {
                self.literal(Kind::Card)
            };
            let remove = Action::Remove.with(vec![card], vec![]);
            let enough = infix(Form::BuiltIn("pack.size").alone(), ">", number(3));
            return Some(only_if(enough, vec![remove]));
        }
        if (!has_card && depth > 0) || (self.repeats > 3.0 && !self.is_risky) {
            return None;
        }
        self.bits -= 2.0 * self.repeats;
        let statement = if self.rule.deck.hand.is_some() {
            self.items.push(("held", self.card_kind()));
            let was_risky = std::mem::replace(&mut self.is_risky, false);
            let held = Form::Item("held").alone();
            let worth = if self.card_kind() == Kind::Card {
                Form::Attribute("worth").of([held])
            } else {
                held
            };
            let other = self.without_dice_if(true, |generator| generator.value(Kind::Number, 2));
            self.is_risky = was_risky;
            self.items.pop();
            Action::Play.with(
                vec![infix(worth, self.one_of(&["+", "*", "<"]), other)],
                vec![],
            )
        } else {
            Action::Draw.with(vec![], vec![])
        };
        self.known.extend((!has_card).then_some("card"));
        Some(statement)
    }

    fn add_measure(&mut self, value: Expr, over: Option<Expr>, kind: Kind) {
        let measure = Measure {
            name: format!("m{}", self.rule.measures.len()),
            value,
            over,
        };
        if measure.over.is_none() {
            self.named.push((measure.clone(), kind));
        }
        self.rule.measures.push(measure);
    }

    fn measures(&mut self) {
        (self.may_roll, self.is_risky) = (false, false);
        // These names are the built-in measures that rule text doesn't also have.
        self.named = built_in_measures(&self.rule.zones)
            .into_iter()
            .take(6)
            .map(|measure| (measure, Kind::Number))
            .collect();
        for (name, kind, index, _) in VARIABLES {
            if self.known.contains(&name) {
                let cell = index.map(|index| {
                    if index == Kind::Zone {
                        Form::Item("zone").alone()
                    } else {
                        self.literal_index(index)
                    }
                });
                let value = Form::Variable(name).of(cell);
                match kind {
                    Kind::Throw => {
                        self.add_measure(Form::Call("sum").of([value]), None, Kind::Number)
                    }
                    Kind::Card => self.add_measure(value, None, self.card_kind()),
                    _ => self.add_measure(value, None, kind),
                }
            }
        }
        for _ in 0..self.between(2, 5) {
            self.items = if self.one_in(4) {
                vec![("zone", Kind::Zone)]
            } else {
                Vec::new()
            };
            self.is_after_game = self.one_in(2);
            let kind = self.one_of(&[
                Kind::Number,
                Kind::Number,
                Kind::Number,
                Kind::YesNo,
                Kind::YesNo,
                Kind::Mood,
            ]);
            let part = |generator: &mut Self, kind| {
                if generator.is_after_game && generator.one_in(2) {
                    generator.so_far(kind, 2)
                } else {
                    generator.value(kind, 2)
                }
            };
            let value = part(self, kind);
            let over = (kind != Kind::Mood && self.one_in(4)).then(|| part(self, kind));
            self.add_measure(value, over, kind);
        }
    }
}
