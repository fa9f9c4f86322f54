//! Figures in, words out: how every chance, mean and count is written for a reader.

use crate::rules::{Measure, MeasureKind};
use crate::study::records::{Figure, MeasureResult, Outcome};

/// Whether a measure's figure is written as a percentage.
pub fn is_percentage(measure: &Measure) -> bool {
    matches!(measure.kind, MeasureKind::Chance | MeasureKind::Share)
}

/// A measure's figure as a table shows it: `33.9%`, `never` or `2.99`.
pub fn figure(measure: &Measure, figure: Figure) -> String {
    figure_to(measure, figure, 1)
}

/// As [`figure`], with this many decimals in a percentage. A mean gets one more.
pub fn figure_to(measure: &Measure, figure: Figure, decimals: usize) -> String {
    match (&measure.kind, figure.value()) {
        (_, None) => NO_FIGURE.into(),
        (MeasureKind::Chance, _) => chance(figure, decimals),
        (_, Some(value)) => amount(measure, value, decimals),
    }
}

/// What must be said beside the mean of a `first(...)`, if it often never happens.
pub fn never_reached(result: &MeasureResult, turns: u32) -> String {
    const WORTH_SAYING: f64 = 0.01;
    let never = result
        .distribution
        .iter()
        .find(|row| row.outcome == Outcome::Number(i64::from(turns) + 1));
    match never
        .and_then(|row| row.chance.value())
        .filter(|_| result.measure.kind == MeasureKind::FirstTurn)
    {
        Some(chance) if chance >= WORTH_SAYING => {
            format!(
                " (in {} of games it never happens, which counts as {})",
                percent(chance, 0),
                turns + 1
            )
        }
        _ => String::new(),
    }
}

/// Stands for a figure that does not exist, such as a share of nothing.
pub const NO_FIGURE: &str = "n/a";

/// A bare number in a measure's own unit, such as a limit or the end of an interval.
pub fn amount(measure: &Measure, value: f64, decimals: usize) -> String {
    if is_percentage(measure) {
        percent(value, decimals)
    } else {
        number(value, decimals + 1)
    }
}

/// A chance. Only an exact one is `never` or `always`; a simulated one is `not seen` or `every time`.
pub fn chance(figure: Figure, decimals: usize) -> String {
    match (figure.value(), figure.exact.is_some()) {
        (None, _) => NO_FIGURE.into(),
        (Some(0.0), true) => "never".into(),
        (Some(0.0), false) => "not seen".into(),
        (Some(1.0), true) => "always".into(),
        (Some(1.0), false) => "every time".into(),
        (Some(value), _) => percent(value, decimals),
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

/// A mean. What would round to nothing is `<0.01`, to as many decimals; thousands need no decimals.
pub fn number(value: f64, decimals: usize) -> String {
    let written = fixed(value, if value.abs() >= 1000.0 { 0 } else { decimals });
    if value > 0.0 && decimals > 0 && written == fixed(0.0, decimals) {
        return format!("<{}", fixed(0.1f64.powi(decimals as i32), decimals));
    }
    written
}

/// A difference with its sign: `+9.0` percentage points, or `-0.25`.
pub fn change(measure: &Measure, difference: f64, decimals: usize) -> String {
    let size = match is_percentage(measure) {
        true => fixed(difference.abs() * 100.0, decimals),
        false => fixed(difference.abs(), decimals + 1),
    };
    match size.bytes().all(|byte| matches!(byte, b'0' | b'.')) {
        true => size,
        false => format!("{}{size}", if difference < 0.0 { '-' } else { '+' }),
    }
}

/// A number to so many decimals, and never `-0`.
pub fn fixed(value: f64, decimals: usize) -> String {
    let written = format!("{value:.decimals$}");
    match written.strip_prefix('-') {
        Some(size) if size.bytes().all(|byte| matches!(byte, b'0' | b'.')) => size.into(),
        _ => written,
    }
}

/// `416,667`.
pub fn count(count: u64) -> String {
    let digits = count.to_string();
    let mut written = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            written.push(',');
        }
        written.push(digit);
    }
    written
}

/// `1 turn`, `24 turns`.
pub fn counted(number: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        count(number),
        if number == 1 { "" } else { "s" }
    )
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed<Item: AsRef<str>>(items: &[Item]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, earlier)) if !earlier.is_empty() => {
            format!("{} and {last}", earlier.join(", "))
        }
        _ => items.concat(),
    }
}

/// `a, b and 3 more`.
pub fn some_of(names: &[String], most: usize) -> String {
    match names.len() <= most {
        true => listed(names),
        false => format!(
            "{} and {} more",
            names[..most - 1].join(", "),
            names.len() + 1 - most
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Estimate;

    #[test]
    fn no_chance_is_rounded_to_nothing_or_everything() {
        assert_eq!(percent(247.0 / 729.0, 1), "33.9%");
        assert_eq!([percent(0.004, 0), percent(0.996, 0)], ["<1%", ">99%"]);
        assert_eq!(
            [percent(0.004, 1), percent(1e-300, 1), percent(0.9999, 1)],
            ["0.4%", "<0.1%", ">99.9%"]
        );
        assert_eq!(
            [percent(0.0, 0), percent(1.0, 0), percent(1.5, 0)],
            ["0%", "100%", "150%"]
        );
    }

    #[test]
    fn only_the_solver_says_never_or_always() {
        let sampled = |value| {
            Some(Estimate {
                value,
                low: 0.0,
                high: 1.0,
                standard_error: 0.0,
            })
        };
        let word = |simulated, exact| chance(Figure { simulated, exact }, 1);
        assert_eq!(
            [word(None, Some(0.0)), word(None, Some(1.0))],
            ["never", "always"]
        );
        assert_eq!(
            [word(sampled(0.0), None), word(sampled(1.0), None)],
            ["not seen", "every time"]
        );
        assert_eq!(word(sampled(0.0), Some(1e-9)), "<0.1%");
    }

    #[test]
    fn numbers_read_plainly() {
        assert_eq!(
            [fixed(-1e-15, 3), number(0.001, 2), number(1234.56, 2)],
            ["0.000", "<0.01", "1235"]
        );
        assert_eq!(
            [count(999), count(1000), count(12_345_678)],
            ["999", "1,000", "12,345,678"]
        );
        assert_eq!(
            [listed(&["a"]), listed(&["a", "b", "c"])],
            ["a", "a, b and c"]
        );
    }
}
