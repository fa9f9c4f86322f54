//! Bars for the measures of one variant: its chances at a glance, and published figures beside the
//! true ones.

use super::variants::as_grid;
use super::view::View;
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{Basis, Contest, Fact, Printed};
use crate::records::CaseResult;
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::{Heading, Plot, Value};
use crate::report::wording::{in_game, true_figure};
use crate::rules::code::Per;
use crate::rules::{MeasureKind, Role};

/// For a scenario with no variants to compare. Each side has a column.
pub fn chances(view: &View) -> Option<Candidate> {
    let (writer, groups) = (&view.writer, view.groups());
    let has_zones = groups.iter().any(|group| group.reference().zones.len() > 1);
    let row = |measure| {
        groups
            .iter()
            .map(|group| Fact::of_case(group.reference(), measure))
            .collect()
    };
    let mut rows: Vec<Vec<Fact>> = view.measures().into_iter().map(row).collect();
    rows.retain(|facts| {
        let measure = &facts[0].measure;
        let is_open = |fact: &Fact| !matches!(fact.figure.value(), None | Some(0.0 | 1.0));
        let is_repeat = measure.is_built_in() && measure.zone.is_some() && !has_zones;
        measure.kind == MeasureKind::Chance
            && measure.role != Role::Never
            && !is_repeat
            && facts.iter().any(is_open)
    });
    let first = Contest::of(rows.first()?.iter().cloned())?;
    let finding = match first.rivals[..] {
        [] => writer.stated(&first.reference, 0) + &writer.for_side(&first.reference.case.side),
        _ => writer.sides(&first),
    };
    let row = |(index, facts): (usize, &Vec<Fact>)| {
        let measure = &facts[0].measure;
        let hue = view
            .zone_of(measure)
            .map_or(if index == 0 { Hue::Accent } else { Hue::Plain }, |zone| {
                zone.hue
            });
        let span = if measure.per == Per::Game {
            ", per game"
        } else {
            ""
        };
        Row::new(
            Heading::new(writer.label(measure) + span, hue),
            index == 0,
            facts
                .iter()
                .map(|fact| view.value(Unit::Percent, fact.figure, 1))
                .collect(),
        )
    };
    let heading = |side| {
        if groups.len() > 1 {
            view.side(side)
        } else {
            Heading::plain("")
        }
    };
    let bars = Bars::of(
        "measures",
        groups.iter().map(|group| heading(&group.side)).collect(),
        rows.iter().enumerate().map(row).collect(),
    );
    let all = || rows.iter().flatten();
    let spans = [
        all()
            .any(|fact| fact.measure.per == Per::Turn)
            .then(|| "a turn".into()),
        all()
            .any(|fact| fact.measure.per == Per::Game)
            .then(|| in_game(Basis::of(all()).length())),
    ];
    let spans: Vec<String> = spans.into_iter().flatten().collect();
    let measure = &first.reference.measure;
    Some(view.chart(Draft {
        kind: None,
        name: "chances".into(),
        title: format!("{}: {finding}", writer.label(measure)),
        subtitle: format!(
            "Chance in {}{}.",
            spans.join(" or "),
            writer.with(&first.reference.case)
        ),
        plot: if groups.len() > 4 {
            Plot::Grid(as_grid(bars, 0, measure))
        } else {
            Plot::Bars(bars)
        },
        drawn: all().map(Drawn::of).collect(),
    }))
}

/// `None` unless the case has several published figures of one unit.
pub fn published(view: &View, case: &CaseResult) -> Option<Candidate> {
    let (writer, all) = (&view.writer, Printed::all(case));
    let is_percentage = all.get(2)?.truth.measure.is_percentage;
    if all
        .iter()
        .any(|printed| printed.truth.measure.is_percentage != is_percentage)
    {
        return None;
    }
    let verdict = all.iter().map(|printed| printed.verdict).min()?;
    let told: Vec<Printed> = all
        .iter()
        .filter(|printed| printed.verdict == verdict)
        .cloned()
        .collect();
    let pair = |printed: &Printed| {
        let Printed {
            truth, published, ..
        } = printed;
        let row = |kind: &str, hue, value| {
            Row::new(
                Heading::new(format!("{}, {kind}", writer.label(&truth.measure)), hue),
                hue == Hue::Accent,
                vec![value],
            )
        };
        let is_printed_as_percentage = published.is_percentage();
        let as_printed = Value {
            amount: published.value,
            interval: None,
            text: published.written.clone(),
            is_percentage: is_printed_as_percentage,
        };
        let value = view.value(Unit::of(&truth.measure), truth.figure, 1);
        let value = value.map(|value| Value {
            text: true_figure(printed),
            is_percentage: is_printed_as_percentage,
            ..value
        });
        [
            row("printed", Hue::Plain, Some(as_printed)),
            row("true", Hue::Accent, value),
        ]
    };
    let plot = Plot::Bars(Bars::of(
        "figures",
        vec![Heading::plain("")],
        all.iter().flat_map(pair).collect(),
    ));
    // Sides that have the same figures share the chart.
    let is_twin = |other: &&CaseResult| {
        let theirs = Printed::all(other);
        let is_same = |(a, b): (&Printed, &Printed)| {
            crate::conclusions::are_identical(a.truth.figure, b.truth.figure)
        };
        other.name.variant == case.name.variant
            && theirs.len() == all.len()
            && all.iter().zip(&theirs).all(is_same)
    };
    let sides = view.findings.cases.iter().filter(is_twin).count();
    let side = if sides > 1 && sides == view.groups().len() {
        " for every side".into()
    } else {
        writer.for_side(&case.name.side)
    };
    Some(
        view.chart(Draft {
            kind: None,
            name: "published".into(),
            title: writer.printed_verdict(&told, ""),
            subtitle: format!(
                "The published figures beside the true ones{side}{}.",
                writer.with(&case.name)
            ),
            plot,
            drawn: all
                .iter()
                .map(|printed| Drawn::of(&printed.truth))
                .collect(),
        }),
    )
}
