//! How every figure is written, in every format.
//!
//! A simulated figure always has a `~` and no digit that is only noise. A mean that is only a
//! lower bound always says so. `0%` and `100%` without a `~` are exact.

use crate::records::Figure;
use crate::rules::{Measure, Role};

/// Stands for a figure that does not exist, such as a share of nothing.
const NO_FIGURE: &str = "n/a";
pub const SIMULATED_MARK: &str = "~";

/// What a figure is written as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Percent,
    /// A difference between two percentages.
    Points,
    /// It gets one decimal more than a percentage would.
    Number,
}

impl Unit {
    pub fn of(measure: &Measure) -> Self {
        match (measure.is_percentage, measure.role) {
            (true, Role::Control) => Self::Points,
            (true, _) => Self::Percent,
            (false, _) => Self::Number,
        }
    }

    /// The unit of the figures that this one is a difference of.
    pub fn whole(self) -> Self {
        if self == Self::Points {
            Self::Percent
        } else {
            self
        }
    }

    /// The unit of a difference between two figures in this one.
    pub fn difference(self) -> Self {
        if self == Self::Percent {
            Self::Points
        } else {
            self
        }
    }

    /// What a value is multiplied by to be written, and how many decimals it gets.
    fn scaled(self, decimals: usize) -> (f64, usize) {
        match self {
            Self::Percent | Self::Points => (100.0, decimals),
            Self::Number => (1.0, decimals + 1),
        }
    }

    /// `33.9%`, `~34%` or `2.99`, with at most so many decimals.
    pub fn figure(self, figure: Figure, decimals: usize) -> String {
        self.figure_with(figure, self.scaled(decimals).1)
    }

    /// As [`Self::figure`], with at most so many decimals whatever the unit.
    pub fn figure_with(self, figure: Figure, decimals: usize) -> String {
        let (scale, _) = self.scaled(0);
        let decimals = decimals.min(sound_decimals(figure.margin() * scale));
        let Some(value) = figure.value() else {
            return NO_FIGURE.into();
        };
        let rounded = |end: f64| fixed(value * 100.0, decimals) == fixed(end, decimals);
        match (self, figure.is_simulated()) {
            (Self::Percent, false) if value == 0.0 || value == 1.0 => percent(value, 0),
            (Self::Percent, false) => percent(value, decimals),
            (Self::Percent, true) if rounded(0.0) => format!("{SIMULATED_MARK}0%"),
            (Self::Percent, true) if rounded(100.0) => format!("{SIMULATED_MARK}100%"),
            (Self::Percent, true) => format!("{SIMULATED_MARK}{}", percent(value, decimals)),
            (Self::Points, _) => self.gap(value, figure.margin(), decimals),
            (Self::Number, false) => number(value, decimals),
            (Self::Number, true) => format!("{SIMULATED_MARK}{}", fixed(value, decimals)),
        }
    }

    /// The size of a difference, such as `9.0 points` or `0.25`.
    pub fn gap(self, size: f64, margin: f64, decimals: usize) -> String {
        let (scale, decimals) = self.scaled(decimals);
        let decimals = decimals.min(sound_decimals(margin * scale));
        let mark = if margin > 0.0 { SIMULATED_MARK } else { "" };
        let points = if self == Self::Number { "" } else { " points" };
        format!("{mark}{}{points}", number(size.abs() * scale, decimals))
    }

    /// A difference with its sign, such as `+9.0` points or `-0.25`. One that would round to
    /// nothing gets the digits to show it, and only a true tie is `0`.
    pub fn change(self, size: f64, margin: f64, decimals: usize) -> String {
        let (scale, decimals) = self.scaled(decimals);
        let most = sound_decimals(margin * scale).min(decimals + 1);
        let shows = |&decimals: &usize| fixed(size.abs() * scale, decimals) != fixed(0.0, decimals);
        let sign = if size < 0.0 { '-' } else { '+' };
        match (decimals.min(most)..=most).find(shows) {
            Some(decimals) => format!("{sign}{}", fixed(size.abs() * scale, decimals)),
            None if size == 0.0 || margin > 0.0 => "0".into(),
            None => format!("{sign}{}", number(size.abs() * scale, most)),
        }
    }

    /// The fewest decimals, from so many, at which a difference of this size shows.
    pub fn decimals_to_show(self, size: f64, fewest: usize) -> usize {
        const MOST: usize = 10;
        let shows = |&decimals: &usize| {
            let (scale, decimals) = self.scaled(decimals);
            size.abs() * scale >= 0.1f64.powi(decimals as i32)
        };
        (fewest..MOST).find(shows).unwrap_or(fewest)
    }

    /// The fewest decimals, from so many, at which two figures read differently, if they ever do.
    /// Rounding alone must not make the gap: 1.7% and 1.3% are not 2% and 1%.
    pub fn decimals_apart(self, a: Figure, b: Figure, fewest: usize) -> usize {
        let differ = |&decimals: &usize| self.figure(a, decimals) != self.figure(b, decimals);
        let is_overstated = |&decimals: &usize| {
            let (scale, decimals) = self.scaled(decimals);
            let [a, b] = [a, b].map(|figure| figure.value().unwrap_or(0.0) * scale);
            fixed(a, decimals) != fixed(b, decimals)
                && (a - b).abs() < 0.75 * 0.1f64.powi(decimals as i32)
        };
        let mut apart = (fewest..=8).filter(differ);
        let first = apart.clone().next().unwrap_or(fewest);
        (apart.find(|decimals| !is_overstated(decimals))).unwrap_or(first)
    }

    /// The fewest decimals that suit a chart of these figures.
    pub fn decimals_for(self, figures: &[Figure]) -> usize {
        let values = || figures.iter().filter_map(Figure::value);
        let range = values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min);
        let last_digits = range * if self == Self::Number { 10.0 } else { 100.0 };
        let steps = [10.0, 0.5, 0.05].into_iter();
        steps
            .filter(|&enough| 1e-6 < last_digits && last_digits < enough)
            .count()
    }
}

/// How many decimals it takes to reach the first digit of a margin. Any more would be noise.
fn sound_decimals(margin: f64) -> usize {
    if margin > 0.0 {
        (-margin.log10().floor()).max(0.0) as usize
    } else {
        usize::MAX
    }
}

/// `33.9%` for 0.339. What would round to 0% or 100% is `<1%` or `>99%`, to as many decimals.
pub fn percent(value: f64, decimals: usize) -> String {
    let last_digit = 0.1f64.powi(decimals as i32);
    // The solver's rounding must not decide whether 12.5% goes up or down.
    let written = fixed(value * 100.0 + 1e-11, decimals);
    if value > 0.0 && written == fixed(0.0, decimals) {
        format!("<{}%", fixed(last_digit, decimals))
    } else if value < 1.0 && written == fixed(100.0, decimals) {
        format!(">{}%", fixed(100.0 - last_digit, decimals))
    } else {
        format!("{written}%")
    }
}

/// A share that is promised, and so is never rounded up: `76%` for 0.769.
pub fn percent_down(share: f64) -> String {
    // The solver's rounding must not make 99% of a whole.
    match (share * 100.0 + 1e-7).floor() {
        0.0 => "under 1%".into(),
        whole => format!("{whole}%"),
    }
}

/// A mean. What would round to nothing is `<0.01`, to as many decimals.
pub fn number(value: f64, decimals: usize) -> String {
    let written = fixed(value, decimals);
    if value > 1e-12 && decimals > 0 && written == fixed(0.0, decimals) {
        return format!("<{}", fixed(0.1f64.powi(decimals as i32), decimals));
    }
    written
}

/// A number to so many decimals, and never `-0`.
pub fn fixed(value: f64, decimals: usize) -> String {
    let written = format!("{value:.decimals$}");
    match written.strip_prefix('-') {
        Some(size) if size.bytes().all(|byte| matches!(byte, b'0' | b'.')) => size.into(),
        _ => written,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Estimate;

    fn sampled(value: f64, margin: f64) -> Figure {
        let estimate = Estimate {
            value,
            low: value - margin,
            high: value + margin,
            standard_error: margin / 2.0,
        };
        Figure::simulated(estimate, Some(1000))
    }

    #[test]
    fn no_exact_chance_is_rounded_to_nothing_or_everything() {
        let written = |value, decimals| Unit::Percent.figure(Figure::exact(value), decimals);
        assert_eq!(written(247.0 / 729.0, 1), "33.9%");
        assert_eq!([written(0.004, 0), written(0.996, 0)], ["<1%", ">99%"]);
        assert_eq!(
            [written(1e-300, 1), written(0.9999, 1)],
            ["<0.1%", ">99.9%"]
        );
        assert_eq!(
            [written(0.0, 1), written(1.0, 1), written(1.5, 0)],
            ["0%", "100%", "150%"]
        );
    }

    #[test]
    fn a_simulated_figure_is_marked_and_has_no_digit_of_noise() {
        assert_eq!(Unit::Percent.figure(sampled(0.49596, 0.0031), 3), "~49.6%");
        assert_eq!(Unit::Percent.figure(sampled(0.49596, 0.031), 3), "~50%");
        assert_eq!(Unit::Number.figure(sampled(3.24159, 0.2), 1), "~3.2");
        assert_eq!(Unit::Number.figure(sampled(3.24159, 0.0002), 1), "~3.24");
        for decimals in 0..3 {
            let near_an_end = [1.0, 0.999_999, 0.0].map(|value| sampled(value, 1e-5));
            let written = near_an_end.map(|figure| Unit::Percent.figure(figure, decimals));
            assert_eq!(written, ["~100%", "~100%", "~0%"]);
        }
    }

    #[test]
    fn only_a_true_tie_is_a_change_of_nothing() {
        let change = |size| Unit::Percent.change(size, 0.0, 1);
        assert_eq!(
            [0.09, -0.0002, 1e-7, 0.0].map(change),
            ["+9.0", "-0.02", "+<0.01", "0"]
        );
    }

    #[test]
    fn rounding_does_not_make_a_gap() {
        let both = |a: Figure, b: Figure| {
            let decimals = Unit::Percent.decimals_apart(a, b, 0);
            [a, b].map(|figure| Unit::Percent.figure(figure, decimals))
        };
        let exact = |a, b| both(Figure::exact(a), Figure::exact(b));
        assert_eq!(exact(0.0168, 0.0129), ["1.7%", "1.3%"]);
        assert_eq!(exact(0.334, 0.336), ["33.4%", "33.6%"]);
        assert_eq!(exact(0.26, 0.27), ["26%", "27%"]);
        assert_eq!(exact(0.5, 0.5), ["50%", "50%"]);
        // The extra digit would be noise.
        assert_eq!(
            both(sampled(0.334, 0.02), sampled(0.336, 0.02)),
            ["~33%", "~34%"]
        );
    }

    #[test]
    fn a_promised_share_is_never_rounded_up() {
        assert_eq!(
            [0.769, 0.9999, 1.0 - 1e-13, 0.009].map(percent_down),
            ["76%", "99%", "100%", "under 1%"]
        );
    }

    #[test]
    fn thousands_keep_their_sound_decimals() {
        let [low, high] = [1016.2, 1016.4].map(Figure::exact);
        assert_eq!(
            [low, high].map(|it| Unit::Number.figure(it, 0)),
            ["1016.2", "1016.4"]
        );
        assert_eq!(Unit::Number.figure(sampled(1016.4, 0.3), 1), "~1016.4");
        assert_eq!(Unit::Number.figure(sampled(1016.4, 3.0), 1), "~1016");
    }

    #[test]
    fn numbers_read_plainly() {
        assert_eq!(
            [fixed(-1e-15, 3), number(0.001, 2), number(1234.56, 2)],
            ["0.000", "<0.01", "1234.56"]
        );
    }
}
