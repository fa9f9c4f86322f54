//! Resolves functions, and refuses the wrong number or sort of arguments.

use std::ops::RangeInclusive;

use super::Resolver;
use crate::rules::check::diagnostics::{Part, listed};
use crate::rules::check::hir::{Aggregator, Expr, ExprKind, Function};
use crate::rules::syntax::ast;
use crate::scenario::{Name, Span, did_you_mean};

struct Signature {
    name: &'static str,
    function: Function,
    /// How many arguments it takes.
    takes: RangeInclusive<usize>,
    /// How it is written, for advice.
    usage: &'static str,
}

const FUNCTIONS: [Signature; 16] = [
    Signature {
        name: "min",
        function: Function::Min,
        takes: 2..=usize::MAX,
        usage: "`min(A, B)` or `min(E for x in LIST)`",
    },
    Signature {
        name: "max",
        function: Function::Max,
        takes: 2..=usize::MAX,
        usage: "`max(A, B)` or `max(E for x in LIST)`",
    },
    Signature {
        name: "abs",
        function: Function::Abs,
        takes: 1..=1,
        usage: "`abs(E)`",
    },
    Signature {
        name: "clamp",
        function: Function::Clamp,
        takes: 3..=3,
        usage: "`clamp(x, low, high)`",
    },
    Signature {
        name: "distance",
        function: Function::Distance,
        takes: 2..=2,
        usage: "`distance(ZONE, ZONE)`",
    },
    Signature {
        name: "toward",
        function: Function::Toward,
        takes: 2..=3,
        usage: "`toward(A, B)` or `toward(A, B, STEPS)`",
    },
    Signature {
        name: "round_down",
        function: Function::RoundDown,
        takes: 1..=1,
        usage: "`round_down(A / B)`",
    },
    Signature {
        name: "round_up",
        function: Function::RoundUp,
        takes: 1..=1,
        usage: "`round_up(A / B)`",
    },
    Signature {
        name: "count",
        function: Function::CountDice,
        takes: 1..=1,
        usage: "`count(5d6 >= 5)` or `count(C for x in LIST)`",
    },
    Signature {
        name: "highest",
        function: Function::Highest,
        takes: 1..=2,
        usage: "`highest(3d6)` or `highest(2, 3d6)`",
    },
    Signature {
        name: "lowest",
        function: Function::Lowest,
        takes: 1..=2,
        usage: "`lowest(3d6)` or `lowest(2, 3d6)`",
    },
    Signature {
        name: "sum",
        function: Function::SumDice,
        takes: 1..=1,
        usage: "`sum(THROW)` or `sum(E for x in LIST)`",
    },
    Signature {
        name: "total",
        function: Function::Total,
        takes: 1..=1,
        usage: "`total(E)`",
    },
    Signature {
        name: "longest",
        function: Function::Longest,
        takes: 1..=1,
        usage: "`longest(C)`",
    },
    Signature {
        name: "first",
        function: Function::First,
        takes: 1..=1,
        usage: "`first(C)`",
    },
    Signature {
        name: "last",
        function: Function::Last,
        takes: 1..=1,
        usage: "`last(E)`",
    },
];

const AGGREGATORS: [(&str, Aggregator); 7] = [
    ("sum", Aggregator::Sum),
    ("min", Aggregator::Min),
    ("max", Aggregator::Max),
    ("count", Aggregator::Count),
    ("any", Aggregator::Any),
    ("all", Aggregator::All),
    ("best", Aggregator::Best),
];

/// Those that are a statement, or the whole right side of one.
const ACTIONS: [(&str, &str); 10] = [
    ("lose", "`lose(ZONE)`, `lose(ZONE, N)` or `lose(UNIT)`"),
    ("win", "`win(SIDE)`"),
    ("act", "`act(SIDE)` or `act(SIDE, \"STEP\")`"),
    ("skip", "`skip(SIDE)`"),
    ("roll", "`throw = roll(5d6)`"),
    ("draw", "`card = draw(DECK)`"),
    ("play", "`card = play(E for c in DECK)`"),
    ("choose", "`pick = choose(LIST)`"),
    ("shuffle", "`shuffle(DECK)`"),
    ("remove", "`remove(DECK, CARD)`"),
];

fn is_dice(expr: &ast::Expr) -> bool {
    matches!(expr.kind, ast::ExprKind::Dice { .. })
}

impl Resolver<'_, '_> {
    pub fn call(&mut self, span: &Span, name: &Name, arguments: &[ast::Expr]) -> ExprKind {
        let Some(Signature {
            function,
            takes,
            usage,
            ..
        }) = FUNCTIONS.iter().find(|known| known.name == &*name.key)
        else {
            return self.misused(name, arguments);
        };
        if let Function::RoundDown | Function::RoundUp = function {
            if let [argument] = arguments
                && let Some(sides) = self.division(argument)
            {
                return ExprKind::Call {
                    function: *function,
                    arguments: sides.into(),
                };
            }
            self.mark_read(arguments);
            let advice = format!("write {usage}, with a sum in brackets: `{name}((A + B) / 2)`");
            return self.refuse(span, format!("`{name}` takes one division"), advice);
        }
        let values: Vec<Expr> = arguments
            .iter()
            .map(|argument| self.value(argument))
            .collect();
        match (function, arguments) {
            (Function::Min | Function::Max, [dice]) if is_dice(dice) => {
                let (dice, keep) = (
                    dice.span.excerpt(),
                    if *function == Function::Max {
                        "highest"
                    } else {
                        "lowest"
                    },
                );
                let message = format!("`{name}({dice})` would only add the dice up");
                self.refuse(
                    span,
                    message,
                    format!("for the {keep} die, write `{keep}({dice})`"),
                )
            }
            (Function::Highest | Function::Lowest, [first, _, ..])
                if is_dice(first) || arguments.len() > 2 && arguments[1..].iter().all(is_dice) =>
            {
                self.refuse_mixed_dice(span, name, arguments)
            }
            _ if !takes.contains(&arguments.len()) => {
                let plural = if arguments.len() == 1 { "" } else { "s" };
                let message = format!("`{name}` can't take {} value{plural}", arguments.len());
                self.refuse(span, message, format!("write {usage}"))
            }
            _ if function.spans_the_game()
                && !matches!(self.diagnostics.part, Part::Measure(_)) =>
            {
                let message =
                    format!("`{name}` looks back over the game, which only a measure can do");
                self.refuse(&name.span, message, "keep count in a variable in [state]")
            }
            _ => ExprKind::Call {
                function: *function,
                arguments: values,
            },
        }
    }

    /// `highest(d8, d6)` or `highest(2, d8, 2d6)`
    fn refuse_mixed_dice(&mut self, span: &Span, name: &Name, arguments: &[ast::Expr]) -> ExprKind {
        let shown = |parts: &[ast::Expr]| {
            let each = parts.iter().map(|part| part.span.excerpt());
            each.collect::<Vec<_>>().join(", ")
        };
        let (how_many, dice) = arguments.split_at(usize::from(!is_dice(&arguments[0])));
        let (all, mut ways) = (shown(dice), Vec::new());
        if dice.iter().all(is_dice) {
            let kept = how_many.first().map(|kept| kept.span.excerpt() + ", ");
            ways.push(format!(
                "to mix dice, keep them first, as in `throw = roll({all})`, \
                 and write `{name}({}throw)`",
                kept.unwrap_or_default()
            ));
        }
        let message = if let [first, _] = arguments {
            let other = if &*name.key == "highest" {
                "max"
            } else {
                "min"
            };
            ways.push(format!("to compare two rolls, write `{other}({all})`"));
            ways.push("to roll for how many to keep, save that roll first".into());
            format!(
                "`{name}` would take `{}` as how many dice to keep",
                first.span.excerpt()
            )
        } else {
            format!("`{name}` can't take {} values", arguments.len())
        };
        if ways.is_empty() {
            ways.push(format!("write `{name}(3d6)` or `{name}(2, 3d6)`"));
        }
        self.refuse(span, message, ways.join("; "))
    }

    fn kept_throw(&mut self, dice: &[ast::Expr]) -> ExprKind {
        if let Some(other) = dice.iter().find(|part| !is_dice(part)) {
            self.mark_read(dice);
            return self.refuse(
                &other.span,
                format!("`roll` takes only dice, and not `{}`", other.span.excerpt()),
                "write it as in `roll(3d6)` or `roll(d10, 2d8)`, \
                 and add any modifier where the throw is read",
            );
        }
        ExprKind::Call {
            function: Function::Roll,
            arguments: dice.iter().map(|dice| self.value(dice)).collect(),
        }
    }

    pub fn aggregate(
        &mut self,
        function: &Name,
        value: &ast::Expr,
        item: &Name,
        list: &ast::List,
    ) -> ExprKind {
        let Some(&(_, aggregator)) = AGGREGATORS
            .iter()
            .find(|(known, _)| *known == &*function.key)
        else {
            self.with_item(item, |resolver| resolver.value(value));
            return self.misused(function, &[]);
        };
        let (clause, value) = self.for_clause(item, list, |resolver| resolver.value(value));
        // A count over the game is kept for every unit, whatever became of it.
        let is_whole =
            matches!(self.diagnostics.part, Part::Check) || value.spans_the_game(&self.measures);
        let clause = if is_whole {
            clause
        } else {
            self.passing_over_the_lost(clause)
        };
        ExprKind::Aggregate {
            aggregator,
            clause: Box::new(clause),
            value: Box::new(value),
        }
    }

    /// A function that doesn't exist, or that can't be written like this or stand here.
    pub fn misused(&mut self, name: &Name, arguments: &[ast::Expr]) -> ExprKind {
        self.mark_read(arguments);
        let is = |known: &str| known == &*name.key;
        let (message, advice) = if let Some((_, usage)) =
            ACTIONS.iter().find(|(known, _)| is(known))
        {
            (
                format!("`{name}` can't be used like this"),
                format!("give it a statement of its own in a step: {usage}"),
            )
        } else if let Some(Signature { usage, .. }) = FUNCTIONS.iter().find(|known| is(known.name))
        {
            (
                format!("`{name}` can't be used like this"),
                format!("use it as a value, written {usage}"),
            )
        } else if AGGREGATORS.iter().any(|(known, _)| is(known)) {
            (
                format!("`{name}` works over a list"),
                format!("use it as a value, written `{name}(... for x in LIST)`"),
            )
        } else if self.meanings[self.side].contains_key(&name.key)
            || is("orders")
            || is("used")
            || is("stall")
        {
            self.read.insert(name.key.clone());
            (
                format!("`{name}` is not a function"),
                format!("read it with square brackets, `{name}[...]`, or multiply with `*`"),
            )
        } else {
            let known = FUNCTIONS
                .iter()
                .map(|known| known.name)
                .chain(AGGREGATORS.map(|(known, _)| known));
            let advice = did_you_mean(&name.key, known.chain(ACTIONS.map(|(known, _)| known)))
                .unwrap_or_else(|| match &*name.key {
                    "floor" | "ceil" | "round" | "int" | "half" => {
                        "write `round_down(A / B)` or `round_up(A / B)`".into()
                    }
                    _ => format!(
                        "the functions include {}",
                        listed(FUNCTIONS.iter().map(|known| known.name))
                    ),
                });
            (format!("there is no function `{name}`"), advice)
        };
        self.refuse(&name.span, message, advice)
    }

    /// The right side of an `=`, where a throw may be kept or a card taken.
    pub fn assigned_value(&mut self, expr: &ast::Expr) -> Expr {
        let kind = match &expr.kind {
            ast::ExprKind::Call {
                function: name,
                arguments,
            } => match (&*name.key, arguments.as_slice()) {
                ("roll", dice) => self.kept_throw(dice),
                ("draw", [deck]) => self
                    .deck_with_hand(deck, false)
                    .map_or(ExprKind::Unknown, ExprKind::Draw),
                _ => return self.value(expr),
            },
            ast::ExprKind::Aggregate {
                function,
                value,
                item,
                list,
            } if &*function.key == "play" => {
                let (ast::List::Named(deck) | ast::List::Range { low: deck, .. }) = &**list;
                let deck = self.deck_with_hand(deck, true);
                let (item, score) = self.with_item(item, |resolver| resolver.value(value));
                match (deck, &**list) {
                    (Some(deck), ast::List::Named(_)) => ExprKind::Play {
                        deck,
                        item,
                        score: Box::new(score),
                    },
                    _ => self.misused(function, &[]),
                }
            }
            _ => return self.value(expr),
        };
        self.expr(&expr.span, kind)
    }
}
