//! Wishes and the cells of a grid in, how well each setting meets them out.
//!
//! A setting is a variant with one value for each path. A wish must hold on each of its sides, and for
//! each measure of a pattern such as `stall.*`, so the worst of them is the one that is judged.

use super::compare::score;
use super::differences::Gap;
use super::grid::Grid;
use super::likeness::DISTANCE;
use super::merge::ROUNDING;
use super::records::{Figure, SweepCell};
use super::show::Catalogue;
use super::subject::{Subject, same_name};
use super::wish::{Want, Wish};
use crate::rules::{Measure, MeasureKind};
use crate::scenario::{Change, Mistake, Vary, did_you_mean};
use std::collections::BTreeMap;

#[derive(Debug, Clone)]
pub struct Setting {
    /// A place among the file's variants.
    pub variant: usize,
    /// Each `--set`, and then each varied path, that the variant has.
    pub fixed: Vec<Change>,
    pub changes: Vec<Change>,
    /// Places in the sweep, one for each side.
    pub cells: Vec<usize>,
    pub met: Met,
    pub misses: Vec<Miss>,
    /// Whether its figures come from a second simulation, on fresh dice.
    pub run_again: bool,
    /// How many settings are as good by every wish, this one included.
    pub as_good: usize,
    /// The figures that its first aim is judged by.
    pub(super) aimed_at: Vec<Figure>,
    pub(super) merit: Merit,
}

impl Setting {
    /// Whether only sampling error may have put one of the two ahead.
    pub fn is_too_close_to(&self, other: &Self) -> bool {
        let gaps: Vec<Gap> = self
            .aimed_at
            .iter()
            .zip(&other.aimed_at)
            .filter_map(|(&a, &b)| Gap::between(a, b))
            .collect();
        self.merit.limits_missed == other.merit.limits_missed
            && gaps.iter().any(|gap| gap.interval.is_some())
            && !gaps.iter().any(Gap::is_clear)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Met {
    Yes,
    /// A limit lies inside the interval of a simulated figure.
    Unclear,
    No,
}

/// A limit that a setting misses, or may miss.
#[derive(Debug, Clone)]
pub struct Miss {
    /// A place among the wishes.
    pub wish: usize,
    /// Empty for a limit on a varied path.
    pub measure: Option<Measure>,
    pub side: Option<String>,
    pub figure: Figure,
    /// How far outside the limit the figure is. Empty if there is no figure.
    pub by: Option<f64>,
    pub met: Met,
}

/// Less is better, field by field.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    pub limits_missed: usize,
    pub shortfall: i64,
    pub aims: Vec<i64>,
    pub changes: usize,
    /// How far the numbers have moved from those in the file.
    pub movement: i64,
}

/// What a wish is about.
pub(super) enum Target {
    Measures(Vec<Measure>),
    /// A place among the varied paths.
    Path(usize),
}

impl Target {
    pub fn measures(&self) -> &[Measure] {
        match self {
            Self::Measures(measures) => measures,
            Self::Path(_) => &[],
        }
    }
}

pub(super) fn target(wish: &Wish, catalogue: &Catalogue, vary: &[Vary]) -> Result<Target, Mistake> {
    let path = vary
        .iter()
        .position(|vary| same_name(&vary.path, &wish.name));
    match (catalogue.find(&wish.name), path) {
        (Ok(measures), _) => {
            measures
                .iter()
                .copied()
                .collect::<Catalogue>()
                .require_means()?;
            measures
                .iter()
                .try_for_each(|measure| wish.check_units(Some(measure)))?;
            Ok(Target::Measures(measures.into_iter().cloned().collect()))
        }
        (Err(_), Some(path)) => {
            wish.check_units(None)?;
            if (0..vary[path].len()).any(|place| vary[path].change(place).number().is_none()) {
                let mistake = Mistake::new(format!(
                    "in the wish `{}`, the values of `{}` are not numbers",
                    wish.text, wish.name
                ));
                return Err(mistake.advise("wish for a measure instead"));
            }
            Ok(Target::Path(path))
        }
        (Err(mistake), None) => {
            let advice = did_you_mean(&wish.name, vary.iter().map(|vary| vary.path.as_str()))
                .or(mistake.advice);
            Err(Mistake {
                advice,
                ..Mistake::new(format!("in the wish `{}`, {}", wish.text, mistake.message))
            })
        }
    }
}

pub(super) struct Judge<'a> {
    pub subject: &'a Subject,
    pub grid: &'a Grid<'a>,
    pub vary: &'a [Vary],
    pub wishes: &'a [Wish],
    pub targets: Vec<Target>,
    pub like_after: Option<usize>,
}

impl Judge<'_> {
    /// Every setting that passes `[checks]` on all of its sides.
    pub fn settings(&self, cells: &[SweepCell], sides: usize) -> Vec<Setting> {
        let mut by_setting: BTreeMap<(usize, &[usize]), Vec<usize>> = BTreeMap::new();
        for (place, cell) in self.grid.cells.iter().enumerate() {
            by_setting
                .entry((cell.id.variant, &cell.at))
                .or_default()
                .push(place);
        }
        by_setting
            .into_values()
            .filter(|own| own.len() == sides)
            .map(|own| self.setting(own, cells))
            .collect()
    }

    pub fn setting(&self, own: Vec<usize>, cells: &[SweepCell]) -> Setting {
        let first = &self.grid.cells[own[0]];
        let mut changes = self.grid.changes(&first.at);
        let mut merit = Merit {
            changes: usize::from(first.id.variant != 0),
            ..Merit::default()
        };
        let (mut misses, mut shortfall, mut aimed_at) = (Vec::new(), Some(0.0), None);
        let worst = |scores: &mut dyn Iterator<Item = Option<f64>>| {
            scores.map(score).max().unwrap_or(i64::MAX)
        };
        for place in 0..=self.wishes.len() {
            if self.like_after == Some(place) {
                let distances = own.iter().map(|&cell| {
                    cells[cell]
                        .find(DISTANCE)
                        .map(|(_, figure)| figure)
                        .unwrap_or_default()
                });
                aimed_at.get_or_insert_with(|| distances.clone().collect());
                merit
                    .aims
                    .push(worst(&mut distances.map(|distance| distance.value())));
            }
            let Some(wish) = self.wishes.get(place) else {
                break;
            };
            let figures = self.figures(&self.targets[place], &own, cells, &changes);
            let values = figures.iter().map(|(_, _, figure)| figure.value());
            if !wish.is_limit() {
                aimed_at
                    .get_or_insert_with(|| figures.iter().map(|&(.., figure)| figure).collect());
            }
            match &wish.want {
                Want::Highest => merit
                    .aims
                    .push(worst(&mut values.map(|value| Some(-value?)))),
                Want::Lowest => merit.aims.push(worst(&mut { values })),
                Want::Near(target) => merit.aims.push(worst(
                    &mut values.map(|value| Some(rounded(value? - target.value).abs())),
                )),
                Want::Within { low, high, strict } => {
                    let limit = Limit {
                        low: low.as_ref().map(|a| a.value),
                        high: high.as_ref().map(|a| a.value),
                        strict: *strict,
                    };
                    let judged = figures.iter().map(|&(measure, side, figure)| {
                        (limit.judge(measure, figure), measure, side, figure)
                    });
                    let worst = judged.rev().max_by_key(|(verdict, ..)| {
                        (verdict.is_missed, verdict.met, score(verdict.by))
                    });
                    let Some((verdict, measure, side, figure)) =
                        worst.filter(|(verdict, ..)| verdict.met != Met::Yes)
                    else {
                        continue;
                    };
                    merit.limits_missed += usize::from(verdict.is_missed);
                    shortfall = shortfall
                        .zip(verdict.by)
                        .map(|(sum, by)| sum + by / limit.scale());
                    let (measure, side) = (measure.cloned(), side.clone());
                    misses.push(Miss {
                        wish: place,
                        measure,
                        side,
                        figure,
                        by: verdict.by,
                        met: verdict.met,
                    });
                }
            }
        }
        merit.shortfall = score(shortfall);
        for (vary, change) in self.vary.iter().zip(&changes) {
            let Some(usual) = own
                .iter()
                .find_map(|&cell| self.grid.value_in(self.grid.cells[cell].id, vary))
            else {
                continue;
            };
            merit.changes += usize::from(!same_name(&usual, change.value()));
            merit.movement += usual
                .parse::<i64>()
                .ok()
                .zip(change.number())
                .map_or(0, |(a, b)| (a - b).abs());
        }
        let ids: Vec<_> = own.iter().map(|&cell| self.grid.cells[cell].id).collect();
        let is_reached = |change: &Change| self.subject.check_path(change, &ids).is_ok();
        changes.retain(is_reached);
        let fixed = self
            .subject
            .changes
            .iter()
            .filter(|change| is_reached(change))
            .cloned()
            .collect();
        let met = misses.iter().map(|miss| miss.met).max().unwrap_or(Met::Yes);
        Setting {
            variant: first.id.variant,
            fixed,
            changes,
            cells: own,
            met,
            misses,
            run_again: false,
            as_good: 1,
            aimed_at: aimed_at.unwrap_or_default(),
            merit,
        }
    }

    /// Every figure of a setting that a wish is about, with its measure and side.
    fn figures<'a>(
        &self,
        target: &'a Target,
        own: &[usize],
        cells: &'a [SweepCell],
        changes: &[Change],
    ) -> Vec<(Option<&'a Measure>, &'a Option<String>, Figure)> {
        let measures = match target {
            Target::Path(path) => {
                return vec![(
                    None,
                    &None,
                    Figure {
                        simulated: None,
                        exact: changes[*path].number().map(|number| number as f64),
                    },
                )];
            }
            Target::Measures(measures) => measures,
        };
        let mut figures = Vec::new();
        for (place, cell) in own.iter().map(|&place| (place, &cells[place])) {
            // No setting could give orders to a zone with no units, so `stall.*` passes it over.
            let case = (measures.len() > 1)
                .then(|| self.subject.case(self.grid.cells[place].id, changes).ok())
                .flatten();
            let has_no_units = |zone: usize| {
                case.as_ref()
                    .and_then(|case| case.zones.get(zone)?.units.count())
                    == Some(0)
            };
            for measure in measures {
                if cell
                    .find(&measure.name)
                    .is_some_and(|(own, _)| own.is_built_in() && own.zone.is_some_and(has_no_units))
                {
                    continue;
                }
                // A program has no row for a result that never comes up.
                let absent = matches!(measure.kind, MeasureKind::Result(_)).then_some(Figure {
                    simulated: None,
                    exact: Some(0.0),
                });
                let figure = cell
                    .find(&measure.name)
                    .map(|(_, figure)| figure)
                    .or(absent);
                figures.extend(figure.map(|figure| (Some(measure), &cell.side, figure)));
            }
        }
        if figures.is_empty() {
            figures.push((measures.first(), &None, Figure::default()));
        }
        figures
    }
}

/// Drops the digits that a subtraction of two near figures leaves to rounding.
fn rounded(difference: f64) -> f64 {
    (difference / ROUNDING).round() * ROUNDING
}

struct Limit {
    low: Option<f64>,
    high: Option<f64>,
    strict: bool,
}

struct Verdict {
    met: Met,
    /// By the figure itself, whatever its interval.
    is_missed: bool,
    by: Option<f64>,
}

impl Limit {
    /// What a shortfall is divided by, so that 10 points of a chance weigh as much as a tenth of a mean.
    fn scale(&self) -> f64 {
        self.low
            .iter()
            .chain(&self.high)
            .fold(1.0, |scale, end| end.abs().max(scale))
    }

    fn judge(&self, measure: Option<&Measure>, figure: Figure) -> Verdict {
        let (Some(value), Some((least, most))) = (figure.value(), figure.range()) else {
            return Verdict {
                met: Met::No,
                is_missed: true,
                by: None,
            };
        };
        // The solver's 0 and 1 are true ones, so a chance gets no benefit of rounding there.
        let is_chance = measure.is_some_and(|measure| measure.kind == MeasureKind::Chance);
        let keeps = |end: f64, room: f64| {
            let rounding = if is_chance && (end == 0.0 || end == 1.0) {
                0.0
            } else {
                ROUNDING * end.abs().max(0.01)
            };
            if self.strict {
                room > rounding
            } else {
                room >= -rounding
            }
        };
        let high_enough = |value: f64| self.low.is_none_or(|low| keeps(low, value - low));
        let low_enough = |value: f64| self.high.is_none_or(|high| keeps(high, high - value));
        let met = match (
            high_enough(least) && low_enough(most),
            high_enough(most) && low_enough(least),
        ) {
            (true, _) => Met::Yes,
            (false, true) => Met::Unclear,
            (false, false) => Met::No,
        };
        let is_missed = !(high_enough(value) && low_enough(value));
        let outside = (self.low.unwrap_or(value) - value).max(value - self.high.unwrap_or(value));
        Verdict {
            met,
            is_missed,
            by: Some(if is_missed { outside.max(0.0) } else { 0.0 }),
        }
    }
}
