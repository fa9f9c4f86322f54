//! Rows of coloured counts, one for each zone, with the chance of each row as a bar.

use super::legend::{blocks, legend};
use super::{Drawn, Heading, LABEL, SMALL, Value, how_many, texts};
use crate::report::drawing::{Align, Area, Canvas, Hue, Pen, Scale};
use crate::report::figures;

#[derive(Debug, Clone, PartialEq)]
pub struct Spreads {
    pub zones: Vec<Heading>,
    /// Likeliest first: the count in each zone, and the chance of that.
    pub rows: Vec<(Vec<i64>, Value)>,
    /// How many of the first rows tie as the likeliest.
    pub leaders: usize,
    /// Whether there are spreads besides `rows`.
    pub has_more: bool,
}

impl Spreads {
    /// The first rows, at most so many.
    fn shown(&self, canvas: &mut Canvas, most: usize) -> &[(Vec<i64>, Value)] {
        let room = self.rows.len().min(most);
        // Stop between two chances if that is not much sooner, so that no spread is shown while its
        // equal is not.
        let is_between = |&count: &usize| {
            self.rows
                .get(count)
                .is_none_or(|next| self.rows[count - 1].1.amount - next.1.amount > 1e-12)
        };
        let rows = &self.rows[..(room * 2 / 3 + 1..=room).rfind(is_between).unwrap_or(room)];
        if rows.len() < self.rows.len() || self.has_more {
            let all = rows.iter().map(|(_, chance)| chance.amount).sum();
            let mut share = figures::percent(all, figures::Unit::Percent.decimals_to_show(all, 0));
            if rows.iter().any(|(_, chance)| chance.interval.is_some()) {
                share = format!("{}{share}", figures::SIMULATED_MARK);
            }
            canvas.note(format!(
                "These {} spreads, the commonest, make up {share} of turns.",
                rows.len()
            ));
        }
        rows
    }

    /// Names the zones, whose counts are `width` apart. Returns where the rows start.
    fn draw_zones(&self, canvas: &mut Canvas, area: Area, width: f64, pen: Pen) -> f64 {
        let mut names = canvas.wrap_names(&texts(&self.zones), pen, width - 4.0, 1);
        let is_any_cut = names.iter().flatten().any(|name| name.contains('…'));
        let mut top = area.top;
        if is_any_cut && (canvas.is_narrow() || width < 50.0) {
            let numbers = 1..=names.len();
            if canvas.is_narrow() {
                let numbered = |(number, zone): (usize, &Heading)| {
                    Heading::new(format!("{number}: {}", zone.text), zone.hue)
                };
                let key: Vec<Heading> = numbers.clone().zip(&self.zones).map(numbered).collect();
                top = legend(canvas, area, &blocks(&key));
            } else {
                canvas.note("Zones are numbered from the left.");
            }
            let sign = if width < 30.0 { "" } else { "#" };
            names = numbers
                .map(|number| vec![canvas.cut(&format!("{sign}{number}"), pen, width - 1.0)])
                .collect();
        }
        for (index, (zone, name)) in self.zones.iter().zip(&names).enumerate() {
            let x = area.left + (index as f64 + 0.5) * width - 1.5;
            canvas.lines(
                (x, top + 8.0),
                name,
                pen.coloured(canvas.colours.text(zone.hue)),
            );
        }
        top + 20.0
    }
}

fn draw_count(canvas: &mut Canvas, area: Area, count: i64, hue: Hue, pen: Pen) {
    let (fill, pen) = if count == 0 {
        (
            canvas.colours.band,
            pen.bold_if(false).coloured(canvas.colours.secondary),
        )
    } else {
        let fill = canvas.colours.fill(hue);
        (fill, pen.coloured(fill.lettering()))
    };
    canvas.block(area, fill);
    canvas.text(
        area.centre(),
        &canvas.cut(&count.to_string(), pen, area.width()),
        pen,
    );
}

impl Drawn for Spreads {
    fn draw(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let is_narrow = canvas.is_narrow();
        let (size, least_width, share) = if is_narrow {
            (canvas.least_size(), 30.0, 0.6)
        } else {
            (13.0, 52.0, 0.66)
        };
        let pen = canvas.pen(size).bold().aligned(Align::Centre);
        let most_width = area.width() * share / self.zones.len() as f64;
        let named_width = canvas.widest(texts(&self.zones), pen) + 8.0;
        // Zones that must be numbered need no room for their names.
        let is_numbered = is_narrow && named_width - 4.0 > most_width.min(120.0);
        let width = if is_numbered {
            least_width
        } else {
            named_width.clamp(least_width, 120.0)
        }
        .min(most_width);
        let top = self.draw_zones(canvas, area, width, pen);
        let left = area.left + self.zones.len() as f64 * width + 8.0;
        canvas.text(
            (left, top - 12.0),
            "Chance in a turn",
            canvas.quiet_pen(size),
        );

        let (most_rows, most_pitch) = if is_narrow {
            (16, 25.0)
        } else {
            (usize::MAX, 76.0)
        };
        let rows = self.shown(canvas, how_many(area.bottom - top, 19.0).min(most_rows));
        let pitch = ((area.bottom - top) / rows.len() as f64).clamp(19.0, most_pitch);
        let height = (pitch * 0.82).min(50.0);
        let figure_pen = canvas.pen(if is_narrow { SMALL } else { LABEL });
        let chances = || rows.iter().map(|(_, chance)| chance);
        let figure_width = canvas.widest(chances().map(|chance| &chance.text), figure_pen.bold());
        let scale = Scale::tight(chances().flat_map(Value::ends).chain([0.0]));
        let x = |amount: f64| scale.position(amount, (left, area.right - figure_width - 5.0));

        for (index, (counts, chance)) in rows.iter().enumerate() {
            let y = top + (index as f64 + 0.5) * pitch;
            let down = (y - height / 2.0, y + height / 2.0);
            for (zone, (heading, &count)) in self.zones.iter().zip(counts).enumerate() {
                let start = area.left + zone as f64 * width;
                draw_count(
                    canvas,
                    Area::between((start, start + width - 3.0), down),
                    count,
                    heading.hue,
                    pen,
                );
            }
            let is_leader = index < self.leaders;
            let fill = canvas
                .colours
                .fill(if is_leader { Hue::Strong } else { Hue::Plain });
            canvas.bar(Area::between((left, x(chance.amount)), down), fill);
            let [low, high] = chance.ends();
            canvas.whisker((x(low), y), (x(high), y));
            canvas.text(
                (x(high) + 5.0, y),
                &chance.text,
                figure_pen.bold_if(is_leader),
            );
        }
        top + rows.len() as f64 * pitch
    }

    fn phrases(&self) -> Vec<String> {
        self.rows
            .iter()
            .map(|(counts, chance)| format!("{}: {}", written(counts), chance.text))
            .collect()
    }

    fn values(&self) -> Vec<&Value> {
        self.rows.iter().map(|(_, chance)| chance).collect()
    }
}

/// `1-0-2`.
pub fn written(counts: &[i64]) -> String {
    counts
        .iter()
        .map(i64::to_string)
        .collect::<Vec<_>>()
        .join("-")
}
