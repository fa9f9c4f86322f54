//! Lowers a case as often as it takes for every guess about its loops to hold.

use super::Lowering;
use super::builder::YES;
use super::slot::Slot;
use super::widening::Guesses;
use crate::rules::check::{Checked, Part};
use crate::rules::code::{Code, Op, Spread};
use crate::rules::limits::{MEASURE_NUMBERS, MOST_INSTRUCTIONS, too_many_instructions};
use crate::rules::shares::mark_percentages;
use crate::rules::{Program, Refusal};
use crate::scenario::Mistake;

/// Works out `[checks]`.
pub fn test_checks(checked: &Checked) -> Result<(), Refusal> {
    let mut lowering = Lowering::new(checked, Guesses::default());
    (lowering.part, lowering.number_limit) = (Part::Check, MEASURE_NUMBERS);
    for (check, condition) in &checked.rules.checks {
        lowering.side = condition.side;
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
    /// Lowers until every guess holds. `None` if the rule is too big.
    fn settle(&mut self) -> Option<Program> {
        const PATIENT_ROUNDS: usize = 12;
        let mut guesses = Guesses::default();
        let mut rounds = 0;
        // Widen until the code that the guesses give bears them out.
        let mut program = loop {
            let program = self.lower_once(&mut guesses)?;
            if !guesses.failed {
                break program;
            }
            rounds += 1;
            guesses.hurry = rounds > PATIENT_ROUNDS || self.effort > MOST_INSTRUCTIONS / 2;
        };
        // Widening may have overshot. Try once with just what was needed, and keep that if it
        // holds.
        if let Some(mut narrowed) = guesses
            .narrowed()
            .filter(|_| self.effort < MOST_INSTRUCTIONS)
        {
            program = self
                .lower_once(&mut narrowed)
                .filter(|_| !narrowed.failed)
                .unwrap_or(program);
        }
        // Only the work that is left after pruning counts toward the limit.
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
        let rules = lowering.rules;
        let state = lowering.carry_state(Lowering::turn);
        let (mut measures, mut readings, mut owners, mut spreads) =
            (vec![], vec![], vec![], vec![]);
        for side in rules.side_ids() {
            for (measure, reading) in lowering.measures(side) {
                measures.push(measure);
                readings.push(reading);
                owners.push(side.0);
            }
            let zones = 0..rules.zones(side).len();
            spreads.push(Spread {
                orders: zones
                    .map(|zone| lowering.read(Slot::Orders(side, zone)))
                    .collect(),
                counts: Some(lowering.has_the_turn(side)).filter(|&counts| counts != YES),
            });
        }
        let (ending, early_ending) = (lowering.ending(), lowering.early_ending());
        self.wrote_out_a_repeat |= lowering.wrote_out_a_repeat;
        self.effort = lowering.effort + 4 * lowering.code.nodes.len();
        if lowering.is_too_big() {
            return None;
        }
        *guesses = lowering.guesses;
        let (nodes, turn) = lowering.code.finish();
        Some(Program {
            code: Code {
                turns: rules.length.most(),
                nodes,
                state,
                turn,
                readings,
                spreads,
                ending,
            },
            length: rules.length,
            early_ending,
            owners,
            measures,
            words: rules.symbols.all_shown(),
            case: rules.case.game_label(),
            faults: lowering.faults,
            notes: lowering.notes,
        })
    }
}
