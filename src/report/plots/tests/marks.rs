//! What a plot must show: margins of error, limits, winners and the styles of sides.

use super::{both_ways, value};
use crate::report::drawing::{Area, Canvas, Fonts, Hue};
use crate::report::plots::Bound;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::lines::{Lines, Series};
use crate::report::plots::margins::margin;
use crate::report::plots::stacks::{Group, Stacks};
use crate::report::plots::{Heading, Limit, Plot, Value};

fn find(canvas: &Canvas, wanted: &str) -> Option<Area> {
    canvas
        .texts()
        .find(|(text, ..)| *text == wanted)
        .map(|(_, extent, _)| extent)
}

fn headings(kind: &str, count: usize) -> Vec<Heading> {
    (0..count)
        .map(|index| Heading::new(format!("{kind} {index}"), Hue::Series(index)))
        .collect()
}

fn grid(cells: Vec<Vec<Option<Value>>>) -> Plot {
    Plot::Grid(Grid {
        rows: Edge::of("rows", headings("Row", cells.len())),
        columns: Edge::of("columns", headings("Column", cells[0].len())),
        cells,
        hue: Hue::Accent,
        outlined: None,
    })
}

/// Lines that rise from about 10% to about 30%.
fn lines(count: usize) -> Lines {
    let line = |(index, name): (usize, Heading)| {
        let point = |step: usize| {
            let percent = 10 + 10 * step + index;
            Some(value(percent as f64 / 100.0, 0.0, format!("{percent}%")))
        };
        Series {
            name,
            side: 0,
            points: (0..3).map(point).collect(),
        }
    };
    Lines {
        axis: "Base".into(),
        steps: (0..3)
            .map(|step| (f64::from(step), step.to_string()))
            .collect(),
        marked: None,
        is_percentage: true,
        series: headings("Line", count)
            .into_iter()
            .enumerate()
            .map(line)
            .collect(),
        called_out: Vec::new(),
        limits: Vec::new(),
        winners: Vec::new(),
    }
}

#[test]
fn a_margin_is_written_when_it_puts_the_last_digit_in_doubt() {
    for (amount, reach, text, written) in [
        (0.34, 0.031, "~34%", Some("±3")),
        (0.34, 0.005, "34%", Some("±1")),
        (0.34, 0.004, "34%", None),
        (0.34, 0.004, "34.0%", Some("±0.4")),
        (2.5, 0.12, "2.50", Some("±0.12")),
        (0.0, 0.04, "~0%", Some("±4")),
        (0.34, 0.0, "34%", None),
    ] {
        assert_eq!(
            margin(&value(amount, reach, text)).as_deref(),
            written,
            "{text}"
        );
    }
}

#[test]
fn heat_maps_and_stacks_show_their_margins() {
    let fonts = Fonts::built_in_only();
    let shares = vec![value(0.6, 0.03, "60%"), value(0.4, 0.05, "40%")];
    let stacks = Plot::Stacks(Stacks {
        parts: headings("Part", 2),
        groups: vec![Group {
            name: String::new(),
            about: String::new(),
            rows: vec![(Heading::plain("Row"), shares.clone())],
        }],
        things: "zones",
    });
    for plot in [stacks, grid(vec![shares.into_iter().map(Some).collect()])] {
        for canvas in both_ways(plot, &fonts) {
            assert!(find(&canvas, "±3").unwrap().right < find(&canvas, "±5").unwrap().left);
            assert_eq!(
                canvas.notes,
                ["The widest 95% margin of error is ±5 percentage points."]
            );
        }
    }
}

#[test]
fn a_slight_margin_is_only_in_the_footer_and_an_exact_figure_has_none() {
    let fonts = Fonts::built_in_only();
    let slight = ["The widest 95% margin of error is ±0.2 percentage points."];
    for (reach, notes) in [(0.002, &slight[..]), (0.0, &[])] {
        for canvas in both_ways(grid(vec![vec![Some(value(0.6, reach, "60%"))]]), &fonts) {
            assert!(canvas.texts().all(|(text, ..)| !text.starts_with('±')));
            assert_eq!(canvas.notes, notes);
        }
    }
}

#[test]
fn a_wide_heat_map_is_turned_for_a_phone() {
    let fonts = Fonts::built_in_only();
    let cell = |row, column| Some(value(0.5, 0.0, format!("{row}.{column}")));
    let cells = (0..2)
        .map(|row| (0..9).map(|column| cell(row, column)).collect())
        .collect();
    let [_, narrow] = both_ways(grid(cells), &fonts);
    assert_eq!(narrow.cut_short, [""; 0]);
    let [cell, row, column] =
        ["1.7", "Row 1", "Column 7"].map(|text| find(&narrow, text).unwrap().centre());
    assert!((cell.0 - row.0).abs() < 0.1 && (cell.1 - column.1).abs() < 0.1);
}

#[test]
fn a_limit_is_in_the_scale_and_named_on_the_side_that_misses() {
    let fonts = Fonts::built_in_only();
    let limits = vec![Limit {
        amount: 0.8,
        bound: Bound::Upper,
        text: "At most".into(),
    }];
    for canvas in both_ways(Plot::Lines(Lines { limits, ..lines(1) }), &fonts) {
        let [label, tick] = ["At most", "80%"].map(|text| find(&canvas, text).unwrap());
        assert!((0.0..5.0).contains(&(tick.centre().1 - label.bottom)));
    }
}

#[test]
fn a_winner_is_named_and_never_left_out() {
    let fonts = Fonts::built_in_only();
    for canvas in both_ways(
        Plot::Lines(Lines {
            winners: vec![(29, 1)],
            ..lines(30)
        }),
        &fonts,
    ) {
        assert_eq!(canvas.cut_short, ["12 of 30 lines"]);
        assert!(find(&canvas, "Winner: 49%").is_some());
    }
}

#[test]
fn each_side_is_drawn_in_a_style_of_its_own() {
    let fonts = Fonts::built_in_only();
    let drawn = |side: usize| {
        let mut lines = lines(1);
        lines.series[0].side = side;
        both_ways(Plot::Lines(lines), &fonts).map(|canvas| canvas.segments())
    };
    let styles = [0, 1, 2, 3].map(drawn);
    for (side, style) in styles.iter().enumerate() {
        assert!(
            styles[..side]
                .iter()
                .all(|other| other[0] != style[0] && other[1] != style[1])
        );
    }
}

#[test]
fn a_bold_row_is_never_left_out() {
    let fonts = Fonts::built_in_only();
    let row = |name: Heading| Row {
        is_yardstick: false,
        is_bold: name.text == "Row 99",
        cells: vec![Some(value(0.5, 0.0, "50%"))],
        name,
    };
    let rows = headings("Row", 100).into_iter().map(row).collect();
    let bars = Bars::of("variants", headings("Column", 1), rows);
    for canvas in both_ways(Plot::Bars(bars), &fonts) {
        assert!(find(&canvas, "Row 98").is_none());
        assert!(find(&canvas, "Row 0").unwrap().top < find(&canvas, "Row 99").unwrap().top);
    }
}

#[test]
fn steps_that_are_words_are_all_written_on_a_phone() {
    let fonts = Fonts::built_in_only();
    let words = [
        "skirmishers",
        "grenadiers",
        "cuirassiers",
        "artillery",
        "engineers",
    ];
    let mut lines = lines(1);
    lines.steps = (0..5).map(f64::from).zip(words.map(String::from)).collect();
    lines.series[0]
        .points
        .resize(5, Some(value(0.2, 0.0, "20%")));
    let [_, narrow] = both_ways(Plot::Lines(lines), &fonts);
    for word in words {
        assert!(find(&narrow, word).is_some(), "{word}");
    }
}
