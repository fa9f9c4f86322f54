//! Labelled points on two axes.

use super::axes::{FOOT, level_grid, tick_width, ticks};
use super::legend::{Swatch, blocks, legend};
use super::spot_labels::label_spots;
use super::{Drawn, Heading, SMALL, Value, note_the_rest};
use crate::report::drawing::{Align, Area, Canvas, Hue, Point, Scale};
use crate::scenario::Better;

#[derive(Debug, Clone, PartialEq)]
pub struct Scatter {
    pub across: Axis,
    pub up: Axis,
    /// The most important first.
    pub spots: Vec<Spot>,
    /// Whether to shade the corner that is better than the first spot on both axes.
    pub has_better_corner: bool,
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

/// More spots than this are a cloud.
const MOST_SPOTS: usize = 200;

const NARROW_HEIGHT: f64 = 270.0;

impl Drawn for Scatter {
    fn draw(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let spots = &self.spots[..self.spots.len().min(MOST_SPOTS)];
        note_the_rest(canvas, spots.len(), self.spots.len(), "variants");
        let mut key = blocks(&self.legend);
        for (side, name) in &self.sides {
            key.push((Swatch::Dot(*side), Heading::new(name, Hue::Strong)));
        }
        let top = legend(canvas, area, &key);

        let (size, title_lines) = if canvas.is_narrow() {
            (SMALL, 3)
        } else {
            (13.5, 1)
        };
        let pen = canvas.pen(size).bold();
        let [up_title, across_title] = [&self.up, &self.across]
            .map(|axis| canvas.wrap_evenly(&axis.title, pen, area.width(), title_lines));
        let top = canvas.paragraph((area.left, top - 2.0), &up_title, pen) + 22.0;
        let bottom = if canvas.is_narrow() {
            top + NARROW_HEIGHT
        } else {
            area.bottom - FOOT
        };
        let end = canvas.paragraph(
            (area.right, bottom + 25.0),
            &across_title,
            pen.aligned(Align::Right),
        );

        let (across, up) = self.scales(
            canvas,
            spots,
            Area {
                top,
                bottom,
                ..area
            },
        );
        let left = area.left + tick_width(canvas, up, self.up.is_percentage);
        let plot = Area::between((left, area.right), (top, bottom));
        let x = |amount: f64| across.position(amount, (plot.left + 14.0, plot.right - 14.0));
        let y = |amount: f64| up.position(amount, (plot.bottom, plot.top));
        let point = |spot: &Spot| (x(spot.across.amount), y(spot.up.amount));

        let corner = spots
            .first()
            .and_then(|first| self.shade_better_corner(canvas, plot, point(first)));
        level_grid(canvas, plot, Align::Right, up, self.up.is_percentage);
        canvas.keep_clear((plot.left, bottom), (plot.right, bottom));
        let quiet = canvas.quiet_pen(SMALL).aligned(Align::Centre);
        for (tick, text) in ticks(across, self.across.is_percentage) {
            canvas.rule(
                (x(tick), bottom),
                (x(tick), bottom + 4.0),
                1.0,
                canvas.colours.secondary,
            );
            canvas.text_if_free(
                (x(tick), bottom + 15.0),
                &text,
                quiet,
                canvas.area.grown(-4.0),
            );
        }
        for spot in spots.iter().rev() {
            let (at, [left, right], [low, high]) =
                (point(spot), spot.across.ends(), spot.up.ends());
            // A whisker that the dot would hide needs no note.
            if x(right) - x(left) > 12.0 {
                canvas.whisker((x(left), at.1), (x(right), at.1));
            }
            if y(low) - y(high) > 12.0 {
                canvas.whisker((at.0, y(low)), (at.0, y(high)));
            }
            let mut colour = canvas.colours.fill(spot.name.hue);
            if spot.name.hue.is_plain() {
                colour = colour.toward(canvas.colours.secondary, 0.5);
            }
            canvas.dot(spot.side, at, 5.0, colour);
        }

        let bounds = Area {
            top: plot.top - 22.0,
            ..plot.grown(6.0)
        };
        label_spots(
            canvas,
            spots.iter().map(|spot| (point(spot), spot)),
            Area { left, ..bounds },
            corner,
        );
        if let Some(corner) = corner.filter(|corner| corner.width().min(corner.height()) > 1.0) {
            self.name_better_corner(canvas, corner);
        }
        end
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
    /// The scales across and up, for a plot of about this size.
    fn scales(&self, canvas: &mut Canvas, spots: &[Spot], plot: Area) -> (Scale, Scale) {
        // The lowest dot needs room above the axis, and the outermost need room for their names.
        let left_to_right = |a: &&Spot, b: &&Spot| a.across.amount.total_cmp(&b.across.amount);
        let room = |spot: Option<&Spot>| {
            let width = spot.map_or(0.0, |spot| {
                canvas.width(&spot.name.text, canvas.pen(13.5).bold())
            });
            (width / plot.width()).min(if canvas.is_narrow() { 0.4 } else { 0.22 })
        };
        let spare = (
            room(spots.iter().min_by(left_to_right)),
            room(spots.iter().max_by(left_to_right)),
        );
        let steps = if canvas.is_narrow() { 6.0 } else { 11.0 };
        let across = self.across.scale(
            spots.iter().flat_map(|spot| spot.across.ends()),
            spare,
            steps,
        );
        let steps = (plot.height() / 27.0).clamp(2.0, 6.0);
        let up = self.up.scale(
            spots.iter().flat_map(|spot| spot.up.ends()),
            (0.05, 0.0),
            steps,
        );
        if across.low > 0.0 && up.low > 0.0 {
            canvas.note("Neither axis starts at 0.");
        } else if across.low > 0.0 || up.low > 0.0 {
            canvas.note("One axis does not start at 0.");
        }
        (across, up)
    }

    fn shade_better_corner(&self, canvas: &mut Canvas, plot: Area, (x, y): Point) -> Option<Area> {
        if !self.has_better_corner {
            return None;
        }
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
            canvas.dashed_rule((x, y), end, canvas.colours.paper.toward(accent, 0.45));
        }
        Some(corner)
    }

    fn name_better_corner(&self, canvas: &mut Canvas, corner: Area) {
        let text = "Better on both counts";
        let pen = canvas.pen(SMALL).coloured(canvas.colours.text(Hue::Accent));
        // The best corner of the shading is tried first.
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
            canvas.note(format!("Shaded: {}.", text.to_lowercase()));
        }
    }
}

impl Axis {
    /// A scale with these shares of its range to spare at each end, though not past 0 or 100% for
    /// that alone.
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
