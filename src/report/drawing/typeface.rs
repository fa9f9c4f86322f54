//! One face of a font, which measures characters and shapes runs of text. Lengths are in ems.

use std::sync::{Arc, Mutex, PoisonError};

use harfrust::font::Blob;
use harfrust::{Buffer, Direction, GlyphId, ShapeOptions, ShapePlan, ShapePlanKey, ShaperFont};

pub(super) struct Typeface {
    pub font: harfrust::Font,
    /// The advance of each ASCII character, since layout measures far more text than it draws.
    ascii: [Option<f64>; 128],
    /// A plan for each script and direction shaped so far.
    plans: Mutex<Vec<Arc<ShapePlan>>>,
}

/// Glyphs from left to right, as the shaper has kerned, joined and placed them.
#[derive(Default)]
pub(super) struct Line {
    pub glyphs: Vec<Glyph>,
    pub width: f64,
}

#[cfg_attr(
    not(any(test, feature = "png")),
    expect(dead_code, reason = "only the rasteriser reads glyphs")
)]
pub(super) struct Glyph {
    pub face: Arc<Typeface>,
    pub id: GlyphId,
    /// From the start of the line.
    pub x: f64,
    /// Up from the baseline.
    pub y: f64,
}

impl Typeface {
    /// `None` if the bytes hold no font at that index.
    pub fn new(bytes: Blob, index: u32) -> Option<Arc<Self>> {
        let mut face = Self {
            font: harfrust::Font::new(bytes, index).filter(|font| font.units_per_em() > 0)?,
            ascii: [None; 128],
            plans: Mutex::default(),
        };
        face.ascii = std::array::from_fn(|code| face.read_advance(char::from(code as u8)));
        Some(Arc::new(face))
    }

    pub fn ems(&self, font_units: impl Into<f64>) -> f64 {
        font_units.into() / f64::from(self.font.units_per_em())
    }

    pub fn has(&self, character: char) -> bool {
        self.advance(character).is_some()
    }

    /// A character's width without kerning. `None` if the face lacks it.
    pub fn advance(&self, character: char) -> Option<f64> {
        match self.ascii.get(character as usize) {
            Some(&advance) => advance,
            None => self.read_advance(character),
        }
    }

    fn read_advance(&self, character: char) -> Option<f64> {
        let glyph = self.font.charmap().map_unicode(character)?;
        Some(self.ems(self.font.glyph_metrics().h_advance(glyph)))
    }

    /// Shapes text that runs one way, and adds it to the right of a line.
    pub fn shape(self: &Arc<Self>, text: &str, direction: Direction, line: &mut Line) {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let plan = self.plan(&buffer, direction);
        let options = ShapeOptions::new().plan(Some(&plan));
        if harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, options).is_err() {
            return;
        }
        for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            line.glyphs.push(Glyph {
                face: self.clone(),
                id: GlyphId::new(glyph.glyph_id),
                x: line.width + self.ems(position.x_offset),
                y: self.ems(position.y_offset),
            });
            line.width += self.ems(position.x_advance);
        }
    }

    /// Adds the face's box for a missing character to a line, in the middle of this much room.
    pub fn add_box(self: &Arc<Self>, room: f64, line: &mut Line) {
        let width = self.ems(self.font.glyph_metrics().h_advance(GlyphId::NOTDEF));
        line.glyphs.push(Glyph {
            face: self.clone(),
            id: GlyphId::NOTDEF,
            x: line.width + (room - width) / 2.0,
            y: 0.0,
        });
        line.width += room;
    }

    fn plan(&self, buffer: &Buffer, direction: Direction) -> Arc<ShapePlan> {
        let key = ShapePlanKey::new(&self.font, buffer.script(), direction);
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plan) = plans.iter().find(|plan| key.matches(plan)) {
            return plan.clone();
        }
        let plan = ShapePlan::new(&self.font, direction, buffer.script(), None, &[]);
        plans.push_mut(Arc::new(plan)).clone()
    }
}
