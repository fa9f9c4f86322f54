//! A plotters backend that paints with tiny-skia.
//!
//! plotters' own bitmap backend leaves thick lines jagged, and cannot shape text.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle,
};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use crate::report::drawing::Fonts;
use crate::report::drawing::picture::{ASCENT, LINE_HEIGHT};

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// Paints what plotters' SVG backend would describe. Text is level, and hangs from its top.
pub struct RasterBackend<'a> {
    pub pixmap: Pixmap,
    pub fonts: &'a Fonts<'a>,
}

impl RasterBackend<'_> {
    /// Fills or strokes a path. It is `None` if it has too few points to be seen.
    fn paint_path(&mut self, path: Option<Path>, style: &impl BackendStyle, fill: bool) -> Drawn {
        let Some(path) = path else { return Ok(()) };
        let (paint, unmoved) = (paint(style.color()), Transform::identity());
        if fill {
            self.pixmap
                .fill_path(&path, &paint, FillRule::Winding, unmoved, None);
        } else {
            let stroke = Stroke {
                width: style.stroke_width() as f32,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.pixmap
                .stroke_path(&path, &paint, &stroke, unmoved, None);
        }
        Ok(())
    }
}

impl DrawingBackend for RasterBackend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.pixmap.width(), self.pixmap.height())
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_rect<Style: BackendStyle>(
        &mut self,
        (left, top): BackendCoord,
        (right, bottom): BackendCoord,
        style: &Style,
        fill: bool,
    ) -> Drawn {
        let rect = Rect::from_ltrb(left as f32, top as f32, right as f32, bottom as f32);
        let Some(rect) = rect else { return Ok(()) };
        if !fill {
            return self.paint_path(Some(PathBuilder::from_rect(rect)), style, false);
        }
        // Its edges are on whole pixels, so it can take the quick way.
        let paint = Paint {
            anti_alias: false,
            ..paint(style.color())
        };
        self.pixmap
            .fill_rect(rect, &paint, Transform::identity(), None);
        Ok(())
    }

    fn draw_path<Style: BackendStyle, Points: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: Points,
        style: &Style,
    ) -> Drawn {
        self.paint_path(path_through(points), style, false)
    }

    fn fill_polygon<Style: BackendStyle, Points: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: Points,
        style: &Style,
    ) -> Drawn {
        self.paint_path(path_through(corners), style, true)
    }

    fn draw_circle<Style: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &Style,
        fill: bool,
    ) -> Drawn {
        let circle = PathBuilder::from_circle(x as f32, y as f32, radius as f32);
        self.paint_path(circle, style, fill)
    }

    fn draw_text<Style: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &Style,
        (x, top): BackendCoord,
    ) -> Drawn {
        debug_assert!(matches!(style.anchor().v_pos, VPos::Top));
        let em = style.size() / LINE_HEIGHT;
        let is_bold = matches!(style.style(), FontStyle::Bold);
        let line = self.fonts.shape(text, is_bold);
        let share_before = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        let left = f64::from(x) - share_before * line.width * em;
        let baseline = f64::from(top) + ASCENT * em;
        let ink = style.color().rgb.into();
        for glyph in &line.glyphs {
            let origin = (left + glyph.x * em, baseline - glyph.y * em);
            self.fonts
                .glyph_cache
                .paint(glyph, em as f32, origin, ink, &mut self.pixmap);
        }
        Ok(())
    }
}

fn paint(colour: BackendColor) -> Paint<'static> {
    let (red, green, blue) = colour.rgb;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (colour.alpha * 255.0).round() as u8);
    paint
}

fn path_through(points: impl IntoIterator<Item = BackendCoord>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        if path.is_empty() {
            path.move_to(x as f32, y as f32);
        } else {
            path.line_to(x as f32, y as f32);
        }
    }
    path.finish()
}
