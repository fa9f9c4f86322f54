//! Lowers a case as often as it takes for every guess about its loops to hold.

use super::Lowering;
use super::alike_cards::{CardUses, StandIns};
use super::arrays::{Arrays, Wanted};
use super::builder::YES;
use super::facts::{Bearing, ChoiceKey};
use super::goals::rank_by_goal;
use super::pools::Pools;
use super::slot::Slot;
use super::widening::Guesses;
use crate::rules::check::{Checked, Part};
use crate::rules::code::{Code, Op, Spread, Value};
use crate::rules::limits::{MEASURE_NUMBERS, MOST_INSTRUCTIONS, too_many_instructions};
use crate::rules::play::{Play, Player};
use crate::rules::prune::needed_by;
use crate::rules::second_form::SecondForm;
use crate::rules::shares::mark_percentages;
use crate::rules::{Program, Refusal};
use crate::scenario::Mistake;

static NO_ARRAYS: Arrays = Arrays::new();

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
            return Err(Refusal::Mistakes(lowering.faults));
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
    (measures == ordinary.measures).then(|| SecondForm {
        code,
        faults,
        stands_for: ordinary.code.clone(),
    })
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

/// What one lowering of a case does differently from another.
#[derive(Clone, Copy, Default)]
struct Style<'a> {
    /// `None` in a probe, whose program is not pruned.
    bearing: Option<&'a Bearing>,
    narrating: bool,
    probes_cards: bool,
    stand_ins: &'a [StandIns],
    /// `None` in an ordinary lowering, which finds those that are `wanted`.
    arrays: Option<&'a Arrays>,
    makes_pools: bool,
    wanted: Wanted,
}

fn lower_with(checked: &Checked, style: Style) -> Result<Lowered, Mistake> {
    let mut attempt = Attempt {
        checked,
        style,
        // One pass of a loop shows all that is done with a card.
        copies: if style.probes_cards { i64::MAX } else { 1 },
        effort: 0,
        wrote_out_a_repeat: false,
    };
    let mut lowered = attempt.settle();
    // Only lists count toward the limit: a `repeat` can always run as a loop instead.
    if lowered.is_none() && attempt.wrote_out_a_repeat {
        lowered = Attempt {
            copies: i64::MAX,
            effort: 0,
            ..attempt
        }
        .settle();
    }
    lowered.ok_or_else(too_many_instructions)?
}

struct Lowered {
    program: Program,
    marks: Vec<(ChoiceKey, Slot, Value)>,
    card_uses: Option<CardUses>,
    arrays: Arrays,
    wants_pools: bool,
}

struct Attempt<'a> {
    checked: &'a Checked<'a>,
    style: Style<'a>,
    copies: i64,
    effort: usize,
    wrote_out_a_repeat: bool,
}

impl Attempt<'_> {
    /// Lowers until every guess holds. `None` if the rule is too big.
    fn settle(&mut self) -> Option<Result<Lowered, Mistake>> {
        const PATIENT_ROUNDS: usize = 12;
        let mut guesses = Guesses::default();
        let mut rounds = 0;
        // Widen until the code that the guesses give bears them out.
        let mut lowered = loop {
            let lowered = self.lower_once(&mut guesses)?;
            if !guesses.failed {
                break lowered;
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
            lowered = self
                .lower_once(&mut narrowed)
                .filter(|_| !narrowed.failed)
                .unwrap_or(lowered);
        }
        let (Ok(Lowered { program, .. }), Some(_)) = (&mut lowered, self.style.bearing) else {
            return Some(lowered);
        };
        // Only the work that is left after pruning counts toward the limit.
        *program = program.pruned();
        let instructions = program
            .code
            .nodes
            .iter()
            .filter(|node| !matches!(node.op, Op::Constant(_)))
            .count();
        (instructions <= MOST_INSTRUCTIONS).then_some(lowered)
    }

    fn lower_once(&mut self, guesses: &mut Guesses) -> Option<Result<Lowered, Mistake>> {
        guesses.begin();
        let mut lowering = Lowering::new(
            self.checked,
            std::mem::take(guesses),
            self.style.stand_ins,
            self.style.arrays.unwrap_or(&NO_ARRAYS),
        );
        (lowering.narrating, lowering.copies, lowering.effort) =
            (self.style.narrating, self.copies, self.effort);
        lowering.pools = Pools::new(self.style.makes_pools, self.style.wanted);
        lowering.bearing = self.style.bearing;
        lowering.card_uses = self
            .style
            .probes_cards
            .then(|| CardUses::new(&lowering.decks));
        let rules = lowering.rules;
        let state = lowering.carry_state(Lowering::turn);
        let (mut measures, mut readings, mut owners, mut spreads) =
            (vec![], vec![], vec![], vec![]);
        let mut players = Vec::new();
        for side in rules.side_ids() {
            let mut own = lowering.measures(side);
            players.push(lowering.player(&own));
            if let Ok(Some(player)) = &players[side.0] {
                rank_by_goal(player, &mut own);
                own.extend(lowering.figures_of_play(player));
            }
            for (measure, reading) in own {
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
        let ending = lowering.ending();
        self.wrote_out_a_repeat |= lowering.wrote_out_a_repeat;
        self.effort = lowering.effort + 4 * lowering.code.nodes.len();
        if lowering.is_too_big() {
            return None;
        }
        *guesses = std::mem::take(&mut lowering.guesses);
        // The probe of choices sees less than the lowering that follows it. That of cards sees more:
        // a card in a gap must not hide behind another.
        if !guesses.failed
            && self.style.arrays.is_none()
            && !self.style.makes_pools
            && (self.style.bearing.is_some() || self.style.probes_cards)
            && let Err(mistake) = lowering.refuse_rolls_in_gaps(&state)
        {
            return Some(Err(mistake));
        }
        let players = players.into_iter().collect::<Result<Vec<_>, _>>();
        let players = match players.and_then(|all| lowering.refuse_mixed_aims(&all).map(|()| all)) {
            Ok(players) => players,
            Err(mistake) => return Some(Err(mistake)),
        };
        let arrays = lowering.arrays_to_make(self.style.wanted);
        let (nodes, turn) = lowering.code.finish();
        let program = Program {
            awaits_play: !lowering.decisions.is_empty(),
            play: players.iter().any(Option::is_some).then_some(Play {
                players,
                choices: lowering.choices,
                decisions: lowering.decisions,
                copies: lowering.copies_of_choices,
                running: lowering.running_names,
            }),
            given: vec![None; measures.len()],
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
            owners,
            measures,
            words: rules.symbols.all_shown(),
            case: rules.case.game_label(),
            faults: lowering.faults,
            notes: lowering.notes,
            array_form: None,
            pool_form: None,
            has_large_pool: lowering.pools.has_large,
            #[cfg(test)]
            merges_cards: self.style.stand_ins.iter().any(|deck| !deck.is_empty()),
        };
        Some(Ok(Lowered {
            program,
            marks: lowering.marks,
            card_uses: lowering.card_uses,
            arrays,
            wants_pools: lowering.pools.would_pay,
        }))
    }
}
