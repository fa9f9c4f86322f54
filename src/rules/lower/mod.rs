//! Checked rules in, program out. Plays one turn with symbols in place of numbers: lists are
//! written out, words are numbered, constants are folded, and every value gets its bounds.

mod bounds;
mod builder;
mod decks;
mod dice;
mod expressions;
mod fold;
mod indexes;
mod lists;
mod lookups;
mod measures;
mod memory;
mod statements;
mod widening;

use rustc_hash::FxHashMap;

use super::check::{Checked, Class, DeckId, Part, Rules};
use super::code::{Binary, Bounds, Code, Instruction, Op, Value};
use super::limits::{
    MEASURE_NUMBERS, MOST_INSTRUCTIONS, STEP_NUMBERS, grouped, too_many_instructions,
};
use super::program::{Note, Showing};
use super::shares::mark_percentages;
use super::{EventKind, Program, Refusal, case_label};
use crate::scenario::{Mistake, Mistakes, Span};
use builder::{Builder, NO, YES};
use memory::{OpenBranch, Slot};
use widening::{Guesses, Site, TURN};

/// Dead work is dropped only at the end, so a turn may grow past the limit on instructions first.
const MOST_NODES: usize = 5 * MOST_INSTRUCTIONS / 2;
/// Ends a rule whose lists are huge though they fold to little, in about a second.
const MOST_EFFORT: usize = 25 * MOST_INSTRUCTIONS;

struct Lowering<'a> {
    checked: &'a Checked<'a>,
    rules: &'a Rules<'a>,
    code: Builder,
    guesses: Guesses,
    decks: Vec<decks::Layout>,
    memory: FxHashMap<Slot, Value>,
    branches: Vec<OpenBranch>,
    /// Whether a game gets to this point of the rule.
    guard: Value,
    /// The item that each loop variable stands for in this pass.
    item_values: Vec<i64>,
    site: Site,
    loop_depth: usize,
    /// How many times the `repeat`s around this point write it out.
    copies: i64,
    wrote_out_a_repeat: bool,
    part: Part<'a>,
    number_limit: i64,
    /// For each zone, the last statement that can take orders from it.
    takes_orders: Vec<Option<(Part<'a>, Span)>>,
    measure_values: measures::Remembered,
    /// Whether the value in hand is read in every turn, and not just the last.
    mid_game: bool,
    waiting: Option<measures::WaitingChecks>,
    faults: Mistakes,
    narrating: bool,
    notes: Vec<Note>,
    effort: usize,
}

/// Works out `[checks]`.
pub fn test_checks(checked: &Checked) -> Result<(), Refusal> {
    let mut lowering = Lowering::new(checked, Guesses::default());
    (lowering.part, lowering.number_limit) = (Part::Check, MEASURE_NUMBERS);
    for (check, condition) in checked.rules.case.checks.iter().zip(&checked.rules.checks) {
        let holds = lowering.value(condition);
        if lowering.is_too_big() {
            return Err(Refusal::Mistakes(vec![too_many_instructions()]));
        }
        if !lowering.faults.is_empty() {
            return Err(Refusal::Mistakes(lowering.faults));
        }
        if holds != YES {
            let mistake = Mistake::at(
                &check.condition.span,
                format!("this check fails: \"{}\"", check.sentence),
            )
            .advise("change the numbers or the army to meet it, or take it out of [checks]");
            return Err(Refusal::FailedCheck {
                sentence: check.sentence.to_string(),
                mistake,
            });
        }
    }
    Ok(())
}

pub fn lower(checked: &Checked, narrating: bool) -> Result<Program, Mistake> {
    let mut attempt = Attempt {
        checked,
        narrating,
        copies: 1,
        effort: 0,
        wrote_out_a_repeat: false,
    };
    let mut program = attempt.settle();
    // Only lists count toward the limit: a `repeat` can always run as a loop instead.
    if program.is_none() && attempt.wrote_out_a_repeat {
        program = Attempt {
            copies: i64::MAX,
            effort: 0,
            ..attempt
        }
        .settle();
    }
    let mut program = program.ok_or_else(too_many_instructions)?;
    mark_percentages(&mut program, checked.rules.case);
    Ok(program)
}

struct Attempt<'a> {
    checked: &'a Checked<'a>,
    narrating: bool,
    copies: i64,
    effort: usize,
    wrote_out_a_repeat: bool,
}

impl Attempt<'_> {
    /// Lowers until every guess holds. Empty if the rule is too big.
    fn settle(&mut self) -> Option<Program> {
        const PATIENT_ROUNDS: usize = 12;
        let mut guesses = Guesses::default();
        let mut rounds = 0;
        let mut program = loop {
            let program = self.lower_once(&mut guesses)?;
            if !guesses.failed {
                break program;
            }
            rounds += 1;
            guesses.hurry = rounds > PATIENT_ROUNDS || self.effort > MOST_INSTRUCTIONS / 2;
        };
        if let Some(mut narrowed) = guesses
            .narrowed()
            .filter(|_| self.effort < MOST_INSTRUCTIONS)
        {
            program = self
                .lower_once(&mut narrowed)
                .filter(|_| !narrowed.failed)
                .unwrap_or(program);
        }
        let program = program.only(|_| true, true);
        let instructions = program
            .code
            .nodes
            .iter()
            .filter(|node| !matches!(node.op, Op::Constant(_)))
            .count();
        (instructions <= MOST_INSTRUCTIONS).then_some(program)
    }

    fn lower_once(&mut self, guesses: &mut Guesses) -> Option<Program> {
        guesses.begin();
        let mut lowering = Lowering::new(self.checked, std::mem::take(guesses));
        (lowering.narrating, lowering.copies, lowering.effort) =
            (self.narrating, self.copies, self.effort);
        let state = lowering.carry_state(Lowering::steps);
        let (measures, readings) = lowering.measures().into_iter().unzip();
        let case = lowering.rules.case;
        let spread = (0..case.zones.len())
            .map(|zone| lowering.read(Slot::Orders(zone)))
            .collect();

        self.wrote_out_a_repeat |= lowering.wrote_out_a_repeat;
        self.effort = lowering.effort + 4 * lowering.code.nodes.len();
        if lowering.is_too_big() {
            return None;
        }
        *guesses = lowering.guesses;
        let (nodes, turn) = lowering.code.finish();
        Some(Program {
            code: Code {
                turns: case.turns,
                nodes,
                state,
                turn,
                readings,
                spread,
            },
            measures,
            words: lowering.rules.symbols.all_shown(),
            case: case_label(case),
            faults: lowering.faults,
            notes: lowering.notes,
        })
    }
}

impl<'a> Lowering<'a> {
    fn new(checked: &'a Checked<'a>, guesses: Guesses) -> Self {
        let (rules, case) = (&checked.rules, checked.rules.case);
        Self {
            checked,
            rules,
            code: Builder::new(case.turns),
            decks: (0..case.decks.len())
                .map(DeckId)
                .map(|deck| decks::Layout::of(rules, deck, guesses.card_order(deck)))
                .collect(),
            guesses,
            memory: FxHashMap::default(),
            branches: Vec::new(),
            guard: YES,
            item_values: vec![0; rules.items],
            site: TURN,
            loop_depth: 0,
            copies: 1,
            wrote_out_a_repeat: false,
            part: Part::Sections,
            number_limit: STEP_NUMBERS,
            takes_orders: vec![None; case.zones.len()],
            measure_values: FxHashMap::default(),
            mid_game: false,
            waiting: None,
            faults: Vec::new(),
            narrating: false,
            notes: Vec::new(),
            effort: 0,
        }
    }

    fn is_too_big(&self) -> bool {
        self.effort >= MOST_EFFORT || self.code.nodes.len() > MOST_NODES
    }

    fn steps(&mut self) {
        let case = self.rules.case;
        for (step, block) in case.steps.iter().zip(&self.rules.steps) {
            self.part = Part::Step(&step.name);
            self.block(block);
        }
        for (index, zone) in case.zones.iter().enumerate() {
            let orders = self.read(Slot::Orders(index));
            let below_zero = self.code.with_constant(Binary::Less, orders, 0);
            if let Some((part, span)) = self.takes_orders[index].take() {
                self.part = part;
                self.fail_if(below_zero, &span, || {
                    let advice = format!(
                        "take an order only `if orders[{}] > 0`, or put `max(0, ...)` round the number",
                        zone.name
                    );
                    (format!("the zone `{}` is left with orders below 0", zone.name), advice)
                });
            }
            let orders = self.code.binary(Binary::Max, orders, NO);
            self.write(Slot::Orders(index), orders);
        }
    }

    fn fault(&mut self, span: &Span, message: String, advice: impl Into<String>) -> usize {
        self.effort += 10;
        self.faults
            .push(Mistake::at(span, self.part.introduce(&message)).advise(advice));
        self.faults.len() - 1
    }

    /// Ends the run if a game gets here while `failed` holds. `explain` gives the message and the advice.
    fn fail_if(&mut self, failed: Value, span: &Span, explain: impl FnOnce() -> (String, String)) {
        let failed = self.code.and(self.guard, failed);
        if self.code.needs_check(failed) {
            let (message, advice) = explain();
            let fault = self.fault(span, message, advice);
            self.check(failed, fault);
        }
    }

    /// Holds a number to the limit of a step or measure. Nothing wraps around.
    fn limited(&mut self, value: Value, span: &Span) -> Value {
        let limit = self.number_limit;
        if (Bounds {
            low: -limit,
            high: limit,
        })
        .covers(self.code.bounds(value))
        {
            return value;
        }
        let failed = self.code.outside(value, -limit, limit);
        self.fail_if(failed, span, || {
            let message = format!(
                "`{}` goes past the limit of ±{} on numbers",
                span.excerpt(),
                grouped(limit)
            );
            (
                message,
                "cap it with `min` or `clamp`, or count in larger units".into(),
            )
        });
        self.code.clamp(value, -limit, limit)
    }

    fn note(
        &mut self,
        kind: EventKind,
        subject: impl FnOnce() -> String,
        value: Value,
        showing: Showing,
    ) {
        if let (true, Part::Step(step)) = (self.narrating, self.part) {
            self.effort += 10;
            self.code.emit(Instruction::Note {
                when: self.guard,
                value,
                note: self.notes.len(),
            });
            self.notes.push(Note {
                step: step.to_string(),
                kind,
                subject: subject(),
                showing,
            });
        }
    }
}

impl Showing {
    fn of(class: Class) -> Self {
        match class {
            Class::YesNo => Self::YesNo,
            Class::Word => Self::Word,
            _ => Self::Number,
        }
    }
}
