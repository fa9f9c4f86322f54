//! Gives a rule two throws, and reads them face by face and against each other.

use super::generate::{Generator, Kind};
use super::generate_values::COMPARISONS;
use super::tree::*;

const THROWS: [Name; 2] = ["throw", "rival"];

fn showing(throw: Name, face: Expr) -> Expr {
    Form::Count("==").of([Form::Variable(throw).alone(), face])
}

impl Generator {
    /// Before any other step.
    pub fn oppose_throws(&mut self) {
        // These dice are most of what the reference can play in every way.
        self.rule.turns = self.rule.turns.min(2);
        self.bits = self.bits.min(2.0);
        self.rule.variables.push(Variable {
            name: "rival",
            is_state: false,
            start: Form::NoDice.alone(),
            cells: Vec::new(),
        });
        let mut step = Vec::new();
        for name in THROWS {
            let mut parts = vec![self.handful()];
            parts.extend(self.one_in(5).then(|| die(3)));
            step.push(set(name, "=", Form::Call("roll").of(parts)));
            // The number of the rival's dice may then depend on it.
            self.known.extend((name == "throw").then_some(name));
        }
        for name in ["x", "y"] {
            step.push(self.reading(name));
        }
        self.known.extend(["x", "y"]);
        let coin = infix(die(2), "==", number(1));
        let step = match self.between(0, 7) {
            0 => vec![only_if(coin, step)],
            1 => vec![Action::RepeatUntil.with(vec![coin], vec![step])],
            _ => step,
        };
        self.rule.steps.push(step);
    }

    fn handful(&mut self) -> Expr {
        let (most, faces) = self.one_of(&[(1, 6), (2, 4), (2, 4), (2, 5), (3, 3), (3, 4)]);
        let how_many = if self.one_in(3) {
            self.small(0, most)
        } else {
            number(most)
        };
        match self.between(0, 5) {
            0 => Form::Dice.of([how_many, self.small(1, faces)]),
            1 => Form::TableDice(self.add_table(Kind::Number, 1, faces, false)).of([how_many]),
            _ => Form::Dice.of([how_many, number(faces)]),
        }
    }

    /// Sets a variable from both throws.
    fn reading(&mut self, name: Name) -> Statement {
        let [own, other] = self.one_of(&[THROWS, [THROWS[1], THROWS[0]]]);
        let (comparison, face) = (self.one_of(&COMPARISONS), Form::Item("ia").alone());
        match self.between(0, 3) {
            0 => {
                let test = infix(
                    showing(own, face.clone()),
                    comparison,
                    showing(other, face.clone()),
                );
                let note = set(name, self.one_of(&["=", "+=", "-="]), face);
                let body = only_if(test, vec![note]);
                Action::For("ia", List::Numbers(1, 4)).with(vec![], vec![vec![body]])
            }
            1 => {
                let operator = self.one_of(&["-", "+", comparison]);
                let both = infix(self.summary(own), operator, self.summary(other));
                set(name, "+=", both)
            }
            _ => {
                let dice = Form::Variable(own).alone();
                let count = Form::Count(comparison).of([dice, self.summary(other)]);
                set(name, "+=", count)
            }
        }
    }

    fn summary(&mut self, throw: Name) -> Expr {
        let dice = Form::Variable(throw).alone();
        let end = Form::Call(self.one_of(&["highest", "lowest"]));
        match self.between(0, 4) {
            0 | 1 => end.of([dice]),
            2 => end.of([self.small(1, 3), dice]),
            3 => Form::Die.of([dice, self.small(1, 3)]),
            _ => {
                let (function, otherwise) = self.one_of(&[("max", 0), ("min", 5)]);
                let face = Form::Item("ib").alone();
                let is_shown = infix(showing(throw, face.clone()), ">", number(0));
                let offered = Form::If.of([is_shown, face, number(otherwise)]);
                Form::Over(function, "ib", List::Numbers(1, 4)).of([offered])
            }
        }
    }
}
