//! Random steps: choices, what follows from them, and the branches and loops around them.

use super::generate_values::Generator;
use super::tree::{
    Action, Block, Expr, Form, HALT, Options, PRESS_ON, Statement, Var, die, name, number, when,
};

/// Both kinds of `repeat until` may go round any number of times.
const UNTIL: &str = "a choice in `repeat until`";

impl Generator {
    pub fn block(&mut self, pieces: i16) -> Block {
        (0..pieces).flat_map(|_| self.piece()).collect()
    }

    fn piece(&mut self) -> Block {
        let depth = self.scope.inside.len() as i16;
        if depth < 2 && !self.scope.is_set_up && self.one_in(2 + 3 * depth) {
            return self.compound();
        }
        match self.between(0, 5) {
            0 => self.luck(),
            1 => {
                self.note("a choice after dice");
                [self.seen_dice(), self.decision()].concat()
            }
            _ => self.decision(),
        }
    }

    fn is_open_ended(&self) -> bool {
        self.scope.inside.contains(&UNTIL)
    }

    fn seen_dice(&mut self) -> Block {
        if self.has_decks && !self.is_open_ended() && self.one_in(3) {
            self.scope.known.push(Var::Chit.get());
            return vec![Action::Draw.of([Var::Chit.get()])];
        }
        self.scope.known.push(Var::Luck.get());
        vec![Action::Set.of([Var::Luck.get(), self.die()])]
    }

    fn luck(&mut self) -> Block {
        let mut block = self.seen_dice();
        let seen = block[0].values[0].clone();
        block.push(self.effect(seen));
        block
    }

    fn decision(&mut self) -> Block {
        if !self.scope.may_choose {
            return self.luck();
        }
        self.features.extend(&self.scope.inside);
        if self.scope.is_set_up {
            self.note("a choice in a set-up step");
        }
        if self.has_losses && !self.scope.is_set_up && self.one_in(3) {
            return self.unit_decision();
        }
        let (mut block, chosen) = self.choice();
        for _ in 0..self.between(1, 2) {
            let effect = self.effect(chosen.clone());
            if effect.values.iter().any(|value| value.die().is_some()) {
                self.note("a choice before dice");
            }
            block.push(effect);
        }
        if !self.scope.known.contains(&chosen) && chosen.parts.is_empty() {
            self.scope.known.push(chosen);
        }
        block
    }

    fn choose(&mut self, place: Expr, options: Options, item: Var, given: Vec<Expr>) -> Statement {
        self.note(match (options, given.len()) {
            (Options::List, 1) => "choose(LIST)",
            (Options::List, _) => "choose(C for y in LIST)",
            (Options::Values, _) => "choose(A, B)",
            (Options::Hand, _) => "choose(DECK)",
        });
        let liking = match item {
            Var::W => Form::Function("distance").of([item.get(), self.zone()]),
            Var::U => Form::Might.of([item.get()]),
            _ => item.get(),
        };
        let score = self
            .mixed(liking)
            .op("*", self.one_of(&[1, -1].map(number)));
        Action::Choose(options, item).of([vec![place, score], given].concat())
    }

    /// Also gives what was chosen, as a number.
    fn choice(&mut self) -> (Block, Expr) {
        let pick = self.one_of(&[Var::Pick, Var::Risk]).get();
        let range = |low, high| Form::Range.of([low, high]);
        if self.has_decks && !self.is_open_ended() && self.one_in(2) {
            let mut block = vec![self.choose(Var::Card.get(), Options::Hand, Var::C, Vec::new())];
            block.extend(self.one_in(5).then(|| Action::Shuffle(0).of([])));
            return (block, Var::Card.get());
        }
        let kinds = if self.is_careless { 3 } else { 10 };
        let (place, options, given) = match self.between(0, kinds) {
            0 => (
                pick,
                Options::List,
                vec![range(number(0), self.constant(1, 2))],
            ),
            1 => {
                let low = number(self.is_careless.into());
                let list = range(low, self.leaf().clamped(2));
                (pick, Options::List, vec![list])
            }
            2 | 3 => {
                let comparisons = ["!=", if self.is_careless { ">" } else { "<=" }];
                let test = Var::N.get().op(self.one_of(&comparisons), self.leaf());
                (pick, Options::List, vec![range(number(0), number(2)), test])
            }
            4 | 5 => {
                let reach = Form::Function("distance").of([Var::W.get(), Var::Post.get()]);
                let mut given = vec![name("zones")];
                given.extend(self.one_in(2).then(|| reach.op("<=", number(1))));
                let choice = self.choose(Var::Post.get(), Options::List, Var::W, given);
                let chosen = Form::Function("distance").of([Var::Post.get(), self.fixed_zone()]);
                return (vec![choice], chosen);
            }
            6 => (Var::Bold.get(), Options::Values, yes_or_no()),
            7 => {
                let cell = Form::Name("done").of([self.zone()]);
                (cell, Options::List, vec![range(number(0), number(1))])
            }
            _ => {
                // The options may well be alike.
                let mut given = vec![self.constant(0, 2), self.leaf().clamped(2)];
                given.extend(self.one_in(2).then(|| self.constant(0, 2)));
                let place = self.one_of(&[pick.clone(), pick, Var::Supply.get()]);
                (place, Options::Values, given)
            }
        };
        let choice = self.choose(place.clone(), options, Var::N, given);
        (vec![choice], place)
    }

    fn unit_decision(&mut self) -> Block {
        self.note("a choice of a unit to lose");
        let (list, standing) = match self.is_battle && !self.one_in(3) {
            true => ("enemy.units", "enemy.standing"),
            false => ("units", "standing"),
        };
        let might = Form::Might.of([Var::Target.get()]);
        let choice = self.choose(Var::Target.get(), Options::List, Var::U, vec![name(list)]);
        let loss = Action::LoseUnit.of([Var::Target.get()]);
        let loss = match self.one_in(2) {
            true => when(die(3).op(">=", might.clone()), [loss]),
            false => loss,
        };
        let block = [choice, self.effect(might), loss];
        self.scope.stakes.push(name(standing));
        vec![when(name(standing).op(">", self.constant(0, 2)), block)]
    }

    /// Something that follows from a number. Nothing grows without bound.
    fn effect(&mut self, cause: Expr) -> Statement {
        let is_set_up = self.scope.is_set_up;
        let state = self.one_of(&[Var::Morale, Var::Supply]).get();
        let kind = self.between(0, 13);
        let (place, stake) = match kind {
            0..=2 if !is_set_up => (Var::Score.get(), Var::Score.get()),
            3 | 4 if !is_set_up => {
                let stake = self.one_of(&[name("used"), name("orders")]);
                (Form::Name("orders").of([self.zone()]), stake)
            }
            5 => {
                let cell = Form::Name("done").of([self.zone()]);
                (cell, Form::Name("done").of([self.fixed_zone()]))
            }
            6 | 7 if self.is_battle => {
                let place = Form::Enemys(Var::Morale).alone();
                (place.clone(), place)
            }
            8 | 9 if self.has_losses && !is_set_up => {
                let (action, standing) = match self.is_battle {
                    true => (Action::EnemyLose, "enemy.standing"),
                    false => (Action::Lose, "standing"),
                };
                self.scope.stakes.push(name(standing));
                return when(die(3).op("<=", cause), [action.of([self.zone()])]);
            }
            10 if self.can_end && !is_set_up => {
                return when(die(4).op("<=", cause), [self.ending()]);
            }
            _ => {
                self.note("state");
                (state.clone(), state)
            }
        };
        let outcome = self.outcome(cause);
        self.scope.stakes.push(stake);
        let is_fresh = kind <= 4 && !is_set_up;
        if !self.is_open_ended() && (is_fresh || self.turns.is_some() && self.one_in(4)) {
            return Action::Add.of([place, outcome.clamped(3)]);
        }
        let changed = match self.between(0, 3) {
            0 => outcome,
            1 => place.clone().op("-", outcome),
            _ => place.clone().op("+", outcome),
        };
        Action::Set.of([place, changed.clamped(3)])
    }

    pub fn ending(&mut self) -> Statement {
        match self.between(0, 5) {
            0..=3 if self.has_win => Action::Win.of([name("side")]),
            4 if self.has_win => Action::Win.of([name("enemy")]),
            _ => Action::EndGame.of([]),
        }
    }

    fn within(&mut self, what: &'static str, write: impl FnOnce(&mut Self) -> Block) -> Block {
        self.scope.inside.push(what);
        let block = write(self);
        self.scope.inside.pop();
        block
    }

    fn loop_body(&mut self, what: &'static str) -> Block {
        let mut body = self.within(what, |it| it.block(1));
        if self.one_in(2) {
            self.note("`stop`");
            let condition = match self.one_in(2) {
                true => self.condition(),
                false => die(3).op("<=", self.leaf()),
            };
            let place = self.one_of(&[0, body.len(), body.len()]);
            // At the top, it could read what is set only below; that is 0 on the first pass.
            body.insert(place, when(condition, [Action::Stop.of([])]));
        }
        body
    }

    fn compound(&mut self) -> Block {
        let statement = match self.between(0, 8) {
            0..=2 => {
                let condition = match self.one_in(3) {
                    true => self.die().op("==", number(1)),
                    false => self.condition(),
                };
                let choosing = self.within("a choice in `if`, beside dice", Self::decision);
                let mut blocks = [choosing, self.within("a choice in `else`", Self::other_way)];
                blocks.rotate_left(self.one_in(2).into());
                Action::If.around([condition], blocks)
            }
            3 => Action::Repeat.around([number(2)], [self.loop_body("a choice in `repeat 2`")]),
            4 => {
                let count = [self.die(), self.leaf().clamped(2), die(2)];
                let body = self.loop_body("a choice in a `repeat` of changing count");
                Action::Repeat.around([self.one_of(&count)], [body])
            }
            5 | 6 => {
                let (item, list) = match self.between(0, 2) {
                    0 if !self.scope.items.contains(&Var::Z) => (Var::Z, name("zones")),
                    kind => {
                        let last = [self.leaf().clamped(2), number(2)];
                        let list = Form::Range.of([number(1), last[kind as usize / 2].clone()]);
                        ([Var::I, Var::J][self.scope.items.len()], list)
                    }
                };
                self.scope.items.push(item);
                let body = self.loop_body("a choice in `for`");
                self.scope.items.pop();
                Action::For(item).around([list], [body])
            }
            _ if self.is_open_ended() => return self.decision(),
            _ => return self.within(UNTIL, Self::until),
        };
        vec![statement]
    }

    fn other_way(&mut self) -> Block {
        let mut block = self.luck();
        if self.one_in(3) {
            block.extend(self.decision());
        }
        block
    }

    /// Unless the player may dawdle, each pass may be the last.
    fn until(&mut self) -> Block {
        let (gained, call) = (Var::Gained.get(), Var::Call.get());
        if !self.scope.may_choose || self.one_in(3) {
            let body = self.loop_body(UNTIL);
            return vec![Action::Until.around([die(2).op("==", number(1))], [body])];
        }
        self.note(UNTIL);
        let bust = [
            Action::Set.of([gained.clone(), number(0)]),
            Action::Stop.of([]),
        ];
        let mut body = vec![when(die(self.between(3, 4)).op("==", number(1)), bust)];
        if self.one_in(2) {
            if self.may_dawdle {
                body.clear();
            }
            let more = gained.clone().op("+", die(2)).clamped(3);
            body.push(Action::Set.of([gained.clone(), more]));
            body.extend(self.block(i16::from(self.scope.inside.len() == 1)));
        } else {
            body.push(Action::Add.of([gained.clone(), die(2)]));
            let is_enough = gained.clone().op(">=", self.constant(3, 5));
            body.push(when(is_enough, [Action::Stop.of([])]));
        }
        let calls = vec![HALT.alone(), PRESS_ON.alone()];
        body.push(self.choose(call.clone(), Options::Values, Var::N, calls));
        let march = Action::Until.around([call.op("==", HALT.alone())], [body]);
        vec![march, self.effect(gained)]
    }
}

fn yes_or_no() -> Vec<Expr> {
    vec![
        Form::Word("true", 1).alone(),
        Form::Word("false", 0).alone(),
    ]
}
