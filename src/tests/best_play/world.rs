//! All that is so at one moment of a game, and what an expression is worth there.

use super::tree::{Expr, Form, LATE, Measure, Rule, UNITS, Var, ZONES};

pub const SLOTS: usize = 6;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Army {
    pub vars: [i16; Var::COUNT],
    pub done: [i16; 3],
    pub orders: [i16; 3],
    pub lost: [bool; 4],
    /// The units in each zone when the side first acted in this turn.
    pub began: Option<[i16; 3]>,
    pub skips: bool,
    pub hand: [u8; 3],
    /// Each running value, and the run that a `longest` is in.
    running: [(i16, i16); SLOTS],
}

impl Army {
    pub fn standing(&self) -> [i16; 3] {
        let mut standing = [0; 3];
        for (unit, lost) in UNITS.iter().zip(self.lost) {
            standing[unit.1] += i16::from(!lost);
        }
        standing
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Deck {
    pub pile: [u8; 3],
    pub this_turn: [u8; 3],
    pub discards: [u8; 3],
}

pub fn pour(from: &mut [u8; 3], to: &mut [u8; 3]) {
    for (from, to) in from.iter_mut().zip(to) {
        *to += std::mem::take(from);
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct World {
    pub armies: [Army; 2],
    /// By owner. Shared decks are the first side's.
    pub decks: [[Deck; 2]; 2],
    pub mover: i16,
    pub turn: i16,
    pub has_ended: bool,
    pub winner: Option<usize>,
}

impl World {
    pub fn at_start(rule: &Rule) -> Self {
        let mut world = Self {
            turn: 1,
            ..Self::default()
        };
        for (army, decks) in world.armies.iter_mut().zip(&mut world.decks) {
            army.vars[Var::Morale as usize] = 1;
            army.vars[Var::Post as usize] = 1;
            for (deck, cards) in decks.iter_mut().zip(rule.decks) {
                deck.pile = cards;
            }
        }
        world
    }

    pub fn start_next_turn(&mut self, rule: &Rule) {
        self.turn = (self.turn + 1).min(rule.turns.unwrap_or(LATE));
        for army in &mut self.armies {
            army.vars[Var::KEPT..].fill(0);
            (army.orders, army.began, army.skips) = ([0; 3], None, false);
        }
        for deck in self.decks.iter_mut().flatten() {
            pour(&mut deck.this_turn, &mut deck.discards);
        }
    }

    /// As the side `me` reads it, if its die shows `face`.
    pub fn value(&self, expr: &Expr, me: usize, face: i16) -> i16 {
        let part = |index: usize| self.value(&expr.parts[index], me, face);
        match expr.form {
            Form::Number(value) | Form::Word(_, value) => value,
            Form::Var(var) => self.armies[me].vars[var as usize],
            Form::Enemys(var) => self.armies[1 - me].vars[var as usize],
            Form::Die(_) => face,
            Form::Operator(operator) => operate(operator, part(0), part(1)),
            Form::Function("min") => part(0).min(part(1)),
            Form::Function("max") => part(0).max(part(1)),
            Form::Function("clamp") => part(0).clamp(part(1), part(2)),
            Form::Function("distance") => (part(0) - part(1)).abs(),
            Form::Function("abs") => part(0).abs(),
            Form::Function("last") => part(0),
            Form::IfElse => part(if part(0) == 1 { 1 } else { 2 }),
            Form::Name(name) => self.named(name, expr.parts.first().map(|_| part(0)), me),
            Form::Might => UNITS[part(0) as usize % UNITS.len()].2,
            Form::Running { name, slot, most } => match (name, self.armies[me].running[slot].0) {
                ("first", 0) => most,
                (_, value) => value,
            },
            Form::Function(_) | Form::Range => panic!("{expr:?} is no value"),
        }
    }

    fn named(&self, name: &str, zone: Option<i16>, me: usize) -> i16 {
        let army = &self.armies[me];
        let of = |zones: [i16; 3]| zone.map_or(zones.iter().sum(), |zone| zones[zone as usize]);
        let began = || army.began.unwrap_or_else(|| army.standing());
        let used = || [0, 1, 2].map(|zone| army.orders[zone].min(began()[zone]));
        match name {
            "turn" | "length" => self.turn,
            "done" => of(army.done),
            "orders" => of(army.orders),
            "used" => of(used()),
            "stall" => (of(used()) == 0 && of(began()) > 0 && !army.skips).into(),
            "standing" => of(army.standing()),
            "enemy.standing" => of(self.armies[1 - me].standing()),
            "side" => me as i16,
            "enemy" => 1 - me as i16,
            "mover" => self.mover,
            "mover.enemy" => 1 - self.mover,
            "wins" => (self.winner == Some(me)).into(),
            "drawn" => self.winner.is_none().into(),
            "out_of_turns" => (!self.has_ended).into(),
            _ => panic!("{name} is no value"),
        }
    }

    pub fn items(&self, list: &Expr, me: usize) -> Vec<i16> {
        let units = |side: usize| {
            let stands = move |&unit: &usize| !self.armies[side].lost[unit];
            let units = (0..UNITS.len()).filter(stands);
            units.map(move |unit| (side * UNITS.len() + unit) as i16)
        };
        let end = |index: usize| self.value(&list.parts[index], me, 0);
        match list.form {
            Form::Range => (end(0)..=end(1)).collect(),
            Form::Name("zones") => (0..ZONES.len() as i16).collect(),
            Form::Name("units") => units(me).collect(),
            Form::Name("enemy.units") => units(1 - me).collect(),
            _ => panic!("{list:?} is no list"),
        }
    }

    pub fn place(&mut self, place: &Expr, me: usize) -> &mut i16 {
        let zone = |world: &Self| world.value(&place.parts[0], me, 0) as usize;
        match place.form {
            Form::Var(var) => &mut self.armies[me].vars[var as usize],
            Form::Enemys(var) => &mut self.armies[1 - me].vars[var as usize],
            Form::Name("mover") => &mut self.mover,
            Form::Name("done") => &mut self.armies[me].done[zone(self)],
            Form::Name("orders") => &mut self.armies[me].orders[zone(self)],
            _ => panic!("{place:?} is no place"),
        }
    }

    /// Brings a measure's running values up to date, and gives what this turn adds to it.
    pub fn read(&mut self, measure: &Measure, me: usize, is_last: bool) -> f64 {
        let counts = !self.armies[me].skips;
        let mut gain = measure.lengths;
        if let Some(summed) = measure.summed.as_ref().filter(|_| counts) {
            gain += self.value(summed, me, 0);
        }
        if let Some(closing) = &measure.closing {
            closing.visit(&mut |expr| self.run_on(expr, me, counts));
            gain += i16::from(is_last) * self.value(closing, me, 0);
        }
        gain.into()
    }

    fn run_on(&mut self, expr: &Expr, me: usize, counts: bool) {
        let Form::Running { name, slot, most } = expr.form else {
            return;
        };
        let now = self.value(&expr.parts[0], me, 0);
        let (value, run) = &mut self.armies[me].running[slot];
        match name {
            "total" if counts => *value = most.min(*value + now),
            "longest" if counts => {
                *run = most.min((*run + 1) * now);
                *value = *run.max(value);
            }
            "first" if *value == 0 => *value = now * self.turn,
            _ => {}
        }
    }
}

fn operate(operator: &str, a: i16, b: i16) -> i16 {
    match operator {
        "+" => a + b,
        "-" => a - b,
        "*" | "and" => a * b,
        "or" => a.max(b),
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "<=" => (a <= b).into(),
        ">=" => (a >= b).into(),
        ">" => (a > b).into(),
        _ => panic!("{operator} is no operator"),
    }
}
