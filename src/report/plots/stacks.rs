//! Level bars of one length, each split into its shares, in groups.

use super::{Drawn, Heading, LABEL, Value, legend, note_the_rest};
use crate::report::drawing::{Align, Area, Canvas};

#[derive(Debug, Clone, PartialEq)]
pub struct Stacks {
    pub parts: Vec<Heading>,
    pub groups: Vec<Group>,
    /// What the rows of a group are, in the plural.
    pub things: &'static str,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Group {
    /// A lone group needs none.
    pub name: String,
    pub about: String,
    /// Each with the share of every part. They add up to 1, or to 0 where there is nothing to share.
    pub rows: Vec<(Heading, Vec<Value>)>,
}

const LEAST_PITCH: f64 = 19.0;

impl Drawn for Stacks {
    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let Some(first) = self.groups.first() else {
            return;
        };
        let mut y = legend(canvas, area, &self.parts);
        let heading_height = if first.name.is_empty() { 0.0 } else { 25.0 };
        let most_rows = self
            .groups
            .iter()
            .map(|group| group.rows.len())
            .max()
            .unwrap_or(1);
        let rows = most_rows.min(super::how_many(
            area.bottom - y - heading_height,
            LEAST_PITCH,
        ));
        let groups = self.groups.len().min(super::how_many(
            area.bottom - y,
            heading_height + rows as f64 * LEAST_PITCH,
        ));
        note_the_rest(canvas, rows, most_rows, self.things);
        note_the_rest(canvas, groups, self.groups.len(), "variants");
        let pitch = (((area.bottom - y) / groups as f64 - heading_height) / rows as f64).min(72.0);

        let pen = canvas.pen(13.5).bold();
        let all_names = self.groups[..groups]
            .iter()
            .flat_map(|group| &group.rows)
            .map(|(name, _)| &name.text);
        let names_width = canvas.widest(all_names, pen).min(area.width() * 0.3);
        for group in &self.groups[..groups] {
            if heading_height > 0.0 {
                let (pen, quiet) = (canvas.pen(LABEL).bold(), canvas.quiet_pen(13.0));
                let name = canvas.text(
                    (area.left, y + 14.0),
                    &canvas.cut(&group.name, pen, area.width() * 0.7),
                    pen,
                );
                let about = canvas.cut(&group.about, quiet, area.right - name.right - 8.0);
                canvas.text((name.right + 8.0, y + 14.3), &about, quiet);
                y += heading_height;
            }
            let names: Vec<&str> = group
                .rows
                .iter()
                .take(rows)
                .map(|(name, _)| name.text.as_str())
                .collect();
            let names =
                canvas.wrap_names(&names, pen, names_width, if pitch > 36.0 { 2 } else { 1 });
            for ((heading, shares), name) in group.rows.iter().zip(&names) {
                canvas.lines(
                    (area.left, y + pitch / 2.0),
                    name,
                    pen.coloured(canvas.colours.text(heading.hue)),
                );
                let bar = Area::between(
                    (area.left + names_width + 12.0, area.right),
                    (y + pitch * 0.07, y + pitch * 0.93),
                );
                self.draw_bar(canvas, bar, shares);
                y += pitch;
            }
        }
    }

    fn phrases(&self) -> Vec<String> {
        let phrase = |group: &Group, (name, shares): &(Heading, Vec<Value>)| {
            let shares = self
                .parts
                .iter()
                .zip(shares)
                .filter(|(_, share)| share.amount > 0.0);
            let shares: Vec<String> = shares
                .map(|(part, share)| format!("{} {}", part.text, share.text))
                .collect();
            format!("{} {}: {}", group.name, name.text, shares.join(", "))
        };
        self.groups
            .iter()
            .flat_map(|group| group.rows.iter().map(move |row| phrase(group, row)))
            .collect()
    }

    fn values(&self) -> Vec<&Value> {
        self.groups
            .iter()
            .flat_map(|group| &group.rows)
            .flat_map(|(_, shares)| shares)
            .collect()
    }
}

impl Stacks {
    fn draw_bar(&self, canvas: &mut Canvas, bar: Area, shares: &[Value]) {
        if shares.iter().all(|share| share.amount <= 0.0) {
            canvas.text((bar.left, bar.centre().1), "none", canvas.quiet_pen(13.0));
        }
        let mut left = bar.left;
        for (part, share) in self
            .parts
            .iter()
            .zip(shares)
            .filter(|(_, share)| share.amount > 0.0)
        {
            let width = share.amount * bar.width();
            let piece = Area {
                left,
                right: left + (width - 1.0).max(0.0),
                ..bar
            };
            let fill = canvas.colours.fill(part.hue);
            canvas.block(piece, fill);
            let pen = canvas
                .pen(12.5)
                .aligned(Align::Centre)
                .coloured(fill.lettering());
            let texts = [
                &format!("{} {}", part.text, share.text),
                &share.text,
                share.text.trim_end_matches('%'),
            ];
            if let Some(text) = texts
                .into_iter()
                .find(|text| canvas.width(text, pen) + 4.0 <= piece.width())
            {
                canvas.text(piece.centre(), text, pen);
            }
            left += width;
        }
    }
}
