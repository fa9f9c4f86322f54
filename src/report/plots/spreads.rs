//! Rows of coloured counts, one for each zone, with the chance of each row as a bar.

use super::{Drawn, Heading, LABEL, Value, how_many, texts};
use crate::report::drawing::{Align, Area, Canvas, Hue, Scale};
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

impl Drawn for Spreads {
    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let top = area.top + 20.0;
        let room = self.rows.len().min(how_many(area.bottom - top, 19.0));
        // Stop between two chances if that is not much sooner, so that no spread is shown while its equal is not.
        let is_between = |&count: &usize| {
            self.rows
                .get(count)
                .is_none_or(|next| self.rows[count - 1].1.amount - next.1.amount > 1e-12)
        };
        let rows = &self.rows[..(room * 2 / 3 + 1..=room).rfind(is_between).unwrap_or(room)];
        if rows.len() < self.rows.len() || self.has_more {
            let share = figures::percent(rows.iter().map(|(_, chance)| chance.amount).sum(), 0);
            canvas.note(format!(
                "These {} spreads, the commonest, make up {share} of turns.",
                rows.len()
            ));
        }
        let pitch = ((area.bottom - top) / rows.len() as f64).min(76.0);
        let pen = canvas.pen(13.0).bold().aligned(Align::Centre);
        let most_for_zones = area.width() * 0.66 / self.zones.len() as f64;
        let width = (canvas.widest(texts(&self.zones), pen) + 8.0)
            .clamp(52.0, 120.0)
            .min(most_for_zones);
        let x = |zone: usize| area.left + (zone as f64 + 0.5) * width - 2.0;

        let mut names = canvas.wrap_names(&texts(&self.zones), pen, width - 4.0, 1);
        if width < 50.0 && names.iter().flatten().any(|name| name.contains('…')) {
            names = (1..=names.len())
                .map(|number| vec![format!("#{number}")])
                .collect();
            canvas.note("Zones are numbered from the left.");
        }
        for (place, (zone, name)) in self.zones.iter().zip(&names).enumerate() {
            canvas.lines(
                (x(place), top - 12.0),
                name,
                pen.coloured(canvas.colours.text(zone.hue)),
            );
        }
        let left = area.left + self.zones.len() as f64 * width + 10.0;
        canvas.text(
            (left, top - 12.0),
            "Chance in a turn",
            canvas.quiet_pen(13.0),
        );

        let figure_width = canvas.widest(
            rows.iter().map(|(_, chance)| &chance.text),
            canvas.pen(LABEL).bold(),
        );
        let scale = Scale::tight(
            rows.iter()
                .flat_map(|(_, chance)| chance.ends())
                .chain([0.0]),
        );
        let end = |amount: f64| scale.place(amount, (left, area.right - figure_width - 6.0));
        for (place, (counts, chance)) in rows.iter().enumerate() {
            let (y, height) = (top + (place as f64 + 0.5) * pitch, (pitch * 0.82).min(50.0));
            for (zone, (heading, &count)) in self.zones.iter().zip(counts).enumerate() {
                let fill = if count == 0 {
                    canvas.colours.band
                } else {
                    canvas.colours.fill(heading.hue)
                };
                let pen = pen.bold_if(count != 0).coloured(if count == 0 {
                    canvas.colours.secondary
                } else {
                    fill.lettering()
                });
                canvas.block(Area::around((x(zone), y), width - 4.0, height), fill);
                canvas.text(
                    (x(zone), y),
                    &canvas.cut(&count.to_string(), pen, width - 4.0),
                    pen,
                );
            }
            let hue = if place < self.leaders {
                Hue::Strong
            } else {
                Hue::Plain
            };
            canvas.block(
                Area::between(
                    (left, end(chance.amount)),
                    (y - height / 2.0, y + height / 2.0),
                ),
                canvas.colours.fill(hue),
            );
            let [low, high] = chance.ends();
            canvas.whisker((end(low), y), (end(high), y));
            canvas.text(
                (end(high) + 6.0, y),
                &chance.text,
                canvas.pen(LABEL).bold_if(place < self.leaders),
            );
        }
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
