//! Lowers the file's own measures, and the functions that look back over a game.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Lowering;
use super::builder::{NO, YES};
use crate::rules::check::{
    Class, Expr, ExprKind, Function, MeasureId, MeasureName, Part, Symbol, Tally,
};
use crate::rules::code::{Binary, Bounds, Instruction, Per, Reading, Running, Value};
use crate::rules::limits::MEASURE_NUMBERS;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::Question;

/// A game measure's errors count only in the turns when it is read, so its checks wait for that.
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
    pub fn measures(&mut self) -> Vec<(Measure, Reading)> {
        self.number_limit = MEASURE_NUMBERS;
        let mut measures = self.built_in_measures();
        for (index, question) in self.rules.case.measures.iter().enumerate() {
            let index = MeasureId(index);
            self.part = Part::Measure(&question.name);
            let zones = self.zones_or_side(self.rules.measures[index].zone_item.is_some());
            for zone in zones {
                self.own_measure(index, question, zone, &mut measures);
            }
        }
        measures.extend(self.results());
        measures
    }

    pub fn zones_or_side(&self, per_zone: bool) -> Vec<Option<usize>> {
        if per_zone {
            (0..self.rules.case.zones.len()).map(Some).collect()
        } else {
            vec![None]
        }
    }

    /// A plain number, for the caller to amend.
    pub fn described(&self, family: &str, label: &str, zone: Option<usize>, per: Per) -> Measure {
        let zone_name = zone.map(|zone| &self.rules.case.zones[zone].name);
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
            self.item_values[item] = Symbol::of_zone(zone).number();
        }
        // A later measure may read this one in every turn, as in `total(m)`, or only in the last.
        self.remember_measure(index, zone, true);
        let LoweredMeasure {
            value,
            over,
            waiting,
        } = self.remember_measure(index, zone, false);
        self.check_in_last_turn(&waiting);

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
        let reading = Reading {
            per: rule.per,
            value,
            over,
            distribution: over.is_none(),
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
            (
                never,
                Reading {
                    value: self
                        .code
                        .at_least(value, i64::from(self.rules.case.turns) + 1),
                    ..reading
                },
            )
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
        (self.waiting, self.mid_game) = ((rule.per == Per::Game).then(Vec::new), mid_game);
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

    fn check_in_last_turn(&mut self, waiting: &WaitingChecks) {
        for &(failed, fault) in waiting {
            let turn = self.code.turn();
            let is_last = self.code.is(turn, self.rules.case.turns.into());
            let failed = self.code.and(is_last, failed);
            self.check(failed, fault);
        }
    }

    /// Checks now, or when the game measure in hand is read.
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
        let zones = self.zones(zone);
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
            _ => [Tally::Orders, Tally::Used, Tally::Stall].map(|tally| match zone {
                Some(zone) => self.tally(tally, zone),
                None => self.tally_of_side(tally),
            }),
        };
        match name {
            MeasureName::Wasted => {
                let wasted = self.code.subtract(orders, used);
                self.code.known_within(wasted, Bounds::NOT_NEGATIVE)
            }
            MeasureName::TotalUsed => self.code.running(Running::Total, used),
            MeasureName::Stalls => self.code.running(Running::Total, stall),
            MeasureName::WorstDrought => {
                let zones = self.rules.case.zones.iter().enumerate();
                zones
                    .filter(|(_, zone)| zone.units.count() != Some(0))
                    .fold(NO, |worst, (zone, _)| {
                        let drought = self.measure_value(MeasureName::Drought, Some(zone));
                        self.code.binary(Binary::Max, worst, drought)
                    })
            }
            _ => self.longest(stall),
        }
    }

    fn longest(&mut self, condition: Value) -> Value {
        let streak = self.code.running(Running::Streak, condition);
        self.code.running(Running::Peak, streak)
    }

    /// `total`, `longest`, `first` and `last`
    pub fn over_the_game(&mut self, function: Function, argument: &Expr) -> Value {
        if function == Function::Last {
            return self.value(argument);
        }
        // The count is kept in every turn, whichever side of an `if` wants it in the end.
        let outer = (
            std::mem::replace(&mut self.guard, YES),
            self.waiting.take(),
            std::mem::replace(&mut self.mid_game, true),
        );
        let each_turn = self.value(argument);
        (self.guard, self.waiting, self.mid_game) = outer;
        match function {
            Function::Total => self.code.running(Running::Total, each_turn),
            Function::Longest => self.longest(each_turn),
            _ => {
                // `first` is one more than the number of turns before the condition held.
                let has_held = self.code.running(Running::Peak, each_turn);
                let not_yet = self.code.not(has_held);
                let waited = self.code.running(Running::Total, not_yet);
                let next_turn = self.code.add(waited, YES);
                // After the last turn the two agree, and a plain sum is easier to solve.
                let never = self.code.constant(i64::from(self.rules.case.turns) + 1);
                if self.mid_game {
                    self.code.select(has_held, next_turn, never)
                } else {
                    next_turn
                }
            }
        }
    }
}
