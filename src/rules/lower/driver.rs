//! Lowers a case: first any probes that it needs, then its code, and then any second forms.

use super::Lowering;
use super::alike_cards::StandIns;
use super::arrays::{NO_ARRAYS, Wanted};
use super::builder::YES;
use super::facts::Bearing;
use super::rounds::{Lowered, Style, lower_with};
use super::widening::Guesses;
use crate::rules::check::{Checked, Part};
use crate::rules::limits::{MEASURE_NUMBERS, too_many_instructions};
use crate::rules::play::Player;
use crate::rules::prune::needed_by;
use crate::rules::second_form::SecondForm;
use crate::rules::shares::mark_percentages;
use crate::rules::{Program, Refusal};
use crate::scenario::Mistake;

/// Works out `[checks]`.
pub fn test_checks(checked: &Checked) -> Result<(), Refusal> {
    let mut lowering = Lowering::new(checked, Guesses::default(), &[], &NO_ARRAYS);
    (lowering.part, lowering.number_limit) = (Part::Check, MEASURE_NUMBERS);
    for (check, condition) in &checked.rules.checks {
        lowering.side = condition.side;
        let holds = lowering.value(condition);
        if lowering.is_too_big() {
            return Err(Refusal::Mistakes(vec![too_many_instructions()]));
        }
        if !lowering.faults.is_empty() {
            let faults = lowering.faults.iter();
            let worded = faults.map(|fault| fault.worded(&checked.rules));
            return Err(Refusal::Mistakes(worded.collect()));
        }
        let in_gap = lowering.refuse_rolls_in_gaps(&[]);
        in_gap.map_err(|mistake| Refusal::Mistakes(vec![mistake]))?;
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

/// What a program has beyond its measures. Each has all that the one before does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Plain,
    /// The facts of its decisions, which take a probe to find.
    Facts,
    Notes,
}

pub fn lower(checked: &Checked, detail: Detail, wanted: Wanted) -> Result<Program, Mistake> {
    let mut bearing = Bearing::default();
    if detail != Detail::Plain && checked.rules.file_chooses() {
        let Lowered { program, marks, .. } = lower_with(checked, Style::default())?;
        let players = program.play.iter().flat_map(|play| &play.players).flatten();
        let goals =
            players.flat_map(|Player { reading, .. }| [Some(reading.value), reading.counts]);
        let ends = program.code.ending.map(|ending| ending.ends);
        let needed = needed_by(&program.code, goals.chain([ends]).flatten().collect());
        for (choice, slot, _) in marks.into_iter().filter(|(.., mark)| needed[mark.index()]) {
            bearing.entry(choice).or_default().insert(slot);
        }
    }
    // A narrated game and a play aid name real cards.
    let narrating = detail == Detail::Notes;
    let stand_ins = if narrating || checked.rules.file_chooses() {
        Vec::new()
    } else {
        find_alike_cards(checked)
    };
    let style = Style {
        bearing: Some(&bearing),
        narrating,
        stand_ins: &stand_ins,
        wanted,
        ..Style::default()
    };
    let Lowered {
        mut program,
        arrays,
        wants_pools,
        ..
    } = lower_with(checked, style)?;
    // Best play rewrites the code, and a narrated game is played only once.
    let may_have_forms = program.play.is_none() && !narrating;
    if may_have_forms && !arrays.is_empty() {
        let style = Style {
            arrays: Some(&arrays),
            ..style
        };
        program.array_form = second_form(checked, style, &program);
    }
    if may_have_forms && wants_pools {
        let style = Style {
            makes_pools: true,
            ..style
        };
        program.pool_form = second_form(checked, style, &program);
    }
    mark_percentages(&mut program, checked.rules.case);
    Ok(program)
}

/// `None` if the rule is too big that way. Its bounds may be looser, as where one serves all the
/// cells of an array, so it may also seem to have results that it cannot.
fn second_form(checked: &Checked, style: Style, ordinary: &Program) -> Option<SecondForm> {
    let Program {
        code,
        faults,
        measures,
        ..
    } = lower_with(checked, style).ok()?.program;
    (measures == ordinary.measures).then(|| SecondForm::new(code, faults, &ordinary.code))
}

/// For each deck, or for none.
fn find_alike_cards(checked: &Checked) -> Vec<StandIns> {
    // Two kinds are no more work than one.
    if checked
        .rules
        .decks
        .iter()
        .all(|deck| deck.stated.cards.len() <= 2)
    {
        return Vec::new();
    }
    let style = Style {
        probes_cards: true,
        ..Style::default()
    };
    match lower_with(checked, style) {
        Ok(Lowered {
            program,
            card_uses: Some(uses),
            ..
        }) => uses.stand_ins(&program.code),
        _ => Vec::new(),
    }
}
