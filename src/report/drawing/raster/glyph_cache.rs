//! Glyph cache: rasterises each glyph once, and copies it wherever it appears.
//!
//! Filling every outline with tiny-skia is slower, and its many shades make larger files.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use tiny_skia::{FillRule, Mask, PathBuilder, Pixmap, Transform};

use crate::report::drawing::Point;
use crate::report::drawing::typeface::Glyph;

/// Glyphs are placed to this fraction of a pixel across, and on whole pixels down.
const SUBPIXELS: i32 = 2;

/// The steps from paper to ink at a glyph's edge. More would only make the file larger.
const SHADES: u32 = 7;

/// No real glyph is more ems wide or high. One in a damaged font could use up the memory.
const LARGEST_GLYPH: f32 = 16.0;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// The face's address. [`Fonts`](crate::report::drawing::Fonts) keeps it as long as the cache.
    face: usize,
    glyph: GlyphId,
    em_bits: u32,
    subpixel: i32,
}

struct Bitmap {
    /// From the glyph's origin to the mask's top left corner.
    offset: (i32, i32),
    coverage: Mask,
}

/// A glyph with no ink has no bitmap.
#[derive(Default)]
pub struct GlyphCache(RwLock<FxHashMap<Key, Option<Arc<Bitmap>>>>);

impl GlyphCache {
    /// Paints a glyph over an opaque picture. `em` and `origin` are in pixels.
    pub(super) fn paint(
        &self,
        glyph: &Glyph,
        em: f32,
        origin: Point,
        ink: [u8; 3],
        picture: &mut Pixmap,
    ) {
        let x = (origin.0 * f64::from(SUBPIXELS)).round() as i32;
        if let Some(bitmap) = self.bitmap(glyph, em, x.rem_euclid(SUBPIXELS)) {
            let origin = (x.div_euclid(SUBPIXELS), origin.1.round() as i32);
            bitmap.blend(origin, ink, picture);
        }
    }

    fn bitmap(&self, glyph: &Glyph, em: f32, subpixel: i32) -> Option<Arc<Bitmap>> {
        let key = Key {
            face: Arc::as_ptr(&glyph.face).addr(),
            glyph: glyph.id,
            em_bits: em.to_bits(),
            subpixel,
        };
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(bitmap) = known.get(&key) {
            return bitmap.clone();
        }
        drop(known);
        let bitmap = Bitmap::new(glyph, em, subpixel as f32 / SUBPIXELS as f32).map(Arc::new);
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        known.insert(key, bitmap.clone());
        bitmap
    }
}

impl Bitmap {
    /// `None` if the glyph has no ink.
    fn new(glyph: &Glyph, em: f32, shift: f32) -> Option<Self> {
        // A font's y runs up, and a picture's down.
        let scale = em * glyph.face.ems(1) as f32;
        let to_pixels = Transform::from_row(scale, 0.0, 0.0, -scale, shift, 0.0);
        let mut outline = Outline(PathBuilder::new());
        glyph.face.font().outline_glyph(glyph.id, &mut outline)?;
        let path = outline.0.finish()?.transform(to_pixels)?;
        if path.bounds().width().max(path.bounds().height()) > LARGEST_GLYPH * em {
            return None;
        }
        let bounds = path.bounds().round_out()?;
        let mut coverage = Mask::new(bounds.width(), bounds.height())?;
        let to_corner = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        coverage.fill_path(&path, FillRule::Winding, true, to_corner);
        for cover in coverage.data_mut() {
            *cover = ((u32::from(*cover) * SHADES + 127) / 255 * 255 / SHADES) as u8;
        }
        Some(Self {
            offset: (bounds.x(), bounds.y()),
            coverage,
        })
    }

    fn blend(&self, origin: (i32, i32), ink: [u8; 3], picture: &mut Pixmap) {
        let (width, height) = (picture.width() as i32, picture.height() as i32);
        let pixels = picture.data_mut().as_chunks_mut::<4>().0;
        let rows = self.coverage.data().chunks(self.coverage.width() as usize);
        for (y, row) in (origin.1 + self.offset.1..).zip(rows) {
            for (x, &cover) in (origin.0 + self.offset.0..).zip(row) {
                if cover == 0 || !(0..width).contains(&x) || !(0..height).contains(&y) {
                    continue;
                }
                let cover = u32::from(cover);
                let pixel = &mut pixels[y as usize * width as usize + x as usize];
                for (channel, ink) in pixel.iter_mut().zip(ink) {
                    let mixed = u32::from(ink) * cover + u32::from(*channel) * (255 - cover);
                    *channel = ((mixed + 127) / 255) as u8;
                }
            }
        }
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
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
