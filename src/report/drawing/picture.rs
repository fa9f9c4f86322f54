//! Draws a canvas's marks on a plotters backend, and writes SVG with plotters' own backend.

use plotters::backend::{DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBColor, TextStyle};
use plotters_backend::DrawingErrorKind;

use super::canvas::Mark;
use super::{Align, Canvas, Colour, Pen, Point, one_line};

/// For readers of the SVG file. The later ones are no wider than the first.
const FONT_FAMILY: &str = "Noto Sans, Open Sans, Segoe UI, Helvetica, Arial, sans-serif";

/// plotters sizes a font by the height of a line, which it takes to be this many ems.
pub(super) const LINE_HEIGHT: f64 = 1.24;

/// How many ems above the baseline plotters takes the top of a text to be.
pub(super) const ASCENT: f64 = 0.76;

/// How many ems above the baseline the point of a [`Mark::Text`] is.
const MIDDLE: f64 = 0.36;

/// An SVG file whose text is still text. A screen reader reads `description` in its place.
pub fn svg(canvas: &Canvas, description: &str) -> String {
    let mut drawing = String::new();
    draw(
        canvas,
        &mut SVGBackend::with_string(&mut drawing, canvas.pixels),
    )
    .expect("writing to a string cannot fail");
    // plotters has no way to give a title or a line join, so its drawing is nested in one that
    // does.
    let (width, height) = canvas.pixels;
    let file = maud::html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } role="img" stroke-linejoin="round"
        {
            title { (one_line(description)) }
            (maud::PreEscaped(drawing))
        }
    };
    file.0 + "\n"
}

/// Draws the paper, then each mark in order.
pub(super) fn draw<Backend: DrawingBackend>(
    canvas: &Canvas,
    backend: &mut Backend,
) -> Result<(), DrawingErrorKind<Backend::ErrorType>> {
    let zoom = canvas.pixels_per_point();
    let pixel = |(x, y): Point| ((x * zoom).round() as i32, (y * zoom).round() as i32);
    let pixels = |points: f64| (points * zoom).round().max(1.0) as u32;
    let paper = Mark::Block(canvas.area, canvas.colours.paper);
    for mark in std::iter::once(&paper).chain(&canvas.marks) {
        match mark {
            Mark::Block(area, colour) => {
                let from = pixel((area.left, area.top));
                let to = pixel((area.right, area.bottom));
                // Even the thinnest block shows.
                let to = (to.0.max(from.0 + 1), to.1.max(from.1 + 1));
                backend.draw_rect(from, to, &rgb(*colour).filled(), true)?;
            }
            Mark::Line(points, thickness, colour) => {
                let style = rgb(*colour).stroke_width(pixels(*thickness));
                backend.draw_path(points.iter().copied().map(pixel), &style)?;
            }
            Mark::Shape(corners, colour) => {
                let style = rgb(*colour).mix(0.2).filled();
                backend.fill_polygon(corners.iter().copied().map(pixel), &style)?;
            }
            Mark::Dot(at, radius, colour) => {
                backend.draw_circle(pixel(*at), pixels(*radius), &rgb(*colour).filled(), true)?;
            }
            Mark::Text((x, y), text, pen) => {
                let top = y - (ASCENT - MIDDLE) * pen.size;
                backend.draw_text(text, &text_style(pen, zoom), pixel((*x, top)))?;
            }
        }
    }
    backend.present()
}

fn rgb(colour: Colour) -> RGBColor {
    let [red, green, blue] = colour.channels();
    RGBColor(red, green, blue)
}

fn text_style(pen: &Pen, zoom: f64) -> TextStyle<'static> {
    let weight = if pen.bold {
        FontStyle::Bold
    } else {
        FontStyle::Normal
    };
    let anchor = match pen.align {
        Align::Left => HPos::Left,
        Align::Centre => HPos::Center,
        Align::Right => HPos::Right,
    };
    // Rounded down to a quarter of a pixel, so that text is never wider than the layout allowed.
    let em = (pen.size * zoom * 4.0).floor() / 4.0;
    FontDesc::new(FontFamily::Name(FONT_FAMILY), em * LINE_HEIGHT, weight)
        .color(&rgb(pen.colour))
        .pos(Pos::new(anchor, VPos::Top))
}
