//! Labels stay apart, clear of lines, inside the picture and large enough to read. They are
//! measured by their ink, which the layout does not use.

use super::samples::{Data, ORDINARY, Sample};
use super::{charts_of, look};
use crate::report::drawing::{self, Canvas, Colours, Fonts, Hue};
use crate::report::plots::Bound;
use crate::report::plots::{Chart, Limit, Plot};
use crate::report::{Look, Theme};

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

/// The chart with all that can crowd its plot: sides, limits, a winner and margins of error.
/// `None` if its plot has none of these.
fn crowded(chart: &Chart) -> Option<Chart> {
    let amounts: Vec<f64> = chart
        .plot
        .values()
        .iter()
        .map(|value| value.amount)
        .collect();
    let mut chart = chart.clone();
    chart.name += " crowded";
    match &mut chart.plot {
        Plot::Lines(lines) => {
            for (index, line) in lines.series.iter_mut().enumerate() {
                line.side = index % 4;
                if index > 0 {
                    line.name.hue = Hue::Variant(index - 1);
                }
            }
            let (first, last) = (*amounts.first()?, *amounts.last()?);
            lines.limits = vec![
                Limit {
                    amount: first.min(last),
                    bound: Bound::Lower,
                    text: "At least this".into(),
                },
                Limit {
                    amount: first.max(last),
                    bound: Bound::Upper,
                    text: "At most this".into(),
                },
            ];
            lines.winners = vec![(lines.series.len() - 1, lines.steps.len() / 2)];
        }
        Plot::Scatter(scatter) => {
            for (index, spot) in scatter.spots.iter_mut().enumerate() {
                spot.side = index % 4;
            }
            scatter.sides = (0..4).map(|side| (side, format!("Side {side}"))).collect();
            scatter.has_better_corner = false;
        }
        Plot::Stacks(stacks) => {
            let rows = stacks.groups.iter_mut().flat_map(|group| &mut group.rows);
            for share in rows.flat_map(|(_, shares)| shares) {
                share.interval = Some((share.amount * 0.9, share.amount * 1.1));
            }
        }
        _ => return None,
    }
    Some(chart)
}

fn awkward_charts(name: &str, sample: &Sample) -> Vec<Chart> {
    let mut charts = charts_of(&sample.findings());
    assert!(
        charts.len() >= 12,
        "{name} has only {} charts",
        charts.len()
    );
    charts.extend(charts.iter().filter_map(crowded).collect::<Vec<_>>());
    charts
}

/// Each text that is under 11 pixels when the picture is shown so many pixels wide.
fn too_small(canvas: &Canvas, shown_width: f64) -> Vec<String> {
    let zoom = shown_width / canvas.area.width();
    let small = canvas.texts().filter(|(.., pen)| pen.size * zoom < 11.0);
    small
        .map(|(text, ..)| format!("`{text}` is too small"))
        .collect()
}

/// Each label that touches another, is struck through by a line or leaves the picture.
fn faults(canvas: &Canvas, fonts: &Fonts) -> Vec<String> {
    let labels = drawing::tests::labels(canvas, fonts);
    assert!(labels.len() > 1, "the SVG file has no text");
    let mut faults = Vec::new();
    let segments = canvas.segments();
    for (index, (text, ink)) in labels.iter().enumerate() {
        if !canvas.area.holds(ink) {
            faults.push(format!("`{text}` leaves the picture"));
        }
        if segments.iter().any(|&(from, to)| ink.is_crossed(from, to)) {
            faults.push(format!("a line strikes through `{text}`"));
        }
        faults.extend(
            labels[..index]
                .iter()
                .filter(|(_, other)| ink.overlaps(other))
                .map(|(other, _)| format!("`{text}` overlaps `{other}`")),
        );
    }
    faults
}

/// Fails with the first faults that `find` gives for each awkward chart.
fn check_the_awkward_charts(find: impl Fn(&Chart, &Fonts) -> Vec<String>) {
    let fonts = Fonts::built_in_only();
    let mut all = Vec::new();
    for (name, sample) in awkward_samples() {
        for chart in awkward_charts(name, &sample) {
            let faults = find(&chart, &fonts).into_iter().take(2);
            all.extend(faults.map(|fault| format!("{name}, {}: {fault}", chart.name)));
        }
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
    assert_eq!(fonts.missing(), Vec::<char>::new());
}

#[test]
fn labels_are_clear_in_the_least_room_that_a_chart_can_have() {
    let look = Look {
        size: (900, 600),
        ..look()
    };
    check_the_awkward_charts(|chart, fonts| faults(&chart.draw(&look, fonts), fonts));
}

#[test]
fn labels_are_clear_and_large_enough_in_a_blog_column() {
    let look = Look {
        size: (1600, 900),
        ..look()
    };
    check_the_awkward_charts(|chart, fonts| {
        let canvas = chart.draw(&look, fonts);
        [faults(&canvas, fonts), too_small(&canvas, 640.0)].concat()
    });
}

#[test]
fn labels_are_clear_and_large_enough_on_a_phone() {
    check_the_awkward_charts(|chart, fonts| {
        let canvas = chart.draw_narrow(Theme::Light, fonts);
        let (width, height) = canvas.pixels();
        assert_eq!(width, 984);
        assert!(height < 6 * width, "{} is {height} pixels tall", chart.name);
        [faults(&canvas, fonts), too_small(&canvas, 328.0)].concat()
    });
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
fn the_charts_of_dice_questions_and_of_logs_are_clear() {
    use crate::command::{Command, Flags, Request, Source, execute};
    use crate::report::{Report, page::Page};

    let long = "count(12d6 >= 4) + count(12d6 >= 5) + highest(2, 3d6) - lowest(2, 3d8) + 100";
    let odds = [
        "d1000; 2d6 >= 8; 'hit' if d6 > 2 else 'miss'".to_owned(),
        format!("{long}; d2; d6!; {long} > 110; d6 > 6"),
        "d4; d6; d8; d10; d12; d20; 2d6; 3d6; 4d6; -d6; 7".to_owned(),
    ];
    let odds = odds.map(|typed| Command::Odds {
        questions: vec![typed],
    });
    let logs = [1, 4, 24, 150].map(|turns| {
        let values = (0..turns).map(|turn| format!("{},", turn * turn % 5 + 1));
        Command::Luck {
            seen: vec![format!("points={}", values.collect::<String>())],
        }
    });
    let fonts = Fonts::built_in_only();
    for command in odds.into_iter().chain(logs) {
        let (mut flags, mut scenarios) = (Flags::default(), Vec::new());
        flags.options.engine = crate::study::Engine::Exact;
        if matches!(command, Command::Luck { .. }) {
            flags.options.variants = vec!["baseline".into()];
            flags.set = vec!["turns=150".into()];
            scenarios.extend(Source::built_in("zonal-command"));
        }
        let request = Request {
            command,
            scenarios,
            flags,
        };
        let charts = match execute(&request, &()).unwrap() {
            Report::Odds(odds) => odds.charts(),
            Report::Study(studied) => (Page::of(&studied, &mut Vec::new()).charts.into_iter())
                .map(|chart| chart.candidate.chart)
                .collect(),
            other => panic!("{other:?}"),
        };
        assert!(!charts.is_empty());
        for chart in charts {
            let wide =
                [(1600, 900), (900, 600)].map(|size| chart.draw(&Look { size, ..look() }, &fonts));
            for canvas in wide
                .iter()
                .chain([&chart.draw_narrow(Theme::Light, &fonts)])
            {
                assert_eq!(faults(canvas, &fonts), [""; 0], "{}", chart.title);
            }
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
        ((100.0, 300.0), "fourth"),
    ] {
        canvas.text(at, text, canvas.pen(14.0));
    }
    canvas.dashed_rule((120.0, 250.0), (120.0, 350.0), canvas.colours.ink);
    let expected = [
        "`second` overlaps `first`",
        "`third` leaves the picture",
        "a line strikes through `fourth`",
    ];
    assert_eq!(faults(&canvas, &fonts), expected);
    canvas.break_rules();
    assert_eq!(faults(&canvas, &fonts), expected[..2]);
    assert_eq!(too_small(&canvas, 450.0).len(), 4);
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
    for name in ["mixed", "pair", "skill"] {
        let notes = charts
            .iter()
            .find(|chart| chart.name == name)
            .expect(name)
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
        for (path, bytes) in super::files_of(&sample.findings(), &Look { theme, ..look() }).files {
            std::fs::write(folder.join(path), bytes).unwrap();
        }
    }
}

#[test]
#[ignore = "writes the awkward charts to target/awkward, wide and narrow, to be looked at"]
fn draw_the_awkward_charts_both_ways() {
    let fonts = Fonts::built_in_only();
    let themes = [Theme::Light, Theme::Dark].into_iter().cycle();
    for ((name, sample), theme) in awkward_samples().into_iter().zip(themes) {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("target/awkward")
            .join(name);
        std::fs::create_dir_all(&folder).unwrap();
        let look = Look {
            theme,
            size: (1600, 900),
            ..look()
        };
        for (index, chart) in awkward_charts(name, &sample).iter().enumerate() {
            for (way, canvas) in [
                ("wide", chart.draw(&look, &fonts)),
                ("narrow", chart.draw_narrow(theme, &fonts)),
            ] {
                let png = drawing::png(&canvas, &fonts).unwrap();
                std::fs::write(folder.join(format!("{way}-{index:02}.png")), png).unwrap();
            }
        }
    }
}
