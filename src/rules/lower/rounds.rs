//! Lowers a case as often as it takes for every guess about its loops to hold.

use super::alike_cards::{CardUses, StandIns};
use super::arrays::{Arrays, NO_ARRAYS, Wanted};
use super::builder::YES;
use super::facts::{Bearing, ChoiceKey};
use super::goals::rank_by_goal;
use super::pools::Pools;
use super::slot::Slot;
use super::widening::Guesses;
use super::{Lowering, MOST_EFFORT};
use crate::rules::Labels;
use crate::rules::check::Checked;
use crate::rules::code::{Carry, Code, Ending, Op, Reading, Spread, Value};
use crate::rules::limits::{MOST_INSTRUCTIONS, too_many_instructions};
use crate::rules::play::{Play, Player};
use crate::rules::prune::prune;
use crate::rules::{Measure, Program};
use crate::scenario::Mistake;

/// Past so many rounds, or so much effort, guesses are widened all the way at once.
const PATIENT_ROUNDS: usize = 12;
const PATIENT_EFFORT: usize = MOST_INSTRUCTIONS / 2;
/// Past so much effort, guesses are not narrowed again.
const NARROWING_EFFORT: usize = MOST_INSTRUCTIONS;

/// What one lowering of a case does differently from another.
#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    /// `None` in a probe, whose program is not pruned.
    pub bearing: Option<&'a Bearing>,
    pub narrating: bool,
    pub probes_cards: bool,
    pub stand_ins: &'a [StandIns],
    /// `None` in an ordinary lowering, which finds those that are `wanted`.
    pub arrays: Option<&'a Arrays>,
    pub makes_pools: bool,
    pub wanted: Wanted,
}

pub struct Lowered {
    pub program: Program,
    pub marks: Vec<(ChoiceKey, Slot, Value)>,
    pub card_uses: Option<CardUses>,
    pub arrays: Arrays,
    pub wants_pools: bool,
}

pub fn lower_with(checked: &Checked, style: Style) -> Result<Lowered, Mistake> {
    // One pass of a loop shows all that is done with a card.
    let copies = if style.probes_cards { i64::MAX } else { 1 };
    let mut attempt = Attempt::new(checked, style, copies);
    let mut lowered = attempt.lower();
    // Only lists count toward the limit: a `repeat` can always run as a loop instead.
    if lowered.is_none() && attempt.wrote_out_a_repeat {
        lowered = Attempt::new(checked, style, i64::MAX).lower();
    }
    lowered.ok_or_else(too_many_instructions)?
}

struct Attempt<'a> {
    checked: &'a Checked<'a>,
    style: Style<'a>,
    copies: i64,
    /// If not, they are lowered once, after the round that is kept.
    measures_in_each_round: bool,
    /// The effort so far, after each round.
    efforts: Vec<usize>,
    wrote_out_a_repeat: bool,
}

/// One lowering of the turn, on one set of guesses.
struct Round<'a> {
    lowering: Lowering<'a>,
    state: Vec<Carry>,
    measured: Option<Measured>,
}

/// All that is read once the turn is over.
#[derive(Default)]
struct Measured {
    measures: Vec<Measure>,
    readings: Vec<Reading>,
    owners: Vec<usize>,
    spreads: Vec<Spread>,
    players: Vec<Result<Option<Player>, Mistake>>,
    ending: Option<Ending>,
}

impl<'a> Attempt<'a> {
    fn new(checked: &'a Checked<'a>, style: Style<'a>, copies: i64) -> Self {
        Self {
            checked,
            style,
            copies,
            measures_in_each_round: false,
            efforts: Vec::new(),
            wrote_out_a_repeat: false,
        }
    }

    fn effort(&self) -> usize {
        self.efforts.last().copied().unwrap_or(0)
    }

    /// `None` if the rule is too big.
    fn lower(&mut self) -> Option<Result<Lowered, Mistake>> {
        let mut round = self.settle()?;
        if round.measured.is_none() && !self.measure_late(&mut round) {
            drop(round);
            (self.measures_in_each_round, self.efforts) = (true, Vec::new());
            round = self.settle()?;
        }
        let lowered = round.finish(self.style);
        // Only the work that is left after pruning counts toward the limit.
        let is_too_big = |lowered: &Lowered| {
            let nodes = lowered.program.code.nodes.iter();
            let instructions = nodes.filter(|node| !matches!(node.op, Op::Constant(_)));
            self.style.bearing.is_some() && instructions.count() > MOST_INSTRUCTIONS
        };
        (!lowered.as_ref().is_ok_and(is_too_big)).then_some(lowered)
    }

    /// False if the rounds might have gone another way with the measures in them: because one has a
    /// loop, and so guesses of its own, or because their effort could have tipped a limit.
    fn measure_late(&self, round: &mut Round) -> bool {
        let (loops, effort) = (round.lowering.loops, round.effort());
        round.measure();
        // They cost about the same in each round, so twice as much is ample.
        let missed = 2 * (round.effort() - effort) * self.efforts.len();
        let is_near = |limit: &usize| {
            let mut efforts = self.efforts.iter();
            efforts.any(|&effort| (effort..=effort + missed).contains(limit))
        };
        let limits = [PATIENT_EFFORT, NARROWING_EFFORT, MOST_EFFORT];
        round.lowering.loops == loops && !round.lowering.is_too_big() && !limits.iter().any(is_near)
    }

    /// Lowers until every guess holds.
    fn settle(&mut self) -> Option<Round<'a>> {
        // Widen until the code that the guesses give bears them out.
        let mut round = self.round(Guesses::default())?;
        while round.lowering.guesses.failed {
            let mut guesses = round.into_guesses();
            guesses.hurry = self.efforts.len() > PATIENT_ROUNDS || self.effort() > PATIENT_EFFORT;
            round = self.round(guesses)?;
        }
        // Widening may have overshot. Try once with just what was needed, and keep that if it
        // holds.
        let narrowed = round.lowering.guesses.narrowed();
        let narrowed = narrowed.filter(|_| self.effort() < NARROWING_EFFORT);
        let narrowed = narrowed.and_then(|guesses| self.round(guesses));
        Some((narrowed.filter(|narrowed| !narrowed.lowering.guesses.failed)).unwrap_or(round))
    }

    fn round(&mut self, mut guesses: Guesses) -> Option<Round<'a>> {
        guesses.begin();
        let style = self.style;
        let arrays = style.arrays.unwrap_or(&NO_ARRAYS);
        let mut lowering = Lowering::new(self.checked, guesses, style.stand_ins, arrays);
        (lowering.narrating, lowering.bearing) = (style.narrating, style.bearing);
        (lowering.copies, lowering.effort) = (self.copies, self.effort());
        lowering.pools = Pools::new(style.makes_pools, style.wanted);
        lowering.card_uses = style.probes_cards.then(|| CardUses::new(&lowering.decks));
        let mut round = Round {
            state: lowering.carry_state(Lowering::turn),
            lowering,
            measured: None,
        };
        if self.measures_in_each_round {
            round.measure();
        }
        self.wrote_out_a_repeat |= round.lowering.wrote_out_a_repeat;
        self.efforts.push(round.effort());
        (!round.lowering.is_too_big()).then_some(round)
    }
}

impl Round<'_> {
    /// With that of the rounds before.
    fn effort(&self) -> usize {
        self.lowering.effort + 4 * self.lowering.code.nodes.len()
    }

    fn into_guesses(self) -> Guesses {
        self.lowering.guesses
    }

    fn measure(&mut self) {
        let (lowering, mut all) = (&mut self.lowering, Measured::default());
        for side in lowering.rules.side_ids() {
            let mut own = lowering.measures(side);
            let player = lowering.player(&own);
            if let Ok(Some(player)) = &player {
                rank_by_goal(player, &mut own);
                own.extend(lowering.figures_of_play(player));
            }
            all.players.push(player);
            all.owners.resize(all.owners.len() + own.len(), side.0);
            all.readings.extend(own.iter().map(|&(_, reading)| reading));
            all.measures
                .extend(own.into_iter().map(|(measure, _)| measure));
            let zones = 0..lowering.rules.zones(side).len();
            all.spreads.push(Spread {
                orders: zones
                    .map(|zone| lowering.read(Slot::Orders(side, zone)))
                    .collect(),
                counts: Some(lowering.has_the_turn(side)).filter(|&counts| counts != YES),
            });
        }
        all.ending = lowering.ending();
        self.measured = Some(all);
    }

    /// For a round whose guesses have held.
    fn finish(self, style: Style) -> Result<Lowered, Mistake> {
        let (lowering, rules) = (&self.lowering, self.lowering.rules);
        let measured = self.measured.expect("its measures have been lowered");
        // The probe of choices sees less than the lowering that follows it. That of cards sees more:
        // a card in a gap must not hide behind another.
        let is_first_form = style.arrays.is_none() && !style.makes_pools;
        if is_first_form && (style.bearing.is_some() || style.probes_cards) {
            lowering.refuse_rolls_in_gaps(&self.state)?;
        }
        let players: Vec<_> = measured.players.into_iter().collect::<Result<_, _>>()?;
        lowering.refuse_mixed_aims(&players)?;
        let (arrays, lowering) = (lowering.arrays_to_make(style.wanted), self.lowering);
        let awaits_play = !lowering.decisions.is_empty();
        let mut play = players.iter().any(Option::is_some).then_some(Play {
            players,
            choices: lowering.choices,
            decisions: lowering.decisions,
            copies: lowering.copies_of_choices,
            running: lowering.running_names,
        });
        let (nodes, turn) = lowering.code.finish();
        let code = Code {
            turns: rules.length.most(),
            nodes,
            state: self.state,
            turn,
            readings: measured.readings,
            spreads: measured.spreads,
            ending: measured.ending,
            labels: Labels::new(lowering.labels),
        };
        let (code, faults) = if style.bearing.is_some() {
            let of_play = play.iter_mut().flat_map(Play::values_mut).collect();
            prune(&code, &code.readings, &code.spreads, of_play)
        } else {
            // A probe is never played, so it needs no faults.
            (code, Vec::new())
        };
        let worded = |fault: usize| lowering.faults[fault].worded(rules);
        let program = Program {
            awaits_play,
            play,
            given: vec![None; measured.measures.len()],
            code,
            length: rules.length,
            owners: measured.owners,
            measures: measured.measures,
            words: rules.symbols.all_shown(),
            case: rules.case.game_label(),
            faults: faults.into_iter().map(worded).collect(),
            notes: lowering.notes,
            array_form: None,
            pool_form: None,
            has_large_pool: lowering.pools.has_large,
            #[cfg(test)]
            merges_cards: style.stand_ins.iter().any(|deck| !deck.is_empty()),
        };
        Ok(Lowered {
            program,
            marks: lowering.marks,
            card_uses: lowering.card_uses,
            arrays,
            wants_pools: lowering.pools.would_pay,
        })
    }
}
