//! Lowers the file's own measures, and the functions that look back over a game.

use std::fmt::{self, Display};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Lowering;
use super::builder::{NO, YES};
use super::slot::Slot;
use crate::rules::check::{
    Class, Expr, ExprKind, Function, MeasureId, MeasureName, Part, SideId, Tally,
};
use crate::rules::code::{Binary, Bounds, Instruction, Per, Reading, Running, Value};
use crate::rules::limits::MEASURE_NUMBERS;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::Question;

/// A measure's errors count only in the turns when it is read, so its checks wait for that.
pub type WaitingChecks = Vec<(Value, usize)>;

/// One way of reading one of the file's measures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MeasureKey {
    measure: MeasureId,
    zone: Option<usize>,
    /// Read in every turn, and not just the last.
    mid_game: bool,
}

#[derive(Clone)]
pub struct LoweredMeasure {
    value: Value,
    /// What a share is divided by.
    over: Option<Value>,
    waiting: Rc<WaitingChecks>,
}

/// The file's measures so far, for the later ones that name them.
pub type Remembered = FxHashMap<MeasureKey, LoweredMeasure>;

impl<'a> Lowering<'a> {
    pub fn measures(&mut self, side: SideId) -> Vec<(Measure, Reading)> {
        (self.side, self.number_limit, self.mid_game) = (side, MEASURE_NUMBERS, false);
        self.tallies.get_or_insert_default();
        let mut measures = self.built_in_measures();
        for (index, rule) in self
            .rules
            .measures
            .iter()
            .enumerate()
            .filter(|(_, rule)| rule.side == side)
        {
            self.part = Part::Measure(&rule.question.name);
            for zone in self.zones_or_side(rule.zone_item.is_some()) {
                self.own_measure(MeasureId(index), rule.question, zone, &mut measures);
            }
        }
        measures.extend(self.results());
        measures.extend(self.idle_turns());
        measures
    }

    pub fn zones_or_side(&self, per_zone: bool) -> Vec<Option<usize>> {
        if per_zone {
            (0..self.rules.zones(self.side).len()).map(Some).collect()
        } else {
            vec![None]
        }
    }

    /// A plain number, for the caller to amend.
    pub fn described(&self, family: &str, label: &str, zone: Option<usize>, per: Per) -> Measure {
        let zone_name = zone.map(|zone| &self.rules.zones(self.side)[zone].name);
        Measure {
            name: zone_name.map_or(family.into(), |zone| format!("{family}.{zone}")),
            family: family.into(),
            zone,
            zone_name: zone_name.map(ToString::to_string),
            label: zone_name.map_or(label.into(), |zone| format!("{label} ({zone})")),
            family_label: label.into(),
            about: None,
            per,
            kind: MeasureKind::Number,
            better: None,
            published: None,
            role: Role::Own,
            is_percentage: false,
        }
    }

    fn own_measure(
        &mut self,
        index: MeasureId,
        question: &Question,
        zone: Option<usize>,
        measures: &mut Vec<(Measure, Reading)>,
    ) {
        let rule = &self.rules.measures[index];
        if let (Some(item), Some(zone)) = (rule.zone_item, zone) {
            self.item_values[item] = self.rules.symbols.zone_word(self.side, zone).number();
        }
        // A later measure may read this one in every turn, as in `total(m)`, or only in the last.
        self.remember_measure(index, zone, true);
        let LoweredMeasure {
            value,
            over,
            waiting,
        } = self.remember_measure(index, zone, false);
        self.check_when_read(rule.per, &waiting);

        let kind = match (self.checked.types(&rule.value).class(), &rule.value.kind) {
            _ if over.is_some() => MeasureKind::Share,
            (
                _,
                ExprKind::Call {
                    function: Function::First,
                    ..
                },
            ) => MeasureKind::FirstTurn,
            (Class::YesNo, _) => MeasureKind::Chance,
            (Class::Word, _) => MeasureKind::Word,
            _ => MeasureKind::Number,
        };
        let value = if kind == MeasureKind::Word {
            self.name_of(&rule.value, value)
        } else {
            value
        };
        let mut reading = Reading {
            over,
            distribution: over.is_none(),
            ..self.reading(rule.per, value)
        };
        let label = question.label.as_deref().unwrap_or(&question.name.shown);
        let measure = Measure {
            about: question.about.clone(),
            is_percentage: kind == MeasureKind::Chance,
            kind,
            better: question.better,
            published: question.published.clone(),
            ..self.described(&question.name.shown, label, zone, rule.per)
        };
        let never = (measure.kind == MeasureKind::FirstTurn).then(|| {
            let never = Measure {
                name: format!("{}.never", measure.name),
                family: format!("{}.never", measure.family),
                label: format!("{} (never reached)", measure.label),
                family_label: format!("{} (never reached)", measure.family_label),
                kind: MeasureKind::Chance,
                role: Role::Never,
                is_percentage: true,
                published: None,
                ..measure.clone()
            };
            let has_not_held = self.code.at_least(value, self.rules.length.never());
            // With no last turn to count it as, a wait that never ends is left out.
            if self.rules.length.fixed().is_none() {
                reading.counts = Some(self.code.not(has_not_held)).filter(|&counts| counts != YES);
            }
            (never, Reading::new(Per::Game, has_not_held))
        });
        measures.extend([(measure, reading)].into_iter().chain(never));
    }

    /// Lowers a measure as it reads in any turn, or in the last, for those that name it.
    fn remember_measure(
        &mut self,
        index: MeasureId,
        zone: Option<usize>,
        mid_game: bool,
    ) -> LoweredMeasure {
        let rule = &self.rules.measures[index];
        let is_always_read = rule.per == Per::Turn && self.has_the_turn(self.side) == YES;
        (self.waiting, self.mid_game) = ((!is_always_read).then(Vec::new), mid_game);
        let (value, over) = (
            self.value(&rule.value),
            rule.over.as_ref().map(|over| self.value(over)),
        );
        let mut waiting = self.waiting.take().unwrap_or_default();
        waiting.sort_unstable();
        waiting.dedup_by_key(|&mut (failed, _)| failed);
        let lowered = LoweredMeasure {
            value,
            over,
            waiting: Rc::new(waiting),
        };
        let key = MeasureKey {
            measure: index,
            zone,
            mid_game,
        };
        self.measure_values.insert(key, lowered.clone());
        lowered
    }

    fn check_when_read(&mut self, per: Per, waiting: &WaitingChecks) {
        for &(failed, fault) in waiting {
            let is_read = match per {
                Per::Turn => self.has_the_turn(self.side),
                Per::Game => self.is_last_turn(),
            };
            let failed = self.code.and(is_read, failed);
            self.check(failed, fault);
        }
    }

    /// Checks now, or when the measure in hand is read.
    pub fn check(&mut self, failed: Value, fault: usize) {
        match &mut self.waiting {
            _ if !self.code.needs_check(failed) => {}
            Some(waiting) => waiting.push((failed, fault)),
            None => self.code.emit(Instruction::Check { failed, fault }),
        }
    }

    pub fn named_measure(&mut self, name: MeasureName, zone: Option<&Expr>) -> Value {
        let Some(zone) = zone else {
            return self.measure_value(name, None);
        };
        let zones = self.zones(self.side, zone);
        self.pick(&zones, |lowering, zone| {
            lowering.measure_value(name, Some(zone))
        })
    }

    pub fn measure_value(&mut self, name: MeasureName, zone: Option<usize>) -> Value {
        let [orders, used, stall] = match name {
            MeasureName::Own(measure) => {
                let key = MeasureKey {
                    measure,
                    zone,
                    mid_game: self.mid_game,
                };
                let Some(LoweredMeasure { value, waiting, .. }) =
                    self.measure_values.get(&key).cloned()
                else {
                    return NO;
                };
                self.effort += waiting.len();
                for &(failed, fault) in waiting.iter() {
                    let failed = self.code.and(self.guard, failed);
                    self.check(failed, fault);
                }
                return value;
            }
            MeasureName::Length
            | MeasureName::OutOfTurns
            | MeasureName::Wins
            | MeasureName::Drawn => return self.how_it_ends(name),
            _ => [Tally::Orders, Tally::Used, Tally::Stall]
                .map(|tally| self.tally(tally, self.side, zone)),
        };
        match name {
            MeasureName::Wasted => {
                let wasted = self.code.subtract(orders, used);
                self.code.known_within(wasted, Bounds::NOT_NEGATIVE)
            }
            MeasureName::TotalUsed => self.total(used, &"used"),
            MeasureName::Stalls => self.running(Running::Total, stall, || "stalls so far".into()),
            MeasureName::WorstDrought => {
                let zones = self.rules.zones(self.side).iter().enumerate();
                zones
                    .filter(|(_, zone)| zone.units.count() != Some(0))
                    .fold(NO, |worst, (zone, _)| {
                        let drought = self.measure_value(MeasureName::Drought, Some(zone));
                        self.code.binary(Binary::Max, worst, drought)
                    })
            }
            _ => match zone.map(|zone| &self.rules.zones(self.side)[zone].name) {
                Some(zone) => self.longest(stall, &format_args!("stall[{zone}]")),
                None => self.longest(stall, &"stall"),
            },
        }
    }

    /// In a turn that is not the last, each is as it stands.
    fn how_it_ends(&mut self, name: MeasureName) -> Value {
        let (ended, winner) = (self.read(Slot::Ended), self.read(Slot::Winner));
        let is_last = if self.mid_game {
            self.is_last_turn()
        } else {
            YES
        };
        let (can_end, limit) = (self.rules.can_end(), self.rules.length.limit());
        match (name, limit) {
            (MeasureName::Length, Some(turns)) if !can_end && !self.mid_game => {
                self.code.constant(turns.into())
            }
            (MeasureName::Length, _) => self.code.turns_played(),
            (MeasureName::OutOfTurns, Some(_)) if can_end => self.code.select(ended, NO, is_last),
            (MeasureName::OutOfTurns, _) => NO,
            (MeasureName::Wins, _) => {
                let side = self.side_word(self.side);
                self.code.binary(Binary::Equal, winner, side)
            }
            (_, None) if !self.rules.actions.draws => NO,
            _ => {
                let nobody = self.code.is(winner, 0);
                self.code.and(is_last, nobody)
            }
        }
    }

    /// `name` is what a play aid would call it.
    fn running(&mut self, kind: Running, of: Value, name: impl FnOnce() -> String) -> Value {
        let value = self.code.running(kind, of);
        if !self.decisions.is_empty() {
            self.running_names.push((value, name()));
        }
        value
    }

    /// It passes over the turns that the side skips, as [`Self::longest`] does.
    fn total(&mut self, each_turn: Value, text: &dyn Display) -> Value {
        let has_the_turn = self.has_the_turn(self.side);
        let added = self.code.select(has_the_turn, each_turn, NO);
        self.running(Running::Total, added, || format!("total({text}) so far"))
    }

    fn longest(&mut self, condition: Value, text: &dyn Display) -> Value {
        let has_the_turn = self.has_the_turn(self.side);
        let condition = if has_the_turn == YES {
            condition
        } else {
            let passed_over = self.code.constant(-1);
            self.code.select(has_the_turn, condition, passed_over)
        };
        let streak = self.running(Running::Streak, condition, || {
            format!("turns running with {text}")
        });
        self.running(Running::Peak, streak, || format!("longest({text}) so far"))
    }

    /// `total`, `longest`, `first` and `last`
    pub fn over_the_game(&mut self, function: Function, argument: &Expr) -> Value {
        if function == Function::Last {
            return self.value(argument);
        }
        // The count is kept in every turn, whichever side of an `if` wants it in the end.
        let is_read = if function == Function::First {
            YES
        } else {
            self.has_the_turn(self.side)
        };
        let outer = (
            std::mem::replace(&mut self.guard, is_read),
            self.waiting.take(),
            std::mem::replace(&mut self.mid_game, true),
        );
        let each_turn = self.value(argument);
        (self.guard, self.waiting, self.mid_game) = outer;
        let text = fmt::from_fn(|f| f.write_str(&argument.span.excerpt()));
        match function {
            Function::Total => self.total(each_turn, &text),
            Function::Longest => self.longest(each_turn, &text),
            _ => {
                // `first` is one more than the number of turns before the condition held.
                let has_held =
                    self.running(Running::Peak, each_turn, || format!("({text}) has held"));
                let not_yet = self.code.not(has_held);
                let waited =
                    self.running(Running::Total, not_yet, || format!("turns before {text}"));
                let next_turn = self.code.add(waited, YES);
                // After a fixed last turn the two agree, and a plain sum is easier to solve.
                let never = self.code.constant(self.rules.length.never());
                if self.mid_game || self.rules.length.fixed().is_none() {
                    self.code.select(has_held, next_turn, never)
                } else {
                    next_turn
                }
            }
        }
    }
}
