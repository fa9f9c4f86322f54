//! Names and figures in, pieces of sentences out.
//!
//! A user's label may be a clause or a noun phrase, so it always stands before a colon, and what follows has no verb.

use std::cmp::Ordering;

use super::drawing::{one_line, shortened};
use super::reading;
use crate::report::figures;
pub use crate::report::figures::some_of;
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind};
use crate::scenario::Better;
use crate::study::DISTANCE;
use crate::study::records::Figure;

/// With a capital, unless it starts with a name such as `on_target` or `iPad`.
pub fn capitalised(text: &str) -> String {
    let text = one_line(text);
    let first_word = text.split([' ', ':', ',']).next().unwrap_or_default();
    match text.char_indices().find(|&(_, c)| c != '“') {
        Some((start, first))
            if !first_word.contains(|c: char| c.is_uppercase() || c == '_' || c == '.') =>
        {
            format!(
                "{}{}{}",
                &text[..start],
                first.to_uppercase(),
                &text[start + first.len_utf8()..]
            )
        }
        _ => text,
    }
}

pub fn uncapitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(characters)
        .collect()
}

/// A name inside a sentence, which must leave room for the rest. Its end is kept, since long names often differ there.
pub fn short(name: &str) -> String {
    let name = one_line(name);
    match name
        .char_indices()
        .nth_back(11)
        .filter(|_| name.chars().count() > 40)
    {
        Some((end, _)) => shortened(&name, 26) + name[end..].trim_start(),
        None => name,
    }
}

pub fn quoted(name: &str) -> String {
    format!("“{}”", short(name))
}

/// `the left`, or `“Ney”`.
pub fn the_zone(name: &str) -> String {
    let positions = [
        "left", "right", "centre", "center", "middle", "army", "van", "rear", "reserve",
    ];
    if positions.contains(&name.to_lowercase().as_str()) {
        format!("the {}", name.to_lowercase())
    } else {
        quoted(name)
    }
}

/// `on the left`, or `in “Ney”`.
pub fn in_zone(name: &str) -> String {
    let zone = the_zone(name);
    format!(
        "{} {zone}",
        if zone == "the left" || zone == "the right" {
            "on"
        } else {
            "in"
        }
    )
}

pub fn label(measure: &Measure) -> String {
    match measure
        .label
        .strip_suffix(": never")
        .filter(|_| measure.family.ends_with(".never"))
    {
        Some(label) => topic(label) + " (never reached)",
        None => topic(&measure.label),
    }
}

pub fn family_label(measure: &Measure) -> String {
    topic(&measure.family_label)
}

fn topic(label: &str) -> String {
    shortened(capitalised(label).trim_end_matches(['.', ':']), 80)
}

pub fn is_built_in(measure: &Measure, family: &str) -> bool {
    measure.is_built_in() && measure.family == family
}

/// `turns` or `games`: what a measure's chances are shares of.
pub fn occasions(measure: &Measure) -> &'static str {
    if measure.per == Per::Turn {
        "turns"
    } else {
        "games"
    }
}

/// `34% of turns`, `never` or `3.0 on average`.
pub fn stated(measure: &Measure, figure: Figure, decimals: usize) -> String {
    let written = figures::figure_to(measure, figure, decimals);
    match measure.kind {
        MeasureKind::Chance if written.ends_with('%') => {
            format!("{written} of {}", occasions(measure))
        }
        MeasureKind::Chance if written == "every time" => {
            format!("in all simulated {}", occasions(measure))
        }
        MeasureKind::Chance | MeasureKind::Share => written,
        _ if figure.value().is_none() => written,
        _ => format!("{written} on average"),
    }
}

/// As [`stated`], for figures that don't clearly differ.
pub fn roughly(measure: &Measure, figures: &[Figure], decimals: usize) -> String {
    // The highest, since `never` and `not seen` would not hold for the rest.
    let highest = reading::best(figures, Better::Higher)
        .map(|place| figures[place])
        .unwrap_or_default();
    let stated = stated(measure, highest, decimals);
    match stated.starts_with(|c: char| c.is_ascii_digit()) {
        _ if let Some(range) = range(measure, figures, decimals) => {
            format!(
                "anywhere from {range}{}",
                stated.find(" o").map_or("", |unit| &stated[unit..])
            )
        }
        true => format!("{}{stated}", about(figures.iter().copied())),
        false
            if highest.value() == Some(1.0)
                && figures
                    .iter()
                    .filter_map(Figure::value)
                    .any(|value| value < 1.0) =>
        {
            "nearly always".into()
        }
        false => stated,
    }
}

/// `6% to 14%`, for figures that sampling error can't keep apart but that no one figure could stand for.
pub fn range(measure: &Measure, figures: &[Figure], decimals: usize) -> Option<String> {
    let [low, high] =
        [Better::Lower, Better::Higher].map(|end| figures[reading::best(figures, end)?].value());
    let (low, high) = (low?, high?);
    let [from, to] = [low, high].map(|value| figures::amount(measure, value, decimals));
    (from != to && high - low > 0.05 * high.abs()).then(|| format!("{from} to {to}"))
}

/// `every`, or `any` after a denial.
pub fn every(stated: &str) -> &'static str {
    if matches!(stated, "never" | "not seen") {
        "any"
    } else {
        "every"
    }
}

/// What a measure's figure is, to begin a subtitle.
pub fn unit(measure: &Measure, turns: Option<u32>) -> String {
    let game = turns.map_or("a game".into(), |turns| {
        format!("a game of {}", figures::counted(turns.into(), "turn"))
    });
    let span = if measure.per == Per::Turn {
        "a turn"
    } else {
        &game
    };
    match measure.kind {
        MeasureKind::Chance => format!("Chance in {span}"),
        MeasureKind::Share if measure.name == DISTANCE => "How far the odds differ".into(),
        MeasureKind::Share => "Share over a whole game".into(),
        _ => format!("Average for {span}"),
    }
}

/// `likeliest`, `lowest` and so on.
pub fn utmost(measure: &Measure, end: Better) -> &'static str {
    match (measure.kind == MeasureKind::Chance, end) {
        (true, Better::Higher) => "likeliest",
        (true, Better::Lower) => "rarest",
        (false, Better::Higher) => "highest",
        (false, Better::Lower) => "lowest",
    }
}

/// `up` or `down`, if the figures clearly differ.
pub fn direction(from: Figure, to: Figure) -> Option<&'static str> {
    match reading::compare(to, from) {
        Ordering::Greater => Some("up"),
        Ordering::Less => Some("down"),
        Ordering::Equal => None,
    }
}

/// `about `, before a figure that stands for several which only sampling error keeps apart.
pub fn about(figures: impl IntoIterator<Item = Figure>) -> &'static str {
    if figures.into_iter().any(reading::is_simulated) {
        "about "
    } else {
        ""
    }
}

/// `clearly `, where a difference that is denied could hide in sampling error.
pub fn clearly(figures: impl IntoIterator<Item = Figure>) -> &'static str {
    if figures.into_iter().any(reading::is_simulated) {
        "clearly "
    } else {
        ""
    }
}
