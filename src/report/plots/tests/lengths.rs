//! Measures the bars of random plots, in their SVG files, against the figures beside them.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{both_ways, value};
use crate::report::drawing::{self, Area, Canvas, Colour, Fonts, Hue};
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::columns::{Bar, Columns, Panel};
use crate::report::plots::spreads::Spreads;
use crate::report::plots::stacks::{Group, Stacks};
use crate::report::plots::track::{Step, Track};
use crate::report::plots::{Heading, Plot, Value};

const SEEDS: u64 = 40;

struct Dice {
    generator: Xoshiro256PlusPlus,
    /// How many figures have been made.
    made: usize,
}

impl Dice {
    fn new(seed: u64) -> Self {
        Self {
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
            made: 0,
        }
    }

    fn roll(&mut self, sides: usize) -> usize {
        1 + self.generator.next_u32() as usize % sides
    }

    /// From 0.05 to 1.
    fn share(&mut self) -> f64 {
        (self.roll(951) + 49) as f64 / 1000.0
    }

    /// A figure whose text is like no other, so that it can be found in the picture.
    fn figure(&mut self, amount: f64, is_simulated: bool) -> Value {
        self.made += 1;
        let margin = if is_simulated {
            0.2 * self.share() * amount.abs()
        } else {
            0.0
        };
        value(amount, margin, format!("{}x", self.made))
    }

    fn name(&mut self, hue: Hue) -> Heading {
        Heading::new("name ".repeat(self.roll(5)), hue)
    }
}

/// The rectangles of one colour in an SVG file, in pixels and in the order drawn.
fn rects(svg: &str, colour: Colour) -> Vec<Area> {
    let [red, green, blue] = colour.channels();
    let fill = format!("fill=\"#{red:02x}{green:02x}{blue:02x}\"");
    let tags = svg.split('<').filter(|tag| tag.starts_with("rect "));
    let area = |tag: &str| {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| {
            let (_, rest) = tag.split_once(&format!(" {name}=\"")).unwrap();
            rest.split('"').next().unwrap().parse::<f64>().unwrap()
        });
        Area::between((x, x + width), (y, y + height))
    };
    tags.filter(|tag| tag.to_lowercase().contains(&fill))
        .map(area)
        .collect()
}

/// Swaps across and down, so that an upright bar can be measured as a level one that grows right.
fn laid_down(area: Area) -> Area {
    Area::between((-area.top, -area.bottom), (area.left, area.right))
}

/// Each figure that is written, with the nearest bar in line with it. A whisker counts as part of
/// its bar.
fn bars_by_figure(
    canvas: &Canvas,
    plot: &Plot,
    hues: &[Hue],
    turn: fn(Area) -> Area,
) -> Vec<(f64, Area)> {
    let (svg, zoom) = (drawing::svg(canvas, ""), canvas.pixels_per_point());
    let of_colour = |colour| rects(&svg, colour).into_iter().map(turn);
    let bars: Vec<Area> = hues
        .iter()
        .flat_map(|&hue| of_colour(canvas.colours.fill(hue)))
        .collect();
    let whiskers: Vec<Area> = of_colour(canvas.colours.ink)
        .filter(|line| line.height() <= 4.0)
        .collect();
    let reach = |bar: &Area| {
        let own = whiskers.iter().filter(|whisker| whisker.overlaps(bar));
        own.fold((bar.left, bar.right), |(left, right), line| {
            (left.min(line.left), right.max(line.right))
        })
    };

    let (values, mut found) = (plot.values(), Vec::new());
    for (text, extent, _) in canvas.texts() {
        let Some(value) = values.iter().find(|value| value.text == text) else {
            continue;
        };
        let label = turn(Area::between(
            (extent.left * zoom, extent.right * zoom),
            (extent.top * zoom, extent.bottom * zoom),
        ));
        let gap = |bar: &Area| (label.left - reach(bar).1).max(reach(bar).0 - label.right);
        let in_line = bars
            .iter()
            .filter(|bar| (bar.top..bar.bottom).contains(&label.centre().1));
        let bar = *in_line.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap();
        assert!(
            (0.0..=8.5 * zoom).contains(&gap(&bar)),
            "{text} is {} from a bar",
            gap(&bar)
        );
        assert!(
            value.amount < 0.0 || label.left > bar.right,
            "{text} is not at its bar's end"
        );
        found.push((value.amount, bar));
    }
    assert_eq!(found.len(), bars.len(), "a bar has no figure");
    assert!(!found.is_empty());
    found
}

/// Some one scale must give every length from its amount, to within a pixel.
fn assert_one_scale(lengths: impl IntoIterator<Item = (f64, f64)>, seed: u64) {
    let (mut least, mut most) = (0.0, f64::MAX);
    for (amount, length) in lengths {
        least = f64::max(least, (length - 1.0) / amount.abs());
        most = f64::min(most, (length + 1.0) / amount.abs());
    }
    assert!(
        0.0 < least && least <= most,
        "seed {seed}: scales from {most} to {least}"
    );
}

/// The bars must be on one scale, and start from no more lines than there are panels.
fn assert_true_to_their_figures(bars: &[(f64, Area)], panels: usize, seed: u64) {
    assert_one_scale(
        bars.iter().map(|(amount, bar)| (*amount, bar.width())),
        seed,
    );
    let foot = |&(amount, bar): &(f64, Area)| if amount < 0.0 { bar.right } else { bar.left };
    let mut feet: Vec<f64> = bars.iter().map(foot).collect();
    feet.sort_by(f64::total_cmp);
    feet.dedup_by(|a, b| *a - *b < 0.5);
    assert!(feet.len() <= panels, "seed {seed}: bars start at {feet:?}");
}

#[test]
fn level_bars_are_on_one_scale_and_by_their_figures() {
    let fonts = Fonts::built_in_only();
    for seed in 0..SEEDS {
        let mut dice = Dice::new(seed);
        let hues: Vec<Hue> = (0..dice.roll(5)).map(Hue::Zone).collect();
        let unit = [1.0, 30.0, 2e6][dice.roll(3) - 1];
        let mut rows = Vec::new();
        for row in 0..dice.roll(14) {
            let cell = |_| {
                let sign = if seed % 4 == 0 && dice.roll(3) == 1 {
                    -1.0
                } else {
                    1.0
                };
                let amount = sign * unit * dice.share();
                (row == 0 || dice.roll(10) > 1).then(|| dice.figure(amount, seed % 3 == 0))
            };
            let cells = hues.iter().map(cell).collect();
            rows.push(Row {
                name: dice.name(Hue::Plain),
                is_yardstick: row == 0,
                is_bold: row < 2,
                cells,
            });
        }
        let columns = hues.iter().map(|&hue| dice.name(hue)).collect();
        let plot = Plot::Bars(Bars::of("variants", columns, rows));
        for canvas in both_ways(plot.clone(), &fonts) {
            let bars = bars_by_figure(&canvas, &plot, &hues, |area| area);
            assert_true_to_their_figures(&bars, hues.len(), seed);
        }
    }
}

#[test]
fn upright_bars_are_on_one_scale_and_by_their_figures() {
    let fonts = Fonts::built_in_only();
    for seed in 0..SEEDS {
        let mut dice = Dice::new(seed);
        let hues: Vec<Hue> = (0..dice.roll(3)).map(Hue::Zone).collect();
        let outcomes: Vec<String> = (0..dice.roll(12))
            .map(|outcome| outcome.to_string())
            .collect();
        let mut panels = Vec::new();
        for &hue in &hues {
            let bar = |_| {
                let amount = dice.share();
                let value = dice.figure(amount, seed % 3 == 0);
                Bar {
                    brief: value.text.clone(),
                    value,
                    hue,
                }
            };
            let bars = outcomes.iter().map(bar).collect();
            panels.push(Panel {
                heading: dice.name(hue),
                bars,
            });
        }
        let plot = Plot::Columns(Columns {
            outcomes,
            axis: "Orders".into(),
            panels,
        });
        for canvas in both_ways(plot.clone(), &fonts) {
            let bars = bars_by_figure(&canvas, &plot, &hues, laid_down);
            assert_true_to_their_figures(&bars, hues.len(), seed);
        }
    }
}

#[test]
fn spreads_are_on_one_scale_and_by_their_figures() {
    let fonts = Fonts::built_in_only();
    for seed in 0..SEEDS {
        let mut dice = Dice::new(seed);
        let zones: Vec<Heading> = (0..dice.roll(6))
            .map(|zone| dice.name(Hue::Zone(zone)))
            .collect();
        let mut chances: Vec<f64> = (0..dice.roll(20)).map(|_| dice.share() / 20.0).collect();
        chances.sort_by(|a, b| b.total_cmp(a));
        let row = |chance| (vec![1; zones.len()], dice.figure(chance, seed % 3 == 0));
        let rows = chances.into_iter().map(row).collect();
        let plot = Plot::Spreads(Spreads {
            zones,
            rows,
            leaders: 1,
            has_more: false,
        });
        for canvas in both_ways(plot.clone(), &fonts) {
            let bars = bars_by_figure(&canvas, &plot, &[Hue::Strong, Hue::Plain], |area| area);
            assert_true_to_their_figures(&bars, 1, seed);
        }
    }
}

#[test]
fn the_pieces_of_stacks_are_on_one_scale_and_hold_their_figures() {
    let fonts = Fonts::built_in_only();
    for seed in 0..SEEDS {
        let mut dice = Dice::new(seed);
        let parts: Vec<Heading> = (0..dice.roll(5))
            .map(|part| dice.name(Hue::Series(part)))
            .collect();
        let mut groups = Vec::new();
        for _ in 0..dice.roll(3) {
            let mut rows = Vec::new();
            for _ in 0..dice.roll(2) {
                let weights: Vec<f64> = parts.iter().map(|_| dice.share()).collect();
                let whole: f64 = weights.iter().sum();
                let shares = weights
                    .iter()
                    .map(|weight| dice.figure(weight / whole, false))
                    .collect();
                rows.push((dice.name(Hue::Plain), shares));
            }
            groups.push(Group {
                name: "Group".into(),
                about: String::new(),
                rows,
            });
        }
        let plot = Plot::Stacks(Stacks {
            parts: parts.clone(),
            groups,
            things: "zones",
        });
        for canvas in both_ways(plot.clone(), &fonts) {
            let (svg, zoom) = (drawing::svg(&canvas, ""), canvas.pixels_per_point());
            let (mut lengths, mut labelled) = (Vec::new(), 0);
            for (index, part) in parts.iter().enumerate() {
                // The first of each colour is in the legend.
                let pieces = &rects(&svg, canvas.colours.fill(part.hue))[1..];
                let shares: Vec<&Value> = plot
                    .values()
                    .into_iter()
                    .skip(index)
                    .step_by(parts.len())
                    .collect();
                assert_eq!(pieces.len(), shares.len(), "seed {seed}");
                for (piece, share) in pieces.iter().zip(shares) {
                    // Each piece gives a point to the gap after it.
                    lengths.push((share.amount, piece.width() + zoom));
                    let is_its_figure =
                        |text: &str| text.split(' ').next_back() == Some(&share.text);
                    for (_, extent, _) in canvas.texts().filter(|(text, ..)| is_its_figure(text)) {
                        let (x, y) = extent.centre();
                        let label = Area::around((x * zoom, y * zoom), extent.width() * zoom, 1.0);
                        assert!(piece.holds(&label), "seed {seed}: {}", share.text);
                        labelled += 1;
                    }
                }
            }
            assert!(labelled > 0, "seed {seed}");
            assert_one_scale(lengths, seed);
        }
    }
}

#[test]
fn the_bars_behind_a_log_stop_at_0() {
    let step = Step {
        own: value(3.0, 0.0, "3"),
        mean: value(2.0, 0.0, "2"),
        bars: [(0, 3), (0, 4)],
    };
    let track = Track {
        axis: "Turn".into(),
        names: ["Own", "Mean", "Inner", "Outer"].map(String::from),
        steps: vec![step; 3],
        is_centred: false,
    };
    let fonts = Fonts::built_in_only();
    for canvas in both_ways(Plot::Track(track), &fonts) {
        let zoom = f64::from(canvas.pixels().0) / canvas.area.width();
        let (_, zero, _) = canvas.texts().find(|(text, ..)| *text == "0").unwrap();
        let bars = rects(&drawing::svg(&canvas, ""), canvas.colours.fill(Hue::Plain));
        let foot = bars.last().unwrap().bottom / zoom;
        assert!((foot - zero.centre().1).abs() < 1.5, "{foot} {zero:?}");
    }
}
