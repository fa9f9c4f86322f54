//! Text that the renderer has set in, its pixels out.
//!
//! Filling the outline of every letter would take most of a chart's time, so each is filled once and then stamped.

use std::sync::{Arc, PoisonError, RwLock};

use resvg::tiny_skia::{FillRule, Mask, PathBuilder, Pixmap, Transform};
use resvg::usvg::layout::PositionedGlyph;
use resvg::usvg::{self, FontKey, FontResolver, GlyphId, Node, Paint};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

/// Letters are placed to this fraction of a pixel across, and on whole pixels down.
const PLACES_IN_A_PIXEL: i32 = 2;

/// The steps from paper to ink at a letter's edge. More would only make the file larger.
const SHADES: u32 = 7;

/// A letter's font, glyph, size as bits, and place within a pixel.
type Key = (FontKey, GlyphId, u32, i32);

struct Stamp {
    /// From the letter's origin to the mask's top left corner.
    offset: (i32, i32),
    mask: Mask,
}

#[derive(Default)]
pub struct Stamps(RwLock<FxHashMap<Key, Option<Arc<Stamp>>>>);

impl Stamps {
    /// Paints all the text of a tree over an opaque picture.
    pub fn print(&self, tree: &usvg::Tree, fonts: &dyn FontResolver, picture: &mut Pixmap) {
        for node in tree.root().children() {
            let Node::Text(text) = node else { continue };
            for span in text.layouted() {
                let Some(Paint::Color(ink)) = span.fill.as_ref().map(usvg::Fill::paint) else {
                    continue;
                };
                for glyph in &span.positioned_glyphs {
                    let origin = glyph.transform();
                    let x = (origin.tx * PLACES_IN_A_PIXEL as f32).round() as i32;
                    if let Some(stamp) = self.stamp(glyph, x.rem_euclid(PLACES_IN_A_PIXEL), fonts) {
                        let origin = (x.div_euclid(PLACES_IN_A_PIXEL), origin.ty.round() as i32);
                        stamp.press(origin, [ink.red, ink.green, ink.blue], picture);
                    }
                }
            }
        }
    }

    fn stamp(
        &self,
        glyph: &PositionedGlyph,
        place: i32,
        fonts: &dyn FontResolver,
    ) -> Option<Arc<Stamp>> {
        let key = (glyph.font, glyph.id, glyph.font_size().to_bits(), place);
        if let Some(stamp) = self
            .0
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&key)
        {
            return stamp.clone();
        }
        let stamp = Stamp::cut(glyph, place as f32 / PLACES_IN_A_PIXEL as f32, fonts).map(Arc::new);
        self.0
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(key, stamp.clone());
        stamp
    }
}

impl Stamp {
    /// Empty for a glyph with no ink.
    fn cut(glyph: &PositionedGlyph, shift: f32, fonts: &dyn FontResolver) -> Option<Self> {
        let data = fonts.load(glyph.font)?;
        let font = FontRef::from_index(data.as_bytes(), data.index).ok()?;
        let mut outline = Outline(PathBuilder::new());
        let settings = (Size::new(glyph.font_size()), LocationRef::default());
        font.outline_glyphs()
            .get(glyph.id.into())?
            .draw(settings, &mut outline)
            .ok()?;
        // A font's y runs up, and a picture's down.
        let path = outline
            .0
            .finish()?
            .transform(Transform::from_row(1.0, 0.0, 0.0, -1.0, shift, 0.0))?;
        let bounds = path.bounds().round_out()?;
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        mask.fill_path(
            &path,
            FillRule::Winding,
            true,
            Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32),
        );
        for cover in mask.data_mut() {
            *cover = ((u32::from(*cover) * SHADES + 127) / 255 * 255 / SHADES) as u8;
        }
        Some(Self {
            offset: (bounds.x(), bounds.y()),
            mask,
        })
    }

    fn press(&self, origin: (i32, i32), ink: [u8; 3], picture: &mut Pixmap) {
        let (width, height) = (picture.width() as i32, picture.height() as i32);
        let pixels = picture.data_mut().as_chunks_mut::<4>().0;
        for (y, row) in
            (origin.1 + self.offset.1..).zip(self.mask.data().chunks(self.mask.width() as usize))
        {
            for (x, &cover) in (origin.0 + self.offset.0..).zip(row) {
                if cover > 0 && (0..width).contains(&x) && (0..height).contains(&y) {
                    let cover = u32::from(cover);
                    for (channel, ink) in pixels[y as usize * width as usize + x as usize]
                        .iter_mut()
                        .zip(ink)
                    {
                        *channel =
                            ((u32::from(ink) * cover + u32::from(*channel) * (255 - cover) + 127)
                                / 255) as u8;
                    }
                }
            }
        }
    }
}

struct Outline(PathBuilder);

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
