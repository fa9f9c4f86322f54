//! Labelled points on two axes.

use super::{Drawn, Heading, SMALL, Value, legend, level_grid, ticks};
use crate::report::drawing::{Align, Area, Canvas, Hue, Point, Scale};
use crate::scenario::Better;

#[derive(Debug, Clone, PartialEq)]
pub struct Scatter {
    pub across: Axis,
    pub up: Axis,
    /// The most important first.
    pub spots: Vec<Spot>,
    /// What is written in the corner that is better than the first spot on both axes. Empty for no such corner.
    pub better_corner: Option<String>,
    pub legend: Vec<Heading>,
    /// A key to the shapes: the index and name of each side. Empty for one side.
    pub sides: Vec<(usize, String)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Axis {
    pub title: String,
    pub is_percentage: bool,
    pub better: Option<Better>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Spot {
    pub name: Heading,
    pub is_bold: bool,
    /// The index of its side, which gives the dot its shape.
    pub side: usize,
    pub across: Value,
    pub up: Value,
}

const DIRECTIONS: [Point; 8] = [
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, -1.0),
    (0.0, 1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (1.0, 1.0),
    (-1.0, 1.0),
];

/// How far from its dot a label may stand, nearest first.
const REACHES: [f64; 6] = [9.0, 17.0, 26.0, 36.0, 48.0, 62.0];
const ATTEMPTS: usize = 12;

/// More spots than this are a cloud.
const MOST_SPOTS: usize = 200;

impl Drawn for Scatter {
    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let spots = &self.spots[..self.spots.len().min(MOST_SPOTS)];
        super::note_the_rest(canvas, spots.len(), self.spots.len(), "variants");
        let top = legend(canvas, area, &self.legend);
        let pen = canvas.pen(13.5).bold();
        canvas.text(
            (area.left, top + 7.0),
            &canvas.cut(&self.up.title, pen, area.width()),
            pen,
        );
        canvas.text(
            (area.right, area.bottom - 8.0),
            &canvas.cut(&self.across.title, pen, area.width()),
            pen.aligned(Align::Right),
        );

        // The lowest dot needs room above the axis, and the outermost need room for their names.
        let by_place = |a: &&Spot, b: &&Spot| a.across.amount.total_cmp(&b.across.amount);
        let room = |spot: Option<&Spot>| {
            spot.map_or(0.0, |spot| {
                (canvas.width(&spot.name.text, pen) / area.width()).min(0.22)
            })
        };
        let spare = (
            room(spots.iter().min_by(by_place)),
            room(spots.iter().max_by(by_place)),
        );
        let across = self.across.scale(
            spots.iter().flat_map(|spot| spot.across.ends()),
            spare,
            11.0,
        );
        let steps = ((area.bottom - top) / 40.0).clamp(2.0, 6.0);
        let up = self.up.scale(
            spots.iter().flat_map(|spot| spot.up.ends()),
            (0.05, 0.0),
            steps,
        );
        if across.low > 0.0 || up.low > 0.0 {
            canvas.note(if across.low > 0.0 && up.low > 0.0 {
                "Neither axis starts at 0."
            } else {
                "One axis does not start at 0."
            });
        }
        let quiet = canvas.quiet_pen(SMALL).aligned(Align::Centre);
        let labels_end = area.left
            + canvas.widest(
                ticks(up, self.up.is_percentage)
                    .iter()
                    .map(|(_, text)| text),
                quiet,
            );
        let plot = Area::between(
            (labels_end + 6.0, area.right),
            (top + 40.0, area.bottom - 42.0),
        );
        let x = |amount: f64| across.place(amount, (plot.left + 14.0, plot.right - 14.0));
        let y = |amount: f64| up.place(amount, (plot.bottom, plot.top));
        let place = |spot: &Spot| (x(spot.across.amount), y(spot.up.amount));

        let corner = spots
            .first()
            .and_then(|first| self.shade_better_corner(canvas, plot, place(first)));
        level_grid(
            canvas,
            (plot.left, plot.right),
            (plot.bottom, plot.top),
            Align::Right,
            up,
            self.up.is_percentage,
        );
        canvas.keep_clear((plot.left, plot.bottom), (plot.right, plot.bottom));
        for (tick, text) in ticks(across, self.across.is_percentage) {
            canvas.rule(
                (x(tick), plot.bottom),
                (x(tick), plot.bottom + 4.0),
                1.0,
                canvas.colours.secondary,
            );
            canvas.text_if_free(
                (x(tick), plot.bottom + 15.0),
                &text,
                quiet,
                canvas.area.grown(-4.0),
            );
        }
        for spot in spots.iter().rev() {
            let (at, [left, right], [low, high]) =
                (place(spot), spot.across.ends(), spot.up.ends());
            // A whisker that the dot would hide needs no note.
            if x(right) - x(left) > 12.0 {
                canvas.whisker((x(left), at.1), (x(right), at.1));
            }
            if y(low) - y(high) > 12.0 {
                canvas.whisker((at.0, y(low)), (at.0, y(high)));
            }
            let colour = canvas.colours.fill(spot.name.hue);
            canvas.dot(
                at,
                5.0,
                if spot.name.hue == Hue::Plain {
                    colour.toward(canvas.colours.secondary, 0.5)
                } else {
                    colour
                },
            );
        }
        let bounds = Area {
            top: plot.top - 24.0,
            bottom: plot.bottom + 6.0,
            right: plot.right + 10.0,
            ..plot
        };
        label_spots(
            canvas,
            spots.iter().map(|spot| (place(spot), spot)),
            bounds,
            corner,
        );
        if let Some(corner) = corner.filter(|corner| corner.width().min(corner.height()) > 1.0) {
            self.name_better_corner(canvas, corner);
        }
    }

    fn phrases(&self) -> Vec<String> {
        self.spots
            .iter()
            .map(|spot| {
                format!(
                    "{}: {} and {}",
                    spot.name.text, spot.across.text, spot.up.text
                )
            })
            .collect()
    }

    fn values(&self) -> Vec<&Value> {
        self.spots
            .iter()
            .flat_map(|spot| [&spot.across, &spot.up])
            .collect()
    }
}

impl Scatter {
    fn shade_better_corner(&self, canvas: &mut Canvas, plot: Area, (x, y): Point) -> Option<Area> {
        self.better_corner.as_ref()?;
        let far_x = if self.across.better? == Better::Higher {
            plot.right
        } else {
            plot.left
        };
        let far_y = if self.up.better? == Better::Higher {
            plot.top
        } else {
            plot.bottom
        };
        let (corner, accent) = (
            Area::between((x, far_x), (y, far_y)),
            canvas.colours.fill(Hue::Accent),
        );
        canvas.block(corner, canvas.colours.paper.toward(accent, 0.09));
        for end in [(far_x, y), (x, far_y)] {
            canvas.keep_clear((x, y), end);
            canvas.dashes((x, y), end, canvas.colours.paper.toward(accent, 0.45));
        }
        Some(corner)
    }

    fn name_better_corner(&self, canvas: &mut Canvas, corner: Area) {
        let text = self.better_corner.as_deref().unwrap_or_default();
        let pen = canvas.pen(SMALL).coloured(canvas.colours.text(Hue::Accent));
        let mut across = [
            (corner.right - 7.0, Align::Right),
            (corner.left + 7.0, Align::Left),
        ];
        let mut down = [corner.top + 12.0, corner.bottom - 12.0];
        across.rotate_left(usize::from(self.across.better == Some(Better::Lower)));
        down.rotate_left(usize::from(self.up.better == Some(Better::Lower)));
        let mut places = down
            .into_iter()
            .flat_map(|y| across.map(|(x, align)| ((x, y), align)));
        if !places.any(|(at, align)| canvas.text_if_free(at, text, pen.aligned(align), corner)) {
            canvas.note(format!(
                "Shaded: {}.",
                crate::report::wording::uncapitalised(text)
            ));
        }
    }
}

impl Axis {
    /// A scale with these shares of its range to spare at each end, though not past 0 or 100% for that alone.
    fn scale(
        &self,
        figures: impl Iterator<Item = f64>,
        (below, above): (f64, f64),
        steps: f64,
    ) -> Scale {
        let Scale { low, high, .. } = Scale::tight(figures);
        let (lower, higher) = (low - below * (high - low), high + above * (high - low));
        let higher = if self.is_percentage {
            higher.min(high.max(1.0))
        } else {
            higher
        };
        Scale::rounded(
            [if low >= 0.0 { lower.max(0.0) } else { lower }, higher],
            steps,
        )
    }
}

/// Spots in one place share a label. Labels that find no room get to choose first in the next attempt.
fn label_spots<'a>(
    canvas: &mut Canvas,
    spots: impl Iterator<Item = (Point, &'a Spot)>,
    bounds: Area,
    corner: Option<Area>,
) {
    let mut places: Vec<(Point, Vec<&Spot>)> = Vec::new();
    for (at, spot) in spots {
        match places
            .iter_mut()
            .find(|(other, _)| (other.0 - at.0).abs() + (other.1 - at.1).abs() < 3.0)
        {
            Some((_, together)) => together.push(spot),
            None => places.push((at, vec![spot])),
        }
    }
    let size = if places.len() > 11 { 12.0 } else { 13.5 };
    let names: Vec<&str> = places
        .iter()
        .map(|(_, together)| together[0].name.text.as_str())
        .collect();
    let names = canvas.wrap_names(
        &names,
        canvas.pen(size).bold(),
        if places.len() > 14 { 130.0 } else { 200.0 },
        1,
    );
    let label = |canvas: &mut Canvas, place: usize, reach: f64| {
        let ((at, together), name) = (&places[place], names[place].concat());
        let pen = canvas
            .pen(size)
            .bold_if(together[0].is_bold)
            .coloured(canvas.colours.text(together[0].name.hue));
        let text = match together.as_slice() {
            [_] => name,
            [_, other] if other.name.text.len() <= 20 => format!("{name}, {}", other.name.text),
            _ => format!("{name} and {} more", together.len() - 1),
        };
        // The name of a spot on the edge of the better corner should not seem to be inside it.
        let mut directions = DIRECTIONS;
        if corner.is_some_and(|corner| at.0 < corner.left + 1.0 && corner.left > bounds.left + 1.0)
        {
            directions.swap(0, 1);
        }
        canvas.label(*at, &text, pen, bounds, &directions, reach)
    };

    let (blank, mut favoured, mut fewest_unnamed) = (canvas.clone(), Vec::new(), usize::MAX);
    for _ in 0..if places.len() <= 20 { ATTEMPTS } else { 1 } {
        let mut attempt = blank.clone();
        let mut waiting: Vec<usize> = (0..places.len()).collect();
        for &place in &favoured {
            if REACHES
                .iter()
                .any(|&reach| label(&mut attempt, place, reach))
            {
                waiting.retain(|&other| other != place);
            }
        }
        for reach in REACHES {
            waiting.retain(|&place| !label(&mut attempt, place, reach));
        }
        if waiting.len() < fewest_unnamed {
            (*canvas, fewest_unnamed) = (attempt, waiting.len());
        }
        if waiting.is_empty() {
            return;
        }
        favoured.retain(|place| !waiting.contains(place));
        favoured = [waiting, favoured].concat();
    }
    canvas.note(format!(
        "There is no room to name {fewest_unnamed} of the points."
    ));
}
