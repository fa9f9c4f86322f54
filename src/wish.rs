//! Parses the wishes of `tune`.
//!
//! ```text
//! limit = NAME ("<=" | "<" | ">=" | ">" | "at most" | "at least") END
//!       | NAME "in" AMOUNT ".." AMOUNT
//! aim   = NAME "near" END | "highest" NAME | "lowest" NAME
//! END   = AMOUNT | NAME | "baseline"
//! ```

use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::Mistake;

const FORMS: &str = "a wish is a limit, as in \"stall.left <= 20%\" or \"used in 2.5..3.5\", \
                     or an aim, as in \"bad_patch near 50%\", \"highest on_target\" or \"lowest wasted\"";

#[derive(Debug, Clone)]
pub struct Wish {
    /// As written.
    pub text: String,
    /// A measure, a pattern such as `stall.*`, or a varied path.
    pub name: String,
    /// A measure, or `baseline`, that stands in place of an amount. The amount is then 0.
    pub other: Option<String>,
    pub want: Want,
}

#[derive(Debug, Clone)]
pub enum Want {
    /// `strict` leaves out the ends themselves.
    Within {
        low: Option<Amount>,
        high: Option<Amount>,
        strict: bool,
    },
    Near(Amount),
    Highest,
    Lowest,
}

#[derive(Debug, Clone, Default)]
pub struct Amount {
    /// 0.2 for `20%`.
    pub value: f64,
    /// As written, without any `%`.
    pub digits: String,
    pub is_percentage: bool,
}

impl Wish {
    pub fn parse(written: &str) -> Result<Self, Mistake> {
        let text = written.split_whitespace().collect::<Vec<_>>().join(" ");
        let plain = text
            .to_lowercase()
            .replace('≤', "<=")
            .replace('≥', ">=")
            .replace('…', "..")
            .replace(['−', '–'], "-");
        let plain = plain
            .replace("=<", "<=")
            .replace("=>", ">=")
            .replace(" at most ", "<=")
            .replace(" at least ", ">=");
        let (name, want, other) = read(&plain).map_err(|(problem, advice)| {
            Mistake::new(format!("the wish `{text}` {problem}"))
                .advise(advice.unwrap_or_else(|| FORMS.into()))
        })?;
        if name.trim().is_empty() {
            return Err(Mistake::new(format!("the wish `{text}` names no measure")).advise(FORMS));
        }
        Ok(Self {
            name: name.trim().into(),
            other: other.map(Into::into),
            want,
            text,
        })
    }

    /// Fails where 20 and 20% may have been mixed up. `measure` is `None` for a varied path.
    pub fn check_units(&self, measure: Option<&Measure>) -> Result<(), Mistake> {
        let amounts = match &self.want {
            Want::Within { low, high, .. } => low.iter().chain(high).collect(),
            Want::Near(amount) => vec![amount],
            Want::Highest | Want::Lowest => Vec::new(),
        };
        let name = measure.map_or(&self.name, |measure| &measure.name);
        let is_chance = measure.is_some_and(|measure| measure.kind == MeasureKind::Chance);
        let is_share = !is_chance && measure.is_some_and(|measure| measure.is_percentage);
        // A share that is written as a number may still be wished for as a percentage.
        let role = measure.map(|measure| measure.role);
        let is_of_goal = role.is_some_and(Role::is_of_goal);
        let is_ratio =
            !is_of_goal && measure.is_some_and(|measure| measure.kind == MeasureKind::Share);
        let kind = match role {
            Some(Role::Control) => "a gap between two chances",
            _ if is_chance || is_of_goal => "a chance",
            _ => "a share",
        };
        for Amount {
            value,
            digits,
            is_percentage,
        } in amounts
        {
            let (problem, advice) = match (is_chance || is_share, is_percentage) {
                (false, true) if !is_ratio => (
                    format!("`{name}` is a number, not a percentage"),
                    format!("write {digits} without the %"),
                ),
                (true, false) if *value == 1.0 => (
                    format!("`{name}` is {kind}, and 1 could mean two things"),
                    "write 1% or 100%".into(),
                ),
                (true, false) if *value > 1.0 => {
                    // A share, unlike a chance, can be above 1.
                    let or_times = if is_share && !is_of_goal {
                        format!(
                            " For {digits} to 1, write {}%.",
                            (value * 1e8).round() / 1e6
                        )
                    } else {
                        String::new()
                    };
                    (
                        format!("`{name}` is {kind}, and {digits} has no % sign"),
                        format!("did you mean {digits}%?{or_times}"),
                    )
                }
                _ if is_chance && !(0.0..=1.0).contains(value) => (
                    format!("`{name}` is a chance"),
                    "write an amount from 0% to 100%".into(),
                ),
                _ => continue,
            };
            return Err(
                Mistake::new(format!("in the wish `{}`, {problem}", self.text)).advise(advice),
            );
        }
        Ok(())
    }
}

/// What is wrong, and any better advice than the list of forms.
type Problem = (String, Option<String>);

/// The name, what is wanted of it, and any name that stands in place of an amount.
fn read(text: &str) -> Result<(&str, Want, Option<&str>), Problem> {
    if let Some(sign) = text.find(['<', '>']) {
        let rest = &text[sign + 1..];
        let (amount, other) = amount_or_name(rest.strip_prefix('=').unwrap_or(rest))?;
        let (low, high) = if text[sign..].starts_with('<') {
            (None, Some(amount))
        } else {
            (Some(amount), None)
        };
        let strict = !rest.starts_with('=');
        return Ok((&text[..sign], Want::Within { low, high, strict }, other));
    }
    for (word, want) in [("highest ", Want::Highest), ("lowest ", Want::Lowest)] {
        if let Some(name) = text.strip_prefix(word) {
            return Ok((name, want, None));
        }
    }
    if let Some((name, target)) = text.rsplit_once(" near ") {
        let (amount, other) = amount_or_name(target)?;
        return Ok((name, Want::Near(amount), other));
    }
    if let Some((name, ends)) = text.rsplit_once(" in ") {
        return Ok((name, range(ends)?, None));
    }
    if let Some((name, target)) = text.split_once('=') {
        let (name, target) = (name.trim(), target.trim_start_matches('=').trim());
        if name.ends_with('!') {
            let advice = "say which way it should differ, with < or >";
            return Err(("has `!=`".into(), Some(advice.into())));
        }
        if target.contains("..") {
            let advice = format!("write \"{name} in {target}\"");
            return Err(("has `=` before a range".into(), Some(advice)));
        }
        let advice = format!("write \"{name} near {target}\", or a limit with <= or >=");
        return Err((
            "asks for an exact value, which no setting is likely to hit".into(),
            Some(advice),
        ));
    }
    let misspelt = text
        .split(' ')
        .find_map(|word| crate::scenario::did_you_mean(word, ["highest", "lowest", "near"]));
    Err(("is neither a limit nor an aim".into(), misspelt))
}

fn range(ends: &str) -> Result<Want, Problem> {
    let Some((low, high)) = ends
        .split_once("..")
        .filter(|(_, high)| !high.starts_with('.'))
    else {
        return Err((
            "has no range after `in`".into(),
            Some("write two dots between the ends, as in 2.5..3.5".into()),
        ));
    };
    let high = amount(high)?;
    // In `20..30%` the one sign serves both ends.
    let low = if high.is_percentage && !low.contains('%') {
        amount(&format!("{low}%"))?
    } else {
        amount(low)?
    };
    if low.value > high.value && low.is_percentage == high.is_percentage {
        return Err((
            "has an empty range".into(),
            Some("write the lower end first".into()),
        ));
    }
    if low.is_percentage != high.is_percentage {
        return Err((
            "has a % sign on only its first end".into(),
            Some("write it on both, as in 20%..30%".into()),
        ));
    }
    Ok(Want::Within {
        low: Some(low),
        high: Some(high),
        strict: false,
    })
}

fn amount_or_name(written: &str) -> Result<(Amount, Option<&str>), Problem> {
    let name = written.trim();
    let starts_as_name = name.starts_with(|first: char| first.is_alphabetic() || first == '_');
    if starts_as_name && !name.contains(['<', '>', '=', '%']) {
        return Ok((Amount::default(), Some(name)));
    }
    Ok((amount(written)?, None))
}

fn amount(written: &str) -> Result<Amount, Problem> {
    let written = written.trim();
    let digits = written.strip_suffix('%').unwrap_or(written).trim_end();
    // `2,5` is a decimal comma, but `2,500` may not be.
    let has_decimal_comma = digits
        .split_once(',')
        .is_some_and(|(_, decimals)| decimals.len() != 3);
    let number = if has_decimal_comma {
        digits.replacen(',', ".", 1)
    } else {
        digits.into()
    };
    let Some(number) = number
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite())
    else {
        let problem = if written.is_empty() {
            "lacks a number".into()
        } else {
            format!("has `{written}` where a number should be")
        };
        let mut advice = String::from("write one amount, such as 20% or 2.5");
        if written.contains(['<', '>']) || written.contains(" and ") {
            advice += ", and give the wishes one at a time";
        }
        return Err((problem, Some(advice)));
    };
    let is_percentage = written.ends_with('%');
    Ok(Amount {
        value: if is_percentage {
            number / 100.0
        } else {
            number
        },
        digits: digits.into(),
        is_percentage,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wish_reads_the_same_however_it_is_typed() {
        let read = |text: &str| {
            Wish::parse(text)
                .map(|wish| format!("{} {:?}", wish.name, wish.want))
                .unwrap()
        };
        for typed in [
            "Stall.Left<=20%",
            " stall.left  ≤ 20 % ",
            "stall.left at most 20%",
            "stall.left\u{a0}=<\u{a0}20%",
        ] {
            assert_eq!(read(typed), read("stall.left <= 20%"), "{typed}");
        }
        assert_eq!(read("stall in 20..30%"), read("STALL IN 20% … 30%"));
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_wish_is_read_or_refused_with_advice(text in "(used|é| in | near |highest |<|>|=|%|\\.\\.|,|-|1|0\\.5|e9|≥| ){0,7}") {
            match Wish::parse(&text) {
                Ok(wish) => proptest::prop_assert!(!wish.name.is_empty()),
                Err(mistake) => proptest::prop_assert!(mistake.advice.is_some()),
            }
        }
    }
}
