//! Judges one setting by each wish.

use super::{Doubt, Entry, Goal, Merit, Met, Miss, Relative, Setting, Topic};
use crate::conclusions::difference::sort_key;
use crate::conclusions::{Fact, ROUNDING};
use crate::records::{Figure, SweepCell, SweepResult};
use crate::rules::{Measure, MeasureKind};
use crate::stats::Estimate;
use crate::wish::Want;
use std::sync::Arc;

pub struct Judge<'a> {
    pub goals: &'a [Goal],
    pub baseline: &'a SweepResult,
}

/// One number that a wish is about.
struct Reading<'a> {
    /// `None` for a varied path.
    source: Option<(&'a SweepCell, &'a Arc<Measure>)>,
    figure: Figure,
    /// What is taken from it: 0, unless the wish is relative.
    less: Figure,
}

impl Reading<'_> {
    fn value(&self) -> Option<f64> {
        Some(self.figure.value()? - self.less.value()?)
    }

    /// Where the truth lies if no wait is cut off. The two errors may well add up.
    fn range(&self) -> Option<(f64, f64)> {
        let (ours, theirs) = (self.figure.range()?, self.less.range()?);
        Some((ours.0 - theirs.1, ours.1 - theirs.0))
    }

    /// How badly it does by an aim.
    fn badness(&self, aim: &Want) -> Option<f64> {
        let value = self.value()?;
        // A subtraction of two near figures leaves digits that are only rounding.
        let rounded = |difference: f64| (difference / ROUNDING).round() * ROUNDING;
        Some(match aim {
            Want::Highest => -value,
            Want::Near(target) => rounded(value - target.value).abs(),
            Want::Lowest | Want::Within { .. } => value,
        })
    }

    /// The badness, as uncertain as the figures are.
    fn badness_figure(&self, aim: &Want) -> Figure {
        let Some(value) = self.badness(aim) else {
            return Figure::default();
        };
        if !self.figure.is_simulated() && !self.less.is_simulated() {
            return Figure::exact(value);
        }
        let margin = self.figure.margin() + self.less.margin();
        Figure::simulated(Estimate::around(value, margin), self.figure.games)
    }
}

impl Judge<'_> {
    pub fn judge(&self, entry: Entry, sweep: &SweepResult) -> Setting {
        let mut merit = Merit {
            changes: entry.changes,
            movement: entry.movement,
            ..Merit::default()
        };
        let (mut misses, mut shortfall, mut first_aim) = (Vec::new(), Some(0.0), None);
        for (index, goal) in self.goals.iter().enumerate() {
            let readings = self.readings(goal, &entry, sweep);
            let Some(limit) = Limit::of(&goal.want) else {
                let key = |reading: &Reading| sort_key(reading.badness(&goal.want));
                let worst = readings.iter().max_by_key(|reading| key(reading));
                merit.aims.push(worst.map_or(i64::MAX, key));
                first_aim = first_aim.or(worst.map(|worst| worst.badness_figure(&goal.want)));
                continue;
            };
            let judged = readings
                .iter()
                .map(|reading| (limit.judge(reading), reading));
            let badness = |ruling: &Ruling| (ruling.met, ruling.is_missed, sort_key(ruling.by));
            let worst = judged.rev().max_by_key(|(ruling, _)| badness(ruling));
            let Some((ruling, reading)) = worst.filter(|(ruling, _)| ruling.met != Met::Yes) else {
                continue;
            };
            merit.limits_missed += usize::from(ruling.is_missed);
            merit.limits_in_doubt += usize::from(ruling.met == Met::Unclear(Doubt::CutOff));
            shortfall = shortfall
                .zip(ruling.by)
                .map(|(sum, by)| sum + by / limit.scale(reading));
            misses.push(Miss {
                goal: index,
                fact: reading
                    .source
                    .map(|(cell, measure)| Fact::of_cell(sweep, cell, measure)),
                value: reading.figure.value(),
                by: ruling.by,
                met: ruling.met,
            });
        }
        merit.shortfall = sort_key(shortfall);
        Setting {
            entry,
            met: misses.iter().map(|miss| miss.met).max().unwrap_or(Met::Yes),
            misses,
            first_aim: first_aim.unwrap_or_default(),
            merit,
        }
    }

    /// Every number of a setting that a wish is about. Never empty.
    fn readings<'a>(
        &self,
        goal: &'a Goal,
        entry: &Entry,
        sweep: &'a SweepResult,
    ) -> Vec<Reading<'a>> {
        let first = &sweep.cells[entry.cells[0]];
        let measures = match &goal.topic {
            Topic::Measures(measures) => measures,
            &Topic::Path(path) => {
                let number = sweep.paths[path].values[first.at[path]].parse();
                return vec![Reading {
                    source: None,
                    figure: number.map(Figure::exact).unwrap_or_default(),
                    less: Figure::exact(0.0),
                }];
            }
        };
        let reading = |cell: &'a SweepCell, measure: &'a Arc<Measure>| Reading {
            source: Some((cell, measure)),
            figure: cell.figure(measure),
            less: match &goal.relative {
                None => Figure::exact(0.0),
                Some(Relative::Measure(other)) => cell.figure(other),
                Some(Relative::Baseline) => {
                    let same_side = self.baseline.cells.iter().find(|own| own.side == cell.side);
                    same_side.map(|own| own.figure(measure)).unwrap_or_default()
                }
            },
        };
        let mut readings = Vec::new();
        for cell in entry.cells.iter().map(|&index| &sweep.cells[index]) {
            for measure in measures {
                let is_read = match cell.find(&measure.name) {
                    // No setting could give orders to a zone with no units.
                    Some((own, _)) => measures.len() == 1 || !cell.lacks_units_for(own),
                    None => cell.figure(measure).value().is_some(),
                };
                readings.extend(is_read.then(|| reading(cell, measure)));
            }
        }
        if readings.is_empty() {
            readings.push(Reading {
                figure: Figure::default(),
                ..reading(first, &measures[0])
            });
        }
        readings
    }
}

struct Limit {
    low: Option<f64>,
    high: Option<f64>,
    /// Whether the ends themselves are left out.
    strict: bool,
}

struct Ruling {
    met: Met,
    /// By the figure itself, whatever its doubts.
    is_missed: bool,
    by: Option<f64>,
}

impl Limit {
    fn of(want: &Want) -> Option<Self> {
        let Want::Within { low, high, strict } = want else {
            return None;
        };
        Some(Self {
            low: low.as_ref().map(|amount| amount.value),
            high: high.as_ref().map(|amount| amount.value),
            strict: *strict,
        })
    }

    /// What a shortfall is divided by, so that 10 points of a chance weigh as a tenth of a mean.
    fn scale(&self, reading: &Reading) -> f64 {
        let ends = self
            .low
            .into_iter()
            .chain(self.high)
            .chain(reading.less.value());
        ends.fold(1.0, |scale, end| end.abs().max(scale))
    }

    fn judge(&self, reading: &Reading) -> Ruling {
        let (Some(value), Some((least, most))) = (reading.value(), reading.range()) else {
            return Ruling {
                met: Met::No,
                is_missed: true,
                by: None,
            };
        };
        let offset = reading.less.value().unwrap_or(0.0);
        let is_chance = (reading.source).is_some_and(|(_, m)| m.kind == MeasureKind::Chance);
        let keeps = |end: f64, room: f64| {
            // The solver's 0 and 1 are true ones, so a chance gets no benefit of rounding there.
            let is_certainty = is_chance && (end + offset == 0.0 || end + offset == 1.0);
            let size = if is_certainty {
                0.0
            } else {
                (end + offset).abs().max(0.01)
            };
            if self.strict {
                room > ROUNDING * size
            } else {
                room >= -ROUNDING * size
            }
        };
        let high_enough = |value: f64| self.low.is_none_or(|low| keeps(low, value - low));
        let low_enough = |value: f64| self.high.is_none_or(|high| keeps(high, high - value));
        // Whether every value in a range keeps the limit, or none does.
        let settle = |least: f64, most: f64| {
            if high_enough(least) && low_enough(most) {
                Some(Met::Yes)
            } else {
                (!high_enough(most) || !low_enough(least)).then_some(Met::No)
            }
        };
        // A wait that is cut off could truly be of any greater length.
        let uncut = (
            if reading.less.is_cut_off() {
                f64::NEG_INFINITY
            } else {
                least
            },
            if reading.figure.is_cut_off() {
                f64::INFINITY
            } else {
                most
            },
        );
        let doubt = if uncut == (least, most) {
            Doubt::Sampling
        } else {
            Doubt::CutOff
        };
        let is_missed = !(high_enough(value) && low_enough(value));
        let outside = (self.low.unwrap_or(value) - value).max(value - self.high.unwrap_or(value));
        Ruling {
            met: settle(uncut.0, uncut.1).unwrap_or(Met::Unclear(doubt)),
            is_missed,
            by: Some(if is_missed { outside.max(0.0) } else { 0.0 }),
        }
    }
}
