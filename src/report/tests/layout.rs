//! Labels stay apart and inside the picture. They are measured by their ink, which the layout does not use.

use super::samples::{Data, ORDINARY, Sample};
use super::{charts_of, look};
use crate::report::drawing::{self, Canvas, Colours, Fonts};
use crate::report::illustrated::{Look, Theme, illustrate};

fn long_name(kind: &str, number: usize) -> String {
    format!("{kind} of the Old Guard, With Many More Words Than Anyone Would Want")
        .chars()
        .take(57)
        .collect::<String>()
        + &format!(" {number:02}")
}

fn foreign_name(kind: &str, number: usize) -> String {
    format!(
        "{} {kind} {number}",
        ["Élan à Żółkiew", "Ἡ φάλαγγα", "Левый фланг", "ÅÑĞÜ gjpqy"][number % 4]
    )
}

fn awkward_samples() -> Vec<(&'static str, Sample)> {
    vec![
        ("ordinary", ORDINARY),
        (
            "least",
            Sample {
                variants: 1,
                zones: 1,
                turns: 1,
                outcomes: 1,
                steps: 1,
                ..ORDINARY
            },
        ),
        (
            "many",
            Sample {
                variants: 30,
                zones: 12,
                turns: 200,
                outcomes: 9,
                steps: 60,
                ..ORDINARY
            },
        ),
        (
            "long",
            Sample {
                sides: 2,
                name: long_name,
                data: Data::Mixed,
                ..ORDINARY
            },
        ),
        (
            "many and long",
            Sample {
                variants: 30,
                zones: 12,
                outcomes: 12,
                steps: 14,
                name: long_name,
                ..ORDINARY
            },
        ),
        (
            "unbroken",
            Sample {
                variants: 9,
                zones: 4,
                name: |_, number| format!("{}{number:02}", "W".repeat(58)),
                ..ORDINARY
            },
        ),
        (
            "foreign",
            Sample {
                variants: 12,
                zones: 2,
                name: foreign_name,
                data: Data::Simulated,
                ..ORDINARY
            },
        ),
        (
            "zeros",
            Sample {
                data: Data::Zeros,
                ..ORDINARY
            },
        ),
        (
            "vast",
            Sample {
                data: Data::Vast,
                ..ORDINARY
            },
        ),
        (
            "scenarios",
            Sample {
                scenarios: 3,
                variants: 3,
                zones: 1,
                data: Data::Mixed,
                name: long_name,
                ..ORDINARY
            },
        ),
    ]
}

/// Each label that touches another or leaves the picture.
fn faults(canvas: &Canvas, fonts: &Fonts) -> Vec<String> {
    let labels = drawing::tests::labels(canvas, fonts);
    assert!(labels.len() > 1, "the SVG file has no text");
    let mut faults = Vec::new();
    for (place, (text, ink)) in labels.iter().enumerate() {
        if !canvas.area.holds(ink) {
            faults.push(format!("`{text}` leaves the picture"));
        }
        faults.extend(
            labels[..place]
                .iter()
                .filter(|(_, other)| ink.overlaps(other))
                .map(|(other, _)| format!("`{text}` overlaps `{other}`")),
        );
    }
    faults
}

#[test]
fn no_label_overlaps_another_or_leaves_the_picture() {
    let fonts = Fonts::built_in_only();
    let mut all = Vec::new();
    for (name, sample) in awkward_samples() {
        let charts = charts_of(&sample.findings());
        assert!(
            charts.len() >= 12,
            "{name} has only {} charts",
            charts.len()
        );
        // The least room that a chart can have, and the usual.
        for (chart, size) in charts
            .iter()
            .flat_map(|chart| [(chart, (900, 600)), (chart, (1600, 900))])
        {
            let faults = faults(&chart.draw(&Look { size, ..look() }, &fonts), &fonts);
            all.extend(
                faults
                    .iter()
                    .take(2)
                    .map(|fault| format!("{name}, {} at {size:?}: {fault}", chart.name)),
            );
        }
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
    assert_eq!(fonts.missing(), Vec::<char>::new());
}

#[test]
fn the_layout_holds_in_any_shape() {
    let fonts = Fonts::built_in_only();
    let charts = charts_of(
        &Sample {
            variants: 10,
            name: long_name,
            ..ORDINARY
        }
        .findings(),
    );
    for size in [(1600, 900), (600, 1400), (2400, 500), (400, 300)] {
        for chart in &charts {
            assert_eq!(
                faults(&chart.draw(&Look { size, ..look() }, &fonts), &fonts),
                [""; 0],
                "{} at {size:?}",
                chart.name
            );
        }
    }
}

#[test]
fn a_faulty_layout_is_noticed() {
    let fonts = Fonts::built_in_only();
    let mut canvas = Canvas::new((600, 400), Colours::of(Theme::Light), &fonts);
    for (at, text) in [
        ((100.0, 100.0), "first"),
        ((110.0, 104.0), "second"),
        ((590.0, 200.0), "third"),
    ] {
        canvas.text(at, text, canvas.pen(14.0));
    }
    assert_eq!(
        faults(&canvas, &fonts),
        ["`second` overlaps `first`", "`third` leaves the picture"]
    );
}

#[test]
fn what_does_not_fit_is_counted_in_the_footer() {
    let fonts = Fonts::built_in_only();
    let charts = charts_of(
        &Sample {
            variants: 400,
            zones: 1,
            turns: 2,
            outcomes: 0,
            steps: 1,
            ..ORDINARY
        }
        .findings(),
    );
    for name in ["variants hope ", "pair"] {
        let notes = charts
            .iter()
            .find(|chart| chart.name == name)
            .unwrap()
            .draw(&look(), &fonts)
            .cut_short;
        assert!(
            notes.iter().any(|note| note.contains(" of 400 variants")),
            "{name}: {notes:?}"
        );
    }
}

#[test]
#[ignore = "writes the awkward reports to target/awkward, to be looked at"]
fn draw_the_awkward_samples() {
    for ((name, sample), theme) in awkward_samples()
        .into_iter()
        .zip([Theme::Light, Theme::Dark].into_iter().cycle())
    {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("target/awkward")
            .join(name);
        std::fs::create_dir_all(folder.join("charts")).unwrap();
        for (path, bytes) in illustrate(&sample.findings(), &Look { theme, ..look() }, &()).files {
            std::fs::write(folder.join(path), bytes).unwrap();
        }
    }
}
