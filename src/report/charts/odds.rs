//! Bars for the measures of one case: its chances at a glance, and published figures beside the true ones.

use super::{Candidate, glossary};
use crate::report::cases::{self, Cases};
use crate::report::drawing::Hue;
use crate::report::figures;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::{Heading, Plot, Value};
use crate::report::reading::{self, Method};
use crate::report::wording;
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind};
use crate::scenario::Published;
use crate::study::records::{CaseResult, Figure, MeasureResult};

/// For a scenario with no variants to compare.
pub fn chances(cases: &Cases, case: &CaseResult) -> Option<Candidate> {
    let is_open = |measure: &&Measure| {
        let is_certain = matches!(
            cases::figure(case, &measure.name).value(),
            None | Some(0.0 | 1.0)
        );
        measure.kind == MeasureKind::Chance
            && !is_certain
            && !(measure.is_built_in() && measure.zone.is_some() && case.zones.len() == 1)
    };
    let measures: Vec<&Measure> = cases
        .measures(&[case])
        .into_iter()
        .filter(is_open)
        .collect();
    let figures: Vec<Figure> = measures
        .iter()
        .map(|measure| cases::figure(case, &measure.name))
        .collect();
    let (first, method) = (measures.first()?, Method::of(figures.iter().copied()));
    let row = |(place, (measure, &figure)): (usize, (&&Measure, &Figure))| {
        let hue = measure
            .zone
            .map_or(if place == 0 { Hue::Accent } else { Hue::Plain }, |zone| {
                cases.zone(case, zone).hue
            });
        let name = wording::label(measure)
            + if measure.per == Per::Game {
                ", per game"
            } else {
                ""
            };
        Row {
            name: Heading::new(name, hue),
            is_yardstick: false,
            is_bold: place == 0,
            cells: vec![method.value(measure, figure, 1)],
        }
    };
    let rows = measures.iter().zip(&figures).enumerate().map(row).collect();
    let plot = Plot::Bars(Bars {
        columns: vec![Heading::new("", Hue::Plain)],
        rows,
        legend: Vec::new(),
        things: "measures",
    });
    let title = format!(
        "{}: {}",
        wording::label(first),
        wording::stated(first, figures[0], 0)
    );
    let has_game = measures.iter().any(|measure| measure.per == Per::Game);
    let span = if has_game {
        format!(
            " or a game of {}",
            figures::counted(case.turns.into(), "turn")
        )
    } else {
        String::new()
    };
    let subtitle = format!(
        "Chance of each event in a turn{span}{}.",
        cases.setting(case)
    );
    let chart = Candidate::new(
        cases.file_name("chances", case),
        title,
        subtitle,
        cases.source(method, [case.games]),
        plot,
    );
    Some(
        chart
            .varying(reading::vary(&figures))
            .noting(glossary(&measures)),
    )
}

fn published_in(case: &CaseResult) -> impl Iterator<Item = (&MeasureResult, &Published)> {
    let known = case
        .measures
        .iter()
        .filter(|result| result.figure.value().is_some());
    known.filter_map(|result| Some((result, result.measure.published.as_ref()?)))
}

/// The true figure, in the unit of the published one and with a digit more.
pub fn true_figure(result: &MeasureResult, published: &Published) -> String {
    let (value, is_percentage) = (
        result.figure.value().unwrap_or_default(),
        published.written.contains('%'),
    );
    let digits = -(published.last_digit * if is_percentage { 100.0 } else { 1.0 })
        .log10()
        .round();
    let decimals = (digits + 1.0).clamp(1.0, 9.0) as usize;
    if is_percentage {
        figures::percent(value, decimals)
    } else {
        figures::number(value, decimals)
    }
}

/// `10, 45 and 45%`.
fn listed_once(figures: &[String]) -> String {
    let are_percentages = figures.iter().all(|figure| figure.ends_with('%'));
    let bare: Vec<&str> = figures
        .iter()
        .map(|figure| {
            if are_percentages {
                figure.trim_end_matches('%')
            } else {
                figure
            }
        })
        .collect();
    figures::listed(&bare) + if are_percentages { "%" } else { "" }
}

/// A sentence that sets a case's published figures beside the true ones, and the measures that it is about.
pub fn printed_and_true(case: &CaseResult) -> Option<(String, Vec<&Measure>)> {
    let wrong: Vec<_> = published_in(case)
        .filter(|(result, _)| result.published_is_right == Some(false))
        .collect();
    let are_right = wrong.is_empty();
    let all: Vec<_> = if are_right {
        published_in(case).collect()
    } else {
        wrong
    };
    let printed = listed_once(
        &all.iter()
            .map(|(_, published)| published.written.trim().to_owned())
            .collect::<Vec<_>>(),
    );
    let truth = listed_once(
        &all.iter()
            .map(|(result, published)| true_figure(result, published))
            .collect::<Vec<_>>(),
    );
    let about = wording::about(all.iter().map(|(result, _)| result.figure));
    let is_settled = all
        .iter()
        .all(|(result, _)| result.published_is_right.is_some());
    let (verb, holds) = if all.len() == 1 {
        ("is", "holds")
    } else {
        ("are", "hold")
    };
    let sentence = match (all.len(), are_right) {
        (0, _) => return None,
        (count @ 9.., false) => format!("{count} of the printed figures are not the true ones"),
        (count @ 9.., true) => {
            format!(
                "None of the {count} printed figures is {}wrong",
                if is_settled { "" } else { "clearly " }
            )
        }
        (_, false) => format!("The printed {printed} {verb} really {about}{truth}"),
        (_, true) if is_settled => format!("The printed {printed} {holds} up: {about}{truth}"),
        (_, true) => format!("The printed {printed} {verb} close to the simulated {truth}"),
    };
    Some((
        sentence,
        all.iter().map(|(result, _)| &result.measure).collect(),
    ))
}

pub fn published(cases: &Cases, case: &CaseResult) -> Option<Candidate> {
    let (title, _) = printed_and_true(case)?;
    let method = Method::of(published_in(case).map(|(result, _)| result.figure));
    let pair = |(result, published): (&MeasureResult, &Published)| {
        let row = |kind: &str, hue, value| Row {
            name: Heading::new(format!("{}, {kind}", wording::label(&result.measure)), hue),
            is_yardstick: false,
            is_bold: hue == Hue::Accent,
            cells: vec![value],
        };
        let printed = Value {
            amount: published.value,
            interval: None,
            text: published.written.clone(),
        };
        [
            row("printed", Hue::Plain, Some(printed)),
            row(
                "true",
                Hue::Accent,
                method.written(result.figure, true_figure(result, published)),
            ),
        ]
    };
    let rows: Vec<Row> = published_in(case).flat_map(pair).collect();
    let units: Vec<bool> = published_in(case)
        .map(|(result, _)| figures::is_percentage(&result.measure))
        .collect();
    let is_worth_drawing = units.len() > 2 && units.iter().all(|&unit| unit == units[0]);
    let columns = vec![Heading::new("", Hue::Plain)];
    let plot = Plot::Bars(Bars {
        columns,
        rows,
        legend: Vec::new(),
        things: "figures",
    });
    let subtitle = format!(
        "The published figures beside the true ones{}.",
        cases.setting(case)
    );
    Some(
        Candidate::new(
            "published".into(),
            title,
            subtitle,
            cases.source(method, [case.games]),
            plot,
        )
        .varying(is_worth_drawing),
    )
}
