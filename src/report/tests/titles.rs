//! Titles stay true with ties, zeros, a lone variant and sampling error.

use std::sync::Arc;

use super::charts_of;
use super::samples::{
    Data, ORDINARY, Sample, case, exact, findings, measure, request, result, simulated,
};
use crate::records::*;
use crate::rules::{Measure, MeasureKind};
use crate::scenario::{Better, ChartKind};

fn hit() -> Measure {
    measure(
        "hit",
        "The attack goes in",
        MeasureKind::Chance,
        Some(Better::Higher),
    )
}

fn title(cases: Vec<CaseResult>, kind: ChartKind, show: &[&str]) -> String {
    let mut findings = findings(cases, vec![request("chart", kind, show)]);
    // The file has no variants but those that were run.
    let run = findings.variants().len();
    findings.scenarios[0].variants.truncate(run);
    charts_of(&findings).remove(0).title
}

fn variants_title(figures: &[Figure]) -> String {
    let cases = (0..)
        .zip(figures)
        .map(|(variant, &figure)| case(variant, vec![result(hit(), figure)]));
    title(cases.collect(), ChartKind::Variants, &["hit"]).replace("The attack goes in: ", "")
}

#[test]
fn exact_variants() {
    for (figures, expected) in [
        (&[0.2, 0.5, 0.3][..], "best with “a”, up from 20% to 50%"),
        (
            &[0.2, 0.5, 0.5],
            "best with “a” and “b”, up from 20% to 50%",
        ),
        (
            &[0.2, 0.5, 0.5, 0.5],
            "best with “a”, “b” and “c”, up from 20% to 50%",
        ),
        (&[0.5, 0.5, 0.2], "no variant beats the baseline, at 50%"),
        (
            &[0.5, 0.5001, 0.2],
            "best with “a”, up from 50.00% to 50.01%",
        ),
        (&[0.5, 0.999], "best with “a”, up from 50% to >99%"),
        (&[0.25, 0.25 + 1e-14], "25% of turns with every variant"),
        (&[0.0, 0.0], "never with any variant"),
        (&[0.25], "25% of turns"),
        (&[0.5, 0.2], "worse with “a”, down from 50% to 20%"),
        (&[0.0, 1e-11], "best with “a”, up from 0% to <1%"),
    ] {
        assert_eq!(
            variants_title(&figures.iter().copied().map(exact).collect::<Vec<_>>()),
            expected
        );
    }
}

#[test]
fn a_difference_within_sampling_error_is_no_finding() {
    for (figures, expected) in [
        (
            &[0.30, 0.31][..],
            "the variants are too close to call, from ~30% to ~31%",
        ),
        (
            &[0.30, 0.31, 0.10],
            "no variant clearly beats the baseline, at ~30%",
        ),
        (
            &[0.10, 0.30, 0.31],
            "too close to call for best among “b” and “a”",
        ),
        (&[0.10, 0.30, 0.40], "best with “b”, up from ~10% to ~40%"),
        (&[0.0, 0.0], "the variants are too close to call, at ~0%"),
    ] {
        assert_eq!(
            variants_title(
                &figures
                    .iter()
                    .map(|&value| simulated(value, 0.02))
                    .collect::<Vec<_>>()
            ),
            expected
        );
    }
}

#[test]
fn a_trade_off_counts_only_clear_winners() {
    let title = |points: &[(Figure, Figure)]| {
        let cost = measure("cost", "Cost", MeasureKind::Number, Some(Better::Lower));
        let cases = (0..)
            .zip(points)
            .map(|(name, &(a, b))| case(name, vec![result(hit(), a), result(cost.clone(), b)]));
        title(cases.collect(), ChartKind::TradeOff, &["hit", "cost"])
    };
    let point = |hit, cost| (exact(hit), exact(cost));
    let (baseline, better, tied) = (point(0.3, 2.0), point(0.4, 1.0), point(0.3, 1.0));
    assert_eq!(
        title(&[baseline, better, tied]),
        "“A” beats the baseline on both of these counts"
    );
    assert_eq!(
        title(&[baseline, better, tied, better]),
        "“A” and “c” beat the baseline on both of these counts"
    );
    assert_eq!(
        title(&[baseline, (simulated(0.31, 0.02), exact(1.0))]),
        "No variant clearly beats the baseline on both of these counts"
    );
    assert_eq!(title(&[baseline]), "The attack goes in: 30% of turns");
}

fn distribution(chances: &[f64]) -> Vec<CaseResult> {
    let row = |(value, &chance)| DistributionRow {
        outcome: Outcome::Number(value),
        chance: exact(chance),
        at_least: None,
        at_most: None,
    };
    let points = result(
        measure("points", "Points", MeasureKind::Number, None),
        exact(1.0),
    );
    vec![case(
        0,
        vec![MeasureResult {
            distribution: (0..).zip(chances).map(row).collect(),
            ..points
        }],
    )]
}

#[test]
fn distributions() {
    for (chances, expected) in [
        (
            &[0.2, 0.5, 0.3][..],
            "Points: most often 1, in 50% of turns",
        ),
        (
            &[0.4, 0.4, 0.2],
            "Points: most often 0 or 1, in 40% of turns each",
        ),
        (
            &[0.25; 4],
            "Points: every value from 0 to 3 is equally likely",
        ),
        (&[1.0], "Points: 0 in all turns"),
    ] {
        assert_eq!(
            title(distribution(chances), ChartKind::Distribution, &["points"]),
            expected
        );
    }
}

#[test]
fn gathering_a_long_distribution_loses_no_chance() {
    for (count, fading) in [(10, 0.1f64), (30, 0.5), (300, 0.97), (5000, 1.0)] {
        let weights: Vec<f64> = (0..count)
            .map(|value: i32| fading.powi((value - count / 2).abs()))
            .collect();
        let whole: f64 = weights.iter().sum();
        let chances: Vec<f64> = weights.iter().map(|weight| weight / whole).collect();
        let chart = charts_of(&findings(distribution(&chances), Vec::new())).remove(0);
        assert!(chart.plot.values().len() <= 21);
        assert!(
            (chart
                .plot
                .values()
                .iter()
                .map(|value| value.amount)
                .sum::<f64>()
                - 1.0)
                .abs()
                < 1e-9,
            "{count}"
        );
    }
}

#[test]
fn sweeps() {
    let title = |figures: [Figure; 3], values: [&str; 3], unchanged: Option<usize>| {
        let cell = |(step, figure)| SweepCell {
            at: vec![step],
            is_unchanged: unchanged == Some(step),
            measures: vec![(Arc::new(hit()), figure)],
            ..SweepCell::default()
        };
        let sweep = SweepResult {
            name: Some("s".into()),
            about: None,
            paths: vec![VariedPath {
                path: "base".into(),
                label: None,
                values: values.map(String::from).into(),
            }],
            cells: figures.into_iter().enumerate().map(cell).collect(),
        };
        let findings = Findings {
            sweeps: vec![sweep],
            ..findings(Vec::new(), vec![request("chart", ChartKind::Sweep, &[])])
        };
        charts_of(&findings)
            .remove(0)
            .title
            .replace("The attack goes in: ", "")
    };
    let (rising, numbers) = ([0.1, 0.4, 0.6].map(exact), ["1", "2", "3"]);
    assert_eq!(
        title(rising, numbers, Some(1)),
        "up from 40% at base = 2, to 60% at 3"
    );
    assert_eq!(
        title(rising, numbers, None),
        "up from 10% at base = 1, to 60% at 3"
    );
    assert_eq!(
        title(rising, ["x", "y", "z"], Some(0)),
        "from 10% at base = x, to 60% at base = z"
    );
    assert_eq!(
        title(
            [0.3, 0.31, 0.29].map(|value| simulated(value, 0.02)),
            numbers,
            Some(1)
        ),
        "~29% to ~31% of turns, with no clear effect of base"
    );
}

#[test]
fn the_standard_set_has_no_constant_and_no_repeat() {
    let standard = |sample: Sample| {
        let mut findings = sample.findings();
        findings.scenarios[0].charts.clear();
        charts_of(&findings)
    };
    assert!(
        standard(Sample {
            data: Data::Zeros,
            ..ORDINARY
        })
        .is_empty()
    );
    for sample in [
        ORDINARY,
        Sample {
            variants: 1,
            zones: 1,
            ..ORDINARY
        },
    ] {
        let charts = standard(sample);
        assert!((8..=12).contains(&charts.len()));
        for (place, chart) in charts.iter().enumerate() {
            assert!(
                charts[..place]
                    .iter()
                    .all(|earlier| earlier.plot != chart.plot),
                "{}",
                chart.name
            );
        }
    }
}
