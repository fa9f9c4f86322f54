//! One face of a font, which measures characters and shapes runs of text. Lengths are in ems.

use std::sync::{Arc, Mutex, PoisonError};

use rustybuzz::ttf_parser::{self, GlyphId, Tag};
use rustybuzz::{Direction, Face, Script, ShapePlan, UnicodeBuffer};

use crate::host::Font;

/// The glyph that stands for a missing character.
const NOTDEF: GlyphId = GlyphId(0);

self_cell::self_cell!(
    /// A font's bytes, and the tables that point into them.
    struct Parsed {
        owner: Arc<[u8]>,
        #[covariant]
        dependent: Face,
    }
);

type PlanKey = (Script, Direction);

pub(super) struct Typeface {
    parsed: Parsed,
    /// The advance of each ASCII character, since layout measures far more text than it draws.
    ascii: [Option<f64>; 128],
    /// A plan for each script and direction shaped so far.
    plans: Mutex<Vec<(PlanKey, Arc<ShapePlan>)>>,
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

/// Whether a font claims every character, and draws a box for each, as one on macOS does. Such a
/// font should say so in its header. One that does not still has one glyph for a whole alphabet.
pub fn is_last_resort(face: &ttf_parser::Face) -> bool {
    const FLAGS: usize = 16;
    const LAST_RESORT: u8 = 0x40;
    let header = face.raw_face().table(Tag::from_bytes(b"head"));
    let flags = header.and_then(|header| header.get(FLAGS));
    let [a, b] = ['a', 'b'].map(|letter| face.glyph_index(letter).filter(|&id| id != NOTDEF));
    flags.is_some_and(|flags| flags & LAST_RESORT != 0) || a.is_some() && a == b
}

impl Typeface {
    /// `None` if the bytes hold no font at that index, or one that has only boxes.
    pub fn new(font: &Font) -> Option<Arc<Self>> {
        let parsed = Parsed::try_new(font.bytes.clone(), |bytes| {
            let face = Face::from_slice(bytes, font.index);
            face.filter(|face| !is_last_resort(face)).ok_or(())
        });
        let mut face = Self {
            parsed: parsed.ok()?,
            ascii: [None; 128],
            plans: Mutex::default(),
        };
        face.ascii = std::array::from_fn(|code| face.read_advance(char::from(code as u8)));
        Some(Arc::new(face))
    }

    pub fn font(&self) -> &Face<'_> {
        self.parsed.borrow_dependent()
    }

    pub fn ems(&self, font_units: impl Into<f64>) -> f64 {
        font_units.into() / f64::from(self.font().units_per_em())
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
        let glyph = self.font().glyph_index(character)?;
        Some(self.ems(self.font().glyph_hor_advance(glyph)?))
    }

    /// Shapes text that runs one way, and adds it to the right of a line.
    pub fn shape(self: &Arc<Self>, text: &str, direction: Direction, line: &mut Line) {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let plan = self.plan((buffer.script(), direction));
        let buffer = rustybuzz::shape_with_plan(self.font(), &plan, buffer);
        for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            line.glyphs.push(Glyph {
                face: self.clone(),
                id: GlyphId(glyph.glyph_id as u16),
                x: line.width + self.ems(position.x_offset),
                y: self.ems(position.y_offset),
            });
            line.width += self.ems(position.x_advance);
        }
    }

    /// Adds the face's box for a missing character to a line, in the middle of this much room.
    pub fn add_box(self: &Arc<Self>, room: f64, line: &mut Line) {
        let width = self.ems(self.font().glyph_hor_advance(NOTDEF).unwrap_or(0));
        line.glyphs.push(Glyph {
            face: self.clone(),
            id: NOTDEF,
            x: line.width + (room - width) / 2.0,
            y: 0.0,
        });
        line.width += room;
    }

    fn plan(&self, key: PlanKey) -> Arc<ShapePlan> {
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, plan)) = plans.iter().find(|(known, _)| *known == key) {
            return plan.clone();
        }
        let (script, direction) = key;
        let plan = Arc::new(ShapePlan::new(
            self.font(),
            direction,
            Some(script),
            None,
            &[],
        ));
        plans.push((key, plan.clone()));
        plan
    }
}
