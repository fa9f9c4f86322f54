//! Level bars of one length, each split into its shares, in groups.

use super::legend::{blocks, legend};
use super::margins::{Stand, margin, note_the_widest};
use super::row_names::RowNames;
use super::{Drawn, Heading, LABEL, SMALL, Value, how_many, note_the_rest};
use crate::report::drawing::{Align, Area, Canvas, Pen};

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
    /// Each with the share of every part. They add up to 1, or to 0 if there is nothing to share.
    pub rows: Vec<(Heading, Vec<Value>)>,
}

impl Group {
    /// The most room that [`Self::draw_heading`] takes.
    fn heading_height(&self, canvas: &Canvas) -> f64 {
        if self.name.is_empty() {
            0.0
        } else if canvas.is_narrow() {
            90.0
        } else {
            25.0
        }
    }

    /// Writes the name and the description from the top of an area. Returns where they end.
    fn draw_heading(&self, canvas: &mut Canvas, area: Area) -> f64 {
        if self.name.is_empty() {
            return area.top;
        }
        let pen = canvas.pen(LABEL).bold();
        if canvas.is_narrow() {
            let quiet = canvas.quiet_pen(canvas.least_size());
            let name = canvas.wrap(&self.name, pen, area.width(), 2);
            let about = canvas.wrap(&self.about, quiet, area.width(), 3);
            let top = canvas.paragraph((area.left, area.top + 8.0), &name, pen);
            return canvas.paragraph((area.left, top), &about, quiet) + 3.0;
        }
        let quiet = canvas.quiet_pen(13.0);
        let name = canvas.cut(&self.name, pen, area.width() * 0.7);
        let left = canvas.text((area.left, area.top + 14.0), &name, pen).right + 8.0;
        let about = canvas.cut(&self.about, quiet, area.right - left);
        canvas.text((left, area.top + 14.3), &about, quiet);
        area.top + self.heading_height(canvas)
    }
}

impl Drawn for Stacks {
    fn draw(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let Some(first) = self.groups.first() else {
            return area.top;
        };
        let mut y = legend(canvas, area, &blocks(&self.parts));
        let (room, head) = (area.bottom - y, first.heading_height(canvas));
        let most_rows = self
            .groups
            .iter()
            .map(|group| group.rows.len())
            .max()
            .unwrap_or(1);
        let all_rows = self.groups.iter().flat_map(|group| &group.rows);
        let names: Vec<&str> = all_rows.map(|(name, _)| name.text.as_str()).collect();
        let pen = canvas
            .pen(if canvas.is_narrow() { SMALL } else { 13.5 })
            .bold();

        // A narrow chart has one pitch, with room for margins. A wide one fills its height.
        let narrow_names = canvas
            .is_narrow()
            .then(|| RowNames::narrow(canvas, &names, pen, area.width() * 0.25, area.width()));
        let (least_pitch, most_pitch) = match &narrow_names {
            Some(names) => {
                let has_margins = self
                    .values()
                    .into_iter()
                    .any(|share| margin(share).is_some());
                let pitch = names.height + if has_margins { 36.0 } else { 27.0 };
                (pitch, pitch)
            }
            None => (19.0, 72.0),
        };
        let rows = most_rows.min(how_many(room - head, least_pitch));
        let groups = self
            .groups
            .len()
            .min(how_many(room, head + rows as f64 * least_pitch));
        note_the_rest(canvas, rows, most_rows, self.things);
        note_the_rest(canvas, groups, self.groups.len(), "variants");
        let pitch = ((room / groups as f64 - head) / rows as f64).min(most_pitch);
        let names = narrow_names
            .unwrap_or_else(|| RowNames::beside(canvas, &names, pen, area.width() * 0.3, pitch));

        let (mut first_name, mut shown) = (0, Vec::new());
        for group in &self.groups[..groups] {
            y = group.draw_heading(canvas, Area { top: y, ..area });
            for (index, (heading, shares)) in group.rows.iter().take(rows).enumerate() {
                let pen = pen.coloured(canvas.colours.text(heading.hue));
                names.write(canvas, first_name + index, area.left, (y, y + pitch), pen);
                let gap = 0.07 * (pitch - names.height);
                let bar = Area::between(
                    (area.left + names.width, area.right),
                    (y + names.height + gap, y + pitch - gap),
                );
                self.draw_bar(canvas, bar, shares);
                shown.extend(shares);
                y += pitch;
            }
            first_name += group.rows.len();
        }
        note_the_widest(canvas, shown);
        y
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
            let size = if canvas.is_narrow() { 12.0 } else { 13.0 };
            let pen = canvas
                .pen(size)
                .aligned(Align::Centre)
                .coloured(fill.lettering());
            label_piece(canvas, piece, &part.text, share, pen);
            left += width;
        }
    }
}

/// Writes as much as fits. The margin matters more than the name, which the legend gives too.
fn label_piece(canvas: &mut Canvas, piece: Area, name: &str, share: &Value, pen: Pen) {
    let named = format!("{name} {}", share.text);
    let texts = [&named, &share.text, share.text.trim_end_matches('%')];
    if let Some(margin) = margin(share) {
        for text in texts {
            let fits = |stand: &Stand| stand.fits(canvas, piece, text, &margin, pen);
            if let Some(stand) = [Stand::Below, Stand::Beside].into_iter().find(fits) {
                return stand.write(canvas, piece, text, &margin, pen);
            }
        }
    }
    let fits = |text: &&str| canvas.width(text, pen) + 4.0 <= piece.width();
    if let Some(text) = texts.into_iter().find(fits) {
        canvas.text(piece.centre(), text, pen);
    }
}
