//! The generator's endings, losses and battles.

use super::generate::{Generator, Kind, VARIABLES};
use super::tree::*;

fn happens(event: Event, values: Vec<Expr>) -> Statement {
    Action::Event(event).with(values, vec![])
}

fn lucky(faces: i64) -> Expr {
    infix(die(faces), "==", number(1))
}

impl Generator {
    /// Before any step is made.
    pub fn declare_game(&mut self) {
        self.rule.can_end = true;
        self.rule.is_endless = self.one_in(4);
        self.is_risky &= self.one_in(2);
        let sides = self.one_of(&[1, 1, 2, 2, 2, 3]);
        if sides > 1 {
            self.bits /= sides as f64;
            self.rule.battle = Some(Battle {
                sides,
                steps: Vec::new(),
                shares_morale: self.one_in(2),
                shares_deck: !self.one_in(3),
            });
        }
        if self.one_in(3) {
            let value = self.value(Kind::Number, 1);
            self.known.push("morale");
            self.rule.set_up = vec![set("morale", "+=", value)];
        }
    }

    /// After the steps. There is always an ending, and a way to lose a unit if there are any.
    pub fn finish_game(&mut self) {
        let mut last = Vec::new();
        if self.has_units() {
            let zone = self.literal(Kind::Zone);
            let condition = self.value(Kind::YesNo, 1);
            last.push(only_if(condition, vec![happens(Event::Lose, vec![zone])]));
        }
        let late = infix(
            Form::BuiltIn("turn").alone(),
            ">",
            number(self.between(1, 3)),
        );
        let condition = match self.between(0, 2) {
            0 => lucky(2),
            1 => infix(late, "or", lucky(3)),
            _ if self.rule.is_endless => late,
            _ => self.value(Kind::YesNo, 2),
        };
        let ending = self.ending();
        last.push(only_if(condition, vec![ending]));
        self.rule.steps.push(last);

        if self.rule.battle.is_some() && !self.one_in(3) {
            let mut steps: Vec<_> = (0..self.between(1, 3)).map(|_| self.turn_order()).collect();
            let everyone = SIDES[..self.rule.sides()]
                .iter()
                .map(|side| Form::Word(side).alone());
            let everyone = everyone
                .map(|side| happens(Event::Act(None), vec![side]))
                .collect();
            steps.push(only_if(lucky(2), everyone));
            steps.extend(
                self.rule
                    .is_endless
                    .then(|| only_if(lucky(2), vec![happens(Event::End, vec![])])),
            );
            self.rule
                .battle
                .iter_mut()
                .for_each(|battle| battle.steps = steps.clone());
        }
    }

    fn has_units(&self) -> bool {
        self.rule.zones[0].units.is_some()
    }

    fn named_side(&mut self) -> Expr {
        Form::Word(self.one_of(&SIDES[..self.rule.sides()])).alone()
    }

    /// As a side's steps can name one.
    fn some_side(&mut self) -> Expr {
        match self.between(0, 3) {
            0 => Form::BuiltIn("side").alone(),
            1 | 2 if self.rule.sides() == 2 => Form::BuiltIn("enemy").alone(),
            _ => self.named_side(),
        }
    }

    fn ending(&mut self) -> Statement {
        if self.rule.battle.is_some() && !self.one_in(4) {
            happens(Event::Win, vec![self.some_side()])
        } else {
            happens(Event::End, vec![])
        }
    }

    /// A statement of the battle's own.
    fn turn_order(&mut self) -> Statement {
        let mut side = self.named_side();
        if self.one_in(3) {
            side = Form::If.of([lucky(2), side, self.named_side()]);
        }
        let step = self.between(0, self.rule.steps.len() as i64 - 1) as usize;
        let act = happens(
            Event::Act(self.one_in(3).then_some(step)),
            vec![side.clone()],
        );
        let skip = happens(Event::Skip, vec![side.clone()]);
        let second_turn = infix(Form::BuiltIn("turn").alone(), "==", number(2));
        match self.between(0, 5) {
            0 => only_if(lucky(3), vec![happens(Event::Win, vec![side])]),
            1 => only_if(lucky(2), vec![skip]),
            2 => Action::If.with(vec![second_turn], vec![vec![skip], vec![act]]),
            _ => act,
        }
    }

    pub fn game_statement(&mut self) -> Option<Statement> {
        let is_battle = self.rule.battle.is_some();
        Some(match self.between(0, 5) {
            0 => only_if(self.value(Kind::YesNo, 2), vec![self.ending()]),
            1 if self.has_named_units() => happens(Event::Lose, vec![self.value(Kind::Unit, 1)]),
            1..=3 if self.has_units() => {
                let side = (is_battle && self.one_in(2)).then(|| self.some_side());
                let event = if side.is_some() {
                    Event::MakeLose
                } else {
                    Event::Lose
                };
                let zone = self.value(Kind::Zone, 1);
                let count = self.one_in(2).then(|| self.small(-1, 2));
                happens(event, side.into_iter().chain([zone]).chain(count).collect())
            }
            4 if is_battle && self.known.contains(&"x") => {
                let values = vec![self.value(Kind::Number, 1), self.some_side()];
                Action::SetFor("x", "+=").with(values, vec![])
            }
            _ if self.items.iter().all(|(name, _)| *name != "n") => {
                let end = self.small(-1, 3);
                self.items.push(("n", Kind::Number));
                let body = self.block(2, true, 3.0);
                self.items.pop();
                Action::For("n", List::UpTo(self.between(0, 1))).with(vec![end], vec![body])
            }
            _ => return None,
        })
    }

    /// Losses, or something of another side's.
    pub fn game_value(&mut self, kind: Kind) -> Option<Expr> {
        let own = match kind {
            _ if self.is_after_game => return None,
            Kind::Number if self.has_units() && !self.one_in(3) => {
                let zone = self.one_in(2).then(|| self.literal(Kind::Zone));
                Form::BuiltIn(self.one_of(&["lost", "standing"])).of(zone)
            }
            Kind::YesNo if self.has_named_units() => {
                return Some(Form::BuiltIn("lost").of([self.value(Kind::Unit, 0)]));
            }
            Kind::Number | Kind::YesNo => {
                let (name, own, ..) = self.one_of(&VARIABLES[..5]);
                let is_known = own == kind && self.known.contains(&name) && !self.rule.shares(name);
                match kind {
                    _ if is_known => Form::Variable(name).alone(),
                    Kind::Number => Form::BuiltIn("orders").alone(),
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(if self.rule.battle.is_some() && !self.one_in(3) {
            Form::Of.of([self.some_side(), own])
        } else {
            own
        })
    }
}
