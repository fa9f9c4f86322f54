//! Cases in, how each differs from its yardstick out.

use super::merge::ROUNDING;
use super::records::{CaseResult, Difference, Figure};
use super::subject::same_name;

/// One figure less another.
#[derive(Debug, Clone, Copy)]
pub struct Gap {
    pub size: f64,
    /// Empty where both figures are exact.
    pub interval: Option<(f64, f64)>,
}

impl Gap {
    /// The two samples are independent, so their errors add in squares. Each side of the interval is
    /// added by itself (Newcombe's method), which also holds for a chance that was never seen.
    pub fn between(figure: Figure, other: Figure) -> Option<Self> {
        let (value, (low, high)) = (figure.value()?, figure.range()?);
        let (other_value, (other_low, other_high)) = (other.value()?, other.range()?);
        let size = value - other_value;
        if figure.exact.is_some() && other.exact.is_some() {
            let only_rounding = size.abs() <= ROUNDING * value.abs().max(other_value.abs());
            return Some(Self {
                size: if only_rounding { 0.0 } else { size },
                interval: None,
            });
        }
        let together = |a: f64, b: f64| (a * a + b * b).sqrt();
        let below = together(value - low, other_high - other_value);
        let above = together(high - value, other_value - other_low);
        Some(Self {
            size,
            interval: Some((size - below, size + above)),
        })
    }

    /// Whether the figures differ by more than rounding or sampling error.
    pub fn is_clear(&self) -> bool {
        self.interval
            .map_or(self.size != 0.0, |(low, high)| low > 0.0 || high < 0.0)
    }
}

pub fn differences(cases: &[CaseResult]) -> Vec<Difference> {
    let yardsticks: Vec<usize> = (0..cases.len())
        .filter(|&place| cases[place].is_yardstick)
        .collect();
    let mut differences = Vec::new();
    for (place, case) in cases
        .iter()
        .enumerate()
        .filter(|(_, case)| !case.is_yardstick)
    {
        let on_same_side = yardsticks
            .iter()
            .find(|&&other| same_side(&cases[other].side, &case.side));
        let Some(&against) = on_same_side.or(yardsticks.first()) else {
            continue;
        };
        differences.extend(case.measures.iter().filter_map(|result| {
            let gap = Gap::between(
                result.figure,
                cases[against].find(&result.measure.name)?.figure,
            )?;
            Some(Difference {
                case: place,
                against,
                measure: result.measure.name.clone(),
                value: result.figure.value()?,
                difference: gap.size,
                interval: gap.interval,
            })
        }));
    }
    differences
}

pub fn same_side(a: &Option<String>, b: &Option<String>) -> bool {
    same_name(
        a.as_deref().unwrap_or_default(),
        b.as_deref().unwrap_or_default(),
    )
}
