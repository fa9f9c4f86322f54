//! Random rules: the kind of game, how it ends, who plays how, and what is measured.

use std::collections::BTreeSet;

use super::generate_values::{Generator, Scope};
use super::tree::{
    Action, Block, Expr, Form, LATE, Measure, Plays, Rule, Side, Var, die, name, number, side, when,
};

const UNBOUNDED: i16 = i16::MAX;

/// The kind of game follows from the seed alone, so small kinds do not crowd out the others.
pub fn rule(seed: u64, attempt: u64) -> (Rule, BTreeSet<&'static str>) {
    let mut generator = Generator::new(seed << 16 | attempt);
    let (is_battle, can_end, has_limit, kind) = match seed % 7 {
        0 | 1 => (false, false, true, "a game of fixed length"),
        2 => (false, true, true, "`end game` with a limit"),
        3 => (false, true, false, "`end game` with no limit"),
        4 => (true, true, true, "`win` with a limit"),
        5 => (true, true, false, "`win` with no limit"),
        _ => (true, seed.is_multiple_of(2), true, "a battle with no `win`"),
    };
    generator.note(kind);
    generator.turns = has_limit.then(|| generator.between(1 + i16::from(is_battle | can_end), 3));
    (generator.is_battle, generator.can_end) = (is_battle, can_end);
    generator.has_win = matches!(seed % 7, 4 | 5);
    generator.has_losses = seed.is_multiple_of(5);
    generator.has_decks = seed % 4 == 1;
    generator.is_careless = seed.is_multiple_of(18);
    let rule = generator.rule(seed / 7);
    (rule, generator.features)
}

impl Generator {
    fn rule(&mut self, variety: u64) -> Rule {
        self.may_dawdle = self.turns.is_none() && !self.is_battle && variety.is_multiple_of(2);
        let own = if self.one_in(3) {
            Plays::Lowest
        } else {
            Plays::Highest
        };
        let (to_win, at_random) = ((Plays::ToWin, true), (Plays::AtRandom, true));
        // How each side plays, and whether it has choices.
        let (mut players, feature) = match (self.is_battle, self.has_win, variety % 6) {
            (false, ..) => (vec![(own, true)], "one side"),
            (_, true, 0..=2) => (vec![to_win, to_win], "both sides play to win"),
            (_, true, 3) => (vec![to_win, at_random], "one side plays at random"),
            (_, true, 4) => (
                vec![(own, true), (Plays::ToWin, false)],
                "a side with no choices",
            ),
            _ => (vec![(own, true), at_random], "a side with its own goal"),
        };
        self.note(feature);
        if self.one_in(2) {
            players.reverse();
        }
        let sides = (players.into_iter().enumerate())
            .map(|(index, (plays, may_choose))| self.side(index, plays, may_choose))
            .collect();
        Rule {
            turns: self.turns,
            sides,
            turn: self.turn(),
            decks: [[2, 2, 1], self.one_of(&[[1, 1, 1], [2, 1, 0]])],
            hand: self.one_of(&[2, 2, 2, 3]),
            shares_decks: self.is_battle && self.one_in(2),
            may_dawdle: self.may_dawdle,
            shows_all: self.one_in(4),
        }
        .with_cards_for_all()
    }

    fn turn(&mut self) -> Block {
        let act = |index| Action::Act.of([side(index)]);
        if !self.is_battle {
            return vec![act(0)];
        }
        let (mover, other) = (name("mover"), name("mover.enemy"));
        let toss = die(2).op("==", number(1));
        let mut turn = match self.between(0, 5) {
            0 | 1 => vec![
                Action::Act.of([mover.clone()]),
                Action::Skip.of([other.clone()]),
                Action::Set.of([mover, other]),
            ],
            2 => {
                let ways = [vec![act(1)], vec![Action::Skip.of([side(1)])]];
                vec![act(0), Action::If.around([toss], ways)]
            }
            3 => {
                let ways = [vec![act(0), act(1)], vec![act(1), act(0)]];
                vec![Action::If.around([toss], ways)]
            }
            _ => vec![act(0), act(1)],
        };
        if self.turns.is_none() {
            let endings = [Action::EndGame.of([]), Action::Win.of([side(1)])];
            turn.push(when(die(3).op("==", number(1)), [self.one_of(&endings)]));
        }
        turn
    }

    fn side(&mut self, index: usize, plays: Plays, may_choose: bool) -> Side {
        self.scope = Scope {
            may_choose,
            is_set_up: true,
            ..Scope::default()
        };
        let pieces = self.one_in(5).into();
        let set_up = self.block(pieces);
        self.scope.is_set_up = false;
        let pieces = self.between(1, if self.is_battle { 1 } else { 3 });
        let mut step = self.block(pieces);
        if self.can_end {
            step.extend(self.way_to_end());
        }
        let mut measures = vec![match plays {
            Plays::Lowest if self.may_dawdle && self.one_in(2) => length(),
            Plays::Highest | Plays::Lowest => self.goal(),
            _ => self.measure().0,
        }];
        measures.push(self.measure().0);
        measures.push(per_turn(self.quantity()));
        for (place, measure) in measures.iter_mut().enumerate() {
            if !measure.is_built_in {
                measure.name = format!("{}{index}", ["aim", "other", "third"][place]);
            }
        }
        measures.extend(self.built_in_measures());
        Side {
            set_up,
            step,
            plays,
            measures,
        }
    }

    fn way_to_end(&mut self) -> Block {
        let stake = self.stake();
        if self.may_dawdle {
            self.note("a game that only the player can end");
            let (supply, effort) = (Var::Supply.get(), self.outcome(stake).clamped(2));
            let is_done = supply.clone().op(">=", self.constant(2, 4));
            return vec![
                Action::Add.of([supply, effort]),
                when(is_done, [self.ending()]),
            ];
        }
        let condition = match self.between(0, 2) {
            _ if self.turns.is_none() && !self.is_battle => {
                die(4).op("<=", self.mixed(stake).clamped(2).op("+", number(1)))
            }
            0 => stake.op(">=", self.constant(2, 3)),
            _ => die(4).op("<=", self.mixed(stake)),
        };
        vec![when(condition, [self.ending()])]
    }

    fn quantity(&mut self) -> Expr {
        let stake = self.stake();
        match self.between(0, 3) {
            0 => stake,
            1 => self.mixed(stake),
            _ => stake.op(self.one_of(&["+", "-"]), self.stake()),
        }
    }

    fn event(&mut self) -> Expr {
        if self.scope.stakes.contains(&name("used")) && self.one_in(2) {
            let zone = Vec::from_iter(self.one_in(2).then(|| self.fixed_zone()));
            return Form::Name("stall").of(zone);
        }
        let stake = self.stake();
        self.compared(stake)
    }

    fn running(&mut self, name: &'static str, of: Expr, most: i16) -> Expr {
        let slot = self.scope.slots;
        self.scope.slots += 1;
        Form::Running { name, slot, most }.of([of])
    }

    fn goal(&mut self) -> Measure {
        loop {
            let (goal, feature) = self.measure();
            if !(goal.is_per_turn && self.can_end) {
                self.note(feature);
                return goal;
            }
        }
    }

    /// With no limit on turns, running values are only compared, so that positions do not run on.
    fn measure(&mut self) -> (Measure, &'static str) {
        let has_limit = self.turns.is_some();
        let (quantity, event) = (self.quantity(), self.event());
        let last = |value| Form::Function("last").of([value]);
        let (closing, feature) = match self.between(0, 11) {
            0 | 1 if self.can_end && self.one_in(2) => return (length(), "goal: `length`"),
            0..=2 => return (per_turn(quantity), "goal: a turn measure"),
            3 | 4 => {
                let total = Measure {
                    summed: Some(quantity),
                    lengths: -i16::from(self.can_end && self.one_in(2)),
                    closing: self.one_in(3).then(|| last(self.stake())),
                    ..Measure::default()
                };
                return (total, "goal: `total`");
            }
            5 if has_limit => (self.running("longest", event, UNBOUNDED), "goal: `longest`"),
            5 | 6 => {
                let longest = self.running("longest", event, 2);
                (longest.op(">=", number(2)), "goal: `longest`")
            }
            7 if has_limit => {
                let other = self.stake();
                let [one, other] = [quantity, other].map(|it| self.running("total", it, UNBOUNDED));
                (one.op(">", other), "goal: a comparison of totals")
            }
            7 | 8 => {
                let need = self.between(2, 4);
                let total = self.running("total", quantity.clamped(2), need);
                (total.op(">=", number(need)), "goal: a comparison of totals")
            }
            9 if self.can_end => {
                let when = [name("length"), self.running("first", event, 10_001)];
                let is_soon = (self.one_of(&when)).op("<=", self.constant(1, LATE - 1));
                (is_soon, "goal: how soon")
            }
            9 => {
                let never = self.turns.unwrap() + 1;
                (self.running("first", event, never), "goal: how soon")
            }
            _ => (last(quantity), "goal: `last`"),
        };
        (at_the_end(closing), feature)
    }

    fn built_in_measures(&self) -> Vec<Measure> {
        let total_used = Measure {
            summed: Some(name("used")),
            ..Measure::default()
        };
        let mut measures = vec![
            built_in("orders", per_turn(name("orders"))),
            built_in("total_used", total_used),
        ];
        let outcome = |it| built_in(it, at_the_end(name(it)));
        if self.can_end {
            measures.extend([length(), outcome("out_of_turns")]);
        }
        if self.has_win {
            measures.extend(["wins", "drawn"].map(outcome));
        }
        measures
    }
}

impl Rule {
    /// Two hands take more cards.
    fn with_cards_for_all(mut self) -> Self {
        if self.shares_decks {
            (self.decks[0], self.hand) = ([3, 0, 2], 2);
        }
        self
    }
}

fn per_turn(value: Expr) -> Measure {
    Measure {
        is_per_turn: true,
        summed: Some(value),
        ..Measure::default()
    }
}

fn at_the_end(value: Expr) -> Measure {
    Measure {
        closing: Some(value),
        ..Measure::default()
    }
}

fn built_in(name: &str, measure: Measure) -> Measure {
    Measure {
        name: name.into(),
        is_built_in: true,
        ..measure
    }
}

pub fn length() -> Measure {
    let length = Measure {
        lengths: 1,
        ..Measure::default()
    };
    built_in("length", length)
}
